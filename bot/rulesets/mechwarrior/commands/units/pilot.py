"""`/mech pilot`: one piloting check, for whatever reason."""

from collections.abc import Iterator

from msgspec import structs

from bot.combat.checks import Decided, about
from bot.combat.modifiers import Modifier, first_given
from bot.combat.rules import ChannelRules
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.arguments import BasePilotingArgs, PilotingArgs
from bot.rulesets.mechwarrior.battle import (
    COMPLEX_ACTION,
    SIMPLE_ACTION,
    Battle,
    MechFighter,
    require,
    require_able,
)
from bot.rulesets.mechwarrior.checks import SkillTest, as_typed
from bot.rulesets.mechwarrior.commands.actors import actor_of, battle_for
from bot.rulesets.mechwarrior.consequences import causes_in_words, hazard_in_words
from bot.rulesets.mechwarrior.figures import figure, modifier, per_step
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.movement import hazards, piloting
from bot.rulesets.mechwarrior.questions import DueHazard, DuePiloting, Hazard, Risk, Stake
from bot.rulesets.mechwarrior.rules import (
    BACKWARDS_LEVEL_CHANGE,
    CARELESS_MOVEMENT,
    ENTERING_BUILDINGS,
    PILOTING_EVENTS,
)
from bot.rulesets.mechwarrior.state import Drive, Posture, UnitKind
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal, Value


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
    by_distance = {Hazard.BUILDING: args.building, Hazard.SKID: args.skid}
    for hazard in (each for each, is_typed in by_distance.items() if is_typed):
        if hexes is None:
            raise Refusal(say("pilot.needs_hexes"))
        yield hazards.by_hexes(rules, hazard, hexes)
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
    if isinstance(due, DueHazard):
        return _prepare_hazard(ctx, args, actor, due)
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
    if args.building and not (is_rising or args.leg or args.second_gyro):
        risk = hazards.building_risk(rules, f"building_{args.building}")
    if is_rising:
        require_able(ctx, actor)
    if is_rising and not piloting.can_stand(unit):
        ctx.forbid(about(actor, say("pilot.cannot_stand")), audience=actor.stats_visible_to)
    if is_rising and actor.id and now.posture is Posture.STANDING:
        ctx.report.warn(about(actor, say("pilot.stands_already")))
    is_hopeless = (args.leg or args.second_gyro or actor.stats.person.unconscious) and not is_rising
    title, test = say(f"stake.{risk.stake}"), base.harder(*situation)
    cause = causes_in_words(due.causes) if due else ""
    return piloting.PreparedPiloting(actor, title, base, test, risk, is_hopeless, cause)


def _prepare_hazard(
    ctx: CommandContext, args: PilotingArgs, actor: MechFighter, due: DueHazard
) -> piloting.PreparedPiloting:
    base, risk = typed_base_test(ctx, args, actor), due.risk
    if risk.stake is Stake.FALL:
        own = piloting.fall_risk(ctx.rules, base, actor.stats.unit.tons)
        risk = structs.replace(risk, tons=own.tons, skill=own.skill)
    ctx.report.cite(hazards.RULES[due.hazard])
    title = say(f"stake.{risk.stake}")
    test = base.harder(*hazards.modifiers_of(ctx.rules, due))
    is_hopeless = actor.stats.person.unconscious
    return piloting.PreparedPiloting(
        actor, title, base, test, risk, is_hopeless, hazard_in_words(due)
    )


def _due_check(
    ctx: CommandContext, args: PilotingArgs
) -> tuple[MechFighter, DuePiloting | DueHazard | None]:
    """Who rolls, and the check that is due, unless another reason was typed."""
    if not any(map(args.typed, vars(PilotingArgs))):
        asked, due = ctx.fighters.take_question_of(GAME, DuePiloting, DueHazard)
        if asked and isinstance(due, DuePiloting | DueHazard):
            return asked, due
    return actor_of(ctx), None


@command("mech pilot", PilotingArgs, prepare=prepare)
def pilot(ctx: CommandContext, args: PilotingArgs) -> None:
    prepared = prepare(ctx, args)
    actor, report = prepared.actor, ctx.report
    with battle_for(ctx, actor) as battle:
        if prepared.cause:
            report.add(say("pilot.because", causes=prepared.cause))
        result = prepared.check.decide(ctx.dice)
        _report(battle, prepared, result)
        piloting.apply_outcome(battle, actor, result.outcome, prepared.base, prepared.risk)
        battle.spend(actor, COMPLEX_ACTION if args.careful else SIMPLE_ACTION * args.stand)
        if prepared.risk.rises and battle.fight_with(actor):
            actor.stats.now.round.points += figure(ctx.rules, "mp_stand")


def _report(
    battle: Battle, prepared: piloting.PreparedPiloting, result: Decided[str, checks.Roll | None]
) -> None:
    report, actor, test, roll = battle.report, prepared.actor, prepared.test, result.rolled
    words: Value = ""
    if roll is None:
        is_out_cold = actor.stats.person.unconscious
        report.add(say("pilot.unconscious" if is_out_cold else "pilot.hopeless"), PILOTING_EVENTS)
        report.fact(modifier=test.modifier)
    else:
        report.working(checks.workings(report, test, roll))
        checks.report_facts(report, test, roll)
    if roll and result.outcome == "open":
        checks.leave_open(battle, actor, test, roll, prepared.risk, "tn")
        report.mark_provisional()
        words = checks.verdict(test, roll)
    checks.report_headline(report, actor, prepared.title, result.outcome, words)
