"""`/mech air`: how a fighter flies in this round."""

from bot.combat.checks import about
from bot.combat.modifiers import first_given
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior.arguments import FlightArgs
from bot.rulesets.mechwarrior.battle import COMPLEX_ACTION, SIMPLE_ACTION, require_able
from bot.rulesets.mechwarrior.commands.actors import actor_of, battle_for
from bot.rulesets.mechwarrior.figures import figure
from bot.rulesets.mechwarrior.rules import FLIGHT_MODES
from bot.rulesets.mechwarrior.state import Mode, UnitKind
from bot.rulesets.mechwarrior.wording import say
from bot.wording import commas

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
