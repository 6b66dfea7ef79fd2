"""Reading a fighter's bare name as a target: `/… attack Ork 2` means `ziel:"Ork 2"`."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from bot.arguments.everyday import ALL, BOTH
from bot.arguments.folding import without_number
from bot.arguments.names import exact_form, finds_any, fold, join_words
from bot.arguments.params import Arguments
from bot.arguments.translations import kinds_meant_by
from bot.arguments.vocabulary import Vocabulary
from grammar.command import Word

LONGEST_UNQUOTED_NAME = 6
_ALL = (*ALL, "allen", *BOTH)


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
        is_short = finds_any(first.text, self.fighters) and not finds_any(first.text, self.reserved)
        return int(is_short or _is_among(first.text, self.fighters))


def with_groups_named(known: Vocabulary, words: Sequence[Word]) -> list[Word]:
    """`both goblins` as Goblin 1 and Goblin 2."""
    named: list[Word] = []
    for word in words:
        if not (word.is_bare and named and named[-1].text.lower() in _ALL):
            named.append(word)
            continue
        kinds = set(map(fold, kinds_meant_by(word.text)))
        group = [e for e in known.fighters if e[-1].isdigit() and without_number(e) in kinds]
        start = named.pop().start if group else word.start
        named += [replace(word, text=name, start=start) for name in group] or [word]
    return named


def _is_among(text: str, names: Iterable[str]) -> bool:
    return exact_form(text) in map(exact_form, names)
