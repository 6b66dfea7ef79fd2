"""The one check of the game: 2d10 and a bonus against a target number, which may be unknown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from bot.arguments import Arguments, Kind, Number, flag, modifiers, option
from bot.combat.buttons import Button, string_action
from bot.combat.checks import Check
from bot.combat.fight import ALL_ROLLS
from bot.combat.modifiers import Modifier, effects_on, total
from bot.combat.report import Report, Tone
from bot.combat.rules import ChannelRules
from bot.dice import Dice, Throw
from bot.rulesets.mechwarrior.battle import Battle, Combatant, about, require
from bot.rulesets.mechwarrior.questions import OpenCheck, Risk, Stake
from bot.rulesets.mechwarrior.rules import OPTIONAL_TENS
from bot.rulesets.mechwarrior.wording import say
from bot.wording import EVERYONE, Audience, Joined, Refusal, Restricted, Value

TARGET_NUMBER = Number(-20, 99)
SKILL = Number(-20, 99)
FUMBLE = 2
#: For a setting that no source gives a default for.
TN_IF_SET = cast(Kind[int | None], TARGET_NUMBER)
#: What a menu offers the GM.
USUAL_TARGET_NUMBERS = range(6, 21)
TONES: dict[str, Tone] = {
    "success": "success",
    "failure": "failure",
    "fumble": "fumble",
    "open": "neutral",
}


class Checking(Arguments):
    tn = option("mw tn mindestwurf", TARGET_NUMBER)
    skill = option("wert skill", SKILL)
    harder = modifiers()
    stop = flag("stopp stop")
    specialised = flag("spezialisiert specialised specialized")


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
    def insiders(self) -> Audience:
        return self.audience & self.tn_audience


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


def decide(check: SkillTest, dice: Dice, purpose: str = "check") -> Roll:
    throw = dice.seen_by(check.audience).throw(2, 10, purpose, explode=check.roll_on)
    reached = throw.total + check.bonus
    margin = None if check.tn is None else reached - check.tn - check.modifier
    return Roll(throw, reached, margin, throw.total <= check.fumble_at)


def outcome_of(check: SkillTest, dice: Dice) -> str:
    return decide(check, dice).outcome


def rolls_on(rules: ChannelRules, args: Checking) -> bool:
    if args.stop:
        require(rules, OPTIONAL_TENS)
    return not args.stop


def typed_modifiers(amounts: Sequence[int]) -> list[Modifier]:
    return [Modifier(amount, say("modifier.typed")) for amount in amounts]


def personal(fighter: Combatant, key: str) -> Iterator[Modifier]:
    """What wounds and effects add to each of its checks."""
    yield Modifier(fighter.stats.person.wound_modifier, say("modifier.wounds"))
    yield from effects_on(fighter, key, ALL_ROLLS)


def workings(report: Report, check: SkillTest, roll: Roll) -> Value:
    """The dice against the target number, for `check.audience`."""
    if 10 in roll.dice.faces[:2]:
        report.cite(OPTIONAL_TENS, audience=check.audience)
    bonus = say("check.bonus", bonus=check.bonus) if check.bonus else ""
    steps = report.steps(check.modifiers, check.audience)
    rolled = say("check.rolled", dice=Joined((roll.dice, bonus)), total=roll.total)
    if check.tn is None or roll.margin is None:
        against: Value = say("check.unknown", sum=Joined(("?", steps)))
    else:
        sum_ = say("check.sum", tn=check.tn, steps=steps, needed=check.tn + check.modifier)
        shown = sum_ if any(each.amount for each in check.modifiers) else check.tn
        known = say("check.against", sum=shown, margin=roll.margin)
        against = Restricted(known, check.tn_audience, Joined((say("check.veiled"), steps)))
    stunning = say("check.two_tens") if roll.dice.faces[:2] == (10, 10) else ""
    return Joined((rolled, against, stunning))


def report_facts(report: Report, check: SkillTest, roll: Roll) -> None:
    report.fact(check.audience, total=roll.total, modifier=check.modifier)
    if roll.margin is not None:
        report.fact(check.insiders, margin=roll.margin)


def verdict(check: SkillTest, roll: Roll) -> Value:
    """Without a target number: up to which one the roll succeeds."""
    if roll.outcome == "open":
        return up_to(roll.total - check.modifier, check.audience)
    return say(f"outcome.{roll.outcome}")


def up_to(highest: int, audience: Audience) -> Value:
    return Restricted(say("check.up_to", tn=highest), audience, say("outcome.open"))


def offer_fix(report: Report, label: Value, option_name: str = "mw") -> None:
    """A menu that replays the command with a target number, on the same dice."""
    choices = tuple((tn, string_action("fix", **{option_name: tn})) for tn in USUAL_TARGET_NUMBERS)
    if all(each.choices != choices for each in report.buttons):
        report.offer(Button(say("settle.menu", what=label), choices=choices))


def offer_verdicts(report: Report, label: Value, question: int, *verdicts: str) -> None:
    for each in verdicts:
        text = say("settle.button", what=label, verdict=say(f"outcome.{each}"))
        report.offer(Button(text, string_action("mech settle", each), question=question))


def offer_target_numbers(report: Report, label: Value, question: int) -> None:
    choices = tuple((tn, string_action("mech settle", mw=tn)) for tn in USUAL_TARGET_NUMBERS)
    report.offer(Button(say("settle.menu", what=label), choices=choices, question=question))


def leave_open(
    battle: Battle, fighter: Combatant, check: SkillTest, roll: Roll, risk: Risk, option_name: str
) -> None:
    """In a fight the GM can answer at any time; elsewhere `/fix` does it."""
    report, label = battle.report, say(f"stake.{risk.stake}")
    question = battle.ask_gm(fighter, OpenCheck(fighter.id, risk, roll.total, check.modifier))
    if question is None:
        return offer_fix(report, label, option_name)
    if risk.stake is not Stake.INJURY:
        offer_verdicts(report, label, question, "success", "failure")
    if risk.stake in (Stake.INJURY, Stake.FALL):  # There the margin matters too.
        offer_target_numbers(report, label, question)
    return None


def need_tn(check: SkillTest) -> None:
    if check.tn is None:
        raise Refusal(say("check.odds_need_tn"))


def labels(*outcomes: str) -> dict[str, Value]:
    return {outcome: say(f"outcome.{outcome}") for outcome in outcomes}


def forecast(title: Value, check: SkillTest) -> Check[Any]:
    need_tn(check)
    outcomes = labels("success", "failure", "fumble")
    return Check(title, partial(outcome_of, check), outcomes, check.insiders)


def risk(
    battle: Battle, fighter: Combatant, check: SkillTest, at_stake: Risk, option_name: str
) -> Roll:
    """Roll a check that some rule calls for on the way, and leave it open if it must be."""
    roll, report = decide(check, battle.dice, at_stake.stake), battle.report
    label = say(f"stake.{at_stake.stake}")
    report.working(Joined((label, workings(report, check, roll)), ": "), audience=check.audience)
    battle.tell(fighter, say("check.result", what=label, result=verdict(check, roll)))
    report.fact(fighter.visible_to, **{f"{at_stake.stake}_check": roll.outcome})
    if roll.outcome == "open":
        leave_open(battle, fighter, check, roll, at_stake, option_name)
    return roll


def announce(report: Report, fighter: Combatant, what: Value, check: SkillTest, roll: Roll) -> None:
    """The headline and the facts of a command that is one check."""
    headline = say("check.result", what=what, result=verdict(check, roll))
    report.lead(about(fighter, headline), TONES[roll.outcome])
    report.public_fact(outcome=roll.outcome)
    report_facts(report, check, roll)


def perform(battle: Battle, fighter: Combatant, what: Value, check: SkillTest) -> Roll:
    """A check on which no state hangs, so `/fix` is enough to settle it."""
    roll = decide(check, battle.dice)
    with battle.around(fighter):
        battle.report.working(workings(battle.report, check, roll), audience=check.audience)
        announce(battle.report, fighter, what, check, roll)
        if roll.outcome == "open":
            offer_fix(battle.report, what)
    return roll
