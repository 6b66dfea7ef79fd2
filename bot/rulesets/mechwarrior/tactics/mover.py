"""A unit that is about to move: where it can get to, and what a move costs and brings."""

import heapq
import math
from functools import cache, cached_property, partial
from itertools import takewhile

from bot.combat import movement
from bot.combat.board import Board, Cell, Path
from bot.rulesets.mechwarrior.attacks import sight, target_number
from bot.rulesets.mechwarrior.battle import COMPLEX_ACTION, Battle, MechFighter
from bot.rulesets.mechwarrior.movement import hazards, modes, points, travel
from bot.rulesets.mechwarrior.movement.ground import UnitGround, ground_of
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.state import LastMove, Mode, Posture
from bot.rulesets.mechwarrior.tactics.firepower import Firepower


def modes_of(fighter: MechFighter) -> list[Mode]:
    """Those open to it now, but for evading and shielding."""
    stats, this_round = fighter.stats, fighter.stats.now.round
    if this_round.declared_mode:
        return [this_round.declared_mode]
    can_jump = stats.now.posture is not Posture.PRONE and not this_round.points
    has_action = this_round.actions < COMPLEX_ACTION
    possible = {
        Mode.WALK: stats.unit.walk,
        Mode.RUN: stats.unit.walk and points.can_run(stats),
        Mode.JUMP: anatomy.jump_points(stats.unit) and can_jump and has_action,
    }
    return [mode for mode, is_open in possible.items() if is_open]


class Mover:
    """All that is the same for each target that the unit weighs.

    It remembers its answers, so it is dropped as soon as the fight changes.
    """

    def __init__(self, battle: Battle, fighter: MechFighter) -> None:
        self.battle, self.fighter = battle, fighter
        self._rules, self._stats = battle.rules, fighter.stats
        self.firepower = Firepower(battle, fighter)
        self.ground, self.ways = cache(self._ground), cache(self._ways)
        self.heat, self.evasion = cache(self._heat), cache(self._evasion)
        self.unsteadiness = cache(self._unsteadiness)
        self._allowance = cache(partial(points.allowance, self._rules, self._stats))
        self._steps_onto = cache(self._payable_steps_onto)

    @cached_property
    def board(self) -> Board:
        assert self.battle.fight
        return movement.board_of(self.battle.fight)

    @cached_property
    def sight_lines(self) -> sight.SightLines:
        return sight.SightLines(self._rules, self.board)

    def _ground(self, mode: Mode) -> UnitGround:
        return ground_of(self._rules, self.board, self.fighter.id, self._stats, mode)

    @cached_property
    def _occupied(self) -> tuple[set[Cell], set[Cell]]:
        assert self.battle.fight
        taken, blocked = travel.occupied(self.battle.fight, self.fighter)
        return self.ground(Mode.WALK).covering(taken), blocked

    def _ways(self, mode: Mode) -> list[tuple[Path, int]]:
        """To each free cell within its MP, the way that `/mech move` would take and its checks."""
        ground, stats, (taken, blocked) = self.ground(mode), self._stats, self._occupied
        most, is_prone = ground.points_left, stats.now.posture is Posture.PRONE
        strain = modes.strains_legs(stats, mode)
        found: dict[Cell, tuple[Path, int]] = {}
        for way in takewhile(lambda way: way.cost <= most, ground.ways(ground.cell, blocked)):
            cell = way.cells[-1]
            if cell not in found and not (way.steps and (cell in taken or is_prone)):
                due = list(hazards.along(ground, way, stats.now.round.steps))
                found[cell] = way, len(due) + strain
        return list(found.values())

    def costs_to(self, goal: Cell) -> dict[Cell, int]:
        """The MP from each cell, around what it cannot cross, and without turns.

        The search ends one run beyond the unit's own cell.
        """
        own, run = self.ground(Mode.WALK).cell, self._allowance(None)
        onto_goal = [(each, 1) for each in self.board.neighbours(goal)]  # Wherever that stands.
        costs, queue, farthest = {goal: 0}, [(0, goal)], None
        while queue:
            cost, cell = heapq.heappop(queue)
            if cell == own:
                farthest = farthest or cost + run
            if farthest and cost > farthest:
                break
            for before, price in onto_goal if cell == goal else self._steps_onto(cell):
                if cost + price < costs.get(before, math.inf):
                    costs[before] = cost + price
                    heapq.heappush(queue, (cost + price, before))
        return costs

    def _payable_steps_onto(self, cell: Cell) -> list[tuple[Cell, int]]:
        """From where, and for how many MP."""
        ground = self.ground(Mode.WALK)
        most = max(1, self._allowance(Mode.WALK if ground.wades(cell) else None))
        prices = ((each, ground.step_cost(each, cell)) for each in self.board.neighbours(cell))
        return [(before, price) for before, price in prices if price and price <= most]

    def _heat(self, mode: Mode, steps: int) -> int:
        """What the move adds to the heat that is booked already."""
        made = modes.heat_of(self._rules, self._stats, mode, steps)
        return max(0, made - self._stats.now.round.move_heat)

    def _evasion(self, mode: Mode, spent: int) -> int:
        """What the move adds to shots at it."""
        return target_number.evasion(self._rules, self._stats, LastMove(mode, spent)).amount

    def _unsteadiness(self, mode: Mode) -> int:
        """What the move adds to its own shots."""
        return target_number.own_move(self._rules, self._stats, mode).amount
