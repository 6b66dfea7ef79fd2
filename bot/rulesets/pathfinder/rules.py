"""The house rules of Pathfinder. Search for a name to find where that rule is decided."""

from bot.combat.rules import RuleList
from bot.rulesets.pathfinder.wording import say

RULES = RuleList(say)

DISABLED_BAND = RULES.add("PF-01", switch=True)
DYING_BELOW_BAND = RULES.add("PF-02", switch=DISABLED_BAND)
STRAIN_COSTS_HP = RULES.add("PF-03")
STOP_AT_ZERO = RULES.add("PF-04", switch=True)
NO_STOP_AT_ZERO = RULES.add("PF-05")
SHOT_INTO_MELEE = RULES.add("PF-06", switch=True)
NATURAL_ROLLS_INTO_MELEE = RULES.add("PF-07", switch=SHOT_INTO_MELEE)
PRECISE_SHOT = RULES.add("PF-08", switch=SHOT_INTO_MELEE)
IMPROVED_PRECISE_SHOT = RULES.add("PF-09", switch=SHOT_INTO_MELEE)
