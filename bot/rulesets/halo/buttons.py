"""A turn by thumb: help for the fallen, cover, the other weapons and the skills."""

from collections.abc import Iterator, Sequence

from bot.combat.buttons import MOST_CHOICES, Action, Button, action
from bot.combat.rules import ChannelRules
from bot.rulesets.halo import treatment
from bot.rulesets.halo.arguments import CoverArgs, ShootArgs, SkillArgs, StopArgs
from bot.rulesets.halo.health import Condition, condition
from bot.rulesets.halo.names import Skill
from bot.rulesets.halo.sheet import HaloFight, HaloFighter
from bot.rulesets.halo.table_rows import weapon_label
from bot.rulesets.halo.wording import say
from bot.wording import Value, dots

MOST_RESCUES = 2


def for_turn(
    rules: ChannelRules, fight: HaloFight, actor: HaloFighter, enemies: Sequence[HaloFighter]
) -> list[Button]:
    activity = actor.stats.activity
    if activity.tasks:
        return [Button(say("turn.stop"), action(StopArgs, actor=actor), this_turn=True)]
    buttons = list(_rescues(rules, fight, actor))[:MOST_RESCUES]
    if not activity.in_cover and fight.board is None:
        buttons.append(Button(say("turn.cover"), action(CoverArgs, actor=actor), this_turn=True))
    enemies = sorted(enemies, key=lambda enemy: enemy.id != actor.last_target)
    attacks = tuple(_other_attacks(rules, actor, enemies))[:MOST_CHOICES]
    skills = tuple(
        (skill.label, action(SkillArgs, skill=skill, actor=actor))
        for skill in Skill
        if skill not in activity.locks and skill not in (Skill.MELEE, Skill.SURVIVAL)
    )
    for label, choices in ((say("turn.more"), attacks), (say("turn.skill"), skills)):
        if choices:
            buttons.append(Button(label, choices=choices, this_turn=True))
    return buttons


def usual_attack(actor: HaloFighter, target: HaloFighter) -> Action | None:
    can_shoot = actor.stats.kind and actor.stats.weapons and not actor.stats.activity.tasks
    return action(ShootArgs, actor=actor, targets=target) if can_shoot else None


def _rescues(rules: ChannelRules, fight: HaloFight, actor: HaloFighter) -> Iterator[Button]:
    for ally in (ally for ally in fight.allies_of(actor) if not ally.hidden):
        if condition(rules, ally.stats) is Condition.DYING:
            small = action(
                SkillArgs, skill=Skill.FIRST_AID, small_kit=True, actor=actor, targets=ally
            )
            large = action(
                SkillArgs, skill=Skill.FIRST_AID, large_kit=True, actor=actor, targets=ally
            )
            yield Button(say("turn.small_kit", who=ally), small, this_turn=True)
            yield Button(say("turn.large_kit", who=ally), large, this_turn=True)
        elif ally.stats.dead and not treatment.obstacle_to_revival(rules, ally):
            revival = action(SkillArgs, skill=Skill.MEDICINE, actor=actor, targets=ally)
            yield Button(say("turn.revive", who=ally), revival, this_turn=True)


def _other_attacks(
    rules: ChannelRules, actor: HaloFighter, enemies: Sequence[HaloFighter]
) -> Iterator[tuple[Value, Action]]:
    for enemy in enemies:
        for name in actor.stats.weapons[1:]:
            shot = action(ShootArgs, weapon=name, actor=actor, targets=enemy)
            yield dots((enemy, weapon_label(rules, name))), shot
        if Skill.MELEE not in actor.stats.activity.locks:
            melee = action(SkillArgs, skill=Skill.MELEE, actor=actor, targets=enemy)
            yield dots((enemy, Skill.MELEE.label)), melee
