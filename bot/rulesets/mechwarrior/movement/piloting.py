"""`/mech pilot`: one piloting check, for whatever reason."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from msgspec import Struct, structs

from bot.arguments import Choice, Number, flag, option
from bot.combat.checks import Check
from bot.combat.modifiers import Modifier, first_given
from bot.combat.rules import ChannelRules, Table
from bot.dice import Dice
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.acting import actor_of, as_typed, battle_for
from bot.rulesets.mechwarrior.aftermath import in_words
from bot.rulesets.mechwarrior.attacks.strikes import per_step
from bot.rulesets.mechwarrior.battle import (
    COMPLEX_ACTION,
    SIMPLE_ACTION,
    Battle,
    Combatant,
    about,
    require,
)
from bot.rulesets.mechwarrior.checks import SkillTest
from bot.rulesets.mechwarrior.figures import Natural, Signed, band, modifier, require_rows
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.movement import footing
from bot.rulesets.mechwarrior.questions import DuePiloting, Risk, Stake
from bot.rulesets.mechwarrior.rules import BACKWARDS, BUILDINGS, CARELESS, EVENT_MODIFIERS, SKID
from bot.rulesets.mechwarrior.state import Drive, Kind, Posture
from bot.rulesets.mechwarrior.units import anatomy
from bot.rulesets.mechwarrior.units.values import DRIVE, TONS
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal, Value

BUILDING = Choice(
    {
        "leicht light": "light",
        "mittel medium": "medium",
        "hart hard": "hard",
        "ultrahart ultra": "ultra",
    }
)


class HexesRow(Struct, frozen=True):
    table: Literal["building", "skid"]
    least: Natural
    modifier: Signed


def _has_both(rows: Sequence[HexesRow]) -> None:
    require_rows(("building", "skid"), (row.table for row in rows))


BY_HEXES = Table(say, "mech.hexes", HexesRow, "hexes.csv", _has_both)


class Steering(checks.Checking):
    """What takes the place of a record sheet in any piloting check."""

    tons = option("tonnen tons", TONS)
    damage = option("schaden damage", Number(0, 9999), help="damage_taken")
    gyro = flag("gyro")
    actuators = option("aktivatoren actuators", Number(0, 16))
    leg = flag("bein leg")
    quad = flag("vierbeiner quad")
    shutdown = flag("stilllegung shutdown")


class Piloting(Steering):
    second_gyro = flag("gyro2")
    stand = flag("aufstehen stand")
    careful = flag("komplex careful")
    water = option("wasser water", Number(1, 99))
    rubble = flag("schutt rubble")
    building = option("gebäude building", BUILDING)
    skid = flag("rutschen skid")
    hexes = option("felder hexes", Number(0, 999), help="hexes_moved")
    careless = option("unvorsichtig careless", Number(1, 20))
    backwards = option("rückwärts backwards", Choice({"auf up": 0, "ab down": 1}))
    levels = option("level levels", Number(0, 99))
    drive = option("antrieb drive", DRIVE)


def base_of(ctx: CommandContext, args: Steering, actor: Combatant, **more: int) -> SkillTest:
    typed = {
        name: int(getattr(args, name))
        for name in ("gyro", "leg", "quad", "shutdown")
        if args.typed(name)
    }
    if args.damage is not None:
        typed["damage"] = per_step(ctx.rules, "damage_per_step", args.damage)
    if args.actuators is not None:
        typed["leg_actuator"] = args.actuators
    stored = footing.base_check(ctx.rules, actor, {**typed, **more})
    return as_typed(ctx, args, actor, "piloting", stored)


def _situation(rules: ChannelRules, args: Piloting, actor: Combatant) -> Iterator[Modifier]:
    hexes = first_given(args.hexes, actor.stats.now.round.hexes or None)
    if args.hexes is not None and not (args.building or args.skid):
        raise Refusal(say("pilot.hexes_unused"))
    if args.building:
        yield modifier(rules, f"building_{args.building}", BUILDINGS)
    for table, rule, applies in (("building", BUILDINGS, args.building), ("skid", SKID, args.skid)):
        if applies and hexes is None:
            raise Refusal(say("pilot.needs_hexes"))
        if applies and hexes is not None:
            row = band((row for row in rules.rows(BY_HEXES) if row.table == table), hexes)
            yield Modifier(row.modifier, say("move.hexes", hexes=hexes), rule)
    if args.water:
        yield modifier(rules, f"water_{min(args.water, 3)}", EVENT_MODIFIERS)
    if args.rubble:
        yield modifier(rules, "rubble", EVENT_MODIFIERS)
    if args.careful:
        yield modifier(rules, "careful", EVENT_MODIFIERS)
    if args.careless:
        require(rules, CARELESS)
        yield modifier(rules, "careless", CARELESS, args.careless)
    if args.backwards is not None:
        require(rules, BACKWARDS)
        yield Modifier(0, "", BACKWARDS)


@dataclass(frozen=True, slots=True)
class Trial:
    #: Without the situation, as the check for the pilot's injuries needs it.
    base: SkillTest
    check: SkillTest
    risk: Risk
    #: A lost leg or gyro leaves nothing to roll for.
    is_hopeless: bool

    def outcome(self, dice: Dice) -> str:
        if self.is_hopeless:
            return "falls"
        roll = checks.decide(self.check, dice, "piloting")
        return footing.footing(roll.margin, roll.fumbled, self.risk)


def prepare(
    ctx: CommandContext, args: Piloting, actor: Combatant, due: DuePiloting | None
) -> Trial:
    unit, now, rules = actor.stats.unit, actor.stats.now, ctx.rules
    known = {"second_gyro": 1, "gyro": 0} if args.second_gyro else {}
    if due and args.damage is None:
        known["damage"] = per_step(rules, "damage_per_step", due.damage)
    base = base_of(ctx, args, actor, **known)
    situation = list(_situation(rules, args, actor))
    ctx.report.cite(*(each.rule for each in situation if each.rule))
    levels = first_given(args.levels, args.backwards, now.levels_climbed) or 0
    risk = footing.fall_risk(rules, base, args.tons or unit.tons, levels)
    is_rising = args.stand or args.careful
    risk = structs.replace(risk, in_water=bool(args.water), rises=is_rising)
    if args.drive or unit.kind in (Kind.VEHICLE, Kind.AIRCRAFT):
        drive: Drive | None = (args.drive or unit.drive) if args.careless else None
        risk = Risk(Stake.CONTROL, drive=drive)
    gyro_lost = footing.condition(rules, actor.stats)["second_gyro"]
    if is_rising and (gyro_lost or anatomy.legs_lost(unit) >= len(anatomy.legs_of(unit))):
        ctx.forbid(about(actor, say("pilot.cannot_stand")), audience=actor.stats_visible_to)
    if is_rising and actor.id and now.posture is Posture.STANDING:
        ctx.report.warn(about(actor, say("pilot.stands_already")), audience=actor.visible_to)
    is_hopeless = (args.leg or args.second_gyro) and not is_rising
    return Trial(base, footing.harder(base, *situation), risk, is_hopeless)


def _due_check(ctx: CommandContext, args: Piloting) -> tuple[Combatant, DuePiloting | None]:
    """A check that damage has called for is answered by any that has no reason of its own."""
    has_reason = any(map(args.typed, vars(Piloting)))
    fight = ctx.fight.running(GAME)
    if fight and not has_reason:
        question = ctx.fighters.take_question(GAME, lambda detail: isinstance(detail, DuePiloting))
        asked = fight.fighter(question.fighter) if question else None
        if question and asked and isinstance(question.detail, DuePiloting):
            return asked, question.detail
    return actor_of(ctx), None


@command("mech pilot", Piloting)
def pilot(ctx: CommandContext, args: Piloting) -> None:
    actor, due = _due_check(ctx, args)
    trial = prepare(ctx, args, actor, due)
    with battle_for(ctx, actor) as battle, battle.around(actor):
        if due:
            ctx.report.add(say("pilot.because", causes=in_words(due.causes)))
        outcome, result = _roll(battle, actor, trial)
        headline = say("check.result", what=say(f"stake.{trial.risk.stake}"), result=result)
        ctx.report.lead(about(actor, headline), footing.TONES[outcome])
        ctx.report.public_fact(outcome=outcome)
        footing.stumble(battle, actor, outcome, trial.base, trial.risk)
        battle.spend(actor, COMPLEX_ACTION if args.careful else SIMPLE_ACTION * args.stand)


def _roll(battle: Battle, actor: Combatant, trial: Trial) -> tuple[str, Value]:
    report, check = battle.report, trial.check
    if trial.is_hopeless:
        report.add(say("pilot.hopeless"), EVENT_MODIFIERS)
        report.fact(check.audience, modifier=check.modifier)
        return "falls", say("outcome.falls")
    roll = checks.decide(check, battle.dice, "piloting")
    report.working(checks.workings(report, check, roll), audience=check.audience)
    checks.report_facts(report, check, roll)
    if (outcome := footing.footing(roll.margin, roll.fumbled, trial.risk)) != "open":
        return outcome, say(f"outcome.{outcome}")
    checks.leave_open(battle, actor, check, roll, trial.risk, "mw")
    return outcome, checks.verdict(check, roll)


@pilot.odds
def pilot_odds(ctx: CommandContext, args: Piloting) -> Check[Any]:
    trial = prepare(ctx, args, *_due_check(ctx, args))
    checks.need_tn(trial.check)
    failures = ("kneels", "falls") if trial.risk.stake is Stake.FALL else ("failure",)
    labels = checks.labels("stands", *failures)
    return Check(say(f"stake.{trial.risk.stake}"), trial.outcome, labels, trial.check.insiders)
