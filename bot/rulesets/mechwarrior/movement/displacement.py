"""Moving a token against its unit's will: a move cut short, a skid and a push."""

from bot.combat import grid
from bot.combat.board import Board, Cell, Direction
from bot.combat.checks import about
from bot.combat.landscape import BUILDINGS
from bot.rulesets.mechwarrior.battle import Battle, MechFighter
from bot.rulesets.mechwarrior.figures import figure
from bot.rulesets.mechwarrior.movement import travel
from bot.rulesets.mechwarrior.questions import DueHazard, Skid
from bot.rulesets.mechwarrior.rules import SKID
from bot.rulesets.mechwarrior.wording import say


def cut_short(battle: Battle, fighter: MechFighter, cell: Cell | None) -> None:
    """End its move on `cell`, if one is given. It then owes no checks for the rest of the way."""
    if not (battle.fight and (board := battle.board) and battle.cell_of(fighter)):
        return
    battle.fight.drop_questions(fighter, DueHazard)
    token = board.tokens[fighter.id]
    if cell and cell != token.cell and board.holds(token.at(cell)):
        token.cell = cell
        battle.report.result(about(fighter, say("displaced.stops", cell=cell)))


def _next_cell(
    battle: Battle, board: Board, fighter: MechFighter, direction: Direction, most_rise: int
) -> Cell | None:
    """The neighbour that way, if nothing there stops it."""
    assert battle.fight
    token = board.tokens[fighter.id]
    moved = token.at(grid.step(board.shape, token.cell, direction))
    taken, _ = travel.occupied(battle.fight, fighter)
    if not board.holds(moved) or board.wall_under(moved) or taken & {*board.footprint(moved)}:
        return None
    here, there = board.patch_at(token.cell), board.patch_at(moved.cell)
    is_stopped = there.feature in BUILDINGS or there.floor - here.floor > most_rise
    return None if is_stopped else moved.cell


def slide(battle: Battle, fighter: MechFighter, skid: Skid) -> int:
    """Skid until something is in the way, and give the hexes that it has come."""
    if not ((board := battle.board) and battle.cell_of(fighter)):
        return 0
    token, hexes = board.tokens[fighter.id], 0
    while hexes < skid.hexes and (cell := _next_cell(battle, board, fighter, skid.direction, 0)):
        token.cell, hexes = cell, hexes + 1
    if hexes:
        line = say("displaced.skids", hexes=hexes, cell=token.cell)
        battle.report.result(about(fighter, line), SKID)
    if hexes < skid.hexes:
        battle.report.result(about(fighter, say("displaced.hits_something")), SKID)
    return hexes


def shove(battle: Battle, attacker: MechFighter, target: MechFighter) -> int | None:
    """The target gives way by one hex and the attacker follows. Gives the levels that it drops.

    None unless they stand side by side on a map.
    """
    board = battle.board
    if board is None or board.distance_between(attacker.id, target.id) != 1:
        return None
    own, other = board.tokens[attacker.id], board.tokens[target.id]
    away, most = board.direction(own.cell, other.cell), figure(battle.rules, "mech_levels")
    if (cell := _next_cell(battle, board, target, away, most)) is None:
        battle.report.add(about(target, say("displaced.no_room")))
        return 0
    drop = board.patch_at(other.cell).floor - board.patch_at(cell).floor
    other.cell = cell
    own.cell = _next_cell(battle, board, attacker, away, most) or own.cell
    battle.report.result(about(target, say("displaced.pushed", cell=cell)))
    return drop
