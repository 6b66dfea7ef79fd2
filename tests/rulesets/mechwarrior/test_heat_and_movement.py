"""The heat scales, and moving on and off the map."""

import pytest

from tests.rulesets.mechwarrior.hangar import expect, play_script


def test_the_heat_scale_shuts_down_restarts_and_cooks_ammunition(duel):
    play_script(
        duel,
        """
        /gm set mech.heat-scale tw30
        /mech heat 14 wurf:1,2
        /mech fire ppk | refused stillgelegt
        /mech pilot mw:2 wurf:5,5 | modifier=3
        /mech heat kühlen | heat=4
        /fight status A | shutdown=false
        /mech reload ak10 schuss:1
        /mech heat 19 wurf:6,6,1,2,1,1 | explosion=10
        /mech heat 30 als:B wurf:6,6
        /fight status B | shutdown=true
        """,
    )


def test_an_engine_hit_makes_heat_and_a_signed_number_only_books_it(duel):
    expect(duel("/mech heat +40"), "heat=40 pilot_damage=none")
    expect(duel("/fight set A crit.engine:1", "/mech heat kühlen wurf:3"), "heat=35 pilot_damage=3")


def test_the_forecast_of_heat(play):
    """One d6 reaches 10 with a six and then four or more."""
    said = play("/gm set mech.heat-scale tw30", "/odds mech heat 26")
    assert said["p"]["fatigue_only"] == pytest.approx(11 / 12, abs=1e-3)
    assert "83,3" in said.text and "27,8" in said.text  # 2d6 below 10, and below 6.
    assert play("/odds mech heat 14")["p"] == {"none": 1}


def test_moves_that_cannot_be_made_say_what_to_do(duel):
    play_script(
        duel,
        """
        /mech move kriechen 2 | refused /mech crawl
        /mech move springen | refused Wie weit
        /mech move springen 2 bp:0 | refused Sprungdüsen
        /mech move gehen skill:3 | refused nur beim Springen
        /mech pilot rutschen | refused Felder
        /mech pilot felder:3 | refused zählt nur
        /mech air normal | refused nur Jäger
        /fight set A crit.la.hand:1
        /mech crawl 1 | refused beide Arme
        /mech climb hängen | refused beide Arme
        /mech climb 1 mw:2 wurf:5,5 | cost=3 modifier=3
        /mech climb hängen als:B | MW-28a
        /fight set A prone crit.gyro:2
        /mech move gehen | refused Liegt am Boden
        /mech pilot aufstehen | refused Gyroskop
        """,
    )


def test_a_mode_declared_anew_replaces_its_heat_and_damaged_legs_strain(duel):
    duel("/mech move springen 4", "/fight set A crit.ll.foot:1")
    assert "Pilotenwurf fällig" in duel("/mech move laufen 6").text
    expect(duel("/fight status A"), "heat=2")
    assert "mehr als die 3 BP" in duel("/mech move gehen 5").text  # The foot costs one.
    assert "Steht schon" in duel("/mech pilot aufstehen").text
    assert "abgeschirmt:" in duel("/mech move abschirmen als:B").text


def test_the_map_counts_hexes_for_a_skid_and_walls_block_fire(duel):
    duel("/map new", "/map place A c1", "/map place B c10")
    assert "mehr als die 6 BP" in duel("/map move A c8").text
    expect(duel("/mech pilot rutschen mw:2 wurf:5,5"), "modifier=2")
    duel("/map terrain wand c9")
    assert "Wand" in duel.refused("/mech fire ppk ziel:B")
