"""Crawling, climbing and jumping down: moves that take a series of piloting checks."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import Any

from bot.arguments import Number, flag, option, positional, required
from bot.combat.checks import Check
from bot.combat.rules import Rule
from bot.dice import Dice
from bot.framework import CommandContext, command
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.acting import actor_of, battle_for, require_able
from bot.rulesets.mechwarrior.attacks.ranges import HEX_METRES
from bot.rulesets.mechwarrior.battle import COMPLEX_ACTION, Battle, Combatant, about, require
from bot.rulesets.mechwarrior.checks import Roll, SkillTest
from bot.rulesets.mechwarrior.figures import figure, modifier
from bot.rulesets.mechwarrior.movement import feats, footing, modes
from bot.rulesets.mechwarrior.movement.piloting import Steering, base_of
from bot.rulesets.mechwarrior.questions import Feat, OpenFeat, Risk, Rolled
from bot.rulesets.mechwarrior.rules import CLIMBING, CRAWLING, JUMPING_DOWN
from bot.rulesets.mechwarrior.state import Kind, Posture
from bot.rulesets.mechwarrior.units import anatomy
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Joined, Value

LEVELS = Number(1, 12)


def series(check: SkillTest, count: int, dice: Dice) -> list[Roll]:
    """Up to the first failure."""
    rolls: list[Roll] = []
    while len(rolls) < count and not (rolls and rolls[-1].failed):
        rolls.append(checks.decide(check, dice, "piloting"))
    return rolls


def _series_outcome(check: SkillTest, count: int, dice: Dice) -> str:
    return "failure" if series(check, count, dice)[-1].failed else "success"


def _series_odds(rule: Rule, check: SkillTest, count: int) -> Check[Any]:
    checks.need_tn(check)
    outcome, labels = partial(_series_outcome, check, count), checks.labels("success", "failure")
    return Check(rule.help("title"), outcome, labels, check.insiders)


def _begin(ctx: CommandContext, rule: Rule) -> Combatant:
    require(ctx.rules, rule)
    require_able(ctx, actor := actor_of(ctx))
    if actor.stats.unit.kind not in (Kind.MECH, None):
        ctx.forbid(about(actor, say("only_mechs")))
    return actor


def _attempt(
    battle: Battle,
    actor: Combatant,
    move: OpenFeat,
    rolled: Sequence[tuple[Value, SkillTest, Roll]],
    base: SkillTest,
) -> None:
    """Tells each named roll, and ends the move unless a target number is lacking."""
    report = battle.report
    for label, check, roll in rolled:
        line = Joined((label, checks.workings(report, check, roll)), ": ")
        report.working(line, audience=check.audience)
        move.rolls.append(Rolled(roll.total, check.modifier, roll.fumbled))
    report.public_fact(checks=len(rolled))
    report.fact(base.audience, modifier=move.rolls[-1].modifier)
    if any(roll.outcome == "open" for *_, roll in rolled):
        _leave_open(battle, actor, move)
    else:
        feats.finish(battle, actor, move, [roll.margin or 0 for *_, roll in rolled], base)


def _leave_open(battle: Battle, actor: Combatant, move: OpenFeat) -> None:
    report, title = battle.report, feats.title(move.feat)
    result = checks.up_to(
        min(roll.total - roll.modifier for roll in move.rolls), actor.stats_visible_to
    )
    is_spoilt = any(roll.fumbled for roll in move.rolls)
    result = say("outcome.open") if is_spoilt else result
    report.lead(about(actor, say("check.result", what=title, result=result)), "neutral")
    report.cite(feats.RULES[move.feat])
    report.public_fact(outcome="open")
    if question := battle.ask_gm(actor, move):
        checks.offer_verdicts(report, title, question, "success", "failure")
        checks.offer_target_numbers(report, title, question)
    else:
        checks.offer_fix(report, title)


def _numbered(check: SkillTest, count: int, dice: Dice) -> list[tuple[Value, SkillTest, Roll]]:
    rolls = enumerate(series(check, count, dice), 1)
    return [(say("terrain.check", number=number), check, roll) for number, roll in rolls]


def _risk(
    ctx: CommandContext, args: Steering, actor: Combatant, base: SkillTest, levels: int = 0
) -> Risk:
    return footing.fall_risk(ctx.rules, base, args.tons or actor.stats.unit.tons, levels)


def _pay(battle: Battle, actor: Combatant, points: int) -> None:
    battle.report.add(say("terrain.costs", points=points))
    battle.report.public_fact(cost=points)
    if actor.stats.unit.walk and points > (walk := modes.walk_points(battle.rules, actor.stats)):
        battle.report.warn(
            about(actor, say("terrain.too_dear", walk=walk)), audience=actor.stats_visible_to
        )


def _arms(actor: Combatant) -> int:
    return anatomy.complete_arms(actor.stats.unit) if actor.stats.unit.kind else 2


class Crawl(Steering):
    hexes = required("felder hexes", Number(1, 20), help="hexes_to_crawl")


def _prepare_crawl(ctx: CommandContext, args: Crawl) -> tuple[Combatant, SkillTest, int]:
    actor, rules = _begin(ctx, CRAWLING), ctx.rules
    if _arms(actor) < 2:
        ctx.forbid(about(actor, say("terrain.needs_both_arms")), CRAWLING)
    count = ceil(args.hexes * rules.get(HEX_METRES) / max(1, figure(rules, "crawl_metres")))
    return actor, base_of(ctx, args, actor), min(count, args.hexes * 2)


@command("mech crawl", Crawl)
def crawl(ctx: CommandContext, args: Crawl) -> None:
    actor, check, count = _prepare_crawl(ctx, args)
    with battle_for(ctx, actor) as battle, battle.around(actor):
        _pay(battle, actor, 2 * args.hexes)
        move = OpenFeat(actor.id, Feat.CRAWL, args.hexes, _risk(ctx, args, actor, check))
        _attempt(battle, actor, move, _numbered(check, count, battle.dice), check)


@crawl.odds
def crawl_odds(ctx: CommandContext, args: Crawl) -> Check[Any]:
    return _series_odds(CRAWLING, *_prepare_crawl(ctx, args)[1:])


class Climb(Steering):
    levels = positional("level levels", LEVELS, help="levels_to_go")
    arms = option("arme arms", Number(1, 2), help="usable_arms")
    down = flag("abwärts down")
    onward = flag("weiter onward")
    hang = flag("hängen hang")


def _prepare_climb(ctx: CommandContext, args: Climb) -> tuple[Combatant, SkillTest, SkillTest, int]:
    """With the check that a fall would start from, and the number of arms."""
    actor = _begin(ctx, CLIMBING)
    arms = args.arms or _arms(actor)
    if arms < (2 if args.hang else 1):
        lacking = say("terrain.needs_both_arms" if args.hang else "terrain.needs_an_arm")
        ctx.forbid(about(actor, lacking), CLIMBING)
    base = base_of(ctx, args, actor, climbing=0)
    check = footing.harder(base, modifier(ctx.rules, "one_hand", CLIMBING, arms < 2))
    return actor, base, check, arms


@command("mech climb", Climb)
def climb(ctx: CommandContext, args: Climb) -> None:
    actor, base, check, arms = _prepare_climb(ctx, args)
    now, levels = actor.stats.now, args.levels or 1
    with battle_for(ctx, actor) as battle, battle.around(actor):
        if args.hang:
            now.posture = Posture.HANGING
            ctx.report.lead(about(actor, say("condition.hanging")))
            ctx.report.add(say("terrain.hangs"), CLIMBING)
            return battle.spend(actor, COMPLEX_ACTION)
        each = figure(ctx.rules, "climb_points" if arms > 1 else "one_hand_points")
        _pay(battle, actor, levels * each)
        risk = _risk(ctx, args, actor, base)
        move = OpenFeat(actor.id, Feat.CLIMB, levels, risk, down=args.down, onward=args.onward)
        return _attempt(battle, actor, move, _numbered(check, levels, battle.dice), base)


@climb.odds
def climb_odds(ctx: CommandContext, args: Climb) -> Check[Any]:
    return _series_odds(CLIMBING, _prepare_climb(ctx, args)[2], args.levels or 1)


class Drop(Steering):
    levels = required("level levels", LEVELS, help="levels_to_go")


def _prepare_drop(
    ctx: CommandContext, args: Drop
) -> tuple[Combatant, SkillTest, list[SkillTest], Risk]:
    actor = _begin(ctx, JUMPING_DOWN)
    base = base_of(ctx, args, actor, climbing=0)
    both = [
        footing.harder(base, modifier(ctx.rules, name, JUMPING_DOWN, args.levels))
        for name in ("drop_legs", "drop_fall")
    ]
    return actor, base, both, _risk(ctx, args, actor, base, args.levels)


@command("mech drop", Drop)
def drop(ctx: CommandContext, args: Drop) -> None:
    actor, base, (for_legs, for_footing), risk = _prepare_drop(ctx, args)
    with battle_for(ctx, actor) as battle, battle.around(actor):
        _pay(battle, actor, figure(ctx.rules, "drop_points"))
        rolled = [
            (say("terrain.legs"), for_legs, checks.decide(for_legs, battle.dice, "legs")),
            (
                say("terrain.landing"),
                for_footing,
                checks.decide(for_footing, battle.dice, "piloting"),
            ),
        ]
        _attempt(battle, actor, OpenFeat(actor.id, Feat.DROP, args.levels, risk), rolled, base)


def _landing(check: SkillTest, risk: Risk, dice: Dice) -> str:
    roll = checks.decide(check, dice, "piloting")
    return footing.footing(roll.margin, roll.fumbled, risk)


@drop.odds
def drop_odds(ctx: CommandContext, args: Drop) -> Check[Any]:
    _, _, (_, check), risk = _prepare_drop(ctx, args)
    checks.need_tn(check)
    labels = checks.labels("stands", "kneels", "falls")
    return Check(JUMPING_DOWN.help("title"), partial(_landing, check, risk), labels, check.insiders)
