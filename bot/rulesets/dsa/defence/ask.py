"""A hit meets its defender: asking for a defence, or making the best one unasked."""

from functools import partial

from bot.combat.buttons import Action, Button, Style, action
from bot.combat.checks import about
from bot.combat.context import RuleContext
from bot.combat.report import Report
from bot.rulesets.dsa.arguments import ParryArgs, TakeHitArgs
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.defence.apply import apply_defence
from bot.rulesets.dsa.defence.options import (
    DefenceOption,
    affordable_defences,
    best_defence,
    overdrawn_defences,
)
from bot.rulesets.dsa.defence.prepare import prepare_defence
from bot.rulesets.dsa.melee import hits
from bot.rulesets.dsa.sheet import values
from bot.rulesets.dsa.sheet.abilities import Ability, has, knows
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import DsaFight, DsaFighter, Strike
from bot.rulesets.dsa.wording import say
from bot.wording import Joined, Value


def demand_defence(
    ctx: RuleContext,
    fight: DsaFight,
    victim: DsaFighter,
    strike: Strike,
    *,
    by_itself: bool = False,
) -> None:
    """Ask the victim for a defence, unless it has none or chooses its own."""
    if not health.is_fit(victim):
        hits.apply_hit(ctx, fight, victim, strike)
        return
    situation = Situation(ctx.rules, fight, victim, fight.fighter(strike.attacker))
    affordable = affordable_defences(situation, strike)
    if victim.player or not (by_itself or fight.scene.self_defence):
        _ask(ctx.report, fight, situation, strike, affordable)
    elif best := best_defence(affordable):
        ctx.report.section()
        result = apply_defence(ctx, prepare_defence(ctx, situation, best.defence.args, strike))
        ctx.report.public_fact(defence=result.outcome)
    else:
        ctx.report.add(about(victim, say("defence.none_left")))
        hits.apply_hit(ctx, fight, victim, strike)


def _ask(
    report: Report,
    fight: DsaFight,
    situation: Situation,
    strike: Strike,
    affordable: list[DefenceOption],
) -> None:
    victim, question = situation.actor, fight.ask(situation.actor, strike)
    overdrawn, best = overdrawn_defences(situation, strike, affordable), best_defence(affordable)
    readers = report.audience
    is_one_of_several = any(
        each.question and each.audience & readers == readers for each in report.buttons
    )

    def offer(text: Value, answer: Action, style: Style = "plain") -> None:
        label = about(victim, text) if is_one_of_several else text
        report.offer(Button(label, answer, style=style, question=question.id))

    for option in affordable:
        offer(_label(victim, option), option.action, "main" if option is best else "plain")
    for option in overdrawn:
        offer(say("button.overdue", way=_label(victim, option)), option.action)
    offer(say("button.take"), action(TakeHitArgs, actor=victim), "danger")
    if not is_one_of_several and any(each.kind == "parry" for each in affordable):
        choices = _manoeuvres(victim)
        report.offer(Button(say("button.manoeuvres"), choices=choices, question=question.id))
    if affordable or overdrawn:
        lacks_dodge = (
            strike.kind == "melee" and values.dodge(situation.rules, situation.stats) is None
        )
        warning = say("defence.overdue") if overdrawn else ""
        hint = say("defence.type_dodge") if lacks_dodge else ""
        report.add(Joined((say("defence.asked", who=victim), warning, hint)))
    else:
        report.add(say("defence.asked_to_type", who=victim))
    report.ping(victim.player)


def _label(victim: DsaFighter, option: DefenceOption) -> Value:
    value = victim.restrict(say("button.value", value=option.defence.value.total), "")
    return Joined((say(f"button.{option.kind}"), value))


def _manoeuvres(defender: DsaFighter) -> tuple[tuple[Value, Action], ...]:
    """The defence manoeuvres. The menu is public, so a fighter of the GM's shows all or none."""
    stats, parry = defender.stats, partial(action, ParryArgs, actor=defender)
    entries = [
        *((Ability.MASTER_PARRY, f" +{n}", parry(master_parry=n)) for n in (2, 4, 6)),
        *((Ability.BIND, f" +{n}", parry(bind=n)) for n in (2, 4)),
        (Ability.BLADE_WALL, "", parry(wall=True)),
    ]
    is_trained = any(has(stats, ability) for ability, _, _ in entries)
    return tuple(
        (f"{ability}{amount}", answer)
        for ability, amount, answer in entries
        if (knows(stats, ability) if defender.owner else is_trained)
    )
