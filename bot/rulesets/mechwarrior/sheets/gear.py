"""Equipment that has rules but is no weapon. It is known by the name on its slots."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache

from bot.arguments import Choice, fold
from bot.rulesets.mechwarrior.sheets.anatomy import slots_of
from bot.rulesets.mechwarrior.state import CriticalSlot, Location, Unit
from bot.rulesets.mechwarrior.weapons import Weapon, WeaponFamily


class Gear(StrEnum):
    TARGETING_COMPUTER = "targeting_computer"
    MASC = "masc"
    CASE = "case"
    CASE_II = "case_ii"
    ARTEMIS = "artemis"
    AMS = "ams"
    LASER_AMS = "laser_ams"
    HATCHET = "hatchet"
    SWORD = "sword"


GEAR = Choice(
    {
        "zielcomputer targeting-computer": Gear.TARGETING_COMPUTER,
        "masc": Gear.MASC,
        "case": Gear.CASE,
        "case2 case2 case-ii": Gear.CASE_II,
        "artemis": Gear.ARTEMIS,
        "raketenabwehr ams": Gear.AMS,
        "laser-raketenabwehr laser-ams": Gear.LASER_AMS,
        "beil hatchet": Gear.HATCHET,
        "schwert sword": Gear.SWORD,
    }
)
_NAME = re.compile(r"(?:is|clan|cl)?(.*?)(?:iv)?")
_BY_NAME = {
    **{fold(gear): gear for gear in Gear},
    **dict.fromkeys(("antimissilesystem", "antimissilesys"), Gear.AMS),
    **dict.fromkeys(("laserantimissilesystem", "laserantimissilesys"), Gear.LASER_AMS),
}


@lru_cache(maxsize=1024)
def gear_named(name: str | None) -> Gear | None:
    """By its own value or by MegaMek's name, such as `ISTargeting Computer`."""
    bare = _NAME.fullmatch(fold(name or ""))
    return _BY_NAME.get(bare[1]) if bare else None


def slots_with(
    unit: Unit, gear: Gear, within: Iterable[Location] | None = None
) -> list[CriticalSlot]:
    return [slot for slot in slots_of(unit, within) if gear_named(slot.name) is gear]


def has_working(unit: Unit, gear: Gear, within: Iterable[Location] | None = None) -> bool:
    """One hit on any of its slots puts it out."""
    slots = slots_with(unit, gear, within)
    return bool(slots) and not any(slot.hit for slot in slots)


def is_clan_made(unit: Unit, folded_name: str) -> bool:
    return folded_name.startswith("cl") or (unit.clan and not folded_name.startswith("is"))


def guides(unit: Unit, weapon: Weapon, location: Location) -> bool:
    """Whether an Artemis system there serves such a launcher."""
    fits = weapon.family in (WeaponFamily.LRM, WeaponFamily.SRM)
    return fits and bool(slots_with(unit, Gear.ARTEMIS, [location]))
