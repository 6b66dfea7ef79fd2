"""Completing a record sheet from what was typed or imported."""

import re
from itertools import count
from math import ceil
from typing import Annotated

from msgspec import Meta, Struct

from bot.arguments import Word
from bot.combat.rules import ChannelRules, Table
from bot.combat.state import Track
from bot.rulesets.mechwarrior.figures import Positive, band, require_any
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.sheets.gear import gear_named, guides
from bot.rulesets.mechwarrior.state import Bin, CriticalSlot, Mount, Part, Section, Unit, UnitKind
from bot.rulesets.mechwarrior.state import Location as At
from bot.rulesets.mechwarrior.weapons import WEAPONS, Weapon, arsenal, read_weapons
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal

MOST_SLOTS, MOST_ITEMS = 100, 150
#: Behind a typed name: `(r)` or `(h)` for a rear mount, `(c)` for cluster rounds.
_MARK = re.compile(r"\s*\(([rhc])\)$", re.IGNORECASE)
_FIXED_PARTS = {
    At.HEAD: [Part.LIFE_SUPPORT, Part.SENSORS, Part.COCKPIT, Part.SENSORS, Part.LIFE_SUPPORT],
    At.CENTRE_TORSO: [*[Part.ENGINE] * 3, *[Part.GYRO] * 4, *[Part.ENGINE] * 3],
}


class Structure(Struct, frozen=True):
    tons: Annotated[int, Meta(ge=1, le=1000)]
    head: Positive
    centre_torso: Positive
    side_torso: Positive
    arm: Positive
    leg: Positive

    @property
    def least(self) -> int:
        return self.tons


STRUCTURE = Table(say, "mech.structure", Structure, "structure.csv", require_any)


def new_item(unit: Unit) -> int:
    used = {slot.item for slot in anatomy.slots_of(unit)}
    used |= {mount.item for mount in unit.mounts} | {each.item for each in unit.bins}
    return next(number for number in count(1) if number not in used)


def respell_weapons(rules: ChannelRules, unit: Unit) -> None:
    """An edited file may have a weapon's id in other letter case."""
    ids = [weapon.id for weapon in rules.rows(WEAPONS)]
    parts: list[Mount | Bin] = [*unit.mounts, *unit.bins]
    for part in (each for each in parts if each.weapon not in ids):
        part.weapon = next(
            (known for known in ids if known.lower() == part.weapon.lower()), part.weapon
        )


def complete(rules: ChannelRules, unit: Unit) -> None:
    unit.kind = unit.kind or _implied_kind(unit)
    if unit.kind is None and (unit.sections or unit.mounts or unit.bins):
        raise Refusal(say("unit.needs_tons"))
    used = {*unit.sections, *(m.location for m in unit.mounts), *(b.location for b in unit.bins)}
    for location in sorted(used):
        if location in anatomy.OPTIONAL_LOCATIONS.get(unit.kind or UnitKind.PERSON, ()):
            unit.sections.setdefault(location, Section())
        anatomy.require_location(unit, location)
    for location in anatomy.LOCATIONS.get(unit.kind or UnitKind.PERSON, ()):
        unit.sections.setdefault(location, Section())
    if unit.kind is UnitKind.MECH:
        _build_frame(rules, unit)
    elif unit.kind is UnitKind.VEHICLE:
        _build_hull(unit)
    _fit_typed_gear(rules, unit)
    for track in (*anatomy.tracks_of(unit), *(each.shots for each in unit.bins)):
        track.full = max(0, track.full)
        track.now = max(0, min(track.now, track.full))
    for location in unit.sections:
        if anatomy.is_lost(unit, location):
            destroy(unit, location)


def _implied_kind(unit: Unit) -> UnitKind | None:
    if unit.troopers.full:
        return UnitKind.INFANTRY
    for kind in (UnitKind.AIRCRAFT, UnitKind.VEHICLE):
        if set(unit.sections) & set(anatomy.LOCATIONS[kind]):
            return kind
    return UnitKind.MECH if unit.tons else None


def _build_frame(rules: ChannelRules, unit: Unit) -> None:
    if not unit.tons:
        raise Refusal(say("unit.needs_tons"))
    row = band(rules.rows(STRUCTURE), unit.tons)
    body = dict.fromkeys(anatomy.TORSOS, row.side_torso)
    body |= {At.HEAD: row.head, At.CENTRE_TORSO: row.centre_torso}
    for location, section in unit.sections.items():
        is_leg = location in anatomy.legs_of(unit)
        points = body.get(location, row.leg if is_leg else row.arm)
        if not section.structure.full:
            section.structure = Track(points, points)
        is_bare = all(gear_named(slot.name) for slot in section.slots)
        if is_bare and location not in (At.LEFT_TORSO, At.RIGHT_TORSO):
            limb = anatomy.LEG_ACTUATORS if is_leg else anatomy.ARM_ACTUATORS
            section.slots[:0] = [CriticalSlot(part) for part in _FIXED_PARTS.get(location, limb)]


def _build_hull(unit: Unit) -> None:
    """A vehicle with `si:` has that one structure; else its tonnage gives each location one."""
    points = 0 if unit.integrity.full else ceil(unit.tons / 10)
    for location, section in unit.sections.items():
        if location is not At.BODY and not (points and section.structure.full):
            section.structure = Track(points, points)


def _fit_typed_gear(rules: ChannelRules, unit: Unit) -> None:
    """Look up and give slots to the gear that has none, and so still bears its typed name."""
    fitted = {slot.item for slot in anatomy.slots_of(unit)}
    mounts = [each for each in unit.mounts if each.item not in fitted]
    bins = [each for each in unit.bins if each.item not in fitted]
    unit.mounts = [each for each in unit.mounts if each.item in fitted]
    unit.bins = [each for each in unit.bins if each.item in fitted]
    for mount in mounts:
        weapons, mark = _read(rules, unit, mount.weapon)
        for weapon in weapons:
            item = _take_slots(unit, mount.location, Part.WEAPON, weapon.slots)
            new = Mount(item, weapon.mounted_as, mount.location, rear=mark in ("r", "h"))
            new.one_shot, new.artemis = weapon.one_shot, guides(unit, weapon, mount.location)
            unit.mounts.append(new)
    for each in bins:
        weapons, mark = _read(rules, unit, each.weapon)
        for weapon in weapons:
            if not weapon.shots_per_ton:
                raise Refusal(say("unit.no_ammunition_needed", weapon=weapon))
            item = _take_slots(unit, each.location, Part.AMMO, 1)
            shots = Track(weapon.shots_per_ton, weapon.shots_per_ton)
            unit.bins.append(Bin(item, weapon.id, each.location, shots, cluster=mark == "c"))


def _read(rules: ChannelRules, unit: Unit, typed: str) -> tuple[list[Weapon], str]:
    mark = _MARK.search(typed)
    words = [Word(text) for text in _MARK.sub("", typed).split()]
    return read_weapons(words, (), arsenal(rules, clan=unit.clan)), mark[1].lower() if mark else ""


def _take_slots(unit: Unit, location: At, part: Part, slots: int) -> int:
    item, section = new_item(unit), unit.sections[location]
    section.slots += [CriticalSlot(part, item) for _ in range(slots)]
    if len(section.slots) > MOST_SLOTS or item > MOST_ITEMS:
        raise Refusal(say("unit.too_full", location=anatomy.place(unit, location)))
    return item


def destroy(unit: Unit, location: At) -> None:
    """Wreck a location and all in it. A side torso takes its arm with it."""
    section = unit.sections[location]
    section.armor.now = section.rear.now = section.structure.now = 0
    for slot in section.slots:
        slot.hit = slot.part not in (Part.CASE, Part.FILLER)
    for each in unit.bins:
        if each.location is location:
            each.shots.now = 0
    for arm in anatomy.ARMS:
        if anatomy.INWARD[arm] is location:
            destroy(unit, arm)
