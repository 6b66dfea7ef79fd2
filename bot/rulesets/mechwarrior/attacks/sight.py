"""What the ground puts between two units, by the line of sight of Total Warfare."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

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


def outline(board: Board, stats: Stats, cell: Cell) -> Outline:
    unit, patch = stats.unit, board.patch_at(cell)
    if unit.drive is Drive.VTOL:
        return Outline(cell, patch.top + max(1, stats.now.altitude), False)
    if unit.drive in (Drive.HOVER, Drive.WIGE):
        return Outline(cell, patch.level, False)
    is_tall = unit.is_mech and stats.now.posture is not Posture.PRONE
    return Outline(cell, patch.floor + is_tall, is_tall)


def between(rules: ChannelRules, board: Board, viewer: Outline, target: Outline) -> Sight:
    """Along a border of hexes, one open side gets past walls, but the target picks its cover."""
    if not (board.terrain or board.landscape):
        return Sight()
    ends = [(each, board.patch_at(each.cell)) for each in (viewer, target)]
    is_submerged = any(each.top < patch.level for each, patch in ends)
    if is_submerged and not all(patch.depth for _, patch in ends):
        return Sight("water")
    lines = _lines(board.shape, viewer.cell, target.cell)
    inside = [line for line in lines if all(cell in board for cell in line)] or [()]
    unwalled = [
        line for line in inside if all(board.terrain.get(str(c)) is not Terrain.WALL for c in line)
    ]
    return max(
        (_along(rules, board, viewer, target, line) for line in unwalled),
        key=lambda sight: (bool(sight.obstacle), len(sight.woods), sight.has_partial_cover),
        default=Sight("wall"),
    )


@lru_cache(maxsize=4096)  # A unit weighs many places against the same few targets.
def _lines(shape: Shape, start: Cell, end: Cell) -> list[tuple[Cell, ...]]:
    return list(dict.fromkeys(map(tuple, grid.lines_between(shape, start, end))))


def _along(
    rules: ChannelRules, board: Board, viewer: Outline, target: Outline, line: Sequence[Cell]
) -> Sight:
    woods: list[Feature] = []
    for index, cell in enumerate(line):
        # Land is in the way if it overtops both units, or the one that it is next to.
        clear_up_to = max(viewer.top, target.top)
        if index == 0:
            clear_up_to = viewer.top
        if index == len(line) - 1:
            clear_up_to = min(clear_up_to, target.top)
        patch = board.patch_at(cell)
        if patch.top > clear_up_to:
            return Sight("building" if patch.feature in BUILDINGS else "hill")
        if patch.feature in WOODS and patch.level + WOODS_HEIGHT > clear_up_to:
            woods.append(patch.feature)
    if woods and sum(figure(rules, kind) for kind in woods) >= figure(rules, "woods_that_block"):
        return Sight("woods")
    own = board.patch_at(target.cell)
    if own.feature in WOODS and target.top < own.level + WOODS_HEIGHT:
        woods.append(own.feature)
    return Sight("", woods, _has_partial_cover(board, viewer, target, line))


def _has_partial_cover(
    board: Board, viewer: Outline, target: Outline, line: Sequence[Cell]
) -> bool:
    """In a cell of cover, or a 'Mech up to its hips in water or behind a rise."""
    if board.terrain.get(str(target.cell)) is Terrain.COVER:
        return True
    is_wading = board.patch_at(target.cell).depth == 1
    is_behind_rise = bool(line) and board.patch_at(line[-1]).top == target.top >= viewer.top
    return target.is_tall and (is_wading or is_behind_rise)


def of_shot(battle: Battle, actor: MechFighter, target: MechFighter | None) -> Sight:
    """Nothing is in the way off the map, or where one of them is a fighter in the air."""
    board, start, end = battle.board, battle.cell_of(actor), battle.cell_of(target)
    if not (board and start and end and target):
        return Sight()
    if UnitKind.AIRCRAFT in (actor.stats.unit.kind, target.stats.unit.kind):
        return Sight()
    ends = outline(board, actor.stats, start), outline(board, target.stats, end)
    return between(battle.rules, board, *ends)


def require_sight(battle: Battle, actor: MechFighter, target: MechFighter | None) -> None:
    obstacle = of_shot(battle, actor, target).obstacle
    if obstacle == "wall":
        battle.forbid(say("obstacle.wall"))
    elif obstacle:
        object_to(battle, say(f"obstacle.{obstacle}"))
