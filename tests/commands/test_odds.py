"""`/odds` on dice, and on a small command of its own so that no game's figures matter."""

import asyncio
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

from bot.arguments import Arguments, Number, option, required
from bot.combat.checks import Check
from bot.dice.odds import distribution
from bot.engine.workers import PROCESSES
from bot.framework import Plugin, command
from bot.framework.registry import Registry
from bot.rulesets.generic.game import GAME

ROOT = Path(__file__).resolve().parents[2]


class Leap(Arguments):
    value = required("wert value", Number(0, 20))
    wind = option("al wind", Number(0, 9), 0)


def decide(needed, dice):
    return "over" if dice.die(20, "leap") <= needed else "short"


def prepare(ctx, args):
    ctx.fighters.target(GAME)
    return Check(
        "Sprung",
        partial(decide, args.value - args.wind),
        {"over": "drüber", "short": "zu kurz", "never": "nie"},
        advice=partial(list, ["Nimm Anlauf."]),
    )


@command("toy leap", Leap, prepare=prepare)
def leap(ctx, args):
    ctx.report.lead(prepare(ctx, args).decide(ctx.dice))


@pytest.fixture
def toy(play):
    play.engine.registry = Registry([*play.engine.registry.plugins, Plugin(commands=[leap])])
    return play


def test_a_command_is_bound_as_in_play_and_every_outcome_is_a_fact(toy):
    said = toy("/odds toy leap 14 al:4 # über den Bach")
    assert said["p"] == pytest.approx({"over": 0.5, "short": 0.5, "never": 0})
    assert said.public.splitlines() == [
        "Chancen: Sprung",
        "💬 über den Bach",
        "█████░░░░░ 50,0\xa0% drüber",
        "█████░░░░░ 50,0\xa0% zu kurz",
        "Nimm Anlauf.",
    ]
    assert "21" in toy.refused("/odds toy leap 21")


def test_asking_rolls_nothing_and_changes_nothing(toy):
    toy("/fight start generic", "/fight add Ork", "/fight add Wolf")
    before = toy.documents()
    assert toy("/odds als:Ork /toy leap 14 ziel:Wolf").dice == []
    assert toy.documents() == before


def test_odds_on_the_gms_numbers_are_private_for_the_gm_and_refused_to_players(toy):
    toy("/fight start generic", "/fight add Ork")
    toy("/fight join Pia", by="pia")
    said = toy("/odds toy leap 14 ziel:Ork")
    assert said.private and said.public == ""
    assert "verraten" in toy.refused("/odds toy leap 14 ziel:Ork", by="pia")


@pytest.mark.parametrize("question", ["toy leap 14 geheim", "blind toy leap 14", "1w20 blind"])
def test_a_secret_question_is_answered_to_the_asker_alone(toy, question):
    said = toy(f"/odds {question}", by="pia")
    assert said.private and said.public == "" and said["p"]


def test_the_button_rolls_what_was_asked_about(toy):
    assert toy(toy("/odds toy leap 20").button("würfeln")).text.startswith("over")


def test_suggestions_complete_the_inner_command(toy):
    toy("/macro set hieb 1w6+4")
    assert toy.suggest("/odds to") == ["/odds toy"]
    assert toy.suggest("/odds toy l") == ["/odds toy leap"]
    assert toy.suggest("/odds toy leap 14 wi") == ["/odds toy leap 14 wind:"]
    assert "/odds hieb" in toy.suggest("/odds hi")
    assert "/odds fight" not in toy.suggest("/odds ")


def test_a_comparison_gives_its_chance_and_the_mean_of_the_dice(play):
    said = play("/odds 2w6>=8")
    assert said["p"] == pytest.approx({"success": 15 / 36, "failure": 21 / 36})
    assert said["mean"] == pytest.approx(7) and said["exact"]


def test_a_sum_gives_its_mean_what_it_reaches_and_a_picture(play):
    said = play("/macro set hieb 1w6+4", "/odds hieb+1")
    assert said["mean"] == pytest.approx(8.5)
    assert said["p"]["6"] == pytest.approx(1 / 6) and said["at_least"]["10"] == pytest.approx(1 / 3)
    assert "9: 50,0" in said.text
    assert said.response.public.files[0].data.startswith(b"\x89PNG")


def test_repeats_and_several_rolls(play):
    assert "87,5\xa0% mindestens ein Erfolg" in play("/odds 3x 1w20>=11").text
    said = play("/odds 2w6; 1w12")
    assert said["mean"] == pytest.approx(7) and "6,5" in said.text and len(said.files) == 2


def test_a_tiny_chance_is_not_shown_as_none(play):
    assert "unter 0,1" in play("/odds 6w6>=36").text
    assert "über 99,9" in play("/odds 6w6>=7").text


def test_a_sampled_answer_says_so_and_lies_within_its_error(play, monkeypatch):
    monkeypatch.setattr("bot.commands.odds.totals.SECONDS", 0.2)
    said = play("/odds 1w1000000>750000")
    assert not said["exact"] and "geschätzt" in said.text
    assert said["p"]["success"] == pytest.approx(0.25, abs=5 * said["error"])


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("", "Wofür"),
        ("geheim", "Wofür"),
        ("fight next", "keine Chancen"),
        ("rol 2w6", "Meintest du roll"),
        ("1w4;1w6;1w8;1w10;1w12", "höchstens 4"),
        ("1/(1w2-1)", "null"),
    ],
)
def test_what_has_no_odds_is_refused(play, question, cause):
    assert cause.lower() in play.refused(f"/odds {question}").lower()


def test_starting_the_bot_does_not_load_icepool():
    check = (
        "import sys, bot.cli, bot.engine.loader as loader; loader.load_registry();"
        " sys.exit('icepool' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT, check=False).returncode == 0


def test_questions_however_many_hold_up_neither_a_roll_nor_its_picture(toy, monkeypatch):
    """The questions are stuck in the pool until the others have been answered."""
    others_answered, stuck = threading.Event(), threading.Semaphore(0)

    def endless(decide, seconds):
        stuck.release()
        assert others_answered.wait(30)
        return distribution(decide)

    monkeypatch.setattr("bot.commands.odds.outcomes.distribution", endless)
    toy("/fight start generic", "/map new 5x5")
    monkeypatch.setattr(toy.engine._workers, "_make_pool", lambda: ThreadPoolExecutor(1))
    monkeypatch.setattr(toy.engine._workers, "_idle", [])

    async def play():
        handle = toy.engine.handle
        askers = enumerate(["main", "a", "b", "c", "main"])
        questions = (toy.request("/odds toy leap 9", f"asker{n}", channel) for n, channel in askers)
        asked = [asyncio.create_task(handle(question)) for question in questions]
        for _ in range(PROCESSES - 1):
            assert await asyncio.to_thread(stuck.acquire, timeout=30)
        rolled = await handle(toy.request("/roll 1w20", by="pia"))
        drawn = await handle(toy.request("/map show"))
        assert rolled.ok and drawn.own.files and not any(each.done() for each in asked)
        others_answered.set()
        assert all(answer.ok for answer in await asyncio.gather(*asked))

    toy.run(play())
