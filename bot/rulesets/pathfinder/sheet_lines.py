"""How a sheet reads."""

from collections.abc import Iterator, Mapping, Sequence

from bot.rulesets.pathfinder.damage_types import OVERCOME
from bot.rulesets.pathfinder.sheet import ABILITY_NAMES, SAVE_LABELS, SAVE_NAMES, Stats
from bot.rulesets.pathfinder.sizes import Size
from bot.rulesets.pathfinder.speed import SPEED
from bot.rulesets.pathfinder.weapons import Weapon
from bot.rulesets.pathfinder.wording import say
from bot.wording import Joined, Value, commas, dots


def describe(stats: Stats) -> Sequence[Value]:
    reduction = stats.damage_reduction
    basics: dict[str, Value | None] = {
        "ac": stats.armor_class,
        "touch": stats.touch_ac,
        "flat_footed": stats.flat_footed_ac,
        "dr": Joined((reduction, OVERCOME.shown(stats.overcome_by)), "/") if reduction else None,
        "spell_resistance": stats.spell_resistance,
        "nonlethal": stats.nonlethal or None,
        "initiative": stats.initiative_bonus or None,
        "size": None if stats.size is Size.MEDIUM else stats.size,
        "reach": stats.reach if stats.reach > 1 else None,
        "speed": None if stats.speed is None else SPEED.shown(stats.speed),
    }
    scores = {ability: getattr(stats, ability) for ability in ABILITY_NAMES.values()}
    scores["constitution"] = "—" if stats.lacks_constitution else stats.constitution
    saves = {save: getattr(stats, save) for save in SAVE_NAMES.values()}
    feats = {"precise": stats.precise_shot, "improved": stats.improved_precise_shot}
    resisted = (Joined(each, " ") for each in stats.resistances.items())
    defences = {
        "resistances": commas(resisted) if stats.resistances else None,
        "immunities": ", ".join(stats.immunities) or None,
        "vulnerabilities": ", ".join(stats.vulnerabilities) or None,
    }
    switched = (say(f"feat.{feat}") for feat, has in feats.items() if has)
    return [
        _labelled(basics),
        dots(
            say("sheet.bonus", name=SAVE_LABELS[save], bonus=bonus)
            for save, bonus in saves.items()
            if bonus is not None
        ),
        _labelled(defences),
        *stats.weapons,
        *_full_attacks(stats.weapons),
        _labelled({"base_attack": stats.base_attack, "cmb": stats.cmb, "cmd": stats.cmd}),
        _labelled(scores),
        commas((*switched, *stats.feats, *stats.qualities)),
        dots(say("sheet.bonus", name=name, bonus=bonus) for name, bonus in stats.skills.items()),
    ]


def _labelled(values: Mapping[str, Value | None]) -> Value:
    return dots(say(f"sheet.{key}", value=n) for key, n in values.items() if n is not None)


def _full_attacks(weapons: Sequence[Weapon]) -> Iterator[Value]:
    for group in dict.fromkeys(weapon.group for weapon in weapons if weapon.group):
        titles = tuple(weapon.title for weapon in weapons if weapon.group == group)
        if len(titles) > 1:
            yield say("sheet.full_attack", weapons=Joined(titles, " + "))
