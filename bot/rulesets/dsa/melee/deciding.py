"""From a prepared attack or defence to its outcome. Play and odds both run these."""

from dataclasses import dataclass, replace
from typing import Literal

from bot.combat.modifiers import Modifier
from bot.combat.rules import ChannelRules, Setting
from bot.dice import Dice
from bot.rulesets.dsa.rolls import ROUNDS_DOWN, Cast, Sum, cast, divide, harder, passes
from bot.rulesets.dsa.rules import HALVE_LAST
from bot.rulesets.dsa.state import Quality
from bot.rulesets.dsa.wording import say

HALVING = Setting(say, "dsa.halbieren dsa.halving", ROUNDS_DOWN, False, rule=HALVE_LAST)

HALVING_QUALITIES = (Quality.GOOD, Quality.LUCKY, Quality.CRITICAL)
AttackOutcome = Literal["hit", "stray", "miss", "fumble"]


@dataclass(frozen=True, slots=True)
class AttackCheck:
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


@dataclass(frozen=True, slots=True)
class AttackResult:
    cast: Cast
    outcome: AttackOutcome
    quality: Quality = Quality.NONE
    #: The declared one and the free one.
    feint: int = 0
    #: Which of the crowd a stray hit finds, from 1.
    victim: int = 0

    @property
    def halves(self) -> bool:
        return self.quality in HALVING_QUALITIES


def decide_attack(check: AttackCheck, dice: Dice) -> AttackResult:
    effective = check.against.effective
    rolled = cast(effective, dice, "attack", check.avert)
    if rolled.passed and not check.is_hopeless:
        quality = _quality(check, rolled)
        free = effective // 3 if quality is Quality.FEINT else 0
        return AttackResult(rolled, "hit", quality, check.feint + free)
    if rolled.is_fumble:
        return AttackResult(rolled, "fumble")
    if rolled.face < 20 and rolled.face <= effective + check.stray_margin:
        return AttackResult(rolled, "stray", victim=dice.die(check.crowd_size, "stray victim"))
    return AttackResult(rolled, "miss")


def _quality(check: AttackCheck, rolled: Cast) -> Quality:
    if rolled.face == 1:
        return Quality.CRITICAL if rolled.confirmed else Quality.LUCKY
    if rolled.face == 2:
        return Quality.GOOD if check.has_good else Quality.NONE
    is_low = rolled.face <= check.against.effective // 3
    return Quality.FEINT if is_low and check.has_free_feint else Quality.NONE


def attack_outcome(check: AttackCheck, dice: Dice) -> str:
    return decide_attack(check, dice).outcome


def under_pressure(rules: ChannelRules, defence: Sum, feint: int, halved: bool) -> Sum:
    """A defence, once the attack's Finte and quality are counted."""
    steps = (*defence.steps, harder(feint, say("why.feint")))
    if halved:
        is_last = rules.on(HALVE_LAST)
        whole = max(0, replace(defence, steps=steps).effective if is_last else defence.value)
        loss = divide(whole, 2, down=rules.get(HALVING)) - whole
        halving = Modifier(loss, say("why.halved"), HALVE_LAST if is_last else None)
        steps = (*steps, halving) if is_last else (halving, *steps)
    return replace(defence, steps=steps)


@dataclass(frozen=True, slots=True)
class DefenceCheck:
    against: Sum
    is_dodge: bool = False


@dataclass(frozen=True, slots=True)
class DefenceResult:
    cast: Cast
    outcome: Literal["parried", "dodged", "failed", "fumble"]


def decide_defence(check: DefenceCheck, dice: Dice) -> DefenceResult:
    effective = check.against.effective
    if check.is_dodge:  # The rules give a dodge neither luck nor a Patzer.
        face = dice.die(20, "defence")
        rolled = Cast(face, passes(face, effective))
        return DefenceResult(rolled, "dodged" if rolled.passed else "failed")
    rolled = cast(effective, dice, "defence")
    if rolled.passed:
        return DefenceResult(rolled, "parried")
    return DefenceResult(rolled, "fumble" if rolled.is_fumble else "failed")


def defence_outcome(check: DefenceCheck, dice: Dice) -> str:
    return decide_defence(check, dice).outcome
