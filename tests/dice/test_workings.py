"""What a player reads."""

import re
from pathlib import Path

import pytest

import grammar.dice
from bot.dice import RecordingDice, parse, roll
from bot.dice.wording import say
from bot.wording import Refusal
from bot.wording.render import TextRenderer

german = TextRenderer("de").markdown
english = TextRenderer("en").markdown


@pytest.mark.parametrize(
    ("text", "faces", "expected"),
    [
        ("2d6+3", [5, 1], "2W6 (5, 1) + 3 = 9"),
        ("4d6k3", [3, 1, 6, 4], "4W6kh3 (3, ~~1~~, 6, 4) = 13"),
        ("3d6sd", [3, 1, 6], "3W6sd (6, 3, 1) = 10"),
        ("2d6!", [6, 2, 3], "2W6! (6!, 2, 3) = 11"),
        ("2d6!!", [6, 2, 3], "2W6!! (6+3, 2) = 11"),
        ("1d6!p", [6, 3], "1W6!p (6!, 3−1) = 8"),
        ("2d6ro1", [1, 2, 5], "2W6ro=1 (~~1~~, 2, 5) = 7"),
        ("2d6mi3", [1, 4], "2W6min3 (1→3, 4) = 7"),
        ("3d10t7f1", [8, 1, 4], "3W10t7f=1 (**8**, **1**✗, 4) = 0"),
        ("2dF", [-1, 0], "2WF (−1, 0) = −1"),
        ("1d20/2", [11], "1W20 (11) ÷ 2 = 5,5 → 5"),
        ("1d20/3", [10], "1W20 (10) ÷ 3 = 3,33… → 3"),
        ("1d8*1,125--1", [8], "1W8 (8) × 1,125 + 1 = 10"),
        ("(2d4k1,1d6)k1", [1, 2, 5], "(~~2W4kh1 (1, 2)~~, 1W6 (5))kh1 = 5"),
        ("1d6[**@here]", [2], r"1W6 (2) \[\*\*\@here\] = 2"),
        ("2x 1d20>=12", [12, 3], "1W20 (12) = 12 ≥ 12 ✓\n1W20 (3) = 3 < 12 ✗"),
    ],
)
def test_workings(text, faces, expected):
    assert german(roll(text, RecordingDice(faces)).workings) == expected


def test_english_and_plain_text_have_d_and_a_point():
    result = roll("2W6kh1/2 Hieb", RecordingDice([5, 2]))
    assert english(result.workings) == "2d6kh1 (5, ~~2~~) ÷ 2 = 2.5 → 2"
    assert str(result) == "2d6kh1 (5, ~2~) ÷ 2 = 2.5 → 2 # Hieb"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("d20-12", "−2"),
        ("d20+5>=12", "Erfolg: 15 ≥ 12"),
        ("d20<=9", "Fehlschlag: 10 > 9"),
        ("2x d20", "10, 4"),
        ("2x d20>5", "1 von 2 geschafft"),
        ("d20>5; d6", "Erfolg, 4"),
    ],
)
def test_headline(text, expected):
    assert german(roll(text, RecordingDice([10, 4])).headline) == expected


@pytest.mark.parametrize(
    "text", ["900d100", "1000d6kh500", "30x 30d1000000", "1000x d1000000", "+".join(["d9"] * 166)]
)
def test_a_huge_roll_fits_a_message_and_keeps_its_total(text):
    result = roll(text)
    workings = german(result.workings)
    assert len(workings) <= 1_502
    assert str(result.total) in workings
    assert len(german(result.headline)) < 256


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3d10>=4", "Successes counted die by die (`cs>=4`): 2."),
        ("3d6ro<3", "Rerolls once on 1 and 2,"),
        ("3d6r2", "Rerolls on 2 until"),
        ("3d10!>7", "Explodes on 8 to 10."),
        ("3d6cs>5", "`cs>5` counts 6."),
        ("3d6!kh1", "With `!!` they add"),
        ("3d6kh1!", "only those kept can explode"),
        ("+d20", "write `adv` or `dis`"),
        ("2d20 kh", "that is a comment"),
        ("2d6 gegen 8", "at least that much"),
    ],
)
def test_a_spelling_that_other_bots_read_differently_gets_a_note(text, expected):
    [note] = roll(text, RecordingDice([3, 4, 5])).notes
    assert expected in english(note)


@pytest.mark.parametrize("text", ["2d6>=8", "1d20>=5", "3d6!", "3d6!!kh1", "4d6kh3", "5d10t7"])
def test_a_plain_roll_gets_no_note(text):
    assert roll(text).notes == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("3 d6", "Meinst du `3d6` oder `3x d6`?"),
        (
            "1d6+heib",
            "`heib` ist kein Würfel, und ein Makro mit diesem Namen gibt es nicht."
            " Ein Wurf sieht so aus: `1W20+3` oder `Angriff: 1W20+3`.",
        ),
        (
            "2*alt",
            "Im Makro `alt`: `!>6` trifft auf keine Seite dieses Würfels zu."
            " Nenn eine Zahl, die er zeigen kann.",
        ),
    ],
)
def test_refusals(text, expected):
    with pytest.raises(Refusal) as caught:
        parse(text, {"alt": "1d6!>6"}.get)
    assert german(caught.value.reason).endswith(expected)


def test_every_error_of_the_grammar_has_words():
    source = "".join(p.read_text("utf-8") for p in Path(grammar.dice.__path__[0]).glob("*.py"))
    codes = set(re.findall(r'DiceError(?:\(|\.at\(\w+, )"(\w+)"', source))
    assert len(codes) > 25
    assert [code for code in codes if f"refused.{code}" not in say] == []
