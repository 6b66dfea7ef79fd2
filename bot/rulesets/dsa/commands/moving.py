"""The verbs of posture and ground: getting up, dropping, picking up, and changing distance."""

from bot.arguments import Arguments, required
from bot.combat.checks import about
from bot.combat.modifiers import Modifier, Sum
from bot.combat.report import Tone
from bot.framework import CommandContext, command
from bot.rulesets.dsa import kinds
from bot.rulesets.dsa.arguments import (
    FOLLOW,
    AttributeArgs,
    DropProneArgs,
    PickUpArgs,
    PositionArgs,
    RiseArgs,
    RunArgs,
    StepArgs,
)
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.checks import attributes, talents
from bot.rulesets.dsa.commands.check_steps import Attempt
from bot.rulesets.dsa.commands.context import (
    actor_situation,
    choices_of,
    in_fight,
    need_opponent,
    playing,
)
from bot.rulesets.dsa.commands.exchange import take_opening
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.melee import distance, movement, openings
from bot.rulesets.dsa.rolls import harder, typed_modifiers
from bot.rulesets.dsa.rounds import budget, initiative
from bot.rulesets.dsa.rules import (
    DROPPING_PRONE,
    FOLLOW_STEP,
    FREE_STEP,
    GETTING_UP,
    PICKING_UP,
    POSITION_CLEARS,
)
from bot.rulesets.dsa.sheet import values
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import ACTIONS_A_ROUND, Posture
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal, Value, dots

#: The Erschwernis for getting from the ground to one's feet in one action.
LEAP = 8


@command("dsa position", PositionArgs)
def take_position(ctx: CommandContext, args: PositionArgs) -> None:
    situation = actor_situation(ctx)
    budget.require_fit(ctx, situation.actor)
    with playing(ctx, situation):
        ctx.report.lead(about(situation.actor, say("position.taken")), "success")
        situation.transient.needs_position = False
        if ctx.rules.on(POSITION_CLEARS):
            situation.transient.penalty = situation.transient.bound = 0
            if situation.fight:
                budget.drop_edges_against(situation.fight, situation.actor)
            ctx.report.add(say("position.clears"), POSITION_CLEARS)
        budget.spend(ctx, situation)


def _agility(situation: Situation, args: AttributeArgs, *steps: Modifier) -> Sum:
    value = args.attribute or talents.plain_attribute(situation.actor, "GE")
    return attributes.prepare(
        situation.rules, situation.actor, "GE", value, *steps, *typed_modifiers(args.harder)
    )


def _stooping_check(
    situation: Situation, args: PickUpArgs, *steps: Modifier, be: bool = True
) -> Sum | None:
    """The GE check, or None for the slow way, which is all there is without a GE."""
    if args.slowly or (args.attribute is None and "GE" not in situation.stats.attributes):
        return None
    burden = values.be(situation.rules, situation.stats) if args.be is None else args.be
    return _agility(situation, args, harder(burden * be, "BE"), *steps)


def _attempt(
    ctx: CommandContext,
    situation: Situation,
    check: Sum | None,
    key: str,
    *,
    is_short_action: bool = False,
) -> bool:
    budget.require_fit(ctx, situation.actor)
    passed = check is None or attributes.roll(ctx, situation.actor, check)
    outcome: Tone = "success" if passed else "failure"
    ctx.report.lead(about(situation.actor, say(f"{key}.{outcome}")), outcome, outcome=outcome)
    ctx.report.fact(effective=check.total if check else None)
    if check and is_short_action:
        openings.spend_short_action(ctx, situation)
    else:
        budget.spend(ctx, situation, 1 if check else ACTIONS_A_ROUND)
    if check is None:
        ctx.report.add(say("position.slowly"))
        openings.provoke_by_length(ctx, situation, ACTIONS_A_ROUND)
    return passed


def _prepare_rising(ctx: CommandContext, args: RiseArgs) -> Attempt:
    situation = actor_situation(ctx, has_values=args.typed("attribute"))
    if situation.own_fight and situation.transient.posture not in (Posture.PRONE, Posture.KNEELING):
        raise Refusal(say("rise.already", who=situation.actor))
    if args.at_once and args.slowly and ctx.rules.on(GETTING_UP):
        raise Refusal(say("rise.one_step"))
    is_kneeling = situation.transient.posture is Posture.KNEELING
    is_leap = args.at_once and not is_kneeling and ctx.rules.on(GETTING_UP)
    leap = harder(LEAP if is_leap else 0, say("why.two_steps"))
    return Attempt(ctx.report, situation, _stooping_check(situation, args, leap))


@command("dsa aufstehen", RiseArgs, prepare=_prepare_rising)
def rise(ctx: CommandContext, args: RiseArgs) -> None:
    attempt = _prepare_rising(ctx, args)
    situation, check, is_house = attempt.situation, attempt.value, ctx.rules.on(GETTING_UP)
    gets_up = (
        (args.at_once and check) or situation.transient.posture is Posture.KNEELING or not is_house
    )
    with playing(ctx, situation):
        ctx.report.cite(*ctx.rules.in_force(GETTING_UP))
        if _attempt(ctx, situation, check, "rise.stand" if gets_up else "rise.kneel"):
            situation.transient.posture = Posture.STANDING if gets_up else Posture.KNEELING


def _prepare_picking_up(ctx: CommandContext, args: PickUpArgs) -> Attempt:
    situation = actor_situation(ctx, has_values=args.typed("attribute"))
    return Attempt(
        ctx.report, situation, _stooping_check(situation, args, be=ctx.rules.on(PICKING_UP))
    )


@command("dsa aufheben", PickUpArgs, prepare=_prepare_picking_up)
def pick_up(ctx: CommandContext, args: PickUpArgs) -> None:
    attempt = _prepare_picking_up(ctx, args)
    with playing(ctx, situation := attempt.situation):
        ctx.report.cite(*ctx.rules.in_force(PICKING_UP))
        if _attempt(ctx, situation, attempt.value, "pick_up", is_short_action=True):
            del situation.transient.dropped[:1]


def _prepare_dropping(ctx: CommandContext, args: DropProneArgs) -> Attempt:
    situation = actor_situation(ctx, has_values=args.typed("attribute"))
    return Attempt(ctx.report, situation, _agility(situation, args))


@command("dsa hinwerfen", DropProneArgs, prepare=_prepare_dropping)
def drop_prone(ctx: CommandContext, args: DropProneArgs) -> None:
    situation = actor_situation(ctx, has_values=args.typed("attribute"))
    with playing(ctx, situation):
        ctx.report.lead(about(situation.actor, say("drop.done")))
        situation.transient.posture = Posture.PRONE
        budget.spend_free(ctx, situation, reactive=True)
        can_roll = args.attribute or args.harder or "GE" in situation.stats.attributes
        value = _prepare_dropping(ctx, args).value if can_roll else None
        is_hard = value is not None and not attributes.roll(ctx, situation.actor, value)
        ctx.report.public_fact(outcome="failure" if is_hard else "success")
        if ctx.rules.on(DROPPING_PRONE):
            initiative.shift(ctx, situation.actor, -6, say("posture.prone"), DROPPING_PRONE)
        elif is_hard:
            initiative.lose_by_dice(ctx, situation.actor, 1, say("posture.prone"))
        if is_hard and health.counts_endurance(ctx.rules, situation.fight, situation.stats):
            health.tire(ctx, situation.fight, situation.actor, ctx.dice.die(6, "landing"))


class DistanceArgs(Arguments):
    distance = required("dk distance", kinds.DISTANCE)


@command("dsa dk", DistanceArgs, bare_targets_except=choices_of(DistanceArgs))
def set_distance(ctx: CommandContext, args: DistanceArgs) -> None:
    fight, situation = in_fight(ctx, targeted=True)
    other = need_opponent(situation)
    ctx.report.lead(situation.headed(say("why.class", dk=kinds.class_name(args.distance))))
    distance.report_shift(ctx, fight, situation.actor, other, args.distance)


@command("dsa schritt", StepArgs, bare_targets_except=choices_of(StepArgs))
def step(ctx: CommandContext, args: StepArgs) -> None:
    if args.direction == FOLLOW:
        _follow(ctx)
        return
    fight, situation = in_fight(ctx, targeted=True)
    other = need_opponent(situation)
    budget.require_fit(ctx, situation.actor)
    if not ctx.rules.on(FREE_STEP):
        ctx.forbid(say("move.step_needs_attack"))
    if (before := distance.between_or_near(fight, situation.actor, other)) + args.direction < 0:
        raise Refusal(say("distance.already_nearest"))
    with playing(ctx, situation):
        ctx.report.cite(*ctx.rules.in_force(FREE_STEP))
        movement.step(ctx, fight, situation, other, before, before + args.direction)
        _lead_with_class(ctx, situation, say("move.step"))


def _follow(ctx: CommandContext) -> None:
    fight = ctx.fight.require(GAME)
    situation, chance = take_opening(ctx, to_follow=True)
    if chance is None:
        raise Refusal(say("opening.nothing_to_follow"))
    budget.require_fit(ctx, situation.actor)
    with playing(ctx, situation):
        ctx.report.cite(FOLLOW_STEP)
        movement.follow(ctx, fight, situation, need_opponent(situation), chance)
        _lead_with_class(ctx, situation, say("move.follows"))


def _lead_with_class(ctx: CommandContext, situation: Situation, what: Value) -> None:
    apart = distance.between(situation.fight, situation.actor, situation.opponent)
    now = "" if apart is None else say("why.class", dk=kinds.class_name(apart))
    ctx.report.lead(situation.headed(dots((what, now))))


@command("dsa bewegen", RunArgs, bare_targets_except=choices_of(RunArgs))
def run(ctx: CommandContext, args: RunArgs) -> None:
    """With `dk`, up to that distance from the target; without, away from the fray."""
    fight, situation = in_fight(ctx, targeted=args.into is not None, fit=True)
    actor, is_mapped = situation.actor, fight.cell_of(situation.actor) is not None
    with playing(ctx, situation):
        ctx.report.lead(about(actor, say("menu.bewegen")))
        movement.run(ctx, situation, args.paces or 0)
        left = [] if is_mapped else distance.threats(fight, actor)
        provoked = [enemy for enemy in left if enemy is not situation.opponent]
        if not is_mapped:
            movement.disengage(fight, actor)
        elif args.into is None:
            ctx.report.add(say("move.where_to"))
        if args.into is not None:
            other = need_opponent(situation)
            if not distance.report_shift(ctx, fight, actor, other, args.into):
                return
            if movement.run_provokes(ctx.rules, actor, other, (distance.PIKE + 1, args.into)):
                provoked += [other] if health.is_fit(other) else []
            else:
                movement.report_free_approach(ctx, other, args.into)
        movement.report_run(ctx, fight, actor, provoked)
