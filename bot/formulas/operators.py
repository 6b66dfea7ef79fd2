"""Arithmetic and comparison."""

import operator
from collections.abc import Callable
from fractions import Fraction

from bot.dice.handful import RELATIONS, Fits
from bot.formulas.dice_value import DiceValue
from bot.formulas.limits import checked
from bot.formulas.names import fold_name
from bot.formulas.pool import Pool
from bot.formulas.results import Number, Result, as_dice_value, as_number
from bot.formulas.wording import say
from bot.wording import Refusal

_SPELLINGS = {
    **dict.fromkeys("−–—", "-"),
    **dict.fromkeys("×·", "*"),
    **dict.fromkeys(("≠", "<>"), "!="),
    **{"÷": "/", "≤": "<=", "≥": ">=", "==": "="},
}


def plain_sign(sign: str) -> str:
    return _SPELLINGS.get(sign, str(sign))


def add(left: Result, right: Result) -> Result:
    if isinstance(left, int) and isinstance(right, int):
        return checked(left + right)
    if isinstance(left, DiceValue) or isinstance(right, DiceValue):
        return as_dice_value(left) + as_dice_value(right)
    return checked(as_number(left) + as_number(right))


def subtract(left: Result, right: Result) -> Result:
    if isinstance(left, DiceValue) or isinstance(right, DiceValue):
        return add(left, negate(right))
    return checked(as_number(left) - as_number(right))


def negate(result: Result) -> Result:
    return -result if isinstance(result, DiceValue) else -as_number(result)


def compare(relation: str, left: Result, right: Result) -> bool:
    holds = RELATIONS[relation]
    if isinstance(left, Pool) and isinstance(right, int) and left.seen_total is not None:
        return holds(left.seen_total, right)
    if relation in ("=", "!="):
        if isinstance(left, DiceValue) or isinstance(right, DiceValue):
            return holds(as_dice_value(left), as_dice_value(right))
        if isinstance(left, str) and isinstance(right, str):
            return holds(fold_name(left), fold_name(right))
    if isinstance(left, Pool) and left.is_one_unseen_die():  # Odds then need not try each face.
        return bool(left.count(Fits(relation, as_number(right) - left.bonus)))
    return holds(as_number(left), as_number(right))


def _dividing(divide: Callable[[Number, Number], Number]) -> Callable[[Result, Result], Result]:
    def divided(left: Result, right: Result) -> Result:
        if not (divisor := as_number(right)):
            raise Refusal(say("wrong.by_zero"))
        return checked(divide(as_number(left), divisor))

    return divided


OPERATORS: dict[str, Callable[[Result, Result], Result]] = {
    "+": add,
    "-": subtract,
    "*": lambda left, right: checked(as_number(left) * as_number(right)),
    "/": _dividing(Fraction),
    "//": _dividing(operator.floordiv),
    "%": _dividing(operator.mod),
}
