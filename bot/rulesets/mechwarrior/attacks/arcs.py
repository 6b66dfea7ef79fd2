"""Firing arcs, and the twist of the torso that shifts them."""

from bot.combat import grid
from bot.combat.board import Board
from bot.rulesets.mechwarrior.battle import MechFighter
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.state import Location, Mount, Posture, Stats, Unit, UnitKind

#: In hexsides to the right, the preferred one first.
TWISTS = (0, -1, 1)
HEXSIDE = 60


def bearing(board: Board | None, actor: MechFighter, target: MechFighter | None) -> float | None:
    """Degrees by which the target lies to the actor's right. None where arcs do not count."""
    token = board.tokens.get(actor.id) if board else None
    end = board.cell_of(target.id) if board and target else None
    has_arcs = actor.stats.unit.kind in (UnitKind.MECH, UnitKind.VEHICLE)
    if not (board and token and token.facing and end and has_arcs) or end == token.cell:
        return None
    return grid.bearing(board.shape, token.cell, end, token.facing)


def sector(degrees: float | None) -> float | None:
    """One bearing for all those that no arc and no choice of a twist tells apart."""
    width = HEXSIDE / 2
    if degrees is None or degrees % width == 0:
        return degrees
    return degrees // width * width + width / 2


def twists_left(stats: Stats) -> list[int]:
    """A torso takes one position a round, so each shot narrows down which that was."""
    unit = stats.unit
    if unit.kind is not UnitKind.MECH or unit.quad or stats.now.posture is Posture.PRONE:
        return [0]
    return stats.now.round.twists or list(TWISTS)


def points_backward(mount: Mount) -> bool:
    return mount.rear or mount.location in anatomy.FACING_BACK


def bears(unit: Unit, mount: Mount, degrees: float | None, twist: int = 0) -> bool:
    """Whether a target at that bearing is in the weapon's arc."""
    if degrees is None or (mount.is_in_turret and not unit.turret_stuck):
        return True
    if mount.location not in anatomy.legs_of(unit):
        degrees = (degrees - twist * HEXSIDE + 180) % 360 - 180
    is_ahead = abs(degrees) <= HEXSIDE
    is_left, is_right = -2 * HEXSIDE <= degrees < -HEXSIDE, HEXSIDE < degrees <= 2 * HEXSIDE
    if points_backward(mount):
        return not (is_ahead or is_left or is_right)
    arcs = {Location.LEFT: is_left, Location.RIGHT: is_right}
    if not unit.quad:
        arcs |= {Location.LEFT_ARM: is_ahead or is_left, Location.RIGHT_ARM: is_ahead or is_right}
    return arcs.get(mount.location, is_ahead)
