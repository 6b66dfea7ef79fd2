from itertools import product

import pytest

from bot.dice import fairness


@pytest.mark.parametrize(
    ("statistic", "freedom", "p"),
    [  # Critical values, as any table of the chi-squared distribution has them.
        (3.841, 1, 0.05),
        (5.991, 2, 0.05),
        (11.070, 5, 0.05),
        (15.086, 5, 0.01),
        (30.144, 19, 0.05),
        (43.820, 19, 0.001),
        (10.117, 19, 0.95),
        (123.225, 99, 0.05),
    ],
)
def test_the_chi_squared_tail_matches_the_tables(statistic, freedom, p):
    assert fairness.chi_squared_tail(statistic, freedom) == pytest.approx(p, rel=1e-3)


def test_pearsons_test_on_sixty_rolls():
    # (25 + 4 + 1 + 4 + 0 + 100) / 10 = 13.4, between the 2.5 % and 1 % values 12.83 and 15.09.
    assert fairness.p_of_spread([5, 8, 9, 8, 10, 20]) == pytest.approx(0.0199, abs=1e-4)
    assert fairness.p_of_spread([10] * 6) == 1
    assert fairness.p_of_spread([10**6, 0, 0, 0]) == 0


def test_too_few_rolls_get_no_verdict_on_their_spread():
    assert fairness.p_of_spread([29, 0, 0, 0, 0, 0]) is None
    assert fairness.p_of_spread([30, 0, 0, 0, 0, 0]) < 1e-20


@pytest.mark.parametrize("faces", [(6, 6, 6, 6), (1, 1, 2, 5), (3, 4, 3, 4), (2, 6, 6), (4,)])
def test_the_test_of_the_mean_is_exact_for_few_rolls(faces):
    middle = 3.5 * len(faces)
    throws = list(product(range(1, 7), repeat=len(faces)))
    as_far = sum(abs(sum(each) - middle) >= abs(sum(faces) - middle) for each in throws)
    counts = [faces.count(face) for face in range(1, 7)]
    assert fairness.p_of_mean(counts) == pytest.approx(as_far / len(throws))


@pytest.mark.parametrize("counts", [[85, 100, 100, 116], [18] * 10 + [22] * 9 + [23]])
def test_the_normal_curve_takes_over_without_a_jump(counts, monkeypatch):
    approximate = fairness.p_of_mean(counts)
    monkeypatch.setattr(fairness, "MOST_FOR_EXACT", 500)
    exact = fairness.p_of_mean(counts)
    assert approximate != exact and approximate == pytest.approx(exact, abs=5e-4)
