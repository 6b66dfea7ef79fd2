"""`/tiriel defend`: a defence against an attack that was rolled elsewhere."""

from dataclasses import dataclass
from functools import partial

from bot.combat.checks import Check, about
from bot.combat.modifiers import Sum, first_given
from bot.combat.report import Tone
from bot.combat.typed_numbers import check_replaced
from bot.framework import CommandContext, command
from bot.rulesets.tiriel import exchange, hits, rolls
from bot.rulesets.tiriel.arguments import DefendArgs
from bot.rulesets.tiriel.exchange import OUTCOME_LABELS, Defence, DefenceNumbers, Outcome
from bot.rulesets.tiriel.game import GAME
from bot.rulesets.tiriel.rules import CRITICAL_HIT
from bot.rulesets.tiriel.state import DEFENCE, TirielFighter
from bot.rulesets.tiriel.wording import say
from bot.wording import Refusal

HEADLINES = {
    Outcome.LIGHT: say("defend.light"),
    Outcome.HEAVY: say("defend.heavy"),
    Outcome.CRITICAL: say("defend.critical"),
}


@dataclass(frozen=True, slots=True)
class PreparedDefence:
    check: Check[Defence]
    defender: TirielFighter | None
    value: Sum
    #: The attack's total, and whether it was a critical hit.
    against: int
    is_critical: bool


def prepare(ctx: CommandContext, args: DefendArgs) -> PreparedDefence:
    defender = ctx.fighters.actor(GAME)
    stored = defender.stats.defence if defender else None
    check_replaced(ctx.report, defender, args, "defence", stored)
    if (value := rolls.own_sum(defender, DEFENCE, args.defence, stored, args.bonuses)) is None:
        raise Refusal(say("defend.no_value"))
    is_critical = args.critical and ctx.rules.on(CRITICAL_HIT)
    if args.against is None and not is_critical:
        raise Refusal(say("defend.against_what"))
    numbers, against = DefenceNumbers.of(ctx.rules, value.total), args.against or 0
    check = Check(
        say("defend.title"),
        partial(exchange.decide_defence, numbers, against, is_critical),
        {outcome.value: OUTCOME_LABELS[outcome] for outcome in HEADLINES},
        value.audience,
    )
    return PreparedDefence(check, defender, value, against, is_critical)


@command("tiriel defend", DefendArgs, prepare=prepare)
def roll_defence(ctx: CommandContext, args: DefendArgs) -> None:
    prepared, report = prepare(ctx, args), ctx.report
    defence = prepared.check.decide(ctx.dice)
    defender, outcome = prepared.defender, defence.outcome
    tone: Tone = "success" if outcome is Outcome.LIGHT else "failure"
    report.lead(about(defender, HEADLINES[outcome]), tone, outcome=outcome.value)
    rolls.report_defence(ctx, prepared.value, defence, prepared.against, prepared.is_critical)
    if args.damage:
        armour = first_given(args.armour, defender.stats.armour if defender else None) or 0
        hits.deal_damage(ctx, hits.Damage(args.damage, armour), outcome, defender)
    elif defender or args.armour is not None:
        report.add(say("damage.unknown"))
    hits.apply_consequences(ctx, ctx.fight.running(GAME), defender, outcome, defence)
