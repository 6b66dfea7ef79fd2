"""Catalogue keys that are put together from a name exist for every such name."""

from typing import get_args

import pytest

from bot.rulesets.dsa.body.health import Vigour
from bot.rulesets.dsa.melee.fumbles import MeleeEffect
from bot.rulesets.dsa.rounds.phases import EXTRA, SECOND
from bot.rulesets.dsa.state import Manoeuvre, Pending, Posture, Size, Water, Zone
from bot.rulesets.dsa.wording import say

NAMES = {
    "manoeuvre": list(Manoeuvre),
    "zone": [zone for zone in Zone if zone is not Zone.BODY],
    "posture": [posture for posture in Posture if posture is not Posture.STANDING],
    "vigour": [vigour for vigour in Vigour if vigour is not Vigour.FIT],
    "fumble": get_args(MeleeEffect),
    "phase": [EXTRA, SECOND],
    "question": [kind.__name__.lower() for kind in get_args(Pending)],
    "why.water": get_args(Water),
    "why.size": get_args(Size),
}


@pytest.mark.parametrize("prefix", NAMES)
def test_each_name_is_worded(prefix):
    assert [name for name in NAMES[prefix] if f"{prefix}.{name}" not in say] == []
