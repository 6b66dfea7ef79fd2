"""At the edge of death: `/pf heal`, `/pf stabilise`, `/pf dying` and `/pf strain`."""

from functools import partial
from typing import Any

from bot.arguments import DICE, Arguments, Number, fold, modifiers, option, required
from bot.combat.checks import Check
from bot.combat.modifiers import circumstances
from bot.combat.secrecy import who_sees, who_sees_stats
from bot.dice import Dice, roll
from bot.framework import CommandContext, command
from bot.rulesets.pathfinder import d20, dying, health
from bot.rulesets.pathfinder.checks import Rolling, roll_test, typed_or
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.health import Condition, condition
from bot.rulesets.pathfinder.positions import survey
from bot.rulesets.pathfinder.rules import EXERTION
from bot.rulesets.pathfinder.sheet import CHECKS, CONSTITUTION, Character
from bot.rulesets.pathfinder.turn import finish_action
from bot.rulesets.pathfinder.wording import say
from bot.wording import Refusal, Restricted, commas, dots

FIRST_AID_DIFFICULTY = 15
#: Amounts up to this are shown in rising order by `/odds`, and any others after them.
MOST_LABELLED_HEALING = 200
HEAL_SKILL = ("heilkunde", "heal")


class Healing(Arguments):
    amount = required("menge amount", DICE)
    more = modifiers()


class Dying(Arguments):
    hit_points = option("tp hp", Number(-99, -1))
    constitution = option("ko con kon", CONSTITUTION)
    situation = modifiers()


@command("pf heal", Healing, reserved_words=lambda ctx: ())
def heal(ctx: CommandContext, args: Healing) -> None:
    actor, report = ctx.fighters.actor(GAME), ctx.report
    before = health.begin_action(ctx, actor)
    patients = ctx.fighters.targets(GAME) or ([actor] if actor and not args.targets else [])
    audience = who_sees_stats(actor)
    rolled = roll(_healing_dice(args), ctx.dice.seen_by(audience), purpose="healing")
    amount = max(0, rolled.total)
    with report.only_for(who_sees(actor)):
        names = commas(Restricted(patient, patient.visible_to) for patient in patients)
        report.lead(dots((say("care.healed", amount=amount), names)), "success")
        report.add(rolled.workings, audience=audience)
        report.public_fact(outcome=str(amount), amount=amount)
    for patient in patients:
        with report.only_for(patient.visible_to):
            health.heal(ctx, patient, amount)
    if actor and actor in patients and amount and before is Condition.DISABLED:
        report.add(say("care.no_strain"), EXERTION, audience=actor.visible_to)
        before = Condition.READY
    finish_action(ctx, actor, before)


def _healing_dice(args: Healing) -> str:
    return args.amount + "".join(f"{amount:+}" for amount in args.more)


@heal.odds
def heal_odds(ctx: CommandContext, args: Healing) -> Check[Any]:
    ctx.fighters.targets(
        GAME
    )  # The patients make no difference, but a wrong name is still refused.
    outcome = partial(_healed, _healing_dice(args))
    labels = {str(amount): amount for amount in range(MOST_LABELLED_HEALING + 1)}
    return Check(say("care.healing"), outcome, labels, who_sees_stats(ctx.fighters.actor(GAME)))


def _healed(expression: str, dice: Dice) -> str:
    return str(max(0, roll(expression, dice).total))


def _prepare_first_aid(args: Rolling, actor: Character | None) -> d20.Test:
    skills = actor.stats.skills.items() if actor else ()
    stored = next((bonus for name, bonus in skills if fold(name) in HEAL_SKILL), None)
    # In a fight this is a button, and anyone may try it untrained.
    known = typed_or(args.bonus, stored if stored is not None or args.situation else 0)
    bonus, typed = d20.bonus_and_rest(known, args.situation, say("care.skill"))
    return d20.Test([bonus, *circumstances(actor, typed, CHECKS)], FIRST_AID_DIFFICULTY)


@command("pf stabilise", Rolling, reserved_words=lambda ctx: ())
def stabilise(ctx: CommandContext, args: Rolling) -> None:
    actor, patient = ctx.fighters.actor(GAME), ctx.fighters.target(GAME)
    before = health.begin_action(ctx, actor)
    if patient is None and not args.targets and ctx.fight.running(GAME):
        ctx.report.warn(say("care.no_patient"), audience=who_sees(actor))
    if patient and condition(ctx.rules, patient.stats) is not Condition.DYING:
        raise Refusal(say("care.not_dying", who=patient))
    if patient and not survey(ctx.rules, ctx.fight.running(GAME), actor, patient).is_in_reach:
        ctx.forbid(say("care.out_of_reach", who=patient))
    result = roll_test(ctx, actor, say("care.first_aid"), _prepare_first_aid(args, actor))
    if patient:
        patient.stats.stable = bool(result.succeeded)
        with ctx.report.only_for(patient.visible_to):
            health.report_health(ctx, patient)
    finish_action(ctx, actor, before)


@stabilise.odds
def stabilise_odds(ctx: CommandContext, args: Rolling) -> Check[Any]:
    actor = ctx.fighters.actor(GAME)
    ctx.fighters.target(GAME)  # The patient makes no difference, but a wrong name is still refused.
    test = _prepare_first_aid(args, actor)
    return d20.forecast(say("care.first_aid"), test, who_sees_stats(actor))


def _prepare_dying(ctx: CommandContext, args: Dying, actor: Character | None) -> d20.Test:
    if args.hit_points is not None:
        return dying.prepare(ctx.rules, actor, args.hit_points, args.constitution, args.situation)
    if actor is None:
        raise Refusal(say("care.hp_missing"))
    if condition(ctx.rules, actor.stats) is not Condition.DYING:
        raise Refusal(say("care.not_dying", who=actor))
    points = actor.stats.hit_points.now
    return dying.prepare(ctx.rules, actor, points, args.constitution, args.situation)


@command("pf dying", Dying)
def roll_dying(ctx: CommandContext, args: Dying) -> None:
    actor, fight = ctx.fighters.actor(GAME), ctx.fight.running(GAME)
    result = roll_test(ctx, actor, say("dying.name"), _prepare_dying(ctx, args, actor))
    if actor and args.hit_points is None:
        with ctx.report.only_for(actor.visible_to):
            dying.apply(ctx, actor, result)
            if fight and fight.round:
                ctx.report.warn(say("dying.is_automatic"))


@roll_dying.odds
def dying_odds(ctx: CommandContext, args: Dying) -> Check[Any]:
    actor = ctx.fighters.actor(GAME)
    test = _prepare_dying(ctx, args, actor)
    return d20.forecast(say("dying.name"), test, who_sees_stats(actor))


@command("pf strain", Arguments)
def strain(ctx: CommandContext, args: Arguments) -> None:
    if (actor := ctx.fighters.actor(GAME)) is None:
        raise Refusal(say("care.who"))
    before = health.begin_action(ctx, actor)
    with ctx.report.only_for(actor.visible_to):
        key = "care.strains" if before is Condition.DISABLED else "care.acts"
        ctx.report.lead(say(key, who=actor))
    finish_action(ctx, actor, before)
