"""Telling whether a change to a sheet is healing and nothing else."""

from copy import deepcopy
from typing import Any

from bot.combat.game import AnyGame
from bot.combat.rules import ChannelRules
from bot.combat.state import Track


def only_heals(game: AnyGame, rules: ChannelRules, before: Any, after: Any) -> bool:
    """Whether the stats differ only in lasting values, each of which has got better."""
    earlier = {each.key: each.value for each in game.sheet.lasting(rules, before)}
    restored = deepcopy(after)
    for each in list(game.sheet.lasting(rules, restored)):
        was = earlier.get(each.key, each.value)
        if was == each.value:
            continue
        if not _is_better(game, each.key, was, each.value):
            return False
        each.store(deepcopy(was))
    return bool(restored == before)


def _is_better(game: AnyGame, key: str, was: Any, now: Any) -> bool:
    if isinstance(was, Track):
        return bool(now.full == was.full and now.now >= was.now)
    if key in game.health.healing_raises:
        return _is_at_most(was, now)
    return key in game.health.healing_lowers and _is_at_most(now, was)


def _is_at_most(small: Any, large: Any) -> bool:
    if isinstance(small, dict):
        return all(count <= large.get(key, 0) for key, count in small.items())
    return bool((small or 0) <= (large or 0))
