"""The real process against the stand-in for Discord, beside the minimal bot."""

import asyncio
import re
import sqlite3
import statistics
from asyncio.subprocess import DEVNULL
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from tests.bench.databases import FIRST_TABLE, attack, build
from tests.bench.figures import Figure, at_most
from tests.frontends.discord.stand_in import StandIn

MINIMAL = Path(__file__).with_name("minimal_bot.py")
WARM_UP, SAMPLES = 30, 400
FIGHTS, BURST, BURSTS = 1000, 500, 3
DEADLINE_S = 3
#: What "flat" allows for noise.
FLAT = 1.2


@dataclass
class Side:
    discord: StandIn
    process: asyncio.subprocess.Process
    path: Path
    is_minimal: bool
    timed: set[str] = field(default_factory=set)

    def interaction(self, name, text="", table=0):
        place = FIRST_TABLE + table
        return self.discord.interaction(name, text, guild=place, channel=place, by=40 + table)

    async def send(self, exchanges, timeout=30):
        for exchange in exchanges:
            await self.discord.send(exchange)
        async with asyncio.timeout(timeout):
            for exchange in exchanges:
                await exchange.answered.wait()

    async def time_attack(self, text):
        """In milliseconds. It is then taken back, so that every sample meets the same fight."""
        timed = self.interaction("at", text)
        await self.send([timed])
        self.timed.add(timed.payload["id"])
        await asyncio.sleep(0.002)
        await self.send([self.interaction(*(("at", text) if self.is_minimal else ("undo",)))])
        await asyncio.sleep(0.002)
        return (timed.answered_at - timed.sent_at) * 1000

    def stored(self):
        """For each of the latest commands, whether it was accepted."""
        query = f"SELECT request, {'1' if self.is_minimal else 'ok'} FROM log ORDER BY rowid DESC"
        with closing(sqlite3.connect(self.path)) as db:
            return {str(request): ok for request, ok in db.execute(f"{query} LIMIT 9999")}

    def peak_megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.search(r"VmHWM:\s*(\d+)", status)[1]) / 1024


@asynccontextmanager
async def running(path, *, is_minimal=False):
    async with StandIn() as discord:
        arguments, script = ((path,), MINIMAL) if is_minimal else (("serve", "--db", path), None)
        process = await discord.launch(*arguments, script=script, stderr=DEVNULL)
        await discord.ready(timeout=120)
        yield Side(discord, process, path, is_minimal)


async def medians(sides, fighters):
    """The sides take turns, sample by sample, so that a busy machine slows them alike."""
    times = {name: [] for name in sides}
    with suppress(TimeoutError):
        async with asyncio.timeout(90):
            for number in range(WARM_UP + SAMPLES):
                for name, side in sides.items():
                    text = attack(number, fighters.get(name, 20))
                    times[name].append(await side.time_attack(text))
    for name, side in sides.items():
        assert all(map(side.stored().get, side.timed)), f"{name}: an attack was refused"
    return {name: statistics.median(each[WARM_UP:]) for name, each in times.items()}


async def latency(folder):
    async with (
        running(await build(folder / "usual.db")) as ours,
        running(folder / "minimal.db", is_minimal=True) as minimal,
    ):
        ms = await medians({"ours": ours, "minimal": minimal}, {})
    work = "`/at` with a target among 20 fighters, gateway event to reply, median"
    return [at_most(work, ms["ours"], ms["minimal"], "minimal bot", 2, "ms")]


async def scaling(folder):
    sizes = {
        "usual": {},
        "200 fighters": {"fighters": 200},
        "a million log rows": {"log_rows": 1_000_000},
        "10,000 stored fights": {"fights": 10_000},
    }
    paths = [await build(folder / f"{n}.db", **size) for n, size in enumerate(sizes.values())]
    async with AsyncExitStack() as stack:
        sides = [await stack.enter_async_context(running(path)) for path in paths]
        ms = await medians(dict(zip(sizes, sides, strict=True)), {"200 fighters": 200})
    usual, goals = ms.pop("usual"), (10, FLAT, FLAT)
    return [
        at_most(f"The same `/at` with {name}", ms[name], usual, "usual size", goal, "ms")
        for name, goal in zip(ms, goals, strict=True)
    ]


async def _burst(side, number):
    """Seconds until the last acknowledgement and the last answer, and how many were lost."""
    tables = range(number % 2, FIGHTS, FIGHTS // BURST)
    exchanges = [side.interaction("at", attack(number + table), table) for table in tables]
    with suppress(TimeoutError):
        await side.send(exchanges)
    stored, start = side.stored(), exchanges[0].sent_at
    kept = [each for each in exchanges if each.answered_at and each.payload["id"] in stored]
    # A fumble in an earlier burst may have left an attacker without a weapon.
    assert sum(stored[each.payload["id"]] for each in kept) > 0.95 * len(kept)
    for _ in range(20):  # The trackers follow, and count towards the peak of memory.
        requests = len(side.discord.requests)
        await asyncio.sleep(1.2)
        if requests == len(side.discord.requests):
            break
    acknowledged = max(each.acknowledged_at for each in kept) - start
    return acknowledged, max(each.answered_at for each in kept) - start, BURST - len(kept)


async def burst(folder):
    async with (
        running(await build(folder / "busy.db", fights=FIGHTS)) as ours,
        running(folder / "minimal.db", is_minimal=True) as minimal,
    ):
        runs = [[await _burst(side, n) for side in (ours, minimal)] for n in range(BURSTS)]
        memory = ours.peak_megabytes(), minimal.peak_megabytes()
    (acknowledged, answered, lost), theirs = (
        [max(column) for column in zip(*side, strict=True)] for side in zip(*runs, strict=True)
    )
    return [
        Figure(
            f"{BURST} commands at once in {FIGHTS:,} live fights, last acknowledgement",
            *(f"{acknowledged:.2f} s", f"minimal bot: {theirs[0]:.2f} s", f"{lost} lost"),
            *(f"≤ {DEADLINE_S} s, 0 lost", acknowledged <= DEADLINE_S and not lost),
        ),
        Figure(
            "Answers a second in that burst",
            *(f"{BURST / answered:.0f}", f"minimal bot: {BURST / theirs[1]:.0f}"),
        ),
        at_most("Peak memory in that burst", *memory, "minimal bot", 2, "MB"),
    ]
