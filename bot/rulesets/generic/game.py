"""The smallest game there is, and so the one to read first.

A game is what a fighter stores (`Stats`) and a few parts: its sheet, its health and its turns.
Nothing here says who may see what: the report keeps hidden fighters and the GM's numbers secret.
"""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta, field

from bot.arguments import DICE, NAME, Number, Word, fold
from bot.combat.context import RuleContext
from bot.combat.fields import Family, stat, track
from bot.combat.fight import Fight, Fighter
from bot.combat.game import Game
from bot.combat.health import report_health
from bot.combat.lasting import Lasting, count, points
from bot.combat.parts import (
    NO_SCENE,
    DamageArgs,
    HealthRules,
    Nothing,
    SheetRules,
    Status,
    TurnRules,
)
from bot.combat.rules import ChannelRules, Setting
from bot.combat.state import Amount, State, Track
from bot.dice import roll
from bot.rulesets.generic.wording import say
from bot.wording import Refusal, Value

MOST_COUNTERS = 20

INITIATIVE_DICE = Setting(say, "generic.ini-würfel generic.ini-dice", DICE, "1d20", assumed=True)


class Stats(State):
    """What a sheet and a fighter store."""

    hit_points: Track = field(default_factory=Track)
    initiative_bonus: Amount = 0
    counters: Annotated[dict[str, Amount], Meta(max_length=MOST_COUNTERS)] = {}


GenericFight = Fight[Stats, Nothing, Nothing]
GenericFighter = Fighter[Stats]


def _set_counter(stats: Stats, name: Word, value: int) -> None:
    """Set a counter, under the spelling that it already has."""
    known = {fold(each): each for each in stats.counters}
    stats.counters[known.get(fold(name.text), NAME.read(name))] = value
    if len(stats.counters) > MOST_COUNTERS:
        raise Refusal(say("too_many_counters", most=MOST_COUNTERS), name)


class GenericSheet(SheetRules[Stats]):
    """The values that can be typed, and those that a fight hands back to the sheet."""

    stats = Stats
    fields = [
        *track("lp hp tp", "hit_points"),
        stat("inibonus", Number(-99, 99), "initiative_bonus"),
        Family("zähler counter", Number(-99_999, 99_999), lambda s: s.counters, _set_counter),
    ]

    def describe(self, rules: ChannelRules, stats: Stats) -> Sequence[Value]:
        return [say("bonus", bonus=stats.initiative_bonus)] if stats.initiative_bonus else []

    def lasting(self, rules: ChannelRules, stats: Stats) -> Iterator[Lasting]:
        yield points("hp", stats, "hit_points")
        yield count("counters", stats, "counters", lowest=None)


class GenericHealth(HealthRules[Stats]):
    """What the tracker shows, and what `/fight hit` and `/fight heal` do."""

    def status(self, rules: ChannelRules, stats: Stats) -> Status:
        hit_points = stats.hit_points
        counters = [say("counter", name=name, value=n) for name, n in stats.counters.items()]
        is_down = hit_points.now <= 0 < hit_points.full
        return Status(tracks=[(say("hp"), hit_points)], numbers=counters, is_down=is_down)

    def hit(
        self,
        ctx: RuleContext,
        fight: GenericFight,
        victim: GenericFighter,
        amount: int,
        args: DamageArgs,
    ) -> None:
        if victim.stats.hit_points.full:
            victim.stats.hit_points.now -= amount
        else:
            ctx.report.warn(say("no_hit_points", who=victim), audience=victim.stats_visible_to)
        self._report_hit_points(ctx, victim)

    def heal(
        self,
        ctx: RuleContext,
        fight: GenericFight,
        patient: GenericFighter,
        amount: int,
        args: DamageArgs,
    ) -> None:
        patient.stats.hit_points.restore(amount)
        self._report_hit_points(ctx, patient)

    def _report_hit_points(self, ctx: RuleContext, fighter: GenericFighter) -> None:
        report_health(ctx.report, fighter, self.status(ctx.rules, fighter.stats))
        ctx.report.fact(hp=fighter.stats.hit_points.now)


class GenericTurns(TurnRules[Stats]):
    """Initiative is one roll plus a bonus. The shared turn order does the rest."""

    def roll_initiative(
        self, ctx: RuleContext, fight: GenericFight, fighter: GenericFighter
    ) -> None:
        dice, bonus = ctx.dice_of(fighter), fighter.stats.initiative_bonus
        rolled = roll(ctx.rules.get(INITIATIVE_DICE), dice, purpose=f"initiative {fighter.id}")
        fighter.base_initiative = rolled.total + bonus
        ctx.report.working(say("initiative", dice=rolled.workings, bonus=bonus))


GAME = Game(
    id="generic",
    title=say("title"),
    sheet=GenericSheet(),
    health=GenericHealth(),
    turns=GenericTurns(),
    scene=NO_SCENE,
)
