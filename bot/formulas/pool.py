"""Dice that have fallen, as a formula sees them."""

from collections import Counter
from collections.abc import Hashable, Iterable
from typing import NamedTuple

from bot.dice.handful import Fits, Handful, SingleFaces
from bot.formulas.wording import say
from bot.wording import Joined, Refusal, Value, commas


class Part(NamedTuple):
    dice: Handful
    #: -1 for the d4 of `1d8-1d4`. Only the sum heeds it.
    sign: int = 1


class Pool:
    """A die's value is its total with all explosions; `single_faces` takes them apart.

    In odds a pool is drawn only as far as it is asked. There `faces` is empty and `worded` shows
    no dice.
    """

    __slots__ = ("bonus", "parts", "seen_total")

    def __init__(self, parts: Iterable[Part] = (), bonus: int = 0) -> None:
        self.parts, self.bonus = tuple(parts), bonus
        #: None in odds, where the sum is a draw of its own.
        self.seen_total: int | None = None
        if all(dice.is_seen() for dice, _ in self.parts):
            self.seen_total = self.total()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Pool) and self._state() == other._state()

    def __hash__(self) -> int:
        return hash(self._state())

    def __repr__(self) -> str:
        return f"Pool({self.faces}, bonus={self.bonus})"

    @property
    def faces(self) -> tuple[int, ...]:
        """Every face, die by die. For show only."""
        return tuple([face for _, faces in self._seen() for face in faces])

    def worded(self) -> Value:
        """`3, 6+2, 1`, and a fixed part behind them."""
        if not self.bonus:
            return self.worded_faces()
        is_fixed = not self.faces
        return (
            self.bonus
            if is_fixed
            else say("with_bonus", dice=self.worded_faces(), bonus=self.bonus)
        )

    def worded_faces(self) -> Value:
        dice: list[Value] = [
            Joined(tuple([sign * face for face in faces]), "+") if faces[1:] else sign * faces[0]
            for sign, faces in self._seen()
        ]
        return commas(dice) if dice else say("no_dice")

    def total(self) -> int:
        if self.seen_total is not None:
            return self.seen_total
        total = self.bonus
        for dice, sign in self.parts:
            total += sign * dice.tally(int)
        return total

    def size(self) -> int:
        return sum(dice.size() for dice, _ in self.parts)

    def is_one_unseen_die(self) -> bool:
        if len(self.parts) != 1:
            return False
        dice, sign = self.parts[0]
        return sign > 0 and not dice.is_seen() and dice.size() == 1

    def count(self, fits: Fits) -> int:
        return sum(dice.tally(fits) for dice, _ in self.parts)

    def at(self, position: int) -> int:
        """Counted from 1."""
        for dice, _ in self.parts:
            if 1 <= position <= dice.size():
                return dice.at(position - 1)
            position -= dice.size()
        raise Refusal(say("wrong.position"))

    def first(self) -> int:
        """The first die's face before it exploded; 0 without dice."""
        return next((d.die.faces_of(d.at(0))[0] for d, _ in self.parts if d.size()), 0)

    def kept_sum(self, count: int, *, highest: bool) -> int:
        if len(self.parts) == 1:
            return self.parts[0].dice.kept_sum(count, highest=highest)
        return sum(self._ranked(count, highest=highest))

    def matches(self) -> int:
        if len(self.parts) == 1:
            return self.parts[0].dice.matches()
        return max(Counter(self._ranked(self.size(), highest=True)).values(), default=0)

    def single_faces(self) -> "Pool":
        parts = (Part(SingleFaces(d) if d.die.explodes else d, sign) for d, sign in self.parts)
        return Pool(parts, self.bonus)

    def _ranked(self, count: int, *, highest: bool) -> list[int]:
        best = [total for dice, _ in self.parts for total in dice.ranked(count, highest=highest)]
        return sorted(best, reverse=highest)[:count]

    def _seen(self) -> list[tuple[int, tuple[int, ...]]]:
        return [
            (sign, dice.die.faces_of(total))
            for dice, sign in self.parts
            if dice.is_seen()
            for total in dice.totals()
        ]

    def _state(self) -> Hashable:
        return self.bonus, *((dice.state(), sign) for dice, sign in self.parts)
