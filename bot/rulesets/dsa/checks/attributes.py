"""Attribute checks, both those that a player asks for and those that a rule calls for."""

from bot.combat.context import RuleContext
from bot.combat.modifiers import Modifier
from bot.combat.rules import ChannelRules
from bot.dice import Dice
from bot.rulesets.dsa.body import wounds
from bot.rulesets.dsa.rolls import Cast, Sum, cast, harder, passes
from bot.rulesets.dsa.situation import about
from bot.rulesets.dsa.state import Attribute, Combatant
from bot.rulesets.dsa.wording import say
from bot.wording import EVERYONE, Restricted, Value, dots


def prepare(
    rules: ChannelRules, fighter: Combatant, name: Attribute | None, value: int, *steps: Modifier
) -> Sum:
    stats = fighter.stats
    loss = wounds.attribute_loss(rules, stats, name) if name else 0
    condition = (
        harder(loss, say("why.wounds")),
        *wounds.weariness(rules, stats),
        *wounds.effects_on(fighter, "check", (name or "").lower()),
    )
    return Sum(name or say("check.value"), value, (*condition, *steps), fighter.stats_visible_to)


def decide(against: Sum, dice: Dice) -> Cast:
    """A 1 or 20 is confirmed against the plain attribute."""
    rolled = cast(against.effective, dice, "check")
    if rolled.confirmation is None:
        return rolled
    confirmed = passes(rolled.confirmation, against.value)
    return Cast(rolled.face, rolled.passed, rolled.confirmation, confirmed)


def outcome(against: Sum, dice: Dice) -> str:
    return decide(against, dice).outcome


def plain_outcome(against: Sum, dice: Dice) -> str:
    """Where only passing matters, nothing is confirmed."""
    return "success" if passes(dice.die(20, "check"), against.effective) else "failure"


def test(ctx: RuleContext, fighter: Combatant, against: Sum) -> bool:
    face = ctx.dice_of(fighter).die(20, "check")
    passed = passes(face, against.effective)
    verdict = say("check.passed" if passed else "check.failed", name=against.label)
    numbers = dots((say("roll.die", face=face), against.shown(ctx.report)))
    ctx.report.working(
        about(fighter, dots((verdict, Restricted(numbers, against.audience)))), audience=EVERYONE
    )
    return passed


def demand(
    ctx: RuleContext, fighter: Combatant, name: Attribute, stake: Value, *steps: Modifier
) -> bool | None:
    """None if the attribute is unknown. The reply then leaves the check to the table."""
    if (value := fighter.stats.attributes.get(name)) is None:
        amount = fighter.restrict(-sum(step.amount for step in steps))
        line = say("check.left_to_table", name=name, amount=amount, stake=stake)
        ctx.report.add(about(fighter, line))
        return None
    return test(ctx, fighter, prepare(ctx.rules, fighter, name, value, *steps))
