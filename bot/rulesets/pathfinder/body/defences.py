"""What damage meets before hit points: reduction, resistance, immunity and vulnerability."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass

from bot.combat.context import RuleContext
from bot.rulesets.pathfinder.body import conditions, health
from bot.rulesets.pathfinder.damage_types import Energy, Quality, overcomes
from bot.rulesets.pathfinder.sheet import PathfinderFighter
from bot.rulesets.pathfinder.wording import say


@dataclass(frozen=True, kw_only=True)
class Damage:
    #: By its energy. Under None is that of a weapon, a fall or anything else without one.
    amounts: Mapping[Energy | None, int]
    #: The weapon's.
    qualities: Collection[Quality] = ()
    #: Only an attack stops at 0 hit points.
    is_attack: bool = True
    #: Of a spell or a breath, which no damage reduction stops.
    is_magic: bool = False
    is_nonlethal: bool = False
    #: Typed, in place of the victim's own.
    reduction: int | None = None

    @property
    def total(self) -> int:
        return sum(self.amounts.values())


def by_energy(parts: Collection[tuple[Energy | None, int]]) -> Counter[Energy | None]:
    amounts: Counter[Energy | None] = Counter()
    for energy, amount in parts:
        amounts[energy] += amount
    return amounts


def suffer(ctx: RuleContext, victim: PathfinderFighter, damage: Damage) -> None:
    """Call it within `report.acting(victim)`."""
    amount = 0
    for energy, dealt in damage.amounts.items():
        dealt = _against_incorporeal(ctx, victim, damage, energy, dealt)
        if energy is None:
            amount += _after_reduction(ctx, victim, damage, dealt)
        else:
            amount += _after_resistance(ctx, victim, energy, dealt)
    health.harm(ctx, victim, amount, is_attack=damage.is_attack, is_nonlethal=damage.is_nonlethal)


def _against_incorporeal(
    ctx: RuleContext, victim: PathfinderFighter, damage: Damage, energy: Energy | None, amount: int
) -> int:
    has_effect = conditions.INCORPOREAL in conditions.counting(ctx.rules, victim)
    is_incorporeal = has_effect or victim.stats.has("körperlos incorporeal")
    if not (is_incorporeal and damage.is_attack) or energy is Energy.FORCE:
        return amount
    left = amount // 2 if damage.is_magic or Quality.MAGIC in damage.qualities else 0
    ctx.report.add(say("health.incorporeal", left=left), audience=victim.stats_visible_to)
    return left


def _after_reduction(
    ctx: RuleContext, victim: PathfinderFighter, damage: Damage, amount: int
) -> int:
    stats, audience, reduction = victim.stats, victim.stats_visible_to, damage.reduction
    if reduction is None:
        reduction = stats.damage_reduction if damage.is_attack and not damage.is_magic else 0
        if reduction and overcomes(damage.qualities, stats.overcome_by):
            ctx.report.add(say("health.overcome"), audience=audience)
            return amount
    if reduced := min(amount, reduction):
        line = say("health.reduced", points=reduced, left=amount - reduced)
        ctx.report.add(line, audience=audience)
    return amount - reduced


def _after_resistance(
    ctx: RuleContext, victim: PathfinderFighter, energy: Energy, amount: int
) -> int:
    stats, audience = victim.stats, victim.stats_visible_to
    if stats.is_immune(energy):
        ctx.report.add(say("health.immune", energy=energy), audience=audience)
        return 0
    if stats.is_vulnerable(energy):
        amount += amount // 2
        ctx.report.add(say("health.vulnerable", energy=energy, left=amount), audience=audience)
    if resisted := min(amount, stats.resistances.get(energy, 0)):
        line = say("health.resisted", energy=energy, points=resisted, left=amount - resisted)
        ctx.report.add(line, audience=audience)
    return amount - resisted
