"""What a defender is offered, and what the choice costs."""

import pytest


def test_with_no_action_left_a_defence_is_offered_with_a_warning(play):
    play("/fight start dsa", "/fight add Ork at:12 tp:3 le:9 ini:5")
    play("/fight join Alrik at:14 pa:12 le:30 ini:9", by="pia")
    play("/fight next")
    play("/dsa aktion Ritual dauer:2", by="pia")
    hit = play("/at als:Ork Alrik wurf:9")
    parried = play(hit.button("⚠️ Parade (12)"), by="pia")
    assert parried["effective"] == 12 and "Aktionen dieser Runde" in parried.text


def test_an_opponent_who_defends_by_itself_spends_no_action_that_it_lacks(play, duel):
    duel()
    play("/dsa nsc abwehr:an", "/at Ork wurf:9,3")
    assert play("/at wurf:9,3")["defence"] == "dodged"  # INI 10 falls to 6: one free action.
    assert "keine Abwehr mehr" in play("/at wurf:9,1,1").text


def test_an_opponent_known_only_by_its_parry_is_offered_just_that(play, duel):
    duel()
    hit = play("/fight add Wolf pa:7 le:20 ini:1", "/at Wolf wurf:9")
    assert hit.buttons[:2] == ["Parade", "Hinnehmen"] and "Abwehrmanöver …" not in hit.buttons
    assert play("/aw 8 wurf:6")["outcome"] == "dodged" and "/aw 8" in hit.text


def test_a_trained_opponent_has_the_menu(play, duel):
    duel(ork="meisterparade")
    assert play(play("/at Ork wurf:9").button("Abwehrmanöver", "parade +4"))["effective"] == 6


def test_a_lucky_parry_uses_no_action(play, duel):
    duel()
    assert "Parade" in play("/at Ork wurf:9", "/pa wurf:1,10", "/at wurf:9").buttons
    assert "Parade" not in play("/pa wurf:1,11", "/at wurf:9").buttons


def test_a_second_weapon_parries_once_more(play, duel):
    duel(ork="zweitwaffe:Dolch kampf.Dolche:11/9")
    again = play("/at Ork wurf:9", "/pa wurf:3", "/at wurf:9")
    assert play(again.button("Zweitwaffe"))["effective"] == 8  # The dagger's WM is 0/−1.


def test_the_alert_may_still_convert_before_their_turn(play, duel):
    duel(ork="aufmerksamkeit")
    again = play("/at Ork wurf:9", "/pa wurf:3", "/at wurf:9")
    assert play(again.button("Umwandeln"))["effective"] == 6


@pytest.mark.parametrize(
    ("gear", "role", "effective"),
    [
        ("schild:Buckler", "pa", 12),
        ("defensiver-kampfstil", "pa", 12),
        ("waffe:Kampfstab talent.Stäbe:10", "at", 14),
        ("waffe:Kampfstab talent.Stäbe:9", "at", 10),
        ("zweitwaffe:Dolch beidhändiger-kampf1", "at", 14),
    ],
)
def test_some_convert_without_the_penalty(play, duel, gear, role, effective):
    duel(gear)
    assert play(f"/{role} umwandeln wurf:19")["effective"] == effective


@pytest.mark.parametrize(("skill", "edge"), [("", 4), ("kreuzblock", 6)])
def test_a_parrying_weapon_binds_by_the_fixed_part(play, duel, skill, edge):
    duel(f"schild:Linkhand parierwaffen2 {skill}")
    parried = play("/at als:Ork Alrik wurf:9", "/pa als:Alrik schild binden:2 wurf:5")
    assert parried["effective"] == 12 + 2 + 2 - 6
    assert play("/at Ork wurf:19")["effective"] == 14 + edge


def test_a_chain_weapon_strikes_around_the_shield(play, duel):
    duel("waffe:Morgenstern", "schild:Holzschild schildpa:15")
    assert play("/at Ork wurf:9", "/pa schild wurf:3")["effective"] == 12


def test_a_targeted_dodge_ends_an_ausfall(play, duel, status):
    duel()
    said = play("/at ausfall Ork wurf:9", "/aw gezielt wurf:3,4")
    assert said["effective"] == 9 - 4 - 2 and status("Alrik", "ini") == 11


def test_after_a_free_dodge_position_is_due(play, duel):
    duel()
    play("/at Ork wurf:9", "/aw wurf:3", "/fight next")
    assert "Position → Alrik" in play("/fight turn").buttons
    assert "Position fällig" in play("/at Alrik wurf:19").text


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("/aw gegen:zauber", "nur ein Schild"),
        ("/aw gegen:schuss gegner:1", "Mitten im Nahkampf"),
        ("/pa nah", "gegen:schuss"),
        ("/pa tp:9", "gegen:zauber"),
        ("/pa schild", "Schild in der Hand"),
        ("/pa standhalten", "Ausfall"),
        ("/pa binden:1 meisterparade:1", "kombinieren"),
        ("/pa klingenwand binden:1", "kombinieren"),
        ("/pa anteil:8", "Klingenwand"),
        ("/pa klingenwand anteil:11", "16 Punkte"),
        ("/dsa hinnehmen", "Kein Angriff"),
    ],
)
def test_the_impossible_is_refused(play, duel, command, cause):
    duel()
    assert cause in play.refused(command)


def test_with_no_free_hex_there_is_no_free_dodge(play, duel):
    duel()
    play("/map new hex 5x5", "/map place Ork a1", "/map place Alrik a2", "/map terrain wand b1")
    assert "Nachbarfeld ist frei" in play.refused("/aw als:Ork")
