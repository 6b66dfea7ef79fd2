"""An attack of any sort that is ready to be rolled, and its odds."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import and_

from bot.combat.checks import Check
from bot.combat.rules import ChannelRules, Rule
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.attacks.odds_advice import overload_advice, salvo_advice
from bot.rulesets.mechwarrior.attacks.salvo import Salvo, strike_name
from bot.rulesets.mechwarrior.attacks.shots import Shot
from bot.rulesets.mechwarrior.attacks.targeting import ToHit, ToHitResult
from bot.rulesets.mechwarrior.battle import Battle, MechFighter, attack_scope
from bot.rulesets.mechwarrior.state import Location
from bot.rulesets.mechwarrior.wording import say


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
    def check(self) -> Check[ToHitResult]:
        """The outcomes are those of the first roll, and the advice covers them all."""
        rules, to_hits, first = self.rules, self.to_hits, self.to_hits[0]
        names = [strike_name(rules, to_hit.strike) for to_hit in to_hits]
        title, advice = names[0], None
        if len(to_hits) > 1:
            title = say("advice.first_of", weapon=names[0], count=len(to_hits))
            advice = salvo_advice(rules, to_hits, names)
        elif self.shots:
            advice = overload_advice(rules, self.shots[0])
        shield = ["shield"] if first.hit_rule.shielding else []
        return Check(
            title,
            first.decide,
            checks.labels("hit", "glancing", *shield, "miss", "fumble"),
            reduce(and_, (to_hit.test.who_sees_numbers for to_hit in to_hits)),
            advice,
            odds_refusal=checks.lacking_tn(*(to_hit.test for to_hit in to_hits)),
        )


def resolve(battle: Battle, attack: PreparedAttack, *, rolls_locations: bool) -> None:
    """Roll, apply and report an attack on one target that costs neither heat nor ammunition."""
    with attack_scope(battle.report, attack.actor, attack.to_hits[0].target):
        battle.report.cite(*attack.cited)
        salvo = Salvo(battle, attack.actor, len(attack.to_hits), rolls_locations)
        for to_hit in attack.to_hits:
            roll = salvo.roll(to_hit)
            salvo.apply(to_hit.attempt(roll), roll.margin)
        salvo.report_result()
