"""Kill a busy engine at random moments, and check after each what it has left on disk.

Several tables fight at once, so that commands share commits. Each command takes one hit point
from a sheet and from its fighter, and adds a log entry and an undo step: four writes that
must agree. This ends a process; it does not cut the power.
"""

import asyncio
import itertools
import multiprocessing
import random
import time
from contextlib import closing
from dataclasses import dataclass, field

from bot.engine import Channel, Engine, Request, Speaker
from bot.framework.channel import ChannelState
from bot.framework.document_kinds import SHEET
from bot.store.database import Store

TABLES = 8
FULL = 99_999
LONGEST_LIFE_S = 0.12
LOAD = "/char set hp:-=1"


@dataclass
class Tally:
    kills: int = 0
    answered: int = 0
    faults: list[str] = field(default_factory=list)


def request(request_id, fight, line):
    speaker = Speaker(f"user{fight}", "Pia", manages_server=True)
    return Request(request_id, Channel("server", f"table{fight}"), speaker, "de", line)


async def set_up(path):
    lines = (f"/char new generic Alrik hp:{FULL}", "/fight start generic", "/fight join")
    with closing(Engine(Store(path))) as engine:
        for fight, line in itertools.product(range(TABLES), lines):
            assert (await engine.handle(request(f"{fight}{line}", fight, line))).ok


def live(path, life, pipe):
    """Tells the pipe of each command as soon as it has the answer."""

    async def play(engine, fight):
        for number in range(2000):
            sent = request(f"{life}-{fight}-{number}", fight, LOAD)
            if (await engine.handle(sent)).ok:
                pipe.send(sent.id)

    async def play_all():
        engine = Engine(Store(path, serving=True))
        await asyncio.gather(*(play(engine, fight) for fight in range(TABLES)))

    asyncio.run(play_all())


def live_and_die(context, path, life, rng):
    """What was answered. Every tenth life ends while the database is still being opened."""
    ours, theirs = context.Pipe(duplex=False)
    process = context.Process(target=live, args=(path, life, theirs))
    process.start()
    theirs.close()
    try:
        is_early = life % 10 == 9
        assert is_early or ours.poll(60), "no command was answered"
        time.sleep(rng.uniform(0, LONGEST_LIFE_S / (10 if is_early else 1)))
        assert process.is_alive(), "it ended by itself"
    finally:
        process.kill()
        process.join()
    answered = []
    with ours:
        try:
            while True:
                answered.append(ours.recv())
        except (EOFError, OSError):
            return answered


def faults_in(db, registry, answered):
    stored = {request_id for (request_id,) in db.execute("SELECT request FROM log WHERE ok")}
    yield from (f"{request_id} was answered but lost" for request_id in answered - stored)
    for fight in range(TABLES):
        room = ChannelState(db, registry.games, Channel("server", f"table{fight}"))
        count, last = db.execute(
            "SELECT count(*) - 3, max(id) FROM log WHERE server = 'server' AND channel = ?",
            (room.id,),
        ).fetchone()
        (sheet,) = room.documents.owned(SHEET, f"user{fight}").values()
        points = {each.stats.hit_points.now for each in (sheet, room.fight.fighters[0])}
        step = room.steps.to_undo()
        can_undo = step.entry == last and not room.documents.conflict(
            [change.reversed() for change in step.changes]
        )
        if points != {FULL - count} or not can_undo:
            yield f"table {fight} is half changed: {points} after {count} commands"


async def inspect(path, answered):
    # Serving checks the whole file, and needs the dead process's claim to have lapsed.
    with closing(Engine(Store(path, serving=True))) as engine:
        return await engine.store.read(lambda db: list(faults_in(db, engine.registry, answered)))


def kill_often(path, kills, seed):
    # Each life is forked from a process that has done the imports, or starting would be all it did.
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "tests.faults.warm"])
    rng, tally, answered = random.Random(seed), Tally(), set()
    asyncio.run(set_up(path))
    for life in range(kills):
        answered.update(live_and_die(context, path, life, rng))
        # Every other life finds the file as the kill left it; the next inspection covers both.
        if life % 2 or life == kills - 1:
            tally.faults += asyncio.run(inspect(path, answered))
        tally.kills += 1
    tally.answered = len(answered)
    return tally
