"""The battle map as it is stored with a fight, and the questions that rules ask of it.

The board knows fighters by id only. It does not know who is hidden, so a reply to players must
filter the ids that it gets from here, or ask a copy `without` the hidden.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Self

from msgspec import Meta, Struct, structs

from bot.combat import grid
from bot.combat.grid import LARGEST_SIDE, Arc, Cell, Diagonals, Direction, Scale, Shape
from bot.combat.paths import Ground, Path

__all__ = [
    "Arc",
    "Board",
    "Cell",
    "Diagonals",
    "Direction",
    "Light",
    "Line",
    "Move",
    "Path",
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


class Token(Struct, forbid_unknown_fields=True):
    cell: Cell
    facing: Direction | None = None
    """None until the fighter has turned or moved: nobody is then behind them."""


class Light(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Stands at `cell` or is carried. Its brightness is also its radius, in metres."""

    brightness: int
    cell: Cell | None = None
    carrier: int | None = None


@dataclass(frozen=True, slots=True)
class Line:
    """What lies between two cells, nearest first. The two ends are not part of it."""

    cells: tuple[Cell, ...]
    walls: tuple[Cell, ...]
    cover: tuple[Cell, ...]
    fighters: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Move:
    """What a game's movement hook is told."""

    fighter_id: int
    path: tuple[Cell, ...]
    """From the start to the goal, both included."""
    cost: int

    @property
    def start(self) -> Cell:
        return self.path[0]

    @property
    def end(self) -> Cell:
        return self.path[-1]

    @property
    def steps(self) -> int:
        return len(self.path) - 1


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
            new_ids[old]: Token(token.cell, token.facing)
            for old, token in self.tokens.items()
            if old in new_ids
        }
        standing = [light for light in self.lights if light.carrier is None]
        carried = [
            Light(light.brightness, carrier=new_ids[light.carrier])
            for light in self.lights
            if light.carrier is not None and light.carrier in new_ids
        ]
        return structs.replace(
            self, tokens=tokens, terrain=dict(self.terrain), lights=standing + carried
        )

    # Who and what is where

    def cell_of(self, fighter_id: int) -> Cell | None:
        token = self.tokens.get(fighter_id)
        return token.cell if token else None

    def fighters_at(self, cell: Cell) -> list[int]:
        """Mostly one or none; more where someone stands over the fallen or the hidden."""
        return [fighter_id for fighter_id, token in self.tokens.items() if token.cell == cell]

    def fighters_within(self, cell: Cell, radius: int) -> dict[int, int]:
        """Fighter ids with their distance from `cell`, nearest first. Walls do not count."""
        distances = {id_: self.distance(cell, token.cell) for id_, token in self.tokens.items()}
        nearest_first = sorted(distances.items(), key=lambda entry: entry[1])
        return {id_: cells for id_, cells in nearest_first if cells <= radius}

    def terrain_at(self, cell: Cell) -> Terrain | None:
        return self.terrain.get(str(cell))

    def cells(self) -> Iterator[Cell]:
        return (Cell(column, row) for row in range(self.rows) for column in range(self.columns))

    def neighbours(self, cell: Cell) -> list[Cell]:
        """Clockwise from north, as far as they are on the board."""
        return [other for other in grid.neighbours(self.shape, cell) if other in self]

    def free_neighbours(self, cell: Cell) -> list[Cell]:
        """The neighbours that one can step to and where nobody stands, clockwise from north."""
        return [other for other in self.ground().steps_from(cell) if not self.fighters_at(other)]

    # Distance and direction

    def distance(self, start: Cell, end: Cell) -> int:
        """In cells as the crow flies, by the game's diagonal rule."""
        return grid.distance(self.shape, start, end, self.scale.diagonals)

    def distance_between(self, one_id: int, other_id: int) -> int | None:
        """None if either fighter is not on the map."""
        one, other = self.cell_of(one_id), self.cell_of(other_id)
        return self.distance(one, other) if one and other else None

    def direction(self, start: Cell, end: Cell) -> Direction:
        """The facing at `start` that looks most nearly at `end`."""
        return grid.direction_to(self.shape, start, end)

    def arc(self, start: Cell, facing: Direction, end: Cell) -> Arc:
        """Where `end` lies for someone at `start`; `grid.arc` gives the borders."""
        return grid.arc(self.shape, start, facing, end)

    def arc_of(self, fighter_id: int, other_id: int) -> Arc | None:
        """Where the other stands for this fighter. None without two cells and a facing."""
        token, other = self.tokens.get(fighter_id), self.cell_of(other_id)
        if token is None or token.facing is None or other is None or other == token.cell:
            return None
        return self.arc(token.cell, token.facing, other)

    def opposite(self, middle: Cell, one: Cell, other: Cell) -> bool:
        """Whether two cells lie on opposite sides or corners of `middle`, as for flanking."""
        return grid.opposite(self.shape, middle, one, other)

    def line(self, start: Cell, end: Cell) -> Line:
        """The line of sight. Where it runs along a border, it takes the clearer side."""
        sides = grid.lines_between(self.shape, start, end)
        return min(
            (self._line_over(cells) for cells in sides if all(cell in self for cell in cells)),
            key=lambda line: (len(line.walls), len(line.cover), len(line.fighters)),
        )

    def reaches(self, start: Cell, end: Cell, cells: int) -> bool:
        """Whether `end` is at most so far away, with no wall in between."""
        return self.distance(start, end) <= cells and not self.line(start, end).walls

    def _line_over(self, cells: list[Cell]) -> Line:
        return Line(
            cells=tuple(cells),
            walls=tuple(cell for cell in cells if self.terrain_at(cell) is Terrain.WALL),
            cover=tuple(cell for cell in cells if self.terrain_at(cell) is Terrain.COVER),
            fighters=tuple(id_ for cell in cells for id_ in self.fighters_at(cell)),
        )

    # Light

    def source_of(self, light: Light) -> Cell | None:
        """None while its carrier is not on the map."""
        return light.cell if light.carrier is None else self.cell_of(light.carrier)

    def shines_on(self, light: Light, cell: Cell) -> bool:
        """A light is equally bright throughout its radius, and walls stop it."""
        source = self.source_of(light)
        radius = int(light.brightness / (self.scale.metres_per_cell or 1))
        return source is not None and self.reaches(source, cell, radius)

    def brightest_light(self, cell: Cell) -> Light | None:
        shining = (light for light in self.lights if self.shines_on(light, cell))
        return max(shining, key=lambda light: light.brightness, default=None)

    # Movement

    def ground(self) -> Ground:
        """For several searches over the same terrain."""

        def cells_of(wanted: Terrain) -> set[Cell]:
            names = (name for name, kind in self.terrain.items() if kind is wanted)
            return set(filter(None, map(Cell.parse, names)))

        walls, difficult = cells_of(Terrain.WALL), cells_of(Terrain.DIFFICULT)
        return Ground(self.shape, self.columns, self.rows, self.scale, walls, difficult)

    def path(self, start: Cell, end: Cell, blocked: Collection[Cell] = ()) -> Path | None:
        """The cheapest way around walls and `blocked` cells, if there is one."""
        ways = self.ground().ways(start, blocked, end)
        return next((way for way in ways if way.cells[-1] == end), None)

    def walk(self, cells: Iterable[Cell]) -> Path:
        """The cost of exactly this way from neighbour to neighbour."""
        return self.ground().walk(cells)
