"""`/char set`, `use`, `list` and `delete`."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any

from msgspec.structs import replace

from bot.arguments import (
    NAME,
    Arguments,
    Kind,
    Word,
    find,
    fold,
    leftovers,
    option,
)
from bot.arguments.binding import split
from bot.arguments.names import join_words
from bot.combat import fields
from bot.combat.report import Report
from bot.commands.char.new_skills import offering_new_skills
from bot.commands.char.sheets import (
    Naming,
    fighters_of,
    keep,
    named_or_active,
    report_sheet,
    require_free,
    review_sheet,
    sheet_names,
)
from bot.commands.fight.losses import offer_losses, possible_losses
from bot.commands.fight.roster import set_values
from bot.commands.game.misfits import misfits_of
from bot.commands.wording import say
from bot.framework import command
from bot.framework.document_kinds import ACTIVE_SHEET, SHEET, Sheet
from bot.framework.documents import owned_key
from bot.framework.missing_game import require_present
from bot.framework.shared_command_context import SharedCommandContext
from bot.framework.usage import value_names
from bot.wording import Audience, Refusal, Value, commas, dots


class Change(Arguments):
    values = leftovers("werte values")
    new_name = option("name", NAME)


def _keys_of_sheet(ctx: SharedCommandContext, text: str) -> dict[str, Kind[Any]]:
    with suppress(Refusal):
        words = split(text).words
        actor = next(
            (each for each in words if fold(each.key or "") in Arguments.actor.names), None
        )
        sheet = ctx.sheets.named(actor) if actor else _sheet_and_values(ctx, words)[0]
        return fields.kinds_of(ctx.games.of(sheet).sheet.fields)
    return {}


@command("char set", Change, private=True, fixable=False, always_public=True, keys=_keys_of_sheet)
def change(ctx: SharedCommandContext, args: Change) -> None:
    sheet, values = _sheet_and_values(ctx, args.values)
    game, report = ctx.games.of(sheet), ctx.report
    if values:
        require_present(game)
    if not values and not args.new_name:
        raise Refusal(say("char.set_what", game=game.id))
    fighters, losses = fighters_of(ctx, sheet), possible_losses(game, sheet.stats, values)
    with ctx.sheet_sync.changing_both(game, fighters):
        with offering_new_skills(ctx, game.sheet.fields, values):
            set_values(ctx, game, sheet.stats, values)
        review_sheet(ctx, game, sheet.stats)
        unheard = replace(ctx, report=Report())  # The game has had its say on the sheet already.
        for fighter in fighters if values else ():
            set_values(unheard, game, fighter.stats, values)
    if args.new_name:
        _rename(ctx, sheet, args.new_name)
    report.lead(say("char.changed", name=sheet.name), "success")
    offer_losses(report, losses, f'/char set als:"{sheet.name}"', Audience.of(ctx.speaker.id))
    if not (fighters and values):
        report_sheet(ctx, sheet)
        return
    report.private = any(fighter.hidden for fighter in fighters)
    report.fact(**{**fields.facts_of(game.sheet.fields, sheet.stats), "name": sheet.name})
    report.add(say("char.also_in_fight", values=commas(w.typed for w in values)))


def _sheet_and_values(
    ctx: SharedCommandContext, words: Sequence[Word]
) -> tuple[Sheet[Any], Sequence[Word]]:
    """The values may follow the name of a sheet other than the active one."""
    bare, active = list(takewhile(lambda word: word.key is None, words)), ctx.sheets.active()
    sheets = [(sheet.name, sheet) for sheet in ctx.sheets.all()] if bare else []
    if bare and not (active and fields.is_value(ctx.games.of(active).sheet.fields, bare[0])):
        for length in range(len(bare), 0, -1):
            if find(join_words(bare[:length]).text, sheets):
                return named_or_active(ctx, bare[:length]), words[length:]
    return named_or_active(ctx), words


def _rename(ctx: SharedCommandContext, sheet: Sheet[Any], name: str) -> None:
    user = ctx.speaker.id
    old_key, new_key = owned_key(user, sheet.name), owned_key(user, name)
    if fold(name) != fold(sheet.name):
        require_free(ctx, name)
    sheet.name = name
    ctx.documents.put(SHEET, old_key, None)
    ctx.documents.put(SHEET, new_key, sheet)
    for active in ctx.documents.owned(ACTIVE_SHEET, user).values():
        if active.sheet == old_key:
            active.sheet = new_key


@change.suggests
def _keys(ctx: SharedCommandContext) -> list[str]:
    return fields.keys_of(ctx.games.of(named_or_active(ctx)).sheet.fields)


@change.explains
def _values_of_the_sheet(ctx: SharedCommandContext) -> Iterator[Value]:
    sheet = ctx.sheets.active()
    game = ctx.games.of(sheet) if sheet else ctx.fight.require_any(even_paused=True)[0]
    yield say(
        "help.game_values", game=require_present(game).title, names=value_names(game.sheet.fields)
    )


@command("char use", Naming, private=True, fixable=False)
def use(ctx: SharedCommandContext, args: Naming) -> None:
    if not args.character:
        ctx.sheets.activate(None)
        ctx.report.lead(say("char.put_away"))
        return
    sheet = ctx.sheets.named(join_words(args.character))
    keep(ctx, sheet)
    ctx.report.fact(name=sheet.name)
    ctx.report.lead(say("char.active", name=sheet.name), "success")


@command("char list", Arguments, private=True, reads_only=True)
def list_sheets(ctx: SharedCommandContext, args: Arguments) -> None:
    sheets, active = ctx.sheets.all(), ctx.sheets.active()
    ctx.report.lead(say("char.count", count=len(sheets)) if sheets else say("char.none"))
    for sheet in sheets:
        game = ctx.games.of(sheet)
        misfit = say("game.row_misfits") if misfits_of(ctx, game, sheet.stats) else ""
        row = "char.active_row" if sheet is active else "char.row"
        ctx.report.add(dots((say(row, name=sheet.name, game=game.title), misfit)))
    ctx.report.fact(names=[sheet.name for sheet in sheets])


@command("char delete", Naming, private=True, fixable=False)
def delete(ctx: SharedCommandContext, args: Naming) -> None:
    if not args.character:
        raise Refusal(say("char.which"))
    sheet = ctx.sheets.named(join_words(args.character))
    is_fighting = bool(fighters_of(ctx, sheet))
    ctx.documents.put(SHEET, owned_key(ctx.speaker.id, sheet.name), None)
    ctx.report.lead(say("deleted", name=sheet.name))
    if is_fighting:
        ctx.report.warn(say("char.deleted_in_fight"))


use.suggests(sheet_names)
delete.suggests(sheet_names)
