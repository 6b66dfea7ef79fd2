"""How an attack comes about, and what the place and the manner do to its numbers."""

from dataclasses import dataclass, field
from math import ceil

from bot.arguments import fold
from bot.combat.board import Path
from bot.combat.modifiers import Modifier
from bot.combat.rules import ChannelRules
from bot.framework import CommandContext
from bot.rulesets.pathfinder.arguments import AttackArgs, ChargeArgs, FullAttackArgs
from bot.rulesets.pathfinder.body import conditions
from bot.rulesets.pathfinder.body.conditions import DEFENSIVE
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.positions import SOFT_COVER, Position, read_map
from bot.rulesets.pathfinder.sheet import PathfinderFighter
from bot.rulesets.pathfinder.speed import FEET_A_SQUARE
from bot.rulesets.pathfinder.turn import charging, opportunities
from bot.rulesets.pathfinder.turn.actions import waiting_attempt
from bot.rulesets.pathfinder.turn.state import Chance
from bot.rulesets.pathfinder.weapons import Weapon
from bot.rulesets.pathfinder.wording import say

FLANKING_BONUS = 2
COVER_BONUS = 4
INCREMENT_PENALTY = -2
MOST_INCREMENTS = 10
OTHER_DAMAGE_PENALTY = -4


@dataclass(frozen=True)
class Situation:
    position: Position = field(default_factory=Position)
    #: The open chance that it takes as an attack of opportunity.
    chance: Chance | None = None
    #: What is still to be run of a charge.
    way: Path | None = None


def is_charge(args: AttackArgs) -> bool:
    return isinstance(args, ChargeArgs) or (args.charge and not isinstance(args, FullAttackArgs))


def find_situation(
    ctx: CommandContext,
    args: AttackArgs,
    actor: PathfinderFighter | None,
    target: PathfinderFighter | None,
    *,
    is_melee: bool,
) -> Situation:
    """Forbid what cannot be reached."""
    fight = ctx.fight.running(GAME)
    is_single = is_melee and not (is_charge(args) or isinstance(args, FullAttackArgs))
    is_wanted = args.opportunity or not args.typed("opportunity")
    position, way = read_map(ctx.rules, fight, actor, target), None
    chance = opportunities.chance_of(fight, actor, target) if is_single and is_wanted else None
    if fight and actor and target and chance:
        if args.opportunity or not position.is_exposed:
            position = opportunities.position_at(ctx.rules, fight, actor, target, chance)
        return Situation(position, chance)
    must_run = is_charge(args) and not position.is_in_reach
    if fight and actor and target and must_run and not waiting_attempt(ctx, actor, "charge"):
        if way := charging.way(ctx.rules, fight, actor, target):
            position = read_map(ctx.rules, fight, actor, target, (actor, way.cells[-1]))
        else:
            ctx.forbid(say("charge.no_way", target=target))
    elif target and position.is_behind_wall:
        ctx.forbid(say("attack.wall", target=target))
    elif target and is_melee and not position.is_in_reach:
        ctx.forbid(say("attack.out_of_reach", target=target))
    return Situation(position, way=way)


def flanking(is_typed: bool | None, position: Position) -> list[Modifier]:
    if is_typed is not None:
        return [Modifier(FLANKING_BONUS, say("modifier.flanking"))] if is_typed else []
    ally = position.flanker
    return [Modifier(FLANKING_BONUS, say("modifier.flanking_with", ally=ally))] if ally else []


def on_attack(
    ctx: CommandContext,
    args: AttackArgs,
    actor: PathfinderFighter | None,
    weapon: Weapon,
    position: Position,
) -> list[Modifier]:
    steps = []
    if weapon.ranged:
        increments = increments_to(args, weapon, position)
        label = say("modifier.range", number=increments)
        steps.append(Modifier(INCREMENT_PENALTY * (increments - 1), label))
    else:
        steps += flanking(args.flanking if args.typed("flanking") else None, position)
    if is_charge(args):
        steps.append(Modifier(charging.CHARGE_BONUS, conditions.CHARGING.label))
    if args.defensive and not conditions.has(ctx.rules, actor, DEFENSIVE):
        steps.append(Modifier(DEFENSIVE.attack, DEFENSIVE.label))
    # A typed bonus is taken as it is: only the sheet tells a sword from a fist.
    if actor and not args.bonuses and is_nonlethal(args, weapon) != weapon.nonlethal:
        label = say("damage.lethal") if weapon.nonlethal else say("damage.nonlethal")
        steps.append(Modifier(OTHER_DAMAGE_PENALTY if actor.stats.weapons else 0, label))
    return steps


def is_nonlethal(args: AttackArgs, weapon: Weapon) -> bool:
    return args.nonlethal if args.typed("nonlethal") else weapon.nonlethal


def increments_to(args: AttackArgs, weapon: Weapon, position: Position) -> int:
    """The range increment that the target stands in. The first, where a figure is unknown."""
    feet = (position.distance or 0) * FEET_A_SQUARE if args.distance is None else args.distance
    return max(1, ceil(feet / weapon.range_increment)) if weapon.range_increment else 1


def cover(
    rules: ChannelRules, args: AttackArgs, weapon: Weapon, position: Position, *, is_ignored: bool
) -> list[Modifier]:
    """What is typed overrules the map."""
    if args.typed("cover") or is_ignored or position.has_cover:
        has_cover = args.cover if args.typed("cover") else not is_ignored
        return [Modifier(COVER_BONUS, say("modifier.cover"))] if has_cover else []
    if (who := soft_cover_from(weapon, position)) and rules.get(SOFT_COVER):
        return [Modifier(COVER_BONUS, say("modifier.soft_cover", who=who))]
    return []


def soft_cover_from(weapon: Weapon, position: Position) -> PathfinderFighter | None:
    """It counts against shots and long reach."""
    return position.in_the_way if weapon.ranged or (position.distance or 0) > 1 else None


def works_lying_down(weapon: Weapon) -> bool:
    names = ("crossbow", "armbrust", "shuriken")
    return not weapon.ranged or any(name in fold(weapon.name) for name in names)
