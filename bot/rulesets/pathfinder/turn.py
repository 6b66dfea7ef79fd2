"""What every standard action ends with."""

from bot.calls import Call
from bot.rulesets.pathfinder import health
from bot.rulesets.pathfinder.book import say
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.sheet import Character
from bot.table.turn_message import end_turn_offer


def finish_action(call: Call, actor: Character | None, before: health.Condition) -> None:
    health.exert(call, actor, before)
    fight = call.fight_of(GAME)
    if not (fight and fight.turn and actor):
        return
    with call.report.only_for(actor.presence):
        if fight.active is actor:
            call.report.offer(end_turn_offer())
        else:
            call.report.warn(say("out_of_turn", who=actor))
