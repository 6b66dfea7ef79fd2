import logging

import pytest

pytest.register_assert_rewrite("tests.frontends.discord.chat")

from tests.frontends.discord.chat import open_chat  # noqa: E402


@pytest.fixture
async def chat(tmp_path, caplog):
    async with open_chat(tmp_path / "chat.db") as chat:
        yield chat
    # The bot and discord.py both log a crash and carry on.
    crashes = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert [each.getMessage() for each in crashes if each.exc_info] == []
