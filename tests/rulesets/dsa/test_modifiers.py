"""Each fixed Erschwernis of the base rules, on a value of 20."""

import pytest

MELEE = {
    # What is typed: the Erschwernis of the AT and of the PA.
    "liegend": (3, 3),
    "kniend": (1, 1),
    "gegnerhaltung:liegend": (-3, -5),
    "gegnerhaltung:kniend": (-1, -3),
    "gegnerhaltung:fliegend": (2, 4),
    "wasser:knie": (0, 2),
    "wasser:hüfte": (2, 4),
    "wasser:schulter": (4, 6),
    "wasser:untergetaucht": (6, 6),
    "beengt waffe:Zweihänder": (6, 2),
    "beengt waffe:Säbel": (2, 0),
    "beengt waffe:Speer": (0, 2),
    "beengt waffe:Hellebarde": (6, 2),
    "beengt waffe:Kampfstab": (2, 2),
    "dk:s wdk:n": (6, 0),
    "dk:h wdk:n": (6, 6),
    "dk:s wdk:ns": (0, 0),
    "umwandeln": (4, 4),
    "falsche-hand": (9, 9),
    "dunkel:vollmond": (3, 3),
    "dunkel:sternenlicht": (5, 5),
    "dunkel:stockfinster": (8, 8),
}
OTHERS = {
    "at ahnungslos": -5,
    "at wehrlos": -8,
    "at kopf": 4,
    "at brust": 6,
    "at schildarm": 4,
    "at bauch": 4,
    "at bein": 2,
    "at näher": 0,
    "at näher schritte:2": 8,
    "at weiter": 4,
    "at todesstoß rs:5": 11,
    "at umreißen": 8,
    "at sturmangriff wucht:2": 6,
    "at schildschlag": 3,
    "pa binden:2": 6,
    "pa gegner:2": 1,
    "pa gegner:5": 2,
    "pa gegen:wurf": 4,
    "pa gegen:schuss nah": 10,
    "pa klingenwand": 8,
    "pa klingenwand anteil:16": 4,
    "aw dk:h": 4,
    "aw dk:n": 2,
    "aw dk:s": 1,
    "aw dk:p": 0,
    "aw gezielt dk:h": 8,
    "aw gezielt dk:s": 2,
    "aw gezielt dk:p": 1,
    "aw gegen:schuss": 8,
    "dsa passierschlag aufmerksamkeit": 8,
    "fk winzig": 8,
    "fk sehr-klein": 6,
    "fk größe:mittel": 2,
    "fk groß": 0,
    "fk sehr-groß": -2,
    "fk sehr-nah": -2,
    "fk entfernung:mittel": 4,
    "fk extrem-weit": 12,
    "fk bewegung:fest": -4,
    "fk bewegung:still": -2,
    "fk bewegung:schnell": 2,
    "fk bewegung:sehr-schnell": 4,
    "fk bewegung:schnell konfusion:2h,1s": 8,
    "fk deckung:halb": 2,
    "fk deckung:dreiviertel": 4,
    "fk wetter:dunst wind:böig": 6,
    "fk wetter:nebel wind:stark": 12,
    "fk steil:hinab": 2,
    "fk steil:hinauf": 4,
    "fk steil:hinauf geworfen": 8,
    "fk zweiter": 4,
    "fk zweiter geworfen": 2,
    "fk schnellschuss": 2,
    "fk schnellschuss scharfschütze": 1,
    "fk schnellschuss meisterschütze": 0,
    "fk zielen:5": -2,
    "fk zielen:5 scharfschütze": -4,
    "fk zielen:8 ansage:3": 3,
    "fk entfernungssinn": -2,
    "fk kopf": 10,
    "fk bein": 8,
    "fk kopf scharfschütze": 7,
}


@pytest.mark.parametrize(("typed", "harder"), MELEE.items())
def test_on_attack_and_parry(play, typed, harder):
    rolled = (play(f"/{command} 20 {typed} wurf:19") for command in ("at", "pa"))
    assert tuple(20 - said["effective"] for said in rolled) == harder


@pytest.mark.parametrize(("command", "harder"), OTHERS.items())
def test_on_one_roll(play, command, harder):
    assert 20 - play(f"/{command} 20 wurf:19")["effective"] == harder


@pytest.mark.parametrize(
    ("abilities", "harder"),
    [("Finte", 9), ("Linkhand", 6), ("Beidhändiger-Kampf-I", 3), ("Beidhändiger-Kampf-II", 0)],
)
def test_the_wrong_hand(play, abilities, harder):
    play(f"/char new dsa A waffe:Säbel zweitwaffe:Dolch sf:{abilities}")
    assert 20 - play("/at 20 zusatz wurf:19")["effective"] == harder


def test_blind_fighting_caps_the_penalty_in_melee_only(play):
    play("/char new dsa A blindkampf")
    rolled = [play(f"/{name} 20 dunkel:16 wurf:19")["effective"] for name in ("at", "pa", "fk")]
    assert rolled == [18, 18, 4]


def test_the_scene_counts_for_every_roll_and_shows_in_the_status(play, duel):
    duel("waffe:Säbel")
    play("/fight set beengt wasser:hüfte dunkel:4")
    assert play("/at wurf:19")["effective"] == 8
    assert play("/at beengt:aus wasser:aus dunkel:0 wurf:19")["effective"] == 14
    assert "Dunkelheit 4 · beengt · hüfttiefes Wasser" in play("/fight status").text


@pytest.mark.parametrize(("ini", "parry"), [(20, 12), (21, 13), (31, 14), (41, 15), (60, 15)])
def test_a_high_initiative_helps_the_parry(play, duel, ini, parry):
    duel()
    assert play(f"/fight set Alrik ini:{ini}", "/pa wurf:19")["effective"] == parry
