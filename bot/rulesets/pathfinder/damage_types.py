"""Kinds of energy, and what a weapon must be to overcome damage reduction: `10/magic and good`."""

import re
from collections.abc import Collection, Sequence
from enum import Enum

from msgspec.structs import replace

from bot.arguments import Choice, Kind, Number, Word, fold
from bot.rulesets.pathfinder.wording import say
from bot.wording import Joined, Refusal, Value

POINTS = Number(0, 9999)


class Energy(Enum):
    ACID = "acid"
    COLD = "cold"
    ELECTRICITY = "electricity"
    FIRE = "fire"
    SONIC = "sonic"
    FORCE = "force"
    NEGATIVE = "negative"
    POSITIVE = "positive"

    def worded(self) -> Value:
        return say(f"energy.{self.value}")


class Quality(Enum):
    """A weapon's type of damage, material or alignment."""

    BLUDGEONING = "bludgeoning"
    PIERCING = "piercing"
    SLASHING = "slashing"
    SILVER = "silver"
    COLD_IRON = "coldiron"
    ADAMANTINE = "adamantine"
    MAGIC = "magic"
    EPIC = "epic"
    GOOD = "good"
    EVIL = "evil"
    LAWFUL = "lawful"
    CHAOTIC = "chaotic"

    def worded(self) -> Value:
        return say(f"quality.{self.value}")


ENERGY = Choice(
    {
        "säure acid": Energy.ACID,
        "kälte cold": Energy.COLD,
        "elektrizität electricity elektro blitz electrical lightning": Energy.ELECTRICITY,
        "feuer fire": Energy.FIRE,
        "schall sonic": Energy.SONIC,
        "energie force": Energy.FORCE,
        "negativ negative negative-energie negative-energy": Energy.NEGATIVE,
        "positiv positive positive-energie positive-energy": Energy.POSITIVE,
    }
)
QUALITY = Choice(
    {
        "wucht bludgeoning wuchtwaffen": Quality.BLUDGEONING,
        "stich piercing stichwaffen": Quality.PIERCING,
        "hieb slashing hiebwaffen": Quality.SLASHING,
        "silber silver": Quality.SILVER,
        "kalteisen coldiron kaltes-eisen": Quality.COLD_IRON,
        "adamant adamantine": Quality.ADAMANTINE,
        "magie magic magisch": Quality.MAGIC,
        "episch epic": Quality.EPIC,
        "gutes good gut": Quality.GOOD,
        "böses evil böse": Quality.EVIL,
        "ordnung lawful rechtschaffen rechtschaffenes law": Quality.LAWFUL,
        "chaos chaotic chaotisch chaotisches": Quality.CHAOTIC,
    }
)

#: Any one of the inner lists overcomes it, if the weapon has all of that list. Empty: nothing does.
Overcome = list[list[Quality]]

_OR = re.compile(r"\b(?:or|oder)\b|[/,|]", re.IGNORECASE)
_AND = re.compile(r"\b(?:and|und)\b|[+&]", re.IGNORECASE)
_NOTHING = ("-", "--", "—", "–", "−", "nichts", "none")


def overcomes(qualities: Collection[Quality], overcome_by: Overcome) -> bool:
    return any(all(each in qualities for each in needed) for needed in overcome_by)


class OvercomeText(Kind[Overcome]):
    """`silver`, `magic+good`, `good/silver`, or with "and" and "or" in words."""

    has_spaces = True
    expects = say("kind.overcome", qualities=QUALITY.expected())

    def read(self, word: Word) -> Overcome:
        if fold(word.text) in _NOTHING:
            return []
        names = [_AND.split(either) for either in _OR.split(word.text)]
        if len(names) > len(Quality) or not all(n in QUALITY for needed in names for n in needed):
            raise self.misfit(word)
        return [list(dict.fromkeys(QUALITY.read(Word(n)) for n in needed)) for needed in names]

    def shown(self, value: Sequence[Sequence[Quality]]) -> Value:
        return _listed([_listed(needed, say("and")) for needed in value], say("or")) or "—"


def _listed(parts: Sequence[Value], between: Value) -> Value:
    words = [each for part in parts for each in (between, part)][1:]
    return Joined(tuple(words), " ") if words else ""


OVERCOME = OvercomeText()


def overcome_notation(overcome_by: Overcome) -> str:
    return "/".join("+".join(each.value for each in needed) for needed in overcome_by) or "-"


class ReductionText(Kind[tuple[int, Overcome | None]]):
    """The points, and what overcomes them if that is named."""

    has_spaces = True
    expects = say("kind.reduction", most=POINTS.high, qualities=QUALITY.expected())

    def read(self, word: Word) -> tuple[int, Overcome | None]:
        points, slash, by = word.text.partition("/")
        try:
            amount = POINTS.read(replace(word, text=points.strip()))
            return amount, OVERCOME.read(replace(word, text=by)) if slash else None
        except Refusal:
            raise self.misfit(word) from None


REDUCTION = ReductionText()
