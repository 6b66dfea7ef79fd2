"""Settling ties by rolling again."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from itertools import combinations
from typing import TypeVar

T = TypeVar("T")

#: Dice of one side would tie for ever.
MOST_ROLLS = 11


def tied_pairs(rivals: Iterable[T], standing: Callable[[T], Hashable]) -> Iterator[tuple[T, T]]:
    """Every two that have the same standing."""
    groups: defaultdict[Hashable, list[T]] = defaultdict(list)
    for rival in rivals:
        groups[standing(rival)].append(rival)
    return (pair for group in groups.values() for pair in combinations(group, 2))


def roll_off(one: T, other: T, rolls: Callable[[T], list[int]], roll: Callable[[T], int]) -> bool:
    """Add to the `rolls` of both until they differ, and say whether any was needed.

    Earlier rolls stand, so a newcomer reorders nobody else.
    """
    rolled = False
    while all(a == b for a, b in zip(rolls(one), rolls(other), strict=False)):
        behind = min(one, other, key=lambda rival: len(rolls(rival)))
        if len(rolls(behind)) >= MOST_ROLLS:
            break
        rolls(behind).append(roll(behind))
        rolled = True
    return rolled
