"""`/pf save`, `/pf check` and `/pf ini`."""

from collections.abc import Iterator
from dataclasses import dataclass

from bot.arguments import NAME, find, pick
from bot.arguments.names import join_words
from bot.arguments.prose import check_near_secret
from bot.combat import turns
from bot.combat.checks import Check, total_check
from bot.combat.fight import INITIATIVE, NOT_FIGHTING
from bot.combat.modifiers import Modifier, first_given, total, typed_modifier
from bot.combat.typed_numbers import check_bonus
from bot.framework import CommandContext, command
from bot.rulesets.pathfinder import d20
from bot.rulesets.pathfinder.arguments import InitiativeArgs, SaveArgs, SkillArgs
from bot.rulesets.pathfinder.body import bonuses
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.sheet import SAVE_LABELS, PathfinderFighter
from bot.rulesets.pathfinder.turn import initiative
from bot.rulesets.pathfinder.wording import say
from bot.wording import Refusal, Value
from grammar.command import quote


@dataclass(frozen=True)
class PreparedInitiative:
    check: Check[int]
    test: d20.Test
    actor: PathfinderFighter | None


def prepare_save(ctx: CommandContext, args: SaveArgs) -> d20.PreparedTest:
    actor = ctx.fighters.actor(GAME)
    name = SAVE_LABELS[args.save] if args.save else say("save.any")
    stored = getattr(actor.stats, args.save) if actor and args.save else None
    bonus, typed = d20.bonus_and_rest(first_given(args.bonus, stored), args.situation, name)
    check_bonus(ctx.report, actor, args, "bonus", stored)
    steps = [bonus, *bonuses.on_save(ctx.rules, actor, typed, args.save)]
    test = d20.Test(steps, args.difficulty, twenty_succeeds=True, one_fails=True)
    return d20.prepare(name, test, actor)


@command("pf save", SaveArgs, prepare=prepare_save)
def roll_save(ctx: CommandContext, args: SaveArgs) -> None:
    d20.roll_and_report(ctx, prepare_save(ctx, args))


def prepare_skill(ctx: CommandContext, args: SkillArgs) -> d20.PreparedTest:
    """A name that is not on the sheet only labels the roll, and needs a typed bonus."""
    actor = ctx.fighters.actor(GAME)
    for word in (each for each in args.skill if each.is_bare):
        check_near_secret(word)
        if any(map(str.isdigit, word.text)):
            raise Refusal(say("check.stray_number", word=word.text), word)
    skill = join_words(args.skill) if args.skill else None
    name: Value = NAME.read(skill) if skill else say("check.any")
    stored = None
    skills = [(each[0], each) for each in actor.stats.skills.items()] if actor else []
    must_be_known = skills and args.bonus is None and not args.situation
    if skill and (must_be_known or find(skill.text, skills)):
        name, stored = pick(skill, skills, say("what.skill"))
    bonus, typed = d20.bonus_and_rest(first_given(args.bonus, stored), args.situation, name)
    check_bonus(ctx.report, actor, args, "bonus", stored)
    steps = bonuses.on_check(ctx.rules, actor, typed, name if isinstance(name, str) else "")
    test = d20.Test([bonus, *steps], args.difficulty)
    return d20.prepare(name, test, actor)


@command("pf check", SkillArgs, prepare=prepare_skill)
def roll_skill(ctx: CommandContext, args: SkillArgs) -> None:
    d20.roll_and_report(ctx, prepare_skill(ctx, args))


@roll_skill.suggests
def _skills(ctx: CommandContext) -> Iterator[str]:
    actor = ctx.fighters.actor(GAME)
    return map(quote, actor.stats.skills if actor else ())


def prepare_initiative(ctx: CommandContext, args: InitiativeArgs) -> PreparedInitiative:
    actor, name = ctx.fighters.actor(GAME), say("initiative.name")
    bonus = first_given(args.bonus, actor.stats.initiative_bonus if actor else None) or 0
    typed = map(typed_modifier, args.situation)
    steps = [*bonuses.of_effects(actor, INITIATIVE), *bonuses.on_initiative(ctx.rules, actor)]
    test = d20.Test([Modifier(bonus, name), *typed, *steps], None)
    return PreparedInitiative(total_check(name, 20, total(test.modifiers), "d20"), test, actor)


@command("pf ini", InitiativeArgs, prepare=prepare_initiative)
def roll_initiative(ctx: CommandContext, args: InitiativeArgs) -> None:
    prepared, fight = prepare_initiative(ctx, args), ctx.fight.running(GAME)
    actor, report = prepared.actor, ctx.report
    reached = prepared.check.decide(ctx.dice_of(actor))
    roll = d20.Roll(reached - total(prepared.test.modifiers), reached, None, is_natural=False)
    d20.report_headline(report, prepared.check.title, actor, roll)
    d20.report_roll(report, actor, prepared.test, roll)
    report.public_fact(outcome=str(roll.total), ini=roll.total)
    if fight and actor and actor.id != NOT_FIGHTING:
        turns.set_initiative(GAME, ctx.rules, actor, roll.total)
        actor.tiebreak = []
        initiative.settle_ties(ctx, fight)
