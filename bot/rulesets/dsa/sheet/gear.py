"""The tables of standard gear and combat talents, and what a fighter has in hand."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Annotated, Any, Literal, TypeVar, cast

from msgspec import Meta, Struct

from bot.arguments import Word, find, fold, pick
from bot.combat.rules import ChannelRules, Table
from bot.rulesets.dsa.kinds import DAMAGE
from bot.rulesets.dsa.state import Armour, Item, Missile, Reach, Shield, Stats, Weapon, Zone
from bot.rulesets.dsa.wording import say

T = TypeVar("T")
Held = TypeVar("Held", bound=Item)
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Points = Annotated[int, Meta(ge=0, le=30)]
Signed = Annotated[int, Meta(ge=-30, le=30)]
Paces = Annotated[int, Meta(ge=0, le=999)]

#: How many twentieths of the body each zone is.
ZONE_WEIGHTS = {
    Zone.HEAD: 2,
    Zone.CHEST: 4,
    Zone.BACK: 4,
    Zone.BELLY: 4,
    Zone.SHIELD_ARM: 1,
    Zone.WEAPON_ARM: 1,
    Zone.LEFT_LEG: 2,
    Zone.RIGHT_LEG: 2,
}
UNARMED_TALENTS = ("Raufen", "Ringen")


class WeaponRow(Struct, frozen=True):
    name: Name
    tp: Name
    stuns: bool = False
    kk: Points | None = None
    kk_step: Annotated[int, Meta(ge=1, le=30)] = 1
    at: Signed = 0
    #: Empty for a weapon that cannot parry.
    pa: Signed | None = None
    ini: Signed = 0
    bf: Signed | None = None
    unbreakable: bool = False
    dk: Reach = ""
    talents: Name | None = None
    alias: str = ""
    two_handed: bool = False

    def item(self, stats: Stats) -> Weapon:
        """Wielded with whichever of its talents suits `stats` best."""
        talents = (self.talents or "").split("|")
        return Weapon(
            self.name,
            self.bf,
            self.unbreakable,
            talent=max(talents, key=lambda each: sum(entry(stats.combat, each) or ())),
            tp=DAMAGE.read(Word(self.tp)),
            stuns=self.stuns,
            strength=None if self.kk is None else (self.kk, self.kk_step),
            wm=(self.at, self.pa or 0),
            parries=self.pa is not None,
            ini=self.ini,
            reach=self.dk,
        )


class MissileRow(Struct, frozen=True):
    name: Name
    tp: Name
    stuns: bool = False
    very_near: Paces = 0
    near: Paces = 0
    medium: Paces = 0
    far: Paces = 0
    extreme: Paces = 0
    tp_very_near: Signed = 0
    tp_near: Signed = 0
    tp_medium: Signed = 0
    tp_far: Signed = 0
    tp_extreme: Signed = 0
    talent: Name | None = None
    alias: str = ""
    #: In actions.
    loading: Annotated[int, Meta(ge=0, le=99)] = 0

    def item(self, stats: Stats) -> Missile:
        bonuses = (self.tp_very_near, self.tp_near, self.tp_medium, self.tp_far, self.tp_extreme)
        return Missile(
            self.name,
            talent=self.talent or "",
            tp=DAMAGE.read(Word(self.tp)),
            stuns=self.stuns,
            ranges=(self.very_near, self.near, self.medium, self.far, self.extreme),
            tp_by_range=bonuses,
            loading=self.loading,
        )


class ShieldRow(Struct, frozen=True):
    name: Name
    at: Signed = 0
    pa: Signed = 0
    ini: Signed = 0
    bf: Signed | None = None
    parrying_weapon: bool = False
    alias: str = ""

    def item(self, stats: Stats) -> Shield:
        wm = (self.at, self.pa)
        return Shield(
            self.name, self.bf, wm=wm, ini=self.ini, is_parrying_weapon=self.parrying_weapon
        )


class ArmourRow(Struct, frozen=True):
    name: Name
    head: Points = 0
    chest: Points = 0
    back: Points = 0
    belly: Points = 0
    left_arm: Points = 0
    right_arm: Points = 0
    left_leg: Points = 0
    right_leg: Points = 0
    stars: Points = 0
    half_be: bool = False
    alias: str = ""

    def piece(self) -> Armour:
        upper = (self.head, self.chest, self.back, self.belly, self.left_arm, self.right_arm)
        rs = dict(zip(ZONE_WEIGHTS, (*upper, self.left_leg, self.right_leg), strict=True))
        be = max(0.0, overall(rs) - self.stars) / (2 if self.half_be else 1)
        return Armour(self.name, {zone: n for zone, n in rs.items() if n}, round(be, 3))


class Style(Struct, frozen=True):
    """What a combat talent means for its weapons."""

    name: str
    be_offset: Points = 0
    cramped_at: Signed = 0
    cramped_pa: Signed = 0
    feints: bool = True
    thrusts: bool = True
    #: Strikes around a shield.
    flexible: bool = False
    converts: bool = True
    missile: Literal["shot", "thrown"] | None = None
    piercing: bool = False
    #: The talents that stand in for it while it is not learnt, joined by `|`.
    related: str = ""


def _check_dice(rows: Sequence[WeaponRow | MissileRow]) -> None:
    for row in rows:
        DAMAGE.read(Word(row.tp))


WEAPONS = Table(
    say, "dsa.weapons", WeaponRow, "weapons.csv", _check_dice, first_new_column="two_handed"
)
MISSILES = Table(
    say, "dsa.missiles", MissileRow, "missiles.csv", _check_dice, first_new_column="loading"
)
SHIELDS = Table(say, "dsa.shields", ShieldRow, "shields.csv")
ARMOUR = Table(say, "dsa.armour", ArmourRow, "armour.csv", first_new_column="alias")
STYLES = Table(say, "dsa.talents", Style, "talents.csv", first_new_column="related")

Row = TypeVar("Row", WeaponRow, MissileRow, ShieldRow, ArmourRow)


def overall(rs: Mapping[Zone, int]) -> float:
    return sum(rs.get(zone, 0) * weight for zone, weight in ZONE_WEIGHTS.items()) / 20


def entry(by_name: Mapping[str, T], name: str) -> T | None:
    wanted = fold(name)
    for key, value in by_name.items():
        if fold(key) == wanted:
            return value
    return None


def by_name(rows: Iterable[Row]) -> Iterator[tuple[str, Row]]:
    return ((name, row) for row in rows for name in (row.name, row.alias) if name)


def standard(rows: Iterable[Row], name: str) -> Row | None:
    return entry(dict(by_name(rows)), name)


def own_or_standard(word: Word, stats: Stats, own: Sequence[Held], rows: Iterable[Any]) -> Held:
    """The item that `word` names among `own`, or else a new one from the table's `rows`."""
    named = [(each.name, each) for each in own]
    if find(word.text, named):
        return pick(word, named, say("what.gear"))
    return cast(Held, pick(word, by_name(rows), say("what.gear")).item(stats))


def style_of(rules: ChannelRules, talent: str) -> Style:
    known = entry({row.name: row for row in rules.rows(STYLES)}, talent) if talent else None
    return known or Style(talent)


def carried(items: Iterable[Held], name: str | None) -> Held | None:
    for item in items:
        if item.name == name:
            return item
    return None


def free_name(items: Sequence[Item], name: str) -> str:
    """The name, with a number if one of the items has it already."""
    numbered = (f"{name or 'Waffe'} {number}" for number in range(2, len(items) + 2))
    return next(each for each in (name, *numbered) if carried(items, each) is None)


def arms(stats: Stats) -> list[Weapon | Missile]:
    return [*stats.weapons, *stats.missiles]


def short_name(item: Item) -> str:
    """For a button or a headline: "(Lang-)Schwert" is "Schwert"."""
    return re.sub(r"^\(\w+-\)(?=\w)", "", item.name)


def is_at_hand(stats: Stats, item: Item) -> bool:
    return not item.broken and item.name not in stats.transient.dropped


def _in_hand(stats: Stats, items: Iterable[Held], name: str | None) -> Held | None:
    item = None if name is None else carried(items, name)
    return item if item and is_at_hand(stats, item) else None


def fists() -> Weapon:
    return Weapon("Raufen", talent="Raufen", tp="1d6", stuns=True, strength=(10, 3), reach="H")


def main_weapon(stats: Stats) -> Weapon:
    """Of a fighter known by raw numbers alone nothing is assumed, not even bare hands."""
    is_described = stats.weapons or stats.combat
    weapon = _in_hand(stats, stats.weapons, stats.held.weapon)
    return weapon or (fists() if is_described else Weapon(""))


def is_unarmed(weapon: Weapon) -> bool:
    return weapon.talent in UNARMED_TALENTS and weapon.bf is None


def is_two_handed(rules: ChannelRules, weapon: Weapon) -> bool:
    row = standard(rules.rows(WEAPONS), weapon.name) if weapon.name else None
    return weapon.talent.startswith("Zweihand") or bool(row and row.two_handed)


def is_disarmed(stats: Stats) -> bool:
    return stats.held.weapon in stats.transient.dropped


def set_disarmed(stats: Stats, dropped: bool) -> None:
    """Drop the main weapon, or have it in hand again."""
    if (name := stats.held.weapon) is not None:
        others = [each for each in stats.transient.dropped if each != name]
        stats.transient.dropped = [*others, name] if dropped else others


def second_weapon(stats: Stats) -> Weapon | None:
    return _in_hand(stats, stats.weapons, stats.held.second)


def held_missile(stats: Stats) -> Missile | None:
    return _in_hand(stats, stats.missiles, stats.held.missile)


def held_shield(stats: Stats) -> Shield | None:
    """Or Parierwaffe."""
    return None if stats.held.shield_on_back else _in_hand(stats, stats.shields, stats.held.shield)


def true_shield(stats: Stats, *, or_on_back: bool = False) -> Shield | None:
    shield = _in_hand(stats, stats.shields, stats.held.shield) if or_on_back else held_shield(stats)
    return None if shield is None or shield.is_parrying_weapon else shield
