"""Put macros and advantage into a draft. A macro goes in as a value, never as text."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeAlias

from msgspec import structs

from grammar.dice.draft import Draft, draft_of
from grammar.dice.errors import DiceError, Edit, Span
from grammar.dice.limits import MAX_LENGTH, LimitCheck, check_length
from grammar.dice.split import Advantage
from grammar.dice.tree import (
    Chain,
    Choice,
    Expression,
    Group,
    Keep,
    Name,
    Negative,
    Node,
    Pool,
    Roll,
    Tagged,
    descendants,
    rewritten,
)

#: Gives the dice text of the macro with this lower-cased name, if there is one.
Macros: TypeAlias = Callable[[str], str | None]

_DEEPEST_MACRO = 16


class Expander:
    def __init__(self, macros: Macros | None) -> None:
        self._macros = macros
        self._open: list[str] = []
        #: Macros that use macros multiply; this ends it long before the text is built.
        self._characters_left = 4 * MAX_LENGTH

    def finish(self, draft: Draft) -> Expression:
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
            advantages = [advantage for advantage in draft.advantages if advantage.roll == index]
            rolls += [_with_advantage(found[0], advantages), *found[1:]]
        LimitCheck(rolls)
        check_length("; ".join(map(str, rolls)))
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
            return self.finish(draft_of(text))
        except DiceError as error:
            # Its place is in the macro's text, which the user does not have before them.
            start, end = error.span or (0, len(text))
            error.details.setdefault("text", text[start:end])
            error.span, error.edits = _span(name), ()
            error.details.setdefault("macro", key)
            raise
        finally:
            self._open.pop()


def _span(name: Name) -> Span:
    return Span(name.start, name.start + len(name.name))


def _with_advantage(roll: Roll, advantages: Sequence[Advantage]) -> Roll:
    """Roll the first d20 twice and keep one; without a d20, the first dice."""
    if not advantages:
        return roll
    pools = [node for node in descendants(roll.value) if isinstance(node, Pool)]
    if len(advantages) > 1 or not pools:
        raise DiceError("advantage", advantages[-1].span, [Edit(*advantages[-1].span, "")])
    waiting = [next((pool for pool in pools if pool.sides == 20), pools[0])]
    keep = Keep(advantages[0].end, 1)

    def doubled(node: Node) -> Node:
        if node not in waiting:
            return node
        pool = waiting.pop()
        if pool.count == 1 and not pool.modifiers:
            return Pool(2, pool.sides, (keep,), pool.fate)
        return Choice((pool, pool), keep)

    return structs.replace(roll, value=rewritten(roll.value, doubled))
