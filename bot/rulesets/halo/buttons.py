"""A turn by thumb: help for the fallen, cover, the other weapons and the skills."""

from collections.abc import Iterator, Sequence

from bot.combat.buttons import MOST_CHOICES, Action, Button, string_action
from bot.combat.rules import ChannelRules
from bot.rulesets.halo import treatment
from bot.rulesets.halo.figures import weapon_label
from bot.rulesets.halo.life import Condition, condition
from bot.rulesets.halo.names import SKILL_NAMES, Skill
from bot.rulesets.halo.sheet import Character, Encounter
from bot.rulesets.halo.wording import say
from bot.wording import Value, dots
from grammar.command import quote

MOST_RESCUES = 2


def for_turn(
    rules: ChannelRules, fight: Encounter, actor: Character, enemies: Sequence[Character]
) -> list[Button]:
    activity = actor.stats.activity
    if activity.tasks:
        return [Button(say("turn.stop"), string_action("halo stop", als=actor), this_turn=True)]
    buttons = list(_rescues(rules, fight, actor))[:MOST_RESCUES]
    if not activity.in_cover and fight.board is None:
        buttons.append(
            Button(say("turn.cover"), string_action("halo cover", als=actor), this_turn=True)
        )
    enemies = sorted(enemies, key=lambda enemy: enemy.id != actor.last_target)
    attacks = tuple(_other_attacks(rules, actor, enemies))[:MOST_CHOICES]
    skills = tuple(
        (skill.label, _use(skill, actor))
        for skill in Skill
        if skill not in activity.locks and skill not in (Skill.MELEE, Skill.SURVIVAL)
    )
    menus = {"turn.more": attacks, "turn.skill": skills}
    return buttons + [Button(say(k), choices=c, this_turn=True) for k, c in menus.items() if c]


def _use(skill: Skill, actor: Character, *words: str, **options: Character) -> Action:
    return string_action("halo skill", SKILL_NAMES[skill].split()[0], *words, als=actor, **options)


def _rescues(rules: ChannelRules, fight: Encounter, actor: Character) -> Iterator[Button]:
    for ally in (ally for ally in fight.allies_of(actor) if not ally.hidden):
        if condition(rules, ally.stats) is Condition.DYING:
            for kit, word in (("small", "klein"), ("large", "groß")):
                first_aid = _use(Skill.FIRST_AID, actor, word, ziel=ally)
                yield Button(say(f"turn.{kit}_kit", who=ally), first_aid, this_turn=True)
        elif ally.stats.dead and not treatment.obstacle_to_revival(rules, ally.stats):
            revival = _use(Skill.MEDICINE, actor, ziel=ally)
            yield Button(say("turn.revive", who=ally), revival, this_turn=True)


def _other_attacks(
    rules: ChannelRules, actor: Character, enemies: Sequence[Character]
) -> Iterator[tuple[Value, Action]]:
    for enemy in enemies:
        for name in actor.stats.weapons[1:]:
            shot = string_action("halo shoot", quote(name), als=actor, ziel=enemy)
            yield dots((enemy, weapon_label(rules, name))), shot
        if Skill.MELEE not in actor.stats.activity.locks:
            yield dots((enemy, Skill.MELEE.label)), _use(Skill.MELEE, actor, ziel=enemy)
