"""The house rules of Halo. Search for a name to find where that rule is decided."""

from bot.combat.rules import RuleList
from bot.rulesets.halo.wording import say

RULES = RuleList(say)

FOUR_KINDS = RULES.add("HALO-01")
RATINGS = RULES.add("HALO-02")
MOVEMENT = RULES.add("HALO-03")
SKILL_ROLL = RULES.add("HALO-04")
DURATION = RULES.add("HALO-05")
LOCK = RULES.add("HALO-06")
HIT = RULES.add("HALO-07")
DAMAGE = RULES.add("HALO-08")
PROTECTION = RULES.add("HALO-09")
EXPOSED = RULES.add("HALO-10")
GRENADES = RULES.add("HALO-11")
CIVILIANS_MISS = RULES.add("HALO-12", switch=True)
DYING = RULES.add("HALO-13")
REVIVAL = RULES.add("HALO-14")
FIRST_AID = RULES.add("HALO-15")
