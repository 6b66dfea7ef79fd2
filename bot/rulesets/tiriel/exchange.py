"""Attack against defence, as dice alone decide it. Play and odds both run this."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from bot.arguments import Choice, Number
from bot.combat.rules import ChannelRules, Setting
from bot.dice import Dice
from bot.rulesets.tiriel.rules import FUMBLE
from bot.rulesets.tiriel.wording import say

# The chapter on the simple attack is missing. These follow Midgard, whose terms Tiriel uses.
TO_HIT = Setting(say, "tiriel.treffer-ab tiriel.to-hit", Number(1, 99), 20, assumed=True)
TIE_DEFENDS = Setting(
    say,
    "tiriel.gleichstand tiriel.tie",
    Choice({"Abwehr defence defense": True, "Angriff attack": False}),
    True,
    assumed=True,
)


class Outcome(StrEnum):
    CRITICAL = "critical"
    HEAVY = "heavy"
    LIGHT = "light"
    #: Nobody gave a defence value, so it is open whether the hit is light or heavy.
    HIT = "hit"
    MISS = "miss"
    FUMBLE = "fumble"


OUTCOME_LABELS = {
    Outcome.CRITICAL.value: say("outcome.critical"),
    Outcome.HEAVY.value: say("outcome.heavy"),
    Outcome.LIGHT.value: say("outcome.light"),
    Outcome.HIT.value: say("outcome.hit"),
    Outcome.MISS.value: say("outcome.miss"),
    Outcome.FUMBLE.value: say("outcome.fumble"),
}
#: The outcomes that get past the defence, and so cost LP.
HITS = (Outcome.CRITICAL.value, Outcome.HEAVY.value)


@dataclass(frozen=True, slots=True)
class DefenceNumbers:
    """A defence value with its modifiers, and the rules that it is rolled under."""

    bonus: int
    tie_defends: bool
    fumbles: bool

    @classmethod
    def of(cls, rules: ChannelRules, bonus: int) -> Self:
        return cls(bonus, rules.peek(TIE_DEFENDS), rules.on(FUMBLE))


@dataclass(frozen=True, slots=True)
class AttackNumbers:
    """An attack value with its modifiers, the rules that it is rolled under, and the defence."""

    bonus: int
    to_hit: int
    criticals: bool
    fumbles: bool
    defence: DefenceNumbers | None = None
    #: The target is out of the fight already, and so rolls no defence.
    helpless: bool = False


@dataclass(frozen=True, slots=True)
class Defence:
    outcome: Outcome
    die: int
    total: int
    fumbled: bool


@dataclass(frozen=True, slots=True)
class Exchange:
    outcome: Outcome
    die: int
    total: int
    is_critical: bool = False
    defence: Defence | None = None


def decide(attack: AttackNumbers, dice: Dice) -> Exchange:
    die = dice.die(20, "attack")
    total, is_critical = die + attack.bonus, die == 20 and attack.criticals
    if die == 1 and attack.fumbles:
        return Exchange(Outcome.FUMBLE, die, total)
    if total < attack.to_hit and not is_critical:
        return Exchange(Outcome.MISS, die, total)
    if attack.defence is None:
        undefended = Outcome.CRITICAL if is_critical else Outcome.HEAVY
        return Exchange(undefended if attack.helpless else Outcome.HIT, die, total, is_critical)
    defence = decide_defence(attack.defence, total, is_critical, dice)
    return Exchange(defence.outcome, die, total, is_critical, defence)


def decide_defence(defence: DefenceNumbers, against: int, is_critical: bool, dice: Dice) -> Defence:
    die = dice.die(20, "defence")
    total, fumbled = die + defence.bonus, die == 1 and defence.fumbles
    if is_critical:
        return Defence(Outcome.HEAVY if die == 20 else Outcome.CRITICAL, die, total, fumbled)
    holds = not fumbled and (total > against or (total == against and defence.tie_defends))
    return Defence(Outcome.LIGHT if holds else Outcome.HEAVY, die, total, fumbled)
