"""What every standard action begins and ends with."""

from bot.combat.turn_message import end_turn_button
from bot.framework import CommandContext
from bot.rulesets.pathfinder import health
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.health import Condition
from bot.rulesets.pathfinder.sheet import PathfinderFighter
from bot.rulesets.pathfinder.wording import say


def begin_action(ctx: CommandContext, actor: PathfinderFighter | None) -> Condition:
    """Forbid it to the unconscious, and give the condition that `finish_action` asks for."""
    health.require_conscious(ctx, actor)
    return health.condition(ctx.rules, actor.stats) if actor else Condition.READY


def finish_action(ctx: CommandContext, actor: PathfinderFighter | None, before: Condition) -> None:
    """An action that was begun disabled costs a hit point. Then the turn may end."""
    if actor is None:
        return
    if before is Condition.DISABLED:
        with ctx.report.acting(actor):
            health.strain(ctx, actor)
    if (fight := ctx.fight.running(GAME)) and fight.turn:
        if fight.active is actor:
            ctx.report.offer(end_turn_button())
        else:
            ctx.report.warn(say("out_of_turn", who=actor))
