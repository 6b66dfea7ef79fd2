"""The house rules of Tiriel. Search for a name to find where that rule is decided."""

from bot.combat.rules import RuleList
from bot.rulesets.tiriel.wording import say

RULES = RuleList(say)

REACH = RULES.add("TIR-01", switch=True)
DEAD_SQUARES = RULES.add("TIR-02", switch=True)
PHASES = RULES.add("TIR-03")
CALM_MOVE = RULES.add("TIR-04")
HASTY_MOVE = RULES.add("TIR-05", switch=True)
FULL_MOVE = RULES.add("TIR-06", switch=True)
FIRST_STRIKE = RULES.add("TIR-07")
CRITICAL_HIT = RULES.add("TIR-08", switch=True)
CRITICAL_DAMAGE = RULES.add("TIR-09", switch=CRITICAL_HIT)
FUMBLE = RULES.add("TIR-10", switch=True)
SITUATION_BONUS = RULES.add("TIR-11")
