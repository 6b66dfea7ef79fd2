"""A turn by thumb: who is waited for, the buttons in the channel, and the private menu."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from bot.combat.buttons import Action, Button, action
from bot.combat.context import RuleContext
from bot.combat.fight import Slot
from bot.combat.health import is_gone
from bot.combat.parts import FightView, Option, Step, TurnControls
from bot.combat.rules import ChannelRules
from bot.rulesets.halo import rounds, tactics, treatment
from bot.rulesets.halo.arguments import CoverArgs, SkillArgs, StopArgs
from bot.rulesets.halo.health import Condition, condition
from bot.rulesets.halo.names import Skill
from bot.rulesets.halo.positions import cell_of, sight
from bot.rulesets.halo.sheet import HaloFight, HaloFighter, Stats
from bot.rulesets.halo.wording import say
from bot.wording import EVERYONE, Value

MOST_RESCUES = 2


class HaloControls(TurnControls[Stats]):
    def waiting_for(self, view: FightView, slot: Slot) -> list[HaloFighter]:
        fighters = super().waiting_for(view, slot)
        return [each for each in fighters if rounds.may_act(each.stats.activity)]

    def rank_target(
        self, view: FightView, fighter: HaloFighter, enemy: HaloFighter
    ) -> tuple[Any, ...]:
        """Those in sight first, and of them whom range and cover protect the least."""
        weapon = tactics.best_weapon(view, fighter, enemy)
        seen = sight(view.fight, fighter, enemy)
        bonus = tactics.damage_bonus(view, weapon, enemy, seen) if weapon else 0
        is_blocked = bool(seen and seen.is_blocked)
        return weapon is None, is_blocked, -bonus, *super().rank_target(view, fighter, enemy)

    def next_step(self, view: FightView, fighter: HaloFighter, target: HaloFighter) -> Step | None:
        return tactics.next_step(view, fighter, target)

    def buttons(
        self, ctx: RuleContext, fight: HaloFight, slot: Slot, enemies: list[HaloFighter]
    ) -> Sequence[Button]:
        if (fighter := fight.fighter(slot.fighter)) is None:
            return ()
        # Whether one of the GM's fighters can be revived would tell its health.
        allies = (each for each in fight.allies_of(fighter) if not each.hidden)
        patients = [a for a in allies if a.stats_visible_to == EVERYONE or not a.stats.dead]
        rescues = islice(_rescues(ctx.rules, fight, fighter, patients), MOST_RESCUES)
        return [Button(*each) for each in (*rescues, *_cover(fight, fighter))]

    def options(
        self, view: FightView, fighter: HaloFighter, target: HaloFighter | None
    ) -> Sequence[Option]:
        if not view.stands(fighter):
            return ()
        if fighter.stats.activity.tasks:
            return [Option(say("turn.stop"), action(StopArgs, actor=fighter), say("menu.other"))]
        allies = [each for each in view.fight.allies_of(fighter) if not each.hidden]
        others = (*_rescues(view.rules, view.fight, fighter, allies), *_cover(view.fight, fighter))
        return [
            *(_attacks(view, fighter, target) if target else ()),
            *_skills(fighter),
            *(Option(label, sent, say("menu.other")) for label, sent in others),
        ]


def _attacks(view: FightView, fighter: HaloFighter, target: HaloFighter) -> Iterator[Option]:
    for weapon in tactics.loaded_weapons(view, fighter):
        yield Option(weapon, tactics.shot(fighter, target, weapon), say("menu.attack"), ["hit"])
    yield Option(Skill.MELEE.label, tactics.blow(fighter, target), say("menu.attack"), ["success"])


def skill_rolls(fighter: HaloFighter) -> Iterator[tuple[Value, Action]]:
    for skill in (each for each in Skill if each not in (Skill.MELEE, Skill.SURVIVAL)):
        yield skill.label, action(SkillArgs, skill=skill, actor=fighter)


def _skills(fighter: HaloFighter) -> Iterator[Option]:
    return (Option(*roll, say("menu.skill"), ["success"]) for roll in skill_rolls(fighter))


def _cover(fight: HaloFight, fighter: HaloFighter) -> Iterator[tuple[Value, Action]]:
    """On a map, the cells give cover."""
    activity = fighter.stats.activity
    if not (activity.in_cover or activity.has_shot or cell_of(fight, fighter)):
        yield say("turn.cover"), action(CoverArgs, actor=fighter)


def _rescues(
    rules: ChannelRules, fight: HaloFight, helper: HaloFighter, allies: Sequence[HaloFighter]
) -> Iterator[tuple[Value, Action]]:
    """For the fallen whom nobody is treating yet."""
    locks = helper.stats.activity.locks
    treated = {
        task.patient
        for each in fight.fighters
        if not each.hidden
        for task in each.stats.activity.tasks
    }
    for ally in (each for each in allies if each.id not in treated and not is_gone(each)):
        now, parties = condition(rules, ally.stats), {"actor": helper, "targets": ally}
        may_revive = now is Condition.DEAD and Skill.MEDICINE not in locks
        if now is Condition.DYING and Skill.FIRST_AID not in locks:
            small = action(SkillArgs, skill=Skill.FIRST_AID, small_kit=True, **parties)
            large = action(SkillArgs, skill=Skill.FIRST_AID, large_kit=True, **parties)
            yield say("turn.small_kit", who=ally), small
            yield say("turn.large_kit", who=ally), large
        elif may_revive and not treatment.obstacle_to_revival(rules, ally):
            yield say("turn.revive", who=ally), action(SkillArgs, skill=Skill.MEDICINE, **parties)
