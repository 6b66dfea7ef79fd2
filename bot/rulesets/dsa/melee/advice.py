"""Which Wuchtschlag or Finte promises most. The stages of an exchange are enumerated apart."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import cache, partial

from msgspec import structs

from bot.arguments.kinds import localised
from bot.combat.context import RuleContext
from bot.combat.report import Report
from bot.combat.rules import ChannelRules
from bot.dice import Dice
from bot.dice.odds import distribution
from bot.rulesets.dsa.body import health, injury, wounds
from bot.rulesets.dsa.melee import attack, deciding, exchange
from bot.rulesets.dsa.melee.damage import DamageCheck, damage_total
from bot.rulesets.dsa.melee.deciding import HALVING_QUALITIES, AttackCheck, DefenceCheck
from bot.rulesets.dsa.melee.manoeuvres import Attacking
from bot.rulesets.dsa.melee.verdict import Plan
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import Combatant, Damage, Manoeuvre, Quality, Zone
from bot.rulesets.dsa.wording import say
from bot.wording import Audience, Joined, Refusal, Restricted, Value

MOST_ANNOUNCED = 12
SECONDS_A_STAGE = 0.05


@dataclass(frozen=True)
class Candidate:
    power: int
    feint: int
    check: AttackCheck
    #: For each quality.
    damages: dict[Quality, DamageCheck]


@dataclass(frozen=True)
class Study:
    """The first candidate has no Ansage."""

    candidates: Sequence[Candidate]
    defence: DefenceCheck | None
    #: The RS that a blow meets, once for each face of the zone die.
    armour: Sequence[int]
    rules: ChannelRules
    audience: Audience


def prepare(
    ctx: RuleContext, at: Situation, args: Attacking
) -> Callable[[], Sequence[Value]] | None:
    target = at.opponent
    if target is None or args.manoeuvre not in (None, Manoeuvre.PLAIN):
        return None
    trial, plans = RuleContext(dice=ctx.dice, rules=ctx.rules, report=Report()), {}
    amounts = range(1, MOST_ANNOUNCED + 1)
    for power, feint in [(0, 0), *((n, 0) for n in amounts), *((0, n) for n in amounts)]:
        variant = copy(args)
        variant.power, variant.feint = power, feint
        with suppress(Refusal):
            plans[power, feint] = attack.prepare(trial, at, variant)
    if (plain := plans.get((0, 0))) is None or plain.strike.damage.dice is None:
        return None
    way = None
    if health.is_fit(target) and not plain.is_undefended:
        theirs = Situation(at.rules, at.fight, target, at.actor)
        way = exchange.best(exchange.ways(trial, theirs, plain.strike))
    study = Study(
        [_candidate(at.rules, *announced, plan) for announced, plan in plans.items()],
        DefenceCheck(way.plan.unpressed, way.plan.check.is_dodge) if way else None,
        _armour(at.rules, target, plain.strike.damage),
        ChannelRules(at.rules.layers, _no_tables),
        at.actor.stats_visible_to & target.stats_visible_to,
    )
    return partial(advise, study)


def _no_tables(name: str) -> None:
    """The worker asks only for switches and settings, and cannot reach the store."""


def _candidate(rules: ChannelRules, power: int, feint: int, plan: Plan) -> Candidate:
    damages = {
        q: DamageCheck.of(rules, structs.replace(plan.strike.damage, quality=q)) for q in Quality
    }
    return Candidate(power, feint, plan.check, damages)


def _armour(rules: ChannelRules, target: Combatant, damage: Damage) -> list[int]:
    zones = [damage.zone] if damage.zone else [wounds.zone_at(rules, n) for n in range(1, 21)]
    return [
        injury.armour_of(target, z)
        for z in (zones if rules.get(wounds.USES_ZONES) else [Zone.BODY])
    ]


def _hit(check: AttackCheck, dice: Dice) -> tuple[Quality, int] | None:
    result = deciding.decide_attack(check, dice)
    return (result.quality, result.feint) if result.outcome == "hit" else None


def expected_sp(study: Study) -> list[float]:
    """For each candidate."""

    @cache
    def gets_through(feint: int, halved: bool) -> float:
        if study.defence is None:
            return 1.0
        against = deciding.under_pressure(study.rules, study.defence.against, feint, halved)
        check = DefenceCheck(against, study.defence.is_dodge)
        odds = distribution(partial(deciding.defence_outcome, check)).p
        return odds.get("failed", 0) + odds.get("fumble", 0)

    known: dict[tuple[int, Quality], float] = {}

    def mean_sp(candidate: Candidate, quality: Quality) -> float:
        if (key := (candidate.power, quality)) not in known:
            odds = distribution(
                partial(damage_total, candidate.damages[quality]), SECONDS_A_STAGE
            ).p
            sp = sum(p * max(0, tp - rs) for tp, p in odds.items() for rs in study.armour)
            known[key] = sp / len(study.armour)
        return known[key]

    return [
        sum(
            p * gets_through(hit[1], hit[0] in HALVING_QUALITIES) * mean_sp(candidate, hit[0])
            for hit, p in distribution(partial(_hit, candidate.check)).p.items()
            if hit
        )
        for candidate in study.candidates
    ]


def advise(study: Study) -> list[Value]:
    scored = list(zip(expected_sp(study), study.candidates, strict=True))
    lines: list[Value] = [say("advice.plain", sp=scored[0][0])]
    for kind in ("power", "feint"):
        if options := [(sp, getattr(each, kind)) for sp, each in scored if getattr(each, kind)]:
            sp, amount = max(options, key=lambda each: each[0])
            lines.append(say(f"advice.{kind}", amount=amount, sp=sp))
    best = max(scored, key=lambda each: round(each[0], 9))[1]
    option = Attacking.power if best.power else Attacking.feint
    choice = Joined((localised(option.names), best.power or best.feint), ":")
    lines.append(
        say("advice.best", choice=choice) if best.power or best.feint else say("advice.none")
    )
    return [Restricted(line, study.audience) for line in lines]
