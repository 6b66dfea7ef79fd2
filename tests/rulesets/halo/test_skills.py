"""The skills on the round clock, dying, first aid and revival."""

import pytest

X = None
RESULTS = {
    "werfen": (X, 10, 20, 30, 40, 50),
    "nahkampf": (X, X, 0, 1, 1, 2),
    "wahrnehmung": (X, X, 2, 1, 1, 0),
    "schleichen": (X, X, 3, 2, 2, 1),
    "überleben": (X, X, 1, 2, 2, 3),
    "erste hilfe": (X, X, 4, 3, 3, 2),
    "überzeugen": (X, X, X, X, X, 1),
    "feilschen": (X, X, 3, 2, 2, 1),
    "medizin": (X, X, X, 2, 2, 1),
    "wissenschaft": (X, X, X, 2, 2, 1),
    "reparatur": (X, X, 4, 3, 3, 2),
    "diebstahl": (X, X, 3, 2, 2, 1),
    "hacken": (X, X, 4, 3, 3, 2),
    "klettern": (X, X, 4, 3, 3, 2),
}


@pytest.mark.parametrize("skill", RESULTS)
def test_each_skill_by_halo_04(play, skill):
    rolls = [*(f"dice:{die}" for die in range(1, 7)), "-4 dice:1", "+4 dice:6"]
    found = [play(f"/halo skill {skill} {roll}")["value"] for roll in rolls]
    assert found == [*RESULTS[skill], X, RESULTS[skill][-1]]
    assert "HALO-04" in play(f"/halo skill {skill}").rules


def test_a_throw_hits_as_far_as_it_carries(play):
    assert play("/halo skill werfen distance:20 dice:3")["outcome"] == "success"
    assert play("/halo skill werfen distance:21 dice:3")["outcome"] == "short"
    odds = play("/odds halo skill werfen distance:21")["p"]
    assert odds == pytest.approx({"success": 3 / 6, "short": 2 / 6, "fumble": 1 / 6})


@pytest.fixture
def fight(play):
    play("/fight start halo", "/fight add Vega zivilist side:heroes weapon:magnum ini:9")
    play("/fight add Rook soldat side:heroes ini:5", "/fight next")
    return play


def next_round(play, rounds=1):
    """Gives the message that opens the last of them."""
    wanted = play("/fight status")["round"] + rounds
    while (said := play("/fight next"))["round"] < wanted:
        pass
    return said


def rook(play):
    said = play("/fight status Rook")
    return said["state"], said["hp"]


def test_a_skill_runs_on_the_clock_by_halo_05(fight):
    fight("/halo skill hacken dice:6")
    assert "Hacken fertig" not in next_round(fight).text
    assert "HALO-05" in fight.refused("/halo skill hacken")
    assert "mit Hacken beschäftigt" in fight("/halo shoot").text
    assert "Hacken fertig" in next_round(fight).text
    assert fight("/halo skill hacken dice:3", "/halo stop", "/fight status Vega")["running"] == {}


def test_a_free_action_does_not_spend_the_round(fight):
    assert "⚠️" not in fight("/halo skill wahrnehmung dice:6", "/halo shoot").text
    assert "schon verbraucht" in fight("/halo skill werfen").text


def test_a_fumble_locks_for_four_rounds_by_halo_06(fight):
    fight("/halo skill diebstahl dice:2")
    next_round(fight, 3)
    assert "HALO-06" in fight.refused("/halo skill diebstahl")
    assert "wieder versuchen" in next_round(fight).text
    assert fight("/halo skill diebstahl dice:6")["outcome"] == "success"


def test_a_climbing_fumble_hurts_instead(fight):
    assert fight("/halo skill klettern dice:1")["hp"] == 5
    assert fight("/halo skill klettern dice:3")["outcome"] == "success"


def test_melee_has_a_short_reach_and_meets_the_shield(fight):
    fight("/fight add Elite elite ini:1")
    blow = "/halo skill nahkampf target:Elite dice:6"
    assert (fight(blow)["shield"], fight("/fight status Elite")["hp"]) == (2, 6)
    assert fight("/gm set halo.melee-armor off", blow)["hp"] == 4
    assert "1 m" in fight.refused(f"{blow} distance:2")
    fight("/map new square 5x5", "/map place Vega a1", "/map place Elite c1")
    assert "Nachbarfeld" in fight.refused(blow)
    assert fight("/map place Elite b2", blow)["hp"] == 2


def test_the_dying_live_as_long_as_their_roll_says_by_halo_13(fight):
    said = fight("/fight hit Rook 6 dice:4")
    assert (said["state"], said["rounds_left"]) == ("dying", 2) and "HALO-13" in said.rules
    assert "sterbend" in fight.refused("/halo skill hacken as:Rook")
    assert fight("/fight hit Rook 1").dice == []
    next_round(fight)
    assert rook(fight) == ("dying", -1)
    assert "Rook stirbt" in next_round(fight).text


def test_a_fumbled_survival_roll_leaves_no_time(fight):
    assert fight("/fight hit Rook 6 dice:2")["state"] == "dead"


def test_health_set_by_hand_still_gets_its_survival_roll(fight):
    fight("/fight set Rook hp:0", "/fight next dice:6")
    assert fight("/fight status Rook")["roundsleft"] == 3
    fight("/fight set Vega hp:0", "/halo skill überleben as:Vega dice:3")
    assert fight("/fight status Vega")["roundsleft"] == 1


@pytest.mark.parametrize(
    ("setting", "kit", "after"),
    [
        ("", "", ("dead", 0)),
        ("", "large", ("ready", 2)),
        ("", "healing:9", ("ready", 6)),
        ("halo.small-kit 2", "small", ("ready", 1)),
        ("halo.large-kit 5", "large", ("ready", 4)),
    ],
)
def test_first_aid_heals_when_it_ends_by_halo_15(fight, setting, kit, after):
    fight(*([f"/gm set {setting}"] if setting else []), "/fight hit Rook 7 dice:4")
    assert "HALO-15" in fight(f"/halo skill erste hilfe {kit} target:Rook dice:6").rules
    next_round(fight)
    assert rook(fight) == ("dying", -1)
    next_round(fight)
    assert rook(fight) == after


def test_a_helper_who_falls_or_loses_the_patient_heals_nobody(fight):
    fight(
        "/fight hit Rook 3", "/halo skill erstehilfe target:Rook dice:6", "/fight hit Vega 6 dice:6"
    )
    next_round(fight, 2)
    assert rook(fight) == ("ready", 3)
    fight("/fight heal Vega 6", "/halo skill erstehilfe as:Vega target:Rook dice:6")
    assert fight("/fight remove Rook", "/fight status Vega")["running"] == {}


@pytest.mark.parametrize(("wait", "state"), [(0, "ready"), (3, "ready"), (4, "dead")])
def test_a_revival_must_end_within_five_rounds_by_halo_14(fight, wait, state):
    fight("/fight hit Rook 7 dice:1")
    if wait:
        next_round(fight, wait)
    fight("/halo skill medizin target:Rook dice:4")
    assert "HALO-14" in next_round(fight, 2).rules
    assert rook(fight) == (state, 1 if state == "ready" else -1)


def test_a_fumbled_revival_is_final(fight):
    fight("/fight hit Rook 6 dice:1", "/halo skill medizin target:Rook dice:3")
    fight("/fight add Doc soldat side:heroes ini:1")
    assert "endgültig" in fight.refused("/halo skill medizin as:Doc target:Rook")


def test_who_can_be_revived_and_with_how_much_health(fight):
    revival = "/halo skill medizin target:Rook dice:6"
    fight("/fight hit Rook 8 dice:1")
    assert "zu schwer" in fight.refused(revival)
    fight("/fight set Rook hp:0", "/gm set halo.revival exactly")
    assert "genau −1" in fight.refused(revival)
    fight("/gm set halo.revival at-least", "/gm set halo.revived-health 3", revival)
    next_round(fight)
    assert rook(fight) == ("ready", 3)


def test_shields_recharge_only_if_the_gm_says_so(fight):
    fight("/fight add Elite elite ini:1", "/fight hit Elite 3")
    next_round(fight)
    assert fight("/fight status Elite")["shield"] == 1
    fight("/gm set halo.shield-recharge 2")
    next_round(fight)
    assert fight("/fight status Elite")["shield"] == 3
    assert fight("/fight heal Elite 9 shield")["shield"] == 4
    assert fight("/fight hit Elite 2 direct")["hp"] == 4


def test_an_edited_skill_table_changes_the_result_and_may_lack_no_skill(play):
    [file] = play("/gm table halo.skills").files
    rows = file.data.splitlines(keepends=True)
    edited = b"".join(row.replace(b"2", b"7") if row.startswith(b"hack") else row for row in rows)
    play("/gm table halo.skills", file=(file.name, edited))
    assert play("/halo skill hacken dice:6")["value"] == 7
    assert "climbing" in play.refused(
        "/gm table halo.skills", file=(file.name, b"".join(rows[:-1]))
    )


def test_an_edited_kind_table_changes_new_fighters(play):
    [file] = play("/gm table halo.kinds").files
    play("/gm table halo.kinds", file=(file.name, file.data.replace(b"6", b"9")))
    assert play("/char new halo Rook soldat")["hp"] == 9
