"""A d20 against a number: what attacks, saves, checks and the roll of the dying share."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.combat.checks import Check
from bot.combat.context import RuleContext
from bot.combat.modifiers import Modifier, total
from bot.dice import Dice
from bot.rulesets.pathfinder.wording import say
from bot.wording import Audience, Refusal, Value


@dataclass(frozen=True)
class Test:
    modifiers: Sequence[Modifier]
    #: None if nobody has named it.
    difficulty: int | None
    twenty_succeeds: bool = False
    one_fails: bool = False


@dataclass(frozen=True)
class Roll:
    die: int
    total: int
    #: None while the difficulty is unknown.
    succeeded: bool | None
    #: Decided by a natural 1 or 20.
    is_natural: bool

    @property
    def outcome(self) -> str:
        return {True: "success", False: "failure", None: "open"}[self.succeeded]


def decide(test: Test, dice: Dice, purpose: str = "d20") -> Roll:
    die = dice.die(20, purpose)
    result = die + total(test.modifiers)
    if (die == 20 and test.twenty_succeeds) or (die == 1 and test.one_fails):
        return Roll(die, result, die == 20, is_natural=True)
    succeeded = None if test.difficulty is None else result >= test.difficulty
    return Roll(die, result, succeeded, is_natural=False)


def bonus_and_rest(
    bonus: int | None, typed: Sequence[int], name: Value
) -> tuple[Modifier, Sequence[int]]:
    """Where no bonus is known, the first signed number is the bonus."""
    if bonus is not None:
        return Modifier(bonus, name), typed
    if not typed:
        raise Refusal(say("d20.bonus_missing", name=name))
    return Modifier(typed[0], name), typed[1:]


def sum_of(ctx: RuleContext, test: Test, roll: Roll, audience: Audience) -> Value:
    steps = ctx.report.steps(test.modifiers, audience)
    if not any(modifier.amount for modifier in test.modifiers):
        return say("d20.bare", die=roll.die)
    return say("d20.sum", die=roll.die, steps=steps, total=roll.total)


def tell(ctx: RuleContext, test: Test, roll: Roll, audience: Audience) -> None:
    line = sum_of(ctx, test, roll, audience)
    if test.difficulty is not None:
        line = say("d20.against", roll=line, difficulty=test.difficulty)
    ctx.report.add(line, audience=audience)
    if roll.is_natural:
        ctx.report.add(say("d20.natural", die=roll.die))
    ctx.report.fact(audience, die=roll.die, total=roll.total, dc=test.difficulty)
    ctx.report.public_fact(outcome=roll.outcome)


def forecast(title: Value, test: Test, audience: Audience) -> Check[Any]:
    if test.difficulty is None:
        raise Refusal(say("d20.odds_need_dc"))
    labels = {name: say(f"outcome.{name}") for name in ("success", "failure")}
    return Check(title, partial(_outcome, test), labels, audience)


def _outcome(test: Test, dice: Dice) -> str:
    return decide(test, dice).outcome
