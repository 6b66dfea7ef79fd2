"""The weapons of 'Mechs and other units, and finding one by any of its names."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import takewhile
from typing import Annotated, cast

from msgspec import Meta, Struct
from msgspec.structs import replace

from bot.arguments import Word, find, fold, not_found
from bot.arguments.kinds import localised
from bot.arguments.names import find_translated, join_words, listing
from bot.combat.rules import ChannelRules, Table
from bot.rulesets.mechwarrior.figures import Natural, Positive, Signed, require_any
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal, Value

LONGEST_NAME_IN_WORDS = 4
MOST_AT_ONCE = 30
#: The large laser in one language is the small one in the other.
_TWO_FACED, _TWO_FACED_INITIALS = ("slaser", "llaser"), ("sl", "ll")
_TIMES = re.compile(r"([1-9][0-9]?)[x×*](.*)", re.IGNORECASE)
_TIMES_BEHIND = re.compile(r"[x×*]([1-9][0-9]?)", re.IGNORECASE)
_AND = ("und", "and", "&", "+")
Name = Annotated[str, Meta(min_length=1, max_length=60)]
Few = Annotated[int, Meta(ge=0, le=40)]


class WeaponFamily(StrEnum):
    LASER = "laser"
    PULSE = "pulse"
    PPC = "ppc"
    AC = "ac"
    LIGHT_AC = "lac"
    ULTRA = "uac"
    LBX = "lbx"
    ROTARY = "rac"
    GAUSS = "gauss"
    MG = "mg"
    FLAMER = "flamer"
    LRM = "lrm"
    SRM = "srm"
    STREAK = "streak"
    MRM = "mrm"
    ATM = "atm"
    ROCKET = "rocket"
    THUNDERBOLT = "thunderbolt"
    TORPEDO = "torpedo"
    MORTAR = "mortar"
    PLASMA = "plasma"
    #: A gun that the house rules for autocannons do not name.
    CANNON = "cannon"
    ARTILLERY = "artillery"


#: What an anti-missile system can shoot at.
INTERCEPTED = (
    WeaponFamily.LRM,
    WeaponFamily.SRM,
    WeaponFamily.STREAK,
    WeaponFamily.MRM,
    WeaponFamily.ATM,
    WeaponFamily.ROCKET,
    WeaponFamily.THUNDERBOLT,
)
MISSILES = (*INTERCEPTED, WeaponFamily.TORPEDO, WeaponFamily.MORTAR)
_NOT_DIRECT = (*MISSILES, WeaponFamily.MG, WeaponFamily.FLAMER, WeaponFamily.ARTILLERY)


class Weapon(Struct, frozen=True, kw_only=True):
    """Ranges are in the 30 m hexes of Total Warfare, and `to_hit` is on its scale."""

    id: Name
    clan: bool = False
    german: Name
    english: Name
    other_names: str = ""
    family: WeaponFamily
    heat: Natural
    damage: Natural
    medium_damage: Natural | None = None
    long_damage: Natural | None = None
    minimum: Natural = 0
    short: Natural
    medium: Natural
    long: Natural
    to_hit: Signed = 0
    cluster: Few = 0
    group: Natural = 0
    shots_per_ton: Natural = 0
    slots: Annotated[int, Meta(ge=1, le=24)] = 1
    explosion: Natural = 0
    delay: Few = 0
    overload_dice: Annotated[int, Meta(ge=0, le=6)] = 0
    overload_limit: Positive = 1
    infantry_dice: Few = 0
    medium_to_hit: Signed | None = None
    long_to_hit: Signed | None = None
    cluster_bonus: Signed = 0
    medium_cluster_bonus: Signed | None = None
    long_cluster_bonus: Signed | None = None
    #: Where the row is one sort of ammunition: the id of the weapon that fires it.
    launcher: str = ""
    one_shot: bool = False
    #: Within its minimum range, half its missiles or half its damage is lost.
    weak_up_close: bool = False
    heat_dice: Few = 0
    round_explosion: Natural | None = None
    #: The id of the weapon whose ammunition it fires, if it has none of its own.
    feeds_from: str = ""
    #: An abbreviation means it only if it fits no common weapon.
    rare: bool = False

    def to_hit_at(self, bracket: str) -> int:
        """Its own modifier at `short`, `medium` or `long` range."""
        return _by_range(bracket, self.to_hit, self.medium_to_hit, self.long_to_hit)

    def damage_at(self, bracket: str) -> int:
        return _by_range(bracket, self.damage, self.medium_damage, self.long_damage)

    def cluster_bonus_at(self, bracket: str) -> int:
        return _by_range(
            bracket, self.cluster_bonus, self.medium_cluster_bonus, self.long_cluster_bonus
        )

    @property
    def is_direct_fire(self) -> bool:
        """Whether a targeting computer helps it, unless it fires cluster rounds."""
        is_buckshot = self.family is WeaponFamily.GAUSS and self.group == 1
        return self.family not in _NOT_DIRECT and not is_buckshot

    @property
    def fires_salvo(self) -> bool:
        """Whether each shot is `cluster` missiles or slugs."""
        return self.cluster > 0 and self.family in (*MISSILES, WeaponFamily.GAUSS)

    @property
    def needs_power(self) -> bool:
        """Whether it fails with the engine."""
        beams = (WeaponFamily.LASER, WeaponFamily.PULSE, WeaponFamily.PPC, WeaponFamily.FLAMER)
        is_beam = self.family in beams and not self.shots_per_ton
        return is_beam or self.family is WeaponFamily.PLASMA

    @property
    def mounted_as(self) -> str:
        return self.launcher or self.id

    def worded(self) -> Value:
        return localised((self.german, self.english))

    @property
    def names(self) -> list[str]:
        return [self.german, self.english, *self.other_names.split(), self.id]

    @property
    def full_shot(self) -> int:
        """What one round of its ammunition explodes for."""
        if self.round_explosion is not None:
            return self.round_explosion
        if self.family in (WeaponFamily.GAUSS, WeaponFamily.PLASMA):
            return 0
        return self.damage * (self.cluster if self.fires_salvo else 1)


def _by_range(bracket: str, short: int, medium: int | None, long: int | None) -> int:
    further = {"medium": medium, "long": long}.get(bracket)
    return short if further is None else further


WEAPONS = Table(
    say, "mech.weapons", Weapon, "weapons.csv", require_any, first_new_column="medium_to_hit"
)


def weapon_by_id(rules: ChannelRules, weapon_id: str) -> Weapon | None:
    """None once a GM has taken it out of the table."""
    return next((weapon for weapon in rules.rows(WEAPONS) if weapon.id == weapon_id), None)


def weapon_name(rules: ChannelRules, weapon_id: str) -> Value:
    return weapon_by_id(rules, weapon_id) or weapon_id


def arsenal(rules: ChannelRules, *, clan: bool) -> list[Weapon]:
    """Of two weapons with one name, the one of the wanted technology."""
    ordered = sorted(rules.rows(WEAPONS), key=lambda weapon: weapon.clan == clan)
    return list({weapon.english: weapon for weapon in ordered}.values())


def _named(weapons: Iterable[Weapon]) -> list[tuple[str, Weapon]]:
    return [(name, weapon) for weapon in weapons for name in weapon.names]


def pick_weapon(word: Word, mounted: Sequence[Weapon], others: Sequence[Weapon]) -> Weapon:
    """An exact name wins; an abbreviation means a mounted weapon if it can."""
    if fold(word.text) in _TWO_FACED:
        raise Refusal(say("weapon.two_faced", word=word.text), word)
    everything = _named([*mounted, *others])
    if exact := [weapon for name, weapon in everything if fold(name) == fold(word.text)]:
        return exact[0]
    common = [weapon for weapon in others if not weapon.rare]
    launchers = [weapon for weapon in others if not weapon.launcher]
    tried = (find(word.text, _named(each)) for each in (mounted, common, launchers, others))
    matches = next((found for found in tried if found), [])
    matches = matches or find_translated(word.text, _named(mounted))
    matches = matches or find_translated(word.text, everything)
    if len(matches) != 1 and fold(word.text) in _TWO_FACED_INITIALS:
        raise Refusal(say("weapon.two_faced", word=word.text), word)
    if not matches:
        names = [name for weapon in (*mounted, *others) for name in weapon.names[:-1]]
        raise not_found(word, list(dict.fromkeys(names)), say("what.weapon"))
    if len(matches) > 1:
        fitting = listing([name for name, _ in matches])
        raise Refusal(say("weapon.ambiguous", word=word.text, names=fitting), word)
    return matches[0][1]


def read_weapons(
    words: Sequence[Word], mounted: Sequence[Weapon], others: Sequence[Weapon]
) -> list[Weapon]:
    """`LRM 20 ppc`, `ppc,ppc`, `2x medium laser` or `ppc x2 and lrm20`."""
    named, found, times = _named([*mounted, *others]), list[Weapon](), 1
    left = list(_pieces(words))
    while left:
        if isinstance(left[0], int):
            times, left = left[0], left[1:]
            continue
        if found and (again := _TIMES_BEHIND.fullmatch(left[0].text)):
            found += found[-1:] * (int(again[1]) - 1)
            left = left[1:]
            continue
        run = _leading_words(left)
        length = next((n for n in range(len(run), 1, -1) if _is_name(run[:n], named)), 1)
        found += [pick_weapon(join_words(run[:length]), mounted, others)] * times
        left, times = left[length:], 1
    if len(found) > MOST_AT_ONCE:
        raise Refusal(say("weapon.too_many", most=MOST_AT_ONCE))
    if times > 1 or not found:
        raise Refusal(say("weapon.which"))
    return found


def _pieces(words: Sequence[Word]) -> Iterator[Word | int]:
    """Words and counts. A comma or an "and" ends a name, which a count of one does too."""
    begins_name = True
    for word in words:
        for index, text in enumerate(word.text.split(",")):
            if index or text.lower() in _AND:
                yield 1
                text, begins_name = "" if text.lower() in _AND else text.strip(), True
            counted = _TIMES.fullmatch(f"{text}x" if begins_name and text.isdigit() else text)
            if counted and fold(counted[2]) not in ("ac", "ak"):  # Not in "LB 10X AC".
                yield int(counted[1])
                text, begins_name = counted[2], False
            if text.strip():
                yield replace(word, text=text, key=None)
                begins_name = False


def _leading_words(pieces: Sequence[Word | int]) -> list[Word]:
    words = takewhile(lambda piece: isinstance(piece, Word), pieces[:LONGEST_NAME_IN_WORDS])
    return cast(list[Word], list(words))


def _is_name(words: Sequence[Word], named: Sequence[tuple[str, Weapon]]) -> bool:
    text = join_words(words).text
    return fold(text) in _TWO_FACED or bool(find_translated(text, named))
