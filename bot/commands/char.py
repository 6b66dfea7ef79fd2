"""`/char`: a user's sheets on this server, heroes and opponents alike."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from bot.arguments import (
    NAME,
    WORD,
    Arguments,
    Word,
    find,
    fold,
    leftovers,
    option,
    positional,
    words,
)
from bot.arguments.names import join_words
from bot.combat import fields
from bot.combat.fight import AnyFighter
from bot.combat.game import AnyGame
from bot.combat.health import in_numbers
from bot.combat.report import Report
from bot.commands.book import book, say
from bot.commands.fight.lifecycle import game_ids, game_named, game_names
from bot.commands.fight.names import whole_name
from bot.commands.fight.roster import set_values
from bot.commands.limits import MOST_SHEETS, check_limit
from bot.framework import CommandContext
from bot.framework.document_kinds import ACTIVE_SHEET, SHEET, ActiveSheet, Sheet
from bot.framework.documents import owned_key
from bot.framework.usage import value_names
from bot.wording import Refusal, Value, commas, dots
from grammar.command import quote


class New(Arguments):
    game = positional("spiel game", WORD)
    name = positional("name", NAME)
    values = leftovers("werte values")


class Change(Arguments):
    values = leftovers("werte values")
    new_name = option("name", NAME)


class Naming(Arguments):
    character = words("name")


def named_or_active(ctx: CommandContext, name: Sequence[Word] = ()) -> Sheet[Any]:
    if name:
        return ctx.sheet(join_words(name))
    if ctx.args.actor:
        ctx.used_actor = True
        return ctx.sheet(ctx.args.actor)
    if sheet := ctx.active_sheet():
        return sheet
    raise Refusal(say("char.none_active"))


def keep(ctx: CommandContext, sheet: Sheet[Any]) -> None:
    """Store it, as the active character of this channel."""
    key = owned_key(ctx.speaker.id, sheet.name)
    check_limit(ctx, SHEET, key, MOST_SHEETS)
    earlier = ctx.documents.get(SHEET, key)
    sheet.id = earlier.id if earlier else ctx.request_id
    ctx.documents.put(SHEET, key, sheet)
    ctx.documents.put(ACTIVE_SHEET, ctx.seat_key, ActiveSheet(key))


def report_sheet(ctx: CommandContext, sheet: Sheet[Any]) -> None:
    game, rules, stats = ctx.registry.games[sheet.game], ctx.rules, sheet.stats
    status = game.status(rules, stats)
    ctx.report.add(dots((game.title, in_numbers(status), *status.conditions)))
    for line in game.describe(rules, stats):
        ctx.report.add(line)
    facts = {**fields.facts_of(game.fields, stats), **game.facts(rules, stats)}
    ctx.report.fact(**{**facts, "name": sheet.name, "game": game.id})


def sheet_names(ctx: CommandContext) -> Iterator[str]:
    return (quote(sheet.name) for sheet in ctx.sheets())


def _require_free(ctx: CommandContext, name: str) -> None:
    if ctx.documents.get(SHEET, owned_key(ctx.speaker.id, name)):
        raise Refusal(say("char.exists", name=name))


@book.command("char new", New, private=True, fixable=False)
def new(ctx: CommandContext, args: New) -> None:
    game, name, values = _game_name_and_values(ctx, args)
    _require_free(ctx, name)
    sheet = Sheet(game.id, name, game.stats())
    set_values(ctx, game, sheet.stats, values)
    game.review_sheet(ctx, sheet.stats)
    keep(ctx, sheet)
    ctx.report.lead(say("char.created", name=sheet.name), "success")
    report_sheet(ctx, sheet)


def _game_name_and_values(ctx: CommandContext, args: New) -> tuple[AnyGame, str, Sequence[Word]]:
    """The game comes first, but may also follow a name of one word."""
    word, name, games = args.game, args.name, game_names(ctx)
    if word and not find(word.text, games):
        if name is None:
            raise Refusal(say("char.game_missing", games=commas(ctx.registry.games)), word)
        if find(name, games):
            word, name = Word(name), NAME.read(word)
    game = game_named(ctx, word)
    if name is None:
        raise Refusal(say("char.name_missing", game=game.id))
    return game, *whole_name(game, name, args.values)


@new.suggests
def _games_then_keys(ctx: CommandContext) -> Iterator[str]:
    yield from game_ids(ctx)
    if typed := ctx.typed_so_far.split():
        yield from fields.keys_of(game_named(ctx, Word(typed[0])).fields)


@book.command("char set", Change, private=True, fixable=False, always_public=True)
def change(ctx: CommandContext, args: Change) -> None:
    sheet, values = _sheet_and_values(ctx, args.values)
    game, report = ctx.registry.games[sheet.game], ctx.report
    if not values and not args.new_name:
        raise Refusal(say("char.set_what", game=game.id))
    set_values(ctx, game, sheet.stats, values)
    game.review_sheet(ctx, sheet.stats)
    fighters = fighters_of(ctx, sheet)
    if args.new_name:
        _rename(ctx, sheet, args.new_name)
    report.lead(say("char.changed", name=sheet.name), "success")
    if not (fighters and values):
        report_sheet(ctx, sheet)
        return
    ctx.report = Report()  # The game has had its say on the sheet already.
    for fighter in fighters:
        set_values(ctx, game, fighter.stats, values)
    ctx.report = report
    report.private = any(fighter.hidden for fighter in fighters)
    report.fact(**{**fields.facts_of(game.fields, sheet.stats), "name": sheet.name})
    report.add(say("char.also_in_fight", values=commas(w.typed for w in values)))


def _sheet_and_values(
    ctx: CommandContext, words: Sequence[Word]
) -> tuple[Sheet[Any], Sequence[Word]]:
    """The values may follow the name of a sheet other than the active one."""
    bare, active = list(takewhile(lambda word: word.key is None, words)), ctx.active_sheet()
    sheets = [(sheet.name, sheet) for sheet in ctx.sheets()] if bare else []
    if bare and not (active and fields.is_value(ctx.registry.games[active.game].fields, bare[0])):
        for length in range(len(bare), 0, -1):
            if find(join_words(bare[:length]).text, sheets):
                return named_or_active(ctx, bare[:length]), words[length:]
    return named_or_active(ctx), words


def fighters_of(ctx: CommandContext, sheet: Sheet[Any]) -> list[AnyFighter]:
    fight = ctx.channel.fight
    same_game = fight.fighters if fight and fight.game == sheet.game else []
    game, own = ctx.registry.games[sheet.game], (f for f in same_game if f.owner == ctx.speaker.id)
    carriers = [fighter for fighter in own if game.companion(fighter.stats) == sheet.id]
    return [fighter for fighter in same_game if fighter.sheet == sheet.id] + carriers


def _rename(ctx: CommandContext, sheet: Sheet[Any], name: str) -> None:
    user = ctx.speaker.id
    old_key, new_key = owned_key(user, sheet.name), owned_key(user, name)
    if fold(name) != fold(sheet.name):
        _require_free(ctx, name)
    sheet.name = name
    ctx.documents.put(SHEET, old_key, None)
    ctx.documents.put(SHEET, new_key, sheet)
    for seat in ctx.documents.owned(ACTIVE_SHEET, user).values():
        if seat.sheet == old_key:
            seat.sheet = new_key


@change.suggests
def _keys(ctx: CommandContext) -> list[str]:
    return fields.keys_of(ctx.registry.games[named_or_active(ctx).game].fields)


@change.explains
def _values_of_the_sheet(ctx: CommandContext) -> Iterator[Value]:
    sheet = ctx.active_sheet()
    game = ctx.registry.games[sheet.game] if sheet else ctx.any_fight(even_paused=True)[0]
    yield say("help.game_values", game=game.title, names=value_names(game.fields))


@book.command("char show", Naming, private=True, reads_only=True)
def show(ctx: CommandContext, args: Naming) -> None:
    sheet = named_or_active(ctx, args.character)
    ctx.report.lead(sheet.name)
    report_sheet(ctx, sheet)
    if fighters_of(ctx, sheet):
        ctx.report.add(say("char.is_fighting", name=quote(sheet.name)))


@book.command("char use", Naming, private=True, fixable=False)
def use(ctx: CommandContext, args: Naming) -> None:
    if not args.character:
        ctx.documents.put(ACTIVE_SHEET, ctx.seat_key, None)
        ctx.report.lead(say("char.put_away"))
        return
    sheet = ctx.sheet(join_words(args.character))
    keep(ctx, sheet)
    ctx.report.fact(name=sheet.name)
    ctx.report.lead(say("char.active", name=sheet.name), "success")


@book.command("char list", Arguments, private=True, reads_only=True)
def list_sheets(ctx: CommandContext, args: Arguments) -> None:
    sheets, active = ctx.sheets(), ctx.active_sheet()
    ctx.report.lead(say("char.count", count=len(sheets)) if sheets else say("char.none"))
    for sheet in sheets:
        title = ctx.registry.games[sheet.game].title
        row = "char.active_row" if sheet is active else "char.row"
        ctx.report.add(say(row, name=sheet.name, game=title))
    ctx.report.fact(names=[sheet.name for sheet in sheets])


@book.command("char delete", Naming, private=True, fixable=False)
def delete(ctx: CommandContext, args: Naming) -> None:
    if not args.character:
        raise Refusal(say("char.which"))
    sheet = ctx.sheet(join_words(args.character))
    ctx.documents.put(SHEET, owned_key(ctx.speaker.id, sheet.name), None)
    ctx.report.lead(say("deleted", name=sheet.name))


for _command in (show, use, delete):
    _command.suggests(sheet_names)
