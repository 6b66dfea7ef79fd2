"""`/mech crit` and `/mech motive`: rolling on a damage table by hand."""

from functools import partial
from typing import Any

from bot.arguments import Arguments, Number, flag, modifiers, option, positional
from bot.combat.checks import Check
from bot.dice import Dice
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.acting import actor_of, battle_for, nobody
from bot.rulesets.mechwarrior.battle import Combatant, about
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.harm import criticals, mechs, vehicles
from bot.rulesets.mechwarrior.rules import CRITICAL_ROLL
from bot.rulesets.mechwarrior.state import Kind, MotiveHit, Side
from bot.rulesets.mechwarrior.units import anatomy
from bot.rulesets.mechwarrior.units.values import DRIVE
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal


def _victim(ctx: CommandContext) -> Combatant:
    """Only its player or the GM may hurt a fighter by hand."""
    if target := ctx.fighters.target(GAME):
        ctx.rights.require_control(target)
    return target or nobody()


class Critical(Arguments):
    internal = positional("intern internal", Number(0, 999), help="internal_damage")
    location = option("zone location", anatomy.LOCATION, help="hit_location")
    part = option("teil part", anatomy.PART, help="part_struck")
    glancing = flag("streifschuss glancing")
    change = modifiers(help="on_the_dice")


def _critical_roll(ctx: CommandContext, args: Critical) -> criticals.CriticalRoll:
    roll = criticals.critical_roll(ctx.rules, args.internal or 0, glancing=args.glancing)
    changes = (*roll.modifiers, *checks.typed_modifiers(args.change))
    return criticals.CriticalRoll(changes, roll.rows)


def _name_of(row: criticals.CriticalRow) -> str:
    return "torn_off" if row.tears_off else "critical" if row.hits else "none"


@command("mech crit", Critical)
def critical(ctx: CommandContext, args: Critical) -> None:
    victim = _victim(ctx)
    unit, is_mech = victim.stats.unit, victim.stats.unit.kind is Kind.MECH
    if is_mech != (args.location is not None) or (args.part and not is_mech):
        raise Refusal(say("critical.needs_both"))
    with battle_for(ctx, victim) as battle, battle.around(victim):
        row = criticals.roll_critical(battle, victim, _critical_roll(ctx, args))
        result = say("outcome.torn_off") if row.tears_off else say("critical.count", hits=row.hits)
        ctx.report.lead(about(victim, result), "critical" if row.hits else "neutral")
        ctx.report.public_fact(outcome=_name_of(row), criticals=row.hits)
        if args.location:
            anatomy.require_location(unit, args.location)
            mechs.suffer_criticals(battle, victim, args.location, row, args.part)


def _critical_outcome(roll: criticals.CriticalRoll, dice: Dice) -> str:
    return _name_of(roll.decide(dice)[1])


@critical.odds
def critical_odds(ctx: CommandContext, args: Critical) -> Check[Any]:
    outcome = partial(_critical_outcome, _critical_roll(ctx, args))
    labels = checks.labels("torn_off", "critical", "none")
    return Check(CRITICAL_ROLL.help("title"), outcome, labels)


class Motive(Arguments):
    drive = positional("antrieb drive", DRIVE)
    side = option("seite side", anatomy.SIDE, Side.FRONT)
    change = modifiers(help="on_the_dice")


def _motive(ctx: CommandContext, args: Motive) -> tuple[Combatant, vehicles.MotiveRoll]:
    actor = actor_of(ctx)
    if actor.stats.unit.kind is not Kind.VEHICLE:
        if args.drive is None:
            raise Refusal(say("motive.which_drive"))
        actor = nobody()
    drive = args.drive or actor.stats.unit.drive
    return actor, vehicles.motive_roll(ctx.rules, drive, args.side, args.change)


@command("mech motive", Motive)
def motive(ctx: CommandContext, args: Motive) -> None:
    vehicle, roll = _motive(ctx, args)
    with battle_for(ctx, vehicle) as battle, battle.around(vehicle):
        level = vehicles.suffer_motive(battle, vehicle, roll)
        ctx.report.lead(about(vehicle, say(f"motive.{level}")))
        ctx.report.public_fact(outcome=level.value)


@motive.odds
def motive_odds(ctx: CommandContext, args: Motive) -> Check[Any]:
    labels = {level.value: say(f"motive.{level}") for level in MotiveHit}
    return Check(say("motive.button"), _motive(ctx, args)[1].outcome, labels)
