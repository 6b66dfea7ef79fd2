"""How names and texts are compared."""

import unicodedata
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.formulas.german import GERMAN

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
_LEAST_LIKENESS = 0.5
_LONGEST_COMPARED = 100


def fold_name(name: str) -> str:
    """Lower case, with ä as ae and ß as ss."""
    if name.isascii():
        return name.lower()
    return unicodedata.normalize("NFC", name).lower().translate(_UMLAUTS)


def nearest_word(word: str, valid: Iterable[str]) -> str | None:
    """The valid word that a mistyped or a German one was likely meant to be."""
    valid = list(valid)
    for english in valid:
        if fold_name(word) in GERMAN.get(english, "").split():
            return english
    found = process.extractOne(
        word[:_LONGEST_COMPARED],
        valid,
        scorer=OSA.normalized_similarity,
        processor=fold_name,
        score_cutoff=_LEAST_LIKENESS,
    )
    return found[0] if found else None
