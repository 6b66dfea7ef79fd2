"""The words that several commands and the sheet read alike."""

import re
from dataclasses import replace

from bot.arguments import DICE, Arguments, Choice, Kind, Number, Word, modifiers, positional
from bot.rulesets.dsa.state import Attribute, Posture, Size, Water, Zone
from bot.rulesets.dsa.wording import say
from bot.wording import Value

CLASSES = "HNSP"
VALUE = Number(0, 99)
SIGNED = Number(-30, 30)
ANNOUNCEMENT = Number(0, 40)
DARKNESS = Number(0, 99)
DISTANCE = Choice({"h": 0, "n": 1, "s": 2, "p": 3})
#: With the names that Helden-Software gives them.
ATTRIBUTES: dict[Attribute, str] = {
    "MU": "Mut",
    "KL": "Klugheit",
    "IN": "Intuition",
    "CH": "Charisma",
    "FF": "Fingerfertigkeit",
    "GE": "Gewandtheit",
    "KO": "Konstitution",
    "KK": "Körperkraft",
}
ATTRIBUTE: Choice[Attribute] = Choice(
    {f"{short} {short} {name}": short for short, name in ATTRIBUTES.items()}
)
ZONE = Choice(
    {
        "kopf head": Zone.HEAD,
        "brust chest": Zone.CHEST,
        "rücken back": Zone.BACK,
        "bauch belly": Zone.BELLY,
        "schildarm shield-arm": Zone.SHIELD_ARM,
        "schwertarm weapon-arm waffenarm arm": Zone.WEAPON_ARM,
        "linkes-bein left-leg bein leg": Zone.LEFT_LEG,
        "rechtes-bein right-leg": Zone.RIGHT_LEG,
    }
)
#: The first name of each zone, for commands that a button sends.
ZONE_WORDS = {ZONE.read(Word(name)): name for name in reversed(ZONE.choices)}
POSTURE = Choice(
    {
        "liegend prone": Posture.PRONE,
        "kniend kneeling": Posture.KNEELING,
        "stehend standing": Posture.STANDING,
        "fliegend flying": Posture.FLYING,
    }
)
SIZE: Choice[Size] = Choice(
    {
        "winzig tiny": "tiny",
        "sehr-klein very-small": "very_small",
        "klein small": "small",
        "mittel medium": "medium",
        "groß large": "large",
        "sehr-groß very-large": "very_large",
    }
)
WATER: Choice[Water | None] = Choice(
    {
        "knie knee": "knee",
        "hüfte hip": "hip",
        "schulter shoulder": "shoulder",
        "untergetaucht submerged": "submerged",
        "aus off": None,
    }
)


class ReachKind(Kind[str]):
    """A weapon's distance classes, such as `NS`."""

    choices = ("h", "hn", "n", "ns", "s", "p")

    def read(self, word: Word) -> str:
        letters = set(word.text.upper())
        if not letters or not letters <= set(CLASSES):
            raise self.misfit(word)
        return "".join(letter for letter in CLASSES if letter in letters)

    def expected(self) -> Value:
        return say("kind.reach")


class DamageKind(Kind[str]):
    """Dice, also in the short form of the books: `1W+4`."""

    def read(self, word: Word) -> str:
        text = re.sub(r"(?i)^([0-9]*w)(?=[+−–-]|$)", r"\g<1>6", word.text)
        if len(dice := DICE.read(replace(word, text=text))) > 100:
            raise self.misfit(word)
        return dice

    def expected(self) -> Value:
        return DICE.expected()


REACH = ReachKind()
DAMAGE = DamageKind()


class Valued(Arguments):
    """As the last base class, it puts the value before all other bare words."""

    value = positional("wert value", VALUE)
    harder = modifiers()


def class_name(distance: int) -> Value:
    return CLASSES[distance] if distance < len(CLASSES) else say("distance.beyond")
