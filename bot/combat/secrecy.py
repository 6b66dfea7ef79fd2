"""Who may know of an action and of its numbers. The report applies this to all it is given."""

from functools import reduce
from operator import or_

from msgspec import Struct

from bot.combat.fight import NOT_FIGHTING, AnyFighter, Fighter
from bot.wording import EVERYONE, Audience, Joined, Markdown, Mention, Restricted, Text, Value

_NAMING_NOBODY = (str, int, float, Markdown, Mention)


def who_sees(*fighters: AnyFighter | None) -> Audience:
    """Who may know that they all are there. None stands for raw numbers, which hide nothing."""
    readers = EVERYONE
    for fighter in fighters:
        if fighter and fighter.hidden:
            readers &= fighter.visible_to
    return readers


def who_sees_stats(*fighters: AnyFighter | None) -> Audience:
    """Who may see the numbers of them all."""
    readers = EVERYONE
    for fighter in filter(None, fighters):
        readers &= fighter.stats_visible_to
    return readers


def restricted(fighter: AnyFighter | None, value: Value, otherwise: Value = "?") -> Value:
    """As `fighter.restrict`, where raw numbers may stand in for the fighter."""
    return fighter.restrict(value, otherwise) if fighter else value


class Parties(Struct, frozen=True):
    """Who acts on whom."""

    actor: AnyFighter | None = None
    targets: tuple[AnyFighter, ...] = ()
    #: The targets notice it even if the actor is hidden, as with an attack from hiding.
    is_felt: bool = False

    @property
    def witnesses(self) -> Audience:
        """Who learns of the action: whoever sees all parties, or a target that feels it."""
        see_all = who_sees(self.actor, *self.targets)
        if see_all is EVERYONE or not self._feeling:
            return see_all
        return reduce(or_, (target.visible_to for target in self._feeling))

    @property
    def _feeling(self) -> list[AnyFighter]:
        """The targets that notice the action. One that only holds typed numbers does not."""
        return [each for each in self.targets if self.is_felt and each.id > NOT_FIGHTING]

    @property
    def has_fighters(self) -> bool:
        """Whether any of them is in the fight."""
        return any(each and each.id > NOT_FIGHTING for each in (self.actor, *self.targets))

    @property
    def who_sees_numbers(self) -> Audience:
        """Who may see the numbers on both sides."""
        return who_sees_stats(self.actor, *self.targets)

    def who_may_read(self, value: Value) -> Audience:
        """Who may know of every fighter that `value` names.

        A hidden actor whose targets feel it does not count: others read "Someone" in its place.
        """
        readers, parts = EVERYONE, [value]
        for part in parts:  # The list grows as they are taken apart.
            if isinstance(part, Text):
                parts += dict(part.values).values()
            elif isinstance(part, _NAMING_NOBODY):
                continue
            elif isinstance(part, Joined):
                parts += part.parts
            elif isinstance(part, Fighter):
                if part.hidden and not (part is self.actor and self._feeling):
                    readers &= part.visible_to
            elif isinstance(part, Restricted):
                parts.append(part.otherwise)
                inner = self.who_may_read(part.value)
                if inner is not EVERYONE and inner & part.audience != part.audience:
                    readers &= inner
            else:
                parts.append(part.worded())
        return readers
