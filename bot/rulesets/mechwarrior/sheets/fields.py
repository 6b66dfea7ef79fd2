"""The values of a unit that can be typed."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

from bot.arguments import NAME, SWITCH, TEXT, Choice, Number, Several, Word, fold
from bot.combat.fields import Family, Field, Fields, stat, track
from bot.combat.report import Fact
from bot.combat.state import Track
from bot.rulesets.mechwarrior.kinds import TARGET_NUMBER
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.sheets.anatomy import LOCATION
from bot.rulesets.mechwarrior.sheets.gear import GEAR, Gear, gear_named
from bot.rulesets.mechwarrior.state import (
    MOST_NAMED,
    Bin,
    Cover,
    CriticalSlot,
    Drive,
    Location,
    Mount,
    Part,
    Posture,
    Section,
    SmallArms,
    Stats,
    Unit,
    UnitKind,
    VehicleCritical,
)
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal

TONS = Number(1, 1000)
HEAT_LEVEL = Number(0, 999)
POINTS = Several(Number(0, 9999), "/", most=2)
NAMES = Several(NAME, most=30)
KIND = Choice(
    {
        "mech": UnitKind.MECH,
        "fahrzeug vehicle": UnitKind.VEHICLE,
        "jäger fighter aircraft": UnitKind.AIRCRAFT,
        "infanterie infantry": UnitKind.INFANTRY,
        "person": UnitKind.PERSON,
    }
)
DRIVE = Choice(
    {
        "kette tracked schiff naval": Drive.TRACKED,
        "rad wheeled": Drive.WHEELED,
        "luftkissen hover tragflügel hydrofoil": Drive.HOVER,
        "wige": Drive.WIGE,
        "hubschrauber helicopter vtol": Drive.VTOL,
    }
)
SMALL_ARMS = Choice(
    {
        "gewehr rifle gewehre rifles": SmallArms.RIFLE,
        "laser": SmallArms.LASER,
        "mg": SmallArms.MG,
        "ksr srm": SmallArms.SRM,
        "lsr lrm": SmallArms.LRM,
        "flammer flamer": SmallArms.FLAMER,
    }
)
COVER = Choice(
    {
        "keine none": Cover.NONE,
        "freifeld open": Cover.OPEN,
        "genommen taken": Cover.TAKEN,
        "graben trench schützengraben": Cover.TRENCH,
    }
)
POSTURE = Choice(
    {
        "steht standing": Posture.STANDING,
        "kniet kneeling": Posture.KNEELING,
        "liegt prone": Posture.PRONE,
    }
)
_NOTHING = ("keine", "none")


def _points(names: str, attribute: str) -> Family[Stats, tuple[int, ...]]:
    """A field by location. `armor.ct:20` sets the present value, and `armor.ct:20/22` both."""
    of: Callable[[Section], Track] = attrgetter(attribute)

    def get(stats: Stats) -> dict[str, Fact]:
        return {
            key: of(section).now
            for at, section in stats.unit.sections.items()
            for key in (anatomy.key_of(stats.unit, at), at.value)
            if attribute != "rear" or at in anatomy.TORSOS
        }

    def store(stats: Stats, word: Word, values: tuple[int, ...]) -> None:
        if attribute == "rear" and LOCATION.read(word) not in anatomy.TORSOS:
            raise Refusal(say("unit.rear_only_torso"), word)
        if attribute == "structure" and not _has_own_structure(stats.unit, LOCATION.read(word)):
            raise Refusal(say("unit.structure_only_mech"), word)
        points = of(stats.unit.sections.setdefault(LOCATION.read(word), Section()))
        points.full = values[1] if len(values) > 1 else max(points.full, values[0])
        points.now = min(values[0], points.full)

    return Family(names, POINTS, get, store)


def _has_own_structure(unit: Unit, location: Location) -> bool:
    is_hull = anatomy.has_vehicle_structure(unit) and location is not Location.BODY
    return is_hull or location in anatomy.LOCATIONS[UnitKind.MECH]


def _set_tons(stats: Stats, tons: int) -> None:
    if stats.unit.tons not in (0, tons):
        for section in stats.unit.sections.values():
            section.structure = Track()  # So that it is looked up anew.
    stats.unit.tons = tons


def _clear(unit: Unit, location: Location, part: Part) -> None:
    items = {slot.item for slot in anatomy.slots_of(unit, [location]) if slot.part is part}
    for section in unit.sections.values():
        section.slots = [slot for slot in section.slots if not slot.item or slot.item not in items]
    unit.mounts = [each for each in unit.mounts if each.item not in items]
    unit.bins = [each for each in unit.bins if each.item not in items]


def _set_weapons(stats: Stats, word: Word, names: tuple[str, ...]) -> None:
    _clear(stats.unit, at := LOCATION.read(word), Part.WEAPON)
    stats.unit.mounts += [Mount(0, name, at) for name in names if fold(name) not in _NOTHING]


def _set_ammunition(stats: Stats, word: Word, names: tuple[str, ...]) -> None:
    _clear(stats.unit, at := LOCATION.read(word), Part.AMMO)
    stats.unit.bins += [Bin(0, name, at) for name in names if fold(name) not in _NOTHING]


def _by_location(attribute: str) -> Callable[[Stats], dict[str, Fact]]:
    def get(stats: Stats) -> dict[str, Fact]:
        things = getattr(stats.unit, attribute)
        return {
            anatomy.key_of(stats.unit, at): [each.weapon for each in things if each.location is at]
            for at in dict.fromkeys(each.location for each in things)
        }

    return get


def _gear(stats: Stats) -> dict[str, Fact]:
    found: dict[str, Fact] = {}
    for at, section in stats.unit.sections.items():
        gears = dict.fromkeys(gear_named(slot.name) for slot in section.slots)
        if names := [gear.value for gear in gears if gear]:
            found[anatomy.key_of(stats.unit, at)] = names
    return found


def _set_gear(stats: Stats, word: Word, names: tuple[str, ...]) -> None:
    section = stats.unit.sections.setdefault(LOCATION.read(word), Section())
    section.slots = [slot for slot in section.slots if not gear_named(slot.name)]
    for gear in (GEAR.read(Word(name)) for name in names if fold(name) not in _NOTHING):
        part = Part.CASE if gear in (Gear.CASE, Gear.CASE_II) else Part.OTHER
        section.slots.append(CriticalSlot(part, name=gear.value))


def _jammed(stats: Stats) -> dict[str, Fact]:
    return {anatomy.key_of(stats.unit, m.location): True for m in stats.unit.mounts if m.jammed}


def _set_jammed(stats: Stats, word: Word, is_jammed: bool) -> None:
    """`jammed.turret:no` frees the weapons there, and a turret that is not locked for good."""
    unit, at = stats.unit, LOCATION.read(word)
    for mount in unit.mounts:
        mount.jammed = is_jammed if mount.location is at else mount.jammed
    if at in anatomy.TURRETS:
        for_good = {VehicleCritical.TURRET_LOCK, VehicleCritical.ENGINE} & set(unit.vehicle_hits)
        unit.turret_stuck = is_jammed or bool(for_good)


def _criticals(stats: Stats) -> dict[str, Fact]:
    parts = {slot.part for slot in anatomy.slots_of(stats.unit) if slot.hit}
    return {part.value: anatomy.hits(stats.unit, part) for part in sorted(parts)}


def _set_criticals(stats: Stats, word: Word, hits: int) -> None:
    """`crit.gyro:1`, or within one location `crit.la.hand:1`."""
    where, _, name = word.text.rpartition(".")
    part = anatomy.PART.read(Word(name))
    within = [LOCATION.read(Word(where))] if where else None
    slots = [slot for slot in anatomy.slots_of(stats.unit, within) if slot.part is part]
    if hits > len(slots):
        raise Refusal(say("unit.too_few_slots", part=say(f"part.{part}"), count=len(slots)), word)
    for index, slot in enumerate(sorted(slots, key=lambda slot: not slot.hit)):
        slot.hit = index < hits


def _set_group(stats: Stats, word: Word, weapons: str) -> None:
    groups = stats.unit.groups
    groups[fold(NAME.read(word))] = weapons
    if fold(weapons) in _NOTHING:
        del groups[fold(word.text)]
    if len(groups) > MOST_NAMED:
        raise Refusal(say("too_many_named", most=MOST_NAMED), word)


def _number(names: str, path: str, most: int = 99) -> Field[Any, int]:
    return stat(names, Number(0, most), path)


UNIT_VALUES: Fields[Stats] = [
    stat("art kind", KIND, "unit.kind", bare=True),
    Field("tonnen tons", TONS, lambda stats: stats.unit.tons, _set_tons),
    stat("vierbeiner quad", SWITCH, "unit.quad"),
    stat("clan", SWITCH, "unit.clan"),
    _number("gehen walk schub thrust", "unit.walk"),
    _number("springen jump", "unit.jump"),
    _number("reaktor engine", "unit.engine", 1000),
    _number("wärmetauscher sinks wt", "unit.sinks", 200),
    stat("doppelte double", SWITCH, "unit.double_sinks"),
    _number("kühlung cooling", "unit.cooling", 999),
    stat("hitze heat", HEAT_LEVEL, "now.heat"),
    stat("stillgelegt shutdown", SWITCH, "now.shut_down"),
    stat("haltung posture", POSTURE, "now.posture", bare=True),
    stat("mw tn", TARGET_NUMBER, "unit.target_number"),
    stat("flak anti-air", SWITCH, "unit.anti_air"),
    _points("panzerung armor armour", "armor"),
    _points("rücken rear", "rear"),
    _points("struktur structure", "structure"),
    Family("waffen weapons", NAMES, _by_location("mounts"), _set_weapons),
    Family("munition ammo", NAMES, _by_location("bins"), _set_ammunition),
    Family("ausrüstung gear", NAMES, _gear, _set_gear),
    Family("krit crit", Number(0, 24), _criticals, _set_criticals),
    Family("klemmt jammed", SWITCH, _jammed, _set_jammed),
    Family("gruppe group", TEXT, lambda stats: stats.unit.groups, _set_group),
    *track("si", "unit.integrity"),
    _number("höhe altitude", "now.altitude"),
    stat("antrieb drive", DRIVE, "unit.drive"),
    stat("verbrenner combustion", SWITCH, "unit.burns_fuel"),
    stat("groß large", SWITCH, "unit.large"),
    *track("soldaten troopers", "unit.troopers"),
    stat("bewaffnung arms", SMALL_ARMS, "unit.small_arms"),
    stat("deckung cover", COVER, "now.cover"),
    stat("locker loose", SWITCH, "now.loose"),
]
