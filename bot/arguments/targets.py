"""Reading a fighter's bare name as a target: `/… attack Ork 2` means `ziel:"Ork 2"`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from bot.arguments.names import exact_form, find, join_words
from bot.arguments.params import Arguments
from grammar.command import Word

LONGEST_UNQUOTED_NAME = 6


@dataclass(frozen=True)
class BareTargets:
    fighters: Sequence[str]
    #: The command's own words. They beat a fighter's name, and their start beats a name's start.
    reserved: Sequence[str]

    def marked(self, words: Sequence[Word]) -> Iterator[Word]:
        while words:
            if length := self._name_length(words):
                yield replace(join_words(words[:length]), key=Arguments.targets.names[0])
            else:
                yield words[0]
            words = words[length or 1 :]

    def _name_length(self, words: Sequence[Word]) -> int:
        """How many of the first words name a fighter."""
        first = words[0]
        if first.key is not None or not first.text[:1].isalpha():
            return 0
        for length in range(min(len(words), LONGEST_UNQUOTED_NAME), 1, -1):
            is_plain = all(word.is_bare and word.text[:1].isalnum() for word in words[:length])
            if is_plain and _is_among(join_words(words[:length]).text, self.fighters):
                return length
        if _is_among(first.text, self.reserved):
            return 0
        is_short = _starts(first.text, self.fighters) and not _starts(first.text, self.reserved)
        return int(is_short or _is_among(first.text, self.fighters))


def _is_among(text: str, names: Iterable[str]) -> bool:
    return exact_form(text) in map(exact_form, names)


def _starts(text: str, names: Iterable[str]) -> bool:
    return bool(find(text, ((name, name) for name in names)))
