"""What a Pathfinder character is made of, and the names under which it is typed."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias

from msgspec import Meta, field

from bot.arguments import DICE, NAME, SWITCH, Number, Word, fold, pick
from bot.combat.fields import Family, Field, Fields, stat, track
from bot.combat.fight import Fight, Fighter
from bot.combat.parts import Nothing
from bot.combat.state import State, Track
from bot.rulesets.pathfinder.speed import FASTEST, SPEED
from bot.rulesets.pathfinder.weapons import (
    BONUS,
    BONUSES,
    CRITICAL,
    Bonus,
    Weapon,
    WeaponText,
    check_damage,
    with_critical,
)
from bot.rulesets.pathfinder.wording import say
from bot.wording import Refusal, Value, commas, dots

MOST_WEAPONS = 20
MOST_SKILLS = 60

ARMOR_CLASS = Number(-20, 9999)
CONSTITUTION = Number(1, 99)
POINTS = Number(0, 9999)

#: What effects can modify.
ATTACK, DAMAGE, AC, SAVES, CHECKS = "attack", "damage", "ac", "saves", "checks"
#: Each is an attribute of `Stats` and a key of effects, too.
SAVE_NAMES = {
    "zähigkeit fortitude fort zäh": "fortitude",
    "reflex reflex ref": "reflex",
    "willen will wille wil": "will",
}
SAVE_LABELS = {
    "fortitude": say("save.fortitude"),
    "reflex": say("save.reflex"),
    "will": say("save.will"),
}
EFFECT_KEYS = {
    "angriff attack": ATTACK,
    "schadensbonus damagebonus": DAMAGE,
    "rk ac": AC,
    "rettungswürfe saves rw": SAVES,
    "proben checks": CHECKS,
    **SAVE_NAMES,
}


class Stats(State):
    """A value that is None was never given."""

    hit_points: Track = field(default_factory=Track)
    temporary: int = 0
    stable: bool = False
    constitution: Annotated[int, Meta(ge=CONSTITUTION.low)] | None = None
    armor_class: int | None = None
    touch_ac: int | None = None
    flat_footed_ac: int | None = None
    damage_reduction: int = 0
    initiative_bonus: int = 0
    fortitude: int | None = None
    reflex: int | None = None
    will: int | None = None
    #: In squares.
    reach: int = 1
    #: In feet.
    speed: Annotated[int, Meta(ge=0, le=FASTEST)] | None = None
    precise_shot: bool = False
    improved_precise_shot: bool = False
    skills: Annotated[dict[str, Bonus], Meta(max_length=MOST_SKILLS)] = {}
    #: The first is the usual one.
    weapons: Annotated[list[Weapon], Meta(max_length=MOST_WEAPONS)] = []


PathfinderFighter: TypeAlias = Fighter[Stats]
PathfinderFight: TypeAlias = Fight[Stats, Nothing, Nothing]


def _set_skill(stats: Stats, name: Word, bonus: int) -> None:
    known = {fold(each): each for each in stats.skills}
    stats.skills[known.get(fold(name.text), NAME.read(name))] = bonus
    if len(stats.skills) > MOST_SKILLS:
        raise Refusal(say("sheet.too_many_skills", most=MOST_SKILLS), name)


def _set_weapon(stats: Stats, name: Word, weapon: Weapon | None) -> None:
    if weapon is None:
        stats.weapons.remove(pick(name, ((w.name, w) for w in stats.weapons), say("what.weapon")))
        return
    weapon.name = NAME.read(name)
    names = [fold(each.name) for each in stats.weapons]
    if fold(weapon.name) in names:
        stats.weapons[names.index(fold(weapon.name))] = weapon
    elif len(names) < MOST_WEAPONS:
        stats.weapons.append(weapon)
    else:
        raise Refusal(say("sheet.too_many_weapons", most=MOST_WEAPONS), name)


def usual_weapon(stats: Stats) -> Weapon:
    return stats.weapons[0] if stats.weapons else Weapon()


def _own_usual_weapon(stats: Stats) -> Weapon:
    """The usual weapon, added if there is none."""
    stats.weapons[:1] = [usual_weapon(stats)]
    return stats.weapons[0]


def _set_bonuses(stats: Stats, bonuses: tuple[int, ...]) -> None:
    _own_usual_weapon(stats).bonuses = list(bonuses)


def _set_damage(stats: Stats, damage: str) -> None:
    _own_usual_weapon(stats).damage = damage


def _set_critical(stats: Stats, critical: tuple[int | None, int | None]) -> None:
    stats.weapons[:1] = [with_critical(usual_weapon(stats), critical)]


def _set_ranged(stats: Stats, ranged: bool) -> None:
    _own_usual_weapon(stats).ranged = ranged


FIELDS: Fields[Stats] = [
    *track("tp hp", "hit_points"),
    stat("temp", POINTS, "temporary"),
    stat("stabil stable", SWITCH, "stable"),
    stat("ko con kon", CONSTITUTION, "constitution"),
    stat("rk ac", ARMOR_CLASS, "armor_class"),
    stat("berührung touch", ARMOR_CLASS, "touch_ac"),
    stat("falscherfuß flatfooted", ARMOR_CLASS, "flat_footed_ac"),
    stat("sr dr", POINTS, "damage_reduction"),
    stat("inibonus", BONUS, "initiative_bonus"),
    *(stat(names, BONUS, save) for names, save in SAVE_NAMES.items()),
    stat("reichweite reach", Number(1, 20), "reach"),
    stat("tempo speed bewegungsrate", SPEED, "speed"),
    stat("scharfschütze precise", SWITCH, "precise_shot"),
    stat("verbessert improved", SWITCH, "improved_precise_shot"),
    Field("angriff attack", BONUSES, lambda s: usual_weapon(s).bonuses, _set_bonuses),
    Field("schaden damage", DICE, lambda s: usual_weapon(s).damage, _set_damage),
    Field("krit crit", CRITICAL, lambda s: usual_weapon(s).critical, _set_critical),
    Field("fern ranged fernkampf", SWITCH, lambda s: usual_weapon(s).ranged, _set_ranged),
    Family(
        "waffe weapon",
        WeaponText(),
        lambda s: {weapon.name: weapon.notation for weapon in s.weapons if weapon.name},
        _set_weapon,
    ),
    Family("fertigkeit skill", BONUS, lambda s: s.skills, _set_skill),
]


def check_texts(stats: Stats) -> None:
    """Hold the names and dice of an edited file to what could be typed."""
    for weapon in stats.weapons:
        weapon.name = weapon.name and NAME.read(Word(weapon.name))
        check_damage(weapon)
    stats.skills = {NAME.read(Word(name)): bonus for name, bonus in stats.skills.items()}


def describe(stats: Stats) -> Sequence[Value]:
    basics = {
        "ac": stats.armor_class,
        "touch": stats.touch_ac,
        "flat_footed": stats.flat_footed_ac,
        "dr": stats.damage_reduction or None,
        "constitution": stats.constitution,
        "initiative": stats.initiative_bonus or None,
        "reach": stats.reach if stats.reach > 1 else None,
        "speed": None if stats.speed is None else SPEED.shown(stats.speed),
    }
    saves = {save: getattr(stats, save) for save in SAVE_NAMES.values()}
    feats = {"precise": stats.precise_shot, "improved": stats.improved_precise_shot}
    return [
        dots(say(f"sheet.{key}", value=n) for key, n in basics.items() if n is not None),
        dots(
            say("sheet.bonus", name=SAVE_LABELS[save], bonus=bonus)
            for save, bonus in saves.items()
            if bonus is not None
        ),
        *stats.weapons,
        commas(say(f"feat.{feat}") for feat, has in feats.items() if has),
        dots(say("sheet.bonus", name=name, bonus=bonus) for name, bonus in stats.skills.items()),
    ]
