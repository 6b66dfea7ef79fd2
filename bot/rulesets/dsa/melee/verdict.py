"""Rolling a prepared blow or shot, telling it, and handing it to whoever it hits."""

from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field

from msgspec import structs

from bot.combat.buttons import Button, string_action
from bot.combat.context import RuleContext
from bot.combat.report import Tone
from bot.rulesets.dsa.kinds import ZONE_WORDS
from bot.rulesets.dsa.melee import crowd, distance, exchange, landing
from bot.rulesets.dsa.melee.deciding import AttackCheck, AttackResult, decide_attack
from bot.rulesets.dsa.rolls import report_cast
from bot.rulesets.dsa.rules import CRITICAL, FREE_FEINT, GOOD, LUCKY, STRAY
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import (
    Combat,
    Combatant,
    Damage,
    Item,
    Manoeuvre,
    Quality,
    Stray,
    Strike,
)
from bot.rulesets.dsa.wording import say
from bot.wording import Joined, Value

TONES: Mapping[str, Tone] = {
    "hit": "success",
    "stray": "mixed",
    "miss": "failure",
    "fumble": "fumble",
}
_QUALITY_RULES = {
    Quality.CRITICAL: CRITICAL,
    Quality.LUCKY: LUCKY,
    Quality.GOOD: GOOD,
    Quality.FEINT: FREE_FEINT,
}


@dataclass(frozen=True)
class Plan:
    check: AttackCheck
    #: As it stands before the die has given it a quality.
    strike: Strike
    #: Without any manoeuvre, for a stray hit.
    plain_damage: Damage
    item: Item
    crowd: crowd.Crowd
    notes: list[Value] = field(default_factory=list)
    is_undefended: bool = False


def roll(ctx: RuleContext, at: Situation, plan: Plan) -> AttackResult:
    report, seen = ctx.report, at.actor.stats_visible_to
    result = decide_attack(plan.check, ctx.dice_of(at.actor))
    is_critical = result.quality is Quality.CRITICAL
    tone = "critical" if is_critical else TONES[result.outcome]
    report.lead(at.headed(_headline(plan, result)), tone)
    report_cast(report, result.cast, plan.check.against, seen)
    if result.outcome == "stray":
        report.add(say("attack.only_crowd"), STRAY)
    elif result.outcome == "hit":
        _report_quality(ctx, plan, result)
    for note in plan.notes:
        report.add(note)
    report.public_fact(outcome=result.outcome, quality=result.quality.value, halved=result.halves)
    report.public_fact(feint=result.feint)
    report.fact(plan.check.against.audience, effective=plan.check.against.effective)
    return result


def _headline(plan: Plan, result: AttackResult) -> Value:
    if result.outcome == "stray":
        if plan.crowd.members:
            return say("attack.stray_named", who=plan.crowd.members[result.victim - 1])
        return say("attack.stray", number=result.victim, size=plan.crowd.size)
    key: str = (
        result.quality if result.quality in (Quality.CRITICAL, Quality.LUCKY) else result.outcome
    )
    if (kind := plan.strike.manoeuvre) is Manoeuvre.PLAIN:
        return say(f"attack.{key}")
    if kind in landing.DISTANCE_CHANGES and key in ("hit", "miss"):
        key = "succeeds" if key == "hit" else "fails"
    return say("attack.with", outcome=say(f"attack.{key}"), manoeuvre=say(f"manoeuvre.{kind}"))


def _report_quality(ctx: RuleContext, plan: Plan, result: AttackResult) -> None:
    rule = _QUALITY_RULES.get(result.quality)
    cited = [rule] if rule and ctx.rules.on(rule) else []
    parts: list[Value] = []
    if not plan.is_undefended:
        key = "quality.free_feint" if result.quality is Quality.FEINT else "quality.feint"
        parts += [say(key, feint=result.feint)] if result.feint else []
        parts += [say("quality.halved")] if result.halves else []
    if result.quality is Quality.CRITICAL or (result.quality is Quality.LUCKY and cited):
        parts.append(say(f"quality.{result.quality}"))
    if parts:
        ctx.report.add(Joined(tuple(parts), ", "), *cited)


def as_rolled(plan: Plan, result: AttackResult) -> Strike:
    if result.outcome == "stray":
        meant = plan.strike
        return Strike(meant.attacker, plan.plain_damage, meant.kind, weapon=meant.weapon)
    damage = structs.replace(plan.strike.damage, quality=result.quality)
    return structs.replace(plan.strike, damage=damage, feint=result.feint, halved=result.halves)


def deliver(
    ctx: RuleContext,
    at: Situation,
    plan: Plan,
    result: AttackResult,
    others: Sequence[Combatant],
    *,
    auto: bool,
) -> None:
    if result.outcome not in ("hit", "stray"):
        return
    strike, fight = as_rolled(plan, result), at.fight
    if fight is None or at.opponent is None:
        _offer_damage(ctx, strike)
        return
    victims = [at.opponent, *others]
    if result.outcome == "stray":
        if not plan.crowd.members and result.victim > 1:
            _ask_who(ctx, at, fight, strike)
            return
        victims = [(plan.crowd.members or victims)[result.victim - 1]]
        ctx.report.public_fact(victim=victims[0].name)
    for victim in victims:
        each = deepcopy(strike)
        if victim is not at.opponent and strike.kind == "melee":
            each.distance = distance.between(fight, at.actor, victim)
        with ctx.report.only_for(victim.visible_to):
            if plan.is_undefended and (
                victim is at.opponent or plan.strike.manoeuvre is Manoeuvre.PASSING
            ):
                landing.land(ctx, fight, victim, each)
            else:
                exchange.confront(ctx, fight, victim, each, by_itself=auto)


def _ask_who(ctx: RuleContext, at: Situation, fight: Combat, strike: Strike) -> None:
    question = fight.ask(at.actor if at.own_fight else None, Stray(strike))
    choices = tuple((each, string_action("dsa fehltreffer", each)) for each in crowd.bystanders(at))
    ctx.report.add(say("attack.who_is_it"))
    ctx.report.offer(Button(say("button.who_is_it"), choices=choices, question=question.id))


def _offer_damage(ctx: RuleContext, strike: Strike) -> None:
    """With no target to ask, the damage is one button away."""
    damage = strike.damage
    if damage.dice is None or strike.manoeuvre in (*landing.DISTANCE_CHANGES, Manoeuvre.TRIP):
        return
    words = [
        *{Quality.CRITICAL: ["kritisch"], Quality.LUCKY: ["glücklich"]}.get(damage.quality, []),
        *(["tpa"] if damage.stuns else []),
        *(["sp"] if damage.ignores_armour else []),
        *([ZONE_WORDS[damage.zone]] if damage.zone else []),
        *(["doppelt"] if damage.weapon_factor > 1 else []),
        *(["hammerschlag"] if damage.factor > 1 else []),
        *(f"{amount:+}" for amount in damage.bonuses.values() if amount),
    ]
    roll_damage = string_action("tp", *words, würfel=damage.dice)
    ctx.report.offer(Button(say("button.damage"), roll_damage, style="main", speaker_only=True))
