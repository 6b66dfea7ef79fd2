"""Importing a 'Mech from MegaMek. Weapons are built from the slots, not from the file's list."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from bot.arguments import fold
from bot.arguments.names import listing
from bot.combat.importers import Imported, Importer, Upload
from bot.combat.rules import ChannelRules, Table
from bot.combat.state import Track
from bot.rulesets.mechwarrior.figures import Natural
from bot.rulesets.mechwarrior.sheets import anatomy, mtf
from bot.rulesets.mechwarrior.sheets.building import new_item
from bot.rulesets.mechwarrior.state import (
    Bin,
    CriticalSlot,
    Location,
    Mount,
    Part,
    Section,
    Stats,
    Unit,
    UnitKind,
)
from bot.rulesets.mechwarrior.weapons import WEAPONS, Weapon, WeaponFamily
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal, Value

SUPERHEAVY_ABOVE = 100

_SUFFIX = re.compile(r"\s*(\((r|t|omnipod|armored|split|f[lr]|r[lr])\)|:size:\S*)", re.IGNORECASE)
#: Tried in order on the folded name.
_PARTS = {
    Part.CASE: r"^(is|cl|clan)?(prototype)?case",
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
#: By key, the words that name a type whose special rules are left to the GM.
_SPECIAL_TYPES = {
    "armor": (
        "hardened",
        "reactive",
        "reflective",
        "lamellor",
        "stealth",
        "patchwork",
        "ballistic",
    ),
    "structure": ("reinforced", "composite"),
    "gyro": ("heavyduty", "none"),
    "cockpit": ("torso", "interface"),
}


class Alias(Struct, frozen=True):
    name: str
    weapon: str
    kind: Literal["weapon", "ammo", "cluster_ammo"]
    shots: Natural = 0


ALIASES = Table(say, "mech.megamek", Alias, "megamek.csv")


class MegaMek(Importer[Stats, mtf.Blueprint]):
    def recognises(self, upload: Upload) -> bool:
        return upload.name.lower().endswith((".mtf", ".blk")) or mtf.looks_like_one(upload.text)

    def parse(self, upload: Upload) -> mtf.Blueprint:
        if "<unittype>" in upload.text.lower():
            raise Refusal(say("mtf.not_a_mech"))
        return mtf.parse(upload.text)

    def build(self, rules: ChannelRules, parsed: mtf.Blueprint) -> Imported[Stats]:
        unit = _Fitter(rules, parsed).fit()
        return Imported(parsed.name, Stats(unit), list(_notes(parsed, unit)))

    def update(self, earlier: Stats, imported: Stats) -> Stats:
        imported.person, imported.pilot = earlier.person, earlier.pilot
        imported.pilot_sheet = earlier.pilot_sheet
        imported.unit.groups = earlier.unit.groups
        imported.unit.target_number = earlier.unit.target_number
        return imported


class _Fitter:
    def __init__(self, rules: ChannelRules, blueprint: mtf.Blueprint) -> None:
        self.blueprint = blueprint
        self.weapons = {weapon.id: weapon for weapon in rules.rows(WEAPONS)}
        known = (alias for alias in rules.rows(ALIASES) if alias.weapon in self.weapons)
        self.aliases = {fold(alias.name): alias for alias in known}
        #: The slots of each kind of weapon, by location and by whether they face the rear.
        self.guns: defaultdict[tuple[Weapon, Location, bool], list[CriticalSlot]] = defaultdict(
            list
        )
        self.unit = Unit(
            UnitKind.MECH,
            blueprint.tons,
            blueprint.quad,
            clan=blueprint.says("techbase", "clan") and not blueprint.says("techbase", "ischassis"),
            walk=min(99, blueprint.number("walkmp")),
            jump=min(99, blueprint.number("jumpmp")),
            engine=blueprint.number("engine"),
            sinks=min(200, blueprint.number("heatsinks")),
            double_sinks=blueprint.says("heatsinks", "double", "laser"),
        )

    def fit(self) -> Unit:
        for at, lines in self.blueprint.slots.items():
            front, rear = self.blueprint.armor[at], self.blueprint.rear.get(at, 0)
            self.unit.sections[at] = Section(Track(front, front), Track(rear, rear))
            for piece in (piece for line in lines for piece in line.split("|")[:2]):
                self._add_slot(at, piece)
        self._mount_weapons()
        return self.unit

    def _size(self, slots: int) -> int:
        return (slots + 1) // 2 if self.unit.tons > SUPERHEAVY_ABOVE else slots

    def _add_slot(self, at: Location, line: str) -> None:
        name = _SUFFIX.sub("", line).strip()
        slots, alias = self.unit.sections[at].slots, self._alias(name)
        if alias is None:
            folded = fold(name)
            part = next((p for p, form in _PARTS.items() if re.search(form, folded)), Part.OTHER)
            named = name if part in (Part.OTHER, Part.FILLER) else None
            slots.append(CriticalSlot(part, self._item_of(part, folded, slots), named))
        elif alias.kind == "weapon":
            slots.append(CriticalSlot(Part.WEAPON))
            self.guns[self.weapons[alias.weapon], at, "(r)" in line.lower()].append(slots[-1])
        else:
            item, shots = new_item(self.unit), Track(alias.shots, alias.shots)
            slots.append(CriticalSlot(Part.AMMO, item))
            self.unit.bins.append(Bin(item, alias.weapon, at, shots, alias.kind == "cluster_ammo"))

    def _alias(self, name: str) -> Alias | None:
        """A name may lack its technology, and ammunition may end in a special munition."""
        words = name.split()
        shorter = (" ".join(words[:n]) for n in range(len(words) - 1, 0, -1))
        names = [name, *(each for each in shorter if "ammo" in each.lower())]
        prefixes = ("", "clan" if self.unit.clan else "is")
        keys = (fold(prefix + each) for each in names for prefix in prefixes)
        return next((self.aliases[key] for key in keys if key in self.aliases), None)

    def _item_of(self, part: Part, name: str, earlier: list[CriticalSlot]) -> int | None:
        """Heat sinks and jump jets can fill several slots, and are lost as one."""
        if part not in (Part.HEAT_SINK, Part.JUMP_JET):
            return None
        is_clan = name.startswith("cl") or (self.unit.clan and not name.startswith("is"))
        size = 2 if "improved" in name or "laser" in name else 1
        size = self._size((2 if is_clan else 3) if "double" in name else size)
        items = [slot.item for slot in earlier if slot.part is part]
        return items[-1] if items and items.count(items[-1]) < size else new_item(self.unit)

    def _mount_weapons(self) -> None:
        for (weapon, at, rear), slots in self.guns.items():
            while len(slots) >= (size := self._size(weapon.slots)):
                self._mount(weapon, at, rear, slots[:size])
                del slots[:size]
        # What is left over belongs to weapons that are split between two locations.
        for (weapon, at, rear), slots in sorted(self.guns.items(), key=lambda g: -len(g[1])):
            own, slots[:] = slots[:], []
            for (other, there, _), rest in self.guns.items():
                touches = anatomy.INWARD.get(at) is there or anatomy.INWARD.get(there) is at
                if own and other is weapon and touches:
                    lacking = self._size(weapon.slots) - len(own)
                    own += rest[:lacking]
                    del rest[:lacking]
            if own:
                self._mount(weapon, at, rear, own)

    def _mount(self, weapon: Weapon, at: Location, rear: bool, slots: list[CriticalSlot]) -> None:
        item = new_item(self.unit)
        for slot in slots:
            slot.item = item
        guided = any(_is_artemis(slot) for slot in self.unit.sections[at].slots)
        artemis = guided and weapon.family in (WeaponFamily.LRM, WeaponFamily.SRM)
        self.unit.mounts.append(Mount(item, weapon.id, at, rear, artemis))


def _is_artemis(slot: CriticalSlot) -> bool:
    return fold(slot.name or "").endswith("artemisiv")


def _notes(blueprint: mtf.Blueprint, unit: Unit) -> Iterator[Value]:
    others = (slot for slot in anatomy.slots_of(unit) if slot.part is Part.OTHER)
    if unknown := [slot.name for slot in others if slot.name and not _is_artemis(slot)]:
        yield say("mtf.unknown_gear", names=listing(list(dict.fromkeys(unknown))))
    if blueprint.says("config", "lam", "quadvee"):
        yield say("mtf.converts", config=blueprint.values["config"])
    for key, special in _SPECIAL_TYPES.items():
        if blueprint.says(key, *special):
            yield say("mtf.plain_points", key=key.title(), type=blueprint.values[key])
