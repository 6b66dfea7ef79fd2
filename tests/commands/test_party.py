"""The party with no fight: what the server's GMs may do, and what a companion may."""

from pathlib import Path

import pytest
from msgspec import structs

from bot.combat.healing import only_heals
from bot.combat.rules import ChannelRules
from bot.combat.state import Track
from bot.rulesets.dsa.game import GAME
from bot.rulesets.dsa.state import Stats, Zone
from tests.store.scenes import SCENES

MARA = "/char new dsa Mara le:20/30 mu:12 ge:12 kk:12 ko:14 talent.Klettern:10/MU/GE/KK"


@pytest.fixture
def party(play):
    play(MARA, by="pia")
    play("/char new dsa Elf le:25 asp:30", by="tom")
    return play


def mara(play):
    return play("/char show Mara", by="pia")


def test_the_gm_opens_a_hero_and_rolls_for_it_in_secret(party):
    assert party("/char show Mara")["le"] == 20
    said = party("/probe Klettern als:Mara geheim wurf:5,5,15")
    assert said["points"] == 7 and "Mara" not in said.public and not said.pings
    assert "Mara" not in party.refused("/char show Mar", by="tom").split("\n")[0]


def test_the_gm_hurts_a_hero_whose_owner_is_told_and_undoes_it(party):
    assert party("/fight hit Mara 4").pings == ["pia"]
    assert mara(party)["le"] == 16
    party.refused("/undo", by="pia")
    party("/undo")
    assert mara(party)["le"] == 20
    said = party("/fight hit alle 2 geheim")
    assert said.pings == ["pia", "tom"] and "Bogen" in said.public and "18" not in said.public


def test_only_what_lasts_reaches_the_sheet(party):
    party("/fight hit Mara 8 wunden:1", "/fight hit Mara 13", "/fight heal Mara 20")
    said = mara(party)
    assert (said["le"], said["vigour"], said["haltung"]) == (19, "fit", "standing")
    assert said["wunden"] > 0


@pytest.mark.parametrize("game", SCENES)
def test_the_gm_hurts_and_heals_in_every_game(play, game):
    before = play(f"/char new {game} Kim {SCENES[game].values}", "/char show", by="pia").facts
    assert play("/fight hit Kim 15").pings == ["pia"]
    assert play("/char show Kim").text != play("/undo", "/char show Kim").text
    assert play("/char show Kim").facts == before
    assert play("/redo", "/fight heal Kim 15").pings == ["pia"]


def test_a_hero_heals_a_companion_but_reads_no_numbers(party):
    said = party("/fight heal Mara 3", by="tom")
    assert said.pings == ["pia"] and "23" not in said.text and "le" not in said.facts
    party("/fix 5", by="tom")
    assert mara(party)["le"] == 25
    party("/undo", by="tom")
    assert mara(party)["le"] == 20
    party("/redo", "/dsa zauber 13/13/13 10 ziel:Mara asp:2 heilung:2 wurf:3,3,3", by="tom")
    assert mara(party)["le"] == 27


def test_nobody_else_gains_a_right(party):
    for line in ("/fight hit Mara 1", "/fight effect Mara Fluch", "/probe Klettern als:Mara"):
        party.refused(line, by="tom")
    party.refused("/fight heal Mara 3", by="eva")
    party.refused("/fight heal Mara 3", by="tom", channel="other")
    party("/dsa zauber 13/13/13 10 ziel:Mara tp:7 wurf:3,3,3", by="tom")
    party("/fight start generic", by="tom")
    party.refused("/char show Mara", by="tom")
    assert mara(party)["le"] == 20


@pytest.mark.parametrize(
    ("change", "is_healing"),
    [
        ({"life": Track(25, 30), "wounds": {}}, True),
        ({"life": Track(19, 30)}, False),
        ({"life": Track(25, 31)}, False),
        ({"wounds": {Zone.HEAD: 1}}, False),
        ({"life": Track(25, 30), "mr": 3}, False),
    ],
)
def test_healing_is_told_from_any_other_change(change, is_healing):
    before = Stats(life=Track(20, 30), wounds={Zone.BODY: 1})
    rules = ChannelRules([], lambda name: None)
    assert only_heals(GAME, rules, before, structs.replace(before, **change)) is is_healing


def test_an_effect_counts_on_the_sheet_and_goes_into_the_next_fight(party):
    party("/fight effect Mara Segen probe:2", "/fight effect Mara Rausch probe:1 runden:1")
    check = "/probe Klettern wurf:5,5,5"
    assert party(check, by="pia")["effective"] == 13
    party("/fight start dsa")
    assert party("/fight join", check, by="pia")["effective"] == 13
    party("/fight end")
    assert party(check, by="pia")["effective"] == 12
    party("/fight effect Mara Segen weg")
    assert party(check, by="pia")["effective"] == 10


def test_an_only_hero_is_known_everywhere_and_joins_the_party_by_playing(party):
    party.refused("/char show Mara", channel="other")
    assert party("/probe Klettern wurf:5,5,5", by="pia", channel="other")["points"] == 10
    assert party("/char show Mara", channel="other")["le"] == 20
    party("/char use", by="pia", channel="other")
    party.refused("/probe Klettern", by="pia", channel="other")
    party("/char new dsa Zweite", by="pia")
    party.refused("/char show", by="pia", channel="third")


def test_one_message_gathers_a_requested_check(party):
    party("/char set mu:12 ge:12 kk:12 talent.Klettern:4/MU/GE/KK", by="tom")
    assert "Klettern" in party.refused("/probe alle Kletern +3")
    party.refused("/probe alle Klettern +3", by="tom")
    asked = party("/probe alle Klettern +3")
    assert asked.pings == ["pia", "tom"]
    first = party(asked.button("Würfeln"), by="pia")
    assert first.amends and first["effective"] == 7
    assert "schon" in party.refused(first.button("Würfeln"), by="pia")
    assert "schon" in party.refused("/party roll als:Mara")
    party.refused(first.button("Würfeln"), by="eva")
    party.restart()
    rows = party("/party roll wurf:5,5,14", by="tom").response.public.brief.split("\n")
    assert len(rows) == 3 and "Mara" in rows[1] and rows[2] == "❌ Elf · Klettern: Misslungen"


def test_a_blind_check_is_for_the_gm_alone(party):
    said = party(party("/party check Klettern blind").button("Würfeln"), by="pia")
    assert (said.text, said.dice, said.facts) == ("Mara hat gewürfelt", [], {})
    assert said.response.public.brief.endswith("\n▸ Mara hat gewürfelt")
    assert "3W20" not in party(said.button("Details"), by="pia").text
    assert "3W20" in party(said.button("Details")).text
    party.refused("/fix +1", by="pia")


def test_a_game_without_a_check_asks_for_dice(play):
    play("/char new generic Kim", by="pia")
    play.refused("/party check 1w20+")
    play("/party check 1w20+2")
    said = play("/party roll wurf:9", by="pia")
    assert said["total"] == 11 and said.public.startswith("Kim: ")


def test_a_sheet_is_browsed_and_rolled_from(party):
    talents = " ".join(f"talent.T{n:02}:{n}/MU/GE/KK" for n in range(30))
    party(f"/char set {talents} waffe:Schwert at:14", by="pia")
    last = party(mara(party).button("Blättern", "T24"), by="pia")
    assert last.replaces_pressed and (last["page"], last["pages"]) == (4, 4)
    assert party(last.button("Würfeln", "T29"), by="pia")["effective"] == 29
    weapons = party(party("/party show").button("öffnen", "Mara"), "/char show Mara seite:waffen")
    rolled = party(weapons.button("Geheim würfeln", "Schwert"))
    assert rolled["effective"] == 14 and "Mara" not in rolled.public
    assert "4" in party.refused("/char show seite:9", by="pia")


def test_experience_money_and_notes_are_kept(party):
    party("/party book ap:50 dukaten:2")
    said = party("/party book ap:-30 silber:-3 kreuzer:-1", by="pia")
    assert [said[each]["Mara"] for each in ("experience", "unspent", "money")] == [50, 20, 1699]
    assert "2 Dukaten" in party.refused("/party book dukaten:-3", by="tom")
    party.refused("/party book Mara ap:5", by="tom")
    party("/char note weg damit", "/char note Wirt: ist blind", "/char note weg:1", by="pia")
    file = party("/char export", by="pia").files[0]
    party("/char import", by="eva", file=(file.name, file.data))
    page = party("/char show seite:notizen", by="eva").text
    assert "1 Dukaten, 6 Silber, 9 Heller, 9 Kreuzer" in page and "1 Wirt: ist blind" in page


def test_an_import_brings_experience_and_money_and_a_second_one_loses_nothing(play):
    hero = (Path(__file__).parents[1] / "faults/samples/made_up.xml").read_text("utf-8")

    def imported(earned, unspent):
        more = (
            f'<basis><abenteuerpunkte value="{earned}"/><freieabenteuerpunkte value="{unspent}"/>'
            '</basis><geldboerse><muenze anzahl="2" name="Dukat" waehrung="Mittelreich"/>'
            '<muenze anzahl="5" name="Dublone" waehrung="Al\'Anfa"/></geldboerse></held>'
        )
        said = play("/char import Kim", file=("kim.xml", hero.replace("</held>", more).encode()))
        assert "5 Dublone" in said.text
        return play("/char show seite:notizen").text.split("\n")[1:]

    assert imported(1200, 40) == ["1200 AP, davon 40 frei", "2 Dukaten"]
    play("/party book ap:100 dukaten:1", "/char note Eid")
    assert imported(1200, 40) == ["1300 AP, davon 140 frei", "3 Dukaten", "1 Eid"]
    assert imported(1300, 5) == ["1300 AP, davon 5 frei", "3 Dukaten", "1 Eid"]


def test_spells_and_liturgies_are_cast_from_their_page(party):
    party("/char set ch:12 in:12 kap:20 talent.Liturgiekenntnis:8/MU/IN/CH", by="pia")
    party("/char set zauber.Funke:5/MU/GE/KK", "/dsa zauberbuch Schildsegen grad:2", by="pia")
    page = party("/char show seite:zauber", by="pia")
    assert party(page.button("Würfeln", "Funke"), by="pia")["effective"] == 5
    assert party(page.button("Würfeln", "Schildsegen"), by="pia")["effective"] == 8 - 2


def test_pathfinder_and_halo_sheets_are_rolled_from_too(play):
    sheet = play("/char new pf Kim reflex:3 waffe.Axt:+7,1d8 fertigkeit.Klettern:5", "/char show")
    skills = play(sheet.button("Blättern", "Fertigkeiten"))
    for page, entry, bonus in ((sheet, "Reflex", 3), (sheet, "Axt", 7), (skills, "Klettern", 5)):
        said = play(page.button("Würfeln", entry))
        assert said["total"] == said.dice[0][1] + bonus
    soldier = play("/char new halo Tex soldier", "/char show")
    assert "Hacken" in play(soldier.button("Würfeln", "Hacken")).text


def test_an_effect_on_the_sheet_outlives_a_fight_elsewhere(party):
    away, check = {"channel": "other"}, "/probe Klettern wurf:5,5,5"
    party("/fight effect Mara Fluch probe:-4")
    party("/fight start dsa", **away)
    party("/fight join", by="pia", **away)
    party("/fight effect Mara Segen probe:2", "/fight effect Mara Fluch weg")
    party("/fight next", **away)
    assert party(check, by="pia", **away)["effective"] == 12
    party("/fight effect Mara Rausch probe:1 runden:3")
    party("/fight end", **away)
    assert party(check, by="pia")["effective"] == 13


def test_in_a_pause_the_heroes_are_hurt_healed_and_enchanted_once(party):
    party("/char new dsa Ork le:30", "/fight start dsa", "/fight add Ork")
    party("/fight join", by="pia")
    party("/fight hit Mara 2", "/fight pause")
    assert party("/fight hit Mara 4").pings == ["pia"]
    party("/fight effect Mara Segen probe:2")
    party("/fight heal Mara 1", by="tom")
    party.refused("/fight hit Mara 1", by="tom")
    assert "pausiert" in party.refused("/fight hit Ork 3")
    assert party("/fight resume", "/fight status Mara")["le"] == 15
    assert party("/probe Klettern wurf:5,5,5", by="pia")["effective"] == 12
    party("/fight end")
    assert mara(party)["le"] == 15 and "Segen" in mara(party).text


def test_in_a_pause_an_opponents_name_never_means_the_gms_sheet(play):
    play("/char new dsa Ork le:30", "/fight start dsa", "/fight add Ork", "/fight pause")
    assert "pausiert" in play.refused("/fight hit Ork 3")


def test_the_channels_game_goes_before_the_gms_opponent_for_the_table(play):
    play("/game use dnd5", "/char new mech Locust tons:20")
    assert "Locust" not in play("/party long rest").text
    play("/char new dnd5 Mara hp:3/20", by="pia")
    asked = play(play.send("/party rasten").button("Lange Rast"))
    play(asked.button("Würfeln"), by="pia")
    assert play("/char show", by="pia")["hp"] == 20
    assert "D&D" in play("/help stealth").text
    assert play("/do attack +5 dice:4")["total"] == 4 + 5
