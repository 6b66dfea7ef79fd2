import pytest


@pytest.fixture
def duel(play):
    """Pia's Ayla against the GM's orc, with no map."""
    play("/fight start tiriel")
    play("/fight add Ork attack:7 defense:11 damage:1w6 lp:12 ap:15 rs:1 speed:24 geschick:5")
    play("/fight join Ayla attack:8 defense:12 damage:1w6+2 lp:14 ap:20 speed:24 ini:12", by="pia")
    return play


@pytest.fixture
def mapped(duel):
    """The orc stands on E5 and faces north; Ayla stands before it."""
    duel("/map new 20x20", "/map place Ork e5 nord", "/map place Ayla e4")
    return duel
