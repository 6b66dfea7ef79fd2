"""Commas and small words at the seams of a value: `hp 30, ac 16`, `hp to 3`, `12 x 8`."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.arguments.everyday import BEFORE_VALUES
from bot.arguments.signature import Signature
from bot.arguments.vocabulary import Vocabulary
from grammar.command import Word


def tidy_seams(signature: Signature, known: Vocabulary, words: Sequence[Word]) -> list[Word]:
    if signature.gathers("text"):
        return list(words)
    tidy: list[Word] = []
    for word in words:
        last = tidy[-1] if tidy else Word("", quoted=True)
        is_number = word.is_bare and word.text[0].isdigit() and len(tidy) > 1 and last.is_bare
        has_comma = not last.quoted and last.text[1:].endswith(",")
        if has_comma and _begins_option(signature, known, word):
            tidy[-1] = replace(last, text=last.text[:-1], end=last.end - 1)
        elif is_number and last.text.lower() in BEFORE_VALUES:
            if _takes_value(signature, known, tidy[-2]):
                tidy.pop()
        elif is_number and last.text in ("x", "×") and not signature.gatherer:
            word = replace(tidy[-2], text=f"{tidy[-2].text}x{word.text}", end=word.end)
            del tidy[-2:]
        tidy.append(word)
    return tidy


def _begins_option(signature: Signature, known: Vocabulary, word: Word) -> bool:
    return word.key is not None or (word.is_bare and known.is_key(signature, word.text))


def _takes_value(signature: Signature, known: Vocabulary, word: Word) -> bool:
    is_flag = signature.is_flag(word.text)
    return word.is_bare and not is_flag and known.is_key(signature, word.text)
