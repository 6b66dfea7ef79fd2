"""The open database: one thread that writes and two that read, all off the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from pathlib import Path
from queue import SimpleQueue
from typing import TypeVar

from sqlite_utils import Database

from bot.store import schema
from bot.store.backups import back_up
from bot.store.errors import StorageError, StorageFault, diagnosing, diagnosing_files
from bot.store.files import BUSY_TIMEOUT_S, claim, connect, format_of, require_known, require_sound
from bot.store.writer import Writer

T = TypeVar("T")
log = logging.getLogger(__name__)

#: So that one long export holds up no suggestion.
READERS = 2
#: Unless it is to be served, a larger file is not read through at start: that takes seconds.
LARGEST_ALWAYS_CHECKED = 32 * 2**20


class Store:
    def __init__(self, path: Path, *, serving: bool = False) -> None:
        """Only one process at a time may be `serving`; others may play beside it."""
        self.path = path
        self._idle_readers: SimpleQueue[Database] = SimpleQueue()
        with diagnosing_files(path), ExitStack() as opened:
            path.parent.mkdir(parents=True, exist_ok=True)
            if serving:
                opened.callback(claim(path).release)
            self._writing = opened.enter_context(closing(connect(path, create=True)))
            _prepare(self._writing, path, serving=serving)
            for _ in range(READERS):
                reading = opened.enter_context(closing(connect(path)))
                reading.execute("PRAGMA query_only = ON")
                self._idle_readers.put(reading)
            self._writer = opened.enter_context(closing(Writer(self._writing, path)))
            self._readers = opened.enter_context(ThreadPoolExecutor(READERS, "store-reader"))
            self._opened = opened.pop_all()

    async def write(self, job: Callable[[Database], T]) -> T:
        """Run `job` whole or not at all. What it wrote is on disk when this returns."""
        return await asyncio.wrap_future(self._writer.submit(job))

    async def read(self, job: Callable[[Database], T]) -> T:
        """Run `job` on one consistent snapshot, without holding up the writer."""
        return await asyncio.wrap_future(self._readers.submit(self._read, job))

    def _read(self, job: Callable[[Database], T]) -> T:
        db = self._idle_readers.get()
        try:
            with diagnosing(self.path), db.conn:
                db.conn.execute("BEGIN")
                return job(db)
        finally:
            self._idle_readers.put(db)

    async def scrub(self) -> None:
        """Empty the write-ahead log, which still holds old copies of what was deleted."""

        def checkpoint(db: Database) -> None:
            db.execute("PRAGMA busy_timeout = 500")  # Commands wait for as long as this does.
            try:
                db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
            finally:
                db.execute(f"PRAGMA busy_timeout = {BUSY_TIMEOUT_S * 1000:.0f}")

        try:
            # Before SQLite 3.51.3, a checkpoint on another connection can corrupt the log.
            await asyncio.wrap_future(self._writer.submit(checkpoint, in_transaction=False))
        except StorageError as error:
            log.warning("%s", error)

    def close(self) -> None:
        self._opened.close()


def _prepare(db: Database, path: Path, *, serving: bool) -> None:
    require_known(version := format_of(db, path), path)
    if serving or path.stat().st_size <= LARGEST_ALWAYS_CHECKED:
        require_sound(db, path)
    db.execute("PRAGMA synchronous = FULL")
    db.execute("PRAGMA secure_delete = ON")  # Or a purge would leave text in free pages.
    if version < schema.FORMAT_VERSION:
        _upgrade(db, path, has_claim=serving)
    db.enable_wal()
    # A write that is taken back finds a read-only file now, not at the first command.
    db.execute("BEGIN IMMEDIATE")
    db.execute(f"PRAGMA application_id = {schema.APPLICATION_ID}")
    db.execute("ROLLBACK")


def _upgrade(db: Database, path: Path, *, has_claim: bool) -> None:
    with ExitStack() as held:
        try:
            if not has_claim:
                held.callback(claim(path).release)
        except StorageError as error:
            # Whoever holds it may have started at the same moment, and done the work.
            if error.fault is StorageFault.SERVED and format_of(db, path) == schema.FORMAT_VERSION:
                return
            raise
        if (version := format_of(db, path)) >= schema.FORMAT_VERSION:
            return
        if version:
            backup = back_up(path, occasion=f"format-{version}")
            log.warning("Upgrading %s from format %d; a backup is at %s", path, version, backup)
        db.enable_wal()
        with db.conn:
            db.execute("BEGIN IMMEDIATE")
            schema.migrations.apply(db)
