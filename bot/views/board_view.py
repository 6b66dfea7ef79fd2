"""From the fight to a sketch of its map. Here it is decided what a viewer gets to see."""

from collections.abc import Mapping
from functools import partial
from typing import TypeVar

from bot.combat import fog, movement
from bot.combat.board import Board, Cell
from bot.combat.fight import HEROES, OPPONENTS, AnyFight, AnyFighter
from bot.combat.game import AnyGame
from bot.combat.health import status_of
from bot.combat.report import Content
from bot.combat.rules import ChannelRules
from bot.views.board_picture import draw_board
from bot.views.board_sketch import Figure, Sketch, fuller_label, labels
from bot.views.health_bars import health_share
from bot.wording import Viewer

T = TypeVar("T")

FILE_NAME = "map.png"


def board_seen(fight: AnyFight, board: Board, viewer: Viewer) -> Board:
    return board.without(f.id for f in fight.fighters if not f.visible_to.includes(viewer))


def sketch_of(game: AnyGame, rules: ChannelRules, fight: AnyFight, viewer: Viewer) -> Sketch | None:
    """For the tracker; with another `extent` it shows more. None without a map."""
    if fight.board is None:
        return None
    board, active = board_seen(fight, fight.board, viewer), fight.active
    # The hidden come last, so that labels and colours are the same in every view.
    seen = [each for each in fight.fighters if each.visible_to.includes(viewer)]
    seen.sort(key=lambda each: each.hidden)
    in_order = dict.fromkeys([HEROES, OPPONENTS, *(each.side for each in seen)])
    sides = {side: index for index, side in enumerate(in_order)}
    eyes = {hero.id: cells for hero, cells in fog.lookouts(game, rules, fight)} if board.fog else {}
    carried = {light.carrier: light.brightness for light in board.lights}
    beams = {light.carrier: light.beam for light in board.lights}
    figures = []
    for fighter, short in zip(seen, labels([each.name for each in seen]), strict=True):
        if token := board.tokens.get(fighter.id):
            status = status_of(game, rules, fighter)
            shows_options = (
                fighter is active
                and not status.is_down
                and fighter.stats_visible_to.includes(viewer)
            )
            figure = Figure(
                name=fighter.name,
                label=fuller_label(fighter.name, short, token.size),
                cell=token.cell,
                side=sides[fighter.side],
                facing=token.facing,
                size=token.size,
                posture=game.map.posture(rules, fight, fighter),
                health=health_share(fighter, status, viewer),
                active=fighter is active,
                down=status.is_down,
                hidden=fighter.hidden,
                reach=game.map.reach(rules, fighter.stats) if shows_options else 0,
                allowance=(game.map.allowance(rules, fight, fighter) or 0) if shows_options else 0,
                reachable=_reachable(game, rules, fight, fighter) if shows_options else None,
                sight_in_dark=eyes.get(fighter.id),
                light=carried.get(fighter.id, 0),
                beam=beams.get(fighter.id),
            )
            figures.append(figure)
    return Sketch(
        board.shape,
        board.columns,
        board.rows,
        tuple(figures),
        terrain=_by_cell(board.terrain),
        lamps=tuple(light for light in board.lights if light.carrier is None),
        mists=tuple(board.mists),
        scale=board.scale,
        dark=game.map.is_dark(rules, fight),
        fog=board.fog,
        landscape=_by_cell(board.landscape),
    )


def _by_cell(by_name: Mapping[str, T]) -> tuple[tuple[Cell, T], ...]:
    return tuple((cell, each) for name, each in by_name.items() if (cell := Cell.parse(name)))


def _reachable(
    game: AnyGame, rules: ChannelRules, fight: AnyFight, fighter: AnyFighter
) -> frozenset[Cell] | None:
    board = movement.board_of(fight)
    if not board.scale.counts_points:
        return None
    most = game.map.allowance(rules, fight, fighter) or 0
    blocked = movement.enemy_cells(game, rules, fight, fighter)
    walker = game.map.walker(rules, fight, fighter)
    return frozenset(walker.within(movement.cell_of(board, fighter), most, blocked))


def picture_of(sketch: Sketch) -> Content:
    return partial(draw_board, sketch)
