"""`.env` as editors and shells save it."""

from pathlib import Path

import pytest

from bot.config import read_config, read_retention
from bot.store.errors import HostError
from bot.store.retention import Retention


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "KAMPFRUNDE_DB", "KAMPFRUNDE_LANG"):
        monkeypatch.delenv(name, raising=False)

    def read(content, name=".env"):
        (tmp_path / name).write_bytes(content)
        return read_config()

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_every_encoding_and_line_end_reads_alike(read, encoding, newline):
    lines = ["DISCORD_TOKEN = a.b$c ", "# für Jörg", r"KAMPFRUNDE_DB=C:\Jörg\neu.db"]
    config = read(newline.join(lines).encode(encoding))
    assert (config.token, config.database) == ("a.b$c", Path(r"C:\Jörg\neu.db"))


def test_a_quoted_windows_path_keeps_its_backslashes(read):
    config = read(rb'KAMPFRUNDE_DB="C:\Meine Runde\table\neu.db"')
    assert config.database == Path(r"C:\Meine Runde\table\neu.db")


def test_the_ending_that_notepad_adds_unseen_does_no_harm(read):
    assert read(b"DISCORD_TOKEN=abc", ".env.txt").token == "abc"


def test_nothing_expires_unless_days_are_set(read):
    read(b"KAMPFRUNDE_LOG_DAYS=")
    assert read_retention() == Retention(None, None)
    read(b"KAMPFRUNDE_LOG_DAYS=90\nKAMPFRUNDE_REMOVED_DAYS = 30 ")
    assert read_retention() == Retention(log=90, removed_server=30)


@pytest.mark.parametrize("days", ["0", "-1", "1.5", "30d", "9" * 20])
def test_days_that_cannot_be_are_named(read, days):
    read(f"KAMPFRUNDE_LOG_DAYS={days}".encode())
    with pytest.raises(HostError, match=f"KAMPFRUNDE_LOG_DAYS is '{days}'"):
        read_retention()
