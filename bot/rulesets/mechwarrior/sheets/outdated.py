"""Equipment that had no rules when its sheet was imported, and has some now."""

from collections.abc import Iterator

from bot.arguments.names import listing
from bot.combat.rules import ChannelRules
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.sheets.megamek_names import MegaMekName, MegaMekNames
from bot.rulesets.mechwarrior.state import CriticalSlot, Part, Unit
from bot.rulesets.mechwarrior.weapons import weapon_by_id
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Value


def known_today(rules: ChannelRules, unit: Unit, slot: CriticalSlot) -> MegaMekName | None:
    """What a slot that holds only a name would be imported as today."""
    if slot.part is not Part.OTHER or not slot.name:
        return None
    known = MegaMekNames(rules, clan=unit.clan).find(slot.name)
    return known if known and (known.is_ammunition or weapon_by_id(rules, known.weapon)) else None


def notes(rules: ChannelRules, unit: Unit) -> Iterator[Value]:
    """Such a sheet lacks what only the file knows: which way a gun faces, and the kind of CASE."""
    slots = anatomy.slots_of(unit)
    if names := [slot.name or "" for slot in slots if known_today(rules, unit, slot)]:
        yield say("mtf.import_again", names=listing(list(dict.fromkeys(names))))
    if any(slot.part is Part.CASE and not slot.name for slot in slots):
        yield say("mtf.which_case")
