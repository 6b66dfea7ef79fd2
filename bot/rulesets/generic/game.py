"""The smallest game there is, and so the one to read first."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta, field

from bot.arguments import DICE, NAME, Number, Word, fold
from bot.combat.context import RuleContext
from bot.combat.fields import Family, stat, track
from bot.combat.fight import Fight, Fighter
from bot.combat.game import Game
from bot.combat.health import health_of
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
    hit_points: Track = field(default_factory=Track)
    initiative_bonus: Amount = 0
    counters: Annotated[dict[str, Amount], Meta(max_length=MOST_COUNTERS)] = {}


GenericFight = Fight[Stats, Nothing, Nothing]


def _set_counter(stats: Stats, name: Word, value: int) -> None:
    known = {fold(each): each for each in stats.counters}
    stats.counters[known.get(fold(name.text), NAME.read(name))] = value
    if len(stats.counters) > MOST_COUNTERS:
        raise Refusal(say("too_many_counters", most=MOST_COUNTERS), name)


class GenericSheet(SheetRules[Stats]):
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
    def status(self, rules: ChannelRules, stats: Stats) -> Status:
        hit_points = stats.hit_points
        counters = [say("counter", name=name, value=n) for name, n in stats.counters.items()]
        return Status(
            [(say("hp"), hit_points)], (), counters, is_down=hit_points.now <= 0 < hit_points.full
        )

    def hit(
        self,
        ctx: RuleContext,
        fight: GenericFight,
        victim: Fighter[Stats],
        amount: int,
        blow: DamageArgs,
    ) -> None:
        victim.stats.hit_points.now -= amount
        self._report_health(ctx, victim)

    def heal(
        self,
        ctx: RuleContext,
        fight: GenericFight,
        patient: Fighter[Stats],
        amount: int,
        blow: DamageArgs,
    ) -> None:
        patient.stats.hit_points.restore(amount)
        self._report_health(ctx, patient)

    def _report_health(self, ctx: RuleContext, fighter: Fighter[Stats]) -> None:
        health = health_of(fighter, self.status(ctx.rules, fighter.stats))
        ctx.report.add(say("health", who=fighter, health=health))
        ctx.report.fact(fighter.stats_visible_to, hp=fighter.stats.hit_points.now)


class GenericTurns(TurnRules[Stats]):
    def roll_initiative(
        self, ctx: RuleContext, fight: GenericFight, fighter: Fighter[Stats]
    ) -> None:
        dice, bonus = ctx.dice.seen_by(fighter.stats_visible_to), fighter.stats.initiative_bonus
        rolled = roll(ctx.rules.get(INITIATIVE_DICE), dice, purpose=f"initiative {fighter.id}")
        fighter.base_initiative = rolled.total + bonus
        line = say("initiative", dice=rolled.workings, bonus=bonus)
        ctx.report.working(line, audience=fighter.stats_visible_to)


GAME = Game(
    id="generic",
    title=say("title"),
    sheet=GenericSheet(),
    health=GenericHealth(),
    turns=GenericTurns(),
    scene=NO_SCENE,
)
