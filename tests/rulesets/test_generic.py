"""The plain tracker's attack."""

import pytest


@pytest.mark.parametrize(
    ("typed", "idle"),
    [
        ("angriff:1W20", "angriff"),
        ("abwehr:12", "abwehr"),
        ("angriff:1W20+9 abwehr:1", ""),
        ("", ""),
    ],
)
def test_half_of_a_roll_to_hit_is_named_as_having_no_effect(play, typed, idle):
    said = play(f"/generic attack schaden:3 {typed}")
    assert said["damage"] == 3
    assert said.text.partition("ohne Wirkung: ")[2].partition("\n")[0] == idle
