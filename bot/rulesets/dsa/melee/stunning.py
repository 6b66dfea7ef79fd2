"""The Betäubungsschlag: what it costs with each weapon, and whom it knocks out."""

from bot.combat.context import RuleContext
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.checks import attributes
from bot.rulesets.dsa.sheet import values
from bot.rulesets.dsa.state import DsaFight, DsaFighter, Weapon
from bot.rulesets.dsa.wording import say

#: Kampfrunden in a Spielrunde.
ROUNDS_IN_SR = 100
TALENTS = ("Raufen", "Anderthalbhänder", "Hiebwaffen", "Kettenstäbe", "Säbel", "Schwerter", "Stäbe")
_BLUNT = ("Knüppel", "Keule", "Stuhlbein")


def cost(weapon: Weapon) -> int:
    if weapon.talent == "Stäbe" or weapon.name in _BLUNT:
        return 2
    return 4 if weapon.talent in ("Hiebwaffen", "Raufen") else 8


def stun(ctx: RuleContext, fight: DsaFight, victim: DsaFighter, sp: int) -> None:
    """SP(A) above the Wundschwelle call for a KO check, and above the KO allow none."""
    stats = victim.stats
    thresholds, constitution = values.wound_thresholds(stats), stats.attributes.get("KO")
    if not thresholds:
        ctx.report.add(say("stun.left_to_table"))
        return
    if constitution is None or sp <= constitution:
        stays_up = sp <= thresholds[0] or attributes.demand(ctx, victim, "KO", say("stake.stun"))
        if stays_up is not False:
            ctx.report.public_fact(stunned=None if stays_up is None else False)
            return
    before, face = health.vigour(stats), ctx.dice.seen_by(victim.visible_to).die(6, "stun")
    stats.transient.stunned = face * ROUNDS_IN_SR
    ctx.report.result(say("stun.out", who=victim, count=face))
    ctx.report.public_fact(stunned=True)
    health.settle(ctx, fight, victim, before)
