"""What every W20 roll shares: its sum of modifiers, the 1 and the 20, and rounding."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from bot.arguments import Choice
from bot.combat.modifiers import Modifier, total
from bot.combat.report import Report
from bot.combat.rules import Rule
from bot.dice import Dice
from bot.rulesets.dsa.rules import DOUBLE_ONE, ONE_CONFIRMATION
from bot.rulesets.dsa.wording import say
from bot.wording import EVERYONE, Audience, Joined, Restricted, Value, dots

#: For settings that say whether a division rounds down.
ROUNDS_DOWN = Choice({"runden nearest": False, "abrunden down": True})


def divide(number: int, by: int, *, down: bool = False) -> int:
    """DSA rounds a half up, which Python's `round` does not."""
    return number // by if down else (2 * number + by) // (2 * by)


def harder(amount: int, reason: Value, rule: Rule | None = None) -> Modifier:
    """An Erschwernis lowers the value that is rolled against."""
    return Modifier(-amount, reason, rule)


def typed_modifiers(amounts: Iterable[int]) -> list[Modifier]:
    return [harder(each, say("why.harder" if each > 0 else "why.easier")) for each in amounts]


@dataclass(frozen=True, slots=True)
class Sum:
    """The value that a W20 must not exceed, step by step."""

    label: Value
    value: int
    steps: tuple[Modifier, ...] = ()
    #: Who may see the numbers.
    audience: Audience = EVERYONE

    @property
    def effective(self) -> int:
        return self.value + total(self.steps)

    def shown(self, report: Report) -> Value:
        start = Joined((self.label, self.value))
        if not any(step.amount for step in self.steps):
            return start
        steps = report.steps(self.steps, self.audience)
        return say("roll.sum", start=start, steps=steps, effective=self.effective)


@dataclass(frozen=True, slots=True)
class Cast:
    face: int
    passed: bool
    confirmation: int | None = None
    confirmed: bool = False

    @property
    def is_critical(self) -> bool:
        return self.face == 1 and self.confirmed

    @property
    def is_fumble(self) -> bool:
        return self.face == 20 and not self.confirmed

    @property
    def outcome(self) -> Literal["success", "fumble", "failure"]:
        if self.passed:
            return "success"
        return "fumble" if self.is_fumble else "failure"


def passes(face: int, effective: int) -> bool:
    return face == 1 or (face != 20 and face <= effective)


def cast(effective: int, dice: Dice, purpose: str, avert: int | None = None) -> Cast:
    """`avert` is the value that saves from a Patzer, where it is not `effective`."""
    face = dice.die(20, purpose)
    if face not in (1, 20):
        return Cast(face, face <= effective)
    confirmation = dice.die(20, f"{purpose} confirmation")
    against = avert if face == 20 and avert is not None else effective
    return Cast(face, face == 1, confirmation, passes(confirmation, against))


def report_cast(report: Report, rolled: Cast, against: Sum, audience: Audience) -> None:
    """`audience` may see the dice, even where the sum is kept from them."""
    parts: list[Value] = [say("roll.die", face=rolled.face)]
    if rolled.confirmation is not None:
        key = "roll.confirmed" if rolled.confirmed else "roll.unconfirmed"
        parts.append(say(key, face=rolled.confirmation))
        report.cite(ONE_CONFIRMATION, audience=audience)
    parts.append(Restricted(against.shown(report), against.audience, say("roll.veiled")))
    report.add(dots(parts), audience=audience)
    if rolled.face == rolled.confirmation == 1:
        report.add(say("roll.double_one"), DOUBLE_ONE, audience=audience)
