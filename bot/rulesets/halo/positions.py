"""What the map says: distance, walls, cover and who is at hand."""

from dataclasses import dataclass

from bot.arguments import Decimal
from bot.combat.board import Board, Cell, Terrain, Token
from bot.combat.rules import ChannelRules, Setting
from bot.rulesets.halo.sheet import HaloFight, HaloFighter
from bot.rulesets.halo.wording import say

METRES_PER_SQUARE = Setting(say, "halo.feld halo.square", Decimal(0.5, 100), 2.5, assumed=True)
MELEE_METRES = 1


@dataclass(frozen=True)
class Sight:
    """From one fighter or cell to another."""

    cells: int
    is_blocked: bool
    #: The far cell is cover, or cover lies in the far half of the line.
    has_cover: bool

    def metres(self, rules: ChannelRules) -> float:
        return round(self.cells * rules.get(METRES_PER_SQUARE), 2)


def squares_in(rules: ChannelRules, metres: float) -> int:
    return int(round(metres / rules.peek(METRES_PER_SQUARE), 6))


def arms_reach(rules: ChannelRules) -> int:
    """In squares. Any neighbour is close enough."""
    return max(1, squares_in(rules, MELEE_METRES))


def is_at_hand(
    rules: ChannelRules, fight: HaloFight | None, helper: HaloFighter | None, patient: HaloFighter
) -> bool:
    """Whoever is not on a map is."""
    view = sight(fight, helper, patient)
    return view is None or (view.cells <= arms_reach(rules) and not view.is_blocked)


def is_sheltered(fighter: HaloFighter, view: Sight | None) -> bool:
    """Whether it has cover against this line of fire, as long as it does not shoot."""
    return fighter.stats.activity.in_cover or bool(view and view.has_cover)


def cell_of(fight: HaloFight | None, fighter: HaloFighter | None) -> Cell | None:
    return fight.cell_of(fighter) if fight and fighter else None


def token_of(fight: HaloFight | None, place: HaloFighter | Cell | None) -> Token | None:
    if isinstance(place, Cell):
        return Token(place)
    return fight.board.tokens.get(place.id) if fight and fight.board and place else None


def sight(
    fight: HaloFight | None, origin: HaloFighter | Cell | None, goal: HaloFighter | Cell | None
) -> Sight | None:
    """None unless both are on a map."""
    one, other = token_of(fight, origin), token_of(fight, goal)
    board = fight.board if fight else None
    return sight_between(board, one, other) if board and one and other else None


def sight_between(board: Board, one: Token, other: Token) -> Sight:
    start, end = board.ends(one, other)
    line = board.line(start, end)
    shelters = (board.distance(cell, end) < board.distance(cell, start) for cell in line.cover)
    has_cover = board.terrain_at(end) is Terrain.COVER or any(shelters)
    return Sight(board.distance(start, end), bool(line.walls), has_cover)
