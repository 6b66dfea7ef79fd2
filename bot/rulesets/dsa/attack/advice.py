"""Which Wuchtschlag or Finte promises most. The stages of an exchange are enumerated apart."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass
from functools import cache, partial

from msgspec import structs

from bot.arguments.kinds import localised
from bot.combat.context import RuleContext
from bot.combat.modifiers import Sum
from bot.combat.report import Report
from bot.combat.rules import ChannelRules
from bot.dice import Dice
from bot.dice.odds import distribution
from bot.rulesets.dsa.arguments import AttackArgs
from bot.rulesets.dsa.attack.decide import HALVING_QUALITIES, AttackTerms, decide_attack
from bot.rulesets.dsa.attack.prepare import Attack, prepare_attack
from bot.rulesets.dsa.body import health, injury, wounds
from bot.rulesets.dsa.defence.decide import decide_defence, under_pressure
from bot.rulesets.dsa.defence.options import Defences, best_defence
from bot.rulesets.dsa.melee.damage import DamageTerms, damage_total
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import Damage, DsaFighter, Manoeuvre, Quality, Zone
from bot.rulesets.dsa.wording import say
from bot.wording import Audience, Joined, Refusal, Restricted, Value

MOST_ANNOUNCED = 12
SECONDS_A_STAGE = 0.05


@dataclass(frozen=True)
class Candidate:
    power: int
    feint: int
    terms: AttackTerms
    #: For each quality.
    damages: dict[Quality, DamageTerms]


@dataclass(frozen=True)
class Comparison:
    """The attacks to compare, and what they meet. The first has no Ansage."""

    candidates: Sequence[Candidate]
    #: The best defence, before the attack's Finte and quality.
    defence: Sum | None
    is_dodge: bool
    #: The RS that a blow meets, once for each face of the zone die.
    armour: Sequence[int]
    rules: ChannelRules
    audience: Audience


def prepare_advice(
    ctx: RuleContext, situation: Situation, args: AttackArgs
) -> Callable[[], Sequence[Value]] | None:
    target = situation.opponent
    if target is None or args.manoeuvre not in (None, Manoeuvre.PLAIN):
        return None
    trial, plans = RuleContext(dice=ctx.dice, rules=ctx.rules, report=Report()), {}
    amounts = range(1, MOST_ANNOUNCED + 1)
    for power, feint in [(0, 0), *((n, 0) for n in amounts), *((0, n) for n in amounts)]:
        variant = copy(args)
        variant.power, variant.feint = power, feint
        with suppress(Refusal):
            plans[power, feint] = prepare_attack(trial, situation, variant)
    if (plain := plans.get((0, 0))) is None or plain.strike.damage.dice is None:
        return None
    best = None
    if health.is_fit(target) and not plain.is_undefended:
        theirs = Situation(ctx.rules, situation.fight, target, situation.actor)
        best = best_defence(Defences(theirs, plain.strike).affordable())
    comparison = Comparison(
        [_candidate(ctx.rules, *announced, attack) for announced, attack in plans.items()],
        best.defence.unpressed if best else None,
        best is not None and best.defence.item is None,
        _armour(ctx.rules, target, plain.strike.damage),
        ctx.rules.portable(),
        situation.actor.stats_visible_to & target.stats_visible_to,
    )
    return partial(advise, comparison)


def _candidate(rules: ChannelRules, power: int, feint: int, attack: Attack) -> Candidate:
    damages = {
        q: DamageTerms.of(rules, structs.replace(attack.strike.damage, quality=q)) for q in Quality
    }
    return Candidate(power, feint, attack.terms, damages)


def _armour(rules: ChannelRules, target: DsaFighter, damage: Damage) -> list[int]:
    if not rules.get(wounds.USES_ZONES):
        return [injury.armour_of(target, Zone.BODY)]
    zones = [damage.zone] if damage.zone else [wounds.zone_at(rules, n) for n in range(1, 21)]
    return [injury.armour_of(target, zone) for zone in zones]


def _hit(terms: AttackTerms, dice: Dice) -> tuple[Quality, int] | None:
    result = decide_attack(terms, dice)
    return (result.quality, result.feint) if result.outcome == "hit" else None


def expected_sp(comparison: Comparison) -> list[float]:
    """The mean SP of each candidate."""

    @cache
    def gets_through(feint: int, halved: bool) -> float:
        if comparison.defence is None:
            return 1.0
        against = under_pressure(comparison.rules, comparison.defence, feint, halved)
        decide = partial(decide_defence, against.total, comparison.is_dodge)
        return distribution(lambda dice: decide(dice).rolled.passed).p.get(False, 0)

    known: dict[tuple[int, Quality], float] = {}

    def mean_sp(candidate: Candidate, quality: Quality) -> float:
        if (key := (candidate.power, quality)) not in known:
            roll_damage = partial(damage_total, candidate.damages[quality])
            odds = distribution(roll_damage, SECONDS_A_STAGE).p
            sp = sum(p * max(0, tp - rs) for tp, p in odds.items() for rs in comparison.armour)
            known[key] = sp / len(comparison.armour)
        return known[key]

    return [
        sum(
            p * gets_through(hit[1], hit[0] in HALVING_QUALITIES) * mean_sp(candidate, hit[0])
            for hit, p in distribution(partial(_hit, candidate.terms)).p.items()
            if hit
        )
        for candidate in comparison.candidates
    ]


def advise(comparison: Comparison) -> list[Value]:
    scored = list(zip(expected_sp(comparison), comparison.candidates, strict=True))
    lines: list[Value] = [say("advice.plain", sp=scored[0][0])]
    for kind in ("power", "feint"):
        if options := [(sp, getattr(each, kind)) for sp, each in scored if getattr(each, kind)]:
            sp, amount = max(options, key=lambda each: each[0])
            lines.append(say(f"advice.{kind}", amount=amount, sp=sp))
    best = max(scored, key=lambda each: round(each[0], 9))[1]
    option = AttackArgs.power if best.power else AttackArgs.feint
    choice = Joined((localised(option.names), best.power or best.feint), ":")
    lines.append(
        say("advice.best", choice=choice) if best.power or best.feint else say("advice.none")
    )
    return [Restricted(line, comparison.audience) for line in lines]
