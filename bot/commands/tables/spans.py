"""A random table's ranges, and the dice that fit them."""

import operator
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from bot.arguments.kinds import DASHES
from bot.combat.random_tables import RandomTable, Span
from bot.commands.tables.spreadsheet import LONGEST_CELL, Row, numbers_of_date, text_of, unguarded
from bot.commands.wording import say
from bot.dice import parse_value
from bot.wording import Refusal
from grammar.dice.tree import Chain, Group, Node, Number, Pool

HIGHEST_TOTAL = 2000
MOST_DICE = 20
MOST_COMBINATIONS = 20_000
USUAL_SIDES = (4, 6, 8, 10, 12, 20)
#: Two dice read as tens and ones.
D66 = "1d6*10+1d6"

_WHOLE = r"(-?[0-9]{1,4})(?:[.,]00?)?"
_CLOSED = re.compile(rf"{_WHOLE}(?: ?(?:-|—|\.\.\.?|…|bis|to) ?{_WHOLE})?")
_UPWARD = re.compile(rf"{_WHOLE} ?(?:\+|oder mehr|or more)|(?:ab|>=|≥) ?{_WHOLE}")
_DOWNWARD = re.compile(rf"{_WHOLE} (?:oder weniger|or less)|(?:bis|up to|<=|≤) ?{_WHOLE}")
_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul}


def _plain(cell: str) -> str:
    return unguarded(cell).translate(DASHES).lower()


def bounds_in(cell: str) -> tuple[int, int] | None:
    """`7`, `1-3`, `96-00` or `20+`. An open end is just its number until the dice are known."""
    text = _plain(cell)
    if match := _CLOSED.fullmatch(text) or _UPWARD.fullmatch(text) or _DOWNWARD.fullmatch(text):
        numbers = [100 if each == "00" else int(each) for each in match.groups() if each]
        return numbers[0], numbers[-1]
    return numbers_of_date(cell)


def span_of(row: Row) -> Span:
    """Read a row that holds the range, then the cells of the result."""
    try:
        if (bounds := bounds_in(row[0])) is None:
            raise Refusal(say("table.no_range", cell=text_of(row[0])[:60]))
        low, high = bounds
        if low > high:
            raise Refusal(say("table.backwards", cell=row[0]))
        if max(-low, high) > HIGHEST_TOTAL:
            raise Refusal(say("table.range_too_high", most=HIGHEST_TOTAL))
        result = " · ".join(text_of(cell) for cell in row.cells[1:] if cell)
        if not result:
            raise Refusal(say("table.no_result"))
        if len(result) > LONGEST_CELL:
            raise Refusal(say("table.cell_too_long", most=LONGEST_CELL))
        return Span(low, high, result)
    except Refusal as refusal:
        raise row.refusal(refusal.reason) from None


def assemble(name: str, rows: Sequence[Row], dice: str | None) -> RandomTable:
    """Make a random table of rows. Refused unless each total of the dice has exactly one row."""
    rows = sorted(rows, key=lambda row: span_of(row).low)
    spans = [span_of(row) for row in rows]
    is_d66 = dice == D66 or (dice in (None, "1d66") and (spans[0].low, spans[-1].high) == (11, 66))
    for (earlier, above), (span, row) in pairwise(zip(spans, rows, strict=True)):
        if span.low <= earlier.high:
            raise row.refusal(say("table.overlap", total=span.low, other=above.number))
        if span.low > earlier.high + 1 and not is_d66:
            raise row.refusal(say("table.gap", total=earlier.high + 1))
    dice = D66 if is_d66 else dice or _fitting_dice(spans[0].low, spans[-1].high)
    totals = totals_of(dice)
    if _DOWNWARD.fullmatch(_plain(rows[0][0])):
        spans[0] = replace(spans[0], low=min(spans[0].low, *totals))
    if _UPWARD.fullmatch(_plain(rows[-1][0])):
        spans[-1] = replace(spans[-1], high=max(spans[-1].high, *totals))
    if missing := totals.difference(*(range(span.low, span.high + 1) for span in spans)):
        raise Refusal(say("table.uncovered", total=min(missing)))
    return RandomTable(name, dice, tuple(spans))


def _fitting_dice(low: int, high: int) -> str:
    """The dice for a range of totals: 1 to 8 is a d8, and 2 to 12 is 2d6."""
    if low == 1 or (1 < low <= MOST_DICE and high / low in USUAL_SIDES):
        return f"{low}d{high // low}"
    raise Refusal(say("table.which_dice", low=low, high=high))


def totals_of(dice: str) -> set[int]:
    return _totals(parse_value(dice).rolls[0].value)


def _totals(node: Node) -> set[int]:
    totals: set[int] = set()
    match node:
        case Number(int(value)):
            totals = {value}
        case Pool(int(count), int(sides), (), False, ()) if count * sides <= HIGHEST_TOTAL:
            totals = set(range(count, count * sides + 1) if count <= MOST_DICE else ())
        case Group(inner):
            totals = _totals(inner)
        case Chain(members, signs) if len(members) <= 4 and set(signs) <= _OPERATIONS.keys():
            totals = _totals(members[0])
            for sign, others in zip(signs, map(_totals, members[1:]), strict=True):
                if len(totals) * len(others) > MOST_COMBINATIONS:
                    raise Refusal(say("table.plain_dice", most=HIGHEST_TOTAL))
                totals = {_OPERATIONS[sign](a, b) for a in totals for b in others}
    if not totals or max(map(abs, totals)) > HIGHEST_TOTAL:
        raise Refusal(say("table.plain_dice", most=HIGHEST_TOTAL))
    return totals
