"""The course of a fight: its start, its turns, a pause and its end."""

from bot.arguments import WORD, Arguments, Word, pick, positional, words
from bot.arguments.names import join_words
from bot.calls import Access, Call
from bot.calls.kinds import FIGHT
from bot.commands.book import book, say
from bot.commands.fight.naming import fighter_names
from bot.commands.fight.roster import refuse_dice_for_others, write_back
from bot.table import turns
from bot.table.fight import AnyFight, Fight
from bot.table.game import AnyGame
from bot.table.health import health_of
from bot.table.offers import Offer, action
from bot.table.turn_message import announce_turn
from bot.wording import Joined, Markdown, Refusal, commas, markup

RECAP_EVENTS = 8


class Start(Arguments):
    game = positional("spiel game", WORD)


class Delay(Arguments):
    after = words("nach after")


def game_named(call: Call, word: Word | None) -> AnyGame:
    if word is None:
        raise Refusal(say("fight.which_game", games=commas(call.library.games)))
    return pick(word, game_names(call), say("what.game"))


def game_names(call: Call) -> list[tuple[str, AnyGame]]:
    games = call.library.games.values()
    return [(game.id, game) for game in games] + [(call.plain(game.title), game) for game in games]


def game_ids(call: Call) -> list[str]:
    return [] if call.typed_so_far else list(call.library.games)


def open_fight(call: Call, game: AnyGame) -> AnyFight:
    if running := call.room.fight:
        raise Refusal(say("fight.is_paused" if running.paused else "fight.is_running"))
    fight: AnyFight = Fight(call.request_id, game.id, call.speaker.id, game.scene())
    call.desk.put(FIGHT, call.room.channel.id, fight)
    return fight


@book.command("fight start", Start, fixable=False, in_the_open=True)
def start(call: Call, args: Start) -> None:
    game = game_named(call, args.game)
    open_fight(call, game)
    call.report.lead(say("fight.started", game=game.title, gm=call.speaker.name))
    call.report.add(say("fight.first_steps"))
    call.report.fact(game=game.id, round=0)


start.suggests(game_ids)


@book.command("fight next", Arguments, in_the_open=True)
def next_turn(call: Call, args: Arguments) -> None:
    game, fight = call.any_fight()
    _require_turn(call, fight)
    if not fight.fighters:
        raise Refusal(say("fight.nobody"))
    turns.advance(call, game, fight)
    announce_turn(call, game, fight)


@book.command("fight delay", Delay, fixable=False, in_the_open=True)
def delay(call: Call, args: Delay) -> None:
    game, fight = call.any_fight()
    _require_turn(call, fight)
    if (waiter := fight.active) is None or (fight.turn and fight.turn.part):
        raise Refusal(say("fight.no_turn_to_delay"))
    if args.after:
        after = call.fighter(fight, join_words(args.after))
    elif later := [f for f in turns.still_to_act(game, call.rules, fight) if not f.hidden]:
        after = later[0]
    else:
        raise Refusal(say("fight.already_last"))
    line = say("fight.delays", who=waiter, after=after)
    call.report.add(line, audience=waiter.presence & after.presence)
    turns.delay(call, game, fight, after)
    announce_turn(call, game, fight)


delay.suggests(fighter_names)


def _require_turn(call: Call, fight: AnyFight) -> None:
    active = fight.active
    if not (call.is_gm or (active and active.is_played_by(call.speaker.id))):
        raise Refusal(say("fight.not_your_turn" if fight.round else "fight.gm_begins"))
    refuse_dice_for_others(call)


@book.command("fight pause", Arguments, access=Access.GM, fixable=False, in_the_open=True)
def pause(call: Call, args: Arguments) -> None:
    _, fight = call.any_fight()
    fight.paused = True
    call.report.lead(say("fight.paused"))
    call.report.add(say("fight.while_paused"))
    call.report.offer(Offer(say("fight.resume"), action("fight resume"), style="main"))


@book.command("fight resume", Arguments, access=Access.GM, fixable=False, in_the_open=True)
def resume(call: Call, args: Arguments) -> None:
    game, fight = call.any_fight(even_paused=True)
    if not fight.paused:
        raise Refusal(say("fight.not_paused"))
    fight.paused = False
    if headlines := _recent_headlines(call, fight):
        call.report.lead(say("fight.recap"))
        for headline in headlines:
            call.report.add(say("bullet", line=Markdown(headline)))
        call.report.section()
    announce_turn(call, game, fight)


def _recent_headlines(call: Call, fight: AnyFight) -> list[str]:
    verbs = ("start", "next", "delay", "pause", "resume")
    bookkeeping = ("undo", "redo", *(f"fight {verb}" for verb in verbs))
    headlines = [
        markup.headline(entry.body.views.public)
        for entry in call.room.log.latest_of_fight(fight.id, 20 * RECAP_EVENTS)
        if entry.body.views.public and not entry.undone and entry.body.command not in bookkeeping
    ]
    return headlines[:RECAP_EVENTS][::-1]


@book.command("fight end", Arguments, access=Access.GM, fixable=False, in_the_open=True)
def end(call: Call, args: Arguments) -> None:
    game, fight = call.any_fight(even_paused=True)
    report = call.report
    report.lead(say("fight.ended", rounds=fight.round) if fight.round else say("fight.called_off"))
    for fighter in fight.fighters:
        health = health_of(fighter, game.status(call.rules, fighter.stats))
        line = Joined((fighter, health), ": ")
        (report.add if fighter.owner else report.working)(line, audience=fighter.presence)
    if kept := [fighter for fighter in fight.fighters if write_back(call, game, fighter)]:
        report.add(say("fight.written_back", names=commas(kept)))
    call.desk.put(FIGHT, call.room.channel.id, None)
    report.offer(Offer(say("fight.log_button"), action("fight log"), repeatable=True))
