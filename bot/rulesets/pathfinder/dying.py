"""The Constitution check that the dying make on each of their turns."""

from collections.abc import Sequence

from bot.combat.context import RuleContext
from bot.combat.modifiers import Modifier, circumstances
from bot.combat.rules import ChannelRules
from bot.rulesets.pathfinder import d20, health
from bot.rulesets.pathfinder.sheet import CHECKS, Character
from bot.rulesets.pathfinder.wording import say

DIFFICULTY = 10


def prepare(
    rules: ChannelRules,
    patient: Character | None,
    hit_points: int,
    constitution: int | None = None,
    typed: Sequence[int] = (),
) -> d20.Test:
    stored = patient.stats.constitution if patient else None
    constitution = constitution or stored or rules.get(health.USUAL_CONSTITUTION)
    modifiers = [
        Modifier((constitution - 10) // 2, say("sheet.constitution", value=constitution)),
        Modifier(hit_points, say("hp")),
        *circumstances(patient, typed, CHECKS),
    ]
    return d20.Test(modifiers, DIFFICULTY, twenty_succeeds=True)


def apply(ctx: RuleContext, patient: Character, roll: d20.Roll) -> None:
    if roll.succeeded:
        patient.stats.stable = True
    else:
        patient.stats.hit_points.now -= 1
    health.report_health(ctx, patient)


def struggle(ctx: RuleContext, patient: Character) -> None:
    test = prepare(ctx.rules, patient, patient.stats.hit_points.now)
    roll = d20.decide(test, ctx.dice.seen_by(patient.stats_visible_to), f"dying {patient.id}")
    ctx.report.add(say(f"dying.{roll.outcome}", who=patient))
    d20.tell(ctx, test, roll, patient.stats_visible_to)
    apply(ctx, patient, roll)
