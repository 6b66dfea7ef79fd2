"""Rolling a prepared parry or dodge, and all that follows from it."""

from bot.combat.checks import about
from bot.combat.context import RuleContext
from bot.combat.report import Report
from bot.combat.rules import Setting
from bot.rulesets.dsa.arguments import DodgeArgs, ParryArgs
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.checks import attributes
from bot.rulesets.dsa.defence.decide import DefenceResult
from bot.rulesets.dsa.defence.prepare import Defence, PreparedDefence
from bot.rulesets.dsa.figures import figure
from bot.rulesets.dsa.melee import (
    breakage,
    circumstances,
    disarming,
    fumbles,
    hits,
    movement,
    unarmed,
    wrestling,
)
from bot.rulesets.dsa.melee.damage import can_reach, roll_tp
from bot.rulesets.dsa.rolls import ROUNDS_DOWN, divide, harder, report_d20
from bot.rulesets.dsa.rounds import budget, initiative
from bot.rulesets.dsa.rules import DODGE_IN_PLACE, DODGING_SLOWS, MORE_BREAKAGE_TESTS, SPELL_SHIELD
from bot.rulesets.dsa.sheet import gear, values
from bot.rulesets.dsa.sheet.abilities import Ability, has, warn_if_unlearnt
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import DsaFighter, Edge, Item, Quality, Shield, Strike, Weapon
from bot.rulesets.dsa.wording import say
from bot.wording import EVERYONE

SPELL_TESTS = Setting(say, "dsa.zauber-bf dsa.spell-tests", ROUNDS_DOWN, False, rule=SPELL_SHIELD)


def apply_defence(ctx: RuleContext, prepared: PreparedDefence) -> DefenceResult:
    """Roll it, pay for it, and let the strike hit if it fails."""
    defence, is_pending = prepared.defence, prepared.is_pending
    situation, args = defence.situation, defence.args
    result = prepared.check.decide(ctx.dice_of(situation.actor))
    _report_roll(ctx.report, defence, result)
    budget.use_up_carried(situation, "pa")
    if isinstance(args, DodgeArgs):
        _after_dodge(ctx, defence, args, passed=result.rolled.passed)
    else:
        _after_parry(ctx, defence, args, result)
    if defence.strike.kind == "spell" and result.rolled.passed and isinstance(defence.item, Shield):
        typed = args.spell_tp if isinstance(args, ParryArgs) else None
        _absorb_spell(ctx, defence, defence.item, typed, is_pending=is_pending)
    elif is_pending and situation.fight and not result.rolled.passed:
        hits.apply_hit(ctx, situation.fight, situation.actor, defence.strike)
    elif is_pending and defence.item and defence.strike.kind == "melee":
        _test_for_breakage(ctx, situation, defence.item, defence.strike)
        unarmed.after_parry(ctx, situation, defence.item, defence.strike)
    if result.rolled.passed and defence.item:
        wrestling.after_parry(ctx, situation.actor, defence.item, defence.strike)
    if result.rolled.is_fumble and defence.item and not health.is_out(situation.actor):
        fumbles.suffer(ctx, situation, defence.item)
    return result


def _report_roll(report: Report, defence: Defence, result: DefenceResult) -> None:
    defender = defence.situation.actor
    key = "dodge_failed" if result.outcome == "failed" and not defence.item else result.outcome
    report.lead(about(defender, say(f"defence.{key}")), result.rolled.outcome)
    report_d20(report, result.rolled, defence.value, defender.stats_visible_to)
    for note in defence.notes:
        report.add(note)


def _after_dodge(ctx: RuleContext, defence: Defence, args: DodgeArgs, *, passed: bool) -> None:
    situation = defence.situation
    if args.targeted:
        warn_if_unlearnt(ctx, situation.actor, Ability.DODGE_1)
        budget.spend_on(ctx, situation, "pa")
        if passed:
            ctx.report.add(say("dodge.stays"), DODGE_IN_PLACE)
            _break_lunge(ctx, situation)
        else:
            initiative.shift(ctx, situation.actor, -2, say("button.targeted"), DODGING_SLOWS)
    else:
        budget.spend_free(ctx, situation, reactive=True)
        initiative.shift(ctx, situation.actor, -4, say("button.dodge"), DODGING_SLOWS)
        if passed:
            situation.transient.needs_position = True
            movement.jump(ctx, situation, defence.distance)
    health.tire(ctx, situation.fight, situation.actor)


def _after_parry(
    ctx: RuleContext, defence: Defence, args: ParryArgs, result: DefenceResult
) -> None:
    situation = defence.situation
    spent, with_shield = situation.transient.spent, isinstance(defence.item, Shield)
    if args.convert and situation.own_fight:
        budget.convert(ctx, situation, "pa")
    if result.rolled.is_critical:
        ctx.report.add(say("defence.lucky"))
        _break_lunge(ctx, situation)
    elif args.wall and spent.wall:
        spent.wall -= 1
    elif defence.is_extra:
        budget.spend_extra(ctx, situation, with_shield=with_shield)
    else:
        budget.spend_on(ctx, situation, "pa")
        if args.wall:
            spent.wall = circumstances.split_parts(situation) - 1
    if args.wall:
        warn_if_unlearnt(ctx, situation.actor, Ability.BLADE_WALL)
    if args.disarm:
        _after_disarming(ctx, defence, args, passed=result.rolled.passed)
    elif defence.announced:
        _after_announcement(ctx, defence, args, passed=result.rolled.passed)
    if args.hold_ground and result.rolled.passed:
        _hold_ground(ctx, situation)


def _after_disarming(ctx: RuleContext, defence: Defence, args: ParryArgs, *, passed: bool) -> None:
    """A Meisterparade's Ansage hardens the attacker's KK check."""
    situation = defence.situation
    warn_if_unlearnt(ctx, situation.actor, Ability.DISARM)
    penalty = disarming.grip_penalty(situation.stats) + args.master_parry
    if not passed:
        budget.carry_failure(ctx, situation, defence.announced)
    elif situation.opponent:
        disarming.wrench(ctx, situation.opponent, penalty)
    else:
        ctx.report.add(say("disarm.left_to_table", amount=penalty))


def _after_announcement(
    ctx: RuleContext, defence: Defence, args: ParryArgs, *, passed: bool
) -> None:
    situation = defence.situation
    ability = Ability.MASTER_PARRY if args.bind is None else Ability.BIND
    warn_if_unlearnt(ctx, situation.actor, ability)
    is_shield = isinstance(defence.item, Shield) and not defence.item.is_parrying_weapon
    if args.bind is None:
        values.warn_if_encumbered(ctx, situation.actor, ability.value)
        if is_shield:
            warn_if_unlearnt(ctx, situation.actor, Ability.SHIELD_2)
    if not passed:
        budget.carry_failure(ctx, situation, defence.announced)
        return
    amount = args.master_parry if args.bind is None else args.bind
    if args.bind is not None and isinstance(defence.item, Shield) and not is_shield:
        crossed = args.bind if has(situation.stats, Ability.CROSS_BLOCK) else 0
        amount = figure(ctx.rules, "manoeuvre.bind") + crossed
    opponent = situation.opponent
    situation.transient.edge = Edge(
        opponent.id if opponent else None, amount, args.bind is not None
    )
    if opponent and args.bind is not None:
        opponent.stats.transient.bound = max(0, amount)
    ctx.report.add(say("defence.master_parry" if args.bind is None else "defence.bound", n=amount))


def _break_lunge(ctx: RuleContext, situation: Situation) -> None:
    if situation.fight and situation.opponent and situation.is_lunged_at:
        hits.end_lunge(ctx, situation.fight, situation.opponent)


def _hold_ground(ctx: RuleContext, situation: Situation) -> None:
    if situation.opponent and (lunge := situation.opponent.stats.transient.lunge):
        step = harder(4 + lunge.hits, say("why.hold_ground"))
        if attributes.demand(ctx, situation.actor, "MU", say("stake.lunge"), step) is not False:
            situation.opponent.stats.transient.lunge = None
            ctx.report.add(say("lunge.stopped"))


def _test_for_breakage(ctx: RuleContext, situation: Situation, item: Item, strike: Strike) -> None:
    opponent = situation.opponent
    tp, line = 0, None
    if ctx.rules.on(MORE_BREAKAGE_TESTS) and can_reach(ctx.rules, strike.damage, breakage.HEAVY_TP):
        tp, line = roll_tp(ctx, opponent, strike.damage)
        ctx.report.working(say("breakage.would_be", line=line), audience=EVERYONE)
    critical = strike.damage.quality is Quality.CRITICAL
    announced = breakage.heaviness(ctx.rules, strike)
    if not (tests := breakage.tests_due(ctx.rules, critical=critical, announced=announced, tp=tp)):
        return
    ctx.report.add(say("breakage.due", tests=tests), *ctx.rules.in_force(MORE_BREAKAGE_TESTS))
    own = gear.carried(situation.stats.weapons, item.name) if isinstance(item, Weapon) else item
    sides: list[tuple[DsaFighter, Item | None]] = [(situation.actor, own)]
    if opponent:
        sides.append((opponent, gear.carried(opponent.stats.weapons, strike.weapon)))
    breakage.run(ctx, tests, [(owner, each) for owner, each in sides if each])


def _absorb_spell(
    ctx: RuleContext, defence: Defence, shield: Shield, typed: int | None, *, is_pending: bool
) -> None:
    situation, actor = defence.situation, defence.situation.actor
    absorbed, tp = max(0, shield.wm[1]), typed or 0
    line = say("defence.absorbs", amount=actor.restrict(absorbed) if shield.wm[1] else "PA-WM")
    ctx.report.add(line, SPELL_SHIELD)
    if is_pending and situation.fight:
        if typed is not None:
            defence.strike.damage.dice = str(typed)
        tp = hits.apply_hit(ctx, situation.fight, actor, defence.strike, absorbed)
    elif typed is not None:
        left = max(0, typed - absorbed)
        ctx.report.add(say("damage.tp", tp=left), audience=actor.stats_visible_to)
        ctx.report.fact(actor.stats_visible_to, tp=left)
    if tests := divide(tp, 10, down=ctx.rules.get(SPELL_TESTS)):
        ctx.report.add(say("breakage.due", tests=tests))
        breakage.run(ctx, tests, [(actor, shield)])
