"""Joining the words that a space has torn apart."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.arguments.names import fold, join_words
from bot.arguments.params import ParamRole
from bot.arguments.signature import Signature
from grammar.command import Word


def close_gaps(signature: Signature, words: Sequence[Word]) -> list[Word]:
    """Join `hp: 7` to `hp:7` (phones put a space after a colon), and `very far` to `very-far`."""
    closed: list[Word] = []
    for word in words:
        if closed and _is_value_of(signature, closed[-1], word):
            closed[-1] = replace(word, key=closed[-1].key, start=closed[-1].start)
        elif closed and _are_one_choice(signature, closed[-1], word):
            closed[-1] = join_words((closed[-1], word))
        else:
            closed.append(word)
    return closed


def _are_one_choice(signature: Signature, first: Word, second: Word) -> bool:
    if signature.gatherer or not (first.is_bare and second.is_bare):
        return False
    halves = [fold(first.text), fold(second.text)]
    return any([*map(fold, each.split("-"))] == halves for each in signature.choices if "-" in each)


def _is_value_of(signature: Signature, option: Word, word: Word) -> bool:
    if option.key is None or option.text or option.quoted or word.key is not None:
        return False
    takes_prose = signature.gatherer and signature.gatherer.role is ParamRole.REST
    if takes_prose and fold(option.key) not in signature.by_name:
        return False
    return not (word.is_bare and signature.is_flag(word.text))
