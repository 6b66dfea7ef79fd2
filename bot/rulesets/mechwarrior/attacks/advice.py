"""The odds of attacks, with what a salvo or an overload brings on average."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial, reduce
from operator import and_
from statistics import fmean
from typing import Any

from msgspec import structs

from bot.combat.checks import Check
from bot.combat.modifiers import total
from bot.combat.rules import ChannelRules
from bot.dice import Dice
from bot.dice.odds import distribution
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.attacks import strikes
from bot.rulesets.mechwarrior.attacks.aiming import Aim
from bot.rulesets.mechwarrior.attacks.landing import strike_name
from bot.rulesets.mechwarrior.attacks.overload import EXPLOSION_WITH_EXTRA, Overload, overload_of
from bot.rulesets.mechwarrior.attacks.shots import Shot
from bot.rulesets.mechwarrior.figures import FIGURES
from bot.rulesets.mechwarrior.questions import Strike
from bot.rulesets.mechwarrior.rules import OVERLOAD
from bot.rulesets.mechwarrior.units.summary import times
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Value

_WAYS_ON_2D6 = (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)


def _portable(rules: ChannelRules) -> ChannelRules:
    """The worker has no database, so it gets rules that carry the tables it needs."""
    names = (FIGURES.name, strikes.CLUSTERS.name)
    return ChannelRules(rules.layers, {name: rules.own_table(name) for name in names}.get)


def forecast(rules: ChannelRules, aims: Sequence[Aim]) -> Check[Any]:
    """The outcomes are those of the first attack, and the advice covers them all."""
    for aim in aims:
        checks.need_tn(aim.check)
    first, names = aims[0], [strike_name(rules, aim.strike) for aim in aims]
    shield = ["shield"] * bool(first.judge.shielding)
    labels = checks.labels("hit", "glancing", *shield, "miss", "fumble")
    audience = reduce(and_, (aim.check.insiders for aim in aims))
    if len(aims) == 1:
        return Check(names[0], first.outcome, labels, audience)
    title = say("advice.first_of", weapon=names[0], count=len(aims))
    advice = partial(_advise_on_salvo, _portable(rules), aims, names)
    return Check(title, first.outcome, labels, audience, advice)


def _landings(aim: Aim) -> list[tuple[str, int, float]]:
    """Each outcome and margin with which the attack strikes its target, and its chance."""
    rolls = distribution(partial(_margin, aim.check)).p
    judged = ((aim.judge.outcome(*roll), roll[0] or 0, chance) for roll, chance in rolls.items())
    return [each for each in judged if each[0] in ("hit", "glancing")]


def _margin(check: checks.SkillTest, dice: Dice) -> tuple[int | None, bool]:
    roll = checks.decide(check, dice)
    return roll.margin, roll.fumbled


def _mean_damage(rules: ChannelRules, strike: Strike, outcome: str, margin: int) -> float:
    if not strike.cluster:
        return strike.damage + total(strikes.damage_modifiers(rules, strike, outcome, margin))
    changes = strikes.cluster_modifiers(rules, strike, outcome, margin)
    hits = (strikes.cluster_hits(rules, strike.cluster, dice, changes) for dice in range(2, 13))
    return strike.damage * fmean(hits, _WAYS_ON_2D6)


def _expected(
    rules: ChannelRules, strike: Strike, landings: Sequence[tuple[str, int, float]]
) -> float:
    return sum(p * _mean_damage(rules, strike, outcome, margin) for outcome, margin, p in landings)


def _advise_on_salvo(
    rules: ChannelRules, aims: Sequence[Aim], names: Sequence[Value]
) -> list[Value]:
    landings = {check: _landings(aim) for check, aim in {a.check: a for a in aims}.items()}
    chances = [sum(p for *_, p in landings[aim.check]) for aim in aims]
    lines: list[Value] = [
        say("advice.hits", weapon=times(name, count), p=chance)
        for (name, chance), count in Counter(zip(names, chances, strict=True)).items()
    ]
    lines.append(say("advice.mean_hits", hits=round(sum(chances), 1), count=len(aims)))
    # Troopers are no damage, and a second target's share of a cluster hangs on the first's.
    if not any(aim.strike.at_infantry or aim.takes_rest for aim in aims):
        damage = sum(_expected(rules, aim.strike, landings[aim.check]) for aim in aims)
        lines.append(say("advice.mean_damage", damage=round(damage, 1)))
    return lines


def overload_advice(rules: ChannelRules, shot: Shot) -> Callable[[], Sequence[Value]] | None:
    aim = shot.aims[0]
    if not (shot.weapon.overload_dice and rules.on(OVERLOAD)) or aim.strike.at_infantry:
        return None
    overload, with_extra = overload_of(rules, shot.weapon), rules.get(EXPLOSION_WITH_EXTRA)
    return partial(_advise_on_overload, _portable(rules), aim, overload, shot.heat, with_extra)


def _advise_on_overload(
    rules: ChannelRules, aim: Aim, overload: Overload, heat: int, with_extra: bool
) -> list[Value]:
    landings = _landings(aim)
    extras = distribution(lambda dice: overload.throw(dice).total).p

    def mean_damage(extra: int) -> float:
        strike = structs.replace(aim.strike, damage=aim.strike.damage + extra)
        return _expected(rules, strike, landings)

    gain = say(
        "advice.gain",
        plain=round(mean_damage(0), 1),
        overloaded=round(sum(chance * mean_damage(x) for x, chance in extras.items()), 1),
        heat=heat,
        more_heat=round(heat + sum(chance * x for x, chance in extras.items()), 1),
    )
    if not (fatal := [extra for extra in extras if extra < overload.limit]):
        return [gain, say("advice.burns_out")]
    least, most = (aim.strike.damage + pick(fatal) * with_extra for pick in (min, max))
    chance = sum(extras[extra] for extra in fatal)
    return [gain, say("advice.burns_out"), say("advice.explodes", p=chance, least=least, most=most)]
