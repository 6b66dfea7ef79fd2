"""The house rules of Halo. Search for a name to find where that rule is decided."""

from bot.combat.rules import RuleList
from bot.rulesets.halo.wording import say

RULES = RuleList(say)

FOUR_KINDS = RULES.add("HALO-01")
RATING_LIMITS = RULES.add("HALO-02")
MOVEMENT = RULES.add("HALO-03")
SKILL_ROLL = RULES.add("HALO-04")
SKILL_DURATION = RULES.add("HALO-05")
LOCK_AFTER_FUMBLE = RULES.add("HALO-06")
ROLL_TO_HIT = RULES.add("HALO-07")
WEAPON_DAMAGE = RULES.add("HALO-08")
SHIELD_AND_ARMOR = RULES.add("HALO-09")
NO_COVER_AFTER_SHOT = RULES.add("HALO-10")
GRENADES = RULES.add("HALO-11")
CIVILIANS_MISS = RULES.add("HALO-12", switch=True)
DYING = RULES.add("HALO-13")
REVIVAL = RULES.add("HALO-14")
FIRST_AID = RULES.add("HALO-15")
