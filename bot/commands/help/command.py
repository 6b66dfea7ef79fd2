"""`/help`: which page a topic means."""

from collections.abc import Iterator

from bot.arguments import Word, fold
from bot.combat.buttons import MOST_CHOICES
from bot.commands.game.contents import entries_of_file
from bot.commands.game.names import game_named, is_title
from bot.commands.help.search import all_topics, entries_in_play, explain_entries, search_or_answer
from bot.commands.help.topics import (
    ALL_COMMANDS,
    Help,
    explain_command,
    explain_file,
    explain_group,
    explain_rule,
    list_commands,
    show_overview,
)
from bot.commands.house_rules import explain_setting
from bot.framework import command
from bot.framework.shared_command_context import SharedCommandContext


@command("help", Help, private=True, reads_only=True)
def show_help(ctx: SharedCommandContext, args: Help) -> None:
    # `/help secret` asks about that flag, which binding has taken out of the topic.
    typed = args.topic or (ctx.text if args.secret or args.blind or args.force else "")
    topic = " ".join(typed.lower().removeprefix("/").split())
    if not topic:
        show_overview(ctx)
    elif topic in ALL_COMMANDS:
        list_commands(ctx)
    elif topic in ctx.games.file_ids():
        explain_file(ctx, game_named(ctx, Word(topic)))
    elif entries := entries_in_play(ctx, topic):
        explain_entries(ctx, entries, entries[0].game)
    else:
        _look_up(ctx, topic, typed)


def _look_up(ctx: SharedCommandContext, topic: str, typed: str) -> None:
    registry = ctx.registry
    rules = [registry.find_rule(word) for word in topic.split()]
    settings = {fold(name): each for each in registry.settings.values() for name in each.names}
    by_title = {ctx.plain(game.title).lower(): game.id for game in registry.games.values()}
    if topic in registry.commands:
        explain_command(ctx, registry.commands[topic])
    elif topic in registry.groups or topic in registry.games:
        explain_group(ctx, topic)
    elif topic in by_title:
        explain_group(ctx, by_title[topic])
    elif rule := registry.find_rule(topic):
        explain_rule(ctx, rule)
    elif all(rules):
        for rule in filter(None, rules[:MOST_CHOICES]):
            explain_rule(ctx, rule)
    elif setting := settings.get(fold(topic)):
        ctx.report.lead(setting.help("title"))
        explain_setting(ctx, setting)
    elif (meant := registry.names.meaning(topic)) in registry.groups:
        explain_group(ctx, meant)
    elif meant in registry.commands and topic.split()[0] not in registry.games:
        explain_command(ctx, registry.commands[meant])
    elif is_title(ctx, topic):
        explain_file(ctx, game_named(ctx, Word(topic)))
    else:
        search_or_answer(ctx, typed)


@show_help.suggests
def _topics_then_verbs(ctx: SharedCommandContext) -> Iterator[str]:
    registry = ctx.registry
    if (typed := ctx.text.lower()) in registry.groups:
        yield from registry.groups[typed]
    elif typed in ctx.games.file_ids():
        yield from (name for e in entries_of_file(ctx, ctx.games.get(typed)) for name in e.names)
    elif not typed:
        yield from all_topics(ctx)
