"""Four players against six automated opponents, through the real client and by buttons alone."""

import re

import pytest

from tests.frontends.discord.scenes import press_main, set_up

#: The orcs' AT and LE.
SECRETS = re.compile(r"Ork \d → [^\n]*\n[^\n]*AT 12|/30\b")
ROUNDS = 4


def round_of(chat):
    return int(re.search(r"Runde (\d+)", chat.tracker().text)[1])


@pytest.mark.parametrize("scene", ["dsa", "dsa-map"])
async def test_a_round_takes_ten_messages_and_ends_with_the_next_buttons(chat, scene):
    users = await set_up(chat, scene)
    seen = {post.id for post in chat.posts()}
    await chat("/fight next")
    posted = set()
    for _ in range(ROUNDS * 12):
        posted |= {post.id for post in chat.posts()} - seen
        if round_of(chat) > ROUNDS:
            break
        assert not any(SECRETS.search(post.text) for post in chat.posts() if post.id in posted)
        # It takes the one highlighted button of the last message, as the player who is waited for.
        await press_main(chat, [user for user in users if user is not chat.gm])
        assert await chat.was_accepted()
    assert round_of(chat) == ROUNDS + 1
    assert 4 * ROUNDS <= len(posted) <= 10 * ROUNDS
