"""A unit's move over the map, and all that it sets off."""

from bot.combat import movement
from bot.combat.board import Cell
from bot.rulesets.mechwarrior.battle import Battle, MechFight, MechFighter
from bot.rulesets.mechwarrior.rules import SHIELDING
from bot.rulesets.mechwarrior.sheets import summary
from bot.rulesets.mechwarrior.wording import say
from bot.wording import commas


def occupied(fight: MechFight, mover: MechFighter) -> tuple[set[Cell], set[Cell]]:
    """The cells that others are seen to stand on, and of these the enemies'."""
    board = movement.board_of(fight)
    sides = {
        cell: each.side
        for each in fight.fighters
        if each is not mover and movement.knows_of(mover, each)
        if not (each.fate or summary.is_down(each.stats))
        for cell in board.cells_of(each.id)
    }
    return set(sides), {cell for cell, side in sides.items() if side != mover.side}


def allies_beside(fight: MechFight, actor: MechFighter) -> list[MechFighter]:
    board = movement.board_of(fight)
    allies = [each for each in fight.allies_of(actor) if not each.hidden]
    return [each for each in allies if board.distance_between(actor.id, each.id) in (0, 1)]


def shield_those_beside(battle: Battle, actor: MechFighter) -> None:
    assert battle.fight
    shielded = allies_beside(battle.fight, actor)
    actor.stats.now.round.shields = [each.id for each in shielded]
    line = say("move.shields", who=commas(shielded)) if shielded else say("move.shields_nobody")
    battle.report.add(line, SHIELDING)
