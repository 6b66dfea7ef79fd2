"""Totals, worked out by hand from scripted faces."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.dice import RecordingDice, parse, roll
from bot.wording import LANGUAGES, Refusal
from bot.wording.render import TextRenderer

TOTALS = """
    1d20 | 17 | 17
    d12 | 5 | 5
    1D12+1 | 12 | 13
    1d20 -3 | 10 | 7
    1d20 - -2 | 6 | 8
    1W20 – 4 | 3 | -1
    +1d8 | 2 | 2
    -d20 | 5 | -5
    1d10+2d4+1 | 9 1 4 | 15
    2d1 | 1 1 | 2
    0d8+3 | | 3
    0d8kh1! | | 0
    W% | 100 | 100
    d66 | 47 | 47
    3W+1 | 1 2 6 | 10
    4dF+1 | -1 -1 0 1 | 0
    4dFr=-1 | -1 0 0 1 1 | 2
    4d6k3 | 2 6 1 4 | 12
    2d20kl1+2 | 16 3 | 5
    5d10km3 | 10 1 4 6 7 | 17
    2d8kh5 | 3 8 | 11
    2d8kh0 | 3 8 | 0
    4d6d1 | 3 3 4 5 | 12
    4d6ph2 | 6 1 5 2 | 3
    5d6dl1dh1 | 6 1 2 3 4 | 9
    3d6kh2+2d4kl1 | 1 4 5 3 2 | 11
    3d6! | 6 6 1 2 3 | 18
    1d8! | 8 8 2 | 18
    2d8e8+1 | 8 1 5 | 15
    2d6!=6 | 6 2 1 | 9
    2d6!=5 | 5 6 1 | 12
    2d6!>4 | 4 5 2 | 11
    2d6xo | 6 6 6 1 | 19
    2d6ra6 | 6 6 6 | 18
    2d6!p | 6 3 6 1 | 14
    2d6!kh1 | 6 3 4 | 6
    2d6!!kh1 | 6 3 4 | 10
    2d6kh1! | 6 3 4 | 10
    3d10!!kh2 | 10 10 9 10 1 2 | 33
    1d20ro1 | 1 1 | 1
    2d6ro<3 | 2 3 1 | 4
    1d6r2 | 2 2 1 | 1
    2d6rr<=2 | 1 2 2 4 6 | 10
    3d6r1kh2 | 1 2 3 5 | 8
    3d6mi3 | 1 3 5 | 11
    3d6max2 | 1 3 5 | 5
    5d10cs>=7 | 7 6 10 1 8 | 3
    5d10cs>7 | 7 6 10 1 8 | 2
    5d10t7f1 | 7 6 10 1 8 | 2
    3d10t7cs=10+1 | 10 7 2 | 4
    3d6tl2 | 1 2 3 | 2
    3d6cf | 1 1 3 | 2
    2d10t8! | 10 3 9 | 2
    3d6kh2t4 | 4 5 6 | 2
    2d6ms>=8 | 6 5 | 3
    4d6sd | 1 4 2 3 | 10
    (1d4,1d6,1d8)kh2 | 4 1 3 | 7
    {1d20+1,1d20+9}kl1 | 12 2 | 11
    {1d6!,1d4!}kh1 | 5 4 3 | 7
    (1d4,1d6,1d8)d1 | 4 1 3 | 7
    (1+1)d8 | 8 3 | 11
    (1d4)d6 | 2 5 6 | 11
    (1d2)d(1d4*2) | 2 3 6 1 | 7
    1d6+2*3 | 4 | 10
    (1W8+2)×3 | 5 | 21
    1d4*1d8 | 3 7 | 21
    10-1d4-2 | 3 | 5
    12/1d4/2 | 3 | 2
    7/2 | | 3
    -7/2 | | -4
    1d6/2+1d6/2 | 3 5 | 4
    1d6//2+1d6//2 | 3 5 | 3
    (1d4-6)//2 | 1 | -3
    1d100%7 | 30 | 2
    1W10*1,5 | 7 | 10
    0.1*30 | | 3
    2^3^2 | | 512
    -1d4^2 | 3 | -9
    2^-1*8 | | 4
    2^2*3 | | 12
    2d4**2 | 1 3 | 16
    round(1d6/2) | 5 | 3
    ceil(1d8/3) | 4 | 2
    floor(1d8/3)*3 | 5 | 3
    abs(1d4-1d8) | 1 8 | 7
    max(1,1d6-3) | 2 | 1
    min(1d6,1d8,4) | 6 5 | 4
    2d6>=8 | 5 4 | 1
    1d20+4>=12 | 9 | 1
    1d20>=10+5 | 14 | 0
    W20<=11 | 11 | 1
    1d20<1d20 | 7 7 | 0
    1d20==1 | 1 | 1
    1d20+2 ducken | 9 | 11
    1d20+1 dex save | 4 | 5
    2W Waffenschaden | 2 3 | 5
    1W6+2 TP | 6 | 8
    1d20+3 adv | 4 15 | 18
    hieb*2 | 2 | 12
"""


def rolled(text, *faces, **options):
    dice = RecordingDice(faces)
    result = roll(parse(text, {"hieb": "1W6+4"}.get), dice, **options)
    assert [face.value for face, *_ in dice.drawn] == list(faces)
    return result


@pytest.mark.parametrize("row", TOTALS.strip().splitlines(), ids=str.strip)
def test_total(row):
    text, faces, total = row.split("|")
    assert rolled(text, *map(int, faces.split())).total == int(total)


def test_half_up_rounds_once_at_the_end():
    totals = rolled("5/2; 7/3; -5/2; 1/2+1/2; 5//2", half_up=True).totals
    assert totals == (3, 2, -2, 1, 2)


def test_repeats_and_further_rolls_each_have_a_total():
    assert rolled("2x 2w4; 1w8", 1, 2, 4, 4, 7).totals == (3, 8, 7)


def test_only_a_comparison_succeeds_or_fails():
    assert [rolled(text, 4).success for text in ("d6>3", "d6>4", "d6")] == [True, False, None]


def test_every_draw_names_the_purpose():
    dice = RecordingDice([6, 2, 3])
    roll("1d6!+1d4", dice, purpose="damage")
    assert {face.purpose for face, *_ in dice.drawn} == {"damage"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1d6+3[Säbel]+1d6[Feuer]", {"Säbel": 3, "Feuer": 2}),
        ("(1d6+3)[Säbel]+1d6[Feuer]", {"Säbel": 8, "Feuer": 2}),
        ("(1d6[Eis]+1d6[Feuer])*2", {"Eis": 10, "Feuer": 4}),
        ("1d6[Eis]-1d6[Eis]", {"Eis": 3}),
        ("1d6*2[Eis]+1d6", {"Eis": 10}),
        ("1d6[Eis]/2+1d6", {"Eis": 2}),
        ("(1d6+1d6[Feuer])[Eis]", {"Eis": 5, "Feuer": 2}),
        ("(1d6[Eis],1d6[Feuer])kl1", {"Feuer": 2}),
        ("max(1d6[Eis],1d6[Feuer])", {"Eis": 5}),
    ],
)
def test_subtotals_by_tag(text, expected):
    assert rolled(text, 5, 2).by_tag == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1d6/0", "divides by zero"),
        ("1d6%(1d1-1)", "divides by zero"),
        ("0^-1", "divides by zero"),
        ("9^9^9", "15 digits"),
        ("10^15", "15 digits"),
        ("4^0.5", "exponent"),
        ("(1/2)d6", "number of dice"),
        ("(-1)d6", "number of dice"),
        ("1d(1-1)", "sides"),
        ("1d(1)!", "never end"),
        ("(999*999)d6", "too many dice"),
        ("1000d2!", "too many dice"),
    ],
)
def test_what_only_rolling_reveals_is_refused_too(text, cause):
    with pytest.raises(Refusal) as caught:
        roll(text)
    assert cause in TextRenderer("en").plain(caught.value.reason)
    assert caught.value.place.source == text


@pytest.mark.parametrize("text", ["5000000d6", "600d6+600d6", "1d6+1d1!"])
def test_limits_are_refused_before_any_die_is_drawn(text):
    dice = RecordingDice()
    with pytest.raises(Refusal):
        roll(text, dice)
    assert not dice.drawn


PIECES = "d w 1 2 6 0 20 999 d6 2d6 f % k kh l ! p r o x e cs t mi ms s + - * / ^ ( ) { } , . ; #"
PIECES += " [ ] [a] < > = ≥ max( round( adv gegen TP hieb ä ²"
NEAR_DICE = st.lists(st.sampled_from([*PIECES.split(), " ", " "]), max_size=10).map("".join)


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(st.text(max_size=30) | NEAR_DICE | NEAR_DICE.map("3d6".__add__))
def test_any_text_gives_a_result_or_a_refusal_that_can_be_worded(text):
    try:
        result = roll(text)
        values = [result.headline, result.workings, *result.notes]
    except Refusal as refusal:
        assert 0 <= refusal.place.start <= refusal.place.end <= len(text)
        values = [refusal.reason]
    assert all(TextRenderer(language).markdown(value) for language in LANGUAGES for value in values)
