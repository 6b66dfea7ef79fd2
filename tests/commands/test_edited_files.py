"""The ordinary edits that people make to a sheet file or a table."""

import pytest


@pytest.fixture
def edited(play):
    text = play("/char new generic Mara hp:16", "/char export").files[0].data.decode()

    def file(old, new):
        assert old in text
        return "mara.toml", text.replace(old, new).encode()

    return file


@pytest.mark.parametrize(
    "line", ['now = "9"', "now = 9.0", "now\u00a0=\u00a09", "Now = 9", "now = „9“", "now = 9\n```"]
)
def test_a_number_may_be_written_in_many_ways(play, edited, line):
    play("/char import", file=edited("now = 16", line))
    assert play("/char show")["hp"] == 9


def test_letter_case_does_not_matter(play):
    text = play("/char new halo Kim kind:civilian", "/char export").files[0].data.decode()
    loud = text.replace('"halo"', '"Halo"').replace('"civilian"', '"CIVILIAN"')
    play("/char import", file=("kim.toml", loud.replace("= false", "= False").encode()))
    assert loud != text == play("/char export").files[0].data.decode()


def test_more_than_the_maximum_is_pointed_out(play, edited):
    assert "Höchstwert" not in play("/char import", file=edited("now = 16", "now = 15")).text
    said = play("/char import", file=edited("now = 16", "now = 99"))
    assert "(99) über dem Höchstwert (16)" in said.text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("now = 9.5", "Bei stats.hit_points.now steht „9.5“. Dorthin gehört eine ganze Zahl."),
        ('now = "1.000"', "eine ganze Zahl"),
        ("now = true", "eine ganze Zahl"),
        ("now = 2000000", "eine Zahl bis"),
        ("nov = 9", "Meinst du now?"),
        ("now = 9\nNOW = 8", "steht zweimal da"),
        ("now = 9\nnow = 8", "wiederholt"),
        ("now: 9", "kann ich nicht lesen: now: 9"),
    ],
)
def test_a_cause_is_given_in_german(play, edited, line, cause):
    assert cause in play.refused("/char import", file=edited("now = 16", line))


def test_a_table_takes_whole_numbers_with_decimals(play):
    def stored(row):
        heading = "name;at;pa;ini;bf;parrying_weapon;alias"
        play("/gm table dsa.shields", file=("s.csv", f"{heading}\n{row}\n".encode()))
        return play("/gm table dsa.shields").files[0].data.decode().splitlines()[1]

    assert stored("Deckel;-1.0;2,00;1E+01;0.0;1.0;") == "Deckel;-1;2;10;0;1;"


def test_a_missing_column_is_named(play):
    shields = ("s.csv", b"name;at;ini;bf;parrying_weapon;alias\nDeckel;1;0;0;;\n")
    assert ": pa." in play.refused("/gm table dsa.shields", file=shields)
    assert "Ergebnissen" in play.refused("/gm table add Wetter", file=("w.csv", b"1d2\n1\n2\n"))


@pytest.mark.parametrize(
    "line", ["/roll 1d6 # {}", "/roll 1d6 {}", "/roll ({}) 1d6", "/at 14 # {}"]
)
def test_a_comment_has_at_most_200_characters(play, line):
    play(line.format("o" * 200))
    assert "höchstens 200" in play.refused(line.format("o" * 201))


def test_a_weapon_is_found_in_other_letter_case(play):
    text = play("/char new dsa Mara waffe:Dolch at:14", "/char export").files[0].data.decode()
    edited = text.replace('weapon = "Dolch"', 'weapon = "dolch"')
    play("/char import", file=("mara.toml", edited.encode()))
    assert edited != text == play("/char export").files[0].data.decode()
