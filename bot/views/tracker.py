"""The fight at a glance, and one fighter in full."""

from collections.abc import Sequence
from functools import cached_property
from itertools import cycle

from bot.combat import effects, turns
from bot.combat.fight import HEROES, OPPONENTS, AnyFight, AnyFighter, Effect
from bot.combat.game import AnyGame
from bot.combat.health import (
    health_of,
    health_word,
    in_words,
    is_gone,
    status_of,
    track_texts,
)
from bot.combat.parts import Status
from bot.combat.rules import ChannelRules
from bot.combat.state import Boxes
from bot.combat.turn_message import whose_turn
from bot.views.board_sketch import labels
from bot.views.health_bars import health_bar
from bot.views.phone_lines import LINE_WIDTH, indented, packed, shortened, width
from bot.views.wording import say
from bot.wording import (
    EVERYONE,
    GM_ONLY,
    PUBLIC,
    Joined,
    Language,
    Mention,
    Restricted,
    Value,
    Viewer,
    dots,
    lines,
)
from bot.wording.render import markdown_of

#: They differ in shape as well as in colour, and follow the colours of the map's tokens.
SIDE_MARKS = ("🔵", "🟧", "💜", "🍀", "🔷", "🔺", "⭐")
#: With more fighters none gets a second line, so that a full table fits one message.
MOST_IN_DETAIL = 16
LONGEST_NAME, LONGEST_TARGET = 18, 10
#: Tried in turn: the longest name, and whether the target goes by the label of its token.
_ABRIDGEMENTS = ((LONGEST_NAME, False), (12, False), (LONGEST_NAME, True), (12, True), (8, True))
MOST_EFFECTS_SHOWN = 3
#: Beyond this, the tracker shows the stretch of the order around the turn.
MOST_LISTED = 60
SHOWN_BEFORE_THE_TURN = 5


def tracker_text(game: AnyGame, rules: ChannelRules, fight: AnyFight, language: Language) -> str:
    """As Markdown. It is for everyone, so hidden fighters take no place in it."""
    title = say("tracker.paused" if fight.paused else "tracker.title", game=game.title)
    scene = game.scene.describe(rules, fight.scene)
    seen = [each for each in turns.lineup(game, rules, fight) if not each.hidden]
    turn = next((place for place, each in enumerate(seen) if each is fight.active), 0)
    first = max(0, min(turn - SHOWN_BEFORE_THE_TURN, len(seen) - MOST_LISTED))
    later = len(seen) - first - MOST_LISTED
    listing = _Listing(game, rules, fight, is_full=False)
    rows = (
        title,
        fight_heading(game, fight),
        *scene,
        say("tracker.earlier", count=first) if first else "",
        *listing.rows(seen[first : first + MOST_LISTED]),
        say("tracker.later", count=later) if later > 0 else "",
    )
    return "\n".join(filter(None, [markdown_of(row, language, PUBLIC) for row in rows]))


def fight_heading(game: AnyGame, fight: AnyFight) -> Value:
    turn = whose_turn(game, fight)
    return say("tracker.round", round=fight.round, turn=turn) if fight.round else turn


def overview(game: AnyGame, rules: ChannelRules, fight: AnyFight) -> list[Value]:
    """For one reader, with all the numbers that they may see."""
    rows = _Listing(game, rules, fight, is_full=True).rows(turns.lineup(game, rules, fight))
    return [*game.scene.describe(rules, fight.scene), *rows]


class _Listing:
    """The fighters' rows. Nothing that a reader may not see has a say in how theirs are broken."""

    def __init__(
        self, game: AnyGame, rules: ChannelRules, fight: AnyFight, *, is_full: bool
    ) -> None:
        self._game, self._rules, self._fight, self._is_full = game, rules, fight, is_full
        self._statuses = {each.id: status_of(game, rules, each) for each in fight.fighters}
        self._initiatives: dict[int, int] = {}
        seen = [each for each in fight.fighters if not each.hidden]
        self._names = [each.name for each in seen]
        self._sides = list(dict.fromkeys(each.side for each in seen))
        # The sides of the hidden come last, so that the marks are the same for every reader.
        sides = dict.fromkeys([HEROES, *self._sides, *(each.side for each in fight.fighters)])
        self._marks = dict(zip(sides, cycle(SIDE_MARKS), strict=False))

    def rows(self, fighters: Sequence[AnyFighter]) -> list[Value]:
        rows = [Restricted(self._row(each), each.visible_to) for each in fighters]
        return [*rows, *self._legend(), "" if self._names else say("tracker.empty")]

    def _legend(self) -> list[Value]:
        """Heroes and opponents need none."""
        if set(self._sides) <= {HEROES, OPPONENTS}:
            return []
        sides = self._sides[: len(SIDE_MARKS)]
        return packed("", (Joined((self._marks[each], side_name(each))) for each in sides), PUBLIC)

    def _row(self, who: AnyFighter) -> Value:
        if len(self._names) > MOST_LISTED and not who.hidden:  # So that 250 fit one message.
            return Joined((self._head(who, LONGEST_NAME), *self._effects(who)))
        target, aside = self._target_of(who), None
        if target and (target.hidden or target.id == who.secret_target):
            target, aside = None, indented(self._arrow(target, as_label=False))
        is_open = who.stats_visible_to == EVERYONE
        row = self._laid_out(who, target, with_numbers=is_open)
        if not self._is_full:  # The tracker is read by everyone alike.
            return row
        if not is_open:
            row = who.restrict(self._laid_out(who, target, with_numbers=True), row)
        return lines((row, Restricted(aside, GM_ONLY) if aside else ""))

    def _laid_out(self, who: AnyFighter, target: AnyFighter | None, *, with_numbers: bool) -> Value:
        status = self._statuses[who.id]
        reader = Viewer(is_gm=True) if with_numbers else PUBLIC
        health, more = self._numbers(status) if with_numbers else (self._words(who, status), [])
        if is_gone(who) and not self._is_full:
            health, more = "", []
        head, leading = self._first_line(who, health, target, reader)
        hidden = say("tracker.hidden") if who.hidden else ""
        further = [hidden, *status.conditions, *more, *self._effects(who)]
        if len(leading) == 1 and not any(each != "" for each in further):  # It is known to fit.
            return Joined((head, *leading))
        rows = packed(head, [*leading, *further], reader)
        has_room = who.hidden or len(self._names) <= MOST_IN_DETAIL
        return lines(rows if has_room else rows[:1])

    def _first_line(
        self, who: AnyFighter, health: Value, target: AnyFighter | None, reader: Viewer
    ) -> tuple[Value, list[Value]]:
        """The head and what follows it, abridged no more than is needed to fit one line."""
        for longest, as_label in () if self._is_full else _ABRIDGEMENTS:
            head = self._head(who, longest)
            rest = Joined((health, self._arrow(target, as_label=as_label)))
            if width(Joined((head, rest)), reader) <= LINE_WIDTH:
                return head, [rest]
        return self._head(who, LONGEST_NAME), [health, self._arrow(target, as_label=False)]

    def _head(self, who: AnyFighter, longest: int) -> Value:
        """Side, initiative and bar come first and have one width, so that they form columns."""
        status = self._statuses[who.id]
        if who is self._fight.active:
            key = "active"
        elif status.is_out:
            key = "out"
        else:
            key = "waiting"
        if who.id not in self._initiatives:
            self._initiatives[who.id] = self._game.turns.initiative(self._rules, who)
        initiative = self._game.turns.initiative_sign(who) or str(self._initiatives[who.id])
        return Joined(
            (
                self._marks[who.side],
                say("tracker.initiative", ini=initiative.rjust(2, "\N{FIGURE SPACE}")),
                health_bar(who, status),
                say(f"tracker.{key}", name=shortened(who.name, longest, self._names)),
            )
        )

    def _numbers(self, status: Status) -> tuple[Value, list[Value]]:
        """Its health, and the rest. At a glance, another track counts only once it is drawn on."""
        if self._is_full or not status.tracks:
            health, *others = track_texts(status.tracks) or [""]
            return health, [*others, *status.numbers]
        (_, points), *tracks = status.tracks
        bare = say("tracker.points", now=points.now, full=points.full)
        is_plain = points.full and not isinstance(points, Boxes)
        health = bare if is_plain else dots(track_texts(status.tracks[:1]))
        used = track_texts(track for track in tracks if track[1].now != track[1].full)
        return health, [*used, *status.numbers]

    def _words(self, who: AnyFighter, status: Status) -> Value:
        """At a glance, the bar says the same."""
        is_news = self._is_full and in_words(status) != "unhurt" and not is_gone(who)
        return health_word(status) if is_news else ""

    def _effects(self, who: AnyFighter) -> list[Value]:
        if len(self._names) > MOST_IN_DETAIL:
            return ["✦" if who.effects else ""]
        named = [Joined(("✦", effects.summary(each))) for each in who.effects[:MOST_EFFECTS_SHOWN]]
        return [*named, "…" if len(who.effects) > MOST_EFFECTS_SHOWN else ""]

    def _target_of(self, who: AnyFighter) -> AnyFighter | None:
        """Whom it fights, while both stand. An ally whom it has just healed is no such one."""
        target = self._fight.fighter(who.last_target)
        if target is None or self._statuses[who.id].is_down or self._statuses[target.id].is_down:
            return None
        return target if target.side != who.side or len(self._sides) == 1 else None

    def _arrow(self, target: AnyFighter | None, *, as_label: bool) -> Value:
        if target is None:
            return ""
        if as_label:
            return say("tracker.target", name=self._labels[target.name].replace(" ", ""))
        return say("tracker.target", name=shortened(target.name, LONGEST_TARGET, self._names))

    @cached_property
    def _labels(self) -> dict[str, str]:
        return dict(zip(self._names, labels(self._names), strict=True))


def side_name(side: str) -> Value:
    return say(f"side.{side}") if side in (HEROES, OPPONENTS) else side


def fighter_lines(game: AnyGame, rules: ChannelRules, fighter: AnyFighter) -> list[Value]:
    status = status_of(game, rules, fighter)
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
        *(_effect_line(game, fighter, effect) for effect in fighter.effects),
    ]


def _effect_line(game: AnyGame, bearer: AnyFighter, effect: Effect) -> Value:
    numbers = effects.numbers(game, effect, bearer.stats_visible_to)
    return Joined(("✦", dots((effects.summary(effect), numbers))))
