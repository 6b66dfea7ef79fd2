"""All plugins together: every command, game, rule, setting and table that the bot knows."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from bot.arguments import Arguments, Word, fold, not_found
from bot.combat.buttons import Action
from bot.combat.game import AnyGame
from bot.combat.rules import Rule
from bot.framework.command_names import CommandNames
from bot.framework.commands import AnyCommand
from bot.framework.known_games import KnownGames
from bot.framework.plugin import Plugin
from bot.framework.wording import say
from bot.wording import Text, Value

T = TypeVar("T")

#: `/probe alle Klettern` asks the party for that check.
_ALL = re.compile(r"(alle|all)\s+(?=\S)", re.IGNORECASE)


class Registry:
    def __init__(self, plugins: Sequence[Plugin]) -> None:
        self.plugins = plugins
        self.commands = _index((each.name, each) for plugin in plugins for each in plugin.commands)
        formats = (each.file_format for each in plugins if each.file_format)
        #: Only those in Python. A command asks `ctx.games`, which knows its server's files too.
        self.games = KnownGames(plugins, next(formats, None))
        rules = sorted(
            (rule for plugin in plugins for rule in plugin.rules), key=lambda rule: rule.id
        )
        self.rules = _index((rule.id, rule) for rule in rules)
        self.settings = _index((each.key, each) for plugin in plugins for each in plugin.settings)
        self.tables = _index((table.name, table) for plugin in plugins for table in plugin.tables)
        self._by_arguments: dict[type[Arguments], list[AnyCommand]] = {}
        for command in self.commands.values():
            self._by_arguments.setdefault(command.arguments, []).append(command)
        #: The verbs of each command that has some.
        self.groups: dict[str, list[str]] = {}
        for name in self.commands:
            group, _, verb = name.partition(" ")
            if verb:
                self.groups.setdefault(group, []).append(verb)
        self.top_names = list(dict.fromkeys(name.split()[0] for name in self.commands))
        games = {name: self.game_of(each) for name, each in self.commands.items()}
        self.names = CommandNames(
            games, [(each.game.id if each.game else "", each.aliases) for each in plugins]
        )

    def plugin_of(self, command: AnyCommand) -> Plugin:
        return next(plugin for plugin in self.plugins if command in plugin.commands)

    def game_of(self, command: AnyCommand) -> str | None:
        game = self.plugin_of(command).game
        return game.id if game else None

    def game_names(self, plain: Callable[[Value], str]) -> list[tuple[str, AnyGame]]:
        """Each game by its id, its title, and the names of its groups."""
        return [
            (name, game)
            for plugin in self.plugins
            if (game := plugin.game)
            for name in (
                game.id,
                plain(game.title),
                *plugin.aliases.groups,
                *" ".join(plugin.aliases.groups.values()).split(),
            )
        ]

    def line_of(self, action: Action) -> str:
        """The line that a button sends."""
        if action.arguments is None:
            return action.text
        name = "fix" if action.is_fix else self._only_command_taking(action.arguments).name
        return f"{name} {action.text}".strip()

    def _only_command_taking(self, arguments: type[Arguments]) -> AnyCommand:
        match self._by_arguments.get(arguments):
            case [command]:
                return command
        raise TypeError(f"a button needs exactly one command that takes {arguments.__name__}")

    def group_summary(self, group: str) -> Text:
        return self.commands[f"{group} {self.groups[group][0]}"].say(f"group.{group}")

    def resolve(self, line: str, game: str | None = None) -> tuple[AnyCommand, str]:
        """The command that `line` starts with, and the text that follows its name.

        `game` is the one being played, which decides what `/attack` means.
        """
        name, text = self.names.split(line, game)
        command = self.commands[name]
        if (all_ := _ALL.match(text)) and any(each.check is command for each in self.plugins):
            return self.commands["party check"], text[all_.end() :]
        return command, text

    def find_rule(self, text: str) -> Rule | None:
        """`dsa7` finds DSA-07."""
        wanted = _rule_form(text)
        return next((rule for rule in self.rules.values() if _rule_form(rule.id) == wanted), None)

    def rule(self, word: Word) -> Rule:
        if rule := self.find_rule(word.text):
            return rule
        raise not_found(replace(word, key=None), list(self.rules), say("what.rule"))


def _rule_form(text: str) -> str:
    return re.sub(r"(?<=\D)0+(?=\d)", "", fold(text))


def _index(named: Iterable[tuple[str, T]]) -> dict[str, T]:
    index: dict[str, T] = {}
    for name, thing in named:
        if index.setdefault(name, thing) is not thing:
            raise ValueError(f"{name!r} is declared twice")
    return index
