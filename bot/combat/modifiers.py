"""Named modifiers, and the value that they add up to."""

from collections.abc import Iterable
from operator import attrgetter

from msgspec import Struct, structs

from bot.combat.fight import ALL_ROLLS, AnyFighter
from bot.combat.rules import Rule
from bot.combat.wording import say
from bot.wording import EVERYONE, Audience, Value


class Modifier(Struct, frozen=True):
    """A named step of a sum: "− 6 (Getümmel)"."""

    amount: int
    reason: Value
    rule: Rule | None = None

    def worded(self) -> Value:
        return say("modifier", amount=self.amount, reason=self.reason)


_amount = attrgetter("amount")


def total(modifiers: Iterable[Modifier]) -> int:
    return sum(map(_amount, modifiers))


class Sum(Struct, frozen=True):
    """A value with its modifiers: a bonus, a skill or a target number."""

    base: int
    modifiers: tuple[Modifier, ...] = ()
    #: Who may see the base and the total.
    audience: Audience = EVERYONE
    #: What the base is called, such as "AT".
    label: Value = ""

    @property
    def total(self) -> int:
        return self.base + total(self.modifiers)

    @property
    def is_modified(self) -> bool:
        return any(map(_amount, self.modifiers))

    def plus(self, *modifiers: Modifier) -> "Sum":
        return structs.replace(self, modifiers=(*self.modifiers, *modifiers))


def effects_on(fighter: AnyFighter | None, *keys: str) -> list[Modifier]:
    return [Modifier(amount, name) for name, amount in fighter.modifiers(*keys)] if fighter else []


def typed_modifier(amount: int) -> Modifier:
    return Modifier(amount, say("typed_modifier"))


def typed_and_effect_modifiers(
    fighter: AnyFighter | None, typed: Iterable[int], *keys: str
) -> list[Modifier]:
    """A roll's typed modifiers, then those of the fighter's effects. Plus must mean better."""
    return [*map(typed_modifier, typed), *effects_on(fighter, ALL_ROLLS, *keys)]


def first_given(*values: int | None) -> int | None:
    """The first value that is not None. Unlike with `or`, a 0 counts."""
    for value in values:
        if value is not None:
            return value
    return None
