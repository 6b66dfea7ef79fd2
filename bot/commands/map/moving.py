"""`/map move` and `/map face`."""

from collections.abc import Iterator, Sequence

from bot.arguments import Word, fold
from bot.arguments.names import join_words, listing
from bot.combat import fog, grid, movement
from bot.combat.board import Board, Direction, Path, Token
from bot.combat.decisions import view_of
from bot.combat.fight import AnyFight, AnyFighter
from bot.combat.game import AnyGame
from bot.combat.walking import Moving, Turning
from bot.commands.fight.names import fighter_names, is_fighter, take_name, take_names
from bot.commands.map import places
from bot.commands.map.placing import check_free
from bot.commands.wording import say
from bot.framework import command
from bot.framework.running import bind_arguments
from bot.framework.shared_command_context import SharedCommandContext
from bot.views.board_view import board_seen
from bot.wording import Refusal
from grammar.command import quote

#: By one side of a hex. Among squares it could be a quarter or an eighth.
_TURNS = {"links": -1, "left": -1, "rechts": 1, "right": 1}


@command("map move", Moving)
def move(ctx: SharedCommandContext, args: Moving) -> None:
    game, fight, board = places.open_map(ctx, even_paused=False)
    typed = places.with_steps_as_cell(ctx, fight, places.without_fillers(ctx, args.who_and_where))
    typed, facing = places.split_facing(board, typed)
    mover, goals = _mover_and_goals(ctx, fight, typed)
    ctx.report.private = mover.hidden and not mover.hidden_by_fog
    if goals:
        way = _approach(ctx, game, fight, mover, goals, args, turns=facing is None)
    elif args.away or args.within or args.as_far_as_allowed:
        raise Refusal(say("map.needs_fighter"))
    else:
        stops = [places.read_cell(board, word) for word in (*args.stops, typed[-1])]
        check_free(ctx, game, fight, mover, movement.token_of(board, mover).at(stops[-1]))
        way = movement.route(ctx, game, fight, mover, stops)
    if not way.steps:
        raise Refusal(say("map.stays", who=mover, cell=way.cells[0]))
    if facing:
        way = game.map.walker(ctx.rules, fight, mover).turning(way, facing)
    if args.most and way.cost > args.most:
        raise Refusal(say("map.too_far", cost=way.cost, most=args.most))
    movement.travel(ctx, game, fight, mover, way)
    if fight.active not in (None, mover):
        seen_by = fog.who_sees_cell(game, ctx.rules, fight, mover)
        ctx.report.warn(say("map.out_of_turn", who=mover), audience=seen_by)
    ctx.report.offer(places.SHOW_BUTTON)


def _mover_and_goals(
    ctx: SharedCommandContext, fight: AnyFight, typed: Sequence[Word]
) -> tuple[AnyFighter, list[AnyFighter]]:
    """Who moves, and the fighters that they head for. With none, the last word is a cell."""
    if ctx.args.targets:
        return places.one_fighter(ctx, fight, typed), take_names(ctx, fight, ())
    if not typed:
        raise Refusal(say("map.where"))
    last = typed[-1]
    tails = (join_words(typed[start:]) for start in range(len(typed)))
    is_name = any(is_fighter(ctx, fight, tail) for tail in tails)
    if places.names_cell(ctx, fight, last) or last.text in movement.DIRECTION or not is_name:
        return places.one_fighter(ctx, fight, typed[:-1]), []
    first, *goals = take_names(ctx, fight, typed)
    if goals:
        ctx.rights.require_control(first)
        return first, goals
    is_others_turn = fight.active not in (None, first) and ctx.fighters.own(fight) is fight.active
    is_its_enemy = is_others_turn and fight.active and fight.active.side != first.side
    if ctx.rights.controls(first) and not (ctx.args.actor or is_its_enemy):
        raise Refusal(say("map.where"))  # More likely the mover, with the cell forgotten.
    return places.one_fighter(ctx, fight, ()), [first]


def _approach(
    ctx: SharedCommandContext,
    game: AnyGame,
    fight: AnyFight,
    mover: AnyFighter,
    goals: list[AnyFighter],
    args: Moving,
    *,
    turns: bool,
) -> Path:
    """With `turns` it ends facing the target, as far as its movement allows."""
    target, *others = goals
    if others or args.stops or target is mover:
        raise Refusal(say("map.one_goal"))
    board, most = movement.board_of(fight), args.most
    if most is None and (args.away or args.as_far_as_allowed):
        most = game.map.allowance(ctx.rules, fight, mover)
    if args.away:
        if most is None:
            raise Refusal(say("map.how_far_away"))
        way: Path | None = view_of(game, ctx.rules, fight).retreat(mover, target, most)
    else:
        way = view_of(game, ctx.rules, fight).approach(mover, target, most, args.within)
    if way is None:
        raise Refusal(say("map.unreachable", who=target))
    arrived = board.tokens[mover.id].at(way.cells[-1])
    toward = board.direction(*board.nearest_cells(arrived, board.tokens[target.id]))
    most = most or game.map.allowance(ctx.rules, fight, mover)
    return game.map.walker(ctx.rules, fight, mover).turning(way, toward, most) if turns else way


@move.suggests
def _own_fighters_then_cells(ctx: SharedCommandContext) -> Iterator[str]:
    _, fight, board = places.open_map(ctx)
    typed = bind_arguments(ctx, move, [ctx.text]).who_and_where
    if not typed:
        placed = (each for each in ctx.fighters.visible(fight) if each.id in board.tokens)
        yield from (quote(each.name) for each in placed if ctx.rights.controls(each))
    mover, seen = places.one_fighter(ctx, fight, typed), board_seen(fight, board, ctx.rights.viewer)
    yield from map(str, seen.free_neighbours(movement.cell_of(board, mover), mover.id))


@command("map face", Turning)
def face(ctx: SharedCommandContext, args: Turning) -> None:
    game, fight, board = places.open_map(ctx)
    named, toward = _who_and_toward(ctx, fight, args)
    fighter = places.one_fighter(ctx, fight, named)
    facing = _facing(ctx, fight, board, movement.token_of(board, fighter), toward)
    before, board.tokens[fighter.id].facing = board.tokens[fighter.id].facing, facing
    ctx.report.private = fighter.hidden or (ctx.rights.is_gm and not fight.round)
    ctx.report.lead(say("map.faces", who=fighter, direction=movement.heading(facing)))
    ctx.report.fact(facing=str(facing))
    with ctx.report.acting(fighter):
        game.map.turned(ctx, fight, fighter, before)


def _who_and_toward(
    ctx: SharedCommandContext, fight: AnyFight, args: Turning
) -> tuple[Sequence[Word], Sequence[Word]]:
    typed = places.without_fillers(ctx, args.who_and_where)
    if args.targets:
        return typed, ()
    if len(typed) <= 1 or typed[-1].text in movement.DIRECTION or fold(typed[-1].text) in _TURNS:
        return typed[:-1], typed[-1:]
    _, rest = take_name(ctx, fight, typed)
    return (typed[: -len(rest)], rest) if rest else ((), typed)


def _facing(
    ctx: SharedCommandContext, fight: AnyFight, board: Board, token: Token, toward: Sequence[Word]
) -> Direction:
    if len(toward) == 1 and toward[0].text in movement.DIRECTION:
        return places.read_direction(board, toward[0])
    turn = _TURNS.get(fold(toward[0].text)) if len(toward) == 1 else None
    if turn and token.facing and board.shape is grid.Shape.HEX:
        around = grid.directions(board.shape)
        return around[(around.index(token.facing) + turn) % len(around)]
    spots = places.read_spots(ctx, fight, toward)
    if len(spots) != 1 or not board.gap(token, spots[0].token_on(board)):
        raise Refusal(say("map.which_way", directions=listing(places.direction_names(ctx))))
    return board.direction(*board.nearest_cells(token, spots[0].token_on(board)))


@face.suggests
def _fighters_and_directions(ctx: SharedCommandContext) -> list[str]:
    return [*places.direction_names(ctx), *fighter_names(ctx)]
