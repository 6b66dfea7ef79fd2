"""A button with a form, through the real client. `/roll` is made to offer one."""

from functools import wraps

import pytest
from msgspec.structs import replace

from bot.combat.buttons import Button, Form, FormField, action
from bot.commands.fight.roster import Adding
from bot.engine.loader import load_registry
from bot.frontends.discord.client import Pace

FORM = Form(
    "Neuer Gegner",
    [
        FormField(Adding.values, "Weitere Werte", hint="at:12", is_long=True),
        FormField(Adding.name, "Name", is_required=True),
        FormField("le", "Lebensenergie", value="30"),
    ],
)


@pytest.fixture(autouse=True)
def offered(monkeypatch):
    roll = load_registry().commands["roll"]
    run = roll.run

    def offering(ctx, args):
        run(ctx, args)
        ctx.report.offer(Button("Gegner", action(Adding, hidden=True), form=FORM, this_turn=True))

    monkeypatch.setattr(roll, "run", wraps(run)(offering))


async def offer(chat):
    await chat.quietly("/fight start dsa", "/fight add Ork le:20 ini:9")
    return (await chat("/roll 1w6")).public


async def test_the_answers_become_arguments_and_stay_secret_even_after_a_restart(chat):
    post = await offer(chat)
    opened = await chat.press(post, "Gegner")
    assert opened.posts == [] and opened.result.modal["title"] == "Neuer Gegner"
    fields = [each["component"] for each in opened.result.modal["components"]]
    assert [each.get("value") for each in fields] == [None, None, "30"]
    await chat.restart()
    sent = await chat.fill_in(opened, "at:12\nini:7 # lauert", 'Alrik "der Rote"', "25")
    assert "Alrik 'der Rote'" in sent.private.text and "25/25" in sent.private.text
    assert "AT 12" in (await chat("/fight status Alrik")).private.text
    assert not any("Alrik" in each.text for each in chat.posts())
    assert "Gegner" not in chat.now(post).buttons


async def test_a_form_has_the_rights_and_the_staleness_of_a_press(chat):
    post = await offer(chat)
    pressed = await chat.press(post, "Gegner", by=chat.pia)
    assert pressed.result.modal is None and pressed.private.tone == "refused"
    refused = await chat.fill_in(await chat.press(post, "Gegner"), "", "Troll", "viel")
    assert refused.private.tone == "refused" and "viel" in refused.private.text
    opened = await chat.press(chat.now(post), "Gegner")
    await chat.quietly("/fight next")
    assert "gilt nicht mehr" in (await chat.fill_in(opened, "", "Troll", "")).private.text


async def test_a_stat_block_goes_in_by_its_form_or_by_the_line_if_the_press_was_deferred(chat):
    post = await offer(chat)
    opened = await chat.press((await chat("/fight add")).private, "Werteblock")
    block = "Moorwolf\nINI 9+1W6 PA 7 LeP 23\nBiss: DK H AT 10 TP 1W6+3"
    sent = await chat.fill_in(opened, block, "", "2", "ja")
    assert "Moorwolf 2" in sent.private.text and "Biss AT 10" in sent.private.text
    assert not any("Moorwolf" in each.text for each in chat.posts())
    await chat.restart(Pace(defer_after=0, tracker_delay=0))
    chat.slow_down()
    assert "name:… le:30" in (await chat.press(post, "Gegner")).private.text


def test_the_terminal_says_the_line_and_the_engine_checks_the_answers(play):
    button = play("/fight start dsa", "/roll 1w6").button("Gegner")
    before = play.documents()
    assert "/fight add verborgen name:… le:30 …" in play(button).text
    assert play.documents() == before
    assert "„Name“ muss" in play.refused(replace(button, answers=["", " ", ""]))
    assert "zu lang" in play.refused(replace(button, answers=["x" * 4000, "y" * 4000, ""]))
    assert play.refused(replace(button, answers=["", "Troll", ""]), by="pia")
    assert play(replace(button, answers=["", "Troll", ""]))["name"] == "Troll"
    assert "schon" in play.refused(replace(button, answers=["", "Troll", ""]))
