"""Rolling a prepared parry or dodge, and all that follows from it."""

from bot.combat.context import RuleContext
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.checks import attributes
from bot.rulesets.dsa.figures import figure
from bot.rulesets.dsa.melee import breakage, circumstances, defence, fumbles, landing, movement
from bot.rulesets.dsa.melee.damage import can_reach, roll_tp
from bot.rulesets.dsa.melee.deciding import DefenceResult, decide_defence
from bot.rulesets.dsa.melee.defence import Defence, Dodging, Parrying
from bot.rulesets.dsa.rolls import divide, harder, report_cast
from bot.rulesets.dsa.rounds import budget, initiative
from bot.rulesets.dsa.rules import DODGE_IN_PLACE, DODGING_SLOWS, MORE_TESTS, SPELL_SHIELD
from bot.rulesets.dsa.sheet import gear, values
from bot.rulesets.dsa.sheet.abilities import Ability, has, warn_if_unlearnt
from bot.rulesets.dsa.situation import Situation, about
from bot.rulesets.dsa.state import Combatant, Edge, Item, Quality, Shield, Strike, Weapon
from bot.rulesets.dsa.wording import say
from bot.wording import EVERYONE


def defend(
    ctx: RuleContext, at: Situation, args: Parrying | Dodging, plan: Defence, *, is_pending: bool
) -> DefenceResult:
    actor, report = at.actor, ctx.report
    result = decide_defence(plan.check, ctx.dice_of(actor))
    failure = "defence.dodge_failed" if plan.check.is_dodge else "defence.failed"
    key = failure if result.outcome == "failed" else f"defence.{result.outcome}"
    report.lead(about(actor, say(key)), result.cast.outcome)
    report_cast(report, result.cast, plan.check.against, actor.stats_visible_to)
    for note in plan.notes:
        report.add(note)
    budget.use_up_carried(at, "pa")
    if isinstance(args, Dodging):
        _after_dodge(ctx, at, args, plan, result)
    else:
        _after_parry(ctx, at, args, plan, result)
    if plan.strike.kind == "spell" and result.cast.passed and isinstance(plan.item, Shield):
        typed = args.spell_tp if isinstance(args, Parrying) else None
        _absorb_spell(ctx, at, plan, plan.item, typed, is_pending=is_pending)
    elif is_pending and at.fight and not result.cast.passed:
        landing.land(ctx, at.fight, actor, plan.strike)
    elif is_pending and plan.item and plan.strike.kind == "melee":
        _clash(ctx, at, plan.item, plan.strike)
    if result.cast.is_fumble and plan.item and not health.is_out(actor):
        fumbles.suffer(ctx, at, plan.item)
    return result


def _after_dodge(
    ctx: RuleContext, at: Situation, args: Dodging, plan: Defence, result: DefenceResult
) -> None:
    passed = result.cast.passed
    if args.targeted:
        warn_if_unlearnt(ctx, at.actor, Ability.DODGE_1)
        budget.spend_on(ctx, at, "pa")
        if passed:
            ctx.report.add(say("dodge.stays"), DODGE_IN_PLACE)
            _break_lunge(ctx, at)
        else:
            initiative.shift(ctx, at.actor, -2, say("button.targeted"), DODGING_SLOWS)
    else:
        budget.spend_free(ctx, at, reactive=True)
        initiative.shift(ctx, at.actor, -4, say("button.dodge"), DODGING_SLOWS)
        if passed:
            at.bout.needs_position = True
            movement.jump(ctx, at, plan.distance)
    health.tire(ctx, at.fight, at.actor)


def _after_parry(
    ctx: RuleContext, at: Situation, args: Parrying, plan: Defence, result: DefenceResult
) -> None:
    spent, with_shield = at.bout.spent, isinstance(plan.item, Shield)
    if args.convert and at.own_fight:
        budget.convert(ctx, at, "pa")
    if result.cast.is_critical:
        ctx.report.add(say("defence.lucky"))
        _break_lunge(ctx, at)
    elif args.wall and spent.wall:
        spent.wall -= 1
    elif plan.is_extra:
        budget.spend_extra(ctx, at, with_shield=with_shield)
    else:
        budget.spend_on(ctx, at, "pa")
        spent.wall = circumstances.split_parts(at) - 1 if args.wall else spent.wall
    if args.wall:
        warn_if_unlearnt(ctx, at.actor, Ability.BLADE_WALL)
    if plan.announced:
        _after_announcement(ctx, at, args, plan, passed=result.cast.passed)
    if args.hold_ground and result.cast.passed:
        _hold_ground(ctx, at)


def _after_announcement(
    ctx: RuleContext, at: Situation, args: Parrying, plan: Defence, *, passed: bool
) -> None:
    ability = Ability.MASTER_PARRY if args.bind is None else Ability.BIND
    warn_if_unlearnt(ctx, at.actor, ability)
    is_shield = isinstance(plan.item, Shield) and not plan.item.is_parrying_weapon
    if args.bind is None:
        values.warn_if_encumbered(ctx, at.actor, ability.value)
        if is_shield:
            warn_if_unlearnt(ctx, at.actor, Ability.SHIELD_2)
    if not passed:
        budget.carry_failure(ctx, at, plan.announced)
        return
    amount = args.master_parry if args.bind is None else args.bind
    if args.bind is not None and isinstance(plan.item, Shield) and not is_shield:
        crossed = args.bind if has(at.stats, Ability.CROSS_BLOCK) else 0
        amount = figure(at.rules, "manoeuvre.bind") + crossed
    opponent = at.opponent
    at.bout.edge = Edge(opponent.id if opponent else None, amount, args.bind is not None)
    if opponent and args.bind is not None:
        opponent.stats.bout.bound = max(0, amount)
    ctx.report.add(say("defence.master_parry" if args.bind is None else "defence.bound", n=amount))


def _break_lunge(ctx: RuleContext, at: Situation) -> None:
    lunge = at.opponent.stats.bout.lunge if at.opponent else None
    if at.fight and at.opponent and lunge and lunge.target == at.actor.id:
        landing.end_lunge(ctx, at.fight, at.opponent)


def _hold_ground(ctx: RuleContext, at: Situation) -> None:
    if at.opponent and (lunge := at.opponent.stats.bout.lunge):
        step = harder(4 + lunge.hits, say("why.hold_ground"))
        if attributes.demand(ctx, at.actor, "MU", say("stake.lunge"), step) is not False:
            at.opponent.stats.bout.lunge = None
            ctx.report.add(say("lunge.stopped"))


def _clash(ctx: RuleContext, at: Situation, item: Item, strike: Strike) -> None:
    tp, line = 0, None
    if at.rules.on(MORE_TESTS) and can_reach(at.rules, strike.damage, breakage.HEAVY_TP):
        tp, line = roll_tp(ctx, at.opponent, strike.damage)
        ctx.report.working(say("breakage.would_be", line=line), audience=EVERYONE)
    critical, announced = strike.damage.quality is Quality.CRITICAL, strike.announced * strike.heavy
    if not (tests := breakage.tests_due(at.rules, critical=critical, announced=announced, tp=tp)):
        return
    cited = [MORE_TESTS] if at.rules.on(MORE_TESTS) else []
    ctx.report.add(say("breakage.due", tests=tests), *cited)
    own = gear.carried(at.stats.weapons, item.name) if isinstance(item, Weapon) else item
    sides: list[tuple[Combatant, Item | None]] = [(at.actor, own)]
    if at.opponent:
        sides.append((at.opponent, gear.carried(at.opponent.stats.weapons, strike.weapon)))
    breakage.run(ctx, tests, [(owner, each) for owner, each in sides if each])


def _absorb_spell(
    ctx: RuleContext,
    at: Situation,
    plan: Defence,
    shield: Shield,
    typed: int | None,
    *,
    is_pending: bool,
) -> None:
    absorbed, tp = max(0, shield.wm[1]), typed or 0
    line = say("defence.absorbs", amount=at.actor.restrict(absorbed) if shield.wm[1] else "PA-WM")
    ctx.report.add(line, SPELL_SHIELD)
    if is_pending and at.fight:
        plan.strike.damage.dice = plan.strike.damage.dice if typed is None else str(typed)
        tp = landing.land(ctx, at.fight, at.actor, plan.strike, absorbed)
    elif typed is not None:
        ctx.report.add(
            say("damage.tp", tp=max(0, typed - absorbed)), audience=at.actor.stats_visible_to
        )
        ctx.report.fact(at.actor.stats_visible_to, tp=max(0, typed - absorbed))
    if tests := divide(tp, 10, down=at.rules.get(defence.SPELL_TESTS)):
        ctx.report.add(say("breakage.due", tests=tests))
        breakage.run(ctx, tests, [(at.actor, shield)])
