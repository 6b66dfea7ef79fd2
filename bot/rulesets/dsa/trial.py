"""What an attack would be, or None where its command would refuse. Nothing here rolls."""

from collections.abc import Callable
from typing import Any, TypeVar

from bot.combat.context import RuleContext
from bot.combat.report import Report
from bot.dice.source import RandomDice
from bot.rulesets.dsa.arguments import AttackArgs, PassingArgs, ShotArgs
from bot.rulesets.dsa.attack.prepare import Attack, declare_attack, prepare_attack, prepare_passing
from bot.rulesets.dsa.ranged.prepare import prepare_shot
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import Opening
from bot.wording import Refusal

T = TypeVar("T")


def blow(situation: Situation) -> Attack | None:
    return _prepared(prepare_attack, situation, AttackArgs())


def allows_blow(situation: Situation, **typed: Any) -> bool:
    return _prepared(declare_attack, situation, AttackArgs(**typed)) is not None


def shot(situation: Situation, **typed: Any) -> Attack | None:
    prepared = _prepared(prepare_shot, situation, ShotArgs(**typed))
    return prepared.attack if prepared else None


def passing_blow(situation: Situation, chance: Opening) -> Attack | None:
    return _prepared(prepare_passing, situation, PassingArgs(), chance)


def value_of(attack: Attack | None) -> int:
    """What the W20 is rolled against; 0 for an attack that cannot be made."""
    return attack.terms.against.total if attack else 0


def _prepared(prepare: Callable[..., T], situation: Situation, *more: object) -> T | None:
    ctx = RuleContext(dice=RandomDice(), rules=situation.rules, report=Report())
    try:
        return prepare(ctx, situation, *more)
    except Refusal:
        return None
