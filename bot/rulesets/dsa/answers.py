"""The buttons of an open question. The sensible answer has the style "main"."""

from collections.abc import Iterator
from functools import partial

from bot.combat import decisions
from bot.combat.buttons import Button, Style, action
from bot.combat.fight import Question
from bot.combat.modifiers import Sum
from bot.combat.parts import FightView
from bot.combat.rules import ChannelRules
from bot.rulesets.dsa import trial
from bot.rulesets.dsa.arguments import (
    FOLLOW,
    ParryArgs,
    PassingArgs,
    StepArgs,
    StrayVictimArgs,
    TakeHitArgs,
    TpArgs,
    WillpowerArgs,
)
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.defence import options
from bot.rulesets.dsa.defence.prepare import is_possible
from bot.rulesets.dsa.magic import controls as magic
from bot.rulesets.dsa.melee import crowd, distance
from bot.rulesets.dsa.rounds import budget
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.sheet.abilities import Ability, knows
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import (
    Disturbance,
    DsaFight,
    DsaFighter,
    Opening,
    Pending,
    SpellReady,
    Stray,
    Strike,
    Unrolled,
    Willpower,
)
from bot.rulesets.dsa.wording import say
from bot.wording import EVERYONE, Joined, Value

USUAL_DICE = (*(f"1W6+{n}" for n in range(1, 7)), *(f"2W6+{n}" for n in range(1, 7)))


def answers(view: FightView, question: Question[Pending]) -> list[Button]:
    rules, fight, asked = view.rules, view.fight, view.fight.fighter(question.fighter)
    if isinstance(detail := question.detail, Stray):
        return [_victims(rules, fight, asked)]
    if isinstance(detail, Unrolled):
        dice = tuple((each, action(TpArgs, dice=each, actor=asked)) for each in USUAL_DICE)
        return [Button(say("button.which_tp"), choices=dice)]
    assert asked, "only a hit's victim and its TP are ever asked of the GM"
    match detail:
        case Strike():
            situation = Situation(rules, fight, asked, fight.fighter(detail.attacker))
            is_alone = len(list(decisions.open_questions(fight))) <= 1
            return list(_defences(situation, detail, is_alone=is_alone))
        case Opening():
            return _reactions(Situation(rules, fight, asked, fight.fighter(detail.target)), detail)
        case SpellReady() | Disturbance():
            return magic.answers(asked, detail)
        case Willpower():
            label = say("button.ignore_wound" if detail.against_wound else "button.hold_on")
            check = action(WillpowerArgs, against_wound=detail.against_wound or None, actor=asked)
            return [Button(label, check, style="main")]


def _victims(rules: ChannelRules, fight: DsaFight, attacker: DsaFighter | None) -> Button:
    everyone = [each for each in fight.fighters if not each.hidden]
    if attacker:
        meant = fight.fighter(attacker.last_target)
        everyone = crowd.bystanders(Situation(rules, fight, attacker, meant))
    choices = tuple((each, action(StrayVictimArgs, victim=each)) for each in everyone)
    return Button(say("button.who_is_it"), choices=choices)


def _defences(situation: Situation, strike: Strike, *, is_alone: bool) -> Iterator[Button]:
    victim, defences = situation.actor, options.Defences(situation, strike)
    affordable = list(defences.affordable())
    # A failed dodge costs INI, so one that only a 1 would make is not worth it.
    hopeful = [
        each
        for each in affordable
        if isinstance(each.args, ParryArgs) or not _is_hopeless(situation, each.defence.value)
    ]
    best = options.best_defence(hopeful)
    for option in affordable:
        yield Button(_label(victim, option), option.action, style=_style(option is best))
    for option in defences.overdrawn(next(iter(affordable), None)):
        yield Button(say("button.overdue", way=_label(victim, option)), option.action)
    take = action(TakeHitArgs, actor=victim)
    yield Button(say("button.take"), take, style="danger" if best else "main")
    if is_alone and any(each.kind == "parry" for each in affordable):
        yield from _parry_manoeuvres(situation, strike)


def _label(victim: DsaFighter, option: options.DefenceOption) -> Value:
    """A secret value is worked out only for the GM's own buttons, those of a hidden fighter."""
    name = say(f"button.{option.kind}")
    if victim.stats_visible_to != EVERYONE and not victim.hidden:
        return name
    value = say("button.value", value=option.defence.value.total)
    return Joined((name, victim.restrict(value, "")))


def _parry_manoeuvres(situation: Situation, strike: Strike) -> Iterator[Button]:
    """The menu is public, so a fighter of the GM's shows all or none."""
    defender, parry = situation.actor, partial(action, ParryArgs, actor=situation.actor)
    entries: list[tuple[Ability, str, dict[str, int]]] = [
        *((Ability.MASTER_PARRY, f" +{n}", {"master_parry": n}) for n in (2, 4, 6)),
        *((Ability.BIND, f" +{n}", {"bind": n}) for n in (2, 4)),
        (Ability.BLADE_WALL, "", {"wall": True}),
    ]
    if defender.owner:
        entries.append((Ability.DISARM, "", {"disarm": True}))
        entries = [
            (ability, amount, typed)
            for ability, amount, typed in entries
            if knows(defender.stats, ability) and is_possible(situation, ParryArgs(**typed), strike)
        ]
    if entries and (defender.owner or options.has_parry_manoeuvres(defender.stats)):
        choices = tuple((f"{name}{amount}", parry(**typed)) for name, amount, typed in entries)
        yield Button(say("button.manoeuvres"), choices=choices)


def _reactions(situation: Situation, chance: Opening) -> list[Button]:
    actor, target = situation.actor, situation.opponent
    if not (health.is_fit(actor) and budget.free_left(situation.rules, actor)):
        return []
    blow = trial.passing_blow(situation, chance) if chance.may_strike else None
    follows = chance.may_follow and _pays_to_follow(situation, chance)
    strikes = not (follows or blow is None or _is_hopeless(situation, blow.terms.against))
    buttons = []
    if blow:
        strike = action(PassingArgs, actor=actor, targets=target)
        buttons.append(Button(say("manoeuvre.passing"), strike, style=_style(strikes)))
    if chance.may_follow:
        follow = action(StepArgs, direction=FOLLOW, actor=actor, targets=target)
        buttons.append(Button(say("move.follows"), follow, style=_style(follows)))
    return buttons


def _pays_to_follow(situation: Situation, chance: Opening) -> bool:
    """It does where it restores the weapon's class, and nobody else gets a Passierschlag."""
    fight, actor, leader = situation.fight, situation.actor, situation.opponent
    if fight is None or leader is None or chance.distance is None:
        return False
    reach, now = gear.main_weapon(actor.stats).reach or "N", distance.between(fight, actor, leader)
    restores = bool(distance.gap_to(reach, now)) and not distance.gap_to(reach, chance.distance)
    is_safe = all(each is leader for each in distance.threats(fight, actor))
    return restores and is_safe and distance.has_room(fight, actor, leader, chance.distance)


def _is_hopeless(situation: Situation, value: Sum) -> bool:
    """Whether only a 1 succeeds. A public button must not tell that of a secret value."""
    is_automated = situation.fight and decisions.is_automated(situation.fight, situation.actor)
    return value.total <= 1 and bool(is_automated or value.audience == EVERYONE)


def _style(is_sensible: bool) -> Style:
    return "main" if is_sensible else "plain"
