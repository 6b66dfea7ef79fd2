"""`/dsa durchhalten`: Selbstbeherrschung against a new wound, or against the last few LE."""

from bot.combat.checks import about
from bot.framework import CommandContext, command
from bot.rulesets.dsa.arguments import WillpowerArgs
from bot.rulesets.dsa.body import health, injury
from bot.rulesets.dsa.commands.check_steps import (
    PreparedTalent,
    prepare_talent,
    roll_talent,
    talent_terms,
)
from bot.rulesets.dsa.commands.context import in_fight, playing, situation_of
from bot.rulesets.dsa.rolls import harder
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import FreshWounds, Transient, Willpower
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal, Value

ON_THE_BRINK, PER_WOUND = 12, 4


def _wounds_meant(situation: Situation, args: WillpowerArgs) -> FreshWounds | None:
    """None if the check is against the last LE, which come first unless `wunde` is typed."""
    fresh = situation.transient.fresh_wounds
    if not args.against_wound and (fresh is None or health.is_on_the_brink(situation.stats)):
        return None
    if (
        fresh is None
        or not situation.stats.wounds.get(fresh.zone)
        or health.is_out(situation.actor)
    ):
        raise Refusal(say("health.no_fresh_wound"))
    return fresh


def _prepare(ctx: CommandContext, args: WillpowerArgs) -> PreparedTalent:
    situation = situation_of(ctx)
    step = harder(ON_THE_BRINK, say("vigour.incapacitated"))
    if _wounds_meant(situation, args):
        if not ctx.rules.get(injury.IGNORING):
            ctx.forbid(say("health.no_ignoring"))
        step = harder(PER_WOUND * sum(situation.stats.wounds.values()), say("why.wounds"))
    _, terms = talent_terms(situation, args, step, usual=health.WILLPOWER)
    return prepare_talent(ctx, situation, health.WILLPOWER, terms)


@command("dsa durchhalten", WillpowerArgs, prepare=_prepare)
def hold_on(ctx: CommandContext, args: WillpowerArgs) -> None:
    fight, situation = in_fight(ctx)
    fresh = _wounds_meant(situation, args)
    if fresh is None and not health.is_on_the_brink(situation.stats):
        raise Refusal(say("health.not_on_the_brink"))
    prepared = _prepare(ctx, args)
    answered = situation.actor.id, Willpower(against_wound=fresh is not None)
    fight.questions = [each for each in fight.questions if (each.fighter, each.detail) != answered]
    with playing(ctx, situation):
        result = roll_talent(ctx, prepared)
        if fresh:
            line: Value = _ignore(situation.transient, fresh, passed=result.points > 0)
        else:
            situation.transient.holding_on = result.points
            line = say("health.holds_on", rounds=situation.actor.restrict(result.points))
            line = line if result.points else say("health.gives_in")
        ctx.report.lead(about(situation.actor, line), "success" if result.points else "failure")


def _ignore(transient: Transient, fresh: FreshWounds, *, passed: bool) -> Value:
    transient.fresh_wounds = None
    if not passed:
        return say("health.feels_wound")
    transient.ignored_wounds[fresh.zone] = transient.ignored_wounds.get(fresh.zone, 0) + fresh.count
    return say("health.ignores_wound", count=fresh.count)
