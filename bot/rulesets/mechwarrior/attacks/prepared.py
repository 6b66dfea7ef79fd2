"""An attack of any sort that is ready to be rolled."""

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
from bot.rulesets.mechwarrior.attacks.to_hit import ToHit, ToHitResult
from bot.rulesets.mechwarrior.battle import Battle, MechFighter, attack_scope
from bot.rulesets.mechwarrior.state import Location
from bot.rulesets.mechwarrior.wording import say


@dataclass(frozen=True, slots=True)
class PreparedAttack:
    """All the rolls to hit of one command. Play decides each of them."""

    rules: ChannelRules
    actor: MechFighter
    aims: Sequence[ToHit]
    #: The weapons behind the rolls, where it is a salvo.
    shots: Sequence[Shot] = ()
    #: The limbs that it uses, where it is melee.
    limbs: Sequence[Location] = ()
    #: Rules that apply without a line of their own.
    cited: Sequence[Rule] = ()

    @property
    def check(self) -> Check[ToHitResult]:
        """The outcomes are those of the first roll, and the advice covers them all."""
        rules, aims, first = self.rules, self.aims, self.aims[0]
        names = [strike_name(rules, aim.strike) for aim in aims]
        title, advice = names[0], None
        if len(aims) > 1:
            title = say("advice.first_of", weapon=names[0], count=len(aims))
            advice = salvo_advice(rules, aims, names)
        elif self.shots:
            advice = overload_advice(rules, self.shots[0])
        shield = ["shield"] if first.hit_rule.shielding else []
        return Check(
            title,
            first.decide,
            checks.labels("hit", "glancing", *shield, "miss", "fumble"),
            reduce(and_, (aim.test.insiders for aim in aims)),
            advice,
            odds_refusal=checks.lacking_tn(*(aim.test for aim in aims)),
        )


def resolve(battle: Battle, attack: PreparedAttack, *, rolls_locations: bool) -> None:
    """Roll, apply and report an attack on one target that costs neither heat nor ammunition."""
    with attack_scope(battle.report, attack.actor, attack.aims[0].target):
        battle.report.cite(*attack.cited)
        salvo = Salvo(battle, attack.actor, len(attack.aims), rolls_locations)
        for aim in attack.aims:
            roll = salvo.roll(aim)
            salvo.apply(aim.attempt(roll), roll.margin)
        salvo.report_result()
