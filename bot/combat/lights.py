"""Which cells a board's lights shine on, and where its mists lie."""

from collections.abc import Sequence

from bot.combat import grid
from bot.combat.board import Beam, Board, Cell, Light, Token


def is_lit(board: Board, place: Cell | Token) -> bool:
    return any(_shines_on(board, light, place) for light in board.lights)


def brightest_light(board: Board, place: Cell | Token) -> Light | None:
    shining = (light for light in board.lights if _shines_on(board, light, place))
    return max(shining, key=lambda light: light.brightness, default=None)


def thickest_mist(board: Board, cells: Sequence[Cell]) -> int:
    """The density of the thickest mist on any of them; 0 for none."""
    densities = (
        mist.density
        for mist in board.mists
        if any(grid.distance(board.shape, mist.cell, cell) <= mist.radius for cell in cells)
    )
    return max(densities, default=0)


def source_of(board: Board, light: Light) -> Token | None:
    """What it shines from. None while its carrier is not on the map."""
    if light.carrier is not None:
        return board.tokens.get(light.carrier)
    return Token(light.cell) if light.cell else None


def _shines_on(board: Board, light: Light, place: Cell | Token) -> bool:
    """A light is equally bright throughout its radius, and walls stop it."""
    source, lit = source_of(board, light), Token(place) if isinstance(place, Cell) else place
    radius = int(light.brightness / (board.scale.metres_per_cell or 1))
    if source is None or not board.in_reach(source, lit, radius):
        return False
    beam = light.beam
    return beam is None or any(_in_beam(board, source.cell, beam, c) for c in board.footprint(lit))


def _in_beam(board: Board, source: Cell, beam: Beam, cell: Cell) -> bool:
    aim, way = (grid.bearing(board.shape, source, end) for end in (beam.towards, cell))
    return cell == source or round(abs((way - aim + 180) % 360 - 180), 3) <= beam.degrees / 2
