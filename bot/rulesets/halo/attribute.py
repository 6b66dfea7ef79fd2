"""`/halo attribute`: 1d6 plus an attribute. The GM says what the total achieves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from bot.arguments import pick
from bot.arguments.kinds import localised
from bot.combat.checks import Check
from bot.combat.modifiers import Modifier, circumstances, total
from bot.combat.replaced import check_replaced
from bot.combat.secrecy import who_sees_stats
from bot.dice import Dice
from bot.framework import CommandContext, command
from bot.rulesets.halo.arguments import AttributeArgs
from bot.rulesets.halo.game import GAME
from bot.rulesets.halo.names import ATTRIBUTE_NAMES
from bot.rulesets.halo.rolls import d6_sum
from bot.rulesets.halo.rules import RATING_LIMITS
from bot.rulesets.halo.sheet import HaloFighter
from bot.rulesets.halo.wording import say
from bot.wording import Restricted, Value, dots


@dataclass(frozen=True)
class AttributeRoll:
    die: int
    total: int

    @property
    def outcome(self) -> str:
        return str(self.total)


@dataclass(frozen=True)
class PreparedAttribute:
    check: Check[AttributeRoll]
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
    steps = [rating, *circumstances(actor, args.on_attribute)]
    totals = (face + total(steps) for face in range(1, 7))
    check = Check(name, partial(decide, steps), {str(each): each for each in totals})
    return PreparedAttribute(check, actor, steps)


def decide(steps: Sequence[Modifier], dice: Dice) -> AttributeRoll:
    die = dice.die(6, "attribute")
    return AttributeRoll(die, die + total(steps))


@command("halo attribute", AttributeArgs, prepare=prepare)
def roll_attribute(ctx: CommandContext, args: AttributeArgs) -> None:
    prepared, report = prepare(ctx, args), ctx.report
    actor, audience = prepared.actor, who_sees_stats(prepared.actor)
    roll = prepared.check.decide(ctx.dice_of(actor))
    summary = say("named", name=prepared.check.title, value=Restricted(roll.total, audience, "?"))
    report.lead(dots((summary, actor or "")))
    report.add(
        d6_sum(report, roll.die, prepared.modifiers, audience), RATING_LIMITS, audience=audience
    )
    report.fact(total=roll.total, outcome=roll.outcome)


@roll_attribute.suggests
def _attributes(ctx: CommandContext) -> Iterator[str]:
    return (ctx.plain(localised(names.split())) for names in ATTRIBUTE_NAMES.values())
