"""What follows a critical hit or a critical failure."""

from bot.combat.buttons import Button, action
from bot.combat.context import RuleContext
from bot.combat.fight import Question
from bot.combat.random_tables import random_table
from bot.rulesets.tiriel.arguments import CriticalArgs
from bot.rulesets.tiriel.rules import CRITICAL_DAMAGE, FUMBLE
from bot.rulesets.tiriel.state import CriticalHit, TirielFight, TirielFighter, is_helpless
from bot.rulesets.tiriel.wording import say
from bot.wording import Value

CRITICAL_TABLE = ("tiriel-kritisch", "tiriel-critical")
FUMBLE_TABLE = ("tiriel-patzer", "tiriel-fumble")
#: A row of the critical table that begins with this is critical damage.
DISABLING = "!"


def report_fumble(ctx: RuleContext, who: Value) -> None:
    """Roll on the GM's table, if there is one."""
    table = random_table(ctx.rules, *FUMBLE_TABLE)
    effect = table.draw(ctx.dice) if table else say("fumble.up_to_gm")
    ctx.report.result(say("fumble.of", who=who, effect=effect), FUMBLE)


def apply_critical_hit(
    ctx: RuleContext, fight: TirielFight | None, victim: TirielFighter | None
) -> None:
    """The GM's table decides if it marks any row as critical damage; otherwise the GM does."""
    report, table = ctx.report, random_table(ctx.rules, *CRITICAL_TABLE)
    if table:
        drawn = table.draw(ctx.dice)
        report.result(drawn, CRITICAL_DAMAGE)
        if any(span.result.startswith(DISABLING) for span in table.spans):
            settle_critical_damage(ctx, victim, disables=drawn.result.startswith(DISABLING))
            return
    if victim and is_helpless(victim):
        report.cite(CRITICAL_DAMAGE)
        return
    report.add(say("critical.up_to_gm"), CRITICAL_DAMAGE)
    if fight and victim and fight.fighter(victim.id):
        # A question that is put to a hidden fighter holds nobody up, and so gives nothing away.
        question = fight.ask(victim if victim.hidden else None, CriticalHit(victim.id))
        if victim.hidden:
            report.offer(*verdict_buttons(fight, question))


def verdict_buttons(fight: TirielFight, question: Question[CriticalHit]) -> list[Button]:
    """Neither is marked as the sensible one: no automated fighter may rule for the GM."""
    yes, no = action(CriticalArgs, disables=True), action(CriticalArgs, disables=False)
    return [
        Button(say("critical.no"), no, question=question.id, user=fight.gm),
        Button(say("critical.yes"), yes, style="danger", question=question.id, user=fight.gm),
    ]


def settle_critical_damage(
    ctx: RuleContext, victim: TirielFighter | None, *, disables: bool
) -> None:
    who = victim or say("the_target")
    verdict = say("critical.disabled", who=who) if disables else say("critical.spared", who=who)
    ctx.report.result(verdict, CRITICAL_DAMAGE)
    ctx.report.public_fact(disabled=disables)
    if victim and disables:
        victim.stats.disabled = True
