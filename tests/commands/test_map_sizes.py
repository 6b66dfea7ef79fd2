"""Fighters that take up more than one cell."""

import pytest

from bot.combat.parts import MapRules


@pytest.fixture
def battle(play):
    """The ogre takes up E5, F5, E6 and F6."""
    play("/fight start generic", "/map new square 10x10", "/fight add Oger lp:30 ini:5")
    play("/fight join Alrik lp:20 ini:12", "/map place j6", by="pia")
    assert play("/map place Oger e5 größe:2")["size"] == 2
    return play


def test_distance_is_to_the_nearest_cell(battle):
    said = battle("/map distance Oger", by="pia")
    assert (said["distance"], said["cost"]) == (4, 4)
    assert "dazwischen" not in said.text
    assert battle("/map distance Oger a5")["distance"] == 4


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/map place Alrik f6", "Auf F6 steht schon Oger"),
        ("/map move Alrik f5", "Auf F5 steht schon Oger"),
        ("/map move Oger i5", "Auf J6 steht schon Alrik"),
        ("/map place Oger j1", "über den Rand"),
        ("/map move Oger a10 erzwingen", "über den Rand"),
        ("/map terrain wand f6", "Auf F6 steht schon Oger"),
        ("/map place Oger a1 größe:7", "1 bis 6"),
        ("/map face Oger f6", "Wohin"),
    ],
)
def test_all_its_cells_count(battle, line, cause):
    assert cause in battle.refused(line)


def test_either_walks_until_their_nearest_cells_touch(battle):
    assert battle("/map move Oger", by="pia")["cost"] == 3
    battle("/undo")
    said = battle("/map move Oger Alrik")
    assert (said["cost"], said["facing"]) == (3, "east")


def test_it_passes_only_a_gap_that_it_fits(battle):
    battle("/map terrain wand c1-c4 c6-c10")
    assert battle("/map move Alrik a10")["cell"] == "A10"
    assert "kein Weg" in battle.refused("/map move Oger a1")
    battle("/map terrain frei c6")
    assert battle("/map move Oger a1")["cell"] == "A1"


def test_the_size_stays_through_placing_saving_and_a_restart(battle):
    assert battle("/map place Oger a1")["size"] == 2
    battle("/fight save Höhle", "/fight end", "/fight start generic", "/fight load Höhle")
    battle.restart()
    assert battle("/map distance Oger d1")["distance"] == 2
    battle("/map place Oger a1 größe:1")
    assert battle("/map distance Oger d1")["distance"] == 3


def test_a_smaller_map_keeps_only_tokens_that_fit_whole(battle):
    assert "2 Figuren" in battle("/map new 5x5 behalten").text


def test_the_game_gives_the_size_and_a_group_makes_room(battle, monkeypatch):
    monkeypatch.setattr(MapRules, "size", lambda *_: 3)
    battle("/fight add Riese anzahl:3 lp:50 ini:1")
    positions = battle("/map place Riesen a1-j1")["positions"]
    assert sorted(positions.values()) == ["A1", "D1", "G1"]
    assert "Platz für 2 von 3" in battle.refused("/map place Riesen a1-f1")


def test_on_hexes_it_is_a_ring(battle):
    battle("/map new hex 10x10")
    assert "7 Felder" in battle("/map place Oger e5 größe:2").text
    assert [battle(f"/map distance Oger e{row}")["distance"] for row in (2, 4, 8)] == [2, 0, 2]
    assert "Mitte" in battle.refused("/map place Oger a5")
