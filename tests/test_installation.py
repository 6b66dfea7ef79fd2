"""Built as a wheel and unpacked elsewhere, the bot finds its grammars, tables and catalogues."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).resolve().parents[1]


def test_the_wheel_holds_every_file_and_plays(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    site = tmp_path / "site"
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(site)
    sources = [file for package in ("bot", "grammar") for file in (ROOT / package).rglob("*.*")]
    wanted = [file.relative_to(ROOT) for file in sources if "__pycache__" not in file.parts]
    assert [file for file in wanted if not (site / file).exists()] == []

    played = subprocess.run(
        [sys.executable, "-m", "bot", "play", "--json", "--db", str(tmp_path / "t.db")],
        input="/roll 2W6+4 wurf:5,2\n/at 14 dk:h konfusion:2\n/mech fire ppk overload\n",
        cwd=site,
        env={**os.environ, "PYTHONPATH": ""},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    roll, attack, shot = (json.loads(line)["facts"] for line in played.stdout.splitlines())
    assert (roll["total"], attack["effective"]) == (11, 8) and shot["heat"] >= 12
