"""What a Halo character is made of, and the names under which it is typed."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import Annotated, Any, TypeAlias, TypeVar

from msgspec import Meta, field

from bot.arguments import NAME, SWITCH, Kind, Number, Several, Word, fold, not_found, pick
from bot.combat.fields import Family, Field, Fields, stat
from bot.combat.fight import Fight, Fighter
from bot.combat.parts import Nothing
from bot.combat.rules import ChannelRules
from bot.combat.state import Amount, State, Track
from bot.rulesets.halo.names import (
    ATTRIBUTE_NAMES,
    KIND,
    KIT_NAMES,
    SKILL_NAMES,
    Attribute,
    FighterKind,
    Kit,
    Skill,
)
from bot.rulesets.halo.table_rows import KINDS, WEAPONS, Count, weapon_label, weapon_named
from bot.rulesets.halo.wording import say
from bot.wording import Value, commas, dots

T = TypeVar("T", Attribute, Skill)

MOST_WEAPONS = 20
RATING = Number(-20, 20)
Rating = Annotated[int, Meta(ge=RATING.low, le=RATING.high)]

#: What effects can modify.
HIT_ROLL, DAMAGE_ROLL, ROUND_ROLL, ARMOR_ROLL = "tw", "sw", "rw", "pw"
EFFECT_KEYS = {
    "tw hit": HIT_ROLL,
    "sw damagebonus": DAMAGE_ROLL,
    "rw skills": ROUND_ROLL,
    "pw armor": ARMOR_ROLL,
}


class Pool(State):
    """Health or a shield. Unless they were typed, both numbers are the kind's."""

    now: Amount | None = None
    full: Count | None = None

    def track(self, usual: int) -> Track:
        full = usual if self.full is None else self.full
        return Track(full if self.now is None else self.now, full)


class Task(State):
    """A skill that is running."""

    skill: Skill
    rounds_left: Count
    patient: int | None = None
    healing: Count = 0
    #: A treatment that the GM has allowed against the rules.
    is_forced: bool = False
    #: How long it takes in all, and how far a sneak has come.
    rounds: Count = 0
    metres: Annotated[float, Meta(ge=0)] = 0


class Activity(State):
    """What lasts only as long as the fight. Counts go down at the end of each round."""

    tasks: list[Task] = []
    locks: dict[Skill, Count] = {}
    in_cover: bool = False
    #: These start afresh each round.
    metres_moved: Annotated[float, Meta(ge=0)] = 0
    has_acted: bool = False
    has_shot: bool = False
    #: It has fallen in this round, which does not count against the rounds that it has left.
    has_just_fallen: bool = False


class Stats(State):
    kind: FighterKind | None = None
    health: Pool = field(default_factory=Pool)
    shield: Pool = field(default_factory=Pool)
    #: None leaves it to the kind.
    armored: bool | None = None
    attributes: dict[Attribute, Rating] = {}
    skills: dict[Skill, Rating] = {}
    #: The GM has let these attributes and skills pass, though they break the rules of creation.
    accepted: bool = False
    #: The player has asked the GM to.
    requested: bool = False
    #: The first is the usual one.
    weapons: Annotated[list[str], Meta(max_length=MOST_WEAPONS)] = []
    #: By weapon. Without an entry nothing is counted.
    ammo: dict[str, Annotated[int, Meta(ge=0, le=99_999)]] = {}
    #: First-aid kits. Without an entry nothing is counted.
    kits: dict[Kit, Annotated[int, Meta(ge=0, le=99_999)]] = {}
    dead: bool = False
    #: For the dying, rounds to live; for the dead, rounds in which they can be revived.
    rounds_left: Count | None = None
    activity: Activity = field(default_factory=Activity)


HaloFighter: TypeAlias = Fighter[Stats]
HaloFight: TypeAlias = Fight[Stats, Nothing, Nothing]


def health(rules: ChannelRules, stats: Stats) -> Track:
    return stats.health.track(rules.row(KINDS, stats.kind).health if stats.kind else 0)


def shield(rules: ChannelRules, stats: Stats) -> Track:
    return stats.shield.track(rules.row(KINDS, stats.kind).shield if stats.kind else 0)


def is_armored(rules: ChannelRules, stats: Stats) -> bool:
    if stats.armored is None:
        return stats.kind is not None and rules.row(KINDS, stats.kind).always_armored
    return stats.armored


def armor_die(rules: ChannelRules, stats: Stats) -> int:
    return rules.row(KINDS, stats.kind or FighterKind.SOLDIER).armor_die


class Stock(Kind[int | None]):
    """A number of rounds or kits, or `aus` to stop counting them."""

    expects = say("sheet.stock")

    def read(self, word: Word) -> int | None:
        return None if fold(word.text) in ("aus", "off") else Number(0, 99_999).read(word)


def _ammo_by_any_name(stats: Stats) -> dict[str, int]:
    """Each stock under all its weapon's names, so `ammo.grenade:+=2` finds that of "Granate"."""
    stocked = (weapon for weapon in WEAPONS.shipped if weapon.name in stats.ammo)
    return {name: stats.ammo[each.name] for each in stocked for name in each.names} | stats.ammo


def _set_ammo(stats: Stats, weapon: Word, rounds: int | None) -> None:
    if rounds is None:
        del stats.ammo[pick(weapon, ((name, name) for name in stats.ammo), say("what.stock"))]
    else:
        stats.ammo[weapon.text] = rounds


def _kits_by_any_name(stats: Stats) -> dict[str, int]:
    return {name: left for kit, left in stats.kits.items() for name in KIT_NAMES[kit].split()}


def _set_kits(stats: Stats, size: Word, left: int | None) -> None:
    sizes = {name: kit for kit, names in KIT_NAMES.items() for name in names.split()}
    # An abbreviation is refused, since `+=` would count from 0.
    if (kit := {fold(name): kit for name, kit in sizes.items()}.get(fold(size.text))) is None:
        raise not_found(size, list(sizes), say("what.kit"))
    if left is None:
        stats.kits.pop(kit, None)
    else:
        stats.kits[kit] = left


def _set_kind(stats: Stats, kind: FighterKind) -> None:
    if stats.kind not in (None, kind):
        stats.health, stats.shield = Pool(), Pool()
    stats.kind = kind


def _set_dead(stats: Stats, dead: bool) -> None:
    stats.dead, stats.rounds_left = dead, None
    if dead:
        stats.health.now = min(stats.health.now or 0, 0)


def _set_weapons(stats: Stats, names: tuple[str, ...]) -> None:
    stats.weapons = list(names)


def _pool(names: str, path: str, lowest: int) -> list[Field[Stats, Any]]:
    """`hp:3` leaves the kind's maximum as it is; `hp:3/8` and `maxhp:8` set another."""
    of: Callable[[Stats], Pool] = attrgetter(path)

    def set_now(stats: Stats, values: tuple[int, ...]) -> None:
        of(stats).now = values[0]
        if len(values) > 1:
            set_full(stats, max(values[1], 0))

    def set_full(stats: Stats, full: int) -> None:
        pool = of(stats)
        pool.full, pool.now = full, None if pool.now is None else min(pool.now, full)

    full_names = " ".join(f"max{name}" for name in names.split())
    return [
        Field(names, Several(Number(lowest, 999), "/", most=2), lambda s: of(s).now, set_now),
        Field(full_names, Number(0, 999), lambda s: of(s).full, set_full),
    ]


def _rating(names: str, of: Callable[[Stats], dict[T, int]], key: T) -> Field[Stats, int]:
    def store(stats: Stats, value: int) -> None:
        of(stats)[key] = value
        stats.accepted = False

    return Field(names, RATING, lambda stats: of(stats).get(key, 0), store)


HEALTH_NAMES, SHIELD_NAMES = "gesundheit hp health", "schild shield"
ARMOR_NAMES, AMMO_NAMES = "panzerung armor armour rüstung", "munition ammo"
FIELDS: Fields[Stats] = [
    Field("art kind", KIND, lambda s: s.kind and s.kind.value, _set_kind, bare=True),
    *_pool(HEALTH_NAMES, "health", -999),
    *_pool(SHIELD_NAMES, "shield", 0),
    stat(ARMOR_NAMES, SWITCH, "armored"),
    stat("deckung cover", SWITCH, "activity.in_cover"),
    Field("waffe weapon", Several(NAME, most=MOST_WEAPONS), lambda s: s.weapons, _set_weapons),
    Family(AMMO_NAMES, Stock(), _ammo_by_any_name, _set_ammo),
    Family("set kit sets kits", Stock(), _kits_by_any_name, _set_kits),
    *(_rating(names, lambda s: s.attributes, key) for key, names in ATTRIBUTE_NAMES.items()),
    *(_rating(names, lambda s: s.skills, key) for key, names in SKILL_NAMES.items()),
    stat("antrag request", SWITCH, "requested"),
    Field("tot dead", SWITCH, lambda s: s.dead, _set_dead),
    stat("restrunden roundsleft", Number(0, 99), "rounds_left"),
]


def fill_in(rules: ChannelRules, stats: Stats) -> None:
    """Fill in what follows from typed values."""
    for pool, track_of in ((stats.health, health), (stats.shield, shield)):
        points = track_of(rules, stats)
        if points.now > points.full:
            pool.full = points.now
        if points.full:
            pool.now = points.now
    if health(rules, stats).now > 0:
        stats.dead, stats.rounds_left = False, None
    stats.weapons = list(dict.fromkeys(weapon_named(rules, Word(n)).name for n in stats.weapons))
    stats.ammo = {_full_name(rules, name): rounds for name, rounds in stats.ammo.items()}


def _full_name(rules: ChannelRules, typed: str) -> str:
    """The weapon's main name. An abbreviation is refused, since `+=` would count from 0."""
    weapon = weapon_named(rules, Word(typed))
    if fold(typed) not in map(fold, weapon.names):
        raise not_found(Word(typed), weapon.names, say("what.weapon"))
    return weapon.name


def describe(rules: ChannelRules, stats: Stats) -> Sequence[Value]:
    armor = say("sheet.armor", sides=armor_die(rules, stats)) if is_armored(rules, stats) else ""
    weapons = commas(weapon_label(rules, name) for name in stats.weapons)
    return [
        dots((stats.kind.label if stats.kind else say("sheet.no_kind"), armor, weapons)),
        _ratings("sheet.attributes", [(key.label, stats.attributes.get(key)) for key in Attribute]),
        _ratings("sheet.skills", [(key.label, stats.skills.get(key)) for key in Skill]),
    ]


def _ratings(key: str, ratings: Sequence[tuple[Value, int | None]]) -> Value:
    shown = [say("sheet.rating", name=name, value=value) for name, value in ratings if value]
    return say(key, ratings=commas(shown)) if shown else ""
