"""`/roll`: any dice expression."""

from bot.arguments import Arguments, rest
from bot.combat.report import Tone
from bot.commands.macro import macro_names
from bot.commands.wording import say
from bot.dice import Rolled, parse, roll
from bot.framework import command
from bot.framework.server_context import ServerContext
from bot.wording import Refusal, dots


class Roll(Arguments):
    expression = rest("würfel dice")


def rounds_half_up(ctx: ServerContext) -> bool:
    fight = ctx.fight.stored
    return bool(fight and not fight.paused and ctx.registry.games[fight.game].rounds_half_up)


@command("roll", Roll, aliases=["w"])
def roll_dice(ctx: ServerContext, args: Roll) -> None:
    if not args.expression:
        raise Refusal(say("roll.what"))
    rolled = roll(parse(args.expression, ctx.macro), ctx.dice, half_up=rounds_half_up(ctx))
    report, headline = ctx.report, say("roll.headline", result=rolled.headline)
    report.lead(headline)
    args.comment = " ".join(filter(None, (rolled.comment, args.comment)))
    for line in (rolled.workings, *rolled.notes):
        report.add(line)
    report.fact(total=rolled.total, totals=list(rolled.totals))
    if rolled.sums:
        report.fact(sum=rolled.sums[0])
    if symbols := rolled.symbols:
        report.fact(symbols=dict(symbols))
    if rolled.expression.is_single and rolled.success is None:
        _report_subtotals(ctx, rolled)
    if rolled.success is not None:
        outcome: Tone = "success" if rolled.success else "failure"
        report.lead(headline, outcome)
        report.fact(outcome=outcome)


def _report_subtotals(ctx: ServerContext, rolled: Rolled) -> None:
    if not (by_tag := rolled.by_tag):
        return
    ctx.report.fact(tags=by_tag)
    parts = [say("roll.subtotal", tag=tag, amount=amount) for tag, amount in by_tag.items()]
    if remainder := rolled.total - sum(by_tag.values()):
        parts.append(say("roll.remainder", amount=remainder))
    if len(parts) > 1:
        ctx.report.add(dots(parts))


roll_dice.suggests(macro_names)
