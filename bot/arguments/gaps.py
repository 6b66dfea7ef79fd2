"""Joining the words that a space has torn apart."""

from collections.abc import Sequence
from dataclasses import replace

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
    choices = (choice for param in signature.positionals for choice in param.kind.choices)
    halves = [fold(first.text), fold(second.text)]
    return any([*map(fold, choice.split("-"))] == halves for choice in choices if "-" in choice)


def _is_value_of(signature: Signature, option: Word, word: Word) -> bool:
    if option.key is None or option.text or option.quoted or word.key is not None:
        return False
    takes_prose = signature.gatherer and signature.gatherer.role is ParamRole.REST
    if takes_prose and fold(option.key) not in signature.by_name:
        return False
    named = signature.by_name.get(fold(word.text))
    return not (word.is_bare and named and named.role is ParamRole.FLAG)
