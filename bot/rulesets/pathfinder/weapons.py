"""A weapon, and how it is typed: `waffe.Langschwert:+9/+4,1w8+4,19-20`."""

import re
from dataclasses import replace
from typing import Annotated

from msgspec import Meta, structs

from bot.arguments import DICE, Kind, Number, Several, Word, fold
from bot.arguments.kinds import DASHES
from bot.combat.state import State
from bot.dice import notation, parse_value
from bot.rulesets.pathfinder.wording import say
from bot.wording import Joined, Refusal, Value, commas

MOST_ATTACKS = 10
REMOVAL = ("weg", "remove")

Bonus = Annotated[int, Meta(ge=-99, le=99)]
BONUS = Number(-99, 99)
BONUSES = Several(BONUS, "/", most=MOST_ATTACKS)

_CRITICAL = re.compile(r"(?:([2-9]|1[0-9]|20)(?:-20)?)?/?(?:[x×]([2-9]))?")


class Weapon(State):
    #: Empty for the one attack of a fighter who was entered with `angriff:` and `schaden:`.
    name: str = ""
    #: One for each attack of a full attack.
    bonuses: Annotated[list[Bonus], Meta(max_length=MOST_ATTACKS)] = []
    damage: str | None = None
    #: The lowest face that threatens a critical hit.
    threat: Annotated[int, Meta(ge=2, le=20)] = 20
    multiplier: Annotated[int, Meta(ge=2, le=9)] = 2
    ranged: bool = False

    @property
    def critical(self) -> str:
        return f"{self.threat}{'-20' if self.threat < 20 else ''}/x{self.multiplier}"

    @property
    def notation(self) -> str:
        bonuses = "/".join(f"{bonus:+}" for bonus in self.bonuses)
        parts = (bonuses, self.damage, self.critical, "ranged" if self.ranged else "")
        return ",".join(filter(None, parts))

    @property
    def title(self) -> Value:
        return self.name or say("weapon.plain")

    def worded(self) -> Value:
        parts = (
            Joined(tuple(say("signed", amount=bonus) for bonus in self.bonuses), "/"),
            notation(self.damage or ""),
            self.critical if self.critical != Weapon().critical else "",
            say("weapon.ranged") if self.ranged else "",
        )
        return say("named", name=self.title, value=commas(parts))


class CriticalText(Kind[tuple[int | None, int | None]]):
    """The threat range, the multiplier or both: `19-20`, `x3`, `18-20/x2`."""

    def read(self, word: Word) -> tuple[int | None, int | None]:
        match = _CRITICAL.fullmatch(word.text.translate(DASHES).lower())
        if match is None or not any(match.groups()):
            raise self.misfit(word)
        threat, multiplier = (int(part) if part else None for part in match.groups())
        return threat, multiplier

    def expected(self) -> Value:
        return say("kind.critical")


CRITICAL = CriticalText()


def with_critical(weapon: Weapon, critical: tuple[int | None, int | None]) -> Weapon:
    threat, multiplier = critical
    return structs.replace(
        weapon, threat=threat or weapon.threat, multiplier=multiplier or weapon.multiplier
    )


class WeaponText(Kind[Weapon | None]):
    """Bonuses, damage, then any of threat range, multiplier and `fern`. None removes the weapon."""

    def read(self, word: Word) -> Weapon | None:
        if fold(word.text) in REMOVAL:
            return None
        parts = [replace(word, text=part.strip()) for part in word.text.split(",")]
        try:
            weapon = Weapon(bonuses=list(BONUSES.read(parts[0])))
            for position, part in enumerate(parts[1:]):
                if fold(part.text) in ("fern", "ranged", "fernkampf"):
                    weapon.ranged = True
                elif position == 0 and not _is_critical(part):
                    weapon.damage = DICE.read(part)
                else:
                    weapon = with_critical(weapon, CRITICAL.read(part))
        except Refusal:
            raise self.misfit(word) from None
        return weapon

    def expected(self) -> Value:
        return say("kind.weapon")


def _is_critical(part: Word) -> bool:
    """Where damage could stand, a plain number is damage."""
    text = part.text.translate(DASHES).lower()
    return not text.isdigit() and bool(_CRITICAL.fullmatch(text))


def check_damage(weapon: Weapon) -> None:
    """An edited file may hold any text where dice belong."""
    if weapon.damage is not None:
        try:
            weapon.damage = str(parse_value(weapon.damage))
        except Refusal as refusal:
            raise Refusal(say("named", name=weapon.title, value=refusal.reason)) from None
