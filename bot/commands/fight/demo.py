"""`/fight demo`: a small fight that is ready to play."""

from msgspec.structs import replace

from bot.commands.fight.lifecycle import Start, open_fight
from bot.commands.game.names import game_ids, game_named
from bot.commands.wording import say
from bot.framework import command
from bot.framework.running import find_command, run_line
from bot.framework.shared_command_context import SharedCommandContext, new_context
from bot.wording import Refusal, commas

#: What the demo of a game that is a file may send. None of it reaches beyond the fight.
SETTING_UP = (
    "fight add",
    "fight join",
    "fight set",
    "fight effect",
    "map new",
    "map place",
    "map terrain",
)


class StartDemo(Start):
    """What `/fight demo` takes."""


@command("fight demo", StartDemo, fixable=False, always_public=True)
def demo(ctx: SharedCommandContext, args: StartDemo) -> None:
    game = game_named(ctx, args.game)
    if not game.demo:
        raise Refusal(say("game.no_demo", game=game.title))
    fight = open_fight(ctx, game)
    fight.automated = True
    fight.settings.values |= game.demo_settings
    # The speaker is its GM from here on. Their own sheets stay out of it.
    as_gm = replace(ctx.invocation, rights=ctx.channel.rights_of(ctx.speaker), only_sheets=())
    run = _run_from_file if ctx.games.file_of(game) else run_line
    for line in (ctx.language == "en" and game.demo_in_english) or game.demo:
        run(new_context(ctx.channel, ctx.registry, as_gm), line)
    if (hero := next((fighter for fighter in fight.fighters if fighter.owner), None)) is None:
        raise Refusal(say("game.demo_hero"))
    run_line(new_context(ctx.channel, ctx.registry, as_gm), "/fight next")
    ctx.report.lead(say("demo.title", game=game.title))
    ctx.report.add(say("demo.intro", hero=hero))
    ctx.report.fact(game=game.id)
    ctx.flow.goes_on = True


def _run_from_file(ctx: SharedCommandContext, line: str) -> SharedCommandContext:
    """Someone else wrote the line, and it runs with the speaker's rights."""
    try:
        if find_command(ctx, line)[0].name not in SETTING_UP:
            names = commas(say("help.name", name=name) for name in SETTING_UP)
            raise Refusal(say("game.demo_command", commands=names))
        return run_line(ctx, line)
    except Refusal as refusal:
        raise Refusal(say("game.demo_line", line=line[:100], cause=refusal.reason)) from None


demo.suggests(game_ids)
