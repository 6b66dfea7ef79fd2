"""An option without its colon: `finte 2`, `erschwert um 3`, `x3`, a weapon's bare name."""

import re
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from bot.arguments import everyday
from bot.arguments.kinds import DASHES, SWITCH, Choice, Kind
from bot.arguments.names import exact_form, fold, join_words
from bot.arguments.params import Arguments, ParamRole
from bot.arguments.phrases.row import NOTHING, Read, Row
from bot.arguments.phrases.units import is_unit_of, number_and_unit
from bot.arguments.signs import DICE_START, SIGNED
from bot.arguments.targets import LONGEST_UNQUOTED_NAME
from bot.wording import Refusal
from grammar.command import Word

TIMES = re.compile(r"[x×]([0-9]+)|([0-9]+)(?:[x×]|mal)")
_D20 = re.compile(r"[12]?[dw]20(?![0-9])", re.IGNORECASE)
_BY = ("um", "by")
_BEFORE_DIFFICULTY = (*_BY, "von", "of")
_ATTACK, _COUNT, _GAME, _WEAPON, _ZONE = "angriff", "anzahl", "spiel", "waffe", "zone"


def read_option(row: Row, at: int) -> Read | None:
    return (
        _difficulty(row, at)
        or _key_and_value(row, at)
        or number_and_unit(row, at)
        or _count(row, at)
        or _flag(row, at)
        or _weapon(row, at)
        or _bare_value(row, at)
    )


def with_known_key(row: Row, word: Word) -> Word:
    return replace(word, key=row.key_for(word.key) or word.key) if word.key else word


def read_long_key(row: Row, at: int) -> Read | None:
    """`Spot Hidden:60` and `Mit Tieren umgehen 3`, whose words mean nothing by themselves."""
    names: list[str] = []
    for end in range(at, at + LONGEST_UNQUOTED_NAME):
        word, after = row.word(end), row.word(end + 1)
        if not (word.key or row.bare(end)):
            break
        names.append(word.key or word.text)
        if end > at and " ".join(map(fold, names)) in row.known.keys:
            key, start = " ".join(names), row.word(at).start
            if word.key:
                return [replace(word, key=key, start=start)], len(names)
            if after.is_bare and after.text.isdecimal():
                return [replace(after, key=key, start=start)], len(names) + 1
        if word.key:
            break
    return None


def read_game(row: Row, at: int) -> Read | None:
    """`Das Schwarze Auge` for `dsa`"""
    is_due = at == 0 and row.param(_GAME)
    if not (length := row.run_among(at, set(everyday.GAME_TITLES)) if is_due else 0):
        return None
    title = join_words(row.words[:length])
    return [replace(title, text=everyday.GAME_TITLES[exact_form(title.text)])], length


def _key_and_value(row: Row, at: int) -> Read | None:
    """`finte 2`, `gegen den Schuss`, `ziel Ork 1`"""
    word, value = row.word(at), row.word(at + 1)
    key = row.key_for(word.text) if row.bare(at) else None
    if key is None or value is NOTHING or value.key is not None or row.is_new_name(at):
        return None
    if row.signature.is_flag(key) or not _takes(row, at, key):
        return None
    length = _value_length(row, at + 1, key)
    value = join_words(row.words[at + 1 : at + 1 + length])
    length += is_unit_of(row, at + 1 + length, key)
    return [replace(value, key=key, start=word.start)], 1 + length


def _takes(row: Row, at: int, key: str) -> bool:
    """Whether the word after `at` is the value of `key`."""
    value, param, kind, signature = row.word(at + 1), row.param(key), row.kind(key), row.signature
    is_signed = value.is_bare and SIGNED.fullmatch(value.text)
    is_shared = param is not None and param.module == Arguments.__module__
    if row.is_flag(at + 1) and not isinstance(kind, Choice):
        return False
    if signature.gathers("text") and (is_shared or kind.is_name):
        return False
    if param in (Arguments.targets, Arguments.actor):
        is_known = row.is_fighter(at + 1) or row.known.finds_sheet(value.text)
        return is_known or not (signature.gatherer or is_signed)
    if is_signed and param and param.role is ParamRole.POSITIONAL:
        return False  # `GE +2` is a modifier.
    if row.bare(at) in everyday.FILLERS and row.is_fighter(at + 1):
        return kind.is_name and row.is_own_name(row.bare(at))
    if row.is_choice(at) and (is_signed or not _fits(kind, value, key)):
        return False
    if kind is SWITCH:
        return value.text in SWITCH and not value.text.isdecimal()
    if kind.is_name and value.text.isdecimal() and row.known.may_begin_name(key):
        return False
    # A number out of range is still meant for it, and the refusal then gives the range.
    is_number = is_signed or value.text[:1].isdigit()
    return _fits(kind, value, key) or bool(is_number and not isinstance(kind, Choice))


def _value_length(row: Row, at: int, key: str) -> int:
    kind = row.kind(key)
    if kind.is_name:
        names = row.known.exact_weapons if fold(key) in (_WEAPON, "weapon") else set()
        return row.run_among(at, row.known.exact_fighters | names) or 1
    two = row.words[at : at + 2]
    is_pair = row.bare(at) and row.bare(at + 1) and kind.choices
    return 2 if is_pair and _fits(kind, join_words(two), key) else 1


def _flag(row: Row, at: int) -> Read | None:
    """`heimlich` for `geheim`. A fighter who is `blind` suffers from an effect."""
    word, name = row.word(at), row.bare(at)
    if name == "blind" and row.known.keys and row.signature.modifiers:
        others = (i for i in range(len(row.words)) if i != at and row.bare(i))
        is_only_name = all(row.is_fighter(i) or row.is_small(i) for i in others)
        return ([replace(word, quoted=True)], 1) if is_only_name else None
    key = row.key_for(name) if name and not row.is_own_name(name) else None
    if not (key and row.signature.is_flag(key)) or row.is_short_name(at):
        return None
    is_prose = row.signature.gathers("text") or row.known.keys
    return None if is_prose or row.is_choice(at) else ([replace(word, text=key)], 1)


def _weapon(row: Row, at: int) -> Read | None:
    """`Kurzbogen` for `waffe:Kurzbogen`"""
    if not row.bare(at) or row.is_small(at) or row.is_fighter(at):
        return None
    if not (length := row.run_among(at, row.known.exact_weapons)):
        return None
    return [replace(join_words(row.words[at : at + length]), key=_WEAPON)], length


def _bare_value(row: Row, at: int) -> Read | None:
    """A value whose form tells its option: an attack's dice, or where damage lands."""
    word, signature = row.word(at), row.signature
    if row.is_fighter(at):
        return None
    if signature.gathers("sum") and row.bare(at) and row.param(_ZONE):
        is_zone = not row.is_own_name(row.bare(at)) and _fits(row.kind(_ZONE), word, _ZONE)
        return ([replace(word, key=_ZONE)], 1) if is_zone else None
    if signature.gatherer or not DICE_START.match(word.text):
        return None
    params = [param for param in signature.params if param.kind.is_dice]
    if any(param.role is ParamRole.POSITIONAL for param in params):
        return None
    # Dice that are no d20 are damage, unless the attack itself could be rolled with them.
    keys = [param.names[0] for param in params]
    is_d20 = bool(_D20.match(word.text))
    if _ATTACK in keys and (is_d20 or _has_d20_before(row, at)):
        return [replace(word, key=_ATTACK if is_d20 else keys[-1])], 1
    is_damage = len(keys) == 1 and keys[0] in ("tp", "schaden") and not is_d20
    return ([replace(word, key=keys[0])], 1) if is_damage else None


def _has_d20_before(row: Row, at: int) -> bool:
    return any(_D20.match(word.text) for word in row.words[:at])


def _difficulty(row: Row, at: int) -> Read | None:
    """`erschwert um 3`, `um 3 erleichtert`, `mod +2`"""
    if not row.signature.modifiers or row.signature.gathers("sum") or row.known.keys:
        return None
    first = at + (row.bare(at) in _BY)
    if row.bare(first) in everyday.MODIFIER and not row.is_own_name(row.bare(first)):
        return ([], 1) if SIGNED.fullmatch(row.word(first + 1).text) else None
    if row.bare(first) in everyday.DIFFICULTY:
        named, last = first, first + 1 + (row.bare(first + 1) in _BEFORE_DIFFICULTY)
        number = row.word(last)
    else:
        number, named, last = row.word(first), first + 1, first + 1
        follows = row.word(last + 1 + (row.bare(last + 1) in _BEFORE_DIFFICULTY))
        if first == at and follows.is_bare and follows.text.lstrip("+-−–").isdecimal():
            return None  # `14 erschwert um 3`
        if first == at and not SIGNED.fullmatch(number.text) and at == 0:
            return None
    is_harder = everyday.DIFFICULTY.get(row.bare(named))
    digits = number.text.translate(DASHES).lstrip("+-")
    if is_harder is None or not (number.is_bare and digits.isdecimal()):
        return None
    sign = "+" if is_harder == row.known.plus_is_harder else "-"
    span = {"start": row.word(at).start, "end": row.word(last).end}
    return [Word(sign + digits, None, False, number.source, **span)], last + 1 - at


def _count(row: Row, at: int) -> Read | None:
    """`Goblin x3`, `3 Goblin`"""
    word = row.word(at)
    if not (row.known.keys and row.param(_COUNT)):
        return None
    if times := TIMES.fullmatch(word.text):
        return [replace(word, key=_COUNT, text=times[1] or times[2])], 1
    if word.text in ("x", "×") and at and row.word(at + 1).text.isdecimal():
        return [replace(row.word(at + 1), key=_COUNT, start=word.start)], 2
    after = row.word(at + 1)
    is_name = after.key is None and after.text[:1].isalpha() and not read_option(row, at + 1)
    if at == 0 and word.text.isdecimal() and is_name:
        return [replace(word, key=_COUNT)], 1 + (row.bare(1) in ("x", "mal"))
    return None


def _fits(kind: Kind[Any], value: Word, key: str) -> bool:
    with suppress(Refusal):
        kind.read(replace(value, key=key))
        return True
    return False
