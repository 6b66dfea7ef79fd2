"""Whole copies of the database, and the way back from one."""

import os
import sqlite3
import time
from contextlib import closing
from itertools import count
from pathlib import Path

from bot.store.errors import HostError, StorageError, StorageFault, diagnosing, diagnosing_files
from bot.store.files import claim, connect, format_of, require_known, require_sound
from bot.store.log import retire_ids

#: SQLite keeps the latest changes in these, beside the database.
_SIDE_FILES = ("-wal", "-shm")


def back_up(path: Path, target: Path | None = None, *, occasion: str = "") -> Path:
    """Copy one moment of the database, which may be in use, to a new file or into a folder."""
    if not path.is_file():
        raise HostError(f"There is no database at {path}.")
    if target is None or target.is_dir():
        target = _unused_name(target or path.parent / "backups", path, occasion)
    if target.exists():
        raise HostError(f"{target} exists already. A backup never replaces a file.")
    with diagnosing(path), closing(connect(path)) as db:
        format_of(db, path)
        require_sound(db, path)
        # Under its real name only when complete, so that no half backup is ever trusted.
        draft = target.with_name(f"{target.name}-{os.getpid()}-unfinished")
        with diagnosing_files(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            try:
                db.execute("VACUUM INTO ?", (str(draft.resolve()),))
                with draft.open("r+b") as file:
                    os.fsync(file.fileno())
                draft.rename(target)
            finally:
                draft.unlink(missing_ok=True)
    return target


def restore(path: Path, backup: Path) -> Path | None:
    """Make the database what `backup` holds, and say where its former content was kept."""
    if not backup.is_file():
        raise HostError(f"There is no backup at {backup}.")
    if path.exists() and path.samefile(backup):
        raise HostError(f"{backup} is the database itself.")
    with diagnosing(backup), closing(connect(backup)) as source:
        if not (version := format_of(source, backup)):
            raise HostError(f"{backup} is empty. Nothing was changed.")
        require_known(version, backup)
        require_sound(source, backup)
        with diagnosing_files(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            lock = claim(path)
            try:
                kept = _set_aside(path) if path.exists() else None
                with closing(connect(path, create=True)) as db:
                    source.conn.backup(
                        db.conn, progress=lambda status, *_: _fail_if_locked(status, path)
                    )
                    retire_ids(db, time.time())
            finally:
                lock.release()
    return kept


def _fail_if_locked(status: int, path: Path) -> None:
    """Stop a copy when the database is locked. Left alone, Python would retry for ever."""
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise StorageError(StorageFault.LOCKED, path)


def _set_aside(path: Path) -> Path:
    """Keep the present database under another name, before a restore replaces it."""
    try:
        return back_up(path, occasion="before-restore")
    except StorageError as error:
        if error.fault is not StorageFault.DAMAGED:
            raise
    # A damaged file cannot be copied through SQLite, but may still be of use to a repair tool.
    real = path.resolve()
    kept = _unused_name(real.parent, path, "damaged")
    for ending in (*_SIDE_FILES, ""):
        if (part := Path(f"{real}{ending}")).exists():
            part.rename(f"{kept}{ending}")
    return kept


def _unused_name(folder: Path, path: Path, occasion: str) -> Path:
    stem = "-".join(filter(None, (path.stem, time.strftime("%Y-%m-%d-%H%M%S"), occasion)))
    names = (folder / f"{stem}{f'-{n}' if n > 1 else ''}.db" for n in count(1))
    return next(name for name in names if not name.exists())
