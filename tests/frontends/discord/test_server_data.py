"""What importing, deleting and expiring leave, and a second process on one database."""

import asyncio
import sqlite3
import time
from contextlib import closing
from functools import partial

from bot.engine import Channel, Request, Speaker
from bot.frontends.discord.housekeeping import is_member
from bot.store.retention import DAY_S, Retention, sweep
from tests.frontends.discord.stand_in import StandIn
from tests.playtest import open_engine


async def test_an_import_and_a_purge_take_the_old_trackers_of_every_channel_away(chat):
    cellar = chat.guild.create_text_channel("keller")
    await chat("/fight start generic", "/fight add Ork hp:9")
    (export,) = (await chat("/gm export")).private.attachments
    await chat("/fight add Troll hp:30")
    await chat("/fight start generic", channel=cellar)
    assert chat.tracker(cellar) and "Troll" in chat.tracker().text

    asked = await chat("/gm import", file=(export.filename, await export.read()))
    await chat.press(asked.private, "Abbrechen")
    asked = await chat("/gm import", file=(export.filename, await export.read()))
    assert "`/gm confirm`" in asked.private.markdown
    await chat("/gm confirm")
    assert "Ork" in chat.tracker().text and "Troll" not in chat.tracker().text
    assert not any(post.is_tracker for post in chat.posts(channel=cellar))

    await chat.press((await chat("/gm purge")).private, "Alles löschen")
    assert not any(post.is_tracker for post in chat.posts())
    assert await chat.engine.note(str(chat.guild.id), f"tracker:{chat.channel.id}") is None


async def test_a_second_process_is_turned_away_before_it_logs_in(tmp_path):
    async with StandIn() as discord:
        await discord.launch("serve", "--db", tmp_path / "one.db")
        await discord.ready()
        second = await discord.launch("serve", "--db", tmp_path / "one.db")
        _, message = await asyncio.wait_for(second.communicate(), 60)
        assert second.returncode == 2 and b"another Kampfrunde is serving it" in message
        assert len(discord.identified) == 1
        assert "7" in (await discord.slash("roll", "3+4")).text


async def test_deleting_by_direct_message_takes_id_and_name_out_of_a_servers_log(chat):
    leaver = chat.guild.add_member(chat.env.create_user("Jö*rg"))
    cellar = chat.guild.create_text_channel("keller")
    await chat("/fight start generic", by=leaver, channel=cellar)
    await chat("/fight start generic", "/fight add Ork hp:9")
    await chat("/fight join Mara hp:20", "/roll 1d6", by=leaver)
    await chat("/stats", "/undo", "/redo", f"/fight control Ork {leaver.mention}", "/fight next")

    async def log():
        query = "SELECT group_concat(user || CAST(body AS TEXT)) FROM log"
        return await chat.engine.store.read(lambda db: db.execute(query).fetchone()[0])

    assert "Jö" in await log() and str(leaver.id) in await log()
    alone = {"by": leaver.user, "channel": leaver.user.dm_channel}
    await chat("/privacy delete", "/privacy delete confirm", **alone)
    assert "Jö" not in await log() and str(leaver.id) not in await log()
    assert not any(post.is_tracker for post in chat.posts(channel=cellar))
    assert "Mara" in chat.tracker().text


async def test_a_removal_starts_the_days_and_another_shards_server_is_left_alone(chat):
    bot, server = chat.env.bot, str(chat.guild.id)
    await chat("/macro set hieb 1d6")
    assert is_member(bot, server) and is_member(bot, "user-1") is None
    chat.env.backend.remove_guild(chat.guild.id)
    await chat.env.settle()
    for days, left in ((29, 1), (31, 0)):
        later = partial(float, float(await chat.engine.note(server, "membership")) + days * DAY_S)
        await sweep(chat.engine.store, Retention(None, 30), partial(is_member, bot), later)
        assert await chat.engine.store.read(lambda db: db["documents"].count) == left
    bot.shard_ids, bot.shard_count = [1], 2
    assert (is_member(bot, str(0 << 22)), is_member(bot, str(1 << 22))) == (None, False)
    bot.shard_ids, bot.shard_count = [0], 1


async def test_the_real_process_expires_the_log_once_it_is_ready(tmp_path):
    with closing(open_engine(path := tmp_path / "bot.db")) as engine:
        for number, age in enumerate((31, 29)):
            engine._clock = partial(float, time.time() - age * DAY_S)
            where = (Channel("1", "2"), Speaker("3", "Pia"))
            await engine.handle(Request(str(number), *where, "de", "/roll 1d6"))
    async with StandIn() as discord, asyncio.timeout(60):
        await discord.launch("serve", "--db", path, KAMPFRUNDE_LOG_DAYS="30")
        with closing(sqlite3.connect(path)) as db:
            while len(left := db.execute("SELECT request FROM log").fetchall()) == 2:
                await asyncio.sleep(0.05)
    assert left == [("1",)]
