"""Distance: whether a weapon reaches, what it does there, and what that adds to the shot."""

import math
from dataclasses import dataclass

from bot.arguments import SWITCH, Number
from bot.combat.modifiers import Modifier
from bot.combat.rules import ChannelRules, Setting
from bot.rulesets.mechwarrior.computed import is_computed
from bot.rulesets.mechwarrior.figures import HEX_METRES, figure, from_total_warfare, modifier
from bot.rulesets.mechwarrior.state import SmallArms
from bot.rulesets.mechwarrior.weapons import Weapon
from bot.rulesets.mechwarrior.wording import say

RANGE_FACTOR = Setting(
    say, "mech.reichweitenfaktor mech.range-factor", Number(1, 20), 2, assumed=True
)
RANGE_MODIFIERS = Setting(say, "mech.entfernung mech.range-modifiers", SWITCH, False)


@dataclass(frozen=True, slots=True)
class Distance:
    hexes: int
    metres: int
    #: As for return fire at a fighter.
    ignores_minimum: bool = False


def distance_of(rules: ChannelRules, hexes: int | None, metres: int | None) -> Distance | None:
    size = rules.get(HEX_METRES)
    if metres is not None:
        return Distance(math.ceil(metres / size), metres)
    return None if hexes is None else Distance(hexes, hexes * size)


def longest(rules: ChannelRules, weapon: Weapon) -> int:
    return weapon.long * rules.get(RANGE_FACTOR)


def in_weapon_hexes(rules: ChannelRules, distance: Distance) -> int:
    return math.ceil(distance.hexes / rules.get(RANGE_FACTOR))


def bracket(rules: ChannelRules, weapon: Weapon, distance: Distance | None) -> str:
    hexes = in_weapon_hexes(rules, distance) if distance else 0
    return "short" if hexes <= weapon.short else "medium" if hexes <= weapon.medium else "long"


def damage_at(rules: ChannelRules, weapon: Weapon, distance: Distance | None) -> int:
    damage = weapon.damage_at(bracket(rules, weapon, distance))
    return damage // 2 if not weapon.cluster and _is_weakened(rules, weapon, distance) else damage


def salvo_at(rules: ChannelRules, weapon: Weapon, distance: Distance | None) -> int:
    """Its column of the cluster table."""
    return (
        math.ceil(weapon.cluster / 2) if _is_weakened(rules, weapon, distance) else weapon.cluster
    )


def _is_weakened(rules: ChannelRules, weapon: Weapon, distance: Distance | None) -> bool:
    if not weapon.weak_up_close or distance is None or distance.ignores_minimum:
        return False
    return in_weapon_hexes(rules, distance) <= weapon.minimum


def band_modifiers(rules: ChannelRules, band: str) -> list[Modifier]:
    if band == "short":
        return []
    plain = modifier(rules, f"{band}_range")
    return [
        from_total_warfare(rules, f"{band}_range", plain.amount) if is_computed(rules) else plain
    ]


def infantry_band(rules: ChannelRules, arms: SmallArms, hexes: int) -> str | None:
    """None out of range. Each band is as wide as the short one."""
    width = max(1, figure(rules, f"range_{arms}") * rules.get(RANGE_FACTOR))
    return {0: "short", 1: "short", 2: "medium", 3: "long"}.get(math.ceil(hexes / width))


def modifiers_at(
    rules: ChannelRules, weapon: Weapon, distance: Distance | None, *, has_minimum: bool
) -> list[Modifier]:
    if distance is None:
        return []
    found = band_modifiers(rules, bracket(rules, weapon, distance))
    too_close = weapon.minimum - max(1, in_weapon_hexes(rules, distance)) + 1
    if has_minimum and not distance.ignores_minimum and too_close > 0:
        found.append(from_total_warfare(rules, "minimum_range", too_close))
    return found
