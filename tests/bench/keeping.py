"""What is kept, and how well: kills, and the size and speed of an export."""

import itertools
import lzma
import random
import time
from contextlib import closing

from msgspec.structs import replace

from bot.engine import Channel, Engine, Request, Speaker, Upload
from bot.store import archive
from bot.store.database import Store
from tests.bench.databases import attack, play, set_up
from tests.bench.figures import Figure
from tests.faults.kills import kill_often

KILLS = 200
FIGHTS, ROUNDS, FIGHTERS = 20, 5, 8


async def kills(folder):
    tally = await kill_often(folder / "killed.db", KILLS, random.random())
    answered = f"{tally.answered:,} commands answered, {tally.rounds:,} rounds played"
    result = f"{len(tally.faults)} lost or half applied"
    return [
        Figure(f"{KILLS} kills of `serve` under load", answered, "", result, "0", not tally.faults)
    ]


async def _campaign(engine):
    rng = random.Random(1)
    for _ in range(FIGHTS):
        await set_up(engine, FIGHTERS)
        for _ in range(ROUNDS * FIGHTERS):
            dice = f"{rng.randint(1, 4)}w{rng.choice((6, 20))}+{rng.randint(0, 9)}"
            at = f"/at {attack(rng.randrange(16), FIGHTERS)} wucht:{rng.randrange(4)}"
            for line in (at, "/pa", f"/roll {dice}", "/fight next"):
                await play(engine, line)
        await play(engine, "/fight end")


async def _import_seconds(engine, data):
    """For how long the largest log that a file may hold keeps the writer."""
    *head, end = lzma.decompress(data).splitlines(keepends=True)
    entries = itertools.islice(itertools.cycle(head[1:]), archive.MOST_ENTRIES)
    upload = Upload("x", lzma.compress(b"".join([head[0], *entries, end]), preset=2))
    asking = Request("ask", Channel("new", "new"), Speaker("gm", "gm", True), "en", "/gm import")
    asked = await engine.handle(replace(asking, upload=upload))
    assert asked.ok, asked.own.text
    start = time.perf_counter()
    done = await engine.handle(replace(asking, id="confirm", line="/gm import confirm"))
    assert done.facts["entries"] == archive.MOST_ENTRIES
    return time.perf_counter() - start


async def export(folder):
    with closing(Engine(Store(folder / "campaign.db"))) as engine:
        await _campaign(engine)
        response = await play(engine, "/gm export")
        data, entries = response.own.files[0].data, response.facts["entries"]
        stored = (folder / "campaign.db").stat().st_size
        seconds = await _import_seconds(engine, data)
    fitting = min(archive.LARGEST_ARCHIVE * entries // len(data), archive.MOST_ENTRIES)
    return [
        Figure(
            f"Database after {entries:,} scripted DSA commands", f"{stored / entries:.0f} B each"
        ),
        Figure(
            "Their export", f"{len(data) / entries:.0f} B each", "", f"{round(fitting, -3):,} fit"
        ),
        Figure(f"Storing an import of {archive.MOST_ENTRIES:,} log entries", f"{seconds:.1f} s"),
    ]
