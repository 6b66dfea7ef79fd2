"""Hits on a vehicle: where they land, and what their critical hits do."""

from dataclasses import dataclass
from math import ceil
from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.combat.checks import about
from bot.combat.modifiers import total
from bot.combat.rules import ChannelRules, Table
from bot.rulesets.mechwarrior.battle import Battle, MechFighter
from bot.rulesets.mechwarrior.damage import containment, criticals, mechs, vehicles
from bot.rulesets.mechwarrior.figures import Signed, require_any
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.state import Drive, Location, Part, Side, Unit, VehicleCritical
from bot.rulesets.mechwarrior.weapons import weapon_by_id, weapon_name
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Joined, Value

#: A rotor takes one point for each so many, or part of them.
ROTOR_DIVISOR = 10
Facing = Literal["front", "left", "right", "rear", "turret", "rotor"]
_COLUMNS = {
    Location.FRONT: "front",
    Location.REAR: "rear",
    Location.ROTOR: "rotor",
    **dict.fromkeys(anatomy.TURRETS, "turret"),
}
_ONCE_ONLY = (
    VehicleCritical.ENGINE,
    VehicleCritical.CREW_KILLED,
    VehicleCritical.FLIGHT_STABILISER,
    VehicleCritical.TURRET_LOCK,
)


class VehicleLocationRow(Struct, frozen=True):
    table: Literal["ground", "vtol"]
    roll: Annotated[int, Meta(ge=2, le=12)]
    front: Facing
    left: Facing
    right: Facing
    rear: Facing
    effect: Literal["", "critical", "side_critical", "motive"] = ""


class VehicleCriticalRow(Struct, frozen=True):
    table: Literal["ground", "vtol"]
    roll: Signed
    front: VehicleCritical
    side: VehicleCritical
    rear: VehicleCritical
    turret: VehicleCritical
    rotor: VehicleCritical | None = None


VEHICLE_LOCATIONS = Table(
    say,
    "mech.vehicle-locations",
    VehicleLocationRow,
    "vehicle_locations.csv",
    key=["table", "roll"],
)
VEHICLE_CRITICALS = Table(
    say, "mech.vehicle-criticals", VehicleCriticalRow, "vehicle_criticals.csv", require_any
)


@dataclass(frozen=True, slots=True)
class VehicleHit:
    location: Location
    is_critical: bool = False
    hurts_drive: bool = False
    dice: Value = ""


def _table(unit: Unit) -> str:
    return "vtol" if unit.drive is Drive.VTOL else "ground"


def roll_location(battle: Battle, unit: Unit, side: Side) -> VehicleHit:
    """Without a turret, its hits go to a helicopter's rotor, or else to the side attacked."""
    throw = battle.dice.throw(2, 6, "location")
    row = battle.rules.row(VEHICLE_LOCATIONS, _table(unit), throw.total)
    location = Location(getattr(row, side))
    if location not in unit.sections:
        location = Location.ROTOR if Location.ROTOR in unit.sections else Location(side.value)
    elif location is Location.TURRET and Location.FRONT_TURRET in unit.sections:
        nearer = {Side.FRONT: -2, Side.REAR: 2}.get(side, 0)
        location = Location.FRONT_TURRET if battle.dice.die(6, "turret") + nearer <= 3 else location
    from_a_side = side in (Side.LEFT, Side.RIGHT)
    is_critical = row.effect == "critical" or (row.effect == "side_critical" and from_a_side)
    return VehicleHit(location, is_critical, row.effect == "motive", throw)


def strike(
    battle: Battle, victim: MechFighter, blow: mechs.Hit, side: Side, spot: VehicleHit
) -> None:
    """Book one group of damage, then roll for the drive and for critical hits."""
    unit, location = victim.stats.unit, spot.location
    damage = ceil(blow.damage / ROTOR_DIVISOR) if location is Location.ROTOR else blow.damage
    taken = mechs.absorb(unit, location, damage, blow)
    left = mechs.points_left(unit.sections[location].armor, unit.sections[location], taken)
    line = mechs.hit_line(victim, damage, anatomy.place(unit, location), spot.dice, left)
    mechs.report_hit(battle, line, is_minor=blow.is_minor)
    if anatomy.is_wrecked(unit):
        return
    if location is Location.ROTOR:
        _suffer(battle, victim, location, VehicleCritical.ROTOR_DAMAGE)
    elif spot.hurts_drive and not anatomy.is_immobile_vehicle(unit):
        vehicles.suffer_motive(battle, victim, vehicles.motive_roll(battle.rules, unit.drive, side))
    roll = criticals.critical_roll(battle.rules, taken.structure, glancing=blow.glancing)
    for _ in range(bool(taken.structure) + spot.is_critical):
        if not anatomy.is_wrecked(unit):
            roll_critical(battle, victim, location, roll)


def roll_critical(
    battle: Battle, victim: MechFighter, location: Location, roll: criticals.CriticalRoll
) -> VehicleCritical | None:
    """A result that does not apply gives way to the next higher one, and the last to the first."""
    unit, throw = victim.stats.unit, battle.dice_of(victim).throw(2, 6, "critical")
    reached = throw.total + total(roll.modifiers)
    dice = Joined((throw, battle.report.modifiers(roll.modifiers)))
    battle.report.working(say("vehicle.rolled", dice=dice, total=reached))
    rows = [row for row in battle.rules.rows(VEHICLE_CRITICALS) if row.table == _table(unit)]
    rows.sort(key=lambda row: row.roll)
    if not (passed := sum(row.roll <= reached for row in rows)):
        return None
    column = _COLUMNS.get(location, "side")
    results = (getattr(row, column) for row in (*rows[passed - 1 :], *rows[: passed - 1]))
    results = (_in_effect(unit, each) for each in results if each)
    result = next((each for each in results if _applies(unit, location, each)), None)
    if result:
        _suffer(battle, victim, location, result)
    return result


def _in_effect(unit: Unit, result: VehicleCritical) -> VehicleCritical:
    """What a result comes to, given the engine and the hits before it."""
    hits = unit.vehicle_hits
    if result is VehicleCritical.FUEL_TANK and not unit.burns_fuel:
        return VehicleCritical.ENGINE
    if result is VehicleCritical.TURRET_JAM and result in hits:
        return VehicleCritical.TURRET_LOCK
    if result in (VehicleCritical.PILOT, VehicleCritical.COPILOT) and result in hits:
        return VehicleCritical.CREW_KILLED
    crew = (VehicleCritical.DRIVER, VehicleCritical.COMMANDER)
    if result in (*crew, VehicleCritical.CREW_STUNNED) and all(each in hits for each in crew):
        return VehicleCritical.CREW_KILLED
    return VehicleCritical.CREW_STUNNED if result in crew and result in hits else result


def _applies(unit: Unit, location: Location, result: VehicleCritical) -> bool:
    match result:
        case VehicleCritical.CARGO:
            return False  # The bot knows of no passengers.
        case VehicleCritical.WEAPON_JAM:
            return any(not each.jammed for each in anatomy.working_mounts(unit, location))
        case VehicleCritical.WEAPON_DESTROYED:
            return bool(anatomy.working_mounts(unit, location))
        case VehicleCritical.STABILISER:
            return (
                bool(anatomy.working_mounts(unit, location))
                and not unit.sections[location].stabiliser_hit
            )
        case VehicleCritical.AMMUNITION:
            return any(each.shots.now for each in unit.bins)
        case VehicleCritical.SENSORS:
            return unit.vehicle_hits.get(result, 0) < vehicles.BLINDING_SENSOR_HITS
        case VehicleCritical.TURRET_JAM:
            return VehicleCritical.TURRET_LOCK not in unit.vehicle_hits
    return result not in _ONCE_ONLY or result not in unit.vehicle_hits


def _suffer(
    battle: Battle, victim: MechFighter, location: Location, result: VehicleCritical
) -> None:
    unit = victim.stats.unit
    line = say("vehicle.critical", what=say(f"vehicle.hit.{result}"))
    effect = say(f"vehicle.effect.{result}", location=anatomy.LOCATION.name_of(location))
    battle.report.result(about(victim, Joined((line, effect), ": ")))
    battle.report.public_fact(critical=result.value)
    match result:
        case VehicleCritical.WEAPON_JAM | VehicleCritical.WEAPON_DESTROYED:
            _strike_weapon(battle, victim, location, jams=result is VehicleCritical.WEAPON_JAM)
        case VehicleCritical.STABILISER:
            unit.sections[location].stabiliser_hit = True
        case VehicleCritical.AMMUNITION:
            _explode_all(battle, victim, location)
        case VehicleCritical.CREW_STUNNED:
            containment.stun_crew(battle, victim)
        case _:
            unit.vehicle_hits[result] = unit.vehicle_hits.get(result, 0) + 1
    if result is VehicleCritical.COMMANDER:
        containment.stun_crew(battle, victim)
    if result in (VehicleCritical.TURRET_JAM, VehicleCritical.TURRET_LOCK, VehicleCritical.ENGINE):
        unit.turret_stuck = True
    if result is VehicleCritical.ENGINE:
        _cut_power(battle.rules, unit)


def _strike_weapon(battle: Battle, victim: MechFighter, location: Location, *, jams: bool) -> None:
    unit = victim.stats.unit
    guns = [each for each in anatomy.working_mounts(unit, location) if not (jams and each.jammed)]
    mount = criticals.one_of(battle.dice_of(victim), guns)
    if jams:
        mount.jammed = True
        name = weapon_name(battle.rules, mount.weapon)
        battle.report.add(about(victim, say("fire.jammed", weapon=name)))
        return
    slot = next(each for each in anatomy.slots_of(unit) if each.item == mount.item)
    if explosion := criticals.strike_slot(battle, victim, location, slot):
        mechs.explode(battle, victim, explosion)


def _explode_all(battle: Battle, victim: MechFighter, location: Location) -> None:
    unit = victim.stats.unit
    explosions = [criticals.cook_off(battle.rules, each) for each in unit.bins]
    for slot in anatomy.slots_of(unit):
        slot.hit |= slot.part is Part.AMMO
    if damage := sum(each.damage for each in explosions if each):
        whole = criticals.Explosion(say("track.ammunition"), location, damage, is_ammunition=True)
        mechs.explode(battle, victim, whole)


def _cut_power(rules: ChannelRules, unit: Unit) -> None:
    weapons = ((mount.item, weapon_by_id(rules, mount.weapon)) for mount in unit.mounts)
    unpowered = {item for item, weapon in weapons if weapon and weapon.needs_power}
    for slot in anatomy.slots_of(unit):
        slot.hit |= slot.item in unpowered
