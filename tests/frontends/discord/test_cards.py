"""Fitting any message into Discord's limits."""

import pytest

from bot.engine import File, Message, ShownButton
from bot.frontends.discord.buttons import view_of
from bot.frontends.discord.cards import Card


def card(text, **more):
    return Card(Message(text, text, **more), "en", signed="n" * 200).sending()


@pytest.mark.parametrize("piece", ["x", "🎲", "line of text\n", "a\n" + "b" * 3000 + "\n"])
@pytest.mark.parametrize("size", [4096, 4097, 5400, 5401, 50_000])
async def test_text_of_any_length_fits_and_none_is_lost(piece, size):
    text = (piece * size)[:size].strip()
    sent = card(text)
    pages = [embed.description for embed in sent["embeds"]]
    sizes = [len(page.encode("utf-16-le")) // 2 for page in pages]
    assert max(sizes) <= 4096 and sum(sizes) + len(sent["embeds"][-1].footer.text) <= 6000
    whole = sent["files"][0].fp.read().decode() if sent["files"] else "".join(pages)
    assert whole.replace("\n", "") == text.replace("\n", "")
    assert pages[0][0] == text[0]


async def test_the_eleventh_file_is_named_not_dropped_silently():
    sent = card("x", files=[File(f"{number}.txt", b"x") for number in range(11)])
    assert len(sent["files"]) == 10 and "10.txt" in sent["embeds"][0].description


async def test_a_picture_gets_a_name_that_an_embed_can_refer_to():
    sent = card("x", files=[File("Jäger (2).png", b"x")])
    assert sent["embeds"][0].image.url == "attachment://J_ger_2_.png"
    assert sent["files"][0].filename == "J_ger_2_.png"


async def test_of_too_many_controls_the_first_and_the_last_buttons_stay():
    menus = [
        ShownButton("m" * 200, f"m{n}", [("c" * 200, "")] * 30, is_menu=True) for n in range(6)
    ]
    buttons = [ShownButton("b" * 200, f"b{n}", [("", "")]) for n in range(30)]
    *menu_rows, last = (row["components"] for row in view_of(buttons + menus).to_components())
    assert [button["custom_id"] for button in last] == [f"kr:b{n}" for n in (0, 1, 27, 28, 29)]
    assert {len(button["label"]) for button in last} == {80}
    assert [len(menu["options"]) for (menu,) in menu_rows] == [25] * 4
