"""Preparing a melee attack or a Passierschlag: its value, its modifiers and its strike."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec import Struct, structs

from bot.combat.checks import Check, worked_out
from bot.combat.context import RuleContext
from bot.combat.modifiers import Modifier, Sum, total
from bot.combat.report import Report
from bot.combat.typed_numbers import check_replaced
from bot.rulesets.dsa.arguments import AttackArgs, BlowArgs, PassingArgs
from bot.rulesets.dsa.attack import manoeuvres
from bot.rulesets.dsa.attack.decide import AttackResult, AttackTerms, decide_attack
from bot.rulesets.dsa.attack.manoeuvres import TRAITS
from bot.rulesets.dsa.body import health, wounds
from bot.rulesets.dsa.figures import fixed
from bot.rulesets.dsa.melee import circumstances, crowd, distance, hits, unarmed, wrestling
from bot.rulesets.dsa.obstacles import refuse_any
from bot.rulesets.dsa.rolls import harder, outcome_labels
from bot.rulesets.dsa.rounds import budget, phases
from bot.rulesets.dsa.rules import FREE_FEINT, GOOD_HIT, NO_BONUS_FOR_NUMBERS, STRAY_HITS
from bot.rulesets.dsa.sheet import gear, values
from bot.rulesets.dsa.sheet.abilities import Ability
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import (
    Damage,
    DsaFighter,
    Item,
    Manoeuvre,
    Opening,
    Strike,
    Weapon,
    Zone,
)
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal, Value


class Attack(Struct, frozen=True):
    """A blow or a shot that is ready to be rolled."""

    situation: Situation
    check: Check[AttackResult]
    #: The numbers behind the check.
    terms: AttackTerms
    #: As it stands before the die has given it a quality.
    strike: Strike
    #: Without any manoeuvre, for a stray hit.
    plain_damage: Damage
    item: Item
    crowd: crowd.Crowd
    notes: Sequence[Value] = ()
    is_undefended: bool = False


class DeclaredBlow(Struct, frozen=True):
    """A blow that the rules allow. What its circumstances add is not yet worked out."""

    weapon: Weapon
    value: int
    own_modifiers: Sequence[Modifier]
    strike: Strike
    #: Its modifiers depend on the target's numbers.
    tells_of_target: bool


def attack_check(report: Report, situation: Situation, terms: AttackTerms) -> Check[AttackResult]:
    outcomes = outcome_labels("hit", *(["stray"] if terms.stray_margin else []), "miss", "fumble")
    title = situation.headed(worked_out(report, terms.against))
    return Check(title, partial(decide_attack, terms), outcomes, terms.against.audience)


def is_extra(situation: Situation, args: AttackArgs) -> bool:
    in_phase = phases.is_in_extra_phase(situation.own_fight, situation.actor)
    return args.extra if args.typed("extra") else in_phase


def manoeuvre_of(situation: Situation, args: AttackArgs) -> Manoeuvre:
    """The typed manoeuvre, or else an Ausfall that is under way."""
    lunge = situation.transient.lunge
    goes_on = lunge and situation.opponent and lunge.target == situation.opponent.id
    return args.manoeuvre or (Manoeuvre.LUNGE if goes_on else Manoeuvre.PLAIN)


def _usable_weapon(
    ctx: RuleContext, situation: Situation, args: BlowArgs, *, second: bool
) -> Weapon:
    weapon = circumstances.weapon_of(situation, args, second=second)
    refuse_any(ctx, circumstances.weapon_obstacles(situation, args, weapon))
    return weapon


def _weapon(ctx: RuleContext, situation: Situation, args: AttackArgs, kind: Manoeuvre) -> Weapon:
    if kind in manoeuvres.BARE_HANDED and not args.weapon:
        held, hands = gear.main_weapon(situation.stats), manoeuvres.bare_hands(kind)
        return held if held.talent == hands.talent else hands
    if kind is not Manoeuvre.BASH:
        return _usable_weapon(ctx, situation, args, second=is_extra(situation, args))
    shield = gear.true_shield(situation.stats)
    if shield is None and args.value is None:
        raise Refusal(say("defence.no_shield"))
    return values.shield_as_weapon(situation.stats, shield)


def _attack_value(ctx: RuleContext, situation: Situation, args: BlowArgs, weapon: Weapon) -> int:
    stored = values.weapon_value(ctx.rules, situation.stats, weapon, "at")
    check_replaced(ctx.report, situation.actor, args, "value", stored)
    return circumstances.require_value(situation, args.value, stored, "at")


def prepare_attacks(
    ctx: RuleContext, situation: Situation, args: AttackArgs, others: Sequence[DsaFighter] = ()
) -> list[Attack]:
    """The rolls of one attack action: one, or for a Klingensturm one for each foe."""
    if manoeuvre_of(situation, args) is not Manoeuvre.FLURRY:
        return [prepare_attack(ctx, situation, args, 1 + len(others))]
    parts = (
        [situation, *(structs.replace(situation, opponent=other) for other in others)]
        if others
        else [situation, situation]
    )
    return [prepare_attack(ctx, each, args, len(parts), part) for part, each in enumerate(parts)]


def prepare_attack(
    ctx: RuleContext, situation: Situation, args: AttackArgs, foes: int = 1, part: int = 0
) -> Attack:
    """One roll. `foes` are struck at once, and `part` counts the rolls of a Klingensturm."""
    return _complete(ctx, situation, args, declare_attack(ctx, situation, args, foes, part))


def declare_attack(
    ctx: RuleContext, situation: Situation, args: AttackArgs, foes: int = 1, part: int = 0
) -> DeclaredBlow:
    """The part of `prepare_attack` that may refuse."""
    kind = manoeuvre_of(situation, args)
    weapon = _weapon(ctx, situation, args, kind)
    manoeuvres.check_allowed(ctx, situation, args, kind, weapon)
    value = _attack_value(ctx, situation, args, weapon)
    announcement = manoeuvres.announcement(situation, args, kind, weapon, foes)
    announced = -total(announcement)
    refuse_any(ctx, circumstances.announcement_obstacles(situation, weapon, value, announced))
    apart = circumstances.distance_of(situation, args)
    steps = [*announcement, *manoeuvres.surcharges(situation, args, kind)]
    steps.append(manoeuvres.mastery(weapon, kind, announcement))
    if kind is Manoeuvre.FLURRY:
        share = args.share
        if share and part:
            share = (value + 2 * foes - share) // (foes - 1)
        steps.insert(0, circumstances.split_modifier(value, foes, share, Ability.FLURRY))
    steps += budget.action_modifiers(
        situation, "at", converted=args.convert, paid=not is_extra(situation, args)
    )
    strike = Strike(
        situation.actor.id or None,
        manoeuvres.shaped_damage(situation, args, kind, weapon),
        manoeuvre=kind,
        weapon=weapon.name,
        feint=manoeuvres.feint_of(situation.stats, args, kind),
        announced=announced,
        push=manoeuvres.push_of(situation.stats, args, kind),
        heavy=TRAITS[kind].heavy and (kind is not Manoeuvre.PLAIN or args.power > 0),
        distance=apart,
        steps=_distance_change(ctx, args, kind, apart),
    )
    _require_able(ctx, situation, weapon, strike)
    is_telling = kind in manoeuvres.PIERCING and args.their_rs is None
    return DeclaredBlow(weapon, value, steps, strike, is_telling)


def prepare_passing(
    ctx: RuleContext, situation: Situation, args: PassingArgs, chance: Opening | None
) -> Attack:
    weapon = _usable_weapon(ctx, situation, args, second=args.extra)
    if args.convert or args.share:
        raise Refusal(say("manoeuvre.no_combination", name=say("manoeuvre.passing")))
    value = _attack_value(ctx, situation, args, weapon)
    steps = manoeuvres.passing_modifiers(
        situation, args, weapon, moving=bool(chance and chance.moving)
    )
    is_telling = any(step.amount for step in steps[2:])
    steps += budget.action_modifiers(situation, "at", converted=False, paid=False)
    apart = circumstances.distance_of(situation, args)
    if chance and chance.moving and args.distance is None:
        apart = chance.distance  # The target has moved on since.
    damage = manoeuvres.plain_damage(situation, args, weapon)
    strike = Strike(
        situation.actor.id or None,
        damage,
        manoeuvre=Manoeuvre.PASSING,
        weapon=weapon.name,
        distance=apart,
    )
    _require_able(ctx, situation, weapon, strike)
    return _complete(ctx, situation, args, DeclaredBlow(weapon, value, steps, strike, is_telling))


def _distance_change(ctx: RuleContext, args: AttackArgs, kind: Manoeuvre, apart: int | None) -> int:
    if kind not in hits.DISTANCE_CHANGES:
        return 0
    steps = (args.steps or 1) * (-1 if kind is Manoeuvre.CLOSER else 1)
    if apart is not None and apart + steps < 0:
        ctx.forbid(say("distance.already_nearest"))
    return steps


def _arm(situation: Situation, weapon: Weapon, strike: Strike) -> Zone:
    return circumstances.arm_of(situation, weapon, with_shield=strike.manoeuvre is Manoeuvre.BASH)


def _reach(weapon: Weapon, strike: Strike) -> str:
    """A change of class is made from any."""
    return "" if strike.manoeuvre in hits.DISTANCE_CHANGES else weapon.reach


def _require_able(ctx: RuleContext, situation: Situation, weapon: Weapon, strike: Strike) -> None:
    budget.require_fit(ctx, situation.actor)
    refuse_any(ctx, circumstances.arm_obstacles(situation, _arm(situation, weapon, strike)))
    reach = _reach(weapon, strike)
    refuse_any(ctx, distance.reach_obstacles(ctx.rules, reach, strike.distance, "at"))


def _complete(ctx: RuleContext, situation: Situation, args: BlowArgs, blow: DeclaredBlow) -> Attack:
    rules, weapon, strike = ctx.rules, blow.weapon, blow.strike
    kind, apart = strike.manoeuvre, strike.distance
    around = circumstances.crowd_of(situation, args, apart)
    crowding, is_change = around.modifier(rules), kind in hits.DISTANCE_CHANGES
    strike.crowd = -crowding.amount
    steps = (
        *wounds.condition_modifiers(rules, situation.actor, "at", _arm(situation, weapon, strike)),
        crowding,
        distance.reach_modifier(rules, _reach(weapon, strike), apart, "at"),
        *blow.own_modifiers,
        *circumstances.weapon_modifiers(situation, args, weapon, "at"),
        *unarmed.attack_modifiers(situation, weapon, strike),
        *_target_modifiers(situation, args),
        *circumstances.surrounding_modifiers(situation, args, "at"),
    )
    strike.hardness = -total(steps)
    seen = situation.actor.stats_visible_to
    if blow.tells_of_target and situation.opponent:
        seen &= situation.opponent.stats_visible_to
    terms = AttackTerms(
        Sum(blow.value, steps, seen, "AT"),
        strike.crowd if rules.on(STRAY_HITS) and not is_change else 0,
        around.size,
        strike.feint,
        has_good=rules.on(GOOD_HIT),
        has_free_feint=rules.on(FREE_FEINT),
    )
    notes = [*circumstances.idle_options(situation, args, weapon, apart), *around.notes]
    is_open = args.unaware or args.helpless or kind in (Manoeuvre.PASSING, Manoeuvre.FARTHER)
    if wrestling.is_choked(situation.actor):
        is_open |= wrestling.breaks_free(situation.actor, situation.opponent, strike)
    plain = manoeuvres.plain_damage(situation, args, weapon)
    check = attack_check(ctx.report, situation, terms)
    return Attack(
        situation, check, terms, strike, plain, weapon, around, notes, is_undefended=is_open
    )


def outnumbers(situation: Situation, args: BlowArgs) -> bool:
    if args.typed("outnumbering") or situation.opponent is None:
        return args.outnumbering
    return any(
        each is not situation.actor
        for each in distance.besiegers(situation.fight, situation.opponent)
    )


def _target_modifiers(situation: Situation, args: BlowArgs) -> Iterator[Modifier]:
    if args.helpless or (situation.opponent and health.is_out(situation.opponent)):
        yield fixed(situation.rules, "helpless")
    elif args.unaware:
        yield fixed(situation.rules, "unaware")
    if not situation.rules.on(NO_BONUS_FOR_NUMBERS) and outnumbers(situation, args):
        yield harder(-1, say("why.outnumbering"))
