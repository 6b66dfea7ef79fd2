"""How a game measures the map, and what a move on it means."""

from typing import Generic

from bot.combat.board import Move, Scale
from bot.combat.context import RuleContext
from bot.combat.fight import AnyFight, AnyFighter, S
from bot.combat.rules import ChannelRules


class MapRules(Generic[S]):
    def scale(self, rules: ChannelRules) -> Scale:
        return Scale()

    def reach(self, rules: ChannelRules, stats: S) -> int:
        """How many cells away it can attack."""
        return 1

    def allowance(self, rules: ChannelRules, fight: AnyFight, fighter: AnyFighter) -> int | None:
        """The cells that it can still move this turn. None if the game does not say."""
        return None

    def moved(self, ctx: RuleContext, fight: AnyFight, move: Move) -> None:
        """After a token has moved: forbid it, count it, or offer reactions."""
        return
