"""Draws a sketch of the map as a PNG that reads at the width of a phone."""

import math
from collections import defaultdict
from dataclasses import replace
from functools import lru_cache

from bot.combat import grid
from bot.combat.board import Cell, Posture, Terrain
from bot.views import board_tokens, drawing
from bot.views.board_ground import LAMPLIGHT, WALL, draw_ground
from bot.views.board_layout import EDGE, RULER_TOP, SHOWN, WIDTH, Layout, Point, Window, is_cropped
from bot.views.board_sketch import Extent, Figure, Sketch, split_number
from bot.views.drawing import INK, MUTED, NIGHT, PAPER, WHITE, Colour, Pen

_SHRINK = 2
_LEGEND_ROW = 20 * SHOWN
_LEGEND_COLUMNS = 3
_LEGEND_ROWS = 5
_OVERVIEW = 60 * SHOWN


@lru_cache(maxsize=32)  # Most commands leave the tracker's picture as it was.
def draw_board(sketch: Sketch) -> bytes:
    layout, has_footer = Layout.of(sketch), sketch.extent is not Extent.ACTION
    overview = _OVERVIEW if has_footer and is_cropped(sketch) else 0
    columns = _LEGEND_COLUMNS - bool(overview)
    legend = _legend(sketch.figures, layout.window, columns) if has_footer else []
    footer_top, footer = layout.bottom + EDGE, max(len(legend) * _LEGEND_ROW, overview)
    height = round(footer_top + (footer + 2 * EDGE if footer else 0))
    paper = NIGHT if sketch.dark else PAPER
    image, pen = drawing.canvas(WIDTH, height, paper)
    draw_ground(pen, layout, sketch)
    _draw_rulers(pen, layout, drawing.legible_on(paper))
    for lamp in sketch.lamps:
        if lamp.cell and lamp.cell in layout.window:
            _draw_lamp(pen, layout.centre(lamp.cell), layout.size, layout.size)
    _draw_figures(pen, layout, [each for each in sketch.figures if each.cell in layout.window])
    for figure in sketch.figures:
        if figure.cell not in layout.window and not figure.down:
            _draw_pointer(pen, layout, figure)
    if footer:
        pen.rectangle((0, footer_top, WIDTH, height), PAPER)
        _draw_legend(pen, footer_top + EDGE, legend, WIDTH - 2 * EDGE - overview)
    if overview:
        _draw_overview(pen, footer_top + EDGE, layout.window, sketch)
    return drawing.png(image, shrink=_SHRINK)


def _draw_lamp(pen: Pen, at: Point, width: float, cell_size: float) -> None:
    """A small sun in the corner of a cell or a token, where it leaves the label free."""
    x, y = at[0] - width * 0.38, at[1] - width * 0.38
    rays = []
    for point in range(16):
        angle, length = point * math.tau / 16, cell_size * (0.12 if point % 2 else 0.21)
        rays.append((x + math.sin(angle) * length, y + math.cos(angle) * length))
    pen.polygon(rays, LAMPLIGHT, INK, max(1, round(cell_size * 0.02)))


def _draw_rulers(pen: Pen, layout: Layout, ink: Colour) -> None:
    columns, rows = layout.window.columns, layout.window.rows
    height = 10.5 * SHOWN
    face = drawing.font(round(height), bold=True)
    column_width = layout.centre(Cell(1, 0))[0] - layout.centre(Cell(0, 0))[0]
    widest = max(face.getlength(Cell(column, 0).letters) for column in columns) + SHOWN
    for column in columns[:: math.ceil(widest / column_width)]:
        x, _ = layout.centre(Cell(column, 0))
        pen.text((x, RULER_TOP / 2), Cell(column, 0).letters, ink, face, "mm")
    for row in rows[:: math.ceil(height / layout.size)]:
        _, y = layout.centre(Cell(columns[0], row))
        pen.text((layout.left - 1.5 * SHOWN, y), str(row + 1), ink, face, "rm")


def _draw_figures(pen: Pen, layout: Layout, figures: list[Figure]) -> None:
    """In layers, so that no token hides its neighbour's arrow or bar."""
    placed = _spread(layout, figures)
    for figure, at, size in placed:
        if figure.active:
            board_tokens.draw_halo(pen, at, size, figure)
        board_tokens.draw_body(pen, at, size, figure)
    for figure, at, size in placed:
        if figure.facing and not figure.down:
            board_tokens.draw_facing(pen, at, size, grid.degrees(layout.shape, figure.facing))
    for figure, at, size in placed:
        board_tokens.draw_health(pen, at, size, figure)
        if figure.light:
            _draw_lamp(pen, at, size, layout.size)


def _spread(layout: Layout, figures: list[Figure]) -> list[tuple[Figure, Point, float]]:
    """Each figure with its middle and width, from the lowest layer up.

    Figures that share a cell stand in a ring within it, smaller.
    """
    sharing = defaultdict(list)
    for figure in sorted(figures, key=lambda each: (not each.down, -each.size, each.active)):
        sharing[figure.cell, figure.size].append(figure)
    placed = []
    for together in sharing.values():
        (x, y), size = layout.place_of(together[0])
        ring, scale = (0.0, 1.0) if len(together) == 1 else (size * 0.22, 0.72)
        for index, figure in enumerate(together):
            angle = math.tau * (index / len(together) - 3 / 8)
            at = x + ring * math.cos(angle), y + ring * math.sin(angle)
            placed.append((figure, at, size * scale))
    return placed


def _draw_pointer(pen: Pen, layout: Layout, figure: Figure) -> None:
    """An arrowhead at the edge of the picture, toward a fighter who stands outside it."""
    far_x, far_y = layout.centre(figure.cell)
    radius = 6 * SHOWN
    x = min(max(far_x, layout.left + radius / 2), layout.right - radius * 0.7)
    y = min(max(far_y, RULER_TOP + radius / 2), layout.bottom - radius * 0.7)
    toward = math.atan2(far_y - y, far_x - x)
    corners = [
        (x + math.cos(toward + turn) * radius, y + math.sin(toward + turn) * radius)
        for turn in (0, 2.3, -2.3)
    ]
    pen.polygon(corners, board_tokens.colour_of(figure), WHITE, round(SHOWN * 0.7))


def _legend(figures: tuple[Figure, ...], window: Window, columns: int) -> list[list[Figure]]:
    """Rows of named tokens. Several of a kind are one entry, unless out of the picture."""
    entries: dict[str, Figure] = {}
    for figure in sorted(figures, key=lambda figure: (figure.cell in window, figure.side)):
        kind, number = split_number(figure.name)
        plain = replace(figure, down=False, hidden=False, health=None, posture=Posture.STANDING)
        if figure.cell not in window:
            entries[figure.name] = replace(plain, name=f"→ {figure.cell} {figure.name}")
        elif number and not figure.label.startswith("#"):
            entries.setdefault(kind, replace(plain, name=kind, label=figure.label.split()[0]))
        else:
            entries[figure.name] = plain
    shown = list(entries.values())[: columns * _LEGEND_ROWS]
    return [shown[start : start + columns] for start in range(0, len(shown), columns)]


def _draw_legend(pen: Pen, top: float, rows: list[list[Figure]], width: float) -> None:
    face = drawing.font(round(11 * SHOWN))
    for row_number, row in enumerate(rows):
        share = width / max(len(rows[0]), 2)
        for position, figure in enumerate(row):
            x, y = EDGE + position * share, top + (row_number + 0.5) * _LEGEND_ROW
            board_tokens.draw_body(pen, (x + _LEGEND_ROW / 2, y), _LEGEND_ROW, figure)
            name = drawing.shortened(figure.name, face, share - _LEGEND_ROW - 2 * EDGE)
            pen.text((x + _LEGEND_ROW + EDGE, y), name, INK, face, "lm")


def _draw_overview(pen: Pen, top: float, window: Window, sketch: Sketch) -> None:
    """The whole board in small, with a frame around what the picture shows."""
    unit = _OVERVIEW / max(sketch.columns, sketch.rows)
    left = WIDTH - EDGE - sketch.columns * unit

    def box(column: float, row: float, columns: float = 1, rows: float = 1) -> list[Point]:
        x, y = left + column * unit, top + row * unit
        return [(x, y), (x + columns * unit, y + rows * unit)]

    columns, rows = window.columns, window.rows
    pen.rectangle(box(0, 0, sketch.columns, sketch.rows), drawing.mix(PAPER, INK, 0.1), MUTED, 2)
    pen.rectangle(box(columns[0], rows[0], len(columns), len(rows)), WHITE, INK, 5)
    for cell, kind in sketch.terrain:
        if kind is Terrain.WALL:
            pen.rectangle(box(cell.column, cell.row), WALL)
    for figure in sketch.figures:
        middle, _ = box(figure.cell.column + 0.5, figure.cell.row + 0.5)
        pen.circle(middle, 10, board_tokens.colour_of(figure), WHITE, 2)
