"""What a record sheet says about a unit: everything here is derived from its damage."""

from collections.abc import Iterable
from math import ceil

from bot.arguments import Choice
from bot.combat.state import Track
from bot.rulesets.mechwarrior.kinds import ForgivingChoice
from bot.rulesets.mechwarrior.state import (
    Bin,
    CriticalSlot,
    MotiveHit,
    Mount,
    Part,
    Side,
    Unit,
    UnitKind,
    VehicleCritical,
)
from bot.rulesets.mechwarrior.state import Location as At
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal, Value, commas

ENGINE_HITS_TO_DESTROY = 3
GYRO_HITS_TO_DESTROY = 2

FATAL_TO_VEHICLES = (
    VehicleCritical.CREW_KILLED,
    VehicleCritical.FUEL_TANK,
    VehicleCritical.TURRET_BLOWN_OFF,
    VehicleCritical.ROTOR_DESTROYED,
)

TORSOS = (At.CENTRE_TORSO, At.LEFT_TORSO, At.RIGHT_TORSO)
ARMS = (At.RIGHT_ARM, At.LEFT_ARM)
LEGS = (At.RIGHT_LEG, At.LEFT_LEG)
TURRETS = (At.TURRET, At.FRONT_TURRET)
FACING_BACK = (At.REAR, At.AFT)
LOCATIONS = {
    UnitKind.MECH: (At.HEAD, *TORSOS, *ARMS[::-1], *LEGS[::-1]),
    UnitKind.AIRCRAFT: (At.NOSE, At.LEFT_WING, At.RIGHT_WING, At.AFT),
    UnitKind.VEHICLE: (At.FRONT, At.LEFT, At.RIGHT, At.REAR),
}
#: Those that only some units of a kind have.
OPTIONAL_LOCATIONS = {
    UnitKind.AIRCRAFT: (At.BODY,),
    UnitKind.INFANTRY: (At.BODY,),
    UnitKind.VEHICLE: (*TURRETS, At.ROTOR, At.BODY),
}
INWARD = {
    At.LEFT_ARM: At.LEFT_TORSO,
    At.LEFT_LEG: At.LEFT_TORSO,
    At.RIGHT_ARM: At.RIGHT_TORSO,
    At.RIGHT_LEG: At.RIGHT_TORSO,
    At.LEFT_TORSO: At.CENTRE_TORSO,
    At.RIGHT_TORSO: At.CENTRE_TORSO,
}
QUAD_KEYS = {At.LEFT_ARM: "fll", At.RIGHT_ARM: "frl", At.LEFT_LEG: "rll", At.RIGHT_LEG: "rrl"}
ARM_ACTUATORS = (Part.SHOULDER, Part.UPPER_ARM, Part.LOWER_ARM, Part.HAND)
LEG_ACTUATORS = (Part.HIP, Part.UPPER_LEG, Part.LOWER_LEG, Part.FOOT)

LOCATION = ForgivingChoice(
    {
        "kopf head hd": At.HEAD,
        "ct ct tm": At.CENTRE_TORSO,
        "lt lt tl": At.LEFT_TORSO,
        "rt rt tr": At.RIGHT_TORSO,
        "la la fll": At.LEFT_ARM,
        "ra ra frl": At.RIGHT_ARM,
        "ll ll lb rll": At.LEFT_LEG,
        "rl rl rb rrl": At.RIGHT_LEG,
        "bug nose": At.NOSE,
        "lw": At.LEFT_WING,
        "rw": At.RIGHT_WING,
        "heck aft": At.AFT,
        "vorn front": At.FRONT,
        "links left": At.LEFT,
        "rechts right": At.RIGHT,
        "hinten rear": At.REAR,
        "turm turret": At.TURRET,
        "bugturm front-turret ft": At.FRONT_TURRET,
        "rotor": At.ROTOR,
        "rumpf body": At.BODY,
    },
    also={
        "torso torso-mitte centre-torso center-torso": At.CENTRE_TORSO,
        "torso-links linker-torso left-torso": At.LEFT_TORSO,
        "torso-rechts rechter-torso right-torso": At.RIGHT_TORSO,
        "arm-links linker-arm left-arm vorderbein-links front-left-leg": At.LEFT_ARM,
        "arm-rechts rechter-arm right-arm vorderbein-rechts front-right-leg": At.RIGHT_ARM,
        "bein-links linkes-bein left-leg hinterbein-links rear-left-leg": At.LEFT_LEG,
        "bein-rechts rechtes-bein right-leg hinterbein-rechts rear-right-leg": At.RIGHT_LEG,
        "flügel-links linker-flügel left-wing": At.LEFT_WING,
        "flügel-rechts rechter-flügel right-wing": At.RIGHT_WING,
    },
)
SIDE = Choice(
    {
        "vorn front vorne": Side.FRONT,
        "links left": Side.LEFT,
        "rechts right": Side.RIGHT,
        "hinten rear rücken back": Side.REAR,
        "oben above unten below": Side.ABOVE,
    }
)
PART = Choice(
    {
        "waffe weapon": Part.WEAPON,
        "munition ammo": Part.AMMO,
        "reaktor engine": Part.ENGINE,
        "gyro gyro gyroskop": Part.GYRO,
        "cockpit": Part.COCKPIT,
        "sensoren sensors": Part.SENSORS,
        "lebenserhaltung life-support": Part.LIFE_SUPPORT,
        "schulter shoulder": Part.SHOULDER,
        "oberarm upper-arm": Part.UPPER_ARM,
        "unterarm lower-arm": Part.LOWER_ARM,
        "hand": Part.HAND,
        "hüfte hip": Part.HIP,
        "oberschenkel upper-leg": Part.UPPER_LEG,
        "unterschenkel lower-leg": Part.LOWER_LEG,
        "fuß foot": Part.FOOT,
        "wärmetauscher heat-sink": Part.HEAT_SINK,
        "sprungdüse jump-jet": Part.JUMP_JET,
    }
)


def key_of(unit: Unit, location: At) -> str:
    return QUAD_KEYS.get(location, location.value) if unit.quad else location.value


def place(unit: Unit, location: At) -> Value:
    return say(f"location.{key_of(unit, location)}")


def require_location(unit: Unit, location: At) -> None:
    """Refuse a location that the unit lacks. One about which nothing is known may have any."""
    if unit.kind is None:
        return
    optional = (at for at in OPTIONAL_LOCATIONS.get(unit.kind, ()) if at in unit.sections)
    if location not in (valid := (*LOCATIONS.get(unit.kind, ()), *optional)):
        names = commas(key_of(unit, each) for each in valid) if valid else "–"
        raise Refusal(say("unit.no_such_location", location=place(unit, location), valid=names))


def slots_of(unit: Unit, locations: Iterable[At] | None = None) -> list[CriticalSlot]:
    wanted = unit.sections if locations is None else locations
    return [slot for at in wanted if at in unit.sections for slot in unit.sections[at].slots]


def hits(unit: Unit, *parts: Part, within: Iterable[At] | None = None) -> int:
    return sum(slot.part in parts for slot in slots_of(unit, within) if slot.hit)


def has_working(unit: Unit, location: At, *parts: Part) -> bool:
    return set(parts) <= {slot.part for slot in slots_of(unit, [location]) if not slot.hit}


def is_lost(unit: Unit, location: At) -> bool:
    return location in unit.sections and unit.sections[location].is_destroyed


def first_standing(unit: Unit, location: At) -> At:
    """Where a hit lands that was rolled for `location`."""
    while is_lost(unit, location) and location in INWARD:
        location = INWARD[location]
    return location


def works(unit: Unit, thing: Mount | Bin) -> bool:
    return not any(slot.hit and slot.item == thing.item for slot in slots_of(unit))


def working_mounts(unit: Unit, location: At) -> list[Mount]:
    return [each for each in unit.mounts if each.location is location and works(unit, each)]


def legs_of(unit: Unit) -> tuple[At, ...]:
    return (*ARMS, *LEGS) if unit.quad else LEGS


def legs_lost(unit: Unit) -> int:
    return sum(is_lost(unit, leg) for leg in legs_of(unit))


def leg_actuators_lost(unit: Unit) -> int:
    """Those of the legs that still stand: a destroyed leg counts in place of its actuators."""
    return hits(unit, *LEG_ACTUATORS, within=(at for at in legs_of(unit) if not is_lost(unit, at)))


def complete_arms(unit: Unit) -> int:
    return sum(has_working(unit, arm, *ARM_ACTUATORS) for arm in ARMS)


def bare_locations(unit: Unit) -> list[At]:
    """Those that still stand, with their front or rear armour shot away."""
    return [
        at
        for at, section in unit.sections.items()
        if not section.is_destroyed
        if any(plates.is_empty for plates in (section.armor, section.rear))
    ]


def _items_lost(unit: Unit, part: Part) -> int:
    return len({slot.item for slot in slots_of(unit) if slot.part is part and slot.hit})


def cooling(unit: Unit) -> int:
    each = 2 if unit.double_sinks else 1
    whole = unit.sinks * each if unit.cooling is None else unit.cooling
    return max(0, whole - each * _items_lost(unit, Part.HEAT_SINK))


def jump_points(unit: Unit) -> int:
    return max(0, unit.jump - _items_lost(unit, Part.JUMP_JET))


def has_vehicle_structure(unit: Unit) -> bool:
    """Whether it is a vehicle with structure by location, and so with hit locations."""
    front = unit.sections.get(At.FRONT)
    return unit.kind is UnitKind.VEHICLE and front is not None and front.structure.full > 0


def is_immobile_vehicle(unit: Unit) -> bool:
    return MotiveHit.MAJOR in unit.motive_hits or VehicleCritical.ENGINE in unit.vehicle_hits


def cruise_points(unit: Unit) -> int:
    """Walking MP after a vehicle's motive damage."""
    if is_immobile_vehicle(unit):
        return 0
    lost = unit.motive_hits.get(MotiveHit.MODERATE, 0)
    points = max(0, unit.walk - lost - unit.vehicle_hits.get(VehicleCritical.ROTOR_DAMAGE, 0))
    halvings = unit.motive_hits.get(MotiveHit.HEAVY, 0)
    return ceil(points * 0.5**halvings)


def running(walk: int) -> int:
    return (3 * walk + 1) // 2


def has_case(unit: Unit, location: At) -> bool:
    """Only a 'Mech needs one for each location."""
    within = [location] if unit.kind is UnitKind.MECH else None
    return unit.clan or any(slot.part is Part.CASE for slot in slots_of(unit, within))


def cockpit_location(unit: Unit) -> At:
    """The head, but for the few 'Mechs that carry their pilot in the torso."""
    in_torso = any(slot.part is Part.COCKPIT for slot in slots_of(unit, [At.CENTRE_TORSO]))
    return At.CENTRE_TORSO if in_torso else At.HEAD


def is_wrecked(unit: Unit) -> bool:
    if unit.kind is UnitKind.MECH:
        vitals = is_lost(unit, cockpit_location(unit)) or is_lost(unit, At.CENTRE_TORSO)
        engine = hits(unit, Part.ENGINE) >= ENGINE_HITS_TO_DESTROY
        return vitals or engine or hits(unit, Part.COCKPIT) > 0
    if has_vehicle_structure(unit):
        is_breached = any(section.is_destroyed for section in unit.sections.values())
        return is_breached or any(each in unit.vehicle_hits for each in FATAL_TO_VEHICLES)
    return (unit.troopers if unit.kind is UnitKind.INFANTRY else unit.integrity).is_empty


def tracks_of(unit: Unit, locations: Iterable[At] | None = None) -> list[Track]:
    sections = [unit.sections[at] for at in (unit.sections if locations is None else locations)]
    found = [track for each in sections for track in (each.structure, each.armor, each.rear)]
    return [*found, unit.integrity, unit.troopers] if locations is None else found


def summed(tracks: Iterable[Track]) -> Track:
    listed = list(tracks)
    return Track(sum(each.now for each in listed), sum(each.full for each in listed))
