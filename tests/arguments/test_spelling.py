"""What `spell` writes, `bind` reads back."""

from types import SimpleNamespace

import pytest

from bot.arguments.binding import bind
from bot.arguments.kinds import DICE, NAME, SWITCH, Choice, Decimal, Number, Several
from bot.arguments.names import find
from bot.arguments.params import (
    Arguments,
    flag,
    leftovers,
    modifiers,
    option,
    positional,
    rest,
    words,
)
from bot.arguments.spelling import spell

ZONE = Choice({"kopf head": 1, "bein leg": 2, "wild": 3})
AWKWARD_NAMES = [
    *("Ork", "Ork 2", "Bärbel", "O'Brien", "Dr. No", "a:b", "ziel:Ork", "#1", "Nr. #1", "a#b"),
    *("+3", "-3", "−3", "–3", "12", "geheim", "Blind", "wild", "finte", "finte 2", "als", "🐉"),
    *("Alrik, der Kühne", "a=b", "a\\b", "<@12>", "2W6", "=", "(Ork)"),
]


class Striking(Arguments):
    zone = positional("zone", ZONE)
    value = positional("wert value", Number(-99, 99))
    feint = option("finte feint", Number(-9, 9))
    metres = option("meter metres", Decimal(-99, 99))
    damage = option("tp damage", DICE)
    weapon = option("waffe weapon", NAME)
    zones = option("zonen zones", Several(ZONE))
    attributes = option("werte values", Several(Number(0, 30), "/"))
    switch = option("schalter switch", SWITCH)
    wild = flag("wild")
    bonus = modifiers()


class Naming(Arguments):
    who = words("wer who")
    feint = option("finte feint", Number(-9, 9))
    wild = flag("wild")
    bonus = modifiers()


class Setting(Arguments):
    values = leftovers("werte values")


class Rolling(Arguments):
    dice = rest("würfel dice")


def read_back(declared, **values):
    return bind(declared, [spell(declared, values)])


@pytest.mark.parametrize(
    "values",
    [
        *({"zone": zone} for zone in (1, 3)),
        *({"value": value} for value in (14, 0, -3)),
        *({"metres": metres} for metres in (2.5, -0.25, 3.0)),
        *({"switch": state} for state in (True, False)),
        {"feint": -2},
        {"damage": "1d6+4"},
        {"zones": (2, 1)},
        {"attributes": (12, 13, 14)},
        {"wild": True, "secret": True},
        {"bonus": (3, -1, 0)},
        {"faces": (-1, 20)},
        {"feint": 2, "zone": 2, "bonus": (-4,), "value": 12, "wild": True},
    ],
    ids=str,
)
def test_every_kind_of_parameter(values):
    assert vars(read_back(Striking, **values)) == {**values, "comment": None}


def test_what_is_absent_is_left_out():
    assert spell(Striking, {"feint": None, "wild": False, "bonus": (), "targets": []}) == ""


def test_the_rest_stays_as_it_is():
    args = read_back(Rolling, dice="2d6 + 4", secret=True)
    assert (args.dice, args.secret) == ("2d6 + 4", True)


@pytest.mark.parametrize("name", AWKWARD_NAMES)
class TestAnAwkwardName:
    def test_as_an_option(self, name):
        args = read_back(Striking, weapon=name, actor=SimpleNamespace(name=name), wild=True)
        assert (args.weapon, args.actor.text, args.wild) == (name, name, True)

    def test_among_targets(self, name):
        targets = read_back(Striking, targets=[name, "Elf"]).targets
        named = [(name, "first"), ("Elf", "second"), ("Zwerg", "other")]
        assert [find(each.text, named) for each in targets] == [named[:1], named[1:2]]

    def test_among_bare_words(self, name):
        args = read_back(Naming, who=[name, "2", name])
        assert [each.text for each in args.who] == [name, "2", name]
        assert vars(args).keys() == {"who", "comment"}

    def test_among_leftovers(self, name):
        (bare,) = read_back(Setting, values=[name]).values
        (keyed,) = read_back(Setting, values={"title": name}).values
        assert (bare.key, bare.text, keyed.key, keyed.text) == (None, name, "title", name)


def test_an_unknown_parameter_is_a_programming_error():
    with pytest.raises(TypeError, match="no parameter 'fient'"):
        spell(Striking, {"fient": 2})
