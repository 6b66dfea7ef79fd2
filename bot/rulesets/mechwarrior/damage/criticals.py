"""Critical hits on a 'Mech: how many, which slots, and what that does."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from msgspec import Struct

from bot.arguments import Choice
from bot.combat.checks import Check, Decided, about
from bot.combat.modifiers import Modifier, total
from bot.combat.rules import ChannelRules, Setting, Table
from bot.dice import Dice, Throw
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.battle import Battle, MechFighter
from bot.rulesets.mechwarrior.figures import Signed, band, figure, modifier, per_step, require_any
from bot.rulesets.mechwarrior.questions import PilotingCause
from bot.rulesets.mechwarrior.rules import CRITICAL_ROLL, GAUSS_SWITCH, GLANCING_BLOW
from bot.rulesets.mechwarrior.sheets import anatomy, outdated
from bot.rulesets.mechwarrior.sheets.summary import slot_name
from bot.rulesets.mechwarrior.state import Bin, CriticalSlot, Location, Part, Unit
from bot.rulesets.mechwarrior.weapons import Few, weapon_by_id, weapon_name
from bot.rulesets.mechwarrior.wording import say
from bot.wording import EVERYONE, Joined, Value

T = TypeVar("T")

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

    @property
    def outcome(self) -> str:
        return "torn_off" if self.tears_off else "critical" if self.hits else "none"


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

    @property
    def check(self) -> Check[Decided[str, Throw]]:
        labels = checks.labels("torn_off", "critical", "none")
        return Check(CRITICAL_ROLL.help("title"), self._decide, labels, EVERYONE)

    def row_at(self, throw: Throw) -> CriticalRow:
        return band(self.rows, throw.total + total(self.modifiers))

    def _decide(self, dice: Dice) -> Decided[str, Throw]:
        throw = dice.throw(2, 6, "critical")
        return Decided(self.row_at(throw).outcome, throw)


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
        changes.append(modifier(rules, "glancing_crit", GLANCING_BLOW))
    return CriticalRoll(tuple(changes), rules.rows(CRITICALS))


def roll_critical(battle: Battle, victim: MechFighter, roll: CriticalRoll) -> CriticalRow:
    throw = roll.check.decide(battle.dice_of(victim)).rolled
    row, steps = roll.row_at(throw), battle.report.modifiers(roll.modifiers)
    reached = throw.total + total(roll.modifiers)
    line = say("critical.rolled", dice=Joined((throw, steps)), total=reached, hits=row.hits)
    battle.report.working(line)
    return row


def one_of(dice: Dice, things: Sequence[T]) -> T:
    """What a critical hit strikes. With only one to choose from, nothing is rolled."""
    return things[dice.die(len(things), "slot") - 1] if len(things) > 1 else things[0]


def _open_slots(unit: Unit, location: Location) -> list[CriticalSlot]:
    slots = unit.sections[location].slots
    return [slot for slot in slots if not slot.hit and slot.part not in (Part.CASE, Part.FILLER)]


def strike_slots(
    battle: Battle, victim: MechFighter, location: Location, count: int, aimed: Part | None = None
) -> list[Explosion]:
    """Hit `count` random slots, moving inward from a location that has none left."""
    unit, dice, explosions = victim.stats.unit, battle.dice_of(victim), []
    while not _open_slots(unit, location) and location in anatomy.INWARD:
        location = anatomy.INWARD[location]
    for _ in range(count):
        if not (slots := _open_slots(unit, location)):
            break
        slots, aimed = [slot for slot in slots if slot.part is aimed] or slots, None
        if explosion := strike_slot(battle, victim, location, one_of(dice, slots)):
            explosions.append(explosion)
    return explosions


def strike_slot(
    battle: Battle, victim: MechFighter, location: Location, slot: CriticalSlot
) -> Explosion | None:
    unit, rules = victim.stats.unit, battle.rules
    mount = unit.mount_of(slot.item)
    was_whole = mount is not None and anatomy.works(unit, mount)
    slot.hit = True
    name = slot_name(rules, unit, slot)
    battle.report.result(
        about(victim, say("critical.hit", what=name, location=anatomy.place(unit, location)))
    )
    if slot.part is Part.GYRO:
        is_gone = anatomy.hits(unit, Part.GYRO) >= anatomy.GYRO_HITS_TO_DESTROY
        battle.piloting_causes.append(
            (victim, PilotingCause.SECOND_GYRO if is_gone else PilotingCause.GYRO)
        )
    elif slot.part in anatomy.LEG_ACTUATORS:
        battle.piloting_causes.append((victim, PilotingCause.LEG_ACTUATOR))
    elif struck := next((each for each in unit.bins if each.item == slot.item), None):
        return cook_off(rules, struck)
    elif mount and was_whole and (weapon := weapon_by_id(rules, mount.weapon)) and weapon.explosion:
        if not (mount.switched_off and rules.on(GAUSS_SWITCH)):
            return Explosion(weapon, location, weapon.explosion)
        battle.report.add(about(victim, say("critical.gauss_off", weapon=weapon)), GAUSS_SWITCH)
    elif (known := outdated.known_today(rules, unit, slot)) and known.is_ammunition:
        return cook_off(rules, known.full_bin(0, location))
    elif "ammo" in (slot.name or "").lower():
        battle.report.add(about(victim, say("critical.unknown_ammunition")))
    return None


def round_damage(rules: ChannelRules, struck: Bin) -> int:
    """What one of its shots explodes for."""
    weapon = weapon_by_id(rules, struck.weapon)
    return weapon.full_shot if weapon else struck.damage


def cook_off(rules: ChannelRules, struck: Bin) -> Explosion | None:
    damage = struck.shots.now * round_damage(rules, struck)
    struck.shots.now = 0
    what = say("critical.ammunition", weapon=weapon_name(rules, struck.weapon))
    return Explosion(what, struck.location, damage, is_ammunition=True) if damage else None
