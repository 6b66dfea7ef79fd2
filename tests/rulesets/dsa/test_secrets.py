"""A hidden fighter shows in no number, die or count."""

import pytest


@pytest.fixture
def ambush(play):
    play("/fight start dsa", "/fight add Ork at:12 pa:10 tp:3 le:30 ini:5")
    play("/fight add Späher at:15 waffe:Säbel fernwaffe:Wurfbeil fk:12 le:30 verborgen ini:17")
    play("/fight join Alrik at:14 pa:12 aw:12 le:30 ini:9", by="pia")
    play("/fight next")


@pytest.mark.parametrize("attack", ["/at", "/fk"])
def test_its_fumble_tells_neither_initiative_nor_weapon(play, ambush, attack):
    said = play(f"{attack} Alrik wurf:20,19,3,4")
    assert "INI" in said.text and "Patzer" in said.public
    assert not [word for word in ("INI", "Späher", "Wurfbeil", "3, 4") if word in said.public]


def test_its_weapon_is_tested_unseen(play, ambush):
    play("/at Alrik wurf:1,2")
    said = play("/pa wurf:3", by="pia")
    assert "Bruchtest" in said.text and "Säbel" not in said.text


def test_its_hex_counts_as_free_for_a_dodge(play, ambush):
    play("/map new hex 9x9", "/map place Alrik c3", "/map place Ork c2", "/map place Späher c4")
    play("/at als:Ork Alrik wurf:9")
    said = play("/aw wurf:3,1", by="pia")
    assert said["effective"] == 10 and said.dice == [(20, 3), (5, 1)]


def test_its_torch_lights_nobody_elses_target(play, ambush):
    play("/map new hex 9x9", "/map place Alrik c3", "/map place Ork c2", "/map place Späher c4")
    play("/dsa licht 8", "/map light Späher 8")
    assert play("/at Ork wurf:19", by="pia")["effective"] == 10


def test_a_forced_spell_does_not_tell_what_its_caster_has_left(play, duel):
    duel("asp:17")
    assert "17" not in play("/dsa zauber 9/9/9 3 asp:20 erzwingen wurf:2,3,4").public


def public_buttons(said):
    return [button.label for button in said.response.public.buttons]


def test_a_question_to_it_does_not_take_a_players_end_turn_button(play, ambush):
    play("/fight set Späher pa:9", "/at als:Ork ziel:Späher wurf:9", "/fight next")
    assert "Zug beenden" in public_buttons(play("/at Ork wurf:19", by="pia"))


def test_an_open_question_that_the_readers_know_of_holds_the_button_back(play, ambush):
    play("/at als:Ork ziel:Späher wurf:9")
    assert "Zug beenden" not in public_buttons(play("/at Ork wurf:9", by="pia"))


def test_its_defence_does_not_change_the_labels_of_another(play, ambush):
    said = play("/at als:Ork befreiungsschlag 20 ziel:Späher,Alrik wurf:9")
    assert "Parade (12)" in public_buttons(said) and "Späher" not in said.public


def test_it_takes_no_share_of_tactics(play, ambush):
    play("/fight add Wolf at:9 le:9 ini:1")
    assert "INI +4 auf 5" in play("/dsa taktik punkte:4 als:Ork").public


def test_a_tie_with_it_earns_nobody_a_die(play):
    play("/fight start dsa", "/fight add Ork inibasis:10 ini:12")
    play("/fight add Geist inibasis:10 verborgen ini:12")
    said = play("/fight next wurf:7")
    assert said.dice == [(20, 7)] and said["turn"] == "Geist"
