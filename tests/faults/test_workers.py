"""Worker processes: cut off when they run away, replaced when they die, gone with their parent."""

import asyncio
import os
import subprocess
import sys
from concurrent.futures.process import BrokenProcessPool
from contextlib import closing
from functools import partial

import pytest

from bot.engine.workers import MOST_MEMORY, Process, Workers, WorkerTimeout


async def test_a_runaway_job_is_cut_off_and_costs_no_other_its_result():
    with closing(Workers(partial(Process, longest_job_s=0.5))) as workers:
        endless = partial(sum, range(10**15))  # It never lets go of the interpreter.
        cut_off, beside = await asyncio.gather(
            workers.run(endless), workers.run(partial(abs, -1)), return_exceptions=True
        )
        assert (type(cut_off), beside) == (WorkerTimeout, 1)
        if sys.platform == "linux":
            with pytest.raises(WorkerTimeout):
                await workers.run(partial(bytearray, MOST_MEMORY))
        with pytest.raises(BrokenProcessPool):
            await workers.run(partial(os._exit, 1))
        assert await workers.run(partial(abs, -2)) == 2


def test_a_job_that_was_cut_off_is_a_refusal(play, monkeypatch):
    async def run_away(self, job):
        raise WorkerTimeout

    monkeypatch.setattr(Workers, "run", run_away)
    assert "abgebrochen" in play.refused("/odds 2d6")


PARENT = """
import functools, time
from bot.engine.workers import Process
pool = Process()
pool.submit(int).result()
pool.submit(functools.partial(time.sleep, 25))
print("working", flush=True)
time.sleep(25)
"""


def test_a_worker_ends_when_its_parent_is_killed():
    with subprocess.Popen(
        [sys.executable, "-c", PARENT], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as parent:
        assert parent.stdout.readline().strip() == b"working"
        parent.kill()
        # The worker has inherited this pipe, which stays open for as long as it lives.
        assert parent.communicate(timeout=15)[0] == b""
