"""The life of the process: logging in, running, and stopping without losing an answer."""

import asyncio
import logging
import signal
import ssl
import time
from contextlib import suppress

import aiohttp
import discord
import truststore

from bot.engine import Engine
from bot.frontends.discord import limits
from bot.frontends.discord.client import Bot
from bot.frontends.discord.housekeeping import keep_house
from bot.frontends.discord.origin import PERMISSIONS
from bot.frontends.discord.shards import Shards
from bot.frontends.discord.wording import say
from bot.store.errors import StorageError
from bot.store.retention import Retention
from bot.wording import Language, Value
from bot.wording.render import TextRenderer

log = logging.getLogger(__name__)

NO_CONNECTION, BAD_TOKEN = 1, 2
#: Docker waits ten seconds before it kills.
LONGEST_DRAIN_S = 8
#: Discord resets a token after 1,000 logins in a day, which is one in 86 seconds.
LONGEST_BACKOFF_S = 120
FREE_RESTARTS = 3
CRASH_FORGOTTEN_S = 600
_TOKEN_WAS_RESET = 4004
_STARTS = "starts"


async def serve(
    engine: Engine, token: str, language: Language, shards: Shards | None, retention: Retention
) -> int:
    """Runs until a signal or a failure, and gives the exit status."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    reader, stop = TextRenderer(language), _stop_on_signals()

    def failed(why: Value, status: int) -> int:
        log.error("%s", reader.plain(why))
        return status

    if not (token.isascii() and token.isprintable()):
        return failed(say("serve.bad_token"), BAD_TOKEN)
    async with Bot(engine, language, shards, connector=connector()) as bot:
        running = asyncio.create_task(_run(bot, token, reader, retention))
        stopping = asyncio.create_task(stop.wait())
        await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
        with suppress(TimeoutError):
            await asyncio.wait_for(bot.drain(), LONGEST_DRAIN_S)
        stopping.cancel()
        running.cancel()
        try:
            with suppress(asyncio.CancelledError):
                await running
        except discord.LoginFailure:
            return failed(say("serve.bad_token"), BAD_TOKEN)
        except aiohttp.ClientConnectorCertificateError as error:
            cause = limits.clip(str(error.certificate_error), 200)
            return failed(say("serve.bad_certificate", cause=cause), NO_CONNECTION)
        except (*limits.FAILURES, discord.GatewayNotFound, discord.ConnectionClosed) as error:
            if isinstance(error, discord.ConnectionClosed) and error.code == _TOKEN_WAS_RESET:
                return failed(say("serve.bad_token"), BAD_TOKEN)
            cause = limits.clip(str(error) or type(error).__name__, 200)
            return failed(say("serve.no_connection", cause=cause), NO_CONNECTION)
    with suppress(StorageError):
        await engine.set_note("", _STARTS, None)
    log.info("%s", reader.plain(say("serve.stopped")))
    return 0


def connector() -> aiohttp.TCPConnector:
    """It trusts the system's root certificates. On macOS, python.org's Python has none itself."""
    return aiohttp.TCPConnector(limit=0, ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT))


async def _run(bot: Bot, token: str, reader: TextRenderer, retention: Retention) -> None:
    await bot.login(token)
    invite = discord.utils.oauth_url(bot.application_id or 0, permissions=PERMISSIONS)
    log.info("%s", reader.plain(say("serve.invite", name=str(bot.user), link=invite)))
    crashes = await count_start(bot.engine, time.time())
    if seconds := backoff(crashes):
        log.warning("%s", reader.plain(say("serve.backoff", seconds=seconds)))
        await asyncio.sleep(seconds)
    chores = [asyncio.create_task(keep_house(bot, retention))]
    if crashes:
        chores.append(asyncio.create_task(bot.catch_up()))
    try:
        await bot.connect()
    finally:
        for chore in chores:
            chore.cancel()


async def count_start(engine: Engine, now: float) -> int:
    """How many runs in quick succession have crashed before this one. A clean stop resets it."""
    crashes, last = map(int, (await engine.note("", _STARTS) or "0 0").split())
    if now - last > CRASH_FORGOTTEN_S:
        crashes = min(crashes, 1)
    with suppress(StorageError):  # On a full disk the bot still starts: it can export, and say why.
        await engine.set_note("", _STARTS, f"{crashes + 1} {int(now)}")
    return crashes


def backoff(crashes: int) -> int:
    if crashes < FREE_RESTARTS:
        return 0
    return min(5 << min(crashes - FREE_RESTARTS, 8), LONGEST_BACKOFF_S)


def _stop_on_signals() -> asyncio.Event:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        try:
            loop.add_signal_handler(number, stop.set)
        except NotImplementedError:  # Windows
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    return stop
