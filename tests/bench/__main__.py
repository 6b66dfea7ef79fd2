"""`make bench`: every figure of docs/limits.md as one Markdown table. Needs Linux."""

import argparse
import asyncio
import os
import platform
import re
import sqlite3
import sys
import tempfile
from pathlib import Path

from tests.bench import dice, keeping, serving
from tests.bench.figures import HEADING, Figure


async def rolling(folder):
    return [
        Figure(
            f"Parse, roll and format: {name}",
            *(f"{ours:,.1f} µs", f"d20: {theirs:,.1f} µs", f"{theirs / ours:.1f}× as fast"),
            *(f"≥ {goal}×", theirs / ours >= goal),
        )
        for name, ours, theirs, goal in dice.compare()
    ]


PARTS = {
    "dice": rolling,
    "latency": serving.latency,
    "burst": serving.burst,
    "scaling": serving.scaling,
    "kills": keeping.kills,
    "export": keeping.export,
}


def hardware():
    named = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    return (
        f"Measured on {os.cpu_count()} cores ({named[1] if named else platform.machine()}) with"
        f" Python {platform.python_version()} and SQLite {sqlite3.sqlite_version};"
        f" load average {os.getloadavg()[0]:.1f} at the start."
    )


def main():
    parser = argparse.ArgumentParser("python -m tests.bench", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"some of: {', '.join(PARTS)}")
    names = parser.parse_args().parts or PARTS
    if unknown := set(names) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    print(hardware(), HEADING, sep="\n\n", flush=True)
    # Not the system's temporary folder, which may lie in memory and so make syncing free.
    (scratch := dice.ROOT / "build").mkdir(exist_ok=True)
    missed = 0
    for name in names:
        with tempfile.TemporaryDirectory(dir=scratch) as folder:
            for figure in asyncio.run(PARTS[name](Path(folder))):
                print(figure, flush=True)
                missed += figure.is_met is False
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
