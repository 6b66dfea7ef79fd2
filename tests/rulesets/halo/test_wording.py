"""The catalogue keys that are put together at run time."""

import pytest

from bot.rulesets.halo.health import Condition
from bot.rulesets.halo.names import Attribute, FighterKind, Skill
from bot.wording.render import TextRenderer


@pytest.mark.parametrize("members", [Attribute, Condition, FighterKind, Skill])
def test_every_member_has_a_label_of_its_own(members):
    assert len({TextRenderer("de").plain(each.label) for each in members}) == len(members)
