"""The types of options, settings and sheet values. Each reads its own word."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from msgspec.structs import replace

from bot.arguments.names import MOST_OFFERED, fold, not_found
from bot.arguments.wording import say
from bot.dice import notation, parse_value
from bot.wording import Joined, Refusal, Value
from bot.wording.markup import one_line
from grammar.command import QUOTES, Word
from grammar.dice import Macros

T = TypeVar("T")

LONGEST_NAME = 60
LONGEST_TEXT = 200
DASHES = str.maketrans("−–", "--")


class Kind(ABC, Generic[T]):
    #: What is suggested while the word is typed.
    choices: Sequence[str] = ()
    #: May follow a number, as in `30m`.
    unit: str = ""
    #: As a sheet's value it takes the plain words after it too: `feats:Combat Reflexes`.
    has_spaces: bool = False
    #: What `expected` says, where that is always the same.
    expects: Value

    @property
    def is_name(self) -> bool:
        """Whether any word would do."""
        return False

    @property
    def is_dice(self) -> bool:
        """Whether it takes a sum such as `4+2`."""
        try:
            self.read(Word("1d6+2"))
        except Refusal:
            return False
        return not self.is_name

    @abstractmethod
    def read(self, word: Word) -> T:
        """The value, or a `Refusal` that says what is expected."""

    def expected(self) -> Value:
        """What fits here, in a few words, for help and refusals."""
        return self.expects

    def shown(self, value: T) -> Value:
        """A value that was read, as it stands in a reply."""
        return value if isinstance(value, int | float) else str(value)

    def misfit(self, word: Word) -> Refusal:
        return Refusal(say("misfit", word=word.text, expected=self.expected()), word)


@dataclass(frozen=True)
class Number(Kind[int]):
    low: int
    high: int
    unit: str = ""

    def read(self, word: Word) -> int:
        text = word.text.translate(DASHES).lower().removesuffix(self.unit)
        if not re.fullmatch(r"[+-]?[0-9]{1,15}", text) or not self.low <= int(text) <= self.high:
            raise self.misfit(word)
        return int(text)

    def expected(self) -> Value:
        return say("kind.number", low=self.low, high=self.high)


@dataclass(frozen=True)
class Decimal(Kind[float]):
    low: float
    high: float
    unit: str = ""

    def read(self, word: Word) -> float:
        text = word.text.translate(DASHES).lower().removesuffix(self.unit).replace(",", ".")
        # Two places at most, so that the thousands in 1.500 are never read as a fraction.
        is_number = re.fullmatch(r"[+-]?[0-9]{1,15}(\.[0-9]{1,2})?", text)
        if not is_number or not self.low <= float(text) <= self.high:
            raise self.misfit(word)
        return float(text)

    def expected(self) -> Value:
        return say("kind.decimal", low=self.low, high=self.high)


class Choice(Kind[T]):
    """One of a few values. A key lists a value's names: `{"kopf head": Zone.HEAD}`."""

    def __init__(self, values: Mapping[str, T]) -> None:
        self._names = [(names.split(), value) for names, value in values.items()]
        self._values = {fold(name): value for names, value in self._names for name in names}
        self.choices = [name for names, _ in self._names for name in names]

    @property
    def names_by_value(self) -> list[list[str]]:
        return [names for names, _ in self._names]

    def __contains__(self, text: str) -> bool:
        return fold(text) in self._values

    def read(self, word: Word) -> T:
        if word.text not in self:
            few = self.expected() if len(self._names) <= MOST_OFFERED else None
            raise not_found(word, self.choices, say("what.value"), all_of_them=few)
        return self._values[fold(word.text)]

    def expected(self) -> Value:
        return Joined(tuple(localised(names) for names, _ in self._names), " / ")

    def shown(self, value: T) -> Value:
        return self.name_of(value)

    def first_name_of(self, value: T) -> str:
        return next(names[0] for names, known in self._names if known == value)

    def name_of(self, value: T) -> Value:
        return next(localised(names) for names, known in self._names if known == value)


def localised(names: Sequence[str]) -> Value:
    """The name in the viewer's language: the first is the German, the second the English one."""
    return say("in_language", de=names[0], en=names[min(1, len(names) - 1)])


@dataclass(frozen=True)
class Several(Kind[tuple[T, ...]]):
    """A list such as `1,15,4` or `12/13/14`."""

    each: Kind[T]
    separator: str = ","
    most: int = 100

    @property
    def is_name(self) -> bool:
        return self.each.is_name

    def read(self, word: Word) -> tuple[T, ...]:
        parts = word.text.split(self.separator)
        if len(parts) > self.most or not all(parts):
            raise self.misfit(word)
        return tuple(self.each.read(replace(word, text=part.strip())) for part in parts)

    def expected(self) -> Value:
        return say("kind.several", each=self.each.expected(), mark=self.separator, most=self.most)


@dataclass(frozen=True)
class FreeText(Kind[str]):
    longest: int
    is_name = True

    def read(self, word: Word) -> str:
        text = " ".join(one_line(word.text).split())
        if not 0 < len(text) <= self.longest or any(quote in text for quote in QUOTES):
            raise self.misfit(word)
        return text

    def expected(self) -> Value:
        return say("kind.text", longest=self.longest)


class Reference(Kind[Word]):
    """The name of something that exists; the command looks it up."""

    is_name = True

    def read(self, word: Word) -> Word:
        if not word.text.strip():
            raise self.misfit(word)
        return word

    def expected(self) -> Value:
        return say("kind.name")


class DiceText(Kind[str]):
    """Dice that give one number, in the form in which they are stored."""

    def read(self, word: Word) -> str:
        return self.read_with(word, None)

    def read_with(self, word: Word, macros: Macros | None) -> str:
        return str(parse_value(word.text, macros))

    def expected(self) -> Value:
        return say("kind.dice")

    def shown(self, value: str) -> Value:
        return notation(value)


WORD = Reference()
NAME = FreeText(LONGEST_NAME)
TEXT = FreeText(LONGEST_TEXT)
DICE = DiceText()
SWITCH = Choice({"an on ja yes true ein": True, "aus off nein no false": False})
