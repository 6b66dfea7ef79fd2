"""Which typed names a command has looked up."""

from collections.abc import Iterable

from bot.arguments import Word


class UsedWords:
    """The typed names that were looked up. Any other `as:` or `target:` is shown as a label."""

    def __init__(self) -> None:
        self._places: set[tuple[str, int]] = set()

    def add(self, word: Word) -> None:
        self._places.add((word.source, word.start))

    def unused(self, words: Iterable[Word | None]) -> list[Word]:
        return [word for word in words if word and (word.source, word.start) not in self._places]
