"""`/probe`: an attribute or a talent, by name or by numbers, for one or for the whole party."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from bot.arguments import (
    Number,
    Several,
    Word,
    find,
    flag,
    fold,
    modifiers,
    option,
    pick,
    words,
)
from bot.arguments.names import join_words
from bot.combat.checks import Check
from bot.combat.modifiers import Modifier
from bot.combat.report import Tone
from bot.framework import CommandContext, Role, command
from bot.rulesets.dsa import kinds, light
from bot.rulesets.dsa.checks import attributes, talents
from bot.rulesets.dsa.checks.talents import TalentCheck
from bot.rulesets.dsa.commands.context import labels, situation, suggesting
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.rolls import Sum, harder, report_cast, typed_modifiers
from bot.rulesets.dsa.situation import Situation, about
from bot.rulesets.dsa.state import Attribute, Talent
from bot.rulesets.dsa.wording import say
from bot.wording import EVERYONE, Joined, Refusal, Value, dots

SKILL = Number(-30, 99)
_TONES: dict[str, Tone] = {"success": "success", "failure": "failure", "fumble": "fumble"}


class Trying(light.Seeing):
    what = words("was what")
    harder = modifiers()
    skill = option("taw skill zfw", SKILL)
    attributes = option("eigenschaften attributes", Several(kinds.ATTRIBUTE, "/", most=3))
    ebe = option("ebe be", kinds.VALUE)
    specialised = flag("spezialisierung specialised")


class Testing(Trying):
    unseeing = flag("gehör hearing")
    clumsy = flag("tollpatsch clumsy")
    party = flag("gruppe party")


def _split(args: Trying, usual: str = "") -> tuple[Word, int | None]:
    """The name or the attributes, and the talent value if one was typed."""
    typed, skill = args.what, args.skill
    if typed and typed[-1].text.isdecimal() and (len(typed) > 1 or usual):
        typed, skill = typed[:-1], SKILL.read(typed[-1])
    if not typed and not usual:
        raise Refusal(say("check.what"))
    word = join_words(typed) if typed else Word(usual)
    if len(typed) == 3 and all(_is_limit(each.text) for each in typed):
        word = replace(word, text="/".join(each.text for each in typed))
    return word, skill


def _is_limit(text: str) -> bool:
    return text.isdecimal() or text in kinds.ATTRIBUTE


def _steps(at: Situation, args: Trying, *, by_sight: bool = False) -> Iterator[Modifier]:
    yield Modifier(2 * args.specialised, say("why.specialised"))
    yield harder(args.ebe or 0, "eBE")
    if by_sight or args.darkness is not None:
        yield light.darkness_step(at, args, "fk")
    yield from typed_modifiers(args.harder)


def _require_someone(at: Situation) -> None:
    if at.lacks_actor:
        raise Refusal(say("who_acts"))


def _limit(at: Situation, word: Word) -> tuple[str, int]:
    if word.text in kinds.ATTRIBUTE:
        _require_someone(at)
        return talents.attribute_value(at.rules, at.actor, kinds.ATTRIBUTE.read(word))
    return "", Number(1, 99).read(word)


def _named(at: Situation, word: Word, *, is_spell: bool) -> tuple[str, Talent, bool]:
    books = [(at.stats.spells, True)] + ([] if is_spell else [(at.stats.talents, False)])
    known = [
        (name, (name, each, magic)) for entries, magic in books for name, each in entries.items()
    ]
    if not known:
        _require_someone(at)
        raise Refusal(say("check.no_talents", word=word.text), word)
    # "Garethi" finds "Sprachen kennen Garethi".
    by_last_word = [(name.split()[-1], entry) for name, entry in known if " " in name.strip()]
    is_last_word = not find(word.text, known) and find(word.text, by_last_word)
    return pick(word, by_last_word if is_last_word else known, say("what.talent"))


def talent_check(
    at: Situation,
    args: Trying,
    *more: Modifier,
    usual: str = "",
    is_spell: bool = False,
    sees: bool = True,
) -> tuple[Value, TalentCheck]:
    """`usual` is the talent that is meant when none is named."""
    word, skill = _split(args, usual)
    parts = [replace(word, text=part) for part in word.text.split("/")]
    name, steps = "", list(more)
    if len(parts) > 1 and all(_is_limit(part.text) for part in parts):
        limits = [_limit(at, part) for part in parts]
    else:
        name, talent, is_spell = _named(at, word, is_spell=is_spell)
        skill = talent.value if skill is None else skill
        chosen: Sequence[Attribute] = args.attributes or ()
        # A variable attribute, as of Attributo, is all that needs to be typed.
        chosen = chosen if len(chosen) == 3 else [*talent.attributes, *chosen]
        limits = [talents.attribute_value(at.rules, at.actor, each) for each in chosen]
        steps += [talents.hindrance(at.rules, at.actor, talent)] if args.ebe is None else []
    if len(limits) != 3:
        raise Refusal(say("check.needs_three"), word)
    if skill is None:
        raise Refusal(say("check.needs_skill"), word)
    steps += _steps(at, args, by_sight=sees and fold(name) == "sinnenschaerfe")
    return name, talents.prepare(at.rules, at.actor, limits, skill, steps, is_spell=is_spell)


def _prepare(at: Situation, args: Testing) -> tuple[Value, TalentCheck | Sum]:
    word, typed = _split(args)
    if word.text.isdecimal():
        if typed is not None:
            raise Refusal(say("check.needs_three"), word)
        return "", attributes.prepare(
            at.rules, at.actor, None, Number(0, 99).read(word), *_steps(at, args)
        )
    if word.text in kinds.ATTRIBUTE:
        name = kinds.ATTRIBUTE.read(word)
        if typed is None:
            _require_someone(at)
            typed = talents.plain_attribute(at.actor, name)
        return name, attributes.prepare(at.rules, at.actor, name, typed, *_steps(at, args))
    title, check = talent_check(at, args, sees=not args.unseeing)
    return title, replace(check, mishap=19) if args.clumsy else check


@command("probe", Testing)
def roll_check(ctx: CommandContext, args: Testing) -> None:
    if args.party:
        _for_party(ctx, args)
        return
    at, report = situation(ctx), ctx.report
    name, check = _prepare(at, args)
    dice = ctx.dice_of(at.actor)
    with report.only_for(at.stage):
        if isinstance(check, Sum):
            rolled = attributes.decide(check, dice)
            outcome, is_critical = rolled.outcome, rolled.is_critical
            verdict: Value = say("check.critical" if is_critical else f"check.{outcome}")
            report_cast(report, rolled, check, at.actor.stats_visible_to)
            report.public_fact(outcome=outcome, critical=is_critical)
            report.fact(check.audience, effective=check.effective)
        else:
            result = talents.decide(check, dice)
            outcome, is_critical = result.outcome, result.is_critical
            verdict = talents.verdict(check, result)
            talents.tell(report, at.actor, check, result)
        report.lead(headline(at, name, verdict), "critical" if is_critical else _TONES[outcome])
        return


def headline(at: Situation, name: Value, verdict: Value) -> Value:
    return Joined((dots((at.actor, name)), verdict), ": ")


def _for_party(ctx: CommandContext, args: Testing) -> None:
    """For the GM's eyes alone: a check that the players must not even know of."""
    ctx.rights.require(Role.FIGHT_GM)
    report, refusals, results = ctx.report, [], {}
    report.private = True
    if not (party := ctx.fighters.party(GAME)):
        raise Refusal(say("party.empty"))
    for member in party:
        try:
            title, check = _prepare(situation(ctx, member), args)
        except Refusal as refusal:
            refusals.append(refusal)
            report.add(about(member, refusal.reason))
            continue
        if isinstance(check, Sum):
            rolled = attributes.decide(check, ctx.dice)
            results[member.name] = outcome = rolled.outcome
            report.add(say("party.row", who=member, verdict=say(f"check.{outcome}")))
            report_cast(report, rolled, check, EVERYONE)
        else:
            result = talents.decide(check, ctx.dice)
            results[member.name] = result.outcome
            report.add(say("party.row", who=member, verdict=talents.verdict(check, result)))
            report.add(talents.workings(report, check, result))
    if not results:
        raise refusals[0]
    passed = sum(outcome == "success" for outcome in results.values())
    report.lead(
        say("party.result", what=title or _split(args)[0].text, passed=passed, count=len(results))
    )
    report.public_fact(outcomes=results, passed=passed)


def check_forecast(
    ctx: CommandContext, at: Situation, name: Value, check: TalentCheck | Sum
) -> Check[Any]:
    against = check if isinstance(check, Sum) else check.pool
    outcome = (
        partial(attributes.outcome, check)
        if isinstance(check, Sum)
        else partial(talents.outcome, check)
    )
    title = headline(at, name, against.shown(ctx.report))
    return Check(title, outcome, labels("odds", *_TONES), against.audience)


@roll_check.odds
def _check_odds(ctx: CommandContext, args: Testing) -> Check[Any]:
    if args.party:
        raise Refusal(say("party.no_odds"))
    at = situation(ctx)
    return check_forecast(ctx, at, *_prepare(at, args))


roll_check.suggests(
    suggesting(lambda own: (*own.stats.attributes, *own.stats.talents, *own.stats.spells))
)
