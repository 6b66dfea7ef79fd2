import asyncio
import sqlite3
from contextlib import closing

import msgspec
import pytest
from msgspec.structs import replace

from bot.commands.fight import damage
from bot.engine import Press
from bot.framework.document_kinds import MACRO, DocumentKind, Macro
from bot.store.documents import Stored


@pytest.fixture
def orc(play):
    play("/fight start generic", "/fight add Ork hp:20 ini:5")
    return play


def test_a_request_delivered_twice_runs_once(orc):
    request = orc.request("/fight hit Ork 3")
    first, second = orc.run(orc.engine.handle(request)), orc.run(orc.engine.handle(request))
    assert first.ok and second is None
    assert orc("/fight status Ork")["hp"] == 17


def test_two_commands_at_once_both_count(orc):
    async def both():
        await asyncio.gather(*(orc.engine.handle(orc.request("/fight hit Ork 3")) for _ in "ab"))

    orc.run(both())
    assert orc("/fight status Ork")["hp"] == 14


def test_what_was_answered_is_already_in_the_file_and_so_are_refusals(play):
    play("/roll 1d6 wurf:4")
    play.refused("/roll 1d0")
    play("/help")
    with closing(sqlite3.connect(play.path)) as other:
        assert other.execute("SELECT ok FROM log ORDER BY id").fetchall() == [(1,), (0,), (1,)]


def test_a_crash_changes_nothing_and_is_answered_with_a_reference(orc, monkeypatch, caplog):
    def hurt_then_crash(ctx, args):
        ctx.channel.fight.fighters[0].stats.hit_points.now = 1
        ctx.documents.save(ctx.documents.changes())
        raise KeyError("boom")

    monkeypatch.setattr(damage.hit, "run", hurt_then_crash)
    before = orc.documents()
    response = orc.run(orc.engine.handle(orc.request("/fight hit Ork 3")))
    reference = response.own.text.split("`")[1]
    assert response.is_error and response.private and "boom" not in response.own.text
    assert reference in caplog.text and "boom" in caplog.text
    assert orc.documents() == before
    assert orc.query("SELECT ok FROM log ORDER BY id DESC LIMIT 1") == [(0,)]


def test_a_refusal_echoes_the_input_and_marks_the_place(play):
    assert play.refused("/rol 1d6").splitlines() == [
        "Den Befehl „rol“ kenne ich hier nicht. Meintest du roll?",
        "/▸rol◂ 1d6",
    ]
    assert "/roll 1d6 ▸wurff:3◂" in play.refused("/roll 1d6 wurff:3")


@pytest.mark.parametrize(
    ("line", "file", "cause"),
    [
        ("/fight", None, "start"),
        ("/roll " + "1" * 7000, None, "6000"),
        ("/char import", None, "Datei"),
        ("/roll 1d6", ("a.txt", b"a"), "keine Datei"),
        ("/char import", ("a.toml", b" " * (10 * 2**20 + 1)), "10 MB"),
    ],
    ids=["verb", "long", "no file", "stray file", "large file"],
)
def test_a_malformed_request_is_refused(play, line, file, cause):
    assert cause in play.refused(line, file=file)


def test_typed_dice_are_shown_used_in_order_and_left_over(play):
    said = play("/roll 2d6 wurf:3,4,5")
    assert said.dice == [(6, 3), (6, 4)]
    assert "Selbst gewürfelt: 3, 4" in said.public and "Nicht gebraucht: 5" in said.public
    assert play("/roll 2d6 wurf:3").dice[0] == (6, 3)
    assert "keine 7" in play.refused("/roll 1d6 wurf:7")


def test_a_target_that_nothing_used_is_shown_as_a_label(play):
    assert "Ziel: Ork (nur als Beschriftung)" in play("/roll 1d6 ziel:Ork").text


def test_only_the_gm_forces(play):
    assert "Nur die Spielleitung" in play.refused("/roll 1d6 force", by="pia")


def test_rolling_again_is_the_rollers_button_and_survives_a_restart(play):
    again = play("/roll 100d1000", by="pia").button("Noch einmal")
    play.restart()
    assert play(again, by="pia").dice != play(again, by="pia").dice
    assert "jemand anderem" in play.refused(again, by="max")


def test_typed_dice_and_changes_offer_no_second_roll(orc):
    assert "Noch einmal" not in orc("/roll 1d6 wurf:3").buttons
    assert "Noch einmal" not in orc("/fight hit Ork 1d6").buttons


@pytest.mark.parametrize("token", ["", "999:0", "1:99", "x:y", "next:a:0", "9" * 40 + ":0"])
def test_an_unknown_button_gets_an_answer(orc, token):
    assert "gilt nicht mehr" in orc.refused(Press(token))


def test_a_button_works_in_its_own_channel_alone(play):
    again = play("/roll 1d6").button("Noch einmal")
    assert "gilt nicht mehr" in play.refused(again, channel="other")
    assert "gilt nicht mehr" in play.refused(again, server="other")


def test_the_servers_language_beats_the_users(play):
    english = replace(play.request("/roll 1d6 wurf:2"), language="en")
    assert "Typed dice" in play.run(play.engine.handle(english)).own.text
    assert "on this server" in play("/gm language en").text
    assert "Typed dice" in play("/roll 1d6 wurf:2").text
    assert "Selbst gewürfelt" in play("/gm language auto", "/roll 1d6 wurf:2").text


def test_an_old_document_goes_through_every_upgrade():
    upgrades = [
        lambda old: {"title": old["n"], "dice": old["dice"]},
        lambda old: {"name": old["title"], "dice": old["dice"]},
    ]
    kind = DocumentKind("macro", Macro, upgrades)
    macro = kind.decode(Stored(1, b'{"n": "hieb", "dice": "1d6"}'), {})
    assert macro == Macro("hieb", "1d6") and kind.encode(macro).version == 3


def test_an_unknown_field_is_an_error_and_not_a_silent_default():
    with pytest.raises(msgspec.ValidationError, match="unknown field"):
        MACRO.decode(Stored(1, b'{"name": "a", "dice": "1", "extra": 1}'), {})
