"""How far a formula may go. Its length and nesting are limited in `grammar.formula`."""

from fractions import Fraction

from bot.formulas.wording import say
from bot.wording import Refusal

MAX_POOL = 200
#: In one evaluation, before any explode.
MAX_DICE = 500
MAX_SIDES = 1_000
#: Kinds of dice in one dice value: `2W6+1W4` has two.
MAX_KINDS = 12
#: Of a number, and of a fraction's denominator.
MAX_DIGITS = 12
TOO_LARGE: int = 10**MAX_DIGITS


def checked(number: int | Fraction) -> int | Fraction:
    """The number, as an `int` if it is whole."""
    if isinstance(number, int) and -TOO_LARGE < number < TOO_LARGE:
        return number
    numerator, denominator = number.as_integer_ratio()
    if abs(numerator) >= TOO_LARGE * denominator:
        raise Refusal(say("limit.number", digits=MAX_DIGITS))
    if denominator > TOO_LARGE:
        raise Refusal(say("limit.fraction"))
    return numerator if denominator == 1 else number


def check_dice(count: int, sides: int) -> None:
    if count > MAX_POOL:
        raise Refusal(say("limit.pool", limit=MAX_POOL))
    if not 1 <= sides <= MAX_SIDES:
        raise Refusal(say("limit.sides", limit=MAX_SIDES))
