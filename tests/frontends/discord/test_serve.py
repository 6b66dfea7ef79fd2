import asyncio
import ssl
from argparse import ArgumentTypeError
from contextlib import closing
from types import SimpleNamespace

import aiohttp
import pytest
import truststore

from bot.frontends.discord import serve as serving
from bot.frontends.discord.client import Bot
from bot.frontends.discord.serve import backoff, count_start
from bot.frontends.discord.shards import Shards
from bot.store.retention import Retention
from tests.playtest import open_engine

DAY = 24 * 3600


def test_a_crash_loop_stays_below_discords_thousand_logins_a_day(play):
    def start(now):
        return backoff(play.run(count_start(play.engine, now)))

    now, waits = 1000, []
    while now < 1000 + DAY:
        waits.append(start(now))
        now += waits[-1] + 1
    assert waits[:4] == [0, 0, 0, 5] and len(waits) < 1000
    assert start(now + 3600) == 0, "one crash after a long run is no loop"


@pytest.mark.parametrize("text", ["", "1", "4/4", "0/0", "a/2", "0,/2", "-1/2", "0/2/3"])
def test_a_share_that_cannot_be_is_refused(text):
    with pytest.raises(ArgumentTypeError):
        Shards.parse(text)


async def test_it_trusts_the_systems_certificates_and_blames_no_network_for_a_bad_one(
    tmp_path, monkeypatch, caplog
):
    async def refuse(bot, token):
        assert isinstance(bot.http.connector._ssl, truststore.SSLContext)
        await bot.http.connector.close()
        where = SimpleNamespace(host="stand-in", port=443, is_ssl=True)
        raise aiohttp.ClientConnectorCertificateError(where, ssl.SSLError("unknown issuer"))

    monkeypatch.setattr(Bot, "login", refuse)
    monkeypatch.setattr(serving, "_stop_on_signals", asyncio.Event)
    with closing(open_engine(tmp_path / "bot.db")) as engine:
        assert (
            await serving.serve(engine, "token", "en", None, Retention()) == serving.NO_CONNECTION
        )
    assert "does not trust the certificate" in caplog.text and "unknown issuer" in caplog.text
