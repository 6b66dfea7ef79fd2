"""All that Tiriel offers."""

from bot.framework import Plugin
from bot.rulesets.tiriel import (
    attack,
    defend,
    exchange,
    harm,
    pace,
    position,
    round_commands,
    rounds,
)
from bot.rulesets.tiriel.game import GAME
from bot.rulesets.tiriel.rules import RULES

PLUGIN = Plugin(
    game=GAME,
    rules=RULES,
    commands=[
        attack.attack,
        defend.defend,
        round_commands.aim,
        round_commands.move,
        round_commands.dexterity,
        round_commands.critical,
    ],
    settings=[
        exchange.TO_HIT,
        exchange.TIE_DEFENDS,
        harm.LIGHT_HIT_COSTS_AP,
        harm.ARMOUR_SAVES_AP,
        pace.HASTE_TO_THE_END,
        position.DEAD_SQUARE_COUNT,
        position.REAR_BONUS,
        position.FREE_TURNING,
        rounds.DEXTERITY_DICE,
    ],
)
