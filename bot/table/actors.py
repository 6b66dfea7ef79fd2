"""What a roll asks of whoever makes it. With raw numbers that is nobody, and so None."""

from collections.abc import Iterable
from functools import reduce
from operator import and_

from bot.table.fight import AnyFighter
from bot.table.report import Modifier
from bot.wording import EVERYONE, Audience


def audience_of(fighter: AnyFighter | None) -> Audience:
    return fighter.audience if fighter else EVERYONE


def shared_audience(fighters: Iterable[AnyFighter]) -> Audience:
    """Who may see the numbers of them all."""
    return reduce(and_, (fighter.audience for fighter in fighters), EVERYONE)


def presence_of(fighter: AnyFighter | None) -> Audience:
    return fighter.presence if fighter else EVERYONE


def effects_on(fighter: AnyFighter | None, *keys: str) -> list[Modifier]:
    return [Modifier(amount, name) for name, amount in fighter.modifiers(*keys)] if fighter else []


def first_given(*values: int | None) -> int | None:
    """A typed value before a stored one; unlike with `or`, a 0 counts."""
    return next((value for value in values if value is not None), None)
