"""What the rolls share: who may see them, and their modifiers."""

from collections.abc import Sequence

from bot.rulesets.halo.book import say
from bot.rulesets.halo.sheet import Character
from bot.table.fight import ALL_ROLLS
from bot.table.report import Modifier, Report, total
from bot.wording import EVERYONE, Audience, Value


def audience_of(fighter: Character | None) -> Audience:
    return fighter.audience if fighter else EVERYONE


def presence_of(fighter: Character | None) -> Audience:
    return fighter.presence if fighter else EVERYONE


def effects_on(fighter: Character | None, *keys: str) -> list[Modifier]:
    return [Modifier(amount, name) for name, amount in fighter.modifiers(*keys)] if fighter else []


def circumstances(actor: Character | None, typed: Sequence[int], *keys: str) -> list[Modifier]:
    by_hand = [Modifier(amount, say("modifier.typed")) for amount in typed]
    return [*by_hand, *effects_on(actor, ALL_ROLLS, *keys)]


def d6_sum(report: Report, die: int, modifiers: Sequence[Modifier], audience: Audience) -> Value:
    if not any(modifier.amount for modifier in modifiers):
        return say("d6.bare", die=die)
    steps = report.steps(modifiers, audience)
    return say("d6.sum", die=die, steps=steps, total=die + total(modifiers))
