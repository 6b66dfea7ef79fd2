from random import Random
from time import process_time

import pytest

from bot.dice import parse, roll
from bot.dice.expression_odds import expression_distribution
from bot.dice.odds import distribution
from bot.wording import Refusal


def mean(odds):
    return sum(total * p for total, p in odds.p.items())


def test_later_draws_may_depend_on_earlier_ones():
    def attack(dice):
        if dice.die(20, "attack") > 1:
            return "plain"
        return "critical" if dice.die(20, "confirm") <= 14 else "lucky"

    odds = distribution(attack)
    assert odds.error is None
    assert odds.p == pytest.approx({"plain": 0.95, "critical": 0.035, "lucky": 0.015})


def test_a_throw_branches_on_totals_only():
    throws = []

    def decide(dice):
        throws.append(dice.throw(10, 6, "damage"))
        return throws[-1].total

    assert mean(distribution(decide)) == pytest.approx(35)
    assert len(throws) == 51
    assert not any(throw.faces for throw in throws)


@pytest.mark.parametrize(
    ("decide", "expected"),
    [
        (lambda dice: dice.throw(2, 10, "shot", explode=True).total, 2 * 5.5 / 0.9),
        (lambda dice: roll("1d6!", dice).total, 3.5 * 6 / 5),
        (lambda dice: roll("1d6rr1", dice).total, 4),
    ],
)
def test_endless_branches_lose_next_to_nothing(decide, expected):
    odds = distribution(decide)
    assert odds.error is None
    assert 1 - sum(odds.p.values()) < 1e-9
    assert mean(odds) == pytest.approx(expected, abs=1e-6)


def test_what_is_too_large_is_sampled_and_says_so():
    def decide(dice):
        return sum(dice.roll(31, 2, "coins")) > 46

    odds = distribution(decide, seconds=0.1, randomness=Random(1).randbytes)
    assert 0 < odds.error <= 0.05
    assert odds.p[True] == pytest.approx(0.5, abs=5 * odds.error)


BY_ICEPOOL = """
    2d6>=8; 1d6>1d8; 4d6kh3; 3d6kl1; 5d4km3; 4d4dl1dh1; 2d6kh0; 3dF; 0d6; -1d4+2d4; 1d6*1d4-1d3
    1d8/3+1d6/2; 1d6%1d3; 1d3^1d3; abs(1d4-1d6); max(1d4,1d6); (1d4,1d6,1d4)kh2; 1d6[Eis]*1.5
    (1d3)d4; 2d6ro<3; 2d4rr1; 3d4ro1kh2; 2d6mi3; 2d6ma4ro4; 3d6t5f1; 3d4sd
    1d6!; 1d8!=7; 1d6!p; 2d4xo; 2d6!!kh1; 1d6!t5; 1d6!!t8; 1d6ro1!; 1d6mi2!p
"""
BY_THE_ROLLER = "2d4ra; 3d4kh2t3; 1d(1d4); 2d4kh1ro4; 2d4xokh1"


@pytest.mark.parametrize(
    "text", f"{BY_ICEPOOL}{BY_THE_ROLLER}".strip().replace("\n", ";").split(";")
)
def test_expression_odds_agree_with_brute_force_through_the_roller(text):
    expression = parse(text)
    odds = expression_distribution(expression)
    brute = distribution(lambda dice: roll(expression, dice).total, seconds=20)
    assert odds.error is brute.error is None
    for total in odds.p.keys() | brute.p.keys():
        assert odds.p.get(total, 0) == pytest.approx(brute.p.get(total, 0), abs=1e-9)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2d6>=8", 15 / 36),
        ("4d6kh3", 15869 / 1296),
        ("2d10!", 110 / 9),
        ("40d6", 140),
        ("1000d1", 1000),
        ("3x 1d6; 1d20", 3.5),
    ],
)
def test_known_means(text, expected):
    odds = expression_distribution(parse(text))
    assert odds.error is None
    assert mean(odds) == pytest.approx(expected, abs=1e-9)


def test_odds_round_as_the_roll_does():
    assert expression_distribution(parse("1d2/2"), half_up=True).p == {1: 1}
    assert expression_distribution(parse("1d2/2")).p == {0: 0.5, 1: 0.5}


@pytest.mark.parametrize("text", ["100d20kh50", "1000d1000000", "2d1000kh1", "d999*d999*d999"])
def test_a_huge_expression_is_sampled_within_its_time(text):
    start = process_time()
    odds = expression_distribution(parse(text), seconds=0.1)
    assert process_time() - start < 1
    assert odds.error
    assert list(odds.p) == sorted(odds.p)


@pytest.mark.parametrize("text", ["6/(1d6-1)", "(1d4-2)d6"])
def test_an_expression_that_can_fail_has_no_odds(text):
    with pytest.raises(Refusal):
        expression_distribution(parse(text))
