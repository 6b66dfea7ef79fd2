"""The pages of `/help`: the overview, and one for each command, game and rule."""

from collections.abc import Sequence
from contextlib import suppress

from bot.arguments import Arguments, rest
from bot.combat.buttons import MOST_CHOICES, Button, action
from bot.combat.game import AnyGame
from bot.combat.rules import Rule
from bot.commands.game.contents import contents_lines, entries_of_file
from bot.commands.game.names import titles
from bot.commands.house_rules import rule_heading, setting_row, switch_state
from bot.commands.wording import say
from bot.framework.commands import AnyCommand
from bot.framework.shared_command_context import SharedCommandContext
from bot.framework.usage import option_lines, own_params, shared_params, value_names
from bot.wording import Refusal, Value

ALL_COMMANDS = ("commands", "befehle", "all", "alle")


class Help(Arguments):
    topic = rest("thema topic")


def show_overview(ctx: SharedCommandContext) -> None:
    """It must fit a phone's screen. All else is behind its menus."""
    report = ctx.report
    report.lead(say("help.title"))
    report.add(say("help.start"))
    shared = [name for name in _main_names(ctx) if not belongs_to_a_game(ctx, name)]
    topics: list[tuple[Value, str]] = [(say("help.all_commands"), ALL_COMMANDS[0])]
    topics += [(f"/{name}", name) for name in shared]
    offer_topics(ctx, say("help.commands"), topics)
    games = [(title, game) for game, title in titles(ctx, ctx.games.ids())]
    offer_topics(ctx, say("help.games"), games)


def offer_topics(
    ctx: SharedCommandContext, label: Value, topics: Sequence[tuple[Value, str]]
) -> None:
    choices = tuple((text, action(Help, topic=topic)) for text, topic in topics[:MOST_CHOICES])
    ctx.report.offer(Button(label, choices=choices, repeatable=True))


def _main_names(ctx: SharedCommandContext) -> list[str]:
    """The first word of each command, without aliases."""
    return sorted({command.name.split()[0] for command in ctx.registry.commands.values()})


def belongs_to_a_game(ctx: SharedCommandContext, name: str) -> bool:
    commands = (each for plugin in ctx.registry.plugins if plugin.game for each in plugin.commands)
    return any(command.name.split()[0] == name for command in commands)


def list_commands(ctx: SharedCommandContext) -> None:
    registry, report = ctx.registry, ctx.report
    report.lead(say("help.all_commands"))
    for name in _main_names(ctx):
        is_group = name in registry.groups
        summary = (
            registry.group_summary(name) if is_group else registry.commands[name].help("summary")
        )
        report.add(say("help.row", name=name, summary=summary))
    report.section()
    report.lead(say("help.everywhere"))
    for line in option_lines(shared_params()):
        report.add(line)
    report.add(say("help.more"))


def explain_command(ctx: SharedCommandContext, subject: AnyCommand) -> None:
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


def explain_group(ctx: SharedCommandContext, name: str) -> None:
    registry, report = ctx.registry, ctx.report
    game = registry.games.get(name)
    if name in registry.groups:
        report.lead(say("help.command", name=name, summary=registry.group_summary(name)))
    elif game:
        report.lead(game.title)
    verbs = registry.groups.get(name, ())
    own = [each for p in registry.plugins if game and p.game is game for each in p.commands]
    commands = list(dict.fromkeys([*own, *(registry.commands[f"{name} {verb}"] for verb in verbs)]))
    for subject in commands:
        report.add(say("help.row", name=subject.name, summary=subject.help("summary")))
    if game:
        report.add(say("help.values", game=game.id, names=value_names(game.sheet.fields)))
        if game.scene.fields:
            report.add(say("help.scene_values", names=value_names(game.scene.fields)))
    offer_topics(ctx, say("help.choose"), [(f"/{each.name}", each.name) for each in commands])


def explain_file(ctx: SharedCommandContext, game: AnyGame) -> None:
    report = ctx.report
    report.lead(game.title)
    for line in contents_lines(ctx, game):
        report.add(line)
    report.add(say("game.look_up", game=game.id))
    report.fact(game=game.id)
    entries = [each for each in entries_of_file(ctx, game) if each.names]
    offer_topics(ctx, say("help.choose"), [(e.title, f"{game.id} {e.names[0]}") for e in entries])


def explain_rule(ctx: SharedCommandContext, rule: Rule) -> None:
    report = ctx.report
    report.section()
    report.lead(rule_heading(rule))
    report.add(rule.help("text"))
    report.add(say("help.example", example=rule.help("example")))
    report.add(switch_state(ctx, rule))
    for setting in ctx.registry.settings.values():
        if setting.rule == rule:
            report.add(setting_row(ctx, setting))
    report.fact(rule=rule.id, on=ctx.rules.on(rule))
