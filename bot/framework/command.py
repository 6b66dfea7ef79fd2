"""A command, declared once. Binding, Discord, suggestions, help and the manual all read this."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from bot.arguments import Arguments
from bot.combat.game import AnyGame, Upload
from bot.dice import Dice
from bot.wording import EVERYONE, Audience, Catalogue, Text, Value

if TYPE_CHECKING:
    from bot.framework.context import CommandContext

A = TypeVar("A", bound=Arguments)


class Access(Enum):
    ANYONE = auto()
    #: Whoever runs this channel's fight, too.
    GM = auto()
    #: The GM role or Manage Server only.
    SERVER_GM = auto()


@dataclass(frozen=True)
class Check:
    """What `/odds` enumerates. It goes to a worker process, so use `partial`, not `lambda`."""

    title: Value
    #: The very `decide` that play uses, reduced to the name of its outcome.
    outcome: Callable[[Dice], str]
    #: Every outcome's label, in the order shown.
    labels: Mapping[str, Value]
    #: Who may see all the numbers that went in; the odds would betray them to anyone else.
    audience: Audience = EVERYONE
    #: Further lines, worked out in the worker too.
    advice: Callable[[], Sequence[Value]] | None = None
    #: The outcomes are whole numbers, so they have a mean.
    is_numeric: bool = False


@dataclass(eq=False)
class Command(Generic[A]):
    """Its wording is `command.<name>.summary`, `.example` and, if there is more, `.details`."""

    name: str
    say: Catalogue
    arguments: type[A]
    run: Callable[[CommandContext, A], None]
    aliases: Sequence[str] = ()
    access: Access = Access.ANYONE
    private: bool = False
    #: Changes nothing, so it runs beside the writer and `/fix` passes over it.
    reads_only: bool = False
    fixable: bool = True
    #: What it does shows on the tracker, so `geheim` and `blind` are refused.
    always_public: bool = False
    #: Takes an attachment, which this turns into `call.parsed` in a worker process.
    parse_file: Callable[[Mapping[str, AnyGame], Upload], object] | None = None
    needs_file: bool = False
    #: For a command whose options depend on the game being played.
    arguments_in: Callable[[CommandContext], type[A]] | None = None
    #: For a command whose text is another command: that one and its text, once it is named.
    inner: Callable[[CommandContext, str], tuple[Command[Any], str] | None] | None = None
    #: Lets a fighter's bare name stand for `ziel:`. It gives the command's own bare words.
    reserved_words: Callable[[CommandContext], Iterable[str]] | None = None
    more_help: Callable[[CommandContext], Iterable[Value]] | None = None
    forecast: Callable[[CommandContext, A], Check] | None = None
    suggestions: Callable[[CommandContext], Iterable[str]] | None = None

    def help(self, part: str) -> Text:
        return self.say(self._key(part))

    def has_help(self, part: str) -> bool:
        return self._key(part) in self.say

    def _key(self, part: str) -> str:
        return f"command.{self.name.replace(' ', '.')}.{part}"

    def odds(
        self, forecast: Callable[[CommandContext, A], Check]
    ) -> Callable[[CommandContext, A], Check]:
        """Decorates the function that prepares this command's check for `/odds`."""
        self.forecast = forecast
        return forecast

    def suggests(
        self, words: Callable[[CommandContext], Iterable[str]]
    ) -> Callable[[CommandContext], Iterable[str]]:
        """Decorates a function giving whole words to suggest beside the declared options."""
        self.suggestions = words
        return words

    def explains(
        self, lines: Callable[[CommandContext], Iterable[Value]]
    ) -> Callable[[CommandContext], Iterable[Value]]:
        """Decorates a function giving lines of help that depend on the game being played."""
        self.more_help = lines
        return lines
