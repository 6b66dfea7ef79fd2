"""The fight at a glance, and one fighter in full."""

from collections.abc import Sequence

from bot.combat import effects, turns
from bot.combat.fight import HEROES, OPPONENTS, AnyFight, AnyFighter
from bot.combat.game import AnyGame
from bot.combat.health import health_of, health_word, in_numbers, in_words
from bot.combat.parts import Status
from bot.combat.rules import ChannelRules
from bot.combat.turn_message import whose_turn
from bot.views.wording import say
from bot.wording import Joined, Mention, Restricted, Value, Viewer, commas, dots, lines

BAR_CELLS = 6
#: A bar for those who get words: it may tell no more than the word does.
_VAGUE_CELLS = {"unhurt": 6, "scratched": 5, "hurt": 3, "battered": 1, "down": 0}
#: With more fighters each gets one short line, so that a full table fits one message.
MOST_IN_DETAIL = 16
LONGEST_COMPACT_NAME = 18
MOST_EFFECTS_SHOWN = 3
#: Beyond this, the tracker shows the stretch of the order around the turn.
MOST_LISTED = 60
SHOWN_BEFORE_THE_TURN = 5
_INDENT = "\N{EM SPACE}" * 2


def tracker_text(game: AnyGame, rules: ChannelRules, fight: AnyFight) -> Value:
    """For everyone, so hidden fighters take no place in it."""
    title = say("tracker.paused" if fight.paused else "tracker.title", game=game.title)
    scene = game.scene.describe(rules, fight.scene)
    seen = [each for each in turns.lineup(game, rules, fight) if not each.hidden]
    turn = next((place for place, each in enumerate(seen) if each is fight.active), 0)
    first = max(0, min(turn - SHOWN_BEFORE_THE_TURN, len(seen) - MOST_LISTED))
    later = len(seen) - first - MOST_LISTED
    rows = (
        say("tracker.earlier", count=first) if first else "",
        *_rows(game, rules, fight, seen[first : first + MOST_LISTED]),
        say("tracker.later", count=later) if later > 0 else "",
    )
    return Joined((lines((title, fight_heading(game, fight), *scene)), lines(rows)), "\n\n")


def fight_heading(game: AnyGame, fight: AnyFight) -> Value:
    turn = whose_turn(game, fight)
    return say("tracker.round", round=fight.round, turn=turn) if fight.round else turn


def overview(game: AnyGame, rules: ChannelRules, fight: AnyFight) -> list[Value]:
    rows = _rows(game, rules, fight, turns.lineup(game, rules, fight))
    return [*game.scene.describe(rules, fight.scene), *rows]


def _rows(
    game: AnyGame, rules: ChannelRules, fight: AnyFight, fighters: Sequence[AnyFighter]
) -> list[Value]:
    seen = sum(not fighter.hidden for fighter in fighters)
    row = _detailed_row if seen <= MOST_IN_DETAIL else _compact_row
    rows = [Restricted(row(game, rules, fight, each), each.visible_to) for each in fighters]
    return [*rows, "" if seen else say("tracker.empty")]


def _detailed_row(game: AnyGame, rules: ChannelRules, fight: AnyFight, who: AnyFighter) -> Value:
    """A second line only where there is more to say than a full bar does."""
    status = game.health.status(rules, who.stats)
    vague = "" if in_words(status) == "unhurt" else health_word(status)
    named = [effects.summary(effect) for effect in who.effects[:MOST_EFFECTS_SHOWN]]
    more = "…" if len(who.effects) > MOST_EFFECTS_SHOWN else ""
    state = dots(
        (who.restrict(in_numbers(status), vague), *status.conditions, commas([*named, more]))
    )
    return Joined((_head(game, rules, fight, who, status, who.name), state), "\n" + _INDENT)


def _compact_row(game: AnyGame, rules: ChannelRules, fight: AnyFight, who: AnyFighter) -> Value:
    name = who.name
    if len(name) > LONGEST_COMPACT_NAME:  # The end holds the number that tells a group apart.
        name = f"{name[: LONGEST_COMPACT_NAME - 4].rstrip()}…{name[-3:].split()[-1]}"
    head = _head(game, rules, fight, who, game.health.status(rules, who.stats), name)
    return Joined((head, "✦" if who.effects else ""))


def _head(
    game: AnyGame, rules: ChannelRules, fight: AnyFight, who: AnyFighter, status: Status, name: str
) -> Value:
    """Initiative and bar come first and have one width, so that they form columns."""
    if who is fight.active:
        key = "active"
    elif status.is_out:
        key = "out"
    else:
        key = "waiting"
    initiative = str(game.turns.initiative(rules, who)).rjust(2, "\N{FIGURE SPACE}")
    return Joined(
        (
            say("tracker.initiative", ini=initiative),
            health_bar(who, status),
            say(f"tracker.{key}", name=name),
            say("tracker.hidden") if who.hidden else "",
        )
    )


def health_bar(fighter: AnyFighter, status: Status) -> Value:
    if not status.tracks or status.tracks[0][1].full <= 0:
        return ""
    share = status.tracks[0][1].share
    # Only the unhurt get a full bar, and only those at 0 an empty one.
    exact = round(share * BAR_CELLS) if share in (0, 1) else 1 + int(share * (BAR_CELLS - 1))
    return fighter.restrict(_bar(exact), _bar(_VAGUE_CELLS[in_words(status)]))


def health_share(fighter: AnyFighter, status: Status, viewer: Viewer) -> float:
    """For a drawn bar, which may tell no more than the written one."""
    if status.tracks and fighter.stats_visible_to.includes(viewer):
        return status.tracks[0][1].share
    return _VAGUE_CELLS[in_words(status)] / BAR_CELLS


def _bar(filled: int) -> str:
    return "■" * filled + "□" * (BAR_CELLS - filled)


def side_name(side: str) -> Value:
    return say(f"side.{side}") if side in (HEROES, OPPONENTS) else side


def fighter_lines(game: AnyGame, rules: ChannelRules, fighter: AnyFighter) -> list[Value]:
    status = game.health.status(rules, fighter.stats)
    player = fighter.player
    return [
        Joined((health_bar(fighter, status), health_of(fighter, status))),
        dots(
            (
                say("fighter.initiative", ini=game.turns.initiative(rules, fighter)),
                side_name(fighter.side),
                say("fighter.player", player=Mention(player)) if player else "",
                say("tracker.hidden") if fighter.hidden else "",
            )
        ),
        *(
            Joined(
                (
                    "✦",
                    dots((effects.summary(e), effects.numbers(game, e, fighter.stats_visible_to))),
                )
            )
            for e in fighter.effects
        ),
    ]
