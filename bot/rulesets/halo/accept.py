"""`/halo accept`: the GM lets one player's sheet pass."""

from bot.arguments import WORD, Arguments, required
from bot.framework import Access, CommandContext
from bot.framework.channel import mentioned
from bot.framework.document_kinds import SHEET
from bot.rulesets.halo import creation
from bot.rulesets.halo.book import book, say
from bot.rulesets.halo.game import GAME
from bot.wording import Joined, Mention, Refusal, commas


class Accepting(Arguments):
    player = required("spieler player", WORD)


@book.command("halo accept", Accepting, access=Access.GM, fixable=False)
def accept(ctx: CommandContext, args: Accepting) -> None:
    player, report = mentioned(args.player, ctx.speaker), ctx.report
    sheets = (each for each in ctx.documents.owned(SHEET, player).values() if each.game == GAME.id)
    if not (waiting := [each for each in sheets if creation.is_waiting(each.stats)]):
        raise Refusal(say("creation.none_waiting", player=Mention(player)))
    fight = ctx.channel.fight
    for sheet in waiting:
        playing = [each for each in fight.fighters if each.sheet == sheet.id] if fight else []
        for stats in (sheet.stats, *(each.stats for each in playing)):
            stats.accepted, stats.requested = True, False
        faults = Joined(tuple(creation.faults(sheet.stats)))
        report.add(say("named", name=sheet.name, value=faults), creation.RATINGS)
    report.lead(say("creation.accepted", names=commas(each.name for each in waiting)), "success")
    report.fact(names=[each.name for each in waiting])
    report.pings.append(player)
