"""What a game puts on the message that announces a turn."""

from collections.abc import Sequence
from typing import Generic

from bot.combat.buttons import Action, Button
from bot.combat.context import RuleContext
from bot.combat.fight import AnyFight, Fighter, S, Slot
from bot.combat.rules import ChannelRules


class TurnControls(Generic[S]):
    def fighters_to_ping(
        self, rules: ChannelRules, fight: AnyFight, slot: Slot
    ) -> list[Fighter[S]]:
        return [fighter for fighter in fight.fighters if fighter.id == slot.fighter]

    def attack(self, actor: Fighter[S], target: Fighter[S]) -> Action | None:
        """The usual attack, which is offered against each standing enemy."""
        return None

    def buttons(
        self, ctx: RuleContext, fight: AnyFight, slot: Slot, enemies: list[Fighter[S]]
    ) -> Sequence[Button]:
        """Further buttons and menus. `enemies` are those of the active fighter that stand."""
        return ()
