"""The small commands: `/halo attribute`, `move`, `cover` and `stop`."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from bot.arguments import SWITCH, WORD, Arguments, Decimal, modifiers, pick, positional, required
from bot.arguments.kinds import localised
from bot.combat.checks import Check
from bot.combat.modifiers import Modifier, circumstances, total
from bot.combat.secrecy import who_sees, who_sees_stats
from bot.dice import Dice
from bot.framework import CommandContext, command
from bot.rulesets.halo import clock, life
from bot.rulesets.halo.game import GAME
from bot.rulesets.halo.names import ATTRIBUTE_NAMES
from bot.rulesets.halo.rolls import d6_sum
from bot.rulesets.halo.rules import EXPOSED, RATINGS
from bot.rulesets.halo.sheet import RATING, Character
from bot.rulesets.halo.wording import say
from bot.wording import Refusal, Restricted, Value, commas, dots


class Testing(Arguments):
    rating = positional("wert value", RATING)
    attribute = positional("attribut attribute", WORD)
    on_attribute = modifiers()


class Moving(Arguments):
    metres = required("meter metres", Decimal(0.1, 999, "m"))


class Covering(Arguments):
    in_cover = positional("an-oder-aus on-or-off", SWITCH)


def _prepare(args: Testing, actor: Character | None) -> tuple[Value, list[Modifier]]:
    name: Value = say("attribute.any")
    stored = 0
    if args.attribute:
        named = [(each, key) for key, names in ATTRIBUTE_NAMES.items() for each in names.split()]
        attribute = pick(args.attribute, named, say("what.attribute"))
        name, stored = attribute.label, actor.stats.attributes.get(attribute, 0) if actor else 0
    rating = Modifier(stored if args.rating is None else args.rating, name)
    return name, [rating, *circumstances(actor, args.on_attribute)]


def _decide(steps: Sequence[Modifier], dice: Dice) -> int:
    return dice.die(6, "attribute") + total(steps)


@command("halo attribute", Testing)
def roll_attribute(ctx: CommandContext, args: Testing) -> None:
    actor, report = ctx.fighters.actor(GAME), ctx.report
    (name, steps), audience = _prepare(args, actor), who_sees_stats(actor)
    result = _decide(steps, ctx.dice.seen_by(audience))
    with report.only_for(who_sees(actor)):
        summary = say("named", name=name, value=Restricted(result, audience, "?"))
        report.lead(dots((summary, actor or "")))
        report.add(
            d6_sum(report, result - total(steps), steps, audience), RATINGS, audience=audience
        )
        report.fact(audience, total=result, outcome=str(result))


@roll_attribute.odds
def attribute_odds(ctx: CommandContext, args: Testing) -> Check[Any]:
    actor = ctx.fighters.actor(GAME)
    name, steps = _prepare(args, actor)
    labels = {str(n): n for n in (face + total(steps) for face in range(1, 7))}
    return Check(name, partial(_outcome, steps), labels, who_sees_stats(actor))


def _outcome(steps: Sequence[Modifier], dice: Dice) -> str:
    return str(_decide(steps, dice))


@roll_attribute.suggests
def _attributes(ctx: CommandContext) -> Iterator[str]:
    return (ctx.plain(localised(names.split())) for names in ATTRIBUTE_NAMES.values())


@command("halo move", Moving)
def move(ctx: CommandContext, args: Moving) -> None:
    fight, actor = ctx.fight.require(GAME), ctx.fighters.require_actor(GAME)
    with ctx.report.only_for(actor.visible_to):
        ctx.report.lead(say("actions.moves", who=actor, metres=args.metres))
        clock.move(ctx, fight, actor, args.metres)


@command("halo cover", Covering)
def cover(ctx: CommandContext, args: Covering) -> None:
    actor = ctx.fighters.require_actor(GAME)
    activity, wanted = actor.stats.activity, args.in_cover is not False
    life.require_able(ctx, actor)
    with ctx.report.only_for(actor.visible_to):
        if wanted and activity.has_shot:
            ctx.forbid(say("actions.has_shot", who=actor), EXPOSED)
            activity.has_shot = False
        activity.in_cover = wanted
        ctx.report.lead(say("actions.covers" if wanted else "actions.uncovers", who=actor))
        ctx.report.public_fact(cover=wanted)


@command("halo stop", Arguments)
def stop(ctx: CommandContext, args: Arguments) -> None:
    actor = ctx.fighters.require_actor(GAME)
    if not (tasks := actor.stats.activity.tasks):
        raise Refusal(say("actions.not_busy", who=actor))
    with ctx.report.only_for(actor.visible_to):
        skills = commas(task.skill.label for task in tasks)
        ctx.report.lead(say("actions.stops", who=actor, skills=skills))
    tasks.clear()
