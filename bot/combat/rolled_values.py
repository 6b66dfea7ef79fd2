"""Rolling one of a fighter's values from dice that were typed for it."""

from bot.arguments import fold
from bot.combat.checks import about
from bot.combat.context import RuleContext
from bot.combat.fight import AnyFighter
from bot.combat.game import AnyGame
from bot.combat.wording import say
from bot.dice import parse_value, roll


def roll_value(ctx: RuleContext, game: AnyGame, fighter: AnyFighter, name: str, dice: str) -> int:
    """Roll `dice` for a value, and report it to those who may see the fighter's numbers."""
    purpose, half_up = f"{fold(name)} {fighter.id}", game.rounds_half_up
    rolled = roll(parse_value(dice), ctx.dice_of(fighter), purpose=purpose, half_up=half_up)
    line = say("rolled_value", name=name.upper(), dice=rolled.workings)
    ctx.report.working(about(fighter, line), audience=fighter.stats_visible_to)
    return rolled.total
