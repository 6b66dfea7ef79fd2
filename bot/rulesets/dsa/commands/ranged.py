"""`/fk`."""

from bot.framework import CommandContext, command
from bot.rulesets.dsa.arguments import ShotArgs
from bot.rulesets.dsa.commands.context import (
    aimed_situation,
    asking_of,
    choices_of,
    playing,
    suggesting,
    weapon_names,
)
from bot.rulesets.dsa.ranged.apply import apply_shot
from bot.rulesets.dsa.ranged.prepare import Shot, prepare_shot


def _prepare(ctx: CommandContext, args: ShotArgs) -> Shot:
    return prepare_shot(ctx, aimed_situation(ctx), args)


@command(
    "fk", ShotArgs, prepare=_prepare, reserved_words=choices_of(ShotArgs), weapons=weapon_names
)
def shoot(ctx: CommandContext, args: ShotArgs) -> None:
    shot = _prepare(ctx, args)
    with playing(ctx, shot.attack.situation):
        apply_shot(ctx, shot, args, asking_of(ctx))


shoot.suggests(suggesting(lambda own: (each.name for each in own.stats.missiles), "waffe:"))
