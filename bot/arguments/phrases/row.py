"""The words of a line, and what the command knows about each."""

from collections.abc import Set
from itertools import takewhile
from typing import Any

from bot.arguments import everyday
from bot.arguments.kinds import Kind
from bot.arguments.names import exact_form, fold
from bot.arguments.params import Param
from bot.arguments.signature import Signature
from bot.arguments.targets import LONGEST_UNQUOTED_NAME
from bot.arguments.vocabulary import Vocabulary
from grammar.command import Word

NOTHING = Word("", quoted=True)

#: What some words were read as, and how many they were.
Read = tuple[list[Word], int]


class Row:
    def __init__(self, signature: Signature, known: Vocabulary, words: list[Word]) -> None:
        self.signature, self.known, self.words = signature, known, words

    def word(self, at: int) -> Word:
        return self.words[at] if 0 <= at < len(self.words) else NOTHING

    def bare(self, at: int) -> str:
        """The folded word, if it is bare and made of letters."""
        word = self.word(at)
        return fold(word.text) if word.is_bare and word.text[:1].isalpha() else ""

    def run_among(self, at: int, names: Set[str]) -> int:
        """How many words from here on spell one of `names`."""
        words = self.words[at : at + LONGEST_UNQUOTED_NAME] if names else ()
        plain = [word.text for word in takewhile(_may_be_of_a_name, words)]
        for length in range(len(plain), 0, -1):
            if exact_form(" ".join(plain[:length])) in names:
                return length
        return 0

    def name_length(self, at: int) -> int:
        """Of a fighter's name or a word of the command, which stay as they are."""
        if length := self.run_among(at, self.known.exact_fighters):
            return length
        is_free = self.bare(at) and not self.is_own_name(self.bare(at))
        return self.run_among(at, self.known.exact_reserved) if is_free else 0

    def is_own_name(self, name: str) -> bool:
        """Of one of the command's options, or of a value of the sheet."""
        return name in self.signature.by_name or name in self.known.keys

    def is_fighter(self, at: int) -> bool:
        word = self.word(at)
        is_named = word.key is None and not word.text[:1].isdigit()
        return is_named and self.known.finds_fighter(word.text)

    def is_short_name(self, at: int) -> bool:
        """Whether a small word such as `an` stands for Answin, as nobody else is named."""
        if not self.is_fighter(at):
            return False
        return not any(
            self.is_fighter(other) and not everyday.is_everyday(word.text)
            for other, word in enumerate(self.words)
        )

    def is_choice(self, at: int) -> bool:
        return bool(self.bare(at)) and self.bare(at) in map(fold, self.signature.choices)

    def is_new_name(self, at: int) -> bool:
        """Whether the word stands where `/fight add Pilot 2` has its name."""
        slots = len(self.signature.positionals) if self.known.keys else 0
        return at < slots and len(self.word(at).text) > 3

    def is_small(self, at: int) -> bool:
        """Whether it is an everyday word or an option's name, and so no name of anything."""
        return everyday.is_everyday(self.bare(at)) or self.is_own_name(self.bare(at))

    def key_for(self, text: str) -> str | None:
        """The option that `text` names, itself or as a synonym."""
        name, dot, _ = text.partition(".")
        if self.is_own_name(fold(text)) or (dot and fold(name) in self.known.keys):
            return text
        return next(filter(self.is_own_name, everyday.SYNONYMS.get(fold(text), ())), None)

    def is_flag(self, at: int) -> bool:
        return self.signature.is_flag(self.bare(at))

    def param(self, key: str) -> Param[Any] | None:
        return self.signature.by_name.get(fold(key))

    def kind(self, key: str) -> Kind[Any]:
        param = self.param(key)
        return param.kind if param else self.known.keys[fold(key.partition(".")[0])]


def _may_be_of_a_name(word: Word) -> bool:
    return word.is_bare and word.text[:1].isalnum()
