"""Critical hits on a 'Mech: how many, which slots, and what that does."""

from dataclasses import dataclass

from msgspec import Struct

from bot.arguments import Choice
from bot.combat.modifiers import Modifier, total
from bot.combat.rules import ChannelRules, Setting, Table
from bot.dice import Dice, Throw
from bot.rulesets.mechwarrior.attacks.strikes import per_step
from bot.rulesets.mechwarrior.battle import Battle, Combatant
from bot.rulesets.mechwarrior.figures import Signed, band, figure, modifier, require_any
from bot.rulesets.mechwarrior.questions import Jolt
from bot.rulesets.mechwarrior.rules import CRITICAL_ROLL, GAUSS_SWITCH, GLANCING
from bot.rulesets.mechwarrior.state import Bin, Location, Part, Slot, Unit
from bot.rulesets.mechwarrior.units import anatomy
from bot.rulesets.mechwarrior.weapons import Family, Few, weapon_by_id, weapon_name
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Joined, Value

AS_WRITTEN = Setting(
    say,
    "mech.krit mech.crit-mode",
    Choice({"wörtlich literal a": True, "umgekehrt reversed b": False}),
    True,
    rule=CRITICAL_ROLL,
)


class CriticalRow(Struct, frozen=True):
    least: Signed
    hits: Few = 0
    tears_off: bool = False


CRITICALS = Table(say, "mech.criticals", CriticalRow, "criticals.csv", require_any)


@dataclass(frozen=True, slots=True)
class Explosion:
    what: Value
    location: Location
    damage: int
    #: Only ammunition reaches the hexes around.
    is_ammunition: bool = False


@dataclass(frozen=True, slots=True)
class CriticalRoll:
    modifiers: tuple[Modifier, ...]
    rows: tuple[CriticalRow, ...]

    def decide(self, dice: Dice) -> tuple[Throw, CriticalRow]:
        throw = dice.throw(2, 6, "critical")
        return throw, band(self.rows, throw.total + total(self.modifiers))


def critical_roll(rules: ChannelRules, internal: int, *, glancing: bool) -> CriticalRoll:
    changes = []
    if rules.on(CRITICAL_ROLL):
        sign = 1 if rules.get(AS_WRITTEN) else -1
        steps = per_step(rules, "internal_per_crit_step", internal)
        changes += [
            Modifier(sign * figure(rules, "crit_bonus"), say("modifier.house_rule"), CRITICAL_ROLL),
            Modifier(-sign * steps, say("modifier.internal", damage=internal), CRITICAL_ROLL),
        ]
    if glancing:
        changes.append(modifier(rules, "glancing_crit", GLANCING))
    return CriticalRoll(tuple(changes), rules.rows(CRITICALS))


def roll_critical(battle: Battle, victim: Combatant, roll: CriticalRoll) -> CriticalRow:
    throw, row = roll.decide(battle.dice_of(victim))
    steps = battle.report.steps(roll.modifiers, victim.stats_visible_to)
    reached = throw.total + total(roll.modifiers)
    line = say("critical.rolled", dice=Joined((throw, steps)), total=reached, hits=row.hits)
    battle.report.working(line, audience=victim.stats_visible_to)
    return row


def _open_slots(unit: Unit, location: Location) -> list[Slot]:
    slots = unit.sections[location].slots
    return [slot for slot in slots if not slot.hit and slot.part not in (Part.CASE, Part.FILLER)]


def strike_slots(
    battle: Battle, victim: Combatant, location: Location, count: int, aimed: Part | None = None
) -> list[Explosion]:
    """The hits move inward from a location that has nothing left to hit."""
    unit, explosions = victim.stats.unit, []
    while not _open_slots(unit, location) and location in anatomy.INWARD:
        location = anatomy.INWARD[location]
    for _ in range(count):
        if not (slots := _open_slots(unit, location)):
            break
        slots, aimed = [slot for slot in slots if slot.part is aimed] or slots, None
        number = battle.dice_of(victim).die(len(slots), "slot") if len(slots) > 1 else 1
        if explosion := strike_slot(battle, victim, location, slots[number - 1]):
            explosions.append(explosion)
    return explosions


def slot_name(rules: ChannelRules, unit: Unit, slot: Slot) -> Value:
    for mount in unit.mounts:
        if mount.item == slot.item:
            return weapon_name(rules, mount.weapon)
    for each in unit.bins:
        if each.item == slot.item:
            return say("critical.ammunition", weapon=weapon_name(rules, each.weapon))
    return slot.name or say(f"part.{slot.part}")


def strike_slot(
    battle: Battle, victim: Combatant, location: Location, slot: Slot
) -> Explosion | None:
    unit, rules = victim.stats.unit, battle.rules
    mount = next((each for each in unit.mounts if each.item == slot.item), None)
    was_whole = mount is not None and anatomy.works(unit, mount)
    slot.hit = True
    name = slot_name(rules, unit, slot)
    battle.tell(victim, say("critical.hit", what=name, location=anatomy.place(unit, location)))
    if slot.part is Part.GYRO:
        is_gone = anatomy.hits(unit, Part.GYRO) >= anatomy.GYRO_HITS_TO_DESTROY
        battle.jolts.append((victim, Jolt.SECOND_GYRO if is_gone else Jolt.GYRO))
    elif slot.part in anatomy.LEG_ACTUATORS:
        battle.jolts.append((victim, Jolt.LEG_ACTUATOR))
    elif struck := next((each for each in unit.bins if each.item == slot.item), None):
        return cook_off(rules, struck)
    elif mount and was_whole and (weapon := weapon_by_id(rules, mount.weapon)) and weapon.explosion:
        if not (mount.switched_off and rules.on(GAUSS_SWITCH)):
            return Explosion(weapon, location, weapon.explosion)
        battle.tell(victim, say("critical.gauss_off", weapon=weapon), GAUSS_SWITCH)
    return None


def cook_off(rules: ChannelRules, struck: Bin) -> Explosion | None:
    weapon, shots = weapon_by_id(rules, struck.weapon), struck.shots.now
    struck.shots.now = 0
    if weapon is None or weapon.family is Family.GAUSS or not shots:
        return None
    what = say("critical.ammunition", weapon=weapon)
    return Explosion(what, struck.location, shots * weapon.full_shot, is_ammunition=True)
