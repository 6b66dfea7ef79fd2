"""Labels, listed faces, unique faces, sums and parameters, through the commands that take dice."""

import pytest
from pytest import approx


@pytest.mark.parametrize(
    ("dice", "faces", "total"),
    [
        ("2d[-2,0,10]", "-2,10", 8),
        ("3d[1,5,5,9]kh2", "1,9,5", 14),
        ("1d[1,9,9]!", "9,9,1", 19),
        ("3d8u", "3,3,5,3,1", 9),
        ("3d8uo", "3,3,5,3", 11),
        ("4d6u>3", "1,1,5,5,2", 9),
        ("1d20 adv1", "4,17", 17),
        ("3d10 t7ds10", "10,7,2", 3),
    ],
)
def test_typed_dice_give_the_total(play, dice, faces, total):
    assert play(f"/roll {dice} wurf:{faces}")["total"] == total


def test_a_typed_face_must_be_listed(play):
    assert "keine 3" in play.refused("/roll d[2,4,8] wurf:3")


@pytest.mark.parametrize(("language", "die", "word"), [("de", "W", "Summe"), ("en", "d", "Sum")])
def test_labels_and_sums_are_shown(play, language, die, word):
    said = play(f"/gm language {language}", "/roll (Hit) d20; Harm: 2x 1d6+1 wurf:9,2,4")
    assert f"Hit: 1{die}20 (9)" in said.text and f"{word}: 8" in said.text
    assert said["sum"] == 8 and said["totals"] == [9, 3, 5]


def test_symbols_are_counted(play):
    said = play("/roll 3d[Hieb,Hieb,Schild] + d[Schild,Blitz] wurf:1,2,3,2")
    assert said["symbols"] == {"Hieb": 2, "Schild": 1, "Blitz": 1}
    assert "2× Hieb, Schild, Blitz" in said.text
    assert play("/roll 2d[a,a,b]u wurf:1,2,3")["symbols"] == {"a": 1, "b": 1}


@pytest.mark.parametrize(
    "dice", ["Sneak attack now 1d20", "(A big hit) 3d[1, 20, 300]", "3d100u to hit", "stich 5"]
)
def test_fix_keeps_the_dice(play, dice):
    total = play("/macro set stich 1d100+$1", f"/roll {dice}")["total"]
    assert play("/fix +2")["total"] == total + 2


def test_fix_keeps_symbols(play):
    symbols = play("/roll 20d[a,b,c,d]")["symbols"]
    assert play("/fix # loot")["symbols"] == symbols


def test_a_macro_takes_numbered_or_named_parameters(play):
    play("/macro set feuer(stufe, bonus) bonus + (stufe)W6", "/macro set probe20 1d20+$1>=$2")
    assert play("/roll feuer(2, 10) wurf:3,4")["total"] == 17
    assert play("/roll probe20 5 15 wurf:10")["outcome"] == "success"
    assert "feuer(1, 2)" in play.refused("/roll feuer 2")


@pytest.mark.parametrize(
    "definition", ["a(n) 1d6", "a(n, n) n", "a 1d6+1$1", "a 1d6+*$1", "a a($1)"]
)
def test_an_unsound_macro_is_not_saved(play, definition):
    play.refused(f"/macro set {definition}")
    assert play("/macro list")["macros"] == {}


def test_odds(play):
    assert play("/odds (Axt) d[1,1,1,5]")["p"] == approx({"1": 0.75, "5": 0.25})
    assert play("/odds 2d3u")["p"] == approx({"3": 1 / 3, "4": 1 / 3, "5": 1 / 3})
    assert play("/odds 2d3ukh1")["p"] == approx({"2": 1 / 3, "3": 2 / 3})
    assert play("/odds 2d2uo")["p"] == approx({"2": 1 / 8, "3": 3 / 4, "4": 1 / 8})
    assert play("/odds 2d[a,a,b]")["p"] == approx({"a": 8 / 9, "b": 5 / 9})
    assert play("/odds 3x 1d6")["sum_mean"] == approx(10.5)
    assert play("/macro set stich 1d20+$1", "/odds stich 5")["mean"] == approx(15.5)


def test_listed_numbers_do_not_count_as_a_d6(play):
    play("/roll 20d[10,20,30,40,50,60]")
    assert play.query("SELECT * FROM tallies") == []
