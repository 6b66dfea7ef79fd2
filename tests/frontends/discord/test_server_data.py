"""What an import and a purge leave in the chat, and a second process on one database."""

import asyncio

from tests.frontends.discord.stand_in import StandIn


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
