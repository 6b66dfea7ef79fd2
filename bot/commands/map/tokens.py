"""Putting fighters on the map, moving and turning them."""

from collections.abc import Iterator, Sequence
from itertools import islice

from bot.arguments import WORD, Arguments, Number, Several, Word, option, words
from bot.arguments.names import join_words, listing
from bot.calls import Access, Call
from bot.commands.book import book, say
from bot.commands.fight.naming import fighter_names, is_fighter, take_name, take_names
from bot.commands.map import places
from bot.table import movement
from bot.table.board import Board, Cell, Direction, Path, Terrain, Token
from bot.table.fight import HEROES, OPPONENTS, AnyFight, AnyFighter
from bot.table.game import AnyGame
from bot.views.board_view import board_seen
from bot.views.tracker import side_name
from bot.wording import Refusal, commas
from grammar.command import quote

MOST_STOPS = 8


class Placing(Arguments):
    who_and_where = words("wer+wohin who+where", help="map_place")


def _other_cell_or_all(earlier: tuple[Word, ...], new: tuple[Word, ...]) -> tuple[Word, ...]:
    """`/fix d4` sends the same fighter elsewhere."""
    cells = [index for index, word in enumerate(earlier) if Cell.parse(word.text)]
    only_a_cell = Cell.parse(new[0].text) and not any(Cell.parse(word.text) for word in new[1:])
    return (*earlier[: cells[-1]], *new) if cells and only_a_cell else new


class Moving(Arguments):
    who_and_where = words("wer+wohin who+where", help="map_move", merge=_other_cell_or_all)
    stops = option("über via", Several(WORD, most=MOST_STOPS), (), help="map_via")
    most = option("höchstens max", Number(1, 999), help="map_most")


class Turning(Arguments):
    who_and_where = words("wer+wohin who+where", help="map_face")


class Removing(Arguments):
    fighters = words("wer who")


@book.command("map place", Placing, fixable=False)
def place(call: Call, args: Placing) -> None:
    game, fight, board = places.open_map(call)
    typed = places.without_fillers(call, places.join_ranges(args.who_and_where))
    typed, facing = places.split_facing(board, typed)
    if not typed:
        raise Refusal(say("map.where"))
    start, end = places.read_corners(board, typed[-1])
    fighters = places.group(call, fight, typed[:-1]) or [places.one_fighter(call, fight, ())]
    for fighter in fighters:
        call.require_control(fighter)
        if fight.round and fighter.id in board.tokens and not call.is_gm:
            raise Refusal(say("map.already_placed", who=fighter))
    if len(fighters) == 1 and start == end:
        _check_free(call, game, fight, fighters[0], start)
        cells = [start]
    else:
        cells = list(islice(_room_for(call, game, fight, fighters, start, end), len(fighters)))
    if len(cells) < len(fighters):
        raise Refusal(say("map.no_room", free=len(cells), needed=len(fighters)), typed[-1])
    for fighter, cell in zip(fighters, cells, strict=True):
        earlier = board.tokens.get(fighter.id)
        board.tokens[fighter.id] = Token(cell, facing or (earlier.facing if earlier else None))
    _tell_placed(call, fighters, cells, facing)


def _tell_placed(
    call: Call, fighters: Sequence[AnyFighter], cells: Sequence[Cell], facing: Direction | None
) -> None:
    report = call.report
    report.private = call.is_gm or any(fighter.hidden for fighter in fighters)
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
    call: Call, game: AnyGame, fight: AnyFight, fighters: list[AnyFighter], start: Cell, end: Cell
) -> Iterator[Cell]:
    """The free cells of a range in order, or those around one cell on its side of any wall."""
    board = movement.board_of(fight)
    others = [each for each in call.visible(fight) if each not in fighters]
    taken = set(movement.standing(game, call.rules, board, others))
    around = (way.cells[-1] for way in board.ground().ways(start))
    for cell in around if start == end else places.block(start, end):
        if cell not in taken and board.terrain_at(cell) is not Terrain.WALL:
            taken.add(cell)
            yield cell


def _check_free(call: Call, game: AnyGame, fight: AnyFight, mover: AnyFighter, cell: Cell) -> None:
    """Whom the speaker cannot see is not in the way, since a refusal would betray them."""
    board = movement.board_of(fight)
    if board.terrain_at(cell) is Terrain.WALL:
        call.forbid(say("map.is_wall", cell=cell))
    others = [each for each in call.visible(fight) if each is not mover]
    if other := movement.standing(game, call.rules, board, others).get(cell):
        call.forbid(say("map.occupied", cell=cell, who=other), audience=other.presence)


@place.suggests
def _fighters_and_sides(call: Call) -> Iterator[str]:
    _, fight, board = places.open_map(call)
    own = [each for each in call.visible(fight) if call.controls(each)]
    if any(Cell.parse(word.text) for word in call.bind(place, [call.typed_so_far]).who_and_where):
        yield from places.direction_names(call)
    elif not call.typed_so_far.strip():
        own.sort(key=lambda each: each.id in board.tokens)
        yield from (quote(each.name) for each in own)
        for side in dict.fromkeys(each.side for each in own if call.is_gm):
            yield quote(call.plain(side_name(side)) if side in (HEROES, OPPONENTS) else side)


@book.command("map move", Moving)
def move(call: Call, args: Moving) -> None:
    game, fight, board = places.open_map(call, even_paused=False)
    typed, facing = places.split_facing(board, places.without_fillers(call, args.who_and_where))
    mover, goals = _mover_and_goals(call, fight, typed)
    call.report.private = mover.hidden
    if goals:
        way, toward = _approach(call, game, fight, mover, goals, args)
        facing = facing or toward
    else:
        stops = [places.read_cell(board, word) for word in (*args.stops, typed[-1])]
        _check_free(call, game, fight, mover, stops[-1])
        way = movement.route(call, game, fight, mover, stops)
    if not way.steps:
        raise Refusal(say("map.stays", who=mover, cell=way.cells[0]))
    if args.most and way.cost > args.most:
        raise Refusal(say("map.too_far", cost=way.cost, most=args.most))
    if fight.active not in (None, mover):
        call.report.warn(say("map.out_of_turn", who=mover))
    movement.travel(call, game, fight, mover, way, facing)
    call.report.offer(places.SHOW_BUTTON)


def _mover_and_goals(
    call: Call, fight: AnyFight, typed: Sequence[Word]
) -> tuple[AnyFighter, list[AnyFighter]]:
    """Who moves, and the fighters that they head for. With none, the last word is a cell."""
    if call.args.targets:
        return places.one_fighter(call, fight, typed), take_names(call, fight, ())
    if not typed:
        raise Refusal(say("map.where"))
    last = typed[-1]
    tails = (join_words(typed[start:]) for start in range(len(typed)))
    is_name = any(is_fighter(call, fight, tail) for tail in tails)
    if places.names_cell(call, fight, last) or last.text in places.DIRECTION or not is_name:
        return places.one_fighter(call, fight, typed[:-1]), []
    first, *goals = take_names(call, fight, typed)
    if goals:
        call.require_control(first)
        return first, goals
    if call.controls(first) and not call.args.actor:
        raise Refusal(say("map.where"))  # More likely the mover, with the cell forgotten.
    return places.one_fighter(call, fight, ()), [first]


def _approach(
    call: Call,
    game: AnyGame,
    fight: AnyFight,
    mover: AnyFighter,
    goals: list[AnyFighter],
    args: Moving,
) -> tuple[Path, Direction]:
    target, *others = goals
    if others or args.stops or target is mover:
        raise Refusal(say("map.one_goal"))
    if (way := movement.approach(call, game, fight, mover, target, args.most)) is None:
        raise Refusal(say("map.unreachable", who=target))
    board = movement.board_of(fight)
    return way, board.direction(way.cells[-1], movement.cell_of(board, target))


@move.suggests
def _own_fighters_then_cells(call: Call) -> Iterator[str]:
    _, fight, board = places.open_map(call)
    typed = call.bind(move, [call.typed_so_far]).who_and_where
    if not typed:
        placed = (each for each in call.visible(fight) if each.id in board.tokens)
        yield from (quote(each.name) for each in placed if call.controls(each))
    start = movement.cell_of(board, places.one_fighter(call, fight, typed))
    yield from map(str, board_seen(fight, board, call.viewer).free_neighbours(start))


@book.command("map face", Turning)
def face(call: Call, args: Turning) -> None:
    _, fight, board = places.open_map(call)
    named, toward = _who_and_toward(call, fight, args)
    fighter = places.one_fighter(call, fight, named)
    facing = _facing(call, fight, board, movement.cell_of(board, fighter), toward)
    board.tokens[fighter.id].facing = facing
    call.report.private = fighter.hidden or (call.is_gm and not fight.round)
    call.report.lead(say("map.faces", who=fighter, direction=movement.heading(facing)))
    call.report.fact(facing=str(facing))


def _who_and_toward(
    call: Call, fight: AnyFight, args: Turning
) -> tuple[Sequence[Word], Sequence[Word]]:
    typed = places.without_fillers(call, args.who_and_where)
    if args.targets:
        return typed, ()
    if len(typed) <= 1 or typed[-1].text in places.DIRECTION:
        return typed[:-1], typed[-1:]
    _, rest = take_name(call, fight, typed)
    return (typed[: -len(rest)], rest) if rest else ((), typed)


def _facing(
    call: Call, fight: AnyFight, board: Board, start: Cell, toward: Sequence[Word]
) -> Direction:
    if len(toward) == 1 and toward[0].text in places.DIRECTION:
        return places.read_direction(board, toward[0])
    spots = places.read_spots(call, fight, toward)
    if len(spots) != 1 or spots[0].cell == start:
        raise Refusal(say("map.which_way", directions=listing(places.direction_names(call))))
    return board.direction(start, spots[0].cell)


@face.suggests
def _fighters_and_directions(call: Call) -> list[str]:
    return [*places.direction_names(call), *fighter_names(call)]


@book.command("map remove", Removing, access=Access.GM, private=True, fixable=False)
def remove(call: Call, args: Removing) -> None:
    _, fight, board = places.open_map(call)
    leavers = [each for each in places.group(call, fight, args.fighters) if each.id in board.tokens]
    if not leavers:
        raise Refusal(say("map.remove_whom"))
    for fighter in leavers:
        board.remove(fighter.id)
    call.report.lead(say("map.removed", who=commas(leavers)))


remove.suggests(fighter_names)
