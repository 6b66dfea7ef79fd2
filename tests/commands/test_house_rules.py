"""Switches and settings, tried on DSA-11: a 4 against AT 14 feints for 14 // 3."""

from dataclasses import replace

import pytest


def feint(table, **where):
    return table("/at 14 wurf:4", **where)["feint"]


def test_a_switch_holds_for_its_server(table):
    table("/gm rule dsa11 aus")
    assert (feint(table), feint(table, channel="other"), feint(table, server="other")) == (0, 0, 4)


def test_a_channel_overrides_its_server_until_it_is_reset(table):
    table("/gm rule DSA-11 on here")
    assert "eigene Einstellung" in table("/gm rule DSA-11 off").text
    assert (feint(table), feint(table, channel="other")) == (4, 0)
    table("/gm rule DSA-11 here default")
    assert feint(table) == 0


def test_a_switch_can_be_undone(table):
    table("/gm rule DSA-11 off", "/undo")
    assert feint(table) == 4


def test_a_fights_gm_may_change_the_channel_but_not_the_server(table):
    assert "Spielleitung" in table.refused("/gm rule DSA-11 off here", by="pia")
    table("/fight start generic", by="pia")
    assert "hier" in table.refused("/gm rule DSA-11 off", by="pia")
    table("/gm rule DSA-11 off here", by="pia")
    assert feint(table) == 0
    table("/gm language de")
    assert "SL-Rolle" in table.refused("/undo", by="pia")


def test_what_differs_is_listed_for_anyone(table):
    assert "wie ausgeliefert" in table("/gm rule").text
    table("/gm rule DSA-11 off", "/gm set generic.ini-dice:2d6")
    said = table("/gm rule", by="pia")
    assert (said["off"], said["settings"]) == (["DSA-11"], ["generic.ini-dice"])
    assert table("/gm set generic.ini-dice default", "/gm rule")["settings"] == []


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
def test_a_bad_rule_or_setting_is_refused(table, line, cause):
    assert cause in table.refused(line)


def test_a_setting_is_explained(table):
    text = table("/gm set generic.ini-würfel").text
    assert "(angenommen)" in text and "Standard: 1W20" in text


def test_the_gm_can_forbid_typed_dice_to_players(table):
    table("/gm dice off", "/roll 1d6 wurf:6")
    assert "abgeschaltet" in table.refused("/roll 1d6 wurf:6", by="pia")
    table("/roll 1d6", by="pia")
    assert "abgeschaltet" in table.refused("/fix 2d6 wurf:6", by="pia")


def test_a_fight_can_be_handed_on(table):
    table("/fight start generic", "/fight add Ork hp:9 ini:1", "/gm handover max", by="pia")
    assert table("/fight status Ork", by="max")["hp"] == 9
    assert "Spielleitung" in table.refused("/fight end", by="pia")


def test_the_gm_role_makes_a_gm_but_cannot_pass_itself_on(table):
    def as_sl(line):
        request = table.request(line, by="pia")
        speaker = replace(request.speaker, roles=frozenset({"77"}))
        return table.run(table.engine.handle(replace(request, speaker=speaker))).ok

    assert not as_sl("/gm language en")
    table("/gm role <@&77>")
    assert as_sl("/gm language en") and not as_sl("/gm role <@&78>")
    table("/gm role off")
    assert not as_sl("/gm language de")
