"""A melee attack from its roll up to the defence: what it costs, and what follows."""

from collections.abc import Sequence
from dataclasses import replace

from bot.combat.context import RuleContext
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.melee import (
    attack,
    crowd,
    distance,
    fumbles,
    landing,
    manoeuvres,
    openings,
    verdict,
)
from bot.rulesets.dsa.melee.deciding import AttackResult
from bot.rulesets.dsa.melee.manoeuvres import TRAITS, Attacking, Passing, Striking
from bot.rulesets.dsa.melee.verdict import Plan
from bot.rulesets.dsa.rolls import divide
from bot.rulesets.dsa.rounds import budget, initiative
from bot.rulesets.dsa.rules import HEXES, IMPROVED_SHIELD, NO_BONUS_FOR_NUMBERS, PROVOCATION
from bot.rulesets.dsa.sheet import gear, values
from bot.rulesets.dsa.sheet.abilities import Ability, knows, warn_if_unlearnt
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import Combatant, Lunge, Manoeuvre, Opening
from bot.rulesets.dsa.wording import say


def strike_at(
    ctx: RuleContext,
    at: Situation,
    args: Attacking,
    others: Sequence[Combatant] = (),
    *,
    auto: bool = False,
) -> None:
    """One attack action, from the words to the defender's buttons."""
    if attack.manoeuvre_of(at, args) is not Manoeuvre.FLURRY:
        plan = attack.prepare(ctx, at, args, 1 + len(others))
        result = _roll(ctx, at, args, plan)
        _pay(ctx, at, args, plan, result)
        _follow(ctx, at, plan, result, others, auto=auto)
        return
    each_foe = [at, *(replace(at, opponent=other) for other in others)] if others else [at, at]
    plans = [
        attack.prepare(ctx, each, args, len(each_foe), part) for part, each in enumerate(each_foe)
    ]
    for part, (each, plan) in enumerate(zip(each_foe, plans, strict=True)):
        if part:
            ctx.report.section()
        result = _roll(ctx, each, args, plan)
        if not part:
            _pay(ctx, at, args, plan, result)
        _follow(ctx, each, plan, result, (), auto=auto)
        if result.outcome == "fumble":
            return


def strike_in_passing(
    ctx: RuleContext, at: Situation, args: Passing, chance: Opening | None
) -> None:
    plan = attack.prepare_passing(ctx, at, args, chance)
    result = _roll(ctx, at, args, plan)
    budget.spend_free(ctx, at, reactive=True)
    if at.rules.on(PROVOCATION):
        ctx.report.cite(PROVOCATION)
    if at.opponent and budget.is_running(at):
        if openings.has_struck(at.rules, at.actor, at.opponent):
            budget.warn(ctx, at.actor, say("opening.once_a_round"), PROVOCATION)
        at.bout.spent.struck = [*{*at.bout.spent.struck, at.opponent.id}]
    if openings.is_too_beset(at.rules, at.fight, at.actor):
        budget.warn(ctx, at.actor, say("opening.outnumbered"))
    _follow(ctx, at, plan, result, (), auto=False)


def _roll(ctx: RuleContext, at: Situation, args: Striking, plan: Plan) -> AttackResult:
    result = verdict.roll(ctx, at, plan)
    budget.use_up_carried(at, "at")
    if attack.outnumbers(at, args) and at.rules.on(NO_BONUS_FOR_NUMBERS):
        if args.outnumbering:
            ctx.report.add(say("note.no_bonus_for_numbers"))
        ctx.report.cite(NO_BONUS_FOR_NUMBERS)
    if distance.cells_between(at.fight, at.actor, at.opponent) is not None:
        ctx.report.cite(HEXES)
    elif at.fight and at.opponent and args.distance is not None and not crowd.is_bare(args.crowd):
        distance.store(at.fight, at.actor, at.opponent, args.distance)
    if (shield := gear.true_shield(at.stats)) and shield.wm[0] > 0:
        ctx.report.cite(*filter(at.rules.on, [IMPROVED_SHIELD]), audience=at.actor.stats_visible_to)
    return result


def _pay(
    ctx: RuleContext, at: Situation, args: Attacking, plan: Plan, result: AttackResult
) -> None:
    kind = plan.strike.manoeuvre
    traits = TRAITS[kind]
    if args.convert and at.own_fight:
        budget.convert(ctx, at, "at")
    if attack.is_extra(at, args):
        budget.spend_extra(ctx, at, with_shield=False)
    else:
        budget.spend_on(ctx, at, "at")
    if traits.costs_defence and budget.is_running(at):
        ctx.report.add(say("manoeuvre.costs_defence"), audience=at.actor.visible_to)
        budget.spend(ctx, at)
    if kind is Manoeuvre.CLOSER:
        budget.spend_free(ctx, at, reactive=False)
    _warn_of_requirements(ctx, at, args, kind)
    if plan.strike.heavy and plan.strike.announced:
        health.tire(ctx, at.fight, at.actor)
    if result.outcome != "hit":
        budget.carry_failure(ctx, at, plan.strike.announced)
    at.bout.engaged, at.bout.shoots = at.opponent.id if at.opponent else None, False
    if kind is not Manoeuvre.LUNGE:
        at.bout.lunge = None


def _warn_of_requirements(
    ctx: RuleContext, at: Situation, args: Attacking, kind: Manoeuvre
) -> None:
    if ability := TRAITS[kind].ability:
        warn_if_unlearnt(ctx, at.actor, ability)
    is_halved = kind not in (Manoeuvre.CHARGE, Manoeuvre.HAMMER, Manoeuvre.KNOCKDOWN)
    for amount, basic in (
        (args.power * is_halved, Ability.POWER_BLOW),
        (args.feint, Ability.FEINT),
    ):
        if amount and not knows(at.stats, basic):
            ctx.report.add(
                say("note.half_effect", name=basic.value), audience=at.actor.stats_visible_to
            )
    if args.feint:
        values.warn_if_encumbered(ctx, at.actor, Ability.FEINT.value)
    if kind in (Manoeuvre.LUNGE, Manoeuvre.FLURRY):
        values.warn_if_encumbered(ctx, at.actor, manoeuvres.name_of(kind))
    if kind is Manoeuvre.LUNGE and at.opponent and not at.bout.lunge:
        lead = initiative.current(at.rules, at.actor) - initiative.current(at.rules, at.opponent)
        if lead <= 0:
            budget.warn(ctx, at.actor, say("lunge.needs_lead"))


def _follow(
    ctx: RuleContext,
    at: Situation,
    plan: Plan,
    result: AttackResult,
    others: Sequence[Combatant],
    *,
    auto: bool,
) -> None:
    fight, target, kind = at.own_fight, at.opponent, plan.strike.manoeuvre
    if fight and target and kind is Manoeuvre.LUNGE:
        _press_on(ctx, at, target)
    lunge = at.bout.lunge
    if result.outcome == "fumble":
        with ctx.report.only_for(at.actor.visible_to):
            fumbles.suffer(ctx, at, plan.item)
    verdict.deliver(ctx, at, plan, result, others, auto=auto)
    if fight and target and result.outcome != "hit" and TRAITS[kind].risky:
        chance = [(target, Opening(at.actor.id))] if health.is_fit(target) else []
        openings.offer(ctx, fight, at.actor, chance, say("opening.failed_manoeuvre"))
    if fight and lunge and kind is Manoeuvre.LUNGE:
        stamina = at.stats.attributes.get("KO")
        if result.outcome != "hit" or (stamina and lunge.attacks >= divide(stamina, 2)):
            at.bout.lunge = lunge if result.outcome == "fumble" else at.bout.lunge
            landing.end_lunge(ctx, fight, at.actor)


def _press_on(ctx: RuleContext, at: Situation, target: Combatant) -> None:
    if at.bout.lunge is None or at.bout.lunge.target != target.id:
        at.bout.lunge = Lunge(target.id)
        ctx.report.add(say("lunge.begins", who=at.actor, target=target))
    at.bout.lunge.attacks = min(999, at.bout.lunge.attacks + 1)
    at.bout.spent.converted, target.stats.bout.spent.converted = "attack", "defence"
