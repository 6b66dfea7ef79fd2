"""What the map says about an attack: reach, cover, flanking and who is in the melee."""

from dataclasses import dataclass

from bot.arguments import SWITCH
from bot.combat import grid
from bot.combat.board import Board, Cell, Diagonals, Line, Scale, Shape, Token
from bot.combat.rules import ChannelRules, Setting
from bot.rulesets.pathfinder.body import conditions
from bot.rulesets.pathfinder.body.health import is_down
from bot.rulesets.pathfinder.sheet import PathfinderFight, PathfinderFighter, Stats
from bot.rulesets.pathfinder.sizes import Size
from bot.rulesets.pathfinder.speed import METRES_A_SQUARE
from bot.rulesets.pathfinder.wording import say

SCALE = Scale(Shape.SQUARE, METRES_A_SQUARE, Diagonals.ALTERNATING, difficult_cost=2)
SOFT_COVER = Setting(say, "pf.weiche-deckung pf.soft-cover", SWITCH, False)
#: The side of the space that it takes up, in squares.
SPACES = {Size.LARGE: 2, Size.HUGE: 3, Size.GARGANTUAN: 4, Size.COLOSSAL: 6}


@dataclass(frozen=True)
class Position:
    """The defaults hold wherever the map does not show both fighters."""

    #: In squares.
    distance: int | None = None
    is_in_reach: bool = True
    is_behind_wall: bool = False
    has_cover: bool = False
    #: Who stands in the line, and so gives soft cover.
    in_the_way: PathfinderFighter | None = None
    flanker: PathfinderFighter | None = None
    #: The attacker's allies who are in melee with the target.
    engaged: tuple[PathfinderFighter, ...] = ()

    @property
    def is_exposed(self) -> bool:
        """Whether a blow can get at the target."""
        return self.is_in_reach and not self.is_behind_wall


def read_map(
    rules: ChannelRules,
    fight: PathfinderFight | None,
    actor: PathfinderFighter | None,
    target: PathfinderFighter | None,
    moved: tuple[PathfinderFighter, Cell] | None = None,
) -> Position:
    """With `moved`, as if that one of the two stood in that square."""
    if not (fight and actor and target and (board := fight.board_with(actor, target))):
        return Position()
    if moved:
        board = board.without(())
        board.tokens[moved[0].id].cell = moved[1]
    if (ends := board.ends_between(actor.id, target.id)) is None:
        return Position()
    # Hidden fighters do not count: the bonus or the penalty would give them away.
    allies = [ally for ally in fight.allies_of(actor) if ally is not target and is_up(rules, ally)]
    flankers = (
        ally
        for ally in allies
        if _threatens(board, ally.stats.reach, ally, target)
        and board.flank(actor.id, ally.id, target.id)
        and can_threaten(rules, ally)
    )
    engaged = (
        ally
        for ally in allies
        if _threatens(board, max(ally.stats.reach, target.stats.reach), ally, target)
    )
    (start, end), line = ends, board.line(*ends)
    between = (fight.fighter(each) for each in line.fighters if each not in (actor.id, target.id))
    return Position(
        distance=board.distance(start, end),
        is_in_reach=is_within(board, actor.stats.reach, start, end),
        is_behind_wall=bool(line.walls),
        has_cover=_gives_cover(board, line, start, end),
        in_the_way=next((each for each in between if each and is_up(rules, each)), None),
        flanker=next(flankers, None),
        engaged=() if is_down(rules, target) else tuple(engaged),
    )


def is_up(rules: ChannelRules, fighter: PathfinderFighter) -> bool:
    """Whether it stands, for all to see."""
    return not fighter.hidden and not is_down(rules, fighter)


def can_threaten(rules: ChannelRules, fighter: PathfinderFighter) -> bool:
    return not (_is_too_small(fighter.stats) or conditions.hindrance(rules, fighter))


def _is_too_small(stats: Stats) -> bool:
    """The Tiny reach no square but their own."""
    return stats.size.steps <= Size.TINY.steps and stats.reach == 1


def has_clear_blow(board: Board, attacker: PathfinderFighter, token: Token) -> bool:
    """Whether a token is in its reach and has no cover, as an attack of opportunity needs."""
    own, reach = board.tokens[attacker.id], attacker.stats.reach
    if board.gap(own, token) > reach + 1:
        return False
    ends = board.ends(own, token)
    line = board.line(*ends)
    return is_within(board, reach, *ends) and not (line.walls or _gives_cover(board, line, *ends))


def _gives_cover(board: Board, line: Line, start: Cell, end: Cell) -> bool:
    return any(board.distance(cell, end) <= board.distance(cell, start) for cell in line.cover)


def _threatens(board: Board, reach: int, one: PathfinderFighter, other: PathfinderFighter) -> bool:
    ends = board.ends_between(one.id, other.id)
    return ends is not None and is_within(board, reach, *ends) and board.is_clear(*ends)


def is_within(board: Board, reach: int, start: Cell, end: Cell) -> bool:
    # The book's one exception: a reach of two squares takes in the second diagonal.
    if reach == 2:
        return grid.distance(board.shape, start, end) <= reach
    return board.distance(start, end) <= reach
