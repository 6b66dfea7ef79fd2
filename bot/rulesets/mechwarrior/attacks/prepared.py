"""An attack of any sort that is ready to be rolled, and what its odds promise on average."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from statistics import fmean

from msgspec import structs

from bot.combat.checks import Check, Decided
from bot.combat.modifiers import total
from bot.combat.rules import ChannelRules, Rule
from bot.dice import Dice
from bot.dice.odds import distribution
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.attacks import hit_quality
from bot.rulesets.mechwarrior.attacks.overload import EXPLOSION_WITH_EXTRA, Overload, overload_of
from bot.rulesets.mechwarrior.attacks.salvo import strike_name
from bot.rulesets.mechwarrior.attacks.shots import Shot
from bot.rulesets.mechwarrior.attacks.targeting import ToHit
from bot.rulesets.mechwarrior.battle import MechFighter
from bot.rulesets.mechwarrior.figures import FIGURES
from bot.rulesets.mechwarrior.questions import Strike
from bot.rulesets.mechwarrior.rules import PPC_OVERLOAD
from bot.rulesets.mechwarrior.sheets.summary import times
from bot.rulesets.mechwarrior.state import Location
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Value

_WAYS_ON_2D6 = (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)
#: Those that the advice reads in the worker.
_TABLES = (FIGURES, hit_quality.CLUSTERS)


@dataclass(frozen=True, slots=True)
class PreparedAttack:
    """All the rolls to hit of one command. Play decides each of them."""

    rules: ChannelRules
    actor: MechFighter
    to_hits: Sequence[ToHit]
    #: The weapons behind the rolls, where it is a salvo.
    shots: Sequence[Shot] = ()
    #: The limbs that it uses, where it is melee.
    limbs: Sequence[Location] = ()
    #: Rules that apply without a line of their own.
    cited: Sequence[Rule] = ()

    @property
    def check(self) -> Check[Decided[str, checks.Roll]]:
        """The outcomes are those of the first roll, and the advice covers them all."""
        rules, to_hits, first = self.rules, self.to_hits, self.to_hits[0]
        names = [strike_name(rules, to_hit.strike) for to_hit in to_hits]
        advice: Callable[[], Sequence[Value]] | None = None
        title = names[0]
        if len(to_hits) > 1:
            title = say("advice.first_of", weapon=names[0], count=len(to_hits))
            advice = partial(_advise_on_salvo, rules.portable(*_TABLES), to_hits, names)
        elif self.shots:
            advice = _overload_advice(rules, self.shots[0])
        shield = ["shield"] if first.hit_rule.shielding else []
        outcomes = checks.labels("hit", "glancing", *shield, "miss", "fumble")
        tests = [to_hit.test for to_hit in to_hits]
        return structs.replace(
            checks.check_of(title, first.decide, outcomes, *tests), advice=advice
        )


def _hit_chances(to_hit: ToHit) -> list[tuple[str, int, float]]:
    """Each outcome and margin with which the attack strikes its target, and its chance."""
    rolls = distribution(partial(_margin, to_hit.test)).p
    judged = (
        (to_hit.hit_rule.outcome(*roll), roll[0] or 0, chance) for roll, chance in rolls.items()
    )
    return [each for each in judged if each[0] in ("hit", "glancing")]


def _margin(test: checks.SkillTest, dice: Dice) -> tuple[int | None, bool]:
    roll = checks.decide(test, dice)
    return roll.margin, roll.fumbled


def _mean_damage(rules: ChannelRules, strike: Strike, outcome: str, margin: int) -> float:
    if not strike.cluster:
        return strike.damage + total(hit_quality.damage_modifiers(rules, strike, outcome, margin))
    changes = hit_quality.cluster_modifiers(rules, strike, outcome, margin)
    hits = (hit_quality.cluster_hits(rules, strike.cluster, dice, changes) for dice in range(2, 13))
    return strike.damage * fmean(hits, _WAYS_ON_2D6)


def _expected(
    rules: ChannelRules, strike: Strike, hit_chances: Sequence[tuple[str, int, float]]
) -> float:
    return sum(
        p * _mean_damage(rules, strike, outcome, margin) for outcome, margin, p in hit_chances
    )


def _advise_on_salvo(
    rules: ChannelRules, to_hits: Sequence[ToHit], names: Sequence[Value]
) -> list[Value]:
    hit_chances = {
        test: _hit_chances(to_hit) for test, to_hit in {a.test: a for a in to_hits}.items()
    }
    chances = [sum(p for *_, p in hit_chances[to_hit.test]) for to_hit in to_hits]
    lines: list[Value] = [
        say("advice.hits", weapon=times(name, count), p=chance)
        for (name, chance), count in Counter(zip(names, chances, strict=True)).items()
    ]
    lines.append(say("advice.mean_hits", hits=round(sum(chances), 1), count=len(to_hits)))
    # Troopers are no damage, and a second target's share of a cluster hangs on the first's.
    if not any(to_hit.strike.at_infantry or to_hit.takes_rest for to_hit in to_hits):
        damage = sum(
            _expected(rules, to_hit.strike, hit_chances[to_hit.test]) for to_hit in to_hits
        )
        lines.append(say("advice.mean_damage", damage=round(damage, 1)))
    return lines


def _overload_advice(rules: ChannelRules, shot: Shot) -> Callable[[], Sequence[Value]] | None:
    to_hit = shot.to_hits[0]
    if not (shot.weapon.overload_dice and rules.on(PPC_OVERLOAD)) or to_hit.strike.at_infantry:
        return None
    overload, with_extra = overload_of(rules, shot.weapon), rules.get(EXPLOSION_WITH_EXTRA)
    return partial(
        _advise_on_overload, rules.portable(*_TABLES), to_hit, overload, shot.heat, with_extra
    )


def _advise_on_overload(
    rules: ChannelRules, to_hit: ToHit, overload: Overload, heat: int, with_extra: bool
) -> list[Value]:
    hit_chances = _hit_chances(to_hit)
    extras = distribution(lambda dice: overload.throw(dice).total).p

    def mean_damage(extra: int) -> float:
        strike = structs.replace(to_hit.strike, damage=to_hit.strike.damage + extra)
        return _expected(rules, strike, hit_chances)

    gain = say(
        "advice.gain",
        plain=round(mean_damage(0), 1),
        overloaded=round(sum(chance * mean_damage(x) for x, chance in extras.items()), 1),
        heat=heat,
        more_heat=round(heat + sum(chance * x for x, chance in extras.items()), 1),
    )
    if not (fatal := [extra for extra in extras if extra < overload.limit]):
        return [gain, say("advice.burns_out")]
    least, most = (to_hit.strike.damage + pick(fatal) * with_extra for pick in (min, max))
    chance = sum(extras[extra] for extra in fatal)
    return [gain, say("advice.burns_out"), say("advice.explodes", p=chance, least=least, most=most)]
