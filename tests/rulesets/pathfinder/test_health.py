"""From full hit points to dead, and back."""

import pytest


@pytest.fixture
def fight(play):
    play("/fight start pf", "/fight add Kyra hp:5/12 con:14 ac:15 attack:+5/+0 ini:10")
    return play


@pytest.mark.parametrize(
    ("con", "hp", "state", "rules"),
    [
        (14, 1, "ready", []),
        (14, 0, "disabled", ["PF-01"]),
        (14, -7, "disabled", ["PF-05", "PF-01"]),
        (14, -8, "dying", ["PF-05", "PF-02"]),
        (13, -6, "disabled", ["PF-05", "PF-01"]),
        (13, -7, "dying", ["PF-05", "PF-02"]),
        (14, -13, "dying", ["PF-05", "PF-02"]),
        (14, -14, "dead", ["PF-05"]),
    ],
)
def test_the_band_below_zero(fight, con, hp, state, rules):
    said = fight(f"/fight set Kyra con:{con}", f"/fight hit Kyra {5 - hp} fall")
    assert (said["hp"], said["state"], list(said.rules)) == (hp, state, rules)


def test_with_pf_01_off_minus_one_is_dying(fight):
    assert fight("/gm rule PF-01 off", "/fight hit Kyra 5")["state"] == "disabled"
    assert fight("/fight hit Kyra 1")["state"] == "dying"


def test_an_attack_stops_at_zero_once(fight):
    said = fight("/fight hit Kyra 30")
    assert said["hp"] == 0 and "PF-04" in said.rules
    said = fight("/fight hit Kyra 9")
    assert said["hp"] == -9 and "PF-05" in said.rules


def test_with_pf_04_off_all_damage_counts(fight):
    assert fight("/gm rule PF-04 off", "/fight hit Kyra 30")["state"] == "dead"


def test_the_stop_can_be_kept_to_the_heroes(fight):
    fight("/gm set pf.stop-for heroes", "/fight add Held hp:5 side:heroes ini:1")
    assert [fight(f"/fight hit {name} 8")["hp"] for name in ("Kyra", "Held")] == [-3, 0]


def test_a_missing_constitution_is_assumed_only_below_zero(fight):
    fight("/fight add Ork hp:2 ini:1")
    assert "KO ohne Angabe" not in fight("/fight hit Ork 2").text
    said = fight("/fight hit Ork 6")
    assert said["state"] == "dying" and "KO ohne Angabe" in said.text
    assert fight("/gm set pf.con 12", "/fight status Ork")["state"] == "disabled"


def test_nobody_dies_of_hit_points_that_were_never_given(fight):
    assert fight("/fight add Ork ini:1", "/fight hit Ork 40")["state"] == "ready"


def test_damage_reduction_then_temporary_hit_points_then_the_stop(fight):
    said = fight("/fight set Kyra dr:3 temp:4", "/fight hit Kyra 9")
    assert said["hp"] == 3 and fight("/fight status Kyra")["temp"] == 0
    assert fight("/fight hit Kyra 3")["hp"] == 3
    assert fight("/fight hit Kyra 1 dr:0")["hp"] == 2
    assert fight("/fight hit Kyra 3 ongoing")["hp"] == -1


def test_bleeding_ticks_on_the_victims_turn_and_passes_zero(fight):
    fight("/fight add Ork hp:9 ini:20", "/fight effect Kyra Blutung damage:7", "/fight next")
    assert fight("/fight status Kyra")["hp"] == 5
    assert fight("/fight next")["hp"] == -2


def test_an_attack_is_resolved_before_it_costs_the_disabled_a_hit_point(fight):
    said = fight("/fight set Kyra hp:-7", "/pf attack as:Kyra ac:15 dice:12")
    assert (said["outcome"], said["own_hp"], said["own_state"]) == ("hit", -8, "dying")
    assert "PF-03" in said.rules
    assert "sterbend" in fight.refused("/pf attack as:Kyra ac:15")


def test_other_efforts_cost_too_unless_they_heal(fight):
    fight("/fight add Ork hp:1/9 ini:1", "/fight set Kyra hp:-3")
    assert fight("/pf strain as:Kyra")["own_hp"] == -4
    assert fight("/pf heal 2 as:Kyra target:Ork")["own_hp"] == -5
    fight("/pf heal 1d8+1 as:Kyra dice:1", "/pf save will +1 as:Kyra")
    assert fight("/fight status Kyra")["hp"] == -3
    assert "vollen Angriff" in fight.refused("/pf full as:Kyra ac:15")


@pytest.mark.parametrize(
    ("hp", "die", "after", "state"),
    [
        (-8, 16, -8, "stable"),
        (-8, 15, -9, "dying"),
        (-13, 20, -13, "stable"),
        (-13, 19, -14, "dead"),
    ],
)
def test_the_dying_roll_on_their_turn(fight, hp, die, after, state):
    said = fight(f"/fight set Kyra hp:{hp}", f"/fight next dice:{die}")
    assert (said["hp"], said["state"]) == (after, state)


def test_the_roll_of_the_dying_with_raw_numbers(play):
    assert play("/pf dying hp:-8 con:14 dice:16")["outcome"] == "success"
    assert play("/odds pf dying hp:-8 con:14")["p"]["success"] == pytest.approx(0.25)


def test_healing_stabilises_and_new_damage_ends_that(fight):
    assert fight("/fight set Kyra hp:-11", "/fight heal Kyra 1")["state"] == "stable"
    assert fight("/fight next").dice == []
    assert fight("/fight hit Kyra 1")["state"] == "dying"


def test_first_aid_needs_fifteen(fight):
    fight("/fight set Kyra hp:-9", "/fight add Ezren skill.Heilkunde:4 ini:1")
    assert fight("/pf stabilise as:Ezren target:Kyra dice:10")["state"] == "dying"
    assert fight("/pf stabilise as:Ezren target:Kyra dice:11")["state"] == "stable"
    assert "nicht im Sterben" in fight.refused("/pf stabilise as:Ezren target:Kyra")


def test_the_dead_are_healed_only_by_force(fight):
    fight("/fight set Kyra hp:-14")
    assert "tot" in fight.refused("/fight heal Kyra 20")
    assert fight("/fight heal Kyra 20 force")["hp"] == 6


def test_the_odds_of_healing(play):
    assert play("/odds pf heal 2d4 +1")["p"]["6"] == pytest.approx(4 / 16)
