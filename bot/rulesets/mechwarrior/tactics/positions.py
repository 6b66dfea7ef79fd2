"""Which of the places that a unit can get to are worth going to, as regards one target."""

import heapq
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice

from bot.combat import grid, movement
from bot.combat.board import Cell, Path
from bot.combat.modifiers import total
from bot.rulesets.mechwarrior.attacks import arcs, sight, target_number
from bot.rulesets.mechwarrior.battle import MechFighter
from bot.rulesets.mechwarrior.computed import BASE_TN
from bot.rulesets.mechwarrior.sheets.skills import skill
from bot.rulesets.mechwarrior.state import Mode
from bot.rulesets.mechwarrior.tactics import salvos
from bot.rulesets.mechwarrior.tactics.firepower import Aim
from bot.rulesets.mechwarrior.tactics.mover import Mover, modes_of

# What a place is worth is counted in points of damage that it lets the unit deal.
PER_DEFENCE = 0.7
PER_HEX_AWAY = 0.25
PER_HEAT = 0.1
PER_CHECK = 4
#: A place with less to gain is no place to fight from.
LEAST_WORTH = 0.5
#: Of a fast unit's many places, only so many are weighed.
MOST_PLACES = 40
#: And only so many of the best for their cover.
FINALISTS = 10


@dataclass(frozen=True, slots=True)
class Place:
    mode: Mode
    #: It ends facing the target, as far as the MP allow.
    way: Path
    #: The piloting checks that the way calls for.
    checks: int
    #: To the target.
    hexes: int

    @property
    def cell(self) -> Cell:
        return self.way.cells[-1]


class Positions:
    """The places of one unit, as regards one target. Both are on the map."""

    def __init__(self, mover: Mover, target: MechFighter) -> None:
        self.mover, self.target, self.stats = mover, target, mover.fighter.stats
        self.rules, self.board = mover.battle.rules, mover.board
        self._lines = mover.sight_lines
        self.goal = movement.cell_of(self.board, target)
        self.places, self._hexes_from = cache(self._all_places), cache(self._gap)

    def _gap(self, cell: Cell) -> int:
        tokens = self.board.tokens
        return self.board.gap(tokens[self.mover.fighter.id].at(cell), tokens[self.target.id])

    def _at_ends_of(self, mode: Mode, ways: Iterable[tuple[Path, int]]) -> Iterator[Place]:
        ground = self.mover.ground(mode)
        for way, checks in ways:
            hexes = self._hexes_from(way.cells[-1])
            yield Place(mode, ground.turning_toward(way, self.goal), checks, hexes)

    def _all_places(self, mode: Mode) -> list[Place]:
        return [place for place in self._at_ends_of(mode, self.mover.ways(mode)) if place.way.cost]

    def best(self) -> Place | None:
        """None if it does best to stay as it is."""
        ground = self.mover.ground(Mode.STILL)
        staying = Place(Mode.STILL, ground.walk([ground.cell]), 0, self._hexes_from(ground.cell))
        modes = modes_of(self.mover.fighter)
        places = [staying, *(place for mode in modes for place in self._likely(mode))]
        rated = [(self.offence(place), place) for place in places]
        useful = [(worth + self._bonus(p), p) for worth, p in rated if worth >= LEAST_WORTH]
        if finalists := heapq.nlargest(FINALISTS, useful, key=lambda entry: entry[0]):
            best = max(finalists, key=lambda each: each[0] + PER_DEFENCE * self._cover(each[1]))[1]
        else:
            best = min(places, key=self._way_to_go)
        return None if best is staying else best

    def _likely(self, mode: Mode) -> Iterator[Place]:
        """Those nearest to the target. It does not run where it could walk."""
        walk = self.mover.ground(Mode.WALK).points_left if mode is Mode.RUN else 0
        ways = sorted(self.mover.ways(mode), key=lambda each: self._hexes_from(each[0].cells[-1]))
        return islice((p for p in self._at_ends_of(mode, ways) if p.way.cost > walk), MOST_PLACES)

    def nearest(self, mode: Mode) -> Place | None:
        return min((p for p in self.places(mode) if p.way.steps), key=self._way_to_go, default=None)

    def farthest(self, mode: Mode) -> Place | None:
        """Among equals, the one that leaves it facing the target."""
        now = self._hexes_from(self.mover.ground(mode).cell)
        further = [place for place in self.places(mode) if place.hexes > now]
        return max(
            further,
            key=lambda p: (p.hexes, -p.checks, -abs(self._bearing(p) or 0)),
            default=None,
        )

    def safest(self, mode: Mode) -> Place | None:
        """The best cover that it can still fire from, or else a place out of sight."""
        rated = [(self._cover(p), p) for p in self.places(mode) if p.way.steps]
        best = max((cover for cover, _ in rated), default=0)
        covered = [place for cover, place in rated if cover == best > 0]
        return max(covered, key=lambda p: self.offence(p) - PER_CHECK * p.checks, default=None)

    # What a place is worth

    def _bonus(self, place: Place) -> float:
        defence = self.mover.evasion(place.mode, place.way.cost)
        costs = PER_HEX_AWAY * place.hexes + PER_HEAT * self._heat(place)
        return PER_DEFENCE * defence - costs - PER_CHECK * place.checks

    def _heat(self, place: Place) -> int:
        return self.mover.heat(place.mode, place.way.steps)

    def _cover(self, place: Place) -> float:
        """What the ground adds to the target's shots at it. Out of sight counts a half."""
        own = self._lines.outline(self.stats, place.cell)
        seen = self._lines.between(self._outline_of_target, own)
        return 0.5 if seen.obstacle else total(seen.modifiers(self.rules))

    @cached_property
    def _outline_of_target(self) -> sight.Outline:
        return self._lines.outline(self.target.stats, self.goal)

    def _bearing(self, place: Place) -> float | None:
        facing = place.way.facing
        return grid.bearing(self.board.shape, place.cell, self.goal, facing) if facing else None

    @cached_property
    def _needed(self) -> int:
        """Before anything that hangs on the place."""
        move = target_number.last_move(self.mover.battle, self.target)
        evasion = target_number.evasion(self.rules, self.target.stats, move)
        return self.rules.get(BASE_TN) + evasion.amount - skill(self.stats.person, "gunnery")

    def offence(self, place: Place) -> float:
        """The damage that it can expect to deal from there."""
        mover, hexes = self.mover, place.hexes
        if not mover.firepower.may_reach(hexes):
            return 0
        if (in_the_way := self._sight_from(place.cell)) is None:
            return 0
        needed = self._needed + mover.unsteadiness(place.mode) + in_the_way
        is_close = hexes == 1 and abs(mover.ground(Mode.WALK).rise(place.cell, self.goal)) <= 1
        degrees = arcs.sector(self._bearing(place))
        return mover.firepower.damage(Aim(hexes, needed, degrees, self._heat(place), is_close))

    def _sight_from(self, cell: Cell) -> int | None:
        """What the ground adds to its shots from there. None if it does not see the target."""
        own = self._lines.outline(self.stats, cell)
        seen = self._lines.between(own, self._outline_of_target)
        return None if seen.obstacle else total(seen.modifiers(self.rules))

    # Closing in

    def _way_to_go(self, place: Place) -> tuple[float, ...]:
        """Lowest is best: the MP still to pay, then how far it has yet to turn."""
        left = place.hexes
        if self.board.terrain or self.board.landscape:
            left = self._costs_to_target.get(place.cell, 999 + left)
        overheats = place.mode is Mode.JUMP and self._heat(place) > self._room_for_heat
        return overheats, left + place.checks, abs(self._bearing(place) or 0), place.way.cost

    @cached_property
    def _room_for_heat(self) -> int:
        return salvos.room_below(self.rules, self.stats, salvos.COOL)

    @cached_property
    def _costs_to_target(self) -> dict[Cell, int]:
        return self.mover.costs_to(self.goal)
