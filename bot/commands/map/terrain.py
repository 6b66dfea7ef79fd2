"""`/map terrain`: painting walls and landscape on cells."""

from collections.abc import Iterator

from msgspec.structs import replace

from bot.arguments import Arguments, Choice, Number, flag, option, positional, words
from bot.combat.board import Board, Cell, Terrain
from bot.combat.landscape import BUILDINGS, FLAT, MOST_LEVELS, Feature, Patch
from bot.commands.map import places
from bot.commands.wording import say
from bot.framework import Role, command
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import Refusal, commas

GROUND: Choice[Terrain | Feature | None] = Choice(
    {
        "wand wall mauer wände walls mauern": Terrain.WALL,
        "deckung cover": Terrain.COVER,
        "schwierig difficult": Terrain.DIFFICULT,
        "wald woods light-woods": Feature.WOODS,
        "dichter-wald heavy-woods": Feature.HEAVY_WOODS,
        "uneben rough": Feature.ROUGH,
        "schutt rubble": Feature.RUBBLE,
        "wasser water": Feature.WATER,
        "straße pavement road": Feature.PAVEMENT,
        "leichtes-gebäude light-building": Feature.LIGHT_BUILDING,
        "gebäude building": Feature.MEDIUM_BUILDING,
        "hartes-gebäude hard-building": Feature.HARD_BUILDING,
        "ultrahartes-gebäude ultra-building": Feature.ULTRA_BUILDING,
        "frei clear": None,
    }
)


class Painting(Arguments):
    ground = positional("art kind", GROUND, help="map_ground")
    cells = words("felder cells", help="map_cells")
    level = option("level level ebene", Number(-MOST_LEVELS, MOST_LEVELS), help="map_level")
    depth = option("tiefe depth", Number(0, MOST_LEVELS), help="map_depth")
    height = option("höhe height", Number(1, MOST_LEVELS), help="map_height")
    outline = flag("rand outline", help="map_outline")
    line = flag("linie line", help="map_line")


@command("map terrain", Painting, role=Role.FIGHT_GM, private=True, fixable=False)
def terrain(ctx: SharedCommandContext, args: Painting) -> None:
    _, fight, board = places.open_map(ctx)
    if not args.typed("ground"):
        for word in (word for word in args.cells if word.text[-1].isalpha()):
            if word.text.lower() not in places.RANGE_LINKS:
                GROUND.read(word)  # Refuses a slip with the nearest kind.
    if not args.typed("ground") and args.level is None:
        raise Refusal(say("map.which_ground", kinds=GROUND.expected()))
    if not args.cells:
        raise Refusal(say("map.which_cells"))
    extent, cells = _extent(args), dict.fromkeys(_painted(board, args))
    for fighter in fight.fighters:
        cell = next((cell for cell in board.cells_of(fighter.id) if cell in cells), None)
        is_solid = args.ground in BUILDINGS and not board.scale.counts_points
        if cell and (args.ground is Terrain.WALL or is_solid):
            ctx.forbid(say("map.occupied", cell=cell, who=fighter))
    for cell in cells:
        _paint(board, cell, args, extent)
    ground = (
        say(f"map.ground.{args.ground or 'clear'}", extent=extent) if args.typed("ground") else ""
    )
    level = "" if args.level is None else say("map.level", level=args.level)
    ctx.report.lead(say("map.painted", ground=commas((ground, level)), count=len(cells)), "success")
    if args.ground is Terrain.DIFFICULT and board.scale.difficult_cost is None:
        ctx.report.add(say("map.no_cost"))
    ctx.report.fact(cells=len(cells))
    ctx.report.offer(places.SHOW_BUTTON)


def _extent(args: Painting) -> int:
    """The depth of water or the height of a building, which is one level unless typed."""
    is_water, is_building = args.ground is Feature.WATER, args.ground in BUILDINGS
    if (args.depth is not None and not is_water) or (args.height and not is_building):
        raise Refusal(say("map.depth_or_height"))
    return args.depth if args.depth is not None else args.height or int(is_water or is_building)


def _paint(board: Board, cell: Cell, args: Painting, extent: int) -> None:
    """A kind replaces the one that was there and keeps the level. `clear` flattens it too."""
    name, old = str(cell), board.landscape.pop(str(cell), FLAT)
    patch = old
    if args.typed("ground"):
        board.terrain.pop(name, None)
        if isinstance(args.ground, Terrain):
            board.terrain[name] = args.ground
        feature = args.ground if isinstance(args.ground, Feature) else None
        patch = Patch(old.level if args.ground else 0, feature, extent)
    if args.level is not None:
        patch = Patch(args.level, patch.feature, patch.extent)
    if patch != FLAT:
        board.landscape[name] = patch


def _painted(board: Board, args: Painting) -> Iterator[Cell]:
    ranges = {
        part: word
        for word in places.join_ranges(args.cells)
        for part in word.text.split(",")
        if part
    }
    for part, word in ranges.items():
        start, end = places.read_corners(board, replace(word, text=part))
        if args.line:
            yield from (start, *board.line(start, end).cells, end)
            continue
        for cell in places.block(start, end):
            on_edge = cell.column in (start.column, end.column) or cell.row in (start.row, end.row)
            if on_edge or not args.outline:
                yield cell
