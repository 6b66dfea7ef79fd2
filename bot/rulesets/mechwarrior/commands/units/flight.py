"""`/mech air` and `/mech threshold`: how a fighter flies, and its critical hits by raw numbers."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.arguments import Arguments, Number, flag, option, required
from bot.combat.checks import Check, about
from bot.combat.modifiers import first_given
from bot.dice import Dice
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.arguments import FlightArgs
from bot.rulesets.mechwarrior.battle import (
    COMPLEX_ACTION,
    SIMPLE_ACTION,
    Battle,
    require_able,
    unnamed,
)
from bot.rulesets.mechwarrior.commands.actors import actor_of, battle_for
from bot.rulesets.mechwarrior.damage import aircraft
from bot.rulesets.mechwarrior.figures import figure
from bot.rulesets.mechwarrior.rules import AIR_THRESHOLDS, FLIGHT_MODES
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.state import Mode, Side, Unit, UnitKind
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal, commas

#: The mode that shots at it reckon with, and the action that it takes.
_FLIGHTS = {
    "normal": (Mode.RUN, 0),
    "thrust": (Mode.RUN, SIMPLE_ACTION),
    "evade": (Mode.EVADE, COMPLEX_ACTION),
}


@command("mech air", FlightArgs)
def fly(ctx: CommandContext, args: FlightArgs) -> None:
    actor, (mode, actions) = actor_of(ctx), _FLIGHTS[args.flight]
    require_able(ctx, actor)
    unit, now, actions = actor.stats.unit, actor.stats.now, actions + args.manoeuvre
    if unit.kind not in (UnitKind.AIRCRAFT, None):
        ctx.forbid(about(actor, say("air.only_aircraft")))
    with battle_for(ctx, actor) as battle:
        now.altitude = now.altitude if args.altitude is None else args.altitude
        height = say("sheet.altitude", altitude=now.altitude) if now.altitude else ""
        ctx.report.lead(about(actor, commas((say(f"flight.{args.flight}"), height))))
        line = say("air.flies", mode=say(f"mode.{mode}"), cost=say(f"actions.{actions}"))
        ctx.report.add(line, FLIGHT_MODES)
        ctx.report.public_fact(mode=mode.value, actions=actions)
        if (thrust := first_given(args.thrust, unit.walk or None)) is not None:
            thrust -= figure(ctx.rules, "evade_thrust") * (mode is Mode.EVADE)
            if thrust < 0:
                ctx.forbid(say("air.too_little_thrust"), FLIGHT_MODES)
            ctx.report.add(
                say("air.thrust_left", thrust=max(0, thrust)), audience=actor.stats_visible_to
            )
            ctx.report.fact(thrust=max(0, thrust))
        battle.spend(actor, actions)
        now.round.mode = mode if battle.fight_with(actor) else None


class ThresholdArgs(Arguments):
    damage = required("schaden damage", Number(0, 999), help="weapon_damage")
    armor = option("panzerung armor armour", Number(0, 999), help="starting_armor")
    margin = option("spanne margin", Number(0, 99), 0)
    integrity = flag("si")
    capital = flag("schlachtschiff capital")
    side = option("seite side", anatomy.SIDE, Side.FRONT)
    location = option("zone location", anatomy.LOCATION, help="hit_location")


@dataclass(frozen=True, slots=True)
class PreparedThreshold:
    #: Each calls for a critical roll.
    causes: Sequence[str]
    needed: int

    @property
    def check(self) -> Check[str]:
        return Check(AIR_THRESHOLDS.help("title"), self._decide, checks.labels("critical", "none"))

    def _decide(self, dice: Dice) -> str:
        confirmed = (aircraft.confirm(dice, self.needed)[1] for _ in self.causes)
        return "critical" if any(confirmed) else "none"


def prepare_threshold(ctx: CommandContext, args: ThresholdArgs) -> PreparedThreshold:
    if args.armor is None:
        raise Refusal(say("air.needs_armor"))
    if args.location:
        anatomy.require_location(Unit(UnitKind.AIRCRAFT), args.location)
        aircraft.require_reachable(ctx.rules, args.side, args.location)
    reasons = {
        "threshold": args.damage > aircraft.threshold(args.armor),
        "integrity": args.integrity,
    }
    causes = [cause for cause, holds in reasons.items() if holds]
    causes += aircraft.special_causes(ctx.rules, args.margin, capital=args.capital)
    return PreparedThreshold(causes, figure(ctx.rules, "air_crit_tn"))


@command("mech threshold", ThresholdArgs, prepare=prepare_threshold)
def threshold(ctx: CommandContext, args: ThresholdArgs) -> None:
    causes, battle, victim = prepare_threshold(ctx, args).causes, Battle.of(ctx, None), unnamed()
    limit = aircraft.threshold(args.armor or 0)
    ctx.report.add(say("air.threshold", limit=limit, count=len(causes)), AIR_THRESHOLDS)
    hits = sum(
        aircraft.check_critical(battle, victim, cause, None, args.side, args.location)
        for cause in causes
    )
    ctx.report.lead(say("critical.count", hits=hits), "critical" if hits else "neutral")
    ctx.report.public_fact(
        outcome="critical" if hits else "none", threshold=limit, rolls=len(causes), criticals=hits
    )
