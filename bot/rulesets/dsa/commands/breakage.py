"""`/dsa bf`: a Bruchtest that the table asks for."""

from functools import partial
from typing import Any

from msgspec import structs

from bot.arguments import Arguments, Number, flag, modifiers, option, positional
from bot.combat.checks import Check
from bot.framework import CommandContext, command
from bot.rulesets.dsa import kinds
from bot.rulesets.dsa.commands.context import labels, situation
from bot.rulesets.dsa.melee import breakage
from bot.rulesets.dsa.rules import MORE_TESTS
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.situation import Situation, about, stranger
from bot.rulesets.dsa.state import Item
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal


class Breaking(Arguments):
    bf = positional("bf", kinds.SIGNED)
    negative_bf = modifiers()
    tests = option("anzahl count", Number(1, 20))
    critical = flag("kritisch critical")
    announced = option("wucht power", kinds.ANNOUNCEMENT, 0, help="heavy_announced")
    tp = option("tp", Number(0, 999), 0, help="heavy_tp")
    of_shield = flag("schild shield")
    unbreakable = flag("unzerstörbar unbreakable")
    their_bf = option("gegen against", kinds.SIGNED)
    theirs_unbreakable = flag("gegen-unzerstörbar against-unbreakable")


def _to_test(ctx: CommandContext, args: Breaking) -> tuple[Situation, int, list[breakage.Tested]]:
    at = situation(ctx)
    typed = sum(args.negative_bf) + (args.bf or 0) if args.negative_bf else args.bf
    held = gear.held_shield(at.stats) if args.of_shield else gear.main_weapon(at.stats)
    item = held if typed is None else Item("", typed, args.unbreakable)
    if item is None or (item.bf is None and not item.unbreakable):
        raise Refusal(say("breakage.which"))
    if typed is None and args.unbreakable:
        item = structs.replace(item, unbreakable=True)
    sides = [(at.actor, item)]
    if args.their_bf is not None or args.theirs_unbreakable:
        other = Item(ctx.plain(say("breakage.theirs")), args.their_bf, args.theirs_unbreakable)
        sides.append((stranger(ctx.speaker.id), other))
    tests = args.tests or 1
    if args.critical or args.announced or args.tp:
        due = breakage.tests_due(
            ctx.rules, critical=args.critical, announced=args.announced, tp=args.tp
        )
        tests = due + (args.tests or 0)
        ctx.report.add(say("breakage.due", tests=tests), *filter(ctx.rules.on, [MORE_TESTS]))
    return at, tests, sides


@command("dsa bf", Breaking)
def test_breakage(ctx: CommandContext, args: Breaking) -> None:
    at, tests, sides = _to_test(ctx, args)
    with ctx.report.only_for(at.stage):
        breakage.run(ctx, tests, sides)
        item, outcome = sides[0][1], breakage.verdict(sides)
        ctx.report.lead(
            about(at.actor, say(f"odds.{outcome}")), "fumble" if item.broken else "success"
        )
        ctx.report.public_fact(outcome=outcome, broken=item.broken)
        ctx.report.fact(at.actor.stats_visible_to, bf=item.bf)


@test_breakage.odds
def _breakage_odds(ctx: CommandContext, args: Breaking) -> Check[Any]:
    at, tests, sides = _to_test(ctx, args)
    tests, testing = breakage.who_tests(ctx.rules, tests, sides)
    names = ["broken" if item is sides[0][1] else "theirs_broken" for _, item in testing]
    factors = {
        name: item.bf for name, (_, item) in zip(names, testing, strict=True) if item.bf is not None
    }
    outcome = partial(breakage.outcome, factors, tests)
    return Check(
        say("breakage.due", tests=tests),
        outcome,
        labels("odds", "intact", *factors),
        at.actor.stats_visible_to,
    )
