"""Parse one text, as far as the text alone decides. That much can be cached."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from lark import Lark, UnexpectedCharacters, UnexpectedToken

from grammar.dice import repair
from grammar.dice.build import callbacks
from grammar.dice.errors import DiceError, Span
from grammar.dice.limits import MAX_DEPTH, LimitCheck, check_length
from grammar.dice.split import Advantage, split
from grammar.dice.tree import Expression, Roll

_PARSER = Lark.open_from_package(
    "grammar.dice", "dice.lark", parser="lalr", transformer=callbacks()
)
_SIGN_RUN = re.compile(rf"(?:[-+] *){{{MAX_DEPTH + 1},}}")
_NOT_EQUAL = re.compile(r"!= ")
_HINTS = re.compile(r"(?P<signed_d20>^ *[-+][dw]20\b)|(?P<against> (?:gegen|vs) )")


class Draft(NamedTuple):
    """An expression that may still lack its macros and its advantage."""

    expression: Expression
    advantages: Sequence[Advantage]
    has_names: bool


@lru_cache(maxsize=4096)
def draft_of(text: str) -> Draft:
    check_length(text)
    dice, comment, advantages = split(text)
    rolls = _rolls(dice)
    hints = tuple(str(hint.lastgroup) for hint in _HINTS.finditer(dice))
    if comment in ("kh", "kl", "dh", "dl"):
        hints += ("detached",)
    return Draft(Expression(rolls, comment, text, hints), advantages, LimitCheck(rolls).has_names)


def _rolls(dice: str) -> tuple[Roll, ...]:
    if signs := _SIGN_RUN.search(dice):
        raise DiceError("too_deep", Span(*signs.span()), limit=MAX_DEPTH)
    if not_equal := _NOT_EQUAL.search(dice):
        raise DiceError("not_equal", Span(*not_equal.span()))
    try:
        return _PARSER.parse(dice)  # type: ignore[return-value]
    except UnexpectedCharacters as error:
        raise repair.diagnose(dice, error.pos_in_stream or 0) from None
    except UnexpectedToken as error:
        position = len(dice) if error.token.type == "$END" else Span.of(error.token).start
        raise repair.diagnose(dice, position) from None
    except DiceError as error:
        error.edits = error.edits or tuple(repair.edits_for(error.code, dice))
        raise
