"""What the map adds to grenades, treatment and sneaking. A square is 2.5 m, and a blast 3 m."""

import pytest

THROW = "/halo shoot granate target:g1 dice:{},8"


@pytest.fixture
def field(play):
    """It is Rook's turn. In row 2 stand Rook on A, and grunts on E and G; Vega is on A4."""
    play("/fight start halo", "/fight add Rook soldat side:heroes weapon:granate ini:9")
    play("/fight add Vega soldat side:heroes ini:5", "/fight add Grunt count:2 hp:40 ini:1")
    play("/map new square 24x4", "/map place Rook a2", "/map place Vega a4")
    play("/map place g1 e2", "/map place g2 g2", "/fight next")
    return play


def next_round(play):
    wanted = play("/fight status")["round"] + 1
    while (said := play("/fight next"))["round"] < wanted:
        pass
    return said


def test_a_grenade_hits_those_where_it_lands(field):
    # A soldier's hit roll is the die. It scatters by 1 m on a 5, 2 m on a 4 and 4 m on a 3.
    throws = [field(THROW.format(die)) for die in (5, 4, 3)]
    assert [(said["landed"], said["victims"]) for said in throws] == [
        ("E2", ["Grunt 1"]),
        ("F2", ["Grunt 1", "Grunt 2"]),
        ("G2", ["Grunt 2"]),
    ]
    assert throws[2]["sw"] == 8 - 4 + 1
    assert field("/halo shoot granate cell:c2 dice:3,8")["victims"] == ["Grunt 1"]
    assert field("/gm set halo.scatter damage", THROW.format(3))["victims"] == ["Grunt 1"]


def test_a_wall_stops_a_grenade_but_the_edge_of_the_map_does_not(field):
    stopped = field("/map terrain wall f2", THROW.format(3))
    assert (stopped["landed"], stopped["victims"]) == ("E2", ["Grunt 1"])
    gone = field("/map place g1 c4", THROW.format(3))
    assert gone["victims"] == [] and "Rand der Karte" in gone.text and "Grunt 1" in gone.text
    assert field(THROW.format(4))["victims"] == ["Grunt 1"]


def test_a_grenade_that_passes_a_hidden_target_does_not_name_it(field):
    said = field("/fight set g1 hidden", THROW.format(3))
    assert said["victims"] == ["Grunt 2"] and "Grunt 1" not in said.public


def test_a_grenade_flies_as_far_as_the_best_throw(field):
    assert field("/map place g1 u2", THROW.format(6))["distance"] == 50
    field("/map place g1 v2")
    assert "50 m" in field.refused(THROW.format(6))
    assert "500 m" in field.refused("/halo shoot plasmagranate gegen:grunt distanz:500")


def test_the_main_button_walks_into_throwing_range_and_spares_a_friend_behind(field):
    field("/fight remove g2", "/map place g1 x2")
    assert field("/fight attack")["cell"] == "C2"
    field("/undo", "/map place g1 e2", "/map place Vega h2")
    assert "Granate" not in field("/fight attack").text


def test_the_next_shot_is_not_for_the_patient(field):
    field("/fight hit Vega 3", "/fight set Rook weapon:ma5d", "/map move Rook a3")
    field("/halo shoot target:g1 dice:6,1", "/halo skill erstehilfe target:Vega dice:6 force")
    assert "Rook → Grunt 1" in field("/halo shoot force").text


def test_treatment_needs_the_patient_at_hand_to_its_end(field):
    aid = "/halo skill erstehilfe target:Vega dice:6"
    field("/fight hit Vega 3")
    assert "HALO-15" in field.refused(aid)
    field("/map move Rook a3", aid, "/fight next", "/map move Vega c4")
    assert "bricht ab" in next_round(field).text
    next_round(field)
    assert field("/fight status Vega")["hp"] == 3
    field("/fight hit Vega 3 dice:1")
    assert "HALO-14" in field.refused("/halo skill medizin target:Vega")


def test_kits_are_counted_where_a_stock_is_set(field):
    aid = "/halo skill erstehilfe dice:6"
    field("/fight set Rook set.klein:0 kit.large:1")
    assert "kein kleines Set" in field.refused(aid)
    assert field("/halo skill erstehilfe groß dice:1", "/fight status Rook")["kits"]["large"] == 1
    assert field("/undo", f"{aid} groß")["kits_left"] == 0
    assert field("/fight set Rook kit.small:off set.groß:+=2")["kits"] == {"large": 2}
    assert "kits_left" not in field("/halo stop", aid).facts
    assert "groß" in field.refused("/fight set Rook kit.gr:2")


def test_used_kits_stay_used_after_the_fight(play):
    play("/char new halo Doc soldat kit.small:2", "/fight start halo", "/fight join", "/fight next")
    play("/halo skill erstehilfe dice:6", "/fight end")
    assert play("/char show")["kits"] == {"small": 1}


@pytest.mark.parametrize(("die", "cells"), [(6, ["c2"]), (4, ["b2", "c2"]), (3, ["", "b2", "c2"])])
def test_sneaking_spreads_five_metres_over_its_rounds(field, die, cells):
    field(f"/halo skill schleichen dice:{die}")
    for cell in cells:
        if cell:
            assert field("/fight attack")["cell"] == cell.upper()
        said = next_round(field)
    assert "Schleichen fertig" in said.text


def test_a_faster_move_ends_the_sneaking(field):
    assert "jetzt offen" in field("/halo skill schleichen dice:3", "/map move Rook b2").text
    assert field("/fight status Rook")["running"] == {}


@pytest.mark.parametrize(("reading", "state"), [("now", "dead"), ("next", "dying")])
def test_the_last_round_to_live_is_this_one_or_the_next(field, reading, state):
    field(f"/gm set halo.dying-from {reading}", "/fight hit Vega 6 dice:3")
    next_round(field)
    assert field("/fight status Vega")["state"] == state
    next_round(field)
    assert field("/fight status Vega")["state"] == "dead"
