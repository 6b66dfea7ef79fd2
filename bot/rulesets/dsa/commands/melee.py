"""`/at`, `/pa`, `/aw`, and the other answers within an exchange of blows."""

from dataclasses import replace
from functools import partial

from bot.arguments import WORD, Arguments, required
from bot.calls import Call, Forecast
from bot.rulesets.dsa.book import book, say
from bot.rulesets.dsa.commands.context import (
    aimed,
    choices_of,
    facing,
    labels,
    played,
    situation,
    suggesting,
)
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.melee import (
    advice,
    attack,
    deciding,
    defence,
    defending,
    exchange,
    landing,
    manoeuvres,
    striking,
)
from bot.rulesets.dsa.melee.circumstances import split_parts
from bot.rulesets.dsa.melee.defence import Dodging, Parrying
from bot.rulesets.dsa.melee.manoeuvres import Attacking, Passing
from bot.rulesets.dsa.melee.verdict import Plan
from bot.rulesets.dsa.situation import Situation, about
from bot.rulesets.dsa.state import Combatant, Manoeuvre, Opening, Stray, Strike
from bot.wording import Refusal

_AGAINST_SEVERAL = (Manoeuvre.SWEEP, Manoeuvre.FLURRY)


def _targets(call: Call, args: Attacking) -> tuple[Situation, list[Combatant]]:
    if args.manoeuvre not in _AGAINST_SEVERAL or not (targets := call.targets(GAME)):
        at, targets = aimed(call), []
    else:
        at = facing(situation(call), targets[0])
        if at.actor in targets:
            raise Refusal(say("self_target"))
    most = split_parts(at) if args.manoeuvre is Manoeuvre.FLURRY else manoeuvres.MOST_IN_A_SWEEP
    if len(targets) > most or (
        args.manoeuvre is Manoeuvre.FLURRY and at.opponent and len(targets) < 2
    ):
        raise Refusal(say("manoeuvre.targets", most=most))
    return at, targets[1:]


def attack_forecast(call: Call, at: Situation, plan: Plan) -> Forecast:
    against = plan.check.against
    outcomes = (
        ("hit", "stray", "miss", "fumble") if plan.check.stray_margin else ("hit", "miss", "fumble")
    )
    title = at.headed(against.shown(call.report))
    outcome = partial(deciding.attack_outcome, plan.check)
    return Forecast(title, outcome, labels("odds", *outcomes), against.audience)


@book.command("at", Attacking, bare_targets_beside=choices_of(Attacking))
def strike(call: Call, args: Attacking) -> None:
    at, others = _targets(call, args)
    with played(call, at):
        striking.strike_at(call, at, args, others)


@strike.odds
def _strike_odds(call: Call, args: Attacking) -> Forecast:
    at, others = _targets(call, args)
    foes = max(1 + len(others), 2 if args.manoeuvre is Manoeuvre.FLURRY else 1)
    forecast = attack_forecast(call, at, attack.prepare(call, at, args, foes))
    return replace(forecast, advice=advice.prepare(call, at, args))


def _attacked(call: Call) -> tuple[Situation, Strike | None]:
    question = call.take_question(GAME, lambda detail: isinstance(detail, Strike))
    if question is None or not isinstance(pending := question.detail, Strike):
        at = situation(call)
        return facing(at, call.target(GAME)), None
    fight = call.need_fight(GAME)
    at = situation(call, fight.fighter(question.fighter))
    return replace(at, opponent=fight.fighter(pending.attacker)), pending


def _defend(call: Call, args: Parrying | Dodging) -> None:
    at, pending = _attacked(call)
    plan = defence.prepare(call, at, args, pending)
    with played(call, replace(at, opponent=None)):
        result = defending.defend(call, at, args, plan, is_pending=pending is not None)
        call.report.fact(outcome=result.outcome)
        call.report.fact(at.actor.audience, effective=plan.check.against.effective)


def _defence_odds(call: Call, args: Parrying | Dodging) -> Forecast:
    at, pending = _attacked(call)
    check = defence.prepare(call, at, args, pending).check
    outcomes = ("dodged", "failed") if check.is_dodge else ("parried", "failed", "fumble")
    title = about(at.actor, check.against.shown(call.report))
    outcome = partial(deciding.defence_outcome, check)
    return Forecast(title, outcome, labels("odds", *outcomes), at.actor.audience)


@book.command("pa", Parrying)
def parry(call: Call, args: Parrying) -> None:
    _defend(call, args)


@book.command("aw", Dodging)
def dodge(call: Call, args: Dodging) -> None:
    _defend(call, args)


parry.odds(_defence_odds)
dodge.odds(_defence_odds)


@book.command("dsa hinnehmen", Arguments)
def take_the_hit(call: Call, args: Arguments) -> None:
    at, pending = _attacked(call)
    if pending is None or at.fight is None:
        raise Refusal(say("defence.nothing_pending"))
    with played(call, replace(at, opponent=None)):
        call.report.lead(about(at.actor, say("defence.taken")), "failure")
        landing.land(call, at.fight, at.actor, pending)


class Pointing(Arguments):
    victim = required("wer who", WORD)


@book.command("dsa fehltreffer", Pointing)
def name_the_victim(call: Call, args: Pointing) -> None:
    fight = call.need_fight(GAME)
    question = call.take_question(GAME, lambda detail: isinstance(detail, Stray))
    if question is None or not isinstance(question.detail, Stray):
        raise Refusal(say("attack.no_stray"))
    victim = call.fighter(fight, args.victim)
    with played(call, situation(call, victim)):
        call.report.lead(say("attack.stray_named", who=victim), "mixed")
        call.report.cite(deciding.STRAY)
        exchange.confront(call, fight, victim, question.detail.strike)


name_the_victim.suggests(Call.fighter_names)


def opened(call: Call, *, to_follow: bool) -> tuple[Situation, Opening | None]:
    """The chance that is being taken, if one was offered."""
    fight, named = call.fight_of(GAME), call.args.targets
    wanted = call.fighter(fight, named[0]).id if fight and named else None
    question = call.take_question(
        GAME,
        lambda detail: (
            isinstance(detail, Opening)
            and wanted in (None, detail.target)
            and (detail.may_follow if to_follow else detail.may_strike)
        ),
    )
    if fight is None or question is None or not isinstance(chance := question.detail, Opening):
        return aimed(call), None
    call.used_targets = True
    at = situation(call, fight.fighter(question.fighter))
    return facing(at, fight.fighter(chance.target)), chance


@book.command("dsa passierschlag", Passing, bare_targets_beside=choices_of(Passing))
def strike_in_passing(call: Call, args: Passing) -> None:
    at, chance = opened(call, to_follow=False)
    with played(call, at):
        striking.strike_in_passing(call, at, args, chance)


@strike_in_passing.odds
def _passing_odds(call: Call, args: Passing) -> Forecast:
    at, chance = opened(call, to_follow=False)
    return attack_forecast(call, at, attack.prepare_passing(call, at, args, chance))


for _command in (strike, parry, strike_in_passing):
    _command.suggests(suggesting(lambda own: (each.name for each in own.stats.weapons), "waffe:"))
