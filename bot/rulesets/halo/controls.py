"""A turn by thumb: who is waited for, the buttons in the channel, and the private menu."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from bot.combat.buttons import Button, Entry, action
from bot.combat.health import is_gone
from bot.combat.parts import FightView, Option, TurnControls
from bot.combat.rules import ChannelRules
from bot.combat.walking import approach_action
from bot.rulesets.halo import rounds, tactics, treatment
from bot.rulesets.halo.arguments import CoverArgs, SkillArgs, StopArgs
from bot.rulesets.halo.health import Condition, condition
from bot.rulesets.halo.names import Kit, Skill
from bot.rulesets.halo.positions import cell_of, is_at_hand, sight, squares_in
from bot.rulesets.halo.sheet import HaloFight, HaloFighter, Stats
from bot.rulesets.halo.wording import say
from bot.wording import EVERYONE

MOST_RESCUES = 2


class HaloControls(TurnControls[Stats]):
    def has_choice(self, view: FightView, fighter: HaloFighter) -> bool:
        return rounds.may_act(fighter.stats.activity) or tactics.squares_to_sneak(view, fighter) > 0

    def rank_target(
        self, view: FightView, fighter: HaloFighter, enemy: HaloFighter
    ) -> tuple[Any, ...]:
        """Those in sight first, and of them whom range and cover protect the least."""
        weapon = tactics.best_weapon(view, fighter, enemy)
        seen = sight(view.fight, fighter, enemy)
        bonus = tactics.damage_bonus(view, weapon, enemy, seen) if weapon else 0
        is_blocked = bool(seen and seen.is_blocked)
        return weapon is None, is_blocked, -bonus, *super().rank_target(view, fighter, enemy)

    next_step = staticmethod(tactics.next_step)

    def buttons(
        self, view: FightView, fighter: HaloFighter, enemies: list[HaloFighter]
    ) -> Sequence[Button]:
        if fighter.stats.activity.tasks:
            return ()
        # Whether one of the GM's fighters can be revived would tell its health.
        allies = (each for each in view.fight.allies_of(fighter) if not each.hidden)
        patients = [a for a in allies if a.stats_visible_to == EVERYONE or not a.stats.dead]
        rescues = islice(_rescues(view.rules, view.fight, fighter, patients), MOST_RESCUES)
        return [Button(*each) for each in (*rescues, *_cover(view.fight, fighter))]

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
            *(Option(*roll, say("menu.skill"), ["success"]) for roll in skill_rolls(fighter)),
            *(Option(label, sent, say("menu.other")) for label, sent in others),
        ]


def _attacks(view: FightView, fighter: HaloFighter, target: HaloFighter) -> Iterator[Option]:
    for weapon in tactics.loaded_weapons(view, fighter):
        yield Option(weapon, tactics.shot(fighter, target, weapon), say("menu.attack"), ["hit"])
    yield Option(Skill.MELEE.label, tactics.blow(fighter, target), say("menu.attack"), ["success"])


def skill_rolls(fighter: HaloFighter) -> Iterator[Entry]:
    for skill in (each for each in Skill if each not in (Skill.MELEE, Skill.SURVIVAL)):
        yield skill.label, action(SkillArgs, skill=skill, actor=fighter)


def _cover(fight: HaloFight, fighter: HaloFighter) -> Iterator[Entry]:
    """On a map, the cells give cover."""
    activity = fighter.stats.activity
    if not (activity.in_cover or activity.has_shot or cell_of(fight, fighter)):
        yield say("turn.cover"), action(CoverArgs, actor=fighter)


def _rescues(
    rules: ChannelRules, fight: HaloFight, helper: HaloFighter, allies: Sequence[HaloFighter]
) -> Iterator[Entry]:
    """For the fallen whom nobody is treating yet."""
    treated = {
        task.patient
        for each in fight.fighters
        if not each.hidden
        for task in each.stats.activity.tasks
    }
    for ally in (each for each in allies if each.id not in treated and not is_gone(each)):
        treatments = list(_treatments(rules, helper, ally))
        if is_at_hand(rules, fight, helper, ally):
            yield from treatments
        elif treatments and (most := squares_in(rules, rounds.metres_left(helper.stats.activity))):
            yield say("turn.to_patient", who=ally), approach_action(helper, ally, most, 1)


def _treatments(rules: ChannelRules, helper: HaloFighter, ally: HaloFighter) -> Iterator[Entry]:
    now, locks = condition(rules, ally.stats), helper.stats.activity.locks
    parties = {"actor": helper, "targets": ally}
    may_revive = now is Condition.DEAD and Skill.MEDICINE not in locks
    if now is Condition.DYING and Skill.FIRST_AID not in locks:
        for kit in Kit:
            if treatment.has_kit(helper.stats, kit):
                sent = action(SkillArgs, skill=Skill.FIRST_AID, **{f"{kit}_kit": True}, **parties)
                yield say(f"turn.{kit}_kit", who=ally), sent
    elif may_revive and not treatment.obstacle_to_revival(rules, ally):
        yield say("turn.revive", who=ally), action(SkillArgs, skill=Skill.MEDICINE, **parties)
