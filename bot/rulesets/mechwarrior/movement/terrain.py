"""Crawling, climbing and jumping down: moves that take a series of piloting checks."""

from collections.abc import Sequence
from functools import partial
from math import ceil

from bot.arguments import Number, flag, option, positional, required
from bot.calls import Call, Forecast
from bot.dice import Dice
from bot.rulesets.mechwarrior import checks
from bot.rulesets.mechwarrior.acting import actor_of, battle_for, require_able
from bot.rulesets.mechwarrior.attacks.ranges import HEX_METRES
from bot.rulesets.mechwarrior.battle import COMPLEX_ACTION, Battle, Combatant, about, require
from bot.rulesets.mechwarrior.book import book, say
from bot.rulesets.mechwarrior.checks import Check, Roll
from bot.rulesets.mechwarrior.figures import figure, modifier
from bot.rulesets.mechwarrior.harm.dealing import Volley, deal
from bot.rulesets.mechwarrior.movement import footing, modes
from bot.rulesets.mechwarrior.movement.footing import CLIMBING
from bot.rulesets.mechwarrior.movement.piloting import Steering, base_of
from bot.rulesets.mechwarrior.questions import Risk
from bot.rulesets.mechwarrior.state import Kind, Posture
from bot.rulesets.mechwarrior.units import anatomy
from bot.table.rules import Rule
from bot.wording import Joined, Value

CRAWLING = book.rule("MW-25", switch=True)
JUMPING_DOWN = book.rule("MW-28b", switch=True)

LEVELS = Number(1, 12)


def series(check: Check, count: int, dice: Dice) -> list[Roll]:
    """Up to the first failure."""
    rolls: list[Roll] = []
    while len(rolls) < count and not (rolls and rolls[-1].failed):
        rolls.append(checks.decide(check, dice, "piloting"))
    return rolls


def _outcome(rolls: Sequence[Roll]) -> str:
    return "failure" if rolls[-1].failed else rolls[-1].outcome


def _series_outcome(check: Check, count: int, dice: Dice) -> str:
    return _outcome(series(check, count, dice))


def _series_odds(rule: Rule, check: Check, count: int) -> Forecast:
    checks.need_tn(check)
    outcome, labels = partial(_series_outcome, check, count), checks.labels("success", "failure")
    return Forecast(rule.help("title"), outcome, labels, check.insiders)


def _begin(call: Call, rule: Rule) -> Combatant:
    require(call.rules, rule)
    require_able(call, actor := actor_of(call))
    if actor.stats.unit.kind not in (Kind.MECH, None):
        call.forbid(about(actor, say("only_mechs")))
    return actor


def _tell_roll(battle: Battle, label: Value, check: Check, roll: Roll) -> None:
    line = Joined((label, checks.workings(battle.report, check, roll)), ": ")
    battle.report.working(line, audience=check.audience)


def _tell_series(
    battle: Battle, actor: Combatant, rule: Rule, check: Check, rolls: Sequence[Roll]
) -> int:
    """Says how many were passed; open ones count until the GM gives the target number."""
    for number, roll in enumerate(rolls, 1):
        _tell_roll(battle, say("terrain.check", number=number), check, roll)
    outcome, worst = _outcome(rolls), min(rolls, key=lambda roll: roll.total)
    result = checks.verdict(check, worst) if outcome == "open" else say(f"outcome.{outcome}")
    headline = say("check.result", what=rule.help("title"), result=result)
    battle.report.lead(about(actor, headline), checks.TONES[outcome])
    battle.report.fact(outcome=outcome, checks=len(rolls))
    battle.report.fact(check.audience, modifier=check.modifier)
    if outcome == "open":
        checks.offer_fix(battle.report, say("stake.fall"))
    return sum(not roll.failed for roll in rolls)


def _pay(battle: Battle, actor: Combatant, points: int) -> None:
    battle.report.fact(cost=points)
    if actor.stats.unit.walk and points > (walk := modes.walk_points(battle.rules, actor.stats)):
        line = say("terrain.too_dear", points=points, walk=walk)
        battle.report.warn(about(actor, line), audience=actor.audience)


def _arms(actor: Combatant) -> int:
    return anatomy.complete_arms(actor.stats.unit) if actor.stats.unit.kind else 2


class Crawl(Steering):
    hexes = required("felder hexes", Number(1, 20), help="hexes_to_crawl")


def _prepare_crawl(call: Call, args: Crawl) -> tuple[Combatant, Check, int]:
    actor, rules = _begin(call, CRAWLING), call.rules
    if _arms(actor) < 2:
        call.forbid(about(actor, say("terrain.needs_both_arms")), CRAWLING)
    count = ceil(args.hexes * rules.get(HEX_METRES) / max(1, figure(rules, "crawl_metres")))
    return actor, base_of(call, args, actor), min(count, args.hexes * 2)


@book.command("mech crawl", Crawl)
def crawl(call: Call, args: Crawl) -> None:
    actor, check, count = _prepare_crawl(call, args)
    with battle_for(call, actor) as battle, battle.around(actor):
        passed = _tell_series(battle, actor, CRAWLING, check, series(check, count, battle.dice))
        stretch = passed * figure(call.rules, "crawl_metres") // call.rules.get(HEX_METRES)
        hexes = args.hexes if passed == count else min(args.hexes, stretch)
        actor.stats.now.posture = Posture.PRONE
        call.report.add(say("terrain.crawled", hexes=hexes, points=2 * args.hexes), CRAWLING)
        call.report.fact(hexes=hexes)
        _pay(battle, actor, 2 * args.hexes)


@crawl.odds
def crawl_odds(call: Call, args: Crawl) -> Forecast:
    return _series_odds(CRAWLING, *_prepare_crawl(call, args)[1:])


class Climb(Steering):
    levels = positional("level levels", LEVELS, help="levels_to_go")
    arms = option("arme arms", Number(1, 2), help="usable_arms")
    down = flag("abwärts down")
    onward = flag("weiter onward")
    hang = flag("hängen hang")


def _prepare_climb(call: Call, args: Climb) -> tuple[Combatant, Check, Check, int]:
    """With the check that a fall would start from, and the number of arms."""
    actor = _begin(call, CLIMBING)
    arms = args.arms or _arms(actor)
    if arms < (2 if args.hang else 1):
        lacking = say("terrain.needs_both_arms" if args.hang else "terrain.needs_an_arm")
        call.forbid(about(actor, lacking), CLIMBING)
    base = base_of(call, args, actor, climbing=0)
    check = footing.harder(base, modifier(call.rules, "one_hand", CLIMBING, arms < 2))
    return actor, base, check, arms


@book.command("mech climb", Climb)
def climb(call: Call, args: Climb) -> None:
    actor, base, check, arms = _prepare_climb(call, args)
    now, levels = actor.stats.now, args.levels or 1
    with battle_for(call, actor) as battle, battle.around(actor):
        if args.hang:
            now.posture = Posture.HANGING
            call.report.lead(about(actor, say("condition.hanging")))
            call.report.add(say("terrain.hangs"), CLIMBING)
            return battle.spend(actor, COMPLEX_ACTION)
        passed = _tell_series(battle, actor, CLIMBING, check, series(check, levels, battle.dice))
        points = levels * figure(call.rules, "climb_points" if arms > 1 else "one_hand_points")
        call.report.add(say("terrain.climbed", levels=passed, points=points), CLIMBING)
        call.report.fact(levels=passed)
        _pay(battle, actor, points)
        start = max(now.levels_climbed, levels) if args.down else now.levels_climbed
        height = start - passed if args.down else start + passed
        if passed < levels:
            risk = footing.fall_risk(call.rules, base, args.tons or actor.stats.unit.tons, height)
            return footing.fall(battle, actor, base, risk)
        now.posture = Posture.CLIMBING if args.onward else Posture.STANDING
        now.levels_climbed = height * args.onward
        return None


@climb.odds
def climb_odds(call: Call, args: Climb) -> Forecast:
    return _series_odds(CLIMBING, _prepare_climb(call, args)[2], args.levels or 1)


class Drop(Steering):
    levels = required("level levels", LEVELS, help="levels_to_go")


def _prepare_drop(call: Call, args: Drop) -> tuple[Combatant, Check, list[Check], Risk]:
    actor = _begin(call, JUMPING_DOWN)
    base = base_of(call, args, actor, climbing=0)
    both = [
        footing.harder(base, modifier(call.rules, name, JUMPING_DOWN, args.levels))
        for name in ("drop_legs", "drop_fall")
    ]
    risk = footing.fall_risk(call.rules, base, args.tons or actor.stats.unit.tons, args.levels)
    return actor, base, both, risk


@book.command("mech drop", Drop)
def drop(call: Call, args: Drop) -> None:
    actor, base, (for_legs, for_footing), risk = _prepare_drop(call, args)
    unit, report = actor.stats.unit, call.report
    with battle_for(call, actor) as battle, battle.around(actor):
        legs = checks.decide(for_legs, battle.dice, "legs")
        landing = checks.decide(for_footing, battle.dice, "piloting")
        _tell_roll(battle, say("terrain.legs"), for_legs, legs)
        _tell_roll(battle, say("terrain.landing"), for_footing, landing)
        outcome = footing.footing(landing.margin, landing.fumbled, risk)
        result = say(f"outcome.{outcome}")
        shown = checks.verdict(for_footing, landing) if outcome == "open" else result
        headline = say("check.result", what=JUMPING_DOWN.help("title"), result=shown)
        report.lead(about(actor, headline), footing.TONES[outcome])
        report.fact(outcome=outcome, leg_damage=args.levels * legs.failed)
        hurt = say("terrain.legs_hurt", damage=args.levels) if legs.failed else ""
        verdict = Joined((checks.verdict(for_legs, legs), hurt), ", ")
        report.add(Joined((say("terrain.legs"), verdict), ": "), JUMPING_DOWN)
        actor.stats.now.posture, actor.stats.now.levels_climbed = Posture.STANDING, 0
        for leg in anatomy.legs_of(unit) if legs.failed and unit.kind is Kind.MECH else ():
            deal(battle, actor, Volley([args.levels], aim=leg))
        _pay(battle, actor, figure(call.rules, "drop_points"))
        footing.stumble(battle, actor, outcome, base, risk)
        if for_footing.tn is None:
            checks.offer_fix(report, say("stake.fall"))


def _landing(check: Check, risk: Risk, dice: Dice) -> str:
    roll = checks.decide(check, dice, "piloting")
    return footing.footing(roll.margin, roll.fumbled, risk)


@drop.odds
def drop_odds(call: Call, args: Drop) -> Forecast:
    _, _, (_, check), risk = _prepare_drop(call, args)
    checks.need_tn(check)
    labels = checks.labels("stands", "kneels", "falls")
    return Forecast(
        JUMPING_DOWN.help("title"), partial(_landing, check, risk), labels, check.insiders
    )
