"""At the edge of death: `/pf heal`, `/pf stabilise`, `/pf dying` and `/pf strain`."""

from functools import partial

from bot.arguments import DICE, Arguments, Number, fold, modifiers, option, required
from bot.calls import Call, Forecast
from bot.dice import Dice, roll
from bot.rulesets.pathfinder import d20, dying, health
from bot.rulesets.pathfinder.book import book, say
from bot.rulesets.pathfinder.checks import Rolling, roll_test, typed_or
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.health import Condition, condition
from bot.rulesets.pathfinder.positions import survey
from bot.rulesets.pathfinder.sheet import CHECKS, CONSTITUTION, Character
from bot.rulesets.pathfinder.turn import finish_action
from bot.table.actors import audience_of, circumstances, presence_of
from bot.wording import Refusal, Veiled, commas, dots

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


@book.command("pf heal", Healing, bare_targets_beside=lambda call: ())
def heal(call: Call, args: Healing) -> None:
    actor, report = call.actor(GAME), call.report
    before = health.begin_action(call, actor)
    patients = call.targets(GAME) or ([actor] if actor and not args.targets else [])
    audience = audience_of(actor)
    rolled = roll(_healing_dice(args), call.dice.seen_by(audience), purpose="healing")
    amount = max(0, rolled.total)
    with report.only_for(presence_of(actor)):
        names = commas(Veiled(patient, patient.presence) for patient in patients)
        report.lead(dots((say("care.healed", amount=amount), names)), "success")
        report.add(rolled.workings, audience=audience)
        report.fact(outcome=str(amount), amount=amount)
    for patient in patients:
        with report.only_for(patient.presence):
            health.heal(call, patient, amount)
    if actor and actor in patients and amount and before is Condition.DISABLED:
        report.add(say("care.no_strain"), health.EXERTION, audience=actor.presence)
        before = Condition.READY
    finish_action(call, actor, before)


def _healing_dice(args: Healing) -> str:
    return args.amount + "".join(f"{amount:+}" for amount in args.more)


@heal.odds
def heal_odds(call: Call, args: Healing) -> Forecast:
    call.targets(GAME)  # The patients make no difference, but a wrong name is still refused.
    outcome = partial(_healed, _healing_dice(args))
    labels = {str(amount): amount for amount in range(MOST_LABELLED_HEALING + 1)}
    return Forecast(say("care.healing"), outcome, labels, audience_of(call.actor(GAME)))


def _healed(expression: str, dice: Dice) -> str:
    return str(max(0, roll(expression, dice).total))


def _prepare_first_aid(args: Rolling, actor: Character | None) -> d20.Test:
    skills = actor.stats.skills.items() if actor else ()
    stored = next((bonus for name, bonus in skills if fold(name) in HEAL_SKILL), None)
    # In a fight this is a button, and anyone may try it untrained.
    known = typed_or(args.bonus, stored if stored is not None or args.situation else 0)
    bonus, typed = d20.bonus_and_rest(known, args.situation, say("care.skill"))
    return d20.Test([bonus, *circumstances(actor, typed, CHECKS)], FIRST_AID_DIFFICULTY)


@book.command("pf stabilise", Rolling, bare_targets_beside=lambda call: ())
def stabilise(call: Call, args: Rolling) -> None:
    actor, patient = call.actor(GAME), call.target(GAME)
    before = health.begin_action(call, actor)
    if patient is None and not args.targets and call.fight_of(GAME):
        call.report.warn(say("care.no_patient"), audience=presence_of(actor))
    if patient and condition(call.rules, patient.stats) is not Condition.DYING:
        raise Refusal(say("care.not_dying", who=patient))
    if patient and not survey(call.rules, call.fight_of(GAME), actor, patient).is_in_reach:
        call.forbid(say("care.out_of_reach", who=patient))
    result = roll_test(call, actor, say("care.first_aid"), _prepare_first_aid(args, actor))
    if patient:
        patient.stats.stable = bool(result.succeeded)
        with call.report.only_for(patient.presence):
            health.tell_health(call, patient)
    finish_action(call, actor, before)


@stabilise.odds
def stabilise_odds(call: Call, args: Rolling) -> Forecast:
    actor = call.actor(GAME)
    call.target(GAME)  # The patient makes no difference, but a wrong name is still refused.
    test = _prepare_first_aid(args, actor)
    return d20.forecast(say("care.first_aid"), test, audience_of(actor))


def _prepare_dying(call: Call, args: Dying, actor: Character | None) -> d20.Test:
    if args.hit_points is not None:
        return dying.prepare(call.rules, actor, args.hit_points, args.constitution, args.situation)
    if actor is None:
        raise Refusal(say("care.hp_missing"))
    if condition(call.rules, actor.stats) is not Condition.DYING:
        raise Refusal(say("care.not_dying", who=actor))
    points = actor.stats.hit_points.now
    return dying.prepare(call.rules, actor, points, args.constitution, args.situation)


@book.command("pf dying", Dying)
def roll_dying(call: Call, args: Dying) -> None:
    actor, fight = call.actor(GAME), call.fight_of(GAME)
    result = roll_test(call, actor, say("dying.name"), _prepare_dying(call, args, actor))
    if actor and args.hit_points is None:
        with call.report.only_for(actor.presence):
            dying.apply(call, actor, result)
            if fight and fight.round:
                call.report.warn(say("dying.is_automatic"))


@roll_dying.odds
def dying_odds(call: Call, args: Dying) -> Forecast:
    actor = call.actor(GAME)
    test = _prepare_dying(call, args, actor)
    return d20.forecast(say("dying.name"), test, audience_of(actor))


@book.command("pf strain", Arguments)
def strain(call: Call, args: Arguments) -> None:
    if (actor := call.actor(GAME)) is None:
        raise Refusal(say("care.who"))
    before = health.begin_action(call, actor)
    with call.report.only_for(actor.presence):
        key = "care.strains" if before is Condition.DISABLED else "care.acts"
        call.report.lead(say(key, who=actor))
    finish_action(call, actor, before)
