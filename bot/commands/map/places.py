"""Reading cells, ranges, directions and groups of fighters out of a command's words."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from bot.arguments import Arguments, Number, Word, flag, fold, words
from bot.arguments.everyday import METRES
from bot.arguments.kinds import DASHES
from bot.arguments.names import exact_form, join_words
from bot.arguments.translations import singulars
from bot.combat import grid
from bot.combat.board import Board, Cell, Direction, Token
from bot.combat.buttons import Button, action
from bot.combat.fight import AnyFight, AnyFighter
from bot.combat.game import AnyGame
from bot.combat.movement import DIRECTION, board_of, cell_of, heading, length
from bot.commands.fight.names import is_fighter, side_named, take_name, take_names
from bot.commands.wording import say
from bot.framework.shared_command_context import SharedCommandContext
from bot.views.board_sketch import split_number
from bot.wording import Refusal, Value, Viewer, commas

RANGE_LINKS = ("-", "bis", "to")
FILLERS = {"auf", "nach", "zu", "zum", "zur", "von", "bis", "at", "on", "to", "toward", "from"}
_CELLS = ("feld", "felder", "hex", "hexe", "hexes", "square", "squares", "cell", "cells")
_ON_THE_PICTURE = {
    **dict.fromkeys(("oben", "hoch", "up"), "north"),
    **dict.fromkeys(("unten", "runter", "down"), "south"),
    **dict.fromkeys(("links", "left"), "west"),
    **dict.fromkeys(("rechts", "right"), "east"),
}
#: Five feet count as 1.5 m, as in the German rules.
_METRES_IN = dict.fromkeys(METRES, 1.0) | dict.fromkeys(("ft", "feet", "foot", "fuss"), 0.3)
_FORWARD = {*map(fold, ("vor", "vorn", "vorne", "vorwärts", "geradeaus", "forward", "ahead"))}
_STEPS = Number(1, grid.LARGEST_SIDE)


class Showing(Arguments):
    focus = words("wo where", help="map_focus")
    whole = flag("ganz whole", help="map_whole")
    public = flag("öffentlich public alle", help="map_public")


SHOW_BUTTON = Button(say("map.button"), action(Showing), repeatable=True)


def open_map(
    ctx: SharedCommandContext, *, even_paused: bool = True
) -> tuple[AnyGame, AnyFight, Board]:
    game, fight = ctx.fight.require_any(even_paused=even_paused)
    return game, fight, board_of(fight)


def cell_size(ctx: SharedCommandContext, game: AnyGame) -> Value:
    return length(game, ctx.rules, 1) if game.map.scale(ctx.rules).metres_per_cell else ""


def read_cell(board: Board, word: Word) -> Cell:
    if (cell := Cell.parse(word.text)) is None:
        raise Refusal(say("map.no_cell", word=word.text), word)
    if cell not in board:
        last = Cell(board.columns - 1, board.rows - 1)
        raise Refusal(say("map.off_board", cell=cell, last=last), word)
    return cell


def read_corners(board: Board, word: Word) -> tuple[Cell, Cell]:
    """The two ends of `c3-f5`; a single cell is both."""
    first, dash, last = word.text.translate(DASHES).partition("-")
    start = read_cell(board, replace(word, text=first))
    return start, read_cell(board, replace(word, text=last)) if dash else start


def join_ranges(words: Sequence[Word]) -> list[Word]:
    """`c3 - f5` and `c3 bis f5` become the one word `c3-f5`."""
    joined: list[Word] = []
    for word in words:
        is_link = len(joined) > 1 and joined[-1].text.translate(DASHES).lower() in RANGE_LINKS
        if is_link and Cell.parse(joined[-2].text) and Cell.parse(word.text):
            start = joined[-2]
            joined[-2:] = [replace(start, text=f"{start.text}-{word.text}", end=word.end)]
        else:
            joined.append(word)
    return joined


def without_fillers(ctx: SharedCommandContext, words: Sequence[Word]) -> Sequence[Word]:
    """Drops the "to" of `Alrik to c5`, unless it is part of a fighter's name."""
    in_names = {part for name in ctx.fighters.names() for part in name.lower().split()}
    return [word for word in words if word.text.lower() not in FILLERS - in_names]


def block(start: Cell, end: Cell) -> list[Cell]:
    """The rectangle between two corners, row by row from `start`."""

    def between(first: int, last: int) -> range:
        return range(first, last + 1) if first <= last else range(first, last - 1, -1)

    columns = between(start.column, end.column)
    return [Cell(column, row) for row in between(start.row, end.row) for column in columns]


def read_direction(board: Board, word: Word) -> Direction:
    direction, possible = DIRECTION.read(word), grid.directions(board.shape)
    if direction not in possible:
        raise Refusal(say("map.no_such_direction", directions=commas(map(heading, possible))), word)
    return direction


def direction_names(ctx: SharedCommandContext) -> list[str]:
    _, _, board = open_map(ctx)
    return [ctx.plain(DIRECTION.name_of(each)) for each in grid.directions(board.shape)]


def split_facing(board: Board, words: Sequence[Word]) -> tuple[Sequence[Word], Direction | None]:
    """A direction may follow the cell."""
    if len(words) > 1 and words[-1].text in DIRECTION and re.search(r"\d$", words[-2].text):
        return words[:-1], read_direction(board, words[-1])
    return words, None


def with_steps_as_cell(
    ctx: SharedCommandContext, fight: AnyFight, words: Sequence[Word]
) -> Sequence[Word]:
    """`Ork 2 squares north` and `Ork north 2`, with the cell that they lead to.

    The 2 of a fighter called Ork 2 is no count. Left and up are as on the picture.
    """
    words = _with_length_in_cells(ctx, fight, words)
    board, typed = board_of(fight), [word for word in words if fold(word.text) not in _CELLS]
    if len(typed) < 2:
        return words
    *named, count, way = typed
    if way.text.isdecimal():
        count, way = way, count
    way = replace(way, text=_ON_THE_PICTURE.get(fold(way.text), way.text))
    if not (count.text.isdecimal() and (way.text in DIRECTION or fold(way.text) in _FORWARD)):
        return words
    names, end = set(map(exact_form, ctx.fighters.names())), words.index(count) + 1
    has_unit = end < len(words) and fold(words[end].text) in _CELLS
    if not has_unit and any(
        exact_form(join_words(words[at:end]).text) in names for at in range(end)
    ):
        return words
    cell = cell_of(board, fighter := one_fighter(ctx, fight, named))
    facing = board.tokens[fighter.id].facing if fold(way.text) in _FORWARD else None
    direction = facing or read_direction(board, way)
    for _ in range(_STEPS.read(count)):
        cell = grid.step(board.shape, cell, direction)
    if cell not in board:
        raise Refusal(say("map.steps_off_board"), count)
    return [*named, replace(count, text=str(cell))]


def _with_length_in_cells(
    ctx: SharedCommandContext, fight: AnyFight, words: Sequence[Word]
) -> Sequence[Word]:
    """`15 ft north` or `6m north`, where that is a whole number of cells."""
    size = ctx.games.of(fight).map.scale(ctx.rules).metres_per_cell
    for at, end in ((at, at + n) for at in range(len(words)) for n in (1, 2)):
        found = re.fullmatch(r"([0-9]{1,3}) ?([^\W\d]+)", join_words(words[at:end]).text)
        metres = int(found[1]) * _METRES_IN.get(fold(found[2]), 0) if found else 0
        if size and metres and words[end:] and (cells := round(metres / size, 3)).is_integer():
            counted = (replace(words[at], text=text) for text in (str(int(cells)), "cells"))
            return [*words[:at], *counted, *words[end:]]
    return words


def one_fighter(ctx: SharedCommandContext, fight: AnyFight, words: Sequence[Word]) -> AnyFighter:
    """The one named, else the speaker's own. The speaker must control it."""
    if words:
        fighter = ctx.fighters.named(fight, join_words(words))
    elif ctx.args.actor:
        fighter = ctx.fighters.named(fight, ctx.args.actor)
    elif (own := ctx.fighters.own(fight)) is None:
        raise Refusal(say("map.who"))
    else:
        fighter = own
    ctx.rights.require_control(fighter)
    return fighter


def group(ctx: SharedCommandContext, fight: AnyFight, words: Sequence[Word]) -> list[AnyFighter]:
    """Fighters by name; or a side; or with "Ork" or "Orks", all from Ork 1 to Ork 9."""
    seen, text = ctx.fighters.visible(fight), join_words(words).text if words else ""
    if text and not any(fold(each.name) == fold(text) for each in seen):
        side = side_named(fight, text)
        members = [each for each in seen if each.side == side] or [
            each for each in seen if _is_one_of(each, text)
        ]
        if members:
            return members
    return take_names(ctx, fight, words)


def _is_one_of(fighter: AnyFighter, group_name: str) -> bool:
    stem = fold(split_number(fighter.name)[0])
    return stem in map(fold, (group_name, *singulars(group_name)))


@dataclass(frozen=True, slots=True)
class Spot:
    cell: Cell
    fighter: AnyFighter | None = None

    def is_seen_by(self, viewer: Viewer) -> bool:
        return self.fighter is None or self.fighter.visible_to.includes(viewer)

    def token_on(self, board: Board) -> Token:
        """The fighter's token, or one that stands for the bare cell."""
        return board.tokens[self.fighter.id] if self.fighter else Token(self.cell)

    def worded(self) -> Value:
        return say("map.who_at", who=self.fighter, cell=self.cell) if self.fighter else self.cell


def names_cell(ctx: SharedCommandContext, fight: AnyFight, word: Word) -> bool:
    """`o3` is a cell if the map has it, and else Ork 3. A fighter's exact name comes first."""
    cell = Cell.parse(word.text)
    if cell is None or word.quoted or fold(word.text) in map(fold, ctx.fighters.names()):
        return False
    return cell in board_of(fight) or not is_fighter(ctx, fight, word)


def read_spots(ctx: SharedCommandContext, fight: AnyFight, words: Sequence[Word]) -> list[Spot]:
    """Cells and fighters in any mix, then those of `ziel:`."""
    board, spots, words = board_of(fight), [], without_fillers(ctx, words)
    while words:
        if names_cell(ctx, fight, words[0]):
            spots.append(Spot(read_cell(board, words[0])))
            words = words[1:]
        else:
            fighters, words = take_name(ctx, fight, words)
            spots += [Spot(cell_of(board, each), each) for each in fighters]
    return spots + [Spot(cell_of(board, each), each) for each in take_names(ctx, fight, ())]
