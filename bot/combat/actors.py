"""What a roll asks of whoever makes it. With raw numbers that is nobody, and so None."""

from collections.abc import Iterable
from functools import reduce
from operator import and_

from bot.combat.fight import ALL_ROLLS, AnyFighter, say
from bot.combat.report import Modifier
from bot.wording import EVERYONE, Audience


def who_sees_stats(fighter: AnyFighter | None) -> Audience:
    return fighter.stats_visible_to if fighter else EVERYONE


def shared_audience(fighters: Iterable[AnyFighter]) -> Audience:
    """Who may see the numbers of them all."""
    return reduce(and_, (fighter.stats_visible_to for fighter in fighters), EVERYONE)


def who_sees(fighter: AnyFighter | None) -> Audience:
    return fighter.visible_to if fighter else EVERYONE


def effects_on(fighter: AnyFighter | None, *keys: str) -> list[Modifier]:
    return [Modifier(amount, name) for name, amount in fighter.modifiers(*keys)] if fighter else []


def typed_modifier(amount: int) -> Modifier:
    return Modifier(amount, say("typed_modifier"))


def circumstances(fighter: AnyFighter | None, typed: Iterable[int], *keys: str) -> list[Modifier]:
    """What a roll gets beside its bonus where plus is better: signed numbers, then effects."""
    return [*map(typed_modifier, typed), *effects_on(fighter, ALL_ROLLS, *keys)]


def first_given(*values: int | None) -> int | None:
    """A typed value before a stored one; unlike with `or`, a 0 counts."""
    return next((value for value in values if value is not None), None)
