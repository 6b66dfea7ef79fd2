"""Where a package declares its commands, rules, settings, tables and game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypedDict, TypeVar, Unpack

from bot.arguments import Kind
from bot.combat.game import AnyGame, Upload
from bot.combat.rules import Row, Rule, Setting, Table
from bot.framework.command import A, Access, Command
from bot.framework.context import CommandContext
from bot.wording import Catalogue

T = TypeVar("T")
G = TypeVar("G", bound=AnyGame)


class Traits(TypedDict, total=False):
    """See `Command`."""

    aliases: Sequence[str]
    access: Access
    private: bool
    reads_only: bool
    fixable: bool
    always_public: bool
    parse_file: Callable[[Mapping[str, AnyGame], Upload], object]
    needs_file: bool
    arguments_in: Callable[[CommandContext], Any]
    inner: Callable[[CommandContext, str], tuple[Command[Any], str] | None]
    reserved_words: Callable[[CommandContext], Iterable[str]]


class Book:
    def __init__(self, package: str) -> None:
        self.say = Catalogue(package)
        self.commands: list[Command[Any]] = []
        self.rules: list[Rule] = []
        self.settings: list[Setting[Any]] = []
        self.tables: list[Table[Any]] = []
        self.games: list[AnyGame] = []

    def command(
        self, name: str, arguments: type[A], **traits: Unpack[Traits]
    ) -> Callable[[Callable[[CommandContext, A], None]], Command[A]]:
        def declare(run: Callable[[CommandContext, A], None]) -> Command[A]:
            self.commands.append(Command(name, self.say, arguments, run, **traits))
            return self.commands[-1]

        return declare

    def rule(self, rule_id: str, *, switch: bool | Rule = False) -> Rule:
        """`switch=True` if it changes a known base rule; another rule, to share its switch."""
        own_switch = rule_id if switch else None
        switch_id = switch.switch if isinstance(switch, Rule) else own_switch
        self.rules.append(Rule(rule_id, self.say, switch_id))
        return self.rules[-1]

    def setting(
        self,
        names: str,
        kind: Kind[T],
        default: T,
        *,
        rule: Rule | None = None,
        assumed: bool = False,
    ) -> Setting[T]:
        self.settings.append(Setting(names.split(), self.say, kind, default, rule, assumed))
        return self.settings[-1]

    def table(
        self,
        name: str,
        row: type[Row],
        file: str,
        check: Callable[[Sequence[Row]], None] | None = None,
    ) -> Table[Row]:
        self.tables.append(Table(name, self.say, row, file, check))
        return self.tables[-1]

    def game(self, game: G) -> G:
        self.games.append(game)
        return game
