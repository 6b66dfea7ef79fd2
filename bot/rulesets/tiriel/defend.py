"""`/tiriel defend`: a defence against an attack that was rolled elsewhere."""

from functools import partial
from typing import Any

from bot.arguments import DICE, Arguments, Number, flag, modifiers, option, positional
from bot.combat.checks import Check
from bot.combat.secrecy import who_sees_stats
from bot.framework import CommandContext, command
from bot.rulesets.tiriel import exchange, sums
from bot.rulesets.tiriel.attack import LABELS
from bot.rulesets.tiriel.exchange import Guard, Outcome
from bot.rulesets.tiriel.game import GAME
from bot.rulesets.tiriel.rules import CRITICAL_HIT
from bot.rulesets.tiriel.state import ARMOUR, DEFENCE, VALUE, TirielFighter
from bot.rulesets.tiriel.sums import Damage, Sum
from bot.rulesets.tiriel.wording import say
from bot.wording import Joined, Refusal


class Defend(Arguments):
    defence = positional("abwehr defence defense", VALUE)
    bonuses = modifiers()
    against = option("gegen against", Number(-99, 999))
    critical = flag("kritisch critical")
    damage = option("schaden damage", DICE)
    armour = option("rs armour armor rüstung", ARMOUR)


def _sum(args: Defend, defender: TirielFighter | None) -> Sum:
    stored = defender.stats.defence if defender else None
    if (guard := sums.own_sum(defender, DEFENCE, args.defence, stored, args.bonuses)) is None:
        raise Refusal(say("defend.no_value"))
    return guard


def _threat(ctx: CommandContext, args: Defend) -> tuple[int, bool]:
    """The attack's total, and whether it was critical."""
    is_critical = args.critical and ctx.rules.on(CRITICAL_HIT)
    if args.against is None and not is_critical:
        raise Refusal(say("defend.against_what"))
    return args.against or 0, is_critical


@command("tiriel defend", Defend)
def defend(ctx: CommandContext, args: Defend) -> None:
    defender = ctx.fighters.actor(GAME)
    guard, (against, is_critical) = _sum(args, defender), _threat(ctx, args)
    defence = exchange.defend(Guard.of(ctx.rules, guard.bonus), against, is_critical, ctx.dice)
    outcome = defence.outcome
    headline = Joined((defender or "", say(f"defend.{outcome}")), ": ")
    ctx.report.lead(headline, "success" if outcome is Outcome.LIGHT else "failure")
    ctx.report.public_fact(outcome=outcome.value)
    sums.report_defence(ctx, guard, defence, against, is_critical)
    if args.damage:
        stored = defender.stats.armour if defender else 0
        armour = stored if args.armour is None else args.armour
        damage = Damage(args.damage, armour, taken_by=who_sees_stats(defender))
        sums.deal(ctx, damage, outcome, defender)
    elif defender or args.armour is not None:
        ctx.report.add(say("damage.unknown"))
    sums.follow_up(ctx, ctx.fight.running(GAME), defender, outcome, defence)


@defend.odds
def defend_odds(ctx: CommandContext, args: Defend) -> Check[Any]:
    guard = _sum(args, ctx.fighters.actor(GAME))
    outcome = partial(
        exchange.defence_outcome_of, Guard.of(ctx.rules, guard.bonus), *_threat(ctx, args)
    )
    labels = {each.value: LABELS[each] for each in (Outcome.LIGHT, Outcome.HEAVY, Outcome.CRITICAL)}
    return Check(say("defend.title"), outcome, labels, guard.audience)
