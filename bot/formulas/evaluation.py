"""One run of a formula: where its names and dice come from."""

from collections.abc import Callable
from typing import TypeAlias

from msgspec import Struct

from bot.dice import Dice
from bot.dice.handful import Die, Fits, Handful, Rerolled
from bot.formulas.dice_value import DiceValue
from bot.formulas.limits import MAX_DICE, check_dice
from bot.formulas.pool import Part, Pool
from bot.formulas.results import Result
from bot.formulas.wording import say
from bot.wording import Refusal


class Evaluation(Struct):
    lookup: Callable[[str], Result]
    dice: Dice | None
    purpose: str
    rolled: list[Pool] | None
    dice_used: int = 0

    def roll(self, count: int, die: Die) -> Pool:
        return self._noted(Pool([Part(self._handful(count, die))]))

    def roll_value(self, value: DiceValue, *, explodes: bool) -> Pool:
        parts = [
            Part(self._handful(abs(count), Die(sides, 1, explodes)), 1 if count > 0 else -1)
            for count, sides in value.dice
        ]
        return self._noted(Pool(parts, value.bonus))

    def reroll(self, pool: Pool, fits: Fits, most: int) -> Pool:
        parts = []
        for dice, sign in pool.parts:
            count = min(most, dice.tally(fits))
            most -= count
            fresh = self._handful(count, dice.die, ".again")
            parts.append(Part(Rerolled(dice, fits, fresh).settled() if count else dice, sign))
        return self._noted(Pool(parts, pool.bonus))

    def _handful(self, count: int, die: Die, suffix: str = "") -> Handful:
        if self.dice is None:
            raise Refusal(say("wrong.no_rolling"))
        check_dice(count, die.sides)
        self.dice_used += count
        if self.dice_used > MAX_DICE:
            raise Refusal(say("limit.dice", limit=MAX_DICE))
        if die.sides == 1:  # It would never stop.
            die = die._replace(explodes=False)
        return self.dice.handful(count, die, self.purpose + suffix)

    def _noted(self, pool: Pool) -> Pool:
        if self.rolled is not None and pool.parts:
            self.rolled.append(pool)
        return pool


#: A compiled part of a formula.
Step: TypeAlias = Callable[[Evaluation], Result]
