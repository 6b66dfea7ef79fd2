"""What a manoeuvre does to the two fighters."""

from bot.combat import grid
from bot.combat.board import Board, Cell, Direction
from bot.combat.modifiers import total
from bot.dice import roll
from bot.framework import CommandContext
from bot.rulesets.pathfinder.arguments import ManoeuvreArgs
from bot.rulesets.pathfinder.attack.damage import LARGEST_DAMAGE
from bot.rulesets.pathfinder.body import bonuses, conditions, defences
from bot.rulesets.pathfinder.body.conditions import DISARMED, GRAPPLED, PINNED, PINNING, PRONE
from bot.rulesets.pathfinder.manoeuvres import grapple
from bot.rulesets.pathfinder.manoeuvres.kinds import Manoeuvre
from bot.rulesets.pathfinder.manoeuvres.prepare import Result
from bot.rulesets.pathfinder.positions import is_up
from bot.rulesets.pathfinder.sheet import PathfinderFight, PathfinderFighter
from bot.rulesets.pathfinder.turn import budget
from bot.rulesets.pathfinder.turn.actions import give
from bot.rulesets.pathfinder.weapons import Weapon
from bot.rulesets.pathfinder.wording import say
from bot.wording import Joined

#: Who fails by so much suffers a trip or a disarm themselves.
BACKFIRES_AT = -10
BOTH_HANDS_AT = 10
#: A bull rush goes a square farther for each so much, and an overrun knocks down.
GOOD_MARGIN = 5


def squares_pushed(result: Result) -> int:
    return 1 + max(result.margin, 0) // GOOD_MARGIN


def report_without_target(ctx: CommandContext, kind: Manoeuvre, result: Result) -> None:
    """What it would do, where there is no fighter to do it to."""
    if result.succeeded:
        ctx.report.add(say(f"manoeuvre.does.{kind}", squares=squares_pushed(result)))
        if kind is Manoeuvre.OVERRUN and result.margin >= GOOD_MARGIN:
            ctx.report.add(say("manoeuvre.does.trip"))
    elif _backfires(kind, result):
        ctx.report.add(say("manoeuvre.backfires"))


def _backfires(kind: Manoeuvre, result: Result) -> bool:
    is_bad = result.succeeded is False and result.margin <= BACKFIRES_AT
    return is_bad and kind in (Manoeuvre.TRIP, Manoeuvre.DISARM)


def apply(
    ctx: CommandContext,
    args: ManoeuvreArgs,
    fight: PathfinderFight,
    actor: PathfinderFighter,
    target: PathfinderFighter,
    result: Result,
) -> None:
    kind, is_holding = args.manoeuvre, grapple.held_by(fight, actor) is target
    if _backfires(kind, result):
        ctx.report.add(say("manoeuvre.backfires"))
        give(ctx, actor, PRONE if kind is Manoeuvre.TRIP else DISARMED)
    if result.succeeded is False and is_holding and kind in (Manoeuvre.GRAPPLE, Manoeuvre.PIN):
        grapple.release(fight, actor)
        ctx.report.result(say("manoeuvre.released", who=actor, target=target))
    if not result.succeeded:
        return
    if kind.is_grappling:
        _grapple(ctx, args, fight, actor, target)
    elif kind is Manoeuvre.TRIP:
        give(ctx, target, PRONE)
    elif kind is Manoeuvre.DISARM:
        give(ctx, target, DISARMED)
        if result.margin >= BOTH_HANDS_AT:
            ctx.report.add(say("manoeuvre.both_hands"))
    elif kind is Manoeuvre.BULL_RUSH:
        _push(ctx, fight, actor, target, squares_pushed(result))
    elif kind is Manoeuvre.OVERRUN:
        _run_over(ctx, fight, actor, target)
        if result.margin >= GOOD_MARGIN:
            give(ctx, target, PRONE)
    else:
        _sunder(ctx, args, actor)


def _sunder(ctx: CommandContext, args: ManoeuvreArgs, actor: PathfinderFighter) -> None:
    if dice := _weapon(args, actor).damage:
        rolled = roll(dice, ctx.dice_of(actor), purpose="damage")
        ctx.report.result(say("damage.roll", dice=actor.restrict(rolled.workings, rolled.total)))
    ctx.report.result(say("manoeuvre.does.sunder"))


def _grapple(
    ctx: CommandContext,
    args: ManoeuvreArgs,
    fight: PathfinderFight,
    actor: PathfinderFighter,
    target: PathfinderFighter,
) -> None:
    if args.manoeuvre is Manoeuvre.ESCAPE:
        if grapple.held_by(fight, target) is actor:
            grapple.release(fight, target)
        if grapple.holder_of(fight, actor) is None:
            conditions.end(actor, GRAPPLED, PINNED)
        ctx.report.result(say("manoeuvre.escaped", who=actor))
    elif args.manoeuvre is Manoeuvre.GRAPPLE and grapple.held_by(fight, actor) is target:
        actor.spent[grapple.MAINTAINED] = 1
        _squeeze(ctx, args, actor, target)
    else:
        _seize(ctx, fight, actor, target, pins=args.manoeuvre is Manoeuvre.PIN)


def _seize(
    ctx: CommandContext,
    fight: PathfinderFight,
    actor: PathfinderFighter,
    target: PathfinderFighter,
    *,
    pins: bool,
) -> None:
    turns_it_round = grapple.held_by(fight, target) is actor
    grapple.release(fight, actor)
    if turns_it_round:
        grapple.release(fight, target)
    fight.scene.holds[actor.id] = target.id
    actor.spent[grapple.MAINTAINED] = 1
    give(ctx, target, PINNED if pins else GRAPPLED)
    give(ctx, actor, PINNING if pins else GRAPPLED)
    if board := fight.board_with(actor, target):
        held, gap = board.tokens[target.id], board.distance_between(actor.id, target.id) or 1
        toward = board.direction(*board.nearest_cells(held, board.tokens[actor.id]))
        if gap > 1 and _shove(ctx, fight, board, target, toward, gap - 1):
            ctx.report.result(say("manoeuvre.pulled", who=target, cell=held.cell))


def _weapon(args: ManoeuvreArgs, actor: PathfinderFighter) -> Weapon:
    """Typed dice, or else its first melee weapon."""
    own = (each for each in actor.stats.weapons if not (each.ranged or args.damage))
    return next(own, Weapon(damage=args.damage))


def _squeeze(
    ctx: CommandContext, args: ManoeuvreArgs, actor: PathfinderFighter, target: PathfinderFighter
) -> None:
    """A hold that is maintained deals damage."""
    weapon = _weapon(args, actor)
    if (dice := weapon.damage) is None:
        return
    rolled = roll(dice, ctx.dice_of(actor), purpose="damage")
    steps = bonuses.on_damage(ctx.rules, actor, is_ranged=False)
    amount = min(max(1, rolled.total + total(steps)), LARGEST_DAMAGE)
    workings = Joined((rolled.workings, ctx.report.modifiers(steps)))
    ctx.report.add(say("damage.roll", dice=actor.restrict(workings, amount)))
    ctx.report.public_fact(damage=amount)
    damage = defences.Damage(
        amounts={weapon.energy: amount},
        qualities=weapon.qualities,
        is_nonlethal=weapon.nonlethal,
    )
    with ctx.report.acting(target):
        defences.suffer(ctx, target, damage)


def _line(
    fight: PathfinderFight, actor: PathfinderFighter, target: PathfinderFighter
) -> tuple[Board, Direction] | None:
    """The direction from the one to the other, if both are on a map."""
    ends = fight.board.ends_between(actor.id, target.id) if fight.board else None
    return (fight.board, fight.board.direction(*ends)) if fight.board and ends else None


def _free_way(
    ctx: CommandContext,
    fight: PathfinderFight,
    board: Board,
    mover: PathfinderFighter,
    direction: Direction,
    squares: int,
    through: PathfinderFighter | None = None,
) -> list[Cell]:
    """Straight on, as far as no wall, edge or fighter stops it."""
    ground, cells = board.ground(mover.id), [board.tokens[mover.id].cell]
    others = (
        each for each in fight.fighters if each not in (mover, through) and is_up(ctx.rules, each)
    )
    taken = ground.covering(cell for each in others for cell in board.cells_of(each.id))
    for _ in range(squares):
        ahead = grid.step(board.shape, cells[-1], direction)
        too_far = board.distance(cells[0], ahead) > squares
        if too_far or ahead in taken or ahead not in ground.steps_from(cells[-1]):
            break
        cells.append(ahead)
    return cells[1:]


def _shove(
    ctx: CommandContext,
    fight: PathfinderFight,
    board: Board,
    mover: PathfinderFighter,
    direction: Direction,
    squares: int,
) -> int:
    """How many squares it has really gone. This provokes nothing."""
    if way := _free_way(ctx, fight, board, mover, direction, squares):
        board.tokens[mover.id].cell = way[-1]
    return len(way)


def _push(
    ctx: CommandContext,
    fight: PathfinderFight,
    actor: PathfinderFighter,
    target: PathfinderFighter,
    squares: int,
) -> None:
    grapple.end_all(fight, target)
    if (line := _line(fight, actor, target)) is None:
        ctx.report.result(say("manoeuvre.does.bullrush", squares=squares))
        return
    board, direction = line
    if gone := _shove(ctx, fight, board, target, direction, squares):
        cell = board.tokens[target.id].cell
        ctx.report.result(say("manoeuvre.pushed", who=target, squares=gone, cell=cell))
    else:
        ctx.report.result(say("manoeuvre.no_room", who=target))


def _run_over(
    ctx: CommandContext, fight: PathfinderFight, actor: PathfinderFighter, target: PathfinderFighter
) -> None:
    """To the first square behind the target."""
    if (line := _line(fight, actor, target)) is None:
        ctx.report.result(say("manoeuvre.does.overrun"))
        return
    board, direction = line
    own, body = board.tokens[actor.id], set(board.cells_of(target.id))
    farthest = 2 * (actor.stats.reach + own.size + board.tokens[target.id].size)
    has_entered = False
    for cell in _free_way(ctx, fight, board, actor, direction, farthest, through=target):
        is_clear = body.isdisjoint(board.footprint(own.at(cell)))
        if has_entered and is_clear:
            if actor is fight.active:
                budget.spend_squares(ctx, actor, board.distance(own.cell, cell))
            own.cell = cell
            ctx.report.result(say("manoeuvre.passed", who=actor, cell=cell))
            return
        has_entered |= not is_clear
    ctx.report.result(say("manoeuvre.no_room", who=target))
