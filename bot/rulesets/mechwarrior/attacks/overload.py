"""Overloading a PPC: more damage and heat, at the price of the weapon or worse."""

from dataclasses import dataclass

from bot.arguments import SWITCH, Choice
from bot.combat.rules import ChannelRules, Setting
from bot.dice import Dice, Throw
from bot.rulesets.mechwarrior.battle import require
from bot.rulesets.mechwarrior.rules import EXPLODING_SIXES, OVERLOAD_EXPLOSION, PPC_OVERLOAD
from bot.rulesets.mechwarrior.weapons import Weapon
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal

MECH_DICE_EXPLODE = Setting(say, "mech.sechsen mech.sixes", SWITCH, True, rule=EXPLODING_SIXES)
EXPLOSION_WITH_EXTRA = Setting(
    say,
    "mech.ppk-explosion mech.ppc-explosion",
    Choice({"voll full": True, "grundschaden base": False}),
    True,
    rule=OVERLOAD_EXPLOSION,
)


@dataclass(frozen=True, slots=True)
class Overload:
    dice: int
    sixes: bool
    #: Below this the weapon explodes.
    limit: int

    def throw(self, dice: Dice, purpose: str = "overload") -> Throw:
        return dice.throw(self.dice, 6, purpose, explode=self.sixes)


def overload_of(rules: ChannelRules, weapon: Weapon) -> Overload:
    require(rules, PPC_OVERLOAD)
    if not weapon.overload_dice:
        raise Refusal(say("fire.no_overload", weapon=weapon))
    limit = weapon.overload_limit if rules.on(OVERLOAD_EXPLOSION) else 0
    return Overload(weapon.overload_dice, rules.get(MECH_DICE_EXPLODE), limit)
