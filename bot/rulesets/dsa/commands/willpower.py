"""`/dsa durchhalten`: Selbstbeherrschung against a new wound, or against the last few LE."""

from typing import Any

from bot.arguments import flag
from bot.combat.checks import Check
from bot.framework import CommandContext, command
from bot.rulesets.dsa.body import health, injury
from bot.rulesets.dsa.checks import talents
from bot.rulesets.dsa.commands.checks import Trying, check_forecast, talent_check
from bot.rulesets.dsa.commands.context import in_fight, played, situation
from bot.rulesets.dsa.rolls import harder
from bot.rulesets.dsa.situation import Situation, about
from bot.rulesets.dsa.state import Bout, FreshWounds
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal, Value

ON_THE_BRINK, PER_WOUND = 12, 4


class Enduring(Trying):
    against_wound = flag("wunde wound")


def _is_on_the_brink(at: Situation) -> bool:
    is_down = health.vigour(at.stats) is health.Vigour.INCAPACITATED
    return is_down and at.stats.life.now <= health.BRINK


def _wounds_meant(ctx: CommandContext, at: Situation, args: Enduring) -> FreshWounds | None:
    """None if the check is against the last LE, which come first unless `wunde` is typed."""
    fresh = at.bout.fresh_wounds
    if not args.against_wound and (fresh is None or _is_on_the_brink(at)):
        return None
    if fresh is None or not at.stats.wounds.get(fresh.zone) or health.is_out(at.actor):
        raise Refusal(say("health.no_fresh_wound"))
    if not at.rules.get(injury.IGNORING):
        ctx.forbid(say("health.no_ignoring"))
    return fresh


def _check(at: Situation, args: Enduring, fresh: FreshWounds | None) -> talents.TalentCheck:
    step = harder(ON_THE_BRINK, say("vigour.incapacitated"))
    if fresh:
        step = harder(PER_WOUND * sum(at.stats.wounds.values()), say("why.wounds"))
    return talent_check(at, args, step, usual=injury.WILLPOWER)[1]


@command("dsa durchhalten", Enduring)
def hold_on(ctx: CommandContext, args: Enduring) -> None:
    _, at = in_fight(ctx)
    fresh = _wounds_meant(ctx, at, args)
    if fresh is None and not _is_on_the_brink(at):
        raise Refusal(say("health.not_on_the_brink"))
    check = _check(at, args, fresh)
    with played(ctx, at):
        result = talents.decide(check, ctx.dice_of(at.actor))
        if fresh:
            line: Value = _ignore(at.bout, fresh, passed=result.points > 0)
        else:
            at.bout.holding_on = result.points
            line = say("health.holds_on", rounds=at.actor.restrict(result.points))
            line = line if result.points else say("health.gives_in")
        ctx.report.lead(about(at.actor, line), "success" if result.points else "failure")
        talents.tell(ctx.report, at.actor, check, result)


def _ignore(bout: Bout, fresh: FreshWounds, *, passed: bool) -> Value:
    bout.fresh_wounds = None
    if not passed:
        return say("health.feels_wound")
    bout.ignored_wounds[fresh.zone] = bout.ignored_wounds.get(fresh.zone, 0) + fresh.count
    return say("health.ignores_wound", count=fresh.count)


@hold_on.odds
def _willpower_odds(ctx: CommandContext, args: Enduring) -> Check[Any]:
    at = situation(ctx)
    check = _check(at, args, _wounds_meant(ctx, at, args))
    return check_forecast(ctx, at, injury.WILLPOWER, check)
