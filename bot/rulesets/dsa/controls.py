"""A turn by buttons: who is waited for, and what they are offered."""

from collections.abc import Iterator
from typing import Any

from bot.combat import decisions
from bot.combat.buttons import Button, action
from bot.combat.fight import Slot
from bot.combat.parts import FightView, Step, TurnControls
from bot.rulesets.dsa import answers, menus
from bot.rulesets.dsa.arguments import InitiativeArgs, NpcArgs
from bot.rulesets.dsa.magic.tactics import next_cast
from bot.rulesets.dsa.melee import distance
from bot.rulesets.dsa.rounds import phases
from bot.rulesets.dsa.state import (
    Disturbance,
    DsaFight,
    DsaFighter,
    Opening,
    Pending,
    SpellReady,
    Stats,
    Willpower,
)
from bot.rulesets.dsa.tactics import Tactics
from bot.rulesets.dsa.wording import say


def _has_attack(view: FightView, fighter: DsaFighter) -> bool:
    return phases.has_attack(view.rules, view.fight, fighter)


class DsaControls(TurnControls[Stats]):
    def waiting_for(self, view: FightView, slot: Slot) -> list[DsaFighter]:
        """A turn is over with its attack, since what is left of the round is the defence."""
        fighter = view.fight.fighter(slot.fighter)
        if fighter is None or not view.once(_has_attack, fighter):
            return []
        if not slot.part:
            return [fighter]
        enemies = distance.active_enemies(view.fight, fighter)
        return [fighter] if any(self.next_step(view, fighter, each) for each in enemies) else []

    def rank_target(
        self, view: FightView, fighter: DsaFighter, enemy: DsaFighter
    ) -> tuple[Any, ...]:
        return *Tactics(view, fighter, enemy).rank(), *super().rank_target(view, fighter, enemy)

    def next_step(self, view: FightView, fighter: DsaFighter, target: DsaFighter) -> Step | None:
        if not view.once(_has_attack, fighter):
            return None
        is_extra = phases.is_in_extra_phase(view.fight, fighter)
        cast = None if is_extra else next_cast(view, fighter, target)
        return cast or Tactics(view, fighter, target).next_step()

    def buttons(
        self, view: FightView, fighter: DsaFighter, enemies: list[DsaFighter]
    ) -> Iterator[Button]:
        fight = view.fight
        if not fighter.player:
            yield Button(say("button.npcs"), action(NpcArgs), user=fight.gm)
        if fight.turn and phases.shares_phase(view.rules, fight, fighter, fight.turn.part):
            yield Button(say("button.wait"), action(InitiativeArgs, waits=True, actor=fighter))

    options = staticmethod(menus.options)

    answers = staticmethod(answers.answers)

    def may_decline(self, detail: Pending) -> bool:
        is_for_the_table = isinstance(detail, Disturbance) and not detail.can_roll
        return is_for_the_table or isinstance(detail, Opening | Willpower)

    def is_formality(self, detail: Pending) -> bool:
        is_rolled = isinstance(detail, Disturbance) and detail.can_roll
        return is_rolled or isinstance(detail, SpellReady)

    def must_wait(self, fight: DsaFight, detail: Pending) -> bool:
        """A spell is rolled only after all that could still disturb it."""
        others = (each.detail for each in decisions.open_questions(fight))
        return isinstance(detail, SpellReady) and any(each != detail for each in others)
