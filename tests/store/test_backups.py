"""Backups, restoring, upgrades, and one process to a database."""

import sqlite3
from contextlib import closing
from pathlib import PureWindowsPath

import pytest
from sqlite_utils import Migrations

from bot import cli
from bot.store import files, schema
from bot.store.backups import back_up, restore
from bot.store.database import Store
from bot.store.errors import HostError
from bot.store.files import uri_of
from tests.playtest import Playtest


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr(files, "BUSY_TIMEOUT_S", 0.05)


@pytest.fixture
def path(tmp_path):
    with closing(Playtest(tmp_path / "Kampf #1?.db")) as play:
        play("/macro set alt 1d6")
    return play.path


def macros(path):
    with closing(Playtest(path)) as play:
        return sorted(play("/macro list")["macros"])


def version(path):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


def test_the_commands_back_up_a_served_database_and_restore_it(path, monkeypatch, capsys):
    def kampfrunde(*words):
        monkeypatch.setattr("sys.argv", ["kampfrunde", *words, "--db", str(path)])
        return cli.main(), "".join(capsys.readouterr()).strip()

    with closing(Store(path, serving=True)):
        assert kampfrunde("play", "/macro set mitte 1d8")[0] == 0
        status, backup = kampfrunde("backup")
        assert (status, kampfrunde("play", "/macro set neu 1d4")[0]) == (0, 0)
        status, message = kampfrunde("restore", backup)
        assert status == 2 and "another Kampfrunde is serving" in message
    assert kampfrunde("restore", backup)[0] == 0
    assert macros(path) == ["alt", "mitte"]
    (kept,) = path.parent.glob("backups/*before-restore.db")
    assert macros(kept) == ["alt", "mitte", "neu"]


def test_a_backup_holds_nothing_of_a_command_under_way(path):
    with closing(sqlite3.connect(path)) as writer:
        writer.execute("DELETE FROM documents")
        assert macros(back_up(path)) == ["alt"]


def test_a_backup_replaces_no_file_and_invents_no_database(path, tmp_path):
    assert back_up(path, tmp_path) != back_up(path, tmp_path)
    with pytest.raises(HostError, match="exists already"):
        back_up(path, path)
    with pytest.raises(HostError, match="no database at"):
        back_up(tmp_path / "typo.db")
    assert not (tmp_path / "typo.db").exists()


def test_a_damaged_database_is_set_aside_by_a_restore(path):
    backup = back_up(path)
    path.write_bytes(b"rubble" * 1000)
    assert restore(path, backup).read_bytes() == b"rubble" * 1000
    assert macros(path) == ["alt"]


def test_a_bad_backup_or_a_locked_database_restores_nothing(path):
    backup, before = back_up(path), path.read_bytes()
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(HostError, match="locked"):
            restore(path, backup)
    for content, cause in ((backup.read_bytes()[:9000], "damaged"), (b"", "empty")):
        backup.write_bytes(content)
        with pytest.raises(HostError, match=cause):
            restore(path, backup)
    assert path.read_bytes() == before


def test_a_button_from_after_the_backup_is_stale_once_it_is_restored(path):
    backup = back_up(path)
    with closing(Playtest(path)) as play:
        button = play("/roll 1d6").button("")
        restore(path, backup)
        play("/roll 1d20")
        assert "nicht mehr" in play.refused(button)


def test_one_process_serves_at_a_time_under_any_name(path, tmp_path):
    try:
        (link := tmp_path / "link.db").symlink_to(path)
    except OSError:  # Windows allows that only to administrators.
        link = path.parent / ".." / path.parent.name / path.name
    with closing(Store(path, serving=True)), pytest.raises(HostError, match="is serving it"):
        Store(link, serving=True)
    Store(path, serving=True).close()


@pytest.fixture
def next_format(path, monkeypatch):
    """Stands in for a later release, whose migration ends with the statements in this list."""
    migrations, statements = Migrations("later"), []

    @migrations()
    def later(db):
        db.execute(f"PRAGMA user_version = {schema.FORMAT_VERSION}")
        for statement in statements:
            db.execute(statement)

    monkeypatch.setattr(schema, "migrations", migrations)
    monkeypatch.setattr(schema, "FORMAT_VERSION", schema.FORMAT_VERSION + 1)
    return statements


def test_a_backup_comes_before_a_migration(path, next_format):
    next_format.append("DELETE FROM documents")
    assert macros(path) == macros(path) == []
    (backup,) = path.parent.glob("backups/*")
    assert version(backup) == version(path) - 1
    next_format.clear()
    restore(path, backup)
    assert macros(path) == ["alt"]


def test_a_migration_that_fails_changes_nothing(path, next_format):
    next_format += ["DELETE FROM documents", "nonsense"]
    with pytest.raises(sqlite3.OperationalError):
        Store(path)
    next_format.clear()
    assert macros(path) == ["alt"]


def test_no_migration_runs_under_a_serving_process(path, next_format):
    lock = files.claim(path)
    with pytest.raises(HostError, match="is serving it"):
        Store(path)
    lock.release()
    assert version(path) == schema.FORMAT_VERSION - 1


def test_a_windows_network_path_names_no_host_to_sqlite(path):
    uri = uri_of(PureWindowsPath(r"\\nas\Spiele\alte Runde.db"))
    assert uri == "file:////nas/Spiele/alte%20Runde.db"
    assert uri_of(PureWindowsPath(r"C:\runde.db")) == "file:///C:/runde.db"
    # SQLite takes that form, here for a local file.
    with closing(sqlite3.connect(uri_of(path).replace("///", "////"), uri=True)) as db:
        assert db.execute("SELECT count(*) FROM log").fetchone()
