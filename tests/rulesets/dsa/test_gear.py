"""Typed sheets, the gear in hand, and tables that the GM has edited."""

import pytest


@pytest.mark.parametrize(
    ("sheet", "fact", "value"),
    [
        ("mu:14 ge:13 kk:11", "atbasis", 8),
        ("pabasis:8 ausweichen2 talent.Akrobatik:15 be:3", "aw", 13),
        ("ge:16 flink be:1", "gs", 9),
        ("ge:10 behäbig", "gs", 6),
        ("be:5 kampf.Schwerter:14/12 waffe:Schwert", "at", 13),
        ("be:5 kampf.Schwerter:14/12 waffe:Schwert", "pa", 10),
        ("kk:7 kampf.Schwerter:14/12 waffe:Schwert", "at", 13),
        ("be:3 kampf.Bastardstäbe:14/12 waffe:Kentema", "pa", 11),
        ("pabasis:8 pa:18 schild:Holzschild linkhand", "schildpa", 14),
        ("pa:14 schild:Linkhand", "schildpa", 12),
        ("rüstung:Kettenweste zonenrs.kopf:5", "rs", 3),  # (3 × 4 × 4 + 2 × 5) / 20
        ("waffe:Magierstab", "bf", -9),
        ("waffe:Klaue tp:1w+2", "tp", "1d6+2"),
        ("eisern ohne:eisern ko:13", "ws", 7),
        ("sf:Finte,Ortskenntnis", "sf", ["Finte", "Ortskenntnis"]),
    ],
)
def test_a_derived_value(play, sheet, fact, value):
    assert play(f"/char new dsa A {sheet}")[fact] == value


def test_a_typed_talent_keeps_its_attributes_when_it_is_raised(play):
    play("/char new dsa A mu:12 ge:12 kk:12 be:3 talent.Klettern:7/MU/GE/KK/BE-2")
    assert play("/char set talent.klettern:9", "/probe Klettern +3 wurf:2,3,4")["points"] == 5
    assert "7/MU/GE/KK" in play.refused("/char set talent.Reiten:7/MU")


def test_gear_is_drawn_paired_and_discarded(play):
    play("/char new dsa A waffe:Dolch waffe:Säbel schild:Holzschild fernwaffe:Dolch")
    paired = play("/dsa waffe Dolch zweitwaffe", "/char show")
    assert (paired["waffe"], paired["zweitwaffe"], paired["geschultert"]) == (
        "Säbel",
        "Dolch",
        True,
    )
    assert play("/dsa waffe Holzschild", "/char show")["zweitwaffe"] is None
    assert "Holzschild" not in play("/char set ablegen:holz", "/char show").text
    assert "0 Ausrüstungssets" in play.refused("/dsa waffe set:1")


def test_the_turns_menu_draws_a_second_weapon_or_the_one_to_throw(play, status):
    play("/fight start dsa")
    gear = "waffe:Dolch waffe:Säbel fernwaffe:Dolch beidhändiger-kampf1 schnellziehen"
    play(f"/fight join Alrik {gear} ini:12", by="pia")
    play("/fight add Ork le:9 ini:1", "/fight next")
    turn = play("/fight turn", by="pia")
    assert "⚠" not in play(turn.button("Andere Aktion", "zweite Hand: Dolch"), by="pia").text
    turn = play("/fight turn", by="pia")
    play(turn.button("Andere Aktion", "Fernwaffe: Dolch"), by="pia")
    assert status("Alrik", "waffe zweitwaffe") == ("Säbel", "Dolch")


def test_wear_goes_back_to_the_sheet(play):
    play("/char new dsa Alrik waffe:Säbel fernwaffe:Kurzbogen fk:9 pfeile:5", by="pia")
    play("/fight start dsa")
    play("/fight join", "/dsa bf wurf:3,4", "/fk wurf:19", by="pia")
    play("/fight end")
    sheet = play("/char show", by="pia")
    assert (sheet["bf"], sheet["munition"]) == (3, 4)


@pytest.mark.parametrize(
    ("name", "rows", "cause"),
    [
        ("modifiers", "name,harder\nmoved,2", "fehlen Zeilen"),
        ("fumbles", "up_to,effect,ini\n11,fall,2", "bis 12"),
    ],
)
def test_a_table_that_would_break_play_is_refused(play, name, rows, cause):
    assert cause in play.refused(f"/gm table dsa.{name}", file=("t.csv", rows.encode()))


@pytest.mark.parametrize(
    ("name", "cell", "slip", "cause"),
    [("zones", "19 20", "19 19", "genau einmal"), ("weapons", "1W6+4", "viel", "viel")],
)
def test_a_slip_in_an_exported_table_is_refused(play, name, cell, slip, cause):
    [exported] = play(f"/gm table dsa.{name}").files
    edited = (exported.name, exported.data.replace(cell.encode(), slip.encode()))
    assert cause in play.refused(f"/gm table dsa.{name}", file=edited)


def test_an_edited_table_is_played_by(play):
    play("/gm table dsa.fumbles", file=("t.csv", b"up_to,effect,ini\n12,fall,1"))
    assert play("/at 9 wurf:20,19,6,6")["fumble"] == "fall"
