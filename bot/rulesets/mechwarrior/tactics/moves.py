"""The moves that a turn offers, and the one that its main button makes."""

from collections.abc import Iterator
from copy import deepcopy

from bot.combat.buttons import Action, Entry, action
from bot.combat.parts import Step
from bot.combat.walking import approach_action
from bot.rulesets.mechwarrior.arguments import FlightArgs, MoveArgs, PilotingArgs
from bot.rulesets.mechwarrior.battle import Battle, MechFighter
from bot.rulesets.mechwarrior.figures import figure
from bot.rulesets.mechwarrior.movement import masc, piloting, points, travel
from bot.rulesets.mechwarrior.rules import SHIELDING
from bot.rulesets.mechwarrior.sheets import anatomy, gear
from bot.rulesets.mechwarrior.state import Mode, Posture, UnitKind
from bot.rulesets.mechwarrior.tactics import salvos
from bot.rulesets.mechwarrior.tactics.mover import Mover, modes_of
from bot.rulesets.mechwarrior.tactics.positions import LEAST_WORTH, Place, Positions
from bot.rulesets.mechwarrior.tactics.weighing import chance_against
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Value

#: With less of a chance a 'Mech takes its time to stand up, and with less still it stays down.
GOOD_CHANCE, FAIR_CHANCE = 0.7, 0.35


def _may_rise(fighter: MechFighter) -> bool:
    now = fighter.stats.now
    has_tried = now.round.actions or now.round.mode
    return now.posture is Posture.PRONE and not has_tried and piloting.can_stand(fighter.stats.unit)


def _going(fighter: MechFighter, place: Place, mode: Mode | None = None, **more: bool) -> Action:
    goal = str(place.cell) if place.way.steps else None
    return action(
        MoveArgs, mode=mode or place.mode, goal=goal, facing=place.way.facing, actor=fighter, **more
    )


def sensible(mover: Mover, target: MechFighter) -> Step | None:
    """What comes before the attack. None once it has moved, or if it does best to stay."""
    battle, fighter = mover.battle, mover.fighter
    stats, now = fighter.stats, fighter.stats.now
    attack = say("step.fire" if stats.unit.mounts else "step.attack", who=target)
    if now.round.has_attacked or now.round.mode:
        return None
    if now.posture is Posture.AIRBORNE:
        return Step(say("move.land"), action(MoveArgs, mode=Mode.JUMP, actor=fighter), True)
    if _may_rise(fighter) and (rising := _rising(battle, fighter)):
        return Step(say("step.rise", who=target), rising, leads_on=True)
    if not battle.hexes_between(fighter, target):
        is_driven = stats.unit.kind in (UnitKind.MECH, UnitKind.VEHICLE)
        can_walk = now.posture is not Posture.PRONE and points.left(battle.rules, stats, Mode.WALK)
        walk = action(MoveArgs, mode=Mode.WALK, actor=fighter)
        return Step(attack, walk, leads_on=True) if is_driven and can_walk else None
    if stats.unit.kind is UnitKind.AIRCRAFT:
        return _flying_in(battle, fighter, target)
    positions = Positions(mover, target)
    if (place := positions.best()) is None:
        return None
    if positions.offence(place) < LEAST_WORTH:
        attack = say("step.approach", who=target)
    label = say("step.move", mode=say(f"mode.{place.mode}"), attack=attack)
    return Step(label, _going(fighter, place), leads_on=True)


def _rising(battle: Battle, fighter: MechFighter) -> Action | None:
    test = piloting.base_test(battle.rules, fighter)
    if chance_against(test, test.tn or 0) >= GOOD_CHANCE:
        return action(PilotingArgs, stand=True, actor=fighter)
    careful = chance_against(test, (test.tn or 0) + figure(battle.rules, "careful"))
    return action(PilotingArgs, careful=True, actor=fighter) if careful >= FAIR_CHANCE else None


def _flying_in(battle: Battle, fighter: MechFighter, target: MechFighter) -> Step | None:
    thrust, hexes = fighter.stats.unit.walk, battle.hexes_between(fighter, target)
    can_fly = thrust and not fighter.stats.now.round.steps and (hexes or 0) > 1
    if not can_fly or salvos.guns_against(battle, fighter, target):
        return None
    return Step(say("step.approach", who=target), approach_action(fighter, target, thrust), True)


def choices(battle: Battle, fighter: MechFighter, target: MechFighter | None) -> Iterator[Entry]:
    """The entries of the menu of moves."""
    stats, now = fighter.stats, fighter.stats.now
    if now.round.has_attacked or now.round.declared_mode:
        return
    if now.posture is Posture.AIRBORNE:
        yield say("move.land"), action(MoveArgs, mode=Mode.JUMP, actor=fighter)
    elif stats.unit.kind is UnitKind.AIRCRAFT:
        can_evade = not 0 < stats.unit.walk < figure(battle.rules, "evade_thrust")
        for flight in ("normal", "thrust", "evade") if can_evade else ("normal", "thrust"):
            yield say(f"flight.{flight}"), action(FlightArgs, flight=flight, actor=fighter)
    elif now.posture is Posture.PRONE:
        if _may_rise(fighter):
            yield say("move.stand"), action(PilotingArgs, stand=True, actor=fighter)
            yield say("move.stand_carefully"), action(PilotingArgs, careful=True, actor=fighter)
    elif target and battle.hexes_between(fighter, target):
        yield from _on_the_map(battle, fighter, target)
    elif stats.unit.kind in (UnitKind.MECH, UnitKind.VEHICLE):
        for mode in (Mode.STILL, Mode.WALK, *(points.FAST if points.can_run(stats) else ())):
            yield say(f"mode.{mode}"), action(MoveArgs, mode=mode, actor=fighter)
        if Mode.JUMP in modes_of(fighter):
            hexes = anatomy.jump_points(stats.unit)
            yield say("mode.jump"), action(MoveArgs, mode=Mode.JUMP, hexes=hexes, actor=fighter)


def _on_the_map(battle: Battle, fighter: MechFighter, target: MechFighter) -> Iterator[Entry]:
    """Toward the target, away from it and into cover, in each mode."""
    positions = Positions(Mover(battle, fighter), target)
    if not fighter.stats.now.round.mode:
        yield say("move.stay"), action(MoveArgs, mode=Mode.STILL, actor=fighter)
    for mode in modes_of(fighter):
        aims = {
            "toward": positions.nearest(mode),
            "away": positions.farthest(mode),
            "cover": positions.safest(mode),
        }
        for shown in points.FAST if mode is Mode.RUN else (mode,):
            for aim, place in aims.items():
                if place:
                    label = _label(place, aim, say(f"mode.{shown}"))
                    yield label, _going(fighter, place, shown)
    yield from _with_masc(battle, fighter, target)
    assert battle.fight
    can_shield = battle.rules.on(SHIELDING) and not fighter.stats.now.round.mode
    is_driven = fighter.stats.unit.kind is not UnitKind.INFANTRY
    if can_shield and is_driven and travel.allies_beside(battle.fight, fighter):
        yield say("mode.shield"), action(MoveArgs, mode=Mode.SHIELD, actor=fighter)


def _with_masc(battle: Battle, fighter: MechFighter, target: MechFighter) -> Iterator[Entry]:
    stats = fighter.stats
    is_fitted = gear.has_working(stats.unit, gear.Gear.MASC) and stats.now.round.masc_works is None
    if not (is_fitted and Mode.RUN in modes_of(fighter)):
        return
    boosted = deepcopy(fighter)
    boosted.stats.now.round.masc_works = True
    positions = Positions(Mover(battle, boosted), target)
    mode = say("masc.mode", needed=masc.needed_by(battle.rules, stats.now))
    for aim, place in (
        ("toward", positions.nearest(Mode.RUN)),
        ("away", positions.farthest(Mode.RUN)),
    ):
        if place:
            yield _label(place, aim, mode), _going(fighter, place, masc=True)


def _label(place: Place, aim: str, mode: Value) -> Value:
    label = say(f"move.aim.{aim}", mode=mode, cell=place.cell, hexes=place.hexes)
    return say("move.risky", label=label) if place.checks else label
