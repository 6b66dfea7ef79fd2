"""Preparing a parry or a dodge, against a pending attack or a described one."""

from collections.abc import Iterator, Sequence
from copy import copy
from functools import partial

from msgspec import Struct, structs

from bot.combat.checks import Check, about, worked_out
from bot.combat.context import RuleContext
from bot.combat.modifiers import Modifier, Sum, first_given, total
from bot.combat.typed_numbers import check_replaced
from bot.rulesets.dsa import kinds
from bot.rulesets.dsa.arguments import DefenceArgs, DodgeArgs, ParryArgs
from bot.rulesets.dsa.body import wounds
from bot.rulesets.dsa.defence.decide import DefenceResult, decide_defence, under_pressure
from bot.rulesets.dsa.figures import figure, fixed
from bot.rulesets.dsa.melee import (
    circumstances,
    crowd,
    disarming,
    distance,
    movement,
    unarmed,
    wrestling,
)
from bot.rulesets.dsa.melee.circumstances import require_value
from bot.rulesets.dsa.melee.hits import DISTANCE_CHANGES
from bot.rulesets.dsa.obstacles import Obstacle, refuse_any
from bot.rulesets.dsa.rolls import harder, outcome_labels
from bot.rulesets.dsa.rounds import budget, initiative
from bot.rulesets.dsa.rules import (
    CROWD_HINDERS,
    DODGE_JUMP,
    NO_BONUS_FOR_NUMBERS,
    SHIELD_AT_DISTANCE,
    SPELL_SHIELD,
)
from bot.rulesets.dsa.sheet import gear, values
from bot.rulesets.dsa.sheet.abilities import Ability
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import Damage, Item, Manoeuvre, Shield, Strike, Weapon, Zone
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal, Value

MOST_FOES_TO_DODGE = 3


class Defence(Struct, frozen=True):
    """A parry or dodge, worked out against one strike."""

    situation: Situation
    args: ParryArgs | DodgeArgs
    strike: Strike
    #: The value before the attack's Finte and quality.
    unpressed: Sum
    #: What parries; None for a dodge.
    item: Item | None = None
    distance: int | None = None
    announced: int = 0
    #: Paid with the further action of a second weapon or a shield.
    is_extra: bool = False
    notes: Sequence[Value] = ()

    @property
    def value(self) -> Sum:
        strike = self.strike
        return under_pressure(self.situation.rules, self.unpressed, strike.feint, strike.halved)


class PreparedDefence(Struct, frozen=True):
    defence: Defence
    check: Check[DefenceResult]
    #: The strike is a real one, and not only described by typed options.
    is_pending: bool


class _Guard(Struct, frozen=True):
    """What a parry is made with."""

    weapon: Weapon
    shield: Shield | None
    value: int | None
    arm: Zone
    distance: int | None

    @property
    def is_true_shield(self) -> bool:
        return self.shield is not None and not self.shield.is_parrying_weapon


def prepare_defence(
    ctx: RuleContext, situation: Situation, args: ParryArgs | DodgeArgs, pending: Strike | None
) -> PreparedDefence:
    refuse_any(ctx, obstacles(situation, args, pending))
    defence, is_dodge = work_out(situation, args, pending), isinstance(args, DodgeArgs)
    value, stored = defence.value, _stored_value(situation, args, pending)
    check_replaced(ctx.report, situation.actor, args, "value", stored)
    outcomes = ("dodged", "failed") if is_dodge else ("parried", "failed", "fumble")
    title = about(situation.actor, worked_out(ctx.report, value))
    decide = partial(decide_defence, value.total, is_dodge)
    check = Check(title, decide, outcome_labels(*outcomes), value.audience)
    return PreparedDefence(defence, check, pending is not None)


def _stored_value(
    situation: Situation, args: ParryArgs | DodgeArgs, pending: Strike | None
) -> int | None:
    if isinstance(args, DodgeArgs):
        return values.dodge(situation.rules, situation.stats)
    untyped = copy(args)
    ParryArgs.value.forget(untyped)
    return _guard(situation, untyped, _as_described(pending, args)).value


def is_possible(situation: Situation, args: ParryArgs | DodgeArgs, strike: Strike) -> bool:
    return not any(obstacles(situation, args, strike))


def obstacles(
    situation: Situation, args: ParryArgs | DodgeArgs, pending: Strike | None
) -> Iterator[Obstacle]:
    """All that the rules have against this defence. Lacking an action only draws a warning."""
    strike = _as_described(pending, args)
    yield from budget.fitness_obstacles(situation.actor)
    if isinstance(args, DodgeArgs):
        yield from _dodge_obstacles(situation, args, strike)
    else:
        yield from _parry_obstacles(situation, args, strike)


def work_out(situation: Situation, args: ParryArgs | DodgeArgs, pending: Strike | None) -> Defence:
    """The value and the cost of a defence that is possible, or forced."""
    strike = _as_described(pending, args)
    if isinstance(args, DodgeArgs):
        return _dodge(situation, args, strike, is_pending=pending is not None)
    return _parry(situation, args, strike)


def _as_described(pending: Strike | None, args: DefenceArgs) -> Strike:
    """A copy of the strike, in which what is typed beats what is stored."""
    strike = pending or Strike(None, Damage())
    if args.near and (args.against or strike.kind) == "melee":
        raise Refusal(say("defence.near_needs_missile"))
    return structs.replace(
        strike,
        feint=first_given(args.their_feint, strike.feint),
        halved=args.halved if args.typed("halved") else strike.halved,
        near=args.near if args.typed("near") else strike.near,
        kind=args.against or strike.kind,
    )


def _foes(situation: Situation, args: DefenceArgs, strike: Strike) -> int:
    opponent = situation.opponent
    if args.foes:
        return args.foes
    besiegers = distance.besiegers(situation.fight, situation.actor)
    is_new = strike.kind == "melee" and opponent is not None and opponent not in besiegers
    return len(besiegers) + (is_new and not strike.strayed)


def _further_foes(situation: Situation, count: int) -> int:
    is_spared = situation.rules.on(NO_BONUS_FOR_NUMBERS) and not situation.rules.get(
        circumstances.OUTNUMBERED_SUFFER
    )
    return 0 if is_spared else max(0, count - 1)


def _outnumbered(situation: Situation, amount: int, foes: int) -> Modifier:
    return harder(
        amount, say("why.outnumbered", foes=foes), situation.rules.if_on(NO_BONUS_FOR_NUMBERS)
    )


def _missile_modifiers(situation: Situation, strike: Strike) -> Iterator[Modifier]:
    if strike.kind != "melee":
        rule = SPELL_SHIELD if strike.kind == "spell" else None
        yield fixed(situation.rules, f"against.{strike.kind}", rule=rule)
        if strike.near:
            yield fixed(situation.rules, "against.near")


# Dodging


def _dodge_obstacles(situation: Situation, args: DodgeArgs, strike: Strike) -> Iterator[Obstacle]:
    if args.value is None and values.dodge(situation.rules, situation.stats) is None:
        yield Obstacle(circumstances.why_no_value(situation, "aw"), can_be_forced=False)
    foes = _foes(situation, args, strike)
    if strike.kind == "spell":
        yield Obstacle(say("defence.spell_needs_shield"))
    elif strike.kind != "melee" and foes:
        yield Obstacle(say("dodge.missile_in_melee"))
    elif _further_foes(situation, foes) >= MOST_FOES_TO_DODGE:
        yield Obstacle(say("dodge.too_many"))
    if not args.targeted and movement.jump_cells(situation) == []:
        yield Obstacle(say("dodge.no_room"), [DODGE_JUMP])


def _dodge(situation: Situation, args: DodgeArgs, strike: Strike, *, is_pending: bool) -> Defence:
    rules, foes, apart = situation.rules, _foes(situation, args, strike), args.distance
    base = require_value(situation, args.value, values.dodge(rules, situation.stats), "aw")
    if apart is None and is_pending and strike.kind == "melee":
        apart = first_given(strike.distance, distance.NEAR)
    steps = [
        *wounds.condition_modifiers(rules, situation.actor, "dodge", None),
        *_missile_modifiers(situation, strike),
        _outnumbered(situation, 2 * _further_foes(situation, foes), foes),
        harder(2 * (args.targeted and situation.is_lunged_at), Ability.LUNGE.value),
        *budget.action_modifiers(situation, "pa", converted=False, paid=args.targeted),
        *circumstances.surrounding_modifiers(situation, args, "pa"),
    ]
    if apart is not None and apart <= distance.PIKE:
        name = f"dodge.{'targeted' if args.targeted else 'free'}.{kinds.CLASSES[apart]}"
        steps.insert(0, harder(figure(rules, name), say("why.class", dk=kinds.CLASSES[apart])))
    value = Sum(base, tuple(steps), situation.actor.stats_visible_to, say("dodge.label"))
    return Defence(situation, args, strike, value, distance=apart)


# Parrying


def _guard(situation: Situation, args: ParryArgs, strike: Strike) -> _Guard:
    weapon = circumstances.weapon_of(situation, args, second=args.extra and not args.shield)
    if args.shield or strike.kind != "melee":
        shield = gear.held_shield(situation.stats) or Shield("")
        stored = values.shield_parry(situation.rules, situation.stats, shield)
    else:
        shield, stored = None, values.weapon_value(situation.rules, situation.stats, weapon, "pa")
    arm = circumstances.arm_of(situation, weapon, with_shield=shield is not None)
    apart = strike.distance
    if apart is None or args.distance is not None:
        apart = circumstances.distance_of(situation, args)
    return _Guard(weapon, shield, first_given(args.value, stored), arm, apart)


def _parry_obstacles(situation: Situation, args: ParryArgs, strike: Strike) -> Iterator[Obstacle]:
    guard = _guard(situation, args, strike)
    yield from circumstances.weapon_obstacles(situation, args, guard.weapon)
    if wrestling.is_choked(situation.actor):
        yield Obstacle(say("wrestling.no_parry"))
    if args.spell_tp is not None and strike.kind != "spell":
        yield Obstacle(say("defence.tp_needs_spell"), can_be_forced=False)
    if args.hold_ground and situation.own_fight and not situation.is_lunged_at:
        yield Obstacle(say("lunge.none"), can_be_forced=False)
    if strike.kind == "spell" and not situation.rules.on(SPELL_SHIELD):
        yield Obstacle(say("defence.no_spell_parry"))
    if guard.shield and args.value is None and gear.held_shield(situation.stats) is None:
        yield Obstacle(say("defence.no_shield"), can_be_forced=False)
    if strike.kind != "melee" and not guard.is_true_shield:
        yield Obstacle(say("defence.no_shield"))
    if guard.value is None:
        yield Obstacle(circumstances.why_no_value(situation, "pa"), can_be_forced=False)
        return
    yield from circumstances.arm_obstacles(situation, guard.arm)
    if args.disarm and strike.kind != "melee":
        yield Obstacle(say("disarm.melee_only"), can_be_forced=False)
    elif args.disarm:
        yield from disarming.obstacles(situation, "" if guard.shield else guard.weapon.talent)
    announced = -total(_announcements(situation, args, guard))
    yield from circumstances.announcement_obstacles(situation, guard.weapon, guard.value, announced)
    if _reach_counts(situation, args, strike, guard):
        yield from distance.reach_obstacles(
            situation.rules, guard.weapon.reach, guard.distance, "pa"
        )


def _parry(situation: Situation, args: ParryArgs, strike: Strike) -> Defence:
    rules, guard = situation.rules, _guard(situation, args, strike)
    base, apart = require_value(situation, guard.value, None, "pa"), guard.distance
    around = crowd.Crowd()
    if args.crowd or (strike.kind == "melee" and not strike.strayed):
        around = circumstances.crowd_of(situation, args, apart if strike.kind == "melee" else None)
    is_extra = args.extra or (
        guard.shield is not None
        and not budget.has_action(rules, situation.actor, "pa")
        and budget.has_extra(situation.stats, with_shield=True)
    )
    announcements = list(_announcements(situation, args, guard))
    announced = -total(announcements)
    foes, ini = _foes(situation, args, strike), initiative.current(rules, situation.actor)
    is_paid = not (is_extra or (args.wall and situation.transient.spent.wall))
    steps = (
        *_wall_modifiers(situation, args, base, announced),
        *wounds.condition_modifiers(rules, situation.actor, "pa", guard.arm),
        Modifier(initiative.speed_bonus(situation.actor, ini), say("why.high_ini")),
        _crowd_modifier(situation, args, around, strike),
        *_missile_modifiers(situation, strike),
        *_equipment_modifiers(situation, args, strike, guard),
        *unarmed.parry_modifiers(situation, guard.shield or guard.weapon, strike),
        _outnumbered(situation, min(2, _further_foes(situation, foes)), foes),
        harder(8 * (strike.manoeuvre is Manoeuvre.TRIP), Ability.TRIP.value),
        harder(4 * args.hold_ground, say("why.hold_ground")),
        *announcements,
        *budget.action_modifiers(situation, "pa", converted=args.convert, paid=is_paid),
        *circumstances.surrounding_modifiers(situation, args, "pa"),
    )
    label = say("defence.shield_label") if guard.shield else "PA"
    value = Sum(base, steps, situation.actor.stats_visible_to, label)
    item = guard.shield or guard.weapon
    notes = [*circumstances.idle_options(situation, args, guard.weapon, apart), *around.notes]
    return Defence(situation, args, strike, value, item, apart, announced, is_extra, notes)


def _reach_counts(situation: Situation, args: ParryArgs, strike: Strike, guard: _Guard) -> bool:
    """Whether the distance class matters. For a shield it does only against a change of class."""
    if strike.kind != "melee":
        return False
    is_change = args.against_change or strike.manoeuvre in DISTANCE_CHANGES
    return not guard.is_true_shield or (is_change and situation.rules.on(SHIELD_AT_DISTANCE))


def _equipment_modifiers(
    situation: Situation, args: ParryArgs, strike: Strike, guard: _Guard
) -> Iterator[Modifier]:
    rules, opponent = situation.rules, situation.opponent
    if _reach_counts(situation, args, strike, guard):
        reach = distance.reach_modifier(rules, guard.weapon.reach, guard.distance, "pa")
        yield structs.replace(reach, rule=SHIELD_AT_DISTANCE) if guard.is_true_shield else reach
    if strike.kind != "melee":
        return
    if not guard.is_true_shield:
        yield from circumstances.weapon_modifiers(situation, args, guard.weapon, "pa")
        return
    theirs = gear.carried(opponent.stats.weapons, strike.weapon) if opponent else None
    if guard.shield and theirs and gear.style_of(rules, theirs.talent).flexible:
        yield harder(max(0, guard.shield.wm[1]), say("why.flexible"))


def _crowd_modifier(
    situation: Situation, args: ParryArgs, around: crowd.Crowd, strike: Strike
) -> Modifier:
    if args.crowd or situation.rules.get(crowd.HINDERS_OUTSIDER):
        return around.modifier(situation.rules)
    return harder(strike.crowd, say("why.crowd_plain"), CROWD_HINDERS)


def _announcements(situation: Situation, args: ParryArgs, guard: _Guard) -> Iterator[Modifier]:
    if (args.master_parry or args.disarm) and args.bind is not None:
        raise Refusal(say("manoeuvre.no_combination", name=Ability.BIND.value))
    if args.disarm:
        cost = disarming.parry_cost(situation.stats, guard.shield or guard.weapon)
        yield harder(cost, Ability.DISARM.value)
    yield harder(args.master_parry, Ability.MASTER_PARRY.value)
    if args.bind is not None:
        yield harder(figure(situation.rules, "manoeuvre.bind") + args.bind, Ability.BIND.value)


def _wall_modifiers(
    situation: Situation, args: ParryArgs, value: int, announced: int
) -> Iterator[Modifier]:
    if args.wall and announced:
        raise Refusal(say("manoeuvre.no_combination", name=Ability.BLADE_WALL.value))
    if args.wall:
        yield circumstances.split_modifier(
            value, circumstances.split_parts(situation), args.share, Ability.BLADE_WALL
        )
    elif args.share is not None:
        raise Refusal(say("manoeuvre.share_needs_split"))
