"""How much an attack does at a given margin, with the arithmetic reported on the way."""

from dataclasses import dataclass
from math import ceil

from msgspec import Struct, structs

from bot.arguments import SWITCH
from bot.combat.modifiers import Modifier, total
from bot.combat.rules import Setting, Table
from bot.rulesets.mechwarrior.attacks import hit_quality
from bot.rulesets.mechwarrior.attacks.overload import MECH_DICE_EXPLODE
from bot.rulesets.mechwarrior.battle import Battle
from bot.rulesets.mechwarrior.figures import Natural, Positive, band, figure, require_any
from bot.rulesets.mechwarrior.questions import AttackType, RolledAttack, Strike
from bot.rulesets.mechwarrior.rules import FLAMER, GLANCING_BLOW, INFANTRY_FIRE
from bot.rulesets.mechwarrior.weapons import MISSILES, WeaponFamily, weapon_by_id
from bot.rulesets.mechwarrior.wording import say
from bot.wording import EVERYONE, Joined, Value

INFANTRY_DIRECT_HITS = Setting(
    say, "mech.infanterie-volltreffer mech.infantry-direct-hits", SWITCH, False, rule=INFANTRY_FIRE
)


class InfantryRow(Struct, frozen=True):
    least: Positive
    rifle: Natural
    laser: Natural
    mg: Natural
    srm: Natural
    lrm: Natural
    flamer: Natural


INFANTRY_DAMAGE = Table(say, "mech.infantry", InfantryRow, "infantry.csv", require_any)


@dataclass(frozen=True, slots=True)
class RolledDamage:
    #: Against infantry, in troopers.
    damage: int
    #: Missiles or shells that went past, for a second target.
    missed: int = 0


def roll_damage(
    battle: Battle, attempt: RolledAttack, size: int, outcome: str, margin: int
) -> RolledDamage:
    """The damage of one attack. `size` is the column of the cluster table."""
    strike = attempt.strike
    if strike.at_infantry and strike.manner is not AttackType.INFANTRY:
        return RolledDamage(_troopers_lost(battle, strike, outcome, margin))
    if not strike.cluster:
        return RolledDamage(_unclustered(battle, strike, outcome, margin))
    hits = _cluster(battle, attempt, size, outcome, margin)
    if strike.manner is AttackType.INFANTRY:
        return RolledDamage(_infantry_damage(battle, strike, hits, margin))
    return RolledDamage(hits * strike.damage, size - hits)


def _report_sum(battle: Battle, base: int, changes: list[Modifier], name: str = "damage") -> int:
    result = max(0, base + total(changes))
    if any(each.amount for each in changes):
        steps = battle.report.steps(changes, audience=EVERYONE)
        battle.report.working(
            say(f"attack.{name}_sum", base=base, steps=steps, sum=result), audience=EVERYONE
        )
    return result


def _unclustered(battle: Battle, strike: Strike, outcome: str, margin: int) -> int:
    changes = hit_quality.damage_modifiers(battle.rules, strike, outcome, margin)
    if outcome == "glancing":
        battle.report.cite(GLANCING_BLOW)
    return _report_sum(battle, strike.damage, changes)


def _cluster(battle: Battle, attempt: RolledAttack, size: int, outcome: str, margin: int) -> int:
    if size <= 1:
        return size
    dice: Value = say("attack.as_rolled", total=attempt.cluster_dice or 0)
    if attempt.cluster_dice is None:
        dice = throw = battle.dice.throw(2, 6, "cluster")
        attempt.cluster_dice = throw.total
    changes = hit_quality.cluster_modifiers(battle.rules, attempt.strike, outcome, margin)
    hits = hit_quality.cluster_hits(battle.rules, size, attempt.cluster_dice, changes)
    rolled = Joined((dice, battle.report.steps(changes, audience=EVERYONE)))
    reached = attempt.cluster_dice + total(changes)
    battle.report.working(
        say("attack.cluster", dice=rolled, total=reached, hits=hits, size=size), audience=EVERYONE
    )
    return hits


def _infantry_damage(battle: Battle, strike: Strike, hits: int, margin: int) -> int:
    rules = battle.rules
    damage: int = getattr(band(rules.rows(INFANTRY_DAMAGE), hits), strike.weapon) if hits else 0
    battle.report.working(
        say("infantry.table", troopers=hits, damage=damage), INFANTRY_FIRE, audience=EVERYONE
    )
    bonus = [hit_quality.direct_bonus(rules, margin)] if rules.get(INFANTRY_DIRECT_HITS) else []
    return _report_sum(battle, damage, bonus) * (
        2 if strike.at_infantry and strike.in_the_open else 1
    )


def _troopers_lost(battle: Battle, strike: Strike, outcome: str, margin: int) -> int:
    rules = battle.rules
    weapon = weapon_by_id(rules, strike.weapon)
    family, dice = (weapon.family, weapon.infantry_dice) if weapon else (None, 0)
    cited = [FLAMER] if family is WeaponFamily.FLAMER and rules.on(FLAMER) else []
    if dice:
        dice = max(1, figure(rules, "flamer_dice")) if cited else dice
        throw = battle.dice.throw(dice, 6, "troopers", explode=rules.get(MECH_DICE_EXPLODE))
        base = throw.total
        battle.report.working(
            say("infantry.dice", count=dice, dice=throw, sum=base), *cited, audience=EVERYONE
        )
    else:
        whole = strike.damage * max(1, strike.cluster)
        divisor = 5 if family in MISSILES else 10
        extra = 2 if family is WeaponFamily.PULSE else int(bool(strike.cluster) and divisor == 10)
        base = ceil(whole / divisor) + extra
        share = Joined((Joined((whole, divisor), "/"), extra or ""), " + ")
        battle.report.working(say("infantry.share", share=share, sum=base), audience=EVERYONE)
    changes = hit_quality.damage_modifiers(
        rules, structs.replace(strike, damage=base), outcome, margin
    )
    if strike.in_the_open:
        changes.append(Modifier(base + total(changes), say("modifier.in_the_open")))
    return _report_sum(battle, base, changes, "troopers")
