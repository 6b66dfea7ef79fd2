"""Handing damage to a fighter of any kind, with a location for each group of it."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from math import ceil
from typing import Annotated, Literal

from msgspec import Meta, Struct

from bot.arguments import Choice
from bot.combat.buttons import Button, action
from bot.combat.checks import about
from bot.combat.rules import Setting, Table
from bot.rulesets.mechwarrior.arguments import MotiveArgs
from bot.rulesets.mechwarrior.battle import Battle, MechFighter
from bot.rulesets.mechwarrior.damage import aircraft, injuries, mechs, vehicle_hits
from bot.rulesets.mechwarrior.figures import figure
from bot.rulesets.mechwarrior.rules import AIMED_SHOT, COCKPIT_DESTROYED
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.state import Location, Part, Side, Unit, UnitKind
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Joined, Value, commas

AIM_HOLDS_FOR_ALL = Setting(
    say,
    "mech.gezielte-cluster mech.aimed-clusters",
    Choice({"erste first": False, "alle all": True}),
    False,
    rule=AIMED_SHOT,
    assumed=True,
)

#: Falls, blasts and collisions land in groups of this size.
GROUP = 5
#: More than so many are summed up, and their own lines may move behind a button.
FEW_HITS = 3
MechLocation = Literal["hd", "ct", "lt", "rt", "la", "ra", "ll", "rl"]


class LocationRow(Struct, frozen=True):
    table: Literal["shot", "punch", "kick", "punch_quad", "kick_quad"]
    roll: Annotated[int, Meta(ge=1, le=12)]
    left: MechLocation
    front: MechLocation
    rear: MechLocation
    right: MechLocation
    through_armor: bool = False


LOCATIONS = Table(say, "mech.locations", LocationRow, "locations.csv", key=["table", "roll"])


@dataclass(frozen=True, slots=True)
class Volley:
    """All the damage of one weapon, blow, fall or blast."""

    groups: Sequence[int]
    side: Side = Side.FRONT
    table: str = "shot"
    aim: Location | None = None
    aim_part: Part | None = None
    glancing: bool = False
    internal: bool = False
    #: Reasons for a critical roll on a fighter, beside its damage.
    air_causes: Sequence[str] = ()
    #: Whether `aim` holds for every group, whatever the setting.
    is_placed: bool = False

    @property
    def ground_side(self) -> Side:
        """Only a fighter has a table for hits from above."""
        return Side.FRONT if self.side is Side.ABOVE else self.side


@dataclass
class HitTally:
    """Where the hits on one 'Mech have landed, over all the weapons of a command."""

    victim: MechFighter
    #: With many hits to expect, the sum stands in for their lines when the reply grows long.
    is_brief: bool = False
    hits: list[tuple[Location, int]] = field(default_factory=list)

    def report_total(self, battle: Battle) -> None:
        unit, dealt = self.victim.stats.unit, Counter[Location]()
        for location, damage in self.hits:
            dealt[location] += damage
        if self.hits and (self.is_brief or len(self.hits) > FEW_HITS):
            each = (Joined((anatomy.place(unit, at), damage)) for at, damage in dealt.most_common())
            tell = battle.report.result if self.victim.player else battle.report.add
            tell(about(self.victim, say("damage.spread", hits=commas(each))))
        if dealt:
            by_key = {anatomy.key_of(unit, at): damage for at, damage in dealt.items()}
            battle.report.public_fact(locations=by_key)


def in_groups(damage: int, group: int) -> list[int]:
    whole, rest = divmod(damage, group) if group else (0, damage)
    return [group] * whole + ([rest] if rest else [])


def deal(
    battle: Battle, victim: MechFighter, volley: Volley, tally: HitTally | None = None
) -> None:
    """Apply a volley to a fighter of any kind. Whoever brings a `tally` reports its total."""
    if not volley.groups:
        return
    with battle.report.acting(victim):
        match victim.stats.unit.kind:
            case UnitKind.AIRCRAFT:
                _strike_aircraft(battle, victim, volley)
            case UnitKind.VEHICLE if anatomy.has_vehicle_structure(victim.stats.unit):
                _tallied(battle, victim, volley, tally, _strike_vehicle)
            case UnitKind.VEHICLE:
                _strike_simple_vehicle(battle, victim, volley)
            case UnitKind.INFANTRY:
                lose_troopers(battle, victim, ceil(sum(volley.groups) / 10))
            case UnitKind.PERSON:
                dice = figure(battle.rules, "dice_per_damage") * min(sum(volley.groups), 100)
                injuries.injure(battle, victim, dice, "heavy_weapon", COCKPIT_DESTROYED)
            case _:
                _tallied(battle, victim, volley, tally, _strike_mech)


def _tallied(
    battle: Battle,
    victim: MechFighter,
    volley: Volley,
    tally: HitTally | None,
    strike: Callable[[Battle, Volley, HitTally], None],
) -> None:
    own = tally or HitTally(victim)
    own.is_brief |= len(volley.groups) > FEW_HITS
    strike(battle, volley, own)
    if tally is None:
        own.report_total(battle)


def _follows_aim(battle: Battle, volley: Volley, index: int) -> bool:
    return not index or volley.is_placed or battle.rules.get(AIM_HOLDS_FOR_ALL)


def _roll_location(
    battle: Battle, unit: Unit, volley: Volley, damage: int, index: int
) -> mechs.Hit:
    behind, anywhere = volley.side is Side.REAR, Location.CENTRE_TORSO
    hit = mechs.Hit(damage, anywhere, behind, glancing=volley.glancing, internal=volley.internal)
    if volley.aim and _follows_aim(battle, volley, index):
        return replace(hit, location=volley.aim, aimed_at=volley.aim_part)
    is_shot = volley.table == "shot"
    table = f"{volley.table}_quad" if unit.quad and not is_shot else volley.table
    throw = battle.dice.throw(2 if is_shot else 1, 6, "location")
    row = battle.rules.row(LOCATIONS, table, throw.total)
    location = Location(getattr(row, volley.ground_side))
    return replace(hit, location=location, through_armor=row.through_armor, dice=throw)


def _strike_mech(battle: Battle, volley: Volley, tally: HitTally) -> None:
    """Roll a location for each group, and book it there if there is a record sheet."""
    victim, unit = tally.victim, tally.victim.stats.unit
    for index, damage in enumerate(volley.groups):
        if anatomy.is_lost(unit, Location.CENTRE_TORSO):
            break
        hit = replace(_roll_location(battle, unit, volley, damage, index), is_minor=tally.is_brief)
        tally.hits.append((anatomy.first_standing(unit, hit.location), damage))
        if unit.kind is UnitKind.MECH:
            mechs.strike(battle, victim, hit)
        else:
            line = mechs.hit_line(victim, damage, anatomy.place(unit, hit.location), hit.dice, "")
            critical = say("damage.through_armor") if hit.through_armor else ""
            mechs.report_hit(
                battle, Joined((line, critical)), is_minor=hit.is_minor and not critical
            )


def _strike_vehicle(battle: Battle, volley: Volley, tally: HitTally) -> None:
    victim, unit, side = tally.victim, tally.victim.stats.unit, volley.ground_side
    for index, damage in enumerate(volley.groups):
        if anatomy.is_wrecked(unit):
            break
        if volley.aim and volley.aim is not Location.BODY and _follows_aim(battle, volley, index):
            spot = vehicle_hits.VehicleHit(volley.aim)
        else:
            spot = vehicle_hits.roll_location(battle, unit, side)
        blow = mechs.Hit(damage, spot.location, glancing=volley.glancing, internal=volley.internal)
        tally.hits.append((spot.location, damage))
        vehicle_hits.strike(battle, victim, replace(blow, is_minor=tally.is_brief), side, spot)


def _strike_aircraft(battle: Battle, victim: MechFighter, volley: Volley) -> None:
    groups, side, aim, causes = volley.groups, volley.side, volley.aim, volley.air_causes
    aircraft.strike(battle, victim, groups, side, aim, causes, internal=volley.internal)


def _strike_simple_vehicle(battle: Battle, victim: MechFighter, volley: Volley) -> None:
    """With one structure for the whole vehicle, the side that faces the attack takes it all."""
    unit, damage, side = victim.stats.unit, sum(volley.groups), volley.ground_side
    location = volley.aim or Location(side.value)
    armor = unit.sections[location].armor
    stopped = 0 if volley.internal else armor.lose(damage)
    left: list[Value] = [mechs.points("armor", armor)]
    if damage > stopped:
        unit.integrity.lose(damage - stopped)
        left.append(mechs.points("structure", unit.integrity))
    where = anatomy.place(unit, location)
    battle.report.add(mechs.hit_line(victim, damage, where, "", commas(left)))
    offer = Button(say("motive.button"), action(MotiveArgs, actor=victim, side=side))
    is_new = all(each.action != offer.action for each in battle.report.buttons)
    if is_new and battle.fight_with(victim) and not anatomy.is_wrecked(unit):
        battle.report.offer(offer)


def lose_troopers(battle: Battle, victim: MechFighter, count: int) -> None:
    troopers = victim.stats.unit.troopers
    troopers.lose(count)
    left = victim.restrict(mechs.points("troopers", troopers), "")
    battle.report.add(about(victim, Joined((say("damage.troopers", count=count), left), ", ")))
