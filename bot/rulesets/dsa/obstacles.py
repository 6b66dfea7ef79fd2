"""Reasons why something cannot be done, as values: a rule can ask for them without trying."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from bot.combat.context import RuleContext
from bot.combat.rules import Rule
from bot.wording import Refusal, Value


class Obstacle(Struct, frozen=True):
    reason: Value
    rules: Sequence[Rule] = ()
    can_be_forced: bool = True


def refuse_any(ctx: RuleContext, obstacles: Iterable[Obstacle]) -> None:
    """Refuse at the first, unless the GM forces a way past it."""
    for obstacle in obstacles:
        if not obstacle.can_be_forced:
            raise Refusal(obstacle.reason)
        ctx.forbid(obstacle.reason, *obstacle.rules)
