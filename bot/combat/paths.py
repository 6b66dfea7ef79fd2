"""Walking over a grid: what a step costs, and the cheapest way."""

import heapq
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from msgspec import Struct, structs

from bot.combat import grid
from bot.combat.grid import Cell, Diagonals, Direction, Scale, Shape

#: The cell, the cost, whether an odd number of diagonals is then behind, and the cell's centre.
_PricedStep = tuple[Cell, int, bool, float, float]


class Path(Struct, frozen=True):
    cells: tuple[Cell, ...]
    """From the start to the goal, both included."""
    cost: int
    """In cells of movement, with the game's diagonal rule and its cost of difficult ground."""
    facing: Direction | None = None
    """At its end, where turning is part of the way."""
    is_backward: bool = False

    @property
    def steps(self) -> int:
        return len(self.cells) - 1


@dataclass(frozen=True, slots=True)
class Move:
    """A way that a token has gone, as `MapRules.moved` is told of it."""

    path: tuple[Cell, ...]
    """From the start to the goal, both included."""
    cost: int
    facing_before: Direction | None = None
    is_backward: bool = False

    @property
    def start(self) -> Cell:
        return self.path[0]

    @property
    def steps(self) -> int:
        return len(self.path) - 1


class Walker(ABC):
    """How one fighter gets over the board. `Ground` does it for most games."""

    @abstractmethod
    def covering(self, cells: Iterable[Cell]) -> set[Cell]:
        """Where the walker would stand on at least one of `cells`."""

    @abstractmethod
    def is_wall(self, cell: Cell) -> bool:
        """Whether it cannot stand there."""

    @abstractmethod
    def walk(self, cells: Iterable[Cell]) -> Path:
        """The cost of exactly this way from neighbour to neighbour."""

    @abstractmethod
    def ways(
        self, start: Cell, blocked: Collection[Cell] = (), goal: Cell | None = None, near: int = 0
    ) -> Iterator[Path]:
        """Ways to every cell that can be reached without touching `blocked`, cheapest first."""

    def path(self, start: Cell, end: Cell, blocked: Collection[Cell] = ()) -> Path | None:
        return next((way for way in self.ways(start, blocked, end) if way.cells[-1] == end), None)

    def within(self, start: Cell, cost: int, blocked: Collection[Cell] = ()) -> set[Cell]:
        """The cells that can be reached for at most `cost`, with `start`."""
        affordable = takewhile(lambda way: way.cost <= cost, self.ways(start, blocked))
        return {way.cells[-1] for way in affordable}

    def turning(self, way: Path, wanted: Direction, most: int | None = None) -> Path:
        """The way with a turn at its end, cut short where it would cost more than `most`."""
        return structs.replace(way, facing=wanted)


@dataclass(frozen=True, slots=True)
class Ground(Walker):
    """A board as a walker of one size meets it. All cells are those that its token stands on."""

    shape: Shape
    columns: int
    rows: int
    scale: Scale
    #: Where the walker would touch a wall, and where it would touch difficult ground.
    walls: Collection[Cell]
    difficult: Collection[Cell]
    size: int = 1
    #: Searches toward several targets cross the same cells.
    _known_steps: dict[tuple[Cell, bool], list[_PricedStep]] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    def is_on_board(self, cell: Cell) -> bool:
        """Whether all of the walker is, standing on `cell`."""
        return all(
            0 <= corner.column < self.columns and 0 <= corner.row < self.rows
            for corner in grid.corners(self.shape, cell, self.size)
        )

    def covering(self, cells: Iterable[Cell]) -> set[Cell]:
        return grid.standpoints_covering(self.shape, cells, self.size)

    def is_wall(self, cell: Cell) -> bool:
        return cell in self.walls

    def steps_from(self, cell: Cell) -> list[Cell]:
        """Nobody enters a wall or cuts its corner."""
        around = grid.neighbours(self.shape, cell)
        is_inside = 0 < cell.column < self.columns - 1 and 0 < cell.row < self.rows - 1
        if is_inside and self.size == 1 and not self.walls:
            return list(around)
        walls = [other for other in around if other in self.walls]
        if walls and self.shape is Shape.SQUARE:
            beside = [wall for wall in walls if not _is_diagonal(cell, wall)]
            walls += [c for c in around for wall in beside if _is_corner_of(wall, cell, c)]
        return [other for other in around if other not in walls and self.is_on_board(other)]

    def walk(self, cells: Iterable[Cell]) -> Path:
        way = tuple(cells)
        cost, odd = 0, False
        for here, there in pairwise(way):
            price, odd = self._price(here, there, odd)
            cost += price
        return Path(way, cost)

    def ways(
        self, start: Cell, blocked: Collection[Cell] = (), goal: Cell | None = None, near: int = 0
    ) -> Iterator[Path]:
        """With a `goal` the search heads for it (A*), and keeps close to the straight line.

        Only the ways that end at most `near` cells from it then come in order.
        """
        barred, shape = self.covering(blocked), self.shape
        x, y = grid.centre(shape, goal or start)
        queue: list[tuple[int, float, int, tuple[Cell, ...], bool]] = [(0, 0.0, 0, (start,), False)]
        #: By whether an odd number of diagonals lies behind.
        cheapest: tuple[dict[Cell, int], dict[Cell, int]] = {start: 0}, {}
        while queue:
            _, _, cost, way, odd = heapq.heappop(queue)
            if cost > cheapest[odd][way[-1]]:
                continue
            yield Path(way, cost)
            for cell, price, now_odd, cell_x, cell_y in self._priced_steps(way[-1], odd):
                total, known = cost + price, cheapest[now_odd].get(cell)
                if (known is not None and total >= known) or cell in barred:
                    continue
                cheapest[now_odd][cell] = total
                left = max(0, grid.distance(shape, cell, goal) - near) if goal else 0
                straight = (cell_x - x) ** 2 + (cell_y - y) ** 2
                heapq.heappush(queue, (total + left, straight, total, (*way, cell), now_odd))

    def _priced_steps(self, here: Cell, odd: bool) -> list[_PricedStep]:
        if (steps := self._known_steps.get((here, odd))) is None:
            steps = self._known_steps[here, odd] = [
                (cell, *self._price(here, cell, odd), *grid.centre(self.shape, cell))
                for cell in self.steps_from(here)
            ]
        return steps

    def _price(self, here: Cell, there: Cell, odd: bool) -> tuple[int, bool]:
        """The cost of one step, and whether an odd number of diagonals is then behind."""
        steps = (self.scale.difficult_cost or 1) if there in self.difficult else 1
        alternates = self.scale.diagonals is Diagonals.ALTERNATING and self.shape is Shape.SQUARE
        if not (alternates and _is_diagonal(here, there)):
            return steps, odd
        dear, left_over = divmod(steps + odd, 2)
        return steps + dear, bool(left_over)


def _is_diagonal(here: Cell, there: Cell) -> bool:
    return here.column != there.column and here.row != there.row


def _is_corner_of(wall: Cell, here: Cell, there: Cell) -> bool:
    return wall in (Cell(here.column, there.row), Cell(there.column, here.row))
