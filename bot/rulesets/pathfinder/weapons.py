"""A weapon, and how it is typed: `waffe.Langschwert:+9/+4,1w8+4/19-20,silber,+1w6feuer`."""

import re
from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, structs

from bot.arguments import DICE, NAME, Choice, Kind, Number, Several, Word, fold
from bot.arguments.kinds import DASHES
from bot.combat.state import State
from bot.dice import notation, parse_value
from bot.rulesets.pathfinder.critical import CRITICAL, CRITICAL_PATTERN, Critical, split_damage
from bot.rulesets.pathfinder.damage_types import ENERGY, QUALITY, Energy, Quality
from bot.rulesets.pathfinder.speed import FASTEST, SPEED
from bot.rulesets.pathfinder.wording import say
from bot.wording import Joined, Refusal, Value, commas

MOST_ATTACKS = 20
MOST_EXTRAS = 5
MOST_GROUPS = 9
REMOVAL = ("weg", "remove")

Bonus = Annotated[int, Meta(ge=-99, le=99)]
BONUS = Number(-99, 99)
BONUSES = Several(BONUS, "/", most=MOST_ATTACKS)

_SWITCHES = Choice(
    {
        "fern ranged fernkampf": "ranged",
        "berührung touch": "touch",
        "nichttödlich nonlethal": "nonlethal",
    }
)
_AUTOMATIC = ("auto", "schwarm", "swarm")
_NUMBERED = {
    "count": re.compile(r"([1-9]|1[0-9]|20)[x×]"),
    "confirm": re.compile(r"(?:bestätigen|confirm) ?([+-]?[0-9]{1,2})"),
    "group": re.compile(r"(?:gruppe|group) ?([1-9])"),
}
_EXTRA = re.compile(r"\+([0-9]+(?:[dw][0-9]+(?:[+-][0-9]+)?)?) ?([^\W\d]*)")
_RIDER = re.compile(r"plus[ =](.+)", re.IGNORECASE)


class Extra(State):
    """Damage on top of a weapon's own, which a critical hit does not multiply."""

    dice: str
    energy: Energy | None = None

    def worded(self) -> Value:
        return Joined((say("weapon.extra", dice=notation(self.dice)), self.energy or ""), " ")


class Weapon(State):
    #: Empty for the one attack of a fighter who was entered with `angriff:` and `schaden:`.
    name: str = ""
    #: The first and the iterative ones.
    bonuses: Annotated[list[Bonus], Meta(max_length=MOST_ATTACKS)] = []
    damage: str | None = None
    #: The lowest face that threatens a critical hit.
    threat: Annotated[int, Meta(ge=2, le=20)] = 20
    multiplier: Annotated[int, Meta(ge=2, le=9)] = 2
    ranged: bool = False
    #: In feet.
    range_increment: Annotated[int, Meta(ge=5, le=FASTEST)] | None = None
    qualities: Annotated[list[Quality], Meta(max_length=len(Quality))] = []
    #: Set if `damage` itself is energy, as that of a burning touch is.
    energy: Energy | None = None
    extras: Annotated[list[Extra], Meta(max_length=MOST_EXTRAS)] = []
    #: Added to the roll that confirms a critical hit.
    confirm: Bonus = 0
    touch: bool = False
    #: Deals its damage without an attack roll, as a swarm does.
    automatic: bool = False
    #: 2 for "2 claws".
    count: Annotated[int, Meta(ge=1, le=MOST_ATTACKS)] = 1
    #: Weapons with the same number make one full attack together. 0 is alone.
    group: Annotated[int, Meta(ge=0, le=MOST_GROUPS)] = 0
    #: What else a hit does, such as "grab". It is left to the GM.
    rider: str = ""
    #: Deals nonlethal damage by nature, as a fist or a sap does.
    nonlethal: bool = False

    @property
    def full_bonuses(self) -> list[int]:
        """One for each of this weapon's attacks in a full attack."""
        return self.bonuses * self.count if len(self.bonuses) == 1 else self.bonuses

    @property
    def critical(self) -> str:
        return f"{self.threat}{'-20' if self.threat < 20 else ''}/x{self.multiplier}"

    @property
    def notation(self) -> str:
        parts = (
            "auto" if self.automatic else "/".join(f"{bonus:+}" for bonus in self.bonuses),
            self.damage,
            self.critical,
            self.ranged and "ranged",
            self.range_increment and f"{self.range_increment}ft",
            self.touch and "touch",
            self.nonlethal and "nonlethal",
            self.energy and self.energy.value,
            *(quality.value for quality in self.qualities),
            *(
                f"+{extra.dice}{extra.energy.value if extra.energy else ''}"
                for extra in self.extras
            ),
            self.confirm and f"confirm{self.confirm:+}",
            self.count > 1 and f"{self.count}x",
            self.group and f"group{self.group}",
            self.rider and f"plus={self.rider}",
        )
        return ",".join(str(part) for part in parts if part)

    @property
    def title(self) -> Value:
        return self.name or say("weapon.plain")

    def worded(self) -> Value:
        bonuses = Joined(tuple(say("signed", amount=bonus) for bonus in self.bonuses), "/")
        increment = self.range_increment
        parts = (
            say("weapon.automatic") if self.automatic else bonuses,
            say("weapon.touch") if self.touch else "",
            Joined((notation(self.damage or ""), self.energy or "", *self.extras), " "),
            self.critical if self.critical != Weapon().critical else "",
            say("weapon.ranged") if self.ranged else "",
            say("damage.nonlethal") if self.nonlethal else "",
            say("weapon.increment", distance=SPEED.shown(increment)) if increment else "",
            *self.qualities,
            say("weapon.confirm", bonus=self.confirm) if self.confirm else "",
            say("weapon.rider", text=self.rider) if self.rider else "",
        )
        several = say("weapon.several", count=self.count, name=self.title)
        return say("named", name=several if self.count > 1 else self.title, value=commas(parts))


def full_attack_with(weapon: Weapon, owned: Sequence[Weapon]) -> list[Weapon]:
    """The weapon, then the others of its group: the bite and the claws."""
    others = (each for each in owned if each.group == weapon.group and each.name != weapon.name)
    return [weapon, *others] if weapon.group else [weapon]


def with_critical(weapon: Weapon, critical: Critical) -> Weapon:
    threat, multiplier = critical
    return structs.replace(
        weapon, threat=threat or weapon.threat, multiplier=multiplier or weapon.multiplier
    )


def with_damage(weapon: Weapon, text: str) -> Weapon:
    """With these dice, and with the threat range that may stand behind them."""
    dice, critical = split_damage(text)
    return structs.replace(with_critical(weapon, critical), damage=DICE.read(Word(dice)))


class WeaponText(Kind[Weapon | None]):
    """Bonuses, damage, then what else the weapon has in any order. None removes the weapon."""

    expects = say("kind.weapon")

    def read(self, word: Word) -> Weapon | None:
        if fold(word.text) in REMOVAL:
            return None
        first, *parts = (structs.replace(word, text=part.strip()) for part in word.text.split(","))
        try:
            weapon = Weapon(automatic=fold(first.text) in _AUTOMATIC)
            weapon.bonuses = [] if weapon.automatic else list(BONUSES.read(first))
            for position, part in enumerate(parts):
                if _set_property(weapon, part, may_be_damage=position == 0):
                    continue
                if position == 0 and not _is_critical(part):
                    weapon = with_damage(weapon, part.text)
                else:
                    weapon = with_critical(weapon, CRITICAL.read(part))
        except Refusal:
            raise self.misfit(word) from None
        return weapon


def _set_property(weapon: Weapon, part: Word, *, may_be_damage: bool) -> bool:
    """Set what `part` names, if that is neither the damage nor a threat range."""
    text = part.text.translate(DASHES).lower()
    for attribute, pattern in _NUMBERED.items():
        if found := pattern.fullmatch(text):
            setattr(weapon, attribute, int(found[1]))
            return True
    extra = _EXTRA.fullmatch(text)
    if extra and (extra[2] or not may_be_damage) and len(weapon.extras) < MOST_EXTRAS:
        energy = ENERGY.read(Word(extra[2])) if extra[2] else None
        weapon.extras.append(Extra(DICE.read(Word(extra[1])), energy))
    elif rider := _RIDER.fullmatch(part.text):
        weapon.rider = NAME.read(Word(rider[1]))
    elif text in _SWITCHES:
        setattr(weapon, _SWITCHES.read(part), True)
    elif text in QUALITY:
        weapon.qualities = list(dict.fromkeys([*weapon.qualities, QUALITY.read(part)]))
    elif text in ENERGY:
        weapon.energy = ENERGY.read(part)
    elif re.fullmatch(r"[0-9.]+ ?(?:m|ft)", text) and (feet := SPEED.read(part)):
        weapon.ranged, weapon.range_increment = True, feet
    else:
        return False
    return True


def _is_critical(part: Word) -> bool:
    """Where damage could stand, a plain number is damage."""
    text = part.text.translate(DASHES).lower()
    return not text.isdigit() and bool(CRITICAL_PATTERN.fullmatch(text))


def checked(weapon: Weapon) -> Weapon:
    """An edited file may hold any text where names and dice belong."""
    weapon.name = weapon.name and NAME.read(Word(weapon.name))
    weapon.rider = weapon.rider and NAME.read(Word(weapon.rider))
    try:
        for extra in weapon.extras:
            extra.dice = str(parse_value(extra.dice))
        return weapon if weapon.damage is None else with_damage(weapon, weapon.damage)
    except Refusal as refusal:
        raise Refusal(say("named", name=weapon.title, value=refusal.reason)) from None
