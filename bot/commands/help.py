"""`/help`: commands, rules and settings, all from their declarations."""

from collections.abc import Iterator
from contextlib import suppress

from bot.arguments import Arguments, Word, fold, not_found, rest
from bot.combat.buttons import MOST_CHOICES, Button, action
from bot.combat.rules import Rule
from bot.commands.house_rules import explain_setting, setting_row, switch_state
from bot.commands.wording import say
from bot.framework import command
from bot.framework.commands import AnyCommand
from bot.framework.server_context import ServerContext
from bot.framework.usage import option_lines, own_params, shared_params, value_names
from bot.wording import LANGUAGES, Refusal, commas
from bot.wording.render import TextRenderer

MOST_RULES_IN_FULL = 2
SHORTEST_SEARCH = 2


class Help(Arguments):
    topic = rest("thema topic")


@command("help", Help, private=True, reads_only=True)
def show_help(ctx: ServerContext, args: Help) -> None:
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


def _overview(ctx: ServerContext) -> None:
    registry, report = ctx.registry, ctx.report
    report.lead(say("help.title"))
    report.add(say("help.intro"))
    for name in sorted(registry.top_names):
        if name in registry.groups:
            report.add(say("help.row", name=name, summary=registry.group_summary(name)))
        elif (subject := registry.commands[name]).name == name:
            report.add(say("help.row", name=name, summary=subject.help("summary")))
    report.section()
    report.lead(say("help.everywhere"))
    for line in option_lines(shared_params()):
        report.add(line)
    report.add(say("help.more"))


def _explain_command(ctx: ServerContext, subject: AnyCommand) -> None:
    report = ctx.report
    report.lead(say("help.command", name=subject.name, summary=subject.help("summary")))
    report.add(say("help.example", example=subject.help("example")))
    if subject.has_help("details"):
        report.add(subject.help("details"))
    declared = subject.arguments
    if subject.arguments_in and (fight := ctx.fight.stored) and not fight.paused:
        declared = subject.arguments_in(ctx)
    for line in option_lines(own_params(declared)):
        report.add(line)
    with suppress(Refusal):  # No game is being played here.
        for line in subject.more_help(ctx) if subject.more_help else ():
            report.add(line)
    if subject.fixable and not (subject.private or subject.always_public):
        report.add(say("help.shared"))


def _explain_group(ctx: ServerContext, name: str) -> None:
    registry, report = ctx.registry, ctx.report
    game = registry.games.get(name)
    if name in registry.groups:
        report.lead(say("help.command", name=name, summary=registry.group_summary(name)))
    elif game:
        report.lead(game.title)
    verbs = registry.groups.get(name, ())
    commands = list(dict.fromkeys(registry.commands[f"{name} {verb}"] for verb in verbs))
    for subject in commands:
        report.add(say("help.row", name=subject.name, summary=subject.help("summary")))
    if game:
        report.add(say("help.values", game=game.id, names=value_names(game.sheet.fields)))
        if game.scene.fields:
            report.add(say("help.scene_values", names=value_names(game.scene.fields)))
    choices = tuple((f"/{each.name}", action(Help, topic=each.name)) for each in commands)
    report.offer(Button(say("help.choose"), choices=choices, repeatable=True))


def _explain_rule(ctx: ServerContext, rule: Rule) -> None:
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


def _search(ctx: ServerContext, text: str) -> None:
    registry, wanted = ctx.registry, fold(text)
    renderers = [TextRenderer(language) for language in LANGUAGES]

    def mentions(rule: Rule, part: str) -> bool:
        return any(wanted in fold(renderer.plain(rule.help(part))) for renderer in renderers)

    searchable = registry.rules.values() if len(wanted) >= SHORTEST_SEARCH else ()
    titled = [rule for rule in searchable if mentions(rule, "title")]
    rules = titled + [rule for rule in searchable if rule not in titled and mentions(rule, "text")]
    commands = [
        each for each in dict.fromkeys(registry.commands.values()) if _mentions(ctx, each, wanted)
    ]
    if not rules and not commands:
        raise not_found(Word(text), _topics(ctx), say("what.topic"))
    in_full = (titled or rules) if len(titled or rules) <= MOST_RULES_IN_FULL else []
    for rule in in_full:
        _explain_rule(ctx, rule)
    if others := [rule for rule in rules if rule not in in_full][:MOST_CHOICES]:
        ctx.report.section()
        ctx.report.lead(say("help.found", word=text))
        rows = [say("help.rule", id=rule.id, title=rule.help("title")) for rule in others]
        for row in rows:
            ctx.report.add(row)
        choices = tuple(zip(rows, (action(Help, topic=rule.id) for rule in others), strict=True))
        ctx.report.offer(Button(say("help.choose"), choices=choices, repeatable=True))
    if commands:
        names = commas(say("help.name", name=subject.name) for subject in commands[:MOST_CHOICES])
        ctx.report.add(say("help.in_commands", word=text, names=names))


def _mentions(ctx: ServerContext, subject: AnyCommand, wanted: str) -> bool:
    """Whether `wanted` is the verb of the command, an option of it, or a word of its summary."""
    options = (name for param in own_params(subject.arguments) for name in param.names)
    summary = ctx.plain(subject.help("summary")).split()
    return wanted in map(fold, (*subject.name.split()[1:], *options, *summary))


def _topics(ctx: ServerContext) -> list[str]:
    return [*ctx.registry.top_names, *ctx.registry.games, *ctx.registry.rules]


@show_help.suggests
def _topics_then_verbs(ctx: ServerContext) -> Iterator[str]:
    registry = ctx.registry
    if (typed := ctx.text.lower()) in registry.groups:
        yield from registry.groups[typed]
    elif not typed:
        yield from _topics(ctx)
