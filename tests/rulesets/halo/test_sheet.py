"""Character creation, attribute rolls, the turn order, and a fight by thumb."""

import pytest

ROOK = (
    "/char new halo Rook soldat armor stärke:3 beweglichkeit:2 charisma:-2 hacken:-1 erstehilfe:4 "
    "weapon:ma5d,grenade ammo.ma5d:32"
)


@pytest.mark.parametrize(
    ("kind", "health", "shield", "armor"),
    [
        ("zivilist", 6, 0, False),
        ("soldat", 6, 0, False),
        ("grunt", 4, 0, True),
        ("elite", 6, 4, True),
    ],
)
def test_the_kind_fills_in_the_sheet(table, kind, health, shield, armor):
    said = table(f"/char new halo Neu {kind}")
    assert (said["hp"], said["shield"], said["armor"]) == (health, shield, armor)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ("stärke:5 ausdauer:-2", "Stärke steht auf +5"),
        ("stärke:4", "Attribute ergeben in der Summe 4 statt 3: 1 zu viel"),
        ("hacken:2 werfen:-1", "Fähigkeiten ergeben in der Summe 1 statt 3: 2 zu wenig"),
        ("weapon:flak", "flak"),
    ],
)
def test_a_sheet_is_told_how_it_breaks_halo_02(table, values, cause):
    assert cause in table.refused(f"/char new halo Rook soldat {values}")


def test_the_gm_may_accept_a_sheet_until_its_values_change(table):
    table("/char new halo Chief soldat stärke:6 force", "/gm set halo.sheet-check warn")
    assert "1 zu viel" in table("/char new halo Pia soldat stärke:4", by="pia").text
    table("/gm set halo.sheet-check strict")
    table("/char set hp:3", by="pia")
    assert "HALO-02" in table.refused("/char set ausdauer:1", by="pia")


def test_a_fighter_without_a_sheet_has_zeros(table):
    said = table("/fight start halo", "/fight add Rook soldat hacken:2 hp:3", "/fight status Rook")
    assert (said["hacken"], said["klettern"], said["hp"], said["maxhp"]) == (2, 0, 3, 6)


def test_rolls_read_the_sheet_and_typed_values_beat_it(table):
    said = table(ROOK, "/halo attribute stärke +1 dice:2")
    assert said["total"] == 6 and "HALO-02" in said.rules
    assert table("/halo attribute stärke value:0 dice:2")["total"] == 2
    assert table("/halo skill hacken dice:4")["rw"] == 3
    assert table("/halo skill hacken value:2 dice:4")["rw"] == 6
    assert table("/odds halo attribute stärke")["p"]["9"] == pytest.approx(1 / 6)


def test_a_sheet_survives_export_and_import(table):
    before = table(ROOK).facts
    [file] = table("/char export").files
    table("/char delete Rook")
    assert table("/char import", file=(file.name, file.data)).facts == before
    raised = file.data.replace(b"strength = 3", b"strength = 4")
    assert "1 zu viel" in table.refused("/char import", file=(file.name, raised))


def test_the_turn_order_is_a_die_plus_agility(table):
    table("/fight start halo")
    assert table("/fight add Rook soldat agility:2 dice:5")["ini"] == 7
    assert table("/gm set halo.ini-dice 1d20", "/fight add Vega zivilist dice:17")["ini"] == 17


def test_a_short_fight_by_thumb(table):
    table("/fight start halo", "/fight add Grunt grunt weapon:plasmapistole ini:9")
    table("/fight add Vega zivilist side:heroes survival:9 ini:1")
    table(ROOK, "/fight join ini:5", by="pia")
    table("/fight effect Rook Glück +9 sw:+9", "/fight next")
    shot = table("/halo shoot target:Vega dice:5,5")
    assert (shot["hp"], shot["rounds_left"]) == (0, 3)
    aid = table(table(shot.button("Zug beenden")).button("Großes Set: Vega"), by="pia")
    table(aid.button("Zug beenden"), by="pia")
    turn = table(*["/fight next"] * 5)
    assert (turn["round"], turn["turn"], table("/fight status Vega")["hp"]) == (3, "Rook", 3)
    assert table(turn.button("Angriff: Grunt"), by="pia")["state"] != "ready"
    table("/fight end")
    assert table("/char show", by="pia")["ammo"] == {"MA5D": 24}


def test_the_gm_accepts_one_players_sheet_by_halo_02(table):
    strong = "/char new halo Chief soldat stärke:4"
    assert "antrag" in table.refused(strong, by="pia")
    assert "wartet kein Bogen" in table.refused("/halo accept @pia")
    for player in ("pia", "tom"):
        assert "/halo accept" in table(f"{strong} antrag", by=player).text
    table("/fight start halo")
    assert "/halo accept" in table.refused("/fight join", by="pia")
    assert "Spielleitung" in table.refused("/halo accept @pia", by="pia")
    said = table("/halo accept @pia")
    assert "1 zu viel" in said.public and said.pings == ["pia"]
    table("/fight join", "/char set hp:3", by="pia")
    assert "/halo accept" in table.refused("/fight join Tom char:Chief", by="tom")
    assert "2 zu viel" in table.refused("/char set ausdauer:1", by="pia")


def test_mending_a_sheet_withdraws_its_request(table):
    table("/char new halo Chief soldat stärke:4 antrag", "/char set stärke:3", by="pia")
    assert "HALO-02" in table.refused("/char set stärke:4", by="pia")


def test_a_fighter_named_for_a_kind_is_of_that_kind(table):
    table("/fight start halo", "/fight add Grunt count:2", "/fight add Elite soldat")
    assert table("/fight status g2")["hp"] == 4
    assert table("/fight status Elite")["shield"] == 0
    assert "ohne Art" in table("/fight add Jäger").text
