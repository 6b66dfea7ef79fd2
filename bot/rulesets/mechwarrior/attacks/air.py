"""`/mech bomb` and `/mech threshold`: bombing, and critical hits on a fighter with raw numbers."""

from functools import partial
from typing import Any

from bot.arguments import Arguments, Number, flag, option, required
from bot.combat.checks import Check
from bot.dice import Dice
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.acting import actor_of, battle_for, check_of, nobody, require_able
from bot.rulesets.mechwarrior.attacks import aiming
from bot.rulesets.mechwarrior.attacks.advice import forecast
from bot.rulesets.mechwarrior.attacks.landing import Salvo
from bot.rulesets.mechwarrior.attacks.strikes import Judge
from bot.rulesets.mechwarrior.battle import Battle, Combatant
from bot.rulesets.mechwarrior.figures import figure, modifier
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.harm import aircraft
from bot.rulesets.mechwarrior.harm.dealing import GROUP
from bot.rulesets.mechwarrior.questions import Manner, Strike
from bot.rulesets.mechwarrior.rules import BOMBING, GLANCING, THRESHOLDS
from bot.rulesets.mechwarrior.state import Kind, Side, Unit
from bot.rulesets.mechwarrior.units import anatomy
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal


class Bomb(checks.Checking):
    altitude = option("höhe altitude", Number(0, 99), help="own_altitude")
    damage = option("schaden damage", Number(1, 999), 0, help="bomb_damage")


def prepare(ctx: CommandContext, args: Bomb, actor: Combatant) -> aiming.Aim:
    require_able(ctx, actor)
    rules, target = ctx.rules, ctx.fighters.target(GAME)
    if args.altitude is None and not actor.stats.now.altitude:
        raise Refusal(say("air.needs_altitude"))
    levels = actor.stats.now.altitude if args.altitude is None else args.altitude
    changes = [modifier(rules, "altitude", BOMBING, levels)]
    check = check_of(ctx, args, actor, "gunnery", figure(rules, "bomb_tn"), changes, "attack")
    at_infantry = target is not None and target.stats.unit.kind is Kind.INFANTRY
    strike = Strike(Manner.BOMB, args.damage, group=GROUP, at_infantry=at_infantry)
    return aiming.Aim(check, Judge(rules.on(GLANCING)), strike, target)


@command("mech bomb", Bomb)
def bomb(ctx: CommandContext, args: Bomb) -> None:
    actor = actor_of(ctx)
    aim = prepare(ctx, args, actor)
    ctx.report.cite(BOMBING)
    with battle_for(ctx, actor) as battle, battle.between(actor, [aim.target]):
        salvo = Salvo(battle, actor, rolls_locations=bool(args.targets))
        salvo.strike(aim)
        salvo.conclude()
    aiming.mark_strafed(actor, aim.target)


@bomb.odds
def bomb_odds(ctx: CommandContext, args: Bomb) -> Check[Any]:
    return forecast(ctx.rules, [prepare(ctx, args, actor_of(ctx))])


class Threshold(Arguments):
    damage = required("schaden damage", Number(0, 999), help="weapon_damage")
    armor = option("panzerung armor armour", Number(0, 999), help="starting_armor")
    margin = option("spanne margin", Number(0, 99), 0)
    integrity = flag("si")
    capital = flag("schlachtschiff capital")
    side = option("seite side", anatomy.SIDE, Side.FRONT)
    location = option("zone location", anatomy.LOCATION, help="hit_location")


def _causes(ctx: CommandContext, args: Threshold) -> list[str]:
    if args.armor is None:
        raise Refusal(say("air.needs_armor"))
    if args.location:
        anatomy.require_location(Unit(Kind.AIRCRAFT), args.location)
        aircraft.require_reachable(ctx.rules, args.side, args.location)
    over = ["threshold"] * (args.damage > aircraft.threshold(args.armor))
    special = aircraft.special_causes(ctx.rules, args.margin, capital=args.capital)
    return [*over, *["integrity"] * args.integrity, *special]


@command("mech threshold", Threshold)
def threshold(ctx: CommandContext, args: Threshold) -> None:
    causes, battle, victim = _causes(ctx, args), Battle.of(ctx, None), nobody()
    limit = aircraft.threshold(args.armor or 0)
    ctx.report.add(say("air.threshold", limit=limit, count=len(causes)), THRESHOLDS)
    hits = sum(
        aircraft.check_critical(battle, victim, cause, None, args.side, args.location)
        for cause in causes
    )
    ctx.report.lead(say("critical.count", hits=hits), "critical" if hits else "neutral")
    ctx.report.public_fact(outcome="critical" if hits else "none", threshold=limit)
    ctx.report.public_fact(rolls=len(causes), criticals=hits)


def _any_confirmed(rolls: int, needed: int, dice: Dice) -> str:
    confirmed = (aircraft.confirm(dice, needed)[1] for _ in range(rolls))
    return "critical" if any(confirmed) else "none"


@threshold.odds
def threshold_odds(ctx: CommandContext, args: Threshold) -> Check[Any]:
    outcome = partial(_any_confirmed, len(_causes(ctx, args)), figure(ctx.rules, "air_crit_tn"))
    return Check(THRESHOLDS.help("title"), outcome, checks.labels("critical", "none"))
