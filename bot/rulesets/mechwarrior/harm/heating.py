"""`/mech heat`: booking heat by hand, and rolling what it does."""

from collections.abc import Sequence
from copy import deepcopy
from functools import partial
from typing import Any

from bot.arguments import Arguments, flag, modifiers, option, positional
from bot.combat.checks import Check
from bot.dice import Dice
from bot.dice.odds import distribution
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.acting import actor_of, battle_for
from bot.rulesets.mechwarrior.battle import Battle, Combatant, about
from bot.rulesets.mechwarrior.figures import band
from bot.rulesets.mechwarrior.harm import heat, injuries
from bot.rulesets.mechwarrior.state import Wound
from bot.rulesets.mechwarrior.units.values import HEAT
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal, Value


class Heating(Arguments):
    change = modifiers(help="heat_change")
    level = positional("hitze heat", HEAT, help="heat_level")
    cool = flag("kühlen cool")
    no_life_support = flag("ohne-lebenserhaltung no-life-support")
    ko_tn = option("ko-mw ko-tn", checks.TARGET_NUMBER)

    @property
    def life_support(self) -> bool | None:
        return not self.no_life_support if self.typed("no_life_support") else None

    @property
    def rolls_effects(self) -> bool:
        """A signed number alone only books heat."""
        return any(map(self.typed, ("level", "cool", "no_life_support", "ko_tn")))


def _book(ctx: CommandContext, args: Heating, actor: Combatant) -> None:
    if not actor.name and args.level is None:
        raise Refusal(say("heat.how_much"))
    if not heat.tracks_heat(actor.stats):
        raise Refusal(about(actor, say("heat.untracked")))
    now = actor.stats.now
    now.heat = now.heat if args.level is None else args.level
    heat.warm(actor.stats, sum(args.change))
    if args.cool:
        heat.cool(Battle.of(ctx, None), actor)


@command("mech heat", Heating)
def heating(ctx: CommandContext, args: Heating) -> None:
    actor, report = actor_of(ctx), ctx.report
    with battle_for(ctx, actor) as battle, battle.around(actor):
        _book(ctx, args, actor)
        level = actor.stats.now.heat
        report.lead(about(actor, say("sheet.heat", heat=actor.restrict(level))))
        effects, wound = heat.effects_at(ctx.rules, level), None
        if effects.walk or effects.to_hit:
            line = say("heat.effects", walk=effects.walk, to_hit=effects.to_hit)
            report.add(line, audience=actor.stats_visible_to)
        if args.rolls_effects:
            wound = heat.endure(battle, actor, life_support=args.life_support, tn=args.ko_tn)
        report.fact(actor.stats_visible_to, heat=level, outcome=wound.value if wound else "none")


def _wound(count: int, rows: Sequence[injuries.WoundRow], dice: Dice) -> str:
    return (
        band(rows, dice.throw(count, 6, "injury", explode=True).total).wound.value
        if count
        else "none"
    )


def _other_dangers(effects: heat.HeatRow) -> list[Value]:
    sums = distribution(lambda dice: dice.throw(2, 6, "heat").total).p
    return [
        say(f"heat.chance_of_{name}", p=sum(p for total, p in sums.items() if total < needed))
        for name, needed in (("shutdown", effects.shutdown), ("ammunition", effects.ammunition))
        if needed
    ]


@heating.odds
def heating_odds(ctx: CommandContext, args: Heating) -> Check[Any]:
    """How hard the heat strikes the pilot."""
    actor, rules = deepcopy(actor_of(ctx)), ctx.rules
    _book(ctx, args, actor)
    level, count = actor.stats.now.heat, heat.pilot_dice(rules, actor.stats, args.life_support)
    labels = {wound.value: say("heat.stuns_like", wound=say(f"wound.{wound}")) for wound in Wound}
    return Check(
        say("sheet.heat", heat=level),
        partial(_wound, count, rules.rows(injuries.WOUNDS)),
        labels if count else {"none": say("heat.harmless")},
        actor.stats_visible_to,
        partial(_other_dangers, heat.effects_at(rules, level)),
    )
