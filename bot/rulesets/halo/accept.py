"""`/halo accept`: one of the server's GMs lets one player's sheet pass."""

from bot.framework import CommandContext, Role, command
from bot.framework.speaker import mentioned
from bot.rulesets.halo import creation
from bot.rulesets.halo.arguments import AcceptArgs
from bot.rulesets.halo.game import GAME
from bot.rulesets.halo.rules import RATING_LIMITS
from bot.rulesets.halo.wording import say
from bot.wording import Joined, Mention, Refusal, commas


@command("halo accept", AcceptArgs, role=Role.SERVER_GM, fixable=False)
def accept(ctx: CommandContext, args: AcceptArgs) -> None:
    player, report = mentioned(args.player, ctx.speaker), ctx.report
    sheets = ctx.sheets.all(GAME, player)
    if not (waiting := [each for each in sheets if creation.is_waiting(each.stats)]):
        raise Refusal(say("creation.none_waiting", player=Mention(player)))
    fight = ctx.fight.stored
    for sheet in waiting:
        playing = [each for each in fight.fighters if each.sheet == sheet.id] if fight else []
        for stats in (sheet.stats, *(each.stats for each in playing)):
            stats.accepted, stats.requested = True, False
        faults = Joined(tuple(creation.faults(sheet.stats)))
        report.add(say("named", name=sheet.name, value=faults), RATING_LIMITS)
    report.lead(say("creation.accepted", names=commas(each.name for each in waiting)), "success")
    report.public_fact(names=[each.name for each in waiting])
    report.ping(player)
