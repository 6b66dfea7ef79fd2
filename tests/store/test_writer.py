"""Jobs that share a commit stay apart."""

import asyncio
import threading
from contextlib import closing

import pytest

from bot.store import writer
from bot.store.database import Store
from bot.store.errors import StorageError
from bot.store.notes import Notes


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.setattr(writer, "LONGEST_BATCH_S", 60)
    with closing(Store(tmp_path / "store.db")) as store:
        yield store


def noting(key, value="x", *, fails=False):
    def job(db):
        Notes(db, "server").set(key, value)
        if fails:
            raise ValueError(key)
        return key

    return job


async def in_one_batch(store, *jobs):
    all_waiting = threading.Event()
    tasks = [asyncio.ensure_future(store.write(j)) for j in (lambda db: all_waiting.wait(), *jobs)]
    await asyncio.sleep(0)
    all_waiting.set()
    return (await asyncio.gather(*tasks, return_exceptions=True))[1:]


async def stored(store):
    return await store.read(lambda db: [key for (key,) in db.execute("SELECT key FROM notes")])


async def test_a_failing_job_takes_back_only_itself(store):
    statements = []
    store._writing.conn.set_trace_callback(statements.append)
    a, b, c = await in_one_batch(store, noting("a"), noting("b", fails=True), noting("c"))
    assert (a, type(b), c) == ("a", ValueError, "c")
    assert await stored(store) == ["a", "c"]
    assert statements.count("COMMIT") == 1


async def test_on_a_full_disk_exactly_the_jobs_that_report_success_are_stored(store):
    store._writing.execute("PRAGMA max_page_count = 1")
    results = await in_one_batch(store, noting("a"), noting("b", "x" * 99_999), noting("c"))
    assert isinstance(results[1], StorageError)
    assert await stored(store) == [each for each in results if isinstance(each, str)]


async def test_no_job_reports_success_if_the_commit_fails(store):
    store._writing.execute("PRAGMA foreign_keys = ON")
    store._writing.execute(
        "CREATE TABLE late (id PRIMARY KEY, parent REFERENCES late DEFERRABLE INITIALLY DEFERRED)"
    )
    spoil = "INSERT INTO late VALUES (1, 2)"
    results = await in_one_batch(store, noting("a"), lambda db: db.execute(spoil).rowcount)
    assert all(isinstance(each, Exception) for each in results)
    assert await store.write(noting("b")) == "b"
    assert await stored(store) == ["b"]


async def test_the_log_is_emptied_on_the_writers_connection_between_commits(tmp_path):
    with closing(Store(tmp_path / "scrub.db")) as store:
        statements = []
        store._writing.conn.set_trace_callback(statements.append)
        noting = store.write(lambda db: Notes(db, "server").set("key", "value"))
        await asyncio.gather(noting, store.scrub())
        assert statements.index("COMMIT") < statements.index("PRAGMA wal_checkpoint(TRUNCATE)")
        assert (tmp_path / "scrub.db-wal").stat().st_size == 0
