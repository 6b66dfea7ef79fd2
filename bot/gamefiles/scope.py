"""The names that an action's formulas can read, and whose secrets each of them holds.

A result belongs to every fighter whose numbers went into it, and only those who may see all of
these numbers are shown it. So an author decides nothing about secrecy, and can leak nothing.
"""

from collections.abc import Container, Iterable, Mapping
from typing import Self

from msgspec import Struct, structs

from bot.formulas import Pool, Result, as_number, as_truth, as_whole
from bot.gamefiles.definition import ActionDefinition, Calculation, Need
from bot.gamefiles.state import bounded
from bot.gamefiles.values import Values
from bot.wording import EVERYONE, Audience

#: An attack calls the other fighter its target, and a defence its attacker.
OTHER = ("target", "attacker")

Owners = frozenset[int]
NOBODY: Owners = frozenset()


def summed(result: Result) -> Result:
    """Beyond its own action, a roll is only its sum."""
    return as_number(result) if isinstance(result, Pool) else result


class Scope(Struct):
    own: Values
    other: Values
    #: The inputs and the rolls so far.
    results: dict[str, Result] = {}
    owners: dict[str, Owners] = {}
    absent: Mapping[str, Result] = {}
    #: What stands in the headline, and so need not be repeated below it.
    shown: Container[str] = ()
    #: Nothing that it can read is secret, so owners need not be worked out.
    is_open: bool = False

    def __call__(self, name: str) -> Result:
        if (result := self.results.get(name)) is not None:
            return result
        if name in self.absent:
            return self.absent[name]
        values, key = self.sheet_of(name)
        return values(key)

    def sheet_of(self, name: str) -> tuple[Values, str]:
        """Whose sheet a name is read from, and what it is called there."""
        head, _, rest = name.partition(".")
        return (self.other, rest) if head in OTHER else (self.own, name)

    def copy(self) -> Self:
        return structs.replace(self, results=dict(self.results), owners=dict(self.owners))

    def against(self, other: Values) -> Self:
        """A copy for one of several targets."""
        return structs.replace(self.copy(), other=other)

    def define(self, name: str, result: Result, owners: Owners) -> None:
        self.results[name], self.owners[name] = result, owners

    def take_over(self, prefix: str, side: "Scope") -> None:
        """Make the other side's results readable as `prefix.name`."""
        for name, result in side.results.items():
            if "." not in name:
                self.define(f"{prefix}.{name}", summed(result), side.owners[name])

    def holds(self, condition: Calculation | None) -> bool:
        return condition is None or as_truth(condition.result(self))

    def meets_needs(self, action: ActionDefinition) -> bool:
        return all(self.holds(need.condition) for need in action.needs)

    def unmet_needs(self, action: ActionDefinition) -> list[Need]:
        return [need for need in action.needs if not self.holds(need.condition)]

    def whole(self, calculation: Calculation) -> int:
        return bounded(as_whole(calculation.result(self)))

    @property
    def outcome(self) -> str:
        """As the JSON lines have it."""
        return str(self("outcome")).lstrip("_")

    @property
    def actor(self) -> Owners:
        return frozenset([self.own.fighter.id])

    def owners_of(self, names: Iterable[str]) -> Owners:
        """Whose numbers these names hold. A name counts even on a branch that is not taken."""
        if self.is_open:
            return NOBODY
        found: set[int] = set()
        for name in names:
            if name in self.owners:
                found |= self.owners[name]
                continue
            values, key = self.sheet_of(name)
            if key in values.sheet.labels and key not in values.sheet.public:
                found.add(values.fighter.id)
        return frozenset(found)

    def audience(self, owners: Owners) -> Audience:
        if self.is_open:
            return EVERYONE
        own, other = self.own.fighter, self.other.fighter
        audience = own.stats_visible_to if own.id in owners else EVERYONE
        return audience & other.stats_visible_to if other.id in owners else audience

    def readers_of(self, names: Iterable[str]) -> Audience:
        return EVERYONE if self.is_open else self.audience(self.owners_of(names))
