"""From an attack's value to its outcome and quality. Play and odds both run this."""

from typing import Literal

from msgspec import Struct

from bot.combat.modifiers import Sum
from bot.dice import Dice
from bot.rulesets.dsa.rolls import D20Roll, roll_d20
from bot.rulesets.dsa.state import Quality

HALVING_QUALITIES = (Quality.GOOD, Quality.LUCKY, Quality.CRITICAL)
AttackOutcome = Literal["hit", "stray", "miss", "fumble"]


class AttackTerms(Struct, frozen=True):
    against: Sum
    #: The part of the Erschwernis within which a miss hits one of `crowd_size` fighters.
    stray_margin: int = 0
    crowd_size: int = 0
    feint: int = 0
    has_good: bool = False
    has_free_feint: bool = False
    #: The value that averts a Patzer, where it is not the effective one.
    avert: int | None = None
    #: Not even a 1 hits.
    is_hopeless: bool = False


class AttackResult(Struct, frozen=True):
    d20: D20Roll
    outcome: AttackOutcome
    quality: Quality = Quality.NONE
    #: The declared one and the free one.
    feint: int = 0
    #: Which of the crowd a stray hit finds, from 1.
    victim: int = 0

    @property
    def succeeded(self) -> bool:
        """A stray hit is an AT that succeeds, too (DSA-07)."""
        return self.outcome in ("hit", "stray")

    @property
    def halves(self) -> bool:
        return self.quality in HALVING_QUALITIES


def decide_attack(terms: AttackTerms, dice: Dice) -> AttackResult:
    effective = terms.against.total
    rolled = roll_d20(effective, dice, "attack", terms.avert)
    if rolled.passed and not terms.is_hopeless:
        quality = _quality(terms, rolled)
        free = _free_feint(terms) if quality is Quality.FEINT else 0
        return AttackResult(rolled, "hit", quality, terms.feint + free)
    if rolled.is_fumble:
        return AttackResult(rolled, "fumble")
    if rolled.face < 20 and rolled.face <= effective + terms.stray_margin:
        return AttackResult(rolled, "stray", victim=dice.die(terms.crowd_size, "stray victim"))
    return AttackResult(rolled, "miss")


def _quality(terms: AttackTerms, rolled: D20Roll) -> Quality:
    """What a hit's die earns: a 1 (DSA-08, DSA-09), a 2 (DSA-10), or a free feint (DSA-11)."""
    if rolled.face == 1:
        return Quality.CRITICAL if rolled.confirmed else Quality.LUCKY
    if rolled.face == 2:
        return Quality.GOOD if terms.has_good else Quality.NONE
    is_low = rolled.face <= _free_feint(terms)
    return Quality.FEINT if is_low and terms.has_free_feint else Quality.NONE


def _free_feint(terms: AttackTerms) -> int:
    """A third of the AT: the highest die that earns a free feint, and the size of that feint."""
    return terms.against.total // 3
