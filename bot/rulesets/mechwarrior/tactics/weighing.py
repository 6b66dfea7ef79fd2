"""Trying an attack without making it, and the chance of a roll."""

from functools import cache

from bot.combat.fight import AnyFight
from bot.combat.report import Report
from bot.combat.rules import ChannelRules
from bot.dice import Dice
from bot.dice.odds import distribution
from bot.rulesets.mechwarrior.battle import Battle
from bot.rulesets.mechwarrior.checks import FUMBLE, SkillTest
from bot.rulesets.mechwarrior.computed import as_if_computed


class _NoDice(Dice):
    def roll(self, count: int, sides: int, purpose: str, lowest: int = 1) -> list[int]:
        raise AssertionError("weighing a choice rolls nothing")


def trial_battle(rules: ChannelRules, fight: AnyFight) -> Battle:
    """Its report is thrown away. It holds to arcs, sight and MP even under `asked`."""
    return Battle(dice=_NoDice(), rules=as_if_computed(rules), report=Report(), fight=fight)


@cache
def _sums() -> dict[int, float]:
    return dict(distribution(lambda dice: dice.throw(2, 10, "check", explode=True).total).p)


@cache
def chance_of(needed: int, fumble_at: int = FUMBLE) -> float:
    """That the dice alone reach so much."""
    return sum(p for total, p in _sums().items() if total >= needed and total > fumble_at)


def chance_against(test: SkillTest, tn: int) -> float:
    return chance_of(tn + test.modifier - test.bonus, test.fumble_at)
