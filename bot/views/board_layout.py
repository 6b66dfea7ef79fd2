"""Which part of the board a picture shows, and where its cells lie in that picture."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.combat import grid
from bot.combat.board import Cell, Shape
from bot.views.board_sketch import Extent, Figure, Sketch

Point = tuple[float, float]

#: The picture is drawn this wide, and then shrinks to half.
WIDTH = 1800
#: One pixel as a phone shows it, which makes the picture 330 wide.
SHOWN = WIDTH / 330
RULER_LEFT, RULER_TOP, EDGE = 17 * SHOWN, 14 * SHOWN, 2 * SHOWN

_GRID_WIDTH = WIDTH - RULER_LEFT - EDGE
_GRID_HEIGHT = {Extent.ACTION: 213 * SHOWN, Extent.NEARBY: 380 * SHOWN, Extent.WHOLE: 380 * SHOWN}
#: Rather than make cells smaller, the picture leaves out those who stand far off.
_SMALLEST_CELL = {Extent.ACTION: 20 * SHOWN, Extent.NEARBY: 19 * SHOWN}
#: Rather than make them larger, it shows more of the board.
_COMFORTABLE_CELL = {Extent.ACTION: 30 * SHOWN, Extent.NEARBY: 26 * SHOWN}
_LARGEST_CELL = 44 * SHOWN


@dataclass(frozen=True, slots=True)
class Window:
    """The part of the board that is drawn."""

    columns: range
    rows: range

    @classmethod
    def around(cls, cells: Sequence[Cell]) -> "Window":
        columns, rows = [cell.column for cell in cells], [cell.row for cell in cells]
        return cls(range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1))

    def __contains__(self, cell: Cell) -> bool:
        return cell.column in self.columns and cell.row in self.rows

    def cells(self) -> list[Cell]:
        return [Cell(column, row) for row in self.rows for column in self.columns]

    def including(self, cells: Iterable[Cell]) -> "Window":
        first, last = Cell(self.columns[0], self.rows[0]), Cell(self.columns[-1], self.rows[-1])
        return Window.around([first, last, *cells])


def is_cropped(sketch: Sketch) -> bool:
    return window_of(sketch) != _whole(sketch)


def window_of(sketch: Sketch) -> Window:
    """The focus with as many fighters as fit, and as much ground around them as fills the rest."""
    if sketch.extent is Extent.WHOLE or (focus := _focus(sketch)) is None:
        return _whole(sketch)
    is_legible = _cell_size(sketch, _whole(sketch)) >= _SMALLEST_CELL[sketch.extent]
    if sketch.extent is Extent.NEARBY and is_legible:
        return _whole(sketch)
    window = Window.around([focus])
    for figure in sorted(sketch.figures, key=lambda each: _farness(sketch, focus, each)):
        corners = grid.corners(sketch.shape, figure.cell, figure.size)
        if _cell_size(sketch, wider := window.including(corners)) >= _SMALLEST_CELL[sketch.extent]:
            window = wider
    with_margin = Window(
        _grown(window.columns, len(window.columns) + 2, sketch.columns),
        _grown(window.rows, len(window.rows) + 2, sketch.rows),
    )
    # A margin shows where one can step, but is not worth more than a fifth of the size.
    size = max(_cell_size(sketch, with_margin), _cell_size(sketch, window) * 0.8)
    size = min(max(size, _SMALLEST_CELL[sketch.extent]), _COMFORTABLE_CELL[sketch.extent])
    return _filled(sketch, window, size)


def _whole(sketch: Sketch) -> Window:
    return Window(range(sketch.columns), range(sketch.rows))


def _focus(sketch: Sketch) -> Cell | None:
    """Unless one is given: the active fighter, else the first hero, else anyone."""
    first = min(sketch.figures, key=lambda each: (not each.active, each.side), default=None)
    return sketch.focus or (first.cell if first else None)


def _farness(sketch: Sketch, focus: Cell, figure: Figure) -> tuple[bool, int]:
    """Those who are down matter least."""
    return figure.down, grid.distance(sketch.shape, focus, figure.cell)


def _span(shape: Shape, columns: int, rows: int) -> Point:
    """The width and the height of so many cells, where the cell below is 1 away."""
    if shape is Shape.SQUARE:
        return columns, rows
    return (3 * columns + 1) / (2 * math.sqrt(3)), rows + 0.5


def _cell_size(sketch: Sketch, window: Window) -> float:
    across, down = _span(sketch.shape, len(window.columns), len(window.rows))
    return min(_GRID_WIDTH / across, _GRID_HEIGHT[sketch.extent] / down)


def _filled(sketch: Sketch, window: Window, size: float) -> Window:
    """The window grown as far as cells of `size` fit the picture."""
    size -= 1e-6
    height, counts = _GRID_HEIGHT[sketch.extent], range(1, grid.LARGEST_SIDE + 1)
    columns = max(n for n in counts if _span(sketch.shape, n, 1)[0] * size <= _GRID_WIDTH)
    rows = max(n for n in counts if _span(sketch.shape, 1, n)[1] * size <= height)
    return Window(
        _grown(window.columns, columns, sketch.columns), _grown(window.rows, rows, sketch.rows)
    )


def _grown(inner: range, length: int, limit: int) -> range:
    """A range of that length with `inner` in its middle, as far as 0 and `limit` allow."""
    length = min(length, limit)
    first = min(max(inner[0] - (length - len(inner)) // 2, 0), limit - length)
    return range(first, first + length)


@dataclass(frozen=True, slots=True)
class Layout:
    """Where the cells of a window lie in the picture."""

    shape: Shape
    window: Window
    size: float
    """From the centre of a cell to that of its neighbour."""
    left: float
    right: float
    bottom: float

    @classmethod
    def of(cls, sketch: Sketch) -> "Layout":
        window = window_of(sketch)
        size = min(_cell_size(sketch, window), _LARGEST_CELL)
        across, down = _span(sketch.shape, len(window.columns), len(window.rows))
        left = RULER_LEFT + (_GRID_WIDTH - across * size) / 2
        return cls(sketch.shape, window, size, left, left + across * size, RULER_TOP + down * size)

    def centre(self, cell: Cell) -> Point:
        x, y = grid.centre(self.shape, cell)
        first_x, _ = grid.centre(self.shape, Cell(self.window.columns[0], 0))
        half_width = _span(self.shape, 1, 1)[0] / 2
        return (
            self.left + (x - first_x + half_width) * self.size,
            RULER_TOP + (y - self.window.rows[0] + 0.5) * self.size,
        )

    def corners(self, cell: Cell) -> list[Point]:
        """Clockwise, from the left end of the northern edge."""
        x, y = self.centre(cell)
        count = 6 if self.shape is Shape.HEX else 4
        radius = self.size / 2 / math.cos(math.pi / count)
        angles = ((corner - 0.5) * math.tau / count for corner in range(count))
        return [(x + radius * math.sin(angle), y - radius * math.cos(angle)) for angle in angles]

    def border(self, cells: set[Cell]) -> list[tuple[Point, Point]]:
        """The edges within the window that part `cells` from the rest."""
        edges = []
        for cell in sorted(cell for cell in cells if cell in self.window):
            around, corners = grid.neighbours(self.shape, cell), self.corners(cell)
            beside = around if self.shape is Shape.HEX else around[::2]
            for index, other in enumerate(beside):
                if other not in cells:
                    edges.append((corners[index], corners[(index + 1) % len(corners)]))
        return edges

    def place_of(self, figure: Figure) -> tuple[Point, float]:
        """The middle of a token, and the width that it may take."""
        x, y = self.centre(figure.cell)
        more = (figure.size - 1) * self.size
        if self.shape is Shape.HEX:
            # Only the heroes' circle fills a hex without poking into the next.
            return (x, y), (self.size + more * 1.3) * (0.9 if figure.side else 1)
        return (x + more / 2, y + more / 2), self.size + more
