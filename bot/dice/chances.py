"""The arithmetic behind `bot.dice.unseen`: what dice may still show, given what is known."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from operator import add, sub
from time import thread_time
from typing import NamedTuple, TypeAlias, TypeVar

from bot.dice.handful import Die, Score

T = TypeVar("T")

#: What a draw can give, each with its probability.
Options: TypeAlias = Sequence[tuple[T, float]]
#: One number for each score that has been asked for.
_Tallies: TypeAlias = tuple[int, ...]

_NEGLIGIBLE = 1e-14
_NEGLIGIBLE_TALLIES = 1e-22
_MOST_TALLIES = 50_000
_STEPS_BETWEEN_LOOKS = 2_000


class TooLarge(Exception):
    """The odds cannot be enumerated, and are sampled."""


class Rest(NamedTuple):
    """Dice whose totals are still open: they lie from `low` to `high`, and reach `tallies`."""

    die: Die
    size: int
    low: float = -math.inf
    high: float = math.inf
    scores: tuple[Score, ...] = ()
    tallies: _Tallies = ()

    def without(self, total: int, count: int) -> "Rest":
        taken = (count * score(total) for score in self.scores)
        return self._replace(size=self.size - count, tallies=tuple(map(sub, self.tallies, taken)))


class Chances:
    """Serves one search for odds: it remembers each answer, and gives up at the deadline."""

    def __init__(self, deadline: float) -> None:
        self.deadline = deadline
        self._steps = 0
        self.die_totals = cache(die_totals)
        self.with_tally = cache(self._with_tally)
        self.any_die = cache(self._any_die)
        self.extremes = cache(self._extremes)
        self.kept_sums = cache(self._kept_sums)
        self.largest_sets = cache(self._largest_sets)
        self._joint = cache(self._added_up)

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > _STEPS_BETWEEN_LOOKS:
            self._steps = 0
            if thread_time() > self.deadline:
                raise TooLarge

    def _with_tally(self, rest: Rest, score: Score) -> Options[Rest]:
        """The same dice, with one more tally known."""
        scores = (*rest.scores, score)
        joint = self._joint(rest.die, rest.size, rest.low, rest.high, scores)
        self.spend(len(joint))
        return in_proportion(
            (rest._replace(scores=scores, tallies=tallies), p)
            for tallies, p in joint.items()
            if tallies[:-1] == rest.tallies
        )

    def _any_die(self, rest: Rest) -> Options[tuple[int, Rest]]:
        """One die's total, with what remains."""
        totals = self._between(rest.die, rest.low, rest.high)
        after = [(total, rest.without(total, 1), p) for total, p in totals]
        return in_proportion(((total, left), p * self._chance(left)) for total, left, p in after)

    def _extremes(self, rest: Rest, highest: bool) -> Options[tuple[int, int, Rest]]:
        """The highest or lowest total and how many dice have it, with what remains."""
        options = []
        for total, p in self._between(rest.die, rest.low, rest.high):
            others = rest._replace(high=total - 1) if highest else rest._replace(low=total + 1)
            for count in range(1, rest.size + 1):
                left = others.without(total, count)
                weight = math.comb(rest.size, count) * p**count * self._chance(left)
                options.append(((total, count, left), weight))
        return in_proportion(options)

    def _kept_sums(self, die: Die, size: int, kept: int, highest: bool) -> Options[int]:
        """The sum of the `kept` best, found by dealing out the totals from the best down."""
        totals = sorted(self.die_totals(die), reverse=highest)
        sums: defaultdict[int, float] = defaultdict(float)
        dealing = {(0, 0): 1.0}
        for index, (total, p) in enumerate(totals):
            worse = sum(q for _, q in totals[index + 1 :])
            further: defaultdict[tuple[int, int], float] = defaultdict(float)
            for (dealt, so_far), weight in dealing.items():
                self.spend(size)
                for count in range(size - dealt + 1):
                    chance = weight * math.comb(size - dealt, count) * p**count
                    if dealt + count >= kept:
                        others = worse ** (size - dealt - count)
                        sums[so_far + (kept - dealt) * total] += chance * others
                    elif chance > _NEGLIGIBLE_TALLIES:
                        further[dealt + count, so_far + count * total] += chance
            dealing = further
        return in_proportion(sums.items())

    def _largest_sets(self, die: Die, size: int) -> Options[int]:
        """How many dice the commonest total has."""
        dealing = {(0, 0): 1.0}
        for _, p in self.die_totals(die):
            further: defaultdict[tuple[int, int], float] = defaultdict(float)
            for (dealt, largest), weight in dealing.items():
                self.spend(size)
                for count in range(size - dealt + 1):
                    chance = weight * math.comb(size - dealt, count) * p**count
                    further[dealt + count, max(largest, count)] += chance
            dealing = further
        return in_proportion((largest, p) for (n, largest), p in dealing.items() if n == size)

    def _chance(self, rest: Rest) -> float:
        """That so many dice fall as is known of these."""
        self.spend(10)
        if not rest.size:
            return float(not any(rest.tallies))
        joint = self._joint(rest.die, rest.size, rest.low, rest.high, rest.scores)
        return joint.get(rest.tallies, 0.0)

    def _added_up(
        self, die: Die, size: int, low: float, high: float, scores: tuple[Score, ...]
    ) -> dict[_Tallies, float]:
        """The chance that all dice lie from `low` to `high`, by the tallies that they reach."""
        one: defaultdict[_Tallies, float] = defaultdict(float)
        for total, p in self._between(die, low, high):
            one[tuple(score(total) for score in scores)] += p
        reached: dict[_Tallies, float] = {(0,) * len(scores): 1.0}
        for _ in range(size):
            further: defaultdict[_Tallies, float] = defaultdict(float)
            least = sum(reached.values()) * sum(one.values()) * _NEGLIGIBLE_TALLIES
            for tallies, p in reached.items():
                self.spend(len(one))
                for step, q in one.items():
                    if p * q > least:
                        further[tuple(map(add, tallies, step))] += p * q
                if len(further) > _MOST_TALLIES:
                    raise TooLarge
            reached = further
        return reached

    def _between(self, die: Die, low: float, high: float) -> Options[int]:
        totals = self.die_totals(die)
        self.spend(len(totals))
        return [(total, p) for total, p in totals if low <= total <= high]


def in_proportion(weights: Iterable[tuple[T, float]]) -> Options[T]:
    listed = list(weights)
    if not (whole := sum(weight for _, weight in listed)):
        raise TooLarge
    return [(each, weight / whole) for each, weight in listed if weight > whole * _NEGLIGIBLE]


def die_totals(die: Die) -> Options[int]:
    """An exploding die is cut off where what is left is negligible."""
    if not die.explodes:
        return [(die.lowest + step, 1 / die.sides) for step in range(die.sides)]
    depth = math.ceil(-math.log(_NEGLIGIBLE, die.sides))
    return [
        (tops * die.sides + face, 1 / die.sides ** (tops + 1))
        for tops in range(depth)
        for face in range(1, die.sides)
    ]
