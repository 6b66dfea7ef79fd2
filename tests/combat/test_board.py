import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.combat.board import (
    Arc,
    Board,
    Cell,
    Diagonals,
    Direction,
    Light,
    Scale,
    Shape,
    Terrain,
    Token,
)
from bot.combat.lights import brightest_light

at = Cell.parse
ALTERNATING = Scale(diagonals=Diagonals.ALTERNATING, difficult_cost=2)


def board(shape=Shape.SQUARE, scale=None, **terrain):
    made = Board(shape, 10, 10, scale or Scale())
    for kind, cells in terrain.items():
        made.terrain |= dict.fromkeys(cells.upper().split(), Terrain(kind))
    return made


def names(cells):
    return " ".join(map(str, cells))


@pytest.mark.parametrize(
    ("name", "cell"),
    [("A1", Cell(0, 0)), ("Z9", Cell(25, 8)), ("AA10", Cell(26, 9)), ("AZ52", Cell(51, 51))],
)
def test_cell_names_go_both_ways(name, cell):
    assert at(name.lower()) == cell
    assert str(cell) == name


@pytest.mark.parametrize("name", ["", "a0", "3c", "abc1", "ä1", "a100", "a٣", "ß1"])
def test_other_words_are_no_cells(name):
    assert at(name) is None


@pytest.mark.parametrize(
    ("made", "start", "end", "cells"),
    [
        (board(Shape.HEX), "a2", "b1", 1),
        (board(Shape.HEX), "a1", "b2", 2),
        (board(Shape.HEX), "a1", "e5", 6),
        (board(), "a1", "d4", 3),
        (board(scale=ALTERNATING), "a1", "d4", 4),
        (board(scale=ALTERNATING), "a1", "e7", 8),
    ],
)
def test_distance(made, start, end, cells):
    assert made.distance(at(start), at(end)) == cells


def test_neighbours_run_clockwise_from_north():
    assert names(board(Shape.HEX).neighbours(at("c3"))) == "C2 D2 D3 C4 B3 B2"
    assert names(board(Shape.HEX).neighbours(at("d3"))) == "D2 E3 E4 D4 C4 C3"
    assert names(board().neighbours(at("a1"))) == "B1 B2 A2"


def test_free_neighbours_have_neither_wall_nor_fighter():
    made = board(Shape.HEX, wall="c2", cover="d2")
    made.tokens[1] = Token(at("c4"))
    assert names(made.free_neighbours(at("c3"))) == "D2 D3 B3 B2"


@pytest.mark.parametrize(
    ("shape", "arcs"),
    [
        (Shape.HEX, "front front right rear left front"),
        (Shape.SQUARE, "front front right rear rear rear left front"),
    ],
)
def test_arcs_around_a_fighter_who_faces_north(shape, arcs):
    made, middle = board(shape), at("e5")
    found = [made.arc(middle, Direction.NORTH, cell) for cell in made.neighbours(middle)]
    assert names(found) == arcs


def test_nobody_is_behind_a_fighter_without_a_facing():
    made = board()
    made.tokens |= {1: Token(at("e5")), 2: Token(at("e6"), Direction.SOUTH)}
    assert made.arc_of(1, 2) is None
    assert made.arc_of(2, 1) is Arc.REAR
    assert made.distance_between(1, 3) is None


@pytest.mark.parametrize(
    ("shape", "cells", "flank"),
    [
        (Shape.SQUARE, "d4 f6 e5", True),
        (Shape.SQUARE, "e4 e6 e5", True),
        (Shape.SQUARE, "e4 f6 e5", False),
        (Shape.HEX, "d2 b3 c3", True),
    ],
)
def test_two_flank_a_third_from_opposite_sides_or_corners(shape, cells, flank):
    made = board(shape)
    made.tokens = {id_: Token(at(cell)) for id_, cell in enumerate(cells.split(), 1)}
    assert made.flank(1, 2, 3) is flank


def test_a_line_reports_what_lies_on_it():
    made = board(wall="c1", cover="d1")
    made.tokens[7] = Token(at("b1"))
    line = made.line(at("a1"), at("e1"))
    assert (names(line.walls), names(line.cover), line.fighters) == ("C1", "D1", (7,))


def test_a_line_along_a_border_is_blocked_only_from_both_sides():
    assert not board(Shape.HEX, wall="b2").line(at("a3"), at("c3")).walls
    assert board(Shape.HEX, wall="b2 b3").line(at("a3"), at("c3")).walls


def test_a_path_goes_round_a_wall_without_cutting_its_corner():
    assert names(board(wall="b1").ground().path(at("a1"), at("c1")).cells) == "A1 A2 B2 C2 C1"
    assert board(wall="b1 b2 a2").ground().path(at("a1"), at("c1")) is None


def test_a_path_keeps_straight_among_equals():
    assert names(board().ground().path(at("a5"), at("e5")).cells) == "A5 B5 C5 D5 E5"


def test_difficult_ground_costs_only_what_the_game_says():
    assert board(difficult="b2").ground().path(at("b1"), at("b2")).cost == 1
    costly = board(scale=ALTERNATING, difficult="b2")
    assert costly.ground().path(at("b1"), at("b2")).cost == 2
    assert costly.ground().walk([at("a1"), at("b2")]).cost == 3


cells = st.builds(Cell, st.integers(0, 9), st.integers(0, 9))


@settings(max_examples=60, deadline=None)
@given(st.sampled_from(Shape), st.sampled_from([Scale(), ALTERNATING]), cells, cells)
def test_on_open_ground_path_line_and_distance_agree(shape, scale, start, end):
    made = board(shape, scale)
    path = made.ground().path(start, end)
    assert path.cost == made.distance(start, end) == made.distance(end, start)
    if start != end:
        assert made.ground().walk([start, *made.line(start, end).cells, end]).cost == path.cost


def test_the_brightest_light_counts_within_its_radius_and_not_through_walls():
    made = board(scale=Scale(metres_per_cell=1), wall="a3")
    made.tokens[1] = Token(at("a1"))
    made.lights = [Light(4, carrier=1), Light(2, at("f1"))]
    assert brightest_light(made, at("e1")).brightness == 4
    assert brightest_light(made, at("f1")).brightness == 2
    assert brightest_light(made, at("a4")) is None
    made.remove(1)
    assert made.lights == [Light(2, at("f1"))]


def test_renumbering_moves_tokens_and_carried_lights():
    made = board()
    made.tokens |= {1: Token(at("a1"), Direction.EAST), 2: Token(at("b2"))}
    made.lights = [Light(6, carrier=1), Light(3, carrier=2)]
    copy = made.renumbered({1: 9})
    assert copy.tokens == {9: Token(at("a1"), Direction.EAST)}
    assert copy.lights == [Light(6, carrier=9)]
    assert set(made.tokens) == {1, 2}


def test_a_board_survives_storage():
    made = board(Shape.HEX, ALTERNATING, wall="c3")
    made.tokens[4] = Token(at("b2"), Direction.SOUTH)
    made.lights = [Light(6, carrier=4)]
    assert msgspec.json.decode(msgspec.json.encode(made), type=Board) == made


def test_a_large_token_is_a_block_of_squares_or_rings_of_hexes():
    assert names(board().footprint(Token(at("c3"), size=2))) == "C3 D3 C4 D4"
    hexes = board(Shape.HEX)
    assert set(hexes.footprint(Token(at("d4"), size=2))) == {at("d4"), *hexes.neighbours(at("d4"))}
    assert len(hexes.footprint(Token(at("e5"), size=3))) == 1 + 6 + 12


TOKENS = st.builds(
    Token, st.builds(Cell, st.integers(0, 20), st.integers(0, 20)), size=st.integers(1, 4)
)


@given(st.sampled_from(Shape), st.sampled_from([Scale(), ALTERNATING]), TOKENS, TOKENS)
def test_the_gap_is_the_least_distance_between_any_two_cells(shape, scale, one, other):
    made = board(shape, scale)
    least = min(made.distance(a, b) for a in made.footprint(one) for b in made.footprint(other))
    assert made.gap(one, other) == least


@given(st.sampled_from(Shape), TOKENS, TOKENS)
def test_a_walker_covers_a_cell_just_where_its_footprint_has_it(shape, walker, other):
    made = board(shape)
    touches = not set(made.footprint(walker)).isdisjoint(made.footprint(other))
    assert (walker.cell in made.ground_for(walker.size).covering(made.footprint(other))) == touches


def test_areas_lines_and_lights_meet_any_cell_of_a_large_token():
    made = board()
    made.tokens[1] = Token(at("c3"), Direction.NORTH, size=3)
    made.lights = [Light(1, at("f6"))]
    assert made.fighters_at(at("e5")) == [1]
    assert made.fighters_within(at("g5"), 2) == {1: 2}
    assert made.line(at("a4"), at("h4")).fighters == (1,)
    assert brightest_light(made, made.tokens[1]) == made.lights[0]
    assert at("e5") not in made.free_neighbours(at("f5"))
    made.tokens[2] = Token(at("f5"))
    assert (made.distance_between(1, 2), made.arc_of(1, 2)) == (1, Arc.RIGHT)
    assert names(made.free_neighbours(at("c3"), 1)) == "C2 D2 C4 B4 B3 B2"


def test_a_large_token_looks_past_a_wall_from_its_far_corner():
    made = board(wall="d1")
    made.tokens |= {1: Token(at("b1"), size=2), 2: Token(at("e1"))}
    assert not made.is_clear(at("c1"), at("e1"))
    start, end = made.ends_between(1, 2)
    assert (start, end) == (at("c2"), at("e1")) and not made.line(start, end).walls


@pytest.mark.parametrize(
    ("one", "other", "flank"),
    [("b3", "e4", True), ("b2", "e5", True), ("b3", "e5", False), ("b3", "c5", False)],
)
def test_a_large_token_is_flanked_from_opposite_sides_or_corners(one, other, flank):
    made = board()
    made.tokens |= {1: Token(at(one)), 2: Token(at(other)), 3: Token(at("c3"), size=2)}
    assert made.flank(1, 2, 3) is flank
