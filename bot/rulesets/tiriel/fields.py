"""The values of a sheet that can be typed."""

from bot.arguments import DICE, SWITCH, WORD, Kind, Several, Word, fold
from bot.combat.fields import Family, Fields, set_named, stat, track
from bot.rulesets.tiriel.state import (
    ARMOUR,
    MOST_WEAPONS,
    RANGE,
    SPEED,
    SQUARES,
    VALUE,
    Stats,
    Weapon,
)
from bot.rulesets.tiriel.wording import say
from bot.wording import Refusal


class WeaponText(Kind[Weapon | None]):
    """`8/1W6+2/30` is attack, damage and range; `off` takes the weapon away."""

    expects = say("kind.weapon")

    def read(self, word: Word) -> Weapon | None:
        if word.text in SWITCH and not SWITCH.read(word):
            return None
        if not 1 <= word.text.count("/") <= 2:
            raise self.misfit(word)
        attack, damage, *reach = Several(WORD, "/").read(word)
        return Weapon(VALUE.read(attack), DICE.read(damage), *map(RANGE.read, reach))


def _set_weapon(stats: Stats, name: Word, weapon: Weapon | None) -> None:
    if weapon:
        set_named(
            stats.weapons, name, weapon, MOST_WEAPONS, say("too_many_weapons", most=MOST_WEAPONS)
        )
    elif known := {fold(each): each for each in stats.weapons}.get(fold(name.text)):
        del stats.weapons[known]
    else:
        raise Refusal(say("no_such_weapon", name=name.text), name)


def _weapons(stats: Stats) -> dict[str, str]:
    return {name: str(weapon) for name, weapon in stats.weapons.items()}


FIELDS: Fields[Stats] = [
    *track("lp", "lp"),
    *track("ap", "ap"),
    stat("angriff attack", VALUE, "attack"),
    stat("abwehr defence defense", VALUE, "defence"),
    stat("schaden damage", DICE, "damage"),
    stat("reichweite range", RANGE, "range"),
    stat("rs armour armor rüstung", ARMOUR, "armour"),
    stat("tempo speed geschwindigkeit", SPEED, "speed"),
    stat("geschick dexterity geschicklichkeit", VALUE, "dexterity"),
    stat("kampfunfähig disabled", SWITCH, "disabled"),
    stat("bewegt moved", SQUARES, "moved"),
    Family("waffe weapon", WeaponText(), _weapons, _set_weapon),
]
