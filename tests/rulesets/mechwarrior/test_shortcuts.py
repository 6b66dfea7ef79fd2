"""What the weighing of places leaves out must change nothing."""

from itertools import product

import pytest

from bot.combat import grid
from bot.combat.board import Board, Cell, Path, Shape
from bot.combat.rules import ChannelRules
from bot.rulesets.mechwarrior.attacks import arcs
from bot.rulesets.mechwarrior.movement.ground import UnitGround
from bot.rulesets.mechwarrior.state import Location, Mode, Mount, Stats, Unit, UnitKind

MECH = Unit(UnitKind.MECH, walk=4)
MIDDLE = Cell(4, 4)


def walker(shape):
    board = Board(shape, 9, 9)
    return UnitGround(ChannelRules(), board, Stats(MECH), MIDDLE, grid.Direction.NORTH, Mode.WALK)


def test_a_sector_has_the_arcs_of_all_its_bearings():
    places = (Location.HEAD, Location.LEFT_ARM, Location.RIGHT_ARM, Location.LEFT_LEG)
    mounts = [Mount(1, "ppc", at, rear) for at, rear in product(places, (False, True))]
    for mount, twist, degrees in product(mounts, arcs.TWISTS, range(-180, 181, 5)):
        exact = arcs.bears(MECH, mount, degrees, twist)
        assert arcs.bears(MECH, mount, arcs.sector(degrees), twist) == exact


@pytest.mark.parametrize("shape", Shape)
def test_a_turn_toward_a_cell_ends_as_the_board_would_face_it(shape):
    ground = walker(shape)
    for facing, goal in product(grid.directions(shape), ground.board.cells()):
        turned = ground.turning_toward(Path((MIDDLE,), 0, facing), goal)
        assert turned.facing is ground.board.direction(MIDDLE, goal)


def test_the_first_way_to_a_cell_is_the_cheapest():
    costs = {}
    for way in walker(Shape.HEX).ways(MIDDLE):
        costs.setdefault(str(way.cells[-1]).lower(), way.cost)
    # From e5, facing north: a step costs 1 and a hexside 1, and it backs up for 4 MP at most.
    wanted = {"e5": 0, "e4": 1, "e6": 1, "f4": 2, "f5": 2, "f3": 3, "e9": 4, "g4": 3}
    assert {cell: costs[cell] for cell in wanted} == wanted
