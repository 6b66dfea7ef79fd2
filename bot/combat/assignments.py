"""Setting `fields` from typed words: `le:30`, `le -5`, `Erste Hilfe:4`."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from bot.arguments import SWITCH, Choice, Kind, Number, Word, fold, not_found
from bot.arguments.kinds import DASHES
from bot.arguments.names import join_words, pointing_at
from bot.arguments.signs import SIGNED
from bot.combat.fields import (
    Family,
    Field,
    Fields,
    Level,
    Maximum,
    S,
    T,
    fields_by_name,
    is_value,
    keys_of,
    set_or_change,
)
from bot.combat.report import Fact
from bot.combat.wording import say
from bot.wording import Refusal

#: A value that no name could be: `7`, `+7`, `d8`, `7/MU/GE/KK`.
FIGURES = re.compile(r"[+-]?[0-9]+(?:/\S+)?|1?[dwDW][0-9]+(?:[+-][0-9]+)?")
_RELATIVE = re.compile(r"([+-])=([0-9]{1,9})")


def assign(fields: Fields[S], state: S, words: Iterable[Word], others: Sequence[str] = ()) -> None:
    """Set what `words` say; `le:-=3` counts from the present value.

    `others` are the command's own options, to be suggested for a slip.
    """
    by_name = fields_by_name(fields)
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
                field.set(state, read_value(field.kind, word, field.get(state)))
        elif isinstance(field, Family) and part:
            known = {fold(key): value for key, value in field.get(state).items()}
            value = read_value(field.kind, word, known.get(field.member(part), 0))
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


@contextmanager
def keeping_maxima(fields: Fields[S], state: S) -> Iterator[None]:
    """Whatever happens to `state` within, each maximum that it had stays."""
    maxima = [(field, field.get(state)) for field in fields if isinstance(field, Maximum)]
    yield
    for field, full in maxima:
        if isinstance(full, int) and full:
            field.set(state, full)


# Reading one value


def read_value(kind: Kind[T], word: Word, present: Fact) -> T:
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


# Joining the words that belong together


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
    return before.text if word.is_bare and FIGURES.fullmatch(word.text) else None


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
