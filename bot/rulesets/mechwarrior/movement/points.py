"""Movement points: how many a unit has, and how many it has spent."""

from math import ceil

from bot.combat.rules import ChannelRules
from bot.rulesets.mechwarrior.battle import Battle, MechFighter
from bot.rulesets.mechwarrior.damage.heat import effects_at
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.state import (
    LastMove,
    Mode,
    Part,
    Posture,
    Stats,
    Unit,
    UnitKind,
    VehicleCritical,
)

FAST = (Mode.RUN, Mode.EVADE)


def _after_leg_damage(unit: Unit) -> int:
    """Walking MP, as Total Warfare has them."""
    points, lost = anatomy.cruise_points(unit), anatomy.legs_lost(unit)
    legs = [at for at in anatomy.legs_of(unit) if not anatomy.is_lost(unit, at)]
    if unit.quad and lost == 1:
        points -= 1
    elif lost:
        return min(points, int(len(legs) == lost))
    free = [at for at in legs if not anatomy.hits(unit, Part.HIP, within=[at])]
    if not (free or unit.quad):
        return 0
    halved = ceil(points * 0.5 ** (len(legs) - len(free)))  # Once for each hip.
    return halved - anatomy.hits(unit, *anatomy.LEG_ACTUATORS, within=free)


def walk_points(rules: ChannelRules, stats: Stats) -> int:
    """The heat of a move does not slow that move."""
    heat = stats.now.heat - stats.now.round.move_heat
    return max(0, _after_leg_damage(stats.unit) + effects_at(rules, heat).walk)


def can_run(stats: Stats) -> bool:
    """Not on half its legs, not on the ground, not on foot, and not in a crippled vehicle."""
    unit = stats.unit
    if stats.now.stunned_rounds or VehicleCritical.FLIGHT_STABILISER in unit.vehicle_hits:
        return False
    is_lame = 2 * anatomy.legs_lost(unit) >= len(anatomy.legs_of(unit))
    return not (is_lame or stats.now.posture is Posture.PRONE or unit.kind is UnitKind.INFANTRY)


def allowance(rules: ChannelRules, stats: Stats, mode: Mode | None) -> int:
    """Its MP in that mode; with none, the most that it has on the ground."""
    if mode is Mode.STILL:
        return 0
    if mode is Mode.JUMP:
        return anatomy.jump_points(stats.unit)
    walk = walk_points(rules, stats)
    if mode not in (*FAST, None) or not can_run(stats):
        return walk
    return 2 * walk if stats.now.round.masc_works else anatomy.running(walk)


def left(rules: ChannelRules, stats: Stats, mode: Mode | None) -> int:
    return max(0, allowance(rules, stats, mode) - stats.now.round.points)


def move_made(battle: Battle, fighter: MechFighter) -> LastMove:
    """This round's move. Off the map, a mode without a distance is taken to use all its MP."""
    stats, this_round = fighter.stats, fighter.stats.now.round
    if stats.unit.kind is UnitKind.AIRCRAFT:
        return LastMove(this_round.mode or Mode.RUN, stats.unit.walk)
    mode, spent = this_round.mode or Mode.STILL, max(this_round.points, this_round.hexes)
    return LastMove(
        mode, spent if spent or battle.cell_of(fighter) else allowance(battle.rules, stats, mode)
    )
