import pickle
from io import BytesIO

import pytest
from PIL import Image

from bot.combat.board import Cell, Direction, Shape, Terrain
from bot.views import drawing
from bot.views.board_picture import draw_board
from bot.views.board_sketch import Figure, Sketch, labels

at = Cell.parse


def figure(cell, **more):
    return Figure("Ork", "Or", at(cell), **more)


def test_labels_tell_fighters_apart():
    names = ["Jolande", "Jost", "Ork 3", "Ork 12", "Oger 3", "Ännchen", "龍", "Ork 112"]
    assert labels(names) == ["Jo", "Js", "O3", "O12", "Og3", "Än", "#7", "#8"]


def test_a_small_board_is_shown_whole():
    window = Sketch(Shape.HEX, 12, 10, (figure("a1"),)).window()
    assert (window.columns, window.rows) == (range(12), range(10))


def test_a_large_board_is_cropped_around_the_active_fighter():
    figures = (figure("a1"), figure("ax50", active=True), figure("ap45"))
    window = Sketch(Shape.SQUARE, 52, 52, figures).window()
    assert [each.cell in window for each in figures] == [False, True, True]
    assert window.columns[-1] == 51
    assert at("a1") in Sketch(Shape.SQUARE, 52, 52, figures, whole=True).window()


@pytest.mark.parametrize("shape", Shape)
@pytest.mark.parametrize(("columns", "rows"), [(1, 1), (52, 1), (2, 52), (52, 52)])
def test_any_board_gives_a_small_png(shape, columns, rows):
    crowd = (figure("a1", facing=Direction.NORTH, health=0.0), figure("a1", side=9, down=True))
    sketch = Sketch(shape, columns, rows, crowd, ((at("a1"), Terrain.COVER),), whole=True)
    data = draw_board(pickle.loads(pickle.dumps(sketch)))
    assert Image.open(BytesIO(data)).width == 900
    assert len(data) < 200_000


def test_the_font_has_umlauts():
    def glyph(letter):
        return bytes(drawing.font(30, bold=True).getmask(letter))

    assert all(glyph(letter) != glyph("龍") for letter in "äöüÄÖÜßé×→−…")
