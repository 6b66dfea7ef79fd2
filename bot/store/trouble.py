"""Why a database cannot be used, in terms that its host can act on."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from pathlib import Path


class Trouble(Enum):
    """The value is for the host. Players get the catalogue's `trouble.<name>`."""

    FULL = "the disk is full. Free some space, then try again"
    LOCKED = "another program has locked it. Close that program, then try again"
    READ_ONLY = "it is read-only. Allow writing to the file and to its folder"
    UNREACHABLE = "it cannot be opened. Check the path and its permissions"
    DISK = "the disk failed to read or write, or is full. Check it and the space left"
    DAMAGED = "it is damaged, or no database. Bring a backup back with `kampfrunde restore FILE`"
    NEWER = "a newer Kampfrunde wrote it. Update Kampfrunde"
    FOREIGN = "it is another program's database. Choose another path with --db"
    SERVED = "another Kampfrunde is serving it. Stop that one, or choose another path with --db"


class StoreError(Exception):
    """The message is for whoever hosts the bot."""


class Unusable(StoreError):
    def __init__(self, trouble: Trouble, what: object) -> None:
        super().__init__(f"Cannot use {what}: {trouble.value}. Nothing was changed.")
        self.trouble = trouble


_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: Trouble.FULL,
    sqlite3.SQLITE_BUSY: Trouble.LOCKED,
    sqlite3.SQLITE_PROTOCOL: Trouble.LOCKED,
    sqlite3.SQLITE_READONLY: Trouble.READ_ONLY,
    sqlite3.SQLITE_PERM: Trouble.READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: Trouble.UNREACHABLE,
    sqlite3.SQLITE_IOERR: Trouble.DISK,
    sqlite3.SQLITE_CORRUPT: Trouble.DAMAGED,
    sqlite3.SQLITE_NOTADB: Trouble.DAMAGED,
}
_BY_ERRNO: dict[int | None, Trouble] = {
    errno.ENOSPC: Trouble.FULL,
    errno.EDQUOT: Trouble.FULL,
    errno.EFBIG: Trouble.FULL,
    errno.EROFS: Trouble.READ_ONLY,
    errno.EACCES: Trouble.READ_ONLY,
    errno.EIO: Trouble.DISK,
}


@contextmanager
def diagnosing(path: Path) -> Iterator[None]:
    """Turn what went wrong with the file into `Unusable`. A mistake in our own SQL passes."""
    try:
        yield
    except sqlite3.Error as error:
        # The low byte is the primary code; the module's own errors have none.
        if trouble := _BY_SQLITE_CODE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise Unusable(trouble, path) from error
        raise


@contextmanager
def diagnosing_files(path: Path) -> Iterator[None]:
    """The same, for work that also makes, moves or locks files."""
    try:
        with diagnosing(path):
            yield
    except OSError as error:
        raise Unusable(_BY_ERRNO.get(error.errno, Trouble.UNREACHABLE), path) from error
