"""Looking at the map and measuring on it."""

from dataclasses import replace

from bot.arguments import Arguments, flag, words
from bot.calls import Call
from bot.commands.book import book, say
from bot.commands.fight.naming import fighter_names
from bot.commands.map import places
from bot.table import movement
from bot.table.board import Board, Cell, Terrain
from bot.table.fight import AnyFight
from bot.table.offers import Offer, action
from bot.table.report import Attachment
from bot.views.board_view import FILE_NAME, board_seen, picture_of, sketch_of
from bot.wording import PUBLIC, Refusal, commas, dots


class Showing(Arguments):
    focus = words("wo where", help="map_focus")
    whole = flag("ganz whole", help="map_whole")
    public = flag("öffentlich public alle", help="map_public")


class Measuring(Arguments):
    ends = words("von+bis from+to", help="map_ends")


@book.command("map show", Showing, private=True, reads_only=True)
def show(call: Call, args: Showing) -> None:
    game, fight, board = places.open_map(call)
    report, spots = call.report, places.read_spots(call, fight, args.focus)
    report.private = not args.public or call.names_the_hidden
    viewer = call.viewer if report.private else PUBLIC
    sketch = sketch_of(game, call.rules, fight, viewer)
    assert sketch is not None
    sketch = replace(sketch, focus=spots[0].cell if spots else None, whole=args.whole)
    report.attach(Attachment(FILE_NAME, picture_of(sketch)))
    title = say("map.title", columns=board.columns, rows=board.rows)
    report.lead(dots((title, places.cell_size(call, game))))
    seen = [each for each in fight.fighters if each.presence.includes(viewer)]
    placed = [places.Spot(cell, each) for each in seen if (cell := board.cell_of(each.id))]
    report.working(commas(placed))
    if missing := [each for each in seen if each.id not in board.tokens]:
        report.add(say("map.missing", who=commas(missing)))
    kinds = set(board.terrain.values())
    report.add(dots(say(f"map.key.{kind}") for kind in Terrain if kind in kinds))
    report.fact(shape=str(board.shape), columns=board.columns, rows=board.rows)
    report.fact(positions={figure.name: str(figure.cell) for figure in sketch.figures})
    if sketch.is_cropped():
        report.offer(Offer(say("map.whole"), action("map show whole"), repeatable=True))


@book.command("map distance", Measuring, private=True, reads_only=True)
def distance(call: Call, args: Measuring) -> None:
    game, fight, board = places.open_map(call)
    spots = places.read_spots(call, fight, args.ends)
    if len(spots) == 1:
        own = places.one_fighter(call, fight, ())
        spots.insert(0, places.Spot(movement.cell_of(board, own), own))
    if len(spots) != 2:
        raise Refusal(say("map.two_ends"))
    start, end = spots
    cells = board.distance(start.cell, end.cell)
    length = movement.length(game, call.rules, cells)
    call.report.lead(say("map.distance", start=start, end=end, length=length))
    call.report.fact(distance=cells)
    if metres := game.scale(call.rules).metres_per_cell:
        call.report.fact(metres=cells * metres)
    if cells:
        _tell_between(call, fight, board_seen(fight, board, call.viewer), start.cell, end.cell)


def _tell_between(call: Call, fight: AnyFight, board: Board, start: Cell, end: Cell) -> None:
    report, line, way = call.report, board.line(start, end), board.path(start, end)
    between = [each for each in fight.fighters if each.id in line.fighters]
    found = (
        say("map.walls", cells=commas(line.walls)) if line.walls else say("map.clear"),
        say("map.cover", cells=commas(line.cover)) if line.cover else "",
        say("map.between", who=commas(between)) if between else "",
    )
    report.add(dots(found))
    if way is None:
        report.add(say("map.no_way"))
    elif way.cost != board.distance(start, end):
        report.add(say("map.on_foot", cost=way.cost))
    report.fact(sight=not line.walls, cover=bool(line.cover), cost=way.cost if way else None)


show.suggests(fighter_names)
distance.suggests(fighter_names)
