"""The forms in which names are compared."""

import re
import unicodedata
from functools import lru_cache

_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


@lru_cache(maxsize=8192)
def fold(name: str) -> str:
    """The form in which names are compared: no case, accents, spaces or punctuation."""
    lowered = unicodedata.normalize("NFC", name).casefold().translate(_UMLAUTS)
    letters = (c for c in unicodedata.normalize("NFD", lowered) if c.isalnum())
    return "".join(letters) or lowered.strip()


@lru_cache(maxsize=8192)
def exact_form(name: str) -> str:
    """As `fold`, but numbers stay apart: "Goblin 1 2" is not "Goblin 12"."""
    return " ".join(map(fold, re.split(r"(?<=[0-9])[\W_]+(?=[0-9])", name)))


def folded_set(words: str) -> frozenset[str]:
    """Of words that are separated by spaces."""
    return frozenset(map(fold, words.split()))


def without_number(name: str) -> str:
    """Folded. What Goblin 1 and Goblin 2 have in common."""
    return fold(name).rstrip("0123456789")
