"""From the way people talk to options: `auf Ork 1 mit Finte 2`, `for 3 rounds`, `x3`.

This reads every typed line, and only what cannot be misread. What a refused line may have meant
is in `bot/framework/mending/`.
"""

from collections.abc import Sequence
from itertools import pairwise

from msgspec.structs import replace

from bot.arguments import everyday
from bot.arguments.folding import without_number
from bot.arguments.names import exact_form, fold
from bot.arguments.params import Arguments, ParamRole
from bot.arguments.phrases.fillers import skip_fillers, skip_roll_word
from bot.arguments.phrases.options import (
    TIMES,
    read_game,
    read_long_key,
    read_option,
    with_known_key,
)
from bot.arguments.phrases.other_bots import without_dashes
from bot.arguments.phrases.row import Read, Row
from bot.arguments.phrases.seams import tidy_seams
from bot.arguments.phrases.units import unit_apart
from bot.arguments.signature import Signature
from bot.arguments.signs import tidy_signs
from bot.arguments.targets import with_groups_named
from bot.arguments.translations import is_listed, translations
from bot.arguments.vocabulary import Vocabulary
from grammar.command import Word


def rephrase(signature: Signature, known: Vocabulary, words: Sequence[Word]) -> list[Word]:
    """The same words as they would be typed with colons, and without the small ones."""
    role = signature.gatherer.role if signature.gatherer else None
    if role is ParamRole.REST or (role is ParamRole.LEFTOVERS and not known.keys):
        return list(words)
    words = _with_digits(signature, known, without_dashes(signature, known, words))
    if not (known.keys or signature.gathers("text")):
        words = [_as_fighter_is_called(signature, known, word) for word in words]
    if signature.modifiers and not signature.gathers("text", "sum"):
        words = with_groups_named(known, words)
    words = tidy_signs(signature, known, tidy_seams(signature, known, words))
    return _read(Row(signature, known, words))


def may_be_rephrased(text: str) -> bool:
    """Whether a name needs quotes to stay as it is."""
    has_sign = "+" in text or "=" in text
    return has_sign or everyday.is_everyday(text) or bool(TIMES.fullmatch(text))


def _as_fighter_is_called(signature: Signature, known: Vocabulary, word: Word) -> Word:
    """`ogre` for the Oger."""
    has_translation = word.is_bare and known.fighters and is_listed(word.text)
    if not has_translation or fold(word.text) in signature.by_name:
        return word
    if known.finds_fighter(word.text):
        return word
    kinds = set(map(without_number, known.fighters))
    name = next((each for each in translations(word.text) if fold(each) in kinds), None)
    is_own = name and exact_form(word.text) in known.exact_reserved | known.exact_weapons
    return replace(word, text=name) if name and not is_own else word


def _with_digits(signature: Signature, known: Vocabulary, words: Sequence[Word]) -> list[Word]:
    """`zwei` as 2, `zweiter Ork` as `Ork 2`. With a capital, alone or in prose it may be a name."""
    if signature.gathers("text") or len(words) < 2:
        return list(words)

    def is_number(word: Word) -> bool:
        is_spelt = word.is_bare and word.text in everyday.NUMBERS
        return is_spelt and not known.finds_fighter(word.text)

    done = [replace(e, text=everyday.NUMBERS[e.text]) if is_number(e) else e for e in words]
    for at, (ordinal, name) in enumerate(pairwise(words)):
        number = everyday.ORDINALS.get(ordinal.text) if ordinal.is_bare else None
        if number and name.is_bare and exact_form(f"{name.text} {number}") in known.exact_fighters:
            done[at : at + 2] = replace(ordinal, text=name.text), replace(name, text=number)
    return done


def _read(row: Row) -> list[Word]:
    row.words = [part for word in row.words for part in unit_apart(row, word)]
    done: list[Word] = []
    at, follows_phrase = 0, False
    while at < len(row.words):
        phrase = _phrase(row, at, follows_phrase=follows_phrase)
        words, length = phrase or ([with_known_key(row, row.words[at])], 1)
        follows_phrase = bool(phrase or words[0].key)
        done, at = done + words, at + length
    return done


def _phrase(row: Row, at: int, *, follows_phrase: bool) -> Read | None:
    if not row.words[at].is_bare:
        return None
    if length := row.name_length(at):
        return row.words[at : at + length], length
    if at == 0 and _is_as_before_new_name(row):
        return [], 1
    return (
        read_long_key(row, at)
        or read_game(row, at)
        or read_option(row, at)
        or skip_fillers(row, at, follows_phrase=follows_phrase)
        or skip_roll_word(row, at)
    )


def _is_as_before_new_name(row: Row) -> bool:
    """`/fight join as Bob`"""
    takes_name = row.known.keys and len(row.signature.positionals) == 1
    return bool(takes_name and row.bare(0) in Arguments.actor.names and row.bare(1))
