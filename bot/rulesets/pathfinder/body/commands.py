"""`/pf heal`, `/pf stabilise`, `/pf dying` and `/pf strain`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot.combat.checks import Check, Decided
from bot.combat.modifiers import first_given
from bot.combat.secrecy import Parties, who_sees_stats
from bot.dice import Dice, roll
from bot.framework import CommandContext, command
from bot.rulesets.pathfinder import d20
from bot.rulesets.pathfinder.arguments import DyingArgs, FirstAidArgs, HealArgs, StrainArgs
from bot.rulesets.pathfinder.body import bonuses, conditions, dying, health
from bot.rulesets.pathfinder.body.health import Condition, condition
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.positions import read_map
from bot.rulesets.pathfinder.rules import STRAIN_COSTS_HP
from bot.rulesets.pathfinder.sheet import PathfinderFighter
from bot.rulesets.pathfinder.turn.actions import begin_action, finish_action
from bot.rulesets.pathfinder.wording import say
from bot.wording import Refusal, Value, commas, dots

FIRST_AID_DIFFICULTY = 15
#: Amounts up to this are shown in rising order by `/odds`, and any others after them.
MOST_LABELLED_HEALING = 200
HEAL_SKILL = "heilkunde heal"


@dataclass(frozen=True)
class PreparedHealing:
    check: Check[Decided[int, Value]]
    actor: PathfinderFighter | None
    patients: Sequence[PathfinderFighter]


def _healer(ctx: CommandContext, patients: Sequence[PathfinderFighter]) -> PathfinderFighter | None:
    """The actor. But a GM who tends its enemies, and has not named it, speaks for nobody."""
    actor = ctx.fighters.actor(GAME)
    ctx.fighters.keep_last_target()
    is_implied = actor and not (actor.player or ctx.args.actor)
    if actor and is_implied and patients and all(each.side != actor.side for each in patients):
        ctx.report.parties = Parties(None, tuple(patients))
        return None
    return actor


def prepare_healing(ctx: CommandContext, args: HealArgs) -> PreparedHealing:
    actor = _healer(ctx, patients := ctx.fighters.targets(GAME))
    if actor and not args.targets:
        patients = [actor]
    expression = args.amount + "".join(f"{amount:+}" for amount in args.more)
    labels = {str(amount): amount for amount in range(MOST_LABELLED_HEALING + 1)}
    decide = partial(_decide_healing, expression)
    check = Check(say("care.healing"), decide, labels, who_sees_stats(actor))
    return PreparedHealing(check, actor, patients)


def _decide_healing(expression: str, dice: Dice) -> Decided[int, Value]:
    rolled = roll(expression, dice, purpose="healing")
    return Decided(max(0, rolled.total), rolled.workings)


@command("pf heal", HealArgs, prepare=prepare_healing, bare_targets_except=lambda ctx: ())
def heal(ctx: CommandContext, args: HealArgs) -> None:
    prepared, report = prepare_healing(ctx, args), ctx.report
    actor, patients = prepared.actor, prepared.patients
    before = begin_action(ctx, actor)
    healing = prepared.check.decide(ctx.dice_of(actor))
    report.lead(dots((say("care.healed", amount=healing.outcome), commas(patients))), "success")
    if args.more or not args.amount.isdecimal():
        report.add(healing.rolled, audience=who_sees_stats(actor))
    report.public_fact(outcome=str(healing.outcome), amount=healing.outcome)
    for patient in patients:
        with report.acting(patient):
            health.heal(ctx, patient, healing.outcome)
            if healing.outcome:
                _stop_bleeding(ctx, patient)
    if actor in patients and healing.outcome and before is Condition.DISABLED:
        report.add(say("care.no_strain"), STRAIN_COSTS_HP)
        before = Condition.READY
    finish_action(ctx, actor, before)


def prepare_first_aid(ctx: CommandContext, args: FirstAidArgs) -> d20.PreparedTest:
    patient = ctx.fighters.target(GAME)
    actor = _healer(ctx, [patient] if patient else [])
    stored = actor.stats.skill(HEAL_SKILL) if actor else None
    # In a fight this is a button, and anyone may try it untrained.
    known = first_given(args.bonus, stored if stored is not None or args.situation else 0)
    bonus, typed = d20.bonus_and_rest(known, args.situation, say("care.skill"))
    test = d20.Test([bonus, *bonuses.on_check(ctx.rules, actor, typed)], FIRST_AID_DIFFICULTY)
    return d20.prepare(say("care.first_aid"), test, actor)


@command(
    "pf stabilise", FirstAidArgs, prepare=prepare_first_aid, bare_targets_except=lambda ctx: ()
)
def stabilise(ctx: CommandContext, args: FirstAidArgs) -> None:
    fight, patient = ctx.fight.running(GAME), ctx.fighters.target(GAME)
    prepared = prepare_first_aid(ctx, args)
    actor = prepared.actor
    before = begin_action(ctx, actor)
    if patient is None and not args.targets and fight:
        ctx.report.warn(say("care.no_patient"))
    if patient:
        if not conditions.has(ctx.rules, patient, conditions.BLEEDING):
            _require_dying(ctx, patient)
        if not read_map(ctx.rules, fight, actor, patient).is_in_reach:
            ctx.forbid(say("care.out_of_reach", who=patient))
    result = d20.roll_and_report(ctx, prepared)
    if patient:
        with ctx.report.acting(patient):
            if result.succeeded:
                patient.stats.stable |= health.can_be_stable(ctx.rules, patient.stats)
                _stop_bleeding(ctx, patient)
            health.report_health(ctx, patient)
    finish_action(ctx, actor, before)


def _stop_bleeding(ctx: CommandContext, patient: PathfinderFighter) -> None:
    if conditions.end(patient, conditions.BLEEDING):
        ctx.report.result(say("care.bleeding_stops", who=patient))


def prepare_dying(ctx: CommandContext, args: DyingArgs) -> d20.PreparedTest:
    actor, hit_points = ctx.fighters.actor(GAME), args.hit_points
    if hit_points is None:
        if actor is None:
            raise Refusal(say("care.hp_missing"))
        _require_dying(ctx, actor)
        hit_points = actor.stats.hit_points.now
    test = dying.prepare(ctx.rules, actor, hit_points, args.constitution, args.situation)
    return d20.prepare(say("dying.name"), test, actor)


@command("pf dying", DyingArgs, prepare=prepare_dying)
def roll_dying(ctx: CommandContext, args: DyingArgs) -> None:
    prepared, fight = prepare_dying(ctx, args), ctx.fight.running(GAME)
    result = d20.roll_and_report(ctx, prepared)
    if prepared.actor and args.hit_points is None:
        dying.apply(ctx, prepared.actor, result)
        if fight and fight.round:
            ctx.report.warn(say("dying.is_automatic"))


def _require_dying(ctx: CommandContext, patient: PathfinderFighter) -> None:
    if condition(ctx.rules, patient.stats) is not Condition.DYING:
        raise Refusal(say("care.not_dying", who=patient))


@command("pf strain", StrainArgs)
def strain(ctx: CommandContext, args: StrainArgs) -> None:
    if (actor := ctx.fighters.actor(GAME)) is None:
        raise Refusal(say("care.who"))
    before = begin_action(ctx, actor)
    is_disabled = before is Condition.DISABLED
    ctx.report.lead(say("care.strains", who=actor) if is_disabled else say("care.acts", who=actor))
    finish_action(ctx, actor, before)
