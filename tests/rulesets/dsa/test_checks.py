"""Attributes, talents and spells from a sheet."""

import pytest

SHEET = "mu:12 kl:12 in:12 ge:12 kk:12 le:30 asp:20 talent.Sinnenschärfe:7/KL/IN/IN"


@pytest.mark.parametrize(
    ("typed", "fact", "value"),
    [
        ("mut +2 wurf:10", "outcome", "success"),
        ("mu 15 wurf:15", "outcome", "success"),
        ("mu +20 wurf:1,12", "critical", True),
        ("mu/ge/14 5 wurf:13,13,15", "points", 2),
        ("sinn dunkel:4 wurf:2,3,4", "points", 3),
        ("sinn spezialisierung +4 wurf:2,3,4", "points", 5),
        ("sinn eigenschaften:mu/mu/kk ebe:2 wurf:2,3,4", "points", 5),
    ],
)
def test_a_check(play, typed, fact, value):
    assert play(f"/char new dsa A {SHEET}", f"/probe {typed}")[fact] == value


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("/probe", "Worauf"),
        ("/probe ch", "Charisma ist unbekannt"),
        ("/probe 12/13 7", "drei Eigenschaften"),
        ("/probe 12 7", "drei Eigenschaften"),
        ("/probe 12/13/14", "Talentwert fehlt"),
        ("/probe Reiten", "Reiten"),
        ("/odds probe mu gruppe", "einzelnen Helden"),
        ("/dsa zauber 9/9/9 3 tp:3 heilung:3", "nur eines"),
        ("/dsa zauber 9/9/9 3 elementar", "Schadenszauber"),
        ("/dsa zauber 9/9/9 3 gegen-mr", "mr:"),
    ],
)
def test_what_is_missing_is_named(play, command, cause):
    play(f"/char new dsa A {SHEET}")
    assert cause in play.refused(command)


def test_the_dark_hinders_the_eyes_but_not_the_ears(play, duel):
    duel(SHEET)
    assert play("/dsa licht 6", "/probe sinn wurf:2,3,4")["points"] == 1
    assert play("/probe sinn gehör wurf:2,3,4")["points"] == 7


def test_low_le_weighs_three_times_on_a_talent(play):
    play(f"/char new dsa A {SHEET} le:14", "/gm set dsa.low-life on")
    assert [play(f"/probe {each}")["effective"] for each in ("mu", "sinn")] == [11, 4]


def test_the_party_is_checked_as_far_as_its_sheets_go(play):
    play(f"/char new dsa A {SHEET}", by="pia")
    play("/char new dsa B le:9", by="tom")
    said = play("/probe Sinnenschärfe gruppe wurf:19,2,3")
    assert said["outcomes"] == {"A": "success"} and "B: Zu „Sinnenschärfe“" in said.text


def test_wild_magic_fumbles_on_19s_and_a_spell_needs_no_target_for_its_tp(play):
    play(f"/char new dsa A {SHEET} wilde-magie zauber.Ignifaxius:9/KL/IN/KK")
    assert play("/dsa zauber igni wurf:19,19,2")["outcome"] == "fumble"
    said = play("/dsa zauber igni asp:7 tp:2w6 wurf:2,3,4,3,4")
    assert (said["tp"], said["asp"]) == (7, 13)


def test_a_player_does_not_learn_the_mr_of_an_opponent(play):
    play("/fight start dsa", "/fight add Ork mr:5 le:9 ini:5")
    play(f"/fight join A {SHEET} ini:9", by="pia")
    said = play("/dsa zauber mu/kl/in 9 gegen-mr Ork wurf:2,3,4", by="pia")
    assert "effective" not in said.facts and "MR" not in said.text and "2 / 3 / 4" in said.text
    assert said["points"] == 4 and "4 ZfP*" in said.text  # ZfW 9 − MR 5


def test_the_odds_of_holding_on(play, duel):
    duel("le:3/30")  # With no points left, each die has its chance of 10 in 20, as do two 1s.
    lucky = 3 * 10 / 20**3
    assert play("/odds dsa durchhalten 10/10/10 12")["p"]["success"] == pytest.approx(1 / 8 + lucky)
