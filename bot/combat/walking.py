"""Moves that need no typed cell: toward a target, away from it, and a single step."""

from collections.abc import Iterator

from bot.arguments import WORD, Arguments, Number, Several, Word, flag, option, words
from bot.combat import movement
from bot.combat.board import Cell, Path
from bot.combat.buttons import Action, Button, Entry, action
from bot.combat.fight import AnyFighter
from bot.combat.game import AnyGame
from bot.combat.parts import FightView
from bot.combat.wording import say

MOST_STOPS = 8
#: As a reach, it asks only for a line without a wall.
ANY_DISTANCE = 999


def _other_cell_or_all(earlier: tuple[Word, ...], new: tuple[Word, ...]) -> tuple[Word, ...]:
    """`/fix d4` sends the same fighter elsewhere."""
    cells = [index for index, word in enumerate(earlier) if Cell.parse(word.text)]
    only_a_cell = Cell.parse(new[0].text) and not any(Cell.parse(word.text) for word in new[1:])
    return (*earlier[: cells[-1]], *new) if cells and only_a_cell else new


class Moving(Arguments):
    """What `/map move` takes."""

    who_and_where = words("wer+wohin who+where", help="map_move", merge=_other_cell_or_all)
    stops = option("über via", Several(WORD, most=MOST_STOPS), (), help="map_via")
    most = option("höchstens max", Number(1, 999), help="map_most")
    within = option("abstand within", Number(1, ANY_DISTANCE), help="map_within")
    as_far_as_allowed = flag("soweit allowed", help="map_allowed")
    away = flag("weg away", help="map_away")


class Turning(Arguments):
    """What `/map face` takes."""

    who_and_where = words("wer+wohin who+where", help="map_face")


def approach_action(
    fighter: AnyFighter, target: AnyFighter, most: int | None = None, within: int | None = None
) -> Action:
    """Walk as `Routes.approach` finds the way, with the same `most` and `within`."""
    return action(Moving, actor=fighter, targets=target, most=most, within=within)


def retreat_action(fighter: AnyFighter, enemy: AnyFighter, most: int) -> Action:
    return action(Moving, actor=fighter, targets=enemy, away=True, most=most)


def _allowance(game: AnyGame, view: FightView, fighter: AnyFighter) -> int:
    is_placed = view.fight.cell_of(fighter) is not None
    return (game.map.allowance(view.rules, view.fight, fighter) or 0) if is_placed else 0


def buttons(
    game: AnyGame, view: FightView, fighter: AnyFighter, target: AnyFighter | None
) -> Iterator[Button]:
    """Buttons to move toward `target` and away from it, where that gets the fighter anywhere."""
    most = _allowance(game, view, fighter)
    if not (most and target and view.fight.cell_of(target)):
        return
    # With no figure in them they go as far as the game allows, and tell nobody the speed.
    if view.way_toward(fighter, target, most, 1):
        sent = action(Moving, actor=fighter, targets=target, within=1, as_far_as_allowed=True)
        yield Button(say("turn.approach"), sent)
    if view.retreat(fighter, target, most).steps:
        yield Button(say("turn.retreat"), action(Moving, actor=fighter, targets=target, away=True))


def single_steps(game: AnyGame, view: FightView, fighter: AnyFighter) -> list[Entry]:
    """A menu entry for each neighbouring cell that it can step to."""
    if not (most := _allowance(game, view, fighter)):
        return []
    board = movement.board_of(view.fight)
    start = movement.cell_of(board, fighter)
    costly = (board.scale.difficult_cost or 1) + 1  # A dear diagonal into difficult ground.
    ways = view.ways(fighter, most if board.scale.counts_points else min(most, costly))
    cheapest: dict[Cell, Path] = {}
    for way in ways:
        cheapest.setdefault(way.cells[-1], way)
    ends = {cell for cell, way in cheapest.items() if way.steps == 1}

    def step_to(cell: Cell) -> Entry:
        heading = movement.heading(board.direction(start, cell))
        label = say("turn.step_to", direction=heading, cell=cell)
        return label, action(Moving, actor=fighter, who_and_where=str(cell))

    return [step_to(cell) for cell in board.neighbours(start) if cell in ends]
