"""Putting fighters on the map, moving and turning them."""

from collections.abc import Iterator, Sequence
from itertools import islice

from bot.arguments import Arguments, Word, words
from bot.arguments.names import join_words, listing
from bot.combat import movement, walking
from bot.combat.board import Board, Cell, Direction, Path, Terrain, Token
from bot.combat.fight import HEROES, OPPONENTS, AnyFight, AnyFighter
from bot.combat.game import AnyGame
from bot.combat.walking import Moving
from bot.commands.fight.names import fighter_names, is_fighter, take_name, take_names
from bot.commands.map import places
from bot.commands.wording import say
from bot.framework import Role, command
from bot.framework.server_context import ServerContext, bind_arguments
from bot.views.board_view import board_seen
from bot.views.tracker import side_name
from bot.wording import Refusal, commas
from grammar.command import quote


class Placing(Arguments):
    who_and_where = words("wer+wohin who+where", help="map_place")


class Turning(Arguments):
    who_and_where = words("wer+wohin who+where", help="map_face")


class Removing(Arguments):
    fighters = words("wer who")


@command("map place", Placing, fixable=False)
def place(ctx: ServerContext, args: Placing) -> None:
    game, fight, board = places.open_map(ctx)
    typed = places.without_fillers(ctx, places.join_ranges(args.who_and_where))
    typed, facing = places.split_facing(board, typed)
    if not typed:
        raise Refusal(say("map.where"))
    start, end = places.read_corners(board, typed[-1])
    fighters = places.group(ctx, fight, typed[:-1]) or [places.one_fighter(ctx, fight, ())]
    for fighter in fighters:
        ctx.rights.require_control(fighter)
        if not ctx.rights.may_place(fighter, fight):
            raise Refusal(say("map.already_placed", who=fighter))
    if len(fighters) == 1 and start == end:
        _check_free(ctx, game, fight, fighters[0], start)
        cells = [start]
    else:
        cells = list(islice(_room_for(ctx, game, fight, fighters, start, end), len(fighters)))
    if len(cells) < len(fighters):
        raise Refusal(say("map.no_room", free=len(cells), needed=len(fighters)), typed[-1])
    for fighter, cell in zip(fighters, cells, strict=True):
        earlier = board.tokens.get(fighter.id)
        board.tokens[fighter.id] = Token(cell, facing or (earlier.facing if earlier else None))
    _report_placed(ctx, fighters, cells, facing)


def _report_placed(
    ctx: ServerContext,
    fighters: Sequence[AnyFighter],
    cells: Sequence[Cell],
    facing: Direction | None,
) -> None:
    report = ctx.report
    report.private = ctx.rights.is_gm or any(fighter.hidden for fighter in fighters)
    if len(fighters) == 1:
        report.lead(say("map.placed", who=fighters[0], cell=cells[0]))
        report.fact(cell=str(cells[0]))
    else:
        report.lead(say("map.placed_all", count=len(fighters)))
        report.add(commas(map(places.Spot, cells, fighters)))
    if facing:
        report.add(say("map.looking", direction=movement.heading(facing)))
    report.fact(positions={f.name: str(cell) for f, cell in zip(fighters, cells, strict=True)})
    report.offer(places.SHOW_BUTTON)


def _room_for(
    ctx: ServerContext,
    game: AnyGame,
    fight: AnyFight,
    fighters: list[AnyFighter],
    start: Cell,
    end: Cell,
) -> Iterator[Cell]:
    """The free cells of a range in order, or those around one cell on its side of any wall."""
    board = movement.board_of(fight)
    others = [each for each in ctx.fighters.visible(fight) if each not in fighters]
    taken = set(movement.standing(game, ctx.rules, board, others))
    around = (way.cells[-1] for way in board.ground().ways(start))
    for cell in around if start == end else places.block(start, end):
        if cell not in taken and board.terrain_at(cell) is not Terrain.WALL:
            taken.add(cell)
            yield cell


def _check_free(
    ctx: ServerContext, game: AnyGame, fight: AnyFight, mover: AnyFighter, cell: Cell
) -> None:
    """Whom the speaker cannot see is not in the way, since a refusal would betray them."""
    board = movement.board_of(fight)
    if board.terrain_at(cell) is Terrain.WALL:
        ctx.forbid(say("map.is_wall", cell=cell))
    others = [each for each in ctx.fighters.visible(fight) if each is not mover]
    if other := movement.standing(game, ctx.rules, board, others).get(cell):
        ctx.forbid(say("map.occupied", cell=cell, who=other), audience=other.visible_to)


@place.suggests
def _fighters_and_sides(ctx: ServerContext) -> Iterator[str]:
    _, fight, board = places.open_map(ctx)
    own = [each for each in ctx.fighters.visible(fight) if ctx.rights.controls(each)]
    if any(Cell.parse(word.text) for word in bind_arguments(ctx, place, [ctx.text]).who_and_where):
        yield from places.direction_names(ctx)
    elif not ctx.text.strip():
        own.sort(key=lambda each: each.id in board.tokens)
        yield from (quote(each.name) for each in own)
        for side in dict.fromkeys(each.side for each in own if ctx.rights.is_gm):
            yield quote(ctx.plain(side_name(side)) if side in (HEROES, OPPONENTS) else side)


@command("map move", Moving)
def move(ctx: ServerContext, args: Moving) -> None:
    game, fight, board = places.open_map(ctx, even_paused=False)
    typed, facing = places.split_facing(board, places.without_fillers(ctx, args.who_and_where))
    mover, goals = _mover_and_goals(ctx, fight, typed)
    ctx.report.private = mover.hidden
    if goals:
        way, toward = _approach(ctx, game, fight, mover, goals, args)
        facing = facing or toward
    elif args.away or args.within or args.as_far_as_allowed:
        raise Refusal(say("map.needs_fighter"))
    else:
        stops = [places.read_cell(board, word) for word in (*args.stops, typed[-1])]
        _check_free(ctx, game, fight, mover, stops[-1])
        way = movement.route(ctx, game, fight, mover, stops)
    if not way.steps:
        raise Refusal(say("map.stays", who=mover, cell=way.cells[0]))
    if args.most and way.cost > args.most:
        raise Refusal(say("map.too_far", cost=way.cost, most=args.most))
    if fight.active not in (None, mover):
        ctx.report.warn(say("map.out_of_turn", who=mover))
    movement.travel(ctx, game, fight, mover, way, facing)
    ctx.report.offer(places.SHOW_BUTTON)


def _mover_and_goals(
    ctx: ServerContext, fight: AnyFight, typed: Sequence[Word]
) -> tuple[AnyFighter, list[AnyFighter]]:
    """Who moves, and the fighters that they head for. With none, the last word is a cell."""
    if ctx.args.targets:
        return places.one_fighter(ctx, fight, typed), take_names(ctx, fight, ())
    if not typed:
        raise Refusal(say("map.where"))
    last = typed[-1]
    tails = (join_words(typed[start:]) for start in range(len(typed)))
    is_name = any(is_fighter(ctx, fight, tail) for tail in tails)
    if places.names_cell(ctx, fight, last) or last.text in places.DIRECTION or not is_name:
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
    ctx: ServerContext,
    game: AnyGame,
    fight: AnyFight,
    mover: AnyFighter,
    goals: list[AnyFighter],
    args: Moving,
) -> tuple[Path, Direction]:
    target, *others = goals
    if others or args.stops or target is mover:
        raise Refusal(say("map.one_goal"))
    board, most = movement.board_of(fight), args.most
    if most is None and (args.away or args.as_far_as_allowed):
        most = game.map.allowance(ctx.rules, fight, mover)
    if args.away:
        if most is None:
            raise Refusal(say("map.how_far_away"))
        way: Path | None = walking.retreat(game, ctx.rules, fight, mover, target, most)
    else:
        way = movement.approach(game, ctx.rules, fight, mover, target, most, args.within)
    if way is None:
        raise Refusal(say("map.unreachable", who=target))
    return way, board.direction(way.cells[-1], movement.cell_of(board, target))


@move.suggests
def _own_fighters_then_cells(ctx: ServerContext) -> Iterator[str]:
    _, fight, board = places.open_map(ctx)
    typed = bind_arguments(ctx, move, [ctx.text]).who_and_where
    if not typed:
        placed = (each for each in ctx.fighters.visible(fight) if each.id in board.tokens)
        yield from (quote(each.name) for each in placed if ctx.rights.controls(each))
    start = movement.cell_of(board, places.one_fighter(ctx, fight, typed))
    yield from map(str, board_seen(fight, board, ctx.rights.viewer).free_neighbours(start))


@command("map face", Turning)
def face(ctx: ServerContext, args: Turning) -> None:
    _, fight, board = places.open_map(ctx)
    named, toward = _who_and_toward(ctx, fight, args)
    fighter = places.one_fighter(ctx, fight, named)
    facing = _facing(ctx, fight, board, movement.cell_of(board, fighter), toward)
    board.tokens[fighter.id].facing = facing
    ctx.report.private = fighter.hidden or (ctx.rights.is_gm and not fight.round)
    ctx.report.lead(say("map.faces", who=fighter, direction=movement.heading(facing)))
    ctx.report.fact(facing=str(facing))


def _who_and_toward(
    ctx: ServerContext, fight: AnyFight, args: Turning
) -> tuple[Sequence[Word], Sequence[Word]]:
    typed = places.without_fillers(ctx, args.who_and_where)
    if args.targets:
        return typed, ()
    if len(typed) <= 1 or typed[-1].text in places.DIRECTION:
        return typed[:-1], typed[-1:]
    _, rest = take_name(ctx, fight, typed)
    return (typed[: -len(rest)], rest) if rest else ((), typed)


def _facing(
    ctx: ServerContext, fight: AnyFight, board: Board, start: Cell, toward: Sequence[Word]
) -> Direction:
    if len(toward) == 1 and toward[0].text in places.DIRECTION:
        return places.read_direction(board, toward[0])
    spots = places.read_spots(ctx, fight, toward)
    if len(spots) != 1 or spots[0].cell == start:
        raise Refusal(say("map.which_way", directions=listing(places.direction_names(ctx))))
    return board.direction(start, spots[0].cell)


@face.suggests
def _fighters_and_directions(ctx: ServerContext) -> list[str]:
    return [*places.direction_names(ctx), *fighter_names(ctx)]


@command("map remove", Removing, role=Role.FIGHT_GM, private=True, fixable=False)
def remove(ctx: ServerContext, args: Removing) -> None:
    _, fight, board = places.open_map(ctx)
    leavers = [each for each in places.group(ctx, fight, args.fighters) if each.id in board.tokens]
    if not leavers:
        raise Refusal(say("map.remove_whom"))
    for fighter in leavers:
        board.remove(fighter.id)
    ctx.report.lead(say("map.removed", who=commas(leavers)))


remove.suggests(fighter_names)
