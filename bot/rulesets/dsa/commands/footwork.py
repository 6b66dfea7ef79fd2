"""The verbs of posture and ground: getting up, dropping, picking up, and changing distance."""

from typing import Any

from bot.arguments import Arguments, Choice, Number, flag, option, positional, required
from bot.combat.checks import Check
from bot.combat.modifiers import Modifier
from bot.framework import CommandContext, command
from bot.rulesets.dsa import kinds
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.checks import attributes, talents
from bot.rulesets.dsa.commands.context import acting, choices_of, in_fight, need_opponent, played
from bot.rulesets.dsa.commands.initiative import Checked, passing_forecast
from bot.rulesets.dsa.commands.melee import opened
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.melee import distance, movement, openings
from bot.rulesets.dsa.rolls import Sum, harder, typed_modifiers
from bot.rulesets.dsa.rounds import budget, initiative
from bot.rulesets.dsa.rules import (
    DROPPING,
    FOLLOW_STEP,
    FREE_STEP,
    PICKING_UP,
    POSITION_CLEARS,
    RISING,
)
from bot.rulesets.dsa.sheet import values
from bot.rulesets.dsa.situation import Situation, about
from bot.rulesets.dsa.state import Posture
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal

A_WHOLE_ROUND = 2
#: The change of class. A Nachschritt goes wherever the opponent went.
_DIRECTION: Choice[int] = Choice(
    {"näher closer": -1, "weiter farther": 1, "nach follow nachschritt": 0}
)


@command("dsa position", Arguments)
def take_position(ctx: CommandContext, args: Arguments) -> None:
    at = acting(ctx)
    budget.require_fit(ctx, at.actor)
    with played(ctx, at):
        ctx.report.lead(about(at.actor, say("position.taken")), "success")
        at.bout.needs_position = False
        if ctx.rules.on(POSITION_CLEARS):
            at.bout.penalty = at.bout.bound = 0
            for bout in (each.stats.bout for each in at.fight.fighters) if at.fight else ():
                bout.edge = None if bout.edge and bout.edge.opponent == at.actor.id else bout.edge
            ctx.report.add(say("position.clears"), POSITION_CLEARS)
        budget.spend(ctx, at)


class Stooping(Checked):
    be = option("be", kinds.VALUE)
    slowly = flag("ohne-probe slowly")


class Rising(Stooping):
    at_once = flag("ganz all-the-way")


def _agility(at: Situation, args: Checked, *steps: Modifier) -> Sum:
    value = args.attribute or talents.plain_attribute(at.actor, "GE")
    return attributes.prepare(
        at.rules, at.actor, "GE", value, *steps, *typed_modifiers(args.harder)
    )


def _stooping_check(at: Situation, args: Stooping, *steps: Modifier, be: bool = True) -> Sum | None:
    """With no GE to roll against there is only the slow way."""
    if args.slowly or (args.attribute is None and "GE" not in at.stats.attributes):
        return None
    burden = values.be(at.rules, at.stats) if args.be is None else args.be
    return _agility(at, args, harder(burden * be, "BE"), *steps)


def _attempt(ctx: CommandContext, at: Situation, check: Sum | None, key: str) -> bool:
    budget.require_fit(ctx, at.actor)
    passed = check is None or attributes.test(ctx, at.actor, check)
    outcome = "success" if passed else "failure"
    ctx.report.lead(about(at.actor, say(f"{key}.{outcome}")), "success" if passed else "failure")
    ctx.report.public_fact(outcome=outcome)
    ctx.report.fact(at.actor.stats_visible_to, effective=check.effective if check else None)
    budget.spend(ctx, at, 1 if check else A_WHOLE_ROUND)
    if check is None:
        ctx.report.add(say("position.slowly"))
        openings.provoke_by_length(ctx, at, A_WHOLE_ROUND)
    return passed


def _rising_check(at: Situation, args: Rising) -> Sum | None:
    if at.own_fight and at.bout.posture not in (Posture.PRONE, Posture.KNEELING):
        raise Refusal(say("rise.already", who=at.actor))
    if args.at_once and args.slowly and at.rules.on(RISING):
        raise Refusal(say("rise.one_step"))
    is_leap = args.at_once and at.bout.posture is not Posture.KNEELING and at.rules.on(RISING)
    return _stooping_check(at, args, harder(8 * is_leap, say("why.two_steps")))


@command("dsa aufstehen", Rising)
def rise(ctx: CommandContext, args: Rising) -> None:
    at = acting(ctx, has_values=args.typed("attribute"))
    check, is_house = _rising_check(at, args), ctx.rules.on(RISING)
    gets_up = (args.at_once and check) or at.bout.posture is Posture.KNEELING or not is_house
    with played(ctx, at):
        ctx.report.cite(*filter(ctx.rules.on, [RISING]))
        if _attempt(ctx, at, check, "rise.stand" if gets_up else "rise.kneel"):
            at.bout.posture = Posture.STANDING if gets_up else Posture.KNEELING


@rise.odds
def _rising_odds(ctx: CommandContext, args: Rising) -> Check[Any]:
    at = acting(ctx, has_values=args.typed("attribute"))
    return passing_forecast(ctx, at, _rising_check(at, args))


@command("dsa aufheben", Stooping)
def pick_up(ctx: CommandContext, args: Stooping) -> None:
    at = acting(ctx, has_values=args.typed("attribute"))
    with played(ctx, at):
        ctx.report.cite(*filter(ctx.rules.on, [PICKING_UP]))
        check = _stooping_check(at, args, be=ctx.rules.on(PICKING_UP))
        if _attempt(ctx, at, check, "pick_up"):
            del at.bout.dropped[:1]


@pick_up.odds
def _picking_odds(ctx: CommandContext, args: Stooping) -> Check[Any]:
    at = acting(ctx, has_values=args.typed("attribute"))
    return passing_forecast(ctx, at, _stooping_check(at, args, be=ctx.rules.on(PICKING_UP)))


@command("dsa hinwerfen", Checked)
def drop_prone(ctx: CommandContext, args: Checked) -> None:
    at = acting(ctx, has_values=args.typed("attribute"))
    with played(ctx, at):
        ctx.report.lead(about(at.actor, say("drop.done")))
        at.bout.posture = Posture.PRONE
        budget.spend_free(ctx, at, reactive=True)
        can_roll = args.attribute or args.harder or "GE" in at.stats.attributes
        is_hard = bool(can_roll) and not attributes.test(ctx, at.actor, _agility(at, args))
        ctx.report.public_fact(outcome="failure" if is_hard else "success")
        if ctx.rules.on(DROPPING):
            initiative.shift(ctx, at.actor, -6, say("posture.prone"), DROPPING)
        elif is_hard:
            initiative.shake(ctx, at.actor, 1, say("posture.prone"))
        if is_hard and health.counts_endurance(ctx.rules, at.fight, at.stats):
            health.tire(ctx, at.fight, at.actor, ctx.dice.die(6, "landing"))


@drop_prone.odds
def _dropping_odds(ctx: CommandContext, args: Checked) -> Check[Any]:
    at = acting(ctx, has_values=args.typed("attribute"))
    return passing_forecast(ctx, at, _agility(at, args))


class Placing(Arguments):
    distance = required("dk distance", kinds.DISTANCE)


@command("dsa dk", Placing, reserved_words=choices_of(Placing))
def set_distance(ctx: CommandContext, args: Placing) -> None:
    fight, at = in_fight(ctx, targeted=True)
    other = need_opponent(at)
    with ctx.report.only_for(at.stage & at.actor.visible_to):
        ctx.report.lead(at.headed(say("why.class", dk=kinds.class_name(args.distance))))
        distance.report_shift(ctx, fight, at.actor, other, args.distance)


class Stepping(Arguments):
    direction = required("richtung direction", _DIRECTION)


@command("dsa schritt", Stepping, reserved_words=choices_of(Stepping))
def step(ctx: CommandContext, args: Stepping) -> None:
    if not args.direction:
        _follow(ctx)
        return
    fight, at = in_fight(ctx, targeted=True)
    other = need_opponent(at)
    budget.require_fit(ctx, at.actor)
    if not ctx.rules.on(FREE_STEP):
        ctx.forbid(say("move.step_needs_attack"))
    known = distance.between(fight, at.actor, other)
    if (before := distance.NEAR if known is None else known) + args.direction < 0:
        raise Refusal(say("distance.already_nearest"))
    with played(ctx, at):
        ctx.report.lead(at.headed(say("move.step")))
        ctx.report.cite(*filter(ctx.rules.on, [FREE_STEP]))
        movement.step(ctx, fight, at, other, before, before + args.direction)


def _follow(ctx: CommandContext) -> None:
    fight = ctx.fight.require(GAME)
    at, chance = opened(ctx, to_follow=True)
    if chance is None:
        raise Refusal(say("opening.nothing_to_follow"))
    budget.require_fit(ctx, at.actor)
    with played(ctx, at):
        ctx.report.lead(at.headed(say("move.follows")))
        ctx.report.cite(FOLLOW_STEP)
        movement.follow(ctx, fight, at, need_opponent(at), chance)


class Running(Arguments):
    paces = positional("schritt paces", Number(1, 999))
    into = option("dk distance", kinds.DISTANCE)


@command("dsa bewegen", Running, reserved_words=choices_of(Running))
def run(ctx: CommandContext, args: Running) -> None:
    """With `dk`, up to that distance from the target; without, away from the fray."""
    fight, at = in_fight(ctx, targeted=args.into is not None)
    budget.require_fit(ctx, at.actor)
    is_mapped = fight.board is not None and fight.board.cell_of(at.actor.id) is not None
    with played(ctx, at):
        ctx.report.lead(about(at.actor, say("menu.bewegen")))
        movement.run(ctx, at, args.paces or 0)
        left = [] if is_mapped else distance.threats(fight, at.actor)
        provoked = [enemy for enemy in left if enemy is not at.opponent]
        if not is_mapped:
            movement.disengage(fight, at.actor)
        if args.into is not None:
            other = need_opponent(at)
            if not distance.report_shift(ctx, fight, at.actor, other, args.into):
                return
            if movement.run_provokes(ctx.rules, at.actor, other, (distance.PIKE + 1, args.into)):
                provoked += [other] if health.is_fit(other) else []
            else:
                movement.report_free_approach(ctx, other, args.into)
        movement.report_run(ctx, fight, at.actor, provoked)
