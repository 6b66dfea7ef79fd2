"""From full hit points to dead: the band below 0, damage, healing and strenuous actions.

Call what reports on a fighter within `report.acting(fighter)`.
"""

from enum import StrEnum

from bot.arguments import Choice
from bot.combat.checks import about
from bot.combat.context import RuleContext
from bot.combat.fight import HEROES
from bot.combat.health import health_of
from bot.combat.parts import Status
from bot.combat.rules import ChannelRules, Setting
from bot.rulesets.pathfinder.damage_types import POINTS
from bot.rulesets.pathfinder.rules import (
    DISABLED_BAND,
    DYING_BELOW_BAND,
    NO_STOP_AT_ZERO,
    STOP_AT_ZERO,
    STRAIN_COSTS_HP,
)
from bot.rulesets.pathfinder.sheet import CONSTITUTION, PathfinderFighter, Stats
from bot.rulesets.pathfinder.wording import say
from bot.wording import Value

USUAL_CONSTITUTION = Setting(
    say, "pf.ko pf.con", CONSTITUTION, 10, rule=DISABLED_BAND, assumed=True
)
STOP_FOR_ALL = Setting(
    say,
    "pf.stopp-für pf.stop-for",
    Choice({"alle all": True, "helden heroes": False}),
    True,
    rule=STOP_AT_ZERO,
)


class Condition(StrEnum):
    READY = "ready"
    DISABLED = "disabled"
    #: These two come from nonlethal damage.
    STAGGERED = "staggered"
    UNCONSCIOUS = "unconscious"
    DYING = "dying"
    STABLE = "stable"
    DEAD = "dead"

    @property
    def is_down(self) -> bool:
        return self not in (Condition.READY, Condition.DISABLED, Condition.STAGGERED)

    @property
    def label(self) -> Value:
        return say(f"condition.{self}")


def condition(rules: ChannelRules, stats: Stats) -> Condition:
    points = stats.hit_points
    constitution = stats.constitution or rules.peek(USUAL_CONSTITUTION)
    if points.full == 0 or points.now > stats.nonlethal:
        return Condition.READY
    if points.now > 0:
        return Condition.STAGGERED if points.now == stats.nonlethal else Condition.UNCONSCIOUS
    if points.now <= -constitution or stats.lacks_constitution:
        return Condition.DEAD
    if points.now >= (-(constitution // 2) if rules.on(DISABLED_BAND) else 0):
        return Condition.UNCONSCIOUS if stats.nonlethal else Condition.DISABLED
    return Condition.STABLE if stats.stable else Condition.DYING


def can_be_stable(rules: ChannelRules, stats: Stats) -> bool:
    return condition(rules, stats) in (Condition.DYING, Condition.STABLE, Condition.DEAD)


def is_down(rules: ChannelRules, fighter: PathfinderFighter) -> bool:
    """Whether it takes no more part in the fight, by its wounds or by its fate."""
    return fighter.fate is not None or condition(rules, fighter.stats).is_down


def status(rules: ChannelRules, stats: Stats) -> Status:
    now = condition(rules, stats)
    return Status(
        [(say("hp"), stats.hit_points)],
        conditions=[] if now is Condition.READY else [now.label],
        numbers=[
            *([say("temporary", points=stats.temporary)] if stats.temporary else []),
            *([say("nonlethal_taken", points=stats.nonlethal)] if stats.nonlethal else []),
        ],
        is_down=now.is_down,
        is_out=now is Condition.DEAD,
    )


def require_conscious(ctx: RuleContext, actor: PathfinderFighter | None) -> None:
    if actor and (now := condition(ctx.rules, actor.stats)).is_down:
        ctx.forbid(say("health.cannot_act", who=actor, condition=now.label))


def harm(
    ctx: RuleContext,
    victim: PathfinderFighter,
    amount: int,
    *,
    is_attack: bool,
    is_nonlethal: bool = False,
) -> None:
    """Deal the damage that `defences.suffer` has let through."""
    stats, report, audience = victim.stats, ctx.report, victim.stats_visible_to
    if is_nonlethal:
        amount = _beyond_nonlethal(ctx, victim, amount)
    if amount:
        stats.stable = False
    if absorbed := min(amount, stats.temporary):
        amount -= absorbed
        stats.temporary -= absorbed
        report.add(say("health.absorbed", points=absorbed, left=amount), audience=audience)
    lost = _up_to_the_stop(ctx, victim, amount, is_attack=is_attack)
    stats.hit_points.now -= lost
    report.fact(lost=lost)
    report_health(ctx, victim)


def _beyond_nonlethal(ctx: RuleContext, victim: PathfinderFighter, amount: int) -> int:
    """Count nonlethal damage up to the full hit points. The rest is lethal."""
    stats, audience = victim.stats, victim.stats_visible_to
    if stats.lacks_constitution:
        ctx.report.add(say("health.immune", energy=say("damage.nonlethal")), audience=audience)
        return 0
    most = min(stats.hit_points.full or POINTS.high, POINTS.high)
    counted = max(0, min(amount, most - stats.nonlethal))
    stats.nonlethal += counted
    ctx.report.fact(nonlethal=stats.nonlethal)
    if amount > counted:
        ctx.report.add(say("health.turns_lethal", points=amount - counted), audience=audience)
    return amount - counted


def _up_to_the_stop(
    ctx: RuleContext, victim: PathfinderFighter, amount: int, *, is_attack: bool
) -> int:
    """How much of `amount` is lost, given that an attack stops at 0 hit points."""
    rules, points = ctx.rules, victim.stats.hit_points
    is_hero = victim.side == HEROES or victim.owner is not None
    is_covered = rules.on(STOP_AT_ZERO) and (rules.get(STOP_FOR_ALL) or is_hero)
    if not (is_covered and points.full and amount > max(points.now, 0)):
        return amount
    if points.now <= 0:
        ctx.report.cite(NO_STOP_AT_ZERO, audience=victim.stats_visible_to)
    elif not is_attack:
        ctx.report.add(say("health.no_stop"), NO_STOP_AT_ZERO, audience=victim.stats_visible_to)
    else:
        line = say("health.stopped", spared=amount - points.now)
        ctx.report.add(line, STOP_AT_ZERO, audience=victim.stats_visible_to)
        return points.now
    return amount


def heal(ctx: RuleContext, patient: PathfinderFighter, amount: int) -> None:
    stats = patient.stats
    if condition(ctx.rules, stats) is Condition.DEAD:
        ctx.forbid(say("health.beyond_healing", who=patient))
    stats.hit_points.restore(amount)
    stats.nonlethal = max(0, stats.nonlethal - amount)
    stats.stable = (stats.stable or amount > 0) and can_be_stable(ctx.rules, stats)
    report_health(ctx, patient)


def strain(ctx: RuleContext, actor: PathfinderFighter) -> None:
    """What a standard or other strenuous action costs the disabled."""
    actor.stats.hit_points.now -= 1
    actor.stats.stable = False
    ctx.report.add(say("health.exerted", who=actor), STRAIN_COSTS_HP)
    _report_health_line(ctx, actor)
    ctx.report.fact(own_hp=actor.stats.hit_points.now)
    ctx.report.public_fact(own_state=condition(ctx.rules, actor.stats).value)


def report_health(ctx: RuleContext, fighter: PathfinderFighter) -> None:
    _report_health_line(ctx, fighter)
    ctx.report.fact(hp=fighter.stats.hit_points.now)
    ctx.report.public_fact(state=condition(ctx.rules, fighter.stats).value)


def _assumes_constitution(stats: Stats) -> bool:
    return stats.constitution is None and not stats.lacks_constitution


def _report_health_line(ctx: RuleContext, fighter: PathfinderFighter) -> None:
    rules, stats = ctx.rules, fighter.stats
    if stats.hit_points.full and stats.hit_points.now < 0 and _assumes_constitution(stats):
        rules.get(USUAL_CONSTITUTION)  # From here on it matters, so the reply owns up to it.
    by_condition = {Condition.DISABLED: [DISABLED_BAND], Condition.DYING: [DYING_BELOW_BAND]}
    cited = by_condition.get(condition(rules, stats), []) if rules.on(DISABLED_BAND) else []
    line = about(fighter, health_of(fighter, status(rules, stats)))
    ctx.report.result(line, *cited)
    if not stats.hit_points.full:
        ctx.report.warn(say("health.not_given", who=fighter), audience=fighter.stats_visible_to)
