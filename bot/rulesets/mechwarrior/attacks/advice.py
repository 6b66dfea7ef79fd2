"""What overloading a PPC gains and risks, from the dice that play would roll."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec import structs

from bot.dice.odds import distribution
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.attacks import strikes
from bot.rulesets.mechwarrior.attacks.aiming import Aim
from bot.rulesets.mechwarrior.attacks.overload import (
    EXPLOSION_WITH_EXTRA,
    OVERLOAD,
    Overload,
    overload_of,
)
from bot.rulesets.mechwarrior.attacks.shots import Shot
from bot.rulesets.mechwarrior.book import say
from bot.rulesets.mechwarrior.figures import FIGURES
from bot.table.report import total
from bot.table.rules import ChannelRules
from bot.wording import Value


def overload_advice(rules: ChannelRules, shot: Shot) -> Callable[[], Sequence[Value]] | None:
    aim = shot.aims[0]
    if not (shot.weapon.overload_dice and rules.on(OVERLOAD)) or aim.strike.at_infantry:
        return None
    overload, with_extra = overload_of(rules, shot.weapon), rules.get(EXPLOSION_WITH_EXTRA)
    # The worker has no database, so it gets rules that carry the one table it needs.
    portable = ChannelRules(rules.layers, {FIGURES.name: rules.own_table(FIGURES.name)}.get)
    return partial(_advise, portable, aim, overload, shot.heat, with_extra)


def _advise(
    rules: ChannelRules, aim: Aim, overload: Overload, heat: int, with_extra: bool
) -> list[Value]:
    rolls = distribution(lambda dice: checks.decide(aim.check, dice)).p
    extras = distribution(lambda dice: overload.throw(dice).total).p

    def mean_damage(extra: int) -> float:
        strike, mean = structs.replace(aim.strike, damage=aim.strike.damage + extra), 0.0
        for roll, chance in rolls.items():
            if (outcome := aim.judge.outcome(roll.margin, roll.fumbled)) in ("hit", "glancing"):
                changes = strikes.damage_modifiers(rules, strike, outcome, roll.margin or 0)
                mean += chance * (strike.damage + total(changes))
        return mean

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
