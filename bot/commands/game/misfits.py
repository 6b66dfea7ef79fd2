"""Saying what of a sheet no longer fits its game, whose file has changed or gone."""

from collections.abc import Sequence
from typing import Any

from bot.combat.game import AnyGame
from bot.commands.wording import say
from bot.framework import CommandContext
from bot.framework.missing_game import is_missing, why_missing
from bot.wording import Joined, Value

MOST_MISFITS = 10


def misfits_of(ctx: CommandContext, game: AnyGame, stats: Any) -> Sequence[Value]:
    file, files = ctx.games.file_of(game), ctx.games.known.files
    return files.misfits(file.definition, stats) if file and files else ()


def first_of(misfits: Sequence[Value], most: int) -> Value:
    return Joined((*misfits[:most], "…" if len(misfits) > most else ""))


def warn_of_misfits(ctx: CommandContext, game: AnyGame, stats: Any) -> None:
    if is_missing(game):
        ctx.report.warn(why_missing(game.id))
    elif found := misfits_of(ctx, game, stats):
        ctx.report.warn(say("game.misfits", what=first_of(found, MOST_MISFITS)))
