"""The course of a fight: its start, its turns, a pause and its end."""

from bot.arguments import WORD, Arguments, Word, pick, positional, words
from bot.arguments.names import join_words
from bot.combat import turns
from bot.combat.buttons import Button, action
from bot.combat.fight import AnyFight, Fight
from bot.combat.game import AnyGame
from bot.combat.health import health_of
from bot.combat.turn_message import announce_turn
from bot.commands.book import book, say
from bot.commands.fight.names import fighter_names
from bot.commands.fight.roster import refuse_dice_for_others, write_back
from bot.framework import Access, CommandContext
from bot.framework.document_kinds import FIGHT
from bot.wording import Joined, Markdown, Refusal, commas, markup

RECAP_EVENTS = 8


class Start(Arguments):
    game = positional("spiel game", WORD)


class Delay(Arguments):
    after = words("nach after")


def game_named(ctx: CommandContext, word: Word | None) -> AnyGame:
    if word is None:
        raise Refusal(say("fight.which_game", games=commas(ctx.registry.games)))
    return pick(word, game_names(ctx), say("what.game"))


def game_names(ctx: CommandContext) -> list[tuple[str, AnyGame]]:
    games = ctx.registry.games.values()
    return [(game.id, game) for game in games] + [(ctx.plain(game.title), game) for game in games]


def game_ids(ctx: CommandContext) -> list[str]:
    return [] if ctx.typed_so_far else list(ctx.registry.games)


def open_fight(ctx: CommandContext, game: AnyGame) -> AnyFight:
    if running := ctx.channel.fight:
        raise Refusal(say("fight.is_paused" if running.paused else "fight.is_running"))
    fight: AnyFight = Fight(ctx.request_id, game.id, ctx.speaker.id, game.scene())
    ctx.documents.put(FIGHT, ctx.channel.id, fight)
    return fight


@book.command("fight start", Start, fixable=False, always_public=True)
def start(ctx: CommandContext, args: Start) -> None:
    game = game_named(ctx, args.game)
    open_fight(ctx, game)
    ctx.report.lead(say("fight.started", game=game.title, gm=ctx.speaker.name))
    ctx.report.add(say("fight.first_steps"))
    ctx.report.fact(game=game.id, round=0)


start.suggests(game_ids)


@book.command("fight next", Arguments, always_public=True)
def next_turn(ctx: CommandContext, args: Arguments) -> None:
    game, fight = ctx.any_fight()
    _require_turn(ctx, fight)
    if not fight.fighters:
        raise Refusal(say("fight.nobody"))
    turns.advance(ctx, game, fight)
    announce_turn(ctx, game, fight)


@book.command("fight delay", Delay, fixable=False, always_public=True)
def delay(ctx: CommandContext, args: Delay) -> None:
    game, fight = ctx.any_fight()
    _require_turn(ctx, fight)
    if (waiter := fight.active) is None or (fight.turn and fight.turn.part):
        raise Refusal(say("fight.no_turn_to_delay"))
    if args.after:
        after = ctx.fighter(fight, join_words(args.after))
    elif later := [f for f in turns.still_to_act(game, ctx.rules, fight) if not f.hidden]:
        after = later[0]
    else:
        raise Refusal(say("fight.already_last"))
    line = say("fight.delays", who=waiter, after=after)
    ctx.report.add(line, audience=waiter.visible_to & after.visible_to)
    turns.delay(ctx, game, fight, after)
    announce_turn(ctx, game, fight)


delay.suggests(fighter_names)


def _require_turn(ctx: CommandContext, fight: AnyFight) -> None:
    active = fight.active
    if not (ctx.is_gm or (active and active.is_played_by(ctx.speaker.id))):
        raise Refusal(say("fight.not_your_turn" if fight.round else "fight.gm_begins"))
    refuse_dice_for_others(ctx)


@book.command("fight pause", Arguments, access=Access.GM, fixable=False, always_public=True)
def pause(ctx: CommandContext, args: Arguments) -> None:
    _, fight = ctx.any_fight()
    fight.paused = True
    ctx.report.lead(say("fight.paused"))
    ctx.report.add(say("fight.while_paused"))
    ctx.report.offer(Button(say("fight.resume"), action("fight resume"), style="main"))


@book.command("fight resume", Arguments, access=Access.GM, fixable=False, always_public=True)
def resume(ctx: CommandContext, args: Arguments) -> None:
    game, fight = ctx.any_fight(even_paused=True)
    if not fight.paused:
        raise Refusal(say("fight.not_paused"))
    fight.paused = False
    if headlines := _recent_headlines(ctx, fight):
        ctx.report.lead(say("fight.recap"))
        for headline in headlines:
            ctx.report.add(say("bullet", line=Markdown(headline)))
        ctx.report.section()
    announce_turn(ctx, game, fight)


def _recent_headlines(ctx: CommandContext, fight: AnyFight) -> list[str]:
    verbs = ("start", "next", "delay", "pause", "resume")
    bookkeeping = ("undo", "redo", *(f"fight {verb}" for verb in verbs))
    headlines = [
        markup.headline(entry.body.views.public)
        for entry in ctx.channel.log.latest_of_fight(fight.id, 20 * RECAP_EVENTS)
        if entry.body.views.public and not entry.undone and entry.body.command not in bookkeeping
    ]
    return headlines[:RECAP_EVENTS][::-1]


@book.command("fight end", Arguments, access=Access.GM, fixable=False, always_public=True)
def end(ctx: CommandContext, args: Arguments) -> None:
    game, fight = ctx.any_fight(even_paused=True)
    report = ctx.report
    report.lead(say("fight.ended", rounds=fight.round) if fight.round else say("fight.called_off"))
    for fighter in fight.fighters:
        health = health_of(fighter, game.status(ctx.rules, fighter.stats))
        line = Joined((fighter, health), ": ")
        (report.add if fighter.owner else report.working)(line, audience=fighter.visible_to)
    if kept := [fighter for fighter in fight.fighters if write_back(ctx, game, fighter)]:
        report.add(say("fight.written_back", names=commas(kept)))
    ctx.documents.put(FIGHT, ctx.channel.id, None)
    report.offer(Button(say("fight.log_button"), action("fight log"), repeatable=True))
