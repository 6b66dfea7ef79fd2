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
def test_the_kind_fills_in_the_sheet(play, kind, health, shield, armor):
    said = play(f"/char new halo Neu {kind}")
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
def test_a_sheet_is_told_how_it_breaks_halo_02(play, values, cause):
    assert cause in play.refused(f"/char new halo Rook soldat {values}")


def test_the_gm_may_accept_a_sheet_until_its_values_change(play):
    play("/char new halo Chief soldat stärke:6 force", "/gm set halo.sheet-check warn")
    assert "1 zu viel" in play("/char new halo Pia soldat stärke:4", by="pia").text
    play("/gm set halo.sheet-check strict")
    play("/char set hp:3", by="pia")
    assert "HALO-02" in play.refused("/char set ausdauer:1", by="pia")


def test_a_fighter_without_a_sheet_has_zeros(play):
    said = play("/fight start halo", "/fight add Rook soldat hacken:2 hp:3", "/fight status Rook")
    assert (said["hacken"], said["klettern"], said["hp"], said["maxhp"]) == (2, 0, 3, 6)


def test_rolls_read_the_sheet_and_typed_values_beat_it(play):
    said = play(ROOK, "/halo attribute stärke +1 dice:2")
    assert said["total"] == 6 and "HALO-02" in said.rules
    assert play("/halo attribute stärke value:0 dice:2")["total"] == 2
    assert play("/halo skill hacken dice:4")["rw"] == 3
    assert play("/halo skill hacken value:2 dice:4")["rw"] == 6
    assert play("/odds halo attribute stärke")["p"]["9"] == pytest.approx(1 / 6)


def test_a_sheet_survives_export_and_import(play):
    before = play(ROOK).facts
    [file] = play("/char export").files
    play("/char delete Rook")
    assert play("/char import", file=(file.name, file.data)).facts == before
    raised = file.data.replace(b"strength = 3", b"strength = 4")
    assert "1 zu viel" in play.refused("/char import", file=(file.name, raised))


def test_the_turn_order_is_a_die_plus_agility(play):
    play("/fight start halo")
    assert play("/fight add Rook soldat agility:2 dice:5")["ini"] == 7
    assert play("/gm set halo.ini-dice 1d20", "/fight add Vega zivilist dice:17")["ini"] == 17


def test_a_short_fight_by_thumb(play):
    play("/fight start halo", "/fight add Grunt grunt weapon:plasmapistole ini:9")
    play("/fight add Vega zivilist side:heroes survival:9 ini:1")
    play(ROOK, "/fight join ini:5", by="pia")
    play("/fight effect Rook Glück +9 sw:+9", "/fight next")
    shot = play("/halo shoot target:Vega dice:5,5")
    assert (shot["hp"], shot["rounds_left"]) == (0, 3)
    aid = play(play(shot.button("Zug beenden")).button("Großes Set: Vega"), by="pia")
    assert (aid["round"], aid["turn"]) == (2, "Grunt")
    turn = play(play(aid.button("Zug beenden")).button("Zug beenden"))
    assert (turn["round"], turn["turn"], play("/fight status Vega")["hp"]) == (3, "Rook", 3)
    assert play(turn.button("MA5D gegen Grunt"), by="pia")["state"] != "ready"
    play("/fight end")
    assert play("/char show", by="pia")["ammo"] == {"MA5D": 24}


def test_the_gm_accepts_one_players_sheet_by_halo_02(play):
    strong = "/char new halo Chief soldat stärke:4"
    assert "antrag" in play.refused(strong, by="pia")
    assert "wartet kein Bogen" in play.refused("/halo accept @pia")
    for player in ("pia", "tom"):
        assert "/halo accept" in play(f"{strong} antrag", by=player).text
    play("/fight start halo")
    assert "/halo accept" in play.refused("/fight join", by="pia")
    assert "SL-Rolle" in play.refused("/halo accept @pia", by="pia")
    said = play("/halo accept @pia")
    assert "1 zu viel" in said.public and said.pings == ["pia"]
    play("/fight join", "/char set hp:3", by="pia")
    assert "/halo accept" in play.refused("/fight join Tom char:Chief", by="tom")
    assert "2 zu viel" in play.refused("/char set ausdauer:1", by="pia")


def test_mending_a_sheet_withdraws_its_request(play):
    play("/char new halo Chief soldat stärke:4 antrag", "/char set stärke:3", by="pia")
    assert "HALO-02" in play.refused("/char set stärke:4", by="pia")


def test_a_fighter_named_for_a_kind_is_of_that_kind(play):
    play("/fight start halo", "/fight add Grunt count:2", "/fight add Elite soldat")
    assert play("/fight status g2")["hp"] == 4
    assert play("/fight status Elite")["shield"] == 0
    assert "ohne Art" in play("/fight add Jäger").text


def test_a_fight_and_its_sheet_both_count(play):
    play("/char new halo Mira soldat hp:4/6 shield:3/9 weapon:magnum ammo.magnum:12", by="pia")
    play("/fight start halo")
    play("/fight join", "/halo shoot wurf:3,3", by="pia")
    play("/fight hit Mira 2", "/fight hit Mira 1 direct")
    play("/char use Mira", by="pia", channel="tavern")
    play("/char set hp:6 shield:7 ammo.magnum:+=6", by="pia", channel="tavern")
    play("/fight end")
    sheet = play("/char show", by="pia")
    assert (sheet["hp"], sheet["shield"], list(sheet["ammo"].values())) == (5, 5, [15])


def test_running_a_fight_does_not_let_one_pass_ones_own_sheet(play):
    play("/fight start halo", by="pia")
    assert "HALO-02" in play.refused("/char new halo Chief soldat stärke:9 force", by="pia")
    play("/char new halo Chief soldat stärke:3", by="pia")
    assert "HALO-02" in play.refused("/char set stärke:9 force", by="pia")


def exported(play, by):
    [file] = play("/char export", by=by).files
    return file.name, file.data


def test_a_file_cannot_accept_itself(play):
    play("/fight start halo")
    play("/char new halo Chief soldat stärke:3", by="pia")
    name, data = exported(play, "pia")
    data = data.replace(b"strength = 3", b"strength = 9")
    data = data.replace(b"accepted = false", b"accepted = true")
    assert "/halo accept" in play("/char import", file=(name, data), by="pia").text
    assert "/halo accept" in play.refused("/fight join", by="pia")
    play("/halo accept @pia")
    play("/fight join", by="pia")


@pytest.mark.parametrize(
    ("by", "strength", "waits"),
    [("pia", 4, False), ("pia", 9, True), ("tom", 4, True), ("gm", 4, False)],
)
def test_an_exported_exception_holds_for_the_same_player_and_values(play, by, strength, waits):
    play("/char new halo Chief soldat stärke:4 antrag", by="pia")
    play("/halo accept @pia")
    name, data = exported(play, "pia")
    data = data.replace(b"strength = 4", b"strength = %d" % strength)
    said = play("/char import", file=(name, data), by=by)
    assert said["strength"] == strength and ("/halo accept" in said.text) == waits
