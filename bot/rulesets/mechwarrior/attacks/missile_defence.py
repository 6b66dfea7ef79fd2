"""Anti-missile systems. Each takes on one flight of missiles a round, the first that hits."""

from dataclasses import dataclass

from bot.arguments import fold
from bot.combat.checks import about
from bot.rulesets.mechwarrior.battle import Battle, MechFighter
from bot.rulesets.mechwarrior.damage import heat
from bot.rulesets.mechwarrior.figures import figure
from bot.rulesets.mechwarrior.sheets import anatomy, gear
from bot.rulesets.mechwarrior.sheets.gear import Gear
from bot.rulesets.mechwarrior.state import CriticalSlot, Location, Side, Unit, UnitKind
from bot.rulesets.mechwarrior.weapons import INTERCEPTED, Weapon
from bot.rulesets.mechwarrior.wording import say

#: What its bins are stored under.
AMMUNITION = "AMS"


@dataclass(frozen=True, slots=True)
class _System:
    key: str
    #: The name of its figure for heat.
    kind: str


def _covers(at: Location, slot: CriticalSlot, side: Side) -> bool:
    return at in anatomy.TURRETS or (slot.rear or at in anatomy.FACING_BACK) == (side is Side.REAR)


def _systems(unit: Unit, side: Side) -> list[_System]:
    """Those that work and face the attack."""
    found = []
    for at in unit.sections:
        for which in (Gear.LASER_AMS, Gear.AMS):
            slots, kind, size = gear.slots_with(unit, which, [at]), "ams", 1
            if which is Gear.LASER_AMS and slots:
                is_clan = gear.is_clan_made(unit, fold(slots[0].name or ""))
                kind = "clan_laser_ams" if is_clan else "laser_ams"
                size = 2 if unit.kind is UnitKind.MECH and not is_clan else 1
            found += [
                _System(f"{at}.{which}.{first}", kind)
                for first in range(0, len(slots), size)
                if not any(slot.hit for slot in slots[first : first + size])
                if _covers(at, slots[first], side)
            ]
    return found


def engage(battle: Battle, target: MechFighter | None, weapon: Weapon | None, side: Side) -> bool:
    """Fire one of the target's systems if it can, at its cost in heat and ammunition."""
    if target is None or weapon is None or weapon.family not in INTERCEPTED:
        return False
    unit, now = target.stats.unit, target.stats.now
    bins = [each for each in unit.bins if each.weapon == AMMUNITION]
    feeding = next((each for each in bins if each.shots.now), None)
    ready = (each for each in _systems(unit, side) if each.key not in now.round.ams_fired)
    system = next((each for each in ready if each.kind != "ams" or feeding or not bins), None)
    if system is None or now.shut_down:
        return False
    now.round.ams_fired.append(system.key)
    heat.add_heat(target.stats, figure(battle.rules, f"{system.kind}_heat"))
    if feeding and system.kind == "ams":
        feeding.shots.now -= 1
    battle.report.add(about(target, say("attack.ams", weapon=weapon)))
    return True
