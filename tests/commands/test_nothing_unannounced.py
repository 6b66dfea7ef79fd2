"""A command that does more than it seems to says so."""


def test_the_channel_learns_of_each_fix_to_a_secret_attack_but_not_its_outcome(play):
    play("/fight start pf", "/fight add Goblin hp:30 ac:23 ini:10")
    play("/fight join Val hp:60 ini:15 weapon.Sword:+9,1d8+4", by="pia")
    play("/pf attack Sword Goblin secret dice:12", by="pia")
    miss, hit = play("/fix +1", by="pia"), play("/fix +1", by="pia")
    assert (miss["outcome"], hit["outcome"]) == ("miss", "hit")
    assert "pia korrigiert" in miss.public and "pia korrigiert" in hit.public
    assert "23" not in hit.public


def test_an_encounter_that_replaces_the_map_says_who_lost_their_place(play):
    play("/fight start generic", "/map new 4x4", "/fight save Keller", "/fight end")
    play("/fight start generic", "/map new 9x9", "/fight add Nah", "/fight add Fern")
    play("/map place Nah b2", "/map place Fern h8")
    said = play("/fight load Keller")
    assert "ersetzt" in said.text and "Fern" in said.text and "Nah" not in said.text
    assert play("/map distance Nah b4")["distance"] == 2
    play.refused("/map distance Fern b4")


def test_undo_after_a_fix_names_the_whole_command(play):
    play("/fight start generic", "/fight add Ork hp:20", "/fight hit Ork 1d6 dice:4", "/fix +2")
    assert "/fight hit" in play("/undo").public
    assert play("/fight status Ork")["hp"] == 20
