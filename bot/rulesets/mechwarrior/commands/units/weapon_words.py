"""The words of weapons and groups, for telling them from targets and for suggestions."""

from collections.abc import Iterator
from contextlib import suppress

from bot.framework import CommandContext
from bot.rulesets.mechwarrior.attacks.loadout import EVERYTHING, mounted
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.state import Unit
from bot.rulesets.mechwarrior.weapons import WEAPONS
from bot.wording import Refusal
from grammar.command import quote


def own_words(ctx: CommandContext) -> Iterator[str]:
    """What a bare word means before it can mean a target."""
    yield from EVERYTHING
    for weapon in ctx.rules.rows(WEAPONS):
        yield from weapon.names
        if not weapon.rare:  # "Sniper" and "Thunderbolt" are more likely somebody's name.
            yield from (word for name in weapon.names for word in name.split())
    if fight := ctx.fight.running(GAME):
        yield from (
            group for each in ctx.fighters.visible(fight) for group in each.stats.unit.groups
        )


def suggestions(ctx: CommandContext) -> Iterator[str]:
    unit = Unit()
    with suppress(Refusal):
        unit = actor.stats.unit if (actor := ctx.fighters.actor(GAME)) else unit
    usable = [weapon for weapon, mount in mounted(ctx.rules, unit) if anatomy.works(unit, mount)]
    yield from unit.groups
    names = (ctx.plain(weapon) for weapon in usable or ctx.rules.rows(WEAPONS))
    yield from (quote(name.replace(" ", "-")) for name in dict.fromkeys(names))
