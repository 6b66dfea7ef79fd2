"""The values of a TOML text, each knowing its line, so that a mistake can be pointed at."""

import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from bot.formulas import fold_name, nearest_word
from bot.gamefiles.toml_errors import explained
from bot.gamefiles.toml_text import check_size
from bot.gamefiles.toml_tokens import FLAGS, MAX_DEPTH, Token, tokens, too_deep
from bot.gamefiles.wording import say
from bot.wording import Refusal, Value, commas

#: Keys, and positions in lists from 0.
Path: TypeAlias = tuple[str | int, ...]

_QUOTED = 40
_MOST_LISTED = 30
_LONGEST_NUMBER = 100


@dataclass(frozen=True, slots=True)
class Entry:
    value: Any
    path: Path = ()
    _lines: Mapping[Path, int] = field(default_factory=dict, repr=False, compare=False)

    @property
    def key(self) -> str:
        """As written. An element of a list has the list's."""
        return next((part for part in reversed(self.path) if isinstance(part, str)), "")

    @property
    def line(self) -> int:
        return self._lines.get(self.path, 1)

    def mistake(self, cause: Value, word: str = "", valid: Iterable[str] = ()) -> Refusal:
        """`cause` is a sentence. The `valid` word nearest to `word` is offered, or else all."""
        words = list(dict.fromkeys(valid))
        if word and (nearest := nearest_word(word, words)):
            cause = say("toml.nearest", cause=cause, nearest=nearest)
        elif 0 < len(words) <= _MOST_LISTED:
            listed = commas(say("toml.word", word=each) for each in words)
            cause = say("toml.valid", cause=cause, valid=listed)
        if not self.path:
            return Refusal(cause)
        parts = (f".{p[:_QUOTED]}" if isinstance(p, str) else f"[{p + 1}]" for p in self.path)
        return Refusal(say("toml.at", line=self.line, path="".join(parts)[1:], cause=cause))

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Whatever is refused within is a mistake at this place."""
        try:
            yield
        except Refusal as refusal:
            raise self.mistake(refusal.reason) from None

    def fields(self, *known: str) -> dict[str, "Entry"]:
        """The entries of a table that are there, under the spelling that `known` has."""
        if not isinstance(self.value, dict):
            raise self.mistake(say("toml.no_table"))
        spellings = {fold_name(name): name for name in known}
        found = {}
        for entry in self.items():
            if (name := spellings.get(fold_name(entry.key))) is None:
                cause = say("toml.unknown_key", key=entry.key[:_QUOTED])
                raise entry.mistake(cause, entry.key, known)
            if name in found:
                raise entry.mistake(say("toml.cause.twice"))
            found[name] = entry
        return found

    def items(self) -> list["Entry"]:
        """A table's entries or a list's elements, in order."""
        if not isinstance(self.value, dict | list):
            raise self.mistake(say("toml.no_items"))
        pairs = self.value.items() if isinstance(self.value, dict) else enumerate(self.value)
        return [Entry(value, (*self.path, key), self._lines) for key, value in pairs]

    def text(self, longest: int = 200) -> str:
        if not isinstance(self.value, str):
            raise self.mistake(say("toml.no_text"))
        if len(self.value) > longest:
            raise self.mistake(say("toml.long_text", limit=longest))
        return self.value

    def whole(self, low: int, high: int) -> int:
        """Takes `3`, `"3"` and `3.0`."""
        number = self.value
        if isinstance(number, str):
            try:
                number = float(number.replace("−", "-").replace("–", "-"))
            except ValueError:
                number = None
        if type(number) not in (int, float) or not low <= number <= high or number % 1:
            raise self.mistake(say("toml.no_whole", low=low, high=high))
        return int(number)

    def flag(self) -> bool:
        """Takes `"ja"` and `"no"` too."""
        if isinstance(self.value, bool):
            return self.value
        if isinstance(self.value, str) and (word := self.value.strip().lower()) in FLAGS:
            return FLAGS[word]
        raise self.mistake(say("toml.no_flag"))

    def one_of(self, *words: str) -> str:
        """The one of `words` that the text is, without regard to case."""
        if not isinstance(self.value, str):
            raise self.mistake(say("toml.no_text"), valid=words)
        written = self.value.strip()
        for word in words:
            if fold_name(word) == fold_name(written):
                return word
        raise self.mistake(say("toml.unknown_word", word=written[:_QUOTED]), written, words)


def read_entries(text: str) -> Entry:
    """The whole file, as a table."""
    check_size(len(text))
    pieces = list(tokens(text))
    for token in pieces:
        if token.kind == "word" and not token.in_key and len(token.text) > _LONGEST_NUMBER:
            raise Refusal(say("toml.in_line", line=token.line, cause=say("toml.cause.unquoted")))
    try:
        value = tomllib.loads("".join(token.text for token in pieces))
    except tomllib.TOMLDecodeError as error:
        raise explained(str(error), pieces) from None
    return Entry(value, (), _LineFinder(pieces).lines)


class _LineFinder:
    """Walks the pieces of valid TOML, and notes where each path is first named."""

    def __init__(self, pieces: Sequence[Token]) -> None:
        self.lines: dict[Path, int] = {}
        #: Last first, so that the next is popped.
        self._ahead = [token for token in reversed(pieces) if token.kind != "space"]
        self._repeats: Counter[Path] = Counter()
        table: Path = ()
        while self._ahead:
            if self._take("["):
                table = self._header()
            elif not self._take("\n"):
                self._pair(table)

    def _take(self, mark: str) -> bool:
        if is_next := bool(self._ahead) and self._ahead[-1].text == mark:
            self._ahead.pop()
        return is_next

    def _header(self) -> Path:
        line, is_repeated = self._ahead[-1].line, self._take("[")
        path = self._key(())
        if is_repeated:
            self._repeats[path] += 1
            path = (*path, self._repeats[path] - 1)
        self.lines[path] = line
        while self._take("]"):
            pass
        return path

    def _key(self, path: Path) -> Path:
        while True:
            token = self._ahead.pop()
            name = token.text if token.kind == "word" else tomllib.loads(f"k={token.text}")["k"]
            path = (*path, name)
            if len(path) > MAX_DEPTH:
                raise too_deep(token.line)
            self.lines.setdefault(path, token.line)
            if not self._take("."):
                return path
            if path in self._repeats:
                path = (*path, self._repeats[path] - 1)

    def _pair(self, table: Path) -> None:
        path = self._key(table)
        self._take("=")
        self._value(path)

    def _value(self, path: Path) -> None:
        if self._take("{"):
            while not self._take("}"):
                if not (self._take(",") or self._take("\n")):
                    self._pair(path)
        elif self._take("["):
            self._elements(path)
        else:
            self._ahead.pop()
            while self._ahead and self._ahead[-1].kind == "word":  # The time behind a date.
                self._ahead.pop()

    def _elements(self, path: Path) -> None:
        position = 0
        while not self._take("]"):
            if not (self._take(",") or self._take("\n")):
                self.lines[(*path, position)] = self._ahead[-1].line
                self._value((*path, position))
                position += 1
