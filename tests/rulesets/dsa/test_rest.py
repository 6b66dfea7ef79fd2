"""Rest and Heilkunde Wunden."""

import pytest

HEALER = "/char new dsa Hanna le:30 kl:14 ch:14 ff:14 talent.Heilkunde-Wunden:12/KL/CH/FF"


@pytest.mark.parametrize(
    ("traits", "faces", "life", "astral"),
    [
        ("", "3,12,4,13", 10 + 3 + 1, 1 + 4),
        ("schnelle-heilung2 astrale-regeneration3", "3,14,4,15", 10 + 3 + 2 + 1, 1 + 4 + 3 + 1),
        ("schlechte-regeneration astraler-block", "3,11,1,11", 10 + 3 - 1, 1),
        ("regeneration1 regeneration2", "3,20,4,20", 13, 1 + 4 + 2),
        ("meisterliche-regeneration", "3,20,12", 13, 1 + 5 + 3 + 2),
        ("meisterliche-regeneration leiteigenschaft:in", "3,20,13", 13, 1 + 4 + 3),
    ],
)
def test_the_traits_count(play, traits, faces, life, astral):
    play(f"/char new dsa A le:10/18 asp:1/30 ko:12 in:12 kl:14 {traits}")
    said = play(f"/dsa rast wurf:{faces}")
    assert (said["le"]["A"], said["asp"]["A"]) == (life, astral)


def test_several_nights_heal_wounds_and_bring_karma(play):
    play("/char new dsa A le:28/30 ko:13 kap:5/20 wunden:2", by="pia")
    # The wounds' checks are against 13 - 6 twice, and then against 13 - 3.
    said = play("/dsa rast 3 wurf:1,1,8,7,11")
    assert (said["le"], said["wounds"], said.pings) == ({"A": 30}, {"A": 1}, ["pia"])
    assert "+ 1 (KO-Probe)" in said.text and play("/char show A")["kap"] == 8


def test_care_closes_a_wound_and_adds_to_the_next_night(play):
    play("/char new dsa Mara le:20/40 ko:12 wunden:2", by="pia")
    play(HEALER, by="tom")
    said = play("/heilkunde Mara -3 wurf:5,5,5", by="tom")
    assert (said["points"], said["extra_le"], said["wounds_healed"]) == (12 - 6 + 3, 5, 1)
    assert "versorgt" in play.refused("/heilkunde Mara", by="tom")
    rested = play("/dsa rast wurf:2,20,11", by="pia")  # 12 - 3 + 2
    assert (rested["le"]["Mara"], rested["wounds"]["Mara"]) == (27, 0)
    assert play("/heilkunde Mara nachbehandlung wurf:5,5,5", by="tom")["extra_le"] == 4
    assert play("/dsa rast 2 Nächte wurf:1,20,1,20", by="pia")["le"]["Mara"] == 27 + 5 + 1


def test_first_aid_saves_and_a_failure_harms_only_by_the_patients_press(play):
    play("/char new dsa Mara le:-3/30 ko:12 wunden:1", by="pia")
    play(HEALER, by="tom")
    failed = play("/heilkunde Mara wurf:19,19,19", by="tom")
    assert failed["effective"] == 12 - 6 - 2
    play.refused(failed.button("SP"), by="tom")
    assert play(failed.button("SP"), by="pia")["le"] < -3
    play("/undo", by="pia")
    play("/heilkunde Mara wurf:5,5,5", by="tom")
    assert play("/char show", by="pia")["le"] == 1
    assert "Wen" in play.refused("/heilkunde Niemand", by="tom")
    assert "unverletzt" in play.refused("/heilkunde", by="tom")
