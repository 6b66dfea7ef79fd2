"""`/help`: commands, rules and settings, all from their declarations."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from bot.arguments import Arguments, Word, fold, not_found, rest
from bot.calls import Call
from bot.calls.command import Command
from bot.calls.reference import option_lines, own_params, shared_params, value_names
from bot.commands.book import book, say
from bot.commands.house_rules import explain_setting, setting_row, switch_state
from bot.table.offers import MOST_CHOICES, Offer, action
from bot.table.rules import Rule
from bot.wording import LANGUAGES, Refusal, commas
from bot.wording.render import Reader

MOST_RULES_IN_FULL = 2
SHORTEST_SEARCH = 2


class Help(Arguments):
    topic = rest("thema topic")


@book.command("help", Help, private=True, reads_only=True)
def show_help(call: Call, args: Help) -> None:
    library = call.library
    topic = " ".join(args.topic.lower().removeprefix("/").split())
    rules = [library.find_rule(word) for word in topic.split()]
    settings = {fold(name): each for each in library.settings.values() for name in each.names}
    titles = {call.plain(game.title).lower(): game.id for game in library.games.values()}
    if not topic:
        _overview(call)
    elif topic in library.commands:
        _explain_command(call, library.commands[topic])
    elif topic in library.groups or topic in library.games:
        _explain_group(call, topic)
    elif topic in titles:
        _explain_group(call, titles[topic])
    elif rule := library.find_rule(topic):
        _explain_rule(call, rule)
    elif all(rules):
        for rule in filter(None, rules[:MOST_CHOICES]):
            _explain_rule(call, rule)
    elif setting := settings.get(fold(topic)):
        call.report.lead(setting.help("title"))
        explain_setting(call, setting)
    else:
        _search(call, args.topic)


def _overview(call: Call) -> None:
    library, report = call.library, call.report
    report.lead(say("help.title"))
    report.add(say("help.intro"))
    for name in sorted(library.top_names):
        if name in library.groups:
            report.add(say("help.row", name=name, summary=library.group_summary(name)))
        elif (command := library.commands[name]).name == name:
            report.add(say("help.row", name=name, summary=command.help("summary")))
    report.section()
    report.lead(say("help.everywhere"))
    for line in option_lines(shared_params()):
        report.add(line)
    report.add(say("help.more"))


def _explain_command(call: Call, command: Command[Any]) -> None:
    report = call.report
    report.lead(say("help.command", name=command.name, summary=command.help("summary")))
    report.add(say("help.example", example=command.help("example")))
    if command.has_help("details"):
        report.add(command.help("details"))
    declared = command.arguments
    if command.arguments_in and (fight := call.room.fight) and not fight.paused:
        declared = command.arguments_in(call)
    for line in option_lines(own_params(declared)):
        report.add(line)
    with suppress(Refusal):  # No game is being played here.
        for line in command.more_help(call) if command.more_help else ():
            report.add(line)
    if command.fixable and not (command.private or command.in_the_open):
        report.add(say("help.shared"))


def _explain_group(call: Call, name: str) -> None:
    library, report = call.library, call.report
    game = library.games.get(name)
    if name in library.groups:
        report.lead(say("help.command", name=name, summary=library.group_summary(name)))
    elif game:
        report.lead(game.title)
    verbs = library.groups.get(name, ())
    commands = list(dict.fromkeys(library.commands[f"{name} {verb}"] for verb in verbs))
    for command in commands:
        report.add(say("help.row", name=command.name, summary=command.help("summary")))
    if game:
        report.add(say("help.values", game=game.id, names=value_names(game.fields)))
        if game.scene_fields:
            report.add(say("help.scene_values", names=value_names(game.scene_fields)))
    choices = tuple((f"/{each.name}", action("help", each.name)) for each in commands)
    report.offer(Offer(say("help.choose"), choices=choices, repeatable=True))


def _explain_rule(call: Call, rule: Rule) -> None:
    report = call.report
    report.section()
    report.lead(say("help.rule", id=rule.id, title=rule.help("title")))
    report.add(rule.help("text"))
    report.add(say("help.example", example=rule.help("example")))
    report.add(switch_state(call, rule))
    for setting in call.library.settings.values():
        if setting.rule == rule:
            report.add(setting_row(call, setting))
    report.fact(rule=rule.id, on=call.rules.on(rule))


def _search(call: Call, text: str) -> None:
    library, wanted = call.library, fold(text)
    readers = [Reader(language) for language in LANGUAGES]

    def mentions(rule: Rule, part: str) -> bool:
        return any(wanted in fold(reader.plain(rule.help(part))) for reader in readers)

    searchable = library.rules.values() if len(wanted) >= SHORTEST_SEARCH else ()
    titled = [rule for rule in searchable if mentions(rule, "title")]
    rules = titled + [rule for rule in searchable if rule not in titled and mentions(rule, "text")]
    commands = [
        each for each in dict.fromkeys(library.commands.values()) if _knows(call, each, wanted)
    ]
    if not rules and not commands:
        raise not_found(Word(text), list(_topics(call)), say("what.topic"))
    in_full = (titled or rules) if len(titled or rules) <= MOST_RULES_IN_FULL else []
    for rule in in_full:
        _explain_rule(call, rule)
    if others := [rule for rule in rules if rule not in in_full][:MOST_CHOICES]:
        call.report.section()
        call.report.lead(say("help.found", word=text))
        rows = [say("help.rule", id=rule.id, title=rule.help("title")) for rule in others]
        for row in rows:
            call.report.add(row)
        choices = tuple(zip(rows, (action("help", rule.id) for rule in others), strict=True))
        call.report.offer(Offer(say("help.choose"), choices=choices, repeatable=True))
    if commands:
        names = commas(say("help.name", name=command.name) for command in commands[:MOST_CHOICES])
        call.report.add(say("help.in_commands", word=text, names=names))


def _knows(call: Call, command: Command[Any], wanted: str) -> bool:
    """As its verb, one of its options, or a word of its summary."""
    options = (name for param in own_params(command.arguments) for name in param.names)
    summary = call.plain(command.help("summary")).split()
    return wanted in map(fold, (*command.name.split()[1:], *options, *summary))


@show_help.suggests
def _topics(call: Call) -> Iterator[str]:
    library = call.library
    if (typed := call.typed_so_far.lower()) in library.groups:
        yield from library.groups[typed]
    elif not typed:
        yield from (*library.top_names, *library.games, *library.rules)
