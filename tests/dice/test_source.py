from collections import Counter
from random import Random

import pytest

from bot.dice import Face, RecordingDice
from bot.dice.source import RandomDice, fair_faces
from bot.wording import GM_ONLY, Refusal


def test_every_face_gets_the_same_share_of_the_256_bytes():
    for sides in range(1, 129):
        # Downwards, so that the bytes which must be discarded come first.
        all_bytes = bytes(range(255, -1, -1))
        faces = fair_faces(256 // sides * sides, sides, lambda _, given=all_bytes: given)
        assert Counter(faces) == dict.fromkeys(range(1, sides + 1), 256 // sides)


def test_a_large_die_discards_the_draws_that_would_favour_low_faces():
    draws = iter([b"\xff" * 8, b"\x00" * 8])
    assert fair_faces(1, 1000, lambda _: next(draws)) == [1]


# The limits are chi-squared at p = 0.001 for sides - 1 degrees of freedom.
@pytest.mark.parametrize(("sides", "limit"), [(6, 20.5), (20, 43.8), (100, 148.2), (201, 267.5)])
def test_seeded_faces_are_even(sides, limit):
    each = 300
    seen = Counter(fair_faces(each * sides, sides, Random(1).randbytes))
    assert sorted(seen) == list(range(1, sides + 1))
    assert sum((count - each) ** 2 / each for count in seen.values()) < limit


@pytest.mark.parametrize("source", [RandomDice, RecordingDice])
def test_fate_dice_show_minus_one_to_one(source):
    assert set(source(randomness=Random(1).randbytes).roll(99, 3, "fate", lowest=-1)) == {-1, 0, 1}


def test_kept_faces_come_by_purpose_then_typed_ones_then_chance():
    dice = RecordingDice([2], [Face(6, 5, "damage", "rolled"), Face(6, 4, "zone", "rolled")], bytes)
    assert dice.roll(3, 6, "damage") == [5, 2, 1]
    assert [face.origin for face, *_ in dice.drawn] == ["rolled", "typed", "rolled"]
    assert [face.purpose for face in dice.unused_kept] == ["zone"]


def test_an_impossible_typed_face_is_refused():
    with pytest.raises(Refusal):
        RecordingDice([7]).die(6, "damage")


def test_a_throw_explodes_after_the_whole_pool():
    throw = RecordingDice([6, 2, 6, 1]).throw(2, 6, "damage", explode=True)
    assert (throw.total, throw.faces) == (15, (6, 2, 6, 1))


def test_a_hidden_draw_shares_the_dice():
    dice = RecordingDice([3, 4])
    assert [dice.seen_by(GM_ONLY).die(6, "a"), dice.die(6, "b")] == [3, 4]
    assert [draw.seen_by == GM_ONLY for draw in dice.drawn] == [True, False]
