"""The table of fixed Erschwernisse, which a GM can edit like any other."""

from collections.abc import Iterable, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from bot.combat.modifiers import Modifier
from bot.combat.rules import ChannelRules, Rule, Table
from bot.rulesets.dsa.rolls import harder
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal, commas


class Figure(Struct, frozen=True):
    name: str
    harder: Annotated[int, Meta(ge=-30, le=30)]


def require_rows(wanted: Iterable[str], present: Iterable[str]) -> None:
    if missing := sorted(set(wanted) - set(present)):
        raise Refusal(say("table_lacks", names=commas(missing[:10])))


def _check(rows: Sequence[Figure]) -> None:
    require_rows((row.name for row in FIGURES.shipped), (row.name for row in rows))


FIGURES: Table[Figure] = Table(say, "dsa.modifiers", Figure, "modifiers.csv", _check)


def figure(rules: ChannelRules, name: str) -> int:
    return next(row.harder for row in rules.rows(FIGURES) if row.name == name)


def fixed(rules: ChannelRules, name: str, variant: str = "", rule: Rule | None = None) -> Modifier:
    """A row of the table as a named step. `variant` picks the row without changing the name."""
    amount = figure(rules, f"{name}.{variant}" if variant else name)
    return harder(amount, say(f"why.{name}"), rule)
