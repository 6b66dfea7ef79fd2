"""Hit zones, and the penalties that are derived from wounds and low tracks each time."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from bot.arguments import SWITCH
from bot.combat import modifiers
from bot.combat.fight import ALL_ROLLS
from bot.combat.modifiers import Modifier
from bot.combat.rules import ChannelRules, Setting, Table
from bot.combat.state import Track
from bot.rulesets.dsa.rolls import harder
from bot.rulesets.dsa.sheet import values
from bot.rulesets.dsa.sheet.gear import Points
from bot.rulesets.dsa.state import Attribute, DsaFighter, Stats, Zone
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal

USES_ZONES = Setting(say, "dsa.trefferzonen dsa.hit-zones", SWITCH, True)
LOW_TRACKS = Setting(say, "dsa.niedrige-le dsa.low-life", SWITCH, False)

ARMS = (Zone.SHIELD_ARM, Zone.WEAPON_ARM)
LEGS = (Zone.LEFT_LEG, Zone.RIGHT_LEG)
VITALS = (Zone.HEAD, Zone.CHEST, Zone.BACK, Zone.BELLY)
MOST_WOUNDS = 3


class ZoneRow(Struct, frozen=True):
    """A hit zone, with its losses per wound."""

    zone: Zone
    faces: Annotated[str, Meta(pattern=r"^[0-9]{0,2}( [0-9]{1,2})*$")] = ""
    at_pa: Points = 0
    ini_base: Points = 0
    gs: Points = 0
    attributes: str = ""
    attribute_loss: Points = 0
    sp_dice: Annotated[int, Meta(ge=0, le=9)] = 0
    ini_dice: Annotated[int, Meta(ge=0, le=9)] = 0
    aimed_blow: Points = 0
    aimed_shot: Points = 0


def _check(rows: Sequence[ZoneRow]) -> None:
    if sorted(int(face) for row in rows for face in row.faces.split()) != list(range(1, 21)):
        raise Refusal(say("table_faces"))


ZONES = Table(say, "dsa.zones", ZoneRow, "zones.csv", _check, key=["zone"])


def zone_at(rules: ChannelRules, face: int) -> Zone:
    return next(row.zone for row in rules.rows(ZONES) if face in map(int, row.faces.split()))


def is_ruined(stats: Stats, *zones: Zone) -> bool:
    return bool(stats.wounds) and any(stats.wounds.get(zone, 0) >= MOST_WOUNDS for zone in zones)


def wound_loss(
    rules: ChannelRules, stats: Stats, per_wound: Callable[[ZoneRow], int], arm: Zone | None = None
) -> int:
    """What the wounds take from a value. An arm counts only for what is done with that `arm`."""
    if not stats.wounds:
        return 0
    return sum(
        max(0, count - stats.transient.ignored_wounds.get(zone, 0))
        * per_wound(rules.row(ZONES, zone))
        for zone, count in stats.wounds.items()
        if zone not in ARMS or zone is arm
    )


def attribute_loss(rules: ChannelRules, stats: Stats, name: Attribute) -> int:
    def per_wound(row: ZoneRow) -> int:
        return row.attribute_loss if name in row.attributes.upper().split() else 0

    return wound_loss(rules, stats, per_wound, Zone.WEAPON_ARM)


def _levels_low(rules: ChannelRules, track: Track, shares: Sequence[int]) -> int:
    if track.full <= 0 or not rules.get(LOW_TRACKS):
        return 0
    return sum(track.now * share < track.full for share in shares)


def weariness(rules: ChannelRules, stats: Stats, *, three_dice: bool = False) -> Iterator[Modifier]:
    factor = 3 if three_dice else 1
    if levels := _levels_low(rules, stats.life, (2, 3, 4)):
        yield harder(factor * levels, say("why.low_life"))
    if levels := _levels_low(rules, stats.endurance, (3, 4)):
        yield harder(factor * levels, say("why.low_endurance"))


def effects_on(fighter: DsaFighter, *keys: str) -> Iterator[Modifier]:
    """`at:-2` changes the value; a bare `+2` is an Erschwernis, as on every DSA check."""
    yield from modifiers.effects_on(fighter, *keys)
    yield from (harder(amount, name) for name, amount in fighter.modifiers(ALL_ROLLS))


def condition_modifiers(
    rules: ChannelRules, fighter: DsaFighter, key: str, arm: Zone | None
) -> Iterator[Modifier]:
    """For AT, PA, dodges and shots; `key` is what effects call the roll."""
    if loss := wound_loss(rules, fighter.stats, lambda row: row.at_pa, arm):
        yield harder(loss, say("why.wounds"))
    yield from weariness(rules, fighter.stats)
    if fighter.effects:
        yield from effects_on(fighter, key)


def current_speed(rules: ChannelRules, fighter: DsaFighter) -> int:
    stats = fighter.stats
    loss = wound_loss(rules, stats, lambda row: row.gs) + _levels_low(rules, stats.life, (2, 3, 4))
    return max(1, values.speed(rules, stats) - loss + fighter.effect_on("gs"))
