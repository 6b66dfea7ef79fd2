"""Walking over a grid: what a step costs, and the cheapest way."""

import heapq
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from bot.combat import grid
from bot.combat.grid import Cell, Diagonals, Direction, Scale, Shape


@dataclass(frozen=True, slots=True)
class Path:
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
        return replace(way, facing=wanted)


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
        barred = self.covering(blocked)
        x, y = grid.centre(self.shape, goal or start)
        queue: list[tuple[int, float, int, tuple[Cell, ...], bool]] = [(0, 0.0, 0, (start,), False)]
        cheapest = {(start, False): 0}
        while queue:
            _, _, cost, way, odd = heapq.heappop(queue)
            if cost > cheapest[way[-1], odd]:
                continue
            yield Path(way, cost)
            for cell in self.steps_from(way[-1]):
                price, now_odd = self._price(way[-1], cell, odd)
                total = cost + price
                if cell in barred or total >= cheapest.get((cell, now_odd), total + 1):
                    continue
                cheapest[cell, now_odd] = total
                left = max(0, grid.distance(self.shape, cell, goal) - near) if goal else 0
                cell_x, cell_y = grid.centre(self.shape, cell)
                straight = (cell_x - x) ** 2 + (cell_y - y) ** 2
                heapq.heappush(queue, (total + left, straight, total, (*way, cell), now_odd))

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
