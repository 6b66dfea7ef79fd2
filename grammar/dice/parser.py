"""From text to a checked `Expression`, with its macros put in as values."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from lark import Lark, UnexpectedCharacters, UnexpectedToken
from msgspec import structs

from grammar.dice import repair
from grammar.dice.build import callbacks
from grammar.dice.errors import MAX_DEPTH, MAX_DICE, MAX_LENGTH, DiceError, Edit, Span
from grammar.dice.split import Edge, split
from grammar.dice.tree import (
    Chain,
    Choice,
    Expression,
    Group,
    Keep,
    Name,
    Negative,
    Node,
    Number,
    Pool,
    Roll,
    Tagged,
    children,
    descendants,
    rewritten,
)

#: Gives the dice text of the macro with this lower-cased name, if there is one.
Macros: TypeAlias = Callable[[str], str | None]

_PARSER = Lark.open_from_package(
    "grammar.dice", "dice.lark", parser="lalr", transformer=callbacks()
)
_KEYWORDS = {"floor", "ceil", "round", "abs", "min", "max", "gegen", "vs", "x"}
_SIGN_RUN = re.compile(rf"(?:[-+] *){{{MAX_DEPTH + 1},}}")
_NOT_EQUAL = re.compile(r"!= ")
_HINTS = re.compile(r"(?P<signed_d20>^ *[-+][dw]20\b)|(?P<against> (?:gegen|vs) )")
_LONGEST_OFFER = 200


class _Draft(NamedTuple):
    """All that the text alone decides, which is what can be cached."""

    expression: Expression
    edges: Sequence[Edge]
    has_names: bool


def parse(text: str, macros: Macros | None = None) -> Expression:
    try:
        return _parse(text, macros)
    except DiceError as error:
        error.offers = _valid_offers(text, error.edits, macros)
        raise


def parse_value(text: str, macros: Macros | None = None) -> Expression:
    """One number: no repeats, second roll, comparison or comment."""
    expression = parse(text, macros)
    if not expression.is_single or expression.rolls[0].relation or split(text).comment:
        error = DiceError("not_one_value")
        error.offers = (str(expression.rolls[0].value),)
        raise error
    value = replace(expression, comment=None)
    _check_length(str(value))  # It will be stored, and read again.
    return value


def is_macro_name(name: str) -> bool:
    with suppress(DiceError):
        value = _draft(name).expression.rolls[0].value
        is_name = isinstance(value, Name) and len(value.name) == len(name)
        return is_name and name.lower() not in _KEYWORDS
    return False


def _parse(text: str, macros: Macros | None) -> Expression:
    draft = _draft(text)
    return _Expander(macros).finish(draft) if draft.has_names or draft.edges else draft.expression


def _valid_offers(text: str, edits: Sequence[Edit], macros: Macros | None) -> tuple[str, ...]:
    offers = []
    for offer in dict.fromkeys(edit.applied_to(text) for edit in edits):
        with suppress(DiceError):
            if len(offer) <= _LONGEST_OFFER and _parse(offer, macros):
                offers.append(offer)
    return tuple(offers[:2])


@lru_cache(maxsize=4096)
def _draft(text: str) -> _Draft:
    _check_length(text)
    dice, comment, edges = split(text)
    rolls = _rolls(dice)
    hints = tuple(str(hint.lastgroup) for hint in _HINTS.finditer(dice))
    return _Draft(Expression(rolls, comment, text, hints), edges, _Survey(rolls).has_names)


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
        if error.code in ("bare_list", "needs_one"):
            error.edits = tuple(repair.decimal_points(dice))
        raise


def _check_length(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise DiceError("too_long", limit=MAX_LENGTH)


class _Survey:
    """Holds rolls to the limits on depth and dice, as far as they are known before rolling."""

    def __init__(self, rolls: Sequence[Roll]) -> None:
        self.has_names = False
        dice = 0
        for roll in rolls:
            each = self._dice(roll.value, 0) + (self._dice(roll.target, 0) if roll.target else 0)
            dice += roll.times * (each or 1)
        if dice > MAX_DICE:
            raise DiceError("too_many_dice", limit=MAX_DICE)

    def _dice(self, node: Node, depth: int) -> int:
        if depth > MAX_DEPTH:
            raise DiceError("too_deep", limit=MAX_DEPTH)
        if isinstance(node, Number):
            return 0
        dice = 0
        if isinstance(node, Pool) and isinstance(node.count, int):
            dice = node.count
            if isinstance(node.sides, int):
                return dice
        elif isinstance(node, Name):
            self.has_names = True
        # Brackets and powers nest; the other nodes only pass a level on.
        is_flat = node.operators[0] != "^" if isinstance(node, Chain) else type(node) in _FLAT
        for child in children(node):
            dice += self._dice(child, depth + (not is_flat))
        return dice


_FLAT = (Pool, Negative, Tagged)


class _Expander:
    """Puts macros and advantage into a draft."""

    def __init__(self, macros: Macros | None) -> None:
        self._macros = macros
        self._open: list[str] = []
        #: Macros that use macros multiply; this ends it long before the text is built.
        self._characters_left = 4 * MAX_LENGTH

    def finish(self, draft: _Draft) -> Expression:
        rolls: list[Roll] = []
        comment = draft.expression.comment
        for index, roll in enumerate(draft.expression.rolls):
            if isinstance(roll.value, Name) and not roll.relation:
                # Standing alone, a macro may be anything that can be rolled.
                macro = self._macro(roll.value)
                found = [structs.replace(r, times=r.times * roll.times) for r in macro.rolls]
                comment = comment or macro.comment
            else:
                value, target = self._filled(roll.value), roll.target and self._filled(roll.target)
                found = [Roll(value, roll.times, roll.relation, target)]
            edges = [edge for edge in draft.edges if edge.roll == index]
            rolls += [_with_edges(found[0], edges), *found[1:]]
        _Survey(rolls)
        _check_length("; ".join(map(str, rolls)))
        return replace(draft.expression, rolls=tuple(rolls), comment=comment)

    def _filled(self, node: Node) -> Node:
        return rewritten(node, lambda part: self._value(part) if isinstance(part, Name) else part)

    def _value(self, name: Name) -> Node:
        macro = self._macro(name)
        if not macro.is_single or macro.rolls[0].relation:
            raise DiceError("macro_not_a_value", _span(name), name=name.name)
        value = macro.rolls[0].value
        return Group(value) if isinstance(value, Chain | Negative | Tagged) else value

    def _macro(self, name: Name) -> Expression:
        key = name.name.lower()
        if key in self._open:
            raise DiceError("macro_cycle", name=key)
        text = self._macros(key) if self._macros else None
        if text is None:
            raise DiceError("unknown_macro", _span(name), name=key)
        self._characters_left -= len(text)
        if self._characters_left < 0:
            raise DiceError("too_long", limit=MAX_LENGTH)
        if len(self._open) >= _DEEPEST_MACRO:
            raise DiceError("too_deep", limit=_DEEPEST_MACRO)
        self._open.append(key)
        try:
            return self.finish(_draft(text))
        except DiceError as error:
            # Its place is in the macro's text, which the reader does not have before them.
            error.span, error.edits = _span(name), ()
            error.details.setdefault("macro", key)
            raise
        finally:
            self._open.pop()


_DEEPEST_MACRO = 16


def _span(name: Name) -> Span:
    return Span(name.start, name.start + len(name.name))


def _with_edges(roll: Roll, edges: Sequence[Edge]) -> Roll:
    """Roll the first d20 twice and keep one; without a d20, the first dice."""
    if not edges:
        return roll
    pools = [node for node in descendants(roll.value) if isinstance(node, Pool)]
    if len(edges) > 1 or not pools:
        raise DiceError("edge", edges[-1].span, [Edit(*edges[-1].span, "")])
    waiting = [next((pool for pool in pools if pool.sides == 20), pools[0])]
    keep = Keep(edges[0].end, 1)

    def doubled(node: Node) -> Node:
        if node not in waiting:
            return node
        pool = waiting.pop()
        if pool.count == 1 and not pool.modifiers:
            return Pool(2, pool.sides, (keep,), pool.fate)
        return Choice((pool, pool), keep)

    return structs.replace(roll, value=rewritten(roll.value, doubled))
