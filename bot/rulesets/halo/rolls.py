"""What the rolls of one d6 share: their modifiers, and how their sum reads."""

from collections.abc import Sequence

from bot.rulesets.halo.book import say
from bot.rulesets.halo.sheet import Character
from bot.table.actors import effects_on
from bot.table.fight import ALL_ROLLS
from bot.table.report import Modifier, Report, total
from bot.wording import Audience, Value


def circumstances(actor: Character | None, typed: Sequence[int], *keys: str) -> list[Modifier]:
    by_hand = [Modifier(amount, say("modifier.typed")) for amount in typed]
    return [*by_hand, *effects_on(actor, ALL_ROLLS, *keys)]


def d6_sum(report: Report, die: int, modifiers: Sequence[Modifier], audience: Audience) -> Value:
    if not any(modifier.amount for modifier in modifiers):
        return say("d6.bare", die=die)
    steps = report.steps(modifiers, audience)
    return say("d6.sum", die=die, steps=steps, total=die + total(modifiers))
