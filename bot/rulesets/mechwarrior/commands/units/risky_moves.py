"""`/mech crawl`, `/mech climb` and `/mech drop`: moves that take several piloting checks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil

from bot.arguments import Number, flag, option, positional, required
from bot.combat.checks import Check, Decided, about
from bot.combat.rules import Rule
from bot.dice import Dice
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.arguments import BasePilotingArgs
from bot.rulesets.mechwarrior.battle import (
    COMPLEX_ACTION,
    Battle,
    MechFighter,
    require,
    require_able,
)
from bot.rulesets.mechwarrior.checks import Roll, SkillTest
from bot.rulesets.mechwarrior.commands.actors import actor_of, battle_for
from bot.rulesets.mechwarrior.commands.units.pilot import typed_base_test
from bot.rulesets.mechwarrior.figures import HEX_METRES, figure, modifier
from bot.rulesets.mechwarrior.movement import piloting, terrain_moves
from bot.rulesets.mechwarrior.movement.points import walk_points
from bot.rulesets.mechwarrior.questions import OpenTerrainMove, Risk, RolledCheck, TerrainMove
from bot.rulesets.mechwarrior.rules import CLIMBING, CRAWLING, JUMPING_DOWN
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.state import Posture
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Value

LEVELS = Number(1, 12)


@dataclass(frozen=True, slots=True)
class PreparedSeries:
    """`count` piloting checks in a row, up to the first failure."""

    actor: MechFighter
    feat: TerrainMove
    #: The test that a fall would start from.
    base: SkillTest
    test: SkillTest
    count: int
    #: The movement points that it costs.
    cost: int

    @property
    def check(self) -> Check[Decided[str, list[Roll]]]:
        decide = partial(_decide_series, self.test, self.count)
        outcomes = checks.labels("success", "failure")
        return checks.check_of(terrain_moves.title(self.feat), decide, outcomes, self.test)


def _decide_series(test: SkillTest, count: int, dice: Dice) -> Decided[str, list[Roll]]:
    rolls: list[Roll] = []
    while len(rolls) < count and not (rolls and rolls[-1].failed):
        rolls.append(checks.decide(test, dice, "piloting"))
    return Decided("failure" if rolls[-1].failed else "success", rolls)


def _able_mech(ctx: CommandContext, rule: Rule) -> MechFighter:
    require(ctx.rules, rule)
    require_able(ctx, actor := actor_of(ctx))
    if not actor.stats.unit.is_mech:
        ctx.forbid(about(actor, say("only_mechs")))
    return actor


def _report_and_finish(
    battle: Battle,
    actor: MechFighter,
    move: OpenTerrainMove,
    rolled: Sequence[tuple[Value, SkillTest, Roll]],
    base: SkillTest,
) -> None:
    """Report each named roll, and end the move unless a target number is lacking."""
    report = battle.report
    for label, test, roll in rolled:
        report.working(checks.workings(report, test, roll, label))
        move.rolls.append(RolledCheck(roll.total, test.modifier, roll.fumbled))
    report.public_fact(checks=len(rolled))
    report.fact(modifier=move.rolls[-1].modifier)
    if any(roll.outcome == "open" for *_, roll in rolled):
        _leave_open(battle, actor, move)
    else:
        terrain_moves.finish(battle, actor, move, [roll.margin or 0 for *_, roll in rolled], base)


def _leave_open(battle: Battle, actor: MechFighter, move: OpenTerrainMove) -> None:
    report, title = battle.report, terrain_moves.title(move.feat)
    result = checks.up_to(
        min(roll.total - roll.modifier for roll in move.rolls), actor.stats_visible_to
    )
    is_spoilt = any(roll.fumbled for roll in move.rolls)
    checks.report_headline(report, actor, title, "open", "" if is_spoilt else result)
    report.cite(terrain_moves.RULES[move.feat])
    if battle.ask_gm(actor, move) is None:
        checks.offer_fix(report, title)


def _play_series(battle: Battle, series: PreparedSeries, move: OpenTerrainMove) -> None:
    _report_cost(battle, series.actor, series.cost)
    rolls = enumerate(series.check.decide(battle.dice).rolled, 1)
    rolled = [(say("terrain.check", number=number), series.test, roll) for number, roll in rolls]
    _report_and_finish(battle, series.actor, move, rolled, series.base)


def _risk(
    ctx: CommandContext,
    args: BasePilotingArgs,
    actor: MechFighter,
    base: SkillTest,
    levels: int = 0,
) -> Risk:
    return piloting.fall_risk(ctx.rules, base, args.tons or actor.stats.unit.tons, levels)


def _report_cost(battle: Battle, actor: MechFighter, points: int) -> None:
    battle.report.add(say("terrain.costs", points=points))
    battle.report.public_fact(cost=points)
    actor.stats.now.round.has_rolled_for_move = bool(actor.id)
    if actor.stats.unit.walk and points > (walk := walk_points(battle.rules, actor.stats)):
        battle.report.warn(
            about(actor, say("terrain.too_dear", walk=walk)), audience=actor.stats_visible_to
        )


def _arms(actor: MechFighter) -> int:
    return anatomy.complete_arms(actor.stats.unit) if actor.stats.unit.kind else 2


class CrawlArgs(BasePilotingArgs):
    hexes = required("felder hexes", Number(1, 20), help="hexes_to_crawl")


def prepare_crawl(ctx: CommandContext, args: CrawlArgs) -> PreparedSeries:
    actor, rules = _able_mech(ctx, CRAWLING), ctx.rules
    if _arms(actor) < 2:
        ctx.forbid(about(actor, say("terrain.needs_both_arms")), CRAWLING)
    count = ceil(args.hexes * rules.get(HEX_METRES) / max(1, figure(rules, "crawl_metres")))
    test, cost = typed_base_test(ctx, args, actor), 2 * args.hexes
    return PreparedSeries(actor, TerrainMove.CRAWL, test, test, min(count, args.hexes * 2), cost)


@command("mech crawl", CrawlArgs, prepare=prepare_crawl)
def crawl(ctx: CommandContext, args: CrawlArgs) -> None:
    series = prepare_crawl(ctx, args)
    actor = series.actor
    move = OpenTerrainMove(
        actor.id, TerrainMove.CRAWL, args.hexes, _risk(ctx, args, actor, series.base)
    )
    with battle_for(ctx, actor) as battle:
        _play_series(battle, series, move)


class ClimbArgs(BasePilotingArgs):
    levels = positional("level levels", LEVELS, help="levels_to_go")
    arms = option("arme arms", Number(1, 2), help="usable_arms")
    down = flag("abwärts down")
    onward = flag("weiter onward")
    hang = flag("hängen hang")


def prepare_climb(ctx: CommandContext, args: ClimbArgs) -> PreparedSeries:
    actor = _able_mech(ctx, CLIMBING)
    arms = args.arms or _arms(actor)
    if arms < (2 if args.hang else 1):
        lacking = say("terrain.needs_both_arms" if args.hang else "terrain.needs_an_arm")
        ctx.forbid(about(actor, lacking), CLIMBING)
    base = typed_base_test(ctx, args, actor, climbing=0)
    test = base.harder(modifier(ctx.rules, "one_hand", CLIMBING, arms < 2))
    levels = args.levels or 1
    each = figure(ctx.rules, "climb_points" if arms > 1 else "one_hand_points")
    return PreparedSeries(actor, TerrainMove.CLIMB, base, test, levels, levels * each)


@command("mech climb", ClimbArgs, prepare=prepare_climb)
def climb(ctx: CommandContext, args: ClimbArgs) -> None:
    series = prepare_climb(ctx, args)
    actor = series.actor
    with battle_for(ctx, actor) as battle:
        if args.hang:
            actor.stats.now.posture = Posture.HANGING
            ctx.report.lead(about(actor, say("condition.hanging")))
            ctx.report.add(say("terrain.hangs"), CLIMBING)
            battle.spend(actor, COMPLEX_ACTION)
            return
        risk = _risk(ctx, args, actor, series.base)
        move = OpenTerrainMove(
            actor.id, TerrainMove.CLIMB, series.count, risk, down=args.down, onward=args.onward
        )
        _play_series(battle, series, move)


class DropArgs(BasePilotingArgs):
    levels = required("level levels", LEVELS, help="levels_to_go")


def prepare_drop(ctx: CommandContext, args: DropArgs) -> piloting.PreparedPiloting:
    """The check for the landing. The one for the legs decides only on their damage."""
    actor = _able_mech(ctx, JUMPING_DOWN)
    base = typed_base_test(ctx, args, actor, climbing=0)
    test = base.harder(modifier(ctx.rules, "drop_fall", JUMPING_DOWN, args.levels))
    risk = _risk(ctx, args, actor, base, args.levels)
    return piloting.PreparedPiloting(actor, terrain_moves.title(TerrainMove.DROP), base, test, risk)


@command("mech drop", DropArgs, prepare=prepare_drop)
def drop(ctx: CommandContext, args: DropArgs) -> None:
    prepared = prepare_drop(ctx, args)
    actor, base = prepared.actor, prepared.base
    for_legs = base.harder(modifier(ctx.rules, "drop_legs", JUMPING_DOWN, args.levels))
    with battle_for(ctx, actor) as battle:
        _report_cost(battle, actor, figure(ctx.rules, "drop_points"))
        legs = checks.decide(for_legs, ctx.dice, "legs")
        touchdown = prepared.check.decide(ctx.dice).rolled
        assert touchdown, "a drop is never hopeless"
        rolled = [
            (say("terrain.legs"), for_legs, legs),
            (say("terrain.landing"), prepared.test, touchdown),
        ]
        move = OpenTerrainMove(actor.id, TerrainMove.DROP, args.levels, prepared.risk)
        _report_and_finish(battle, actor, move, rolled, base)
