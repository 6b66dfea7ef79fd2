"""Finding what a user meant by a name, and the nearest name when there is no such thing."""

import re
from collections.abc import Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace
from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.arguments.folding import exact_form as exact_form
from bot.arguments.folding import fold as fold
from bot.arguments.translations import is_listed, translations
from bot.arguments.wording import say
from bot.wording import Joined, Reading, Refusal, Value, commas
from grammar.command import Word, quote

T = TypeVar("T")

MOST_LISTED = 12
#: A refusal lists the valid words only if these are all of them.
MOST_OFFERED = 8
MOST_GUESSES = 2
_NUMBERED = re.compile(r"(.*\D)(\d+)")


def find(text: str, named: Iterable[tuple[str, T]]) -> list[tuple[str, T]]:
    """The exact match; else all that `o3` abbreviates ("Ork 3"); else all that start so."""
    if not fold(text):
        return []
    form = exact_form if " " in exact_form(text) else fold
    wanted, folded = form(text), [(form(name), (name, thing)) for name, thing in named]
    matches = (
        [pair for name, pair in folded if name == wanted]
        or [pair for name, pair in folded if _abbreviates(wanted, name)]
        or [pair for name, pair in folded if name.startswith(wanted)]
    )
    # Two names of one thing are no ambiguity.
    by_thing: dict[int, tuple[str, T]] = {}
    for name, thing in matches:
        by_thing.setdefault(id(thing), (name, thing))
    return list(by_thing.values())


def finds_any(text: str, names: Iterable[str]) -> bool:
    return bool(find(text, ((name, name) for name in names)))


def find_translated(text: str, named: Sequence[tuple[str, T]]) -> list[tuple[str, T]]:
    """As `find`; else by its other names; else as the end of a word: a Longsword is a `Schwert`."""
    if found := find(text, named):
        return found
    others = set(map(fold, translations(text)))
    matches = [pair for pair in named if fold(pair[0]) in others]
    if not matches and is_listed(text):
        ends = tuple(other for other in others if len(other) > 2)
        matches = [pair for pair in named if fold(pair[0]).endswith(ends)]
    return list({id(thing): (name, thing) for name, thing in matches}.values())


def _abbreviates(wanted: str, name: str) -> bool:
    short, full = _NUMBERED.fullmatch(wanted), _NUMBERED.fullmatch(name)
    return bool(short and full and short[2] == full[2] and full[1].startswith(short[1]))


def pick(word: Word, named: Iterable[tuple[str, T]], what: Value) -> T:
    """The one thing that `word` names. `what` is its kind in the refusal ("Waffe")."""
    candidates = list(named)
    matches = find_translated(word.text, candidates)
    if not matches:
        raise not_found(word, [name for name, _ in candidates], what)
    if len(matches) > 1:
        names = [name for name, _ in matches]
        readings = _corrections(word, word.text, names) if len(names) <= MOST_OFFERED else ()
        raise Refusal(say("ambiguous", word=word.text, names=listing(names)), word, readings)
    return matches[0][1]


def refuse_torn_name(word: Word, names: Sequence[str]) -> None:
    """Refuse `ziel:Ork 2` where "Ork 2" is a name, lest the number silently become a value."""
    number = re.match(r" +([0-9]+)(?!\S)", word.source[word.end :])
    if number is None or word.quoted:
        return
    by_fold = {fold(name): name for name in names}
    if fold(word.text) not in by_fold and (name := by_fold.get(fold(word.text + number[1]))):
        whole = replace(word, end=word.end + number.end())
        reason = say("torn_name", name=name, joined=word.text + number[1])
        raise Refusal(reason, whole, [Reading(name, word.typed + number[1])])


def not_found(
    word: Word,
    valid: Sequence[str],
    what: Value,
    typed: str | None = None,
    all_of_them: Value | None = None,
) -> Refusal:
    """With the one or two likely words. `typed` is the part of `word` that is unknown."""
    typed = typed or word.text
    reason, hint = say("unknown", what=what, word=typed), None
    guesses = likeliest(typed, valid)
    if len(guesses) == 1:
        hint = say("nearest", guess=guesses[0])
    elif guesses:
        hint = say("nearest_two", first=guesses[0], second=guesses[1])
    elif all_of_them or 0 < len(valid) <= MOST_OFFERED:
        hint = say("valid", names=all_of_them or commas(valid))
    return Refusal(Joined((reason, hint or "")), word, _corrections(word, typed, guesses))


def pointing_at(word: Word, refusal: Refusal) -> Refusal:
    """A kind's refusal, with the word marked. Readings of a place within it would not fit."""
    place = refusal.place
    is_same = place and (place.source, place.start) == (word.source, word.start)
    return refusal if is_same else Refusal(refusal.reason, word)


def _corrections(word: Word, typed: str, names: Sequence[str]) -> list[Reading]:
    """`word` with each of `names` in place of `typed`, where that makes a whole word."""
    if not typed:
        return []
    is_key = word.key is not None and typed == word.key
    before, found, after = (word.typed.partition if is_key else word.typed.rpartition)(typed)
    readings = []
    for name in names if found else ():
        if name.endswith(".") or (name.endswith(":") and not (is_key or word.is_bare)):
            continue
        text = name.removesuffix(":")
        if not (is_key or word.quoted):
            text = text.replace(" ", "") if "," in word.typed else quote(text)
        readings.append(Reading(name, before + text + after))
    return readings


def likeliest(typed: str, valid: Iterable[str], most_edits: int | None = None) -> list[str]:
    """The one or two that a slip would explain; else those that begin as it does."""
    wanted = fold(typed)
    by_fold: dict[str, str] = {}
    for name in valid:
        by_fold.setdefault(fold(name), name)
    # In a word of two letters, another letter makes another word.
    usual = sum(len(wanted) > length for length in (2, 4, 8))
    edits = usual if most_edits is None else most_edits
    near = process.extract(
        wanted, list(by_fold), scorer=OSA.distance, score_cutoff=edits, limit=MOST_GUESSES
    )
    found = [name for name, distance, _ in near if distance == near[0][1]]
    if most_edits is None and near and near[0][1] > 1:  # `power` is no slip for `cover`.
        found = [name for name in found if name[:2] == wanted[:2]]
    if not found and most_edits is None and len(wanted) > 1:
        longer = sorted((name for name in by_fold if name.startswith(wanted)), key=len)
        stems = (name for name in by_fold if len(name) > 3 and wanted.startswith(name))
        found = longer or sorted(stems, key=len)[-1:]
    return [by_fold[name] for name in found[:MOST_GUESSES]]


def nearest(typed: str, valid: Iterable[str], most_edits: int | None = None) -> str | None:
    return next(iter(likeliest(typed, valid, most_edits)), None)


def listing(names: Sequence[str]) -> Value:
    return commas([*names[:MOST_LISTED], "…" if len(names) > MOST_LISTED else ""])


def join_words(words: Sequence[Word]) -> Word:
    """Several words as one name, such as `LRM 20` or `Goblin 2`."""
    if len(words) == 1:
        return words[0]
    return replace(words[0], text=" ".join(word.text for word in words), end=words[-1].end)
