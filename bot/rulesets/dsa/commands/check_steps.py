"""Preparing and rolling the check that a command calls for, from what was typed and the sheet."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from bot.arguments import Number, Word, find, fold, pick
from bot.arguments.names import join_words
from bot.combat.checks import Check, worked_out
from bot.combat.modifiers import Modifier, Sum
from bot.combat.report import Report, Tone
from bot.combat.typed_numbers import as_modifier, report_replaced
from bot.framework import CommandContext
from bot.rulesets.dsa import kinds, light
from bot.rulesets.dsa.arguments import SKILL, TalentArgs
from bot.rulesets.dsa.checks import attributes, talents
from bot.rulesets.dsa.checks.talents import TalentResult, TalentTerms
from bot.rulesets.dsa.rolls import D20Roll, harder, outcome_labels, typed_modifiers
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import Attribute, Talent
from bot.rulesets.dsa.wording import say
from bot.wording import Joined, Refusal, Value, dots

T = TypeVar("T")

OUTCOMES = outcome_labels("success", "failure", "fumble")


def name_and_skill(args: TalentArgs, usual: str = "") -> tuple[Word, int | None]:
    """The name or the attributes, and the talent value if one was typed."""
    typed, skill = args.what, args.skill
    are_attributes = skill is not None and len(typed) == 3 and _is_limit(typed[0].text)
    if typed and typed[-1].text.isdecimal() and (len(typed) > 1 or usual) and not are_attributes:
        typed, skill = typed[:-1], SKILL.read(typed[-1])
    if not typed and not usual:
        raise Refusal(say("check.what"))
    word = join_words(typed) if typed else Word(usual)
    parts = word.text.replace(",", " ").replace("/", " ").split()
    if len(parts) == 3 and all(map(_is_limit, parts)):
        word = replace(word, text="/".join(parts))
    return word, skill


def _is_limit(text: str) -> bool:
    return text.isdecimal() or text in kinds.ATTRIBUTE


def circumstances(
    situation: Situation, args: TalentArgs, *, by_sight: bool = False
) -> Iterator[Modifier]:
    yield Modifier(2 * args.specialised, say("why.specialised"))
    yield harder(args.ebe or 0, "eBE")
    if by_sight or args.darkness is not None:
        yield light.darkness_modifier(situation, args, "fk")
    yield from typed_modifiers(args.harder)


def _limit(situation: Situation, word: Word) -> tuple[str, int]:
    if word.text in kinds.ATTRIBUTE:
        situation.require_actor()
        return talents.attribute_value(situation.rules, situation.actor, kinds.ATTRIBUTE.read(word))
    return "", Number(1, 99).read(word)


def with_last_words(word: Word, known: list[tuple[str, T]]) -> list[tuple[str, T]]:
    """The names to pick from: their last words, if only these fit, as "Garethi" does."""
    by_last_word = [(name.split()[-1], each) for name, each in known if " " in name.strip()]
    return by_last_word if not find(word.text, known) and find(word.text, by_last_word) else known


def _named(situation: Situation, word: Word, *, is_spell: bool) -> tuple[str, Talent, bool]:
    stats = situation.stats
    books = [(stats.spells, True)] if is_spell else [(stats.spells, True), (stats.talents, False)]
    known = [
        (name, (name, each, magic)) for entries, magic in books for name, each in entries.items()
    ]
    if not known:
        situation.require_actor()
        raise Refusal(say("check.no_talents", word=word.text), word)
    try:
        return pick(word, with_last_words(word, known), say("what.talent"))
    except Refusal as refusal:
        if not (is_spell or refusal.readings):
            refusal.reason = Joined((refusal.reason, say("check.add_talent")))
        raise


def talent_terms(
    situation: Situation,
    args: TalentArgs,
    *more: Modifier,
    usual: str = "",
    is_spell: bool = False,
    sees: bool = True,
) -> tuple[Value, TalentTerms]:
    """The name and the numbers of a talent check. `usual` is the talent if none is named."""
    rules, actor = situation.rules, situation.actor
    word, skill = name_and_skill(args, usual)
    parts = [replace(word, text=part) for part in word.text.split("/")]
    name, steps = "", list(more)
    if len(parts) > 1 and all(_is_limit(part.text) for part in parts):
        limits = [_limit(situation, part) for part in parts]
    else:
        name, talent, is_spell = _named(situation, word, is_spell=is_spell)
        skill = talent.value if skill is None else skill
        chosen: Sequence[Attribute] = args.attributes or ()
        # A variable attribute, as of Attributo, is all that needs to be typed.
        chosen = chosen if len(chosen) == 3 else [*talent.attributes, *chosen]
        limits = [talents.attribute_value(rules, actor, each) for each in chosen]
        steps += [talents.hindrance(rules, actor, talent)] if args.ebe is None else []
    if len(limits) != 3:
        raise Refusal(say("check.needs_three"), word)
    if skill is None:
        raise Refusal(say("check.needs_skill"), word)
    steps += circumstances(situation, args, by_sight=sees and fold(name) == "sinnenschaerfe")
    return name, talents.prepare(rules, actor, limits, skill, steps, is_spell=is_spell)


@dataclass(frozen=True)
class PreparedTalent:
    situation: Situation
    name: Value
    terms: TalentTerms
    check: Check[TalentResult]


@dataclass(frozen=True)
class Attempt:
    """An action that calls for an attribute check, unless `value` is None."""

    report: Report
    situation: Situation
    value: Sum | None

    @property
    def check(self) -> Check[D20Roll]:
        if self.value is None:
            raise Refusal(say("check.none_needed"))
        return attributes.plain_check(self.report, self.situation.actor, self.value)


def prepare_talent(
    ctx: CommandContext, situation: Situation, name: Value, terms: TalentTerms
) -> PreparedTalent:
    title, pool = headline(situation, name, worked_out(ctx.report, terms.pool)), terms.pool
    check = Check(title, partial(talents.decide, terms), OUTCOMES, pool.audience)
    return PreparedTalent(situation, name, terms, check)


def roll_talent(ctx: CommandContext, prepared: PreparedTalent) -> TalentResult:
    """Roll it and show the dice. The headline is left to the caller."""
    actor = prepared.situation.actor
    result = prepared.check.decide(ctx.dice_of(actor))
    talents.report_result(ctx.report, actor, prepared.terms, result)
    return result


def roll_with_headline(ctx: CommandContext, prepared: PreparedTalent) -> TalentResult:
    result = roll_talent(ctx, prepared)
    words = talents.outcome_words(prepared.terms, result)
    tone: Tone = "success" if result.outcome == "success" else "failure"
    ctx.report.lead(headline(prepared.situation, prepared.name, words), tone)
    return result


def check_typed_skill(
    ctx: CommandContext, situation: Situation, args: TalentArgs, *, is_spell: bool = False
) -> None:
    """`Klettern 3` replaces the talent, where an Erschwernis may have been meant."""
    word, typed = name_and_skill(args)
    if typed is None or "/" in word.text or word.text.isdecimal():
        return
    with suppress(Refusal):  # Nothing is stored.
        if word.text in kinds.ATTRIBUTE:
            stored = talents.plain_attribute(situation.actor, kinds.ATTRIBUTE.read(word))
        else:
            stored = _named(situation, word, is_spell=is_spell)[1].value
        if stored != typed:
            others = [as_modifier(args, typed, what=word)] if args.skill is None else []
            report_replaced(ctx.report, situation.actor, typed, stored, *others)


def headline(situation: Situation, name: Value, outcome_line: Value) -> Value:
    return Joined((dots((situation.actor, name)), outcome_line), ": ")
