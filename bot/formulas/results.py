"""What a formula can give, and how one kind stands in for another.

A refusal here names no value, since that may be a secret.
"""

import math
from fractions import Fraction
from typing import TypeAlias

from bot.formulas.dice_value import DiceValue
from bot.formulas.pool import Pool
from bot.formulas.wording import say
from bot.wording import Refusal, Value

Number: TypeAlias = int | Fraction
Result: TypeAlias = int | Fraction | bool | str | DiceValue | Pool


class NotRolled(Refusal):
    """Dice that have not fallen stand where a number must."""


class NoPool(Refusal):
    """A number stands where single dice are asked about."""


def as_number(result: Result) -> Number:
    """True is 1, and a pool is its sum."""
    if isinstance(result, int):
        return int(result)
    if isinstance(result, Pool):
        return result.total()
    if isinstance(result, str):
        raise Refusal(say("wrong.text"))
    if isinstance(result, DiceValue):
        if result.dice:
            raise NotRolled(say("wrong.not_rolled"))
        return result.bonus
    return result


def as_whole(result: Result) -> int:
    """Rounds down."""
    return int(result) if isinstance(result, int) else math.floor(as_number(result))


def as_truth(result: Result) -> bool:
    """All is true but false, 0 and the empty text."""
    if isinstance(result, (int, str)):
        return bool(result)
    return bool((isinstance(result, DiceValue) and result.dice) or as_number(result))


def as_dice_value(result: Result) -> DiceValue:
    if isinstance(result, DiceValue):
        return result
    if not isinstance(result, str):
        return DiceValue(bonus=as_whole(result))
    if value := DiceValue.parse(result):
        return value
    raise Refusal(say("wrong.no_dice_value"))


def shown(result: Result) -> Value:
    if isinstance(result, bool):
        return say("yes") if result else say("no")
    if isinstance(result, (int, str)):
        return result
    return result.worded() if isinstance(result, (DiceValue, Pool)) else float(result)
