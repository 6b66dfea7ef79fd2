"""Takes the README's picture of a fight: the real client, drawn by SimCord's preview.

    pip install "simcord[screenshot]"
    python -m tests.frontends.discord.screenshot docs/images/fight.png

It uses the `chromium` on the PATH, or else the one that Playwright installed.
"""

import asyncio
import shutil
import sys
import tempfile
from functools import partialmethod
from pathlib import Path
from unittest.mock import patch

from playwright.async_api import BrowserType

from tests.frontends.discord.chat import open_chat

PHONE_WIDTH = 400


async def take(chat, path, viewer, width=PHONE_WIDTH, height=900):
    launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    preview = chat.env.preview(
        chat.channel, viewers=[viewer], layout="channel", width=width, height=height, locale="de"
    )
    with patch.object(BrowserType, "launch", launch):
        async with preview:
            await preview.screenshot(path, mode="viewport", allow_incomplete=True)


async def play(chat):
    await chat.quietly(
        "/fight start pf",
        "/fight add Goblin anzahl:3 hp:9 ac:16 attack:+2 damage:1d4 ini:8",
        "/fight add Worg hp:26 ac:14 attack:+7 damage:1d6+4 ini:12",
    )
    await chat.quietly(
        "/char new pf Mara hp:16 ac:17 weapon.Langschwert:+5,1d8+4,19-20",
        "/fight join ini:15",
        by=chat.pia,
    )
    places = {"Mara": "c3", "g1": "d3", "g2": "f2", "g3": "g5", "Worg": "e4"}
    await chat.quietly("/map new 9x6", *(f"/map place {n} {cell}" for n, cell in places.items()))
    await chat.quietly("/fight hit Mara 5", "/fight effect Worg brennt runden:3")
    await chat("/fight next")
    await chat("/pf attack ziel:g1", by=chat.pia)


async def main(path):
    with tempfile.TemporaryDirectory() as folder:
        async with open_chat(Path(folder) / "fight.db") as chat:
            chat.env.backend.edit_bot_profile("Kampfrunde")
            await play(chat)
            await take(chat, path, chat.pia, height=1055)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
