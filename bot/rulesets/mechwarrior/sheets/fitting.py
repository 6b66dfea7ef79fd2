"""Fitting the equipment that a MegaMek file lists into a unit."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from bot.arguments import fold
from bot.arguments.names import listing
from bot.combat.rules import ChannelRules
from bot.rulesets.mechwarrior.sheets import anatomy, gear
from bot.rulesets.mechwarrior.sheets.completion import new_item
from bot.rulesets.mechwarrior.sheets.megamek_names import Listed, MegaMekNames
from bot.rulesets.mechwarrior.state import CriticalSlot, Location, Mount, Part, Unit, UnitKind
from bot.rulesets.mechwarrior.weapons import WEAPONS, Weapon, WeaponFamily
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Value

SUPERHEAVY_ABOVE = 100

#: Tried in order on the folded name.
_PARTS = {
    Part.CASE: r"^(is|cl|clan)?(prototype)?case(?!less)",
    Part.FILLER: r"endo|ferro|stealth|reactive|reflective|glazed|triplestrength|^(is)?tsm$"
    r"|heatdissipating|impactresistant|ballisticreinforced|antipenetrative|^reinforced$",
    Part.ENGINE: r"engine$",
    Part.GYRO: r"gyro$",
    Part.COCKPIT: r"cockpit$",
    Part.SENSORS: r"^sensors$",
    Part.LIFE_SUPPORT: r"^lifesupport$",
    Part.SHOULDER: r"^shoulder",
    Part.UPPER_ARM: r"^upperarm",
    Part.LOWER_ARM: r"^lowerarm",
    Part.HAND: r"^hand(actuator)?$",
    Part.HIP: r"^hip(actuator)?$",
    Part.UPPER_LEG: r"^upperleg",
    Part.LOWER_LEG: r"^lowerleg",
    Part.FOOT: r"^foot",
    Part.HEAT_SINK: r"^(?!.*radical).*heatsink",
    Part.JUMP_JET: r"jumpjet",
}
_NAMED_PARTS = (Part.OTHER, Part.FILLER, Part.CASE)


class _Gun(NamedTuple):
    weapon: Weapon
    location: Location
    listed: Listed
    one_shot: bool


class Fitter:
    """A 'Mech's file has a line for each slot; any other has one for each piece."""

    def __init__(self, rules: ChannelRules, unit: Unit) -> None:
        self._unit = unit
        self._weapons = {weapon.id: weapon for weapon in rules.rows(WEAPONS)}
        self._names = MegaMekNames(rules, clan=unit.clan)
        self._guns: defaultdict[_Gun, list[CriticalSlot]] = defaultdict(list)

    def add(self, at: Location, line: str) -> None:
        listed, slots = Listed.read(line), self._unit.sections[at].slots
        known = self._names.find(listed.name)
        if known and known.is_ammunition:
            slots.append(CriticalSlot(Part.AMMO, item := new_item(self._unit)))
            self._unit.bins.append(known.full_bin(item, at))
        elif known and (weapon := self._weapons.get(known.weapon)):
            slots.append(CriticalSlot(Part.WEAPON))
            one_shot = weapon.one_shot or known.kind == "one_shot"
            facing = Listed("", listed.rear, listed.turret)  # Files mix the names of one weapon.
            self._guns[_Gun(weapon, at, facing, one_shot)].append(slots[-1])
        else:
            folded = fold(listed.name)
            part = next((p for p, form in _PARTS.items() if re.search(form, folded)), Part.OTHER)
            name = listed.name if part in _NAMED_PARTS else None
            item_of_part = self._item_of(part, folded, slots)
            slots.append(CriticalSlot(part, item_of_part, name, rear=listed.rear))

    def _size(self, slots: int) -> int:
        if self._unit.kind is not UnitKind.MECH:
            return 1
        return (slots + 1) // 2 if self._unit.tons > SUPERHEAVY_ABOVE else slots

    def _item_of(self, part: Part, name: str, earlier: list[CriticalSlot]) -> int | None:
        """Heat sinks and jump jets can fill several slots, and are lost as one."""
        if part not in (Part.HEAT_SINK, Part.JUMP_JET):
            return None
        size = 2 if "improved" in name or "laser" in name else 1
        if "double" in name:
            size = 2 if gear.is_clan_made(self._unit, name) else 3
        items = [slot.item for slot in earlier if slot.part is part]
        has_room = items and items.count(items[-1]) < self._size(size)
        return items[-1] if has_room else new_item(self._unit)

    def mount_weapons(self) -> None:
        """Call it once everything is added."""
        for gun, slots in self._guns.items():
            while len(slots) >= (size := self._size(gun.weapon.slots)):
                self._mount(gun, slots[:size])
                del slots[:size]
        # What is left over belongs to weapons that are split between two locations.
        for gun, slots in sorted(self._guns.items(), key=lambda entry: -len(entry[1])):
            own, slots[:] = slots[:], []
            for other, rest in self._guns.items():
                here, there = gun.location, other.location
                touches = anatomy.INWARD.get(here) is there or anatomy.INWARD.get(there) is here
                if own and other.weapon is gun.weapon and touches:
                    lacking = self._size(gun.weapon.slots) - len(own)
                    own += rest[:lacking]
                    del rest[:lacking]
            if own:
                self._mount(gun, own)

    def _mount(self, gun: _Gun, slots: list[CriticalSlot]) -> None:
        mount = Mount(new_item(self._unit), gun.weapon.id, gun.location, gun.listed.rear)
        mount.turret, mount.one_shot = gun.listed.turret, gun.one_shot
        mount.artemis = gear.guides(self._unit, gun.weapon, gun.location)
        for slot in slots:
            slot.item = mount.item
        self._unit.mounts.append(mount)

    def notes(self) -> Iterator[Value]:
        """What the bot leaves to the GM."""
        others = (slot.name for slot in anatomy.slots_of(self._unit) if slot.part is Part.OTHER)
        if unknown := [name for name in others if name and not gear.gear_named(name)]:
            yield say("mtf.unknown_gear", names=listing(list(dict.fromkeys(unknown))))
        for family in (WeaponFamily.ARTILLERY, WeaponFamily.TORPEDO):
            if any(gun.weapon.family is family for gun in self._guns):
                yield say(f"mtf.{family}")
