"""The values of a sheet that can be typed."""

from dataclasses import replace

from msgspec import structs

from bot.arguments import NAME, SWITCH, Kind, Number, Word, fold, pick
from bot.combat.fields import Family, Field, Fields, named, stat, track
from bot.rulesets.pathfinder.critical import CRITICAL, DAMAGE_DICE, Critical
from bot.rulesets.pathfinder.damage_types import (
    ENERGY,
    OVERCOME,
    POINTS,
    REDUCTION,
    Overcome,
    overcome_notation,
)
from bot.rulesets.pathfinder.sheet import (
    ABILITY_NAMES,
    ARMOR_CLASS,
    CONSTITUTION,
    MOST_SKILLS,
    MOST_TRAITS,
    MOST_WEAPONS,
    REACH,
    SAVE_NAMES,
    TRAIT_NAMES,
    Stats,
)
from bot.rulesets.pathfinder.sizes import SIZE
from bot.rulesets.pathfinder.speed import SPEED
from bot.rulesets.pathfinder.weapons import (
    BONUS,
    BONUSES,
    Weapon,
    WeaponText,
    checked,
    with_critical,
    with_damage,
)
from bot.rulesets.pathfinder.wording import say
from bot.wording import Refusal

_NONE = ("-", "—", "–", "−", "keine", "none")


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
    stats.weapons[:1] = [with_damage(usual_weapon(stats), damage)]


def _set_critical(stats: Stats, critical: Critical) -> None:
    stats.weapons[:1] = [with_critical(usual_weapon(stats), critical)]


def _set_ranged(stats: Stats, ranged: bool) -> None:
    _own_usual_weapon(stats).ranged = ranged


class ConstitutionText(Kind[int | None]):
    """A score, or a dash for a creature that has none."""

    expects = say("kind.constitution", number=CONSTITUTION.expected())

    def read(self, word: Word) -> int | None:
        return None if fold(word.text) in _NONE else CONSTITUTION.read(word)


class TraitsText(Kind[list[str]]):
    """Names with commas between them, or a dash for none."""

    has_spaces = True
    expects = say("kind.traits", most=MOST_TRAITS)

    def read(self, word: Word) -> list[str]:
        if fold(word.text) in _NONE:
            return []
        names = [NAME.read(structs.replace(word, text=each)) for each in word.text.split(",")]
        if len(names) > MOST_TRAITS:
            raise self.misfit(word)
        return list({fold(name): name for name in names}.values())


def _set_constitution(stats: Stats, score: int | None) -> None:
    stats.constitution, stats.lacks_constitution = score, score is None


def _set_reduction(stats: Stats, reduction: tuple[int, Overcome | None]) -> None:
    stats.damage_reduction, overcome_by = reduction
    if overcome_by is not None or not stats.damage_reduction:
        stats.overcome_by = overcome_by or []


def _set_resistance(stats: Stats, name: Word, points: int) -> None:
    resistances = {**stats.resistances, ENERGY.read(name): points}
    stats.resistances = {energy: amount for energy, amount in resistances.items() if amount}


def _traits(names: str, attribute: str) -> Field[Stats, list[str]]:
    field = stat(names, TraitsText(), attribute)
    return replace(field, get=lambda stats: ",".join(getattr(stats, attribute)))


FIELDS: Fields[Stats] = [
    *track("tp hp", "hit_points"),
    stat("temp", POINTS, "temporary"),
    stat("stabil stable", SWITCH, "stable"),
    Field("ko con kon", ConstitutionText(), lambda s: s.constitution, _set_constitution),
    stat("rk ac", ARMOR_CLASS, "armor_class"),
    stat("berührung touch", ARMOR_CLASS, "touch_ac"),
    stat("falscherfuß flatfooted", ARMOR_CLASS, "flat_footed_ac"),
    Field("sr dr", REDUCTION, lambda s: s.damage_reduction, _set_reduction),
    stat("inibonus", BONUS, "initiative_bonus"),
    *(stat(names, BONUS, save) for names, save in SAVE_NAMES.items()),
    stat("reichweite reach", REACH, "reach"),
    stat("tempo speed bewegungsrate", SPEED, "speed"),
    stat("scharfschütze precise", SWITCH, "precise_shot"),
    stat("verbessert improved", SWITCH, "improved_precise_shot"),
    Field("angriff attack", BONUSES, lambda s: usual_weapon(s).bonuses, _set_bonuses),
    Field("schaden damage", DAMAGE_DICE, lambda s: usual_weapon(s).damage, _set_damage),
    Field("krit crit", CRITICAL, lambda s: usual_weapon(s).critical, _set_critical),
    Field("fern ranged fernkampf", SWITCH, lambda s: usual_weapon(s).ranged, _set_ranged),
    Family(
        "waffe weapon",
        WeaponText(),
        lambda s: {weapon.name: weapon.notation for weapon in s.weapons if weapon.name},
        _set_weapon,
    ),
    named(
        "fertigkeit skill",
        BONUS,
        "skills",
        MOST_SKILLS,
        say("sheet.too_many_skills", most=MOST_SKILLS),
    ),
    replace(stat("größe size", SIZE, "size"), get=lambda s: s.size.value),
    stat("gab bab", BONUS, "base_attack"),
    stat("kmb cmb", BONUS, "cmb"),
    stat("kmv cmd", ARMOR_CLASS, "cmd"),
    *(
        stat(names, Number(0, 99), ability)
        for names, ability in ABILITY_NAMES.items()
        if ability != "constitution"
    ),
    replace(
        stat("überwunden overcome", OVERCOME, "overcome_by"),
        get=lambda s: overcome_notation(s.overcome_by),
    ),
    stat("zr spellresistance", Number(0, 99), "spell_resistance"),
    stat("nichttödlich nonlethal", POINTS, "nonlethal"),
    Family(
        "resistenz resist",
        POINTS,
        lambda s: {energy.value: points for energy, points in s.resistances.items()},
        _set_resistance,
    ),
    *(_traits(names, attribute) for names, attribute in TRAIT_NAMES.items()),
]


def check_texts(stats: Stats) -> None:
    """Hold the names and dice of an edited file to what could be typed."""
    stats.weapons = [checked(weapon) for weapon in stats.weapons]
    stats.lacks_constitution &= stats.constitution is None
    for traits in TRAIT_NAMES.values():
        setattr(stats, traits, [NAME.read(Word(name)) for name in getattr(stats, traits)])
    stats.skills = {NAME.read(Word(name)): bonus for name, bonus in stats.skills.items()}
