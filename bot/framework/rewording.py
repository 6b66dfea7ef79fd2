"""From a line that is a sentence to the command that it means, a sentence at a time."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from bot.arguments import Word
from bot.framework.command_names import CommandNames, LineStart, did_you_mean
from bot.framework.commands import AnyCommand
from bot.framework.sentences import Sentence
from bot.framework.slots import Slots
from bot.wording import Ambiguity, Reading, Refusal

MOST_REWORDINGS = 40

#: The line of a command, or those that a question offers.
_Meaning = str | Sequence[str]


class Rewording:
    def __init__(
        self,
        names: CommandNames,
        slots: Slots,
        find: Callable[[str], tuple[AnyCommand, str]],
        binds: Callable[[AnyCommand, str], bool],
    ) -> None:
        self._names, self._slots, self._find, self._binds = names, slots, find, binds
        self._seen: set[str] = set()

    def meant_by(self, line: str) -> str:
        """The first command that takes its words; else the first that the line leads to at all."""
        start = self._names.sentences_like(line)
        if not start.sentences:
            return line
        first = None
        for meaning in self._meanings(line, start):
            if not isinstance(meaning, str):
                if first is None:
                    raise _question(line, meaning)
            elif meaning == line and first is None:
                break
            elif self._binds(*self._find(meaning)):
                return meaning
            else:
                first = first or meaning
        return first or line

    def _meanings(self, line: str, start: LineStart) -> Iterator[_Meaning]:
        if line in self._seen or len(self._seen) >= MOST_REWORDINGS:
            return
        self._seen.add(line)
        for sentence in start.sentences:
            meant = self._read(start, sentence)
            if meant and sentence.is_sure:
                yield from self._meanings(meant[0], self._names.sentences_like(meant[0]))
            elif meant:
                yield [each for each in meant if self._is_command(each)] or meant
        if self._is_command(line):
            yield line

    def _read(self, start: LineStart, sentence: Sentence) -> list[str]:
        """The lines that it stands for, if it fits."""
        slots, owner = self._slots, self._names.game_of(start.after)
        if sentence.game and not owner and sentence.game != slots.playing:
            return []
        if start.after in ("roll", "odds") and slots.names_macro(start.text):
            return []
        games = {"playing": slots.playing, "other": "" if owner == slots.playing else slots.playing}
        if "{own}" in sentence.lines[0]:
            games["own"] = slots.own
        if "{for_all}" in sentence.lines[0]:
            games["for_all"] = slots.for_all
        if any(f"{{{key}}}" in sentence.lines[0] for key, game in games.items() if not game):
            return []
        if (parts := sentence.parts_of(start.text, partial(slots.fill, start.after))) is None:
            return []
        parts |= {"head": start.head, "text": start.text, **games}
        return [
            f"/{' '.join(each.format(**parts).split())}{start.comment}" for each in sentence.lines
        ]

    def _is_command(self, line: str) -> bool:
        try:
            self._find(line)
        except Refusal:
            return False
        return True


def _question(line: str, meant: Sequence[str]) -> Ambiguity:
    readings = [Reading(each, each) for each in meant]
    whole = Word(line, source=line, start=0, end=len(line))
    return Ambiguity(did_you_mean(readings), whole, readings)
