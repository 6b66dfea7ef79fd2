"""A random table from a spreadsheet or from typed entries, and back to a spreadsheet."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.arguments import NAME, Word, fold
from bot.arguments.names import listing
from bot.combat.random_tables import RandomTable, Span
from bot.combat.rules import OwnTable
from bot.commands.tables.spans import assemble, bounds_in
from bot.commands.tables.spreadsheet import (
    MOST_ROWS,
    Reading,
    Row,
    Spreadsheet,
    guarded,
    is_date,
    numbers_of_date,
    tidy,
    write_spreadsheet,
)
from bot.commands.wording import say
from bot.dice import parse_value
from bot.wording import Refusal, Value

_ROLL = {"wurf", "wuerfel", "bereich", "augen", "roll", "dice", "die", "range"}
_FROM = {"von", "min", "from", "low", "rollmin"}
_TO = {"bis", "max", "to", "high", "rollmax"}


@dataclass(frozen=True, slots=True)
class RandomRows:
    #: Each holds its range, then the cells of its result.
    rows: Sequence[Row]
    #: What the heading of the ranges names, if it is dice.
    dice: str | None = None
    notes: Sequence[Value] = ()


def typed_rows(entries: Sequence[Word]) -> RandomRows:
    """`1-3:Sonne "4-6: Starker Regen"`, or entries without ranges, which are equally likely."""
    texts = [tidy(each.text if each.key is None else each.typed) for each in entries]
    pairs = [[tidy(part) for part in text.partition(":")[::2]] for text in texts]
    if not any(bounds_in(first) and rest for first, rest in pairs):
        pairs = [[str(number), text] for number, text in enumerate(texts, 1)]
    return RandomRows([Row(n, (first, guarded(rest))) for n, (first, rest) in enumerate(pairs, 1)])


def uploaded_rows(sheet: Spreadsheet) -> RandomRows:
    reading, column = max(
        ((each, column) for each in sheet.readings for column in _columns(each)),
        key=lambda pair: _fit(*pair),
        default=(sheet.readings[0], 0),
    )
    rows = reading.whole()
    first = next((i for i, row in enumerate(rows) if _starts_the_body(row, column)), None)
    if first is None:
        raise Refusal(say("table.no_ranges"))
    heading, body = rows[first - 1] if first else Row(0, ()), rows[first:]
    upper = next((i for i in heading.filled if fold(heading[i]) in _TO and i != column), None)
    notes = [say("table.skipped", row=r.number) for r in rows[: max(first - 1, 0)] if r.filled[1:]]
    if dates := [row[column] for row in body if numbers_of_date(row[column])]:
        notes.append(say("table.dates_recovered", cells=listing(dates)))
    ordered = [_in_order(row, column, upper) for row in body]
    if not any(row.cells[1:] for row in ordered):
        raise Refusal(say("table.no_results"))
    if any(row.cells[2:] for row in ordered):
        notes.append(say("table.columns_joined"))
    return RandomRows(ordered, _dice_in(heading[column]), notes)


def _columns(reading: Reading) -> list[int]:
    return sorted({column for row in reading.rows for column in row.filled})


def _fit(reading: Reading, column: int) -> tuple[bool, bool, int]:
    """How much a column looks like the one with the ranges. Its heading counts most."""
    rows = [row for row in reading.rows if row.filled[1:] and row[column]]
    ranges = sum(bool(bounds_in(row[column]) or is_date(row[column])) for row in rows)
    top = [row[column] for row in rows[:1] if not bounds_in(row[column])]
    is_named = any(fold(cell) in _ROLL | _FROM or _dice_in(cell) for cell in top)
    return ranges > 0, is_named, ranges


def _starts_the_body(row: Row, column: int) -> bool:
    """Whether the row is no heading. A mistyped first range counts, so that it is refused."""
    cell = row[column]
    is_numeric = cell.lstrip("'")[:1].isdigit() and row.filled[1:] and not _dice_in(cell)
    return bool(bounds_in(cell) or is_numeric)


def _dice_in(heading: str) -> str | None:
    text = heading.rpartition("(")[2].removesuffix(")") if " (" in heading else heading
    if bounds_in(text) or not any(map(str.isdigit, text)) or not {"w", "d"} & set(text.lower()):
        return None
    try:
        return str(parse_value(text))
    except Refusal:
        return None


def _in_order(row: Row, column: int, upper: int | None) -> Row:
    bounds = row[column] if upper is None or not row[upper] else f"{row[column]}-{row[upper]}"
    others = (row[each] for each in row.filled if each not in (column, upper))
    return Row(row.number, (bounds, *others))


def range_text(span: Span) -> str:
    return str(span.low) if span.low == span.high else f"{span.low}-{span.high}"


def write_random(table: RandomTable, result_heading: str) -> bytes:
    rows = [(table.dice, result_heading), *((range_text(s), s.result) for s in table.spans)]
    return write_spreadsheet([guarded(cell) for cell in row] for row in rows)


def check_stored(own: OwnTable) -> None:
    """Refuse an imported random table that no upload could have made."""
    is_shaped = all(row.keys() == {"low", "high", "result"} for row in own.rows)
    table = RandomTable.of(own) if is_shaped and 0 < len(own.rows) <= MOST_ROWS else None
    if table and NAME.read(Word(own.name)):
        cells = ((range_text(span), guarded(span.result)) for span in table.spans)
        rows = [Row(number, each) for number, each in enumerate(cells, 1)]
        if assemble(own.name, rows, str(parse_value(table.dice))) == table:
            return
    raise Refusal(say("data.impossible"))
