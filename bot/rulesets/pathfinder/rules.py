"""The house rules of Pathfinder. Search for a name to find where that rule is decided."""

from bot.combat.rules import RuleList
from bot.rulesets.pathfinder.wording import say

RULES = RuleList(say)

BAND = RULES.add("PF-01", switch=True)
BELOW_THE_BAND = RULES.add("PF-02", switch=BAND)
EXERTION = RULES.add("PF-03")
STOP_AT_ZERO = RULES.add("PF-04", switch=True)
NO_STOP = RULES.add("PF-05")
INTO_MELEE = RULES.add("PF-06", switch=True)
NATURALS = RULES.add("PF-07", switch=INTO_MELEE)
PRECISE = RULES.add("PF-08", switch=INTO_MELEE)
IMPROVED = RULES.add("PF-09", switch=INTO_MELEE)
