"""`/dsa nsc`: the GM's fighters take their turns, until a player has something to decide."""

from bot.framework import CommandContext, Role, command
from bot.rulesets.dsa.arguments import NpcArgs
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.melee import openings
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal


@command("dsa nsc", NpcArgs, role=Role.FIGHT_GM)
def play_opponents(ctx: CommandContext, args: NpcArgs) -> None:
    fight = ctx.fight.require(GAME)
    if args.self_defence is not None:
        fight.scene.self_defence = args.self_defence
        ctx.report.lead(say("npc.defend" if args.self_defence else "npc.are_asked"))
        return
    for question in fight.questions:
        if not GAME.controls.may_decline(question.detail):
            raise Refusal(GAME.scene.describe_question(fight, question))
    if fight.active is None or fight.active.player:
        raise Refusal(say("npc.not_their_turn"))
    openings.close_all(fight)
    ctx.flow.goes_on = ctx.flow.plays_gm_fighters = True
