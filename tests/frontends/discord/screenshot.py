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
from tests.frontends.discord.scenes import press_main, set_up

PHONE_WIDTH, PHONE_HEIGHT = 390, 844


async def take(chat, path, viewer, width=PHONE_WIDTH, height=PHONE_HEIGHT):
    launch = partialmethod(BrowserType.launch, executable_path=shutil.which("chromium"))
    preview = chat.env.preview(
        chat.channel, viewers=[viewer], layout="channel", width=width, height=height, locale="de"
    )
    with patch.object(BrowserType, "launch", launch):
        async with preview:
            await preview.screenshot(path, mode="viewport", allow_incomplete=True)


async def play(chat):
    """Ten fighters on a map, up to the start of the second round."""
    users = await set_up(chat, "dsa-map")
    await chat("/fight next")
    while "Runde 2" not in chat.tracker().text:
        await press_main(chat, users)


async def main(path):
    with tempfile.TemporaryDirectory() as folder:
        async with open_chat(Path(folder) / "fight.db") as chat:
            chat.env.backend.edit_bot_profile("Kampfrunde")
            await play(chat)
            await take(chat, path, chat.pia)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
