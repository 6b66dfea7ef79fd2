"""A turn by thumb: who is waited for, the buttons in the channel, and the private menu."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from bot.combat.buttons import Action, Button, repeat
from bot.combat.fight import Question
from bot.combat.parts import FightView, Option, Step, TurnControls
from bot.combat.rules import ChannelRules
from bot.rulesets.pathfinder.arguments import (
    AttackArgs,
    CastArgs,
    ChargeArgs,
    FullAttackArgs,
    ManoeuvreArgs,
)
from bot.rulesets.pathfinder.body.armor import FLAT_FOOTED_AT_FIRST
from bot.rulesets.pathfinder.manoeuvres import grapple
from bot.rulesets.pathfinder.manoeuvres.kinds import Manoeuvre, cmb_of
from bot.rulesets.pathfinder.positions import SOFT_COVER
from bot.rulesets.pathfinder.sheet import PathfinderFight, PathfinderFighter, Stats
from bot.rulesets.pathfinder.turn import menus, opportunities, tactics
from bot.rulesets.pathfinder.turn.budget import budget_of
from bot.rulesets.pathfinder.turn.state import Attempt, Opportunity, Pending
from bot.rulesets.pathfinder.wording import say
from bot.wording import EVERYONE

MOST_FIRST_AID_BUTTONS = 2
_RESUMED_BY = {
    "charge": ChargeArgs,
    "manoeuvre": ManoeuvreArgs,
    "cast": CastArgs,
    "shot": AttackArgs,
    "shots": FullAttackArgs,
}


class PathfinderControls(TurnControls[Stats]):
    def has_choice(self, view: FightView, fighter: PathfinderFighter) -> bool:
        budget = budget_of(view.rules, fighter)
        if budget.granted and not budget.squares:  # It has only announced a run or a withdrawal.
            return view.fight.board_with(fighter) is not None
        if budget.only_moves:
            return budget.is_unused
        return budget.may_act or (budget.has_acted and tactics.has_reason_to_move(view, fighter))

    def rank_target(
        self, view: FightView, fighter: PathfinderFighter, enemy: PathfinderFighter
    ) -> tuple[Any, ...]:
        """An archer who is left alone looks for a clear shot that endangers no ally."""
        usual = super().rank_target(view, fighter, enemy)
        if held := grapple.held_by(view.fight, fighter):
            return enemy is not held, *usual
        if not tactics.is_archer(fighter):
            return usual
        seen, is_close = tactics.position(view, fighter, enemy), usual[1] == 1
        has_cover = seen.has_cover or seen.in_the_way is not None
        return not is_close, seen.is_behind_wall, bool(seen.engaged), has_cover, *usual

    next_step = staticmethod(tactics.next_step)

    def buttons(
        self, view: FightView, fighter: PathfinderFighter, enemies: list[PathfinderFighter]
    ) -> Sequence[Button]:
        first_aid = tactics.first_aid_in_reach(view.rules, view.fight, fighter)
        steps = list(islice(first_aid, MOST_FIRST_AID_BUTTONS))
        if fighter.stats_visible_to == EVERYONE and enemies:  # Others' would tell speed and CMB.
            steps += _obvious_choices(view.rules, view.fight, fighter, enemies[0])
        return [Button(step.label, step.action) for step in steps]

    def options(
        self, view: FightView, fighter: PathfinderFighter, target: PathfinderFighter | None
    ) -> Sequence[Option]:
        if not view.stands(fighter):
            return ()
        aimed = (
            (*menus.attacks(view, fighter, target), *menus.manoeuvres(view, fighter, target))
            if target
            else ()
        )
        return [*aimed, *menus.others(view, fighter, target)]

    def answers(self, view: FightView, question: Question[Pending]) -> Sequence[Button]:
        asked, detail = view.fight.fighter(question.fighter), question.detail
        if asked is None or not view.stands(asked):
            return ()
        if isinstance(detail, Attempt):
            named = tuple(filter(None, map(view.fight.fighter, detail.targets)))
            sent = Action(_RESUMED_BY[detail.kind], detail.text, (asked, *named), actor=asked)
            return [Button(say(f"attempt.{detail.kind}"), sent, style="main")]
        target = view.fight.fighter(detail.target)
        if target is None or not view.stands(target):
            return ()
        return [
            Button(
                say("opportunity.name"),
                tactics.attack(asked, [target], weapon, opportunity=True),
                style="main",
            )
            for weapon in opportunities.melee_weapons(asked)[:1]
        ]

    def may_decline(self, detail: Pending) -> bool:
        return isinstance(detail, Opportunity)

    def is_formality(self, detail: Pending) -> bool:
        return isinstance(detail, Attempt)

    def must_wait(self, fight: PathfinderFight, detail: Pending) -> bool:
        return isinstance(detail, Attempt) and bool(opportunities.open_chances(fight))

    def opening_buttons(self, rules: ChannelRules) -> Sequence[Button]:
        unset = (each for each in (FLAT_FOOTED_AT_FIRST, SOFT_COVER) if not rules.is_set(each))
        return [Button(each.help("title"), repeat(f"gm set {each.key} on")) for each in unset]


def _obvious_choices(
    rules: ChannelRules,
    fight: PathfinderFight,
    fighter: PathfinderFighter,
    enemy: PathfinderFighter,
) -> Iterator[Step]:
    """The way out of a grapple, and a charge where the main button would walk."""
    budget, holder = budget_of(rules, fighter), grapple.holder_of(fight, fighter)
    if holder and budget.may_act and cmb_of(fighter.stats) is not None:
        yield Step(
            Manoeuvre.ESCAPE.label, tactics.manoeuvre(fighter, holder, Manoeuvre.ESCAPE).action
        )
    way = tactics.charge_way(rules, fight, fighter, enemy)
    if way and budget.may_act_after(way.cost):
        for weapon in opportunities.melee_weapons(fighter)[:1]:
            yield Step(say("attempt.charge"), tactics.attack(fighter, [enemy], weapon, ChargeArgs))
