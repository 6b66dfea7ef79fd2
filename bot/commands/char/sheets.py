"""Finding, storing and showing the speaker's sheets, for each verb of `/char`."""

from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from bot.arguments import (
    Arguments,
    Word,
    words,
)
from bot.arguments.names import join_words
from bot.combat import fields
from bot.combat.fight import AnyFighter
from bot.combat.game import AnyGame
from bot.combat.health import in_numbers
from bot.combat.journal import Journal
from bot.commands.game.misfits import warn_of_misfits
from bot.commands.limits import MOST_SHEETS, check_limit
from bot.commands.wording import say
from bot.framework.document_kinds import SHEET, Sheet
from bot.framework.documents import owned_key
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import Refusal, Value, dots
from grammar.command import quote


class Naming(Arguments):
    character = words("name", holds="text")


def named_or_active(ctx: SharedCommandContext, name: Sequence[Word] = ()) -> Sheet[Any]:
    if name:
        return ctx.sheets.named(join_words(name))
    if ctx.args.actor:
        return ctx.sheets.named(ctx.args.actor)
    if sheet := ctx.sheets.active():
        return sheet
    raise Refusal(say("char.none_active"))


def keep(ctx: SharedCommandContext, sheet: Sheet[Any]) -> None:
    """Store it, as the active character of this channel."""
    key = owned_key(ctx.speaker.id, sheet.name)
    check_limit(ctx, SHEET, key, MOST_SHEETS)
    earlier = ctx.documents.get(SHEET, key)
    sheet.id = earlier.id if earlier else ctx.invocation.id
    if earlier:
        sheet.effects = earlier.effects
        sheet.journal = earlier.journal if sheet.journal == Journal() else sheet.journal
    ctx.documents.put(SHEET, key, sheet)
    ctx.sheets.activate(sheet)


def report_sheet(ctx: SharedCommandContext, sheet: Sheet[Any], lines: Sequence[Value] = ()) -> None:
    """Its health and facts, with `lines` or else all that the game says of it."""
    game, rules, stats = ctx.games.of(sheet), ctx.rules, sheet.stats
    status = game.health.status(rules, stats)
    ctx.report.add(dots((game.title, in_numbers(status), *status.conditions)))
    for line in lines or game.sheet.describe(rules, stats):
        ctx.report.add(line)
    warn_of_misfits(ctx, game, stats)
    facts = {**fields.facts_of(game.sheet.fields, stats), **game.sheet.facts(rules, stats)}
    ctx.report.fact(**{**facts, "name": sheet.name, "game": game.id})


def sheet_names(ctx: SharedCommandContext) -> Iterator[str]:
    return (quote(sheet.name) for sheet in ctx.sheets.all())


def require_free(ctx: SharedCommandContext, name: str) -> None:
    if ctx.documents.get(SHEET, owned_key(ctx.speaker.id, name)):
        raise Refusal(say("char.exists", name=name))


def review_sheet(ctx: SharedCommandContext, game: AnyGame, stats: Any) -> None:
    """Apply the rules of creation. A sheet outlasts a fight, so only a server's GM forces them."""
    forced = ctx.forced and ctx.rights.sender.is_server_gm
    game.sheet.review_sheet(replace(ctx, forced=forced), stats)


def fighters_of(ctx: SharedCommandContext, sheet: Sheet[Any], owner: str = "") -> list[AnyFighter]:
    """The fighters in this channel that were made from it. Its owner is usually the speaker."""
    fight, game = ctx.fight.stored, ctx.games.of(sheet)
    return [
        fighter
        for fighter in (fight.fighters if fight and fight.game == sheet.game else ())
        if fighter.owner == (owner or ctx.speaker.id)
        and any(each is sheet for each in ctx.sheet_sync.sheets_of(game, fighter))
    ]
