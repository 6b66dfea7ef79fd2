"""A scene of `test_typing`, and what is added to it: `scene("dsa map")`."""

import pytest

from tests.commands.test_typing import SCENES, Tables

SETUP = {
    "map": ["/map new square 9x9", "/map place Alrik c6", "/map place o1 f6"],
    "map2": ["/map new square 9x9", "/map place Val c6"],
    "orcs": ["/fight add Orc count:2 hp:9 ref:0 ini:1"],
    **{game: [f"/char new {game} Mara"] for game in ("dsa5", "dnd5", "coc7", "sr5")},
    "swade": ["/char new swade Mara weapon:short_sword,bow"],
    "foes": ["/fight start swade", "/fight add Ork count:2 ini:2", "/fight join ini:9"],
    "tiriel": ["/char new tiriel Ayla attack:10 weapon.Schwert:10/1d6+2/1"],
    "north": ["/map face Alrik nord"],
    "lasers": ["/fight set Locust weapons.ra:2xmlaser,smalllaser,ppc", "/fight next"],
    "hexes": ["/map new hex 9x9", "/map place Alrik c6 nord"],
    "scared": ["/fight effect o1 Furcht"],
    "lurker": ["/fight add Spinne le:20 ini:1 hidden"],
    "hurt": ["/fight hit Alrik 9"],
    "attacked": ["/at o1 wurf:5"],
    "twins": ["/fight add Ork1x le:30 ini:1", "/fight set Ork1x name:Ork"],
    "mech": ["/fight start mech", "/fight add Locust tons:20 walk:8 ini:5"],
    "halo": ["/char new halo Rook soldier weapon:ma5d", "/fight start halo", "/fight join ini:9"],
    "elite": ["/fight add Elite ini:1"],
    "wolves": ["/fight add Wolf anzahl:2 le:9 ini:1"],
    "macro": ["/macro set münze 1w2"],
    "begun": ["/fight start dsa"],
    "joined": ["/fight start dsa", "/fight join ini:9"],
    "wounded": ["/fight hit Mara 9"],
    "brawl": ["/fight start dsa5", "/fight join furcht:2 ini:9"],
    "skilled": ["/fight set Val skill.Perception:6"],
}


@pytest.fixture(scope="module")
def scene(tmp_path_factory):
    tables = Tables(tmp_path_factory.mktemp("sentences") / "bot.db")

    def play(names):
        send = tables.scene(next(name for name in names.split() if name in SCENES))
        assert all(send(line).ok for name in names.split()[1:] for line in SETUP[name])
        return send

    yield play
    tables.playtest.close()
