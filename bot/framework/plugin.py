"""What one package offers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from bot.combat.fight import AnyFighter
from bot.combat.game import AnyGame
from bot.combat.pages import Page
from bot.combat.rules import ChannelRules, Rule, Setting, Table
from bot.framework.aliases import Aliases
from bot.framework.commands import AnyCommand
from bot.framework.context import CommandContext
from bot.framework.file_format import FileFormat


@dataclass(frozen=True, kw_only=True)
class Plugin:
    """Each game has one, in its `plugin.py`, and so do the shared commands."""

    game: AnyGame | None = None
    #: In the order in which help lists them.
    commands: Sequence[AnyCommand] = ()
    aliases: Aliases = field(default_factory=Aliases)
    rules: Iterable[Rule] = ()
    settings: Sequence[Setting[Any]] = ()
    #: Whether `+3` makes a roll harder, which gives "erschwert um 3" its sign.
    plus_is_harder: bool = False
    tables: Sequence[Table[Any]] = ()
    #: The command that answers `/party check`. With None, that is `/roll`.
    check: AnyCommand | None = None
    #: The pages of `/char show`. With None, `SheetRules.describe` is the only one.
    pages: Callable[[ChannelRules, AnyFighter], Iterable[Page]] | None = None
    #: Given a refused command, such as `/fight hit`, and its text: that text with a notation of
    #: the game's books spelt out as options, if it holds one.
    notation: Callable[[CommandContext, str, str], str | None] | None = None
    #: With it, games can be files. One plugin has it.
    file_format: FileFormat | None = None
