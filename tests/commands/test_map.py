from dataclasses import replace

import pytest

from bot.combat.board import Cell, Posture
from bot.combat.lights import brightest_light, source_of
from bot.combat.parts import MapRules
from bot.framework.channel import ChannelState
from bot.views.board_picture import draw_board
from bot.views.board_sketch import Extent
from bot.views.board_view import sketch_of
from bot.wording import PUBLIC, Viewer


@pytest.fixture
def battle(play):
    play("/fight start generic", "/map new square 10x10", "/fight add Ork anzahl:3 lp:10 ini:5")
    play("/fight join Alrik lp:20 ini:12", "/map place b2", by="pia")
    return play


def sketch(play, viewer=PUBLIC):
    def look(db):
        state = ChannelState(db, play.engine.registry.games, play.request().channel)
        return sketch_of(
            play.engine.registry.games[state.fight.game], state.rules(), state.fight, viewer
        )

    return play.run(play.engine.store.read(look))


def positions(play):
    return {figure.name: str(figure.cell) for figure in sketch(play, Viewer(is_gm=True)).figures}


def test_a_map_needs_a_fight_and_the_other_verbs_a_map(play):
    assert "/fight start" in play.refused("/map new")
    play("/fight start generic")
    assert "/map new" in play.refused("/map show")
    said = play("/map new 52X1 hex")
    assert (said["shape"], said["columns"], said["rows"]) == ("hex", 52, 1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/map new 53x10", "1 bis 52"),
        ("/map new 0x0", "1 bis 52"),
        ("/map new dreieck", "dreieck"),
        ("/map place", "Wohin"),
        ("/map place Alrik", "kein Feld"),
        ("/map place Alrik k1", "A1 bis J10"),
        ("/map place Alrik a1-", "kein Feld"),
        ("/map place Troll a1", "Troll"),
        ("/map place ork a1-b1", "nur Platz für 2 von 3"),
        ("/map place o1 b2", "schon Alrik"),
        ("/map move o1 c3", "nicht auf der Karte"),
        ("/map move c3", "Wen meinst du"),
        ("/map move Alrik b2", "keinen Schritt"),
        ("/map move Alrik b9 max:3", "kostet 7"),
        ("/map move Alrik ziel:Alrik", "anderen Kämpfer"),
        ("/map face", "Wen meinst du"),
        ("/map face Alrik b2", "Wohin"),
        ("/map terrain lava a1", "lava"),
        ("/map terrain wand", "Wo?"),
        ("/map terrain wand a1-c3", "schon Alrik"),
        ("/map light c3", "Wie hell"),
        ("/map light -3 c3", "0 bis 999"),
        ("/map light aus c3", "kein Licht"),
        ("/map distance a1 z9", "außerhalb"),
        ("/map distance a1 a2 a3", "zwei Felder"),
        ("/map remove", "/map delete"),
    ],
)
def test_bad_input_is_refused_with_its_cause(battle, line, cause):
    assert cause in battle.refused(line)


def test_hexes_have_no_east(battle):
    battle("/map new hex behalten")
    assert "Nordosten" in battle.refused("/map face Alrik ost")


def test_a_side_fills_a_range_or_gathers_on_its_side_of_a_wall(battle):
    battle("/map terrain wand e1-e10")
    said = battle("/map place gegner g1-d1 süd")
    assert said["positions"] == {"Ork 1": "G1", "Ork 2": "F1", "Ork 3": "D1"}
    gathered = battle("/map place Ork f5")["positions"].values()
    assert "F5" in gathered
    assert set(gathered) < {"F4", "F5", "F6", "G4", "G5", "G6"}


def test_the_last_word_is_the_cell_even_if_a_name_looks_like_one(battle):
    battle("/map new 20x20", "/map place o3 o3", "/map place Ork 2 o5")
    assert positions(battle) == {"Ork 3": "O3", "Ork 2": "O5"}
    assert battle("/map distance Ork 2 Ork 3")["distance"] == 2


def test_a_move_goes_round_walls_and_enemies_and_can_be_undone(battle):
    battle("/map terrain wand c1-c3", "/map place o1 c4")
    said = battle("/map move d2", by="pia")
    # B3 B4 C5 D4 D3 D2: the orc closes the gap at C4.
    assert (said["cost"], said["facing"]) == (6, "north")
    assert "B2 → D2" in said.public
    battle("/undo", by="pia")
    assert positions(battle)["Alrik"] == "B2"


def test_only_the_gm_forces_a_blocked_way(battle):
    battle("/map terrain wand c1-c10")
    assert "kein Weg" in battle.refused("/map move d2", by="pia")
    assert battle("/map move Alrik d2 erzwingen")["cost"] == 2


def test_stops_facing_and_fix(battle):
    said = battle("/map move Alrik d2 west über:b4")
    assert (said["cost"], said["facing"]) == (4, "west")
    assert battle("/fix e4")["cost"] == 5
    assert positions(battle)["Alrik"] == "E4"


def test_moving_toward_a_target_stops_in_reach_or_at_the_limit(battle):
    battle("/map place o1 b9")
    assert battle("/map move ziel:o1 max:2", by="pia")["cell"] == "B4"
    assert battle("/map move ziel:o1", by="pia")["cell"] == "B8"


def test_a_move_that_would_end_on_a_friend_ends_beside_them(battle):
    battle("/map place o1 b9", "/map place o2 b6")
    assert battle("/map move o1 ziel:Alrik max:3")["cell"] in ("A6", "C6")


def test_one_may_stand_over_one_who_is_down(battle):
    battle("/map place o1 b3", "/fight hit o1 10")
    assert battle("/map move b3", by="pia")["cell"] == "B3"


def test_difficult_ground_is_only_reported_where_no_rule_prices_it(battle):
    battle("/map terrain schwierig a3-j3")
    said = battle("/map move b4", by="pia")
    assert said["cost"] == 2
    assert "schwieriges Gelände" in said.text


def test_moving_out_of_turn_only_warns(battle):
    battle("/map place o1 h8", "/fight next")
    assert "nicht an der Reihe" in battle("/map move o1 h7").text
    assert "nicht an der Reihe" not in battle("/map move b3", by="pia").text


def test_facing_a_direction_a_cell_or_a_fighter(battle):
    battle("/map place o1 b6")
    assert battle("/map face no", by="pia")["facing"] == "northeast"
    assert battle("/map face j2", by="pia")["facing"] == "east"
    assert battle("/map face Ork 1", by="pia")["facing"] == "south"
    assert battle("/map face Ork 1 Alrik")["facing"] == "north"


@pytest.mark.parametrize(
    ("cells", "count"), [("d4-g7", 16), ("g7-d4 rand", 12), ("d4-g7 linie", 4), ("d4,e5 d4", 2)]
)
def test_terrain_by_range(battle, cells, count):
    assert battle(f"/map terrain deckung {cells}")["cells"] == len(sketch(battle).terrain) == count
    battle("/map terrain frei a1-j10")
    assert sketch(battle).terrain == ()


def test_distance_tells_sight_and_the_way_on_foot(battle):
    battle("/map terrain wand c1-c3")
    said = battle("/map distance d2", by="pia")
    assert (said["distance"], said["sight"], said["cost"]) == (2, False, 6)


def test_a_carried_light_follows_its_carrier(battle):
    battle("/map light 4", "/map move c3", by="pia")
    battle("/map light h8 2")
    board = sketch(battle).board()
    assert [(each.brightness, str(source_of(board, each).cell)) for each in board.lights] == [
        (2, "H8"),
        (4, "C3"),
    ]
    battle("/map light aus Alrik", "/map light 0 h8")
    assert sketch(battle).board().lights == []


@pytest.mark.parametrize(
    "line",
    [
        "new",
        "delete",
        "terrain wand j9",
        "light 3 j9",
        "remove Alrik",
        "place o2 j9",
        "place gegner j9",
        "move o1 j9",
        "face o1 nord",
        "light 3 Ork 1",
        "move j9 erzwingen",
    ],
)
def test_players_change_only_their_own_token(battle, line):
    battle("/map place o1 h8")
    assert any(
        word in battle.refused(f"/map {line}", by="pia") for word in ("Spielleitung", "nicht du")
    )


def test_a_player_cannot_jump_by_placing_once_the_fight_is_on(battle):
    battle("/fight next")
    assert "/map move" in battle.refused("/map place j9", by="pia")


def test_a_hidden_fighter_changes_nothing_that_a_player_sees(battle):
    def players_view():
        lines = ["/map distance b5", "/map show", "/map place b3", "/undo", "/map move b3", "/undo"]
        answers = [battle(line, by="pia") for line in lines]
        texts = [(said.text, said.facts, said.buttons) for said in answers]
        return texts, sketch(battle), battle.suggest("/map move ", by="pia")

    before = players_view()
    battle("/fight add Spion verborgen ini:1 side:diebe")
    for line in (
        "/map place Spion b4",
        "/map light 9 Spion",
        "/map face Spion n",
        "/map move Spion b3",
    ):
        assert battle(line).public == ""
    assert players_view() == before
    assert "Spion" not in battle("/map show öffentlich").public
    assert "Spion" in positions(battle)
    assert "nicht" in battle.refused("/map distance Spion", by="pia")
    assert "B3" not in battle.refused("/map distance Spion", by="pia")


def test_undoing_a_hidden_move_tells_the_channel_neither_name_nor_cell(battle):
    battle("/fight add Spion verborgen ini:1", "/map place Spion h8", "/map move Spion h7")
    public = battle("/undo").public.lower()
    assert "spion" not in public
    assert "h7" not in public


def test_the_picture_shows_an_opponents_health_no_finer_than_the_word(battle):
    battle("/map place o1 h8", "/fight hit o1 4")
    shares = [sketch(battle, viewer).figures[0].health for viewer in (PUBLIC, Viewer(is_gm=True))]
    assert shares == [0.5, 0.6]


def test_the_tracker_carries_the_players_picture_while_there_is_a_map(battle):
    battle("/fight next")
    [picture] = battle.tracker().message.files
    assert picture.data.startswith(b"\x89PNG")
    assert picture.data == draw_board(sketch(battle))
    assert battle("/map show", by="tom").files[0].data == draw_board(
        replace(sketch(battle), extent=Extent.NEARBY)
    )
    assert [(f.active, f.reach) for f in sketch(battle).figures] == [(True, 1)]
    battle("/map delete")
    assert not battle.tracker().message.files


def test_where_a_fighter_can_go_is_shown_only_to_those_who_see_its_numbers(battle):
    def allowances(viewer):
        return {each.name: each.allowance for each in sketch(battle, viewer).figures}

    battle("/fight set Alrik tempo:4", '/fight set "Ork 1" tempo:4')
    battle("/map place o1 h8", "/fight next")
    assert allowances(PUBLIC) == {"Alrik": 4, "Ork 1": 0}
    assert "grün" in battle("/map show", by="pia").text
    while battle("/fight next")["turn"] != "Ork 1":
        pass
    assert allowances(PUBLIC) == {"Alrik": 0, "Ork 1": 0}
    assert allowances(Viewer(is_gm=True)) == {"Alrik": 0, "Ork 1": 4}


def test_the_game_says_what_is_dark_and_who_lies(battle, monkeypatch):
    assert not sketch(battle).dark and "liegt" not in battle("/map show").text
    monkeypatch.setattr(MapRules, "is_dark", lambda *_: True)
    monkeypatch.setattr(MapRules, "posture", lambda *_: Posture.PRONE)
    assert sketch(battle).dark and "flach: liegt" in battle("/map show").text


def test_resizing_keeps_what_fits_and_a_restart_keeps_all(battle):
    battle("/map place o1 j10", "/map terrain wand a1 j9")
    assert "1 Figur" in battle("/map new 5x5 behalten").text
    battle.restart()
    assert positions(battle) == {"Alrik": "B2"}
    assert [cell for cell, _ in sketch(battle).terrain] == [Cell(0, 0)]


def test_tokens_leave_with_remove_and_with_their_fighter(battle):
    battle("/map place gegner h8", "/map remove o1", "/fight remove o2")
    assert set(positions(battle)) == {"Alrik", "Ork 3"}


def test_suggestions(battle):
    assert {'/map place "Ork 1"', "/map place Gegner"} <= set(battle.suggest("/map place "))
    assert "/map place Alrik c3 südost" in battle.suggest("/map place Alrik c3 s")
    assert {"/map move Alrik", "/map move C3"} <= set(battle.suggest("/map move ", by="pia"))
    assert "/map terrain wand" in battle.suggest("/map terrain w")


def test_the_scale_follows_its_setting_without_changing_the_fight(play):
    def is_lit(cell):
        ground = sketch(play).board()
        return brightest_light(ground, Cell.parse(cell)) is not None

    play("/fight start halo", "/map new", "/map light 5 a1")
    assert is_lit("c1") and not is_lit("d1")  # 5 m are two cells of 2.5 m.
    play("/gm set halo.square 1")
    assert is_lit("f1") and not is_lit("g1")
    assert not play("/roll d6").fight_changed
    play("/undo")
    assert not is_lit("d1")


@pytest.mark.parametrize(
    ("line", "by", "cell"),
    [
        ("/map move nach b4", "pia", "B4"),
        ("/map move Alrik to b4", "gm", "B4"),
        ("/map move Ork 1", "pia", "B5"),
        ("/map move zu ork1 max:1", "pia", "B3"),
        ("/map move Alrik Ork 1", "gm", "B5"),
    ],
)
def test_a_move_is_understood_as_people_say_it(battle, line, by, cell):
    battle("/map place Ork 1 auf b6")
    assert battle(line, by=by)["cell"] == cell


def test_naming_only_ones_own_fighter_moves_nobody(battle):
    battle("/map place Orks a6 - c6", "/fight next", "/fight next")
    assert set(positions(battle).values()) == {"B2", "A6", "B6", "C6"}
    assert "Wohin" in battle.refused("/map move Ork 1")
    assert "spielst nicht du" in battle.refused("/map move Ork1 Alrik", by="pia")


def test_terrain_is_understood_as_people_say_it(battle):
    for words in ("f1-f6 wall", "wände f1 bis f6", "frei f1 - f6"):
        assert battle(f"/map terrain {words}")["cells"] == 6
    assert "Meintest du wand" in battle.refused("/map terrain wnad f1")
    assert "Was soll dort sein" in battle.refused("/map terrain f1")
