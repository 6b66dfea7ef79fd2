"""Telling the table when fighters and their sheets are brought in step."""

from bot.combat.fight import AnyFight, AnyFighter
from bot.combat.game import AnyGame
from bot.combat.health import health_of, status_of
from bot.commands.wording import say
from bot.framework import CommandContext


def catch_up(ctx: CommandContext, game: AnyGame, fight: AnyFight) -> None:
    """Give each fighter what has happened to its sheet in a pause or in another channel."""
    for fighter in fight.fighters:
        if ctx.sheet_sync.catch_up(game, fighter):
            health = health_of(fighter, status_of(game, ctx.rules, fighter))
            ctx.report.add(say("fight.caught_up", who=fighter, health=health))


def release(ctx: CommandContext, game: AnyGame, fighter: AnyFighter) -> bool:
    """Write a leaving fighter back, and say whether there was a sheet to take it."""
    ctx.sheet_sync.release(game, fighter)
    if fighter.sheet and ctx.sheet_sync.own_sheet(game, fighter) is None:
        ctx.report.warn(say("fight.sheet_gone", who=fighter))
    return bool(ctx.sheet_sync.sheets_of(game, fighter))
