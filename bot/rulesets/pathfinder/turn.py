"""What every standard action ends with."""

from bot.combat.turn_message import end_turn_button
from bot.framework import CommandContext
from bot.rulesets.pathfinder import health
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.sheet import Character
from bot.rulesets.pathfinder.wording import say


def finish_action(ctx: CommandContext, actor: Character | None, before: health.Condition) -> None:
    health.exert(ctx, actor, before)
    fight = ctx.fight.running(GAME)
    if not (fight and fight.turn and actor):
        return
    with ctx.report.only_for(actor.visible_to):
        if fight.active is actor:
            ctx.report.offer(end_turn_button())
        else:
            ctx.report.warn(say("out_of_turn", who=actor))
