"""Telling the table when fighters and their sheets are brought in step."""

from bot.combat.fight import AnyFighter
from bot.combat.game import AnyGame
from bot.commands.wording import say
from bot.framework import CommandContext


def release(ctx: CommandContext, game: AnyGame, fighter: AnyFighter) -> bool:
    """Write a leaving fighter back, and say whether there was a sheet to take it."""
    ctx.sheet_sync.release(game, fighter)
    if fighter.sheet and ctx.sheet_sync.own_sheet(game, fighter) is None:
        ctx.report.warn(say("fight.sheet_gone", who=fighter))
    return bool(ctx.sheet_sync.sheets_of(game, fighter))
