"""The odds of any function of dice, found by running it down every branch.

Play and odds run the same function, so they cannot drift apart.
"""

import heapq
import math
import os
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from time import thread_time
from typing import Any, Generic, NamedTuple, TypeVar

from bot.dice.chances import Chances, Options, TooLarge, die_totals
from bot.dice.handful import Die, Handful
from bot.dice.source import Dice, RandomDice, Randomness, Throw
from bot.dice.unseen import Drawer, Unseen

T = TypeVar("T", bound=Hashable)
R = TypeVar("R")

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
    walk = _Walk(Chances(start + seconds * _SHARE_FOR_ENUMERATING), {})
    try:
        return Distribution(_enumerate(decide, walk))
    except TooLarge:
        return _sample(decide, RandomDice(randomness), start + seconds)


class _OutOfTurn(TooLarge):
    """Dice were asked inside a stage that they did not fall in, or after their own."""


class _Stage(NamedTuple):
    results: Options[Any]
    #: Whether they hold unseen dice, of which each branch needs its own.
    has_dice: bool


class _Branch(Dice):
    """Replays the draws of a path, then goes on and notes each turning that it did not take."""

    def __init__(self, path: tuple[int, ...], weight: float, walk: "_Walk") -> None:
        self.weight, self.chances = weight, walk.chances
        self._path = path
        self._drawn = 0
        self._walk = walk
        self._is_waiting = False

    def roll(self, count: int, sides: int, purpose: str, lowest: int = 1) -> list[int]:
        options = _faces(sides, lowest)
        return [self.pick(options) for _ in range(count)]

    def throw(self, count: int, sides: int, purpose: str, *, explode: bool = False) -> Throw:
        return Throw(self.pick(_totals(count, sides, explode)))

    def handful(self, count: int, die: Die, purpose: str) -> Handful:
        return Unseen(die, count, self)

    def stage(self, key: Hashable, roll: Callable[[Dice], R]) -> R:
        stages = self._walk.stages
        if key not in stages:
            stages[key] = self._enumerated(roll)
        if (stage := stages[key]) is None:
            return roll(self)
        result: R = self.pick(stage.results)
        memo: dict[Any, Any] = {Drawer: self}
        return deepcopy(result, memo) if stage.has_dice else result

    def pick(self, options: Options[R]) -> R:
        if self._is_waiting:
            raise _OutOfTurn
        if self._drawn == len(self._path):
            self.chances.spend(len(options))
            # Always taking the first option would never get past "reroll ones".
            [taken] = self._walk.random.choices(range(len(options)), [p for _, p in options])
            for index, (_, p) in enumerate(options):
                if index != taken:
                    self._walk.postpone((*self._path, index), self.weight * p)
            self._path += (taken,)
            self.weight *= options[taken][1]
        self._drawn += 1
        return options[self._path[self._drawn - 1]][0]

    def check_turn(self) -> None:
        if self._is_waiting or self._walk.running is not self:
            raise _OutOfTurn
        self.chances.spend(10)

    def note_compared(self) -> None:
        if self._is_waiting:
            raise _OutOfTurn
        self._walk.has_compared_dice = True

    def _enumerated(self, roll: Callable[[Dice], Any]) -> _Stage | None:
        """None if it reads dice that fell before it, and so cannot be taken by itself."""
        walk = _Walk(self.chances, self._walk.stages)
        self._is_waiting = True
        try:
            p = _enumerate(roll, walk)
        except _OutOfTurn:
            return None
        finally:
            self._is_waiting = False
        covered = sum(p.values())
        return _Stage([(each, q / covered) for each, q in p.items()], walk.has_compared_dice)


class _Walk:
    """The paths that are still to be run, likeliest first."""

    def __init__(self, chances: Chances, stages: dict[Hashable, _Stage | None]) -> None:
        self.chances, self.stages = chances, stages
        self.random = Random(0)
        self.running: _Branch | None = None
        self.has_compared_dice = False
        self._waiting: list[tuple[float, tuple[int, ...]]] = [(-1.0, ())]

    def postpone(self, path: tuple[int, ...], weight: float) -> None:
        if len(self._waiting) > _MOST_BRANCHES or weight < _NEGLIGIBLE**5:
            raise TooLarge
        heapq.heappush(self._waiting, (-weight, path))

    def next_branch(self) -> _Branch | None:
        if not self._waiting:
            return None
        weight, path = heapq.heappop(self._waiting)
        self.running = _Branch(path, -weight, self)
        return self.running


def _enumerate(decide: Callable[[Dice], T], walk: _Walk) -> dict[T, float]:
    p: defaultdict[T, float] = defaultdict(float)
    runs, covered = 0, 0.0
    while covered < 1 - _NEGLIGIBLE and (branch := walk.next_branch()):
        outcome = decide(branch)
        p[outcome] += branch.weight
        covered += branch.weight
        runs += 1
        is_hopeless = runs >= _RUNS_BEFORE_ESTIMATE and runs > covered * _MOST_BRANCHES * 10
        if is_hopeless or thread_time() > walk.chances.deadline:
            raise TooLarge
    walk.running = None
    return dict(p)


def _sample(decide: Callable[[Dice], T], dice: Dice, deadline: float) -> Distribution[T]:
    seen: Counter[T] = Counter()
    runs = 0
    while runs < _FEWEST_SAMPLES or thread_time() < deadline:
        seen[decide(dice)] += 1
        runs += 1
    return Distribution({outcome: n / runs for outcome, n in seen.items()}, 0.5 / math.sqrt(runs))


@lru_cache(maxsize=64)
def _faces(sides: int, lowest: int) -> Options[int]:
    if sides > _MOST_BRANCHES // 10:
        raise TooLarge
    return [(face, 1 / sides) for face in range(lowest, lowest + sides)]


@lru_cache(maxsize=256)
def _totals(count: int, sides: int, explode: bool) -> Options[int]:
    die = _faces(sides, 1)
    if explode and sides > 1:
        die = die_totals(Die(sides, explodes=True))
    if (count * len(die)) ** 2 > _MOST_BRANCHES * 20:
        raise TooLarge
    totals: Options[int] = [(0, 1.0)]
    for _ in range(count):
        sums: defaultdict[int, float] = defaultdict(float)
        for total, p in totals:
            for face, q in die:
                sums[total + face] += p * q
        totals = [(total, p) for total, p in sums.items() if p > _NEGLIGIBLE_IN_A_THROW**2]
    return totals
