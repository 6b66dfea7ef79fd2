"""`/fk`."""

from typing import Any

from bot.combat.checks import Check
from bot.framework import CommandContext, command
from bot.rulesets.dsa.commands.context import aimed, choices_of, played, suggesting
from bot.rulesets.dsa.commands.melee import attack_forecast
from bot.rulesets.dsa.ranged import aiming, shooting


@command("fk", aiming.Shooting, reserved_words=choices_of(aiming.Shooting))
def shoot(ctx: CommandContext, args: aiming.Shooting) -> None:
    with played(ctx, at := aimed(ctx)):
        shooting.shoot(ctx, at, args)


@shoot.odds
def _shot_odds(ctx: CommandContext, args: aiming.Shooting) -> Check[Any]:
    at = aimed(ctx)
    return attack_forecast(ctx, at, aiming.prepare(ctx, at, args).plan)


shoot.suggests(suggesting(lambda own: (each.name for each in own.stats.missiles), "waffe:"))
