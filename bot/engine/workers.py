"""A small process pool for odds, pictures and files: in a thread they would slow every roll."""

import asyncio
import multiprocessing
import signal
from collections.abc import Callable
from concurrent.futures import Executor, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

T = TypeVar("T")

PROCESSES = 2


def process_pool() -> Executor:
    # Forking a process that has threads can copy a held lock.
    return ProcessPoolExecutor(PROCESSES, multiprocessing.get_context("spawn"), _leave_signals)


def _leave_signals() -> None:
    """Ctrl-C reaches the whole process group, but it is the parent that drains and stops."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


class Workers:
    def __init__(self, make_pool: Callable[[], Executor] = process_pool) -> None:
        self._make_pool = make_pool
        self._pool: Executor | None = None

    async def run(self, job: Callable[[], T]) -> T:
        pool = self._pool = self._pool or self._make_pool()
        try:
            return await asyncio.wrap_future(pool.submit(job))
        except BrokenProcessPool:
            if self._pool is pool:
                self._pool = None
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
