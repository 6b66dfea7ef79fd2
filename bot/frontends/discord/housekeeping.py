"""Deleting what the host does not want kept, once an hour."""

import asyncio
import logging
from functools import partial

from bot.frontends.discord.client import Bot
from bot.store.retention import Retention, sweep

log = logging.getLogger(__name__)

EVERY_S = 3600


async def keep_house(bot: Bot, retention: Retention) -> None:
    while True:
        await bot.wait_until_ready()  # Before that, every server would seem to be gone.
        try:
            await sweep(bot.engine.store, retention, partial(is_member, bot))
        except Exception:
            log.exception("Old data was not deleted; the next try is in an hour")
        await asyncio.sleep(EVERY_S)


def is_member(bot: Bot, server: str) -> bool | None:
    """None for direct messages, chats and the servers of other shards. An outage is no removal."""
    if not server.isdecimal():
        return None
    shard = (int(server) >> 22) % (bot.shard_count or 1)
    if bot.shard_ids is not None and shard not in bot.shard_ids:
        return None
    return bot.get_guild(int(server)) is not None
