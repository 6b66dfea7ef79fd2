"""Every row of both Patzer tables. Alrik begins at INI 15, with 30 LE and RS 2."""

import pytest


@pytest.mark.parametrize(
    ("gear", "faces", "effect", "facts", "values"),
    [
        ("bf:1", "1,1", "destroyed", "ini zerbrochen", (11, True)),
        ("bf:-1", "1,1", "dropped", "ini zerbrochen bf", (11, False, 1)),
        ("", "1,2", "fall", "ini haltung", (13, "prone")),
        ("", "2,3", "fall", "ini haltung", (13, "prone")),
        ("ge:12 be:1 balance", "2,3,13", "stumble", "ini haltung", (13, "standing")),
        ("ge:12 be:1 balance", "2,3,14", "fall", "ini haltung", (13, "prone")),
        ("", "3,3", "stumble", "ini haltung", (13, "standing")),
        ("", "4,4", "stumble", "ini haltung", (13, "standing")),
        ("", "5,5", "dropped", "ini at", (13, None)),
        ("", "5,6,1,1", "self", "ini le", (12, 27)),
        ("ko:20", "6,6,1,1", "self_double", "ini le", (11, 22)),
        ("waffe:keine kampf.Raufen:10/9", "5,5", "fall", "haltung", "prone"),
        ("waffe:keine kampf.Raufen:10/9", "1,1,3,1", "self_double", "le", 28),
    ],
)
def test_in_melee(play, duel, status, gear, faces, effect, facts, values):
    duel(gear)
    assert play(f"/at Ork wurf:20,19,{faces}")["fumble"] == effect
    assert status("Alrik", facts) == values


def test_a_fumbled_parry_takes_the_hit_and_loses_the_round(play, duel, status):
    duel()
    said = play("/at Ork wurf:9", "/pa wurf:20,11,1,1,3,4")
    assert (said["outcome"], status("Ork", "le ini")) == ("fumble", (36, 8))
    assert "Runde verloren" in play("/fight next", "/at Alrik wurf:19").text


@pytest.mark.parametrize(
    ("weapon", "faces", "effect", "values"),
    [
        ("Kurzbogen", "1,1", "destroyed", (11, True, 30)),
        ("Kurzbogen", "1,2", "damaged", (12, True, 30)),
        ("Wurfbeil", "1,2", "destroyed", (12, True, 30)),
        ("Kurzbogen", "2,2", "misfire", (13, False, 30)),
        ("Kurzbogen", "5,5", "misfire", (13, False, 30)),
        ("Kurzbogen", "5,6,1,1", "comrade", (12, False, 27)),
    ],
)
def test_in_shooting(play, duel, status, weapon, faces, effect, values):
    duel(f"fernwaffe:{weapon} fk:15")
    assert play(f"/fk Ork wurf:20,19,{faces}")["fumble"] == effect
    assert status("Alrik", "ini fkzerbrochen le") == values


def test_a_stray_arrow_finds_the_comrade_nearest_to_the_target(play, duel, status):
    duel("fernwaffe:Kurzbogen fk:15")
    play("/fight add Bo le:20 seite:helden ini:2", "/fight add Cy le:20 seite:helden ini:1")
    assert "Es trifft Cy" in play("/fk Ork wurf:20,19,6,6,2,1,1").text
    play("/undo", "/map new hex 9x9", "/map place Ork a9", "/map place Bo a6", "/map place Cy a1")
    play("/fk Ork ansage:3 wurf:20,19,6,6,1,1")
    assert status("Bo", "le") == 15


def test_a_misfire_takes_two_actions_to_clear(play, duel):
    duel("fernwaffe:Kurzbogen fk:15")
    play("/fk Ork wurf:20,19,3,4")
    assert "nicht geladen" in play.refused("/fk")
    assert "fertig" in play("/fight next", "/fight next").text
