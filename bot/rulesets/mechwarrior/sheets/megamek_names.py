"""What MegaMek's files call weapons and ammunition."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from bot.arguments import fold
from bot.combat.rules import ChannelRules, Table
from bot.combat.state import Track
from bot.rulesets.mechwarrior.figures import Natural
from bot.rulesets.mechwarrior.state import Bin, Location
from bot.rulesets.mechwarrior.wording import say

_MARK = re.compile(
    r"\s*(\((r|t|st|pt|omnipod|armored|split|f[lr]|r[lr])\)|:omni\b|:(size|shots):?\S*)", re.I
)


class MegaMekName(Struct, frozen=True):
    name: str
    #: An id in the weapons table, or for the ammunition of gear without rules, what to call it.
    weapon: str
    kind: Literal["weapon", "one_shot", "ammo", "cluster_ammo"]
    shots: Natural = 0
    damage: Natural = 0

    @property
    def is_ammunition(self) -> bool:
        return self.kind in ("ammo", "cluster_ammo")

    def full_bin(self, item: int, location: Location) -> Bin:
        shots = Track(self.shots, self.shots)
        return Bin(item, self.weapon, location, shots, self.kind == "cluster_ammo", self.damage)


MEGAMEK_NAMES = Table(say, "mech.megamek", MegaMekName, "megamek.csv", first_new_column="damage")


@dataclass(frozen=True, slots=True)
class Listed:
    """A line of a file that names a piece of equipment."""

    name: str
    rear: bool
    turret: bool

    @classmethod
    def read(cls, line: str) -> "Listed":
        return cls(_MARK.sub("", line).strip(), "(r)" in line.lower(), "(t)" in line.lower())


@lru_cache(maxsize=8)
def _by_name(rows: tuple[MegaMekName, ...]) -> dict[str, MegaMekName]:
    return {fold(known.name): known for known in rows}


class MegaMekNames:
    def __init__(self, rules: ChannelRules, *, clan: bool) -> None:
        self._known = _by_name(rules.rows(MEGAMEK_NAMES))
        self._prefixes = ("", "clan" if clan else "is")

    def find(self, name: str) -> MegaMekName | None:
        """A name may lack its technology, and ammunition may end in a special munition."""
        words = name.split()
        shorter = (" ".join(words[:n]) for n in range(len(words) - 1, 0, -1))
        names = [name, *(each for each in shorter if "ammo" in each.lower())]
        keys = (fold(prefix + each) for each in names for prefix in self._prefixes)
        return next((self._known[key] for key in keys if key in self._known), None)
