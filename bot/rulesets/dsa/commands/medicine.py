"""`/heilkunde`: Heilkunde Wunden, as first aid for the dying and as care for the hurt."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from itertools import takewhile

from msgspec import structs

from bot.arguments import flag
from bot.arguments.names import join_words
from bot.combat.buttons import Button, repeat
from bot.combat.checks import about
from bot.combat.modifiers import Modifier
from bot.framework import CommandContext, command
from bot.rulesets.dsa.arguments import TalentArgs
from bot.rulesets.dsa.body import health
from bot.rulesets.dsa.commands.check_steps import (
    PreparedTalent,
    prepare_talent,
    roll_with_headline,
    talent_terms,
)
from bot.rulesets.dsa.commands.context import situation_of
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.rolls import divide, harder
from bot.rulesets.dsa.rounds import budget
from bot.rulesets.dsa.sheet.fields import close_wounds
from bot.rulesets.dsa.state import DsaFighter, Stats
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal, dots
from grammar.command import Word, quote

TALENT = "Heilkunde Wunden"
#: The TaP* that close a wound.
POINTS_A_WOUND = 7
BOTCHED_SP = "1d6"


class MedicineArgs(TalentArgs):
    aftercare = flag("nachbehandlung aftercare")


def _names(args: MedicineArgs) -> list[Word]:
    """The words before any typed numbers, which name the patient."""
    return list(takewhile(lambda word: word.text[:1].isalpha() and "/" not in word.text, args.what))


@contextmanager
def _patient(ctx: CommandContext, args: MedicineArgs) -> Iterator[DsaFighter]:
    """The one who is named, or else the healer."""
    names = [*args.targets, *([join_words(_names(args))] if _names(args) else [])]
    if len(names) > 1:
        raise Refusal(say("medicine.one_patient"), names[-1])
    if fight := ctx.fight.running(GAME):
        healer = ctx.fighters.require_actor(GAME)
        patient = ctx.fighters.named(fight, names[0]) if names else healer
        ctx.report.parties = structs.replace(ctx.report.parties, targets=(patient,))
        yield patient
        return
    names = names or ([args.actor] if args.actor else [])
    if not (heroes := ctx.party.patients(GAME, names) if names else ctx.party.own(GAME)):
        raise Refusal(say("medicine.whom"), names[0] if names else None)
    with ctx.party.as_fight(GAME, heroes) as party:
        yield party.fighters[0]


def _difficulty(stats: Stats) -> list[Modifier]:
    wounds = sum(stats.wounds.values())
    if not stats.life.is_empty:
        return [harder(3 * wounds, say("why.wounds"))]
    return [
        harder(-2 * stats.life.now, say("medicine.below")),
        harder(2 * wounds, say("why.wounds")),
    ]


def _prepare_for(ctx: CommandContext, args: MedicineArgs, patient: DsaFighter) -> PreparedTalent:
    situation, stats = situation_of(ctx), patient.stats
    budget.require_fit(ctx, situation.actor)
    if health.vigour(stats) is health.Vigour.DEAD:
        raise Refusal(say("medicine.dead", who=patient))
    if situation.fight and not stats.life.is_empty:
        raise Refusal(say("medicine.after_fight"))
    if stats.life.now >= stats.life.full and not any(stats.wounds.values()):
        raise Refusal(say("medicine.unhurt", who=patient))
    if stats.care.treatments and not stats.life.is_empty:
        ctx.forbid(say("medicine.treated", who=patient))
    numbers = copy(args)
    numbers.what = args.what[len(_names(args)) :]
    _, terms = talent_terms(situation, numbers, *_difficulty(stats), usual=TALENT)
    if situation.fight:  # The Erschwernis tells an opponent's numbers.
        seen = terms.pool.audience & patient.stats_visible_to
        terms = replace(terms, pool=structs.replace(terms.pool, audience=seen))
    kind = "first_aid" if stats.life.is_empty else "aftercare" if args.aftercare else "care"
    return prepare_talent(ctx, situation, say(f"medicine.{kind}", who=patient), terms)


def _prepare(ctx: CommandContext, args: MedicineArgs) -> PreparedTalent:
    with _patient(ctx, args) as patient:
        return _prepare_for(ctx, args, patient)


@command("heilkunde", MedicineArgs, prepare=_prepare)
def treat(ctx: CommandContext, args: MedicineArgs) -> None:
    with _patient(ctx, args) as patient:
        result = roll_with_headline(ctx, _prepare_for(ctx, args, patient))
        if result.outcome != "success":
            _offer_harm(ctx, patient)
        elif patient.stats.life.is_empty:
            _save(ctx, patient, result.points)
        else:
            _care_for(ctx, patient, result.points, is_aftercare=args.aftercare)


def _offer_harm(ctx: CommandContext, patient: DsaFighter) -> None:
    """A healer may only heal, so the harm of a failure is the patient's or the GM's to deal."""
    key = "medicine.failed_aid" if patient.stats.life.is_empty else "medicine.failed_care"
    ctx.report.add(say(key, who=patient))
    harm = repeat(f"fight hit {quote(patient.name)} {BOTCHED_SP}")
    ctx.report.offer(Button(say("medicine.harm", who=patient), harm, user=patient.player))


def _save(ctx: CommandContext, patient: DsaFighter, points: int) -> None:
    stats, before = patient.stats, health.vigour(patient.stats)
    rounds = max(2, -stats.life.now - points)
    stats.life.now, stats.transient.bandaged = 1, True
    told = patient.restrict(rounds) if ctx.fight.running(GAME) else rounds
    ctx.report.add(say("medicine.saved", who=patient, rounds=told))
    with ctx.report.acting(patient):
        health.settle(ctx, None, patient, before)


def _care_for(ctx: CommandContext, patient: DsaFighter, points: int, *, is_aftercare: bool) -> None:
    stats, care = patient.stats, patient.stats.care
    if is_aftercare:
        life, closed, ease = points // 3, 0, points // 5
    else:
        life, (closed, ease) = divide(points, 2), divmod(points, POINTS_A_WOUND)
    closed = min(closed, sum(stats.wounds.values()))
    close_wounds(stats, closed)
    care.treatments += 1
    care.life, care.ease = max(care.life, life), max(care.ease, ease)
    gains = (
        say("medicine.at_night", amount=life),
        say("rest.wounds_healed", count=closed) if closed else "",
        say("medicine.eased", amount=ease) if ease and stats.wounds else "",
    )
    ctx.report.add(about(patient, dots(gains)))
    ctx.report.public_fact(extra_le=life, wounds_healed=closed)
