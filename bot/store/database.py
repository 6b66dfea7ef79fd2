"""The database file: one thread that writes, one that reads, both off the event loop."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from sqlite_utils import Database

from bot.store.schema import APPLICATION_ID, FORMAT_VERSION, migrations

T = TypeVar("T")

BUSY_TIMEOUT_S = 2


class StoreError(Exception):
    """The database cannot be used. The message is for whoever hosts the bot."""


class Store:
    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            self._writing = _connect(path)
            _prepare(self._writing, path)
            self._reading = _connect(path)
            self._reading.execute("PRAGMA query_only = ON")
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"Cannot open the database {path}: {error}") from error
        self._writer = ThreadPoolExecutor(1, "store-writer")
        self._reader = ThreadPoolExecutor(1, "store-reader")

    async def write(self, job: Callable[[Database], T]) -> T:
        """Run `job` in a transaction that is on disk when this returns."""
        # A deferred BEGIN fails at once when it meets another writer; this one waits.
        work = self._writer.submit(_transact, self._writing, "BEGIN IMMEDIATE", job)
        return await asyncio.wrap_future(work)

    async def read(self, job: Callable[[Database], T]) -> T:
        """Run `job` on one consistent snapshot, without holding up the writer."""
        work = self._reader.submit(_transact, self._reading, "BEGIN", job)
        return await asyncio.wrap_future(work)

    def close(self) -> None:
        for thread, db in ((self._reader, self._reading), (self._writer, self._writing)):
            thread.shutdown()
            db.close()


def _connect(path: Path) -> Database:
    connection = sqlite3.connect(
        path, timeout=BUSY_TIMEOUT_S, isolation_level=None, check_same_thread=False
    )
    return Database(connection, execute_plugins=False)


def _prepare(db: Database, path: Path) -> None:
    (application,) = db.execute("PRAGMA application_id").fetchone()
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if application != APPLICATION_ID and set(db.table_names()) - {migrations.migrations_table}:
        raise StoreError(f"{path} is another program's database. It was left untouched.")
    if version > FORMAT_VERSION:
        raise StoreError(
            f"{path} has format {version}, but this Kampfrunde reads only up to"
            f" {FORMAT_VERSION}. Update Kampfrunde; the file was left untouched."
        )
    db.enable_wal()
    db.execute("PRAGMA synchronous = FULL")
    migrations.apply(db)


def _transact(db: Database, begin: str, job: Callable[[Database], T]) -> T:
    db.conn.execute(begin)
    try:
        result = job(db)
        db.conn.commit()
    except BaseException:
        db.conn.rollback()
        raise
    return result
