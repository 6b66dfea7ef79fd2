"""The fight at a glance, and one fighter in full."""

from bot.table import effects, turns
from bot.table.fight import HEROES, OPPONENTS, AnyFight, AnyFighter
from bot.table.game import AnyGame, Status
from bot.table.health import health_of, in_words
from bot.table.rules import ChannelRules
from bot.table.turn_message import whose_turn
from bot.wording import Catalogue, Joined, Mention, Value, Veiled, Viewer, commas, dots, lines

say = Catalogue("bot.views")

BAR_CELLS = 6
#: A bar for those who get words: it may tell no more than the word does.
_VAGUE_CELLS = {"unhurt": 6, "scratched": 5, "hurt": 3, "battered": 1, "down": 0}
#: With more fighters each gets one short line, so that a full table fits one message.
MOST_IN_DETAIL = 16
LONGEST_COMPACT_NAME = 20
MOST_EFFECTS_SHOWN = 3


def tracker_text(game: AnyGame, rules: ChannelRules, fight: AnyFight) -> Value:
    title = say("tracker.paused" if fight.paused else "tracker.title", game=game.title)
    return lines((title, fight_heading(game, fight), *overview(game, rules, fight)))


def fight_heading(game: AnyGame, fight: AnyFight) -> Value:
    turn = whose_turn(game, fight)
    return say("tracker.round", round=fight.round, turn=turn) if fight.round else turn


def overview(game: AnyGame, rules: ChannelRules, fight: AnyFight) -> list[Value]:
    lineup = turns.lineup(game, rules, fight)
    seen = sum(not fighter.hidden for fighter in lineup)
    row = _detailed_row if seen <= MOST_IN_DETAIL else _compact_row
    rows = [Veiled(row(game, rules, fight, each), each.presence) for each in lineup]
    return [*game.describe_scene(rules, fight.scene), *rows, "" if seen else say("tracker.empty")]


def _detailed_row(game: AnyGame, rules: ChannelRules, fight: AnyFight, who: AnyFighter) -> Value:
    status = game.status(rules, who.stats)
    named = [effects.summary(effect) for effect in who.effects[:MOST_EFFECTS_SHOWN]]
    more = "…" if len(who.effects) > MOST_EFFECTS_SHOWN else ""
    state = dots((health_of(who, status), commas([*named, more])))
    head = _head(game, rules, fight, who, status, who.name)
    return say("tracker.row", head=head, bar=health_bar(who, status), state=state)


def _compact_row(game: AnyGame, rules: ChannelRules, fight: AnyFight, who: AnyFighter) -> Value:
    status = game.status(rules, who.stats)
    name = who.name
    if len(name) > LONGEST_COMPACT_NAME:  # The end holds the number that tells a group apart.
        name = f"{name[: LONGEST_COMPACT_NAME - 4]}…{name[-3:]}"
    head = _head(game, rules, fight, who, status, name)
    return Joined((head, health_bar(who, status), "✦" if who.effects else ""))


def _head(
    game: AnyGame, rules: ChannelRules, fight: AnyFight, who: AnyFighter, status: Status, name: str
) -> Value:
    key = "active" if who is fight.active else "out" if status.is_out else "waiting"
    head = say(f"tracker.{key}", ini=game.initiative(rules, who), name=name)
    return Joined((head, say("tracker.hidden") if who.hidden else ""))


def health_bar(fighter: AnyFighter, status: Status) -> Value:
    if not status.tracks or status.tracks[0][1].full <= 0:
        return ""
    share = status.tracks[0][1].share
    # Only the unhurt get a full bar, and only those at 0 an empty one.
    exact = round(share * BAR_CELLS) if share in (0, 1) else 1 + int(share * (BAR_CELLS - 1))
    return fighter.veil(_bar(exact), _bar(_VAGUE_CELLS[in_words(status)]))


def health_share(fighter: AnyFighter, status: Status, viewer: Viewer) -> float:
    """For a drawn bar, which may tell no more than the written one."""
    if status.tracks and fighter.audience.includes(viewer):
        return status.tracks[0][1].share
    return _VAGUE_CELLS[in_words(status)] / BAR_CELLS


def _bar(filled: int) -> str:
    return "▰" * filled + "▱" * (BAR_CELLS - filled)


def side_name(side: str) -> Value:
    return say(f"side.{side}") if side in (HEROES, OPPONENTS) else side


def fighter_lines(game: AnyGame, rules: ChannelRules, fighter: AnyFighter) -> list[Value]:
    status = game.status(rules, fighter.stats)
    player = fighter.player
    return [
        Joined((health_bar(fighter, status), health_of(fighter, status))),
        dots(
            (
                say("fighter.initiative", ini=game.initiative(rules, fighter)),
                side_name(fighter.side),
                say("fighter.player", player=Mention(player)) if player else "",
                say("tracker.hidden") if fighter.hidden else "",
            )
        ),
        *(
            Joined(("✦", dots((effects.summary(effect), effects.numbers(game, effect)))))
            for effect in fighter.effects
        ),
    ]
