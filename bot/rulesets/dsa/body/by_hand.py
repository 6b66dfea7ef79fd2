"""`/fight hit` and `/fight heal`."""

from operator import attrgetter

from bot.arguments import Choice, Number, flag, option
from bot.combat.context import RuleContext
from bot.combat.parts import DamageArgs
from bot.combat.state import Track
from bot.rulesets.dsa.body import health, injury
from bot.rulesets.dsa.kinds import ZONE
from bot.rulesets.dsa.sheet.fields import close_wounds
from bot.rulesets.dsa.state import Damage, DsaFight, DsaFighter, Zone
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal

_TRACKS = Choice({"le": "life", "au": "endurance", "asp": "astral", "kap": "karma"})


class HarmArgs(DamageArgs):
    track = option("auf on", _TRACKS, "life")
    armoured = flag("tp")
    stuns = flag("tpa stun")
    zone = option("zone", ZONE)
    wounds = option("wunden wounds", Number(0, 9))


def hit(ctx: RuleContext, fight: DsaFight, victim: DsaFighter, amount: int, blow: HarmArgs) -> None:
    """Deal damage by hand. The amount is SP, unless it is said to be TP."""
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
    health.settle(ctx, fight, victim, before)


def heal(ctx: RuleContext, patient: DsaFighter, amount: int, blow: HarmArgs) -> None:
    if blow.armoured or blow.stuns:
        raise Refusal(say("harm.only_sp"))
    before = health.vigour(patient.stats)
    attrgetter(blow.track)(patient.stats).restore(amount)
    close_wounds(patient.stats, blow.wounds or bool(blow.zone), blow.zone)
    patient.stats.transient.bandaged |= blow.track == "life"
    health.settle(ctx, None, patient, before)
