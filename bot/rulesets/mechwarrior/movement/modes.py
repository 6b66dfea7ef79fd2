"""Movement modes as the fight keeps them, and what a move on the map adds."""

from bot.combat.buttons import Button, action
from bot.combat.checks import about
from bot.combat.rules import ChannelRules
from bot.rulesets.mechwarrior.arguments import FlightArgs, MoveArgs, PilotingArgs
from bot.rulesets.mechwarrior.battle import Battle, MechFighter
from bot.rulesets.mechwarrior.damage.heat import effects_at
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.state import MOST_COUNTED, Mode, Posture, Stats, UnitKind
from bot.rulesets.mechwarrior.wording import say


def walk_points(rules: ChannelRules, stats: Stats) -> int:
    return max(0, anatomy.cruise_points(stats.unit) + effects_at(rules, stats.now.heat).walk)


def allowance(rules: ChannelRules, stats: Stats, mode: Mode | None) -> int:
    """How many hexes it can cover; with no mode declared, the most that any would."""
    walk, jump = walk_points(rules, stats), anatomy.jump_points(stats.unit)
    by_mode = {Mode.STILL: 0, Mode.WALK: walk, Mode.SHIELD: walk, Mode.JUMP: jump}
    if mode is None:
        return max(anatomy.running(walk), jump)
    return by_mode.get(mode, anatomy.running(walk))


def warn_if_too_far(battle: Battle, mover: MechFighter, hexes: int, most: int) -> None:
    if hexes > most:
        line = say("move.too_far", hexes=hexes, most=most)
        battle.report.warn(about(mover, line), audience=mover.stats_visible_to)


def count_steps(battle: Battle, mover: MechFighter, steps: int) -> None:
    """Add up a move on the map: a charge, a skid and a building ask how far the unit has come."""
    stats, this_round = mover.stats, mover.stats.now.round
    this_round.steps = min(MOST_COUNTED, this_round.steps + steps)
    this_round.hexes = max(this_round.hexes, this_round.steps)
    if stats.unit.walk and stats.unit.kind is not UnitKind.AIRCRAFT:
        most = allowance(battle.rules, stats, this_round.mode)
        warn_if_too_far(battle, mover, this_round.steps, most)


def buttons(fighter: MechFighter) -> list[Button]:
    unit, now = fighter.stats.unit, fighter.stats.now
    if now.posture is Posture.AIRBORNE:
        land = action(MoveArgs, mode=Mode.JUMP, actor=fighter)
        return [Button(say("move.land"), land, style="main", this_turn=True)]
    if now.posture is Posture.PRONE:
        stand = action(PilotingArgs, stand=True, actor=fighter)
        return [Button(say("move.stand"), stand, this_turn=True)]
    if unit.kind is UnitKind.AIRCRAFT:
        flights = ("normal", "thrust", "evade")
        choices = tuple(
            (say(f"flight.{f}"), action(FlightArgs, flight=f, actor=fighter)) for f in flights
        )
    else:
        modes = (
            (Mode.WALK, Mode.RUN, Mode.EVADE)
            if unit.kind in (UnitKind.MECH, UnitKind.VEHICLE)
            else ()
        )
        choices = tuple((say(f"mode.{m}"), action(MoveArgs, mode=m, actor=fighter)) for m in modes)
    return [Button(say("move.menu"), choices=choices, this_turn=True)] if choices else []
