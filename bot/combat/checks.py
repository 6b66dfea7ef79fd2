"""A check: a roll that is prepared but not yet made. Play decides it, and `/odds` enumerates it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from bot.combat.fight import AnyFighter
from bot.combat.modifiers import Modifier, Sum, total
from bot.combat.report import Report
from bot.combat.wording import say
from bot.dice import Dice
from bot.wording import Audience, Joined, Value, commas

R = TypeVar("R")
Outcome = TypeVar("Outcome")


class Decided(Struct, Generic[Outcome, R], frozen=True):
    """How a check went, and what was rolled for it."""

    outcome: Outcome
    rolled: R


class Check(Struct, Generic[R], frozen=True):
    """A roll that is ready to be made: a function that decides it, and its possible outcomes.

    It is pickled for `/odds`, so build it with `partial`, not `lambda`.
    """

    title: Value
    #: Rolls, but changes no state. It gives the outcome's name, or a result with an `outcome`.
    decide: Callable[[Dice], R]
    #: Every outcome's label, in the order shown.
    outcomes: Mapping[str, Value]
    #: Who may see all the numbers that went in, since the odds betray them. With None, those who
    #: may see the stats of the actor and the targets.
    audience: Audience | None = None
    #: Further lines for `/odds`, worked out in the worker too.
    advice: Callable[[], Sequence[Value]] | None = None
    #: The outcomes are whole numbers, so they have a mean.
    is_numeric: bool = False
    #: Why `/odds` has no answer although it can be rolled, such as a missing difficulty.
    odds_refusal: Value = ""
    #: If it fares differently against several targets: its check against each, with that title.
    by_target: Sequence["Check[Any]"] = ()

    @property
    def check(self) -> "Check[R]":
        """A check by itself is `Prepared` too."""
        return self

    def outcome(self, dice: Dice) -> str:
        result = self.decide(dice)
        return str(getattr(result, "outcome", result))


class Prepared(Protocol):
    """What a command's `prepare` gives: its check, and whatever else the command needs."""

    @property
    def check(self) -> Check[Any]: ...


def total_check(title: Value, sides: int, bonus: int, purpose: str) -> Check[int]:
    """A die and a bonus with nothing to beat, so that the total is the outcome."""
    totals = {str(face + bonus): face + bonus for face in range(1, sides + 1)}
    return Check(title, partial(_roll_total, sides, bonus, purpose), totals)


def _roll_total(sides: int, bonus: int, purpose: str, dice: Dice) -> int:
    return dice.die(sides, purpose) + bonus


def worked_out(report: Report, value: Sum) -> Value:
    """ "AT 14 − 2 (Finte) = 12", or with no modifier just "AT 14". Their rules are cited."""
    start = Joined((value.label, value.base))
    if not value.is_modified:
        return start
    steps = report.modifiers(value.modifiers, value.audience)
    return say("sum", start=start, steps=steps, total=value.total)


def die_sum(
    report: Report,
    sides: int,
    die: int,
    modifiers: Sequence[Modifier],
    audience: Audience | None = None,
) -> Value:
    """ "W20 12 + 3 (Bonus) = 15", or with no modifier just "W20 12". Their rules are cited."""
    if not any(modifier.amount for modifier in modifiers):
        return say("bare_die", sides=sides, die=die)
    steps = report.modifiers(modifiers, audience)
    return say("die_sum", sides=sides, die=die, steps=steps, total=die + total(modifiers))


def about(fighter: AnyFighter | None, line: Value) -> Value:
    """ "Alrik: line". Whoever rolls raw numbers has no name, and gets the line alone."""
    return Joined((fighter or "", line), ": ")


def versus(actor: AnyFighter | None, targets: Iterable[AnyFighter | None]) -> Value:
    """ "Alrik → Ork", or as much of it as there is."""
    named = [target for target in targets if target]
    return Joined((actor or "", "→", commas(named))) if named else actor or ""
