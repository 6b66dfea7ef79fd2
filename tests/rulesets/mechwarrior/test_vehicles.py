"""Vehicles, fighters and platoons from made-up `.blk` files, and hits on vehicles."""

import pytest

from tests.playtest import SHARED, needs_samples
from tests.rulesets.mechwarrior.hangar import expect, next_round, play_script

TANK = {
    "UnitType": "Tank",
    "Name": "Dachs",
    "Model": "(Standard)",
    "type": "IS Level 2",
    "motion_type": "Tracked",
    "cruiseMP": "4",
    "engine_type": "0",
    "armor": "30|21|22|13|25",
    "Body Equipment": "IS Ammo SRM-2",
    "Front Equipment": "Medium Laser",
    "Turret Equipment": "PPC|SRM 2:OMNI",
    "history": "<p>|It digs.|</p>",
    "tonnage": "45.0",
}
HELICOPTER = {**TANK, "UnitType": "VTOL", "motion_type": "VTOL", "Turret Equipment": ""}
FIGHTER = {
    "UnitType": "Aero",
    "Name": "Dachs",
    "SafeThrust": "5",
    "heatsinks": "12",
    "sink_type": "1",
    "armor": "50|31|32|20",
    "Nose Equipment": "ISERPPC|ISERPPC",
    "Left Wing Equipment": "(R) Medium Laser",
    "tonnage": "75",
}
PLATOON = {
    "UnitType": "Infantry",
    "Name": "Dachs",
    "motion_type": "Jump",
    "squad_size": "7",
    "squadn": "3",
    "secondn": "2",
    "Primary": "Auto-Rifle",
    "Secondary": "InfantryHeavySRM",
}


def blk(blocks):
    return "".join(f"<{k}>\n{v.replace('|', chr(10))}\n</{k}>\n\n" for k, v in blocks.items())


def load(play, blocks):
    return play("/char import", file=("unit.blk", blk(blocks).encode()))


def field(play, blocks=TANK):
    load(play, blocks)
    play("/fight start mech", "/fight add T char:Dachs ini:9", "/fight add B tons:50 ini:1")
    play("/fight next")


@pytest.mark.parametrize(
    ("blocks", "wanted"),
    [
        (TANK, "name=dachs armor.right=21 armor.left=22 armor.turret=25 structure.rear=5"),
        (TANK, "kind=vehicle walk=4 weapon_count=3 shots.ISSRM2=50 drive=tracked"),
        ({**TANK, "motion_type": "Hover", "armor": "1|2|3|4|5|6"}, "drive=hover armor.ft=6"),
        (HELICOPTER, "drive=vtol armor.rotor=25"),
        (FIGHTER, "thrust=5 si=7 armor.lw=31 armor.aft=20 dissipation=24 weapon_count=3"),
        (PLATOON, "troopers=21 arms=srm walk=1 jump=2"),
    ],
)
def test_a_file_gives_its_unit(play, blocks, wanted):
    expect(load(play, blocks), wanted)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (blk({"UnitType": "BattleArmor"}), "Gefechtsrüstung"),
        (blk({"UnitType": "Zeppelin"}), "Zeppelin"),
        (blk({**TANK, "motion_type": "Submarine"}), "U-Boot"),
        (blk({**TANK, "armor": "30|x|22|13"}), "„x“"),
        (blk({**TANK, "armor": "30|21"}), "2 Werte"),
        (blk({**TANK, "armor": "30|21|22|13"}), "Turm"),
        (blk({**TANK, "tonnage": ""}), "tonnage"),
        (blk({**TANK, "Front Equipment": "PPC|" * 101}), "100"),
        (blk({**PLATOON, "squadn": "9"}), "63"),
        (blk(TANK)[: blk(TANK).index("SRM 2:")], "Turret Equipment"),
        (blk(TANK) + "#" * 2**20, "1024 KB"),
        ("", "leer"),
    ],
    ids=range(12),
)
def test_a_refusal_names_its_cause_and_changes_nothing(play, text, cause):
    load(play, TANK)
    before = play.documents()
    assert cause in play.refused("/char import", file=("unit.blk", text.encode()))
    assert play.documents() == before


def test_hits_land_by_the_table(play):
    field(play)
    play_script(
        play,
        """
        /fight hit T 5 wurf:3,4                  | locations.front=5
        /fight hit T 5 wurf:5,5                  | locations.turret=5
        /fight hit T 5 seite:links wurf:4,5,3,3  | locations.rear=5 motive=moderate
        /fight hit T 5 seite:links wurf:4,4,3,4  | locations.left=5 critical=crew_stunned
        /fight hit T 11 zone:hinten wurf:1,2
        /fight status T                          | armor.rear=0 structure.rear=2 destroyed=false
        /fight hit T 2 zone:hinten
        /fight status T                          | destroyed=true
        """,
    )


def test_a_rotor_takes_a_tenth_and_costs_a_point_of_speed(play):
    field(play, HELICOPTER)
    expect(play("/fight hit T 11 wurf:2,2"), "critical=rotor_damage")
    said = play("/fight status T")
    assert said["armor"]["rotor"] == 23 and "3/5" in said.text


@pytest.mark.parametrize(
    ("location", "dice", "critical", "after"),
    [
        # MW-35 adds 1 to the dice.
        ("front", "2,2", "none", "working_weapons=3"),
        ("front", "5,5", "weapon_destroyed", "working_weapons=2"),
        ("front", "6,5", "crew_killed", "destroyed=true"),
        # With no cargo and no weapon there, the results from 6 to 9 give way to that of 10.
        ("hinten", "2,3", "engine", "working_weapons=1 destroyed=false"),
        ("links", "6,5", "engine", "destroyed=false"),
        ("turm", "5,5", "ammunition", "destroyed=true shots.ISSRM2=0"),
        ("turm", "6,6", "turret_blown_off", "destroyed=true"),
    ],
)
def test_critical_hits(play, location, dice, critical, after):
    field(play)
    expect(play(f"/mech crit ziel:T zone:{location} wurf:{dice}"), f"critical={critical}")
    expect(play("/fight status T"), after)


def test_a_fuel_tank_explodes_and_case_saves_from_ammunition(play):
    field(play, {**TANK, "engine_type": "1", "Body Equipment": "IS Ammo SRM-2|ISCASE"})
    expect(play("/mech crit ziel:T zone:turm wurf:5,5,1,1,1,1"), "explosion=200")
    expect(play("/fight status T"), "destroyed=false armor.rear=0 structure.turret=5")
    expect(play("/mech crit ziel:T zone:links wurf:6,5"), "critical=fuel_tank")
    expect(play("/fight status T"), "destroyed=true")


def test_a_hit_commander_stuns_the_crew_for_a_round_and_spoils_its_aim(play):
    field(play)
    shot = "/mech fire ppc als:T ziel:B mw:30 wurf:5,5"
    play("/mech crit ziel:T zone:front wurf:4,5")
    next_round(play)
    assert "benommen" in play.refused(shot)
    assert "Höchstfahrt" in play("/mech move run als:T").text
    next_round(play)
    assert play(shot)["margin"] == -21


def test_a_hit_stabiliser_doubles_what_moving_adds_for_the_weapons_there(play):
    play("/gm set mech.to-hit computed")
    field(play)
    expect(play("/mech crit ziel:T zone:front wurf:3,4"), "critical=stabiliser")
    play("/mech move run als:T")
    shots = (
        f"/mech fire {gun} als:T ziel:B distanz:2 wert:0 wurf:4,4" for gun in ("mlaser", "srm2")
    )
    assert [play(shot)["margin"] for shot in shots] == [8 - 14, 8 - 12]


def test_a_jam_is_cleared_and_lasting_damage_goes_home(play):
    load(play, {**TANK, "Name": "T"})
    play("/fight start mech", "/fight join", "/fight add B tons:50", "/fight next")
    play("/mech crit ziel:T zone:front wurf:3,3", "/mech crit ziel:T zone:turm wurf:4,4")
    play.refused("/mech fire mlaser als:T ziel:B mw:30")
    play("/fight set T klemmt.front:nein", "/mech fire mlaser als:T ziel:B mw:30", "/fight end")
    assert "Turm blockiert" in play("/char show").text
    play("/mech repair")
    assert "Turm blockiert" not in play("/char show").text


@needs_samples
def test_real_files_load_and_have_a_record_sheet(play):
    for file in sorted((SHARED / "samples/blk").glob("*.blk")):
        said = play("/char import", file=file)
        assert said["troopers"] or f"\n{said['tons']}.0" in file.read_text("latin-1")
        assert play("/mech sheet").files
