"""`/fight hit` and `/fight heal`."""

from operator import attrgetter

from bot.arguments import Choice, Number, flag, option
from bot.combat.context import RuleContext
from bot.combat.parts import DamageArgs
from bot.combat.state import Track
from bot.rulesets.dsa.body import health, injury
from bot.rulesets.dsa.kinds import ZONE
from bot.rulesets.dsa.state import Combat, Combatant, Damage, Stats, Zone
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal

_TRACKS = Choice({"le": "life", "au": "endurance", "asp": "astral", "kap": "karma"})


class Harm(DamageArgs):
    track = option("auf on", _TRACKS, "life")
    armoured = flag("tp")
    stuns = flag("tpa stun")
    zone = option("zone", ZONE)
    wounds = option("wunden wounds", Number(0, 9))


def hit(ctx: RuleContext, fight: Combat, victim: Combatant, amount: int, blow: Harm) -> None:
    """The amount is SP, unless it is said to be TP."""
    stats, before = victim.stats, health.vigour(victim.stats)
    if blow.track == "life" and not blow.ongoing and blow.wounds is None:
        is_tp = blow.armoured or blow.stuns
        zone = blow.zone or (None if is_tp else Zone.BODY)
        damage = Damage(stuns=blow.stuns, ignores_armour=not is_tp, zone=zone)
        injury.suffer(ctx, fight, victim, amount, damage)
        return
    if blow.armoured or blow.stuns:
        raise Refusal(say("harm.only_sp"))
    track: Track = attrgetter(blow.track)(stats)
    track.now = max(-99_999 if blow.track == "life" else 0, track.now - amount)
    if blow.wounds:
        injury.wound(ctx, fight, victim, blow.zone or Zone.BODY, blow.wounds)
    health.settle(ctx, victim, before)


def close_wounds(stats: Stats, count: int, zone: Zone | None = None) -> None:
    """The worst zone first."""
    held = stats.wounds
    for _ in range(min(count, sum(held.values()))):
        worst = zone or max(held, key=held.__getitem__)
        held[worst] = max(0, held.get(worst, 0) - 1)
    stats.wounds = {each: left for each, left in held.items() if left}


def heal(ctx: RuleContext, patient: Combatant, amount: int, blow: Harm) -> None:
    if blow.armoured or blow.stuns:
        raise Refusal(say("harm.only_sp"))
    before = health.vigour(patient.stats)
    attrgetter(blow.track)(patient.stats).restore(amount)
    close_wounds(patient.stats, blow.wounds or bool(blow.zone), blow.zone)
    patient.stats.bout.bandaged |= blow.track == "life"
    health.settle(ctx, patient, before)
