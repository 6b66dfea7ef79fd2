"""The manoeuvres' limits and rarer effects."""

import pytest


@pytest.mark.parametrize(
    ("gear", "attack", "cause"),
    [
        ("waffe:Morgenstern", "finte:2", "Kettenwaffen"),
        ("waffe:Säbel", "stich", "Säbel"),
        ("", "ausfall wucht:5", "je 4"),
        ("gs:3", "sturmangriff", "GS 4"),
        ("schild:Buckler", "klingensturm", "Schild"),
        ("waffe:Säbel talent.Säbel:5", "wucht:6", "Mehr als 5"),
        ("", "schildschlag", "Schild in der Hand"),
        ("", "näher dk:h", "Näher als H"),
        ("", "klingensturm Ork", "mindestens zwei"),
        ("", "befreiungsschlag Ork Alrik", "jemand anderes"),
        ("", "Alrik", "jemand anderes"),
        ("wunde.schwertarm:3", "", "Schwertarm"),
        ("waffe:Säbel zerbrochen", "waffe:Säbel", "zerbrochen"),
    ],
)
def test_what_the_rules_forbid(play, duel, gear, attack, cause):
    duel(gear)
    assert cause in play.refused(f"/at {attack}")


def test_no_hammerschlag_against_a_giant_unless_the_gm_forces_it(play, duel):
    duel(ork="größe:sehr-groß")
    assert "sehr große" in play.refused("/at hammerschlag Ork")
    assert play("/at hammerschlag Ork erzwingen wurf:5")["effective"] == 6


def test_shields_hinder_a_feint_and_a_thrust(play, duel):
    duel("schild:Holzschild", "schild:Holzschild rs:3")
    assert play("/at Ork finte:1 wurf:9")["effective"] == 14 - 1 - 2
    assert play("/undo", "/at Ork stich wurf:19")["effective"] == 14 - 4 - 2 - 3
    assert play("/pa wurf:19")["effective"] == 12 - 4  # Only the Ansage is carried over.


def test_a_klingensturm_can_be_shared_unevenly(play, duel):
    duel()
    said = play("/fight add Wolf le:9 ini:1", "/at klingensturm Ork Wolf anteil:12 wurf:12,7")
    assert "Ork: Treffer" in said.text and "Wolf: Daneben" in said.text
    assert said["effective"] == 14 + 4 - 12


def test_a_blade_dancer_carries_over_half_a_failed_ansage(play, duel):
    duel("klingentänzer")
    assert play("/at wucht:5 wurf:19", "/pa wurf:19")["effective"] == 9


def test_a_sweep_hurts_more_where_its_victim_cannot_give_way(play, duel):
    duel()
    play("/map new hex 5x5", "/map place Ork a1", "/map place Alrik a2", "/map terrain wand b1")
    assert play("/at befreiungsschlag Ork wurf:5", "/dsa hinnehmen wurf:3,1,1")["tp"] == 8


def test_an_ausfall_wants_the_higher_initiative_and_ends_with_the_breath(play, duel):
    duel("ko:4")
    assert "höhere INI" in play("/at als:Ork Alrik ausfall wurf:5").text
    play("/undo", "/at Ork ausfall wurf:5", "/pa wurf:2")
    assert "bricht ab" in play("/at wurf:5").text  # KO 4 lasts for two attacks.


def test_an_ausfall_lasts_into_the_next_round(play, duel):
    duel()
    play("/at Ork ausfall wurf:5", "/pa wurf:2", "/fight next", "/fight next", "/fight next")
    assert play("/at wurf:9")["effective"] == 14
    assert play("/pa wurf:2", "/at wurf:9", "/pa wurf:2")["effective"] == 6


def test_a_check_on_an_unknown_attribute_is_left_to_the_table(play, duel, status):
    duel()
    assert "KK-Probe" in play("/at Ork niederwerfen wurf:5", "/dsa hinnehmen wurf:1,1").text
    assert status("Ork", "ini haltung") == (10, "standing")


@pytest.mark.parametrize(("switch", "warns"), [("on", False), ("off", True)])
def test_the_outnumbered_may_strike_in_passing(play, duel, switch, warns):
    duel()
    play(f"/gm rule DSA-02 {switch}", "/fight add Wolf at:9 le:9 ini:1")
    play("/at als:Ork Alrik wurf:19", "/at als:Wolf Alrik wurf:19")
    said = play("/dsa passierschlag Ork wurf:19")
    assert (said["effective"], "Unterzahl" in said.text) == (10, warns)


def test_the_damage_button_keeps_zone_and_manoeuvre(play):
    hit = play("/at 20 stich rs:2 kopf tp:5 wurf:9")
    assert play(hit.button("Schaden"))["zone"] == "head"


def test_removing_an_attacker_takes_its_open_attack_along(play, duel):
    duel()
    play("/at Ork ausfall dk:n wurf:5", "/fight remove Alrik")
    assert "Kein Angriff" in play.refused("/dsa hinnehmen als:Ork")
    assert play("/pa als:Ork wurf:19")["effective"] == 10
