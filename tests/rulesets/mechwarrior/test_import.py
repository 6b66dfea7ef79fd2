"""MegaMek files: one written here in several generations, and real ones where they are at hand."""

import pytest

from tests.playtest import SHARED, needs_samples
from tests.rulesets.mechwarrior.hangar import expect

LEG = ["Hip", "Upper Leg Actuator", "Lower Leg Actuator", "Foot Actuator", "-Empty-", "-Empty-"]
SLOTS = {
    "Left Arm": ["Shoulder", *["ISAC20 (Split)"] * 8],
    "Right Arm": ["Shoulder", "ISMediumLaser (omnipod)", "ISMediumLaser (r) (ARMORED)", "-Empty-"],
    "Left Torso": [*["ISAC20 (Split)"] * 2, "IS Ammo AC/20", "ISCASE", "Cargo:SIZE:1.0"],
    "Right Torso": ["ISLRM5", "IS Ammo LRM-5 Artemis-capable", "ISArtemisIV", "Plasma Thing"],
    "Center Torso": ["Fusion Engine", "Gyro"],
    "Head": ["Life Support", "Sensors", "Cockpit"],
    "Left Leg": LEG,
    "Right Leg": LEG,
}
ARMOR = {"LA": 11, "RA": 12, "LT": 13, "RT": 14, "CT": 15, "HD": 9, "LL": 16, "RL": 17}
BODY = "\n".join(
    [
        "Config:Biped\nTechBase:Inner Sphere\nMass:55\nEngine:275 XL Engine",
        "Heat Sinks:10 Double\nWalk MP:5\nArmor:Standard",
        *(f"{key} Armor:{points}" for key, points in ARMOR.items()),
        "RTL Armor:3\nRTR Armor:4\nRTC Armor:5\n\nWeapons:1\nMedium Laser, Right Arm",
        *(f"\n{heading}:\n" + "\n".join(slots) for heading, slots in SLOTS.items()),
    ]
)
OLD = f"Version:1.0\nTester\nT-1\n\n{BODY}\n"


def load(play, text, encoding="utf-8"):
    return play("/char import", file=("unit.mtf", text.encode(encoding)))


@pytest.mark.parametrize(
    "text",
    [
        OLD,
        "#Saved from somewhere\n" + OLD.upper().replace("\n", "\r\n"),
        f"# Licence\ngenerator:x\nchassis:Tester\nmodel:T-1\n{BODY}\noverview:ü\nMass: big",
        OLD.replace("CT Armor:15", "CT Armor:IS Hardened(Inner Sphere):15"),
        OLD.replace("\n", " \n\n").replace("Mass:55", "Mass : 55.0"),
    ],
    ids=["old", "capitals", "new", "patchwork", "spaced"],
)
def test_every_generation_gives_the_same_mech(play, text):
    said = load(play, text, "cp1252")
    expect(said, "name=testert-1 tons=55 armor.ct=15 rear.rt=4 structure.ct=18 dissipation=20")
    expect(said, "weapon_count=4 shots.ISAC20=5 shots.ISLRM5=24")
    assert "plasma thing" in said.text.lower() and "RA hinten" in said.text


def test_odd_chassis(play):
    expect(load(play, OLD.replace("Mass:55", "Mass:10")), "structure.la=1")
    expect(load(play, OLD.replace("Mass:55", "Mass:150")), "structure.ct=45 structure.hd=4")
    expect(load(play, OLD.replace("Biped", "Quad")), "armor.fll=11 structure.fll=13")


def test_case_and_artemis_come_from_the_slots(play):
    load(play, OLD)
    expect(play("/mech fire lrm5 mw:11 wurf:6,6,3,4"), "damage=4")
    play("/fight start mech", "/fight add T char:Tester")
    said = play("/mech crit ziel:T zone:lt teil:munition wurf:3,4")
    assert said["explosion"] == 100 and "MW-49" not in said.rules
    expect(play("/fight status T"), "structure.lt=0 structure.ct=18")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (OLD.replace("Biped", "Tripod"), "dreibeinig"),
        (OLD[: OLD.index("Head:")], "Kopf"),
        (OLD.replace("LT Armor:13", "LT Armor:x"), "LT Armor"),
        (OLD.replace("Mass:55", "Mass:900"), "900"),
        ("<UnitType>\nTank\n</UnitType>", "BLK"),
    ],
    ids=["tripod", "cut", "armour", "mass", "blk"],
)
def test_a_refusal_names_its_cause(play, text, cause):
    assert cause in play.refused("/char import", file=("unit.mtf", text.encode()))


@needs_samples
def test_real_files_load_with_their_tonnage(play):
    for file in sorted((SHARED / "samples/mtf").glob("*.mtf")):
        said = play("/char import", file=file)
        assert f"mass:{said['tons']}" in file.read_text("latin-1").lower().split()


def fight_to_the_end(play):
    play("/fight next")
    for _ in range(200):
        turn = play("/fight status")["turn"]
        other = "B" if turn == "A" else "A"
        play.send(f"/mech fire alle als:{turn} ziel:{other} mw:8")
        sheets = [play(f"/fight status {name}") for name in "AB"]
        for sheet in sheets:
            tracks = (sheet[name].values() for name in ("armor", "rear", "structure", "shots"))
            assert all(points >= 0 for track in tracks for points in track) and sheet["heat"] >= 0
        if any(sheet["destroyed"] for sheet in sheets):
            return True
        play.send("/mech pilot mw:8")
        play("/fight set A wounds.fatal:0 unconscious:off", "/fight next")
    return False


def test_two_imported_mechs_fight_until_one_is_destroyed(play):
    load(play, OLD)
    play("/fight start mech", "/fight add A char:Tester", "/fight add B char:Tester")
    assert fight_to_the_end(play)


@needs_samples
def test_a_warhammer_and_an_atlas_fight_until_one_is_destroyed(play):
    for name in ("Warhammer_WHM-6R", "Atlas_AS7-D"):
        play("/char import", file=SHARED / f"samples/mtf/{name}.mtf")
    play("/fight start mech", "/fight add A char:Warhammer", "/fight add B char:Atlas")
    assert fight_to_the_end(play)


def test_a_name_without_its_technology_takes_that_of_the_chassis(play):
    plain = OLD.replace("ISMediumLaser", "ER Medium Laser").replace("T-1\n", "\nEra:3050\n")
    for tech, weapon in (("Inner Sphere", "ISERLaserMedium"), ("Clan", "CLERLaserMedium")):
        said = load(play, plain.replace("Inner Sphere", tech))
        assert said["name"] == "Tester" and said["weapons"]["ra"] == [weapon, weapon]


def test_a_cockpit_in_the_torso_outlives_the_head(play):
    moved = OLD.replace("Sensors\nCockpit", "Sensors").replace("Gyro", "Gyro\nCockpit")
    assert "Torso-Mounted" in load(play, f"{moved}Cockpit:Torso-Mounted Cockpit").text
    play("/fight start mech", "/fight add T char:Tester")
    expect(play("/fight hit T 12 zone:kopf"), "pilot_damage=none")
    expect(play("/fight status T"), "structure.hd=0 destroyed=false")


def test_importing_anew_keeps_pilot_and_groups(play):
    play("/char new mech Nat gunnery:4")
    load(play, OLD)
    play("/mech seat Nat", "/char set group.main:ac20")
    load(play, OLD.replace("CT Armor:15", "CT Armor:19"))
    expect(play("/mech fire main mw:40 wurf:5,5"), "total=14 heat=7")
    assert play("/mech sheet Tester").files
    expect(play("/char show"), "armor.ct=19")
