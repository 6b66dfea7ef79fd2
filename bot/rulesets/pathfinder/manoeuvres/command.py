"""`/pf manoeuvre`."""

from bot.combat.checks import die_sum, versus, worked_out
from bot.combat.secrecy import restricted, who_sees_stats
from bot.framework import CommandContext, command
from bot.rulesets.pathfinder import d20
from bot.rulesets.pathfinder.arguments import ManoeuvreArgs
from bot.rulesets.pathfinder.attack.report import report_concealment
from bot.rulesets.pathfinder.body import conditions
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.manoeuvres import grapple, results
from bot.rulesets.pathfinder.manoeuvres.kinds import MANOEUVRE, Manoeuvre, is_improved
from bot.rulesets.pathfinder.manoeuvres.prepare import PreparedManoeuvre, Result, prepare
from bot.rulesets.pathfinder.turn import actions, opportunities
from bot.rulesets.pathfinder.wording import say
from bot.wording import Restricted, dots


@command(
    "pf manoeuvre",
    ManoeuvreArgs,
    prepare=prepare,
    bare_targets_except=lambda ctx: MANOEUVRE.choices,
)
def roll_manoeuvre(ctx: CommandContext, args: ManoeuvreArgs) -> None:
    prepared, fight = prepare(ctx, args), ctx.fight.running(GAME)
    actor, target, chance = prepared.actor, prepared.target, prepared.chance
    before = actions.begin_action(ctx, actor)
    if fight and chance:
        actions.take_chance(ctx, fight, chance)
    elif not actions.take_attempt(ctx, actor, "manoeuvre") and _is_interrupted(ctx, args, prepared):
        return
    is_pinned = conditions.has(ctx.rules, actor, conditions.PINNED)
    if actor and is_pinned and args.manoeuvre is not Manoeuvre.ESCAPE:
        actions.warn_of(ctx, actor, conditions.PINNED)
    with ctx.report.acting(actor, target):
        result = prepared.check.decide(ctx.dice_of(actor))
        _report(ctx, prepared, result)
        if fight and actor and target:
            opportunities.engage(fight, actor, target)
            results.apply(ctx, args, fight, actor, target, result)
            if chance and result.succeeded and args.manoeuvre is Manoeuvre.TRIP:
                opportunities.stop_on_the_way(ctx, fight, target, chance)
            grapple.end_lapsed(ctx, fight)
        else:
            results.report_without_target(ctx, args.manoeuvre, result)
    if fight and actor and chance:
        opportunities.count(ctx, fight, actor)
        actions.pay_for_strain(ctx, actor, before)
    else:
        actions.finish_action(ctx, actor, before)


def _is_interrupted(ctx: CommandContext, args: ManoeuvreArgs, prepared: PreparedManoeuvre) -> bool:
    """Without the feat, the target strikes first."""
    fight, actor, target = ctx.fight.running(GAME), prepared.actor, prepared.target
    if not (fight and actor and target):
        return False
    kind = args.manoeuvre
    if args.safe or kind is Manoeuvre.ESCAPE or is_improved(actor.stats, kind):
        return False
    if fight.board_with(actor, target):
        may_strike = target in opportunities.threats(ctx.rules, fight, actor)
    else:
        may_strike = opportunities.may_attack(ctx.rules, fight, target, actor)
    if not (may_strike and opportunities.offer(ctx, fight, actor, "manoeuvre", [(target, None)])):
        return False
    ctx.report.lead(dots((kind.label, versus(actor, [target]))))
    actions.postpone(ctx, fight, actor, "manoeuvre", [target])
    return True


def _report(ctx: CommandContext, prepared: PreparedManoeuvre, result: Result) -> None:
    report, actor, roll = ctx.report, prepared.actor, result.roll
    audience = who_sees_stats(actor)
    verdict = say("outcome.success" if result.succeeded else "outcome.failure")
    if result.succeeded is None:
        verdict = say("manoeuvre.reaches", total=restricted(actor, roll.total))
    headline = say("named", name=prepared.kind.label, value=verdict)
    manner = say("opportunity.name") if prepared.chance else ""
    report.lead(
        dots((headline, versus(actor, [prepared.target]), manner)), d20.TONES[result.succeeded]
    )
    line = die_sum(report, 20, roll.die, prepared.test.modifiers, audience)
    if prepared.defence:
        defence = Restricted(worked_out(report, prepared.defence), prepared.audience, "?")
        line = say("manoeuvre.against", roll=line, cmd=defence)
    report.working(line, audience=audience)
    if prepared.is_certain:
        report.add(say("manoeuvre.certain"))
    elif roll.is_natural:
        report.add(say("d20.natural", die=roll.die))
    if result.concealment:
        report_concealment(ctx, result.concealment, prepared.miss_chance, audience)
    if result.succeeded is None:
        report.add(say("manoeuvre.cmd_missing"))
    report.public_fact(outcome=result.outcome)
    report.fact(audience, die=roll.die, total=roll.total)
    report.fact(prepared.audience, cmd=prepared.test.difficulty)
