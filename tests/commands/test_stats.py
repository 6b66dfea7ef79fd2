from io import BytesIO

import pytest
from PIL import Image

from bot.arguments import Arguments
from bot.dice import Face
from bot.framework import Plugin, command
from bot.framework.registry import Registry
from bot.store.tallies import Tallies
from bot.wording import GM_ONLY

HOUR = 3600


def counts_of(said, sides):
    return [said.dice.count((sides, face)) for face in range(1, sides + 1)]


def rolls(said):
    players = said["players"].items()
    return {(user, die): each["rolls"] for user, dice in players for die, each in dice.items()}


def set_clock(play, hours):
    play.engine._clock = lambda: 1_000_000 + hours * HOUR


def plant(play, user, counts):
    faces = [Face(len(counts), i, "", "rolled") for i, n in enumerate(counts, 1) for _ in range(n)]
    play.run(
        play.engine.store.write(lambda db: Tallies(db, "table", "main").count(user, user, 0, faces))
    )


def test_each_players_faces_are_counted_by_kind_of_die(play):
    pia, gm = play("/roll 30w20+4w6", by="pia"), play("/roll 3w20")
    said = play("/stats")
    assert said["players"]["pia"]["d20"]["counts"] == counts_of(pia, 20)
    assert said["players"]["gm"]["d20"]["counts"] == counts_of(gm, 20)
    assert rolls(said) == {("pia", "d20"): 30, ("pia", "d6"): 4, ("gm", "d20"): 3}
    assert Image.open(BytesIO(said.response.public.files[0].data)).width == 800
    assert rolls(play("/stats w20 pia")) == {("pia", "d20"): 30}
    assert "pia" in play.refused("/stats pio")


@pytest.mark.parametrize(
    "line", ["/roll 1w20 blind", "/roll 1w20 geheim", "/roll 1w20 wurf:20", "/roll 4wF+1w7"]
)
def test_secret_and_typed_faces_leave_no_trace(play, line):
    set_clock(play, 0)
    play("/roll 2w20", by="pia")
    set_clock(play, 7)
    before = play("/stats")
    play(line, by="pia")
    after = play("/stats")
    assert (after.text, after.facts, after.files) == (before.text, before.facts, before.files)


def test_a_fix_counts_only_its_new_dice_and_never_a_blind_roll(play):
    play("/roll 1w20", "/fix +1w6", "/roll 1w20 blind", "/fix blind:aus")
    assert rolls(play("/stats")) == {("gm", "d20"): 1, ("gm", "d6"): 1}


def test_an_open_die_counts_even_when_a_secret_one_follows(play):
    """Else only the misses would be counted wherever a hit makes the GM roll."""

    @command("strike", Arguments)
    def strike(ctx, args):
        ctx.report.lead(ctx.dice.die(20, "attack"))
        ctx.dice.seen_by(GM_ONLY).die(6, "morale")

    play.engine.registry = Registry([*play.engine.registry.plugins, Plugin(commands=[strike])])
    assert rolls(play("/strike", "/stats")) == {("gm", "d20"): 1}


def test_an_evening_runs_past_midnight_and_ends_with_a_long_break(play):
    for hours in (0, 5, 10):
        set_clock(play, hours)
        play("/roll 10w4")
    assert rolls(play("/stats")) == {("gm", "d4"): 30}
    set_clock(play, 17)
    assert "letzten Abends" in play("/stats").text
    said = play("/roll 20w4", "/stats")
    assert rolls(said) == {("gm", "d4"): 20} and "dieses Abends" in said.text
    assert rolls(play(said.button("Alle Abende"))) == {("gm", "d4"): 50}


def test_other_channels_show_only_ones_own_dice_and_other_servers_nothing(play):
    play("/roll 1w20", channel="backstage")
    play("/roll 2w20", by="pia", channel="tavern")
    play("/roll 4w20", by="pia")
    play("/roll 8w20", by="pia", server="elsewhere")
    assert rolls(play("/stats immer", by="pia")) == {("pia", "d20"): 4}
    assert rolls(play("/stats server", by="pia")) == {("pia", "d20"): 6}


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
def test_the_verdict_follows_the_tests(play, counts, words):
    plant(play, "pia", counts)
    assert words in play("/stats").text


def test_a_crowded_table_shows_everyone_before_anyones_second_die(play):
    play("/roll 9w4+9w6+9w8+9w10+9w12+9w20+9w100")
    for name in ("pia", "tom", "ute"):
        play("/roll 1w20", by=name)
    text = play("/stats").text
    assert all(f"{name}, 1 × W20" in text for name in ("pia", "tom", "ute"))
    assert "2 weitere" in text


def test_the_log_is_not_read(play):
    play("/roll 5w20")
    play.run(play.engine.store.write(lambda db: db.execute("UPDATE log SET body = x'00'")))
    assert rolls(play("/stats")) == rolls(play("/stats immer")) == {("gm", "d20"): 5}


def test_without_dice_it_says_so(play):
    said = play("/stats")
    assert said["players"] == {} and "noch keine" in said.text and not said.files


def test_an_import_brings_the_counts_back_and_a_purge_takes_them(play):
    for hours, line in enumerate(["/roll 3w20", "/roll 1w20 blind", "/roll 2w20 wurf:4"]):
        set_clock(play, hours * 7)
        play(line, by="pia")
    (file,) = play("/gm export").files
    expected = [play(f"/stats {period}")["players"] for period in ("abend", "immer")]
    play("/roll 9w20")
    play(play("/gm import", file=(file.name, file.data)).button("ersetzen"))
    assert [play(f"/stats {period}")["players"] for period in ("abend", "immer")] == expected
    assert rolls(play("/stats immer")) == {("pia", "d20"): 4}
    play(play("/gm purge").button("lösch"))
    assert play.query("SELECT * FROM tallies") == []
