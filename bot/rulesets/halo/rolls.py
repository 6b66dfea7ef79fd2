"""How the roll of one d6 with modifiers reads."""

from collections.abc import Sequence

from bot.combat.modifiers import Modifier, total
from bot.combat.report import Report
from bot.rulesets.halo.wording import say
from bot.wording import Audience, Value


def d6_sum(report: Report, die: int, modifiers: Sequence[Modifier], audience: Audience) -> Value:
    if not any(modifier.amount for modifier in modifiers):
        return say("d6.bare", die=die)
    steps = report.modifiers(modifiers, audience)
    return say("d6.sum", die=die, steps=steps, total=die + total(modifiers))
