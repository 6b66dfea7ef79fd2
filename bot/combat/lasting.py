"""The values that outlast a fight, and merging a fighter's with its sheet's.

A fighter is a copy of a sheet, and both can change: the fight wounds the copy, while the sheet
is healed in a pause or earns XP in another channel. So the fighter remembers the sheet's values
as they were, and a merge counts what has changed on either side since.
"""

from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import msgspec

from bot.combat.state import Track


@dataclass(frozen=True, slots=True)
class Lasting:
    """One value that outlasts a fight. Its key is stored, and pairs it with the other side's."""

    key: str
    value: Any
    store: Callable[[Any], None]
    #: Whether changes on both sides add up. If not, the fighter's value wins.
    adds_up: bool = False
    #: The least that adding up may leave.
    lowest: int | None = None
    #: For a track: a full one whose maximum is raised gains those points in the fight too.
    grows: bool = False


def count(key: str, holder: object, attribute: str, lowest: int | None = 0) -> Lasting:
    """A number, or a dict of numbers, whose changes add up: XP, ammunition, wounds by zone."""
    store = partial(setattr, holder, attribute)
    return Lasting(key, getattr(holder, attribute), store, adds_up=True, lowest=lowest)


def points(
    key: str, holder: object, attribute: str, lowest: int | None = None, *, grows: bool = False
) -> Lasting:
    """A `Track`. Its losses and gains add up, and the sheet keeps its own maximum."""
    return replace(count(key, holder, attribute, lowest), grows=grows)


def state(key: str, holder: object, attribute: str) -> Lasting:
    """A value that can only be one thing or another: broken, unconscious, dead."""
    return Lasting(key, getattr(holder, attribute), partial(setattr, holder, attribute))


def snapshot(values: Iterable[Lasting]) -> dict[str, Any]:
    return {each.key: _plain(each.value) for each in values}


def merge(
    fighter: Iterable[Lasting],
    sheet: Iterable[Lasting],
    base: Mapping[str, Any],
    *,
    onto_sheet: bool,
) -> bool:
    """Give the fighter what changed on the sheet since the snapshot `base`; say if anything did.

    With `onto_sheet`, the sheet also gets what changed in the fight.
    """
    fighters_values, has_news = {each.key: each for each in fighter}, False
    for theirs in list(sheet):
        if (ours := fighters_values.get(theirs.key)) is None:
            continue
        value, present = ours.value, _plain(theirs.value)
        if (before := base.get(theirs.key, present)) != present:
            value, has_news = _merged(ours, theirs.value, before), True
            ours.store(deepcopy(value))
        if isinstance(value, Track) and (full := theirs.value.full):
            value = Track(min(value.now, full), full)
        if onto_sheet and value != theirs.value:
            theirs.store(deepcopy(value))
    return has_news


def _merged(ours: Lasting, theirs: Any, before: Any) -> Any:
    if _plain(ours.value) == before:
        return theirs
    if not ours.adds_up:
        return ours.value
    return _added(ours.value, theirs, before, ours.lowest, ours.grows)


def _added(ours: Any, theirs: Any, before: Any, lowest: int | None, grows: bool = False) -> Any:
    match ours, theirs, before:
        case int(), int(), int():
            added = ours + theirs - before
            return added if lowest is None else max(lowest, added)
        case Track(), Track(), {"now": int(now), "full": int(full)}:
            # A higher maximum lifts a full track with it, which heals no wound of the fight.
            stayed_full = now == full and theirs.now == theirs.full
            gained = 0 if stayed_full and not grows else theirs.now - now
            most = ours.full if theirs.full == full else theirs.full
            return Track(min(_added(ours.now, gained, 0, lowest), most), most)
        case dict(), dict(), dict():
            earlier = {key: before.get(_plain_key(key), 0) for key in ours | theirs}
            sums = {
                key: _added(ours.get(key, 0), theirs.get(key, 0), was, lowest)
                for key, was in earlier.items()
            }
            return {key: n for key, n in sums.items() if n or (key in ours and key in theirs)}
    return ours  # One side does not count it at all.


def _plain(value: Any) -> Any:
    """The value as it would load from JSON, so that it compares equal to a stored snapshot."""
    if value is None or type(value) in (int, bool, str):
        return value
    return msgspec.json.decode(msgspec.json.encode(value))


def _plain_key(key: Any) -> str:
    """Stored, a number or an enum that keys a dict is text."""
    return str(_plain(key))
