"""The odds of any function of dice, found by running it down every branch.

Play and odds run the same function, so they cannot drift apart.
"""

import heapq
import math
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from time import thread_time
from typing import Generic, TypeAlias, TypeVar

from bot.dice.source import Dice, RandomDice, Randomness, Throw

T = TypeVar("T", bound=Hashable)

#: The values that a draw can give, each with its probability.
_Options: TypeAlias = Sequence[tuple[int, float]]

#: Endless branches are followed until this little probability is left.
_NEGLIGIBLE = 5e-10
_NEGLIGIBLE_IN_A_THROW = 1e-14
_MOST_BRANCHES = 400_000
_RUNS_BEFORE_ESTIMATE = 32
_FEWEST_SAMPLES = 100
_SHARE_FOR_ENUMERATING = 0.7


@dataclass(frozen=True, slots=True)
class Distribution(Generic[T]):
    p: dict[T, float]
    #: None when exact. When sampled, the most that the standard error of any chance can be.
    error: float | None = None


def distribution(
    decide: Callable[[Dice], T], seconds: float = 2.0, randomness: Randomness = os.urandom
) -> Distribution[T]:
    """The probability of each result of `decide`, which must be pure.

    Exact if that fits into `seconds` of processor time, else sampled.
    """
    start = thread_time()
    try:
        return Distribution(_enumerate(decide, start + seconds * _SHARE_FOR_ENUMERATING))
    except _TooLarge:
        return _sample(decide, RandomDice(randomness), start + seconds)


class _TooLarge(Exception):
    pass


class _Branch(Dice):
    """Replays the draws of a path, then goes on and notes each turning that it did not take."""

    def __init__(self, path: tuple[int, ...], weight: float, walk: "_Walk") -> None:
        self.weight = weight
        self._path = path
        self._drawn = 0
        self._walk = walk

    def roll(self, count: int, sides: int, purpose: str, lowest: int = 1) -> list[int]:
        options = _faces(sides, lowest)
        return [self._draw(options) for _ in range(count)]

    def throw(self, count: int, sides: int, purpose: str, *, explode: bool = False) -> Throw:
        return Throw(self._draw(_totals(count, sides, explode)))

    def _draw(self, options: _Options) -> int:
        if self._drawn == len(self._path):
            # Always taking the first option would never get past "reroll ones".
            [(taken, chance)] = self._walk.random.choices(options, [p for _, p in options])
            for value, p in options:
                if value != taken:
                    self._walk.postpone((*self._path, value), self.weight * p)
            self._path += (taken,)
            self.weight *= chance
        self._drawn += 1
        return self._path[self._drawn - 1]


class _Walk:
    """The paths that are still to be run, likeliest first."""

    def __init__(self) -> None:
        self.random = Random(0)
        self._waiting: list[tuple[float, tuple[int, ...]]] = [(-1.0, ())]

    def postpone(self, path: tuple[int, ...], weight: float) -> None:
        if len(self._waiting) > _MOST_BRANCHES or weight < _NEGLIGIBLE**5:
            raise _TooLarge
        heapq.heappush(self._waiting, (-weight, path))

    def next_branch(self) -> _Branch | None:
        if not self._waiting:
            return None
        weight, path = heapq.heappop(self._waiting)
        return _Branch(path, -weight, self)


def _enumerate(decide: Callable[[Dice], T], deadline: float) -> dict[T, float]:
    p: defaultdict[T, float] = defaultdict(float)
    walk = _Walk()
    runs, covered = 0, 0.0
    while covered < 1 - _NEGLIGIBLE and (branch := walk.next_branch()):
        outcome = decide(branch)
        p[outcome] += branch.weight
        covered += branch.weight
        runs += 1
        is_hopeless = runs >= _RUNS_BEFORE_ESTIMATE and runs > covered * _MOST_BRANCHES * 10
        if is_hopeless or thread_time() > deadline:
            raise _TooLarge
    return dict(p)


def _sample(decide: Callable[[Dice], T], dice: Dice, deadline: float) -> Distribution[T]:
    seen: Counter[T] = Counter()
    runs = 0
    while runs < _FEWEST_SAMPLES or thread_time() < deadline:
        seen[decide(dice)] += 1
        runs += 1
    return Distribution({outcome: n / runs for outcome, n in seen.items()}, 0.5 / math.sqrt(runs))


@lru_cache(maxsize=64)
def _faces(sides: int, lowest: int) -> _Options:
    if sides > _MOST_BRANCHES // 10:
        raise _TooLarge
    return [(face, 1 / sides) for face in range(lowest, lowest + sides)]


@lru_cache(maxsize=256)
def _totals(count: int, sides: int, explode: bool) -> _Options:
    die = _exploding(sides) if explode and sides > 1 else _faces(sides, 1)
    if (count * len(die)) ** 2 > _MOST_BRANCHES * 20:
        raise _TooLarge
    totals: _Options = [(0, 1.0)]
    for _ in range(count):
        sums: defaultdict[int, float] = defaultdict(float)
        for total, p in totals:
            for face, q in die:
                sums[total + face] += p * q
        totals = [(total, p) for total, p in sums.items() if p > _NEGLIGIBLE_IN_A_THROW**2]
    return totals


def _exploding(sides: int) -> _Options:
    depth = math.ceil(-math.log(_NEGLIGIBLE_IN_A_THROW, sides))
    return [
        (tops * sides + face, p / sides**tops)
        for tops in range(depth)
        for face, p in _faces(sides, 1)[:-1]
    ]
