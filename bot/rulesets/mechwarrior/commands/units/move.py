"""`/mech move`: declaring how a unit moves in this round."""

from bot.combat.checks import about
from bot.combat.modifiers import first_given
from bot.combat.rules import ChannelRules
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior.arguments import HEXES, MoveArgs
from bot.rulesets.mechwarrior.battle import (
    SIMPLE_ACTION,
    Battle,
    MechFighter,
    require,
    require_able,
)
from bot.rulesets.mechwarrior.commands.actors import actor_of, battle_for, named_allies
from bot.rulesets.mechwarrior.damage import heat
from bot.rulesets.mechwarrior.figures import figure
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.movement import modes
from bot.rulesets.mechwarrior.questions import PilotingCause
from bot.rulesets.mechwarrior.rules import JUMP_SKILL, LONG_JUMP, SHIELDING
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.sheets.skills import skill
from bot.rulesets.mechwarrior.state import Mode, Part, Posture, UnitKind
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Joined, Refusal, commas

_ACTIONS = {Mode.JUMP: SIMPLE_ACTION, Mode.SHIELD: SIMPLE_ACTION}


def _heat_of(rules: ChannelRules, mode: Mode | None, hexes: int) -> int:
    if mode is Mode.JUMP:
        return max(figure(rules, "least_jump_heat"), hexes)
    is_fast = mode in (Mode.RUN, Mode.EVADE)
    return (
        0 if mode in (None, Mode.STILL) else figure(rules, "run_heat" if is_fast else "walk_heat")
    )


@command("mech move", MoveArgs)
def move(ctx: CommandContext, args: MoveArgs) -> None:
    actor, mode, rules = actor_of(ctx), args.mode, ctx.rules
    require_able(ctx, actor)
    stats, this_round = actor.stats, actor.stats.now.round
    named = named_allies(ctx) if mode is Mode.SHIELD else []
    if stats.now.posture is Posture.PRONE and mode is not Mode.STILL:
        ctx.forbid(about(actor, say("move.prone")))
    with battle_for(ctx, actor) as battle:
        hexes = this_round.hexes if args.hexes is None else args.hexes
        if mode is Mode.JUMP:
            hexes = _jump(battle, args, actor)
        else:
            stats.now.posture = stats.now.posture if mode is Mode.STILL else Posture.STANDING
            stats.now.levels_climbed = stats.now.jumped = stats.now.jump_left = 0
            if args.points is not None or stats.unit.walk:
                most = first_given(args.points, modes.allowance(rules, stats, mode)) or 0
                modes.warn_if_too_far(battle, actor, hexes, most)
        distance = say("move.hexes", hexes=hexes) if hexes else ""
        ctx.report.lead(about(actor, commas((say(f"mode.{mode}"), distance))))
        ctx.report.public_fact(mode=mode.value, hexes=hexes)
        this_round.shields = _shield(ctx, actor, named) if mode is Mode.SHIELD else []
        _add_move_heat(battle, actor, mode, hexes)
        _report_skill(battle, args, actor)
        battle.spend(actor, _ACTIONS.get(mode, 0))
        _check_damaged_legs(battle, actor, mode)
        if battle.fight_with(actor):
            this_round.mode, this_round.hexes = mode, hexes


def _add_move_heat(battle: Battle, actor: MechFighter, mode: Mode, hexes: int) -> None:
    """Book the heat of the move, in place of that of a mode declared earlier in the round."""
    stats, made = actor.stats, _heat_of(battle.rules, mode, hexes)
    if stats.unit.kind in (UnitKind.MECH, None):
        heat.add_heat(
            stats, made - _heat_of(battle.rules, stats.now.round.mode, stats.now.round.hexes)
        )
        now = say("fire.heat_now", heat=stats.now.heat) if actor.name else ""
        battle.report.add(
            commas((say("fire.heat", heat=made), now)), audience=actor.stats_visible_to
        )
        battle.report.fact(actor.stats_visible_to, heat=made)


def _check_damaged_legs(battle: Battle, actor: MechFighter, mode: Mode) -> None:
    unit, is_landed = actor.stats.unit, actor.stats.now.posture is not Posture.AIRBORNE
    hurt = anatomy.hits(unit, Part.GYRO, *anatomy.LEG_ACTUATORS)
    if hurt and is_landed and mode in (Mode.RUN, Mode.EVADE, Mode.JUMP):
        battle.piloting_causes.append((actor, PilotingCause.DAMAGED_RUN))


def _jump_points(args: MoveArgs, actor: MechFighter) -> int | None:
    unit = actor.stats.unit
    return first_given(args.points, anatomy.jump_points(unit) if unit.kind else None)


def _jump(battle: Battle, args: MoveArgs, actor: MechFighter) -> int:
    """The hexes covered in this round."""
    now, points = actor.stats.now, _jump_points(args, actor)
    if now.posture is Posture.AIRBORNE:
        hexes = now.jump_left if args.hexes is None else args.hexes
        if abs(hexes - now.jump_left) > 1 or hexes > now.jumped:
            battle.forbid(say("move.landing_too_far", hexes=now.jump_left), LONG_JUMP)
        now.posture, now.jumped, now.jump_left = Posture.STANDING, 0, 0
        battle.report.add(say("move.lands"), LONG_JUMP)
        return hexes
    if not (hexes := args.hexes or min(now.round.steps, HEXES.high)):
        raise Refusal(say("move.needs_hexes"))
    now.posture = Posture.STANDING
    if points is None or hexes <= points:
        return hexes
    most = points * (2 if battle.rules.on(LONG_JUMP) else 1)
    if hexes > most:
        reason = say("move.jump_too_far", most=most) if most else say("move.no_jets")
        battle.forbid(reason, audience=actor.stats_visible_to)
        return hexes
    now.posture, now.jumped, now.jump_left = Posture.AIRBORNE, points, hexes - points
    battle.report.add(say("move.long_jump", now=points, later=now.jump_left), LONG_JUMP)
    battle.report.public_fact(hexes_left=now.jump_left)
    return points


def _report_skill(battle: Battle, args: MoveArgs, actor: MechFighter) -> None:
    """How much of a jumping pilot's skill enters the target number of shots at the 'Mech."""
    points, person = _jump_points(args, actor), actor.stats.person
    if args.skill is not None and (args.mode is not Mode.JUMP or points is None):
        raise Refusal(say("move.skill_only_jumping"))
    is_known = args.skill is not None or "piloting" in person.skills
    if args.mode is Mode.JUMP and points is not None and is_known:
        rules = [JUMP_SKILL] if battle.rules.on(JUMP_SKILL) else []
        most = points + figure(battle.rules, "jump_skill") * len(rules)
        counted = min(skill(person, "piloting") if args.skill is None else args.skill, most)
        battle.report.add(
            say("move.skill_counts", skill=counted), *rules, audience=actor.stats_visible_to
        )
        battle.report.fact(actor.stats_visible_to, skill=counted)


def _shield(ctx: CommandContext, actor: MechFighter, shielded: list[MechFighter]) -> list[int]:
    """Whom it shields: those named, or else on a map the allies in plain sight next to it."""
    require(ctx.rules, SHIELDING)
    fight = ctx.fight.running(GAME)
    if fight and fight.board and not shielded:
        near = (0, 1)
        allies = [each for each in fight.allies_of(actor) if not each.hidden]
        shielded = [a for a in allies if fight.board.distance_between(actor.id, a.id) in near]
    if fight and actor.id and not shielded:
        ctx.report.warn(say("move.shield_whom"))
    own = say("move.shield_costs", amount=figure(ctx.rules, "shielding"))
    whom = say("move.shields", who=commas(shielded)) if shielded else ""
    ctx.report.add(Joined((whom, own)), SHIELDING)
    return [each.id for each in shielded if each is not actor]
