"""All plugins together: every command, game, rule, setting and table that the bot knows."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.arguments import Arguments, Word, fold, not_found
from bot.arguments.names import listing
from bot.combat.buttons import Action
from bot.combat.rules import Rule
from bot.framework.commands import AnyCommand
from bot.framework.plugin import Plugin
from bot.framework.wording import say
from bot.wording import Refusal, Text

T = TypeVar("T")

_NAME_AND_VERB = re.compile(r"\s*/?(\S*)\s*(\S*)")


class Registry:
    def __init__(self, plugins: Sequence[Plugin]) -> None:
        self.plugins = plugins
        self.commands = _index(
            (name, command)
            for plugin in plugins
            for command in plugin.commands
            for name in (command.name, *command.aliases)
        )
        self.games = _index((each.game.id, each.game) for each in plugins if each.game)
        rules = sorted(
            (rule for plugin in plugins for rule in plugin.rules), key=lambda rule: rule.id
        )
        self.rules = _index((rule.id, rule) for rule in rules)
        self.settings = _index((each.key, each) for plugin in plugins for each in plugin.settings)
        self.tables = _index((table.name, table) for plugin in plugins for table in plugin.tables)
        self._by_arguments: dict[type[Arguments], list[AnyCommand]] = {}
        for command in dict.fromkeys(self.commands.values()):
            self._by_arguments.setdefault(command.arguments, []).append(command)
        #: The verbs of each command that has some.
        self.groups: dict[str, list[str]] = {}
        for name in self.commands:
            group, _, verb = name.partition(" ")
            if verb:
                self.groups.setdefault(group, []).append(verb)
        self.top_names = list(dict.fromkeys(name.split()[0] for name in self.commands))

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

    def resolve(self, line: str) -> tuple[AnyCommand, str]:
        """The command that `line` starts with, and the text that follows its name."""
        match = _NAME_AND_VERB.match(line)
        assert match, "the pattern also fits the empty line"
        name, verb = (Word(match[i], None, False, line, *match.span(i)) for i in (1, 2))
        top = _among(name, self.top_names, say("what.command"))
        if top not in self.groups:
            return self.commands[top], line[name.end :].strip()
        if not verb.text:
            raise Refusal(say("needs_verb", name=top, verbs=listing(self.groups[top])))
        found = _among(verb, self.groups[top], say("what.command"))
        return self.commands[f"{top} {found}"], line[verb.end :].strip()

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


def _among(word: Word, names: Sequence[str], what: Text) -> str:
    if word.text in names:
        return word.text
    wanted = fold(word.text)
    for name in names:
        if fold(name) == wanted:
            return name
    raise not_found(word, names, what)


def _index(named: Iterable[tuple[str, T]]) -> dict[str, T]:
    index: dict[str, T] = {}
    for name, thing in named:
        if index.setdefault(name, thing) is not thing:
            raise ValueError(f"{name!r} is declared twice")
    return index
