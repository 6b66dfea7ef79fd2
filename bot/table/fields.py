"""The values of a sheet, a fighter or a scene that can be typed: `le:30`, `armor.ct:22`."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Any, Generic, TypeAlias, TypeVar

from bot.arguments import SWITCH, Choice, Kind, Number, Several, Word, fold, not_found
from bot.arguments.kinds import DASHES, DiceText, FreeText
from bot.table.fight import say
from bot.table.report import Fact
from bot.table.state import Track
from bot.wording import Refusal

S = TypeVar("S")
T = TypeVar("T")

_RELATIVE = re.compile(r"([+-])=([0-9]{1,9})")
_POINTS = Number(-99_999, 99_999)


@dataclass(frozen=True)
class Field(Generic[S, T]):
    """`names` as for options. A switch can be typed bare, and with `bare` so can a choice."""

    names: str
    kind: Kind[T]
    get: Callable[[S], Fact]
    set: Callable[[S, T], None]
    bare: bool = False


@dataclass(frozen=True)
class Family(Generic[S, T]):
    """Values that share a prefix. `set` gets the text after the dot, and may refuse it."""

    names: str
    kind: Kind[T]
    get: Callable[[S], Mapping[str, Fact]]
    set: Callable[[S, Word, T], None]


Fields: TypeAlias = Sequence[Field[S, Any] | Family[S, Any]]


def stat(names: str, kind: Kind[T], path: str, *, bare: bool = False) -> Field[Any, T]:
    """A plain attribute; `path` may be dotted."""
    parent, _, attribute = path.rpartition(".")

    def store(state: object, value: T) -> None:
        setattr(attrgetter(parent)(state) if parent else state, attribute, value)

    return Field(names, kind, attrgetter(path), store, bare)


def track(names: str, path: str) -> list[Field[Any, Any]]:
    """`le:20` sets the present value and lifts a lower maximum; `le:20/30` and `maxle:30`."""
    of: Callable[[object], Track] = attrgetter(path)

    def set_now(state: object, values: tuple[int, ...]) -> None:
        points = of(state)
        points.full = max(values[1], 0) if len(values) > 1 else max(points.full, values[0])
        points.now = min(values[0], points.full)

    def set_full(state: object, full: int) -> None:
        points = of(state)
        points.now = full if points.now == points.full else min(points.now, full)
        points.full = full

    full_names = " ".join(f"max{name}" for name in names.split())
    return [
        Field(names, Several(_POINTS, "/", most=2), lambda state: of(state).now, set_now),
        Field(full_names, Number(0, _POINTS.high), lambda state: of(state).full, set_full),
    ]


def assign(fields: Fields[S], state: S, words: Iterable[Word], others: Sequence[str] = ()) -> None:
    """Set what `words` say; `le:-=3` counts from the present value.

    `others` are the command's own options, to be suggested for a slip.
    """
    by_name = {fold(name): field for field in fields for name in field.names.split()}
    for word in words:
        name, dot, part = (word.key or word.text).partition(".")
        field = by_name.get(fold(name))
        if word.key is None:
            _assign_bare(fields, field, state, word, others)
        elif isinstance(field, Field) and not dot:
            field.set(state, _read(field.kind, word, field.get(state)))
        elif isinstance(field, Family) and part:
            known = {fold(key): value for key, value in field.get(state).items()}
            value = _read(field.kind, word, known.get(fold(part), 0))
            field.set(state, replace(word, text=part), value)
        elif isinstance(field, Family):
            raise Refusal(say("needs_part", name=name), word)
        else:
            raise not_found(word, [*keys_of(fields), *others], say("what.value"), word.key)


def _assign_bare(
    fields: Fields[S],
    named: Field[S, Any] | Family[S, Any] | None,
    state: S,
    word: Word,
    others: Sequence[str],
) -> None:
    if isinstance(named, Field) and named.kind is SWITCH:
        return named.set(state, True)
    for field in (each for each in fields if isinstance(each, Field) and each.bare):
        if isinstance(field.kind, Choice) and word.text in field.kind:
            return field.set(state, field.kind.read(word))
    if named:
        raise Refusal(say("needs_value", name=word.text, expected=named.kind.expected()), word)
    refusal = not_found(word, [*keys_of(fields), *others], say("what.value"))
    raise Refusal(say("quote_names", reason=refusal.reason), word)


def _read(kind: Kind[T], word: Word, present: Fact) -> T:
    change = _RELATIVE.fullmatch(word.text.translate(DASHES))
    if change and isinstance(present, int):
        word = replace(word, text=str(present + int(change[1] + change[2])))
    try:
        return kind.read(word)
    except Refusal as refusal:
        raise Refusal(refusal.reason, word) from None


def validate(fields: Fields[S], state: S, blank: S) -> None:
    """Hold an edited file to the limits that typing has."""
    for field in fields:
        if isinstance(field.kind, Number | DiceText | FreeText) and isinstance(field, Field):
            value = field.get(state)
            if isinstance(value, int | str) and value != field.get(blank):
                try:
                    field.kind.read(Word(str(value)))
                except Refusal as refusal:
                    name = field.names.split()[0]
                    raise Refusal(say("bad_value", name=name, reason=refusal.reason)) from None


def keys_of(fields: Fields[Any]) -> list[str]:
    """How each value starts when typed."""
    keys: list[str] = []
    for field in fields:
        mark = "." if isinstance(field, Family) else "" if field.kind is SWITCH else ":"
        keys += [name + mark for name in field.names.split()]
        if isinstance(field, Field) and field.bare:
            keys += field.kind.choices
    return keys


def facts_of(fields: Fields[S], state: S) -> dict[str, Fact]:
    return {name: field.get(state) for field in fields for name in field.names.split()}
