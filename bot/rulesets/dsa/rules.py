"""The house rules of DSA 4.1.

Decided: in the function named beside each. Search for the constant to see where it is switched
and cited. Worded: in `wording/rules.*.toml`, under its number. Tested: search
`tests/rulesets/dsa/` for its number.
"""

from bot.combat.rules import RuleList
from bot.rulesets.dsa.wording import say

RULES = RuleList(say)

HEX_DISTANCES = RULES.add("DSA-01")  # melee.distance.between
NO_BONUS_FOR_NUMBERS = RULES.add("DSA-02", switch=True)  # attack.prepare._target_modifiers
DISTANCE_PER_PAIR = RULES.add("DSA-03")  # melee.distance.between
DODGE_JUMP = RULES.add("DSA-04", switch=True)  # melee.movement.jump
DODGE_IN_PLACE = RULES.add("DSA-05")  # defence.apply._after_dodge
CROWD_HINDERS = RULES.add("DSA-06", switch=True)  # melee.crowd.crowd_of
STRAY_HITS = RULES.add("DSA-07", switch=True)  # attack.decide.decide_attack
CRITICAL_HIT = RULES.add("DSA-08")  # melee.damage.decide_damage
LUCKY_HIT = RULES.add("DSA-09", switch=True)  # melee.damage.decide_damage
GOOD_HIT = RULES.add("DSA-10", switch=True)  # attack.decide._quality
FREE_FEINT = RULES.add("DSA-11", switch=True)  # attack.decide._quality
PASSING_TRIGGERS = RULES.add("DSA-12", switch=True)  # melee.openings.provoke_by_length
MOVING_TARGET = RULES.add("DSA-13", switch=True)  # attack.manoeuvres.passing_modifiers
TWO_SHORT_ACTIONS = RULES.add("DSA-14", switch=True)  # melee.openings.spend_short_action
ENDURANCE_ON_DEMAND = RULES.add("DSA-15", switch=True)  # body.health.counts_endurance
THROWN_WEAPONS_BREAK = RULES.add("DSA-16", switch=True)  # ranged.apply._test_thrown
RANGED_ANNOUNCEMENT = RULES.add("DSA-17", switch=True)  # ranged.prepare._announced_tp
MORE_BREAKAGE_TESTS = RULES.add("DSA-18", switch=True)  # melee.breakage.tests_due
UNBREAKABLE = RULES.add("DSA-19", switch=True)  # melee.breakage.who_tests
POSITION_CLEARS = RULES.add("DSA-20", switch=True)  # commands.moving.take_position
SHIELD_AT_DISTANCE = RULES.add("DSA-21", switch=True)  # defence.prepare._reach_counts
SHIELD_BURDEN = RULES.add("DSA-22", switch=True)  # sheet.values.shield_be
SPELL_SHIELD = RULES.add("DSA-23", switch=True)  # defence.apply._absorb_spell
IMPROVED_SHIELD = RULES.add("DSA-24", switch=True)  # sheet.values.weapon_value
FREE_EXTRA_ACTION = RULES.add("DSA-25", switch=True)  # rounds.budget.spend_extra
ANY_WEAPON_CONVERTS = RULES.add("DSA-26", switch=True)  # rounds.budget.convert
IMPROVED_ARMOUR = RULES.add("DSA-27")  # sheet.values.armour_be
LOWER_BE_LIMIT = RULES.add("DSA-28", switch=True)  # sheet.values.is_encumbered
GETTING_UP = RULES.add("DSA-29", switch=True)  # commands.moving.rise
PICKING_UP = RULES.add("DSA-30", switch=True)  # commands.moving.pick_up
SLOW_WAKING = RULES.add("DSA-31", switch=True)  # body.health.follow_life
INCAPACITY = RULES.add("DSA-32")  # body.health.vigour
CRAMPED_SWAP = RULES.add("DSA-33", switch=True)  # melee.circumstances.weapon_modifiers
NO_CRITICAL_WOUND = RULES.add("DSA-34", switch=True)  # body.injury.suffer
ONE_CONFIRMATION = RULES.add("DSA-35")  # rolls.roll_d20
DOUBLE_ONE = RULES.add("DSA-36")  # rolls.report_d20
HALVE_LAST = RULES.add("DSA-37", switch=True)  # defence.decide.under_pressure
RANGED_FUMBLES = RULES.add("DSA-38", switch=True)  # ranged.prepare.prepare_shot
BASE_INITIATIVE = RULES.add("DSA-39")  # sheet.values.ini_base
INITIATIVE_FORMULA = RULES.add("DSA-40")  # rounds.initiative.current
WOUNDS_SLOW = RULES.add("DSA-41")  # rounds.initiative._parts
DROPPING_PRONE = RULES.add("DSA-42", switch=True)  # commands.moving.drop_prone
DODGING_SLOWS = RULES.add("DSA-43")  # defence.apply._after_dodge
OTHER_INI_CHANGES = RULES.add("DSA-44")  # melee.fumbles.report_result
PASSING_SLOWS = RULES.add("DSA-45")  # melee.hits._after_damage
KNOCKED_DOWN = RULES.add("DSA-46", switch=True)  # melee.hits._topple
SWEEP_SLOWS = RULES.add("DSA-47")  # melee.hits._after_damage
ORIENTING = RULES.add("DSA-48")  # rounds.initiative.orient
TACTICS = RULES.add("DSA-49")  # commands.initiative.give_orders
DECLARATIONS = RULES.add("DSA-50")  # rounds.phases.begin_round
SHARED_PHASE = RULES.add("DSA-51")  # rounds.phases.slots
LOW_INITIATIVE = RULES.add("DSA-52", switch=True)  # rounds.budget.allowance
FREE_ACTION_TIMING = RULES.add("DSA-53")  # rounds.budget.spend_free
FOLLOW_STEP = RULES.add("DSA-54", switch=True)  # melee.movement.follow
FREE_STEP = RULES.add("DSA-55", switch=True)  # melee.movement.step
DODGE_OPENS = RULES.add("DSA-56", switch=True)  # melee.movement.jump
CHAIN_REACTIONS = RULES.add("DSA-57")  # melee.movement.follow
APPROACH = RULES.add("DSA-58", switch=True)  # melee.movement.free_approach
DARKNESS_SCALE = RULES.add("DSA-59")  # light.darkness
LIGHT_AND_FOG = RULES.add("DSA-60")  # light.darkness
STRONGEST_LIGHT = RULES.add("DSA-61")  # commands.lighting.set_light
DARK_SIGHT = RULES.add("DSA-62", switch=True)  # light.as_seen
DARKNESS_PENALTIES = RULES.add("DSA-63", switch=True)  # light.penalty
LIGHT_RADIUS = RULES.add("DSA-64")  # light._lighting_at_target
CLOSE_LOOK = RULES.add("DSA-65")  # commands.lighting._report_layers
BRIGHTER_LAMPS = RULES.add("DSA-66", switch=True)  # light.Lamp.brightness
FLIM_FLAM = RULES.add("DSA-67")  # commands.lighting._lights
