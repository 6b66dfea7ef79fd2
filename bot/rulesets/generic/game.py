"""The smallest game there is, and so the one to read first.

A game is what a fighter stores (`state.py`) and a few parts: sheet, health, turns and controls.
Nothing here says who may see what: the report keeps hidden fighters and the GM's numbers secret.
"""

from collections.abc import Iterator, Sequence

from bot.arguments import DICE, Number
from bot.combat.context import RuleContext
from bot.combat.fields import named, stat, track
from bot.combat.game import Game
from bot.combat.health import report_health
from bot.combat.lasting import Lasting, count, points
from bot.combat.parts import NO_SCENE, DamageArgs, HealthRules, SheetRules, Status, TurnRules
from bot.combat.rules import ChannelRules, Setting
from bot.dice import notation, roll
from bot.rulesets.generic.controls import GenericControls, GenericMap
from bot.rulesets.generic.state import MOST_COUNTERS, GenericFight, GenericFighter, Stats
from bot.rulesets.generic.wording import say
from bot.wording import Value, dots

INITIATIVE_DICE = Setting(say, "generic.ini-würfel generic.ini-dice", DICE, "1d20", assumed=True)
TOO_MANY = say("too_many_counters", most=MOST_COUNTERS)


class GenericSheet(SheetRules[Stats]):
    """The values that can be typed, and those that a fight hands back to the sheet."""

    stats = Stats
    fields = [
        *track("lp hp tp", "hit_points"),
        stat("inibonus", Number(-99, 99), "initiative_bonus"),
        stat("angriff attack", DICE, "attack"),
        stat("schaden damage", DICE, "damage"),
        stat("abwehr defence defense", Number(-999, 999), "defence"),
        stat("tempo speed", Number(0, 999), "speed"),
        stat("reichweite reach", Number(1, 999), "reach"),
        named("zähler counter", Number(-99_999, 99_999), "counters", MOST_COUNTERS, TOO_MANY),
    ]

    def describe(self, rules: ChannelRules, stats: Stats) -> Sequence[Value]:
        values = (
            say("bonus", bonus=stats.initiative_bonus) if stats.initiative_bonus else "",
            say("sheet.attack", dice=notation(stats.attack)) if stats.attack else "",
            say("sheet.damage", dice=notation(stats.damage)) if stats.damage else "",
            "" if stats.defence is None else say("sheet.defence", value=stats.defence),
            "" if stats.speed is None else say("sheet.speed", cells=stats.speed),
            say("sheet.reach", cells=stats.reach) if stats.reach > 1 else "",
        )
        return [dots(values)] if any(values) else []

    def lasting(self, rules: ChannelRules, stats: Stats) -> Iterator[Lasting]:
        yield points("hp", stats, "hit_points")
        yield count("counters", stats, "counters", lowest=None)


class GenericHealth(HealthRules[Stats]):
    """What the tracker shows, and what `/fight hit` and `/fight heal` do."""

    def status(self, rules: ChannelRules, stats: Stats) -> Status:
        hit_points = stats.hit_points
        counters = [say("counter", name=name, value=n) for name, n in stats.counters.items()]
        return Status([(say("hp"), hit_points)], numbers=counters, is_down=hit_points.is_empty)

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
    controls=GenericControls(),
    map=GenericMap(),
    demo=[
        "/fight add Wolf count:2 hp:9 attack:1d20+3 damage:1d4 defence:11 speed:5",
        "/fight join Mara hp:30 attack:1d20+6 damage:1d8+3 defence:14 speed:4",
        "/map new square 9x6",
        "/map place Mara b3",
        "/map place Wolf g3",
    ],
)
