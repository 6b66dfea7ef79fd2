"""`/roll`: any dice expression."""

import re

from bot.arguments import Arguments, rest
from bot.combat.buttons import Button, action
from bot.combat.report import Tone
from bot.commands.dice_words import roll_hinted_at, sounds_like_a_rule, with_notation
from bot.commands.macro import macro_names
from bot.commands.wording import say
from bot.dice import Rolled, parse, roll
from bot.framework import command
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import Refusal, dots


class Roll(Arguments):
    expression = rest("würfel dice")


#: `20`, `20+3 Angriff` or `+3`
_NO_DIE = re.compile(r"(?:(4|6|8|10|12|20|100)|(?=\+))(?: ?[+-] ?[0-9]+)?(?: [^\W\d_]{3,})*")


def rounds_half_up(ctx: SharedCommandContext) -> bool:
    fight = ctx.fight.stored
    return bool(fight and not fight.paused and ctx.games.of(fight).rounds_half_up)


@command("roll", Roll)
def roll_dice(ctx: SharedCommandContext, args: Roll) -> None:
    if not args.expression:
        raise Refusal(say("roll.what"))
    text = with_notation(args.expression)
    expression = parse(text, ctx.macro)
    rolled = roll(expression, ctx.dice, half_up=rounds_half_up(ctx))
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
    if rolled.comment:
        _point_out_rule(ctx, args, text, rolled.comment)
    if sides := _NO_DIE.fullmatch(args.expression):
        _offer_die(ctx, args, sides[1] or "20")
    if rolled.success is not None:
        outcome: Tone = "success" if rolled.success else "failure"
        report.lead(headline, outcome)
        report.fact(outcome=outcome)


def _point_out_rule(ctx: SharedCommandContext, args: Roll, text: str, comment: str) -> None:
    """Say that a comment which sounds like a rule has not counted, unless `#` marks it."""
    if "#" in text or not text.endswith(comment):
        return
    meant = roll_hinted_at(text.removesuffix(comment).rstrip(", "), comment)
    if meant or sounds_like_a_rule(comment):
        ctx.report.add(say("roll.only_a_comment"))
    if meant:
        sent = action(Roll, expression=meant, secret=args.secret, blind=args.blind)
        ctx.report.offer(Button(say("roll.as_rule", dice=meant), sent, speaker_only=True))


def _offer_die(ctx: SharedCommandContext, args: Roll, sides: str) -> None:
    """`/roll 20` is the number, though a d20 is more often meant."""
    ctx.report.add(say("roll.no_die"))
    dice = f"1d{sides}{args.expression.removeprefix(sides)}"
    sent = action(Roll, expression=dice, secret=args.secret, blind=args.blind)
    ctx.report.offer(Button(say("roll.as_die", sides=sides), sent, speaker_only=True))


def _report_subtotals(ctx: SharedCommandContext, rolled: Rolled) -> None:
    if not (by_tag := rolled.by_tag):
        return
    ctx.report.fact(tags=by_tag)
    parts = [say("roll.subtotal", tag=tag, amount=amount) for tag, amount in by_tag.items()]
    if remainder := rolled.total - sum(by_tag.values()):
        parts.append(say("roll.remainder", amount=remainder))
    if len(parts) > 1:
        ctx.report.add(dots(parts))


roll_dice.suggests(macro_names)
