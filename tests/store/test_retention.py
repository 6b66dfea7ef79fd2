"""What the host lets expire, and the privacy text's list of what is stored."""

import re
from pathlib import Path

import pytest

from bot.framework.document_kinds import KINDS
from bot.store import retention
from bot.store.retention import DAY_S, Retention, note_removal, sweep
from bot.store.steps import UNDO_DEPTH

DOCS = Path(__file__).resolve().parents[2] / "docs"
BOOKKEEPING = {"sqlite_sequence", "_sqlite_migrations"}


@pytest.mark.parametrize("page", ["privacy.md", "datenschutz.md"])
def test_the_privacy_text_has_a_row_for_every_table_and_kind_of_document(play, page):
    text = (DOCS / page).read_text("utf-8")
    tables = {name for (name,) in play.query("SELECT name FROM sqlite_master WHERE type = 'table'")}
    described = " ".join(re.findall("<!-- (.*?) -->", text)).split()
    assert set(described) == (tables - BOOKKEEPING) | set(KINDS), "and teach /privacy the new one"
    assert f" {UNDO_DEPTH} " in text


def on_day(play, day):
    play.engine._clock = lambda: day * DAY_S
    return play


def swept(play, day, kept_for, is_member=lambda server: None):
    play.run(sweep(play.engine.store, kept_for, is_member, lambda: day * DAY_S))
    return {server for (server,) in play.query("SELECT server FROM documents")}


def test_unless_it_is_set_nothing_expires(play):
    on_day(play, 1)("/macro set hieb 1d6", "/roll 1d6")
    play.run(note_removal(play.engine.store, "table", DAY_S))
    assert swept(play, 9999, Retention(), lambda server: False) == {"table"}
    assert play.query("SELECT count(*) FROM log") == [(2,)]


def test_old_entries_go_with_their_steps_and_the_fight_goes_on(play, monkeypatch):
    monkeypatch.setattr(retention, "ENTRIES_AT_ONCE", 2)
    on_day(play, 1)("/roll 1d6 # Geheimtür", by="pia")
    old = play("/fight start generic", "/fight add Ork hp:30", "/roll 1d6", "/fight next")
    on_day(play, 20)("/fight hit Ork 4", "/roll 1d8")
    swept(play, 32, Retention(log=30))
    assert play.query("SELECT count(*) FROM log") == [(2,)]
    assert play.query("SELECT user, sides FROM tallies ORDER BY 2") == [("gm", 6), ("gm", 8)]
    on_disk = b"".join(file.read_bytes() for file in play.path.parent.glob("table.db*"))
    assert "Geheimtür".encode() not in on_disk and b"Ork" in on_disk
    assert "nicht mehr" in play.refused(old.button("Zug beenden"))
    assert "30/30" in play("/undo", "/fight status Ork").text
    play.refused("/undo")
    play("/fight next", "/fight log", "/stats")


def test_an_unanswered_import_does_not_keep_its_file(play):
    (file,) = on_day(play, 1)("/gm export").files
    play("/gm import", file=(file.name, file.data))
    swept(play, 1, Retention())
    assert play.query("SELECT count(*) FROM proposals") == [(1,)]
    swept(play, 1.01, Retention())
    assert play.query("SELECT count(*) FROM proposals") == [(0,)]


def test_only_a_server_that_removed_the_bot_and_stayed_idle_is_deleted(play):
    servers = {"stays", "leaves", "returns", "plays-on", "never-joined", "other-shard"}
    for server in servers:
        on_day(play, 1)("/macro set hieb 1d6", server=server)
    members, month = dict.fromkeys(servers, True) | {"never-joined": False}, Retention(None, 30)
    swept(play, 1, month, members.get)
    members |= {"leaves": False, "returns": False, "plays-on": False, "other-shard": None}
    swept(play, 100, month, members.get)  # The days count from here, where it is noticed.
    members["returns"] = True
    on_day(play, 120)("/roll 1d6", server="plays-on")
    assert swept(play, 129, month, members.get) == servers
    assert swept(play, 131, month, members.get) == servers - {"leaves"}
    members["returns"] = False
    assert swept(play, 151, month, members.get) == servers - {"leaves", "plays-on"}
