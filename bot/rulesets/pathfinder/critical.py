"""A threat range and multiplier, alone or behind the damage as books print it: `1d8+4/19-20`."""

import re

from msgspec.structs import replace

from bot.arguments import Kind, Word
from bot.arguments.kinds import DASHES, DiceText
from bot.rulesets.pathfinder.wording import say
from grammar.dice import Macros

#: The lowest face that threatens, and the multiplier. None where it is not named.
Critical = tuple[int | None, int | None]

CRITICAL_PATTERN = re.compile(r"(?:([2-9]|1[0-9]|20)(?:-20)?)?/?(?:[x×]([2-9]))?")
_RANGE, _TIMES = r"(?:[2-9]|1[0-9]) ?[-−–—] ?20", r"[x×] ?[2-9]"
_BEHIND_DAMAGE = re.compile(
    rf" ?/ ?({_RANGE}(?: ?/? ?{_TIMES})?|(?:(?:1[0-9]|20) ?/? ?)?{_TIMES})$", re.IGNORECASE
)


class CriticalText(Kind[Critical]):
    """The threat range, the multiplier or both: `19-20`, `x3`, `18-20/x2`."""

    expects = say("kind.critical")

    def read(self, word: Word) -> Critical:
        match = CRITICAL_PATTERN.fullmatch(word.text.translate(DASHES).lower())
        if match is None or not any(match.groups()):
            raise self.misfit(word)
        threat, multiplier = (int(part) if part else None for part in match.groups())
        return threat, multiplier


CRITICAL = CriticalText()


def split_damage(text: str) -> tuple[str, Critical]:
    """The dice, and what follows them. `2d6/2` names no range, and stays a division."""
    if (found := _BEHIND_DAMAGE.search(text)) is None:
        return text, (None, None)
    return text[: found.start()], CRITICAL.read(Word(found[1].replace(" ", "").replace("—", "-")))


class DamageText(DiceText):
    """Dice that may end in a threat range, which stays in the text for `split_damage`."""

    def read_with(self, word: Word, macros: Macros | None) -> str:
        dice, _ = split_damage(word.text)
        return super().read_with(replace(word, text=dice), macros) + word.text[len(dice) :]


class PlainDamageText(DiceText):
    """Damage that cannot be critical: a threat range behind it is dropped."""

    def read_with(self, word: Word, macros: Macros | None) -> str:
        return super().read_with(replace(word, text=split_damage(word.text)[0]), macros)


DAMAGE_DICE = DamageText()
PLAIN_DAMAGE = PlainDamageText()
