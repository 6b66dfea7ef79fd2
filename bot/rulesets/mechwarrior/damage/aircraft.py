"""Damage to fighters: armour, structural integrity, thresholds and critical hits."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.combat.checks import about
from bot.combat.rules import ChannelRules, Table
from bot.dice import Dice, Throw
from bot.rulesets.mechwarrior.battle import Battle, MechFighter
from bot.rulesets.mechwarrior.damage import injuries
from bot.rulesets.mechwarrior.damage.mechs import hit_line, points
from bot.rulesets.mechwarrior.figures import figure
from bot.rulesets.mechwarrior.rules import AIR_SYSTEM_HIT, AIR_THRESHOLDS, CREW_HIT
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.state import Location, Part, Side, System
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal, Value, commas

_DIRECTIONS = {Side.FRONT: "nose", Side.REAR: "aft", Side.ABOVE: "above"}


class AirRow(Struct, frozen=True):
    direction: Literal["nose", "aft", "side", "above"]
    roll: Annotated[int, Meta(ge=2, le=12)]
    location: Literal["nose", "aft", "lw", "rw", "wing"]
    system: System


AIR_LOCATIONS = Table(
    say, "mech.air-locations", AirRow, "air_locations.csv", key=["direction", "roll"]
)


@dataclass(frozen=True, slots=True)
class AirHit:
    location: Location
    system: System
    dice: Throw


def _column(rules: ChannelRules, side: Side) -> dict[int, AirRow]:
    direction = _DIRECTIONS.get(side, "side")
    return {row.roll: row for row in rules.rows(AIR_LOCATIONS) if row.direction == direction}


def _locations(row: AirRow, side: Side) -> list[Location]:
    if row.location != "wing":
        return [Location(row.location)]
    wings = {Side.LEFT: [Location.LEFT_WING], Side.RIGHT: [Location.RIGHT_WING]}
    return wings.get(side, [Location.RIGHT_WING, Location.LEFT_WING])


def require_reachable(rules: ChannelRules, side: Side, aim: Location) -> None:
    if not any(aim in _locations(row, side) for row in _column(rules, side).values()):
        raise Refusal(say("air.out_of_sight", location=say(f"location.{aim}"), rule=AIR_SYSTEM_HIT))


def roll_spot(rules: ChannelRules, dice: Dice, side: Side, aim: Location | None = None) -> AirHit:
    """Roll location and system. An aimed shot rolls until the table shows its location."""
    if aim:
        require_reachable(rules, side, aim)
    while True:
        throw = dice.throw(2, 6, "location")
        row = _column(rules, side)[throw.total]
        locations = _locations(row, side)
        if aim is None:
            is_other_wing = len(locations) > 1 and dice.die(6, "wing") > 3
            return AirHit(locations[1 if is_other_wing else 0], row.system, throw)
        if aim in locations:
            return AirHit(aim, row.system, throw)


def threshold(armor: int) -> int:
    return ceil(armor / 10)


def special_causes(rules: ChannelRules, margin: int, *, capital: bool) -> list[str]:
    causes = {"capital": capital, "lucky": margin >= figure(rules, "lucky_hit_margin")}
    return [cause for cause, holds in causes.items() if holds]


def confirm(dice: Dice, needed: int) -> tuple[Throw, bool]:
    throw = dice.throw(2, 6, "critical")
    return throw, throw.total >= needed


def strike(
    battle: Battle,
    victim: MechFighter,
    groups: Sequence[int],
    side: Side,
    aim: Location | None,
    causes: Sequence[str],
    *,
    internal: bool,
) -> None:
    """The groups of one weapon. Of what the armour does not stop, half reaches the inside."""
    unit = victim.stats.unit
    dealt: Counter[Location] = Counter()
    spots: dict[Location, AirHit | None] = {}
    breached: list[Location] = []
    for damage in groups:
        spot = None if aim else roll_spot(battle.rules, battle.dice, side)
        location = spot.location if spot else aim or Location.NOSE
        armor = unit.sections[location].armor
        inner = damage if internal else (damage - armor.lose(damage)) // 2
        left: list[Value] = [points("armor", armor)]
        if inner:
            unit.integrity.lose(inner)
            left.append(points("integrity", unit.integrity))
            breached.append(location)
        where = anatomy.place(unit, location)
        battle.report.add(hit_line(victim, damage, where, spot.dice if spot else "", commas(left)))
        dealt[location] += 0 if internal else damage
        spots.setdefault(location, spot)
    over = [at for at in dealt if dealt[at] > threshold(unit.sections[at].armor.full)]
    due = [("threshold", at) for at in over] + [("integrity", at) for at in breached[:1]]
    due += [(cause, next(iter(spots))) for cause in causes]
    for cause, at in due:
        if not anatomy.is_wrecked(unit):
            check_critical(battle, victim, cause, spots[at], side, at)


def check_critical(
    battle: Battle,
    victim: MechFighter,
    cause: str,
    spot: AirHit | None,
    side: Side,
    aim: Location | None,
) -> bool:
    rules, dice = battle.rules, battle.dice_of(victim)
    throw, is_critical = confirm(dice, needed := figure(rules, "air_crit_tn"))
    why = say(f"air.cause.{cause}")
    line = say("air.critical_roll", cause=why, dice=throw, total=throw.total, needed=needed)
    battle.report.add(line, AIR_THRESHOLDS, audience=victim.stats_visible_to)
    if not is_critical:
        return False
    spot = spot or roll_spot(rules, dice, side, aim)
    unit, where = victim.stats.unit, say(f"location.{spot.location}")
    unit.systems_hit[spot.system] = unit.systems_hit.get(spot.system, 0) + 1
    line = say("critical.hit", what=say(f"system.{spot.system}"), location=where)
    battle.report.add(about(victim, line), AIR_SYSTEM_HIT)
    battle.report.public_fact(system=spot.system.value)
    if spot.system is System.CREW:
        injuries.injure(battle, victim, figure(rules, "head_hit_dice"), "crew", CREW_HIT, steps=1)
    elif spot.system is System.WEAPON:
        guns = [mount.item for mount in anatomy.working_mounts(unit, spot.location)]
        for slot in anatomy.slots_of(unit):
            slot.hit |= slot.part is Part.WEAPON and slot.item in guns[:1]
    return True
