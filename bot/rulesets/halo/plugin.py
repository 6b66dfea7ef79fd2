"""All that Halo offers."""

from bot.framework import Plugin
from bot.rulesets.halo import (
    accept,
    actions,
    clock,
    creation,
    figures,
    game,
    hit_roll,
    positions,
    shoot,
    shot_plan,
    skill,
    treatment,
)
from bot.rulesets.halo.game import GAME
from bot.rulesets.halo.rules import RULES

PLUGIN = Plugin(
    game=GAME,
    rules=RULES,
    commands=[
        accept.accept,
        actions.roll_attribute,
        actions.move,
        actions.cover,
        actions.stop,
        shoot.shoot,
        skill.use_skill,
    ],
    settings=[
        creation.IS_STRICT,
        treatment.SMALL_KIT,
        treatment.LARGE_KIT,
        treatment.REVIVED_HEALTH,
        treatment.REVIVES_ZERO,
        clock.RECHARGE,
        positions.SQUARE,
        game.INITIATIVE_DICE,
        hit_roll.ALIENS_PENALISED,
        shot_plan.BLAST_RADIUS,
        skill.MELEE_MEETS_ARMOR,
    ],
    tables=[figures.KINDS, figures.SKILLS, figures.WEAPONS],
)
