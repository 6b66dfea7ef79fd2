"""Exact, bounded arithmetic. Whole numbers stay `int`; only a division makes a fraction."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction

from grammar.dice.errors import DiceError
from grammar.dice.limits import MAX_DIGITS, TOO_LARGE
from grammar.dice.tree import Exact

_HALF = Fraction(1, 2)
_FINEST = TOO_LARGE**2


def rounded(value: Exact, half_up: bool) -> int:
    if isinstance(value, int):
        return value
    return math.floor(value + _HALF if half_up else value)


def calculate(left: Exact, sign: str, right: Exact) -> Exact:
    try:
        return bounded(_OPERATORS[sign](left, right))
    except ZeroDivisionError:
        raise DiceError("division_by_zero") from None


def bounded(value: Exact) -> Exact:
    if not -TOO_LARGE < value < TOO_LARGE or value.denominator > _FINEST:
        raise DiceError("too_large")
    return value.numerator if value.denominator == 1 else value


def _power(base: Exact, exponent: Exact) -> Exact:
    if exponent.denominator != 1:
        raise DiceError("whole_exponent")
    if abs(int(exponent)) * math.log10(max(abs(base.numerator), base.denominator)) > 3 * MAX_DIGITS:
        raise DiceError("too_large")
    return Fraction(base) ** int(exponent)


_OPERATORS: dict[str, Callable[[Exact, Exact], Exact]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
    "^": _power,
}

FUNCTIONS: dict[str, Callable[..., Exact]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda value: rounded(value, half_up=True),
    "abs": abs,
    "min": min,
    "max": max,
}
