"""From the fight to a sketch of its map. Here it is decided what a viewer gets to see."""

from functools import partial

from bot.combat.board import Board, Cell, Light
from bot.combat.fight import HEROES, AnyFight
from bot.combat.game import AnyGame
from bot.combat.health import status_of
from bot.combat.report import Content
from bot.combat.rules import ChannelRules
from bot.views.board_picture import draw_board
from bot.views.board_sketch import Figure, Sketch, labels
from bot.views.tracker import health_share
from bot.wording import Viewer

FILE_NAME = "map.png"


def board_seen(fight: AnyFight, board: Board, viewer: Viewer) -> Board:
    return board.without(f.id for f in fight.fighters if not f.visible_to.includes(viewer))


def sketch_of(game: AnyGame, rules: ChannelRules, fight: AnyFight, viewer: Viewer) -> Sketch | None:
    if fight.board is None:
        return None
    board = board_seen(fight, fight.board, viewer)
    # The hidden come last, so that labels and colours are the same in every view.
    seen = [each for each in fight.fighters if each.visible_to.includes(viewer)]
    seen.sort(key=lambda each: each.hidden)
    sides = list(dict.fromkeys([HEROES, *(each.side for each in seen)]))
    figures = []
    for fighter, label in zip(seen, labels([each.name for each in seen]), strict=True):
        if token := board.tokens.get(fighter.id):
            status, is_active = status_of(game, rules, fighter), fighter is fight.active
            shows_reach = (
                is_active and not status.is_down and fighter.stats_visible_to.includes(viewer)
            )
            figure = Figure(
                *(fighter.name, label, token.cell, sides.index(fighter.side), token.facing),
                health=health_share(fighter, status, viewer),
                reach=game.map.reach(rules, fighter.stats) if shows_reach else 0,
                active=is_active,
                down=status.is_down,
                hidden=fighter.hidden,
            )
            figures.append(figure)
    lamps = (Light(light.brightness, board.source_of(light)) for light in board.lights)
    terrain = ((Cell.parse(name), kind) for name, kind in board.terrain.items())
    return Sketch(
        *(board.shape, board.columns, board.rows, tuple(figures)),
        terrain=tuple((cell, kind) for cell, kind in terrain if cell),
        lamps=tuple(lamp for lamp in lamps if lamp.cell),
        scale=board.scale,
    )


def picture_of(sketch: Sketch) -> Content:
    return partial(draw_board, sketch)
