"""Rolls without a target number: the GM settles them later, by thumb or typed."""

from tests.rulesets.mechwarrior.hangar import FRAME, expect, play_script


def test_a_shot_without_a_fight_has_hit_and_miss_buttons(play):
    said = play("/mech fire ppk +2 wurf:7,5")
    assert said.buttons[:2] == ["Treffer (MW 9)", "Daneben (MW 11)"]
    expect(play(said.button("Treffer")), "outcome=hit damage=10")
    expect(play(play("/mech fire ppk wurf:7,5").button("Daneben")), "outcome=miss")


def test_a_shot_in_a_fight_has_a_button_for_each_verdict(duel):
    said = duel("/mech fire ppk ziel:B wurf:7,5")
    expect(duel(said.button("Streifschuss")), "outcome=glancing damage=5")
    duel("/gm rule MW-32 off")
    assert "B: Streifschuss" not in duel("/mech fire ak10").buttons


def test_a_crawl_waits_and_then_ends_at_the_first_failure(duel):
    said = duel("/mech crawl 4 wurf:6,6,4,4")
    assert "Reicht bis MW 8" in said.text
    expect(duel("/fight next", "/fight status A"), "posture=standing")
    assert "Kriechen" in duel("/fight status").text
    expect(duel(said.button("Mindestwurf", "10")), "outcome=failure hexes=2 MW-25")
    expect(duel("/fight status A"), "posture=prone")


def test_a_climb_waits_and_a_failure_falls_from_the_height_reached(duel):
    expect(duel(duel("/mech climb 1 weiter wurf:6,6").button("Gelungen")), "levels=1")
    play_script(
        duel,
        """
        /mech pilot schutt mw:2 wurf:5,5 | modifier=1 MW-28a
        /mech climb 2 wurf:6,6,2,3 | outcome=open
        /mech settle mw:10 | outcome=failure levels=1 fall_damage=15
        """,
    )


def test_a_drop_waits_with_both_of_its_checks(duel):
    play_script(
        duel,
        """
        /mech drop 2 wurf:7,8,6,6 | outcome=open cost=4
        /fight status A | armor.ll=10
        /mech settle mw:10 | outcome=stands leg_damage=2
        /fight status A | armor.ll=8 armor.rl=8
        """,
    )


def test_open_checks_are_settled_by_their_own_options(duel):
    play_script(
        duel,
        """
        /mech settle mw:9 | refused Kein Wurf
        /mw ko als:B wurf:4,4 | outcome=open
        /mech pilot skill:4 wurf:3,3 | outcome=open
        /mech settle | refused entweder
        /mech settle glück-mw:9 | refused Kein Wurf
        /mech settle mw:12 | outcome=kneels
        /mech settle ko-mw:9 | outcome=failure unconscious=true
        /mech pilot wurf:3,3
        /mech settle misslungen | outcome=falls fall_damage=5
        /mech settle gelungen | refused Spanne
        """,
    )


def test_an_open_roll_leaves_with_its_fighter(duel):
    duel(f"/fight add C {FRAME} ini:1", "/mech fire ppk ziel:C", "/mech crawl 1 als:C wurf:5,5")
    duel("/fight remove C")
    assert "Kein Wurf" in duel.refused("/mech settle mw:5")


def test_a_target_number_that_was_not_typed_says_where_it_came_from(duel):
    assert "wie zuletzt" not in duel("/mech fire ppk ziel:B mw:40").text
    assert duel("/mech fire ak10 gauss").text.count("MW 40 wie zuletzt") == 1
    said = duel("/fight set A mw:33", "/mech fire ppk als:B ziel:A")
    assert "MW 33 vom Bogen" in said.text and "33" not in said.public
    assert "MW 4 für durchschnittliche" in duel("/mech fire ppk infanterie", channel="other").text
