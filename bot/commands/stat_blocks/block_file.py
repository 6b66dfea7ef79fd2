"""A text file of stat blocks, for `/char import`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any

from bot.arguments.kinds import LONGEST_NAME
from bot.combat.block_text import Scanned
from bot.combat.game import AnyGame
from bot.combat.importers import Imported, Upload
from bot.commands.limits import MOST_SHEETS
from bot.commands.stat_blocks.pasted import game_of_block
from bot.commands.wording import say
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import Refusal, Value

LARGEST_FILE = 1024 * 1024
#: How files begin that hold text, but not as plain text.
_DOCUMENTS = (b"%PDF", b"PK\x03\x04", b"{\\rtf", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True)
class BlockFile:
    game: str
    #: Without its ending. It names a block that has no name.
    name: str
    blocks: list[Scanned]


def read_block_file(games: Iterable[AnyGame], upload: Upload) -> BlockFile | None:
    if upload.data.startswith(_DOCUMENTS):
        raise Refusal(say("block.document", name=upload.name))
    if len(upload.data) > LARGEST_FILE:
        return None
    text = upload.unfenced_text
    if (game := game_of_block(games, text)) is None:
        return None
    assert game.sheet.blocks
    if len(blocks := game.sheet.blocks.blocks_in(text)) > MOST_SHEETS:
        raise Refusal(say("limit.owned", most=MOST_SHEETS))
    return BlockFile(game.id, PurePath(upload.name).stem, blocks)


def opponents_of(
    ctx: SharedCommandContext, file: BlockFile
) -> tuple[list[Imported[Any]], list[Value]]:
    """Every grade of every block, and why any block was left out."""
    reader = ctx.registry.games[file.game].sheet.blocks
    assert reader
    opponents, reasons = [], list[tuple[int, Value]]()
    for number, block in enumerate(file.blocks, 1):
        try:
            grades = reader.read(ctx.rules, block)
        except Refusal as refusal:
            reasons.append((number, refusal.reason))
            continue
        for grade, opponent in grades:
            name, ending = opponent.name or file.name, f" ({grade[:20]})" if grade else ""
            opponents.append(replace(opponent, name=name[: LONGEST_NAME - len(ending)] + ending))
    if not opponents:
        raise Refusal(reasons[0][1])
    return opponents, [say("block.left_out", number=n, reason=reason) for n, reason in reasons]
