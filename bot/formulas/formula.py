"""A formula: read once, evaluated often."""

import unicodedata
from collections.abc import Callable
from functools import cached_property
from typing import Any

from bot.dice import Dice
from bot.formulas.compiler import Compiler, sign_of
from bot.formulas.evaluation import Evaluation
from bot.formulas.pool import Pool
from bot.formulas.results import Result
from bot.formulas.wording import say
from bot.wording import Refusal, Value
from grammar.formula import MAX_DEPTH, MAX_LENGTH, FormulaError, Node, parse

_QUOTED = 24


class Formula:
    """Raises a `Refusal` for a text that is no formula. Its reason says where, in words."""

    def __init__(self, text: str) -> None:
        self.text = text
        compiler = Compiler()
        self._step = compiler.step(_parsed(text)[1])
        #: The dotted names that it may read, folded. `lookup` is called with these.
        self.names = frozenset(compiler.names)
        self.has_dice = compiler.has_dice

    def __reduce__(self) -> tuple[type["Formula"], tuple[str]]:
        return Formula, (self.text,)

    def __deepcopy__(self, memo: object) -> "Formula":
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Formula) and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)

    def __repr__(self) -> str:
        return f"Formula({self.text!r})"

    def evaluate(
        self,
        lookup: Callable[[str], Result],
        dice: Dice | None = None,
        purpose: str = "",
        rolled: list[Pool] | None = None,
    ) -> Result:
        """Each pool that falls is appended to `rolled`."""
        try:
            return self._step(Evaluation(lookup, dice, purpose, rolled))
        except RecursionError:  # Through `lookup`, formulas may stand on each other.
            raise Refusal(say("limit.chain")) from None

    @cached_property
    def terms(self) -> tuple[tuple[int, "Formula"], ...]:
        """The parts of a sum, each with 1 or -1. Any other formula is its own only part."""
        text, tree = _parsed(self.text)
        parts: list[Any] = tree.children if tree.data == "sum" else [tree]
        between = parts[1::2]
        ends = [*(sign.start_pos for sign in between), len(text)]
        terms = []
        for index, part in enumerate(parts[::2]):
            signs = [between[index - 1]] if index else []
            signs += part.children[:-1] if part.data == "signed" else []
            start = signs[-1].end_pos if signs else 0
            terms.append((sign_of(signs), Formula(text[start : ends[index]].strip())))
        return tuple(terms)


def is_name(text: str) -> bool:
    """Whether a formula can read a value of this name. `W6` and `und` are taken."""
    try:
        return parse(text).data == "name" and text == text.strip()
    except FormulaError:
        return False


def _parsed(text: str) -> tuple[str, Node]:
    if len(text) <= MAX_LENGTH:
        text = unicodedata.normalize("NFC", text)
    try:
        return text, parse(text)
    except FormulaError as error:
        raise Refusal(_worded(error, text)) from None


def _worded(error: FormulaError, text: str) -> Value:
    limit = MAX_DEPTH if error.code == "too_deep" else MAX_LENGTH
    cause = say(f"syntax.{error.code}", word=error.word[:_QUOTED], limit=limit)
    if not error.word:
        return cause
    start, end = max(0, error.start - _QUOTED), error.start + _QUOTED
    before = "…" * (start > 0) + text[start : error.start]
    after = text[error.start : end] + "…" * (end < len(text))
    return say("syntax.at", cause=cause, place=" ".join(f"{before}▸{after}".split()))
