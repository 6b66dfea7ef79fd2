from copy import deepcopy
from enum import Enum
from functools import partial
from types import SimpleNamespace

import pytest

from bot.combat.lasting import count, merge, points, snapshot, state
from bot.combat.state import Track


class Zone(Enum):
    HEAD = "head"


def merged(declare, before, fighter, sheet, *, onto_sheet=True):
    """The fighter's value, the sheet's, and whether the sheet had news."""
    start, ours, theirs = (SimpleNamespace(it=deepcopy(each)) for each in (before, fighter, sheet))
    base = snapshot([declare("key", start, "it")])
    sides = ([declare("key", side, "it")] for side in (ours, theirs))
    has_news = merge(*sides, base, onto_sheet=onto_sheet)
    return ours.it, theirs.it, has_news


@pytest.mark.parametrize(
    ("declare", "before", "fighter", "sheet", "both"),
    [
        (count, 10, 7, 10, 7),
        (count, 10, 10, 15, 15),
        (count, 10, 7, 15, 12),
        (count, 10, 7, 7, 4),
        (count, 10, 2, 3, 0),
        (partial(count, lowest=None), 10, 2, 3, -5),
        (count, None, 4, 6, 4),
        (count, {"a": 1}, {"a": 2, "b": 1}, {"a": 3, "c": 1}, {"a": 4, "b": 1, "c": 1}),
        (count, {"a": 1}, {"a": 1, "b": 1}, {}, {"b": 1}),
        (count, {1: 5}, {1: 4}, {1: 3}, {1: 2}),
        (count, {Zone.HEAD: 1}, {Zone.HEAD: 2}, {Zone.HEAD: 2}, {Zone.HEAD: 3}),
        (state, "fine", "fine", "broken", "broken"),
        (state, "fine", "lost", "broken", "lost"),
        (points, Track(20, 30), Track(12, 30), Track(25, 30), Track(17, 30)),
        (points, Track(20, 30), Track(28, 30), Track(25, 30), Track(30, 30)),
        (points, Track(20, 30), Track(5, 30), Track(5, 30), Track(-10, 30)),
        (partial(points, lowest=0), Track(20, 30), Track(5, 30), Track(5, 30), Track(0, 30)),
        (points, Track(30, 30), Track(22, 30), Track(40, 40), Track(22, 40)),
        (partial(points, grows=True), Track(30, 30), Track(22, 30), Track(40, 40), Track(32, 40)),
        (points, Track(30, 30), Track(22, 30), Track(20, 20), Track(20, 20)),
        (points, Track(0, 0), Track(5, 9), Track(0, 0), Track(5, 9)),
    ],
)
def test_changes_on_both_sides_count(declare, before, fighter, sheet, both):
    assert merged(declare, before, fighter, sheet) == (both, both, sheet != before)


def test_catching_up_leaves_the_sheet_alone():
    assert merged(count, 10, 7, 15, onto_sheet=False) == (12, 15, True)


def test_a_maximum_raised_in_the_fight_stays_in_the_fight():
    after = merged(points, Track(30, 30), Track(35, 40), Track(30, 30))
    assert after == (Track(35, 40), Track(30, 30), False)


def test_the_two_sides_share_no_object_afterwards():
    fighter, sheet, _ = merged(count, {}, {"a": 1}, {})
    assert fighter == sheet and fighter is not sheet


def test_without_a_snapshot_the_fighter_wins_and_what_one_side_lacks_is_left():
    fighter, sheet = SimpleNamespace(xp=1, arrows=2), SimpleNamespace(xp=5, bolts=6)
    ours = [count(key, fighter, key) for key in vars(fighter)]
    assert not merge(ours, [count(key, sheet, key) for key in vars(sheet)], {}, onto_sheet=True)
    assert (vars(fighter), vars(sheet)) == ({"xp": 1, "arrows": 2}, {"xp": 1, "bolts": 6})
