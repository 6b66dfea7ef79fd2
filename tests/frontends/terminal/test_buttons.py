"""Buttons in the terminal: numbered for people, and with keys in the JSON lines."""

import json

import pytest

from bot.frontends.terminal.output import as_json, as_text
from bot.frontends.terminal.terminal import Terminal


@pytest.fixture
def terminal(play):
    terminal = Terminal(play.engine, "de")

    def send(*lines):
        return [play.run(terminal.play(line)) for line in lines][-1]

    send("/fight start generic", "/fight add Wolf count:2 hp:50 damage:1 ini:5", "/fight auto on")
    send("@user Pia", "/fight join Mara hp:50 damage:7 ini:9", "@user gm")
    return send


def buttons_of(response):
    return json.loads(as_json(response, []))["buttons"]


def test_the_json_line_lists_buttons_and_menu_entries_with_whom_they_are_for(terminal):
    buttons = buttons_of(terminal("/fight next"))
    assert all(list(each) == ["key", "label", "menu", "user", "main"] for each in buttons)
    found = {each["label"]: (each["menu"], each["user"], each["main"]) for each in buttons}
    assert found["Angriff: Wolf 1"] == (None, "pia", True)
    assert found["Angriff: Wolf 2"] == ("Anderes Ziel …", "pia", False)
    assert found["Details"] == found["Mitkämpfen"] == (None, None, False)
    assert sum(each["main"] for each in buttons) == 1


def test_press_takes_a_key_as_the_present_speaker(terminal):
    keys = {each["label"]: each["key"] for each in buttons_of(terminal("/fight next"))}
    assert not terminal("@user tom", f"/press {keys['Angriff: Wolf 2']}").ok
    assert terminal(f"/press {keys['Mitkämpfen']}").facts["name"] == "tom"
    assert (
        "Wolf 2 · 7 Schaden" in terminal("@user pia", f"/press {keys['Angriff: Wolf 2']}").own.text
    )


def test_a_number_presses_what_was_printed_with_it_even_after_a_refusal(terminal):
    printed = as_text(terminal("/fight next"), [], "gm")
    assert "▶ [1] Angriff: Wolf 1 (@pia)" in printed
    assert "[5] Angriff: Wolf 2" in printed
    assert "Nummer" in terminal("99").own.text
    assert "Wolf 2 · 7 Schaden" in terminal("@user pia", "5").own.text


@pytest.mark.parametrize(
    "key", ["", "x", "1.", "1.0/x", "999.0", "1.99", "1.0/7", "²", "0", "9" * 30]
)
def test_what_is_no_key_is_refused(terminal, key):
    response = terminal(f"/press {key}")
    assert not response.ok and not response.is_error and response.own.text
