"""`/map place` and `/map remove`."""

from collections.abc import Iterator, Sequence
from itertools import tee

from bot.arguments import Arguments, Number, option, words
from bot.combat import grid, movement
from bot.combat.board import Board, Cell, Direction, Token
from bot.combat.fight import HEROES, OPPONENTS, AnyFight, AnyFighter
from bot.combat.game import AnyGame
from bot.combat.grid import LARGEST_TOKEN
from bot.commands.fight.names import fighter_names
from bot.commands.map import places
from bot.commands.wording import say
from bot.framework import Role, command
from bot.framework.running import bind_arguments
from bot.framework.shared_command_context import SharedCommandContext
from bot.views.tracker import side_name
from bot.wording import Refusal, commas
from grammar.command import quote


class Placing(Arguments):
    who_and_where = words("wer+wohin who+where", help="map_place")
    size = option("größe size", Number(1, LARGEST_TOKEN), help="map_token_size")


class Removing(Arguments):
    fighters = words("wer who")


@command("map place", Placing, fixable=False)
def place(ctx: SharedCommandContext, args: Placing) -> None:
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
    tokens = [_new_token(game, board, each, start, facing, args.size) for each in fighters]
    if len(fighters) == 1 and start == end:
        check_free(ctx, game, fight, fighters[0], tokens[0])
    else:
        tokens = list(_spread_out(ctx, game, fight, fighters, tokens, end))
    if len(tokens) < len(fighters):
        raise Refusal(say("map.no_room", free=len(tokens), needed=len(fighters)), typed[-1])
    board.tokens |= {fighter.id: token for fighter, token in zip(fighters, tokens, strict=True)}
    _report_placed(ctx, fighters, [token.cell for token in tokens], facing)
    if (largest := max(token.size for token in tokens)) > 1:
        cells = len(grid.footprint(board.shape, start, largest))
        ctx.report.add(say(f"map.large.{board.shape}", size=largest, cells=cells))
        ctx.report.fact(size=largest)


def _new_token(
    game: AnyGame,
    board: Board,
    fighter: AnyFighter,
    cell: Cell,
    facing: Direction | None,
    size: int | None,
) -> Token:
    """What is not typed stays as it was; a first token has the size that the game gives."""
    usual_size = min(game.map.size(fighter.stats), LARGEST_TOKEN)
    earlier = board.tokens.get(fighter.id, Token(cell, size=usual_size))
    return Token(cell, facing or earlier.facing, size or earlier.size)


def _report_placed(
    ctx: SharedCommandContext,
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


def _spread_out(
    ctx: SharedCommandContext,
    game: AnyGame,
    fight: AnyFight,
    fighters: list[AnyFighter],
    tokens: Sequence[Token],
    end: Cell,
) -> Iterator[Token]:
    """Each token that finds a place, from the cell where they all are now.

    They fill the range up to `end` in order, or else gather on that cell's side of any wall.
    """
    board, start = movement.board_of(fight), tokens[0].cell
    others = [each for each in ctx.fighters.visible(fight) if each not in fighters]
    taken = set(movement.standing(game, ctx.rules, board, others))

    def fits(token: Token) -> bool:
        is_free = board.holds(token) and taken.isdisjoint(board.footprint(token))
        return is_free and not board.wall_under(token)

    around = (way.cells[-1] for way in board.ground().ways(start))
    # A cell that is no good for one token is no good for the next of that size.
    sizes = {token.size for token in tokens}
    cells = tee(around if start == end else places.block(start, end), len(sizes))
    untried = dict(zip(sizes, cells, strict=True))
    for token in tokens:
        if placed := next(filter(fits, map(token.at, untried[token.size])), None):
            taken.update(board.footprint(placed))
            yield placed


def check_free(
    ctx: SharedCommandContext, game: AnyGame, fight: AnyFight, mover: AnyFighter, token: Token
) -> None:
    """Refuse a place where the token does not fit.

    Whom the speaker cannot see is not in the way, since a refusal would betray them.
    """
    board = movement.board_of(fight)
    if not board.holds(token):
        raise Refusal(say(f"map.sticks_out.{board.shape}", who=mover, cell=token.cell))
    if wall := board.wall_under(token):
        ctx.forbid(say("map.is_wall", cell=wall))
    others = [each for each in ctx.fighters.visible(fight) if each is not mover]
    taken = movement.standing(game, ctx.rules, board, others)
    if cell := next((cell for cell in board.footprint(token) if cell in taken), None):
        other = taken[cell]
        ctx.forbid(say("map.occupied", cell=cell, who=other), audience=other.visible_to)


@place.suggests
def _fighters_and_sides(ctx: SharedCommandContext) -> Iterator[str]:
    _, fight, board = places.open_map(ctx)
    own = [each for each in ctx.fighters.visible(fight) if ctx.rights.controls(each)]
    if any(Cell.parse(word.text) for word in bind_arguments(ctx, place, [ctx.text]).who_and_where):
        yield from places.direction_names(ctx)
    elif not ctx.text.strip():
        own.sort(key=lambda each: each.id in board.tokens)
        yield from (quote(each.name) for each in own)
        for side in dict.fromkeys(each.side for each in own if ctx.rights.is_gm):
            yield quote(ctx.plain(side_name(side)) if side in (HEROES, OPPONENTS) else side)


@command("map remove", Removing, role=Role.FIGHT_GM, private=True, fixable=False)
def remove(ctx: SharedCommandContext, args: Removing) -> None:
    _, fight, board = places.open_map(ctx)
    leavers = [each for each in places.group(ctx, fight, args.fighters) if each.id in board.tokens]
    if not leavers:
        raise Refusal(say("map.remove_whom"))
    for fighter in leavers:
        board.remove(fighter.id)
    ctx.report.lead(say("map.removed", who=commas(leavers)))


remove.suggests(fighter_names)
