"""The syntax tree. `str(node)` is its canonical spelling, which parses to the same node."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

Exact: TypeAlias = int | Fraction
#: What a die can show, in rising order. A tuple may hold a number several times.
Faces: TypeAlias = range | tuple[int, ...]

RELATIONS: dict[str, Callable[[Exact, Exact], bool]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
FATE_FACES = range(-1, 2)


class Condition(Struct, frozen=True, gc=False):
    relation: str
    target: int

    def __str__(self) -> str:
        return f"{self.relation}{self.target}"

    def among(self, faces: Faces) -> Faces:
        """Those of `faces` that meet it."""
        if isinstance(faces, tuple):
            return tuple(face for face in faces if RELATIONS[self.relation](face, self.target))
        start, stop = faces.start, faces.stop
        if self.relation[0] != "<":
            start = max(start, self.target + (self.relation == ">"))
        if self.relation[0] != ">":
            stop = min(stop, self.target + (self.relation != "<"))
        return range(start, stop)


class Keep(Struct, frozen=True, gc=False):
    end: str  # h(ighest), l(owest) or m(iddle)
    count: int

    def __str__(self) -> str:
        return f"k{self.end}{self.count}"


class Drop(Struct, frozen=True, gc=False):
    end: str  # h(ighest) or l(owest)
    count: int

    def __str__(self) -> str:
        return f"d{self.end}{self.count}"


class Explode(Struct, frozen=True, gc=False):
    """Extra dice for certain faces.

    `!` chains, `!!` compounds, `!p` penetrates, `xo` acts once, `ra` once on one die.
    """

    kind: str
    on: Condition | None = None  # None: the top face

    def __str__(self) -> str:
        return f"{self.kind}{self.on or ''}"

    def among(self, faces: Faces) -> Faces:
        return (self.on or Condition("=", faces[-1])).among(faces)


class Reroll(Struct, frozen=True, gc=False):
    once: bool
    on: Condition

    def __str__(self) -> str:
        return f"{'ro' if self.once else 'rr'}{self.on}"


class Unique(Struct, frozen=True, gc=False):
    """Reroll each die that shows what an earlier one does."""

    once: bool
    on: Condition | None = None  # None: any face

    def __str__(self) -> str:
        return f"{'uo' if self.once else 'u'}{self.on or ''}"


class Clamp(Struct, frozen=True, gc=False):
    bound: str  # min or max
    limit: int

    def __str__(self) -> str:
        return f"{self.bound}{self.limit}"


class Count(Struct, frozen=True, gc=False):
    """`cs` and `t` score 1 for each die that meets the condition, `f` takes 1 off."""

    kind: str
    on: Condition

    def __str__(self) -> str:
        if self.kind == "t":
            return f"{'t' if self.on.relation == '>=' else 'tl'}{self.on.target}"
        return f"{self.kind}{self.on}"

    @property
    def score(self) -> int:
        return -1 if self.kind == "f" else 1


class Sort(Struct, frozen=True, gc=False):
    descending: bool

    def __str__(self) -> str:
        return "sd" if self.descending else "sa"


Modifier: TypeAlias = Keep | Drop | Explode | Reroll | Unique | Clamp | Count | Sort


class Number(Struct, frozen=True, gc=False):
    value: Exact

    def __str__(self) -> str:
        return f"{Decimal(self.value.numerator) / self.value.denominator:f}"


class Name(Struct, frozen=True, gc=False):
    """A macro. None is left in a tree that `parse` returns."""

    name: str
    start: int
    arguments: tuple["Node", ...] = ()


class Pool(Struct, frozen=True, gc=False):
    count: "int | Group"
    sides: "int | Group"
    modifiers: tuple[Modifier, ...] = ()
    fate: bool = False
    #: The faces, if they are listed. `sides` is then how many there are.
    numbers: tuple[int, ...] = ()
    symbols: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.count}d{self.size}{''.join(map(str, self.modifiers))}"

    @property
    def size(self) -> str:
        """What is written after the `d`."""
        if listed := self.numbers or self.symbols:
            return f"[{','.join(map(str, listed))}]"
        return "F" if self.fate else str(self.sides)

    def faces(self, sides: int) -> Faces:
        """A symbol counts as the place where it is first listed."""
        if self.symbols:
            return tuple(sorted(self.symbols.index(symbol) + 1 for symbol in self.symbols))
        if self.numbers:
            return tuple(sorted(self.numbers))
        return FATE_FACES if self.fate else range(1, sides + 1)


class Group(Struct, frozen=True, gc=False):
    inner: "Node"

    def __str__(self) -> str:
        return f"({self.inner})"


class Choice(Struct, frozen=True, gc=False):
    """The sum of those members that `pick` leaves."""

    members: tuple["Node", ...]
    pick: Keep | Drop

    def __str__(self) -> str:
        return f"({', '.join(map(str, self.members))}){self.pick}"


class FunctionCall(Struct, frozen=True, gc=False):
    function: str
    members: tuple["Node", ...]

    def __str__(self) -> str:
        return f"{self.function}({', '.join(map(str, self.members))})"


class Tagged(Struct, frozen=True, gc=False):
    inner: "Node"
    tag: str

    def __str__(self) -> str:
        return f"{self.inner}[{self.tag}]"


class Negative(Struct, frozen=True, gc=False):
    inner: "Node"

    def __str__(self) -> str:
        return f"-{self.inner}"


class Chain(Struct, frozen=True, gc=False):
    """Operators of one precedence, worked from left to right. A power has just one."""

    members: tuple["Node", ...]
    operators: tuple[str, ...]

    def __str__(self) -> str:
        steps = zip(self.operators, self.members[1:], strict=True)
        return str(self.members[0]) + "".join(f"{sign}{member}" for sign, member in steps)

    @property
    def is_sum(self) -> bool:
        return self.operators[0] in "+-"


Node: TypeAlias = Number | Name | Pool | Group | Choice | FunctionCall | Tagged | Negative | Chain


class Roll(Struct, frozen=True, gc=False):
    value: Node
    times: int = 1
    relation: str | None = None
    target: Node | None = None
    label: str | None = None

    def __str__(self) -> str:
        repeat = f"{self.times}x " if self.times > 1 else ""
        # The spaces keep `3d6! >= 10` from being read as a condition for exploding.
        comparison = f" {self.relation} {self.target}" if self.relation else ""
        label = f'"{self.label}" ' if self.label else ""
        return f"{label}{repeat}{self.value}{comparison}"

    @property
    def is_summed(self) -> bool:
        """Whether it has repeats whose totals can be added up."""
        return self.times > 1 and not self.relation and not self.symbol_pools

    @property
    def symbol_pools(self) -> list[Pool]:
        """Its dice of symbols. A roll that has any has nothing else, and no total."""
        members = self.value.members if isinstance(self.value, Chain) else (self.value,)
        return [each for each in members if isinstance(each, Pool) and each.symbols]


@dataclass(frozen=True, slots=True)
class Expression:
    rolls: tuple[Roll, ...]
    comment: str | None = None
    source: str = field(default="", compare=False)
    #: Spellings in `source` that deserve a word on how they were read.
    hints: tuple[str, ...] = field(default=(), compare=False)

    def __str__(self) -> str:
        rolls = "; ".join(map(str, self.rolls))
        return f"{rolls} # {self.comment}" if self.comment else rolls

    @property
    def is_single(self) -> bool:
        return len(self.rolls) == 1 and self.rolls[0].times == 1


def children(node: Node) -> tuple[Node, ...]:
    if isinstance(node, (Chain, FunctionCall, Choice)):
        return node.members
    if isinstance(node, Pool):
        return tuple(part for part in (node.count, node.sides) if isinstance(part, Group))
    if isinstance(node, Name):
        return node.arguments
    return () if isinstance(node, Number) else (node.inner,)


def descendants(node: Node) -> list[Node]:
    """`node` and all below it, in reading order."""
    return [node, *(below for child in children(node) for below in descendants(child))]


def rewritten(node: Node, change: Callable[[Node], Node]) -> Node:
    """`node` with `change` applied to each part of it, leaves first."""
    if isinstance(node, (Chain, FunctionCall, Choice)):
        node = replace(node, members=tuple(rewritten(member, change) for member in node.members))
    elif isinstance(node, Pool):
        count, sides = (
            Group(rewritten(part.inner, change)) if isinstance(part, Group) else part
            for part in (node.count, node.sides)
        )
        node = replace(node, count=count, sides=sides)
    elif isinstance(node, Name):
        node = replace(node, arguments=tuple(rewritten(each, change) for each in node.arguments))
    elif not isinstance(node, Number):
        node = replace(node, inner=rewritten(node.inner, change))
    return change(node)
