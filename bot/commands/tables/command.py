"""What `/gm table` does with a table: list, download, upload, reset, delete or roll on it."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import PurePath
from typing import Any

from bot.arguments import (
    DICE,
    NAME,
    WORD,
    Arguments,
    Choice,
    Word,
    fold,
    leftovers,
    modifiers,
    not_found,
    option,
    pick,
    positional,
)
from bot.arguments.names import nearest
from bot.calls import Access, Call, Forecast
from bot.calls.kinds import TABLE
from bot.commands.book import book, say
from bot.commands.tables import deeds
from bot.commands.tables.spreadsheet import Spreadsheet, read_spreadsheet
from bot.dice import Dice
from bot.table.random_tables import RandomTable, random_table
from bot.table.rules import Table
from bot.wording import GM_ONLY, Refusal, Value
from grammar.command import quote

DEED = Choice(
    {
        "liste list": "list",
        "export download herunterladen zeigen show": "download",
        "import upload hochladen": "upload",
        "neu add new": "add",
        "standard reset default zurücksetzen": "reset",
        "löschen delete": "delete",
        "würfeln roll": "roll",
    }
)


class Tables(Arguments):
    deed = positional("aktion action", DEED)
    table = positional("tabelle table", WORD)
    table_dice = option("mit with würfel", DICE)
    table_modifiers = modifiers()
    entries = leftovers("einträge entries")


@book.command("gm table", Tables, private=True, parse_file=read_spreadsheet)
def manage_tables(call: Call, args: Tables) -> None:
    sheet = call.parsed if isinstance(call.parsed, Spreadsheet) else None
    deed = args.deed or _implied_deed(call, args, sheet)
    if deed not in ("roll", "list"):
        call.require(Access.SERVER_GM)
    _refuse_what_is_unused(deed, args, sheet)
    if deed == "roll":
        _roll(call, args)
        return
    call.replay = None  # Only a roll can be run again by `/fix`.
    if deed == "list":
        deeds.list_tables(call, args.table)
        return
    if deed in ("upload", "add"):
        _store(call, args, sheet)
        return
    on_a_table = {"download": deeds.download, "reset": deeds.reset, "delete": deeds.delete}
    on_a_table[deed](call, _named(call, args))


def _implied_deed(call: Call, args: Tables, sheet: Spreadsheet | None) -> str:
    if sheet:
        return "upload"
    if not args.table or fold(args.table.text) in deeds.by_game(call):
        return "list"
    return "download"


def _refuse_what_is_unused(deed: str, args: Tables, sheet: Spreadsheet | None) -> None:
    if args.entries and (deed != "add" or sheet):
        raise Refusal(say("table.too_many_words", deeds=DEED.expected()), args.entries[0])
    if (sheet or args.table_dice) and deed not in ("upload", "add"):
        raise Refusal(say("table.only_for_upload"))
    if args.table_modifiers and deed != "roll":
        raise Refusal(say("table.only_for_roll"))
    if deed in ("upload", "add") and not sheet and not args.entries:
        raise Refusal(say("table.needs_file" if deed == "upload" else "table.needs_entries"))


def _named(call: Call, args: Tables) -> Table[Any] | RandomTable:
    name = _pick(args, [*call.library.tables, *deeds.random_keys(call)], say("table.what"))
    return call.library.tables.get(name) or _random(call, name)


def _pick(args: Tables, names: Sequence[str], what: Value) -> str:
    if args.table is None:
        raise Refusal(say("table.which"))
    return pick(args.table, ((name, name) for name in names), what)


def _random(call: Call, key: str) -> RandomTable:
    if table := random_table(call.rules, key):
        return table
    raise not_found(Word(key), [], say("table.what_random"))


def _store(call: Call, args: Tables, sheet: Spreadsheet | None) -> None:
    word = args.table or Word(PurePath(sheet.name if sheet else "").stem)
    if not word.text:
        raise Refusal(say("table.which"))
    shipped = {fold(name): table for name, table in call.library.tables.items()}
    if table := shipped.get(fold(word.text)):
        if sheet is None or args.deed == "add" or args.table_dice:
            raise Refusal(say("table.is_shipped", name=table.name), args.table)
        deeds.replace_figures(call, table, sheet)
        return
    is_new = call.desk.get(TABLE, fold(word.text)) is None
    if is_new and args.deed != "add" and nearest(word.text, call.library.tables):
        raise not_found(word, list(call.library.tables), say("table.what"))
    if (name := NAME.read(word)) in DEED or fold(name) in deeds.by_game(call):
        raise Refusal(say("table.reserved", name=name), args.table)
    deeds.store_random(call, name, sheet or args.entries, args.table_dice)


def _to_roll_on(call: Call, args: Tables) -> RandomTable:
    if keys := deeds.random_keys(call):
        return _random(call, _pick(args, keys, say("table.what_random")))
    raise Refusal(say("table.none_to_roll"))


def _roll(call: Call, args: Tables) -> None:
    drawn = _to_roll_on(call, args).draw(call.dice, sum(args.table_modifiers))
    report = call.report
    report.private = False
    report.lead(say("table.drawn", name=drawn.table, result=drawn.result))
    report.add(drawn.rolled.workings)
    report.fact(table=drawn.table, total=drawn.rolled.total, outcome=drawn.result)


def _result(table: RandomTable, modifier: int, dice: Dice) -> str:
    return table.draw(dice, modifier).result


@manage_tables.odds
def _odds_of_results(call: Call, args: Tables) -> Forecast:
    """For the GM alone, whose table may hold surprises."""
    if args.deed != "roll":
        raise Refusal(say("odds.no_forecast", name=manage_tables.name))
    _refuse_what_is_unused("roll", args, None)
    call.require(Access.SERVER_GM)
    table = _to_roll_on(call, args)
    labels = {span.result: span.result for span in table.spans}
    return Forecast(table.name, partial(_result, table, sum(args.table_modifiers)), labels, GM_ONLY)


@manage_tables.suggests
def _table_names(call: Call) -> Iterator[str]:
    args = call.args
    if isinstance(args, Tables) and not args.table:
        names: Sequence[str] = [each.name for each in deeds.random_tables(call)]
        if args.deed not in ("roll", "delete", "add") and call.room.is_server_gm(call.speaker):
            names = [*names, *call.library.tables]
        # Until an action is typed, the many names would crowd out the few actions.
        yield from map(quote, names if args.deed else ())
