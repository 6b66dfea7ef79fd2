"""`/mech pilot`: one piloting check, for whatever reason."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct, structs

from bot.combat.checks import about
from bot.combat.modifiers import Modifier, first_given
from bot.combat.rules import ChannelRules, Table
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.arguments import BasePilotingArgs, PilotingArgs
from bot.rulesets.mechwarrior.battle import (
    COMPLEX_ACTION,
    SIMPLE_ACTION,
    Battle,
    MechFighter,
    require,
)
from bot.rulesets.mechwarrior.checks import SkillTest, as_typed
from bot.rulesets.mechwarrior.commands.actors import actor_of, battle_for
from bot.rulesets.mechwarrior.consequences import causes_in_words
from bot.rulesets.mechwarrior.figures import (
    Natural,
    Signed,
    band,
    figure,
    modifier,
    per_step,
    require_rows,
)
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.movement import piloting
from bot.rulesets.mechwarrior.questions import DuePiloting, Risk, Stake
from bot.rulesets.mechwarrior.rules import (
    BACKWARDS_LEVEL_CHANGE,
    CARELESS_MOVEMENT,
    ENTERING_BUILDINGS,
    PILOTING_EVENTS,
    SKID,
)
from bot.rulesets.mechwarrior.state import Drive, Posture, UnitKind
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal, Value


class HexesRow(Struct, frozen=True):
    table: Literal["building", "skid"]
    least: Natural
    modifier: Signed


def _has_both(rows: Sequence[HexesRow]) -> None:
    require_rows(("building", "skid"), (row.table for row in rows))


BY_HEXES = Table(say, "mech.hexes", HexesRow, "hexes.csv", _has_both)


def typed_base_test(
    ctx: CommandContext, args: BasePilotingArgs, actor: MechFighter, **more: int
) -> SkillTest:
    typed = {
        name: int(getattr(args, name))
        for name in ("gyro", "leg", "quad", "shutdown")
        if args.typed(name)
    }
    if args.damage is not None:
        typed["damage"] = per_step(ctx.rules, "damage_per_step", args.damage)
    if args.actuators is not None:
        typed["leg_actuator"] = args.actuators
    stored = piloting.base_test(ctx.rules, actor, {**typed, **more}, args.tn)
    return as_typed(ctx, args, actor, "piloting", stored)


def _terrain_modifiers(
    rules: ChannelRules, args: PilotingArgs, actor: MechFighter
) -> Iterator[Modifier]:
    hexes = first_given(args.hexes, actor.stats.now.round.hexes or None)
    if args.hexes is not None and not (args.building or args.skid):
        raise Refusal(say("pilot.hexes_unused"))
    if args.building:
        yield modifier(rules, f"building_{args.building}", ENTERING_BUILDINGS)
    for table, rule, applies in (
        ("building", ENTERING_BUILDINGS, args.building),
        ("skid", SKID, args.skid),
    ):
        if applies and hexes is None:
            raise Refusal(say("pilot.needs_hexes"))
        if applies and hexes is not None:
            row = band((row for row in rules.rows(BY_HEXES) if row.table == table), hexes)
            yield Modifier(row.modifier, say("move.hexes", hexes=hexes), rule)
    if args.water:
        yield modifier(rules, f"water_{min(args.water, 3)}", PILOTING_EVENTS)
    if args.rubble:
        yield modifier(rules, "rubble", PILOTING_EVENTS)
    if args.careful:
        yield modifier(rules, "careful", PILOTING_EVENTS)
    if args.careless:
        require(rules, CARELESS_MOVEMENT)
        yield modifier(rules, "careless", CARELESS_MOVEMENT, args.careless)
    if args.backwards is not None:
        require(rules, BACKWARDS_LEVEL_CHANGE)
        yield Modifier(0, "", BACKWARDS_LEVEL_CHANGE)


def prepare(ctx: CommandContext, args: PilotingArgs) -> piloting.PreparedPiloting:
    actor, due = _due_check(ctx, args)
    unit, now, rules = actor.stats.unit, actor.stats.now, ctx.rules
    known = {"second_gyro": 1, "gyro": 0} if args.second_gyro else {}
    if due and args.damage is None:
        known["damage"] = per_step(rules, "damage_per_step", due.damage)
    base = typed_base_test(ctx, args, actor, **known)
    situation = list(_terrain_modifiers(rules, args, actor))
    ctx.report.cite(*(each.rule for each in situation if each.rule))
    levels = first_given(args.levels, args.backwards, now.levels_climbed) or 0
    risk = piloting.fall_risk(rules, base, args.tons or unit.tons, levels)
    is_rising = args.stand or args.careful
    risk = structs.replace(risk, in_water=bool(args.water), rises=is_rising)
    if args.drive or unit.kind in (UnitKind.VEHICLE, UnitKind.AIRCRAFT):
        drive: Drive | None = (args.drive or unit.drive) if args.careless else None
        risk = Risk(Stake.CONTROL, drive=drive)
    if is_rising and not piloting.can_stand(unit):
        ctx.forbid(about(actor, say("pilot.cannot_stand")), audience=actor.stats_visible_to)
    if is_rising and actor.id and now.posture is Posture.STANDING:
        ctx.report.warn(about(actor, say("pilot.stands_already")))
    is_hopeless = (args.leg or args.second_gyro) and not is_rising
    title, test = say(f"stake.{risk.stake}"), piloting.harder(base, *situation)
    causes = due.causes if due else ()
    return piloting.PreparedPiloting(actor, title, base, test, risk, is_hopeless, causes)


def _due_check(ctx: CommandContext, args: PilotingArgs) -> tuple[MechFighter, DuePiloting | None]:
    """Who rolls, and the check that damage has called for, unless another reason was typed."""
    has_reason = any(map(args.typed, vars(PilotingArgs)))
    fight = ctx.fight.running(GAME)
    if fight and not has_reason:
        question = ctx.fighters.take_question(GAME, lambda detail: isinstance(detail, DuePiloting))
        asked = fight.fighter(question.fighter) if question else None
        if question and asked and isinstance(question.detail, DuePiloting):
            return asked, question.detail
    return actor_of(ctx), None


@command("mech pilot", PilotingArgs, prepare=prepare)
def pilot(ctx: CommandContext, args: PilotingArgs) -> None:
    prepared = prepare(ctx, args)
    actor, report = prepared.actor, ctx.report
    with battle_for(ctx, actor) as battle:
        if prepared.causes:
            report.add(say("pilot.because", causes=causes_in_words(prepared.causes)))
        result = prepared.check.decide(ctx.dice)
        headline = say(
            "check.result", what=prepared.title, result=_report(battle, prepared, result)
        )
        report.lead(about(actor, headline), piloting.TONES[result.outcome])
        report.public_fact(outcome=result.outcome)
        piloting.apply_outcome(battle, actor, result.outcome, prepared.base, prepared.risk)
        battle.spend(actor, COMPLEX_ACTION if args.careful else SIMPLE_ACTION * args.stand)
        if prepared.risk.rises and battle.fight_with(actor):
            actor.stats.now.round.points += figure(ctx.rules, "mp_stand")


def _report(
    battle: Battle, prepared: piloting.PreparedPiloting, result: piloting.PilotingResult
) -> Value:
    """Report the roll, and give its outcome in words."""
    report, test, roll = battle.report, prepared.test, result.roll
    if roll is None:
        report.add(say("pilot.hopeless"), PILOTING_EVENTS)
        report.fact(modifier=test.modifier)
        return say("outcome.falls")
    report.working(checks.workings(report, test, roll))
    checks.report_facts(report, test, roll)
    if result.outcome != "open":
        return say(f"outcome.{result.outcome}")
    checks.leave_open(battle, prepared.actor, test, roll, prepared.risk, "tn")
    return checks.verdict(test, roll)
