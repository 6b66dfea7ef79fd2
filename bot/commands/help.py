"""`/help`: commands, rules and settings, all from their declarations."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from bot.arguments import Arguments, Word, fold, not_found, rest
from bot.combat.buttons import MOST_CHOICES, Button, action
from bot.combat.rules import Rule
from bot.commands.book import book, say
from bot.commands.house_rules import explain_setting, setting_row, switch_state
from bot.framework import CommandContext
from bot.framework.command import Command
from bot.framework.usage import option_lines, own_params, shared_params, value_names
from bot.wording import LANGUAGES, Refusal, commas
from bot.wording.render import TextRenderer

MOST_RULES_IN_FULL = 2
SHORTEST_SEARCH = 2


class Help(Arguments):
    topic = rest("thema topic")


@book.command("help", Help, private=True, reads_only=True)
def show_help(ctx: CommandContext, args: Help) -> None:
    registry = ctx.registry
    topic = " ".join(args.topic.lower().removeprefix("/").split())
    rules = [registry.find_rule(word) for word in topic.split()]
    settings = {fold(name): each for each in registry.settings.values() for name in each.names}
    titles = {ctx.plain(game.title).lower(): game.id for game in registry.games.values()}
    if not topic:
        _overview(ctx)
    elif topic in registry.commands:
        _explain_command(ctx, registry.commands[topic])
    elif topic in registry.groups or topic in registry.games:
        _explain_group(ctx, topic)
    elif topic in titles:
        _explain_group(ctx, titles[topic])
    elif rule := registry.find_rule(topic):
        _explain_rule(ctx, rule)
    elif all(rules):
        for rule in filter(None, rules[:MOST_CHOICES]):
            _explain_rule(ctx, rule)
    elif setting := settings.get(fold(topic)):
        ctx.report.lead(setting.help("title"))
        explain_setting(ctx, setting)
    else:
        _search(ctx, args.topic)


def _overview(ctx: CommandContext) -> None:
    registry, report = ctx.registry, ctx.report
    report.lead(say("help.title"))
    report.add(say("help.intro"))
    for name in sorted(registry.top_names):
        if name in registry.groups:
            report.add(say("help.row", name=name, summary=registry.group_summary(name)))
        elif (command := registry.commands[name]).name == name:
            report.add(say("help.row", name=name, summary=command.help("summary")))
    report.section()
    report.lead(say("help.everywhere"))
    for line in option_lines(shared_params()):
        report.add(line)
    report.add(say("help.more"))


def _explain_command(ctx: CommandContext, command: Command[Any]) -> None:
    report = ctx.report
    report.lead(say("help.command", name=command.name, summary=command.help("summary")))
    report.add(say("help.example", example=command.help("example")))
    if command.has_help("details"):
        report.add(command.help("details"))
    declared = command.arguments
    if command.arguments_in and (fight := ctx.channel.fight) and not fight.paused:
        declared = command.arguments_in(ctx)
    for line in option_lines(own_params(declared)):
        report.add(line)
    with suppress(Refusal):  # No game is being played here.
        for line in command.more_help(ctx) if command.more_help else ():
            report.add(line)
    if command.fixable and not (command.private or command.always_public):
        report.add(say("help.shared"))


def _explain_group(ctx: CommandContext, name: str) -> None:
    registry, report = ctx.registry, ctx.report
    game = registry.games.get(name)
    if name in registry.groups:
        report.lead(say("help.command", name=name, summary=registry.group_summary(name)))
    elif game:
        report.lead(game.title)
    verbs = registry.groups.get(name, ())
    commands = list(dict.fromkeys(registry.commands[f"{name} {verb}"] for verb in verbs))
    for command in commands:
        report.add(say("help.row", name=command.name, summary=command.help("summary")))
    if game:
        report.add(say("help.values", game=game.id, names=value_names(game.fields)))
        if game.scene_fields:
            report.add(say("help.scene_values", names=value_names(game.scene_fields)))
    choices = tuple((f"/{each.name}", action("help", each.name)) for each in commands)
    report.offer(Button(say("help.choose"), choices=choices, repeatable=True))


def _explain_rule(ctx: CommandContext, rule: Rule) -> None:
    report = ctx.report
    report.section()
    report.lead(say("help.rule", id=rule.id, title=rule.help("title")))
    report.add(rule.help("text"))
    report.add(say("help.example", example=rule.help("example")))
    report.add(switch_state(ctx, rule))
    for setting in ctx.registry.settings.values():
        if setting.rule == rule:
            report.add(setting_row(ctx, setting))
    report.fact(rule=rule.id, on=ctx.rules.on(rule))


def _search(ctx: CommandContext, text: str) -> None:
    registry, wanted = ctx.registry, fold(text)
    readers = [TextRenderer(language) for language in LANGUAGES]

    def mentions(rule: Rule, part: str) -> bool:
        return any(wanted in fold(reader.plain(rule.help(part))) for reader in readers)

    searchable = registry.rules.values() if len(wanted) >= SHORTEST_SEARCH else ()
    titled = [rule for rule in searchable if mentions(rule, "title")]
    rules = titled + [rule for rule in searchable if rule not in titled and mentions(rule, "text")]
    commands = [
        each for each in dict.fromkeys(registry.commands.values()) if _knows(ctx, each, wanted)
    ]
    if not rules and not commands:
        raise not_found(Word(text), list(_topics(ctx)), say("what.topic"))
    in_full = (titled or rules) if len(titled or rules) <= MOST_RULES_IN_FULL else []
    for rule in in_full:
        _explain_rule(ctx, rule)
    if others := [rule for rule in rules if rule not in in_full][:MOST_CHOICES]:
        ctx.report.section()
        ctx.report.lead(say("help.found", word=text))
        rows = [say("help.rule", id=rule.id, title=rule.help("title")) for rule in others]
        for row in rows:
            ctx.report.add(row)
        choices = tuple(zip(rows, (action("help", rule.id) for rule in others), strict=True))
        ctx.report.offer(Button(say("help.choose"), choices=choices, repeatable=True))
    if commands:
        names = commas(say("help.name", name=command.name) for command in commands[:MOST_CHOICES])
        ctx.report.add(say("help.in_commands", word=text, names=names))


def _knows(ctx: CommandContext, command: Command[Any], wanted: str) -> bool:
    """As its verb, one of its options, or a word of its summary."""
    options = (name for param in own_params(command.arguments) for name in param.names)
    summary = ctx.plain(command.help("summary")).split()
    return wanted in map(fold, (*command.name.split()[1:], *options, *summary))


@show_help.suggests
def _topics(ctx: CommandContext) -> Iterator[str]:
    registry = ctx.registry
    if (typed := ctx.typed_so_far.lower()) in registry.groups:
        yield from registry.groups[typed]
    elif not typed:
        yield from (*registry.top_names, *registry.games, *registry.rules)
