"""Sheets between fights: what a fight writes back, pilots, repairs and the status line."""

import pytest

from tests.rulesets.mechwarrior.hangar import FRAME, GUNS, expect, play_script


def test_a_sheet_rebuilt_during_the_fight_keeps_its_build_and_takes_the_damage(play):
    play("/fight start mech")
    play(f"/char new mech H {FRAME} {GUNS} gunnery:3", "/fight join", by="pia")
    play("/mech fire ak10 mw:40", "/mw skill taktik 2", by="pia")
    play("/fight hit H 6 zone:ct", "/fight hit H 18 zone:ra", "/fight set H crit.gyro:1")
    refit = "/char set armor.ct:30 weapons.lt:mlaser gunnery:5 als:H"
    play(refit, by="pia", channel="other")
    play("/fight end")
    said = play("/char show H", by="pia")
    expect(said, "armor.ct=24 structure.ra=0 crit.gyro=1 shots.ISAC10=9 gunnery=5 tactics=2")
    expect(said, "weapon_count=4 working_weapons=3")


def test_a_pilot_who_climbs_out_takes_the_wounds_along(play):
    play_script(
        play,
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


def test_typed_sheets_repairs_and_reloads(play):
    play_script(
        play,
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
    assert "RA zerstört · ohne Panzerung: LT" in duel("/fight status").text
    seen = duel("/fight status", by="pia").text
    assert "RA zerstört" in seen and "LT" not in seen


@pytest.mark.parametrize(
    ("unit", "zone", "wanted"),
    [
        ("armor.nose:20 si:6", "bug", "armor.nose=20 si=2"),
        ("fahrzeug armor.front:20 si:6", "vorn", "armor.front=20 si=2"),
        ("fahrzeug armor.front:20 tons:60", "vorn", "armor.front=20 structure.front=2"),
    ],
)
def test_internal_damage_passes_the_armour_of_every_kind(duel, unit, zone, wanted):
    duel(f"/fight add C {unit} ini:1", f"/fight hit C 4 intern zone:{zone} wurf:1,1")
    expect(duel("/fight status C"), wanted)


def test_healing_and_harm_by_hand_reach_every_kind(duel):
    play_script(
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


def test_a_seated_pilot_takes_the_wounds_home(play):
    play("/fight start mech")
    play("/char new mech Nat", f"/char new mech Hammer {FRAME} {GUNS}", "/mech seat Nat", by="pia")
    play("/char set gunnery:4 als:Nat", "/fight join", by="pia")
    assert play("/mech fire ak10 mw:40 wurf:5,5", by="pia")["total"] == 14
    play("/char set gunnery:6 als:Nat", by="pia")
    assert play("/mech fire ppk mw:40 wurf:5,5", by="pia")["total"] == 16
    play("/fight hit Hammer 1 zone:kopf wurf:4,4,4,5", "/fight end")
    expect(play("/char show Nat", by="pia"), "wounds.grazing=1 tons=0 gunnery=6")
    expect(play("/char show Hammer", by="pia"), "armor.hd=8 heat=0 shots.ISAC10=9")
    play("/mech reload", by="pia")
    expect(play("/char show", by="pia"), "shots.ISAC10=10")


@pytest.mark.parametrize("values", [FRAME + " " + GUNS, "armor.nose:9 si:4", "troopers:21"])
def test_the_sheet_is_drawn_and_survives_export(play, values):
    before = play(f"/char new mech X {values} gunnery:3").facts
    assert play("/mech sheet").files[0].data.startswith(b"\x89PNG")
    exported = play("/char export").files[0]
    play("/char delete X")
    assert play("/char import", file=(exported.name, exported.data)).facts == before
