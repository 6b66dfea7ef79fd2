"""Marking a fighter as dead, fled or surrendered."""

import pytest

from bot.wording.markup import plain

GAMES = ["generic", "dsa", "pf", "halo", "tiriel", "mech"]


@pytest.fixture
def pack(play):
    play("/fight start generic", "/fight add Ork hp:30 ini:9", "/fight add Wolf hp:20 ini:5")
    return play


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("typed", "word"), [("tot", "tot"), ("fled", "geflohen"), ("ergeben", "ergeben")]
)
def test_every_game_announces_and_shows_it(play, game, typed, word):
    play(f"/fight start {game}", "/fight add Ork ini:9", "/fight add Wolf ini:5")
    assert "Ork" in play(f"/fight set Ork {typed}").public
    assert f"~Ork~ {word}" in plain(play.tracker().message.text)
    if game != "tiriel":
        assert play("/fight next")["turn"] == "Wolf"


@pytest.mark.parametrize("typed", ["zurück", "back", "ergeben:aus"])
def test_it_can_be_taken_back(pack, typed):
    assert pack("/fight set Ork surrendered")["fate"] == "surrendered"
    assert "Ork ist wieder dabei" in pack(f"/fight set Ork {typed}").public
    assert pack("/fight next")["turn"] == "Ork"


def test_what_changes_nothing_or_is_two_things_is_refused(pack):
    pack("/fight set Ork ergeben")
    assert "ändert das nichts" in pack.refused("/fight set Ork tot:aus")
    assert "nur eines" in pack.refused("/fight set Wolf tot geflohen")
    assert "geflohen" in pack.refused("/fight set Wolf geflohn")
    assert "Wen meinst du" in pack.refused("/fight set tot")


def test_halos_own_dead_keeps_its_meaning(play):
    play("/fight start halo", "/fight add Grunt hp:5 ini:9")
    said = play("/fight set Grunt dead")
    assert (said["dead"], said["state"]) == (True, "dead")
    assert "Lebenspunkten" in play.refused("/fight set Grunt back")
    assert play("/fight set Grunt dead:off hp:3")["state"] == "ready"
    assert play("/fight next")["turn"] == "Grunt"


def test_the_hidden_go_unannounced_and_uncounted(pack):
    pack("/fight add Spion hidden ini:1", "/fight add Späher hidden ini:1")
    assert pack("/fight set Spion tot").public == ""
    said = pack("/fight set Späher Ork geflohen")
    assert said.public == "💨 Ork ist geflohen" and "Späher ist geflohen" in said.text


def test_a_player_marks_only_their_own(pack):
    pack("/fight join Mara hp:9 ini:1", by="pia")
    assert "Mara ergibt sich" in pack("/fight set ergeben", by="pia").public
    assert "spielst nicht du" in pack.refused("/fight set Ork tot", by="pia")


def test_an_effect_does_no_more_damage(pack):
    pack("/fight effect Ork brennt damage:5", "/fight set Ork geflohen", "/fight next")
    assert pack("/fight status Ork")["hp"] == 30


def test_its_open_questions_go(play):
    play("/fight start dsa", "/fight add Ork le:30 at:15 tp:1W6 ini:9")
    play("/fight join Alrik le:30 pa:12 ini:5", by="pia")
    play("/fight next", "/at ziel:Alrik wurf:5")
    assert len(play("/fight drop")["questions"]) == 1
    assert play("/fight set Alrik ergeben", "/fight drop")["questions"] == []


def test_only_one_who_has_fled_leaves_the_map(pack):
    pack("/map new 6x6", "/map place Ork a1", "/map place Wolf a3", "/fight set Ork ergeben")
    pack("/map distance Ork Wolf", "/fight set Ork geflohen")
    assert "Ork" in pack.refused("/map distance Ork Wolf")
    assert "/map place" in pack("/fight set Ork zurück").text


def test_nobody_is_offered_an_attack_on_it(play):
    play("/fight start pf", "/fight add Ork hp:9 ac:9 ini:1", "/fight add Wolf hp:9 ac:9 ini:2")
    play("/fight join Mara hp:9 attack:+3 damage:1d6 ini:9", by="pia")
    buttons = " ".join(play("/fight set Ork ergeben", "/fight next").buttons)
    assert "Wolf" in buttons and "Ork" not in buttons


def test_it_is_suggested(pack):
    assert pack.suggest("/fight set Ork erg") == ["/fight set Ork ergeben"]


@pytest.mark.parametrize("game", GAMES)
def test_a_fighter_without_hit_points_is_shown_no_negative_ones(play, game):
    said = play(f"/fight start {game}", "/fight add Lair ini:20", "/fight hit Lair 5")
    assert "5/0" not in said.text + play("/fight status").text
