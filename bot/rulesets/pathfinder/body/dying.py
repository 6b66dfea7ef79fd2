"""The Constitution check that the dying make on each of their turns."""

from collections.abc import Sequence

from bot.combat.context import RuleContext
from bot.combat.modifiers import Modifier
from bot.combat.rules import ChannelRules
from bot.rulesets.pathfinder import d20
from bot.rulesets.pathfinder.body import bonuses, health
from bot.rulesets.pathfinder.sheet import PathfinderFighter, ability_modifier
from bot.rulesets.pathfinder.wording import say

DIFFICULTY = 10


def prepare(
    rules: ChannelRules,
    patient: PathfinderFighter | None,
    hit_points: int,
    constitution: int | None = None,
    typed: Sequence[int] = (),
) -> d20.Test:
    stored = patient.stats.constitution if patient else None
    constitution = constitution or stored or rules.get(health.USUAL_CONSTITUTION)
    modifiers = [
        Modifier(ability_modifier(constitution), say("sheet.constitution", value=constitution)),
        Modifier(hit_points, say("hp")),
        *bonuses.on_check(rules, patient, typed),
    ]
    return d20.Test(modifiers, DIFFICULTY, twenty_succeeds=True)


def apply(ctx: RuleContext, patient: PathfinderFighter, roll: d20.Roll) -> None:
    if roll.succeeded:
        patient.stats.stable = True
    else:
        patient.stats.hit_points.now -= 1
    health.report_health(ctx, patient)


def roll_at_turn(ctx: RuleContext, patient: PathfinderFighter) -> None:
    """The check that the bot makes by itself as the patient's turn begins."""
    test = prepare(ctx.rules, patient, patient.stats.hit_points.now)
    roll = d20.decide(test, ctx.dice_of(patient), f"dying {patient.id}")
    ctx.report.add(say(f"dying.{roll.outcome}", who=patient))
    d20.report_roll(ctx.report, patient, test, roll)
    apply(ctx, patient, roll)
