"""Small words that can go: `auf den`, `with the`, and a verb that repeats the command."""

import re

from bot.arguments import everyday
from bot.arguments.phrases.options import read_option
from bot.arguments.phrases.row import NOTHING, Read, Row
from bot.arguments.signs import SIGNED

_CELL = re.compile(r"[a-z]{1,2}[0-9]{1,2}", re.IGNORECASE)


def skip_fillers(row: Row, at: int, *, follows_phrase: bool) -> Read | None:
    """Small words go if what follows them has a meaning of its own.

    One that follows a phrase cannot be the middle of a name.
    """
    end = at
    while row.bare(end) in everyday.FILLERS and not (end > at and _begins(row, end)):
        end += 1
    if end == at or row.word(end) is NOTHING or row.is_short_name(at):
        return None
    if row.is_choice(at) or row.is_new_name(at) or row.signature.gathers("text"):
        return None
    may_switch_off = row.bare(at) == "aus" and row.is_flag(at - 1)
    if may_switch_off or row.is_flag(at):
        return None
    return ([], end - at) if _may_drop(row, at, end, follows_phrase=follows_phrase) else None


def skip_roll_word(row: Row, at: int) -> Read | None:
    """The second `save` of `/pf save will save`."""
    signature, name = row.signature, row.bare(at)
    if name not in everyday.ROLL_WORDS or not signature.modifiers or row.known.keys:
        return None
    is_meant = row.is_own_name(name) or row.is_choice(at) or row.is_short_name(at)
    is_alone = signature.gatherer and sum(bool(row.bare(i)) for i in range(len(row.words))) == 1
    return None if signature.takes_any_word or is_meant or is_alone else ([], 1)


def _begins(row: Row, at: int) -> bool:
    return bool(row.name_length(at) or read_option(row, at))


def _may_drop(row: Row, at: int, end: int, *, follows_phrase: bool) -> bool:
    signature, after, last = row.signature, row.word(end), row.bare(end - 1)
    if signature.gatherer and last == "in" and not row.is_choice(end):
        return False  # It is short for Intuition.
    if signature.takes_any_word and at == 0 and (after.key or row.is_own_name(row.bare(end))):
        return False  # It is the value itself, as in `/gm dice on here`.
    is_cause = row.bare(at) in everyday.CAUSES and SIGNED.fullmatch(row.word(at - 1).text)
    if is_cause and not (row.known.keys or row.is_choice(end) or row.is_fighter(end)):
        return False  # The cover of `-2 for cover` must not count twice.
    if after.is_bare and read_option(row, end):
        return True
    if row.known.keys:  # Names and effects are prose: `Reiter auf Wolf`.
        return False
    if after.is_bare and not after.text[0].isalpha():
        is_amount = signature.gathers("sum") and last in everyday.BEFORE_AMOUNTS
        return is_amount or last in everyday.BEFORE_NUMBERS
    if signature.gatherer is None:
        return True
    if _CELL.fullmatch(after.text) and not row.is_fighter(end):
        return not (last in everyday.DIRECTIONS and _CELL.fullmatch(row.word(at - 1).text))
    is_opener = at == 0 and row.bare(0) in everyday.OPENERS and signature.modifiers
    is_known = row.is_fighter(end) or row.is_choice(end) or row.name_length(end)
    is_flag = row.is_own_name(row.bare(end)) or after.key is not None
    is_new = follows_phrase and row.bare(at) not in everyday.ARTICLES
    return bool(is_opener or is_known or is_flag or (is_new and after.text.isalnum()))
