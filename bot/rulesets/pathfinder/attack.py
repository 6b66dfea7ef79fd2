"""`/pf attack` and `/pf full`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from operator import and_
from typing import Any

from bot.arguments.kinds import localised
from bot.combat.checks import Check
from bot.combat.report import Tone
from bot.combat.secrecy import who_sees_stats
from bot.dice.odds import distribution
from bot.framework import CommandContext, command
from bot.rulesets.pathfinder import attack_report, health
from bot.rulesets.pathfinder.attack_plan import Attack, Swing, choose_weapons, idle_options, plan
from bot.rulesets.pathfinder.attack_roll import (
    AttackNumbers,
    Outcome,
    Result,
    decide,
    outcome_of,
    overall,
)
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.health import Condition, condition
from bot.rulesets.pathfinder.sheet import Character
from bot.rulesets.pathfinder.turn import finish_action
from bot.rulesets.pathfinder.weapon_names import weapon_words
from bot.rulesets.pathfinder.wording import say
from bot.wording import Refusal, Value, commas, dots
from grammar.command import quote

TONES: dict[Outcome, Tone] = {
    Outcome.CRITICAL: "critical",
    Outcome.HIT: "success",
    Outcome.ALLY: "fumble",
    Outcome.MISS: "failure",
    Outcome.OPEN: "neutral",
}
HITS = (Outcome.CRITICAL, Outcome.HIT)


@dataclass(frozen=True)
class Struck:
    swing: Swing
    result: Result
    damage: int | None


@command("pf attack", Attack, reserved_words=weapon_words)
def attack(ctx: CommandContext, args: Attack) -> None:
    _attack(ctx, args, full=False)


@command("pf full", Attack, reserved_words=weapon_words)
def full_attack(ctx: CommandContext, args: Attack) -> None:
    _attack(ctx, args, full=True)


def _plans(
    ctx: CommandContext, args: Attack, actor: Character | None, *, full: bool
) -> list[list[Swing]]:
    """The same attacks once for each target, so that nothing is refused after a die has fallen."""
    weapons = choose_weapons(ctx, args, actor, full=full)
    targets: Sequence[Character | None] = ctx.fighters.targets(GAME)
    targets = targets or [ctx.fighters.target(GAME, or_last=args.armor_class is None)]
    plans = [plan(ctx, args, actor, target, weapons) for target in targets]
    if len(plans) > len(plans[0]):
        raise Refusal(say("attack.too_many_targets"), args.targets[-1])
    return plans


def _attack(ctx: CommandContext, args: Attack, *, full: bool) -> None:
    actor, report = ctx.fighters.actor(GAME), ctx.report
    before = health.begin_action(ctx, actor)
    plans = _plans(ctx, args, actor, full=full)
    planned = len(plans[0])
    if actor and planned > 1 and before is Condition.DISABLED:
        ctx.forbid(say("attack.staggered", who=actor), audience=actor.visible_to)
    struck = list(_strike_all(ctx, args, actor, plans))
    with report.acting(actor, plans[0][0].target.fighter):
        if planned == 1:
            _lead_one(ctx, actor, struck[0])
        else:
            _lead_several(ctx, actor, struck, planned)
        if idle := idle_options(args, plans[0]):
            report.warn(say("idle", options=commas(map(localised, idle))))
        if any(each.result.outcome is Outcome.OPEN for each in struck):
            report.add(say("attack.ac_missing"))
    finish_action(ctx, actor, before)


def _strike_all(
    ctx: CommandContext, args: Attack, actor: Character | None, plans: list[list[Swing]]
) -> Iterator[Struck]:
    """When a target falls, the remaining attacks go to the next one."""
    made, planned = 0, len(plans[0])
    for swings in plans:
        target = swings[0].target.fighter
        was_down = target is not None and health.is_down(ctx.rules, target)
        for swing in swings[made:]:
            made += 1
            yield _strike(ctx, args, actor, swing, is_one_of_several=planned > 1)
            now = condition(ctx.rules, target.stats) if target else Condition.READY
            if now is Condition.DEAD or (now.is_down and not was_down):
                break


def _strike(
    ctx: CommandContext,
    args: Attack,
    actor: Character | None,
    swing: Swing,
    *,
    is_one_of_several: bool,
) -> Struck:
    result = decide(swing.check, ctx.dice.seen_by(who_sees_stats(actor)))
    report = ctx.report
    with report.acting(actor, swing.target.fighter):
        if is_one_of_several:
            outcome = attack_report.summary(actor, swing, result, None)
            report.add(say("attack.numbered", number=swing.check.number, outcome=outcome))
        attack_report.report_roll(ctx, actor, swing, result)
        damage = attack_report.roll_damage(ctx, args, actor, swing, result)
    if damage is not None:
        with report.acting(None):
            attack_report.deal_damage(ctx, args, swing, result, damage)
    return Struck(swing, result, damage)


def _parties(actor: Character | None, swings: Sequence[Swing]) -> Value:
    targets = {f.id: f for swing in swings if (f := swing.target.fighter)}
    if not targets:
        return actor or ""
    return say("attack.parties", who=actor or "", whom=commas(targets.values()))


def _lead_one(ctx: CommandContext, actor: Character | None, struck: Struck) -> None:
    swing, result, report = struck.swing, struck.result, ctx.report
    summary = attack_report.summary(actor, swing, result, struck.damage)
    report.lead(dots((summary, _parties(actor, [swing]))), TONES[result.outcome])
    report.public_fact(outcome=result.outcome.value)
    report.fact(who_sees_stats(actor), die=result.roll.die, total=result.roll.total)
    report.fact(swing.target.audience, ac=swing.target.armor_class)
    if struck.damage is not None:
        report.public_fact(damage=struck.damage)
    if result.outcome is Outcome.ALLY and (ally := swing.allies[result.ally].fighter):
        report.fact(ally.visible_to, ally=ally.name)


def _lead_several(
    ctx: CommandContext, actor: Character | None, struck: list[Struck], planned: int
) -> None:
    report, outcomes = ctx.report, [each.result.outcome for each in struck]
    hits = [each for each in struck if each.result.outcome in HITS]
    damage = sum(each.damage or 0 for each in hits)
    summary = say("attack.tally", hits=len(hits), attacks=len(struck))
    if Outcome.OPEN in outcomes:
        summary = say("attack.count", attacks=len(struck))
    elif damage:
        summary = say("attack.with_damage", outcome=summary, damage=damage)
    parties = _parties(actor, [each.swing for each in struck])
    report.lead(dots((summary, parties)), TONES[overall(outcomes)])
    if left := planned - len(struck):
        report.add(say("attack.left", attacks=left))
    report.public_fact(outcome=overall(outcomes).value, hits=len(hits), damage=damage)
    report.public_fact(outcomes=[outcome.value for outcome in outcomes])
    report.fact(who_sees_stats(actor), totals=[each.result.roll.total for each in struck])


@attack.odds
def attack_odds(ctx: CommandContext, args: Attack) -> Check[Any]:
    return _forecast(ctx, args, full=False)


@full_attack.odds
def full_attack_odds(ctx: CommandContext, args: Attack) -> Check[Any]:
    return _forecast(ctx, args, full=True)


def _forecast(ctx: CommandContext, args: Attack, *, full: bool) -> Check[Any]:
    actor = ctx.fighters.actor(GAME)
    health.require_conscious(ctx, actor)
    swings = _plans(ctx, args, actor, full=full)[0]
    checks = [swing.check for swing in swings]
    if swings[0].target.base is None:
        raise Refusal(say("attack.odds_need_ac"))
    defenders = [each for swing in swings for each in (swing.target, *swing.allies)]
    audience = reduce(and_, (each.audience for each in defenders), who_sees_stats(actor))
    possible = [*HITS, *([Outcome.ALLY] if any(c.strays for c in checks) else []), Outcome.MISS]
    labels = {outcome.value: say(f"outcome.{outcome}") for outcome in possible}
    title = dots((swings[0].weapon.title, _parties(actor, swings)))
    if len(checks) == 1:
        return Check(title, partial(outcome_of, checks), labels, audience)
    del labels[Outcome.CRITICAL]
    labels[Outcome.HIT] = say("outcome.any_hit")
    return Check(title, partial(outcome_of, checks), labels, audience, partial(_each, checks))


def _each(checks: Sequence[AttackNumbers]) -> list[Value]:
    odds = (distribution(partial(outcome_of, [check])).p for check in checks)
    return [
        say("attack.chance", number=number, p=sum(p.get(hit, 0.0) for hit in HITS))
        for number, p in enumerate(odds, 1)
    ]


@attack.suggests
@full_attack.suggests
def _weapons_and_allies(ctx: CommandContext) -> Iterator[str]:
    if actor := ctx.fighters.actor(GAME):
        yield from (quote(weapon.name) for weapon in actor.stats.weapons if weapon.name)
    for key in Attack.allies.names[:2]:
        yield from (f"{key}:{quote(name)}" for name in ctx.fighters.names())
