"""From full hit points to dead: the band below 0, damage, healing and strenuous actions."""

from enum import StrEnum

from bot.arguments import Choice
from bot.combat.context import RuleContext
from bot.combat.fight import HEROES
from bot.combat.health import health_of
from bot.combat.parts import Status
from bot.combat.rules import ChannelRules, Setting
from bot.rulesets.pathfinder.rules import BAND, BELOW_THE_BAND, EXERTION, NO_STOP, STOP_AT_ZERO
from bot.rulesets.pathfinder.sheet import CONSTITUTION, Character, Stats
from bot.rulesets.pathfinder.wording import say
from bot.wording import Value

USUAL_CONSTITUTION = Setting(say, "pf.ko pf.con", CONSTITUTION, 10, rule=BAND, assumed=True)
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
    DYING = "dying"
    STABLE = "stable"
    DEAD = "dead"

    @property
    def is_down(self) -> bool:
        return self not in (Condition.READY, Condition.DISABLED)

    @property
    def label(self) -> Value:
        return say(f"condition.{self}")


def condition(rules: ChannelRules, stats: Stats) -> Condition:
    points = stats.hit_points
    constitution = stats.constitution or rules.peek(USUAL_CONSTITUTION)
    if points.now > 0 or points.full == 0:
        return Condition.READY
    if points.now <= -constitution:
        return Condition.DEAD
    if points.now >= (-(constitution // 2) if rules.on(BAND) else 0):
        return Condition.DISABLED
    return Condition.STABLE if stats.stable else Condition.DYING


def is_down(rules: ChannelRules, fighter: Character) -> bool:
    return condition(rules, fighter.stats).is_down


def status(rules: ChannelRules, stats: Stats) -> Status:
    now = condition(rules, stats)
    return Status(
        [(say("hp"), stats.hit_points)],
        conditions=[] if now is Condition.READY else [now.label],
        numbers=[say("temporary", points=stats.temporary)] if stats.temporary else [],
        is_down=now.is_down,
        is_out=now is Condition.DEAD,
    )


def require_conscious(ctx: RuleContext, actor: Character | None) -> None:
    if actor and is_down(ctx.rules, actor):
        now = condition(ctx.rules, actor.stats)
        ctx.forbid(
            say("health.cannot_act", who=actor, condition=now.label), audience=actor.visible_to
        )


def harm(
    ctx: RuleContext,
    victim: Character,
    amount: int,
    *,
    is_attack: bool,
    reduction: int | None = None,
) -> None:
    """Unless `reduction` is given, the victim's damage reduction counts against attacks alone."""
    stats, report, audience = victim.stats, ctx.report, victim.stats_visible_to
    if reduction is None:
        reduction = stats.damage_reduction if is_attack else 0
    if reduced := min(amount, reduction):
        amount -= reduced
        report.add(say("health.reduced", points=reduced, left=amount), audience=audience)
    if amount:
        stats.stable = False
    if absorbed := min(amount, stats.temporary):
        amount -= absorbed
        stats.temporary -= absorbed
        report.add(say("health.absorbed", points=absorbed, left=amount), audience=audience)
    lost = _up_to_the_stop(ctx, victim, amount, is_attack=is_attack)
    stats.hit_points.now -= lost
    report.fact(audience, lost=lost)
    report_health(ctx, victim)


def _up_to_the_stop(ctx: RuleContext, victim: Character, amount: int, *, is_attack: bool) -> int:
    rules, points = ctx.rules, victim.stats.hit_points
    is_covered = rules.on(STOP_AT_ZERO) and (rules.get(STOP_FOR_ALL) or _is_hero(victim))
    if not (is_covered and points.full and amount > max(points.now, 0)):
        return amount
    if points.now <= 0:
        ctx.report.cite(NO_STOP, audience=victim.stats_visible_to)
    elif not is_attack:
        ctx.report.add(say("health.no_stop"), NO_STOP, audience=victim.stats_visible_to)
    else:
        line = say("health.stopped", spared=amount - points.now)
        ctx.report.add(line, STOP_AT_ZERO, audience=victim.stats_visible_to)
        return points.now
    return amount


def _is_hero(fighter: Character) -> bool:
    return fighter.side == HEROES or fighter.owner is not None


def heal(ctx: RuleContext, patient: Character, amount: int) -> None:
    stats = patient.stats
    if condition(ctx.rules, stats) is Condition.DEAD:
        ctx.forbid(say("health.beyond_healing", who=patient))
    stats.hit_points.restore(amount)
    stats.stable = (stats.stable or amount > 0) and is_down(ctx.rules, patient)
    report_health(ctx, patient)


def exert(ctx: RuleContext, actor: Character | None, before: Condition) -> None:
    """After a standard or other strenuous action that was begun in the condition `before`."""
    if actor is None or before is not Condition.DISABLED:
        return
    with ctx.report.only_for(actor.visible_to):
        actor.stats.hit_points.now -= 1
        actor.stats.stable = False
        ctx.report.add(say("health.exerted", who=actor), EXERTION)
        _add_health_line(ctx, actor)
        ctx.report.fact(actor.stats_visible_to, own_hp=actor.stats.hit_points.now)
        ctx.report.public_fact(own_state=condition(ctx.rules, actor.stats).value)


def begin_action(ctx: RuleContext, actor: Character | None) -> Condition:
    """Forbid it to the unconscious, and give the condition that `exert` asks for."""
    require_conscious(ctx, actor)
    return condition(ctx.rules, actor.stats) if actor else Condition.READY


def report_health(ctx: RuleContext, fighter: Character) -> None:
    _add_health_line(ctx, fighter)
    ctx.report.fact(fighter.stats_visible_to, hp=fighter.stats.hit_points.now)
    ctx.report.public_fact(state=condition(ctx.rules, fighter.stats).value)


def _add_health_line(ctx: RuleContext, fighter: Character) -> None:
    rules, stats = ctx.rules, fighter.stats
    if stats.hit_points.full and stats.hit_points.now < 0 and stats.constitution is None:
        rules.get(USUAL_CONSTITUTION)  # From here on it matters, so the reply owns up to it.
    by_condition = {Condition.DISABLED: [BAND], Condition.DYING: [BELOW_THE_BAND]}
    cited = by_condition.get(condition(rules, stats), []) if rules.on(BAND) else []
    line = say("named", name=fighter, value=health_of(fighter, status(rules, stats)))
    ctx.report.add(line, *cited)
    if not stats.hit_points.full:
        ctx.report.warn(say("health.not_given", who=fighter), audience=fighter.stats_visible_to)
