"""A full disk, and a locked, read-only, damaged or newer database: at start and in mid-play."""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot import cli
from bot.store import files
from tests.playtest import Playtest

PAGE = 4096


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(files, "BUSY_TIMEOUT_S", 0.05)


@pytest.fixture
def fighting(impatient, play):
    play("/fight start generic", "/fight add Ork hp:20")
    return play


@pytest.fixture
def path(tmp_path):
    with closing(Playtest(tmp_path / "closed.db")) as play:
        play("/macro set hieb 1d6")
    return play.path


def outside(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute(statement)


def overwrite(path, position, data):
    with path.open("r+b") as file:
        file.seek(position)
        file.write(data)


@pytest.fixture
def start(monkeypatch, capsys):
    def refused_start(path):
        monkeypatch.setattr("sys.argv", ["kampfrunde", "play", "--db", str(path), "/roll 1d6"])
        assert cli.main() == cli.HOST_ERROR
        return capsys.readouterr().err

    return refused_start


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b"a shopping list" * 99), "damaged, or no database"),
        (lambda path: overwrite(path, 3 * PAGE, b"\xff" * PAGE), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[: 5 * PAGE]), "damaged"),
        (lambda path: outside(path, "PRAGMA user_version = 99"), "Update Kampfrunde"),
        (lambda path: outside(path, "PRAGMA application_id = 7"), "another program's"),
        # Root ignores permissions, but SQLite also honours this mark in the header.
        (lambda path: overwrite(path, 18, b"\x03"), "read-only"),
    ],
)
def test_at_start_the_cause_is_named_and_the_file_untouched(path, start, spoil, cause):
    spoil(path)
    before = path.read_bytes()
    message = start(path)
    assert cause in message and str(path) in message
    assert path.read_bytes() == before


def test_at_start_a_lock_and_a_wrong_path_are_named(path, start):
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked" in start(path)
    assert "Check the path" in start(path.parent)
    assert "Check the path" in start(path / "below.db")


def test_a_file_that_cannot_be_written_is_named_and_play_goes_on(path, monkeypatch, capsys):
    (path.parent / "kampfrunde-files").touch()
    words = ["play", "--lang", "en", "--db", str(path), "/gm export"]
    monkeypatch.setattr("sys.argv", ["kampfrunde", *words])
    assert cli.main() == 0
    assert "could not be written" in capsys.readouterr().out


def test_a_full_disk_refuses_changes_but_still_exports(fighting):
    fighting.engine.store._writing.execute("PRAGMA max_page_count = 1")
    answers = [fighting.send(f"/fight hit Ork 1 # {'x' * 150}") for _ in range(15)]
    assert "Datenträger voll" in answers[-1].text
    assert fighting("/gm export").files
    fighting.restart()
    assert fighting("/fight status Ork")["hp"] == 20 - sum(said.ok for said in answers)


def test_a_lock_is_named_in_the_servers_language_and_play_goes_on_after_it(fighting):
    fighting("/gm language en")
    with closing(sqlite3.connect(fighting.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "has locked the database" in fighting.refused("/fight hit Ork 5")
    fighting("/fight hit Ork 3")
    assert fighting("/fight status Ork")["hp"] == 17


def test_a_database_that_turns_read_only_can_still_be_read(fighting):
    fighting.engine.store._writing.execute("PRAGMA query_only = ON")
    assert "schreibgeschützt" in fighting.refused("/fight hit Ork 5")
    assert fighting("/fight status Ork")["hp"] == 20


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("PRAGMA user_version = 99", "neueren Kampfrunde"),
        ("UPDATE documents SET version = 99", "neueren Kampfrunde"),
        ("UPDATE documents SET body = x'7b22'", "beschädigt"),
    ],
)
def test_newer_or_damaged_data_in_mid_play_is_named(fighting, statement, cause):
    outside(fighting.path, statement)
    assert cause in fighting.refused("/fight hit Ork 5")


def test_a_page_that_rots_in_mid_play_is_named(fighting):
    ((page,),) = fighting.query("SELECT rootpage FROM sqlite_master WHERE name = 'steps'")
    outside(fighting.path, "PRAGMA wal_checkpoint(TRUNCATE)")
    rot = (
        f"f = open({str(fighting.path)!r}, 'r+b'); f.seek({(page - 1) * PAGE}); f.write(b'?' * 99)"
    )
    subprocess.run([sys.executable, "-c", rot], check=True)  # Closing it here would drop our locks.
    assert "beschädigt" in fighting.refused("/fight hit Ork 5")
    assert fighting("/fight status Ork")["hp"] == 20


def test_a_process_that_runs_out_of_room_loses_nothing_it_answered(path):
    resource = pytest.importorskip("resource")

    def limited(size, *words, lines=""):
        return subprocess.run(
            [sys.executable, "-B", "-m", "bot", *words],
            input=lines,
            capture_output=True,
            encoding="utf-8",
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
            timeout=120,
        )

    lines = "".join(f"/macro set hieb{letter} 1d6\n" for letter in "abcefghijk")
    played = limited(150_000, "play", "--json", "--lang", "en", "--db", path, lines=lines)
    answers = [json.loads(line) for line in played.stdout.splitlines()]
    assert answers[0]["ok"] and "is full" in answers[-1]["text"] and len(answers) == 10
    with closing(Playtest(path)) as play:
        assert len(play("/macro list")["macros"]) == 1 + sum(each["ok"] for each in answers)

    backup = limited(40_000, "backup", "--db", path)
    assert backup.returncode == cli.HOST_ERROR and "is full" in backup.stderr
    assert not list(path.parent.glob("backups/*"))
