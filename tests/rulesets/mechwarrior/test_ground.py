"""The map in a battle: MP, sight, arcs, and the checks that the ground calls for.

A has 4 walking, 6 running and 4 jumping MP and piloting 4. It stands on H25 and faces north.
"""

import pytest

from tests.playtest import SHARED, needs_samples
from tests.rulesets.mechwarrior.hangar import FRAME, expect, on_the_map, play_script, rows

FAILS = "wurf:1,2"  # With piloting 4 that is three short of 10, too much to kneel.
COSTS = rows("""
    wald h24 | h24 | cost=2
    dichter-wald h24 | h24 | cost=3
    uneben h24 | h24 | cost=2
    schutt h24 | h24 | cost=2 checks=1
    straße h24 | h24 | cost=1
    wasser h24 tiefe:0 | h24 | cost=1
    wasser h24 | h24 | cost=3 checks=1
    level:2 h24 | h24 | cost=3
    level:-1 h24 | h24 | cost=2
    hartes-gebäude h24 | h24 | cost=4 checks=1
    frei a1 | i25 | cost=2 facing=northeast
    frei a1 | h24 süd | cost=4 facing=south
    frei a1 | h27 | cost=2 facing=north
    level:1 h26 | h26 | cost=2 facing=north MW-27
    level:-3 a1-p24 | h24 | cost=4 checks=2 MW-28b
    level:3 a1-p24 | h24 | cost=6 checks=3 MW-28a
""")


@pytest.mark.parametrize(("ground", "goal", "wanted"), COSTS)
def test_what_a_step_costs(play, ground, goal, wanted):
    on_the_map(play, ground)
    expect(play(f"/map move {goal}"), wanted)


@pytest.mark.parametrize(
    ("damage", "walk", "run"),
    [
        ("heat:4", 4, 6),
        ("heat:10", 2, 3),
        ("crit.ll.foot:1", 3, 5),
        ("crit.ll.hip:1 crit.ll.foot:1", 2, 3),
        ("crit.hip:2", 0, 0),
        ("structure.ll:0", 1, 1),
    ],
)
def test_damage_and_heat_take_points_away(play, damage, walk, run):
    on_the_map(play, a=damage)
    assert f"die {run} BP" in play.refused(f"/map move h{24 - run}")
    play("/mech move gehen")
    assert f"die {walk} BP" in play.refused(f"/map move h{24 - walk}")


def test_a_mech_on_one_leg_does_not_run(play):
    on_the_map(play, a="structure.ll:0")
    assert "Beinen" in play.refused("/mech move laufen")


def test_turning_on_the_spot_costs_only_on_its_own_turn(play):
    on_the_map(play)
    expect(play("/map face A süd"), "cost=3 heat=1")
    assert "die 6 BP" in play.refused("/map move h29")
    assert "cost" not in play("/map face B nord").facts


def test_new_limits_only_warn_where_target_numbers_are_asked(play):
    on_the_map(play, "level:2 a14-p14", at="h25 süd", computed=False)
    said = play("/mech fire gauss ziel:B mw:40")
    assert "Anhöhe" in said.text and "zeigt nicht auf das Ziel" in said.text
    assert "die 6 BP" in play("/map move h17").text


def test_a_jump_ignores_the_ground_and_turns_freely_but_has_a_ceiling(play):
    on_the_map(play, "dichter-wald h24 h23", "level:5 i25")
    assert "kein Weg" in play.refused("/mech move springen nach:i25")
    assert "Sprungdüsen" in play.refused("/mech move springen nach:h20")
    expect(play("/mech move springen nach:h21 blick:süd"), "cost=4 facing=south heat=4")


def test_a_tank_keeps_out_of_water_and_pays_double_for_levels(play):
    on_the_map(play, "wasser a9-p9", "level:1 c11")
    play("/fight add T tons:50 walk:4 armor.front:9 ini:2", "/map place T c10 süd")
    assert "Weg" in play.refused("/map move T c8")
    expect(play("/map move T c11"), "cost=3")


@pytest.mark.parametrize(
    ("ground", "word"),
    [
        (["level:2 h12"], "Anhöhe"),
        (["gebäude h12 höhe:2"], "Gebäude"),
        (["wald h12", "dichter-wald h13"], "Wald"),
        (["wasser h4 tiefe:2"], "Wasser"),
        (["level:3 h25", "level:2 h5"], "Anhöhe"),
    ],
)
def test_what_blocks_sight(play, ground, word):
    on_the_map(play, *ground)
    assert word in play.refused("/mech fire ppk ziel:B")
    assert play("/map distance A B")["sight"] is False


def test_a_low_rise_hides_a_mech_that_lies_behind_it(play):
    on_the_map(play, "level:1 h5", b="prone")
    assert "Anhöhe" in play.refused("/mech fire ppk ziel:B")


def test_a_twist_brings_the_side_to_bear_and_holds_for_the_round(play):
    on_the_map(play, at="h25 südwest", a="weapons.ll:ML weapons.lt:ML", other="h20 süd")
    play(f"/fight add C {FRAME} ini:0", "/map place C h29")  # B is 120° right, and C 60° left.
    assert "zeigt nicht" in play.refused("/mech fire ML aus:ll ziel:B")
    assert "nach rechts gedreht" in play("/mech fire gauss ziel:B wurf:1,2").text
    assert "zeigt nicht" in play.refused("/mech fire ML aus:lt ziel:C")
    expect(play("/mech fire ak10 ziel:C wurf:1,2"), "outcome=miss")


@needs_samples
def test_straight_behind_the_rear_weapons_bear(play):
    on_the_map(play, other="h20 süd")
    play("/char import", file=(SHARED / "samples/mtf/Atlas_AS7-D.mtf"))
    play("/fight add char:Atlas ini:2 side:heroes", "/map place Atlas h22 süd")
    # Its two rear lasers; a twist would trade them for one in an arm.
    assert len(play("/mech fire alle als:Atlas ziel:B")["outcomes"]) == 2


def test_a_failed_check_ends_the_move_where_it_was_due(play):
    on_the_map(play, "schutt a23-p24")
    play_script(
        play,
        f"""
        /map move h22 | checks=2
        /mech pilot {FAILS},1 | outcome=falls fall_damage=5
        /map distance A h24 | distance=0
        """,
    )
    assert "Schutt" not in play("/fight status").text


@pytest.mark.parametrize(
    ("ground", "move", "modifier"),
    [
        ("wasser a24-p24", "/map move h24", -3),
        ("hartes-gebäude a22-p22 höhe:3", "/mech move laufen nach:h22", 4),
        ("dichter-wald a24-p24", "/mech move gehen nach:h24 unvorsichtig", 6),
        ("level:-3 a1-p24", "/map move h24", 9),
    ],
)
def test_the_modifier_of_the_first_check(play, ground, move, modifier):
    on_the_map(play, ground)
    assert play(move, "/mech pilot wurf:9,9")["modifier"] == modifier


def test_a_failed_building_check_costs_damage_and_no_fall(play):
    on_the_map(play, "gebäude a24-p24")
    expect(play("/map move h24", f"/mech pilot {FAILS},3,4"), "outcome=failure locations.ct=4")
    expect(play(f"/mech pilot gebäude:hart felder:1 {FAILS}"), "outcome=failure damage=9")
    expect(play("/fight status A"), "posture=standing")


def test_a_failed_climb_falls_from_the_height_reached(play):
    on_the_map(play, "level:3 a1-p24")
    expect(play("/map move h24", "/mech pilot wurf:9,9", f"/mech pilot {FAILS}"), "fall_damage=10")
    expect(play("/map distance A h25"), "distance=0")


def test_a_crawl_costs_double_and_ends_at_its_first_failure(play):
    on_the_map(play, a="prone walk:8")
    expect(play("/map move h21"), "cost=8 checks=2 MW-25")
    play("/mech pilot wurf:9,9", f"/mech pilot {FAILS}")
    expect(play("/map distance A h23"), "distance=0")


def test_a_turn_at_a_run_on_pavement_skids_on_for_half_the_way(play):
    on_the_map(play, "straße a1-p30")
    expect(play("/map move i21 über:h21"), "cost=6 checks=1 MW-29d")
    expect(play(f"/mech pilot {FAILS}"), "modifier=0 fall_damage=11")  # 5, and twice 3.
    expect(play("/map distance A h19"), "distance=0")


def test_an_open_check_of_the_map_is_settled_to_the_same_end(play):
    on_the_map(play, "schutt a24-p24", computed=False)
    play("/map move h22", "/mech pilot wurf:2,3", "/mech settle mw:20")
    expect(play("/map distance A h24"), "distance=0")


def test_a_push_moves_both_and_over_an_edge_is_a_fall(play):
    on_the_map(play, "level:-2 h23", other="h24 süd")
    expect(play("/mech melee stoßen ziel:B wurf:7,7"), "fall_damage=15")
    assert play("/map show")["positions"] == {"A": "H24", "B": "H23"}


def test_a_push_against_a_wall_moves_nobody(play):
    on_the_map(play, "wand h23", other="h24 süd")
    play("/mech melee stoßen ziel:B wurf:7,7")
    assert play("/map show")["positions"] == {"A": "H25", "B": "H24"}


def test_a_kick_needs_its_target_ahead_and_about_level(play):
    on_the_map(play, "level:2 h24", other="h24 süd")
    assert "Level" in play.refused("/mech melee tritt ziel:B")
    play("/map place B h26")
    assert "weiter vorn" in play.refused("/mech melee tritt ziel:B")


def test_rifles_reach_six_hexes(play):
    on_the_map(play)
    play("/fight add I troopers:21 gunnery:4 ini:2 side:heroes", "/map place I h11")
    assert "7 Felder" in play.refused("/mech infantry als:I ziel:B")
    play("/map place I h10")
    expect(play("/mech infantry als:I ziel:B wurf:5,5"), "margin=2")  # 10 + 4 (long) - 2
