"""Geometry of hexes and squares, with nothing standing on them.

A1 is top left and north is toward row 1. Hexes are flat-topped, and the columns B, D, F, ... sit
half a hex lower.
"""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from string import ascii_uppercase
from typing import Annotated, Self

from msgspec import Meta, Struct

LARGEST_SIDE = 52
LARGEST_TOKEN = 6

_CELL_NAME = re.compile(r"([A-Za-z]{1,2})([1-9][0-9]?)")
_HEX_COLUMN_SPACING = math.sqrt(3) / 2


class Shape(StrEnum):
    HEX = "hex"
    SQUARE = "square"


class Diagonals(StrEnum):
    """What a diagonal step costs on squares."""

    SINGLE = "single"
    ALTERNATING = "alternating"  # 1, 2, 1, 2, ...


# Looking up an enum's member takes half as long as all the rest of `distance`.
_HEX, _ALTERNATING = Shape.HEX, Diagonals.ALTERNATING


class Direction(StrEnum):
    """Clockwise from north. Hexes have no east and no west."""

    NORTH = "north"
    NORTHEAST = "northeast"
    EAST = "east"
    SOUTHEAST = "southeast"
    SOUTH = "south"
    SOUTHWEST = "southwest"
    WEST = "west"
    NORTHWEST = "northwest"


class Arc(StrEnum):
    FRONT = "front"
    LEFT = "left"
    RIGHT = "right"
    REAR = "rear"


@dataclass(frozen=True, slots=True)
class Scale:
    """How a game measures its map."""

    shape: Shape = Shape.SQUARE
    """The shape of a new map when the GM names none."""
    metres_per_cell: float | None = None
    """None where the game only counts cells."""
    diagonals: Diagonals = Diagonals.SINGLE
    difficult_cost: int | None = None
    """How many steps it takes to enter difficult ground. With None it is only reported."""
    counts_points: bool = False
    """The game prices the landscape itself, in movement points that are no distance."""
    levels_tall: int = 1
    """Land that is so much higher than both of two fighters hides them from each other."""


class Cell(Struct, frozen=True, order=True, array_like=True):
    """`Cell(0, 0)` is A1."""

    # The bounds hold for what is loaded; a line of sight may still pass beside the board.
    column: Annotated[int, Meta(ge=0, lt=LARGEST_SIDE)]
    row: Annotated[int, Meta(ge=0, lt=LARGEST_SIDE)]

    @classmethod
    def parse(cls, name: str) -> Self | None:
        """The cell that a name such as `c3` or `AZ52` stands for, if it is such a name."""
        match = _CELL_NAME.fullmatch(name)
        if match is None:
            return None
        column = 0
        for letter in match[1].upper():
            column = column * 26 + ascii_uppercase.index(letter) + 1
        return cls(column - 1, int(match[2]) - 1)

    @property
    def letters(self) -> str:
        first, last = divmod(self.column, 26)
        return (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last]

    def __str__(self) -> str:
        return f"{self.letters}{self.row + 1}"

    def worded(self) -> str:
        return str(self)


_SQUARE_STEPS = {
    Direction.NORTH: (0, -1),
    Direction.NORTHEAST: (1, -1),
    Direction.EAST: (1, 0),
    Direction.SOUTHEAST: (1, 1),
    Direction.SOUTH: (0, 1),
    Direction.SOUTHWEST: (-1, 1),
    Direction.WEST: (-1, 0),
    Direction.NORTHWEST: (-1, -1),
}
# In axial coordinates, where a step is the same in high and low columns.
_HEX_STEPS = {
    Direction.NORTH: (0, -1),
    Direction.NORTHEAST: (1, -1),
    Direction.SOUTHEAST: (1, 0),
    Direction.SOUTH: (0, 1),
    Direction.SOUTHWEST: (-1, 1),
    Direction.NORTHWEST: (-1, 0),
}


def directions(shape: Shape) -> tuple[Direction, ...]:
    """The six or eight ways to a neighbour, clockwise from north."""
    return tuple(_HEX_STEPS if shape is Shape.HEX else _SQUARE_STEPS)


def step(shape: Shape, cell: Cell, direction: Direction) -> Cell:
    """The next cell that way, which may lie off the board."""
    if shape is Shape.SQUARE:
        across, down = _SQUARE_STEPS[direction]
        return Cell(cell.column + across, cell.row + down)
    across, down = _HEX_STEPS[direction]
    q, r = _axial(cell)
    return _from_axial(q + across, r + down)


@lru_cache(maxsize=2 * LARGEST_SIDE**2)
def neighbours(shape: Shape, cell: Cell) -> tuple[Cell, ...]:
    """Clockwise from north, on the board or not."""
    return tuple(step(shape, cell, way) for way in directions(shape))


def distance(shape: Shape, start: Cell, end: Cell, diagonals: Diagonals = Diagonals.SINGLE) -> int:
    across, down = start.column - end.column, start.row - end.row
    if shape is _HEX:
        down -= start.column // 2 - end.column // 2  # As in `_axial`.
        return (abs(across) + abs(down) + abs(across + down)) // 2
    across, down = abs(across), abs(down)
    diagonal, longer = (across, down) if across < down else (down, across)
    return longer + diagonal // 2 if diagonals is _ALTERNATING else longer


@lru_cache(maxsize=LARGEST_SIDE**2)
def footprint(shape: Shape, cell: Cell, size: int) -> tuple[Cell, ...]:
    """The cells of a token that stands on `cell`, on the board or not.

    On squares that is the top left of `size` by `size`. On hexes it is the middle, and each
    further size adds a ring.
    """
    offsets = range(size) if shape is Shape.SQUARE else range(1 - size, size)
    block = (Cell(cell.column + across, cell.row + down) for down in offsets for across in offsets)
    return tuple(each for each in block if distance(shape, cell, each) < size)


def standpoints_covering(shape: Shape, cells: Iterable[Cell], size: int) -> set[Cell]:
    """Where a token of `size` would stand on at least one of `cells`."""
    if size == 1:
        return set(cells)
    back = size - 1 if shape is Shape.SQUARE else 0
    firsts = (Cell(cell.column - back, cell.row - back) for cell in cells)
    return {each for first in firsts for each in footprint(shape, first, size)}


def corners(shape: Shape, cell: Cell, size: int) -> list[Cell]:
    """The four or six outermost cells of a footprint."""
    if size == 1:
        return [cell]
    if shape is Shape.SQUARE:
        ends = (0, size - 1)
        return [Cell(cell.column + across, cell.row + down) for down in ends for across in ends]
    (q, r), rings = _axial(cell), size - 1
    return [_from_axial(q + dq * rings, r + dr * rings) for dq, dr in _HEX_STEPS.values()]


def nearest(shape: Shape, cells: Sequence[Cell], goal: Cell) -> Cell:
    """The one of `cells` with the fewest steps to `goal`; among equals, the straightest."""
    if len(cells) == 1:
        return cells[0]
    there = centre(shape, goal)
    return min(cells, key=lambda c: (distance(shape, c, goal), math.dist(centre(shape, c), there)))


def centre(shape: Shape, cell: Cell) -> tuple[float, float]:
    """In a plane where A1 is the origin, south is down, and the cell below is 1 away."""
    if shape is _HEX:
        return cell.column * _HEX_COLUMN_SPACING, cell.row + cell.column % 2 / 2
    return cell.column, cell.row


def degrees(shape: Shape, direction: Direction) -> float:
    """Clockwise from north."""
    ways = directions(shape)
    return ways.index(direction) * 360 / len(ways)


def bearing(shape: Shape, start: Cell, end: Cell, facing: Direction = Direction.NORTH) -> float:
    """Degrees by which `end` lies to the right of `facing`: from -180 to 180, left is negative."""
    (x1, y1), (x2, y2) = centre(shape, start), centre(shape, end)
    turn = math.degrees(math.atan2(x2 - x1, y1 - y2)) - degrees(shape, facing)
    # Rounded, so that a cell exactly on the border of an arc always falls on the same side.
    return round((turn + 180) % 360 - 180, 6)


def direction_to(shape: Shape, start: Cell, end: Cell) -> Direction:
    """The facing that looks most nearly at `end`."""
    return min(directions(shape), key=lambda way: abs(bearing(shape, start, end, way)))


def arc(shape: Shape, start: Cell, facing: Direction, end: Cell) -> Arc:
    """Where `end` lies for someone at `start`.

    Of the six hexes around, three are in front and one each left, right and rear. Of the eight
    squares, three are in front, three in the rear and one at each side. The arcs widen outward.
    """
    turn = bearing(shape, start, end, facing)
    if abs(turn) <= (90 if shape is Shape.HEX else 45):
        return Arc.FRONT
    if abs(turn) > 150 if shape is Shape.HEX else abs(turn) >= 135:
        return Arc.REAR
    return Arc.RIGHT if turn > 0 else Arc.LEFT


def lines_between(shape: Shape, start: Cell, end: Cell) -> tuple[Iterator[Cell], Iterator[Cell]]:
    """The cells that a straight line crosses, without its ends.

    A line may run exactly along a border, so it is drawn twice, a hair to either side.
    """
    steps = distance(shape, start, end)
    (x1, y1), (x2, y2) = centre(shape, start), centre(shape, end)
    across, down = x2 - x1, y2 - y1

    def line(hair: float) -> Iterator[Cell]:
        x, y = x1 - down * hair, y1 + across * hair
        shares = (count / steps for count in range(1, steps))
        return (_cell_at(shape, x + across * share, y + down * share) for share in shares)

    return line(1e-6), line(-1e-6)


def cells_beyond(shape: Shape, start: Cell, end: Cell, steps: int) -> list[Cell]:
    """The next cells of the line from `start` through `end`, on the board or not."""
    (x1, y1), (x2, y2) = centre(shape, start), centre(shape, end)
    length = distance(shape, start, end)
    shares = (count / length + 1e-6 for count in range(1, steps + 1) if length)
    return [_cell_at(shape, x2 + (x2 - x1) * share, y2 + (y2 - y1) * share) for share in shares]


def _cell_at(shape: Shape, x: float, y: float) -> Cell:
    if shape is Shape.SQUARE:
        return Cell(round(x), round(y))
    left = math.floor(x / _HEX_COLUMN_SPACING)
    candidates = (Cell(column, round(y - column % 2 / 2)) for column in (left, left + 1))
    return min(candidates, key=lambda cell: math.dist(centre(shape, cell), (x, y)))


def _axial(cell: Cell) -> tuple[int, int]:
    return cell.column, cell.row - cell.column // 2


def _from_axial(q: int, r: int) -> Cell:
    return Cell(q, r + q // 2)
