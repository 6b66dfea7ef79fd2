"""Why a database cannot be used, in terms that its host can act on."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from pathlib import Path


class StorageFault(Enum):
    """What is wrong with the database.

    The value is for the host. Players get a sentence of the catalogue, found by the name.
    """

    FULL = "the disk is full. Free some space, then try again"
    LOCKED = "another program has locked it. Close that program, then try again"
    READ_ONLY = "it is read-only. Allow writing to the file and to its folder"
    UNREACHABLE = "it cannot be opened. Check the path and its permissions"
    DISK = "the disk failed to read or write, or is full. Check it and the space left"
    DAMAGED = "it is damaged, or no database. Bring a backup back with `kampfrunde restore FILE`"
    NEWER = "a newer Kampfrunde wrote it. Update Kampfrunde"
    FOREIGN = "it is another program's database. Choose another path with --db"
    SERVED = "another Kampfrunde is serving it. Stop that one, or choose another path with --db"


class HostError(Exception):
    """An error whose message is for whoever hosts the bot."""


class StorageError(HostError):
    def __init__(self, fault: StorageFault, what: object) -> None:
        super().__init__(f"Cannot use {what}: {fault.value}. Nothing was changed.")
        self.fault = fault


_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: StorageFault.FULL,
    sqlite3.SQLITE_BUSY: StorageFault.LOCKED,
    sqlite3.SQLITE_PROTOCOL: StorageFault.LOCKED,
    sqlite3.SQLITE_READONLY: StorageFault.READ_ONLY,
    sqlite3.SQLITE_PERM: StorageFault.READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: StorageFault.UNREACHABLE,
    sqlite3.SQLITE_IOERR: StorageFault.DISK,
    sqlite3.SQLITE_CORRUPT: StorageFault.DAMAGED,
    sqlite3.SQLITE_NOTADB: StorageFault.DAMAGED,
}
_BY_ERRNO: dict[int | None, StorageFault] = {
    errno.ENOSPC: StorageFault.FULL,
    errno.EDQUOT: StorageFault.FULL,
    errno.EFBIG: StorageFault.FULL,
    errno.EROFS: StorageFault.READ_ONLY,
    errno.EACCES: StorageFault.READ_ONLY,
    errno.EIO: StorageFault.DISK,
}


@contextmanager
def diagnosing(path: Path) -> Iterator[None]:
    """Turn what went wrong with the file into `StorageError`. A mistake in our own SQL passes."""
    try:
        yield
    except sqlite3.Error as error:
        # The low byte is the primary code; the module's own errors have none.
        if fault := _BY_SQLITE_CODE.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
            raise StorageError(fault, path) from error
        raise


@contextmanager
def diagnosing_files(path: Path) -> Iterator[None]:
    """The same, for work that also makes, moves or locks files."""
    try:
        with diagnosing(path):
            yield
    except OSError as error:
        raise StorageError(_BY_ERRNO.get(error.errno, StorageFault.UNREACHABLE), path) from error
