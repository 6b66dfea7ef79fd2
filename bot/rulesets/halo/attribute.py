"""`/halo attribute`: 1d6 plus an attribute. The GM says what the total achieves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from bot.arguments import pick
from bot.arguments.kinds import localised
from bot.combat.checks import Check, die_sum, total_check
from bot.combat.modifiers import Modifier, total, typed_and_effect_modifiers
from bot.combat.secrecy import who_sees_stats
from bot.combat.typed_numbers import check_replaced
from bot.framework import CommandContext, command
from bot.rulesets.halo.arguments import AttributeArgs
from bot.rulesets.halo.game import GAME
from bot.rulesets.halo.names import ATTRIBUTE_NAMES
from bot.rulesets.halo.rules import RATING_LIMITS
from bot.rulesets.halo.sheet import HaloFighter
from bot.rulesets.halo.wording import say
from bot.wording import Restricted, Value, dots


@dataclass(frozen=True)
class PreparedAttribute:
    #: Its outcome is the total.
    check: Check[int]
    actor: HaloFighter | None
    modifiers: Sequence[Modifier]


def prepare(ctx: CommandContext, args: AttributeArgs) -> PreparedAttribute:
    actor = ctx.fighters.actor(GAME)
    name: Value = say("attribute.any")
    stored = 0
    if args.attribute:
        named = [(each, key) for key, names in ATTRIBUTE_NAMES.items() for each in names.split()]
        attribute = pick(args.attribute, named, say("what.attribute"))
        name, stored = attribute.label, actor.stats.attributes.get(attribute, 0) if actor else 0
    check_replaced(ctx.report, actor, args, "rating", stored or None)
    rating = Modifier(stored if args.rating is None else args.rating, name)
    steps = [rating, *typed_and_effect_modifiers(actor, args.on_attribute)]
    return PreparedAttribute(total_check(name, 6, total(steps), "attribute"), actor, steps)


@command("halo attribute", AttributeArgs, prepare=prepare)
def roll_attribute(ctx: CommandContext, args: AttributeArgs) -> None:
    prepared, report = prepare(ctx, args), ctx.report
    actor, audience = prepared.actor, who_sees_stats(prepared.actor)
    reached = prepared.check.decide(ctx.dice_of(actor))
    summary = say("named", name=prepared.check.title, value=Restricted(reached, audience, "?"))
    report.lead(dots((summary, actor or "")))
    roll = die_sum(report, 6, reached - total(prepared.modifiers), prepared.modifiers, audience)
    report.add(roll, RATING_LIMITS, audience=audience)
    report.fact(total=reached, outcome=str(reached))


@roll_attribute.suggests
def _attributes(ctx: CommandContext) -> Iterator[str]:
    return (ctx.plain(localised(names.split())) for names in ATTRIBUTE_NAMES.values())
