from io import BytesIO

import pytest
from PIL import Image

from bot.arguments import Arguments
from bot.calls import Book
from bot.calls.library import Library
from bot.dice import Face
from bot.store.tallies import Tallies
from bot.wording import GM_ONLY

HOUR = 3600


def counts_of(said, sides):
    return [said.dice.count((sides, face)) for face in range(1, sides + 1)]


def rolls(said):
    players = said["players"].items()
    return {(user, die): each["rolls"] for user, dice in players for die, each in dice.items()}


def set_clock(table, hours):
    table.engine._clock = lambda: 1_000_000 + hours * HOUR


def plant(table, user, counts):
    faces = [Face(len(counts), i, "", "rolled") for i, n in enumerate(counts, 1) for _ in range(n)]
    table.run(
        table.engine.store.write(
            lambda db: Tallies(db, "table", "main").count(user, user, 0, faces)
        )
    )


def test_each_players_faces_are_counted_by_kind_of_die(table):
    pia, gm = table("/roll 30w20+4w6", by="pia"), table("/roll 3w20")
    said = table("/stats")
    assert said["players"]["pia"]["d20"]["counts"] == counts_of(pia, 20)
    assert said["players"]["gm"]["d20"]["counts"] == counts_of(gm, 20)
    assert rolls(said) == {("pia", "d20"): 30, ("pia", "d6"): 4, ("gm", "d20"): 3}
    assert Image.open(BytesIO(said.response.public.files[0].data)).width == 800
    assert rolls(table("/stats w20 pia")) == {("pia", "d20"): 30}
    assert "pia" in table.refused("/stats pio")


@pytest.mark.parametrize(
    "line", ["/roll 1w20 blind", "/roll 1w20 geheim", "/roll 1w20 wurf:20", "/roll 4wF+1w7"]
)
def test_secret_and_typed_faces_leave_no_trace(table, line):
    set_clock(table, 0)
    table("/roll 2w20", by="pia")
    set_clock(table, 7)
    before = table("/stats")
    table(line, by="pia")
    after = table("/stats")
    assert (after.text, after.facts, after.files) == (before.text, before.facts, before.files)


def test_a_fix_counts_only_its_new_dice_and_never_a_blind_roll(table):
    table("/roll 1w20", "/fix +1w6", "/roll 1w20 blind", "/fix blind:aus")
    assert rolls(table("/stats")) == {("gm", "d20"): 1, ("gm", "d6"): 1}


def test_an_open_die_counts_even_when_a_secret_one_follows(table):
    """Else only the misses would be counted wherever a hit makes the GM roll."""
    book = Book("bot.commands")

    @book.command("strike", Arguments)
    def strike(call, args):
        call.report.lead(call.dice.die(20, "attack"))
        call.dice.seen_by(GM_ONLY).die(6, "morale")

    table.engine.library = Library([*table.engine.library.books, book])
    assert rolls(table("/strike", "/stats")) == {("gm", "d20"): 1}


def test_an_evening_runs_past_midnight_and_ends_with_a_long_break(table):
    for hours in (0, 5, 10):
        set_clock(table, hours)
        table("/roll 10w4")
    assert rolls(table("/stats")) == {("gm", "d4"): 30}
    set_clock(table, 17)
    assert "letzten Abends" in table("/stats").text
    said = table("/roll 20w4", "/stats")
    assert rolls(said) == {("gm", "d4"): 20} and "dieses Abends" in said.text
    assert rolls(table(said.button("Alle Abende"))) == {("gm", "d4"): 50}


def test_other_channels_show_only_ones_own_dice_and_other_servers_nothing(table):
    table("/roll 1w20", channel="backstage")
    table("/roll 2w20", by="pia", channel="tavern")
    table("/roll 4w20", by="pia")
    table("/roll 8w20", by="pia", server="elsewhere")
    assert rolls(table("/stats immer", by="pia")) == {("pia", "d20"): 4}
    assert rolls(table("/stats server", by="pia")) == {("pia", "d20"): 6}


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ([0, 0, 0, 0, 0, 3], "auffällig hoch (p: 0,9"),  # 2 / 216
        ([3, 0, 0, 0, 0, 0], "auffällig niedrig"),
        ([0, 0, 0, 0, 0, 1], "im Rahmen des Zufalls (p: 33,3"),
        ([30, 0, 0, 0, 0, 30], "auffällig ungleich (p: unter 0,1"),
        ([10] * 6, "verteilen sich unauffällig"),
    ],
)
def test_the_verdict_follows_the_tests(table, counts, words):
    plant(table, "pia", counts)
    assert words in table("/stats").text


def test_a_crowded_table_shows_everyone_before_anyones_second_die(table):
    table("/roll 9w4+9w6+9w8+9w10+9w12+9w20+9w100")
    for name in ("pia", "tom", "ute"):
        table("/roll 1w20", by=name)
    text = table("/stats").text
    assert all(f"{name}, 1 × W20" in text for name in ("pia", "tom", "ute"))
    assert "2 weitere" in text


def test_the_log_is_not_read(table):
    table("/roll 5w20")
    table.run(table.engine.store.write(lambda db: db.execute("UPDATE log SET body = x'00'")))
    assert rolls(table("/stats")) == rolls(table("/stats immer")) == {("gm", "d20"): 5}


def test_without_dice_it_says_so(table):
    said = table("/stats")
    assert said["players"] == {} and "noch keine" in said.text and not said.files


def test_an_import_brings_the_counts_back_and_a_purge_takes_them(table):
    for hours, line in enumerate(["/roll 3w20", "/roll 1w20 blind", "/roll 2w20 wurf:4"]):
        set_clock(table, hours * 7)
        table(line, by="pia")
    (file,) = table("/gm export").files
    expected = [table(f"/stats {period}")["players"] for period in ("abend", "immer")]
    table("/roll 9w20")
    table(table("/gm import", file=(file.name, file.data)).button("ersetzen"))
    assert [table(f"/stats {period}")["players"] for period in ("abend", "immer")] == expected
    assert rolls(table("/stats immer")) == {("pia", "d20"): 4}
    table(table("/gm purge").button("lösch"))
    assert table.query("SELECT * FROM tallies") == []
