"""The result tree: each node of the syntax tree beside what it came to."""

from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from grammar.dice.tree import Exact, Faces, Node, Pool, Roll


class PoolResult(Struct, frozen=True, gc=False):
    """The dice of a pool in rolled order. The marks refer to them by index."""

    faces: Faces
    values: tuple[int, ...]
    dropped: frozenset[int] = frozenset()
    exploded: frozenset[int] = frozenset()
    #: How a die came by a value that is not its face, such as `6+4` or `1→2`.
    histories: Mapping[int, str] | None = None
    #: What each die scored, if the pool counts successes.
    scores: tuple[int, ...] | None = None


class Result(Struct, frozen=True, gc=False):
    node: Node
    value: Exact
    #: One for each of `children(node)`.
    parts: tuple["Result", ...] = ()
    #: The dice of a pool.
    pool: PoolResult | None = None
    #: The indices of the parts that a choice left out.
    dropped: frozenset[int] = frozenset()


class Outcome(Struct, frozen=True, gc=False):
    """One roll, or one repeat of it."""

    roll: Roll
    total: int
    result: Result
    target: Result | None = None

    @property
    def success(self) -> bool | None:
        return bool(self.total) if self.target else None

    @property
    def symbols(self) -> Counter[str]:
        """How often each symbol came up, if the dice bear symbols."""
        return Counter(
            part.node.symbols[place - 1]
            for part in ((self.result,) if self.result.pool else self.result.parts)
            if part.pool and isinstance(part.node, Pool) and part.node.symbols
            for index, place in enumerate(part.pool.values)
            if index not in part.pool.dropped
        )
