"""Processes for odds, pictures and files: in a thread they would slow every roll."""

import asyncio
import faulthandler
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")

PROCESSES = 3
LONGEST_JOB_S = 30.0
MOST_MEMORY = 2 * 2**30


class WorkerTimeout(Exception):
    """A job was cut off, for its time or its memory."""


class Process(ProcessPoolExecutor):
    """A pool of one, so that cutting off a job costs no other its result."""

    def __init__(self, longest_job_s: float = LONGEST_JOB_S) -> None:
        # Forking a process that has threads can copy a held lock.
        super().__init__(1, multiprocessing.get_context("spawn"), _set_up_process)
        self.longest_job_s = longest_job_s

    def submit(self, job: Callable[..., T], /, *_: Any, **__: Any) -> Future[T]:
        return super().submit(_run_with_timeout, self.longest_job_s, job)


def _set_up_process() -> None:
    # Ctrl-C reaches the whole process group, but it is the parent that drains and stops.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if sys.platform != "win32":
        import resource

        os.nice(5)  # A roll goes before a picture.
        with suppress(ValueError, OSError):  # A lower limit stands, and macOS takes none.
            resource.setrlimit(resource.RLIMIT_AS, (MOST_MEMORY, MOST_MEMORY))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run_with_timeout(seconds: float, job: Callable[[], T]) -> T:
    """Run `job`, and end the process if it takes more than `seconds`.

    This watchdog needs no interpreter lock, and tells the host's log where the job was.
    """
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        return job()
    finally:
        faulthandler.cancel_dump_traceback_later()


class Workers:
    def __init__(self, make_pool: Callable[[], Executor] = Process) -> None:
        self._make_pool = make_pool
        self._places = asyncio.Semaphore(PROCESSES)
        #: The last one used is used next, so a second starts only when it is needed.
        self._idle: list[Executor] = []
        self._started: set[Executor] = set()

    async def run(self, job: Callable[[], T]) -> T:
        async with self._places:
            pool, future = self._submit(job)
            start = time.monotonic()
            try:
                return await asyncio.wrap_future(future)
            except MemoryError as error:
                raise WorkerTimeout from error
            except BrokenProcessPool as error:
                if isinstance(pool, Process) and time.monotonic() - start >= pool.longest_job_s:
                    raise WorkerTimeout from error
                raise
            finally:
                self._idle.append(pool)

    def _submit(self, job: Callable[[], T]) -> tuple[Executor, Future[T]]:
        while self._idle:
            pool = self._idle.pop()
            with suppress(BrokenProcessPool):
                return pool, pool.submit(job)
            self._started.remove(pool)
            pool.shutdown(wait=False)
        self._started.add(pool := self._make_pool())
        return pool, pool.submit(job)

    def close(self) -> None:
        for pool in self._started:
            pool.shutdown(cancel_futures=True)
