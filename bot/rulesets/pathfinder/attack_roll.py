"""One attack roll: hit, critical hit, miss, or the ally who stood in the way."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from bot.arguments import SWITCH
from bot.combat.modifiers import total
from bot.combat.rules import Setting
from bot.dice import Dice
from bot.rulesets.pathfinder import d20
from bot.rulesets.pathfinder.rules import INTO_MELEE
from bot.rulesets.pathfinder.wording import say

NEW_DIE = Setting(say, "pf.neuer-wurf pf.new-die", SWITCH, False, rule=INTO_MELEE)


class Outcome(StrEnum):
    CRITICAL = "critical"
    HIT = "hit"
    ALLY = "ally"
    MISS = "miss"
    #: It depends on an armor class that nobody has named.
    OPEN = "open"


@dataclass(frozen=True)
class AttackNumbers:
    #: Counts the attacks of a full attack from 1.
    number: int
    test: d20.Test
    threat: int
    #: The same shot against each ally whom a miss endangers.
    strays: Sequence[d20.Test] = ()
    strays_roll_anew: bool = False


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    roll: d20.Roll
    confirmation: d20.Roll | None = None
    #: Which of the check's `strays` a miss became, and how it went.
    ally: int = 0
    stray: d20.Roll | None = None


def decide(check: AttackNumbers, dice: Dice) -> Result:
    roll = d20.decide(check.test, dice, f"attack {check.number}")
    if roll.succeeded is False:
        return _go_astray(check, roll, dice) if check.strays else Result(Outcome.MISS, roll)
    if roll.die < check.threat:
        return Result(Outcome.HIT if roll.succeeded else Outcome.OPEN, roll)
    confirmation = d20.decide(check.test, dice, f"confirmation {check.number}")
    if roll.succeeded is None or confirmation.succeeded is None:
        return Result(Outcome.OPEN, roll, confirmation)
    return Result(Outcome.CRITICAL if confirmation.succeeded else Outcome.HIT, roll, confirmation)


def _go_astray(check: AttackNumbers, roll: d20.Roll, dice: Dice) -> Result:
    allies = len(check.strays)
    ally = dice.die(allies, f"ally {check.number}") - 1 if allies > 1 else 0
    test = check.strays[ally]
    if check.strays_roll_anew and not roll.is_natural:
        stray = d20.decide(test, dice, f"stray {check.number}")
    else:
        result = roll.die + total(test.modifiers)
        reaches = test.difficulty is not None and result >= test.difficulty
        stray = d20.Roll(roll.die, result, roll.is_natural or reaches, roll.is_natural)
    return Result(Outcome.ALLY if stray.succeeded else Outcome.MISS, roll, None, ally, stray)


def overall(outcomes: Sequence[Outcome]) -> Outcome:
    """Of several attacks: a hit if any of them hit."""
    if Outcome.CRITICAL in outcomes:
        return Outcome.HIT
    order = (Outcome.HIT, Outcome.OPEN, Outcome.ALLY, Outcome.MISS)
    return next(outcome for outcome in order if outcome in outcomes)


def outcome_of(checks: Sequence[AttackNumbers], dice: Dice) -> str:
    """For odds."""
    if len(checks) == 1:
        return decide(checks[0], dice).outcome.value
    outcomes: list[Outcome] = []
    for check in checks:
        outcomes.append(decide(check, dice).outcome)
        if overall(outcomes) is Outcome.HIT:
            break
    return overall(outcomes).value
