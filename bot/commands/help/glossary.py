"""What `/help` can find by a player's word: options, choices, values, conditions and table rows.

All come from the declarations. A game adds the words of its rulebook with `term.<name>` in its
wording, as "Word, Other word: what it means", where `<name>` is a declared name.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from bot.arguments import SWITCH, Choice, Kind, fold
from bot.arguments.kinds import localised
from bot.arguments.params import Param, ParamRole
from bot.combat.game import AnyGame
from bot.combat.rules import ChannelRules, Table
from bot.commands.wording import say
from bot.framework.plugin import Plugin
from bot.framework.registry import Registry
from bot.framework.usage import help_of, option_lines, own_params, shared_params, value_names
from bot.wording import LANGUAGES, Catalogue, Text, Value, commas, dots
from bot.wording.catalogue import templates

MOST_COMMANDS = 6
SHORTEST_PREFIX = 4
LONGEST_LEGEND = 400
_NAME_COLUMNS = ("name", "german", "english")
_ALIAS_COLUMNS = ("alias", "aliases", "other_names")
_CONDITION_TOPICS = ("condition", "posture")
_INTERNAL_NAME = re.compile(r"[a-z0-9_.]+")


@dataclass(frozen=True, slots=True)
class Entry:
    game: AnyGame | None
    title: Value
    names: Sequence[str]
    lines: Sequence[Value]
    #: The commands that take it.
    commands: Sequence[str] = ()
    #: What the game's `term.<name>` says it means.
    meaning: Value | None = None
    #: Its help in every language, searched if no name fits.
    prose: str = ""


class _Term(NamedTuple):
    title: Value
    words: Sequence[str]
    meaning: Value | None


def entries_of(registry: Registry, rules: ChannelRules) -> list[Entry]:
    """With the rows of the tables that hold in this channel."""
    entries = list(_declared(registry))
    for plugin in registry.plugins:
        seen: set[str] = set()
        for table in plugin.tables:
            own = rules.own_table(table.name)
            rows = _rows(plugin.game, table, own.rows) if own else _shipped_rows(plugin.game, table)
            # A table that lists another's weapons again, for an import, adds nothing.
            entries += [row for row in rows if row.names[0] not in seen]
            seen.update(name for row in rows for name in row.names)
    return entries


def named(entries: Iterable[Entry], word: str) -> list[Entry]:
    wanted = fold(word)
    return [entry for entry in entries if wanted in map(fold, entry.names)]


def related(entries: Sequence[Entry], word: str) -> list[Entry]:
    """Those whose name starts or ends like the word, or else whose help holds it."""
    wanted = fold(word)

    def is_alike(name: str) -> bool:
        is_inflected = wanted.startswith(name) and len(wanted) - len(name) <= 2
        is_long = min(len(name), len(wanted)) >= SHORTEST_PREFIX
        return is_long and (is_inflected or name.startswith(wanted) or name.endswith(wanted))

    alike = [entry for entry in entries if any(map(is_alike, map(fold, entry.names)))]
    return alike or [entry for entry in entries if mentions(entry.prose, word)]


def mentions(text: str, word: str, *, within_words: bool = True) -> bool:
    """A short word must stand alone; a longer one may be part of another.

    Without `within_words` it must begin that one: no `Angriff` is about the `Griff`.
    """
    wanted, words = fold(word), [fold(each) for each in re.findall(r"\w+", text)]
    if len(wanted) <= SHORTEST_PREFIX:
        return wanted in words
    if within_words or " " in word:
        return wanted in fold(text)
    return any(each.startswith(wanted) for each in words)


def in_all_languages(text: Text) -> list[str]:
    return [templates(text.package, language)[text.key] for language in LANGUAGES]


@cache
def _declared(registry: Registry) -> list[Entry]:
    entries = [_option(None, param, []) for param in shared_params()]
    for plugin in registry.plugins:
        found = list(_options(plugin))
        if game := plugin.game:
            catalogue = Catalogue(game.title.package)
            found += [*_values(game), *_conditions(game, catalogue)]
            terms = _terms(catalogue)
            found = [_with_term(entry, terms) for entry in found]
        entries += found
    return entries


def _options(plugin: Plugin) -> Iterator[Entry]:
    takers = [(command.name, command.arguments) for command in plugin.commands]
    if plugin.game:
        takers.append(("fight hit", plugin.game.health.arguments))
    # Options that are declared apart but alike make one entry.
    alike: dict[tuple[str, Text], tuple[Param[Any], list[str]]] = {}
    for name, declared in takers:
        for param in own_params(declared):
            alike.setdefault((param.names[0], help_of(param)), (param, []))[1].append(name)
    for param, commands in alike.values():
        yield (option := _option(plugin.game, param, commands))
        # Help that gives other choices as examples would not describe this one.
        others = (each for each in param.kind.choices if each not in param.names)
        gives_examples = any(mentions(option.prose, each) for each in others)
        text = _capitalised(param.names) if gives_examples else help_of(param)
        for names in _choices(param.kind):
            prefix = f"{param.names[0]}:" if param.role is ParamRole.OPTION else ""
            line = say("help.choice", key=prefix, name=localised(names), help=text)
            yield Entry(plugin.game, _capitalised(names), names, [line], commands)


def _choices(kind: Kind[Any]) -> list[list[str]]:
    return kind.names_by_value if isinstance(kind, Choice) and kind is not SWITCH else []


def _option(game: AnyGame | None, param: Param[Any], commands: Sequence[str]) -> Entry:
    lines, prose = list(option_lines([param])), " ".join(in_all_languages(help_of(param)))
    return Entry(game, _capitalised(param.names), param.names, lines, commands, prose=prose)


def _values(game: AnyGame) -> Iterator[Entry]:
    places = (
        (game.sheet.fields, ("char set", "fight add", "fight set")),
        (game.scene.fields, ("fight set",)),
    )
    for fields, commands in places:
        for field in fields:
            line = say("help.value", name=value_names([field]), expected=field.kind.expected())
            names = field.names.split()
            yield Entry(game, _capitalised(names), names, [line], commands)
            for choice in _choices(field.kind):
                line = say("help.chosen", key=localised(names), name=localised(choice))
                yield Entry(game, _capitalised(choice), choice, [line], commands)
    for typed in game.effect_keys:
        names = typed.split()
        line = say("help.effect", name=localised(names))
        yield Entry(game, _capitalised(names), names, [line], ["fight effect"])


def _conditions(game: AnyGame, catalogue: Catalogue) -> Iterator[Entry]:
    for key in templates(catalogue.package, "en"):
        topic, _, name = key.partition(".")
        spellings = in_all_languages(catalogue(key))
        if topic in _CONDITION_TOPICS and not any("{" in each for each in spellings):
            yield Entry(game, _capitalised(spellings), [*spellings, name], [say("help.condition")])


def _terms(catalogue: Catalogue) -> dict[str, _Term]:
    """By declared name, and by their German word."""
    by_name, by_word = {}, {}
    for key in templates(catalogue.package, "en"):
        if key.startswith("term."):
            parts = [each.partition(": ") for each in in_all_languages(catalogue(key))]
            words = [heading.split(", ") for heading, _, _ in parts]
            meaning = localised([text for _, _, text in parts]) if parts[0][2] else None
            title = localised([each[0] for each in words])
            term = _Term(title, [word for each in words for word in each], meaning)
            by_name[fold(key.removeprefix("term."))] = by_word[fold(words[0][0])] = term
    return by_word | by_name


def _with_term(entry: Entry, terms: Mapping[str, _Term]) -> Entry:
    """The entry with the game's own words for it."""
    term = next((terms[name] for name in map(fold, entry.names) if name in terms), None)
    if term is None:
        return entry
    return replace(entry, title=term.title, names=[*entry.names, *term.words], meaning=term.meaning)


def _capitalised(names: Sequence[str]) -> Value:
    return localised([name[0].upper() + name[1:] for name in names])


@cache
def _shipped_rows(game: AnyGame | None, table: Table[Any]) -> list[Entry]:
    return _rows(game, table, table.shipped_cells)


def _rows(
    game: AnyGame | None, table: Table[Any], rows: Sequence[Mapping[str, str]]
) -> list[Entry]:
    legend = table.say(f"table.{table.name}")
    is_short = max(map(len, in_all_languages(legend))) <= LONGEST_LEGEND
    source = say("help.table", name=table.name, text=legend if is_short else "")
    entries = []
    for row in rows:
        names = [row[column] for column in _NAME_COLUMNS if row.get(column)]
        if not names or _INTERNAL_NAME.fullmatch(names[0]):
            continue
        aliases = " | ".join(row.get(column) or "" for column in _ALIAS_COLUMNS)
        others = [
            each for each in {*aliases.split(), *re.split("[|,;]", aliases)} if each.strip(" |")
        ]
        cells = dots(
            say("help.cell", column=column, cell=cell)
            for column, cell in row.items()
            if cell not in ("", "false", None)
            and column not in ("id", *_NAME_COLUMNS, *_ALIAS_COLUMNS)
        )
        entries.append(Entry(game, localised(names), [*names, *sorted(others)], [cells, source]))
    return entries


def usage_lines(entry: Entry) -> Iterator[Value]:
    yield from entry.lines
    if entry.commands:
        names = [say("help.name", name=name) for name in entry.commands[:MOST_COMMANDS]]
        more = ["…"] if len(entry.commands) > MOST_COMMANDS else []
        yield say("help.taken_by", names=commas([*names, *more]))
