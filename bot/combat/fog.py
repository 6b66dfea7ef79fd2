"""With fog on the map, the GM's fighters are hidden while no hero sees them.

They are `hidden` like any other, so reports, menus and the tracker keep them secret unasked.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from bot.combat.board import Board, Cell, Token
from bot.combat.context import RuleContext
from bot.combat.fight import HEROES, AnyFight, AnyFighter
from bot.combat.game import AnyGame
from bot.combat.health import status_of
from bot.combat.lights import is_lit
from bot.combat.rules import ChannelRules
from bot.combat.wording import say
from bot.wording import EVERYONE, GM_ONLY, Audience, commas


@dataclass(frozen=True, slots=True)
class Lookout:
    token: Token
    #: How many cells it sees without light.
    sight_in_dark: int


class Sight:
    """What the heroes see, all together."""

    def __init__(self, board: Board, lookouts: Sequence[Lookout], is_dark: bool) -> None:
        self._board, self._lookouts, self._is_dark = board, lookouts, is_dark
        land = frozenset(board.terrain.items()), frozenset(board.landscape.items())
        ground = (board.shape, board.columns, board.rows, board.scale, *land)
        tokens = (each.token for each in lookouts)
        self._views = [(token, _known_view(ground, token.cell, token.size)) for token in tokens]

    def sees(self, token: Token) -> bool:
        board, place = self._board, (token.cell, token.size)
        if self._is_dark and not is_lit(board, token):
            return any(
                board.in_reach(each.token, token, each.sight_in_dark) for each in self._lookouts
            )
        for lookout, view in self._views:
            if (is_seen := view.get(place)) is None:
                is_seen = view[place] = board.in_sight(lookout, token)
            if is_seen:
                return True
        return False


@lru_cache(maxsize=256)
def _known_view(ground: Hashable, cell: Cell, size: int) -> dict[tuple[Cell, int], bool]:
    """Which tokens, by cell and size, have proved to be in sight from one place.

    Without this, every command would draw a line from each hero to each unseen opponent.
    `ground` must hold all that `Board.in_sight` reads, since every fight shares these.
    """
    return {}


def lookouts(game: AnyGame, rules: ChannelRules, fight: AnyFight) -> list[tuple[AnyFighter, int]]:
    """The heroes on the map whose eyes count, each with its sight in the dark.

    One who is down sees nothing, unless all are. One who is hidden must not change what others see.
    """
    placed = fight.board.tokens if fight.board else {}
    heroes = [f for f in fight.fighters if _is_hero(f) and not f.hidden and f.id in placed]
    awake = [each for each in heroes if not status_of(game, rules, each).is_down]
    return [(each, game.map.sight_in_dark(rules, each.stats)) for each in awake or heroes]


def update(ctx: RuleContext, game: AnyGame, fight: AnyFight) -> None:
    """Hide and reveal by what the heroes see now. This runs after every command."""
    unseen = _unseen(game, ctx.rules, fight)
    _reveal_all_but(ctx, fight, unseen)
    involved = _involved_in_questions(game, fight) if unseen else set()
    lost = [f for f in fight.fighters if f.id in unseen and not f.hidden and f.id not in involved]
    if not lost:
        return
    for fighter in lost:
        fighter.hidden = fighter.hidden_by_fog = True
    # By name, which the players knew a moment ago.
    with ctx.report.acting(None):
        ctx.report.add(say("board.out_of_sight", who=commas(each.name for each in lost)))


def reveal(ctx: RuleContext, game: AnyGame, fight: AnyFight) -> None:
    """Reveal those who have come into sight, so that rules can react to them in the open."""
    _reveal_all_but(ctx, fight, _unseen(game, ctx.rules, fight))


def set_hidden(
    game: AnyGame, rules: ChannelRules, fight: AnyFight, fighter: AnyFighter, hidden: bool
) -> None:
    """Hide or reveal a fighter for the GM. One that no hero sees stays hidden, now by the fog."""
    fighter.hidden_by_fog = (
        fighter.hidden and not hidden and fighter.id in _unseen(game, rules, fight)
    )
    fighter.hidden = hidden or fighter.hidden_by_fog


def who_sees_cell(
    game: AnyGame, rules: ChannelRules, fight: AnyFight, fighter: AnyFighter
) -> Audience:
    """Who may learn where a fighter has just gone, before `update` has hidden it."""
    return GM_ONLY if fighter.id in _unseen(game, rules, fight) else EVERYONE


def _is_hero(fighter: AnyFighter) -> bool:
    return fighter.side == HEROES or fighter.player is not None


def _unseen(game: AnyGame, rules: ChannelRules, fight: AnyFight) -> set[int]:
    """The ids of those whom the fog covers. One who is off the map stays as it was."""
    if fight.board is None or not fight.board.fog:
        return set()
    tokens = fight.board.tokens
    # The light of one whom the GM hides shows nothing, lest it give its carrier away.
    board = fight.board.without(f.id for f in fight.fighters if f.hidden and not f.hidden_by_fog)
    eyes = [Lookout(tokens[hero.id], cells) for hero, cells in lookouts(game, rules, fight)]
    sight = Sight(board, eyes, game.map.is_dark(rules, fight))
    return {
        each.id
        for each in fight.fighters
        if not _is_hero(each)
        and (not sight.sees(tokens[each.id]) if each.id in tokens else each.hidden_by_fog)
    }


def _reveal_all_but(ctx: RuleContext, fight: AnyFight, unseen: set[int]) -> None:
    found = [each for each in fight.fighters if each.hidden_by_fog and each.id not in unseen]
    if not found:
        return
    for fighter in found:
        fighter.hidden = fighter.hidden_by_fog = False
    with ctx.report.acting(None):
        ctx.report.add(say("board.in_sight", who=commas(found)))


def _involved_in_questions(game: AnyGame, fight: AnyFight) -> set[int | None]:
    """The ids in open questions. Fog must not hide these, or a player could not answer."""
    return {
        fighter_id
        for question in fight.questions
        for fighter_id in (question.fighter, *game.scene.fighters_in(question.detail))
    }
