"""Steps, dodges and runs: where they end, and whom they give an opening."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from bot.arguments import Decimal
from bot.combat.board import Cell, Move, Path
from bot.combat.context import RuleContext
from bot.combat.rules import ChannelRules, Setting
from bot.rulesets.dsa.body import wounds
from bot.rulesets.dsa.kinds import class_name
from bot.rulesets.dsa.melee import distance, openings
from bot.rulesets.dsa.melee.distance import NEAR, PIKE
from bot.rulesets.dsa.rounds import budget, initiative
from bot.rulesets.dsa.rules import (
    APPROACH,
    CHAIN_REACTIONS,
    DODGE_JUMP,
    DODGE_OPENS,
    FREE_STEP,
    HEX_DISTANCES,
    PASSING_TRIGGERS,
)
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.situation import Situation, open_board
from bot.rulesets.dsa.state import DsaFight, DsaFighter, Opening, Posture
from bot.rulesets.dsa.wording import say

HEX_SIZE = Setting(
    say, "dsa.feldgröße dsa.hex-size", Decimal(0.5, 10), 1.0, rule=HEX_DISTANCES, assumed=True
)

LEAD_PER_CLASS = 4
#: Times the GS.
SPRINT = 3
#: In `Fighter.spent`: a Nachschritt has undone its step in this turn.
WAS_FOLLOWED = "was_followed"


def step_opening(mover: DsaFighter, enemy: DsaFighter, before: int) -> Opening:
    """The chance that a step gives an enemy, who strikes at the old distance."""
    can_strike = abs(distance.gap_to(gear.main_weapon(enemy.stats).reach or "N", before)) < 2
    return Opening(mover.id, may_strike=can_strike, may_follow=True, moving=True, distance=before)


def _classes_from(situation: Situation, cell: Cell) -> list[tuple[DsaFighter, int]]:
    """Each enemy on the map with its class from `cell`. Ask before a move forgets who was in H."""
    fight, mover = situation.fight, situation.actor
    return [
        (enemy, apart)
        for enemy, (cells,) in _distances_along(situation, (cell,))
        if (apart := distance.class_at(fight, mover, enemy, cells) if fight else None) is not None
    ]


def _disturbed(
    situation: Situation, earlier: Iterable[tuple[DsaFighter, int]]
) -> Iterator[tuple[DsaFighter, Opening]]:
    """Every enemy who was in P or nearer, and whose class a single step has changed."""
    for enemy, before in earlier:
        if before <= PIKE and before != distance.between(situation.fight, situation.actor, enemy):
            yield enemy, step_opening(situation.actor, enemy, before)


def jump_cells(situation: Situation) -> list[Cell] | None:
    """Where a free dodge can end; None if it does not go by the map."""
    board = open_board(situation.fight, situation.actor) if situation.rules.on(DODGE_JUMP) else None
    cell = board.cell_of(situation.actor.id) if board else None
    return board.free_neighbours(cell, situation.actor.id) if board and cell else None


def jump(ctx: RuleContext, situation: Situation, apart: int | None) -> None:
    """Move the dodger away, after a free dodge that has succeeded."""
    fight, dodger, cells = situation.own_fight, situation.actor, jump_cells(situation)
    if not ctx.rules.on(DODGE_JUMP):
        ctx.report.add(say("dodge.two_classes"))
        if fight and situation.opponent and apart is not None:
            distance.report_shift(ctx, fight, dodger, situation.opponent, apart + 2)
    elif not (fight and fight.board and cells):
        ctx.report.add(say("dodge.reminder"), DODGE_JUMP, *ctx.rules.in_force(DODGE_OPENS))
    else:
        token = fight.board.tokens[dodger.id]
        face = ctx.dice.seen_by(dodger.visible_to).die(len(cells), "dodge hex")
        earlier, token.cell = _classes_from(situation, token.cell), cells[face - 1]
        distance.forget(fight, dodger)
        line = say("dodge.jumps", who=dodger, cell=token.cell, face=face, sides=len(cells))
        ctx.report.result(line, DODGE_JUMP)
        ctx.report.public_fact(cell=str(token.cell))
        if ctx.rules.on(DODGE_OPENS):
            chances = list(_disturbed(situation, earlier))
            for enemy, chance in chances:
                if enemy is situation.opponent:
                    chance.may_strike = False
                    openings.deny(enemy, dodger)
            openings.offer(ctx, fight, dodger, chances, say("opening.dodge"), DODGE_OPENS)


def follow(
    ctx: RuleContext, fight: DsaFight, situation: Situation, leader: DsaFighter, chance: Opening
) -> None:
    """The Nachschritt restores the old distance, and opens the follower to all but `leader`."""
    follower = situation.actor
    others = [each for each in distance.threats(fight, follower) if each is not leader]
    before = NEAR if chance.distance is None else chance.distance
    if not distance.report_shift(ctx, fight, follower, leader, before):
        return
    budget.spend_free(ctx, situation, reactive=True)
    leader.spent[WAS_FOLLOWED] = 1
    openings.deny(leader, follower)
    chances = [(enemy, Opening(follower.id, moving=True)) for enemy in others]
    openings.offer(ctx, fight, follower, chances, say("opening.follow"), CHAIN_REACTIONS)


def free_approach(rules: ChannelRules, mover: DsaFighter, enemy: DsaFighter) -> int:
    """The nearest distance that the action Bewegen reaches without a Passierschlag."""
    if not rules.on(APPROACH):
        return distance.longest(enemy.stats)
    lead = max(0, initiative.current(rules, mover) - initiative.current(rules, enemy))
    fray = max(distance.longest(mover.stats), distance.longest(enemy.stats))
    return max(0, fray - lead // LEAD_PER_CLASS)


def run_provokes(
    rules: ChannelRules, mover: DsaFighter, enemy: DsaFighter, way: Sequence[int]
) -> bool:
    """Whether a run grants a Passierschlag. `way` is the distance before and after each step."""
    control, limit = distance.longest(enemy.stats), free_approach(rules, mover, enemy)
    return any(
        after < min(limit, control + 1) if after < before else before <= control
        for before, after in pairwise(way)
    )


def _actions_for(paces: int, speed: int) -> int:
    return 1 if paces <= speed else 2


def run(ctx: RuleContext, situation: Situation, paces: int) -> None:
    """Pay for the action Bewegen, or for a sprint once it is more than the GS."""
    actor = situation.actor
    spent, speed = situation.transient.spent, wounds.current_speed(ctx.rules, actor)
    paid = 0 if spent.moved is None else _actions_for(spent.moved, speed)
    spent.moved = min(999, (spent.moved or 0) + paces)
    due = _actions_for(spent.moved, speed)
    budget.spend(ctx, situation, due - paid)
    line = say("move.sprints" if due > 1 else "move.runs", who=actor, gs=actor.restrict(speed))
    ctx.report.add(line)
    if spent.moved > SPRINT * speed:
        budget.warn(ctx, actor, say("move.too_far", most=actor.restrict(SPRINT * speed)))


def moved(ctx: RuleContext, fight: DsaFight, mover: DsaFighter, move: Move) -> None:
    """One hex is the free action Schritt; more is the action Bewegen."""
    if (board := fight.board) is None or not move.steps:
        return
    situation = Situation(ctx.rules, fight, mover)
    earlier = _classes_from(situation, move.start)
    distance.forget(fight, mover)
    if not fight.round:
        return
    budget.require_fit(ctx, mover)
    can_step = ctx.rules.on(FREE_STEP) and budget.free_left(ctx.rules, mover)
    if move.steps == 1 and can_step and situation.transient.spent.moved is None:
        budget.spend_free(ctx, situation, reactive=False)
        chances = _disturbed(situation, earlier)
        openings.offer(ctx, fight, mover, chances, say("opening.step"), FREE_STEP)
        return
    run(ctx, situation, round(move.cost * (board.scale.metres_per_cell or 1)))
    provoked = provoked_by(situation, move.path)
    report_run(ctx, fight, mover, provoked)
    for enemy, way in _distances_along(situation, move.path):
        if enemy not in provoked and way[-1] < way[0] and way[-1] <= distance.longest(enemy.stats):
            report_free_approach(ctx, enemy, way[-1])


def _distances_along(
    situation: Situation, path: Sequence[Cell]
) -> Iterator[tuple[DsaFighter, list[int]]]:
    """Each enemy on the map, with its distance from every cell of the path."""
    fight, mover = situation.fight, situation.actor
    if fight and (board := fight.board):
        places = [board.tokens[mover.id].at(cell) for cell in path]
        for enemy in distance.active_enemies(fight, mover):
            if token := board.tokens.get(enemy.id):
                yield enemy, [board.gap(place, token) for place in places]


def provoked_by(situation: Situation, path: Sequence[Cell]) -> list[DsaFighter]:
    """Who gets a Passierschlag for a run along it."""
    rules, mover = situation.rules, situation.actor
    ways = _distances_along(situation, path)
    return [enemy for enemy, way in ways if run_provokes(rules, mover, enemy, way)]


def safe_ways(situation: Situation, ends: Iterable[Cell]) -> Iterator[Path]:
    """To each of `ends` that a run can reach with no Passierschlag, by keeping out of reach."""
    fight, mover = situation.fight, situation.actor
    if fight is None or (board := fight.board) is None:
        return
    token = board.tokens[mover.id]
    guards = [each for each in distance.active_enemies(fight, mover) if each.id in board.tokens]
    controlled = {
        cell
        for enemy, reach in ((board.tokens[g.id], distance.longest(g.stats)) for g in guards)
        for cell in board.cells()
        if board.gap(token.at(cell), enemy) <= reach
    }
    ground = board.ground(mover.id)
    for end in ends:
        way = ground.path(token.cell, end, controlled - {end})
        if way and not provoked_by(situation, way.cells):
            yield way


def in_cells(situation: Situation, paces: int) -> int:
    board = situation.fight.board if situation.fight else None
    return min(999, int(paces / ((board and board.scale.metres_per_cell) or 1)))


def cells_left(situation: Situation) -> int:
    """How far it gets without a sprint: by the action Bewegen, or else by a Schritt."""
    rules, actor, moved = situation.rules, situation.actor, situation.transient.spent.moved
    if situation.transient.posture in (Posture.PRONE, Posture.KNEELING):
        return 0
    if moved is None and not budget.actions_left(rules, actor):
        return int(rules.on(FREE_STEP) and budget.free_left(rules, actor) > 0)
    return in_cells(situation, max(0, wounds.current_speed(rules, actor) - (moved or 0)))


def cells_of_a_sprint(situation: Situation) -> int:
    """0 unless both actions are left for it."""
    rules, actor = situation.rules, situation.actor
    if budget.actions_left(rules, actor) < 2:
        return 0
    return in_cells(situation, SPRINT * wounds.current_speed(rules, actor))


def report_run(
    ctx: RuleContext, fight: DsaFight, mover: DsaFighter, provoked: Sequence[DsaFighter]
) -> None:
    chances = [(enemy, Opening(mover.id, moving=True)) for enemy in provoked]
    cited = ctx.rules.in_force(PASSING_TRIGGERS, APPROACH)
    openings.offer(ctx, fight, mover, chances, say("opening.run"), *cited)


def report_free_approach(ctx: RuleContext, enemy: DsaFighter, apart: int) -> None:
    cited = ctx.rules.in_force(APPROACH)
    ctx.report.add(say("move.unharmed", enemy=enemy, dk=class_name(apart)), *cited)


def step(
    ctx: RuleContext,
    fight: DsaFight,
    situation: Situation,
    other: DsaFighter,
    before: int,
    after: int,
) -> None:
    """The free action Schritt, towards or away from `other`."""
    mover, start = situation.actor, fight.cell_of(situation.actor)
    earlier = _classes_from(situation, start) if start else []
    if not distance.report_shift(ctx, fight, mover, other, after):
        return
    budget.spend_free(ctx, situation, reactive=False)
    can_react = before <= PIKE and other in distance.active_enemies(fight, mover)
    chances = [(other, step_opening(mover, other, before))] if can_react else []
    chances += [each for each in _disturbed(situation, earlier) if each[0] is not other]
    openings.offer(ctx, fight, mover, chances, say("opening.step"), FREE_STEP)


def disengage(fight: DsaFight, runner: DsaFighter) -> None:
    distance.forget(fight, runner)
    for fighter in fight.fighters:
        if fighter is runner or fighter.stats.transient.engaged == runner.id:
            fighter.stats.transient.engaged = None
