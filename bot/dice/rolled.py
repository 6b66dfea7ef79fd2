"""`roll`, and what it returns."""

from collections import Counter
from itertools import islice

from msgspec import Struct

from bot.dice import tags, workings
from bot.dice.arithmetic import rounded
from bot.dice.notes import notes_on
from bot.dice.parsing import parse, refusal
from bot.dice.results import Outcome
from bot.dice.roller import Roller
from bot.dice.source import RANDOM_DICE, Dice
from bot.dice.wording import say
from bot.wording import Value, commas
from grammar.dice import DiceError, Expression


class Rolled(Struct, frozen=True):
    """A rolled expression. `total`, `success` and `by_tag` are those of its first roll."""

    expression: Expression
    outcomes: tuple[Outcome, ...]
    half_up: bool = False

    def __str__(self) -> str:
        return workings.plain(self.outcomes, self.expression.comment)

    @property
    def total(self) -> int:
        return self.outcomes[0].total

    @property
    def totals(self) -> tuple[int, ...]:
        return tuple(outcome.total for outcome in self.outcomes)

    @property
    def sums(self) -> tuple[int, ...]:
        """What the repeats add up to, for each repeated roll that has a total."""
        totals = iter(self.totals)
        sums = [(each, sum(islice(totals, each.times))) for each in self.expression.rolls]
        return tuple(total for each, total in sums if each.is_summed)

    @property
    def symbols(self) -> Counter[str]:
        """How often each symbol came up, in all rolls."""
        return Counter(each for outcome in self.outcomes for each in outcome.symbols.elements())

    @property
    def success(self) -> bool | None:
        return self.outcomes[0].success

    @property
    def by_tag(self) -> dict[str, int]:
        """Subtotals of the tagged terms. What has no tag is the rest of `total`."""
        shares = tags.shares(self.outcomes[0].result)
        return {tag: rounded(share, self.half_up) for tag, share in shares.items()}

    @property
    def comment(self) -> str | None:
        return self.expression.comment

    @property
    def headline(self) -> Value:
        return workings.headline(self.outcomes)

    @property
    def workings(self) -> Value:
        return workings.worded(self.outcomes)

    @property
    def notes(self) -> tuple[Value, ...]:
        sums = [say("sum", sums=commas(self.sums))] if self.sums else []
        return (*sums, *notes_on(self.expression, self.outcomes))


def roll(
    expression: str | Expression,
    dice: Dice | None = None,
    *,
    purpose: str = "roll",
    half_up: bool = False,
) -> Rolled:
    """Roll dice. A fraction is rounded once, at the end: down, or with `half_up` to the nearest."""
    if isinstance(expression, str):
        expression = parse(expression)
    roller = Roller(dice or RANDOM_DICE, purpose, half_up)
    outcomes = []
    try:
        for each in expression.rolls:
            for _ in range(each.times):
                outcomes.append(roller.outcome(each))
    except DiceError as error:
        raise refusal(error, expression.source) from None
    return Rolled(expression, tuple(outcomes), half_up)
