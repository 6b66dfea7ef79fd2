"""Explosions that stay out of a 'Mech's structure, and those inside any other unit."""

from math import ceil

from bot.combat.checks import about
from bot.rulesets.mechwarrior.battle import Battle, MechFighter
from bot.rulesets.mechwarrior.figures import figure
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.state import Location, Unit
from bot.rulesets.mechwarrior.wording import say


def vent_case_ii(battle: Battle, victim: MechFighter, location: Location, damage: int) -> bool:
    """Blow all but one point out through the armour. True if it also stops critical hits."""
    section = victim.stats.unit.sections[location]
    if location in anatomy.TORSOS:
        section.rear.lose(damage - 1)
    else:
        section.armor.lose(min(damage - 1, ceil(section.armor.full / 2)))
    battle.report.add(about(victim, say("damage.case_ii")))
    throw = battle.dice_of(victim).throw(2, 6, "case")
    needed = figure(battle.rules, "case_ii_tn")
    battle.report.working(say("damage.case_ii_roll", dice=throw, total=throw.total, needed=needed))
    return throw.total >= needed


def explode_inside(battle: Battle, victim: MechFighter, location: Location, damage: int) -> None:
    """For a unit that is no 'Mech. A vehicle's CASE vents through the rear and stuns the crew."""
    unit = victim.stats.unit
    if anatomy.has_vehicle_structure(unit) and anatomy.has_case(unit, location):
        unit.sections[Location.REAR].armor.lose(damage)
        stun_crew(battle, victim)
        battle.report.add(about(victim, say("vehicle.case")))
    else:
        lose_structure(unit, location, damage)


def lose_structure(unit: Unit, location: Location, damage: int) -> None:
    """For a unit that is no 'Mech."""
    track = unit.integrity
    if anatomy.has_vehicle_structure(unit):
        is_outside = location in unit.sections and location is not Location.BODY
        track = unit.sections[location if is_outside else Location.REAR].structure
    track.lose(damage)


def stun_crew(battle: Battle, vehicle: MechFighter) -> None:
    """Until the end of the next round, and a round longer for each further stun."""
    if battle.fight_with(vehicle):
        vehicle.stats.now.stunned_rounds = max(1, vehicle.stats.now.stunned_rounds) + 1
