"""A record sheet in words."""

from collections import Counter
from collections.abc import Iterator

from bot.combat.parts import Status
from bot.combat.rules import ChannelRules
from bot.combat.state import Track
from bot.rulesets.mechwarrior.sheets import anatomy, outdated
from bot.rulesets.mechwarrior.sheets.gear import Gear, gear_named, slots_with
from bot.rulesets.mechwarrior.sheets.skills import skill, skill_name
from bot.rulesets.mechwarrior.state import (
    CriticalSlot,
    Location,
    Mount,
    Person,
    Posture,
    Stats,
    Unit,
    UnitKind,
    VehicleCritical,
)
from bot.rulesets.mechwarrior.weapons import WeaponFamily, weapon_by_id, weapon_name
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Joined, Value, commas, dots


def is_down(stats: Stats) -> bool:
    is_unmanned = stats.person.is_dead or stats.person.unconscious or stats.now.ejected
    return is_unmanned or anatomy.is_wrecked(stats.unit)


def status(stats: Stats) -> Status:
    unit, person, now = stats.unit, stats.person, stats.now
    wrecked = anatomy.is_wrecked(unit)
    holding = {
        "wrecked": wrecked,
        "dead": person.is_dead,
        "unconscious": person.unconscious and not person.is_dead,
        "ejected": now.ejected,
        "shut_down": now.shut_down and not wrecked,
        now.posture.value: now.posture is not Posture.STANDING and not wrecked,
        "stunned": now.stunned_rounds > 0 and not wrecked,
        "shielding": bool(now.round.shields),
    }
    whole = anatomy.summed(anatomy.tracks_of(unit))
    name = say("track.troopers" if unit.kind is UnitKind.INFANTRY else "track.points")
    tracks: list[tuple[Value, Track]] = [(name, Track(0 if wrecked else whole.now, whole.full))]
    if not whole.full:
        awake = max(0, person.most_fatigue - person.fatigue)
        tracks = [(say("track.stamina"), Track(awake, person.most_fatigue))]
    numbers: list[Value] = [say("sheet.heat", heat=now.heat)] if now.heat else []
    numbers += [say("sheet.altitude", altitude=now.altitude)] if now.altitude else []
    if not wrecked:
        numbers += _listed("bare", unit, anatomy.bare_locations(unit))
    numbers += ailments(stats)
    is_out = wrecked or person.is_dead or now.ejected
    conditions: list[Value] = [say(f"condition.{name}") for name, holds in holding.items() if holds]
    if not wrecked:
        conditions += _listed(
            "lost", unit, [at for at in unit.sections if anatomy.is_lost(unit, at)]
        )
    return Status(tracks, conditions, numbers, is_down=is_down(stats), is_out=is_out)


def _listed(name: str, unit: Unit, locations: list[Location]) -> list[Value]:
    where = commas(short_place(unit, at) for at in locations)
    return [say(f"sheet.{name}", where=where)] if locations else []


def short_place(unit: Unit, location: Location) -> Value:
    return say(f"short.{anatomy.key_of(unit, location)}")


def fatigue_of(person: Person) -> Value:
    points = Joined((person.fatigue, person.most_fatigue or ""), "/")
    lasting = say("injury.lasting", points=person.lasting_fatigue) if person.lasting_fatigue else ""
    return Joined((say("injury.fatigue", points=points), lasting), ", ")


def ailments(stats: Stats) -> list[Value]:
    person = stats.person
    wounds = [times(say(f"wound.{wound}"), n) for wound, n in person.wounds.items()]
    return [*wounds, fatigue_of(person)] if person.fatigue else wounds


def times(what: Value, count: int) -> Value:
    return say("sheet.times", what=what, count=count) if count > 1 else what


def heading(unit: Unit) -> Value:
    walk = anatomy.cruise_points(unit)
    speeds = Joined((walk, anatomy.running(walk), anatomy.jump_points(unit) or ""), "/")
    parts = (
        say("kind.quad" if unit.quad else f"kind.{unit.kind}") if unit.kind else "",
        say("sheet.tons", tons=unit.tons) if unit.tons else "",
        say("sheet.speed", points=speeds) if unit.walk else "",
        say("sheet.cooling", cooling=anatomy.cooling(unit)) if unit.sinks or unit.cooling else "",
    )
    return dots(parts)


def weapon_state(rules: ChannelRules, unit: Unit, mount: Mount) -> Value:
    weapon = weapon_by_id(rules, mount.weapon)
    if not anatomy.works(unit, mount):
        return say("mount.destroyed")
    is_ppc = weapon and weapon.family is WeaponFamily.PPC
    states = {
        "jammed": mount.jammed,
        "spent": mount.spent,
        "overloaded": mount.overloaded,
        "uninhibited" if is_ppc else "off": mount.switched_off,
    }
    return commas(say(f"mount.{state}") for state, holds in states.items() if holds)


def mount_place(unit: Unit, mount: Mount) -> Value:
    return Joined((short_place(unit, mount.location), say("mount.rear") if mount.rear else ""))


def ammunition(unit: Unit) -> dict[tuple[str, bool], Track]:
    """By weapon, and by whether these are cluster rounds."""
    kinds = dict.fromkeys((each.weapon, each.cluster) for each in unit.bins)
    return {
        kind: anatomy.summed(
            each.shots for each in unit.bins if (each.weapon, each.cluster) == kind
        )
        for kind in kinds
    }


def ammunition_name(rules: ChannelRules, weapon: str, cluster: bool) -> Value:
    return Joined((weapon_name(rules, weapon), say("mount.cluster") if cluster else ""))


def slot_name(rules: ChannelRules, unit: Unit, slot: CriticalSlot) -> Value:
    if mount := unit.mount_of(slot.item):
        return weapon_name(rules, mount.weapon)
    for each in unit.bins:
        if each.item == slot.item:
            return say("critical.ammunition", weapon=weapon_name(rules, each.weapon))
    if gear := gear_named(slot.name):
        return say(f"gear.{gear}")
    return slot.name or say(f"part.{slot.part}")


def small_arms(unit: Unit) -> list[Value]:
    return [say(f"blk.arms.{unit.small_arms}")] if unit.troopers.full else []


def gear_names(unit: Unit) -> list[Value]:
    return [say(f"gear.{each}") for each in Gear if slots_with(unit, each)]


def damaged_parts(rules: ChannelRules, unit: Unit) -> list[Value]:
    """What is broken, but for weapons and lost locations, which show for themselves."""
    guns = {mount.item for mount in unit.mounts}
    counted = Counter(
        Joined((slot_name(rules, unit, slot), short_place(unit, at)))
        for at, section in unit.sections.items()
        for slot in section.slots
        if slot.hit and not section.is_destroyed and slot.item not in guns
    )
    return [
        *(times(name, count) for name, count in counted.items()),
        *(times(say(f"system.{system}"), n) for system, n in unit.systems_hit.items()),
        *(times(say(f"motive.{level}"), n) for level, n in unit.motive_hits.items()),
        *(
            times(say(f"vehicle.hit.{hit}"), n)
            for hit, n in unit.vehicle_hits.items()
            if hit is not VehicleCritical.TURRET_JAM or unit.turret_stuck
        ),
        *(
            Joined((say("vehicle.hit.stabiliser"), short_place(unit, at)))
            for at, section in unit.sections.items()
            if section.stabiliser_hit
        ),
    ]


def _by_location(unit: Unit, attribute: str) -> list[Value]:
    tracks = ((at, getattr(section, attribute)) for at, section in unit.sections.items())
    return [Joined((short_place(unit, at), _points(track))) for at, track in tracks if track.full]


def _points(track: Track) -> Value:
    return track.now if track.now == track.full else Joined((track.now, track.full), "/")


def describe(rules: ChannelRules, stats: Stats) -> Iterator[Value]:
    unit = stats.unit
    guns = Counter(
        (mount.weapon, commas((mount_place(unit, mount), weapon_state(rules, unit, mount))))
        for mount in unit.mounts
    )
    rows: dict[str, list[Value]] = {
        "armor": _by_location(unit, "armor"),
        "rear": _by_location(unit, "rear"),
        "structure": _by_location(unit, "structure"),
        "integrity": [_points(unit.integrity)] if unit.integrity.full else [],
        "weapons": [
            say("sheet.noted", what=times(weapon_name(rules, weapon), n), note=note)
            for (weapon, note), n in guns.items()
        ],
        "ammunition": [
            Joined((ammunition_name(rules, *kind), _points(shots)), ": ")
            for kind, shots in ammunition(unit).items()
        ],
        "gear": gear_names(unit),
        "troopers": small_arms(unit),
        "damaged": damaged_parts(rules, unit),
        "groups": [say("sheet.noted", what=name, note=text) for name, text in unit.groups.items()],
        "tn": [] if unit.target_number is None else [unit.target_number],
        "pilot": [stats.pilot] if stats.pilot else [],
        **_person_rows(stats.person),
    }
    if unit.kind:
        yield heading(unit)
    for name, entries in rows.items():
        if entries:
            yield say("sheet.row", name=say(f"track.{name}"), entries=commas(entries))
    yield from outdated.notes(rules, unit)


def _person_rows(person: Person) -> dict[str, list[Value]]:
    numbers = {
        "piloting_tn": person.piloting_tn,
        "luck_tn": person.luck_tn,
        "ko_tn": person.ko_tn,
        "wound_modifier": person.wound_modifier or None,
        "edge": _points(person.edge) if person.edge.full else None,
        "xp": person.xp or None,
    }
    return {
        "attributes": [Joined((name.upper(), n)) for name, n in person.attributes.items()],
        "skills": [skill_line(person, key) for key in person.skills],
        "values": [say(f"sheet.{name}", value=n) for name, n in numbers.items() if n is not None],
    }


def skill_line(person: Person, key: str) -> Value:
    general = Joined((skill_name(key), skill(person, key)))
    if key not in person.specialties:
        return general
    special = Joined((person.specialties[key], skill(person, key, specialised=True)))
    return say("sheet.noted", what=general, note=special)
