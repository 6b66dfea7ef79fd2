"""The values of a sheet, a fighter or a scene that can be typed: `le:30`, `armor.ct:22`."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from operator import attrgetter, setitem
from typing import Any, Generic, TypeAlias, TypeVar

from bot.arguments import NAME, SWITCH, Kind, Number, Several, Word, fold
from bot.arguments.kinds import DASHES, DiceText, FreeText
from bot.combat.report import Fact
from bot.combat.state import Track
from bot.combat.wording import say
from bot.wording import Ambiguity, Reading, Refusal, Value

S = TypeVar("S")
T = TypeVar("T")

_POINTS = Number(-99_999, 99_999)


@dataclass(frozen=True)
class Field(Generic[S, T]):
    """One value that can be typed, with how to read it from a state and set it there.

    `names` are written as for options. A switch is turned on by its name alone, and with `bare` a
    choice is made by its value alone.
    """

    names: str
    kind: Kind[T]
    get: Callable[[S], Fact]
    set: Callable[[S, T], None]
    bare: bool = False
    #: Its names of several words, which may be typed with their spaces.
    long_names: Sequence[str] = ()


class Maximum(Field[S, int]):
    """The upper end of a track."""


class Level(Several[int]):
    """A track's value, or that and its maximum. `+3` would silently set it to 3."""

    def read(self, word: Word) -> tuple[int, ...]:
        if re.fullmatch(r"\+[0-9]+", word.text):
            raise set_or_change(word)
        return super().read(word)


def set_or_change(word: Word) -> Refusal:
    """The question about `le:+3`."""
    name, sign, amount = word.key or "", word.text[0].translate(DASHES), word.text[1:]
    changed, replaced = f"{name}:{sign}={amount}", f"{name}:{(sign + amount).lstrip('+')}"
    readings = [
        Reading(say("reading.change", name=name, amount=int(sign + amount)), changed),
        Reading(say("reading.set", name=name, value=int(sign + amount)), replaced),
    ]
    return Ambiguity(say("set_or_change", changed=changed, replaced=replaced), word, readings)


@dataclass(frozen=True)
class Family(Generic[S, T]):
    """Values that share a prefix. `set` gets the text after the dot, and may refuse it."""

    names: str
    kind: Kind[T]
    get: Callable[[S], Mapping[str, Fact]]
    set: Callable[[S, Word, T], None]
    #: The member that another word stands for, such as its name in the other language.
    member_named: Callable[[str], str | None] = lambda word: None
    #: The names of several words that its members have.
    long_names: Sequence[str] = ()
    #: Its members are skills or the like, so a name that the sheet lacks may be a new one.
    is_open: bool = False

    def member(self, word: str) -> str:
        return fold(self.member_named(word) or word)


Fields: TypeAlias = Sequence[Field[S, Any] | Family[S, Any]]


def stat(names: str, kind: Kind[T], path: str, *, bare: bool = False) -> Field[Any, T]:
    """A plain attribute; `path` may be dotted."""
    parent, _, attribute = path.rpartition(".")

    def store(state: object, value: T) -> None:
        setattr(attrgetter(parent)(state) if parent else state, attribute, value)

    return Field(names, kind, attrgetter(path), store, bare)


def entry(names: str, kind: Kind[T], path: str, key: str) -> Field[Any, T]:
    """One entry of the dict at `path`, such as an attribute."""
    of = attrgetter(path)
    return Field(
        names, kind, lambda state: of(state).get(key), lambda state, n: setitem(of(state), key, n)
    )


def set_named(entries: dict[str, T], name: Word, value: T, most: int, too_many: Value) -> None:
    """Set a value that users name, under the spelling that it already has."""
    known = {fold(each): each for each in entries}
    entries[known.get(fold(name.text), NAME.read(name))] = value
    if len(entries) > most:
        raise Refusal(too_many, name)


def named(names: str, kind: Kind[T], path: str, most: int, too_many: Value) -> Family[Any, T]:
    """The dict at `path`, whose entries users name: `counter.Arrows:20`."""
    of = attrgetter(path)

    def store(state: object, name: Word, value: T) -> None:
        set_named(of(state), name, value, most, too_many)

    return Family(names, kind, of, store, is_open=True)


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
        Field(names, Level(_POINTS, "/", most=2), lambda state: of(state).now, set_now),
        Maximum(full_names, Number(0, _POINTS.high), lambda state: of(state).full, set_full),
    ]


def fields_by_name(fields: Fields[S]) -> dict[str, Field[S, Any] | Family[S, Any]]:
    return {fold(name): field for field in fields for name in field.names.split()}


def is_value(fields: Fields[Any], word: Word) -> bool:
    """Whether a bare word begins one of these values, and so is nobody's name."""
    return fold(word.text.partition(".")[0]) in map(fold, keys_of(fields))


def track_named(fields: Fields[S], key: str) -> Field[S, Any] | Family[S, Any] | None:
    """The field, if `key` sets a track or its maximum.

    Those come as a pair, like `le` and `maxle`, or as a family that takes `20/22`.
    """
    by_name = fields_by_name(fields)
    name = fold(key.partition(".")[0])
    field, stem = by_name.get(name), name.removeprefix("max")
    if isinstance(field, Family):
        return field if isinstance(field.kind, Several) and field.kind.separator == "/" else None
    return field if stem in by_name and f"max{stem}" in by_name else None


def validate(fields: Fields[S], state: S, blank: S) -> None:
    """Refuse values in an edited file that could not have been typed."""
    for field in fields:
        if isinstance(field.kind, Number | DiceText | FreeText) and isinstance(field, Field):
            value = field.get(state)
            # An empty text is a thing that has typed values but no name.
            if isinstance(value, int | str) and value not in ("", field.get(blank)):
                try:
                    field.kind.read(Word(str(value)))
                except Refusal as refusal:
                    name = field.names.split()[0]
                    raise Refusal(say("bad_value", name=name, reason=refusal.reason)) from None


def mark_of(field: Field[Any, Any] | Family[Any, Any]) -> str:
    """What is typed right after its name."""
    if isinstance(field, Family):
        return "."
    return "" if field.kind is SWITCH else ":"


def keys_of(fields: Fields[Any]) -> list[str]:
    """How each value starts when typed."""
    keys: list[str] = []
    for field in fields:
        mark = mark_of(field)
        keys += [name + mark for name in field.names.split()]
        if isinstance(field, Field) and field.bare:
            keys += field.kind.choices
    return keys


def kinds_of(fields: Fields[Any]) -> dict[str, Kind[Any]]:
    """By folded name. Of two fields that share a name, the first counts."""
    return {
        " ".join(map(fold, name.split())): field.kind
        for field in reversed(fields)
        for name in (*field.names.split(), *field.long_names)
    }


def facts_of(fields: Fields[S], state: S) -> dict[str, Fact]:
    return {name: field.get(state) for field in fields for name in field.names.split()}
