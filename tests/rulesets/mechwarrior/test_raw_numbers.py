"""Each clause with raw numbers. The expected values are worked out from the house rules."""

import pytest

from tests.rulesets.mechwarrior.hangar import play_script

CLAUSES = {
    "checks": """
        /mw check skill:3 mw:12 wurf:10,4,7 | total=24 margin=12 MW-01
        /mw check skill:3 mw:12 stop wurf:10,4 | total=17
        /mw check skill:3 mw:10 specialised wurf:3,3 | total=10 MW-03
        /mw check skill:30 mw:5 wurf:1,1 | outcome=fumble
        /mw check skill:3 no-sensors wurf:4,4 | outcome=open total=11 MW-04
        /mw skill kampfsport 3 spezial:Tritte | general=2 specialised=4 specials=3
        /mw skill kampfsport 0 spezial:Tritte | general=-1 specialised=1 specials=0
        /mw skill kampfsport 6 steigern | specials=5 MW-06
    """,
    "damage to people": """
        /mw damage 3w6 wurf:6,2,3,6,1 | damage=18 wound=minor MW-02
        /mw damage 17 ko | fatigue=3 modifier=1 MW-12
        /mw damage 22 ko nahkampf ko-mw:10 wurf:4,4 | modifier=-2 knockout_check=success MW-13
        /mw damage 22 ko ko-mw:10 wurf:5,6 | knockout_check=failure unconscious=true
        /mw damage 60 ko | unconscious=true
        /mw damage 3w6 rüstung:1 stufen:1 wurf:5,5 | damage=10 wound=fatigue_only
        /mw damage 2w6 rüstung:2 ko | fatigue=0
        /mw rest +7 abschütteln:9 | fatigue=2 lasting=2 MW-11
        /mw damage 2w8 | refused 3W6
    """,
    "melee on foot": """
        /mw melee 5 mw:9 gegen-mw:10 gegenhalten wurf:6,7,5,6 | outcome=both MW-05 MW-07
        /mw melee 5 mw:9 gegen-mw:10 wurf:6,7,5,6 | outcome=hit margin=4 their_margin=1
        /mw melee 2w6 backfist mw:9 gegen-mw:9 wurf:6,7,2,3,4,4,4 | knockout_modifier=2 MW-08
        /mw melee 2w6 cobra mw:9 gegen-mw:11 wurf:6,7,4,5,1,2,3,4 | their_margin=0 damage=10 MW-09
        /mw melee 2w6 cobra eröffnung mw:9 gegen-mw:11 wurf:6,7,4,5 | their_margin=-2
    """,
    "between adventures": """
        /mw edge monate:5 xp:40 pech | gained=5 MW-10
        /mw command taktik:5 führen:3 | tactics=3 MW-14
        /mw admin 50000 mw:10 wurf:3,4 | cost=53000 MW-15
        /mw lie skill:3 mw:9 dreist:4 wurf:4,5 | outcome=failure margin=-1 MW-16
        /mw lie mw:9 gegen-mw:10 wurf:5,5,7,6 | outcome=success their_margin=1 MW-17
        /mw lie mw:9 gegen-mw:10 verhör wissen:1 wurf:5,5,7,6 | outcome=failure margin=2 MW-18
        /mw poison dauer:12h alle:10min verfügbarkeit:C/C/D | multiplier=5 availability=c/d/d MW-19
        /mw xp 45 sl | xp=22 MW-20
    """,
    "personal weapons": """
        /mw range 4/12/30/50 | limits=[3,5,9,16,23,30,34,38,42,46,50] MW-21
        /mw range 5/20/45/100 26 | limits=[4,6,15,25,35,45,56,67,78,89,100] modifier=4
        /mw range thompson 51 | refused 50 m
        /mw attack degen skill:2 mw:13 wurf:4,5,3 | total=13 damage=3 MW-22
        /mw attack thompson meter:10 salve:5 mw:20 wurf:2,3 | modifier=5 shots=10 MW-23
    """,
    "piloting": """
        /mech pilot gyro aktivatoren:1 | modifier=6 outcome=open MW-29a
        /mech pilot vierbeiner wasser:2 stilllegung komplex | modifier=-5 MW-29c
        /mech pilot gebäude:mittel felder:5 | modifier=4 MW-29b
        /mech pilot rutschen felder:9 | modifier=3 MW-29d
        /mech pilot mw:17 skill:5 wurf:5,5 | outcome=kneels MW-29e
        /mech pilot mw:8 skill:5 wurf:1,1 | outcome=falls
        /mech pilot bein mw:10 wurf:1,2,2,3,4,4 | modifier=7 pilot_damage=21 wound=minor MW-52b
        /mech pilot gyro2 mw:1 wurf:1,7,7,3,4,4 | outcome=falls modifier=9 pilot_damage=7 MW-52a
        /mech pilot unvorsichtig:2 mw:10 antrieb:rad wurf:5,5,3,3 | motive=moderate MW-26
        /mech pilot rückwärts:ab tons:55 mw:19 wurf:2,3 | fall_damage=12 MW-27
        /mech pilot wasser:1 tons:55 mw:19 wurf:2,3 | fall_damage=3
    """,
    "movement": """
        /mech crawl 3 mw:10 wurf:5,5,2,3 | outcome=failure hexes=2 cost=6 MW-25
        /mech climb 2 arme:1 mw:7 tons:50 wurf:5,5,4,5 | levels=1 cost=6 fall_damage=10 MW-28a
        /mech drop 2 mw:10 wurf:7,8,6,6 | leg_damage=2 outcome=stands cost=4 MW-28b
        /mech move springen 7 bp:4 | hexes=4 hexes_left=3 heat=4 MW-28c
        /mech move springen 9 bp:4 | refused 8 Felder
        /mech move springen 3 bp:3 skill:6 | skill=5 MW-30
    """,
    "shots": """
        /mech fire ppk mw:12 abgeschirmt:mech wurf:6,6 | outcome=shield damage=10 MW-24
        /mech fire ppk mw:12 abgeschirmt:mech abschirmend wurf:7,7 | outcome=miss modifier=6
        /mech fire ppk zone:ra teil:waffe | modifier=12 MW-31
        /mech fire m-laser mw:12 wurf:6,6 | damage=3 MW-32
        /mech fire blitz-ksr6 mw:12 wurf:6,6 | damage=6 heat=4
        /mech fire blitz-ksr6 mw:12 wurf:2,3 | damage=0 heat=0
        /mech fire LRM 20 mw:5 wurf:6,6,3,4 | damage=16 MW-33
        /mech fire er-ppk clan mw:2 wurf:6,6 | damage=16 MW-34
        /mech fire 2x medium laser, LB 10-X AC mw:10 wurf:6,6,2,3,6,6 | damage=15 heat=8
        /mech fire uac5 schüsse:2 mw:10 wurf:6,6,4,4 | damage=10 heat=2
        /mech fire snppc distanz:20 mw:10 wurf:6,6 | damage=8
        /mech fire ppk distanz:37 | refused 36 Felder
        /mech fire s-laser | refused Schwerer Laser
        /mech fire sl | refused Schwerer Laser
        /mech fire ll | refused Schwerer Laser
        /mech fire ppk cluster | refused cluster
        /mech crit 10 wurf:4,4 | criticals=0 MW-35
    """,
    "pushing a weapon": """
        /mech fire ppk umgehen umgangen:2 glück:10 wurf:2,3,4,4 | heat=20 weapon_check=success MW-36
        /mech fire ppk umgehen umgangen:2 glück:10 wurf:2,3,4,3 | weapon_check=failure
        /mech fire ak10 umgehen munition:6 glück:10 wurf:2,3,9,9,4,5 | explosion=60 MW-37
        /mech fire uac5 dauerfeuer:2 mw:0 wurf:2,2 | outcome=fumble modifier=2 MW-38
        /mech fire ak5 teilen mw:10 wurf:6,6,6,6 | damage=4 heat=1 modifier=1 MW-39
        /mech fire lbx10 cluster teilen mw:10 wurf:6,6,6,6,3,4,3,4 | damage=9
        /mech fire ppk teilen | refused MW-39
        /mech fire ppk ohne-inhibitor distanz:3 glück:9 wurf:2,3,5,5 | dispersion_check=success
        /mech fire ppk ohne-inhibitor distanz:3 glück:10 wurf:2,3,5,5 | dispersion_check=failure
        /mech fire ppk ohne-inhibitor meter:200 glück:12 wurf:2,3,2,3 | dispersion_check=success
        /mech fire lppk ohne-inhibitor distanz:1 | MW-42
        /mech fire er-ppk ohne-inhibitor distanz:3 | refused ohne-inhibitor
        /mech fire ppk overload umgehen wurf:7,5,4,5 | heat=29 damage=19 MW-43
        /mech fire ppk overload wurf:7,5,2,3,3,4,2,5 | explosion=15 wound=grazing MW-44
    """,
    "physical attacks and blasts": """
        /mech melee tritt tons:70 mw:12 skill:9 wurf:6,6 | margin=11 damage=16 MW-45 MW-48
        /mech melee schlag mit:beiden tons:55 mw:10 wurf:6,6,5,5 | damage=9 MW-46
        /mech melee dfa tons:55 mw:0 wurf:6,6 | damage=19 own_damage=11
        /mech melee dfa tons:55 mw:0 schonen wurf:6,6 | damage=17 own_damage=9
        /mech melee rammen tons:55 felder:3 zieltonnen:75 mw:9 wurf:6,6 | damage=17 own_damage=8
        /mech blast munition:90 | damage=[90,67,45,22] MW-49
        /mech blast reaktor:300 | damage=[60,30,20,15,10,7] MW-50
        /mech destruct skill:2 reaktor:300 wurf:4,4 | exploded=true MW-51
        /mech heat 36 ohne-lebenserhaltung wurf:4,4,4,4 | fatigue=3 knockout_modifier=-3 MW-53
        /mech heat 25 | pilot_damage=none
    """,
    "fighters and infantry": """
        /mech air ausweichen schub:6 manöver | thrust=4 actions=3 MW-55
        /mech threshold 10 panzerung:43 spanne:11 wurf:3,4,3,4 | threshold=5 rolls=2 MW-56
        /mech threshold 5 panzerung:43 | rolls=0
        /mech threshold 6 panzerung:43 zone:bug wurf:4,4,2,3,3,4 | system=control MW-57
        /mech threshold 6 panzerung:43 zone:heck | refused MW-57
        /mech threshold 6 panzerung:9 seite:links wurf:4,4,2,3,5,5,5,5 | wound=minor MW-58
        /mech fire ppk strafing | modifier=6 MW-59
        /mech bomb höhe:3 wurf:7,7 | margin=1 MW-60
        /mech fire ppk distanz:5 höhe:3 flak | distance=17 modifier=-3 MW-61
        /mech fire ppk distanz:5 höhe:3 gegenfeuer | distance=12
        /mech fire ppk infanterie wurf:4,5 | margin=1 damage=1 MW-62
        /mech fire lsr20 locker wurf:5,6 | margin=1 damage=4 MW-63
        /mech fire ppk deckung:graben | modifier=8 MW-64
        /mech fire flammer deckung:freifeld wurf:5,5,3,4 | damage=14 MW-40
        /mech infantry 21 gewehr mw:13 wurf:6,6,3,4 | margin=1 damage=7 MW-65
    """,
}


@pytest.mark.parametrize("topic", CLAUSES)
def test_clauses(play, topic):
    play_script(play, CLAUSES[topic])


def test_an_open_shot_is_settled_on_the_same_dice(play):
    said = play("/mech fire ppk overload wurf:7,5,4,5")
    settled = play(said.button("Mindestwurf", "12"))
    assert (settled["outcome"], settled["damage"], settled["heat"]) == ("glancing", 10, 19)
    assert play("/fix mw:13")["outcome"] == "miss"


def test_an_open_luck_check_is_settled_on_the_same_dice(play):
    said = play("/mech fire ppk umgehen mw:10 wurf:7,5,2,3")
    assert said["weapon_check"] == "open"
    assert play(said.button("Glück", "10"))["weapon_check"] == "failure"
