"""Which weapons fire, what stops them, and what a salvo costs and tells."""

import csv

import pytest

from tests.playtest import SHARED, needs_samples
from tests.rulesets.mechwarrior.hangar import FRAME, expect, next_round, play_script


@needs_samples
def test_every_weapon_fires_under_both_names(play):
    """A 12 on the cluster table lands every missile."""
    with (SHARED / "rules/tables/weapons.csv").open(encoding="utf-8") as file:
        weapons = list(csv.DictReader(file))
    for row in weapons:
        missiles = int(row["cluster_size"]) if "RM" in row["name_en"] else 1
        clan = "" if row["tech"] == "IS" else "clan"
        for name in {row["name_de"], row["name_en"]}:
            said = play(f"/mech fire {name} {clan} mw:10 wurf:6,5,6,6")
            expect(said, f"damage={int(row['dmg_short']) * missiles} heat={row['heat']}")


def test_salvos_as_players_spell_them(play):
    play_script(
        play,
        """
        /mech fire 2 m-laser | heat=6
        /mech fire m-laser x3 und lsr 20 | heat=15
        /mech fire lsr 5, 2 ksr 2 | heat=6
        /mech fire ppk überladung mindestwurf:12 entfernung:5 wurf:6,6,4,4 | heat=18 distance=5
        /mech fire ppk zone:rechter-arm | modifier=9
        /mech fire ppk mw 12 wurf:5,6 | outcome=miss
        /mech fire ppk mw | refused Doppelpunkt
        /mech fire lsr | refused mehrere Waffen
        /mech fire ppq | refused Meintest du
        /mech fire 31x mg | refused Mehr als 30
        /mech fire 2x | refused Welche Waffe
        /mech melee treten links tons:50 mw:12 wurf:6,6 | damage=10
        /mech melee rammen 5 tons:50 mw:9 wurf:6,6 | damage=25
        """,
    )


def test_options_that_make_no_sense_are_refused(play):
    play_script(
        play,
        """
        /mech fire mg überladen | refused nur mit PPKs
        /mech fire ppk umgangen:1 | refused nur zusammen
        /mech fire ppk striking strafing | refused Entweder
        /mech fire ppk ohne-inhibitor | refused Entfernung
        /mech fire ppk teil:hand | refused Zone
        /mech fire uac5 schüsse:3 | refused höchstens 2
        /mech fire mg ziel:X,Y,Z | refused zwei Ziele
        /mech melee tritt beide tons:50 | refused einem Bein
        /mech melee tritt schonen tons:50 | refused passt nicht
        /mech melee tritt | refused Tonnage
        /mech melee rammen tons:50 | refused Anlauf
        /mech bomb | refused Höhe
        /mech infantry | refused Wie viele
        """,
    )


def test_a_salvo_sums_up_all_its_weapons_once(duel):
    duel("/fight set A weapons.ct:srm2,2xmlaser")
    dice = "6,6,6,6,3,4,2,2,6,6,3,4,6,6,4,4"
    said = duel(f"/mech fire srm2 2x mlaser ziel:B mw:10 wurf:{dice}")
    assert said["locations"] == {"ct": 7, "ra": 2, "lt": 5}
    assert said.text.count("Schaden an Torso Mitte 7, Torso links 5, Arm rechts 2") == 1
    headline = duel("/mech fire ppk wurf:6,6,5,5").text.splitlines()[0]
    assert headline == "A: Treffer · PPK auf B, 10 Schaden"


def test_the_menu_offers_what_is_ready(duel):
    duel("/fight set A weapons.ct:2xmlaser group.main:ppc,gauss", "/mech fire ak10 ziel:B mw:40")
    expect(duel(duel("/mech fire").button("Feuern", "Hitze 0: 2×")), "heat=6")
    expect(duel(duel("/mech fire").button("Feuern", "Hitze 10: ")), "heat=11")
    assert "Keine Waffe" in duel("/mech fire als:A").text
    assert "Keine Waffe" in duel.refused("/mech fire alle als:A")
    assert any("main" in str(each) for each in duel.suggest("/mech fire als:A ma"))


def test_what_stops_a_weapon(duel):
    play_script(
        duel,
        """
        /fight set A weapons.ct:uac5 crit.la.lower-arm:1 crit.ra.shoulder:1
        /mech fire ppk ziel:B mw:40 | modifier=4
        /mech fire ak10 | modifier=1
        /mech fire 2x ppk | refused so oft
        /mech reload ak10 schuss:0
        /mech fire ak10 | refused Munition
        /mech fire uac5 schüsse:2 wurf:1,1 | outcome=fumble heat=2
        /mech fire uac5 | refused Ladehemmung
        /mech melee schlag rechts | refused Nicht mehr zu gebrauchen
        /fight set A crit.sensors:2
        /mech fire gauss | refused Sensoren
        /fight set B bewusstlos:an
        /mech fire ppk als:B | refused bewusstlos
        """,
    )


def test_only_the_weapon_that_has_to_wait_is_bypassed(duel):
    duel("/mech toggle ppk verzögerung:1", "/mech fire ppk ziel:B mw:40")
    next_round(duel)
    expect(duel("/mech fire ppk ak10 umgehen als:A mw:40"), "heat=23 ammunition_check=none")


def test_bad_luck_strikes_the_shooters_own_sheet(duel):
    play_script(
        duel,
        """
        /mech toggle ppk feldinhibitor aus | switched_off=true MW-42
        /mech fire ppk distanz:1 mw:40 glück:10 wurf:5,5,7,8,1,1 | dispersion_check=failure
        /fight status A | structure.ra=0 structure.rt=10 armor.rt=10
        /mech toggle ppk überladen als:B | overloaded=true
        /mech fire ppk als:B mw:40 wurf:5,5,4,4 | heat=18 exploded=false
        /fight status B | working_weapons=2
        /mech toggle ak10 als:B | refused keinen solchen Schalter
        /mech toggle gauss aus als:B | switched_off=true
        /mech reload ak10 schuss:2 als:B
        /mech fire ak10 als:B umgehen mw:40 glück:10 wurf:5,5,9,9,2,3,1,1 | explosion=10
        /fight status B | structure.lt=2
        """,
    )


def test_two_targets_each_have_their_own_number(duel):
    duel(f"/fight add C {FRAME} ini:1")
    said = duel("/mech fire ak10 ziel:B,C mw:10 mw2:12 wurf:6,6,6,6,3,4")
    assert said["outcomes"] == ["hit", "miss"]
    expect(duel("/fight status B"), "armor.ct=15")
    expect(duel("/fight status A"), "shots.ISAC10=9 heat=3")


def test_a_charge_hurts_both_and_a_push_shakes_the_target(duel):
    play_script(
        duel,
        """
        /mech move laufen 2
        /mech melee rammen ziel:B mw:10 wurf:6,7,3,4,3,4,3,4 | damage=10 own_damage=5
        /fight status A | armor.ct=15 heat=2
        /mech melee stoßen als:B ziel:A mw:10 wurf:6,7 | outcome=hit damage=0
        /mech melee dfa als:B mw:40 | fall_damage=5
        /mech melee tritt als:B | refused Liegt am Boden
        """,
    )


def test_the_forecast_of_a_salvo_covers_every_weapon(play):
    """Ten or more comes up 64 times in 100 on 2d10."""
    play("/gm rule MW-32 off", "/gm rule MW-33 off", "/gm rule MW-34 off")
    said = play("/odds mech fire 2x m-laser ksr2 mw:10")
    assert said["p"]["hit"] == pytest.approx(0.64)
    assert "2× Mittelschwerer Laser: Trefferchance 64,0" in said.text and "KSR 2: " in said.text
    # Both missiles strike on 15 of 36 throws: 0.64 × (10 + 2 × 51/36).
    assert "1,9 von 3" in said.text and "8,2 Schaden" in said.text
