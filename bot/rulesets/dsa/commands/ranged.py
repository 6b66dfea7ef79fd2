"""`/fk`."""

from bot.calls import Call, Forecast
from bot.rulesets.dsa.book import book
from bot.rulesets.dsa.commands.context import aimed, choices_of, played, suggesting
from bot.rulesets.dsa.commands.melee import attack_forecast
from bot.rulesets.dsa.ranged import aiming, shooting


@book.command("fk", aiming.Shooting, bare_targets_beside=choices_of(aiming.Shooting))
def shoot(call: Call, args: aiming.Shooting) -> None:
    with played(call, at := aimed(call)):
        shooting.shoot(call, at, args)


@shoot.odds
def _shot_odds(call: Call, args: aiming.Shooting) -> Forecast:
    at = aimed(call)
    return attack_forecast(call, at, aiming.prepare(call, at, args).plan)


shoot.suggests(suggesting(lambda own: (each.name for each in own.stats.missiles), "waffe:"))
