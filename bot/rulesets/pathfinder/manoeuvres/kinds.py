"""The manoeuvres, their names, and the values that they are rolled with."""

from enum import StrEnum

from bot.arguments import Choice
from bot.rulesets.pathfinder.sheet import Stats, ability_modifier
from bot.rulesets.pathfinder.sizes import Size
from bot.rulesets.pathfinder.wording import say
from bot.wording import Value

IMPROVED_BONUS = 2


class Manoeuvre(StrEnum):
    TRIP = "trip"
    DISARM = "disarm"
    GRAPPLE = "grapple"
    PIN = "pin"
    ESCAPE = "escape"
    BULL_RUSH = "bullrush"
    OVERRUN = "overrun"
    SUNDER = "sunder"

    @property
    def label(self) -> Value:
        return say(f"manoeuvre.name.{self}")

    @property
    def is_grappling(self) -> bool:
        return self in (Manoeuvre.GRAPPLE, Manoeuvre.PIN, Manoeuvre.ESCAPE)

    @property
    def replaces_an_attack(self) -> bool:
        """So it can be an attack of opportunity."""
        return self in (Manoeuvre.TRIP, Manoeuvre.DISARM, Manoeuvre.SUNDER)

    @property
    def is_limited_by_size(self) -> bool:
        """It works on nobody who is more than one size larger."""
        return self in (Manoeuvre.TRIP, Manoeuvre.BULL_RUSH, Manoeuvre.OVERRUN)


MANOEUVRE = Choice(
    {
        "zufallbringen trip umwerfen": Manoeuvre.TRIP,
        "entwaffnen disarm": Manoeuvre.DISARM,
        "ringkampf grapple ringen": Manoeuvre.GRAPPLE,
        "haltegriff pin": Manoeuvre.PIN,
        "befreien escape": Manoeuvre.ESCAPE,
        "ansturm bullrush": Manoeuvre.BULL_RUSH,
        "überrennen overrun": Manoeuvre.OVERRUN,
        "zerschmettern sunder": Manoeuvre.SUNDER,
    }
)
_IMPROVED_GRAPPLE = "verbesserter-ringkampf improved-grapple"
_FEATS = {
    Manoeuvre.TRIP: "verbessertes-zu-fall-bringen improved-trip",
    Manoeuvre.DISARM: "verbessertes-entwaffnen improved-disarm",
    Manoeuvre.GRAPPLE: _IMPROVED_GRAPPLE,
    Manoeuvre.PIN: _IMPROVED_GRAPPLE,
    Manoeuvre.ESCAPE: _IMPROVED_GRAPPLE,
    Manoeuvre.BULL_RUSH: "verbesserter-ansturm improved-bull-rush",
    Manoeuvre.OVERRUN: "verbessertes-überrennen improved-overrun",
    Manoeuvre.SUNDER: "verbessertes-gegenstand-zerschmettern improved-sunder",
}


def is_improved(stats: Stats, kind: Manoeuvre) -> bool:
    """Whether it has the feat that gives +2 to both values and provokes nothing."""
    return stats.has(_FEATS[kind])


def size_modifier(size: Size) -> int:
    amount = (0, 1, 2, 4, 8)[abs(size.steps)]
    return amount if size.steps > 0 else -amount


def cmb_of(stats: Stats) -> int | None:
    """The sheet's, or else from base attack, Strength and size. The Tiny use Dexterity."""
    ability = stats.dexterity if stats.size.steps <= Size.TINY.steps else stats.strength
    if stats.cmb is not None or stats.base_attack is None or ability is None:
        return stats.cmb
    return stats.base_attack + ability_modifier(ability) + size_modifier(stats.size)


def cmd_of(stats: Stats) -> int | None:
    abilities = (stats.strength, stats.dexterity)
    if stats.cmd is not None or stats.base_attack is None or None in abilities:
        return stats.cmd
    return (
        10 + stats.base_attack + sum(map(ability_modifier, abilities)) + size_modifier(stats.size)
    )
