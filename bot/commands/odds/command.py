"""Read the question as play would read it. The arithmetic is left to a worker process."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from bot.arguments import Arguments, Word, leftovers, not_found
from bot.arguments.binding import bind
from bot.arguments.names import nearest
from bot.combat.buttons import Action, Button
from bot.combat.report import Report
from bot.commands.book import book, say
from bot.commands.macro import macro_names
from bot.commands.odds.outcomes import report_outcomes
from bot.commands.odds.totals import report_totals
from bot.commands.roll import Roll, roll_dice, rounds_half_up
from bot.dice import parse
from bot.framework import CommandContext
from bot.framework.command import Command
from bot.wording import EVERYONE, Refusal


class Question(Arguments):
    question = leftovers("frage question")


def _asked_about(ctx: CommandContext, text: str) -> tuple[Command[Any], str]:
    """The command in `text` and its own text. What names no command is dice for `/roll`."""
    words = bind(Question, [text]).question
    if not words:
        raise Refusal(say("odds.what"))
    first = words[0]
    name = first.typed.lower().removeprefix("/")
    is_own_macro = name not in _rolling_names(ctx) and ctx.macro(name)
    if name not in ctx.registry.top_names or is_own_macro:
        return roll_dice, text
    command, rest = ctx.registry.resolve(text[first.start :])
    return command, (text[: first.start] + rest).strip()


def _named_so_far(ctx: CommandContext, text: str) -> tuple[Command[Any], str] | None:
    try:
        return _asked_about(ctx, text)
    except Refusal:
        return None


@book.command("odds", Question, reads_only=True, inner=_named_so_far)
def odds(ctx: CommandContext, args: Question) -> None:
    command, ctx.text = _asked_about(ctx, ctx.text)
    if command is not roll_dice and command.forecast is None:
        raise Refusal(say("odds.no_forecast", name=command.name), args.question[0])
    ctx.args = asked = ctx.bind(command, [ctx.text])
    if isinstance(asked, Roll):
        tell = _prepare_totals(ctx, asked, args.question[0])
    else:
        tell = _prepare_outcomes(ctx, command)
    report = ctx.report
    report.private |= asked.secret or asked.blind or ctx.names_the_hidden
    # Nothing is rolled, so there is no result to keep from the asker or to announce.
    asked.secret = asked.blind = False
    roll_it = Action(f"/{command.name} {ctx.text}")
    report.buttons = [Button(say("odds.roll_it"), roll_it, speaker_only=True, repeatable=True)]
    ctx.finish = partial(_above_the_remarks, tell, bool(asked.comment))


def _prepare_outcomes(ctx: CommandContext, command: Command[Any]) -> Callable[[Report], None]:
    assert command.forecast
    forecast = command.forecast(ctx, ctx.args)
    if not forecast.audience.includes(ctx.viewer):
        raise Refusal(say("odds.not_yours"))
    ctx.report.private = forecast.audience != EVERYONE
    return partial(report_outcomes, forecast)


def _prepare_totals(ctx: CommandContext, args: Roll, first: Word) -> Callable[[Report], None]:
    if not args.expression:
        raise Refusal(say("odds.what"))
    try:
        expression = parse(args.expression, ctx.macro)
    except Refusal:
        names = _rolling_names(ctx)
        is_word = len(first.text) > 1 and first.text.isalpha() and first.text.lower() not in names
        if is_word and not ctx.macro(first.text) and nearest(first.text, names):
            raise not_found(first, names, say("odds.command")) from None
        raise
    args.comment = " ".join(filter(None, (expression.comment, args.comment)))
    return partial(report_totals, expression, rounds_half_up(ctx), ctx.language)


def _above_the_remarks(tell: Callable[[Report], None], has_comment: bool, report: Report) -> Report:
    """The answer goes between the asker's comment and the small print that is there already."""
    first = report.sections[0]
    first.lines, small_print = first.lines[:has_comment], first.lines[has_comment:]
    tell(report)
    report.sections[-1].lines += small_print
    return report


def _rolling(ctx: CommandContext) -> list[list[str]]:
    commands = ctx.registry.commands.items()
    return [name.split() for name, each in commands if each.forecast or each is roll_dice]


def _rolling_names(ctx: CommandContext) -> list[str]:
    return list(dict.fromkeys(name for name, *_ in _rolling(ctx)))


@odds.suggests
def _commands_then_verbs(ctx: CommandContext) -> Iterator[str]:
    if group := ctx.typed_so_far.lower().removeprefix("/"):
        yield from (words[1] for words in _rolling(ctx) if words[1:] and words[0] == group)
    else:
        yield from (name for name in _rolling_names(ctx) if name not in roll_dice.aliases)
        yield from macro_names(ctx)
