"""A GM's own random tables, and rolling on them."""

from dataclasses import dataclass
from typing import Self

from bot.combat.rules import ChannelRules, OwnTable
from bot.combat.wording import say
from bot.dice import Dice, Rolled, roll
from bot.wording import Value


@dataclass(frozen=True, slots=True)
class Span:
    """One row: every total from `low` to `high` gives `result`."""

    low: int
    high: int
    result: str


@dataclass(frozen=True, slots=True)
class Drawn:
    table: str
    rolled: Rolled
    result: str

    def worded(self) -> Value:
        return say("drawn", table=self.table, result=self.result, dice=self.rolled.workings)


@dataclass(frozen=True, slots=True)
class RandomTable:
    name: str
    dice: str
    #: In rising order, without overlaps.
    spans: tuple[Span, ...]

    @classmethod
    def of(cls, own: OwnTable | None) -> Self | None:
        if own is None or own.dice is None:
            return None
        spans = (Span(int(row["low"]), int(row["high"]), row["result"]) for row in own.rows)
        return cls(own.name, own.dice, tuple(spans))

    def stored(self) -> OwnTable:
        rows = [{"low": str(s.low), "high": str(s.high), "result": s.result} for s in self.spans]
        return OwnTable(self.name, rows, self.dice)

    def draw(self, dice: Dice, modifier: int = 0) -> Drawn:
        """A total that a modifier pushes past either end gives the row at that end."""
        expression = f"{self.dice}{modifier:+}" if modifier else self.dice
        rolled = roll(expression, dice, purpose=f"table {self.name}")
        reached = [span for span in self.spans if span.low <= rolled.total] or self.spans[:1]
        return Drawn(self.name, rolled, reached[-1].result)


def random_table(rules: ChannelRules, *names: str) -> RandomTable | None:
    """For games: the first of these that the GM has added, such as a German and an English name."""
    tables = (RandomTable.of(rules.own_table(name)) for name in names)
    return next(filter(None, tables), None)
