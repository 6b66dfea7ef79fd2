"""A turn by thumb: the attacks, first aid, and the strenuous action of the disabled."""

from collections.abc import Iterator, Sequence

from bot.combat.buttons import MOST_CHOICES, Action, Button, action
from bot.combat.rules import ChannelRules
from bot.rulesets.pathfinder.arguments import AttackArgs, FirstAidArgs, FullAttackArgs, StrainArgs
from bot.rulesets.pathfinder.health import Condition, condition
from bot.rulesets.pathfinder.sheet import PathfinderFight, PathfinderFighter, usual_weapon
from bot.rulesets.pathfinder.wording import say
from bot.wording import Value, dots

MOST_FIRST_AID_BUTTONS = 2


def usual_attack(actor: PathfinderFighter, target: PathfinderFighter) -> Action | None:
    can_attack = usual_weapon(actor.stats).bonuses
    return action(AttackArgs, actor=actor, targets=target) if can_attack else None


def for_turn(
    rules: ChannelRules,
    fight: PathfinderFight,
    actor: PathfinderFighter,
    enemies: Sequence[PathfinderFighter],
) -> list[Button]:
    buttons = list(_first_aid(rules, fight, actor))[:MOST_FIRST_AID_BUTTONS]
    is_disabled = condition(rules, actor.stats) is Condition.DISABLED
    if is_disabled:
        buttons.append(Button(say("turn.strain"), action(StrainArgs, actor=actor), this_turn=True))
    enemies = sorted(enemies, key=lambda enemy: enemy.id != actor.last_target)
    if choices := tuple(_other_attacks(actor, enemies, may_be_full=not is_disabled)):
        buttons.append(Button(say("turn.more"), choices=choices[:MOST_CHOICES], this_turn=True))
    return buttons


def _first_aid(
    rules: ChannelRules, fight: PathfinderFight, actor: PathfinderFighter
) -> Iterator[Button]:
    for ally in fight.allies_of(actor):
        if not ally.hidden and condition(rules, ally.stats) is Condition.DYING:
            first_aid = action(FirstAidArgs, actor=actor, targets=ally)
            yield Button(say("turn.stabilise", who=ally), first_aid, this_turn=True)


def _other_attacks(
    actor: PathfinderFighter, enemies: Sequence[PathfinderFighter], *, may_be_full: bool
) -> Iterator[tuple[Value, Action]]:
    """All but the usual attack, which the turn message has buttons for."""
    for enemy in enemies:
        for position, weapon in enumerate(actor.stats.weapons):
            name = weapon.name if position else None
            if name and weapon.bonuses:
                label = dots((enemy, weapon.title))
                yield label, action(AttackArgs, actor=actor, targets=enemy, weapons=name)
            if may_be_full and len(weapon.bonuses) > 1:
                label = dots((enemy, say("turn.full", weapon=weapon.title)))
                yield label, action(FullAttackArgs, actor=actor, targets=enemy, weapons=name)
