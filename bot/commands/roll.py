"""`/roll`: any dice expression."""

from bot.arguments import Arguments, rest
from bot.calls import Call
from bot.commands.book import book, say
from bot.commands.macro import macro_names
from bot.dice import parse, roll
from bot.wording import Refusal


class Roll(Arguments):
    expression = rest("würfel dice")


def rounds_half_up(call: Call) -> bool:
    fight = call.room.fight
    return bool(fight and not fight.paused and call.library.games[fight.game].rounds_half_up)


@book.command("roll", Roll, aliases=["w"])
def roll_dice(call: Call, args: Roll) -> None:
    if not args.expression:
        raise Refusal(say("roll.what"))
    rolled = roll(parse(args.expression, call.macro), call.dice, half_up=rounds_half_up(call))
    report = call.report
    report.lead(say("roll.headline", result=rolled.headline))
    args.comment = " ".join(filter(None, (rolled.comment, args.comment)))
    for line in (rolled.workings, *rolled.notes):
        report.add(line)
    report.fact(total=rolled.total, totals=list(rolled.totals))
    if rolled.success is not None:
        report.tone = "success" if rolled.success else "failure"
        report.fact(outcome=report.tone)


roll_dice.suggests(macro_names)
