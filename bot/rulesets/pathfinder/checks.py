"""`/pf save`, `/pf check` and `/pf ini`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from bot.arguments import (
    NAME,
    Arguments,
    Choice,
    Number,
    find,
    modifiers,
    option,
    pick,
    positional,
    words,
)
from bot.arguments.binding import check_near_secret
from bot.arguments.names import join_words
from bot.combat import turns
from bot.combat.checks import Check
from bot.combat.fight import INITIATIVE, NOT_FIGHTING
from bot.combat.modifiers import Modifier, circumstances, effects_on, total, typed_modifier
from bot.combat.report import Tone
from bot.combat.secrecy import who_sees, who_sees_stats
from bot.dice import Dice
from bot.framework import CommandContext, command
from bot.rulesets.pathfinder import d20, initiative
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.sheet import CHECKS, SAVE_NAMES, SAVES, Character
from bot.rulesets.pathfinder.weapons import BONUS
from bot.rulesets.pathfinder.wording import say
from bot.wording import Refusal, Restricted, Value, dots
from grammar.command import quote

TONES: dict[bool | None, Tone] = {True: "success", False: "failure", None: "neutral"}


class Rolling(Arguments):
    bonus = positional("bonus", BONUS)
    situation = modifiers()


class Against(Rolling):
    difficulty = option("sg dc", Number(-99, 999))


class Save(Against):
    save = positional("art kind", Choice(SAVE_NAMES))


class SkillCheck(Against):
    skill = words("fertigkeit skill")


def _prepare_save(args: Save, actor: Character | None) -> tuple[Value, d20.Test]:
    name = say(f"save.{args.save or 'any'}")
    stored = getattr(actor.stats, args.save) if actor and args.save else None
    bonus, typed = d20.bonus_and_rest(typed_or(args.bonus, stored), args.situation, name)
    keys = [SAVES, args.save] if args.save else [SAVES]
    steps = [bonus, *circumstances(actor, typed, *keys)]
    return name, d20.Test(steps, args.difficulty, twenty_succeeds=True, one_fails=True)


def _prepare_check(args: SkillCheck, actor: Character | None) -> tuple[Value, d20.Test]:
    """A name that is not on the sheet only labels the roll, and needs a typed bonus."""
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
    bonus, typed = d20.bonus_and_rest(typed_or(args.bonus, stored), args.situation, name)
    return name, d20.Test([bonus, *circumstances(actor, typed, CHECKS)], args.difficulty)


def typed_or(typed: int | None, stored: int | None) -> int | None:
    return stored if typed is None else typed


def roll_test(
    ctx: CommandContext, actor: Character | None, name: Value, test: d20.Test
) -> d20.Roll:
    audience = who_sees_stats(actor)
    roll = d20.decide(test, ctx.dice.seen_by(audience))
    result: Value = say(f"outcome.{roll.outcome}")
    if roll.succeeded is None:
        result = Restricted(roll.total, audience, "?")
    with ctx.report.only_for(who_sees(actor)):
        headline = dots((say("named", name=name, value=result), actor or ""))
        ctx.report.lead(headline, TONES[roll.succeeded])
        d20.tell(ctx, test, roll, audience)
    return roll


@command("pf save", Save)
def save(ctx: CommandContext, args: Save) -> None:
    actor = ctx.fighters.actor(GAME)
    roll_test(ctx, actor, *_prepare_save(args, actor))


@save.odds
def save_odds(ctx: CommandContext, args: Save) -> Check[Any]:
    actor = ctx.fighters.actor(GAME)
    return d20.forecast(*_prepare_save(args, actor), who_sees_stats(actor))


@command("pf check", SkillCheck, aliases=["pf skill"])
def check(ctx: CommandContext, args: SkillCheck) -> None:
    actor = ctx.fighters.actor(GAME)
    roll_test(ctx, actor, *_prepare_check(args, actor))


@check.odds
def check_odds(ctx: CommandContext, args: SkillCheck) -> Check[Any]:
    actor = ctx.fighters.actor(GAME)
    return d20.forecast(*_prepare_check(args, actor), who_sees_stats(actor))


@check.suggests
def _skills(ctx: CommandContext) -> Iterator[str]:
    actor = ctx.fighters.actor(GAME)
    return map(quote, actor.stats.skills if actor else ())


def _prepare_initiative(args: Rolling, actor: Character | None) -> d20.Test:
    bonus = typed_or(args.bonus, actor.stats.initiative_bonus if actor else 0) or 0
    steps = [typed_modifier(amount) for amount in args.situation]
    steps = [Modifier(bonus, say("initiative.name")), *steps, *effects_on(actor, INITIATIVE)]
    return d20.Test(steps, None)


@command("pf ini", Rolling)
def roll_initiative(ctx: CommandContext, args: Rolling) -> None:
    actor, fight = ctx.fighters.actor(GAME), ctx.fight.running(GAME)
    roll = roll_test(ctx, actor, say("initiative.name"), _prepare_initiative(args, actor))
    ctx.report.fact(who_sees(actor), outcome=str(roll.total), ini=roll.total)
    if fight and actor and actor.id != NOT_FIGHTING:
        turns.set_initiative(GAME, ctx.rules, actor, roll.total)
        actor.tiebreak = []
        initiative.settle_ties(ctx, fight)


@roll_initiative.odds
def initiative_odds(ctx: CommandContext, args: Rolling) -> Check[Any]:
    actor = ctx.fighters.actor(GAME)
    test = _prepare_initiative(args, actor)
    labels = {str(n): n for n in (face + total(test.modifiers) for face in range(1, 21))}
    title, audience = say("initiative.name"), who_sees_stats(actor)
    return Check(title, partial(_initiative, test), labels, audience)


def _initiative(test: d20.Test, dice: Dice) -> str:
    return str(d20.decide(test, dice).total)
