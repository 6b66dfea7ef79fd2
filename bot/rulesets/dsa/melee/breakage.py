"""Bruchtests, and how many of them a parry costs."""

from collections.abc import Mapping, Sequence

from bot.arguments import Choice
from bot.combat.checks import about
from bot.combat.context import RuleContext
from bot.combat.rules import ChannelRules, Setting
from bot.dice import Dice
from bot.rulesets.dsa.rules import MORE_BREAKAGE_TESTS, UNBREAKABLE
from bot.rulesets.dsa.state import DsaFighter, Item, Strike
from bot.rulesets.dsa.wording import say
from bot.wording import Restricted, Value, dots

COUNTS_SITUATION = Setting(
    say,
    "dsa.bruch-erschwernis dsa.breakage-penalty",
    Choice({"ansage announced": False, "alles all": True}),
    False,
    rule=MORE_BREAKAGE_TESTS,
)

HEAVY_ANNOUNCEMENT, HEAVY_TP = 10, 20
Tested = tuple[DsaFighter, Item]


def heaviness(rules: ChannelRules, strike: Strike) -> int:
    """The "gesamt Erschwernis" of a Wuchtschlag, or of what builds on it."""
    if not strike.heavy:
        return 0
    return strike.hardness if rules.get(COUNTS_SITUATION) else strike.announced


def tests_due(rules: ChannelRules, *, critical: bool, announced: int, tp: int) -> int:
    causes = critical + (announced >= HEAVY_ANNOUNCEMENT)
    return causes + (tp >= HEAVY_TP) if rules.on(MORE_BREAKAGE_TESTS) else min(1, causes)


def after_test(bf: int, total: int) -> int | None:
    """The new BF; None if the item breaks."""
    if total == 12:
        return bf
    return None if total <= bf else min(30, bf + 1)


def outcome(factors: Mapping[str, int], tests: int, dice: Dice) -> str:
    """What breaks in so many tests. `factors` holds each BF under the outcome of its breaking."""
    now = dict(factors)
    for name in list(now) * tests:
        if (raised := after_test(now[name], dice.throw(2, 6, "breakage").total)) is None:
            return name
        now[name] = raised
    return "intact"


def what_broke(sides: Sequence[Tested]) -> str:
    names = zip(("broken", "theirs_broken"), sides, strict=False)
    return next((name for name, (_, item) in names if item.broken), "intact")


def item_name(item: Item) -> Value:
    return item.name or say("weapon.nameless")


def test(ctx: RuleContext, owner: DsaFighter, item: Item) -> None:
    if item.bf is None:
        return
    thrown = ctx.dice_of(owner).throw(2, 6, f"breakage {owner.id}")
    before, after = item.bf, after_test(item.bf, thrown.total)
    numbers = say("breakage.roll", total=thrown.total, faces=thrown, bf=before)
    if after is None:
        item.broken = True
        line, report_line = say("breakage.breaks", item=item_name(item)), ctx.report.result
    else:
        item.bf = after
        numbers = say("breakage.now", roll=numbers, bf=after)
        line, report_line = say("breakage.holds", item=item_name(item)), ctx.report.working
    report_line(
        about(owner, dots((line, Restricted(numbers, owner.stats_visible_to)))),
        audience=owner.visible_to,
    )


def who_tests(
    rules: ChannelRules, tests: int, sides: Sequence[Tested]
) -> tuple[int, Sequence[Tested]]:
    if sum(item.unbreakable for _, item in sides) > 1 and rules.on(UNBREAKABLE):
        return max(0, tests - 1), sides
    return tests, [(owner, item) for owner, item in sides if not item.unbreakable]


def run(ctx: RuleContext, tests: int, sides: Sequence[Tested]) -> None:
    """Roll the tests, each for the defender's item first. The first break ends them all."""
    if (unbreakable := sum(item.unbreakable for _, item in sides)) and ctx.rules.on(UNBREAKABLE):
        ctx.report.add(say("breakage.both" if unbreakable > 1 else "breakage.one"), UNBREAKABLE)
    tests, sides = who_tests(ctx.rules, tests, sides)
    ctx.report.public_fact(tests=tests)
    for owner, item in sides:
        if item.bf is None and tests:
            line = say("breakage.no_bf", item=item_name(item), tests=tests)
            ctx.report.add(about(owner, line), audience=owner.visible_to)
    for owner, item in list(sides) * tests:
        test(ctx, owner, item)
        if item.broken:
            return
