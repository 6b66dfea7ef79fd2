"""Switches and settings, tried on DSA-11: a 4 against AT 14 feints for 14 // 3."""

import pytest
from msgspec.structs import replace


def feint(play, **where):
    return play("/at 14 wurf:4", **where)["feint"]


def test_a_switch_holds_for_its_server(play):
    play("/gm rule dsa11 aus")
    assert (feint(play), feint(play, channel="other"), feint(play, server="other")) == (0, 0, 4)


def test_a_channel_overrides_its_server_until_it_is_reset(play):
    play("/gm rule DSA-11 on here")
    assert "eigene Einstellung" in play("/gm rule DSA-11 off").text
    assert (feint(play), feint(play, channel="other")) == (4, 0)
    play("/gm rule DSA-11 here default")
    assert feint(play) == 0


def test_a_switch_can_be_undone(play):
    play("/gm rule DSA-11 off", "/undo")
    assert feint(play) == 4


def test_a_fights_gm_may_change_the_fight_but_not_the_server(play):
    assert "Spielleitung" in play.refused("/gm rule DSA-11 off here", by="pia")
    play("/fight start generic", by="pia")
    assert "hier" in play.refused("/gm rule DSA-11 off", by="pia")
    play("/gm rule DSA-11 off here", by="pia")
    assert feint(play) == 0
    play("/gm language de")
    assert "SL-Rolle" in play.refused("/undo", by="pia")


def test_what_differs_is_listed_for_anyone(play):
    assert "wie ausgeliefert" in play("/gm rule").text
    play("/gm rule DSA-11 off", "/gm set generic.ini-dice:2d6")
    said = play("/gm rule", by="pia")
    assert (said["off"], said["settings"]) == (["DSA-11"], ["generic.ini-dice"])
    assert play("/gm set generic.ini-dice default", "/gm rule")["settings"] == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/gm rule DSA-111 off", "Meintest du DSA-11?"),
        ("/gm rule DSA-11 vielleicht", "vielleicht"),
        ("/gm set sprahce en", "Meintest du sprache?"),
        ("/gm set sprache fr", "fr"),
        ("/gm set generic.ini-dice 1d0", "1d0"),
        ("/gm set role sl", "role"),
    ],
)
def test_a_bad_rule_or_setting_is_refused(play, line, cause):
    assert cause in play.refused(line)


def test_a_setting_is_explained(play):
    text = play("/gm set generic.ini-würfel").text
    assert "(angenommen)" in text and "Standard: 1W20" in text


def test_the_gm_can_forbid_typed_dice_to_players(play):
    play("/gm dice off", "/roll 1d6 wurf:6")
    assert "abgeschaltet" in play.refused("/roll 1d6 wurf:6", by="pia")
    play("/roll 1d6", by="pia")
    assert "abgeschaltet" in play.refused("/fix 2d6 wurf:6", by="pia")


def test_a_fight_can_be_handed_on(play):
    play("/fight start generic", "/fight add Ork hp:9 ini:1", "/gm handover max", by="pia")
    assert play("/fight status Ork", by="max")["hp"] == 9
    assert "Spielleitung" in play.refused("/fight end", by="pia")


def test_the_gm_role_makes_a_gm_but_cannot_pass_itself_on(play):
    def as_sl(line):
        request = play.request(line, by="pia")
        speaker = replace(request.speaker, roles=frozenset({"77"}))
        return play.run(play.engine.handle(replace(request, speaker=speaker))).ok

    assert not as_sl("/gm language en")
    play("/gm role <@&77>")
    assert as_sl("/gm language en") and not as_sl("/gm role <@&78>")
    play("/gm role off")
    assert not as_sl("/gm language de")
