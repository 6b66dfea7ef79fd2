"""From a formula's tree to closures."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from lark import Token

from bot.dice.handful import RELATIONS, Die, Fits
from bot.formulas.dice_value import DiceValue
from bot.formulas.evaluation import Evaluation, Step
from bot.formulas.functions import ANY_NUMBER, FUNCTIONS, as_pool
from bot.formulas.limits import MAX_DICE, check_dice, checked
from bot.formulas.names import fold_name, nearest_word
from bot.formulas.operators import OPERATORS, compare, negate, plain_sign
from bot.formulas.pool import Pool
from bot.formulas.results import Result, as_dice_value, as_number, as_truth, as_whole
from bot.formulas.wording import say
from bot.wording import Refusal, commas
from grammar.formula import Node

#: The functions that decide for themselves what to evaluate, with their fewest and most arguments.
_FORMS = {
    "if": (3, ANY_NUMBER),
    "pick": (2, ANY_NUMBER),
    "count": (1, 1),
    "reroll": (1, 2),
    "roll": (1, 1),
    "explode": (1, 1),
}
_ARGUMENTS = _FORMS | {name: (each.fewest, each.most) for name, each in FUNCTIONS.items()}
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<="}
#: The rules that give true or false by themselves.
_TRUTHS = ("either", "both", "negation", "comparison")
_FATE = Die(3, lowest=-1)


class Compiler:
    """Each rule of the grammar has a method of its name.

    Where `unrolled` holds, as in `roll(weapon + 1W6)`, plain dice are a value and do not fall.
    """

    def __init__(self) -> None:
        self.names: set[str] = set()
        self.has_dice = False

    def step(self, node: Node, unrolled: bool = False) -> Step:
        build: Callable[[Sequence[Any], bool], Step] = getattr(self, f"_{node.data}")
        return build(node.children, unrolled)

    def _truth(self, node: Node) -> Step:
        step = self.step(node)
        return step if node.data in _TRUTHS else lambda run: as_truth(step(run))

    def _number(self, parts: Sequence[Token], unrolled: bool) -> Step:
        return _constant(checked(Fraction(parts[0])))

    def _text(self, parts: Sequence[Token], unrolled: bool) -> Step:
        return _constant(parts[0][1:-1])

    def _true(self, parts: Sequence[Token], unrolled: bool) -> Step:
        return _constant(True)

    def _false(self, parts: Sequence[Token], unrolled: bool) -> Step:
        return _constant(False)

    def _name(self, parts: Sequence[Token], unrolled: bool) -> Step:
        self.names.add(name := fold_name(parts[0]))
        return lambda run: run.lookup(name)

    def _group(self, parts: Sequence[Node], unrolled: bool) -> Step:
        return self.step(parts[0], unrolled)

    def _either(self, parts: Sequence[Node], unrolled: bool) -> Step:
        return _until(True, [self._truth(part) for part in parts])

    def _both(self, parts: Sequence[Node], unrolled: bool) -> Step:
        return _until(False, [self._truth(part) for part in parts])

    def _negation(self, parts: Sequence[Node], unrolled: bool) -> Step:
        step, flips = self._truth(parts[-1]), len(parts) % 2 == 0
        return lambda run: step(run) != flips

    def _comparison(self, parts: Sequence[Any], unrolled: bool) -> Step:
        left, relation, right = self.step(parts[0]), plain_sign(parts[1]), self.step(parts[2])
        holds = RELATIONS[relation]

        def comparison(run: Evaluation) -> bool:
            one, other = left(run), right(run)
            if type(one) is int is type(other):
                return holds(one, other)
            return compare(relation, one, other)

        return comparison

    def _sum(self, parts: Sequence[Any], unrolled: bool) -> Step:
        first = self.step(parts[0], unrolled)
        others = [
            (OPERATORS[plain_sign(sign)], self.step(part, unrolled))
            for sign, part in zip(parts[1::2], parts[2::2], strict=True)
        ]

        def chain(run: Evaluation) -> Result:
            result = first(run)
            for apply, step in others:
                result = apply(result, step(run))
            return result

        return chain

    def _product(self, parts: Sequence[Any], unrolled: bool) -> Step:
        return self._sum(parts, unrolled)

    def _signed(self, parts: Sequence[Any], unrolled: bool) -> Step:
        step = self.step(parts[-1], unrolled)
        return step if sign_of(parts[:-1]) > 0 else lambda run: negate(step(run))

    def _item(self, parts: Sequence[Node], unrolled: bool) -> Step:
        pool, position = self.step(parts[0]), self.step(parts[1])
        return lambda run: as_pool(pool(run), "w[1]").at(as_whole(position(run)))

    def _dice(self, parts: Sequence[Any], unrolled: bool) -> Step:
        count, sides = _constant(1), _constant(_FATE.sides)
        if not isinstance(parts[0], Token):
            count, parts = self.step(parts[0]), parts[1:]
        if parts[0].type == "DIE_LETTER":
            sides = self.step(parts[1])
        elif parts[0].type == "DIE":
            written = 100 if parts[0][1:] == "%" else int(parts[0][1:])
            check_dice(0, written)
            sides = _constant(written)
        lowest = _FATE.lowest if parts[0].type == "FATE" else 1
        explodes = parts[-1] == "!"
        if unrolled and lowest == 1 and not explodes:
            return lambda run: _dice_value(max(0, as_whole(count(run))), as_whole(sides(run)))
        self.has_dice = True
        return lambda run: run.roll(
            max(0, as_whole(count(run))), Die(as_whole(sides(run)), lowest, explodes)
        )

    def _call(self, parts: Sequence[Any], unrolled: bool) -> Step:
        name, arguments = fold_name(parts[0]), parts[1:]
        name = "if" if name == "wenn" else name
        if name not in _ARGUMENTS:
            raise _unknown_function(str(parts[0]))
        fewest, most = _ARGUMENTS[name]
        if not fewest <= len(arguments) <= most or (name == "if" and len(arguments) % 2 == 0):
            raise _misused(name)
        if name in _FORMS:
            form: Callable[[Sequence[Node], bool], Step] = getattr(self, f"_call_{name}")
            return form(arguments, unrolled)
        function = FUNCTIONS[name]
        apply = function.apply
        steps = [self.step(argument, function.takes_dice_value) for argument in arguments]
        return lambda run: apply(*[step(run) for step in steps])

    def _call_if(self, arguments: Sequence[Node], unrolled: bool) -> Step:
        cases = [
            (self._truth(condition), self.step(then, unrolled))
            for condition, then in zip(arguments[:-1:2], arguments[1::2], strict=True)
        ]
        otherwise = self.step(arguments[-1], unrolled)

        def first_that_holds(run: Evaluation) -> Result:
            for condition, then in cases:
                if condition(run):
                    return then(run)
            return otherwise(run)

        return first_that_holds

    def _call_pick(self, arguments: Sequence[Node], unrolled: bool) -> Step:
        position = self.step(arguments[0])
        rows = [self.step(argument, unrolled) for argument in arguments[1:]]
        return lambda run: rows[min(max(as_whole(position(run)), 1), len(rows)) - 1](run)

    def _call_count(self, arguments: Sequence[Node], unrolled: bool) -> Step:
        selection = self._selection(arguments[0], "count")
        return lambda run: Pool.count(*selection(run))

    def _call_reroll(self, arguments: Sequence[Node], unrolled: bool) -> Step:
        self.has_dice = True
        selection = self._selection(arguments[0], "reroll")
        most = self.step(arguments[1]) if arguments[1:] else _constant(MAX_DICE)
        return lambda run: run.reroll(*selection(run), max(0, as_whole(most(run))))

    def _call_roll(self, arguments: Sequence[Node], unrolled: bool) -> Step:
        return self._rolling(arguments[0], explodes=False)

    def _call_explode(self, arguments: Sequence[Node], unrolled: bool) -> Step:
        return self._rolling(arguments[0], explodes=True)

    def _rolling(self, argument: Node, *, explodes: bool) -> Step:
        self.has_dice = True
        step = self.step(argument, unrolled=True)

        def roll(run: Evaluation) -> Result:
            if isinstance(value := step(run), Pool):
                raise Refusal(say("wrong.rolled_already"))
            return run.roll_value(as_dice_value(value), explodes=explodes)

        return roll

    def _selection(self, node: Any, function: str) -> Callable[[Evaluation], tuple[Pool, Fits]]:
        """The pool and the test of `w >= 5`, or of `5 <= w`, or of `w > 1 and w < 6`."""
        while node.data == "group":
            node = node.children[0]
        if node.data == "both" and len(node.children) == 2:
            return self._selection_of_both(node.children, function)
        if node.data != "comparison":
            raise _misused(function)
        left, right = self.step(node.children[0]), self.step(node.children[2])
        relation, usage = plain_sign(node.children[1]), f"{function}(w {node.children[1]} …)"

        def select(run: Evaluation) -> tuple[Pool, Fits]:
            first, second = left(run), right(run)
            if isinstance(second, Pool) and not isinstance(first, Pool):
                return second, Fits(_MIRRORED.get(relation, relation), as_number(first))
            return as_pool(first, usage), Fits(relation, as_number(second))

        return select

    def _selection_of_both(
        self, parts: Sequence[Node], function: str
    ) -> Callable[[Evaluation], tuple[Pool, Fits]]:
        first, second = (self._selection(part, function) for part in parts)

        def select(run: Evaluation) -> tuple[Pool, Fits]:
            (pool, fits), (same, also) = first(run), second(run)
            if pool is not same or fits.also or also.also:
                raise Refusal(say("wrong.two_selections", name=function))
            return pool, replace(fits, also=also)

        return select


def sign_of(signs: Sequence[str]) -> int:
    return -1 if sum(plain_sign(sign) == "-" for sign in signs) % 2 else 1


def _until(deciding: bool, truths: Sequence[Step]) -> Step:
    """`or` is decided by the first step that is true, and `and` by the first that is false."""

    def decided(run: Evaluation) -> bool:
        for truth in truths:
            if truth(run) == deciding:
                return deciding
        return not deciding

    return decided


def _constant(result: Result) -> Step:
    return lambda run: result


def _dice_value(count: int, sides: int) -> DiceValue:
    check_dice(count, sides)
    return DiceValue(((count, sides),) if count else ())


def _unknown_function(name: str) -> Refusal:
    if nearest := nearest_word(name, _ARGUMENTS):
        return Refusal(say("function.nearest", name=name[:40], nearest=nearest))
    return Refusal(say("function.unknown", name=name[:40], known=commas(sorted(_ARGUMENTS))))


def _misused(name: str) -> Refusal:
    return Refusal(say("function.misused", name=name, usage=say(f"usage.{name}")))
