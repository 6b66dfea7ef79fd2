"""`/game list` and `/game use`."""

from collections.abc import Iterator

from bot.arguments import Arguments, fold, words
from bot.arguments.names import join_words
from bot.combat.buttons import MOST_CHOICES, Button, action
from bot.combat.game import AnyGame
from bot.commands.fight.demo import StartDemo
from bot.commands.game.names import game_ids, game_named, titles
from bot.commands.help.topics import Help
from bot.commands.wording import say
from bot.framework import command
from bot.framework.document_kinds import CHANNEL_GAME, ChannelGame
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import Audience, Refusal, commas, dots

#: After `/game use`, these leave the channel without a game.
NO_GAME = ("aus", "off", "keins", "none")


class Choosing(Arguments):
    game = words("spiel game")


@command("game list", Arguments, private=True, reads_only=True)
def list_games(ctx: SharedCommandContext, args: Arguments) -> None:
    games, report, chosen = ctx.games, ctx.report, ctx.games.chosen_id()
    uploaded, listed = games.uploaded_ids(), titles(ctx, games.ids())
    report.lead(say("game.listed"))
    for game_id, title in listed:
        is_replaced = game_id in games.known.shipped_sources
        origin = say("game.is_replaced" if is_replaced else "game.is_own")
        here = say("game.is_chosen") if game_id == chosen else ""
        marks = (origin if game_id in uploaded else "", here)
        report.add(dots((say("game.row", game=game_id, title=title), *marks)))
    report.add(say("game.how_to_change"))
    report.fact(games=[game_id for game_id, _ in listed], uploaded=uploaded, game=chosen)
    choices = tuple((title, action(Choosing, game=game_id)) for game_id, title in listed)
    report.offer(Button(say("game.menu"), choices=choices[-MOST_CHOICES:], repeatable=True))


@command("game use", Choosing, fixable=False, always_public=True)
def use(ctx: SharedCommandContext, args: Choosing) -> None:
    if not args.game:
        raise Refusal(say("game.use_which", games=commas(ctx.games.ids())))
    word, report = join_words(args.game), ctx.report
    if fold(word.text) in NO_GAME:
        ctx.documents.put(CHANNEL_GAME, ctx.channel.id, None)
        report.lead(say("game.none_chosen"))
        report.fact(game=None)
        return
    game, earlier = game_named(ctx, word), ctx.documents.get(CHANNEL_GAME, ctx.channel.id)
    if ctx.rights.is_server_gm or not earlier or earlier.game != game.id:
        ctx.documents.put(
            CHANNEL_GAME, ctx.channel.id, ChannelGame(game.id, ctx.rights.is_server_gm)
        )
    report.lead(say("game.chosen", title=game.title), "success")
    report.add(say("game.file_steps" if ctx.games.file_of(game) else "game.steps", game=game.id))
    if (fight := ctx.fight.stored) and not fight.paused and fight.game != game.id:
        report.warn(say("game.fight_goes_first", title=ctx.games.of(fight).title))
    elif (sheet := ctx.sheets.active()) and sheet.game != game.id:
        note = say("game.sheet_goes_first", name=sheet.name, title=ctx.games.of(sheet).title)
        report.warn(note, audience=Audience.of(ctx.speaker.id))
    report.fact(game=game.id)
    report.offer(*first_buttons(ctx, game))


def first_buttons(ctx: SharedCommandContext, game: AnyGame) -> Iterator[Button]:
    if game.demo and not ctx.fight.stored:
        yield Button(say("game.demo_button"), action(StartDemo, game=game.id))
    yield Button(say("game.help_button"), action(Help, topic=game.id), repeatable=True)


use.suggests(game_ids)
