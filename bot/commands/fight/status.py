"""Looking at the fight and its story, each with what they may see."""

from collections.abc import Iterator
from datetime import UTC, datetime

from bot.arguments import Arguments, words
from bot.arguments.names import join_words
from bot.calls import Call
from bot.commands.book import book, say
from bot.commands.fight.naming import fighter_names
from bot.store.log import Entry
from bot.table import fields, turns
from bot.table.fight import AnyFight, AnyFighter
from bot.table.game import AnyGame
from bot.table.health import in_words
from bot.table.report import Attachment
from bot.table.turn_message import tell_turn
from bot.views.tracker import fight_heading, fighter_lines, overview
from bot.wording import Markdown, Refusal, Value, lines
from bot.wording.render import Reader

#: How far back to look for the channel's last fight.
LOOK_BACK = 2000


class Status(Arguments):
    fighter = words("wer who")


@book.command("fight status", Status, private=True, reads_only=True)
def status(call: Call, args: Status) -> None:
    game, fight = call.any_fight(even_paused=True)
    if named := args.fighter or args.targets[:1]:
        call.used_targets = True
        fighter = call.fighter(fight, join_words(named))
        call.report.lead(fighter)
        tell_fighter(call, game, fighter, with_sheet=True)
    else:
        _tell_fight(call, game, fight)


status.suggests(fighter_names)


def _tell_fight(call: Call, game: AnyGame, fight: AnyFight) -> None:
    report = call.report
    for line in overview(game, call.rules, fight):
        report.add(line)
    seen = [f for f in turns.lineup(game, call.rules, fight) if f.presence.includes(call.viewer)]
    report.fact(game=game.id, paused=fight.paused, order=[fighter.name for fighter in seen])
    tell_turn(call, game, fight)
    if fight.paused:
        report.add(say("fight.is_paused"))
        report.offers.clear()
    report.lead(fight_heading(game, fight))


def tell_fighter(call: Call, game: AnyGame, fighter: AnyFighter, *, with_sheet: bool) -> None:
    report, rules, stats = call.report, call.rules, fighter.stats
    for line in fighter_lines(game, rules, fighter):
        report.add(line)
    if with_sheet:
        report.add(lines(game.describe(rules, stats)), audience=fighter.audience)
    report.fact(
        fighter.audience, **{**fields.facts_of(game.fields, stats), **game.facts(rules, stats)}
    )
    report.fact(
        name=fighter.name,
        ini=game.initiative(rules, fighter),
        side=fighter.side,
        hidden=fighter.hidden,
        condition=in_words(game.status(rules, stats)),
        effects=[effect.name for effect in fighter.effects],
    )


@book.command("fight log", Arguments, private=True, reads_only=True)
def log(call: Call, args: Arguments) -> None:
    room = call.room
    recent = (entry.fight for entry in room.log.latest(room.channel.id, LOOK_BACK) if entry.fight)
    if (fight_id := room.fight.id if room.fight else next(recent, None)) is None:
        raise Refusal(say("fight.no_log"))
    events = [entry for entry in room.log.of_fight(fight_id) if entry.body.is_event]
    reader = Reader(call.language)
    blocks = [reader.markdown(block) for block in _story(call, events)]
    # Two trailing spaces keep a line break in Markdown.
    text = "\n\n".join(block.replace("\n", "  \n") for block in blocks) + "\n"
    call.report.attach(Attachment("kampfrunde-log.md", text.encode()))
    call.report.lead(say("fight.log.ready"))


def _story(call: Call, events: list[Entry]) -> Iterator[Value]:
    day = None
    yield say("fight.log.title")
    for entry in events:
        viewer = call.room.viewer_of(entry, call.speaker)
        if not (text := entry.body.views.of(viewer)):
            continue
        moment = datetime.fromtimestamp(entry.at, UTC)
        if day != (day := moment.date()):
            yield say("fight.log.day", day=Markdown(day.isoformat()))
        typed = entry.body.line if viewer.is_gm or entry.user == viewer.user else ""
        yield say(
            "fight.log.undone" if entry.undone else "fight.log.event",
            time=Markdown(f"{moment:%H:%M}"),
            name=entry.body.user_name,
            line=typed or f"/{entry.body.command}",
            text=Markdown(text),
        )
