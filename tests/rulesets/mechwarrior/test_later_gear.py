"""Weapons and gear beyond the house rules' own. A map hex is half a hex of Total Warfare."""

import pytest

from tests.rulesets.mechwarrior.hangar import FRAME, expect, next_round, play_script
from tests.rulesets.mechwarrior.test_import import OLD, load

#: 11 against 10 hits with a margin of 1, which changes nothing.
HIT = "mw:10 wurf:6,5"


def duel(play, attacker, target=""):
    play("/fight start mech", f"/fight add A {FRAME} {attacker} ini:20")
    play(f"/fight add B {FRAME} armor.ct:99 {target} ini:10 side:other", "/fight next")


@pytest.mark.parametrize(
    ("shot", "dice", "wanted"),
    [
        # A 7 and 2 for the built-in guidance is 5 of 6 missiles.
        ("atm6 distanz:4", ",3,4", "damage=15 heat=4"),
        ("atm6 distanz:20", ",3,4", "damage=10"),
        ("atm6 distanz:50", ",3,4", "damage=5"),
        ("atm6er distanz:4", ",3,4", "damage=5"),
        ("iatm6standard", "", "damage=12"),
        # A 7 is 3 of 5.
        ("mml5 distanz:4", ",3,4", "damage=6"),
        ("mml5 distanz:30", ",3,4", "damage=3"),
        # Of 20, a 9 is 16, a 7 is 12 and a 4 is 9.
        ("hag20 distanz:16", ",3,4", "damage=16"),
        ("hag20 distanz:17", ",3,4", "damage=12"),
        ("hag20 distanz:33", ",3,3", "damage=9"),
        ("medium vsp laser distanz:4", "", "damage=9 heat=7"),
        ("medium vsp laser distanz:10", "", "damage=7"),
        ("medium vsp laser distanz:11", "", "damage=5"),
        ("slrm15", "", "damage=15"),
        ("elrm20 distanz:21", ",3,4", "damage=12"),
        ("elrm20 distanz:20", ",3,4", "damage=6"),
        ("thunderbolt15 distanz:11", "", "damage=15"),
        ("thunderbolt15 distanz:10", "", "damage=7"),
        ("lxpl", "", "damage=9 heat=14"),
        ("plasma rifle", ",4", "damage=10 target_heat=4"),
        ("er medium", "", "damage=5"),
    ],
)
def test_a_weapon_does_what_it_should_at_its_range(play, shot, dice, wanted):
    expect(play(f"/mech fire {shot} {HIT}{dice}"), wanted)


def test_a_launcher_fires_only_the_ammunition_that_it_has(play):
    duel(play, "weapons.rt:mml5 ammo.lt:mml5lrm")
    expect(play(f"/mech fire mml5 ziel:B distanz:4 {HIT},3,4,3,4"), "damage=3")
    expect(play("/fight status A"), "shots.ISMML5LRM=23")
    assert "Munition" in play.refused(f"/mech fire mml5srm ziel:B {HIT}")
    play("/mech reload mml5 als:A")
    expect(play("/fight status A"), "shots.ISMML5LRM=24")


def test_a_rocket_launcher_fires_once_until_it_is_reloaded(play):
    duel(play, "weapons.rt:rl10")
    play("/mech fire rl10 ziel:B mw:30 wurf:2,3")
    next_round(play)
    assert "verschossen" in play.refused("/mech fire rl10 als:A ziel:B mw:30")
    play("/mech reload als:A", "/mech fire rl10 als:A ziel:B mw:30")


def test_plasma_heats_a_mech_and_damages_a_tank(play):
    duel(play, "clan weapons.ra:2xplasmakanone")
    play("/fight add T armor.front:40 si:5")
    expect(play(f"/mech fire plasmakanone ziel:B {HIT},3,5"), "damage=0")
    expect(play("/fight status B"), "heat=8 armor.ct=99")
    expect(play(f"/mech fire plasmakanone ziel:T {HIT},3,5,4"), "damage=12")
    expect(play("/fight status T"), "armor.front=28")


def test_an_ams_takes_on_one_flight_a_round(play):
    duel(play, "weapons.rt:3xlrm10", "gear.la:ams")
    shot = f"/mech fire lrm10 als:A ziel:B {HIT},3,4,3,4,3,4"
    # Of 10, a 7 is 6 and a 3 is 3.
    assert [play(line)["damage"] for line in (f"{shot} seite:hinten", shot, shot)] == [6, 3, 6]
    expect(play("/fight status B"), "heat=1")
    next_round(play)
    expect(play(shot), "damage=3")


@pytest.mark.parametrize(
    ("weapon", "dice", "damage"),
    [("streak6", "", 8), ("thunderbolt10", ",3", 0), ("thunderbolt10", ",4", 10), ("ppc", "", 10)],
)
def test_an_ams_against_what_rolls_no_cluster(play, weapon, dice, damage):
    duel(play, f"weapons.rt:{weapon}", "gear.la:laser-ams gear.la:ams")
    assert play(f"/mech fire {weapon} ziel:B {HIT}{dice}")["damage"] == damage


def test_an_imported_ams_spends_its_ammunition_which_can_explode(play):
    load(
        play,
        OLD.replace("Plasma Thing", "ISAntiMissileSystem").replace(
            "Fusion Engine\nGyro", "ISAMS Ammo"
        ),
    )
    play("/fight start mech", "/fight add T char:Tester", f"/fight add A {FRAME}")
    play("/mech fire lrm5 als:A ziel:T mw:10 wurf:6,5,3,4,3,4")
    expect(play("/fight status T"), "shots.AMS=11")
    assert play("/mech crit ziel:T zone:ct teil:munition wurf:3,4")["explosion"] == 22


def test_case_ii_lets_one_point_through(play):
    duel(play, "", "ammo.lt:ac20 gear.lt:case2 weapons.lt:mlaser")
    assert play("/mech crit ziel:B zone:lt teil:munition wurf:3,4,4,4,1,1,1,1")["explosion"] == 100
    expect(play("/fight status B"), "structure.lt=11 rear.lt=0 armor.lt=10 working_weapons=1")


def test_hatchet_and_sword(play):
    duel(play, "gear.la:hatchet", "gear.ra:sword")
    play_script(
        play,
        """
        /mech melee beil ziel:B mw:10 wurf:5,5,3,4        | margin=1 damage=10 locations.ct=10
        /mech melee schwert als:B ziel:A mw:10 wurf:5,5,3,4 | margin=2 damage=6
        /mech melee schwert als:A ziel:B mw:10            | refused Schwert
        /fight set A crit.la.hand:1
        /mech melee beil als:A ziel:B mw:10               | refused Beil
        """,
    )


def test_a_sheet_from_before_a_weapon_had_rules(play):
    """Then the slots held only names, and that of CASE not even one."""
    gear = "Gyro\nOld Gun\nOld Rounds\nHatchet\nISMASC"
    load(play, OLD.replace("Gyro", gear))
    text = play("/char export").files[0].data.decode()
    text = text.replace("Old Gun", "ISMML3").replace("Old Rounds", "IS Ammo MML-3 SRM")
    play("/char import", file=("old.toml", text.replace(', name = "ISCASE"', "").encode()))
    shown = play("/char show").text
    for each in ("/char import", "ISMML3", "CASE II", "MASC", "Beil"):
        assert each in shown
    play("/fight start mech", "/fight add T char:Tester")
    # The fourth of six slots holds 33 salvos of 3 missiles.
    assert play("/mech crit ziel:T zone:ct wurf:3,4,4")["explosion"] == 33 * 3 * 2


def test_an_unknown_personal_weapon_says_how_to_add_one(play):
    assert "/gm table mech.arms" in play.refused("/mw range nadler 10")


def test_masc_doubles_the_walking_points_at_a_growing_risk(play):
    play("/gm set mech.to-hit computed")
    duel(play, "gear.ct:masc")
    play.refused("/mech move run 7 als:A")
    play.refused("/mech move run 9 masc als:A wurf:6,6")
    assert "MASC" in play.refused("/mech move run 6 masc als:B")
    expect(play("/mech move run 8 masc als:A wurf:1,2"), "masc=true hexes=8")
    next_round(play)
    expect(play("/mech move run 8 masc als:A wurf:2,2,4,4"), "masc=false")
    expect(play("/fight status A"), "crit.foot=2")


def test_a_targeting_computer_helps_direct_fire_only(play):
    play("/gm set mech.to-hit computed")
    duel(play, "gunnery:0 weapons.ra:mlaser,srm2 gear.rt:targeting-computer")
    shots = (f"/mech fire {weapon} ziel:B distanz:2 wurf:4,4" for weapon in ("mlaser", "srm2"))
    assert [play(shot)["margin"] for shot in shots] == [-1, -2]


def test_firing_everything_leaves_out_what_the_last_rounds_cannot_feed(play):
    duel(play, "weapons.rt:3xsrm2 ammo.lt:srm2")
    play("/mech reload srm2 schuss:2 als:A")
    assert len(play("/mech fire alle ziel:B mw:30")["outcomes"]) == 2
