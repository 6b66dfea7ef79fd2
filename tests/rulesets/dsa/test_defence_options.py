"""Finding what is possible changes nothing, and what is offered can be done."""

from copy import deepcopy

import pytest

from bot.combat.fight import Fighter
from bot.combat.rules import ChannelRules
from bot.rulesets.dsa.arguments import DodgeArgs, ParryArgs
from bot.rulesets.dsa.defence.options import KINDS, Defences, best_defence
from bot.rulesets.dsa.defence.prepare import is_possible, work_out
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import Damage, Loadout, Stats, Strike, Weapon, Zone
from bot.rulesets.dsa.wording import say


@pytest.fixture
def spearman():
    stats = Stats(dodge=9, weapons=[Weapon("Speer", pa=12, reach="S")], held=Loadout("Speer"))
    return Situation(ChannelRules([], lambda name: None), None, Fighter(1, "Alrik", stats))


@pytest.mark.parametrize(
    ("args", "strike", "expected"),
    [
        (ParryArgs(), {"distance": 1}, True),
        (ParryArgs(), {"distance": 0}, False),  # Two classes too near for a spear.
        (ParryArgs(), {"kind": "shot"}, False),
        (ParryArgs(shield=True), {}, False),
        (DodgeArgs(), {"kind": "shot"}, True),
        (DodgeArgs(), {"kind": "spell"}, False),
    ],
)
def test_whether_a_defence_is_possible(spearman, args, strike, expected):
    assert is_possible(spearman, args, Strike(2, Damage(), **strike)) is expected


def test_a_ruined_arm_leaves_the_dodges(spearman):
    spearman.stats.wounds[Zone.WEAPON_ARM] = 3
    options = list(Defences(spearman, Strike(2, Damage())).affordable())
    assert [each.kind for each in options] == ["targeted", "dodge"]
    assert best_defence(options).action.text == "art:gezielt als:Alrik"


def test_typed_options_do_not_change_the_waiting_strike(spearman):
    strike = Strike(2, Damage(), feint=1)
    before = deepcopy(strike)
    defence = work_out(spearman, ParryArgs(their_feint=4, halved=True), strike)
    assert defence.value.total == 4  # (12 − 4) / 2
    assert strike == before


def test_each_kind_of_defence_has_a_label():
    assert [kind for kind in KINDS if f"button.{kind}" not in say] == []
