"""How much an attack does at a given margin, with the arithmetic reported on the way."""

from dataclasses import dataclass
from math import ceil

from msgspec import Struct, structs

from bot.arguments import SWITCH
from bot.combat.checks import about
from bot.combat.modifiers import Modifier, total
from bot.combat.rules import Setting, Table
from bot.rulesets.mechwarrior.attacks import hit_quality, missile_defence
from bot.rulesets.mechwarrior.attacks.overload import MECH_DICE_EXPLODE
from bot.rulesets.mechwarrior.battle import Battle, MechFighter
from bot.rulesets.mechwarrior.damage import heat
from bot.rulesets.mechwarrior.damage.volleys import GROUP
from bot.rulesets.mechwarrior.figures import Natural, Positive, band, figure, modifier, require_any
from bot.rulesets.mechwarrior.questions import AttackType, RolledAttack, Strike
from bot.rulesets.mechwarrior.rules import FLAMER, GLANCING_BLOW, INFANTRY_FIRE
from bot.rulesets.mechwarrior.weapons import MISSILES, Weapon, WeaponFamily, weapon_by_id
from bot.rulesets.mechwarrior.wording import say
from bot.wording import EVERYONE, Joined, Value

#: What Streak missiles count as having rolled, once an anti-missile system engages them.
STREAK_ROLL = 11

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
    weapon = weapon_by_id(battle.rules, strike.weapon)
    # A roll that is still open costs its target nothing yet.
    victim_id = attempt.shield if outcome == "shield" else attempt.target
    victim = None if outcome == "open" else battle.fighter(victim_id)
    ams = []
    if missile_defence.engage(battle, victim, weapon, strike.side):
        ams.append(modifier(battle.rules, "ams_cluster"))
    if weapon and ams and not strike.cluster:
        return RolledDamage(_past_defence(battle, strike, weapon, ams, outcome, margin))
    if not strike.cluster:
        damage = _unclustered(battle, strike, outcome, margin)
        return RolledDamage(damage + _plasma_damage(battle, strike, weapon, victim))
    hits = _cluster(battle, attempt, size, outcome, margin, ams)
    if strike.manner is AttackType.INFANTRY:
        return RolledDamage(_infantry_damage(battle, strike, hits, margin))
    return RolledDamage(hits * strike.damage, size - hits)


def _past_defence(
    battle: Battle, strike: Strike, weapon: Weapon, ams: list[Modifier], outcome: str, margin: int
) -> int:
    """What an anti-missile system leaves of missiles that roll for no cluster of their own."""
    if weapon.family is WeaponFamily.STREAK:
        hits = hit_quality.cluster_hits(battle.rules, weapon.cluster, STREAK_ROLL, ams)
        rolled = Joined((STREAK_ROLL, battle.report.modifiers(ams, audience=EVERYONE)))
        _report_cluster(battle, rolled, STREAK_ROLL + total(ams), hits, weapon.cluster)
        return _unclustered(
            battle, structs.replace(strike, damage=hits * weapon.damage), outcome, margin
        )
    face = battle.dice.die(6, "ams")
    is_downed = face <= figure(battle.rules, "ams_thunderbolt")
    battle.report.add(say("attack.shot_down" if is_downed else "attack.gets_through", face=face))
    return 0 if is_downed else _unclustered(battle, strike, outcome, margin)


def _plasma_damage(
    battle: Battle, strike: Strike, weapon: Weapon | None, victim: MechFighter | None
) -> int:
    """A unit without a heat scale takes the heat dice, and one more, as damage in groups."""
    if not (weapon and weapon.heat_dice and victim) or heat.tracks_heat(victim.stats):
        return 0
    throw = battle.dice.throw(weapon.heat_dice + 1, 6, "plasma")
    battle.report.add(say("attack.plasma_damage", dice=throw, sum=throw.total))
    strike.group = GROUP
    return throw.total


def heat_target(battle: Battle, victim: MechFighter, strike: Strike) -> None:
    """The heat that a plasma weapon's hit brings."""
    weapon = weapon_by_id(battle.rules, strike.weapon)
    if weapon and weapon.heat_dice and heat.tracks_heat(victim.stats):
        throw = battle.dice.throw(weapon.heat_dice, 6, "plasma")
        heat.add_heat(victim.stats, throw.total)
        battle.report.add(about(victim, say("attack.plasma_heat", dice=throw, sum=throw.total)))
        battle.report.public_fact(target_heat=throw.total)


def _report_sum(battle: Battle, base: int, changes: list[Modifier], name: str = "damage") -> int:
    result = max(0, base + total(changes))
    if any(each.amount for each in changes):
        steps = battle.report.modifiers(changes, audience=EVERYONE)
        battle.report.working(
            say(f"attack.{name}_sum", base=base, steps=steps, sum=result), audience=EVERYONE
        )
    return result


def _unclustered(battle: Battle, strike: Strike, outcome: str, margin: int) -> int:
    changes = hit_quality.damage_modifiers(battle.rules, strike, outcome, margin)
    if outcome == "glancing":
        battle.report.cite(GLANCING_BLOW)
    return _report_sum(battle, strike.damage, changes)


def _cluster(
    battle: Battle, attempt: RolledAttack, size: int, outcome: str, margin: int, ams: list[Modifier]
) -> int:
    if size <= 1:
        return size
    dice: Value = say("attack.as_rolled", total=attempt.cluster_dice or 0)
    if attempt.cluster_dice is None:
        dice = throw = battle.dice.throw(2, 6, "cluster")
        attempt.cluster_dice = throw.total
    changes = hit_quality.cluster_modifiers(battle.rules, attempt.strike, outcome, margin) + ams
    hits = hit_quality.cluster_hits(battle.rules, size, attempt.cluster_dice, changes)
    rolled = Joined((dice, battle.report.modifiers(changes, audience=EVERYONE)))
    _report_cluster(battle, rolled, attempt.cluster_dice + total(changes), hits, size)
    return hits


def _report_cluster(battle: Battle, dice: Value, reached: int, hits: int, size: int) -> None:
    line = say("attack.cluster", dice=dice, total=reached, hits=hits, size=size)
    battle.report.working(line, audience=EVERYONE)


def _infantry_damage(battle: Battle, strike: Strike, hits: int, margin: int) -> int:
    rules = battle.rules
    damage: int = getattr(band(rules.rows(INFANTRY_DAMAGE), hits), strike.weapon) if hits else 0
    battle.report.working(
        say("infantry.table", troopers=hits, damage=damage), INFANTRY_FIRE, audience=EVERYONE
    )
    bonus = [hit_quality.direct_bonus(rules, margin)] if rules.get(INFANTRY_DIRECT_HITS) else []
    is_doubled = strike.at_infantry and strike.in_the_open
    return _report_sum(battle, damage, bonus) * (2 if is_doubled else 1)


def _troopers_lost(battle: Battle, strike: Strike, outcome: str, margin: int) -> int:
    rules = battle.rules
    weapon = weapon_by_id(rules, strike.weapon)
    family, dice = (weapon.family, weapon.infantry_dice) if weapon else (None, 0)
    cited = [FLAMER] if family is WeaponFamily.FLAMER and rules.on(FLAMER) else []
    if dice:
        dice = max(1, figure(rules, "flamer_dice")) if cited else dice
        throw = battle.dice.throw(dice, 6, "troopers", explode=rules.get(MECH_DICE_EXPLODE))
        base = throw.total + (ceil(strike.damage / 10) if family is WeaponFamily.PLASMA else 0)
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
