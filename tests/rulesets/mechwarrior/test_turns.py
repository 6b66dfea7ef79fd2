"""What the main button does, and what becomes of a pilot who is out cold."""

import pytest

from tests.rounds.by_buttons import main_button, press_main
from tests.rulesets.mechwarrior.hangar import FRAME, expect, on_the_map, play_script

ROOTED = "walk:0 jump:0"


def fired(said):
    return [name for name in ("PPK", "AK/10", "Gauss") if f"{name}" in said.text]


@pytest.mark.parametrize(
    ("heat", "weapons"),
    # Ten sinks and a limit of 7 leave room for 17 less the heat: PPC 10, AC/10 3, Gauss 1.
    [(0, ["PPK", "AK/10", "Gauss"]), (10, ["AK/10", "Gauss"]), (16, ["Gauss"])],
)
def test_it_fires_what_the_sinks_can_carry(play, heat, weapons):
    said = on_the_map(play, a=f"{ROOTED} heat:{heat}", other="h15 süd")
    assert fired(press_main(play, said)) == weapons


def test_it_starts_no_sustained_fire_but_the_menu_offers_it_by_name(play):
    on_the_map(play, a=f"{ROOTED} tactics:60", other="h15 süd")
    play("/mech fire ak10 ziel:B wurf:1,2", "/fight next")
    said, menu = play("/fight next"), play("/fight turn")
    labels = [label for button in menu.own.buttons for label, _ in button.choices]
    assert all(("AK/10" in label) == ("Dauerfeuer" in label) for label in labels)
    assert "Hitze 0: PPK 90 %" in labels  # The dice need 6, and 10 throws in 100 fall short.
    assert fired(press_main(play, said)) == ["PPK", "Gauss"]


def test_one_press_turns_round_and_fires(play):
    said = press_main(play, on_the_map(play, at="h25 süd", other="h15 süd"))
    assert "Gauss" in fired(said) and "B ist dran" in said.text


def test_it_goes_round_a_wall(play):
    on_the_map(play, "wand a20-m20", a="jump:0", b=ROOTED, other="h15 süd")
    play("/fight auto an A", "/fight set B weapons.ra:none weapons.la:none weapons.rt:none")
    for _ in range(4):
        play("/fight next", "/fight continue")
    assert "A → B" in play("/fight log").files[0].data.decode()


def test_the_menu_moves_into_cover(play):
    on_the_map(play, "dichter-wald h24", "wald i25")
    expect(play(play("/fight turn").button("Bewegen", "Gehen: Deckung")), "cell=h24 cost=3")


def test_a_press_rolls_the_checks_that_leave_nothing_to_decide(play):
    on_the_map(play, "schutt a1-p24", a="piloting:30")
    said = play(play("/fight turn").button("Bewegen", "Gehen: vor"))
    assert said.text.count("Fällig wegen: Schutt") == 2


def test_an_open_roll_puts_the_main_button_to_the_gm(play):
    play("/fight start mech", f"/fight add B {FRAME} ini:1")
    play(f"/fight join A {FRAME} weapons.ra:ppc gunnery:30 ini:9", by="pia")
    said = press_main(play, play("/fight next"))
    assert (main_button(said).user, main_button(said).label) == ("gm", "Mindestwurf berechnen")
    assert "gegen 11" in press_main(play, said).text  # 10, and 1 for walking.


def test_an_unconscious_pilot_fails_every_check_until_a_passed_knockout_check(duel):
    play_script(
        duel,
        """
        /fight set A unconscious:yes piloting:20 maxfatigue:5 fatigue:5
        /mech pilot mw:2 | outcome=falls
        /mech pilot aufstehen mw:2 | refused bewusstlos
        /mw ko mw:2 wurf:5,5 | unconscious=true
        /fight set A fatigue:1
        /mw ko mw:2 wurf:5,5 | unconscious=false
        /fight set A unconscious:yes
        /mw ko wurf:5,5 | outcome=open
        /mech settle ko-mw:2 | unconscious=false
        """,
    )


def test_a_seat_is_taken_in_the_active_unit(play):
    play("/fight start mech")
    play("/char new mech Kim gunnery:3", f"/char new mech Eins {FRAME}", "/fight join", by="pia")
    said = play(f"/char new mech Zwei {FRAME}", "/mech seat Kim", by="pia")
    assert "Zwei" in said.text and "Kim" not in play("/fight status Eins", by="pia").text


def test_a_tank_that_the_salvo_destroys_is_offered_no_motive_damage(duel):
    duel("/fight add T fahrzeug armor.front:12 si:4 ini:1 side:other")
    said = duel("/mech fire ppk gauss ziel:T mw:2 wurf:4,4,4,4")
    assert said["destroyed"] and not any("Antrieb" in label for label in said.buttons)


def test_the_way_away_is_measured_from_the_edge_of_a_large_token(play):
    """B covers H19 to H21, so one step back from H25 makes five hexes of four."""
    on_the_map(play, a="walk:1", other="h20 south size:2")
    expect(play(play("/fight turn").button("Bewegen", "weg nach H26, Abstand 5")), "cell=h26")
