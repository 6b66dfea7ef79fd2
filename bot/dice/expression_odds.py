"""The odds of a dice expression: by icepool where it can, else through the real roller."""

import math
import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

import icepool  # type: ignore[import-untyped]
from msgspec import structs

from bot.dice.arithmetic import FUNCTIONS, bounded, calculate, rounded
from bot.dice.odds import Distribution, distribution
from bot.dice.parsing import refusal
from bot.dice.pool import ANY_VALUE, kept_ranks, score
from bot.dice.rolled import roll
from bot.dice.source import Randomness
from grammar.dice import DiceError, Expression
from grammar.dice.limits import MAX_DICE
from grammar.dice.tree import (
    RELATIONS,
    Chain,
    Choice,
    Clamp,
    Count,
    Drop,
    Exact,
    Explode,
    Faces,
    FunctionCall,
    Group,
    Keep,
    Modifier,
    Name,
    Negative,
    Node,
    Number,
    Pool,
    Reroll,
    Roll,
    Sort,
    Unique,
)

_Die: TypeAlias = "icepool.Die[Exact]"

#: Each exploding die is cut off where this much is left; a thousand lose under 1e-9.
_NEGLIGIBLE = 1e-13
#: icepool recurses once for each die that it sums, and for each outcome that it ranks.
_DEEPEST_RECURSION = 250


def expression_distribution(
    expression: Expression,
    *,
    half_up: bool = False,
    seconds: float = 2.0,
    randomness: Randomness = os.urandom,
) -> Distribution[int]:
    """The totals of the first roll, in rising order. A comparison totals 1 or 0."""
    first = structs.replace(expression.rolls[0], times=1)
    calculator = _Calculator(seconds / 2)
    try:
        die = calculator.total(first, half_up)
    except _OutOfReach:
        single = replace(expression, rolls=(first,))
        found = distribution(
            lambda dice: roll(single, dice, half_up=half_up).total,
            seconds / 2 + calculator.seconds_left,
            randomness,
        )
        return Distribution(dict(sorted(found.p.items())), found.error)
    except DiceError as error:
        raise refusal(error, expression.source) from None
    ways = die.denominator()
    return Distribution({int(total): count / ways for total, count in die.items() if count})


class _OutOfReach(Exception):
    """icepool cannot express this, or would take too long."""


class _Calculator:
    """Builds icepool dice. Each step is priced before it starts, so the whole is bounded."""

    def __init__(self, seconds: float) -> None:
        self.seconds_left = seconds

    def total(self, roll: Roll, half_up: bool) -> _Die:
        value = self._die(roll.value)
        if roll.relation is None or roll.target is None:
            return self._map(lambda exact: rounded(exact, half_up), value)
        holds = RELATIONS[roll.relation]
        return self._map(lambda a, b: int(holds(a, b)), value, self._die(roll.target))

    def _pay(self, microseconds: float) -> None:
        if microseconds > self.seconds_left * 1e6:
            raise _OutOfReach
        self.seconds_left -= microseconds / 1e6

    def _map(self, function: Callable[..., "Exact | _Die"], *dice: _Die) -> _Die:
        bits = sum(die.denominator().bit_length() for die in dice)
        self._pay(math.prod(map(len, dice)) * (10 + bits / 100))
        return icepool.map(function, *dice, star=False)

    def _die(self, node: Node) -> _Die:
        if isinstance(node, Number):
            return icepool.Die([node.value])
        if isinstance(node, Pool):
            return self._computed_pool(node)
        if isinstance(node, Chain):
            die = self._die(node.members[0])
            for sign, member in zip(node.operators, node.members[1:], strict=True):
                die = self._calculate(die, sign, self._die(member))
            return die
        if isinstance(node, FunctionCall):
            return self._map(FUNCTIONS[node.function], *map(self._die, node.members))
        if isinstance(node, Choice):
            kept = kept_ranks(node.pick, len(node.members))
            members = map(self._die, node.members)
            return self._map(lambda *v: bounded(sum(sorted(v)[kept.start : kept.stop])), *members)
        assert not isinstance(node, Name), "parse() leaves no macro in a tree"
        return -self._die(node.inner) if isinstance(node, Negative) else self._die(node.inner)

    def _calculate(self, left: _Die, sign: str, right: _Die) -> _Die:
        if sign not in "+-" or not all(isinstance(value, int) for value in (*left, *right)):
            return self._map(lambda a, b: calculate(a, sign, b), left, right)
        bits = left.denominator().bit_length() + right.denominator().bit_length()
        self._pay(len(left) * len(right) * (0.5 + bits / 1_000))
        die = left + right if sign == "+" else left - right
        bounded(max(-die.min_outcome(), die.max_outcome()))
        return die

    def _computed_pool(self, pool: Pool) -> _Die:
        if isinstance(pool.sides, Group):
            raise _OutOfReach
        faces = pool.faces(pool.sides)
        if not isinstance(pool.count, Group):
            return self._pool(pool.count, faces, pool.modifiers)
        counts = self._die(pool.count)
        if any(count.denominator != 1 or not 0 <= count <= MAX_DICE for count in counts):
            raise _OutOfReach  # The roller has the words for it.
        return self._map(lambda count: self._pool(int(count), faces, pool.modifiers), counts)

    def _pool(self, count: int, faces: Faces, modifiers: Sequence[Modifier]) -> _Die:
        """Exact for modifiers that act die by die, followed by keeps or by one explosion."""
        self._pay(len(faces) * 10)
        die = fresh = icepool.Die(faces)
        counts = [modifier for modifier in modifiers if isinstance(modifier, Count)]
        steps = [modifier for modifier in modifiers if not isinstance(modifier, Count | Sort)]
        if steps and steps[0] == Unique(once=False) and not counts:
            return self._dealt(count, faces, steps[1:])
        while steps and (changed := self._die_by_die(steps[0], die, fresh, faces)) is not None:
            die, steps = changed, steps[1:]

        def worth(value: int) -> int:
            return score(counts, value) if counts else value

        match steps:
            case []:
                return self._sum(count, self._map(worth, die))
            case [Explode() as explode] if explode.kind != "ra":
                return self._sum(count, self._exploded(explode, die, fresh, faces, worth))
        picks = [step for step in steps if isinstance(step, Keep | Drop)]
        if counts or len(picks) < len(steps):
            raise _OutOfReach
        return self._picked(count, die, picks)

    def _die_by_die(self, step: Modifier, die: _Die, fresh: _Die, faces: Faces) -> "_Die | None":
        if isinstance(step, Clamp):
            nearest = max if step.bound == "min" else min
            return self._map(lambda value: nearest(value, step.limit), die)
        if isinstance(step, Reroll):
            meets = step.on.among(ANY_VALUE)
            again = fresh if step.once else icepool.Die([f for f in faces if f not in meets])
            self._pay(len(die) * len(again))
            return self._map(lambda value: again if value in meets else value, die)
        if isinstance(step, Explode) and step.kind == "!!":
            return self._exploded(step, die, fresh, faces, int)
        return None

    def _exploded(
        self, explode: Explode, die: _Die, fresh: _Die, faces: Faces, worth: Callable[[int], int]
    ) -> _Die:
        """What `die` and all the extra dice that it brings are worth together."""
        meets = explode.among(faces)
        penalty = int(explode.kind == "!p")

        def with_extras(first: _Die, penalty: int, extras: _Die) -> _Die:
            self._pay((len(meets) * 4 + 1) * len(extras) + 100)
            return self._map(lambda v: worth(v - penalty) + (extras if v in meets else 0), first)

        extras = self._map(lambda face: worth(face - penalty), fresh)
        if meets and explode.kind != "xo":
            for _ in range(math.ceil(math.log(_NEGLIGIBLE, len(meets) / len(faces)))):
                extras = with_extras(fresh, penalty, extras)
        return with_extras(die, 0, extras)

    def _sum(self, count: int, die: _Die) -> _Die:
        if count > _DEEPEST_RECURSION:
            half = self._sum(count // 2, die)
            return self._calculate(self._calculate(half, "+", half), "+", count % 2 @ die)
        if count > 1:
            bits = count * die.denominator().bit_length()
            self._pay(count**2 * _span(die) * len(die) * (0.25 + bits / 4_000))
        return count @ die

    def _dealt(self, count: int, faces: Faces, steps: Sequence[Modifier]) -> _Die:
        """Unique dice fall like cards from a deck, if no face is listed twice."""
        picks = [step for step in steps if isinstance(step, Keep | Drop)]
        is_deck = 0 < count <= len(faces) <= _DEEPEST_RECURSION and len(set(faces)) == len(faces)
        if not is_deck or len(picks) < len(steps):
            raise _OutOfReach
        self._pay(len(faces) * count**2 * (faces[-1] - faces[0] + 1) * 3)
        ranks = _ranks_left(count, picks)
        return icepool.Deck(faces).deal(count)[ranks.start : ranks.stop].sum()

    def _picked(self, count: int, die: _Die, picks: Sequence[Keep | Drop]) -> _Die:
        ranks = _ranks_left(count, picks)
        if len(ranks) in (0, count):
            return self._sum(len(ranks), die)
        if len(die) > _DEEPEST_RECURSION:
            raise _OutOfReach
        # icepool works inward from the nearer end, and skips the dice beyond the last it keeps.
        reach = min(ranks.stop, count - ranks.start)
        bits = count * die.denominator().bit_length()
        steps = len(die) * reach * (2 * _span(die) * reach + 10 * count)
        self._pay(steps * (1 + bits / 1_000))
        return die.pool(count)[ranks.start : ranks.stop].sum()


def _ranks_left(count: int, picks: Sequence[Keep | Drop]) -> range:
    ranks = range(count)
    for pick in picks:
        kept = kept_ranks(pick, len(ranks))
        ranks = ranks[kept.start : kept.stop]
    return ranks


def _span(die: _Die) -> float:
    return float(die.max_outcome() - die.min_outcome() + 1)
