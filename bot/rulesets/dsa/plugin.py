"""All that DSA 4.1 offers."""

from bot.framework import Plugin
from bot.rulesets.dsa import figures, light
from bot.rulesets.dsa.aliases import ALIASES
from bot.rulesets.dsa.attack import manoeuvres
from bot.rulesets.dsa.body import health, injury, wounds
from bot.rulesets.dsa.commands import (
    breakage,
    checks,
    exchange,
    handling,
    initiative,
    lighting,
    magic,
    medicine,
    moving,
    pages,
    rest,
    spellbook,
    tp,
    willpower,
)
from bot.rulesets.dsa.defence.apply import SPELL_TESTS
from bot.rulesets.dsa.defence.decide import HALVING
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.magic.book import SPELLS
from bot.rulesets.dsa.magic.outcome import FAILURE_COSTS
from bot.rulesets.dsa.melee import circumstances, crowd, damage, fumbles, movement
from bot.rulesets.dsa.melee.breakage import COUNTS_SITUATION
from bot.rulesets.dsa.ranged.apply import MISSILE_FUMBLES
from bot.rulesets.dsa.rounds.initiative import WOUNDS_BEFORE_HASTE
from bot.rulesets.dsa.rules import RULES
from bot.rulesets.dsa.sheet import gear, values

PLUGIN = Plugin(
    game=GAME,
    aliases=ALIASES,
    check=checks.roll_check,
    pages=pages.pages_of,
    plus_is_harder=True,
    rules=RULES,
    commands=[
        # Attack and defence
        exchange.attack,
        exchange.parry,
        exchange.dodge,
        exchange.take_the_hit,
        exchange.name_the_victim,
        exchange.strike_in_passing,
        exchange.shoot,
        tp.deal_damage,
        breakage.test_breakage,
        # Checks
        checks.roll_check,
        magic.cast_spell,
        spellbook.describe_spell,
        willpower.hold_on,
        medicine.treat,
        # The round
        initiative.roll_initiative,
        initiative.orient,
        initiative.give_orders,
        initiative.convert,
        initiative.play_opponents,
        # Other actions
        handling.handle_weapon,
        handling.act,
        moving.take_position,
        moving.rise,
        moving.pick_up,
        moving.drop_prone,
        moving.set_distance,
        moving.step,
        moving.run,
        # For everyone at once
        lighting.set_light,
        rest.rest,
    ],
    settings=[
        # The body
        values.BE_ROUNDS_UP,
        wounds.USES_ZONES,
        wounds.LOW_TRACKS,
        health.BLEEDING,
        injury.IGNORING,
        # The ground
        light.FOG_ADDS,
        light.SIGHT_AT_NIGHT,
        crowd.COUNTS_TARGET,
        crowd.HINDERS_OUTSIDER,
        crowd.HOUSE_MISSILES,
        circumstances.OUTNUMBERED_SUFFER,
        movement.HEX_SIZE,
        # Attack and defence
        manoeuvres.SPEED_ROUNDING,
        HALVING,
        damage.DOUBLES_ALL,
        initiative.TACTICS_EACH,
        WOUNDS_BEFORE_HASTE,
        COUNTS_SITUATION,
        # Magic and rest
        SPELL_TESTS,
        FAILURE_COSTS,
        rest.REST_DICE,
        rest.REST_BONUS,
        rest.WOUND_CHECK,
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
        SPELLS,
        fumbles.FUMBLES,
        MISSILE_FUMBLES,
    ],
)
