"""What the main button and automated fighters do with a round."""

import pytest

from tests.rounds.by_buttons import main_button, press_main


@pytest.fixture
def duel(play):
    """Rook on A2 and a sturdy grunt in the same row. Gives the first turn, which is Rook's."""

    def begin(values, grunt_at, *more):
        play("/fight start halo", "/fight add Grunt hp:90/90 ini:1")
        play(f"/fight join Rook soldier ini:9 {values}", by="pia")
        play("/map new square 16x4", "/map place Rook a2", f"/map place Grunt {grunt_at}", *more)
        return play("/fight next")

    return begin


@pytest.mark.parametrize(
    ("values", "grunt_at", "label", "left"),
    [
        ("weapon:ma5d,magnum ammo.ma5d:8", "e2", "MA5D gegen Grunt", 4),
        ("weapon:ma5d,magnum ammo.ma5d:7", "c2", "Magnum gegen Grunt", 2),
        ("weapon:ma5d", "f2", "MA5D gegen Grunt", 4),  # From 12.5 m to 10 m, which is near.
        ("weapon:ma5d", "h2", "MA5D gegen Grunt", 7),  # A step would change nothing.
        ("weapon:m7,ma5d", "l2", "MA5D gegen Grunt", 11),  # The M7 is far from 20 m.
        ("weapon:grenade,magnum", "c2", "Magnum gegen Grunt", 2),
        ("weapon:grenade", "d2", "Granate gegen Grunt", 3),
        ("weapon:grenade", "b2", "Nahkampf gegen Grunt", 1),  # The blast would catch Rook.
        ("weapon:ma5d ammo.ma5d:0", "c2", "Nahkampf gegen Grunt", 1),
        ("", "h2", "Auf Grunt zu", 7 - 2),
    ],
)
def test_one_press_plays_the_whole_turn(play, duel, values, grunt_at, label, left):
    turn = duel(values, grunt_at)
    assert main_button(turn).label == label
    said = press_main(play, turn)
    assert (said["turn"], play("/map distance Rook Grunt")["distance"]) == ("Grunt", left)
    assert ("Rook → Grunt" in said.text) == ("gegen" in label) and "⚠️" not in said.text


def test_a_target_in_the_open_comes_before_a_nearer_one_in_cover(play, duel):
    elite = ["/fight add Elite ini:0", "/map place Elite e4", "/map terrain cover c2"]
    assert main_button(duel("weapon:ma5d", "c2", *elite)).label == "MA5D gegen Elite"


def test_an_automated_fighter_steps_into_cover_and_stays_there(play, duel):
    armed = ["/fight set Grunt weapon:plasmapistole", "/map terrain cover m3", "/fight auto on"]
    first = press_main(play, duel("weapon:ma5d hp:90/90", "l2", *armed))
    second = press_main(play, first)
    assert "Grunt: L2 → M3" in first.text and "Grunt: M3" not in second.text
    assert "Grunt → Rook" in first.text and "Grunt → Rook" in second.text


def test_a_running_skill_asks_for_no_press(play, duel):
    duel("weapon:ma5d", "h2", "/fight add Vega soldier side:heroes ini:5")
    said = play("/halo skill hacking dice:4", by="pia")  # It takes 3 rounds.
    turns = [(said := press_main(play, said))["turn"]]
    while said["turn"] != "Rook":
        turns.append((said := play(said.button("Zug beenden")))["turn"])
    assert turns == ["Vega", "Grunt"] * 3 + ["Rook"]


def test_a_large_target_is_measured_to_its_nearest_square(play, duel):
    duel("weapon:ma5d", "b2 size:2", "/map place Rook h2")
    assert play("/halo shoot target:Grunt dice:6,1", by="pia")["distance"] == 5 * 2.5


def test_who_has_fled_finishes_no_task(play, duel):
    duel("hp:1", "h2", "/fight add Vega soldier side:heroes ini:20")
    play("/halo skill firstaid as:Vega target:Rook dice:6", "/fight set Vega fled")
    play(*["/fight next"] * 6)
    assert play("/fight status Rook")["hp"] == 1
