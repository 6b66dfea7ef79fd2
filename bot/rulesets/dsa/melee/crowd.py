"""The Kampfgetümmel: typed as `konfusion:`, or worked out from the pairs and the map."""

import re
from collections import Counter
from dataclasses import dataclass

from bot.arguments import SWITCH, Choice, Kind, Word
from bot.combat.modifiers import Modifier
from bot.combat.rules import ChannelRules, Setting
from bot.rulesets.dsa.figures import figure
from bot.rulesets.dsa.kinds import CLASSES
from bot.rulesets.dsa.melee import distance
from bot.rulesets.dsa.melee.distance import NEAR, PIKE
from bot.rulesets.dsa.rolls import harder
from bot.rulesets.dsa.rules import CROWD
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import Combatant
from bot.rulesets.dsa.wording import say
from bot.wording import Value, commas

COUNTS_TARGET = Setting(say, "dsa.getümmel-ziel dsa.crowd-target", SWITCH, True, rule=CROWD)
HINDERS_OUTSIDER = Setting(
    say,
    "dsa.getümmel-parade dsa.crowd-parry",
    Choice({"außen outsider": True, "ziel target": False}),
    True,
    rule=CROWD,
)
HOUSE_MISSILES = Setting(
    say,
    "dsa.getümmel-fernkampf dsa.crowd-missiles",
    Choice({"grundregel base": False, "hausregel house": True}),
    False,
    rule=CROWD,
)

#: Counts, each with its class; None for a bare count.
Groups = tuple[tuple[int, int | None], ...]


class CrowdKind(Kind[Groups]):
    choices = ("2", "3", "2h", "2n", "2h,1n")

    def read(self, word: Word) -> Groups:
        parts = [re.fullmatch("([0-9]{1,2})([HNS]?)", p) for p in word.text.upper().split(",")]
        matches = [match for match in parts if match and (match[2] or len(parts) == 1)]
        if len(matches) < len(parts) or len(parts) > PIKE:
            raise self.misfit(word)
        return tuple((int(m[1]), CLASSES.index(m[2]) if m[2] else None) for m in matches)

    def expected(self) -> Value:
        return say("kind.crowd")


def is_bare(groups: Groups | None) -> bool:
    """Then `dk` names the class of the brawl, and not the distance to the target."""
    return bool(groups and groups[0][1] is None)


@dataclass(frozen=True, slots=True)
class Crowd:
    #: The class of each fighter who counts.
    classes: tuple[int, ...] = ()
    #: Who can be hit, the target first; empty if that is not known.
    members: tuple[Combatant, ...] = ()
    #: Why what was typed makes no crowd.
    note: Value | None = None

    @property
    def size(self) -> int:
        return len(self.members or self.classes)

    def step(self, rules: ChannelRules, *, missile: bool = False) -> Modifier:
        is_house = rules.on(CROWD) and (not missile or rules.get(HOUSE_MISSILES))
        table = "crowd" if is_house else "missile_crowd"
        amount = sum(figure(rules, f"{table}.{CLASSES[each]}") for each in self.classes)
        counts = sorted(Counter(self.classes).items())
        groups = commas(say("crowd.group", count=n, dk=CLASSES[each]) for each, n in counts)
        rule = CROWD if rules.on(CROWD) else None
        return harder(amount if rule or missile else 0, say("why.crowd", groups=groups), rule)


def crowd_of(
    at: Situation, typed: Groups | None, own: int | None, *, missile: bool = False
) -> Crowd:
    """`own` is the actor's distance; with None they are outside of everything."""
    if typed is None:
        return _around_opponent(at, PIKE if missile else own)
    if not missile and not at.rules.on(CROWD):
        return Crowd(note=say("crowd.switched_off"))
    if is_bare(typed):
        brawl = NEAR if own is None else own
        classes = [brawl] * typed[0][0] if brawl < PIKE else []
    else:
        every = [each for count, each in typed for _ in range(count) if each is not None]
        classes = [each for each in every if own is None or each < own]
    if len(classes) > 1:
        return Crowd(tuple(classes), _candidates(at, len(classes)))
    return Crowd(note=say("crowd.too_few" if is_bare(typed) else "crowd.not_nearer"))


def _around_opponent(at: Situation, own: int | None) -> Crowd:
    fight, centre = at.fight, at.opponent
    if fight is None or centre is None or own is None:
        return Crowd()
    others = [each for each in distance.threats(fight, centre) if each is not at.actor]
    known = ((each, distance.between(fight, each, centre)) for each in others)
    placed = [(each, NEAR if apart is None else apart) for each, apart in known]
    if not (nearer := [(each, apart) for each, apart in placed if apart < min(own, PIKE)]):
        return Crowd()
    classes = [apart for _, apart in nearer]
    classes += [min(classes)] if at.rules.get(COUNTS_TARGET) else []
    return Crowd(tuple(classes), (centre, *(e for e, _ in nearer))) if len(classes) > 1 else Crowd()


def bystanders(at: Situation) -> list[Combatant]:
    """All whom a stray hit could find."""
    fighters = at.fight.fighters if at.fight else ()
    return [f for f in fighters if f not in (at.actor, at.opponent) and not f.hidden]


def _candidates(at: Situation, size: int) -> tuple[Combatant, ...]:
    """A typed count names fighters only if just so many can be meant."""
    if at.fight is None or at.opponent is None:
        return ()
    engaged = [each for each in distance.threats(at.fight, at.opponent) if each is not at.actor]
    fitting = (others for others in (engaged, bystanders(at)) if len(others) == size - 1)
    return next(((at.opponent, *others) for others in fitting), ())
