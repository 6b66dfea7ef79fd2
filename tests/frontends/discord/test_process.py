"""The real process, over real sockets, against the stand-in."""

import asyncio
import signal
import socket
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.frontends.discord.launcher import allow_only_loopback
from tests.frontends.discord.stand_in import APPLICATION, MESSAGE, StandIn

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")

GUILDS, GUILD_MESSAGES, DIRECT_MESSAGES = 1 << 0, 1 << 9, 1 << 12
# View, send, attach, read history, send in threads, pin.
LEAST_PERMISSIONS = sum(1 << bit for bit in (10, 11, 15, 16, 38, 51))


@pytest.fixture
async def discord():
    async with StandIn() as discord:
        yield discord


async def finish(process):
    _, log = await asyncio.wait_for(process.communicate(), 30)
    return process.returncode, log.decode()


def logged(path, command):
    with closing(sqlite3.connect(path)) as db:
        return sum(command.encode() in body for (body,) in db.execute("SELECT body FROM log"))


async def test_from_login_to_ctrl_c(discord, tmp_path):
    bot = await discord.launch("serve", "--db", tmp_path / "bot.db")
    await discord.ready()
    assert "roll" in [command["name"] for command in discord.commands]
    assert discord.identified[0]["intents"] == GUILDS | GUILD_MESSAGES | DIRECT_MESSAGES

    attack = await discord.slash("at", "14 dk:h konfusion:2 wurf:11,2")
    assert "Getümmel" in attack.text and "= 8" in attack.text  # 14 − 6, with two others in H.
    shot = await discord.slash("mech fire", "ppk overload")
    assert "PPK" in shot.text and not shot.messages[0].get("flags")

    twice = discord.interaction("roll", "2W6+4 wurf:3,5")
    await discord.send(twice)
    await discord.send(twice)
    await twice.answered.wait()
    await discord.send(twice)

    discord.faults.append(("POST", "interactions/", 429, {"retry_after": 0.01}))
    assert "🎲 17**" in (await discord.slash("roll", "1W20 wurf:17")).text
    await discord.slash("fight start", "generic")

    bot.send_signal(signal.SIGINT)
    status, log = await finish(bot)
    assert status == 0 and "Traceback" not in log
    assert f"client_id={APPLICATION}" in log and f"permissions={LEAST_PERMISSIONS}" in log
    assert twice.callbacks == [MESSAGE] and "🎲 12**" in twice.text
    assert logged(tmp_path / "bot.db", "2W6+4") == 1
    assert "/pins/" in discord.requests[-1][1], "the tracker that was still due is posted"


async def test_sigterm_in_mid_command_loses_no_answer(discord, tmp_path):
    bot = await discord.launch(
        *("serve", "--db", tmp_path / "bot.db", "--shards", "1/2"), KAMPFRUNDE_TEST_SLOW="0.3"
    )
    await discord.ready()
    assert discord.identified[0]["shard"] == [1, 2]
    assert discord.commands is None, "only the share with shard 0 registers commands"
    running = discord.interaction("roll", "1W6 wurf:4")
    await discord.send(running)
    await bot.stderr.readuntil(b"handling")
    bot.send_signal(signal.SIGTERM)
    assert (await finish(bot))[0] == 0
    assert "🎲 4**" in running.text and logged(tmp_path / "bot.db", "1W6") == 1


async def test_a_bad_token_gets_one_clear_line(discord, tmp_path):
    bot = await discord.launch("serve", "--db", tmp_path / "bot.db", DISCORD_TOKEN="wrong")
    status, log = await finish(bot)
    assert status == 2 and log.count("\n") == 1 and "does not accept the token" in log
    assert len(discord.requests) == 1


async def test_a_token_that_is_reset_later_ends_the_process(discord, tmp_path):
    bot = await discord.launch("serve", "--db", tmp_path / "bot.db")
    await discord.ready()
    await discord.slash("roll", "1W6")  # Not in mid-handshake: the stand-in cannot resume.
    await discord.disconnect(4004)
    status, log = await finish(bot)
    assert status == 2 and "does not accept the token" in log and "Traceback" not in log


async def test_no_network_gets_one_clear_line(discord, tmp_path):
    with socket.socket() as deaf:  # Ours, but it does not listen.
        deaf.bind(("127.0.0.1", 0))
        discord.port = deaf.getsockname()[1]
        status, log = await finish(await discord.launch("serve", "--db", tmp_path / "bot.db"))
    assert status == 1 and log.count("\n") == 1 and "No connection to Discord" in log


def test_the_launcher_lets_only_loopback_through():
    # The hook is called by hand: nothing is dialled.
    allow_only_loopback("socket.connect", (None, ("127.0.0.1", 1)))
    with pytest.raises(RuntimeError):
        allow_only_loopback("socket.getaddrinfo", ("elsewhere.invalid", 443))
    with pytest.raises(RuntimeError):
        allow_only_loopback("socket.connect", (None, ("elsewhere.invalid", 443)))
