"""Finding a command by any of its names."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from msgspec import Struct

from bot.arguments import Word, fold, not_found
from bot.arguments.names import likeliest
from bot.arguments.translations import stems
from bot.framework.aliases import Aliases
from bot.framework.sentences import ANY_GAME, ANY_GROUP, Sentence
from bot.framework.wording import say
from bot.wording import Ambiguity, Joined, Reading, Refusal, Value, commas

_NAME_AND_VERB = re.compile(r"\s*[/!]?(\S*)\s*(\S*)")
_DICE = re.compile(r"\(*[0-9]*[dw][0-9%]|[0-9]+(?:[dw]|x(?:\s|[0-9]))", re.IGNORECASE)


LONGEST_SENTENCE = 160


class LineStart(Struct, frozen=True):
    """A line, taken apart behind the name of its group or command."""

    #: What that name stands for, and how it may be typed again.
    after: str
    head: str
    text: str
    comment: str
    sentences: Sequence[Sentence]


class CommandNames:
    def __init__(
        self, games: Mapping[str, str | None], aliases: Sequence[tuple[str, Aliases]]
    ) -> None:
        """`games` has every declared name, with the id of its command's game.

        `aliases` has each plugin's, with the id of its game if it has one.
        """
        self._games = games
        self._sentences = [
            replace(sentence, game=game)
            for game, each in aliases[::-1]
            for sentence in each.sentences
        ]
        self._implied = {k: words for _, each in aliases for k, words in each.implied.items()}
        self._after: dict[str, list[Sentence]] = {}
        self._by_stem: dict[str, dict[str, str]] = {}
        #: From each first word, and each verb of a group, to the start of a declared line.
        self._tops: dict[str, str] = {}
        self._verbs: dict[str, dict[str, str]] = {}
        self._by_game: dict[str, list[str]] = {}
        for name in games:
            self._add(name.split()[0], name.split()[0])
            self._add(name, name)
        for _, each in aliases:
            self._add_aliases(each)

    def _add_aliases(self, aliases: Aliases) -> None:
        for group, names in aliases.groups.items():
            self._add_all("", names, group)
        for group, verbs in aliases.verbs.items():
            for verb, names in verbs.items():
                self._add_all(group, names, f"{group} {verb}")
        for start, names in aliases.short.items():
            self._add_all("", names, start)
        for command, names in aliases.by_game.items():
            for name in names.split():
                self._by_game.setdefault(fold(name), []).append(command)

    def _add_all(self, group: str, names: str, start: str) -> None:
        for name in names.split():
            self._add(f"{group} {name.replace('.', ' ')}".strip(), start)

    def _add(self, name: str, start: str) -> None:
        top, _, verb = name.partition(" ")
        index = self._verbs.setdefault(top, {}) if verb else self._tops
        if index.setdefault(verb or top, start) != start:
            raise ValueError(f"{name!r} is declared twice")

    def meaning(self, name: str) -> str | None:
        """The declared name of a command or a group, for any that it has."""
        top, _, verb = name.removeprefix("/").partition(" ")
        start = _entry(self._tops, top)
        return _entry(self._verbs.get(start or "", {}), verb) if verb else start

    def others(self, name: str) -> list[str]:
        """The other names of a command or a group, each verb behind its declared group."""
        verbs = [
            (f"{top} {verb}", start)
            for top, each in self._verbs.items()
            for verb, start in each.items()
        ]
        return [each for each, start in (*verbs, *self._tops.items()) if start == name != each]

    def implied(self, name: str) -> list[str]:
        return self._implied.get(name, "").split()

    def depends_on_game(self, line: str) -> bool:
        return fold(_name_and_verb(line)[0].text) in self._by_game

    def sentences_like(self, line: str) -> LineStart:
        """The sentences that `line` could be, and the part of it that they are about."""
        name, last = _name_and_verb(line)
        after = _entry(self._tops, name.text) or ""
        if after in self._verbs and (start := _entry(self._verbs[after], last.text)):
            after, head = start, f"{after} {last.text}"
        else:
            head, last = after, name
        text, mark, comment = line[last.end :].partition(" #")
        is_sentence = len(text) <= LONGEST_SENTENCE and "\n" not in text.strip()
        text = " ".join(text.split())
        candidates = self._sentences_after(after) if is_sentence else ()
        fitting = [each for each in candidates if each.could_be(text)]
        return LineStart(after, head, text, mark + comment, fitting)

    def may_mean_another(self, line: str) -> bool:
        """Whether it could be a sentence for another command than the one that it names."""
        start = self.sentences_like(line)
        same = ("{head}", start.after) if start.after in self._games else ()
        return any(not each.lines[0].startswith(same) for each in start.sentences)

    def _sentences_after(self, after: str) -> list[Sentence]:
        """A game's own come before the shared ones, which are the more general."""
        if after not in self._after:
            names = {after}
            if after in self._verbs and after in self._tops:
                names |= {ANY_GROUP, ANY_GAME} if self._game_of_group(after) else {ANY_GROUP}
            self._after[after] = [e for e in self._sentences if names & set(e.after.split(", "))]
        return self._after[after]

    def game_of(self, start: str) -> str | None:
        """Of a group, or of the command that `start` begins with."""
        return self._game_of_group(start.split()[0]) or self._games.get(start.split()[0])

    def _game_of_group(self, group: str) -> str | None:
        return next((g for name, g in self._games.items() if name.startswith(f"{group} ")), None)

    def verb_like(self, group: str, word: str) -> str | None:
        """How a line starts that has `word` for its verb, in whichever form.

        A game's group also has the verbs of the game's other groups, and its names by game.
        """
        if not word.replace("-", "").isalpha():
            return None
        if group not in self._by_stem:
            self._by_stem[group] = self._index_of_stems(group)
        index = self._by_stem[group]
        longest_first = sorted(stems(word), key=len, reverse=True)
        return next((index[stem] for stem in longest_first if stem in index), None)

    def _index_of_stems(self, group: str) -> dict[str, str]:
        starts = [(verb, f"{group} {verb}") for verb in self._verbs.get(group, ())]
        if game := self._game_of_group(group):
            for name, commands in self._by_game.items():
                starts += [(name, each) for each in commands if self._games[each] == game]
            for other in (each for each in self._verbs if self._game_of_group(each) == game):
                starts += [(verb, f"{other} {verb}") for verb in self._verbs[other]]
        index = {fold(verb): start for verb, start in reversed(starts)}
        for verb, start in starts:
            index.setdefault(re.sub("e?n$|e$", "", fold(verb)), start)
        return index

    def split(self, line: str, game: str | None = None) -> tuple[str, str]:
        """The declared name that `line` starts with, and the text that follows it."""
        name, verb = _name_and_verb(line)
        last, start = name, _entry(self._tops, name.text)
        if start not in self._verbs and (
            phrase := _entry(self._verbs.get(name.text.lower(), {}), verb.text)
        ):
            last, start = verb, phrase  # Two words that are no group and verb: `/end turn`.
        if start is None and _DICE.match(line, name.start):
            return "roll", line[name.start :].strip()
        start = start or self._of_game(name, game)
        if start in self._verbs:
            last, start = verb, self._verb(start, verb)
        start, _, tail = start.partition("…")
        words, text = start.split(), line[last.end :].strip()
        if tail:
            typed, mark, comment = text.partition(" #")
            text = typed + tail + mark + comment
        length = 2 if words[0] in self._verbs else 1
        return " ".join(words[:length]), " ".join([*words[length:], text]).strip()

    def _of_game(self, name: Word, game: str | None) -> str:
        if (commands := self._by_game.get(fold(name.text))) is None:
            raise self._unknown(name)
        if played := [each for each in commands if self._games[each] == game]:
            return played[0]
        readings = [Reading(f"/{each}", each) for each in commands]
        names = commas(reading.label for reading in readings)
        raise Ambiguity(say("which_game", name=name.text, commands=names), name, readings)

    def _unknown(self, name: Word) -> Refusal:
        """The verb of a shared command may have been typed without its group."""
        starts = [start for each in self._verbs.values() if (start := _entry(each, name.text))]
        shared = [start for start in starts if self._games.get(start, "") is None]
        return _not_found(name, [*self._tops, *self._by_game], "", shared[:2])

    def _verb(self, group: str, verb: Word) -> str:
        if not verb.text:
            raise Refusal(say("needs_verb", name=group, verbs=commas(self._declared_verbs(group))))
        if start := _entry(self._verbs[group], verb.text):
            return start
        raise _not_found(verb, self._verbs[group], group)

    def _declared_verbs(self, group: str) -> list[str]:
        return [verb for verb in self._verbs[group] if f"{group} {verb}" in self._games]


def did_you_mean(readings: Sequence[Reading]) -> Value:
    *others, last = (reading.label for reading in readings)
    if not others:
        return say("meant_command", command=last)
    return say("meant_one_of", others=commas(others), last=last)


def _name_and_verb(line: str) -> tuple[Word, Word]:
    match = _NAME_AND_VERB.match(line)
    assert match, "the pattern also fits the empty line"
    name = Word(match[1], None, False, line, *match.span(1))
    return name, Word(match[2], None, False, line, *match.span(2))


def _entry(index: Mapping[str, str], name: str) -> str | None:
    if name in index:
        return index[name]
    wanted = fold(name)
    return next((start for each, start in index.items() if fold(each) == wanted), None)


def _not_found(
    word: Word, names: Collection[str], group: str, meant: Sequence[str] = ()
) -> Refusal:
    what = say("what.command")
    if meant:
        readings = [Reading(f"/{each}", each) for each in meant]
        hint = did_you_mean(readings)
        return Refusal(Joined((not_found(word, (), what).reason, hint)), word, readings)
    if likeliest(word.text, names):
        return not_found(word, list(names), what)
    hint = say("help_lists", topic=f"/help {group}".strip())
    return Refusal(Joined((not_found(word, (), what).reason, hint)), word)
