"""Text to tree. What the trees roll is tested in tests/dice."""

import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grammar.dice import DiceError, is_macro_name, parse, parse_value

MACROS = {
    "hieb": "1W6+4",
    "säbel": "hieb+1 # scharf",
    "werte": "6x 4d6kh3",
    "angriff": "1d20+5>=15",
    "huhn": "ei",
    "ei": "huhn+1",
    "kaputt": "1d6!>6",
    "viele": "600d6",
    "stich": "1d20+$1",
    "pool": "$1d10t$2",
    "münze": "d[Kopf,Zahl]",
}.get


def refusal(text, read=parse):
    with pytest.raises(DiceError) as caught:
        read(text, MACROS)
    return caught.value


@pytest.mark.parametrize(
    ("canonical", "spellings"),
    [
        ("1d20", ["d20", "W20", "1D20", "+d20", " 1w20 ", "--d20"]),
        ("2d6+2", ["2W+2", "2d + 2", "2d6--2", "2d6++2", "2d6\u00a0+\t2"]),
        ("1d20-2", ["1d20–2", "1d20 − 2", "1d20+-2", "1d20 -2"]),
        ("1d100", ["d%", "W%"]),
        ("4dF", ["4df", "4WF"]),
        ("4d6kh3", ["4d6k3", "4d6 k3", "4D6KH3"]),
        ("2d20kh1", ["2d20k", "2d20kh", "adv", "d20 vorteil", "Advantage d20"]),
        ("2d20kl1+5", ["dis+5", "d20+5 nachteil", "d20 dis + 5"]),
        ("1d4+2d20kh1", ["1d4+1d20 adv"]),
        ("(2d6, 2d6)kh1+1", ["2d6+1 adv", "{2d6,2d6}k+1"]),
        ("4d6dl1", ["4d6d1", "4d6 d1", "4d6pl1", "4d6d", "4d6dl"]),
        ("4d6dh1", ["4d6ph1", "4d6ph"]),
        ("3d6!", ["3d6e6", "3d6ie6", "3d6x", "3d6!6", "3d6!=6", "3d6e", "3d6 !"]),
        ("3d6!>=5", ["3d6x>=5", "3d6e≥5", "3d6 !>=5"]),
        ("3d6!dl1", ["3d6!pl1"]),
        ("3d6xo", ["3d6!o"]),
        ("1d6rr=1", ["1d6r", "1d6r1", "1d6rr1", "1d6ir1", "1d6r==1"]),
        ("4d6min2max5", ["4d6mi2ma5"]),
        ("5d10t7f=1", ["5d10 t7 f1"]),
        ("5d10cs<=2", ["5d10cf<=2"]),
        ("8d6sa", ["8d6s"]),
        ("(2d6-8)", ["2d6ms>=8"]),
        ("(8-2d6)", ["2d6ms<=8"]),
        ("2d6 >= 8", ["2d6>=8", "2d6≥8", "2d6 gegen 8", "2d6 vs 8"]),
        ("1d20 = 20", ["1d20==20"]),
        ("1d6*1.5", ["1d6*1,5", "1d6×1.50", "1d6·1,5"]),
        ("1d6/2", ["1d6÷2"]),
        ("1d6^2", ["1d6**2"]),
        ("6x 4d6", ["6x4d6", "6#4d6", "6 # 4d6", "6X 4W6"]),
        ("1d20; 2x 1d6", ["d20;2#d6"]),
        ("1d6[Feuer #1]", ["1d6 [ Feuer  #1 ]"]),
        ("1d6[TP]+2[SP]", ["1W6 TP + 2 SP"]),
        ("2d6 # Feuer", ["2d6 Feuer", "2d6 ! Feuer", "2d6#Feuer"]),
        ("2d6! # Feuer", ["2d6! Feuer"]),
        ("1d100 # Glück", ["W% Glück"]),
        ("1d20 # KL 14", ["W20 KL 14"]),
        ("1d20 # gegen 3 Orks", ["W20 gegen 3 Orks"]),
        ("1d20 # 1W6 +3; [", ["d20 # 1W6 +3; ["]),
        ("(1d6+4)*2", ["hieb*2", "HIEB * 2"]),
        ("(1d6+4)+1 # scharf", ["Säbel"]),
        ("(1d6+4)+1 # Ork", ["säbel Ork"]),
        ("12x 4d6kh3", ["2x werte"]),
        ("2d20kh1+5 >= 15", ["angriff adv"]),
        ('"Attack" 1d20+5', ["(Attack) 1d20+5", "[Attack] d20+5", "Attack: d20+5", "Attack d20+5"]),
        ('"Böser Blick" 2d20kh1', ["Böser Blick W20 vorteil", "Böser Blick vorteil W20"]),
        ('"Hit" 1d20; "Harm" 1d6+4 # orc', ["(Hit) d20; Harm: hieb # orc"]),
        ("((1d6+4)) # Ork", ["(hieb) Ork"]),
        (
            "2d[1,2,3]",
            ["2W[1, 2, 3]", "2d{1,2,3}", "2d[1..3]", "2d[1-3]", "2d[1/2/3]", "2d[1 2 3]"],
        ),
        ("1d[Kopf,Kopf,Zahl]", ["d{Kopf, kopf, Zahl}", "W[Kopf|Kopf|Zahl]"]),
        ("2d6[Feuer]", ["2W[Feuer]"]),
        ("4d[-1,0,0,0,0,1]", ["4dF.1", "4d[−1,0,0,0,0,+1]"]),
        ("3dF", ["3dF.2"]),
        ("3d8u", ["3d8 u", "3W8U"]),
        ("3d8uo>4", ["3d8 uo>4"]),
        ("1d20 # u Schaden", ["1d20 u Schaden"]),
        ("2d6!+1", ["2d6 ie + 1", "2d6 e+1", "2d6!ns+1"]),
        ("2d20dl1", ["1d20 adv1"]),
        ("4d6dh2!", ["2d6 ie6 dis2"]),
        ("7d6t4", ["7d6>>4", "7d6 >> 4"]),
        ("7d6tl2", ["7d6 << 2"]),
        ("5d10t8t10", ["5d10 t8ds10"]),
        ("2d6ro>=5", ["2d6rg5"]),
        ("2d6rr>=5", ["2d6 irg5"]),
        ("1d20+5", ["stich(5)", "stich 5", "stich +5", "Stich (5)"]),
        ("1d20+(-2)", ["stich(-2)", "stich -2"]),
        ("(1d20+(1d6+4))*2", ["stich(hieb)*2"]),
        ("1d20+(1d20+1)", ["stich(stich(1))"]),
        ("5d10t7 # Biss", ["pool(5, 7) Biss", "pool 5 7 Biss"]),
        ("(1d4)d10t7", ["pool(1d4, 7)"]),
    ],
)
def test_spellings_share_one_tree(canonical, spellings):
    for text in spellings:
        assert str(parse(text, MACROS)) == canonical, text
        assert parse(text, MACROS) == parse(canonical), text


@pytest.mark.parametrize(
    ("text", "code", "marked", "suggestions"),
    [
        ("d6!>6", "no_face", "!>6", ["d6!>=6", "d6! > 6"]),
        ("3d6e5", "which_faces", "e5", ["3d6e=5", "3d6e>=5"]),
        ("2d10!8", "which_faces", "!8", ["2d10!=8", "2d10!>=8"]),
        ("5d10t7f2", "which_faces", "f2", ["5d10t7f=2", "5d10t7f<=2"]),
        ("1d20 != 5", "not_equal", "!= ", []),
        ("1d6 !=5", "not_equal", "!=5", ["1d6!=5"]),
        ("1d20x10", "times_or_explode", "x10", ["1d20*10", "1d20!=10"]),
        ("1d6 x 10", "times", "x", ["1d6 * 10"]),
        ("4d6kh1kl1", "two_keeps", "kl1", ["4d6kh1"]),
        ("4d6!x", "two_explosions", "x", ["4d6!"]),
        ("1d20cs>18", "count_one_die", "cs>18", ["1d20 > 18"]),
        ("5d10f1", "failures_alone", "f1", []),
        ("4d10 f1 t8", "failures_alone", "f1", ["4d10 t8 f1"]),
        ("7d6f<2>4", "failures_alone", "f<2", ["7d6cs>4f<2"]),
        ("7d8>5f<3", "compare_then_modify", "f", ["7d8cs>5f<3"]),
        ("5d10+1 t8f1", "count_after_sum", "t8f1", []),
        ("5d6+2 k3", "modifier_alone", "k3", ["5d6k3+2"]),
        ("1d20+5 adv1", "modifier_alone", "adv1", ["1d20adv1+5"]),
        ("{5d8}kh2", "modifier_alone", "kh2", ["5d8kh2"]),
        ("{5d8*2d4}kh2", "modifier_alone", "kh2", []),
        ("{2d8, 1d4}", "bare_list", None, ["(2d8 + 1d4)", "{2d8, 1d4}kh1"]),
        ("3d8!<>2", "not_equal", ">", []),
        ("3d8 i2", "imploding", "i2", []),
        ("3d8t5b1", "botches", "b1", []),
        ("3d8t5ds2", "double", "ds2", []),
        ("3d8 t5 c", "foreign", "c", []),
        ("2d8rol1", "by_rank", "l1", []),
        ("2dF.7", "fate_kinds", ".7", []),
        ("p 2d8", "private", "p", []),
        ("ul 2d8", "foreign", "ul", ["2d8"]),
        ("2d8 // cold", "unknown_macro", "cold", ["2d8 # cold"]),
        ("I duck [1d8+2] away", "dice_in_comment", "1d8", ["1d8+2"]),
        ("7d6u", "too_few_faces", "u", []),
        ("3d[1,1,2]u", "too_few_faces", "u", []),
        ("d[7,7]!", "endless", "!", []),
        ("d[2,4]r3", "no_face", "r3", []),
        ("d[1,,2]", "bad_faces", "d[1,,2]", []),
        ("d[0.5,1]", "bad_faces", "d[0.5,1]", []),
        ("d[0..100]", "too_many_faces", "d[0..100]", []),
        ("d[1,1000001]", "large_face", "d[1,1000001]", []),
        ("1001d[1,2]", "too_many_dice", "1001d[1,2]", []),
        ("d[a,b]+1", "symbols_in_sum", None, []),
        ("2*münze", "symbols_in_sum", None, []),
        ("d[a,b]-d[a,b]", "symbols_in_sum", None, []),
        ("d[a,b]=1", "symbols_in_sum", None, []),
        ("2d[a,b]kh1", "symbols_modified", "kh1", []),
        ("hieb 1d6", "label_or_macro", "hieb", ["hieb + 1d6", "hieb: 1d6"]),
        ("stich 1d6", "label_or_macro", "stich", ["stich(1d6)", "stich: 1d6"]),
        ("kh1 2d6", "missing_operator", "2d6", []),
        ("twice 1d6", "missing_operator", "1d6", []),
        ("(Attack) 1d20+", "unfinished", "+", ["(Attack) 1d20"]),
        ("stich", "argument_count", "stich", []),
        ("stich(1, 2)", "argument_count", "stich", []),
        ("hieb(2)", "no_parameters", "hieb", []),
        ("pool(1001, 7)", "too_many_dice", "pool", []),
        ("1d20+$1", "stray_parameter", "$1", []),
        ("5d10t7df1", "deduct", "df1", ["5d10t7f1"]),
        ("2d6ms>=8kh1", "margin_last", "ms>=8", []),
        ("6 4d6", "repeat_or_count", "4d6", ["6x 4d6"]),
        ("2 d20", "repeat_or_count", "d20", ["2d20", "2x d20"]),
        ("2 w 6", "repeat_or_count", "w", ["2w6"]),
        ("4d6 kh 3", "unexpected", "3", ["4d6 kh3"]),
        ("(1d6*1,5)", "bare_list", None, ["(1d6*1.5)"]),
        ("floor(1d6*1,5)", "needs_one", "floor(", ["floor(1d6*1.5)"]),
        ("max(2d20)", "needs_several", "max(", []),
        ("1d20+5 t6", "count_after_sum", "t6", ["1d20+5 >= 6"]),
        ("1d20 1d6", "missing_operator", "1d6", ["1d20 + 1d6", "1d20 # 1d6"]),
        ("1d20 d6", "missing_operator", "d6", ["1d20 + d6"]),
        ("1d20 Hieb +3", "dice_in_comment", "+3", ["1d20 +3 # Hieb", "1d20 # Hieb +3"]),
        ("1d20 und 1W6", "dice_in_comment", "1W6", ["1d20 # und 1W6"]),
        ("1d6 mal 2", "dice_in_comment", "mal 2", ["1d6 # mal 2"]),
        ("4d6 kj3", "unexpected", "j3", ["4d6 kh3", "4d6 k3"]),
        ("1d20=>5", "unexpected", ">", ["1d20>=5"]),
        ("2d6+*3", "unexpected", "*", ["2d6+3"]),
        ("1d²", "unexpected", "d²", ["1d2"]),
        ("٣d6", "unexpected", "٣d6", []),
        ("[d20]", "unexpected", "[d20]", ["d20"]),
        ("1<2<3", "unexpected", "<", []),
        ("1d20+", "unfinished", "+", ["1d20"]),
        ("(1d6+2", "open_bracket", "(", ["(1d6+2)"]),
        ("1d6[Feuer", "open_tag", "[", ["1d6[Feuer]"]),
        ("1d6[a][b]", "one_tag", "[b]", ["1d6[a]"]),
        ("5 adv", "advantage", "adv", ["5"]),
        ("", "empty", None, []),
        ("# Angriff", "empty", None, []),
        ("1d1!", "endless", "!", []),
        ("1d1e1", "endless", "e1", []),
        ("2d6!>=1", "endless", "!>=1", ["2d6! >= 1"]),
        ("1d6rr<7", "endless", "rr<7", []),
        ("W0", "sides", "W0", []),
        ("1d1000001", "sides", "1d1000001", []),
        ("1001d6", "too_many_dice", "1001d6", []),
        ("900d6+101d6", "too_many_dice", None, []),
        ("2x 501d6", "too_many_dice", None, []),
        ("viele+viele", "too_many_dice", None, []),
        ("0x 1d6", "repeats", "0x", []),
        ("1000x 1" + "+1" * 30, "too_much_work", None, []),
        ("1" + "0" * 15, "too_large", "1" + "0" * 15, []),
        ("(" * 33 + "1" + ")" * 33, "too_deep", None, []),
        ("-" * 33 + "1", "too_deep", "-" * 33, []),
        ("1^" * 33 + "1", "too_deep", None, []),
        ("1+" * 250 + "1", "too_long", None, []),
        ("Klettern +3", "unknown_macro", "Klettern", []),
        ("1+huhn", "macro_cycle", "huhn", []),
        ("werte+1", "macro_not_a_value", "werte", []),
        ("2*kaputt", "no_face", "kaputt", []),
    ],
)
def test_a_refusal_names_the_cause_marks_the_place_and_offers_a_way_out(
    text, code, marked, suggestions
):
    error = refusal(text)
    assert error.code == code
    assert (error.span and text[error.span.start : error.span.end]) == marked
    assert list(error.suggestions) == suggestions


@pytest.mark.parametrize(
    "text", ["1000d1000000", "1000x d6", "(" * 32 + "1" + ")" * 32, "9" * 15, "1+" * 249 + "11"]
)
def test_the_limits_themselves_are_allowed(text):
    assert parse(text).rolls


def test_macros_that_double_at_each_level_are_cut_short():
    asked = []

    def doubling(name):
        asked.append(name)
        return "1" if len(name) > 12 else f"{name}m+{name}m"

    with pytest.raises(DiceError, match="too_long"):
        parse("m", doubling)
    assert len(asked) < 500


def test_a_changed_macro_is_not_hidden_by_the_cache():
    assert str(parse("hieb", {"hieb": "1d6"}.get)) == "1d6"
    assert str(parse("hieb", {"hieb": "2d6"}.get)) == "2d6"


def test_a_value_can_be_stored_without_its_macros():
    assert str(parse_value("säbel*2", MACROS)) == "((1d6+4)+1)*2"


@pytest.mark.parametrize(
    "text", ["2x 1d6", "1d6;1d6", "1d6>3", "1d6 Feuer", "werte", "angriff", "Axt: 1d6"]
)
def test_a_value_is_one_number(text):
    assert refusal(text, parse_value).code == "not_one_value"


def test_macro_names():
    good = ["hieb", "Säbel", "dolch", "wurf_2", "_a", "tp", "maxi", "wf_"]
    bad = [
        "d6",
        "W",
        "df",
        "w20kh",
        "max",
        "adv",
        "Vorteil",
        "x",
        "2",
        "a b",
        "a+b",
        " a",
        "",
        "a²",
    ]
    assert [name for name in good + bad if is_macro_name(name)] == good


def test_an_expression_survives_pickling():
    expression = parse("2x (1d4)d6!kh2*1.5[Feuer] >= max(1, 2) # Hallo")
    assert pickle.loads(pickle.dumps(expression)) == expression


MODIFIERS = "k kl2 km1 d1 ph ! !! !p xo ra e>4 r ro<3 mi2 ma5 t4 tl2 u uo t4f1 cs>2 s sd ms>=3"
POOLS = st.builds(
    lambda dice, modifiers: dice + "".join(modifiers),
    st.sampled_from(
        ["d6", "3W6", "4d10", "2w%", "4dF", "2d[1,1,5,6]", "(1+2)d6", "2d(1d4+5)", "(d4)d(6)"]
    ),
    st.lists(st.sampled_from(MODIFIERS.split()), max_size=2),
)
SHAPES = ["{}+{}", "{} - {}", "{}*{}", "{}/{}", "{}//{}", "{} % {}", "{}^{}", "-{}", "({})"]
SHAPES += ["{}[Eis]", "({}, {})kh", "max({}, {})", "round({})"]
VALUES = st.recursive(
    POOLS | st.sampled_from(["0", "7", "1.25", "hieb"]),
    lambda inner: st.builds(str.format, st.sampled_from(SHAPES), inner, inner),
    max_leaves=6,
)
ROLLS = st.builds(
    str.format,
    st.sampled_from(
        ["{}", "3x {}", "{} >= {}", "{}; {}", "{} adv", "Axt: {}", "{} Angriff", "{} # +3 [x"]
    ),
    VALUES,
    VALUES,
)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(ROLLS)
def test_the_canonical_form_parses_to_the_same_tree(text):
    try:
        expression = parse(text, MACROS)
    except DiceError:
        return
    assert parse(str(expression)) == expression
