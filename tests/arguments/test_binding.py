import pytest

from bot.arguments import (
    Arguments,
    Choice,
    Decimal,
    Number,
    find,
    flag,
    modifiers,
    option,
    positional,
    rest,
)
from bot.arguments.binding import bind
from bot.wording import Refusal
from bot.wording.render import TextRenderer


class Strike(Arguments):
    value = positional("wert value", Number(0, 30))
    zone = positional("zone", Choice({"kopf head": "head", "füße feet": "feet"}))
    feint = option("finte feint", Number(0, 10), 0)
    metres = option("meter metres", Decimal(0, 5000))
    overload = flag("überladen overload")
    harder = modifiers()


class Roll(Arguments):
    expression = rest("dice")


def refusal(text, declared=Strike):
    with pytest.raises(Refusal) as caught:
        bind(declared, [text])
    place = caught.value.place
    return TextRenderer("en").plain(caught.value.reason), text[place.start : place.end]


def test_a_space_after_a_colon_does_not_matter_outside_prose():
    args = bind(Strike, ["finte: 2 14"])
    assert (args.feint, args.value) == (2, 14)
    assert bind(Roll, ["1d20 Probe: Klettern"]).expression == "1d20 Probe: Klettern"


def test_order_case_language_and_umlauts_do_not_matter():
    args = bind(Strike, ["UEBERLADEN +2 FEINT:3 Fuesse −1 14 meter:2,5 # los"])
    assert (args.value, args.zone, args.feint, args.metres) == (14, "feet", 3, 2.5)
    assert (args.overload, args.harder, args.comment) == (True, (2, -1), "los")


def test_what_is_not_typed_has_its_default():
    args = bind(Strike, [""])
    assert (args.value, args.feint, args.overload, args.harder) == (None, 0, False, ())


@pytest.mark.parametrize(
    ("text", "cause", "marked"),
    [
        ("14 fnite:2", "Did you mean finte?", "fnite:2"),
        ("14 overlod", "Did you mean overload?", "overlod"),
        ("14 finte", "needs a value", "finte"),
        ("14 finte:", "needs a value", "finte:"),
        ("14 ziel: geheim", "needs a value", "ziel:"),
        ("14 finte:11", "from 0 to 10", "finte:11"),
        ("14 finte:²", "from 0 to 10", "finte:²"),
        ("14 meter:1.500", "from 0 to 5000", "meter:1.500"),
        ("14 finte:1 feint:2", "twice", "feint:2"),
        ("14 kopf 3", "needs a sign", "3"),
        ("14 kpof", "Did you mean kopf?", "kpof"),
        ("overload:3", "stands alone", "overload:3"),
        ("wurf:1,,2", "separated by ,", "wurf:1,,2"),
        ('14 ziel:"Ork', "quotation mark", 'ziel:"Ork'),
    ],
)
def test_a_slip_is_refused_with_its_cause_and_place(text, cause, marked):
    reason, place = refusal(text)
    assert cause in reason and place == marked


def test_a_fix_adds_modifiers_replaces_options_and_takes_flags_back():
    args = bind(Strike, ["14 +1 finte:2 overload", "+2 finte:4", "15 overload:off"])
    assert (args.value, args.harder, args.feint, args.overload) == (15, (1, 2), 4, False)


def test_the_rest_keeps_all_but_options_and_flags():
    args = bind(Roll, ["1d20 geheim + 2 Angriff: Ork wurf:3"])
    assert (args.expression, args.secret, args.faces) == ("1d20 + 2 Angriff: Ork", True, (3,))


@pytest.mark.parametrize("slip", ["geheym", "gehiem", "geheim!!x", "secert", "blnd", "-geheim"])
def test_a_near_miss_of_secret_is_never_a_comment(slip):
    assert refusal(f"1d20 {slip}", Roll)[1] == slip


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("ork", ["Ork"]),
        ("o3", ["Ork 3"]),
        ("ORK3", ["Ork 3"]),
        ("or", ["Ork", "Ork 3", "Ork 31"]),
        ("joe", ["Jörg"]),
        ("Jo\u0308rg", ["Jörg"]),
        ("salfasa", ["Salfas à Sienna"]),
        ("🐉", ["🐉"]),
        ("x", []),
    ],
)
def test_an_exact_name_wins_over_abbreviations_and_prefixes(typed, found):
    names = ["Ork", "Ork 3", "Ork 31", "Jörg", "Salfas à Sienna", "🐉"]
    assert [name for name, _ in find(typed, ((name, name) for name in names))] == found


class Shot(Arguments):
    size = positional("size", Choice({"small": 1, "very-small": 2}))
    band = positional("band", Choice({"near": 0, "distant": 8}))


def test_a_choice_of_two_words_needs_no_hyphen():
    args = bind(Shot, ["near very small"])
    assert (args.size, args.band) == (2, 0)


def test_a_slip_is_held_against_every_choice_that_is_still_open():
    assert "Did you mean distant?" in refusal("distnt", Shot)[0]
