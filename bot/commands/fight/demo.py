"""`/fight demo`: a small fight that is ready to play."""

from dataclasses import replace

from bot.commands.fight.lifecycle import Start, game_ids, game_named, open_fight
from bot.commands.wording import say
from bot.framework import command
from bot.framework.server_context import ServerContext, new_context, run_line


class StartDemo(Start):
    """What `/fight demo` takes."""


@command("fight demo", StartDemo, fixable=False, always_public=True)
def demo(ctx: ServerContext, args: StartDemo) -> None:
    game = game_named(ctx, args.game)
    fight = open_fight(ctx, game)
    fight.automated = True
    fight.settings.values |= game.demo_settings
    # The speaker is its GM from here on. Their own sheets stay out of it.
    as_gm = replace(ctx.invocation, rights=ctx.channel.rights_of(ctx.speaker), only_sheets=())
    for line in (*game.demo, "/fight next"):
        run_line(new_context(ctx.channel, ctx.registry, as_gm), line)
    hero = next(fighter for fighter in fight.fighters if fighter.owner)
    ctx.report.lead(say("demo.title", game=game.title))
    ctx.report.add(say("demo.intro", hero=hero))
    ctx.report.fact(game=game.id)
    ctx.flow.goes_on = True


demo.suggests(game_ids)
