"""The values of a sheet, a fighter or a scene that can be typed: `le:30`, `armor.ct:22`."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from operator import attrgetter, setitem
from typing import Any, Generic, TypeAlias, TypeVar

from msgspec.structs import replace

from bot.arguments import NAME, SWITCH, Choice, Kind, Number, Several, Word, fold, not_found
from bot.arguments.kinds import DASHES, DiceText, FreeText
from bot.arguments.names import join_words, pointing_at
from bot.arguments.signs import SIGNED
from bot.combat.report import Fact
from bot.combat.state import Track
from bot.combat.wording import say
from bot.wording import Ambiguity, Reading, Refusal, Value

S = TypeVar("S")
T = TypeVar("T")

_RELATIVE = re.compile(r"([+-])=([0-9]{1,9})")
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
        refuse_plus(word)
        return super().read(word)


def refuse_plus(word: Word) -> None:
    if re.fullmatch(r"\+[0-9]+", word.text):
        raise set_or_change(word)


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
    return Family(
        names, kind, of, lambda state, name, n: set_named(of(state), name, n, most, too_many)
    )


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


@contextmanager
def keeping_maxima(fields: Fields[S], state: S) -> Iterator[None]:
    """Whatever happens to `state` within, each maximum that it had stays."""
    maxima = [(field, field.get(state)) for field in fields if isinstance(field, Maximum)]
    yield
    for field, full in maxima:
        if isinstance(full, int) and full:
            field.set(state, full)


def assign(fields: Fields[S], state: S, words: Iterable[Word], others: Sequence[str] = ()) -> None:
    """Set what `words` say; `le:-=3` counts from the present value.

    `others` are the command's own options, to be suggested for a slip.
    """
    by_name = {fold(name): field for field in fields for name in field.names.split()}
    families = {name for name, field in by_name.items() if isinstance(field, Family)}
    plain = {fold(name): f for f in fields if isinstance(f, Field) for name in f.names.split()}
    whole = _with_whole_values(by_name, _with_whole_keys(map(_as_change, words), families))
    for word in _with_families(fields, state, whole):
        name, dot, part = (word.key or word.text).partition(".")
        # A list may have both: `weapon:sword` and `weapon.sword:12`.
        field = (None if dot else plain.get(fold(name))) or by_name.get(fold(name))
        if word.key is None:
            _assign_bare(fields, field, state, word, others)
        elif isinstance(field, Field) and not dot:
            # `le +5` is a gain, which ends at the maximum.
            is_gain = isinstance(field.kind, Level) and is_signed_without_colon(word)
            with keeping_maxima(fields if is_gain else (), state):
                field.set(state, read(field.kind, word, field.get(state)))
        elif isinstance(field, Family) and part:
            known = {fold(key): value for key, value in field.get(state).items()}
            value = read(field.kind, word, known.get(field.member(part), 0))
            field.set(state, replace(word, text=part), value)
        elif isinstance(field, Family):
            raise Refusal(say("needs_part", name=name), word)
        else:
            raise not_found(word, [*keys_of(fields), *others], say("what.value"), word.key)


def _as_change(word: Word) -> Word:
    """`le-=5`, as a programmer would write `le:-=5`."""
    found = None if word.quoted else re.fullmatch(r"([^\W\d][\w.]*)([+-]=[0-9]+)", word.typed)
    return replace(word, key=found[1], text=found[2]) if found else word


def _with_families(fields: Fields[S], state: S, words: Sequence[Word]) -> list[Word]:
    """`Klettern 12` means `talent.Klettern:12`, if there is such a talent and no such value."""
    whole: list[Word] = []
    for word in words:
        begun = _begun_key(whole[-1], word) if whole and whole[-1].is_bare else None
        if begun and (key := _key_in_family(fields, state, begun)):
            whole[-1] = replace(word, key=key, start=whole[-1].start)
        else:
            key = _key_in_family(fields, state, word.key) if word.key else None
            whole.append(replace(word, key=key) if key else word)
    return whole


def _begun_key(before: Word, word: Word) -> str | None:
    """The key that two words may make: `Klettern 12`, `Erste Hilfe:4`."""
    if word.key:
        return f"{before.text} {word.key}"
    return before.text if word.is_bare and word.text.lstrip("+-").isdecimal() else None


def _key_in_family(fields: Fields[S], state: S, name: str) -> str | None:
    if is_value(fields, Word(name)):
        return None
    keys = [
        f"{family.names.split()[0]}.{member}"
        for family in fields
        if isinstance(family, Family)
        for member in family.get(state)
        if fold(member) == family.member(name)
    ]
    return keys[0] if len(keys) == 1 else None


def _with_whole_keys(words: Iterable[Word], families: set[str]) -> list[Word]:
    """`weapon.Heavy crossbow:+7` arrives as two words."""
    whole: list[Word] = []
    for word in words:
        begun = whole[-1] if whole and whole[-1].key is None else None
        family, dot, _ = begun.text.partition(".") if begun else ("", "", "")
        if begun is None or not dot or fold(family) not in families:
            whole.append(word)
        elif word.key is None:
            whole[-1] = join_words((begun, word))
        else:
            whole[-1] = replace(word, key=f"{begun.text} {word.key}", start=begun.start)
    return whole


def _with_whole_values(
    by_name: Mapping[str, Field[S, Any] | Family[S, Any]], words: Iterable[Word]
) -> list[Word]:
    """`dr:10/magic and good` arrives as three words."""
    whole: list[Word] = []
    for word in words:
        begun = whole[-1] if whole else Word("")
        field = by_name.get(fold(begun.key or ""))
        is_open = field and field.kind.has_spaces and not begun.quoted and not begun.text.isdigit()
        is_switch = word.text.islower() and fold(word.text) in by_name
        if is_open and word.is_bare and not is_switch:
            gap = "," if word.source[: word.start].rstrip().endswith(",") else " "
            text = begun.text.rstrip(",") + gap + word.text
            whole[-1] = replace(begun, text=text, end=word.end)
        else:
            whole.append(word)
    return whole


def is_value(fields: Fields[Any], word: Word) -> bool:
    """Whether a bare word begins one of these values, and so is nobody's name."""
    return fold(word.text.partition(".")[0]) in map(fold, keys_of(fields))


def track_named(fields: Fields[S], key: str) -> Field[S, Any] | Family[S, Any] | None:
    """The field, if `key` sets a track or its maximum.

    Those come as a pair, like `le` and `maxle`, or as a family that takes `20/22`.
    """
    by_name = {fold(name): field for field in fields for name in field.names.split()}
    name = fold(key.partition(".")[0])
    field, stem = by_name.get(name), name.removeprefix("max")
    if isinstance(field, Family):
        return field if isinstance(field.kind, Several) and field.kind.separator == "/" else None
    return field if stem in by_name and f"max{stem}" in by_name else None


def _assign_bare(
    fields: Fields[S],
    named: Field[S, Any] | Family[S, Any] | None,
    state: S,
    word: Word,
    others: Sequence[str],
) -> None:
    if isinstance(named, Field) and named.kind is SWITCH:
        named.set(state, True)
        return
    for field in (each for each in fields if isinstance(each, Field) and each.bare):
        if isinstance(field.kind, Choice) and word.text in field.kind:
            field.set(state, field.kind.read(word))
            return
    if named:
        raise Refusal(say("needs_value", name=word.text, expected=named.kind.expected()), word)
    refusal = not_found(word, [*keys_of(fields), *others], say("what.value"))
    if refusal.readings:
        raise refusal
    raise Refusal(say("quote_names", reason=refusal.reason), word)


def read(kind: Kind[T], word: Word, present: Fact) -> T:
    """As `kind` reads it, but `+=3` and `-=3` count from `present`."""
    if not word.text and not word.quoted:
        raise Refusal(say("needs_value", name=word.key or "", expected=kind.expected()), word)
    if is_signed_without_colon(word):
        word = _signed_without_colon(kind, word, present)
    change = _RELATIVE.fullmatch(word.text.translate(DASHES))
    if change and isinstance(present, int):
        word = replace(word, text=str(present + int(change[1] + change[2])))
    try:
        return kind.read(word)
    except Refusal as refusal:
        raise pointing_at(word, refusal) from None


def is_signed_without_colon(word: Word) -> bool:
    return bool(SIGNED.fullmatch(word.text) and word.key and word.source and ":" not in word.typed)


def _signed_without_colon(kind: Kind[Any], word: Word, present: Fact) -> Word:
    """`asp -5` is a loss. A value that has no maximum may as well be meant to become that."""
    if isinstance(kind, Level):
        return replace(word, text=f"{word.text[0]}={word.text[1:]}")
    if isinstance(kind, Number) and isinstance(present, int) and present:
        if kind.low >= 0 and word.text[0] != "+":
            return replace(word, text=f"-={word.text[1:]}")
        raise set_or_change(word)
    if "." in (word.key or "") and isinstance(present, int) and present:  # `Klettern +1`
        raise set_or_change(word)
    return word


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
