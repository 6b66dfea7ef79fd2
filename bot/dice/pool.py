"""Work the modifiers of one pool, in the order in which they were written."""

from collections.abc import Callable, Iterable, Sequence

from bot.dice.results import PoolResult
from grammar.dice.limits import TOO_LARGE
from grammar.dice.tree import (
    Clamp,
    Count,
    Drop,
    Exact,
    Explode,
    Faces,
    Keep,
    Modifier,
    Reroll,
    Unique,
)

ANY_VALUE = range(-TOO_LARGE, TOO_LARGE)


def kept_ranks(pick: Keep | Drop, size: int) -> range:
    """Which of `size` values stay, counted from the lowest."""
    count = min(pick.count, size)
    if isinstance(pick, Drop):
        return range(count, size) if pick.end == "l" else range(size - count)
    if pick.end == "h":
        lowest = size - count
    elif pick.end == "l":
        lowest = 0
    else:
        lowest = (size - count) // 2
    return range(lowest, lowest + count)


def left_out(pick: Keep | Drop, values: Sequence[Exact], among: Iterable[int]) -> list[int]:
    """The indices, of those in `among`, that `pick` discards."""
    ranked = sorted(among, key=values.__getitem__)
    kept = kept_ranks(pick, len(ranked))
    return ranked[: kept.start] + ranked[kept.stop :]


def score(counts: Iterable[Count], value: int) -> int:
    return sum(count.score for count in counts if value in count.on.among(ANY_VALUE))


class PoolState:
    """A pool while it is being rolled. Extra dice fall in waves, after all earlier ones."""

    __slots__ = ("_counts", "_draw", "_dropped", "_exploded", "_faces", "_histories", "_values")

    def __init__(
        self, values: list[int], faces: Faces, draw: Callable[[int, Faces], list[int]]
    ) -> None:
        self._values = values
        self._faces = faces
        self._draw = draw
        self._dropped: set[int] = set()
        self._exploded: list[int] = []
        self._histories: dict[int, str] = {}
        self._counts: list[Count] = []

    def apply(self, modifier: Modifier) -> None:
        """Work one modifier. Sorting is left to the display, and counting to `settle`."""
        if isinstance(modifier, (Keep, Drop)):
            self._dropped.update(left_out(modifier, self._values, self._live()))
        elif isinstance(modifier, Explode):
            self._explode(modifier)
        elif isinstance(modifier, Reroll):
            self._reroll(modifier)
        elif isinstance(modifier, Unique):
            self._make_unique(modifier)
        elif isinstance(modifier, Clamp):
            self._clamp(modifier)
        elif isinstance(modifier, Count):
            self._counts.append(modifier)

    def settle(self) -> tuple[int, PoolResult]:
        """The total and the dice, once all modifiers are applied."""
        values, dropped = tuple(self._values), frozenset(self._dropped)
        scores = None
        if self._counts:
            by_value = {value: score(self._counts, value) for value in set(values)}
            scores = tuple(map(by_value.__getitem__, values))
        worth = scores or values
        total = sum(worth) - sum(map(worth.__getitem__, dropped))
        exploded = frozenset(self._exploded)
        return total, PoolResult(self._faces, values, dropped, exploded, self._histories, scores)

    def _live(self) -> Sequence[int]:
        indices = range(len(self._values))
        return [i for i in indices if i not in self._dropped] if self._dropped else indices

    def _add(self, count: int) -> range:
        first = len(self._values)
        self._values += self._draw(count, self._faces)
        return range(first, first + count)

    def _explode(self, explode: Explode) -> None:
        values, meets = self._values, explode.among(self._faces)
        wave = [index for index in self._live() if values[index] in meets]
        if explode.kind == "!!":
            self._compound(wave, meets)
            return
        if explode.kind == "ra":
            del wave[1:]
        while wave:
            self._exploded += wave
            extras = self._add(len(wave))
            wave = [i for i in extras if values[i] in meets] if explode.kind[0] == "!" else []
            if explode.kind == "!p":
                for index in extras:
                    self._change(index, values[index] - 1, "−1")

    def _compound(self, wave: list[int], meets: Faces) -> None:
        while wave:
            extras = list(zip(wave, self._draw(len(wave), self._faces), strict=True))
            for index, face in extras:
                self._change(index, self._values[index] + face, f"{face:+}")
            wave = [index for index, face in extras if face in meets]

    def _reroll(self, reroll: Reroll) -> None:
        meets = reroll.on.among(ANY_VALUE)
        fresh = self._live()
        while wave := [index for index in fresh if self._values[index] in meets]:
            self._dropped.update(wave)
            fresh = self._add(len(wave))
            if reroll.once:
                break

    def _make_unique(self, unique: Unique) -> None:
        meets = unique.on.among(ANY_VALUE) if unique.on else ANY_VALUE
        seen: set[int] = set()
        fresh = self._live()
        while fresh:
            repeated = []
            for index in fresh:
                if (value := self._values[index]) in seen and value in meets:
                    repeated.append(index)
                seen.add(value)
            self._dropped.update(repeated)
            fresh = self._add(len(repeated))
            if unique.once:
                break

    def _clamp(self, clamp: Clamp) -> None:
        nearest = max if clamp.bound == "min" else min
        for index in self._live():
            if nearest(self._values[index], clamp.limit) != self._values[index]:
                self._change(index, clamp.limit, f"→{clamp.limit}")

    def _change(self, index: int, value: int, step: str) -> None:
        self._histories[index] = self._histories.get(index, str(self._values[index])) + step
        self._values[index] = value
