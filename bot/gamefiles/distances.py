"""A game file on the map: its lengths, how far an action reaches, and what a move costs."""

import math
from contextlib import suppress
from fractions import Fraction

from bot.combat.board import Move, Scale
from bot.combat.context import RuleContext
from bot.combat.fight import AnyFight, nobody
from bot.combat.parts import MapRules
from bot.combat.rules import ChannelRules
from bot.formulas import as_number
from bot.gamefiles import changing
from bot.gamefiles.definition import ActionDefinition, Definition
from bot.gamefiles.rolling import Attempt
from bot.gamefiles.state import FileFight, FileFighter, FileStats
from bot.gamefiles.turn_costs import CELLS, cells_in, cells_left, spend
from bot.gamefiles.values import Values
from bot.gamefiles.wording import say
from bot.wording import Refusal

FARTHEST = 999


def reach_of(game: Definition, action: ActionDefinition, values: Values) -> int:
    """In cells. Without a `reach`, it is the neighbouring cell."""
    with suppress(Refusal):
        length = as_number(action.reach.result(values)) if action.reach else 0
        return max(1, min(FARTHEST, cells_in(game, length)))
    return 1


def is_in_reach(game: Definition, fight: AnyFight | None, attempt: Attempt) -> bool:
    """It is, unless a map says otherwise."""
    actor, target = attempt.own.fighter, attempt.other.fighter
    board = fight.board_with(actor, target) if fight else None
    if board is None or attempt.action.target == "nobody" or actor is target:
        return True
    reach = reach_of(game, attempt.action, attempt.own)
    return board.in_reach(board.tokens[actor.id], board.tokens[target.id], reach)


def distance_between(
    game: Definition, fight: AnyFight | None, one: FileFighter, other: FileFighter
) -> Fraction | None:
    """In the game's units; None unless both are on a map."""
    cells = fight.cells_between(one, other) if fight else None
    return None if cells is None else cells * game.map.cell


class FileMap(MapRules[FileStats]):
    def __init__(self, game: Definition) -> None:
        self._game = game

    def scale(self, rules: ChannelRules) -> Scale:
        return self._game.map.scale

    def reach(self, rules: ChannelRules, stats: FileStats) -> int:
        values = Values(self._game.sheet, nobody(stats))
        attacks = (each for each in self._game.actions.values() if each.role == "attack")
        return min((reach_of(self._game, each, values) for each in attacks), default=1)

    def allowance(self, rules: ChannelRules, fight: AnyFight, fighter: FileFighter) -> int | None:
        return cells_left(self._game, Values(self._game.sheet, fighter))

    def moved(self, ctx: RuleContext, fight: FileFight, mover: FileFighter, move: Move) -> None:
        if not fight.round:
            return
        values = Values(self._game.sheet, mover)
        if (left := cells_left(self._game, values)) is not None and move.cost > left:
            ctx.report.warn(say("too_far", who=mover, cells=left), audience=mover.stats_visible_to)
        mover.spend(CELLS, move.cost)
        if counter := self._game.map.counter:
            changing.add(values, counter, math.ceil(move.cost * self._game.map.cell))
        spend(ctx, self._game, fight, values, values.whole(self._game.map.move_cost))
