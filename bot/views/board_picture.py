"""Draws a sketch of the map as a PNG that reads at the width of a phone."""

import math
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache

from PIL.ImageDraw import ImageDraw

from bot.combat import grid
from bot.combat.board import Cell, Shape, Terrain
from bot.views import board_tokens, drawing
from bot.views.board_sketch import Figure, Sketch, Window, split_number
from bot.views.board_tokens import Point
from bot.views.drawing import INK, MUTED, PAPER, RULING, WHITE, Colour

# All lengths are in pixels before the picture shrinks to half.
_SHRINK = 2
_WIDTH = 1800
_TALLEST_GRID = 2000
_LARGEST_CELL = 240
_SMALLEST_NAMED_CELL = 70
_GUTTER = 84
_EDGE = 24
_LEGEND_ROW = 88
_LEGEND_COLUMNS = 3
_LEGEND_ROWS = 5
_OVERVIEW = 300

_WALL: Colour = (62, 64, 72)
_BRICK: Colour = (160, 162, 170)
#: Tinted, so that the ground still shows around a token that stands on it.
_GROUND: dict[Terrain | None, Colour] = {
    Terrain.COVER: (196, 199, 208),
    Terrain.DIFFICULT: (226, 211, 182),
}
_LAMPLIGHT: Colour = (255, 226, 110)


@dataclass(frozen=True, slots=True)
class _Layout:
    """Where the cells of a window lie in the picture."""

    shape: Shape
    window: Window
    size: float
    """From the centre of a cell to that of its neighbour."""
    origin: Point
    bottom: int

    @classmethod
    def of(cls, shape: Shape, window: Window) -> "_Layout":
        centres = [grid.centre(shape, cell) for cell in window.cells()]
        xs, ys = [x for x, _ in centres], [y for _, y in centres]
        half_width = 1 / math.sqrt(3) if shape is Shape.HEX else 0.5
        across, down = max(xs) - min(xs) + 2 * half_width, max(ys) - min(ys) + 1
        usable = _WIDTH - _GUTTER - _EDGE
        size = min(usable / across, _TALLEST_GRID / down, _LARGEST_CELL)
        left = _GUTTER + (usable - across * size) / 2
        origin = left + (half_width - min(xs)) * size, _GUTTER + (0.5 - min(ys)) * size
        return cls(shape, window, size, origin, round(_GUTTER + down * size + _EDGE))

    def centre(self, cell: Cell) -> Point:
        x, y = grid.centre(self.shape, cell)
        return self.origin[0] + x * self.size, self.origin[1] + y * self.size

    def corners(self, cell: Cell) -> list[Point]:
        x, y = self.centre(cell)
        count, first = (6, 0) if self.shape is Shape.HEX else (4, math.pi / 4)
        radius = self.size / 2 / math.cos(math.pi / count)
        angles = (first + corner * math.tau / count for corner in range(count))
        return [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


@lru_cache(maxsize=32)  # Most commands leave the tracker's picture as it was.
def draw_board(sketch: Sketch) -> bytes:
    window = sketch.window()
    layout = _Layout.of(sketch.shape, window)
    cropped = sketch.is_cropped()
    legend = _legend(sketch.figures, window, columns=_LEGEND_COLUMNS - cropped)
    footer = max(len(legend) * _LEGEND_ROW, _OVERVIEW if cropped else 0)
    image, pen = drawing.canvas(_WIDTH, layout.bottom + footer + _EDGE)
    _draw_ground(pen, layout, sketch)
    _draw_rulers(pen, layout)
    _draw_figures(pen, layout, [figure for figure in sketch.figures if figure.cell in window])
    for lamp in sketch.lamps:
        if lamp.cell and lamp.cell in window:
            _draw_lamp(pen, layout.centre(lamp.cell), layout.size)
    _draw_legend(pen, layout.bottom, legend, _WIDTH - 2 * _EDGE - (_OVERVIEW if cropped else 0))
    if cropped:
        _draw_overview(pen, layout, sketch)
    return drawing.png(image, shrink=_SHRINK)


def _draw_ground(pen: ImageDraw, layout: _Layout, sketch: Sketch) -> None:
    board = sketch.ground()
    reaching = [figure for figure in sketch.figures if figure.reach]
    taken = {figure.cell for figure in sketch.figures}
    face = drawing.font(round(layout.size * 0.27))
    for cell in layout.window.cells():
        kind = board.terrain_at(cell)
        fill = _GROUND.get(kind, WHITE)
        if kind is Terrain.WALL:
            fill = _WALL
        elif any(board.reaches(figure.cell, cell, figure.reach) for figure in reaching):
            fill = drawing.mix(fill, drawing.SKY, 0.4)
        elif any(board.shines_on(lamp, cell) for lamp in board.lights):
            fill = drawing.mix(fill, _LAMPLIGHT, 0.3)
        corners = layout.corners(cell)
        pen.polygon(corners, fill)
        pen.line([*corners, corners[0]], RULING, 3)
        if kind is not None:
            _draw_terrain(pen, layout.centre(cell), layout.size, kind)
        elif layout.size >= _SMALLEST_NAMED_CELL and cell not in taken:
            pen.text(layout.centre(cell), str(cell), drawing.mix(fill, INK, 0.45), face, "mm")


def _draw_terrain(pen: ImageDraw, at: Point, size: float, kind: Terrain) -> None:
    x, y = at
    stroke = max(2, round(size * 0.05))
    if kind is Terrain.COVER:
        width, height = size * 0.34, size * 0.24
        for left, top in ((x - width, y), (x, y), (x - width / 2, y - height)):
            pen.rectangle((left, top, left + width, top + height), _BRICK, _WALL, stroke // 2 + 1)
    elif kind is Terrain.DIFFICULT:
        for row in (-0.16, 0.16):
            wave = [
                (x + size * 0.15 * bend, y + size * (row + (0.06 if bend % 2 else -0.06)))
                for bend in range(-2, 3)
            ]
            pen.line(wave, (140, 112, 66), stroke, joint="curve")


def _draw_lamp(pen: ImageDraw, at: Point, size: float) -> None:
    """A small sun, off centre so that it leaves a carrier's label free."""
    x, y = at[0] - size * 0.2, at[1] - size * 0.38
    rays = [
        (x + math.sin(angle) * length, y + math.cos(angle) * length)
        for point in range(16)
        for angle, length in [(point * math.tau / 16, size * (0.1 if point % 2 else 0.18))]
    ]
    pen.polygon(rays, _LAMPLIGHT, INK, max(1, round(size * 0.02)))


def _draw_rulers(pen: ImageDraw, layout: _Layout) -> None:
    columns, rows = layout.window.columns, layout.window.rows
    face = drawing.font(46, bold=True)
    column_width = layout.centre(Cell(1, 0))[0] - layout.centre(Cell(0, 0))[0]
    widest = face.getlength(Cell(columns[-1], 0).letters) + 6
    for column in columns[:: math.ceil(widest / column_width)]:
        x, _ = layout.centre(Cell(column, 0))
        pen.text((x, _GUTTER / 2), Cell(column, 0).letters, INK, face, "mm")
    for row in rows[:: math.ceil(50 / layout.size)]:
        x, y = layout.centre(Cell(columns[0], row))
        pen.text((x - layout.size * 0.58 - 6, y), str(row + 1), INK, face, "rm")


def _draw_figures(pen: ImageDraw, layout: _Layout, figures: list[Figure]) -> None:
    """In layers, so that no token hides its neighbour's arrow or bar."""
    placed = _spread(layout, figures)
    for figure, at, size in placed:
        if figure.active:
            board_tokens.draw_halo(pen, at, size)
    for figure, at, size in placed:
        board_tokens.draw_body(pen, at, size, figure)
        if figure.health is not None and figure.health < 1 and not figure.down:
            board_tokens.draw_health(pen, at, size, figure.health)
    for figure, at, size in placed:
        if figure.facing and not figure.down:
            board_tokens.draw_facing(pen, at, size, grid.degrees(layout.shape, figure.facing))


def _spread(layout: _Layout, figures: list[Figure]) -> list[tuple[Figure, Point, float]]:
    """Figures that share a cell stand in a ring within it, smaller."""
    sharing = defaultdict(list)
    for figure in sorted(figures, key=lambda figure: not figure.down):
        sharing[figure.cell].append(figure)
    placed = []
    for cell, together in sharing.items():
        x, y = layout.centre(cell)
        ring, scale = (0.0, 1.0) if len(together) == 1 else (layout.size * 0.24, 0.7)
        for index, figure in enumerate(together):
            angle = math.tau * (index / len(together) - 3 / 8)
            at = x + ring * math.cos(angle), y + ring * math.sin(angle)
            placed.append((figure, at, layout.size * scale))
    return placed


def _legend(figures: tuple[Figure, ...], window: Window, columns: int) -> list[list[Figure]]:
    """Rows of named tokens. Several of a kind are one entry, unless out of the picture."""
    entries: dict[str, Figure] = {}
    for figure in sorted(figures, key=lambda figure: figure.cell in window):
        kind, number = split_number(figure.name)
        plain = replace(figure, down=False, hidden=False)
        if figure.cell not in window:
            entries[figure.name] = replace(plain, name=f"→ {figure.cell} {figure.name}")
        elif number and not figure.label.startswith("#"):
            entries.setdefault(kind, replace(plain, name=kind, label=split_number(figure.label)[0]))
        else:
            entries[figure.name] = plain
    shown = list(entries.values())[: columns * _LEGEND_ROWS]
    return [shown[start : start + columns] for start in range(0, len(shown), columns)]


def _draw_legend(pen: ImageDraw, top: int, rows: list[list[Figure]], width: int) -> None:
    face = drawing.font(50)
    for row_number, row in enumerate(rows):
        share = width / max(len(rows[0]), 2)
        for position, figure in enumerate(row):
            x, y = _EDGE + position * share, top + (row_number + 0.5) * _LEGEND_ROW
            board_tokens.draw_body(pen, (x + _LEGEND_ROW / 2, y), _LEGEND_ROW, figure)
            name = drawing.shortened(figure.name, face, share - _LEGEND_ROW - _EDGE)
            pen.text((x + _LEGEND_ROW + 8, y), name, INK, face, "lm")


def _draw_overview(pen: ImageDraw, layout: _Layout, sketch: Sketch) -> None:
    """The whole board in small, with a frame around what the picture shows."""
    unit = _OVERVIEW / max(sketch.columns, sketch.rows)
    left, top = _WIDTH - _EDGE - sketch.columns * unit, layout.bottom

    def box(column: float, row: float, columns: float = 1, rows: float = 1) -> list[Point]:
        x, y = left + column * unit, top + row * unit
        return [(x, y), (x + columns * unit, y + rows * unit)]

    columns, rows = layout.window.columns, layout.window.rows
    pen.rectangle(box(0, 0, sketch.columns, sketch.rows), drawing.mix(PAPER, INK, 0.1), MUTED, 2)
    pen.rectangle(box(columns[0], rows[0], len(columns), len(rows)), WHITE, INK, 5)
    for cell, kind in sketch.terrain:
        if kind is Terrain.WALL:
            pen.rectangle(box(cell.column, cell.row), _WALL)
    for figure in sketch.figures:
        middle, _ = box(figure.cell.column + 0.5, figure.cell.row + 0.5)
        pen.circle(middle, 9, board_tokens.colour_of(figure), INK, 2)
