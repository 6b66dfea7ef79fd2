"""The words that several commands and the sheet read alike."""

import re

from msgspec.structs import replace

from bot.arguments import DICE, Choice, Kind, Number, Word
from bot.rulesets.dsa.state import Attribute, Posture, Size, Water, Zone
from bot.rulesets.dsa.wording import say
from bot.wording import Ambiguity, Reading, Value, commas

CLASSES = "HNSP"
BLACK = 16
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
#: The values that an effect can change, by their names.
EFFECT_KEYS = {
    **{key: key for key in ("at", "pa", "fk", "tp", "rs", "gs")},
    "aw dodge": "dodge",
    "probe check": "check",
    "zauber spell": "spell",
    **{name.lower(): name.lower() for name in ATTRIBUTES},
}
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


_SKIES = Choice(
    {
        "tag day": 0,
        "dämmerung dusk": 2,
        "vollmond full-moon": 6,
        "halbmond half-moon": 8,
        "sternenlicht starlight neumond": 10,
        "stockfinster pitch-dark": BLACK,
    }
)
_NIGHTS = (6, 8, 10, BLACK)


class SkyKind(Kind[int]):
    """A darkness, as a number or by the name of the sky."""

    choices = _SKIES.choices
    expects = say("kind.sky", names=_SKIES.expected())

    def read(self, word: Word) -> int:
        if word.text.lower() in ("nacht", "nachts", "night"):
            key = f"{word.key}:" if word.key else ""
            nights = [
                Reading(_SKIES.name_of(sky), key + _SKIES.first_name_of(sky)) for sky in _NIGHTS
            ]
            raise Ambiguity(
                say("kind.which_night", names=commas(n.label for n in nights)), word, nights
            )
        return _SKIES.read(word) if word.text[:1].isalpha() else DARKNESS.read(word)


#: Counts, each with its class; None for a bare count.
Groups = tuple[tuple[int, int | None], ...]


class CrowdKind(Kind[Groups]):
    choices = ("2", "3", "2h", "2n", "2h,1n")
    expects = say("kind.crowd")

    def read(self, word: Word) -> Groups:
        parts = [re.fullmatch("([0-9]{1,2})([HNS]?)", p) for p in word.text.upper().split(",")]
        matches = [match for match in parts if match and (match[2] or len(parts) == 1)]
        if len(matches) < len(parts) or len(parts) > len("HNS"):
            raise self.misfit(word)
        return tuple((int(m[1]), CLASSES.index(m[2]) if m[2] else None) for m in matches)


class ReachKind(Kind[str]):
    """A weapon's distance classes, such as `NS`."""

    choices = ("h", "hn", "n", "ns", "s", "p")
    expects = say("kind.reach")

    def read(self, word: Word) -> str:
        letters = set(word.text.upper())
        if not letters or not letters <= set(CLASSES):
            raise self.misfit(word)
        return "".join(letter for letter in CLASSES if letter in letters)


class DamageKind(Kind[str]):
    """Dice, also in the short form of the books: `1W+4`."""

    expects = DICE.expected()

    def read(self, word: Word) -> str:
        text = re.sub(r"(?i)^([0-9]*w)(?=[+−–-]|$)", r"\g<1>6", word.text)
        if len(dice := DICE.read(replace(word, text=text))) > 100:
            raise self.misfit(word)
        return dice


REACH = ReachKind()
DAMAGE = DamageKind()


def class_name(distance: int) -> Value:
    return CLASSES[distance] if distance < len(CLASSES) else say("distance.beyond")


def zone_name(zone: Zone) -> Value:
    return say(f"zone.{zone}")
