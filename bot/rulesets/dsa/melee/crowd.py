"""The Kampfgetümmel: typed as `konfusion:`, or worked out from the pairs and the map."""

from collections import Counter

from msgspec import Struct

from bot.arguments import SWITCH, Choice
from bot.combat.modifiers import Modifier
from bot.combat.rules import ChannelRules, Setting
from bot.rulesets.dsa.figures import figure
from bot.rulesets.dsa.kinds import CLASSES, Groups
from bot.rulesets.dsa.melee import distance
from bot.rulesets.dsa.melee.distance import NEAR, PIKE
from bot.rulesets.dsa.rolls import harder
from bot.rulesets.dsa.rules import CROWD_HINDERS
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import DsaFight, DsaFighter
from bot.rulesets.dsa.wording import say
from bot.wording import Value, commas

COUNTS_TARGET = Setting(say, "dsa.getümmel-ziel dsa.crowd-target", SWITCH, True, rule=CROWD_HINDERS)
HINDERS_OUTSIDER = Setting(
    say,
    "dsa.getümmel-parade dsa.crowd-parry",
    Choice({"außen outsider": True, "ziel target": False}),
    True,
    rule=CROWD_HINDERS,
)
HOUSE_MISSILES = Setting(
    say,
    "dsa.getümmel-fernkampf dsa.crowd-missiles",
    Choice({"grundregel base": False, "hausregel house": True}),
    False,
    rule=CROWD_HINDERS,
)


def is_bare(groups: Groups | None) -> bool:
    """Whether only a count was typed. `dk` then names the class of the brawl."""
    return bool(groups and groups[0][1] is None)


class Crowd(Struct, frozen=True):
    #: The class of each fighter who counts.
    classes: tuple[int, ...] = ()
    #: Who can be hit, the target first; empty if that is not known.
    members: tuple[DsaFighter, ...] = ()
    #: Why what was typed makes no crowd.
    notes: tuple[Value, ...] = ()

    @property
    def size(self) -> int:
        return len(self.members or self.classes)

    def modifier(self, rules: ChannelRules, *, missile: bool = False) -> Modifier:
        if not self.classes:
            return harder(0, "")
        is_house = rules.on(CROWD_HINDERS) and (not missile or rules.get(HOUSE_MISSILES))
        table = "crowd" if is_house else "missile_crowd"
        amount = sum(figure(rules, f"{table}.{CLASSES[each]}") for each in self.classes)
        counts = sorted(Counter(self.classes).items())
        groups = commas(say("crowd.group", count=n, dk=CLASSES[each]) for each, n in counts)
        rule = rules.if_on(CROWD_HINDERS)
        return harder(amount if rule or missile else 0, say("why.crowd", groups=groups), rule)


def crowd_of(
    situation: Situation, typed: Groups | None, own: int | None, *, missile: bool = False
) -> Crowd:
    """The crowd around the target. `own` is the actor's distance, or None from outside."""
    if typed is None:
        return _around_opponent(situation, PIKE if missile else own)
    if not missile and not situation.rules.on(CROWD_HINDERS):
        return Crowd(notes=(say("crowd.switched_off"),))
    if is_bare(typed):
        brawl = NEAR if own is None else own
        classes = [brawl] * typed[0][0] if brawl < PIKE else []
    else:
        every = [each for count, each in typed for _ in range(count) if each is not None]
        classes = [each for each in every if own is None or each < own]
    if len(classes) > 1:
        return Crowd(tuple(classes), _candidates(situation, len(classes)))
    return Crowd(notes=(say("crowd.too_few" if is_bare(typed) else "crowd.not_nearer"),))


def _around_opponent(situation: Situation, own: int | None) -> Crowd:
    """Friends and foes alike. An actor whose distance nobody has given is in N."""
    fight, centre = situation.fight, situation.opponent
    if fight is None or centre is None:
        return Crowd()
    members, nearest = _brawl(fight, centre, situation.actor, NEAR if own is None else own)
    counted = members if situation.rules.get(COUNTS_TARGET) else members[1:]
    if len(counted) < 2:
        return Crowd()
    return Crowd(tuple(nearest[each.id] for each in counted), tuple(members))


def _brawl(
    fight: DsaFight, centre: DsaFighter, outsider: DsaFighter, own: int
) -> tuple[list[DsaFighter], dict[int, int]]:
    """All who are linked to `centre` by classes nearer than `own`, and each one's nearest."""
    members, nearest = [centre], dict[int, int]()
    for member in members:  # The list grows as the links are followed.
        for enemy, apart in distance.bouts(fight, member):
            if enemy is outsider or apart >= min(own, PIKE):
                continue
            if enemy.id not in nearest and enemy is not centre:
                members.append(enemy)
            for each in (member, enemy):
                nearest[each.id] = min(apart, nearest.get(each.id, apart))
    return members, nearest


def bystanders(situation: Situation) -> list[DsaFighter]:
    """All whom a stray hit could find."""
    fighters = situation.fight.fighters if situation.fight else ()
    return [f for f in fighters if f not in (situation.actor, situation.opponent) and not f.hidden]


def _candidates(situation: Situation, size: int) -> tuple[DsaFighter, ...]:
    """The fighters that a typed count means; none unless just so many can be meant."""
    fight, opponent = situation.fight, situation.opponent
    if fight is None or opponent is None:
        return ()
    engaged = [each for each in distance.threats(fight, opponent) if each is not situation.actor]
    fitting = (others for others in (engaged, bystanders(situation)) if len(others) == size - 1)
    return next(((opponent, *others) for others in fitting), ())
