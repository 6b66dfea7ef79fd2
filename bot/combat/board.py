"""The battle map as it is stored with a fight, and the questions that rules ask of it.

The board knows fighters by id only. It does not know who is hidden, so a reply to players must
filter the ids that it gets from here, or ask a copy `without` the hidden.

A token can be larger than its cell. Methods that take fighter ids or tokens respect that; those
that take cells measure from just those cells. `ends_between` leads from the one to the other.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from itertools import product
from typing import Annotated, Self

from msgspec import Meta, Struct, structs

from bot.combat import grid
from bot.combat.grid import (
    LARGEST_SIDE,
    LARGEST_TOKEN,
    Arc,
    Cell,
    Diagonals,
    Direction,
    Scale,
    Shape,
)
from bot.combat.landscape import BUILDINGS, FLAT, WOODS, Feature, Patch
from bot.combat.paths import Ground, Move, Path

__all__ = [
    "Arc",
    "Beam",
    "Board",
    "Cell",
    "Diagonals",
    "Direction",
    "Light",
    "Line",
    "Mist",
    "Move",
    "Path",
    "Posture",
    "Scale",
    "Shape",
    "Terrain",
    "Token",
]

Side = Annotated[int, Meta(ge=1, le=LARGEST_SIDE)]


class Terrain(StrEnum):
    WALL = "wall"
    COVER = "cover"
    DIFFICULT = "difficult"


#: For the games that have no rules of their own for landscape.
_COUNTS_AS: dict[Feature | None, Terrain] = {
    **dict.fromkeys(WOODS, Terrain.COVER),
    **dict.fromkeys((Feature.ROUGH, Feature.RUBBLE, Feature.WATER), Terrain.DIFFICULT),
    **dict.fromkeys(BUILDINGS, Terrain.WALL),
}


class Posture(StrEnum):
    STANDING = "standing"
    KNEELING = "kneeling"
    PRONE = "prone"


class Token(Struct, forbid_unknown_fields=True):
    cell: Cell
    """Of a large token, the top left square or the middle hex."""
    facing: Direction | None = None
    """None until the fighter has turned or moved: nobody is then behind them."""
    size: Annotated[int, Meta(ge=1, le=LARGEST_TOKEN)] = 1
    """See `grid.footprint`."""

    def at(self, cell: Cell) -> "Token":
        """A copy on another cell, to ask what would hold there."""
        return Token(cell, self.facing, self.size)


class Beam(Struct, frozen=True, forbid_unknown_fields=True):
    """A cone of light, which stays aimed at one cell. Its angle is the whole opening."""

    towards: Cell
    degrees: int


class Mist(Struct, frozen=True, forbid_unknown_fields=True):
    """Fog, smoke or dust around a cell, which no light lifts. Its radius is in cells."""

    cell: Cell
    radius: int
    density: int


class Light(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Stands at `cell` or is carried. Its brightness is also its radius, in metres."""

    brightness: int
    cell: Cell | None = None
    carrier: int | None = None
    beam: Beam | None = None


@dataclass(frozen=True, slots=True)
class Line:
    """What lies between two cells, nearest first. The two ends are not part of it."""

    cells: tuple[Cell, ...]
    walls: tuple[Cell, ...]
    cover: tuple[Cell, ...]
    fighters: tuple[int, ...]


class Board(Struct, forbid_unknown_fields=True):
    shape: Shape
    columns: Side
    rows: Side
    scale: Scale = Scale()
    """The game's, set afresh whenever the fight is opened."""
    tokens: dict[int, Token] = {}
    terrain: dict[str, Terrain] = {}
    """By the name of the cell."""
    lights: list[Light] = []
    fog: bool = False
    """Opponents whom no hero sees are hidden: see `bot.combat.fog`."""
    landscape: dict[str, Patch] = {}
    """By the name of the cell, where it is not flat and bare."""
    mists: list[Mist] = []

    def __contains__(self, cell: Cell) -> bool:
        return 0 <= cell.column < self.columns and 0 <= cell.row < self.rows

    def remove(self, fighter_id: int) -> None:
        """Take a fighter off the map, with the light that they carry."""
        self.tokens.pop(fighter_id, None)
        self.lights = [light for light in self.lights if light.carrier != fighter_id]

    def without(self, fighter_ids: Iterable[int]) -> Self:
        """A copy that knows nothing of these fighters or their lights, as for the hidden."""
        present = {*self.tokens, *(each.carrier for each in self.lights if each.carrier)}
        return self.renumbered({each: each for each in present.difference(fighter_ids)})

    def renumbered(self, new_ids: Mapping[int, int]) -> Self:
        """A copy for fighters that got new ids. Those missing from `new_ids` are left out."""
        tokens = {
            new_ids[old]: token.at(token.cell)
            for old, token in self.tokens.items()
            if old in new_ids
        }
        standing = [light for light in self.lights if light.carrier is None]
        carried = [
            structs.replace(light, carrier=new_ids[light.carrier])
            for light in self.lights
            if light.carrier is not None and light.carrier in new_ids
        ]
        return structs.replace(
            self,
            tokens=tokens,
            terrain=dict(self.terrain),
            landscape=dict(self.landscape),
            lights=standing + carried,
            mists=list(self.mists),
        )

    # Who and what is where

    def cell_of(self, fighter_id: int) -> Cell | None:
        token = self.tokens.get(fighter_id)
        return token.cell if token else None

    def footprint(self, token: Token) -> tuple[Cell, ...]:
        """All cells that it takes up."""
        return grid.footprint(self.shape, token.cell, token.size)

    def cells_of(self, fighter_id: int) -> tuple[Cell, ...]:
        """All cells that the fighter takes up; none if it is not on the map."""
        token = self.tokens.get(fighter_id)
        return self.footprint(token) if token else ()

    def holds(self, token: Token) -> bool:
        """Whether all of it is on the board."""
        return all(cell in self for cell in self.footprint(token))

    def wall_under(self, token: Token) -> Cell | None:
        return next(filter(self._is_wall, self.footprint(token)), None)

    def fighters_at(self, cell: Cell) -> list[int]:
        """Mostly one or none; more where someone stands over one who is down or hidden."""
        return [id_ for id_, token in self.tokens.items() if cell in self.footprint(token)]

    def fighters_within(self, cell: Cell, radius: int) -> dict[int, int]:
        """Fighter ids with their distance from `cell`, nearest first. Walls do not count."""
        distances = {id_: self.gap(Token(cell), token) for id_, token in self.tokens.items()}
        nearest_first = sorted(distances.items(), key=lambda entry: entry[1])
        return {id_: cells for id_, cells in nearest_first if cells <= radius}

    def terrain_at(self, cell: Cell) -> Terrain | None:
        """What was painted there, or else what its landscape comes closest to."""
        painted = self.terrain.get(str(cell))
        if painted or self.scale.counts_points:
            return painted
        return _COUNTS_AS.get(self.patch_at(cell).feature)

    def patch_at(self, cell: Cell) -> Patch:
        return self.landscape.get(str(cell), FLAT) if self.landscape else FLAT

    def _blocks_sight(self, cell: Cell, start: Cell, end: Cell) -> bool:
        """A wall, or land that overtops whoever stands at either end."""
        if self._is_wall(cell):
            return True
        if not self.landscape:
            return False
        highest = max(self.patch_at(start).level, self.patch_at(end).level)
        return self.patch_at(cell).top >= highest + self.scale.levels_tall

    def _is_wall(self, cell: Cell) -> bool:
        return self.terrain_at(cell) is Terrain.WALL

    def cells(self) -> Iterator[Cell]:
        return (Cell(column, row) for row in range(self.rows) for column in range(self.columns))

    def neighbours(self, cell: Cell) -> list[Cell]:
        """Clockwise from north, as far as they are on the board."""
        return [other for other in grid.neighbours(self.shape, cell) if other in self]

    def free_neighbours(self, cell: Cell, mover_id: int | None = None) -> list[Cell]:
        """The neighbours that one can step to and where nobody stands, clockwise from north.

        With a mover, all of its token must fit there.
        """
        ground = self.ground(mover_id)
        others = (id_ for id_ in self.tokens if id_ != mover_id)
        taken = ground.covering(each for id_ in others for each in self.cells_of(id_))
        return [other for other in ground.steps_from(cell) if other not in taken]

    # Distance and direction

    def distance(self, start: Cell, end: Cell) -> int:
        """In cells as the crow flies, by the game's diagonal rule."""
        return grid.distance(self.shape, start, end, self.scale.diagonals)

    def gap(self, one: Token, other: Token) -> int:
        """The distance between the nearest cells of two tokens: 1 if they are adjacent."""
        if one.size == other.size == 1:
            return grid.distance(self.shape, one.cell, other.cell, self.scale.diagonals)
        return self.distance(*self.nearest_cells(one, other))

    def distance_between(self, one_id: int, other_id: int) -> int | None:
        """The `gap` between two fighters. None if either is not on the map."""
        one, other = self.tokens.get(one_id), self.tokens.get(other_id)
        return self.gap(one, other) if one and other else None

    def distances_from(self, one_id: int, other_ids: Sequence[int]) -> Sequence[int | None]:
        """`distance_between` a fighter and each of many."""
        if (one := self.tokens.get(one_id)) is None:
            return [None] * len(other_ids)
        others = map(self.tokens.get, other_ids)
        return [self.gap(one, other) if other else None for other in others]

    def nearest_cells(self, one: Token, other: Token) -> tuple[Cell, Cell]:
        """The cell of each that is nearest to the other."""
        start = grid.nearest(self.shape, self.footprint(one), other.cell)
        return start, grid.nearest(self.shape, self.footprint(other), start)

    def direction(self, start: Cell, end: Cell) -> Direction:
        """The facing at `start` that looks most nearly at `end`."""
        return grid.direction_to(self.shape, start, end)

    def arc(self, start: Cell, facing: Direction, end: Cell) -> Arc:
        """Where `end` lies for someone at `start`; `grid.arc` gives the borders."""
        return grid.arc(self.shape, start, facing, end)

    def arc_of(self, fighter_id: int, other_id: int) -> Arc | None:
        """Where the other stands for this fighter. None without two cells and a facing."""
        token, other = self.tokens.get(fighter_id), self.tokens.get(other_id)
        if token is None or token.facing is None or other is None:
            return None
        start, end = self.nearest_cells(token, other)
        return None if start == end else self.arc(start, token.facing, end)

    def flank(self, one_id: int, other_id: int, middle_id: int) -> bool:
        """Whether two fighters stand on opposite sides or corners of a third."""
        if not {one_id, other_id, middle_id} <= self.tokens.keys():
            return False
        body = self.footprint(self.tokens[middle_id])

        def sides(fighter_id: int) -> set[float]:
            outside = (cell for cell in self.cells_of(fighter_id) if cell not in body)
            ways = (self.direction(grid.nearest(self.shape, body, cell), cell) for cell in outside)
            return {grid.degrees(self.shape, way) for way in ways}

        return any((side + 180) % 360 in sides(other_id) for side in sides(one_id))

    # Sight

    def line(self, start: Cell, end: Cell) -> Line:
        """The line of sight. Where it runs along a border, it takes the clearer side."""
        sides = dict.fromkeys(map(tuple, grid.lines_between(self.shape, start, end)))
        return min(
            (
                self._line_over(cells, start, end)
                for cells in sides
                if all(cell in self for cell in cells)
            ),
            key=lambda line: (len(line.walls), len(line.cover), len(line.fighters)),
        )

    def is_clear(self, start: Cell, end: Cell) -> bool:
        """Whether `line` would have no wall. Much cheaper than that."""
        return not (self.terrain or self.landscape) or any(
            all(cell in self and not self._blocks_sight(cell, start, end) for cell in side)
            for side in grid.lines_between(self.shape, start, end)
        )

    def in_reach(self, one: Token, other: Token, cells: int) -> bool:
        """Whether a part of each is at most so far from the other, with no wall in between."""
        return self.gap(one, other) <= cells and any(
            self.distance(start, end) <= cells and self.is_clear(start, end)
            for start, end in self._pairs(one, other)
        )

    def in_sight(self, one: Token, other: Token) -> bool:
        """Whether no wall is between a part of one token and a part of the other."""
        return any(self.is_clear(start, end) for start, end in self._pairs(one, other))

    def ends(self, one: Token, other: Token) -> tuple[Cell, Cell]:
        """The cells to draw a line between: the nearest two that see each other, if any do."""
        clear = (pair for pair in self._pairs(one, other) if self.is_clear(*pair))
        return next(clear, self.nearest_cells(one, other))

    def ends_between(self, one_id: int, other_id: int) -> tuple[Cell, Cell] | None:
        """The `ends` of a line between two fighters. None if either is not on the map."""
        one, other = self.tokens.get(one_id), self.tokens.get(other_id)
        return self.ends(one, other) if one and other else None

    def _pairs(self, one: Token, other: Token) -> Iterator[tuple[Cell, Cell]]:
        """The nearest cells, then the corners: a large token can look and strike round a wall."""
        nearest = self.nearest_cells(one, other)
        yield nearest
        if one.size > 1 or other.size > 1:
            starts, ends = (grid.corners(self.shape, t.cell, t.size) for t in (one, other))
            pairs = product([nearest[0], *starts], [nearest[1], *ends])
            yield from sorted(pairs, key=lambda pair: self.distance(*pair))

    def _line_over(self, cells: tuple[Cell, ...], start: Cell, end: Cell) -> Line:
        marked = cells if self.terrain or self.landscape else ()
        crossed = set(cells)
        met = {
            id_: self.footprint(token)
            for id_, token in self.tokens.items()
            if token.size > 1 or token.cell in crossed
        }
        return Line(
            cells=cells,
            walls=tuple(cell for cell in marked if self._blocks_sight(cell, start, end)),
            cover=tuple(cell for cell in marked if self.terrain_at(cell) is Terrain.COVER),
            fighters=tuple(dict.fromkeys(id_ for c in cells for id_ in met if c in met[id_])),
        )

    # Movement

    def ground(self, mover_id: int | None = None) -> Ground:
        """To find ways over. With a mover, all of its token must fit at each step."""
        return self.ground_for(self.tokens[mover_id].size if mover_id in self.tokens else 1)

    def ground_for(self, size: int) -> Ground:
        def touching(wanted: Terrain) -> set[Cell]:
            cells = filter(None, map(Cell.parse, {*self.terrain, *self.landscape}))
            such = (cell for cell in cells if self.terrain_at(cell) is wanted)
            return grid.standpoints_covering(self.shape, such, size)

        walls, difficult = touching(Terrain.WALL), touching(Terrain.DIFFICULT)
        return Ground(self.shape, self.columns, self.rows, self.scale, walls, difficult, size)
