"""The one check of the game: 2d10 and a bonus against a target number, which may be unknown."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial, reduce
from operator import and_
from typing import Self

from bot.combat.buttons import Button, fix_action
from bot.combat.checks import Check, R, about, worked_out
from bot.combat.context import RuleContext
from bot.combat.fight import ALL_ROLLS
from bot.combat.modifiers import Modifier, Sum, effects_on, first_given, total
from bot.combat.report import Report, Tone
from bot.combat.rules import ChannelRules
from bot.combat.typed_numbers import report_replaced
from bot.dice import Dice, Throw
from bot.rulesets.mechwarrior.arguments import CheckArgs, TargetNumberFix
from bot.rulesets.mechwarrior.battle import Battle, MechFighter, require
from bot.rulesets.mechwarrior.computed import WOUNDS_COUNT, is_computed
from bot.rulesets.mechwarrior.figures import figure
from bot.rulesets.mechwarrior.questions import OpenCheck, Risk
from bot.rulesets.mechwarrior.rules import OPTIONAL_TENS, SPECIALTY
from bot.rulesets.mechwarrior.sheets.skills import skill
from bot.rulesets.mechwarrior.state import Person, Wound
from bot.rulesets.mechwarrior.wording import say
from bot.wording import EVERYONE, Audience, Joined, Refusal, Restricted, Value

FUMBLE = 2
_HINDERING = set(Wound) - {Wound.FATIGUE_ONLY, Wound.FATAL}
#: What a menu offers the GM.
USUAL_TARGET_NUMBERS = range(6, 21)
TONES: dict[str, Tone] = {
    **dict.fromkeys(("success", "hit", "stands"), "success"),
    **dict.fromkeys(("glancing", "shield", "kneels"), "mixed"),
    **dict.fromkeys(("failure", "miss", "falls"), "failure"),
    "fumble": "fumble",
    "open": "neutral",
}


@dataclass(frozen=True, slots=True)
class SkillTest:
    bonus: int
    tn: int | None
    #: On the target number: plus is harder.
    modifiers: tuple[Modifier, ...] = ()
    roll_on: bool = True
    fumble_at: int = FUMBLE
    #: Who may see the bonus and the modifiers, and who the target number.
    audience: Audience = EVERYONE
    tn_audience: Audience = EVERYONE

    @property
    def modifier(self) -> int:
        return total(self.modifiers)

    @property
    def who_sees_numbers(self) -> Audience:
        return self.audience & self.tn_audience

    def harder(self, *changes: Modifier) -> Self:
        return replace(self, modifiers=(*self.modifiers, *changes))


@dataclass(frozen=True, slots=True)
class Roll:
    dice: Throw
    total: int
    #: None without a target number.
    margin: int | None
    fumbled: bool

    @property
    def outcome(self) -> str:
        if self.fumbled:
            return "fumble"
        if self.margin is None:
            return "open"
        return "success" if self.margin >= 0 else "failure"

    @property
    def failed(self) -> bool:
        return self.outcome in ("fumble", "failure")


def decide(test: SkillTest, dice: Dice, purpose: str = "check") -> Roll:
    throw = dice.seen_by(test.audience).throw(2, 10, purpose, explode=test.roll_on)
    reached = throw.total + test.bonus
    margin = None if test.tn is None else reached - test.tn - test.modifier
    return Roll(throw, reached, margin, throw.total <= test.fumble_at)


def check_of(
    title: Value, decide: Callable[[Dice], R], outcomes: Mapping[str, Value], *tests: SkillTest
) -> Check[R]:
    """A check that rolls `tests`. It has odds only if they all have a target number."""
    audience = reduce(and_, (each.who_sees_numbers for each in tests))
    lacking = say("check.odds_need_tn") if any(each.tn is None for each in tests) else ""
    return Check(title, decide, outcomes, audience, odds_refusal=lacking)


@dataclass(frozen=True, slots=True)
class PreparedTest:
    """What a command prepares that is one skill test."""

    actor: MechFighter
    title: Value
    test: SkillTest
    #: What `/fix` knows its dice by.
    purpose: str = "check"

    @property
    def check(self) -> Check[Roll]:
        roll = partial(decide, self.test, purpose=self.purpose)
        return check_of(self.title, roll, labels("success", "failure", "fumble"), self.test)


def typed_modifiers(amounts: Sequence[int]) -> list[Modifier]:
    return [Modifier(amount, say("modifier.typed")) for amount in amounts]


def _worst_wound(rules: ChannelRules, person: Person) -> int:
    """Under `computed`, the worst wound hinders by an assumed figure."""
    suffered = [each for each, count in person.wounds.items() if count and each in _HINDERING]
    if not (suffered and is_computed(rules) and rules.get(WOUNDS_COUNT)):
        return 0
    return max(figure(rules, f"wound_{each}") for each in suffered)


def own_modifiers(rules: ChannelRules, fighter: MechFighter, key: str) -> Iterator[Modifier]:
    """What wounds and effects add to each of its checks."""
    person = fighter.stats.person
    # A knockout check has its wound's modifier already (MW-12).
    wounds = person.wound_modifier or (0 if key == "knockout" else _worst_wound(rules, person))
    yield Modifier(wounds, say("modifier.wounds"))
    yield from effects_on(fighter, key, ALL_ROLLS)


def skill_test(
    ctx: RuleContext,
    args: CheckArgs,
    actor: MechFighter,
    skill_key: str,
    tn: int | None = None,
    modifiers: Iterable[Modifier] = (),
    effect: str = "check",
) -> SkillTest:
    """The actor's test of a skill, with wounds, effects and whatever was typed."""
    changes = (*modifiers, *own_modifiers(ctx.rules, actor, effect))
    stored = SkillTest(0, tn, changes, audience=actor.stats_visible_to)
    return as_typed(ctx, args, actor, skill_key, stored)


def as_typed(
    ctx: RuleContext, args: CheckArgs, actor: MechFighter, skill_key: str, stored: SkillTest
) -> SkillTest:
    """`stored`, overridden by what was typed. A typed skill is the value before the specialty."""
    person = actor.stats.person
    has_specialty = args.skill is None and skill_key in person.specialties
    if args.specialised and args.skill is None and not has_specialty:
        raise Refusal(say("skill.no_specialty"))
    if has_specialty or args.specialised:
        ctx.report.cite(SPECIALTY, audience=actor.stats_visible_to)
    if args.stop:
        require(ctx.rules, OPTIONAL_TENS)
    bonus = skill(person, skill_key, specialised=args.specialised)
    if args.skill is not None and person.skills.get(skill_key, args.skill) != args.skill:
        report_replaced(ctx.report, actor, args.skill, person.skills[skill_key])
    return replace(
        stored,
        bonus=bonus if args.skill is None else args.skill + args.specialised,
        tn=first_given(args.tn, stored.tn),
        modifiers=(*stored.modifiers, *typed_modifiers(args.harder)),
        roll_on=not args.stop,
    )


def workings(report: Report, test: SkillTest, roll: Roll, label: Value = "") -> Value:
    """The dice against the target number, for `check.audience`."""
    if 10 in roll.dice.faces[:2]:
        report.cite(OPTIONAL_TENS, audience=test.audience)
    bonus = say("check.bonus", bonus=test.bonus) if test.bonus else ""
    steps = report.modifiers(test.modifiers, test.audience)
    rolled = say("check.rolled", dice=Joined((roll.dice, bonus)), total=roll.total)
    if test.tn is None or roll.margin is None:
        against: Value = say("check.unknown", sum=Joined(("?", steps)))
    else:
        shown = worked_out(report, Sum(test.tn, test.modifiers, test.audience))
        known = say("check.against", sum=shown, margin=roll.margin)
        against = Restricted(known, test.tn_audience, Joined((say("check.veiled"), steps)))
    stunning = say("check.two_tens") if roll.dice.faces[:2] == (10, 10) else ""
    return Joined((label, Joined((rolled, against, stunning))), ": ")


def report_facts(report: Report, test: SkillTest, roll: Roll) -> None:
    report.fact(test.audience, total=roll.total, modifier=test.modifier)
    if roll.margin is not None:
        report.fact(test.who_sees_numbers, margin=roll.margin)


def verdict(test: SkillTest, roll: Roll) -> Value:
    """The outcome in words, or without a target number, up to which one the roll succeeds."""
    if roll.outcome == "open":
        return up_to(roll.total - test.modifier, test.audience)
    return say(f"outcome.{roll.outcome}")


def up_to(highest: int, audience: Audience) -> Value:
    return Restricted(say("check.up_to", tn=highest), audience, say("outcome.open"))


def offer_fix(report: Report, label: Value, attribute: str = "tn") -> None:
    """A menu that replays the command on the same dice, with that one of `TargetNumberFix`."""
    choices = tuple(
        (tn, fix_action(TargetNumberFix, **{attribute: tn})) for tn in USUAL_TARGET_NUMBERS
    )
    if all(each.choices != choices for each in report.buttons):
        report.offer(Button(say("settle.menu", what=label), choices=choices))


def leave_open(
    battle: Battle, fighter: MechFighter, test: SkillTest, roll: Roll, risk: Risk, attribute: str
) -> None:
    """Offer ways to supply the target number: a question to the GM in a fight, else `/fix`."""
    if battle.ask_gm(fighter, OpenCheck(fighter.id, risk, roll.total, test.modifier)) is None:
        offer_fix(battle.report, say(f"stake.{risk.stake}"), attribute)


def labels(*outcomes: str) -> dict[str, Value]:
    return {outcome: say(f"outcome.{outcome}") for outcome in outcomes}


def roll_risk(
    battle: Battle, fighter: MechFighter, test: SkillTest, risk: Risk, attribute: str
) -> Roll:
    """Roll and report a check that some rule calls for on the way."""
    roll = decide(test, battle.dice, risk.stake)
    report_risk(battle, fighter, test, roll, risk, attribute)
    return roll


def report_risk(
    battle: Battle, fighter: MechFighter, test: SkillTest, roll: Roll, risk: Risk, attribute: str
) -> None:
    """Its lines. One that lacks a target number is left open."""
    report, label = battle.report, say(f"stake.{risk.stake}")
    report.working(workings(report, test, roll, label))
    report.add(about(fighter, say("check.result", what=label, result=verdict(test, roll))))
    report.public_fact(**{f"{risk.stake}_check": roll.outcome})
    if roll.outcome == "open":
        leave_open(battle, fighter, test, roll, risk, attribute)


def report_headline(
    report: Report,
    actor: MechFighter,
    title: Value,
    outcome: str,
    words: Value = "",
    tone: Tone | None = None,
) -> None:
    """The outcome as a headline and as a fact. `words` take the place of its label."""
    headline = say("check.result", what=title, result=words or say(f"outcome.{outcome}"))
    report.lead(about(actor, headline), tone or TONES[outcome], outcome=outcome)


def report_outcome(
    report: Report, prepared: PreparedTest, roll: Roll, tone: Tone | None = None
) -> None:
    """The headline and the facts of a command that is one test."""
    words = verdict(prepared.test, roll)
    report_headline(report, prepared.actor, prepared.title, roll.outcome, words, tone)
    if roll.outcome == "open":
        report.mark_provisional()
    report_facts(report, prepared.test, roll)


def perform(ctx: RuleContext, prepared: PreparedTest) -> Roll:
    """Roll and report a test on which no state hangs, so that `/fix` is enough to settle it."""
    report, roll = ctx.report, prepared.check.decide(ctx.dice)
    report.working(workings(report, prepared.test, roll), audience=prepared.test.audience)
    report_outcome(report, prepared, roll)
    if roll.outcome == "open":
        offer_fix(report, prepared.title)
    return roll
