"""Each button sends what its label says."""

import pytest

from tests.rulesets.mechwarrior.hangar import FRAME, expect


@pytest.mark.parametrize(
    ("unit", "label", "choice", "wanted"),
    [
        (FRAME, "Bewegen", "Laufen", "mode=run"),
        (FRAME, "Angriff auf B", "Schlag", "outcome=open damage=10"),
        (FRAME, "Angriff auf B", "Tritt", "outcome=open damage=10"),
        (f"{FRAME} prone", "Bewegen", "Aufstehen", "outcome=open"),
        ("armor.nose:9 si:4 thrust:6", "Bewegen", "Vollschub", "mode=run actions=1"),
        ("troopers:21", "Angriff auf B", "Feuer", "outcome=open"),
    ],
)
def test_the_controls_of_a_turn(play, unit, label, choice, wanted):
    play("/fight start mech", f"/fight add A {unit} ini:9", f"/fight add B {FRAME} ini:1 side:x")
    menu = play("/fight next", "/fight turn")
    expect(play(menu.button(label, choice)), wanted)


def test_the_weapon_menu_fires_like_weapons_together_and_keeps_what_was_typed(play):
    play(f"/char new mech A {FRAME} weapons.ra:ppc weapons.la:ppc")
    said = play(play("/mech fire mw:99").button("", "×"))
    assert len(said["outcomes"]) == 2 and "open" not in said["outcomes"] and said["heat"] == 20
