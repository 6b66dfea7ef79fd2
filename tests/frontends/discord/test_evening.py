"""A whole DSA evening and the start of the next, through the real client."""

import re

from tests.frontends.discord.scenes import press_main

MARA = (
    "/char new dsa Mara mu:13 kl:14 ch:14 ff:14 ge:13 ko:13 kk:13 le:40 rs:3 inibasis:12"
    " waffe:Schwert at:17 pa:15 talent.Klettern:7/MU/GE/KK talent.Heilkunde-Wunden:8/KL/CH/FF"
)
MAGUS = (
    "/char new dsa Magus mu:12 kl:15 in:14 ch:13 ff:14 ge:11 ko:12 kk:10 le:30 asp:40 inibasis:30"
    " waffe:Dolch at:10 pa:8 talent.Klettern:2/MU/GE/KK astrale-regeneration2"
)
SPELLS = (
    "/dsa zauberbuch Funkenregen zfw:18 eigenschaften:KL/FF/KO dauer:1 sp:6 asp:sp",
    "/dsa zauberbuch Wundhauch zfw:12 eigenschaften:KL/IN/CH dauer:1 heilung:4 asp:heilung",
)
WOLF = "Moorwolf INI 5+1W6 PA 4 LeP 20 RS 1 KO 11 Biss: DK H AT 3 TP 1W6 GS 12 MR 0"


async def points(chat, hero, track):
    sheet = (await chat(f"/char show {hero}")).private
    return int(re.search(rf"{track} (\d+)/", sheet.text)[1])


def pinged(post):
    return set(map(int, re.findall(r"\d+", post.content)))


async def test_an_evening(chat):
    pia, tom = chat.pia, chat.tom
    await chat.quietly(MARA, by=pia)
    await chat.quietly(MAGUS, *SPELLS, by=tom)

    # A requested check: one message, and one press each.
    asked = (await chat("/probe alle Klettern +3")).public
    assert pinged(asked) == {pia.id, tom.id}
    for player in (pia, tom):
        assert (await chat.press(chat.now(asked), "Würfeln", by=player)).posts == []
    again = await chat.press(chat.now(asked), "Würfeln", by=pia)
    assert "schon gewürfelt" in again.private.text
    _, first, second = chat.now(asked).text.split("\n")
    assert "Mara · Klettern: " in first and "Magus · Klettern: " in second

    # A fall, with no fight. The GM mistypes it first.
    await chat("/fight hit Mara 21", "/undo")
    assert pinged((await chat("/fight hit Mara 12 wunden:1")).public) == {pia.id}
    assert await points(chat, "Mara", "LE") == 28

    # A pasted opponent, and a fight that the mage opens from the menu of his turn.
    await chat("/fight start dsa", f"/fight add {WOLF}", "/fight auto an")
    for player in (pia, tom):
        await chat("/fight join", by=player)
    await chat("/fight next")
    options = (await chat("/fight turn", by=tom)).private
    (menu,) = (
        label
        for label, item in options.buttons.items()
        if any("Funkenregen" in each.label for each in getattr(item, "options", ()))
    )
    await chat.press(options, menu, "Funkenregen", by=tom)
    assert "LE 14/20" in (await chat("/fight status Moorwolf")).private.text
    for _ in range(40):
        if not any(post.is_tracker for post in chat.posts()):
            break
        await press_main(chat, [chat.gm, pia, tom])
    assert "kein Kampf" in (await chat("/fight status")).private.text
    assert await points(chat, "Magus", "AsP") == 34

    # Healing: the mage's spell on a companion, and her own Heilkunde.
    hurt = await points(chat, "Mara", "LE")
    healed = await chat("/dsa zauber Wundhauch ziel:Mara wurf:2,3,4", by=tom)
    assert pinged(healed.public) == {pia.id}
    assert await points(chat, "Mara", "LE") == hurt + 4
    cared = await chat("/heilkunde -3 wurf:2,3,4", by=pia)
    assert "+4 LE in der nächsten Nacht · 1 Wunde geheilt" in cared.public.text

    # Three nights. Each brings the mage at least 1 + 2 AsP, and Mara at least 1 LE.
    rested = await chat("/dsa rast 3", "/party book ap:50 silber:7")
    assert pinged(rested.public) == {pia.id, tom.id}
    life, astral = await points(chat, "Mara", "LE"), await points(chat, "Magus", "AsP")
    assert life >= min(40, hurt + 4 + 4 + 3) and astral >= 30 + 9
    await chat("/char note Der Wolf trug ein Halsband", by=pia)

    # Next week: all is still there, and in another channel Mara is known too.
    await chat.restart()
    glance = (await chat("/party show")).private
    assert f"LE {life}/40" in glance.text and f"AsP {astral}/40" in glance.text
    assert glance.text.count("50 AP, davon 50 frei · 7 Silber") == 2 and "Wunde" not in glance.text
    sheet = (await chat.press(glance, "Bogen öffnen", "Mara")).private
    await chat.press(sheet, "Blättern", "Notizen")
    assert "Halsband" in chat.now(sheet, chat.gm).text
    tavern = chat.guild.create_text_channel("taverne")
    assert "Mara · Klettern" in (await chat("/probe Klettern", by=pia, channel=tavern)).public.text
