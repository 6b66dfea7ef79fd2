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
from bot.calls import Call
from bot.calls.desk import owned_key
from bot.calls.kinds import SEAT, SHEET, Seat, Sheet
from bot.calls.reference import value_names
from bot.commands.book import book, say
from bot.commands.fight.course import game_ids, game_named, game_names
from bot.commands.fight.naming import whole_name
from bot.commands.fight.roster import set_values
from bot.commands.limits import MOST_SHEETS, check_room
from bot.table import fields
from bot.table.fight import AnyFighter
from bot.table.game import AnyGame
from bot.table.health import in_numbers
from bot.table.report import Report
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


def named_or_active(call: Call, name: Sequence[Word] = ()) -> Sheet[Any]:
    if name:
        return call.sheet(join_words(name))
    if call.args.actor:
        call.used_actor = True
        return call.sheet(call.args.actor)
    if sheet := call.active_sheet():
        return sheet
    raise Refusal(say("char.none_active"))


def keep(call: Call, sheet: Sheet[Any]) -> None:
    """Store it, as the active character of this channel."""
    key = owned_key(call.speaker.id, sheet.name)
    check_room(call, SHEET, key, MOST_SHEETS)
    earlier = call.desk.get(SHEET, key)
    sheet.id = earlier.id if earlier else call.request_id
    call.desk.put(SHEET, key, sheet)
    call.desk.put(SEAT, call.seat_key, Seat(key))


def tell_sheet(call: Call, sheet: Sheet[Any]) -> None:
    game, rules, stats = call.library.games[sheet.game], call.rules, sheet.stats
    status = game.status(rules, stats)
    call.report.add(dots((game.title, in_numbers(status), *status.conditions)))
    for line in game.describe(rules, stats):
        call.report.add(line)
    facts = {**fields.facts_of(game.fields, stats), **game.facts(rules, stats)}
    call.report.fact(**{**facts, "name": sheet.name, "game": game.id})


def sheet_names(call: Call) -> Iterator[str]:
    return (quote(sheet.name) for sheet in call.sheets())


def _require_free(call: Call, name: str) -> None:
    if call.desk.get(SHEET, owned_key(call.speaker.id, name)):
        raise Refusal(say("char.exists", name=name))


@book.command("char new", New, private=True, fixable=False)
def new(call: Call, args: New) -> None:
    game, name, values = _game_name_and_values(call, args)
    _require_free(call, name)
    sheet = Sheet(game.id, name, game.stats())
    set_values(call, game, sheet.stats, values)
    game.review_sheet(call, sheet.stats)
    keep(call, sheet)
    call.report.lead(say("char.created", name=sheet.name), "success")
    tell_sheet(call, sheet)


def _game_name_and_values(call: Call, args: New) -> tuple[AnyGame, str, Sequence[Word]]:
    """The game comes first, but may also follow a name of one word."""
    word, name, games = args.game, args.name, game_names(call)
    if word and not find(word.text, games):
        if name is None:
            raise Refusal(say("char.game_missing", games=commas(call.library.games)), word)
        if find(name, games):
            word, name = Word(name), NAME.read(word)
    game = game_named(call, word)
    if name is None:
        raise Refusal(say("char.name_missing", game=game.id))
    return game, *whole_name(game, name, args.values)


@new.suggests
def _games_then_keys(call: Call) -> Iterator[str]:
    yield from game_ids(call)
    if typed := call.typed_so_far.split():
        yield from fields.keys_of(game_named(call, Word(typed[0])).fields)


@book.command("char set", Change, private=True, fixable=False, in_the_open=True)
def change(call: Call, args: Change) -> None:
    sheet, values = _sheet_and_values(call, args.values)
    game, report = call.library.games[sheet.game], call.report
    if not values and not args.new_name:
        raise Refusal(say("char.set_what", game=game.id))
    set_values(call, game, sheet.stats, values)
    game.review_sheet(call, sheet.stats)
    fighters = fighters_of(call, sheet)
    if args.new_name:
        _rename(call, sheet, args.new_name)
    report.lead(say("char.changed", name=sheet.name), "success")
    if not (fighters and values):
        tell_sheet(call, sheet)
        return
    call.report = Report()  # The game has had its say on the sheet already.
    for fighter in fighters:
        set_values(call, game, fighter.stats, values)
    call.report = report
    report.private = any(fighter.hidden for fighter in fighters)
    report.fact(**{**fields.facts_of(game.fields, sheet.stats), "name": sheet.name})
    report.add(say("char.also_in_fight", values=commas(w.typed for w in values)))


def _sheet_and_values(call: Call, words: Sequence[Word]) -> tuple[Sheet[Any], Sequence[Word]]:
    """The values may follow the name of a sheet other than the active one."""
    bare, active = list(takewhile(lambda word: word.key is None, words)), call.active_sheet()
    sheets = [(sheet.name, sheet) for sheet in call.sheets()] if bare else []
    if bare and not (active and fields.is_value(call.library.games[active.game].fields, bare[0])):
        for length in range(len(bare), 0, -1):
            if find(join_words(bare[:length]).text, sheets):
                return named_or_active(call, bare[:length]), words[length:]
    return named_or_active(call), words


def fighters_of(call: Call, sheet: Sheet[Any]) -> list[AnyFighter]:
    fight = call.room.fight
    same_game = fight.fighters if fight and fight.game == sheet.game else []
    game, own = call.library.games[sheet.game], (f for f in same_game if f.owner == call.speaker.id)
    carriers = [fighter for fighter in own if game.companion(fighter.stats) == sheet.id]
    return [fighter for fighter in same_game if fighter.sheet == sheet.id] + carriers


def _rename(call: Call, sheet: Sheet[Any], name: str) -> None:
    user = call.speaker.id
    old_key, new_key = owned_key(user, sheet.name), owned_key(user, name)
    if fold(name) != fold(sheet.name):
        _require_free(call, name)
    sheet.name = name
    call.desk.put(SHEET, old_key, None)
    call.desk.put(SHEET, new_key, sheet)
    for seat in call.desk.owned(SEAT, user).values():
        if seat.sheet == old_key:
            seat.sheet = new_key


@change.suggests
def _keys(call: Call) -> list[str]:
    return fields.keys_of(call.library.games[named_or_active(call).game].fields)


@change.explains
def _values_of_the_sheet(call: Call) -> Iterator[Value]:
    sheet = call.active_sheet()
    game = call.library.games[sheet.game] if sheet else call.any_fight(even_paused=True)[0]
    yield say("help.game_values", game=game.title, names=value_names(game.fields))


@book.command("char show", Naming, private=True, reads_only=True)
def show(call: Call, args: Naming) -> None:
    sheet = named_or_active(call, args.character)
    call.report.lead(sheet.name)
    tell_sheet(call, sheet)
    if fighters_of(call, sheet):
        call.report.add(say("char.is_fighting", name=quote(sheet.name)))


@book.command("char use", Naming, private=True, fixable=False)
def use(call: Call, args: Naming) -> None:
    if not args.character:
        call.desk.put(SEAT, call.seat_key, None)
        call.report.lead(say("char.put_away"))
        return
    sheet = call.sheet(join_words(args.character))
    keep(call, sheet)
    call.report.fact(name=sheet.name)
    call.report.lead(say("char.active", name=sheet.name), "success")


@book.command("char list", Arguments, private=True, reads_only=True)
def list_sheets(call: Call, args: Arguments) -> None:
    sheets, active = call.sheets(), call.active_sheet()
    call.report.lead(say("char.count", count=len(sheets)) if sheets else say("char.none"))
    for sheet in sheets:
        title = call.library.games[sheet.game].title
        row = "char.active_row" if sheet is active else "char.row"
        call.report.add(say(row, name=sheet.name, game=title))
    call.report.fact(names=[sheet.name for sheet in sheets])


@book.command("char delete", Naming, private=True, fixable=False)
def delete(call: Call, args: Naming) -> None:
    if not args.character:
        raise Refusal(say("char.which"))
    sheet = call.sheet(join_words(args.character))
    call.desk.put(SHEET, owned_key(call.speaker.id, sheet.name), None)
    call.report.lead(say("deleted", name=sheet.name))


for _command in (show, use, delete):
    _command.suggests(sheet_names)
