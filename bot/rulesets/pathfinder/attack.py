"""`/pf attack` and `/pf full`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce
from operator import and_

from bot.arguments.kinds import localised
from bot.calls import Call, Forecast
from bot.dice.odds import distribution
from bot.rulesets.pathfinder import attack_report, health
from bot.rulesets.pathfinder.attack_plan import Attack, Swing, choose_weapons, idle_options, plan
from bot.rulesets.pathfinder.attack_roll import Check, Outcome, Result, decide, outcome_of, overall
from bot.rulesets.pathfinder.book import book, say
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.health import Condition, condition
from bot.rulesets.pathfinder.sheet import Character
from bot.rulesets.pathfinder.turn import finish_action
from bot.rulesets.pathfinder.weapon_names import weapon_words
from bot.table.actors import audience_of, presence_of
from bot.table.report import Tone
from bot.wording import Audience, Refusal, Value, commas, dots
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


@book.command("pf attack", Attack, bare_targets_beside=weapon_words)
def attack(call: Call, args: Attack) -> None:
    _attack(call, args, full=False)


@book.command("pf full", Attack, bare_targets_beside=weapon_words)
def full_attack(call: Call, args: Attack) -> None:
    _attack(call, args, full=True)


def _plans(call: Call, args: Attack, actor: Character | None, *, full: bool) -> list[list[Swing]]:
    """The same attacks once for each target, so that nothing is refused after a die has fallen."""
    weapons = choose_weapons(call, args, actor, full=full)
    targets: Sequence[Character | None] = call.targets(GAME)
    targets = targets or [call.target(GAME, or_last=args.armor_class is None)]
    plans = [plan(call, args, actor, target, weapons) for target in targets]
    if len(plans) > len(plans[0]):
        raise Refusal(say("attack.too_many_targets"), args.targets[-1])
    return plans


def _attack(call: Call, args: Attack, *, full: bool) -> None:
    actor, report = call.actor(GAME), call.report
    before = health.begin_action(call, actor)
    plans = _plans(call, args, actor, full=full)
    planned = len(plans[0])
    if actor and planned > 1 and before is Condition.DISABLED:
        call.forbid(say("attack.staggered", who=actor), audience=actor.presence)
    struck = list(_strike_all(call, args, actor, plans))
    with report.only_for(_witnesses(actor, plans[0][0])):
        if planned == 1:
            _lead_one(call, actor, struck[0])
        else:
            _lead_several(call, actor, struck, planned)
        if idle := idle_options(args, plans[0]):
            report.warn(say("idle", options=commas(map(localised, idle))))
        if any(each.result.outcome is Outcome.OPEN for each in struck):
            report.add(say("attack.ac_missing"))
    finish_action(call, actor, before)


def _witnesses(actor: Character | None, swing: Swing) -> Audience:
    """Whoever sees the target learns that it is attacked, if only by "Someone"."""
    return presence_of(swing.target.fighter or actor)


def _strike_all(
    call: Call, args: Attack, actor: Character | None, plans: list[list[Swing]]
) -> Iterator[Struck]:
    """When a target falls, the remaining attacks go to the next one."""
    made, planned = 0, len(plans[0])
    for swings in plans:
        target = swings[0].target.fighter
        was_down = target is not None and health.is_down(call.rules, target)
        for swing in swings[made:]:
            made += 1
            yield _strike(call, args, actor, swing, is_one_of_several=planned > 1)
            now = condition(call.rules, target.stats) if target else Condition.READY
            if now is Condition.DEAD or (now.is_down and not was_down):
                break


def _strike(
    call: Call, args: Attack, actor: Character | None, swing: Swing, *, is_one_of_several: bool
) -> Struck:
    result = decide(swing.check, call.dice.seen_by(audience_of(actor)))
    report = call.report
    with report.only_for(_witnesses(actor, swing)):
        if is_one_of_several:
            outcome = attack_report.summary(actor, swing, result, None)
            report.add(say("attack.numbered", number=swing.check.number, outcome=outcome))
        attack_report.tell_roll(call, actor, swing, result)
        damage = attack_report.roll_damage(call, args, actor, swing, result)
    if damage is not None:
        attack_report.deal_damage(call, args, swing, result, damage)
    return Struck(swing, result, damage)


def _parties(actor: Character | None, swings: Sequence[Swing]) -> Value:
    targets = {f.id: f for swing in swings if (f := swing.target.fighter)}
    if not targets:
        return actor or ""
    return say("attack.parties", who=actor or "", whom=commas(targets.values()))


def _lead_one(call: Call, actor: Character | None, struck: Struck) -> None:
    swing, result, report = struck.swing, struck.result, call.report
    summary = attack_report.summary(actor, swing, result, struck.damage)
    report.lead(dots((summary, _parties(actor, [swing]))), TONES[result.outcome])
    report.fact(outcome=result.outcome.value)
    report.fact(audience_of(actor), die=result.roll.die, total=result.roll.total)
    report.fact(swing.target.audience, ac=swing.target.armor_class)
    if struck.damage is not None:
        report.fact(damage=struck.damage)
    if result.outcome is Outcome.ALLY and (ally := swing.allies[result.ally].fighter):
        report.fact(ally.presence, ally=ally.name)


def _lead_several(call: Call, actor: Character | None, struck: list[Struck], planned: int) -> None:
    report, outcomes = call.report, [each.result.outcome for each in struck]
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
    report.fact(outcome=overall(outcomes).value, hits=len(hits), damage=damage)
    report.fact(outcomes=[outcome.value for outcome in outcomes])
    report.fact(audience_of(actor), totals=[each.result.roll.total for each in struck])


@attack.odds
def attack_odds(call: Call, args: Attack) -> Forecast:
    return _forecast(call, args, full=False)


@full_attack.odds
def full_attack_odds(call: Call, args: Attack) -> Forecast:
    return _forecast(call, args, full=True)


def _forecast(call: Call, args: Attack, *, full: bool) -> Forecast:
    actor = call.actor(GAME)
    health.require_conscious(call, actor)
    swings = _plans(call, args, actor, full=full)[0]
    checks = [swing.check for swing in swings]
    if swings[0].target.base is None:
        raise Refusal(say("attack.odds_need_ac"))
    defenders = [each for swing in swings for each in (swing.target, *swing.allies)]
    audience = reduce(and_, (each.audience for each in defenders), audience_of(actor))
    possible = [*HITS, *([Outcome.ALLY] if any(c.strays for c in checks) else []), Outcome.MISS]
    labels = {outcome.value: say(f"outcome.{outcome}") for outcome in possible}
    title = dots((swings[0].weapon.title, _parties(actor, swings)))
    if len(checks) == 1:
        return Forecast(title, partial(outcome_of, checks), labels, audience)
    del labels[Outcome.CRITICAL]
    labels[Outcome.HIT] = say("outcome.any_hit")
    return Forecast(title, partial(outcome_of, checks), labels, audience, partial(_each, checks))


def _each(checks: Sequence[Check]) -> list[Value]:
    odds = (distribution(partial(outcome_of, [check])).p for check in checks)
    return [
        say("attack.chance", number=number, p=sum(p.get(hit, 0.0) for hit in HITS))
        for number, p in enumerate(odds, 1)
    ]


@attack.suggests
@full_attack.suggests
def _weapons_and_allies(call: Call) -> Iterator[str]:
    if actor := call.actor(GAME):
        yield from (quote(weapon.name) for weapon in actor.stats.weapons if weapon.name)
    for key in Attack.allies.names[:2]:
        yield from (f"{key}:{quote(name)}" for name in call.fighter_names())
