"""Parse, roll and format beside Avrae's d20: `python -m tests.bench dice`.

d20 gets an environment of its own, because its lark-parser clashes with lark. Each side runs
in a fresh process, in turns, and its quickest batch by processor time counts, so that a busy
machine distorts little.
"""

import json
import os
import subprocess
import sys
import venv
from pathlib import Path
from time import process_time

ROOT = Path(__file__).resolve().parents[2]
RIVAL = "d20==1.1.2"
RIVAL_HOME = ROOT / ".venv-d20"
TURNS = 7

MIX = ["1d20+5", "4d6kh3", "2d20kl1+7", "8d6", "3d6e6", "(1d8+4)*2+2d6", "100d6"]
#: Each kind of work: batches of texts, and how many times d20's rate we must reach.
WORK = {
    "repeated expressions": ([MIX * 20] * 20, 5),
    "ever-new expressions": (
        [[f"{text}+{n}" for n in range(at, at + 10) for text in MIX] for at in range(10, 310, 10)],
        1.5,
    ),
    "1000d6kh500": ([["1000d6kh500"]] * 2, 100),
}


def measure(side):
    """Seconds a roll in the quickest batch, for each kind of work."""
    if side == "d20":
        from d20 import roll
    else:
        sys.path.insert(0, str(ROOT))
        from bot.dice import roll

    def timed(texts):
        start = process_time()
        for text in texts:
            str(roll(text))
        return (process_time() - start) / len(texts)

    return {name: min(map(timed, batches)) for name, (batches, _) in WORK.items()}


def rival_python():
    python = RIVAL_HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        venv.create(RIVAL_HOME, with_pip=True)
    if subprocess.run([python, "-c", "import d20"], capture_output=True).returncode:
        subprocess.run([python, "-m", "pip", "install", "--quiet", RIVAL], check=True)
    return python


def run(python, side):
    # -P keeps this folder off the path, where its files could shadow real modules.
    return json.loads(subprocess.check_output([python, "-P", __file__, side]))


def compare():
    """For each kind of work: its name, our microseconds, d20's, and the goal."""
    rival = rival_python()
    turns = [(run(sys.executable, "ours"), run(rival, "d20")) for _ in range(TURNS)]
    for name, (_, goal) in WORK.items():
        yield name, *(min(turn[side][name] for turn in turns) * 1e6 for side in (0, 1)), goal


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1])))
