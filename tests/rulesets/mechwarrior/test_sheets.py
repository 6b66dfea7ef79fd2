"""Sheets between fights: what a fight writes back, pilots, repairs and the status line."""

from tests.rulesets.mechwarrior.hangar import FRAME, GUNS, expect, play


def test_a_sheet_rebuilt_during_the_fight_keeps_its_build_and_takes_the_damage(table):
    table("/fight start mech")
    table(f"/char new mech H {FRAME} {GUNS} gunnery:3", "/fight join", by="pia")
    table("/mech fire ak10 mw:40", "/mw skill taktik 2", by="pia")
    table("/fight hit H 6 zone:ct", "/fight hit H 18 zone:ra", "/fight set H crit.gyro:1")
    refit = "/char set armor.ct:30 weapons.lt:mlaser gunnery:5 als:H"
    table(refit, by="pia", channel="other")
    table("/fight end")
    said = table("/char show H", by="pia")
    expect(said, "armor.ct=24 structure.ra=0 crit.gyro=1 shots.ISAC10=9 gunnery=5 tactics=2")
    expect(said, "weapon_count=4 working_weapons=3")


def test_a_pilot_who_climbs_out_takes_the_wounds_along(table):
    play(
        table,
        f"""
        /mech repair | refused Bogen
        /char new mech Nat gunnery:4
        /mech seat Nat | refused keine Einheit
        /char new mech H {FRAME} {GUNS}
        /mech seat | refused Wer soll
        /mech seat H | refused keine Person
        /mech seat Nat | pilot=nat
        /mw rest +2
        /mech seat
        /char show H | fatigue=0
        /char show Nat | fatigue=2
        """,
    )


def test_typed_sheets_repairs_and_reloads(table):
    play(
        table,
        f"""
        /char new mech X armor.ct:5 | refused Tonnage
        /char new mech X tons:50 rear.la:3 | refused Rückenpanzerung
        /char new mech X tons:50 ammo.lt:ppc | refused keine Munition
        /char new mech X tons:50 armor.nose:3 armor.ct:3 | refused gibt es hier nicht
        /char new mech X {FRAME} {GUNS} panzerung.kopf:4/9 | armor.hd=4
        /char set crit.gyro:5 | refused nur 4
        /char set tons:70 weapons.ra:keine | structure.ct=22 weapon_count=2
        /mech repair alles | points=5
        /mech reload schuss:3 | refused Welche Waffe
        /mech reload ak10 schuss:11 | refused nur 10
        /mech reload gauss | refused kein heiles
        /mech reload ak10 schuss:1
        /mech reload alle
        /char show | shots.ISAC10=10
        """,
    )


def test_the_status_names_bare_and_lost_locations(duel):
    duel("/fight hit B 10 zone:lt", "/fight hit B 18 zone:ra")
    assert "ohne Panzerung: LT · RA zerstört" in duel("/fight status").text
    seen = duel("/fight status", by="pia").text
    assert "RA zerstört" in seen and "LT" not in seen


def test_healing_and_harm_by_hand_reach_every_kind(duel):
    play(
        duel,
        """
        /fight hit B 12 zone:la wurf:1,1
        /fight heal B 3 zone:la
        /fight status B | structure.la=8 armor.la=1
        /fight hit B 5 pilot
        /fight status B | fatigue=1
        /fight heal B 1 pilot
        /fight status B | fatigue=0
        /fight add Squad troopers:7 ini:1
        /fight hit Squad 3
        /fight heal Squad 1
        /fight status Squad | troopers=5
        /mech blast munition:40 ziel:Squad distanz:1
        /fight status Squad | troopers=2
        /mech blast reaktor:100 ziel:B distanz:0 | destroyed=true
        /mech blast reaktor:100 ziel:A | refused gehören zusammen
        """,
    )


def test_edge_skills_and_personal_weapons_are_kept(table):
    play(
        table,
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


def test_a_players_typed_dice_never_go_to_a_hidden_unit(table):
    table("/fight start mech", f"/fight add Ghost {FRAME} hidden")
    table(f"/fight join Me {FRAME} engine:200 ini:5", by="pia")
    table("/map new", "/map place Me c3", "/map place Ghost c5")
    said = table("/mech destruct sofort wurf:6,6,3,4", by="pia")
    assert said.dice == [(10, 6), (10, 6)] and "Ghost" not in said.text
    assert "3, 4" in said.text.splitlines()[-1]  # Reported as unused, as if nobody were there.
