"""A refused line, taken apart at the words that its refusal marks."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from bot.arguments import Arguments, chatter, everyday, fold
from bot.arguments.binding import signature_of
from bot.arguments.names import exact_form, finds_any
from bot.arguments.signature import Signature
from bot.arguments.targets import LONGEST_UNQUOTED_NAME
from bot.arguments.translations import is_listed
from bot.framework.commands import AnyCommand
from bot.framework.running import find_command
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import Refusal

Lines = Iterator[str]

#: A shorter word is often like a known one by chance.
SHORTEST_SURE_SLIP = 8

_NUMBERS = set(map(fold, everyday.NUMBERS))
#: Text in quotes is part of one word.
_WORD = re.compile(r'(?:[^\s"]|"[^"]*"|")+')


class Named(NamedTuple):
    """A fighter, and where its name ends in the line."""

    name: str
    end: int


@dataclass(frozen=True)
class StuckLine:
    ctx: SharedCommandContext
    typed: str
    refusal: Refusal
    #: None if the line names none. `head` is then its first word.
    command: AnyCommand | None
    head: str
    words: Sequence[str]
    comment: str
    #: The marked words are `words[start:end]`.
    start: int
    end: int

    @classmethod
    def of(cls, ctx: SharedCommandContext, line: str, refusal: Refusal) -> "StuckLine":
        try:
            command, text = find_command(ctx, line)
            head = f"/{command.name}"
        except Refusal:
            command, (head, _, text) = None, line.strip().partition(" ")
        whole, place = f"{head} {text}", refusal.place
        text, _, comment = f" {text}".partition(" #")
        found = list(_WORD.finditer(head + text, len(head)))
        marked = []
        if place and place.source and (offset := whole.rfind(place.source.strip())) >= 0:
            first, last = offset + place.start, offset + place.end
            marked = [at for at, e in enumerate(found) if e.start() < last and e.end() > first]
        words = [each[0] for each in found]
        if place and not marked:  # The command has put its own text together.
            named = set(place.source[place.start : place.end].split())
            marked = [at for at, word in enumerate(words) if word in named]
        start, end = (marked[0], marked[-1] + 1) if marked else (0, 0)
        return cls(ctx, line, refusal, command, head, words, comment.strip(), start, end)

    @property
    def text(self) -> str:
        return " ".join(self.words)

    @property
    def whole(self) -> str:
        """The line unchanged, spelt as a mending would spell it."""
        return self.line(self.words)

    @property
    def marks(self) -> range:
        """Where the marked words stand."""
        return range(self.start, self.end)

    @property
    def places(self) -> range:
        return range(len(self.words))

    @property
    def marked(self) -> Sequence[str]:
        return self.words[self.start : self.end]

    @property
    def is_slip(self) -> bool:
        """Whether the refusal has a guess for the one marked word."""
        return bool(self.refusal.readings) and len(self.marked) == 1

    @property
    def only_needs_a_choice(self) -> bool:
        """Whether all words are understood, and buttons settle the rest."""
        strays = any(map(self.is_stray, self.marks))
        return bool(self.refusal.readings) and not strays

    @property
    def is_question(self) -> bool:
        return self.word(0) in chatter.QUESTIONS or "".join(self.words).endswith("?")

    @property
    def is_about_amounts(self) -> bool:
        if self.command is None:
            return any(map(self.is_bare_number, self.places))
        has_values = self.command.keys and self.head != "/do"
        return bool(has_values) or self.signature.gathers("sum")

    @property
    def is_harmless_talk(self) -> bool:
        """Whether its command only reads, and no unknown word could be the name that it is for."""
        strays = (self.words[at] for at in self.marks if self.is_stray(at))
        may_be_name = self.is_slip or any(word.istitle() or is_listed(word) for word in strays)
        return self.only_reads and len(self.words) > 2 and not may_be_name

    @property
    def only_reads(self) -> bool:
        return bool(self.command and self.command.reads_only)

    @property
    def is_dice(self) -> bool:
        """Dice have a grammar and hints of their own."""
        return self.head in ("/roll", "/odds", "/macro set")

    @property
    def is_of_a_game(self) -> bool:
        return self.head == "/do" or bool(self.command and self.ctx.registry.game_of(self.command))

    @property
    def takes_targets(self) -> bool:
        """By their bare names."""
        return bool(self.command and self.command.bare_targets_except)

    def may_be_fighter(self, text: str) -> bool:
        return finds_any(text, self.ctx.fighters.names())

    def is_further_than(self, other: "StuckLine") -> bool:
        """Whether it is refused for something else, and not for a word that mending put in."""
        if self.command is None and other.command:
            return False
        is_same = (self.marked, self.refusal.reason) == (other.marked, other.refusal.reason)
        if is_same:  # It may still have put some other words in their place.
            return self.comment != other.comment or self._options > other._options
        new = set(map(fold, self.marked)) - set(map(fold, other.words))
        return not new or len(new) < len(self.marked)

    @property
    def _options(self) -> int:
        return sum(":" in word for word in self.words)

    def is_bare_number(self, at: int) -> bool:
        """Not the 2 of Ork 2."""
        return bool(self.word(at)) and self.words[at].isdecimal() and not self.has_meaning(at)

    def word(self, at: int) -> str:
        """Folded; empty beyond either end."""
        return fold(self.words[at]) if 0 <= at < len(self.words) else ""

    def line(self, words: Iterable[str], remark: Sequence[str] = ()) -> str:
        """With these words in place of its own, and `remark` added to the comment."""
        comment = " ".join(filter(None, (self.comment, *remark)))
        return " ".join(filter(None, (self.head, *words, comment and f"# {comment}")))

    def replacing(self, start: int, end: int, *words: str) -> str:
        return self.line([*self.words[:start], *words, *self.words[end:]])

    def without(self, places: Collection[int], remark: Sequence[str] = ()) -> str:
        return self.line((self.words[at] for at in self.places if at not in places), remark)

    def remarking(self, start: int, end: int) -> str:
        """With these words moved to the comment."""
        return self.line([*self.words[:start], *self.words[end:]], self.words[start:end])

    @cached_property
    def signature(self) -> Signature:
        declared = self.command.arguments if self.command else Arguments
        if self.command and self.command.arguments_in:
            with suppress(Refusal):
                declared = self.command.arguments_in(self.ctx)
        return signature_of(declared)

    @cached_property
    def names(self) -> list[str]:
        """What the command looks up, such as weapons and spells."""
        if (command := self.command) is None:
            return []
        names, sources = [], (command.weapons, command.bare_targets_except, command.suggestions)
        for source in filter(None, sources):
            with suppress(Refusal):
                names += [name.strip('"') for name in source(self.ctx)]
        return list(dict.fromkeys(names))

    @cached_property
    def fighters(self) -> dict[int, Named]:
        """Those who are named in full, by where their name starts."""
        names = {exact_form(name): name for name in self.ctx.fighters.names()}
        found = {}
        for start in self.places:
            for end in range(start + 1, min(len(self.words), start + LONGEST_UNQUOTED_NAME) + 1):
                run = self.words[start:end]
                is_plain = all(each.lstrip('"')[:1].isalnum() for each in run)
                if is_plain and (name := names.get(exact_form(" ".join(run)))):
                    found[start] = Named(name, end)
        return found

    @cached_property
    def verbs(self) -> frozenset[str]:
        """The command's own names, which people like to say again, and what else it implies."""
        if self.command is None:
            return frozenset()
        index, name = self.ctx.registry.names, self.command.name
        names = [*name.split(), *(each.split()[-1] for each in index.others(name))]
        return frozenset(fold(each) for each in (*names, *index.implied(name)) if len(each) > 1)

    def is_in_name(self, at: int) -> bool:
        return any(start <= at < each.end for start, each in self.fighters.items())

    def follows_name(self, at: int) -> bool:
        return any(each.end == at for each in self.fighters.values())

    def ends_in_name(self, start: int) -> bool:
        """Whether a fighter's name is all that stands from `start` on."""
        return start in self.fighters and self.fighters[start].end == len(self.words)

    def ends_in_strays(self, start: int) -> bool:
        return all(map(self.is_stray, self.places[start:]))

    def start_of_fillers(self, start: int) -> int:
        """Where the small words begin that lead up to `start`."""
        while self.word(start - 1) in everyday.FILLERS:
            start -= 1
        return start

    def is_stray(self, at: int) -> bool:
        """Whether it is a word that means nothing to the command."""
        word = self.word(at)
        takes_names = self.takes_targets or not self.is_of_a_game
        is_name = takes_names and len(word) > 2 and self.may_be_fighter(word)
        return word.isalpha() and not (is_name or word in _NUMBERS or self.has_meaning(at))

    def has_meaning(self, at: int) -> bool:
        """Whether the word is an option or a value of the command, or part of a name."""
        return (
            self.is_in_name(at) or ":" in self.words[at][1:-1] or self.word(at) in self._own_words
        )

    @cached_property
    def _own_words(self) -> set[str]:
        params, choices = self.signature.by_name, self.signature.choices
        parts = (part for name in self.names for part in (name, *name.split()))
        return {*params, *map(fold, choices), *({*map(fold, parts)} - everyday.ARTICLES)}
