"""All that Pathfinder offers."""

from bot.framework import Plugin
from bot.rulesets.pathfinder import attack, attack_roll, care, checks, health
from bot.rulesets.pathfinder.game import GAME
from bot.rulesets.pathfinder.rules import RULES

PLUGIN = Plugin(
    game=GAME,
    rules=RULES,
    commands=[
        attack.attack,
        attack.full_attack,
        checks.save,
        checks.check,
        checks.roll_initiative,
        care.heal,
        care.stabilise,
        care.roll_dying,
        care.strain,
    ],
    settings=[health.USUAL_CONSTITUTION, health.STOP_FOR_ALL, attack_roll.NEW_DIE],
)
