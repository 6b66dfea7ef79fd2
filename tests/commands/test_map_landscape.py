"""Landscape on the shared map: painted, imported from MegaMek, and as other games meet it."""

import pytest

from bot.combat.importers import Upload
from bot.combat.landscape import Feature, Patch
from bot.commands.map.megamek import read_board

BOARD = """# Made up
size 3 2
option exit_roads_to_pavement false
hex 0101 0 "" ""
hex 0201 2 "woods:2;foliage_elev:2" "grass"
hex 0301 -1 "water:2" ""
hex 0102 1 "building:3:9;bldg_elev:4;bldg_cf:90" ""
hex 0202 0 "water:1;bridge:2:9;bridge_elev:0" ""
hex 0302 0 "rough:1;swamp:1" ""
end
"""
LANDSCAPE = {
    "B1": Patch(2, Feature.HEAVY_WOODS),
    "C1": Patch(-1, Feature.WATER, 2),
    "A2": Patch(1, Feature.HARD_BUILDING, 4),
    "B2": Patch(0, Feature.PAVEMENT),
    "C2": Patch(0, Feature.ROUGH),
}


@pytest.mark.parametrize(
    "data",
    [
        BOARD.encode(),
        BOARD.replace("\n", "\r\n").encode("utf-16"),
        BOARD.upper().replace(" ", "\t").encode(),
    ],
)
def test_a_board_is_read(data):
    file = read_board(Upload("x.board", data))
    assert (file.columns, file.rows, file.landscape, file.left_out) == (3, 2, LANDSCAPE, ("swamp",))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "`size` fehlt"),
        (BOARD.replace("3 2", "53 2"), "53 × 2"),
        (BOARD.replace("size 3 2", "size drei"), "Zeile 2"),
        (BOARD.replace("size 3 2", ""), "Zeile 4"),
        (BOARD[: BOARD.index("hex 0302")], "5 von 6"),
        (BOARD.replace("0302", "0301"), "Zeile 9"),
        (BOARD.replace("0302", "0402"), "Zeile 9"),
        (BOARD.replace("water:2", "water:tief"), "Zeile 6"),
        (BOARD.replace("0201 2", "0201 200"), "Zeile 5"),
        (BOARD + "#" * 2**20, "1024 KB"),
    ],
    ids=range(10),
)
def test_a_broken_board_is_refused_by_its_cause_and_changes_nothing(play, text, cause):
    play("/fight start mech", "/map new 5x5")
    assert cause.replace("`", "") in play.refused("/map import", file=("x.board", text.encode()))
    assert play("/map show")["columns"] == 5


def test_an_import_says_what_it_left_out_and_the_picture_has_a_key(play):
    said = play("/fight start mech") and play("/map import", file=("x.board", BOARD.encode()))
    assert said["shape"] == "hex" and "swamp" in said.text
    shown = play("/map show")
    assert all(word in shown.text for word in ("dichter Wald", "Gebäude", "Wasser", "Level"))
    assert shown.files[0].data.startswith(b"\x89PNG")


def test_another_game_takes_landscape_for_walls_cover_and_difficult_ground(play):
    play("/fight start pf", "/map new 9x9", "/map terrain wald c1", "/map terrain gebäude c3")
    play("/map terrain schutt a5-i5", "/map terrain level:1 c9")
    assert play("/map distance a1 e1")["cover"]
    assert not play("/map distance a3 e3")["sight"] and not play("/map distance a9 e9")["sight"]
    assert play("/map distance g4 g6")["cost"] == 3
    play("/map terrain level:1 a9")
    assert play("/map distance a9 e9")["sight"]


def test_a_kind_keeps_the_level_and_clearing_flattens(play):
    play("/fight start mech", "/map new", "/map terrain level:2 c3", "/map terrain wald c3")
    assert not play("/map new 9x9 behalten", "/map distance c1 c5")["sight"]
    assert play("/map terrain frei c3", "/map distance c1 c5")["sight"]
    assert "gehört zu Wasser" in play.refused("/map terrain wald c3 tiefe:2")
