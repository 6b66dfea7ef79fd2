"""Steps, dodges and runs: where they end, and whom they give an opening."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from bot.arguments import Decimal
from bot.combat.board import Board, Cell, Move
from bot.combat.context import RuleContext
from bot.combat.rules import ChannelRules, Setting
from bot.rulesets.dsa.body import wounds
from bot.rulesets.dsa.kinds import class_name
from bot.rulesets.dsa.melee import distance, openings
from bot.rulesets.dsa.melee.distance import NEAR, PIKE
from bot.rulesets.dsa.rounds import budget, initiative
from bot.rulesets.dsa.rules import (
    APPROACH,
    CHAIN,
    DODGE_JUMP,
    DODGE_OPENS,
    FREE_STEP,
    HEXES,
    PROVOCATION,
)
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.situation import Situation, open_board
from bot.rulesets.dsa.state import Combat, Combatant, Opening
from bot.rulesets.dsa.wording import say

HEX_SIZE = Setting(
    say, "dsa.feldgröße dsa.hex-size", Decimal(0.5, 10), 1.0, rule=HEXES, assumed=True
)

LEAD_PER_CLASS = 4


def step_opening(mover: Combatant, enemy: Combatant, before: int) -> Opening:
    """The strike falls at the old distance."""
    can_strike = abs(distance.gap_to(gear.main_weapon(enemy.stats).reach or "N", before)) < 2
    return Opening(mover.id, can_strike, True, True, before)


def _disturbed(
    fight: Combat, board: Board, mover: Combatant, start: Cell, end: Cell
) -> Iterator[tuple[Combatant, Opening]]:
    """Every enemy in the fray to whom a single step has changed the distance."""
    for enemy in distance.active_enemies(fight, mover):
        if cell := board.cell_of(enemy.id):
            before, after = board.distance(start, cell), board.distance(end, cell)
            fray = max(distance.longest(enemy.stats), distance.longest(mover.stats))
            if before != after and before <= PIKE and min(before, after) <= fray:
                yield enemy, step_opening(mover, enemy, before)


def jump_cells(at: Situation) -> list[Cell] | None:
    """Where a free dodge can end; None if it does not go by the map."""
    board = open_board(at.fight, at.actor) if at.rules.on(DODGE_JUMP) else None
    cell = board.cell_of(at.actor.id) if board else None
    return board.free_neighbours(cell) if board and cell else None


def jump(ctx: RuleContext, at: Situation, apart: int | None) -> None:
    """After a free dodge that has succeeded."""
    fight, dodger, cells = at.own_fight, at.actor, jump_cells(at)
    if not at.rules.on(DODGE_JUMP):
        ctx.report.add(say("dodge.two_classes"))
        if fight and at.opponent and apart is not None:
            distance.report_shift(ctx, fight, dodger, at.opponent, apart + 2)
    elif not (fight and fight.board and cells):
        cited = [DODGE_OPENS] if at.rules.on(DODGE_OPENS) else []
        ctx.report.add(say("dodge.reminder"), DODGE_JUMP, *cited)
    else:
        token, face = (
            fight.board.tokens[dodger.id],
            ctx.dice.seen_by(dodger.visible_to).die(len(cells), "dodge hex"),
        )
        start, token.cell = token.cell, cells[face - 1]
        distance.forget(fight, dodger)
        line = say("dodge.jumps", who=dodger, cell=token.cell, face=face, sides=len(cells))
        ctx.report.add(line, DODGE_JUMP)
        ctx.report.public_fact(cell=str(token.cell))
        if at.rules.on(DODGE_OPENS):
            chances = list(_disturbed(fight, fight.board, dodger, start, token.cell))
            for enemy, chance in chances:
                chance.may_strike &= enemy is not at.opponent
            openings.offer(ctx, fight, dodger, chances, say("opening.dodge"), DODGE_OPENS)


def follow(
    ctx: RuleContext, fight: Combat, at: Situation, leader: Combatant, chance: Opening
) -> None:
    """The Nachschritt restores the old distance, and opens the follower to all but `leader`."""
    follower = at.actor
    others = [each for each in distance.threats(fight, follower) if each is not leader]
    before = NEAR if chance.distance is None else chance.distance
    if not distance.report_shift(ctx, fight, follower, leader, before):
        return
    budget.spend_free(ctx, at, reactive=True)
    chances = [(enemy, Opening(follower.id, moving=True)) for enemy in others]
    openings.offer(ctx, fight, follower, chances, say("opening.follow"), CHAIN)


def free_approach(rules: ChannelRules, mover: Combatant, enemy: Combatant) -> int:
    """The nearest distance that the action Bewegen reaches without a Passierschlag."""
    if not rules.on(APPROACH):
        return distance.longest(enemy.stats)
    lead = max(0, initiative.current(rules, mover) - initiative.current(rules, enemy))
    fray = max(distance.longest(mover.stats), distance.longest(enemy.stats))
    return max(0, fray - lead // LEAD_PER_CLASS)


def run_provokes(
    rules: ChannelRules, mover: Combatant, enemy: Combatant, way: Sequence[int]
) -> bool:
    """`way` holds the distance to the enemy before the run and after each of its steps."""
    control, limit = distance.longest(enemy.stats), free_approach(rules, mover, enemy)
    return any(
        after < min(limit, control + 1) if after < before else before <= control
        for before, after in pairwise(way)
    )


def run(ctx: RuleContext, at: Situation, paces: int) -> None:
    """Pay for the action Bewegen, or for a sprint once it is more than the GS."""
    spent, speed = at.bout.spent, wounds.current_speed(at.rules, at.actor)
    covered = spent.moved or 0
    if spent.moved is None:
        paid = 0
    elif covered <= speed:
        paid = 1
    else:
        paid = 2
    spent.moved = min(999, covered + paces)
    due = 1 if spent.moved <= speed else 2
    budget.spend(ctx, at, due - paid)
    line = say(
        "move.sprints" if due > 1 else "move.runs", who=at.actor, gs=at.actor.restrict(speed)
    )
    ctx.report.add(line)
    if spent.moved > 3 * speed:
        budget.warn(ctx, at.actor, say("move.too_far", most=at.actor.restrict(3 * speed)))


def moved(ctx: RuleContext, fight: Combat, move: Move) -> None:
    """One hex is the free action Schritt; more is the action Bewegen."""
    mover, board = fight.fighter(move.fighter_id), fight.board
    if mover is None or board is None or not move.steps:
        return
    distance.forget(fight, mover)
    if not fight.round:
        return
    at = Situation(ctx.rules, fight, mover)
    budget.require_fit(ctx, mover)
    can_step = at.rules.on(FREE_STEP) and budget.free_left(at.rules, mover)
    if move.steps == 1 and can_step and at.bout.spent.moved is None:
        budget.spend_free(ctx, at, reactive=False)
        chances = _disturbed(fight, board, mover, move.start, move.end)
        openings.offer(ctx, fight, mover, chances, say("opening.step"), FREE_STEP)
        return
    run(ctx, at, round(move.cost * (board.scale.metres_per_cell or 1)))
    ways = {
        enemy.id: [board.distance(each, cell) for each in move.path]
        for enemy in fight.fighters
        if (cell := board.cell_of(enemy.id))
    }
    enemies = [each for each in distance.active_enemies(fight, mover) if each.id in ways]
    provoked = [each for each in enemies if run_provokes(at.rules, mover, each, ways[each.id])]
    report_run(ctx, fight, mover, provoked)
    for enemy in enemies:
        way = ways[enemy.id]
        if enemy not in provoked and way[-1] < way[0] and way[-1] <= distance.longest(enemy.stats):
            report_free_approach(ctx, enemy, way[-1])


def report_run(
    ctx: RuleContext, fight: Combat, mover: Combatant, provoked: Sequence[Combatant]
) -> None:
    chances = [(enemy, Opening(mover.id, moving=True)) for enemy in provoked]
    cited = [rule for rule in (PROVOCATION, APPROACH) if ctx.rules.on(rule)]
    openings.offer(ctx, fight, mover, chances, say("opening.run"), *cited)


def report_free_approach(ctx: RuleContext, enemy: Combatant, apart: int) -> None:
    cited = [APPROACH] if ctx.rules.on(APPROACH) else []
    ctx.report.add(say("move.unharmed", enemy=enemy, dk=class_name(apart)), *cited)


def step(
    ctx: RuleContext, fight: Combat, at: Situation, other: Combatant, before: int, after: int
) -> None:
    """The free action Schritt, towards or away from `other`."""
    mover, board = at.actor, fight.board
    start = board.cell_of(mover.id) if board else None
    if not distance.report_shift(ctx, fight, mover, other, after):
        return
    budget.spend_free(ctx, at, reactive=False)
    can_react = before <= PIKE and other in distance.active_enemies(fight, mover)
    chances = [(other, step_opening(mover, other, before))] if can_react else []
    if board and start and (end := board.cell_of(mover.id)):
        chances += [
            each for each in _disturbed(fight, board, mover, start, end) if each[0] is not other
        ]
    openings.offer(ctx, fight, mover, chances, say("opening.step"), FREE_STEP)


def disengage(fight: Combat, runner: Combatant) -> None:
    distance.forget(fight, runner)
    for fighter in fight.fighters:
        if fighter is runner or fighter.stats.bout.engaged == runner.id:
            fighter.stats.bout.engaged = None
