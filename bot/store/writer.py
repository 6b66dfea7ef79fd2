"""The one thread that writes. Jobs that wait together share a commit, and so one disk sync."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

from sqlite_utils import Database

from bot.store.errors import diagnosing
from bot.store.files import require_known

T = TypeVar("T")

#: No further job joins a commit after this long, or the first would wait for them all.
LONGEST_BATCH_S = 0.02


@dataclass(slots=True)
class _Job:
    work: Callable[[Database], Any]
    in_transaction: bool
    future: Future[Any] = field(default_factory=Future)
    result: object = None
    error: Exception | None = None


class Writer:
    def __init__(self, db: Database, path: Path) -> None:
        self._db, self._path = db, path
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        #: What ended the last batch by not fitting into it, and so comes next.
        self._held: list[_Job | None] = []
        self._is_open = True
        self._thread = threading.Thread(target=self._serve, name="store-writer", daemon=True)
        self._thread.start()

    def submit(self, work: Callable[[Database], T], *, in_transaction: bool = True) -> Future[T]:
        """Queue a job. The future settles only once the commit has succeeded or failed."""
        if not self._is_open:
            raise RuntimeError("the store is closed")
        self._jobs.put(job := _Job(work, in_transaction))
        return job.future

    def close(self) -> None:
        """Finish what was submitted, and stop the thread."""
        self._is_open = False
        self._jobs.put(None)
        self._thread.join()

    def _serve(self) -> None:
        while first := self._held.pop() if self._held else self._jobs.get():
            if not first.future.set_running_or_notify_cancel():
                continue
            batch, failure = [first], None
            try:
                if first.in_transaction:
                    self._commit(batch)
                else:
                    with diagnosing(self._path):
                        first.result = first.work(self._db)
            except Exception as error:
                failure = error
            for job in batch:
                if problem := failure or job.error:
                    job.future.set_exception(problem)
                else:
                    job.future.set_result(job.result)

    def _commit(self, batch: list[_Job]) -> None:
        """Runs the batch's one job, and adds those that come in meanwhile."""
        connection = self._db.conn
        with diagnosing(self._path), connection:
            # A deferred BEGIN fails at once when it meets another writer; this one waits.
            connection.execute("BEGIN IMMEDIATE")
            # A newer Kampfrunde may have upgraded the file under a terminal table.
            require_known(connection.execute("PRAGMA user_version").fetchone()[0], self._path)
            deadline = time.monotonic() + LONGEST_BATCH_S
            self._run(batch[0])
            while time.monotonic() < deadline and (job := self._waiting()):
                batch.append(job)
                self._run(job)

    def _waiting(self) -> _Job | None:
        while not self._jobs.empty():
            if (job := self._jobs.get()) is None or not job.in_transaction:
                self._held.append(job)
                break
            if job.future.set_running_or_notify_cancel():
                return job
        return None

    def _run(self, job: _Job) -> None:
        """Run one job in a savepoint, so that a failure takes back its own changes only."""
        connection = self._db.conn
        connection.execute("SAVEPOINT job")
        try:
            with diagnosing(self._path):
                job.result = job.work(self._db)
        except Exception as error:
            if not connection.in_transaction:  # SQLite gave up the whole batch, as on a full disk.
                raise
            job.error = error
            connection.execute("ROLLBACK TO job")
        connection.execute("RELEASE job")
