"""The formula language in play, with scripted faces."""

import pickle
import re
from fractions import Fraction
from pathlib import Path

import pytest

from bot.dice import RecordingDice
from bot.formulas import DiceValue, Formula, as_number, is_name, shown
from bot.formulas.functions import FUNCTIONS
from bot.wording import Refusal
from bot.wording.render import TextRenderer

DOCS = Path(__file__).resolve().parents[2] / "docs" / "game-files"
GERMAN, ENGLISH = TextRenderer("de"), TextRenderer("en")
VALUES = {"staerke": 4, "w": 7, "wf": 2, "d20_roll": 11, "target.kon": 5, "art": "Kälte"}
VALUES |= {"order": 1, "waffe": DiceValue.parse("1d8+3")}


def result(text, *faces, rolled=None):
    """Exactly these faces must fall."""
    dice = RecordingDice(faces)
    found = Formula(text).evaluate(VALUES.__getitem__, dice, "test", rolled)
    assert tuple(draw.face.value for draw in dice.drawn) == faces
    return found


def refusal(text, *faces):
    with pytest.raises(Refusal) as raised:
        Formula(text).evaluate(VALUES.__getitem__, RecordingDice(faces))
    assert GERMAN.plain(raised.value.reason) != ENGLISH.plain(raised.value.reason)
    return ENGLISH.plain(raised.value.reason)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Stärke+1.5", Fraction(11, 2)),
        ("sta\u0308rke\u00a0− 1 – 1", 2),
        ("2 + 3 × 4 ÷ 6", 4),
        ("0.1 + 0.2 = 0.3", True),
        ("-7 // 2", -4),
        ("w%4 + WF + d20_roll + Target.KON + order", 22),
        ("1 - 2 - -3", 2),
        ("art = 'KAELTE' und art ≠ ‚Feuer‘", True),
        ("not 1 > 2 and 2 ≥ 2", True),
        ("false and false or true", True),
        ("(w > 1) + (w == 7) + (w < 1)", 2),
        ("round(2.5) * 10 + round(-2.5)", 28),
        ("trunc(-1.5) * 100 + floor(-1.5) * 10 + ceil(-1.5)", -121),
        ("clamp(9, 1, 6) + min(3, 2, 4) + max(1; 2) + abs(-1)", 11),
        ("if(w < 3, 'a', w < 8, 'b', 'c')", "b"),
        ("pick(2, 10, 1/2 * 40, 1/0) + pick(0, 1, 2) + pick(9, 1, 2)", 23),
        ("waffe + 2 - bonus(waffe)", DiceValue(((1, 8),), 2)),
        ("waffe + dice(waffe)", DiceValue(((2, 8),), 3)),
        ("maximum(waffe - 1d4 + 2d6) * 100 + sides(waffe)", 2208),
        ("maximum(5) + bonus(5) + sides(5) + dice(5) = 10", True),
        ("waffe = 0 or waffe != '1W8+3'", False),
    ],
)
def test_without_dice(text, expected):
    found = result(text)
    assert (found, type(found)) == (expected, type(expected))


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("W6 + d% + 2dF", [3, 100, -1, 0], 102),
        ("(w - 5)W6 + max(0, -1)W6 + (-2)W6 + 1W(stärke)", [1, 2, 4], 7),
        ("3W20[2]", [4, 17, 9], 17),
        ("1d6!=6", [6], 0),
        ("2d6![1]", [6, 6, 1, 3], 13),
        ("first(2d6!)", [6, 2, 3], 6),
        ("count(2d6! >= 5)", [6, 5, 2], 1),
        ("count(faces(2d6!) >= 5)", [6, 5, 2], 2),
        ("size(faces(2d6!))", [6, 5, 2], 3),
        ("count(4 < 3d6)", [4, 5, 6], 2),
        ("highest(4d6, 3)", [2, 5, 1, 6], 13),
        ("lowest(3d6!, 2)", [6, 1, 2, 6, 4], 9),
        ("highest(0d6) + lowest(2d6, 5)", [1, 2], 3),
        ("matches(5d6)", [2, 3, 2, 3, 2], 3),
        ("2d1!", [1, 1], 2),
        ("roll(waffe + 1W6)", [8, 6], 17),
        ("explode(if(true, waffe - 1W4, 0))", [8, 2, 4, 1], 8),
        ("roll(7) + roll(pick(2, '1d4', '1d6'))", [5], 12),
        ("if(1d20 = 1, 1d20, 0)", [2], 0),
        ("1d6 > 3 or 1d6 > 3", [4], 1),
        ("1d6 > 3 and 1d6 > 3", [2], 0),
    ],
)
def test_with_dice(text, faces, expected):
    assert as_number(result(text, *faces)) == expected


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("reroll(4d6 < 5)", [3, 5, 1, 6, 2, 6], (2, 5, 6, 6)),
        ("reroll(4d6 < 5, 2)", [3, 1, 4, 2, 5, 6], (3, 5, 4, 6)),
        ("reroll(3d20 > 10, 1)", [12, 19, 3, 7], (12, 7, 3)),
        ("reroll(2d6! = 1)", [1, 2, 6, 3], (6, 3, 2)),
    ],
)
def test_rerolled_dice_keep_their_places(text, faces, expected):
    rolled = []
    assert result(text, *faces, rolled=rolled).faces == expected
    assert len(rolled) == 2 and rolled[1].faces == expected


def test_a_pool_is_shown_with_its_faces():
    pool = result("explode(waffe + 1d4)", 8, 2, 3)
    assert ENGLISH.plain(shown(pool)) == "8+2, 3 (+3)"
    assert as_number(pool) == 16


def test_results_are_shown_in_the_readers_language():
    results = [DiceValue.parse("2W6-1W4+1"), Fraction(3, 2), True, "*x*"]
    german = [GERMAN.markdown(shown(each)) for each in results]
    assert german == [
        "2W6−1W4+1",
        "1,5",
        "ja",
        r"\*x\*",
    ]
    assert ENGLISH.plain(shown(results[0])) == "2d6−1d4+1"


def test_dice_values_are_read_and_written():
    read = [str(DiceValue.parse(text)) for text in ("1d8+3", "d8", " 2W6 + 1w4 − 1", "7", "-1d4")]
    assert read == ["1d8+3", "1d8", "2d6+1d4-1", "7", "-1d4"]
    for text in ("", " ", "d", "1d0", "2 3", "1d6+", "201d6", "1d1001", "9" * 13, "1d6*2", "٣"):
        assert DiceValue.parse(text) is None


def test_what_a_formula_tells_of_itself():
    formula = Formula("-Größe + max(a.B, 1) − (x - 1) - 2W6")
    assert formula.names == {"groesse", "a.b", "x"}
    terms = [(sign, term.text, term.has_dice) for sign, term in formula.terms]
    assert terms == [
        (-1, "Größe", False),
        (1, "max(a.B, 1)", False),
        (-1, "(x - 1)", False),
        (-1, "2W6", True),
    ]
    assert Formula("a - b < 3").terms == ((1, Formula("a - b < 3")),)
    assert Formula("roll(x)").has_dice and not Formula("maximum(2d6)").has_dice
    assert {pickle.loads(pickle.dumps(formula))} == {formula}
    names = ["w", "wf", "d20_roll", "undine", "W6", "und", "true", "a b", "1a", ""]
    assert list(filter(is_name, names)) == names[:4]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("flor(1)", "Did you mean floor?"),
        ("xyzzy(1)", "There are: abs, bonus"),
        ("2 + (w - 1", "never closed. Here: 2 + ▸(w - 1"),
        ("2 w_2", "missing before w_2. Here: 2 ▸w_2"),
        ("w +", "missing after +"),
        ("1,5", "Decimals take a point"),
        ("1 < w < 9", "Compare two values at a time"),
        ("w && w", "as words"),
        ('art = "x"', "single quotes"),
        ("art = 'x", "lacks its closing"),
        ("4d6kh3", "highest(4d6, 3)"),
        (" ", "empty"),
        ("if(w, 1)", "if(condition, then, otherwise)"),
        ("if(w, 1, w, 2)", "if(condition, then, otherwise)"),
        ("count(3d6)", "count(w >= 5)"),
        ("count(w > 1)", "must be rolled dice"),
        ("highest(1d6, 1d8)", "max(a, b)"),
        ("art + 1", "text where it needs a number"),
        ("waffe * 2", "not been rolled"),
        ("explode(1d6!)", "not fallen yet"),
        ("maximum(4dF)", "Fate dice"),
        ("2d6[3]", "does not have"),
        ("2d6[0]", "does not have"),
        ("1 % 0", "divides by zero"),
        ("1d(0)", "1 to 1000 sides"),
        ("1d1001", "1 to 1000 sides"),
        ("201d6", "At most 200 dice"),
        ("200d6 + 200d6 + 101d6", "at most 500 dice"),
        ("1000000 * 1000000", "at most 12 digits"),
        ("1 / 9999999 / 9999999", "too fine"),
        pytest.param("(" * 25 + "1" + ")" * 25, "at most 24 brackets", id="deep"),
        pytest.param("1+" * 1000 + "1", "at most 2000 characters", id="long"),
    ],
)
def test_a_mistake_names_its_cause(text, expected):
    assert expected in refusal(text)


def test_the_limits_themselves_are_allowed():
    assert result("abs(" * 24 + "1" + ")" * 24) == 1
    assert result("1+" * 999 + "1") == 1000
    assert result("-" * 1999 + "1") == -1
    assert as_number(result("1d2!", *[2] * 100, 1)) == 201
    assert "explode at most 100 times" in refusal("1d2!", *[2] * 101)


def test_no_dice_fall_without_dice_and_no_circle_crashes():
    with pytest.raises(Refusal):
        Formula("1d6").evaluate(VALUES.get)
    circle = Formula("x + 1")

    def lookup(name):
        return circle.evaluate(lookup)

    with pytest.raises(Refusal):
        lookup("x")


@pytest.mark.parametrize(("page", "words"), [("formulas.md", ENGLISH), ("formeln.md", GERMAN)])
def test_the_reference_is_true(page, words):
    text = (DOCS / page).read_text("utf-8")
    assert [name for name in FUNCTIONS if f"{name}(" not in text] == []
    values = {"w": result("4d6", 5, 1, 6, 5), "x": result("2d6!", 6, 5, 2)}
    values["weapon"] = values["waffe"] = VALUES["waffe"]
    rows = re.findall(r"^\| `([^`]+)` \|[^|]+\| ([^|]+) \|$", text, re.MULTILINE)
    assert len(rows) > 25
    for formula, expected in rows:
        assert words.plain(shown(Formula(formula).evaluate(values.get))) == expected, formula
