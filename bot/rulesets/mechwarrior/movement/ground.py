"""The map as one unit meets it: what each step and turn costs, and the cheapest ways."""

import heapq
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import count, pairwise, takewhile

from msgspec import structs

from bot.combat import grid
from bot.combat.board import Board, Cell, Direction, Path, Terrain
from bot.combat.landscape import BUILDINGS, WOODS, Feature, Patch
from bot.combat.paths import Walker
from bot.combat.rules import ChannelRules
from bot.rulesets.mechwarrior.figures import figure
from bot.rulesets.mechwarrior.movement import points
from bot.rulesets.mechwarrior.rules import BACKWARDS_LEVEL_CHANGE, CLIMBING, JUMPING_DOWN
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.state import Drive, Mode, Posture, Stats, UnitKind

_BARRED: dict[Drive, Collection[Feature]] = {
    Drive.TRACKED: (Feature.HEAVY_WOODS, Feature.WATER),
    Drive.WHEELED: (*WOODS, Feature.ROUGH, Feature.RUBBLE, Feature.WATER),
    Drive.HOVER: WOODS,
    Drive.WIGE: WOODS,
}
#: Only these extra costs can be skipped by moving carelessly (MW-26).
_SKIPPABLE = (*WOODS, Feature.ROUGH)
#: Which way, onto which cell, for how many MP, and whether it has to wade.
_Step = tuple[Direction, Cell, int, bool]


@dataclass(frozen=True)
class UnitGround(Walker):
    rules: ChannelRules
    board: Board
    stats: Stats
    cell: Cell
    facing: Direction | None
    #: None until one is declared.
    mode: Mode | None
    is_careless: bool = False
    size: int = 1
    #: Its ways also climb cliffs and jump down them.
    takes_cliffs: bool = False

    @cached_property
    def points_left(self) -> int:
        return points.left(self.rules, self.stats, self.mode)

    @cached_property
    def _walk_left(self) -> int:
        """Backing up and wading are done at a walk."""
        return 0 if self.mode in points.FAST else points.left(self.rules, self.stats, Mode.WALK)

    @cached_property
    def is_mech(self) -> bool:
        return self.stats.unit.is_mech

    @cached_property
    def is_airborne(self) -> bool:
        unit = self.stats.unit
        return self.mode is Mode.JUMP or unit.kind is UnitKind.AIRCRAFT or unit.drive is Drive.VTOL

    @property
    def _is_on_foot(self) -> bool:
        return self.stats.unit.kind in (UnitKind.INFANTRY, UnitKind.PERSON)

    @cached_property
    def _turn_cost(self) -> int:
        has_front = self.stats.unit.kind in (UnitKind.MECH, UnitKind.VEHICLE)
        return figure(self.rules, "mp_turn") if has_front and self.mode is not Mode.JUMP else 0

    @cached_property
    def _directions(self) -> tuple[Direction, ...]:
        return grid.directions(self.board.shape)

    @cached_property
    def _hex_cost(self) -> int:
        return max(1, figure(self.rules, "mp_hex"))

    @cached_property
    def _daring(self) -> "UnitGround":
        return replace(self, takes_cliffs=True)

    @cached_property
    def patch_at(self) -> Callable[[Cell], Patch]:
        return cache(self.board.patch_at)

    # One step

    def heading(self, here: Cell, there: Cell) -> Direction:
        around = grid.neighbours(self.board.shape, here)
        if there in around:
            return self._directions[around.index(there)]
        return self.board.direction(here, there)

    def covering(self, cells: Iterable[Cell]) -> set[Cell]:
        return grid.standpoints_covering(self.board.shape, cells, self.size)

    def is_wall(self, cell: Cell) -> bool:
        """Buildings are none: units force their way in."""
        return bool(self.board.terrain) and self.board.terrain.get(str(cell)) is Terrain.WALL

    def _has_room(self, cell: Cell) -> bool:
        under = grid.footprint(self.board.shape, cell, self.size)
        return all(each in self.board and not self.is_wall(each) for each in under)

    def rise(self, here: Cell, there: Cell) -> int:
        """In levels. What hovers stays on top of water."""
        if not self.board.landscape:
            return 0
        start, end = self.patch_at(here), self.patch_at(there)
        hovers = self.stats.unit.drive in (Drive.HOVER, Drive.WIGE)
        return end.level - start.level if hovers else end.floor - start.floor

    def is_cliff(self, rise: int) -> bool:
        most = "mech_levels" if self.is_mech else "vehicle_levels"
        return bool(rise) and abs(rise) > figure(self.rules, most)

    def skipped(self, cell: Cell) -> int:
        """The MP that a careless move does not pay for this cell."""
        feature = self.patch_at(cell).feature
        is_skipped = self.is_careless and not self.is_airborne and feature in _SKIPPABLE
        return figure(self.rules, f"mp_{feature}") if is_skipped else 0

    def step_cost(self, here: Cell, there: Cell) -> int | None:
        """None where it cannot go."""
        if (cost := self._entering(there)) is None or self.is_airborne:
            return cost
        if rise := self.rise(here, there):
            if self.is_cliff(rise):
                return self._cliff_cost(rise)
            cost += abs(rise) * figure(self.rules, "mp_level") * (1 if self.is_mech else 2)
        is_crawling = self.stats.now.posture is Posture.PRONE
        return max(1, cost) * (2 if is_crawling else 1)

    @cached_property
    def _entering(self) -> Callable[[Cell], int | None]:
        return cache(self._cost_of_entering)

    def _cost_of_entering(self, cell: Cell) -> int | None:
        extra = 0 if self.is_airborne else self._feature_cost(cell)
        if extra is None or not self._has_room(cell):
            return None
        return self._hex_cost + extra - self.skipped(cell)

    def _feature_cost(self, cell: Cell) -> int | None:
        patch = self.patch_at(cell)
        feature = patch.feature
        if feature is None or (feature is Feature.WATER and not patch.depth):
            return 0
        if self._is_on_foot:
            if patch.depth:
                return None
            eased = feature in WOODS
            return 0 if feature in BUILDINGS else figure(self.rules, f"mp_{feature}") - eased
        if not self.is_mech and feature in _BARRED[self.stats.unit.drive]:
            return None
        if patch.depth and not self.is_mech:
            return 0
        return figure(self.rules, "mp_deep_water" if patch.depth > 1 else f"mp_{feature}")

    def _cliff_cost(self, rise: int) -> int | None:
        if not (self.takes_cliffs and self.is_mech) or self.stats.now.posture is Posture.PRONE:
            return None
        if self.jumps_down(rise):
            return figure(self.rules, "drop_points")
        arms = anatomy.complete_arms(self.stats.unit)
        if not (arms and self.rules.on(CLIMBING)) or self.mode in points.FAST:
            return None
        return abs(rise) * figure(self.rules, "climb_points" if arms > 1 else "one_hand_points")

    def jumps_down(self, rise: int) -> bool:
        """Whether it takes a cliff in one leap, and does not climb."""
        return rise < 0 and self.rules.on(JUMPING_DOWN)

    def _can_back(self, here: Cell, there: Cell) -> bool:
        most = int(self.rules.on(BACKWARDS_LEVEL_CHANGE))
        return self.is_airborne or abs(self.rise(here, there)) <= most

    def wades(self, cell: Cell) -> bool:
        return self.is_mech and not self.is_airborne and self.patch_at(cell).depth > 0

    # Turning

    def _turns(self, facing: Direction | None, wanted: Direction) -> int:
        """Hexsides to the right; negative to the left."""
        ways = self._directions
        if facing is None:
            return 0
        half = len(ways) // 2
        return (ways.index(wanted) - ways.index(facing) + half) % len(ways) - half

    @cached_property
    def _turn_costs(self) -> dict[Direction | None, dict[Direction | None, int]]:
        """In MP, from one heading to another."""
        return {
            start: {end: abs(self._turns(start, end)) * self._turn_cost for end in self._directions}
            for start in (None, *self._directions)
        }

    def _turned(self, facing: Direction, turns: int) -> Direction:
        return self._directions[(self._directions.index(facing) + turns) % len(self._directions)]

    def _reversed(self, facing: Direction | None) -> Direction | None:
        return self._turned(facing, len(self._directions) // 2) if facing else None

    def turning(self, way: Path, wanted: Direction, most: int | None = None) -> Path:
        """The way with a turn at its end, cut short where it would cost more than `most`."""
        turns = self._turns(way.facing, wanted)
        if way.facing and most is not None and self._turn_cost > 0:
            affordable = max(0, most - way.cost) // self._turn_cost
            turns = max(-affordable, min(affordable, turns))
            wanted = self._turned(way.facing, turns)
        return structs.replace(way, cost=way.cost + abs(turns) * self._turn_cost, facing=wanted)

    def turning_toward(self, way: Path, goal: Cell) -> Path:
        """The way with a turn toward `goal` at its end, as far as the MP allow."""
        end, shape = way.cells[-1], self.board.shape
        facing = way.facing or Direction.NORTH
        sides = grid.bearing(shape, end, goal, facing) * len(self._directions) / 360
        is_on_a_corner = sides % 1 == 0.5
        nearest = self._turned(facing, round(sides))
        wanted = self.board.direction(end, goal) if is_on_a_corner else nearest
        return way if wanted is way.facing else self.turning(way, wanted, self.points_left)

    # Ways

    def ways(
        self, start: Cell, blocked: Collection[Cell] = (), goal: Cell | None = None, near: int = 0
    ) -> Iterator[Path]:
        """Ways to every cell that it can reach, cheapest first, and forward among equals."""
        facing, blocked = self.facing if start == self.cell else None, self.covering(blocked)
        if self.mode is Mode.JUMP:
            return self._jumps(start, facing, blocked)

        @cache
        def to_go(cell: Cell) -> int:
            return max(0, self.board.distance(cell, goal) - near) if goal else 0

        forward = self._search(start, facing, blocked, to_go, is_backward=False)
        if not (facing and self._turn_cost):
            return forward
        backward = self._search(start, self._reversed(facing), blocked, to_go, is_backward=True)
        return heapq.merge(forward, backward, key=lambda way: way.cost + to_go(way.cells[-1]))

    def _search(
        self,
        start: Cell,
        heading: Direction | None,
        blocked: Collection[Cell],
        to_go: Callable[[Cell], int],
        *,
        is_backward: bool,
    ) -> Iterator[Path]:
        """A* over cells and headings, which gives only the cheapest way to each cell."""
        order, turning = count(), self._turn_costs
        queue: list[tuple[int, int, int, tuple[Cell, ...], Direction | None]] = [
            (to_go(start), next(order), 0, (start,), heading)
        ]
        cheapest: dict[tuple[Cell, Direction], int] = {}
        first: dict[Cell, tuple[int, Direction | None]] = {}

        def is_in_vain(cell: Cell, cost: int, heading: Direction | None) -> bool:
            """Whether the first way there, with a turn at its end, costs no more."""
            return cell in first and first[cell][0] + turning[first[cell][1]][heading] <= cost

        while queue:
            _, _, cost, cells, heading = heapq.heappop(queue)
            if is_in_vain(here := cells[-1], cost, heading):
                continue
            if here not in first:
                first[here] = cost, heading
                facing = self._reversed(heading) if is_backward else heading
                yield Path(cells, cost, facing, is_backward)
            for direction, there, price, is_waded in self._steps_from(here):
                total = cost + turning[heading][direction] + price
                if (is_backward or is_waded) and total > self._walk_left:
                    continue
                if there in blocked or is_in_vain(there, total, direction):
                    continue
                is_cheaper = total < cheapest.get((there, direction), total + 1)
                if is_cheaper and (not is_backward or self._can_back(here, there)):
                    cheapest[there, direction] = total
                    entry = total + to_go(there), next(order), total, (*cells, there), direction
                    heapq.heappush(queue, entry)

    @cached_property
    def _steps_from(self) -> Callable[[Cell], list[_Step]]:
        return cache(self._possible_steps)

    def _possible_steps(self, here: Cell) -> list[_Step]:
        around = grid.neighbours(self.board.shape, here)
        return [
            (direction, there, price, self.wades(there) and not self.takes_cliffs)
            for direction, there in zip(self._directions, around, strict=True)
            if (price := self.step_cost(here, there)) is not None
        ]

    def _jumps(
        self, start: Cell, facing: Direction | None, blocked: Collection[Cell]
    ) -> Iterator[Path]:
        """Straight over everything that is no more levels up than it has jump MP."""
        board = self.board
        ceiling = self.patch_at(start).floor + anatomy.jump_points(self.stats.unit)
        yield Path((start,), 0, facing)
        for end in sorted(board.cells(), key=lambda cell: board.distance(start, cell))[1:]:
            cells = (start, *board.line(start, end).cells, end)
            is_clear = all(self.patch_at(cell).top <= ceiling for cell in cells[1:])
            if is_clear and end not in blocked and self._has_room(end):
                yield self.walk(cells)

    def walk(self, cells: Iterable[Cell]) -> Path:
        """Exactly this way, backward if that is cheaper. A step that is forced costs one hex."""
        way = tuple(cells)
        steps = list(pairwise(way))
        if not steps:
            return Path(way, 0, self.facing)
        price = sum(self._daring.step_cost(*step) or self._hex_cost for step in steps)
        headings = [self.heading(*step) for step in steps]

        def cost(heading: Direction | None) -> int:
            turns = map(self._turns, (heading, *headings), headings)
            return price + sum(map(abs, turns)) * self._turn_cost

        forward, backward = cost(self.facing), cost(self._reversed(self.facing))
        can_back = backward <= self._walk_left and all(self._can_back(*step) for step in steps)
        if can_back and backward < forward:
            return Path(way, backward, self._reversed(headings[-1]), is_backward=True)
        return Path(way, forward, headings[-1])

    def path(self, start: Cell, end: Cell, blocked: Collection[Cell] = ()) -> Path | None:
        """The cheapest way. It takes a cliff only if its MP pay for no way around."""
        affordable = takewhile(lambda way: way.cost <= self.points_left, self.ways(start, blocked))
        for ways in (affordable, self._daring.ways(start, blocked, end)):
            if found := next((way for way in ways if way.cells[-1] == end), None):
                return found
        return None


def ground_of(
    rules: ChannelRules, board: Board, fighter_id: int, stats: Stats, mode: Mode | None = None
) -> UnitGround:
    """For a unit on the map, in `mode` or else the one that it has declared."""
    token, this_round = board.tokens[fighter_id], stats.now.round
    mode = mode or this_round.declared_mode
    return UnitGround(
        rules, board, stats, token.cell, token.facing, mode, this_round.is_careless, token.size
    )
