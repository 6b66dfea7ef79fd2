"""The limits of the notation, checked as far as they can be before any die is rolled."""

from collections.abc import Sequence

from grammar.dice.errors import DiceError
from grammar.dice.tree import Chain, Name, Negative, Node, Number, Pool, Roll, Tagged, children

MAX_LENGTH = 500
LONGEST_REMARK = 200
MAX_DEPTH = 32
MAX_DICE = 1_000
MAX_SIDES = 1_000_000
MAX_LISTED_FACES = 100
LONGEST_SYMBOL = 40
MAX_DIGITS = 15
TOO_LARGE: int = 10**MAX_DIGITS
#: Terms, and dice times modifiers. Only many repeats of a long roll get here.
MAX_STEPS = 20_000


def check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise DiceError("too_long", limit=MAX_LENGTH)


class LimitCheck:
    """One walk over the rolls, which raises if they are too deep or too large."""

    def __init__(self, rolls: Sequence[Roll]) -> None:
        self.has_names = False
        self._dice = self._steps = self._symbol_pools = 0
        for roll in rolls:
            self._visit(roll.value, roll.times, 0)
            if roll.target:
                self._visit(roll.target, roll.times, 0)
        if self._symbol_pools and not self.has_names:
            self._check_symbols(rolls)
        if self._dice > MAX_DICE:
            raise DiceError("too_many_dice", limit=MAX_DICE)
        if self._steps > MAX_STEPS or sum(roll.times for roll in rolls) > MAX_DICE:
            raise DiceError("too_much_work")

    def _check_symbols(self, rolls: Sequence[Roll]) -> None:
        """Symbols can only join other symbols."""
        if sum(len(roll.symbol_pools) for roll in rolls) < self._symbol_pools:
            raise DiceError("symbols_in_sum")
        for roll in (roll for roll in rolls if roll.symbol_pools):
            signs = roll.value.operators if isinstance(roll.value, Chain) else ()
            if roll.relation or signs != ("+",) * (len(roll.symbol_pools) - 1):
                raise DiceError("symbols_in_sum")

    def _visit(self, node: Node, times: int, depth: int) -> None:
        if depth > MAX_DEPTH:
            raise DiceError("too_deep", limit=MAX_DEPTH)
        self._steps += times
        if isinstance(node, Number):
            return
        if isinstance(node, Name):
            self.has_names = True
        elif isinstance(node, Pool):
            self._symbol_pools += bool(node.symbols)
            if isinstance(node.count, int):
                self._dice += times * node.count
                self._steps += times * node.count * len(node.modifiers)
            else:
                self._steps += MAX_DICE * len(node.modifiers)
        depth += _nests(node)
        for child in children(node):
            self._visit(child, times, depth)


def _nests(node: Node) -> bool:
    """Whether the node adds a level of depth, as brackets and powers do."""
    if isinstance(node, Chain):
        return node.operators[0] == "^"
    return not isinstance(node, (Pool, Negative, Tagged))
