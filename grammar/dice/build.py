"""Build the syntax tree. Lark calls these methods as it parses, so no other tree is built."""

import inspect
import re
from collections.abc import Callable
from fractions import Fraction
from types import SimpleNamespace
from typing import NamedTuple

from lark import Token
from msgspec import structs

from grammar.dice import modifiers
from grammar.dice.errors import DiceError, Span
from grammar.dice.faces import read_faces
from grammar.dice.limits import MAX_DICE, MAX_DIGITS, MAX_SIDES
from grammar.dice.split import ADVANTAGE_WORDS
from grammar.dice.tree import (
    Chain,
    Choice,
    FunctionCall,
    Group,
    Keep,
    Name,
    Negative,
    Node,
    Number,
    Pool,
    Roll,
    Tagged,
)

_NAMED_SIZES = {"": 6, "%": 100, "f": 3, "f.2": 3}
#: `dF.1` has one plus and one minus among its six faces.
_SPARSE_FATE = (-1, 0, 0, 0, 0, 1)


class _Dice(NamedTuple):
    """A pool before its modifiers, and the token that it ends with, if it is known."""

    pool: Pool
    last: Token | None


def callbacks() -> SimpleNamespace:
    """The builder as Lark wants it. Its own `v_args(inline=True)` takes three calls a rule."""

    def spread(method: Callable[..., object]) -> Callable[[list[object]], object]:
        return lambda children: method(*children)

    methods = inspect.getmembers(_Builder(), inspect.ismethod)
    return SimpleNamespace(**{name: spread(method) for name, method in methods})


class _Builder:
    """A method for each rule of `dice.lark`."""

    def start(self, *rolls: Roll) -> tuple[Roll, ...]:
        return rolls

    def roll(
        self, repeat: Token | None, value: Node, relation: Token | None, target: Node | None
    ) -> Roll:
        times = int(repeat[:-1]) if repeat else 1
        if repeat and not 1 <= times <= MAX_DICE:
            raise DiceError.at(repeat, "repeats", limit=MAX_DICE)
        return Roll(value, times, relation and modifiers.relation(str(relation)), target)

    def add(self, left: Node, sign: Token, right: Node) -> Node:
        operator = str(sign)
        if isinstance(right, Negative):
            operator, right = "+" if operator == "-" else "-", right.inner
        if isinstance(left, Chain) and left.is_sum:
            return Chain((*left.members, right), (*left.operators, operator))
        return Chain((left, right), (operator,))

    def product(self, left: Node, sign: Token, right: Node) -> Node:
        if isinstance(left, Chain) and left.operators[0] != "^":
            return Chain((*left.members, right), (*left.operators, str(sign)))
        return Chain((left, right), (str(sign),))

    def power(self, base: Node, exponent: Node) -> Node:
        return Chain((base, exponent), ("^",))

    def signed(self, sign: Token, node: Node) -> Node:
        if sign == "+":
            return node
        return node.inner if isinstance(node, Negative) else Negative(node)

    def number(self, token: Token) -> Node:
        if len(token) > MAX_DIGITS and len(token.lstrip("0").replace(".", "")) > MAX_DIGITS:
            raise DiceError.at(token, "too_large")
        if "." not in token:
            return Number(int(token))
        value = Fraction(token)
        return Number(value.numerator if value.denominator == 1 else value)

    def name(self, token: Token) -> Node:
        if end := ADVANTAGE_WORDS.get(str(token)):
            return Pool(2, 20, (Keep(end, 1),))
        return Name(str(token), Span.of(token).start)

    def macro_call(self, token: Token, inside: Node | tuple[Node, ...]) -> Node:
        arguments = inside if isinstance(inside, tuple) else (inside,)
        return Name(str(token), Span.of(token).start, arguments)

    def pool(self, dice: Token | _Dice, *tokens: Token) -> Node:
        pool, last = (_plain_pool(dice), dice) if isinstance(dice, Token) else dice
        return _modified(pool, last, tokens) if tokens else pool

    def computed_size(self, dice: Token, sides: Node) -> _Dice:
        return _Dice(Pool(_count(dice, dice[:-2]), Group(sides)), None)

    def computed_count(self, count: Node, size: Token) -> _Dice:
        return _Dice(_sized(Group(count), size, size[1:]), size)

    def computed_both(self, count: Node, _: Token, sides: Node) -> _Dice:
        return _Dice(Pool(Group(count), Group(sides)), None)

    def group(self, inner: Node) -> Node:
        return Group(inner)

    def members(self, *members: Node) -> tuple[Node, ...]:
        return members

    def choice(self, members: tuple[Node, ...], pick: Token | None) -> Node:
        if pick is None:
            raise DiceError("bare_list")
        return Choice(members, modifiers.read_pick(pick))

    def call(self, token: Token, inside: Node | tuple[Node, ...]) -> Node:
        function = token.rstrip(" (")
        members = inside if isinstance(inside, tuple) else (inside,)
        if function in ("min", "max") and len(members) == 1:
            raise DiceError.at(token, "needs_several", function=function)
        if function not in ("min", "max") and len(members) > 1:
            raise DiceError.at(token, "needs_one", function=function)
        return FunctionCall(function, members)

    def tagged(self, inner: Node, token: Token) -> Node:
        tag = " ".join(token[1:-1].split()) if token[0] == "[" else token.upper()
        if not tag or isinstance(inner, Tagged):
            raise DiceError.at(token, "one_tag", "")
        return Tagged(inner, tag)


def _plain_pool(dice: Token) -> Pool:
    count, size = re.split("[dw]", dice, maxsplit=1)
    return _sized(_count(dice, count), dice, size)


def _sized(count: int | Group, token: Token, size: str) -> Pool:
    if size == "f.1":
        return Pool(count, len(_SPARSE_FATE), numbers=_SPARSE_FATE)
    if not size.startswith(("[", "{")):
        return Pool(count, _sides(token, size), (), size.startswith("f"))
    faces = read_faces(token, size[1:-1])
    numbers = tuple(face for face in faces if isinstance(face, int))
    symbols = tuple(face for face in faces if isinstance(face, str))
    return Pool(count, len(faces), numbers=numbers, symbols=symbols)


def _count(token: Token, digits: str) -> int:
    count = int(digits) if digits else 1
    if count > MAX_DICE:
        raise DiceError.at(token, "too_many_dice", limit=MAX_DICE)
    return count


def _sides(token: Token, size: str) -> int:
    sides = _NAMED_SIZES.get(size) or int(size)
    if not 1 <= sides <= MAX_SIDES:
        raise DiceError.at(token, "sides", limit=MAX_SIDES)
    return sides


def _modified(pool: Pool, last: Token | None, tokens: tuple[Token, ...]) -> Node:
    if tokens[-1].type == "MARGIN":
        rest = _modified(pool, last, tokens[:-1]) if tokens[:-1] else pool
        return _margin(rest, tokens[-1])
    if pool.symbols and (odd := [each for each in tokens if each not in ("u", "uo")]):
        raise DiceError.at(odd[0], "symbols_modified")
    after = (last.end_pos if last else tokens[0].start_pos) or 0
    count = pool.count if isinstance(pool.count, int) else None
    faces = pool.faces(pool.sides) if isinstance(pool.sides, int) else None
    read = modifiers.read_all(tokens, after, count, faces)
    if extra := next((each for each in tokens if each.type == "EXTRA"), None):
        if count is None:
            raise DiceError.at(extra, "unexpected")
        pool = structs.replace(pool, count=count + (modifiers.parts(extra)[2] or 0))
    return structs.replace(pool, modifiers=read)


def _margin(pool: Node, token: Token) -> Node:
    """A margin of success as a difference: `2d6ms>=8` is `(2d6-8)`, `2d6ms<=8` is `(8-2d6)`."""
    _, relation, number = modifiers.parts(token)
    if number is None or number < 0:
        raise DiceError.at(token, "unexpected")
    members = (Number(number), pool) if "<" in relation else (pool, Number(number))
    return Group(Chain(members, ("-",)))
