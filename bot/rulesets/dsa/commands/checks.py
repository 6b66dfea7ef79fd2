"""`/probe`: an attribute or a talent, by name or by numbers, for one or for the whole party."""

from dataclasses import dataclass, replace
from functools import partial

from bot.arguments import Number, Word, find, flag, pick
from bot.combat.checks import Check, about, worked_out
from bot.combat.modifiers import Sum
from bot.framework import CommandContext, Role, command
from bot.rulesets.dsa import kinds
from bot.rulesets.dsa.arguments import TalentArgs
from bot.rulesets.dsa.checks import attributes, talents
from bot.rulesets.dsa.checks.talents import TalentResult, TalentTerms
from bot.rulesets.dsa.commands.check_steps import (
    OUTCOMES,
    PreparedTalent,
    check_typed_skill,
    circumstances,
    headline,
    name_and_skill,
    prepare_talent,
    roll_talent,
    talent_terms,
)
from bot.rulesets.dsa.commands.context import situation_of, suggesting
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.rolls import D20Roll, report_d20
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.wording import say
from bot.wording import EVERYONE, Refusal, Value


class CheckArgs(TalentArgs):
    unseeing = flag("gehör hearing")
    clumsy = flag("tollpatsch clumsy")
    party = flag("gruppe party")


def _flaw(situation: Situation, word: Word) -> str | None:
    """The Schlechte Eigenschaft that is meant, unless a talent or spell fits as well."""
    stats = situation.stats
    flaws = [(name, name) for name in stats.flaws]
    skills = [(name, "") for name in (*stats.talents, *stats.spells)]
    fitting = find(word.text, flaws + skills) if flaws else []
    if not fitting or not all(name for _, name in fitting):
        return None
    return pick(word, flaws, say("what.talent"))


def _terms(situation: Situation, args: CheckArgs) -> tuple[Value, TalentTerms | Sum]:
    rules, actor = situation.rules, situation.actor
    word, typed = name_and_skill(args)
    if word.text.isdecimal():
        if typed is not None:
            raise Refusal(say("check.needs_three"), word)
        return "", attributes.prepare(
            rules, actor, None, Number(0, 99).read(word), *circumstances(situation, args)
        )
    if word.text in kinds.ATTRIBUTE:
        name = kinds.ATTRIBUTE.read(word)
        if typed is None:
            situation.require_actor()
            typed = talents.plain_attribute(actor, name)
        return name, attributes.prepare(rules, actor, name, typed, *circumstances(situation, args))
    if flaw := _flaw(situation, word):
        value = situation.stats.flaws[flaw] if typed is None else typed
        return flaw, Sum(value, tuple(circumstances(situation, args)), actor.stats_visible_to, flaw)
    title, terms = talent_terms(situation, args, sees=not args.unseeing)
    return title, replace(terms, fumbles_from=19) if args.clumsy else terms


@dataclass(frozen=True)
class PreparedAttribute:
    situation: Situation
    name: Value
    value: Sum
    check: Check[D20Roll]


def _prepare_for(
    ctx: CommandContext, situation: Situation, args: CheckArgs
) -> PreparedAttribute | PreparedTalent:
    name, terms = _terms(situation, args)
    if not isinstance(terms, Sum):
        return prepare_talent(ctx, situation, name, terms)
    title = headline(situation, name, worked_out(ctx.report, terms))
    decide = partial(attributes.decide, terms)
    return PreparedAttribute(situation, name, terms, Check(title, decide, OUTCOMES, terms.audience))


def _prepare(ctx: CommandContext, args: CheckArgs) -> PreparedAttribute | PreparedTalent:
    if args.party:
        raise Refusal(say("party.no_odds"))
    return _prepare_for(ctx, situation_of(ctx), args)


@command("probe", CheckArgs, prepare=_prepare)
def roll_check(ctx: CommandContext, args: CheckArgs) -> None:
    if args.party:
        _for_party(ctx, args)
        return
    prepared, report = _prepare(ctx, args), ctx.report
    situation = prepared.situation
    result: D20Roll | TalentResult
    if isinstance(prepared, PreparedTalent):
        result = roll_talent(ctx, prepared)
        outcome_line = talents.outcome_words(prepared.terms, result)
    else:
        result = prepared.check.decide(ctx.dice_of(situation.actor))
        outcome_line = say("check.critical" if result.is_critical else f"check.{result.outcome}")
        report_d20(report, result, prepared.value, situation.actor.stats_visible_to)
        report.public_fact(outcome=result.outcome, critical=result.is_critical)
        report.fact(effective=prepared.value.total)
    tone = "critical" if result.is_critical else result.outcome
    report.lead(headline(situation, prepared.name, outcome_line), tone)
    check_typed_skill(ctx, situation, args)


def _for_party(ctx: CommandContext, args: CheckArgs) -> None:
    """Roll for every hero, for the GM's eyes alone. Outside a fight that reads their sheets."""
    ctx.rights.require(Role.FIGHT_GM if ctx.fight.running(GAME) else Role.SERVER_GM)
    report, refusals, results = ctx.report, [], {}
    report.private = True
    if not (party := ctx.fighters.party(GAME)):
        raise Refusal(say("party.empty"))
    for member in party:
        try:
            prepared = _prepare_for(ctx, situation_of(ctx, member), args)
        except Refusal as refusal:
            refusals.append(refusal)
            report.add(about(member, refusal.reason))
            continue
        if isinstance(prepared, PreparedAttribute):
            rolled = prepared.check.decide(ctx.dice)
            results[member.name] = outcome = rolled.outcome
            report.add(say("party.row", who=member, verdict=say(f"check.{outcome}")))
            report_d20(report, rolled, prepared.value, EVERYONE)
        else:
            terms, result = prepared.terms, prepared.check.decide(ctx.dice)
            results[member.name] = result.outcome
            report.add(say("party.row", who=member, verdict=talents.outcome_words(terms, result)))
            report.add(talents.workings(report, terms, result))
    if not results:
        raise refusals[0]
    passed = sum(outcome == "success" for outcome in results.values())
    report.lead(
        say(
            "party.result",
            what=prepared.name or name_and_skill(args)[0].text,
            passed=passed,
            count=len(results),
        )
    )
    report.public_fact(outcomes=results, passed=passed)


roll_check.suggests(
    suggesting(
        lambda own: (*own.stats.attributes, *own.stats.talents, *own.stats.flaws, *own.stats.spells)
    )
)
