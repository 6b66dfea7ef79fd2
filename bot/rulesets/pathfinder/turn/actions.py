"""What every action begins and ends with, and how one waits for attacks of opportunity."""

from collections.abc import Sequence

from bot.arguments.params import ParamRole, params_of
from bot.arguments.spelling import spell
from bot.combat.fight import Deadline, Effect, Slot
from bot.framework import CommandContext
from bot.rulesets.pathfinder.body import conditions, health
from bot.rulesets.pathfinder.body.conditions import StandardCondition
from bot.rulesets.pathfinder.body.health import Condition
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.sheet import PathfinderFight, PathfinderFighter
from bot.rulesets.pathfinder.turn import budget, opportunities
from bot.rulesets.pathfinder.turn.state import Attempt, AttemptKind, Chance
from bot.rulesets.pathfinder.wording import say


def begin_action(ctx: CommandContext, actor: PathfinderFighter | None) -> Condition:
    """Forbid it to the unconscious, and give the condition that `finish_action` asks for."""
    health.require_conscious(ctx, actor)
    return health.condition(ctx.rules, actor.stats) if actor else Condition.READY


def finish_action(
    ctx: CommandContext,
    actor: PathfinderFighter | None,
    before: Condition,
    *,
    is_full_round: bool = False,
) -> None:
    """Count it against the turn. An action that was begun disabled costs a hit point."""
    if actor is None:
        return
    is_up = not (before.is_down or health.is_down(ctx.rules, actor))
    if is_up and (why := conditions.hindrance(ctx.rules, actor)):
        warn_of(ctx, actor, why)
    if is_on_turn(ctx, actor):
        budget.spend_action(ctx, actor, is_full_round=is_full_round)
    pay_for_strain(ctx, actor, before)


def pay_for_strain(ctx: CommandContext, actor: PathfinderFighter, before: Condition) -> None:
    if before is Condition.DISABLED:
        with ctx.report.acting(actor):
            health.strain(ctx, actor)
    if fight := ctx.fight.running(GAME):
        opportunities.close_lapsed(ctx.rules, fight)


def is_on_turn(ctx: CommandContext, actor: PathfinderFighter) -> bool:
    """Whether its actions count against a turn. In another's turn, it is warned."""
    fight = ctx.fight.running(GAME)
    if fight and fight.turn and fight.active is not actor:
        ctx.report.warn(say("out_of_turn", who=actor))
    return fight is not None and fight.active is actor


def warn_of(ctx: CommandContext, actor: PathfinderFighter, why: StandardCondition) -> None:
    ctx.report.warn(say("hindered", who=actor, condition=why.label))


def give(
    ctx: CommandContext,
    bearer: PathfinderFighter,
    given: StandardCondition,
    ends: Deadline | None = None,
) -> None:
    """Give a condition, and tell it."""
    bearer.give(Effect(ctx.plain(given.label), ends), conditions.named)
    ctx.report.result(say("named", name=bearer, value=given.label))


def give_for_a_round(
    ctx: CommandContext, actor: PathfinderFighter, given: StandardCondition
) -> None:
    """Until its next turn begins. With no turns, nothing would end it."""
    if (fight := ctx.fight.running(GAME)) and fight.turn and actor in fight.fighters:
        own = Slot(actor.id)
        give(ctx, actor, given, Deadline(fight.round + (own in fight.begun), own))


def waiting_attempt(
    ctx: CommandContext, actor: PathfinderFighter | None, kind: AttemptKind
) -> Attempt | None:
    """The attempt that this command carries on with."""
    attempt = opportunities.attempt_of(ctx.fight.running(GAME), actor)
    return attempt if attempt and attempt.kind == kind else None


def take_attempt(
    ctx: CommandContext, actor: PathfinderFighter | None, kind: AttemptKind
) -> Attempt | None:
    """As `waiting_attempt`, which it closes as answered."""
    fight, attempt = ctx.fight.running(GAME), waiting_attempt(ctx, actor, kind)
    if fight and attempt:
        parties = ctx.report.parties
        ctx.fighters.close_question(fight, next(q for q in fight.questions if q.detail is attempt))
        ctx.report.parties = parties
    return attempt


def take_chance(ctx: CommandContext, fight: PathfinderFight, chance: Chance) -> None:
    """Close it as answered by this attack of opportunity."""
    ctx.fighters.close_question(fight, next(q for q in fight.questions if q.id == chance.id))


def postpone(
    ctx: CommandContext,
    fight: PathfinderFight,
    actor: PathfinderFighter,
    kind: AttemptKind,
    targets: Sequence[PathfinderFighter],
) -> None:
    """Keep this command until the attacks of opportunity against its actor are made."""
    fight.drop_questions(actor, Attempt)
    fight.ask(actor, Attempt(kind, _as_text(ctx, actor, targets), [each.id for each in targets]))
    ctx.report.public_fact(outcome="waiting")
    if ctx.args.faces:
        ctx.report.add(say("attempt.dice_kept"))
        ctx.dice.set_typed_aside()


def _as_text(
    ctx: CommandContext, actor: PathfinderFighter, targets: Sequence[PathfinderFighter]
) -> str:
    args = ctx.args
    typed = [param for param in params_of(type(args)) if args.typed(param.attribute)]
    values = {param.attribute: getattr(args, param.attribute) for param in typed}
    if "critical" in values:
        threat, multiplier = values["critical"]
        values["critical"] = f"{threat or ''}{f'x{multiplier}' if multiplier else ''}"
    flags = (param for param in typed if param.role is ParamRole.FLAG)
    switched_off = [f"{param.names[0]}:aus" for param in flags if not values[param.attribute]]
    text = spell(type(args), {**values, "actor": actor, "targets": list(targets)})
    return " ".join([text, *switched_off])
