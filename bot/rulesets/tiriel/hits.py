"""What follows a hit, whether `/tiriel attack` or `/tiriel defend` has decided it."""

from dataclasses import dataclass

from bot.combat.context import RuleContext
from bot.combat.health import report_health
from bot.combat.secrecy import who_sees_stats
from bot.dice import roll
from bot.rulesets.tiriel import criticals, health
from bot.rulesets.tiriel.exchange import Defence, Outcome
from bot.rulesets.tiriel.state import TirielFight, TirielFighter
from bot.rulesets.tiriel.wording import say
from bot.wording import EVERYONE, Audience, Joined, Restricted

LARGEST_DAMAGE = 100_000


@dataclass(frozen=True, slots=True)
class Damage:
    #: None if nobody has named them.
    dice: str | None
    armour: int
    #: Who may see the dice.
    audience: Audience = EVERYONE


def deal_damage(
    ctx: RuleContext, damage: Damage, outcome: Outcome, victim: TirielFighter | None
) -> None:
    report = ctx.report
    if damage.dice is None:
        report.result(say("damage.unknown"))
        return
    rolled = roll(damage.dice, ctx.dice.seen_by(damage.audience), purpose="damage")
    amount = min(max(0, rolled.total), LARGEST_DAMAGE)
    if not damage.dice.isdigit():
        report.working(say("roll.damage", dice=rolled.workings), audience=damage.audience)
    report.public_fact(damage=amount)
    if outcome is Outcome.HIT:
        report.add(say("damage.open", amount=amount))
        return
    is_light = outcome is Outcome.LIGHT
    loss = health.loss_from(ctx.rules, amount, damage.armour, is_light=is_light)
    health.apply_loss(ctx, victim, loss)
    armour = say("damage.armour", armour=damage.armour) if damage.armour and not is_light else ""
    costs = say("damage.light" if is_light else "damage.heavy", lp=loss.lp, ap=loss.ap)
    amount_dealt = say("damage.amount", amount=amount)
    report.result(
        Joined((amount_dealt, Restricted(Joined((costs, armour)), who_sees_stats(victim))), ": ")
    )


def apply_consequences(
    ctx: RuleContext,
    fight: TirielFight | None,
    victim: TirielFighter | None,
    outcome: Outcome,
    defence: Defence | None,
) -> None:
    """After the damage: a critical hit, a fumbled defence, and the victim's health."""
    if outcome is Outcome.CRITICAL:
        criticals.apply_critical_hit(ctx, fight, victim)
    if defence and defence.fumbled:
        criticals.report_fumble(ctx, victim or say("the_defence"))
        ctx.report.public_fact(defence_fumble=True)
    if victim:
        report_health(ctx.report, victim, health.status(ctx.rules, victim.stats))
