"""Settling ties by rolling again."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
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


def roll_off(
    rivals: Sequence[T], rolls: Callable[[T], list[int]], roll: Callable[[T], int]
) -> bool:
    """Add to the rivals' `rolls` until they all differ, and say whether any was needed.

    In each pass, those who are still level roll in the order given. Earlier rolls stand, so a
    newcomer reorders nobody else.
    """
    rolled = False
    for made in range(MOST_ROLLS):
        sharing = Counter(tuple(rolls(rival)[:made]) for rival in rivals)
        for rival in rivals:
            own = rolls(rival)
            if len(own) == made and sharing[tuple(own)] > 1:
                own.append(roll(rival))
                rolled = True
    return rolled
