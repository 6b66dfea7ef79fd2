"""Attribute checks, both those that a player asks for and those that a rule calls for."""

from functools import partial

from msgspec.structs import replace

from bot.combat.checks import Check, about, worked_out
from bot.combat.context import RuleContext
from bot.combat.modifiers import Modifier, Sum, total
from bot.combat.report import Report
from bot.combat.rules import ChannelRules
from bot.dice import Dice
from bot.rulesets.dsa.body import wounds
from bot.rulesets.dsa.rolls import D20Roll, harder, outcome_labels, passes, plain_d20, roll_d20
from bot.rulesets.dsa.state import Attribute, DsaFighter
from bot.rulesets.dsa.wording import say
from bot.wording import EVERYONE, Restricted, Value, dots


def prepare(
    rules: ChannelRules, fighter: DsaFighter, name: Attribute | None, value: int, *steps: Modifier
) -> Sum:
    stats = fighter.stats
    loss = wounds.attribute_loss(rules, stats, name) if name else 0
    condition = (
        harder(loss, say("why.wounds")),
        *wounds.weariness(rules, stats),
        *wounds.effects_on(fighter, "check", (name or "").lower()),
    )
    return Sum(value, (*condition, *steps), fighter.stats_visible_to, name or say("check.value"))


def decide(against: Sum, dice: Dice) -> D20Roll:
    """Roll as `/probe` does: a 1 or 20 is confirmed against the plain attribute."""
    rolled = roll_d20(against.total, dice, "check")
    if rolled.confirmation is None:
        return rolled
    return replace(rolled, confirmed=passes(rolled.confirmation, against.base))


def plain_check(report: Report, fighter: DsaFighter, against: Sum) -> Check[D20Roll]:
    """The check within another action, where only passing matters."""
    title = about(fighter, worked_out(report, against))
    decide_plain = partial(plain_d20, against.total, purpose="check")
    return Check(title, decide_plain, outcome_labels("success", "failure"), against.audience)


def verdict(report: Report, against: Sum, rolled: D20Roll) -> Value:
    """ "GE-Probe gelungen", with the numbers for those who may see them."""
    words = say("check.passed" if rolled.passed else "check.failed", name=against.label)
    numbers = dots((say("roll.die", face=rolled.face), worked_out(report, against)))
    return dots((words, Restricted(numbers, against.audience)))


def roll(ctx: RuleContext, fighter: DsaFighter, against: Sum) -> bool:
    rolled = plain_check(ctx.report, fighter, against).decide(ctx.dice_of(fighter))
    ctx.report.working(about(fighter, verdict(ctx.report, against, rolled)), audience=EVERYONE)
    return rolled.passed


def demand(
    ctx: RuleContext, fighter: DsaFighter, name: Attribute, stake: Value, *steps: Modifier
) -> bool | None:
    """Roll a check that a rule calls for. None if the attribute is unknown: the table rolls."""
    if (value := fighter.stats.attributes.get(name)) is None:
        amount = fighter.restrict(-total(steps))
        line = say("check.left_to_table", name=name, amount=amount, stake=stake)
        ctx.report.add(about(fighter, line))
        return None
    return roll(ctx, fighter, prepare(ctx.rules, fighter, name, value, *steps))
