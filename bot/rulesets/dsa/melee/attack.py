"""Preparing a melee attack or a Passierschlag: its value, its modifiers and its strike."""

from collections.abc import Iterator, Sequence

from bot.combat.context import RuleContext
from bot.combat.fight import Slot
from bot.combat.modifiers import Modifier
from bot.rulesets.dsa.body import health, wounds
from bot.rulesets.dsa.figures import fixed
from bot.rulesets.dsa.melee import (
    circumstances,
    distance,
    landing,
    manoeuvres,
)
from bot.rulesets.dsa.melee.deciding import AttackCheck
from bot.rulesets.dsa.melee.defence import limit_announcement
from bot.rulesets.dsa.melee.manoeuvres import TRAITS, Attacking, Passing, Striking
from bot.rulesets.dsa.melee.verdict import Plan
from bot.rulesets.dsa.rolls import Sum, harder
from bot.rulesets.dsa.rounds import budget
from bot.rulesets.dsa.rounds.phases import EXTRA
from bot.rulesets.dsa.rules import FREE_FEINT, GOOD, NO_BONUS_FOR_NUMBERS, STRAY
from bot.rulesets.dsa.sheet import gear, values
from bot.rulesets.dsa.sheet.abilities import Ability
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import Manoeuvre, Opening, Strike, Weapon
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal


def is_extra(at: Situation, args: Attacking) -> bool:
    in_phase = at.own_fight is not None and at.own_fight.turn == Slot(at.actor.id, EXTRA)
    return args.extra if args.typed("extra") else in_phase


def manoeuvre_of(at: Situation, args: Attacking) -> Manoeuvre:
    """An Ausfall goes on by itself."""
    lunge = at.bout.lunge
    goes_on = lunge and at.opponent and lunge.target == at.opponent.id
    return args.manoeuvre or (Manoeuvre.LUNGE if goes_on else Manoeuvre.PLAIN)


def _weapon(ctx: RuleContext, at: Situation, args: Attacking, kind: Manoeuvre) -> Weapon:
    if kind is not Manoeuvre.BASH:
        return circumstances.weapon_of(ctx, at, args, second=is_extra(at, args))
    shield = gear.true_shield(at.stats)
    if shield is None and args.value is None:
        raise Refusal(say("defence.no_shield"))
    return values.shield_as_weapon(at.stats, shield)


def prepare(ctx: RuleContext, at: Situation, args: Attacking, foes: int = 1, part: int = 0) -> Plan:
    """`foes` are struck at once; a Klingensturm is prepared once for each `part`."""
    kind = manoeuvre_of(at, args)
    weapon = _weapon(ctx, at, args, kind)
    manoeuvres.check_allowed(ctx, at, args, kind, weapon)
    stored = values.weapon_value(at.rules, at.stats, weapon, "at")
    value = circumstances.require_value(at, args.value, stored, "at")
    announcement = manoeuvres.announcement(at, args, kind, foes)
    announced = -sum(step.amount for step in announcement)
    limit_announcement(ctx, at, weapon, value, announced)
    apart = circumstances.distance_of(at, args)
    steps = [*announcement, *manoeuvres.surcharges(at, args, kind)]
    if kind is Manoeuvre.FLURRY:
        share = args.share
        if share and part:
            share = (value + 2 * foes - share) // (foes - 1)
        steps.insert(0, circumstances.split_step(value, foes, share, Ability.FLURRY))
    steps += budget.action_steps(at, "at", converted=args.convert, paid=not is_extra(at, args))
    strike = Strike(
        at.actor.id or None,
        manoeuvres.shaped_damage(at, args, kind, weapon),
        manoeuvre=kind,
        weapon=weapon.name,
        feint=manoeuvres.effect_of(at.stats, args.feint, Ability.FEINT),
        announced=announced,
        push=args.power if kind is Manoeuvre.KNOCKDOWN else 0,
        heavy=TRAITS[kind].heavy and (kind is not Manoeuvre.PLAIN or args.power > 0),
        distance=apart,
        steps=_distance_change(ctx, args, kind, apart),
    )
    is_telling = kind in manoeuvres.PIERCING and args.their_rs is None
    return _plan(ctx, at, args, weapon, value, steps, strike, tells_of_target=is_telling)


def prepare_passing(ctx: RuleContext, at: Situation, args: Passing, chance: Opening | None) -> Plan:
    weapon = circumstances.weapon_of(ctx, at, args, second=args.extra)
    if args.convert or args.share:
        raise Refusal(say("manoeuvre.no_combination", name=say("manoeuvre.passing")))
    stored = values.weapon_value(at.rules, at.stats, weapon, "at")
    value = circumstances.require_value(at, args.value, stored, "at")
    steps = manoeuvres.passing_steps(at, args, weapon, moving=bool(chance and chance.moving))
    is_telling = any(step.amount for step in steps[2:])
    steps += budget.action_steps(at, "at", converted=False, paid=False)
    apart = circumstances.distance_of(at, args)
    if chance and chance.moving and args.distance is None:
        apart = chance.distance  # The target has moved on since.
    damage = manoeuvres.plain_damage(at, args, weapon)
    strike = Strike(
        at.actor.id or None, damage, manoeuvre=Manoeuvre.PASSING, weapon=weapon.name, distance=apart
    )
    return _plan(ctx, at, args, weapon, value, steps, strike, tells_of_target=is_telling)


def _distance_change(ctx: RuleContext, args: Attacking, kind: Manoeuvre, apart: int | None) -> int:
    if kind not in landing.DISTANCE_CHANGES:
        return 0
    steps = (args.steps or 1) * (-1 if kind is Manoeuvre.CLOSER else 1)
    if apart is not None and apart + steps < 0:
        ctx.forbid(say("distance.already_nearest"))
    return steps


def _plan(
    ctx: RuleContext,
    at: Situation,
    args: Striking,
    weapon: Weapon,
    value: int,
    own_steps: Sequence[Modifier],
    strike: Strike,
    *,
    tells_of_target: bool,
) -> Plan:
    rules, kind, apart = at.rules, strike.manoeuvre, strike.distance
    budget.require_fit(ctx, at.actor)
    off_hand = kind is Manoeuvre.BASH or circumstances.is_off_hand(at, weapon)
    arm = circumstances.require_arm(ctx, at, off_hand=off_hand)
    around = circumstances.crowd_of(at, args, apart)
    crowding, is_change = around.step(rules), kind in landing.DISTANCE_CHANGES
    strike.crowd = -crowding.amount
    steps = (
        *wounds.condition_steps(rules, at.actor, "at", arm),
        crowding,
        distance.reach_step(ctx, "" if is_change else weapon.reach, apart, "at"),
        *own_steps,
        *circumstances.weapon_steps(at, args, weapon, "at"),
        *_target_steps(at, args),
        *circumstances.surrounding_steps(at, args, "at"),
    )
    seen = at.actor.stats_visible_to
    seen &= at.opponent.stats_visible_to if tells_of_target and at.opponent else seen
    check = AttackCheck(
        Sum("AT", value, steps, seen),
        strike.crowd if rules.on(STRAY) and not is_change else 0,
        around.size,
        strike.feint,
        has_good=rules.on(GOOD),
        has_free_feint=rules.on(FREE_FEINT),
    )
    notes = [*circumstances.idle_options(at, args, weapon, apart), *filter(None, [around.note])]
    is_open = args.unaware or args.helpless or kind in (Manoeuvre.PASSING, Manoeuvre.FARTHER)
    plain = manoeuvres.plain_damage(at, args, weapon)
    return Plan(check, strike, plain, weapon, around, notes, is_undefended=is_open)


def outnumbers(at: Situation, args: Striking) -> bool:
    if args.typed("outnumbering") or at.opponent is None:
        return args.outnumbering
    return any(each is not at.actor for each in distance.besiegers(at.fight, at.opponent))


def _target_steps(at: Situation, args: Striking) -> Iterator[Modifier]:
    if args.helpless or (at.opponent and health.is_out(at.opponent)):
        yield fixed(at.rules, "helpless")
    elif args.unaware:
        yield fixed(at.rules, "unaware")
    if outnumbers(at, args) and not at.rules.on(NO_BONUS_FOR_NUMBERS):
        yield harder(-1, say("why.outnumbering"))
