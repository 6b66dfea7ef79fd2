"""All that DSA 4.1 offers."""

from bot.framework import Plugin
from bot.rulesets.dsa import figures, light
from bot.rulesets.dsa.body import health, injury, wounds
from bot.rulesets.dsa.commands import (
    breakage,
    checks,
    chores,
    footwork,
    initiative,
    magic,
    melee,
    opponents,
    ranged,
    scene,
    willpower,
)
from bot.rulesets.dsa.commands import damage as commands_damage
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.melee import (
    circumstances,
    crowd,
    deciding,
    defence,
    fumbles,
    manoeuvres,
    movement,
)
from bot.rulesets.dsa.melee import damage as melee_damage
from bot.rulesets.dsa.ranged import shooting
from bot.rulesets.dsa.rules import RULES
from bot.rulesets.dsa.sheet import gear, values

PLUGIN = Plugin(
    game=GAME,
    rules=RULES,
    commands=[
        breakage.test_breakage,
        checks.roll_check,
        chores.handle_weapon,
        chores.act,
        commands_damage.deal_damage,
        initiative.roll_initiative,
        initiative.orient,
        initiative.give_orders,
        initiative.convert,
        melee.strike,
        melee.parry,
        melee.dodge,
        melee.take_the_hit,
        melee.name_the_victim,
        melee.strike_in_passing,
        footwork.take_position,
        footwork.rise,
        footwork.pick_up,
        footwork.drop_prone,
        footwork.set_distance,
        footwork.step,
        footwork.run,
        magic.cast_spell,
        opponents.play_opponents,
        ranged.shoot,
        scene.set_light,
        scene.rest,
        willpower.hold_on,
    ],
    settings=[
        values.BE_ROUNDS_UP,
        wounds.USES_ZONES,
        wounds.LOW_TRACKS,
        health.BLEEDING,
        injury.IGNORING,
        light.FOG_ADDS,
        crowd.COUNTS_TARGET,
        crowd.HINDERS_OUTSIDER,
        crowd.HOUSE_MISSILES,
        circumstances.OUTNUMBERED_SUFFER,
        movement.HEX_SIZE,
        manoeuvres.SPEED_ROUNDING,
        deciding.HALVING,
        melee_damage.DOUBLES_ALL,
        initiative.TACTICS_EACH,
        defence.SPELL_TESTS,
        magic.FAILURE_COSTS,
        scene.REST_DICE,
        scene.REST_BONUS,
    ],
    tables=[
        figures.FIGURES,
        gear.WEAPONS,
        gear.MISSILES,
        gear.SHIELDS,
        gear.ARMOUR,
        gear.STYLES,
        wounds.ZONES,
        light.LAMPS,
        fumbles.FUMBLES,
        shooting.FUMBLES,
    ],
)
