"""`/mw check`, `/mw lie` and `/mw command`."""

from dataclasses import dataclass, replace
from typing import Any

from bot.arguments import WORD, Arguments, Number, flag, not_found, option, positional
from bot.combat.checks import Check
from bot.combat.modifiers import Modifier, first_given
from bot.dice import Dice
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.acting import actor_of, check_of, nobody, require_able
from bot.rulesets.mechwarrior.battle import SIMPLE_ACTION, Battle, Combatant, about, require
from bot.rulesets.mechwarrior.checks import SKILL, TARGET_NUMBER, Roll, SkillTest
from bot.rulesets.mechwarrior.figures import modifier
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.people import skills
from bot.rulesets.mechwarrior.people.skills import skill
from bot.rulesets.mechwarrior.rules import (
    COMMAND,
    KNOWLEDGE,
    LYING,
    PERCEPTION_FOR_SENSORS,
    SEEING_THROUGH,
)
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Joined, Refusal, Value, commas


class Trying(checks.Checking):
    name = positional("fertigkeit name", WORD, help="skill_name")
    no_sensors = flag("ohne-sensoren no-sensors")


def _prepare(ctx: CommandContext, args: Trying, actor: Combatant) -> tuple[Value, SkillTest]:
    person = actor.stats.person
    key = skills.skill_key(person, args.name) if args.name else ""
    if args.no_sensors:
        if key not in ("", "sensors"):
            raise Refusal(say("skill.only_for_sensors"))
        ctx.report.cite(PERCEPTION_FOR_SENSORS)
        key = "perception"
    if args.name and args.skill is None and key not in person.skills:
        if key.lstrip("+-").isdigit() or not person.skills:
            raise Refusal(say("skill.needs_value"), args.name)
        raise not_found(args.name, [*_skill_names(ctx), *person.skills], say("what.skill"))
    return skills.skill_name(key) or say("check.plain"), check_of(ctx, args, actor, key)


@command("mw check", Trying)
def check(ctx: CommandContext, args: Trying) -> None:
    actor = actor_of(ctx)
    checks.perform(Battle.of(ctx, None), actor, *_prepare(ctx, args, actor))


@check.odds
def check_odds(ctx: CommandContext, args: Trying) -> Check[Any]:
    return checks.forecast(*_prepare(ctx, args, actor_of(ctx)))


@check.suggests
def _skill_names(ctx: CommandContext) -> list[str]:
    return [ctx.plain(skills.skill_name(key)) for key in actor_of(ctx).stats.person.skills]


class Lying(checks.Checking):
    boldness = option("dreist boldness", Number(-8, 4), 0)
    knowledge = option("wissen knowledge", SKILL, 0)
    their_tn = option("gegen-mw their-tn", TARGET_NUMBER, help="seeing_tn")
    their_skill = option("gegen-wert their-skill", SKILL, help="seeing_skill")
    their_knowledge = option("gegen-wissen their-knowledge", SKILL, 0)
    questioning = flag("verhör interrogation")


@dataclass(frozen=True, slots=True)
class Deception:
    lie: SkillTest
    #: None if nobody tries to see through it.
    doubt: SkillTest | None

    def decide(self, dice: Dice) -> tuple[Roll, Roll | None, str]:
        """If both succeed the higher margin wins, and a tie goes to the liar."""
        lie = checks.decide(self.lie, dice)
        doubt = checks.decide(self.doubt, dice, "doubt") if self.doubt else None
        if lie.outcome != "success" or doubt is None or doubt.failed:
            return lie, doubt, lie.outcome
        if doubt.margin is None:
            return lie, doubt, "open"
        return lie, doubt, "success" if (lie.margin or 0) >= doubt.margin else "failure"

    def outcome(self, dice: Dice) -> str:
        return self.decide(dice)[2]


def _sum_of(fighter: Combatant, *names: str) -> int | None:
    known = fighter.stats.person.attributes
    return sum(known[name] for name in names) if set(names) <= set(known) else None


def _deception(ctx: CommandContext, args: Lying, liar: Combatant) -> Deception:
    listener, person = ctx.fighters.target(GAME) or nobody(), liar.stats.person
    best = max(("acting", "fast-talk"), key=lambda key: (key in person.skills, skill(person, key)))
    changes = [
        Modifier(args.boldness, say("modifier.boldness"), LYING),
        Modifier(-args.knowledge, say("modifier.knowledge"), KNOWLEDGE),
    ]
    lie = check_of(ctx, args, liar, best, _sum_of(listener, "cha", "int"), changes)
    lie = replace(lie, tn_audience=listener.stats_visible_to) if args.tn is None else lie
    key = "interrogation" if args.questioning else "perception"
    asked = any(map(args.typed, ("their_tn", "their_skill", "their_knowledge", "questioning")))
    if not asked and key not in listener.stats.person.skills:
        return Deception(lie, None)
    doubt = SkillTest(
        skill(listener.stats.person, key) if args.their_skill is None else args.their_skill,
        first_given(args.their_tn, _sum_of(liar, "cha", "wil")),
        (
            modifier(ctx.rules, "lie_perception", SEEING_THROUGH, not args.questioning),
            Modifier(-args.their_knowledge, say("modifier.knowledge"), KNOWLEDGE),
            *checks.personal(listener, "check"),
        ),
        audience=listener.stats_visible_to,
    )
    return Deception(lie, replace(doubt, tn_audience=liar.stats_visible_to))


@command("mw lie", Lying)
def lie(ctx: CommandContext, args: Lying) -> None:
    liar, report = actor_of(ctx), ctx.report
    deception = _deception(ctx, args, liar)
    told, doubted, outcome = deception.decide(ctx.dice)
    sides = (
        (LYING, deception.lie, told, "mw"),
        (SEEING_THROUGH, deception.doubt, doubted, "gegen-mw"),
    )
    for rule, each, roll, option_name in sides:
        if each and roll:
            line = Joined((rule.help("title"), checks.workings(report, each, roll)), ": ")
            report.add(line, rule, audience=each.audience)
            if roll.outcome == "open":
                checks.offer_fix(report, rule.help("title"), option_name)
    report.lead(about(liar, say(f"lie.{outcome}")), checks.TONES[outcome])
    report.public_fact(outcome=outcome)
    checks.report_facts(report, deception.lie, told)
    if deception.doubt and doubted:
        report.fact(deception.doubt.insiders, their_margin=doubted.margin)


@lie.odds
def lie_odds(ctx: CommandContext, args: Lying) -> Check[Any]:
    deception = _deception(ctx, args, actor_of(ctx))
    doubt = deception.doubt or deception.lie
    checks.need_tn(deception.lie)
    checks.need_tn(doubt)
    labels = {name: say(f"lie.{name}") for name in ("success", "failure", "fumble")}
    audience = deception.lie.insiders & doubt.insiders
    return Check(LYING.help("title"), deception.outcome, labels, audience)


class Commanding(Arguments):
    tactics = option("taktik tactics", SKILL)
    leadership = option("führen leadership", SKILL)


@command("mw command", Commanding)
def lend_tactics(ctx: CommandContext, args: Commanding) -> None:
    """Without names, all the leader's allies follow."""
    require(ctx.rules, COMMAND)
    require_able(ctx, leader := actor_of(ctx))
    known, person = leader.stats.person.skills, leader.stats.person
    values = [
        first_given(typed, skill(person, key) if key in known else None)
        for key, typed in (("tactics", args.tactics), ("leadership", args.leadership))
    ]
    if None in values:
        raise Refusal(say("skill.command_needs"))
    lent, fight = min(value or 0 for value in values), ctx.fight.running(GAME)
    last_target, followers = leader.last_target, ctx.fighters.targets(GAME)
    leader.last_target = last_target  # A follower is nobody to fire at next.
    followers = followers or (fight.allies_of(leader) if fight and leader.id else [])
    for follower in followers:
        follower.stats.now.lent_tactics = max(lent, follower.stats.now.lent_tactics or lent)
    battle = Battle.of(ctx, fight)
    with battle.around(leader):
        ctx.report.lead(about(leader, say("skill.commands", tactics=leader.restrict(lent))))
        seen = commas(each for each in followers if not each.hidden)
        ctx.report.add(Joined((seen, say("skill.followers")), ": "), COMMAND)
        ctx.report.fact(leader.stats_visible_to, tactics=lent)
        battle.spend(leader, SIMPLE_ACTION)
