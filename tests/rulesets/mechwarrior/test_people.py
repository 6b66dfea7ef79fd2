"""People on foot and between adventures, with their sheets."""

from tests.rulesets.mechwarrior.hangar import FRAME, expect, play_script


def test_a_defender_names_a_move_before_the_dice_fall(play):
    play("/fight start mech", "/fight add Thug person")
    play("/fight join Pia skill.martial-arts:2", by="pia")
    said = play("/mw melee 12 mw:9 als:Thug ziel:Pia")
    assert not said.dice
    answer = play("/mw defend 16 gegenhalten mw:10 wurf:5,5,4,4", by="pia")
    expect(answer, "outcome=both")
    assert play("/fight status Thug")["wounds"] == {"minor": 1}


def test_the_gm_awards_xp_to_everyone_and_takes_half(play):
    play("/char new mech Nat", f"/char new mech Hammer {FRAME}", "/mech seat Nat", by="pia")
    play.refused("/mw xp 45 alle", by="pia")
    play("/char new mech Own", "/mw xp 45 alle")
    assert play("/char show Nat", by="pia")["xp"] == 45
    assert play("/char show")["xp"] == 22


def test_edge_skills_and_personal_weapons_are_kept(play):
    play_script(
        play,
        """
        /char new mech Nat edge:1/4 xp:25 skill.smg:3
        /mw edge ausgeben:2 | refused Edge
        /mw edge monate:3 xp:20 | edge=3
        /mw edge xp:20 | refused XP
        /mw edge monate:1 | edge=4
        /mw check smgg | refused Meintest du
        /mw check smg spezialisiert | refused Spezialisierung
        /mw skill mp spezial:Thompson | general=2 specialised=4
        /mw attack thompson 10m salve:5 spezialisiert mw:30 wurf:5,5 | total=14 shots=10
        /mw attack thompson salve:6 | refused höchstens 5
        /mw attack thompson nachladen
        /mw attack thompson mw:5 rüstung:4 wurf:5,5 | shots=14 damage=none
        /mw admin 50.000 mw:10 wurf:7,7 | cost=46000
        /mw poison dauer:"12 Stunden" alle:"10 Minuten" | multiplier=5
        """,
    )


def test_a_lie_takes_its_numbers_from_both_sheets(play):
    play_script(
        play,
        """
        /fight start mech
        /fight add Liar person cha:6 wil:4 skill.acting:3 ini:9
        /fight add Guard person cha:4 int:5 skill.perception:2 ini:1
        /mw lie als:Liar ziel:Guard wurf:4,4,6,6 | outcome=success margin=2 their_margin=2
        /mw lie als:Liar ziel:Guard wurf:4,4,6,7 | outcome=failure
        /mw lie als:Guard ziel:Liar mw:5 verhör wurf:4,4,6,7 | outcome=open
        """,
    )


def test_orders_and_blows_that_lack_something(play):
    play_script(
        play,
        """
        /mw command | refused taktik:
        /mw melee backfist eröffnung | refused Cobra
        /mw melee 2w6 wurf:5,5,4,4 | outcome=open
        /odds mw melee 2w6 | refused
        /mw damage 3w6 nahkampf | refused nur zusammen
        /mw damage 12 rüstung:1 | refused
        /mw rest | refused
        /mw range degen 3 | refused
        /mw range 4/12/30 | refused
        /mw poison dauer:4h verfügbarkeit:C | refused
        /mw xp 80 alle | refused
        /fight start mech
        /mw defend | refused
        """,
    )


def test_a_full_track_knocks_out_and_rest_wakes(play):
    play_script(
        play,
        """
        /char new mech Nat maxfatigue:7
        /mw rest +9 | fatigue=7 lasting=2 unconscious=true
        /mw rest 1 | fatigue=1 lasting=1
        /char show | unconscious=false
        """,
    )


def test_spending_edge_tells_nothing_of_regaining_it(play):
    said = play("/char new mech Kim edge:3", "/mw edge ausgeben:1")
    assert said["edge"] == 2 and "XP" not in said.text and "MW-10" in said.rules
