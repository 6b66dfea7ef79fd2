"""Walk a syntax tree and roll it."""

from functools import partial

from bot.dice.arithmetic import FUNCTIONS, bounded, calculate, rounded
from bot.dice.pool import PoolState, left_out
from bot.dice.results import Outcome, PoolResult, Result
from bot.dice.source import Dice
from grammar.dice.errors import DiceError
from grammar.dice.limits import MAX_DICE, MAX_SIDES
from grammar.dice.modifiers import fault
from grammar.dice.tree import (
    RELATIONS,
    Chain,
    Choice,
    Faces,
    FunctionCall,
    Group,
    Name,
    Negative,
    Node,
    Number,
    Pool,
    Roll,
)


class Roller:
    """Rolls for one message, whose rolls share the limit on dice."""

    __slots__ = ("_dice", "_dice_left", "_half_up", "_purpose")

    def __init__(self, dice: Dice, purpose: str, half_up: bool) -> None:
        self._dice = dice
        self._purpose = purpose
        self._half_up = half_up
        self._dice_left = MAX_DICE

    def outcome(self, roll: Roll) -> Outcome:
        result = self._result(roll.value)
        if roll.relation is None or roll.target is None:
            return Outcome(roll, rounded(result.value, self._half_up), result)
        target = self._result(roll.target)
        holds = RELATIONS[roll.relation](result.value, target.value)
        return Outcome(roll, int(holds), result, target)

    def _result(self, node: Node) -> Result:
        if isinstance(node, Pool):
            return self._pool(node)
        if isinstance(node, Number):
            return Result(node, node.value)
        if isinstance(node, Chain):
            return self._chain(node)
        if isinstance(node, (Choice, FunctionCall)):
            return self._combine(node)
        assert not isinstance(node, Name), "parse() leaves no macro in a tree"
        inner = self._result(node.inner)
        return Result(node, -inner.value if isinstance(node, Negative) else inner.value, (inner,))

    def _chain(self, chain: Chain) -> Result:
        parts = tuple([self._result(member) for member in chain.members])
        value = parts[0].value
        for index, sign in enumerate(chain.operators, 1):
            value = calculate(value, sign, parts[index].value)
        return Result(chain, value, parts)

    def _combine(self, node: Choice | FunctionCall) -> Result:
        parts = tuple(map(self._result, node.members))
        values = [part.value for part in parts]
        if isinstance(node, FunctionCall):
            return Result(node, bounded(FUNCTIONS[node.function](*values)), parts)
        dropped = frozenset(left_out(node.pick, values, range(len(values))))
        total = sum(value for index, value in enumerate(values) if index not in dropped)
        return Result(node, bounded(total), parts, dropped=dropped)

    def _pool(self, pool: Pool) -> Result:
        count, sides = pool.count, pool.sides
        parts: tuple[Result, ...] = ()
        if isinstance(count, Group):
            parts = (self._result(count),)
            count = self._computed_count(parts[0])
        if isinstance(sides, Group):
            parts = (*parts, self._result(sides))
            sides = self._computed_sides(parts[-1])
        faces = pool.faces(sides)
        if parts:  # Only now is all known that the modifiers depend on.
            for index, modifier in enumerate(pool.modifiers):
                if code := fault(modifier, pool.modifiers[:index], faces, count):
                    raise DiceError(code, text=str(modifier))
        values = self._draw(pool, count, faces)
        if not pool.modifiers:
            return Result(
                pool, 0 if pool.symbols else sum(values), parts, PoolResult(faces, tuple(values))
            )
        state = PoolState(values, faces, partial(self._draw, pool))
        for modifier in pool.modifiers:
            state.apply(modifier)
        total, rolled = state.settle()
        return Result(pool, 0 if pool.symbols else bounded(total), parts, rolled)

    def _computed_count(self, count: Result) -> int:
        if count.value < 0 or count.value.denominator != 1:
            raise DiceError("whole_count")
        return int(count.value)

    def _computed_sides(self, size: Result) -> int:
        if not 1 <= size.value <= MAX_SIDES or size.value.denominator != 1:
            raise DiceError("sides", limit=MAX_SIDES)
        return int(size.value)

    def _draw(self, pool: Pool, count: int, faces: Faces) -> list[int]:
        self._dice_left -= count
        if self._dice_left < 0:
            raise DiceError("too_many_dice", limit=MAX_DICE)
        if isinstance(faces, range):
            return self._dice.roll(count, len(faces), self._purpose, faces.start)
        if pool.numbers:
            return self._dice.choose(count, pool.numbers, self._purpose)
        places = self._dice.roll(count, len(faces), f"{self._purpose}.symbols")
        return [pool.symbols.index(pool.symbols[place - 1]) + 1 for place in places]
