"""The cells of the map: terrain, light and darkness, and where the active fighter can get to."""

from bot.combat import grid
from bot.combat.board import Board, Cell, Terrain, Token
from bot.combat.fog import Lookout, Sight
from bot.combat.landscape import FLAT
from bot.combat.lights import is_lit, thickest_mist
from bot.views import drawing
from bot.views.board_landscape import colour_of_land, draw_contours, draw_patch, has_symbol
from bot.views.board_layout import SHOWN, Layout, Point
from bot.views.board_sketch import Figure, Sketch
from bot.views.board_tokens import colour_of
from bot.views.drawing import INK, NIGHT, Colour, Pen

WALL: Colour = (98, 92, 90)
LAMPLIGHT: Colour = (255, 222, 120)
_MORTAR: Colour = (58, 54, 54)
_STONE: Colour = (160, 162, 170)
_MUD: Colour = (150, 116, 62)
#: Tinted, so that the ground still shows around a token that stands on it.
_GROUND: dict[Terrain | None, Colour] = {
    Terrain.COVER: (214, 217, 224),
    Terrain.DIFFICULT: (230, 214, 182),
}
_MOONLIGHT: Colour = (40, 50, 88)
_MIST: Colour = (168, 178, 190)
_WALKABLE: Colour = (40, 190, 110)
_REACH: Colour = (40, 140, 240)
_SMALLEST_NAMED_CELL = 17 * SHOWN


def draw_ground(pen: Pen, layout: Layout, sketch: Sketch) -> None:
    board, cells = sketch.board(), layout.window.cells()
    active = next((figure for figure in sketch.figures if figure.active), None)
    walkable = walkable_cells(sketch, active) if active and active.allowance else set()
    unseen = unseen_cells(sketch, cells)
    taken = {cell: figure for figure in sketch.figures for cell in board.footprint(figure.token)}
    for cell in cells:
        kind, patch = board.terrain.get(str(cell)), board.patch_at(cell)
        fill = _lighted(board, cell, is_dark=sketch.dark)
        if thickest_mist(board, [cell]):
            fill = drawing.mix(fill, _MIST, 0.45)
        if cell in unseen:
            fill = drawing.mix(fill, NIGHT, 0.6 if sketch.dark else 0.3)
        if cell in walkable:
            fill = drawing.mix(fill, _WALKABLE, 0.16 if sketch.dark else 0.24)
        if cell in taken and taken[cell].size > 1 and not taken[cell].down:
            fill = drawing.mix(fill, colour_of(taken[cell]), 0.35)
        fill = WALL if kind is Terrain.WALL else fill
        ink, corners = drawing.legible_on(fill), layout.corners(cell)
        pen.polygon(corners, fill)
        ruling = _MORTAR if kind is Terrain.WALL else drawing.mix(fill, ink, 0.2)
        pen.line([*corners, corners[0]], ruling, 3)
        if patch != FLAT:
            draw_patch(pen, layout.centre(cell), layout.size, patch, ink)
        if kind is not None:
            _draw_terrain(pen, layout.centre(cell), layout.size, kind)
        elif layout.size >= _SMALLEST_NAMED_CELL and cell not in taken and not has_symbol(patch):
            _draw_name(pen, layout, cell, drawing.mix(fill, ink, 0.62))
    if sketch.landscape:
        draw_contours(pen, layout, board, cells)
    # A border around each fighter in the midst of it would only be clutter.
    amidst = {cell for cell in taken if _is_amidst(board, cell, walkable)}
    _draw_border(pen, layout, walkable | amidst, _WALKABLE if sketch.dark else drawing.GREEN)
    if active and active.reach:
        _draw_border(pen, layout, _cells_in_reach(board, layout, active), _REACH)


def walkable_cells(sketch: Sketch, walker: Figure) -> set[Cell]:
    """The cells that it can cover with its allowance: through friends, but around enemies."""
    board = sketch.board()
    others = [f for f in sketch.figures if f is not walker and not (f.down or f.hidden)]
    blocked = [
        c for each in others if each.side != walker.side for c in board.footprint(each.token)
    ]
    ground = board.ground_for(walker.size)
    taken = ground.covering(cell for each in others for cell in board.footprint(each.token))
    ends = (walker.reachable or ground.within(walker.cell, walker.allowance, blocked)) - taken
    return {cell for end in ends for cell in grid.footprint(sketch.shape, end, walker.size)}


def unseen_cells(sketch: Sketch, cells: list[Cell]) -> set[Cell]:
    """Those of `cells` where the fog would hide an opponent."""
    if not sketch.fog:
        return set()
    lookouts = [
        Lookout(figure.token, figure.sight_in_dark)
        for figure in sketch.figures
        if figure.sight_in_dark is not None
    ]
    sight = Sight(sketch.board(), lookouts, sketch.dark)
    return {cell for cell in cells if not sight.sees(Token(cell))}


def _is_amidst(board: Board, cell: Cell, area: set[Cell]) -> bool:
    around = board.neighbours(cell)
    return 4 * sum(other in area for other in around) >= 3 * len(around) > 0


def _cells_in_reach(board: Board, layout: Layout, figure: Figure) -> set[Cell]:
    """With those just outside the window, so that its edge is not taken for the end of reach."""
    shown = layout.window.cells()
    nearby = {*shown, *(other for cell in shown for other in board.neighbours(cell))}
    open_cells = (cell for cell in nearby if board.terrain_at(cell) is not Terrain.WALL)
    return {cell for cell in open_cells if board.in_reach(figure.token, Token(cell), figure.reach)}


def _lighted(board: Board, cell: Cell, *, is_dark: bool) -> Colour:
    fill = _GROUND.get(board.terrain.get(str(cell))) or colour_of_land(board.patch_at(cell))
    if is_lit(board, cell):
        return drawing.mix(fill, LAMPLIGHT, 0.45 if is_dark else 0.25)
    return drawing.mix(fill, _MOONLIGHT, 0.96) if is_dark else fill


def _draw_name(pen: Pen, layout: Layout, cell: Cell, colour: Colour) -> None:
    """One size for all names of one length, as large as the cell allows."""
    name = str(cell)
    height = min(layout.size * min(0.44, 1.2 / len(name)), 13 * SHOWN)
    pen.text(layout.centre(cell), name, colour, drawing.font(round(height)), "mm")


def _draw_border(pen: Pen, layout: Layout, cells: set[Cell], colour: Colour) -> None:
    width = round(min(layout.size * 0.07, 1.6 * SHOWN))
    for start, end in layout.border(cells):
        pen.line([start, end], colour, width)
        pen.circle(start, width / 2, colour)


def _draw_terrain(pen: Pen, at: Point, size: float, kind: Terrain) -> None:
    x, y = at
    stroke = max(2, round(size * 0.05))
    if kind is Terrain.WALL:
        course, half = size / 6, size * 0.47
        for row in (-course, course):
            pen.line([(x - half, y + row), (x + half, y + row)], _MORTAR, 3)
        for across, down in ((0, 0), (-1.4, -2), (1.4, -2), (-1.4, 2), (1.4, 2)):
            joint = x + across * course
            ends = [(joint, y + (down - 1) * course), (joint, y + (down + 1) * course)]
            pen.line(ends, _MORTAR, 3)
    elif kind is Terrain.COVER:
        width, height = size * 0.34, size * 0.24
        for left, top in ((x - width, y), (x, y), (x - width / 2, y - height)):
            pen.rectangle((left, top, left + width, top + height), _STONE, INK, stroke // 2 + 1)
    else:
        for row in (-0.16, 0.16):
            wave = [
                (x + size * 0.15 * bend, y + size * (row + (0.06 if bend % 2 else -0.06)))
                for bend in range(-2, 3)
            ]
            pen.line(wave, _MUD, stroke, joint="curve")
