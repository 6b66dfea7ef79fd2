"""Looking at the map and measuring on it."""

from dataclasses import replace

from bot.arguments import Arguments, words
from bot.combat import movement
from bot.combat.board import Board, Cell, Terrain
from bot.combat.buttons import Button, action
from bot.combat.fight import AnyFight
from bot.combat.report import Attachment
from bot.commands.fight.names import fighter_names
from bot.commands.map import places
from bot.commands.wording import say
from bot.framework import command
from bot.framework.server_context import ServerContext
from bot.views.board_view import FILE_NAME, board_seen, picture_of, sketch_of
from bot.wording import PUBLIC, Refusal, commas, dots


class Measuring(Arguments):
    ends = words("von+bis from+to", help="map_ends")


@command("map show", places.Showing, private=True, reads_only=True)
def show(ctx: ServerContext, args: places.Showing) -> None:
    game, fight, board = places.open_map(ctx)
    report, spots = ctx.report, places.read_spots(ctx, fight, args.focus)
    report.private = not args.public or ctx.report.hides_input
    viewer = ctx.rights.viewer if report.private else PUBLIC
    sketch = sketch_of(game, ctx.rules, fight, viewer)
    assert sketch is not None
    sketch = replace(sketch, focus=spots[0].cell if spots else None, whole=args.whole)
    report.attach(Attachment(FILE_NAME, picture_of(sketch)))
    title = say("map.title", columns=board.columns, rows=board.rows)
    report.lead(dots((title, places.cell_size(ctx, game))))
    seen = [each for each in fight.fighters if each.visible_to.includes(viewer)]
    placed = [places.Spot(cell, each) for each in seen if (cell := board.cell_of(each.id))]
    report.working(commas(placed))
    if missing := [each for each in seen if each.id not in board.tokens]:
        report.add(say("map.missing", who=commas(missing)))
    kinds = set(board.terrain.values())
    report.add(dots(say(f"map.key.{kind}") for kind in Terrain if kind in kinds))
    report.fact(shape=str(board.shape), columns=board.columns, rows=board.rows)
    report.fact(positions={figure.name: str(figure.cell) for figure in sketch.figures})
    if sketch.is_cropped():
        report.offer(Button(say("map.whole"), action(places.Showing, whole=True), repeatable=True))


@command("map distance", Measuring, private=True, reads_only=True)
def distance(ctx: ServerContext, args: Measuring) -> None:
    game, fight, board = places.open_map(ctx)
    spots = places.read_spots(ctx, fight, args.ends)
    if len(spots) == 1:
        own = places.one_fighter(ctx, fight, ())
        spots.insert(0, places.Spot(movement.cell_of(board, own), own))
    if len(spots) != 2:
        raise Refusal(say("map.two_ends"))
    start, end = spots
    cells = board.distance(start.cell, end.cell)
    length = movement.length(game, ctx.rules, cells)
    ctx.report.lead(say("map.distance", start=start, end=end, length=length))
    ctx.report.fact(distance=cells)
    if metres := game.map.scale(ctx.rules).metres_per_cell:
        ctx.report.fact(metres=cells * metres)
    if cells:
        _report_between(
            ctx, fight, board_seen(fight, board, ctx.rights.viewer), start.cell, end.cell
        )


def _report_between(
    ctx: ServerContext, fight: AnyFight, board: Board, start: Cell, end: Cell
) -> None:
    report, line, way = ctx.report, board.line(start, end), board.path(start, end)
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
