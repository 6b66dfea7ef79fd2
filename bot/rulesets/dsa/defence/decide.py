"""From a defence's value to its outcome. Play and odds both run this."""

from typing import Literal

from msgspec.structs import replace

from bot.combat.checks import Decided
from bot.combat.modifiers import Modifier, Sum
from bot.combat.rules import ChannelRules, Setting
from bot.dice import Dice
from bot.rulesets.dsa.rolls import ROUNDS_DOWN, D20Roll, divide, harder, plain_d20, roll_d20
from bot.rulesets.dsa.rules import HALVE_LAST
from bot.rulesets.dsa.wording import say

HALVING = Setting(say, "dsa.halbieren dsa.halving", ROUNDS_DOWN, False, rule=HALVE_LAST)


DefenceResult = Decided[Literal["parried", "dodged", "failed", "fumble"], D20Roll]


def under_pressure(rules: ChannelRules, defence: Sum, feint: int, halved: bool) -> Sum:
    """A defence, once the attack's Finte and quality are counted."""
    pressed = defence.plus(harder(feint, say("why.feint")))
    if not halved:
        return pressed
    is_last = rules.on(HALVE_LAST)
    whole = max(0, pressed.total if is_last else defence.base)
    loss = divide(whole, 2, down=rules.get(HALVING)) - whole
    if is_last:
        return pressed.plus(Modifier(loss, say("why.halved"), HALVE_LAST))
    return replace(pressed, modifiers=(Modifier(loss, say("why.halved")), *pressed.modifiers))


def decide_defence(value: int, is_dodge: bool, dice: Dice) -> DefenceResult:
    if is_dodge:  # The rules give a dodge neither luck nor a Patzer.
        rolled = plain_d20(value, dice, "defence")
        return Decided("dodged" if rolled.passed else "failed", rolled)
    rolled = roll_d20(value, dice, "defence")
    if rolled.passed:
        return Decided("parried", rolled)
    return Decided("fumble" if rolled.is_fumble else "failed", rolled)
