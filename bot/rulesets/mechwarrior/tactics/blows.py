"""The physical attacks that a 'Mech could make now."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from bot.combat.buttons import Action, action
from bot.rulesets.mechwarrior.arguments import MeleeArgs
from bot.rulesets.mechwarrior.attacks import physical
from bot.rulesets.mechwarrior.attacks.hit_quality import CLUBS
from bot.rulesets.mechwarrior.battle import COMPLEX_ACTION, Battle, MechFighter
from bot.rulesets.mechwarrior.questions import AttackType
from bot.rulesets.mechwarrior.state import Mode, UnitKind
from bot.rulesets.mechwarrior.tactics.weighing import chance_against
from bot.wording import Refusal

BOTH_ARMS = (0, 1)
#: A missed kick risks a fall.
LEAST_KICK_CHANCE = 0.4


@dataclass(frozen=True, slots=True)
class Blow:
    manner: AttackType
    action: Action
    chance: float
    damage: int


def possible(battle: Battle, fighter: MechFighter, target: MechFighter) -> Iterator[Blow]:
    """One a round, and a charge or a death from above only in place of firing."""
    this_round = fighter.stats.now.round
    is_spent = this_round.has_struck or this_round.actions >= COMPLEX_ACTION
    if is_spent or fighter.stats.unit.kind is not UnitKind.MECH:
        return
    manners = [AttackType.KICK, AttackType.PUNCH, *CLUBS, AttackType.PUSH]
    if this_round.hexes and not this_round.has_attacked:
        manners.append(AttackType.DFA if this_round.mode is Mode.JUMP else AttackType.CHARGE)
    for manner in manners:
        for limbs in (BOTH_ARMS, None) if manner is AttackType.PUNCH else (None,):
            with suppress(Refusal):
                args = MeleeArgs(manner=manner, **({"limbs": limbs} if limbs else {}))
                to_hits = physical.prepare(battle, args, fighter, target).to_hits
                chance = chance_against(to_hits[0].test, to_hits[0].computed_tn or 0)
                sent = action(MeleeArgs, manner=manner, limbs=limbs, actor=fighter, targets=target)
                yield Blow(manner, sent, chance, sum(each.strike.damage for each in to_hits))
                break


def sensible(battle: Battle, fighter: MechFighter, target: MechFighter) -> Blow | None:
    """A punch, a kick or a blade. The others hurt the attacker or do no damage."""
    safe = [
        blow
        for blow in possible(battle, fighter, target)
        if blow.manner in (AttackType.PUNCH, AttackType.KICK, *CLUBS) and blow.damage
        if blow.manner is not AttackType.KICK or blow.chance >= LEAST_KICK_CHANCE
    ]
    return max(safe, key=lambda blow: blow.chance * blow.damage, default=None)
