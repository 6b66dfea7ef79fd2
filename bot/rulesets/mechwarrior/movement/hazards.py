"""The piloting checks that a way over the map calls for."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil
from typing import Literal

from msgspec import Struct

from bot.combat.board import Cell, Direction, Path
from bot.combat.landscape import BUILDINGS, Feature
from bot.combat.modifiers import Modifier
from bot.combat.rules import ChannelRules, Table
from bot.rulesets.mechwarrior.figures import HEX_METRES, Natural, Signed, band, figure, modifier
from bot.rulesets.mechwarrior.movement import points
from bot.rulesets.mechwarrior.movement.ground import UnitGround
from bot.rulesets.mechwarrior.questions import DueHazard, Hazard, Risk, Skid, Stake
from bot.rulesets.mechwarrior.rules import (
    BACKWARDS_LEVEL_CHANGE,
    CARELESS_MOVEMENT,
    CLIMBING,
    CRAWLING,
    ENTERING_BUILDINGS,
    JUMPING_DOWN,
    PILOTING_EVENTS,
    SKID,
)
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.state import Drive, Mode, Posture, UnitKind
from bot.rulesets.mechwarrior.wording import say


class HexesRow(Struct, frozen=True):
    table: Literal["building", "skid"]
    least: Natural
    modifier: Signed


BY_HEXES = Table(say, "mech.hexes", HexesRow, "hexes.csv", key=["table"])

RULES = {
    Hazard.WATER: PILOTING_EVENTS,
    Hazard.RUBBLE: PILOTING_EVENTS,
    Hazard.BUILDING: ENTERING_BUILDINGS,
    Hazard.SKID: SKID,
    Hazard.CARELESS: CARELESS_MOVEMENT,
    Hazard.BACKWARDS: BACKWARDS_LEVEL_CHANGE,
    Hazard.CRAWL: CRAWLING,
    Hazard.CLIMB: CLIMBING,
    Hazard.DROP: JUMPING_DOWN,
}


def by_hexes(rules: ChannelRules, hazard: Hazard, hexes: int) -> Modifier:
    """What the distance moved adds, for a building or a skid."""
    row = band((row for row in rules.rows(BY_HEXES) if row.table == hazard.value), hexes)
    return Modifier(row.modifier, say("move.hexes", hexes=hexes), RULES[hazard])


def modifiers_of(rules: ChannelRules, due: DueHazard) -> Iterator[Modifier]:
    if due.figure:
        yield modifier(rules, due.figure, RULES[due.hazard], due.times)
    if due.hazard in (Hazard.BUILDING, Hazard.SKID):
        yield by_hexes(rules, due.hazard, due.hexes)


def building_risk(rules: ChannelRules, building: str) -> Risk:
    return Risk(Stake.BUILDING, figure(rules, f"damage_{building}"))


def along(ground: UnitGround, way: Path, hexes_before: int = 0) -> Iterator[DueHazard]:
    """In the order in which it meets them."""
    stats = ground.stats
    if stats.unit.kind not in (UnitKind.MECH, UnitKind.VEHICLE) or not way.steps:
        return
    if ground.mode is Mode.JUMP:
        if stats.now.posture is not Posture.AIRBORNE:
            yield from _on_entering(ground, way.cells[-1], hexes_before + way.steps)
        return
    if stats.now.posture is Posture.PRONE:
        yield from _crawling(ground, way)
    if ground.is_airborne or not ground.board.landscape:
        return
    heading = ground.facing if hexes_before else None
    for hexes, (here, there) in enumerate(pairwise(way.cells), hexes_before):
        earlier, heading = heading, ground.heading(here, there)
        if earlier and earlier is not heading:
            yield from _skidding(ground, here, earlier, hexes)
        yield from _changing_level(ground, here, there, is_backward=way.is_backward)
        left, entered = (ground.patch_at(cell).feature for cell in (here, there))
        if left in BUILDINGS and entered not in BUILDINGS:
            yield _through_wall(ground, here, hexes + 1)
        yield from _on_entering(ground, there, hexes + 1)


def _mishap(ground: UnitGround, cell: Cell, levels: int = 0) -> Risk:
    """A 'Mech falls there, and a vehicle stops."""
    in_water = ground.patch_at(cell).depth > 0
    stake = Stake.FALL if ground.is_mech else Stake.CONTROL
    return Risk(stake, levels, in_water=in_water, cell=cell)


def _on_entering(ground: UnitGround, cell: Cell, hexes: int) -> Iterator[DueHazard]:
    patch = ground.patch_at(cell)
    if patch.feature in BUILDINGS:
        yield _through_wall(ground, cell, hexes)
    if ground.is_mech and patch.depth:
        yield DueHazard(Hazard.WATER, cell, _mishap(ground, cell), f"water_{min(patch.depth, 3)}")
    if ground.is_mech and patch.feature is Feature.RUBBLE:
        yield DueHazard(Hazard.RUBBLE, cell, _mishap(ground, cell), "rubble")
    if skipped := ground.skipped(cell):
        risk = _mishap(ground, cell)
        risk.drive = None if ground.is_mech else ground.stats.unit.drive
        yield DueHazard(Hazard.CARELESS, cell, risk, "careless", skipped)


def _through_wall(ground: UnitGround, cell: Cell, hexes: int) -> DueHazard:
    building = str(ground.patch_at(cell).feature)
    risk = building_risk(ground.rules, building)
    return DueHazard(Hazard.BUILDING, cell, risk, building, hexes=hexes)


def _skidding(
    ground: UnitGround, cell: Cell, heading: Direction, hexes: int
) -> Iterator[DueHazard]:
    """A turn at a run on pavement. It would slide on for half the way that it has come."""
    has_grip_to_lose = ground.stats.unit.drive not in (Drive.HOVER, Drive.WIGE)
    is_paved = ground.patch_at(cell).feature is Feature.PAVEMENT
    if ground.mode in points.FAST and is_paved and has_grip_to_lose:
        risk = _mishap(ground, cell)
        risk.skid = Skid(heading, ceil(hexes / 2))
        yield DueHazard(Hazard.SKID, cell, risk, hexes=hexes)


def _changing_level(
    ground: UnitGround, here: Cell, there: Cell, *, is_backward: bool
) -> Iterator[DueHazard]:
    rise = ground.rise(here, there)
    lower, levels = here if rise > 0 else there, abs(rise)
    if rise and is_backward:
        risk = _mishap(ground, lower, int(rise < 0)) if ground.is_mech else _mishap(ground, here)
        yield DueHazard(Hazard.BACKWARDS, there, risk)
    if not (ground.is_mech and ground.is_cliff(rise)) or ground.stats.now.round.has_rolled_for_move:
        return
    if ground.jumps_down(rise):
        yield DueHazard(Hazard.DROP, there, Risk(Stake.LEGS, levels), "drop_legs", levels)
        yield DueHazard(Hazard.DROP, there, _mishap(ground, there, levels), "drop_fall", levels)
        return
    one_handed = anatomy.complete_arms(ground.stats.unit) < 2
    for done in range(levels):
        risk = _mishap(ground, lower, done if rise > 0 else levels - done)
        yield DueHazard(Hazard.CLIMB, there, risk, "one_hand", int(one_handed))


def _crawling(ground: UnitGround, way: Path) -> Iterator[DueHazard]:
    """One check for each stretch. A failure leaves the 'Mech where that stretch begins."""
    rules = ground.rules
    if rules.on(CRAWLING) and not ground.stats.now.round.has_rolled_for_move:
        stretch = max(1, figure(rules, "crawl_metres") // rules.get(HEX_METRES))
        for start in way.cells[:-1:stretch]:
            yield DueHazard(Hazard.CRAWL, start, Risk(Stake.CRAWL, cell=start))
