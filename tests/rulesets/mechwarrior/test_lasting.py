"""What happens in a fight and what happens to the sheets beside it both count, and count once."""

import pytest

from tests.rulesets.mechwarrior.hangar import FRAME, GUNS, expect


@pytest.fixture
def pia(play):
    """Speaks as Pia, whose pilot Nat fights in her Hammer. Bob waits outside."""

    def speak(*commands, **where):
        return play(*commands, by="pia", **where)

    play("/fight start mech")
    speak("/char new mech Bob gunnery:1 xp:7", "/char new mech Nat gunnery:4 xp:100 edge:3")
    speak(f"/char new mech Hammer {FRAME} {GUNS}", "/mech seat Nat", "/fight join")
    return speak


def test_both_sheets_count_the_fight_a_pause_and_another_channel(play, pia):
    pia("/mech fire ak10 mw:40", "/mw rest +2", "/mw xp 30", "/mw edge ausgeben:1")
    play("/fight hit Hammer 6 zone:ct", "/fight hit Hammer 4 zone:la", "/fight pause")
    pia("/mech repair ct", "/mech fire ak10 mw:40", "/mw xp 40")
    play("/fight resume", "/fight hit Hammer 3 zone:ct")
    pia("/mech fire ak10 mw:40", "/mw rest +2")
    pia("/mech fire ak10 mw:40 als:Hammer", "/mw xp 50 als:Nat", channel="other")
    pia("/mw edge ausgeben:1 als:Nat", "/mw rest +1 als:Nat", channel="other")
    play("/fight end")
    expect(pia("/char show Nat"), "xp=220 fatigue=5 edge=1")
    expect(pia("/char show Hammer"), "armor.ct=17 armor.la=6 shots.ISAC10=6 heat=0 xp=220")


def test_pausing_again_and_again_counts_nothing_twice(play, pia):
    pia("/mech fire ak10 mw:40", "/mw rest +2", "/mw xp 30")
    play("/fight hit Hammer 6 zone:ct", *["/fight pause", "/fight resume"] * 2, "/fight end")
    expect(pia("/char show Nat"), "xp=130 fatigue=2")
    expect(pia("/char show Hammer"), "armor.ct=14 shots.ISAC10=9 xp=130 fatigue=2")


def test_an_arm_replaced_in_a_pause_is_back_in_the_fight(play, pia):
    play("/fight hit Hammer 18 zone:ra", "/fight pause")
    pia("/mech repair ra")
    play("/fight resume")
    expect(play("/fight status Hammer"), "structure.ra=8 working_weapons=3")


def test_a_change_of_pilot_in_mid_fight_gives_each_their_own(play, pia):
    pia("/mw rest +2", "/mech seat Bob", "/mw rest +1", "/mw xp 30")
    pia("/mech seat Nat", "/mech seat Nat", "/mw rest +3", "/mech seat Bob")
    play("/fight end")
    expect(pia("/char show Nat"), "fatigue=5 xp=100")
    expect(pia("/char show Bob"), "fatigue=1 xp=37")
    expect(pia("/char show Hammer"), "fatigue=1 xp=37 gunnery=1")


def test_a_cockpit_emptied_in_mid_fight_stays_empty(play, pia):
    pia("/mw rest +2", "/mech seat")
    play("/fight end")
    expect(pia("/char show Nat"), "fatigue=2 xp=100")
    assert "Nat" not in pia("/char show Hammer").text


def test_a_pilot_seated_in_another_channel_keeps_the_seat(play, pia):
    pia("/mw rest +2")
    pia("/mech seat Bob als:Hammer", channel="other")
    play("/fight end")
    expect(pia("/char show Nat"), "fatigue=2")
    expect(pia("/char show Hammer"), "fatigue=0 gunnery=1")


def test_the_units_sheet_takes_its_pilots_wounds_but_no_new_skills(play, pia):
    pia("/char set gunnery:6 als:Nat", "/mw rest +2")
    play("/fight end")
    expect(pia("/char show Hammer"), "gunnery=4 fatigue=2")


def test_a_skill_raised_here_and_elsewhere_gains_both_points(play, pia):
    pia("/mw skill schütze steigern als:Nat", channel="other")
    pia("/mw skill schütze", "/mw skill schütze steigern")
    play("/fight end")
    expect(pia("/char show Nat"), "gunnery=6")


@pytest.mark.parametrize(
    "command", ["/mw xp 40 alle", "/mw xp 40 als:Nat", "/mw skill schütze steigern als:Nat"]
)
def test_only_a_gm_of_the_server_advances_anothers_sheet(play, command):
    play("/fight start mech", by="eve")
    play("/char new mech Nat gunnery:4", "/fight join", by="pia")
    assert "gehört jemand anderem" in play.refused(command, by="eve")
    play(command, "/fight end")
    expect(play("/char show Nat", by="pia"), "xp=40" if "xp" in command else "gunnery=5")


def test_a_fights_gm_reaches_no_sheets_outside_the_fight(play):
    play("/char new mech Nat", by="pia")
    play("/fight start mech", "/fight pause", by="eve")
    play.refused("/mw xp 40 alle", by="eve")


def test_a_player_cannot_wound_anothers_fighter_without_an_attack(play, pia):
    play("/fight join Eve person", "/mw damage 5 ziel:Eve", by="eve")
    play.refused("/mw damage 5 ziel:Hammer", by="eve")
