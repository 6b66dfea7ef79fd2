"""All that MechWarrior offers."""

from bot.framework import Plugin
from bot.rulesets.mechwarrior import computed, figures, weapons
from bot.rulesets.mechwarrior.aliases import ALIASES
from bot.rulesets.mechwarrior.attacks import (
    damage_rolls,
    hit_quality,
    malfunctions,
    overload,
    ranges,
    shot_modifiers,
    targeting,
)
from bot.rulesets.mechwarrior.commands.people import (
    arms,
    brawl,
    campaign,
    health,
    poisons,
    skill_checks,
)
from bot.rulesets.mechwarrior.commands.units import (
    damage_tables,
    explosions,
    fire,
    flight,
    maintenance,
    move,
    other_attacks,
    pilot,
    risky_moves,
    settle,
    sheet,
    toggle,
)
from bot.rulesets.mechwarrior.commands.units.heat import book_heat
from bot.rulesets.mechwarrior.damage import (
    aircraft,
    blasts,
    criticals,
    heat,
    injuries,
    vehicle_hits,
    vehicles,
    volleys,
)
from bot.rulesets.mechwarrior.game import GAME
from bot.rulesets.mechwarrior.movement import hazards, piloting
from bot.rulesets.mechwarrior.rules import RULES
from bot.rulesets.mechwarrior.sheets import completion, megamek_names

PLUGIN = Plugin(
    game=GAME,
    aliases=ALIASES,
    check=skill_checks.roll_check,
    plus_is_harder=True,
    rules=RULES,
    commands=[
        # Units: attacks
        other_attacks.bomb,
        flight.threshold,
        fire.fire,
        other_attacks.infantry,
        other_attacks.melee,
        toggle.toggle,
        # Units: damage and heat
        damage_tables.critical,
        damage_tables.motive,
        explosions.blast,
        explosions.destruct,
        book_heat,
        # Units: movement
        flight.fly,
        move.move,
        pilot.pilot,
        risky_moves.crawl,
        risky_moves.climb,
        risky_moves.drop,
        # People: fights on foot
        health.damage,
        health.knockout,
        health.rest,
        arms.show_ranges,
        arms.attack,
        brawl.melee,
        brawl.defend,
        # People: the campaign, and skill checks
        campaign.learn,
        campaign.edge,
        campaign.award,
        campaign.administer,
        poisons.poison,
        skill_checks.roll_check,
        skill_checks.lie,
        skill_checks.lend_tactics,
        # Open rolls, and record sheets
        settle.settle,
        sheet.sheet,
        maintenance.seat,
        maintenance.repair,
        maintenance.reload,
    ],
    settings=[
        computed.TO_HIT,
        computed.BASE_TN,
        computed.WOUNDS_COUNT,
        figures.TW_FACTOR,
        injuries.KNOCKOUT_TN,
        injuries.LASTING_BY_COUNT,
        criticals.AS_WRITTEN,
        volleys.AIM_HOLDS_FOR_ALL,
        piloting.PILOTING_TN,
        heat.HEAT_SCALE,
        figures.HEX_METRES,
        ranges.RANGE_FACTOR,
        ranges.RANGE_MODIFIERS,
        targeting.LEG_AIM,
        targeting.LOOSE_MODIFIER,
        overload.MECH_DICE_EXPLODE,
        overload.EXPLOSION_WITH_EXTRA,
        damage_rolls.INFANTRY_DIRECT_HITS,
        malfunctions.LUCK_TN,
        shot_modifiers.WEAPON_MODIFIERS,
        brawl.COBRA_HELPS,
    ],
    tables=[
        figures.FIGURES,
        figures.BATTLE_FIGURES,
        hit_quality.CLUSTERS,
        injuries.WOUNDS,
        weapons.WEAPONS,
        criticals.CRITICALS,
        completion.STRUCTURE,
        aircraft.AIR_LOCATIONS,
        volleys.LOCATIONS,
        blasts.BLASTS,
        vehicles.MOTIVE,
        vehicle_hits.VEHICLE_LOCATIONS,
        vehicle_hits.VEHICLE_CRITICALS,
        heat.HEAT,
        heat.PILOT_HEAT_DICE,
        megamek_names.MEGAMEK_NAMES,
        damage_rolls.INFANTRY_DAMAGE,
        hazards.BY_HEXES,
        arms.ARMS,
        poisons.POISON_PRICES,
    ],
)
