"""Finding what a user meant by a name, and the nearest name when there is no such thing."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.arguments.wording import say
from bot.wording import Joined, Refusal, Value, commas
from grammar.command import Word

T = TypeVar("T")

MOST_LISTED = 12
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})
_NUMBERED = re.compile(r"(.*\D)(\d+)")


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """The form in which names are compared: no case, accents, spaces or punctuation."""
    lowered = unicodedata.normalize("NFC", name).casefold().translate(_UMLAUTS)
    letters = (c for c in unicodedata.normalize("NFD", lowered) if c.isalnum())
    return "".join(letters) or lowered.strip()


def find(text: str, named: Iterable[tuple[str, T]]) -> list[tuple[str, T]]:
    """The exact match; else all that `o3` abbreviates ("Ork 3"); else all that start so."""
    wanted = fold(text)
    if not wanted:
        return []
    folded = [(fold(name), (name, thing)) for name, thing in named]
    matches = (
        [pair for name, pair in folded if name == wanted]
        or [pair for name, pair in folded if _abbreviates(wanted, name)]
        or [pair for name, pair in folded if name.startswith(wanted)]
    )
    # Two names of one thing are no ambiguity.
    return list({id(thing): (name, thing) for name, thing in reversed(matches)}.values())[::-1]


def _abbreviates(wanted: str, name: str) -> bool:
    short, full = _NUMBERED.fullmatch(wanted), _NUMBERED.fullmatch(name)
    return bool(short and full and short[2] == full[2] and full[1].startswith(short[1]))


def pick(word: Word, named: Iterable[tuple[str, T]], what: Value) -> T:
    """The one thing that `word` names. `what` is its kind in the refusal ("Waffe")."""
    candidates = list(named)
    matches = find(word.text, candidates)
    if not matches:
        raise not_found(word, [name for name, _ in candidates], what)
    if len(matches) > 1:
        names = listing([name for name, _ in matches])
        raise Refusal(say("ambiguous", word=word.text, names=names), word)
    return matches[0][1]


def refuse_torn_name(word: Word, names: Sequence[str]) -> None:
    """Refuse `ziel:Ork 2` where "Ork 2" is a name, lest the number silently become a value."""
    number = re.match(r" +([0-9]+)(?!\S)", word.source[word.end :])
    if number is None or word.quoted:
        return
    by_fold = {fold(name): name for name in names}
    if fold(word.text) not in by_fold and (name := by_fold.get(fold(word.text + number[1]))):
        raise Refusal(say("torn_name", name=name, joined=word.text + number[1]), word)


def not_found(word: Word, valid: Sequence[str], what: Value, typed: str | None = None) -> Refusal:
    typed = typed or word.text
    reason = say("unknown", what=what, word=typed)
    if guess := nearest(typed, valid):
        return Refusal(Joined((reason, say("nearest", guess=guess))), word)
    hint = say("valid", names=listing(valid)) if valid else ""
    return Refusal(Joined((reason, hint)), word)


def nearest(typed: str, valid: Iterable[str], most_edits: int | None = None) -> str | None:
    wanted = fold(typed)
    by_fold = {fold(name): name for name in reversed(list(valid))}
    edits = max(1, len(wanted) // 3 + (len(wanted) > 4)) if most_edits is None else most_edits
    if best := process.extractOne(wanted, list(by_fold), scorer=OSA.distance, score_cutoff=edits):
        return by_fold[best[0]]
    longer = [name for name in by_fold if len(wanted) > 1 and name.startswith(wanted)]
    return by_fold[min(longer, key=len)] if longer and most_edits is None else None


def listing(names: Sequence[str]) -> Value:
    return commas([*names[:MOST_LISTED], "…" if len(names) > MOST_LISTED else ""])


def join_words(words: Sequence[Word]) -> Word:
    """Several words as one name, such as `LRM 20` or `Goblin 2`."""
    return replace(words[0], text=" ".join(word.text for word in words), end=words[-1].end)
