"""What the ground puts between two units, by the line of sight of Total Warfare."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from bot.combat import grid
from bot.combat.board import Board, Cell, Shape, Terrain
from bot.combat.landscape import BUILDINGS, WOODS, Feature
from bot.combat.modifiers import Modifier
from bot.combat.rules import ChannelRules
from bot.rulesets.mechwarrior.battle import Battle, MechFighter
from bot.rulesets.mechwarrior.computed import object_to
from bot.rulesets.mechwarrior.figures import figure, tw_modifier
from bot.rulesets.mechwarrior.state import Drive, Posture, Stats, UnitKind
from bot.rulesets.mechwarrior.wording import say

WOODS_HEIGHT = 2


@dataclass(frozen=True, slots=True)
class Outline:
    """Where a unit is, and how far up it reaches."""

    cell: Cell
    #: The highest level that it takes up.
    top: int
    #: A standing 'Mech, which is two levels tall.
    is_tall: bool


@dataclass(frozen=True, slots=True)
class Sight:
    #: What blocks it, if anything: wall, hill, building, woods or water.
    obstacle: str = ""
    #: Those in between, and the target's own.
    woods: Sequence[Feature] = ()
    has_partial_cover: bool = False

    def modifiers(self, rules: ChannelRules) -> list[Modifier]:
        if not (self.woods or self.has_partial_cover):
            return []
        counts = {kind.value: self.woods.count(kind) for kind in WOODS}
        counts["partial_cover"] = self.has_partial_cover
        return [tw_modifier(rules, name, count) for name, count in counts.items() if count]


class SightLines:
    """Those of one board. It remembers the land, so it is dropped as soon as that changes."""

    def __init__(self, rules: ChannelRules, board: Board) -> None:
        self._rules, self._board = rules, board
        self._patch_at = cache(board.patch_at)

    def outline(self, stats: Stats, cell: Cell) -> Outline:
        unit, patch = stats.unit, self._patch_at(cell)
        if unit.drive is Drive.VTOL:
            return Outline(cell, patch.top + max(1, stats.now.altitude), False)
        if unit.drive in (Drive.HOVER, Drive.WIGE):
            return Outline(cell, patch.level, False)
        is_tall = unit.is_mech and stats.now.posture is not Posture.PRONE
        return Outline(cell, patch.floor + is_tall, is_tall)

    def between(self, viewer: Outline, target: Outline) -> Sight:
        """Along a border of hexes, one open side gets past walls, but the target picks cover."""
        board = self._board
        if not (board.terrain or board.landscape):
            return Sight()
        ends = [(each, self._patch_at(each.cell)) for each in (viewer, target)]
        is_submerged = any(each.top < patch.level for each, patch in ends)
        if is_submerged and not all(patch.depth for _, patch in ends):
            return Sight("water")
        lines = _lines(board.shape, viewer.cell, target.cell)
        inside = [line for line in lines if all(cell in board for cell in line)] or [()]
        return max(
            (self._along(viewer, target, line) for line in inside if self._is_unwalled(line)),
            key=lambda sight: (bool(sight.obstacle), len(sight.woods), sight.has_partial_cover),
            default=Sight("wall"),
        )

    def _is_unwalled(self, line: Sequence[Cell]) -> bool:
        painted = self._board.terrain
        return not painted or all(painted.get(str(cell)) is not Terrain.WALL for cell in line)

    def _along(self, viewer: Outline, target: Outline, line: Sequence[Cell]) -> Sight:
        rules, woods = self._rules, list[Feature]()
        for index, patch in enumerate(map(self._patch_at, line)):
            # Land is in the way if it overtops both units, or the one that it is next to.
            clear_up_to = viewer.top if index == 0 else max(viewer.top, target.top)
            if index == len(line) - 1:
                clear_up_to = min(clear_up_to, target.top)
            if patch.top > clear_up_to:
                return Sight("building" if patch.feature in BUILDINGS else "hill")
            if patch.feature in WOODS and patch.level + WOODS_HEIGHT > clear_up_to:
                woods.append(patch.feature)
        density = sum(figure(rules, kind) for kind in woods)
        if woods and density >= figure(rules, "woods_that_block"):
            return Sight("woods")
        own = self._patch_at(target.cell)
        if own.feature in WOODS and target.top < own.level + WOODS_HEIGHT:
            woods.append(own.feature)
        return Sight("", woods, self._has_partial_cover(viewer, target, line))

    def _has_partial_cover(self, viewer: Outline, target: Outline, line: Sequence[Cell]) -> bool:
        """In a cell of cover, or a 'Mech up to its hips in water or behind a rise."""
        if self._board.terrain.get(str(target.cell)) is Terrain.COVER:
            return True
        is_wading = self._patch_at(target.cell).depth == 1
        is_behind_rise = bool(line) and self._patch_at(line[-1]).top == target.top >= viewer.top
        return target.is_tall and (is_wading or is_behind_rise)


@lru_cache(maxsize=4096)  # A unit weighs many places against the same few targets.
def _lines(shape: Shape, start: Cell, end: Cell) -> list[tuple[Cell, ...]]:
    return list(dict.fromkeys(map(tuple, grid.lines_between(shape, start, end))))


def of_shot(battle: Battle, actor: MechFighter, target: MechFighter | None) -> Sight:
    """Nothing is in the way off the map, or where one of them is a fighter in the air."""
    board, start, end = battle.board, battle.cell_of(actor), battle.cell_of(target)
    if not (board and start and end and target):
        return Sight()
    if UnitKind.AIRCRAFT in (actor.stats.unit.kind, target.stats.unit.kind):
        return Sight()
    lines = SightLines(battle.rules, board)
    return lines.between(lines.outline(actor.stats, start), lines.outline(target.stats, end))


def require_sight(battle: Battle, actor: MechFighter, target: MechFighter | None) -> None:
    obstacle = of_shot(battle, actor, target).obstacle
    if obstacle == "wall":
        battle.forbid(say("obstacle.wall"))
    elif obstacle:
        object_to(battle, say(f"obstacle.{obstacle}"))
