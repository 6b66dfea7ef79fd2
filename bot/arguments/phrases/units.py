"""A number whose unit tells its option: `20 Schritt`, `3 KR`, `7hp`."""

import re

from msgspec.structs import replace

from bot.arguments import everyday
from bot.arguments.kinds import Choice
from bot.arguments.names import fold
from bot.arguments.phrases.row import Read, Row
from bot.arguments.signs import DICE_START, SIGNED, halves
from grammar.command import Word

_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)?")
_WITH_UNIT = re.compile(rf"({_NUMBER.pattern})([^\W\d_]+)")


def unit_apart(row: Row, word: Word) -> list[Word]:
    """`20m` as `20 m`"""
    match = _WITH_UNIT.fullmatch(word.text) if word.is_bare else None
    if not match or not (_key_of_unit(row, fold(match[2])) or _is_points(row, fold(match[2]))):
        return [word]
    return list(halves(word, match.end(1)))


def is_unit_of(row: Row, at: int, key: str) -> bool:
    """As in `entfernung 20 Schritt`."""
    unit = row.bare(at)
    meant = _key_of_unit(row, unit) if unit in (*everyday.METRES, *everyday.UNITS) else None
    is_same = meant is not None and row.param(meant) is row.param(key) is not None
    return is_same and not _has_own_value(row, at)


def number_and_unit(row: Row, at: int) -> Read | None:
    number, unit = row.word(at), row.bare(at + 1)
    if not (unit and _is_amount(number)) or row.is_short_name(at + 1):
        return None
    if unit in everyday.FILLERS and row.is_fighter(at + 2):  # `d8 vs Orc`
        return None
    if _is_points(row, unit) and not row.is_own_name(unit):
        has_more = row.bare(at + 2) == "of" and _is_points(row, row.bare(at + 3))
        return [number], 4 if has_more else 2  # `8 points of damage`
    key = _key_of_unit(row, unit)
    is_for_next = row.is_own_name(unit) and SIGNED.fullmatch(row.word(at + 2).text)
    if is_for_next and unit not in everyday.UNITS:  # `Ork 2 attack +5`
        return None
    if key is None or _has_own_value(row, at + 1) or row.name_length(at + 1) > 1:
        return None
    return [replace(number, key=key, end=row.word(at + 1).end)], 2


def _key_of_unit(row: Row, unit: str) -> str | None:
    if unit in everyday.METRES:
        lengths = (key for key in ("entfernung", "felder") if row.is_own_name(key))
        keys = [*(key for key in lengths if row.kind(key).unit == "m"), "meter", "schritt"]
    else:
        keys = everyday.UNITS.get(unit, [])
    if row.known.keys and unit and (own := row.key_for(unit)):
        keys = [*keys, own]
    for key in filter(row.is_own_name, map(fold, keys)):
        kind = row.kind(key)
        if not (isinstance(kind, Choice) or kind.is_name):
            return key
    return None


def _is_points(row: Row, unit: str) -> bool:
    return row.signature.gathers("sum") and unit in everyday.POINTS


def _has_own_value(row: Row, at: int) -> bool:
    """In `Ork 2 hp 7` the 7 is for `hp`, but in `Ork 7 hp 15 ac` the 15 is for `ac`."""
    if not (row.key_for(row.bare(at)) and _is_amount(row.word(at + 1))):
        return False
    return not _key_of_unit(row, row.bare(at + 2)) or _has_own_value(row, at + 2)


def _is_amount(word: Word) -> bool:
    return word.is_bare and bool(_NUMBER.fullmatch(word.text) or DICE_START.match(word.text))
