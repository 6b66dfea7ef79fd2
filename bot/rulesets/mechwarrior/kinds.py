"""Kinds of values that can be typed, and ones that take the other spellings players try."""

import re
from collections.abc import Mapping
from typing import TypeVar, cast

from msgspec.structs import replace

from bot.arguments import Choice, Kind, Number, Word

T = TypeVar("T")

TARGET_NUMBER = Number(-20, 99)
SKILL = Number(-20, 99)
#: For a setting that no source gives a default for.
TN_IF_SET = cast(Kind[int | None], TARGET_NUMBER)


class ForgivingChoice(Choice[T]):
    """Takes the spellings in `also`, without listing them in help and suggestions."""

    def __init__(self, values: Mapping[str, T], also: Mapping[str, T]) -> None:
        super().__init__(values)
        self._also = Choice(also)
        self.choices = list(dict.fromkeys(self.choices))
        self.spellings = [*self.choices, *self._also.choices]

    def __contains__(self, text: str) -> bool:
        return super().__contains__(text) or text in self._also

    def read(self, word: Word) -> T:
        return self._also.read(word) if word.text in self._also else super().read(word)


class Money(Number):
    """`50000`, `50.000` or `50,000`."""

    def read(self, word: Word) -> int:
        is_grouped = re.fullmatch(r"[0-9]{1,3}([.,][0-9]{3})+", word.text)
        digits = re.sub(r"[.,]", "", word.text) if is_grouped else word.text
        return super().read(replace(word, text=digits))
