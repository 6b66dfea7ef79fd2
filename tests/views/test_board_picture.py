import pickle
from dataclasses import replace
from io import BytesIO

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

from bot.combat.board import Cell, Direction, Light, Posture, Shape, Terrain
from bot.views import drawing
from bot.views.board_ground import walkable_cells
from bot.views.board_layout import SHOWN, Layout, is_cropped, window_of
from bot.views.board_picture import draw_board
from bot.views.board_sketch import Extent, Figure, Sketch, fuller_label, labels

at = Cell.parse


def figure(cell, **more):
    return Figure("Ork", "Ork", at(cell), **more)


def shown(sketch):
    """The picture as a phone shows it."""
    image = Image.open(BytesIO(draw_board(sketch))).convert("RGB")
    return image.resize((330, round(image.height * 330 / image.width)))


def ground_colour(sketch, cell):
    """Near the cell's lower edge, clear of its name."""
    layout = Layout.of(sketch)
    x, y = layout.centre(at(cell))
    image = Image.open(BytesIO(draw_board(sketch))).convert("RGB")
    return image.getpixel((x / 2, (y + layout.size * 0.36) / 2))


def test_labels_tell_fighters_apart():
    names = ["Jolande", "Jolantha", "Ork 3", "Ork 12", "Orkschütze 3", "Ännchen", "龍", "Ork 1012"]
    expected = ["Jol", "Joa", "Ork 3", "Ork 12", "Ors 3", "Änn", "#7", "Ork 012"]
    assert labels(names) == expected


@given(st.lists(st.text("abC 19#-", min_size=1, max_size=6), max_size=12))
@example(["Cultist 1", "C1", "Ab 2"])
def test_no_label_can_be_read_as_a_cell_or_as_another(names):
    found = labels(names)
    assert len(set(found)) == len(names)
    assert not any(Cell.parse(label.replace(" ", "")) for label in found)


def test_a_large_token_has_room_for_a_short_name():
    assert fuller_label("Troll 2", "Tro 2", 2) == "Troll 2"
    assert fuller_label("Troll 2", "Tro 2", 1) == "Tro 2"
    assert fuller_label("Höhlenschrat", "Höh", 2) == "Höh"


def test_a_small_board_is_shown_whole_on_request_and_cropped_in_the_tracker():
    sketch = Sketch(Shape.HEX, 12, 10, (figure("a1"),))
    assert not is_cropped(replace(sketch, extent=Extent.NEARBY))
    assert at("a1") in window_of(sketch) and at("a10") not in window_of(sketch)


def test_a_large_board_is_cropped_around_the_active_fighter():
    figures = (figure("a1"), figure("ax50", active=True), figure("ap45"))
    window = window_of(Sketch(Shape.SQUARE, 52, 52, figures))
    assert [each.cell in window for each in figures] == [False, True, True]
    assert not is_cropped(Sketch(Shape.SQUARE, 52, 52, figures, extent=Extent.WHOLE))


@pytest.mark.parametrize("shape", Shape)
@given(st.integers(1, 52), st.integers(1, 52), st.data())
def test_the_trackers_picture_is_low_legible_and_shows_who_is_up(shape, columns, rows, data):
    cells = st.builds(Cell, st.integers(0, columns - 1), st.integers(0, rows - 1))
    first, *others = data.draw(st.lists(cells, min_size=1, max_size=10))
    figures = (figure(str(first), active=True), *(figure(str(cell)) for cell in others))
    layout = Layout.of(Sketch(shape, columns, rows, figures))
    assert layout.bottom / SHOWN <= 228
    assert layout.size / SHOWN >= 19.99
    assert first in layout.window


@pytest.mark.parametrize("extent", Extent)
@pytest.mark.parametrize("shape", Shape)
@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (52, 1), (2, 52), (52, 52)])
def test_any_board_gives_a_small_png(shape, columns, rows, extent):
    crowd = (
        figure("a1", facing=Direction.NORTH, health=0.0, posture=Posture.PRONE, active=True),
        figure("a1", side=9, down=True, size=6),
        *(figure("a1", side=side, posture=Posture.PRONE, hidden=True) for side in range(7)),
    )
    sketch = Sketch(shape, columns, rows, crowd, ((at("a1"), Terrain.COVER),), extent=extent)
    data = draw_board(pickle.loads(pickle.dumps(sketch)))
    assert Image.open(BytesIO(data)).width == 900
    assert len(data) < 200_000
    assert extent is not Extent.ACTION or shown(sketch).height <= 230


def test_night_is_dark_and_lit_cells_are_bright():
    day = Sketch(Shape.SQUARE, 8, 5, lamps=(Light(1, at("b2")),))
    night = replace(day, dark=True)
    assert min(ground_colour(day, "g4")) > 240
    assert max(ground_colour(night, "g4")) < 110
    assert min(ground_colour(night, "c2")) > 170


def test_each_posture_looks_different():
    looks = [{"posture": posture} for posture in Posture] + [{"down": True}]
    pictures = {draw_board(Sketch(Shape.HEX, 3, 3, (figure("b2", **look),))) for look in looks}
    assert len(pictures) == 4


def test_one_can_go_through_a_friend_but_not_through_an_enemy_or_a_wall():
    def walkable(*others, terrain=()):
        walker = figure("a1", active=True, allowance=3)
        sketch = Sketch(Shape.SQUARE, 6, 1, (walker, *others), terrain)
        return sorted(map(str, walkable_cells(sketch, walker)))

    assert walkable() == ["A1", "B1", "C1", "D1"]
    assert walkable(figure("c1")) == ["A1", "B1", "D1"]
    assert walkable(figure("c1", side=1)) == ["A1", "B1"]
    assert walkable(figure("c1", side=1, down=True)) == ["A1", "B1", "C1", "D1"]
    assert walkable(terrain=((at("b1"), Terrain.WALL),)) == ["A1"]


def test_where_one_can_go_is_green_and_what_no_hero_sees_is_shaded():
    hero = figure("a1", active=True, allowance=2, sight_in_dark=1)
    sketch = Sketch(Shape.SQUARE, 7, 1, (hero,), ((at("e1"), Terrain.WALL),), fog=True)
    red, green, _ = ground_colour(sketch, "c1")
    assert green > red + 20
    assert min(ground_colour(sketch, "d1")) > 240
    assert max(ground_colour(sketch, "f1")) < 200


def test_the_font_has_umlauts():
    def glyph(letter):
        return bytes(drawing.font(30, bold=True).getmask(letter))

    assert all(glyph(letter) != glyph("龍") for letter in "äöüÄÖÜßé×→−…")
