"""As a turn begins, fighters get what has happened to their sheets."""

from bot.combat.fight import AnyFight
from bot.combat.game import AnyGame
from bot.combat.health import health_of, status_of
from bot.framework.context import CommandContext
from bot.framework.wording import say


def catch_up(ctx: CommandContext, game: AnyGame, fight: AnyFight) -> None:
    """Give each fighter what has happened to its sheet in a pause or in another channel."""
    for fighter in fight.fighters:
        if ctx.sheet_sync.catch_up(game, fighter):
            health = health_of(fighter, status_of(game, ctx.rules, fighter))
            ctx.report.result(say("caught_up", who=fighter, health=health))
