"""Three heroes against four orcs, through the real client and by buttons alone."""

import re

#: The orcs' AT and LE.
SECRETS = re.compile(r"AT 11|/17\b")
#: What to press, most urgent first.
PREFERRED = ("Parade (", "Hinnehmen", "NSC", "Angriff:", "Angreifen", "Zug beenden")


async def test_three_heroes_beat_four_orcs(chat):
    players = {"Alrik": chat.pia, "Jolande": chat.tom, "Xorlosch": chat.stranger}
    await chat("/fight start dsa", "/dsa nsc abwehr:an")
    await chat.quietly("/fight add Ork anzahl:4 at:11 pa:5 le:17 rs:1 tp:1w6+1 ini:10")
    for ini, (name, player) in enumerate(players.items()):
        values = f"at:18 pa:15 le:60 rs:3 tp:1w6+8 ini:{8 + 3 * ini}"
        await chat.quietly(f"/fight join {name} {values}", by=player)
    await chat("/fight next")
    pressed = set()
    for _ in range(60):
        post = [each for each in chat.posts() if not each.is_tracker][-1]
        assert not SECRETS.search(post.text)
        label = next(each for each in PREFERRED if each in " ".join(post.buttons))
        asked = re.search(r"(\w+), wie wehrst du ab", post.text)
        by = players[asked[1]] if asked and label in PREFERRED[:2] else chat.gm
        await chat.press(post, label, by=by)
        assert await chat.was_accepted()
        pressed.add(label)
        if len(re.findall("kampfunfähig|bewusstlos", chat.tracker().text)) == 4:
            break
    assert len(re.findall("kampfunfähig|bewusstlos", chat.tracker().text)) == 4
    assert {"Parade (", "NSC", "Angreifen", "Zug beenden"} <= pressed
