"""The private menu behind "Mehr". It also serves those whom a phase has not waited for."""

from collections.abc import Iterator

from bot.combat.board import Path
from bot.combat.buttons import MOST_CHOICES, Action, Entry, action
from bot.combat.fight import Slot
from bot.combat.parts import FightView, Option
from bot.combat.walking import Moving, approach_action, retreat_action
from bot.rulesets.tiriel import pace, position, tactics, targets
from bot.rulesets.tiriel.arguments import AttackArgs, MoveArgs, TargetArgs
from bot.rulesets.tiriel.exchange import HITS
from bot.rulesets.tiriel.pace import HASTE_PENALTY, Pace
from bot.rulesets.tiriel.state import ATTACK_PHASE, MELEE, TARGET_PHASE, TirielFighter
from bot.rulesets.tiriel.wording import say
from bot.wording import Value


def all_of(view: FightView, fighter: TirielFighter, target: TirielFighter | None) -> list[Option]:
    if fighter not in targets.standing(view.fight):
        return []
    picks = [
        Option(each, action(TargetArgs, actor=fighter, targets=each), say("menu.target"))
        for each in targets.open_targets(view.fight, fighter)[:MOST_CHOICES]
        if each.id != fighter.last_target
    ]
    if target is None:
        return picks
    moves = [Option(*each, say("menu.move")) for each in _moves(view, fighter, target)]
    return [*_attacks(view, fighter, target), *moves, *picks]


def attack_label(weapon: str | None, target: TirielFighter) -> Value:
    return say("step.attack_with" if weapon else "step.attack", weapon=weapon or "", who=target)


def _attacks(view: FightView, fighter: TirielFighter, target: TirielFighter) -> Iterator[Option]:
    turn = view.fight.turn
    if turn and turn.part == ATTACK_PHASE and pace.has_attack_left(view.rules, fighter.stats):
        for weapon in tactics.weapons_for(view, fighter, target):
            attack = action(AttackArgs, actor=fighter, targets=target, weapon=weapon)
            yield Option(attack_label(weapon, target), attack, say("menu.attack"), HITS)


def _moves(view: FightView, fighter: TirielFighter, target: TirielFighter) -> Iterator[Entry]:
    if view.fight.turn in (None, Slot(None, TARGET_PHASE)):
        return
    if fighter.stats.has_attacked or fighter.stats.speed is None:
        return
    left = {gait: pace.squares_left(view.rules, fighter.stats, gait) or 0 for gait in Pace}
    if view.fight.board is None:
        # With no map, only a pace that hampers the attack is worth noting.
        for gait in (each for each in (Pace.HASTY, Pace.FULL) if left[each]):
            declared = action(MoveArgs, actor=fighter, pace=gait)
            yield _priced(view, fighter, say("entry.move"), left[gait]), declared
    elif view.cells_between(fighter, target) is not None:
        yield from _behind(view, fighter, target, left[Pace.HASTY])
        yield from _to_and_fro(view, fighter, target, sorted(set(left.values()) - {0}))


def _behind(
    view: FightView, fighter: TirielFighter, target: TirielFighter, most: int
) -> Iterator[Entry]:
    """To the nearest of the target's dead squares."""
    board = view.fight.board
    if board is None or position.in_dead_square(view.rules, board, of=target, other=fighter):
        return
    for way in view.ways(fighter, most):
        there = board.tokens[fighter.id].at(way.cells[-1])
        if position.is_behind(view.rules, board, target, there):
            move = action(Moving, actor=fighter, who_and_where=str(way.cells[-1]))
            yield _priced(view, fighter, say("entry.behind", who=target), way.cost), move
            return


def _to_and_fro(
    view: FightView, fighter: TirielFighter, target: TirielFighter, lengths: list[int]
) -> Iterator[Entry]:
    """Toward the target and away from it, at each length that gets the fighter farther."""
    toward, away = say("entry.toward", who=target), say("entry.away", who=target)
    ways: list[tuple[Value, Path | None, Action]] = []
    for most in lengths:
        way = view.approach(fighter, target, most, MELEE)
        ways.append((toward, way, approach_action(fighter, target, most, MELEE)))
    for most in lengths:
        way = view.retreat(fighter, target, most)
        ways.append((away, way, retreat_action(fighter, target, most)))
    ends = set()
    for label, way, move in ways:
        if way and way.steps and way.cells[-1] not in ends:
            ends.add(way.cells[-1])
            yield _priced(view, fighter, label, way.cost), move


def _priced(view: FightView, fighter: TirielFighter, move: Value, squares: int) -> Value:
    """A move's label, with its length and what it leaves of the attack."""
    gait = pace.effect_on_attack(view.rules, fighter.stats, squares)
    return say(f"entry.{gait}", move=move, squares=squares, penalty=HASTE_PENALTY)
