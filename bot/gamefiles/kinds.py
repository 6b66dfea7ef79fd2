"""How the values of a game file are typed. A value's default tells its kind."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from bot.arguments import SWITCH, Choice, Decimal, Kind, Number, Word, fold
from bot.dice import notation
from bot.formulas import DiceValue, Result
from bot.gamefiles.definition import Name
from bot.gamefiles.state import Plain, restored
from bot.gamefiles.wording import say
from bot.wording import Value, commas

WHOLE = Number(-99_999, 99_999)
NO_CHOICE = "none"
_NOTHING = (NO_CHOICE, "keine", "nichts", "aus", "off")


class DiceKind(Kind[str]):
    def read(self, word: Word) -> str:
        if (dice := DiceValue.parse(word.text)) is None:
            raise self.misfit(word)
        return str(dice)

    def expected(self) -> Value:
        return say("kind.dice")

    def shown(self, value: str) -> Value:
        return notation(value)


DICE_VALUE = DiceKind()


class OneOf(Choice[str]):
    def __init__(self, names: Sequence[Name]) -> None:
        super().__init__({" ".join(name.typed): name.key for name in names})
        self.by_key = {name.key: name for name in names}

    def shown(self, value: str) -> Value:
        return self.by_key.get(value, "")


class SomeOf(OneOf):
    """Any number of choices, kept as one text with commas: `resistant:fire,cold`."""

    def __init__(self, label: Name, names: Sequence[Name]) -> None:
        super().__init__(names)
        self._label = label

    def read(self, word: Word) -> str:
        if fold(word.text) in _NOTHING:
            return NO_CHOICE
        parts = [replace(word, text=part.strip()) for part in word.text.split(",")]
        return ",".join(dict.fromkeys(OneOf.read(self, part) for part in parts))

    def shown(self, value: str) -> Value:
        chosen = [self.by_key[key] for key in value.split(",") if key in self.by_key]
        return say("some_of", name=self._label, choices=commas(chosen)) if chosen else ""


def is_first_choice(kind: Kind[Any], value: str) -> bool:
    """The usual one, which is not worth telling."""
    return type(kind) is OneOf and value == next(iter(kind.by_key))


def kind_like(sample: Result, choices: Sequence[OneOf]) -> Kind[Any]:
    if isinstance(sample, bool):
        return SWITCH
    if isinstance(sample, DiceValue):
        return DICE_VALUE
    if isinstance(sample, Fraction):
        return Decimal(WHOLE.low, WHOLE.high)
    single = (each for each in choices if not isinstance(each, SomeOf))
    return next((each for each in single if sample in each.by_key), WHOLE)


def fitting(kind: Kind[Any], plain: Plain) -> Result | None:
    """A stored value as a result; None if it is of another kind, as after the file has changed."""
    if isinstance(kind, SomeOf):
        return plain if isinstance(plain, str) else None
    if isinstance(kind, OneOf):
        return str(plain) if plain in kind.by_key else None
    if isinstance(kind, DiceKind):
        return DiceValue.parse(str(plain))
    is_fitting = not isinstance(plain, str) and isinstance(plain, bool) == (kind is SWITCH)
    return restored(plain) if is_fitting else None
