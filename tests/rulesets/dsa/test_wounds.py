"""Zones, wounds, the way down and the way back. The Ork has KO 12, 40 LE and INI 10."""

import pytest


@pytest.mark.parametrize(
    ("face", "zone", "after"),
    [
        # LE, INI and the AT that is rolled against, after 7 SP and threes on all further dice.
        (20, "head", (33, 2, 12)),
        (15, "chest", (30, 10, 11)),
        (14, "weapon_arm", (33, 10, 10)),
        (9, "shield_arm", (33, 10, 12)),
        (8, "belly", (30, 9, 11)),
        (6, "right_leg", (33, 8, 10)),
        (1, "left_leg", (33, 8, 10)),
    ],
)
def test_a_wound_in_each_zone(play, duel, status, face, zone, after):
    duel()
    assert play(f"/fight hit Ork 8 tp wurf:{face},3,3")["zone"] == zone
    assert (*status("Ork", "le ini"), play("/at als:Ork wurf:19")["effective"]) == after


@pytest.mark.parametrize(
    ("zone", "faces", "after"),
    [
        ("kopf", "1,2,1,1", (37, "unconscious")),
        ("rücken", "4", (36, "unconscious")),
        ("bein", "1", (40, "incapacitated")),
        ("arm", "1", (40, "fit")),
    ],
)
def test_the_third_wound(play, duel, status, zone, faces, after):
    duel(ork=f"wunde.{'brust' if zone == 'rücken' else zone}:2")
    play(f"/fight hit Ork 0 wunden:1 zone:{zone} wurf:{faces}")
    assert status("Ork", "le vigour") == after


@pytest.mark.parametrize(
    ("build", "sp", "wounds"),
    [("", 7, 0), ("", 8, 1), ("", 14, 2), ("", 21, 3), ("eisern", 9, 0), ("glasknochen", 6, 1)],
)
def test_the_thresholds_of_ko_13(play, duel, build, sp, wounds):
    duel(build)
    assert play(f"/fight hit Alrik {sp}")["wounds"] == wounds


@pytest.mark.parametrize(
    ("build", "life", "vigour"),
    [
        ("", 6, "fit"),
        ("", 5, "incapacitated"),
        ("eisern", 1, "fit"),
        ("", -12, "unconscious"),
        ("", -13, "dead"),
        ("zäher-hund", -18, "unconscious"),
    ],
)
def test_few_le(play, duel, build, life, vigour):
    duel(ork=build)
    assert play(f"/fight hit Ork {40 - life} wunden:0")["vigour"] == vigour


def test_a_hero_dies_without_help(play, status):
    play("/fight start dsa", "/fight add Ork le:9 ini:5")
    play("/fight join Alrik le:30 ko:2 ini:9", by="pia")
    assert "in 2 KR" in play("/fight next", "/fight hit Alrik 30 wunden:0 wurf:1").text
    while status("Alrik", "vigour") == "unconscious":
        said = play("/fight next")
    assert (said["round"], status("Alrik", "vigour")) == (3, "dead")


def test_stun_damage_costs_all_in_au_and_half_in_le(play, duel, status):
    duel(ork="au:30")
    play("/fight hit Ork 8 tpa wurf:1")
    assert status("Ork", "au le") == (23, 36)
    assert play("/fight hit Ork 23 auf:au")["vigour"] == "incapacitated"
    assert play("/fight heal Ork 1 auf:au")["vigour"] == "fit"


def test_where_au_is_counted_a_wound_costs_a_die(play, duel, status):
    duel(ork="au:30")
    assert "DSA-15" in play("/fight set ausdauer", "/fight hit Ork 7 wurf:4").rules
    assert status("Ork", "au") == 26


def test_healing_closes_the_worst_zone_first(play, duel, status):
    duel(ork="wunde.kopf:1 wunde.bein:2")
    assert play("/fight heal Ork 0 wunden:1", "/fight heal Ork 0 zone:kopf")["wounds"] == 1
    assert status("Ork", "wunde")["bein"] == 1
    assert play("/fight set Ork wunden:3", "/at als:Ork wurf:19")["effective"] == 6


@pytest.fixture
def wounded(play):
    """Pia's Alrik has just taken his second wound."""
    play("/fight start dsa", "/fight add Ork le:9 ini:5")
    sheet = "at:14 le:40 mu:13 ko:13 kk:13 wunden:1 talent.Selbstbeherrschung:10/MU/KO/KK"
    play(f"/fight join Alrik {sheet} ini:9", by="pia")
    return play("/fight next", "/fight hit Alrik 8")


@pytest.mark.parametrize(("faces", "attack"), [("15,13,13", 12), ("16,13,13", 10)])
def test_willpower_ignores_a_fresh_wound_at_four_a_wound(play, wounded, faces, attack):
    assert play(f"/dsa durchhalten wurf:{faces}", by="pia")["effective"] == 10 - 8
    assert play("/at wurf:19", by="pia")["effective"] == attack
    assert "ein Versuch" in play.refused("/dsa durchhalten wunde", by="pia")


def test_an_ignored_wound_stays_and_does_not_cover_a_later_one(play, wounded, status):
    play("/dsa durchhalten wurf:2,3,4", by="pia")
    assert status("Alrik", "wunden") == 2
    play("/fight heal Alrik 8 wunden:2", "/fight hit Alrik 8")
    assert play("/at wurf:19", by="pia")["effective"] == 12


def test_the_chance_is_a_button_and_passes_with_the_turn(play, wounded):
    assert play(wounded.button("Wunde ignorieren"), by="pia")["effective"] == 2
    play("/undo", "/fight next")
    assert "frische Wunde" in play.refused("/dsa durchhalten", by="pia")


def test_a_table_can_play_without_ignoring_wounds(play, wounded):
    play(wounded.button("Verzichten"), by="pia")
    later = play("/gm set dsa.ignore-wounds off", "/fight hit Alrik 8")
    assert "Wunde ignorieren" not in later.buttons
    assert "nicht ignorieren" in play.refused("/dsa durchhalten", by="pia")


def test_the_odds_of_damage_have_a_mean_and_count_armour_and_ko(play):
    said = play("/odds tp 1w6+4 rs:2 ko:12")  # 3 to 8 SP, of which 7 and 8 wound.
    assert said["mean"] == pytest.approx(7.5)
    assert "5,5 SP" in said.text and "Wunde: 33,3" in said.text


def test_tp_against_a_fighter_use_its_armour_once_it_has_answered(play, duel):
    duel("kk:15 tpkk:11/4")
    assert play("/tp Ork wurf:1,1")["sp"] == 1 + 4 + 1 - 1
    assert "eigene Werte" in play.refused("/tp Ork rs:3")
    play("/at Ork wurf:9")
    assert "erst abwehren" in play.refused("/tp Ork")
