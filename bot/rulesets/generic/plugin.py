"""All that the plain tracker offers."""

from bot.framework import Plugin
from bot.rulesets.generic import game
from bot.rulesets.generic.game import GAME

PLUGIN = Plugin(
    game=GAME,
    settings=[game.INITIATIVE_DICE],
)
