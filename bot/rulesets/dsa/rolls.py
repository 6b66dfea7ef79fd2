"""What every W20 roll shares: Erschwernisse, the 1 and the 20, and rounding."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from bot.arguments import Choice
from bot.combat.checks import worked_out
from bot.combat.modifiers import Modifier, Sum
from bot.combat.report import Report
from bot.combat.rules import Rule
from bot.dice import Dice
from bot.rulesets.dsa.rules import DOUBLE_ONE, ONE_CONFIRMATION
from bot.rulesets.dsa.wording import say
from bot.wording import Audience, Restricted, Value, dots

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


class D20Roll(Struct, frozen=True):
    face: int
    passed: bool
    confirmation: int | None = None
    confirmed: bool = False

    @property
    def is_critical(self) -> bool:
        return self.face == 1 and self.confirmed

    @property
    def is_fumble(self) -> bool:
        return self.face == 20 and self.confirmation is not None and not self.confirmed

    @property
    def outcome(self) -> Literal["success", "fumble", "failure"]:
        if self.passed:
            return "success"
        return "fumble" if self.is_fumble else "failure"


def passes(face: int, effective: int) -> bool:
    return face == 1 or (face != 20 and face <= effective)


def plain_d20(effective: int, dice: Dice, purpose: str) -> D20Roll:
    """A roll where only passing matters, so nothing is confirmed and nothing is a Patzer."""
    face = dice.die(20, purpose)
    return D20Roll(face, passes(face, effective))


def roll_d20(effective: int, dice: Dice, purpose: str, avert: int | None = None) -> D20Roll:
    """Roll, and confirm a 1 or a 20. `avert` is what saves from a Patzer, if not `effective`."""
    face = dice.die(20, purpose)
    if face not in (1, 20):
        return D20Roll(face, face <= effective)
    confirmation = dice.die(20, f"{purpose} confirmation")
    against = avert if face == 20 and avert is not None else effective
    return D20Roll(face, face == 1, confirmation, passes(confirmation, against))


def report_d20(report: Report, rolled: D20Roll, against: Sum, audience: Audience) -> None:
    """Show the roll. `audience` may see the dice, even where the sum is kept from them."""
    parts: list[Value] = [say("roll.die", face=rolled.face)]
    if rolled.confirmation is not None:
        key = "roll.confirmed" if rolled.confirmed else "roll.unconfirmed"
        parts.append(say(key, face=rolled.confirmation))
        report.cite(ONE_CONFIRMATION, audience=audience)
    parts.append(Restricted(worked_out(report, against), against.audience, say("roll.veiled")))
    report.add(dots(parts), audience=audience)
    if rolled.face == rolled.confirmation == 1:
        report.add(say("roll.double_one"), DOUBLE_ONE, audience=audience)


def outcome_labels(*outcomes: str) -> dict[str, Value]:
    return {outcome: say(f"odds.{outcome}") for outcome in outcomes}
