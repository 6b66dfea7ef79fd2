"""A small seeded run of the fuzzer, and what longer runs have found."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("kind", "count"),
    [
        ("commands", 900),
        ("shipped", 250),
        ("dice", 300),
        ("files", 150),
        pytest.param("shipped", 3000, marks=pytest.mark.slow),
    ],
)
def test_fuzzing_finds_nothing(kind, count):
    command = [sys.executable, "-m", "tests.faults.fuzz", "--only", kind, "--count", str(count)]
    run = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "'accepted'" in run.stdout and "'refused'" in run.stdout


def test_a_value_that_would_not_load_again_is_never_stored(play):
    play("/fight start generic", "/gm set generic.ini-würfel 1d1*2000000")
    assert "speichern kann" in play.refused("/fight add Ork")
    play("/fight add Ork ini:3")
    # Only changed fighters are checked again, but the fault's place counts all.
    assert "fighters[1]" in play.refused("/fight add Wolf")
