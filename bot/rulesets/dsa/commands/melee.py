"""`/at`, `/pa`, `/aw`, and the other answers within an exchange of blows."""

from dataclasses import replace
from functools import partial
from typing import Any

from bot.arguments import WORD, Arguments, required
from bot.combat.checks import Check
from bot.framework import CommandContext, command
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
from bot.rulesets.dsa.rules import STRAY
from bot.rulesets.dsa.situation import Situation, about
from bot.rulesets.dsa.state import Combatant, Manoeuvre, Opening, Stray, Strike
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal

_AGAINST_SEVERAL = (Manoeuvre.SWEEP, Manoeuvre.FLURRY)


def _targets(ctx: CommandContext, args: Attacking) -> tuple[Situation, list[Combatant]]:
    if args.manoeuvre not in _AGAINST_SEVERAL or not (targets := ctx.fighters.targets(GAME)):
        at, targets = aimed(ctx), []
    else:
        at = facing(situation(ctx), targets[0])
        if at.actor in targets:
            raise Refusal(say("self_target"))
    most = split_parts(at) if args.manoeuvre is Manoeuvre.FLURRY else manoeuvres.MOST_IN_A_SWEEP
    if len(targets) > most or (
        args.manoeuvre is Manoeuvre.FLURRY and at.opponent and len(targets) < 2
    ):
        raise Refusal(say("manoeuvre.targets", most=most))
    return at, targets[1:]


def attack_forecast(ctx: CommandContext, at: Situation, plan: Plan) -> Check[Any]:
    against = plan.check.against
    outcomes = (
        ("hit", "stray", "miss", "fumble") if plan.check.stray_margin else ("hit", "miss", "fumble")
    )
    title = at.headed(against.shown(ctx.report))
    outcome = partial(deciding.attack_outcome, plan.check)
    return Check(title, outcome, labels("odds", *outcomes), against.audience)


@command("at", Attacking, reserved_words=choices_of(Attacking))
def strike(ctx: CommandContext, args: Attacking) -> None:
    at, others = _targets(ctx, args)
    with played(ctx, at):
        striking.strike_at(ctx, at, args, others)


@strike.odds
def _strike_odds(ctx: CommandContext, args: Attacking) -> Check[Any]:
    at, others = _targets(ctx, args)
    foes = max(1 + len(others), 2 if args.manoeuvre is Manoeuvre.FLURRY else 1)
    forecast = attack_forecast(ctx, at, attack.prepare(ctx, at, args, foes))
    return replace(forecast, advice=advice.prepare(ctx, at, args))


def _attacked(ctx: CommandContext) -> tuple[Situation, Strike | None]:
    question = ctx.fighters.take_question(GAME, lambda detail: isinstance(detail, Strike))
    if question is None or not isinstance(pending := question.detail, Strike):
        at = situation(ctx)
        return facing(at, ctx.fighters.target(GAME)), None
    fight = ctx.fight.require(GAME)
    at = situation(ctx, fight.fighter(question.fighter))
    return replace(at, opponent=fight.fighter(pending.attacker)), pending


def _defend(ctx: CommandContext, args: Parrying | Dodging) -> None:
    at, pending = _attacked(ctx)
    plan = defence.prepare(ctx, at, args, pending)
    with played(ctx, replace(at, opponent=None)):
        result = defending.defend(ctx, at, args, plan, is_pending=pending is not None)
        ctx.report.public_fact(outcome=result.outcome)
        ctx.report.fact(at.actor.stats_visible_to, effective=plan.check.against.effective)


def _defence_odds(ctx: CommandContext, args: Parrying | Dodging) -> Check[Any]:
    at, pending = _attacked(ctx)
    check = defence.prepare(ctx, at, args, pending).check
    outcomes = ("dodged", "failed") if check.is_dodge else ("parried", "failed", "fumble")
    title = about(at.actor, check.against.shown(ctx.report))
    outcome = partial(deciding.defence_outcome, check)
    return Check(title, outcome, labels("odds", *outcomes), at.actor.stats_visible_to)


@command("pa", Parrying)
def parry(ctx: CommandContext, args: Parrying) -> None:
    _defend(ctx, args)


@command("aw", Dodging)
def dodge(ctx: CommandContext, args: Dodging) -> None:
    _defend(ctx, args)


parry.odds(_defence_odds)
dodge.odds(_defence_odds)


@command("dsa hinnehmen", Arguments)
def take_the_hit(ctx: CommandContext, args: Arguments) -> None:
    at, pending = _attacked(ctx)
    if pending is None or at.fight is None:
        raise Refusal(say("defence.nothing_pending"))
    with played(ctx, replace(at, opponent=None)):
        ctx.report.lead(about(at.actor, say("defence.taken")), "failure")
        landing.land(ctx, at.fight, at.actor, pending)


class Pointing(Arguments):
    victim = required("wer who", WORD)


@command("dsa fehltreffer", Pointing)
def name_the_victim(ctx: CommandContext, args: Pointing) -> None:
    fight = ctx.fight.require(GAME)
    question = ctx.fighters.take_question(GAME, lambda detail: isinstance(detail, Stray))
    if question is None or not isinstance(question.detail, Stray):
        raise Refusal(say("attack.no_stray"))
    victim = ctx.fighters.named(fight, args.victim)
    with played(ctx, situation(ctx, victim)):
        ctx.report.lead(say("attack.stray_named", who=victim), "mixed")
        ctx.report.cite(STRAY)
        exchange.confront(ctx, fight, victim, question.detail.strike)


name_the_victim.suggests(lambda ctx: ctx.fighters.names())


def opened(ctx: CommandContext, *, to_follow: bool) -> tuple[Situation, Opening | None]:
    """The chance that is being taken, if one was offered."""
    fight, named = ctx.fight.running(GAME), ctx.args.targets
    wanted = ctx.fighters.named(fight, named[0]).id if fight and named else None
    question = ctx.fighters.take_question(
        GAME,
        lambda detail: (
            isinstance(detail, Opening)
            and wanted in (None, detail.target)
            and (detail.may_follow if to_follow else detail.may_strike)
        ),
    )
    if fight is None or question is None or not isinstance(chance := question.detail, Opening):
        return aimed(ctx), None
    at = situation(ctx, fight.fighter(question.fighter))
    return facing(at, fight.fighter(chance.target)), chance


@command("dsa passierschlag", Passing, reserved_words=choices_of(Passing))
def strike_in_passing(ctx: CommandContext, args: Passing) -> None:
    at, chance = opened(ctx, to_follow=False)
    with played(ctx, at):
        striking.strike_in_passing(ctx, at, args, chance)


@strike_in_passing.odds
def _passing_odds(ctx: CommandContext, args: Passing) -> Check[Any]:
    at, chance = opened(ctx, to_follow=False)
    return attack_forecast(ctx, at, attack.prepare_passing(ctx, at, args, chance))


for _command in (strike, parry, strike_in_passing):
    _command.suggests(suggesting(lambda own: (each.name for each in own.stats.weapons), "waffe:"))
