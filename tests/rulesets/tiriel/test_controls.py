"""Whom the phases wait for, and what the buttons and automated fighters choose."""

import pytest

from tests.rounds.by_buttons import main_button, press_main, try_every_button

NEXT = "/fight next"
TROLL = "/fight add Troll attack:7 defense:11 damage:1 lp:30 speed:24"


def entries(said, label):
    (menu,) = (each for each in said.own.buttons if label in each.label)
    return [text for text, _ in menu.choices]


@pytest.fixture
def attacking(mapped):
    """The attack phase. Ayla is the quicker, and the orc plays itself."""
    mapped("/fight set Ayla geschick:99", "/fight auto on", NEXT, NEXT, NEXT)
    return mapped


def test_those_who_already_fight_press_once_a_round(attacking):
    attacking(
        "/fight set Ork lp:500 angriff:-50", "/gm rule TIR-08 off", TROLL, "/map place Troll t20"
    )
    attacking("/fight attack Ork", by="pia")
    said = attacking("/fight continue", by="pia")
    assert (said["round"], said["phase"]) == (2, "attack")
    assert main_button(said).label == "Ayla: Angriff auf Ork"


@pytest.mark.parametrize(
    ("cells", "is_asked"), [(("d4", "t20"), False), (("d4", "f4"), True), (("a9", "t20"), True)]
)
def test_whoever_loses_a_target_is_asked_unless_just_one_enemy_is_beside_them(
    mapped, cells, is_asked
):
    mapped(
        f"{TROLL} count:2", f'/map place "Troll 1" {cells[0]}', f'/map place "Troll 2" {cells[1]}'
    )
    mapped("/tiriel target Ork als:Ayla", "/fight hit Ork 99")
    assert ("pia" in mapped(NEXT).pings) == is_asked


def test_a_far_target_is_put_in_question_by_an_enemy_in_reach(mapped):
    mapped(TROLL, "/map place Troll t20", "/tiriel target Troll als:Ayla")
    assert main_button(mapped(NEXT)).label == "Ayla: Ziel Ork"


@pytest.mark.parametrize(
    ("row", "label", "moved"),
    [
        # The orc is in row 5. Speed 24 allows 6 squares freely, 8 at −2 and 12 in all.
        (12, "zu Ork", 6),
        (13, "zu Ork eilen (−2)", 7),
        (14, "zu Ork eilen (−2)", 8),
        (15, "zu Ork", 6),
        (20, "zu Ork", 6),
        (21, "zu Ork rennen", 12),
    ],
)
def test_the_main_button_walks_hurries_or_runs(duel, row, label, moved):
    duel("/map new 8x24", "/map place Ork e5", f"/map place Ayla e{row}")
    moving = duel(NEXT, NEXT)
    assert f"Ayla: {label}" in moving.buttons
    assert duel(moving.button("Ayla: zu"), by="pia")["moved"] == moved


def test_an_automated_enemy_comes_first_and_spares_the_player_a_move(mapped):
    mapped("/map place Ayla e12", "/fight auto on", "/fight set Ayla geschick:99", NEXT)
    assert mapped("/fight continue")["phase"] == "attack"
    assert [mapped(f"/fight status {who}")["moved"] for who in ("Ork", "Ayla")] == [6, 0]


def test_an_automated_enemy_follows_one_who_steps_back(mapped):
    mapped("/fight auto on", "/fight set Ayla geschick:99", NEXT, NEXT)
    mapped("/map move e1", "/fight continue", by="pia")
    assert mapped("/fight status Ork")["moved"] == 3


@pytest.mark.parametrize(("cell", "weapon"), [("e15", "Bogen"), ("e4", "Dolch")])
def test_an_automated_archer_stays_and_shoots_until_engaged(play, cell, weapon):
    play("/fight start tiriel", "/map new 20x20", "/fight auto on")
    play("/fight add Ork lp:9 abwehr:5 tempo:24 ini:99 waffe.Bogen:6/1/30 waffe.Dolch:5/1")
    play("/fight join Ayla lp:99 abwehr:9 angriff:5 reichweite:30", f"/map place {cell}", by="pia")
    said = play("/map place Ork e5", NEXT, "/fight continue")
    assert f"Ork → Ayla ({weapon})" in said.public
    assert play("/fight status Ork")["moved"] == 0


def test_an_automated_side_spreads_over_its_enemies(mapped):
    mapped("/fight join Bran lp:9 abwehr:9", "/map place Bran f2", by="tom")
    mapped("/map place Ayla e3", "/map place Ork e12", f"{TROLL} count:2", "/map place Troll e14")
    said = mapped("/fight auto on", NEXT, "/fight continue")
    assert "nimmt sich Ayla vor" in said.text and "nimmt sich Bran vor" in said.text


def test_separate_pairs_strike_at_once_and_the_slower_of_each_waits(duel):
    duel(TROLL, "/fight set Ork ini:90", "/fight set Troll ini:-60", "/fight set Ayla ini:60")
    duel("/fight join Bran angriff:5 abwehr:5 lp:9 ini:0", by="tom")
    for one, other in (("Ork", "Ayla"), ("Troll", "Bran")):
        duel(f"/tiriel target {other} als:{one}", f"/tiriel target {one} als:{other}")
    said = duel(NEXT, NEXT, NEXT)
    assert said.buttons[:3] == ["Ork gegen Ayla", "Bran: Angriff auf Troll", "Phase beenden"]


def test_the_menu_offers_a_move_that_no_phase_has_asked_for(attacking):
    menu = attacking("/fight turn", by="pia")
    assert entries(menu, "Bewegen") == [
        "Hinter Ork: 2 m",
        "Weg von Ork: 6 m",
        "Weg von Ork: 8 m, Angriff −2",
        "Weg von Ork: 12 m, kein Angriff",
    ]
    try_every_button(attacking, menu, by="pia")
    moved = attacking(attacking("/fight turn", by="pia").button("Bewegen", "Hinter"), by="pia")
    assert "holt die Bewegung" in moved.text and moved["cell"] in ("D6", "E6", "F6")
    assert attacking("/tiriel attack Ork wurf:5", by="pia")["total"] == 5 + 8 + 2
    assert not any("Bewegen" in each for each in attacking("/fight turn", by="pia").buttons)


def test_the_menu_changes_a_target_in_any_phase(attacking):
    attacking(TROLL, "/map place Troll d4", "/tiriel target Ork als:Ayla")
    said = attacking(attacking("/fight turn", by="pia").button("Ziel wechseln", "Troll"), by="pia")
    assert main_button(said).label == "Ayla: Angriff auf Troll"


def test_the_menu_gives_each_weapons_chance_to_cost_lp(attacking):
    # 12 to 19 hit with 20 to 27, which defence 11 fails on 8 to 15 faces; a 20 always costs LP.
    percent = 100 * (sum(range(8, 16)) + 20) // 400
    [entry] = entries(attacking("/fight turn als:Ayla"), "Angreifen")
    assert str(percent) in entry


def test_without_free_turning_the_main_button_turns_first(attacking):
    attacking("/gm set tiriel.free-turning off")
    said = press_main(attacking, attacking("/map face Ayla nord"))
    assert "Ayla → Ork" in said.text


def test_a_fighter_with_no_values_is_still_waited_for(play):
    play("/fight start tiriel", "/fight add Ork")
    play("/fight join Ayla ini:99", by="pia")
    said = play(NEXT, "/fight continue")
    assert (said["round"], said["phase"]) == (1, "attack")
    assert main_button(said).label == "Ayla: fertig"
    assert press_main(play, said).buttons[0] == "Ork: fertig"


@pytest.mark.parametrize("hidden", ["aus", "an"])
def test_no_automated_fighter_rules_on_a_critical_hit(duel, hidden):
    duel("/fight auto on", f"/fight set Ork verborgen:{hidden}")
    said = duel("/tiriel attack als:Ayla ziel:Ork wurf:20,19,1")
    assert duel(said.button("Kampfunfähig"))["disabled"] is True


@pytest.mark.parametrize("fate", ["tot", "geflohen"])
def test_whoever_has_left_the_fight_is_nobodys_target(duel, fate):
    duel(TROLL, "/tiriel target Ork als:Ayla", f"/fight set Ork {fate}")
    assert "Ayla → Troll" in duel(NEXT).text
    assert sorted(duel(NEXT, NEXT)["order"]) == ["Ayla", "Troll"]
