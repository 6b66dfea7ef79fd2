"""The real process, on pipes and on a pseudo-terminal."""

import json
import os
import select
import subprocess
import sys
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[3]


@pytest.fixture
def launch(tmp_path):
    kept = {k: v for k, v in os.environ.items() if not k.startswith(("DISCORD", "KAMPFRUNDE"))}
    env = {**kept, "PYTHONPATH": str(ROOT), "XDG_DATA_HOME": str(tmp_path), "LANG": "C"}

    def start(*arguments, **streams):
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE) | streams
        command = [sys.executable, "-m", "bot", *arguments]
        return subprocess.Popen(command, env=env, cwd=tmp_path, **pipes)

    return start


def test_each_piped_command_gets_one_json_line_and_refusals_do_not_fail_the_run(launch, tmp_path):
    script = """\N{BYTE ORDER MARK}/roll 2W6+4 wurf:5,2\r

# a remark
@user Jörg
/gm language en
/char new generic Jörg hp:7
/char export
/char import file:"no such.toml"
@server other
/char list
"""
    process = launch("play", "--json", "--db", "t.db")
    output, _ = process.communicate(script.encode(), timeout=60)
    roll, denied, _, exported, missing, elsewhere = map(json.loads, output.splitlines())
    assert process.returncode == 0
    assert list(roll) == [
        *["ok", "text", "public", "private", "dice", "rules", "files", "facts"],
        "buttons",
    ]
    assert (roll["facts"]["total"], roll["dice"]) == (11, [[6, 5], [6, 2]])
    assert (denied["ok"], denied["public"], denied["private"]) == (False, "", True)
    assert "no such.toml gibt es nicht" in missing["text"] and elsewhere["facts"] == {"names": []}

    line = f'/char import file:"{exported["files"][0]}"'
    output, _ = launch("play", "--json", "--db", "t.db", line).communicate(timeout=60)
    assert json.loads(output)["facts"]["hp"] == 7


def test_an_answer_is_flushed_before_the_next_line_is_read(launch):
    with launch("play", "--json", "--lang", "en") as process:
        process.stdin.write(b"/roll 1d6 dice:4\n")
        process.stdin.flush()
        assert select.select([process.stdout], [], [], 60)[0]
        assert "Typed dice: 4" in json.loads(process.stdout.readline())["text"]


def test_one_refused_command_exits_1(launch):
    process = launch("play", "/roll 1d0")
    assert process.communicate(timeout=60)[0] and process.returncode == 1


def test_serve_without_a_token_exits_2_and_says_what_to_do(launch):
    process = launch("serve")
    assert b"DISCORD_TOKEN" in process.communicate(timeout=60)[1] and process.returncode == 2


@pytest.mark.skipif(sys.platform != "linux", reason="needs a pty and XDG folders")
def test_alone_it_opens_a_prompt_that_completes_and_remembers(launch, tmp_path):
    ours, theirs = os.openpty()
    process = launch(stdin=theirs, stdout=theirs, stderr=theirs)
    screen = b""

    def wait_for(text):
        nonlocal screen
        deadline = time.monotonic() + 60
        while text not in screen:
            assert select.select([ours], [], [], max(0, deadline - time.monotonic()))[0], screen
            screen += os.read(ours, 4096)
        screen = screen.partition(text)[2]

    try:
        wait_for(b"DISCORD_TOKEN")
        wait_for(b"gm@main>")
        os.write(ours, b"/roll 1d1+41 geh")
        wait_for(b"geheim")
        os.write(ours, b"\r")
        wait_for(b"gm@main>")
        os.write(ours, b"\x03/roll 1d1+41\r")
        wait_for(b"= 42")
        wait_for(b"gm@main>")
        os.write(ours, b"exit\r")
        assert process.wait(60) == 0
    finally:
        process.kill()
        os.close(ours)
        os.close(theirs)
    assert "/roll 1d1+41" in (tmp_path / "kampfrunde" / "kampfrunde.history").read_text()
    assert (tmp_path / "kampfrunde" / "kampfrunde.db").exists()
