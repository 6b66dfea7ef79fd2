"""One column of a game's table: what its cells may hold, and the one way each value is stored."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from bot.arguments.kinds import DASHES
from bot.arguments.names import listing
from bot.combat.rules import Table
from bot.commands.tables.spreadsheet import guarded, text_of, tidy, unguarded
from bot.commands.wording import say
from bot.wording import Joined, Refusal, Value

#: For a column that declares no bounds of its own.
LARGEST_NUMBER = 1_000_000

_NUMBER = re.compile(r"([+-]?(?=[.,]?[0-9])[0-9]{0,15})(?:([.,])([0-9]{1,15}))?")
_ZERO_DECIMALS = re.compile(r"(?<=[0-9])[.,]0{1,2}$")
_EXPONENT = re.compile(r"[+-]?[0-9](?:[.,][0-9]{1,15})?[eE][+-]0?[0-9]")
_TRUTH = {
    **dict.fromkeys(("1", "true", "wahr", "ja", "yes", "x"), "1"),
    **dict.fromkeys(("0", "false", "falsch", "nein", "no"), "0"),
}


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    annotation: Any
    #: The type without its `| None`.
    kind: inspect.Type
    is_required: bool
    #: The values that it is known to take, by their lower case.
    spellings: dict[str, str]

    @property
    def _is_number(self) -> bool:
        return isinstance(self.kind, inspect.IntType | inspect.FloatType)

    def read(self, cell: str, decimal_mark: str = ".") -> str:
        """The cell as it is stored. Empty leaves the column's default."""
        if not cell:
            if self.is_required:
                raise Refusal(say("table.cell_empty", expected=self._expected()))
            return ""
        text = self._plain(cell, decimal_mark)
        try:
            if text:
                msgspec.convert(text, self.annotation, strict=False)
                return text
        except msgspec.ValidationError:
            pass
        raise Refusal(say("table.misfit", cell=cell[:60], expected=self._expected()))

    def write(self, stored: str) -> str:
        return stored.replace(".", ",") if self._is_number else guarded(stored)

    def _plain(self, cell: str, decimal_mark: str) -> str | None:
        if isinstance(self.kind, inspect.BoolType):
            return _TRUTH.get(_ZERO_DECIMALS.sub("", cell.lower()))
        if self._is_number:
            return self._number(unguarded(cell), decimal_mark)
        if (text := unguarded(cell)) in self.spellings.values():
            return text
        return self.spellings.get(text.lower()) or text_of(cell)

    def _number(self, cell: str, decimal_mark: str) -> str | None:
        if _EXPONENT.fullmatch(cell):  # A spreadsheet's scientific format.
            cell = f"{Decimal(cell.replace(',', '.')):.15f}"
        if (match := _NUMBER.fullmatch(cell.translate(DASHES))) is None:
            text_of(cell)  # It has better words for a date.
            return None
        whole, mark, fraction = match.groups("")
        is_foreign = mark != decimal_mark or isinstance(self.kind, inspect.IntType)
        if len(fraction) == 3 and whole.strip("+-0") and is_foreign:
            raise Refusal(say("table.thousands", cell=cell))
        number, (low, high) = Decimal(f"{whole}.{fraction}0") + 0, self._bounds()
        return f"{number.normalize():f}" if low <= float(number) <= high else None

    def _bounds(self) -> tuple[float, float]:
        kind = self.kind
        assert isinstance(kind, inspect.IntType | inspect.FloatType)
        step = isinstance(kind, inspect.IntType)
        above = -LARGEST_NUMBER if kind.gt is None else kind.gt + step
        below = LARGEST_NUMBER if kind.lt is None else kind.lt - step
        return above if kind.ge is None else kind.ge, below if kind.le is None else kind.le

    def _expected(self) -> Value:
        if self._is_number:
            low, high = self._bounds()
            key = "table.whole" if isinstance(self.kind, inspect.IntType) else "table.decimal"
            return say(key, low=low, high=high)
        if isinstance(self.kind, inspect.BoolType):
            return say("table.truth")
        if choices := list(_choices(self.kind)):
            return say("table.one_of", values=listing(choices))
        example = say("table.text_like", example=next(iter(self.spellings.values()), "…"))
        longest = getattr(self.kind, "max_length", None)
        return Joined((example, say("table.longest", most=longest) if longest else ""), ", ")


@cache
def columns_of(table: Table[Any]) -> list[Column]:
    """In the order of the shipped file, then those that it leaves at their default."""
    columns = []
    for field in msgspec.structs.fields(table.row):
        kind = _without_none(inspect.type_info(field.type))
        known = [tidy(row.get(field.encode_name) or "") for row in table.shipped_cells]
        spellings = {text.lower(): text for text in (*known, *_choices(kind)) if text}
        columns.append(Column(field.encode_name, field.type, kind, field.required, spellings))
    order = [*table.shipped_cells[0]] if table.shipped_cells else []
    return sorted(columns, key=lambda each: [*order, each.name].index(each.name))


def _without_none(kind: inspect.Type) -> inspect.Type:
    if isinstance(kind, inspect.Metadata):
        return _without_none(kind.type)
    if isinstance(kind, inspect.UnionType):
        others = [each for each in kind.types if not isinstance(each, inspect.NoneType)]
        return _without_none(others[0]) if len(others) == 1 else kind
    return kind


def _choices(kind: inspect.Type) -> Iterator[str]:
    if isinstance(kind, inspect.LiteralType):
        yield from map(str, kind.values)
    elif isinstance(kind, inspect.EnumType):
        yield from (str(member.value) for member in kind.cls)
