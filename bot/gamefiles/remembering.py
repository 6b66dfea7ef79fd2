"""Remembering what follows from a fighter's values alone, since a round asks for it very often."""

import threading
from collections.abc import Callable
from hashlib import blake2b
from typing import Any, TypeVar

import msgspec

from bot.combat.fight import NOT_FIGHTING
from bot.gamefiles.definition import SheetDefinition
from bot.gamefiles.state import FileFighter

T = TypeVar("T")

MOST_REMEMBERED = 4096

_results: dict[tuple[object, str, bytes], Any] = {}
_lock = threading.Lock()


def remembered(sheet: SheetDefinition, what: str, fighter: FileFighter, work: Callable[[], T]) -> T:
    """The result of `work`. The key is all that a formula can read, so it is never out of date."""
    is_in_fight = fighter.id > NOT_FIGHTING
    read = fighter.stats, fighter.effects, fighter.side, fighter.base_initiative, is_in_fight
    key = sheet.identity, what, blake2b(msgspec.json.encode(read), digest_size=16).digest()
    result: T | None = _results.get(key)
    if result is None:
        result = work()
        with _lock:
            _results[key] = result
            if len(_results) > MOST_REMEMBERED:
                del _results[next(iter(_results))]
    return result
