"""Each switch and each setting changes a result, and odds follow play."""

from collections import Counter

import pytest

from bot.rulesets.mechwarrior.plugin import PLUGIN
from tests.rulesets.mechwarrior.hangar import DUEL, expect, rows

AIMED_PAIR = "/mech fire srm2 ziel:X zone:ct mw:0 wurf:4,4,6,6,6,6"
COBRA = "/mw melee cobra mw:9 gegen-mw:9 wurf:2,2,4,5"
#: The change, a command, what it gives before, and what after.
CHANGES = rows(f"""
    rule MW-01 off | /mw check stop wurf:10,4 | total=14 | refused
    rule MW-11 off | /mw rest +7 abschütteln:9 | fatigue=2 | fatigue=0
    rule MW-13 off | /mw damage 22 ko nahkampf | modifier=-2 | modifier=2
    rule MW-14 off | /mw command taktik:5 führen:3 | tactics=3 | refused
    rule MW-21 off | /mw range thompson 10 | modifier=3 | modifier=2
    rule MW-24 off | /mech fire ppk abgeschirmt:groß | modifier=5 | refused
    rule MW-25 off | /mech crawl 2 | cost=4 | refused
    rule MW-26 off | /mech pilot unvorsichtig:2 | modifier=6 | refused
    rule MW-27 off | /mech pilot rückwärts:auf | modifier=0 | refused
    rule MW-28a off | /mech climb 1 | cost=2 | refused
    rule MW-28b off | /mech drop 1 | cost=4 | refused
    rule MW-28c off | /mech move springen 7 bp:4 | hexes=4 | refused
    rule MW-29e off | /mech pilot mw:17 skill:5 wurf:5,5 | outcome=kneels | outcome=falls
    rule MW-30 off | /mech move springen 3 bp:3 skill:6 | skill=5 | skill=3
    rule MW-31 off | /mech fire ppk zone:la | modifier=9 | modifier=6
    rule MW-32 off | /mech fire ppk mw:12 wurf:6,6 | damage=5 | damage=10
    rule MW-33 off | /mech fire lsr20 mw:5 wurf:6,6,3,4 | damage=16 | damage=12
    rule MW-34 off | /mech fire ppk mw:2 wurf:6,6 | damage=11 | damage=10
    rule MW-35 off | /mech crit 10 wurf:4,4 | criticals=0 | criticals=1
    rule MW-36 off | /mech fire ppk umgehen | heat=20 | refused
    rule MW-37 off | /mech fire ak5 umgehen | MW-37 | ammunition_check=none
    rule MW-38 off | /mech fire ak5 dauerfeuer:1 | modifier=4 | refused
    rule MW-39 off | /mech fire ak5 teilen | modifier=1 | refused
    rule MW-40 off | /mech fire flammer infanterie wurf:5,5,1,2,3,4 | damage=3 | damage=10
    rule MW-41 off | /mech toggle gauss | MW-41 | refused
    rule MW-42 off | /mech fire ppk ohne-inhibitor distanz:1 | MW-42 | refused
    rule MW-43 off | /mech fire ppk overload | MW-43 | refused
    rule MW-44 off | /mech fire ppk overload wurf:5,5,1,1 | exploded=true | exploded=false
    rule MW-45 off | /mech melee stoßen | modifier=0 | modifier=-1
    rule MW-48 off | /mech melee tritt tons:70 mw:3 wurf:6,6 | damage=16 | damage=14
    rule MW-49 off | /mech blast munition:8 | damage=[8,6,4,2] | refused
    set mech.tw-factor 1.5 | /mech fire ppk als:B | modifier=2 | modifier=3
    set mech.ko-tn 10 | /mw ko wurf:4,4 | outcome=open | outcome=failure
    set mech.luck-tn 10 | /mech fire ppk umgehen wurf:5,5,5,5 | MW-36 | weapon_check=success
    set mech.piloting-tn 10 | /mech pilot wurf:5,5 | outcome=open | outcome=stands
    set mech.fatigue boxes | /mw rest +1 als:B | lasting=0 | lasting=1
    set mech.crit-mode reversed | /mech crit 10 wurf:4,4 | criticals=0 | criticals=1
    set mech.aimed-clusters all | {AIMED_PAIR} | locations.ct=2 | locations.ct=4
    set mech.heat-scale tw30 | /mech fire gauss als:B | modifier=2 | modifier=4
    set mech.hex-metres 30 | /mech fire ppk meter:90 | distance=6 | distance=3
    set mech.range-factor 1 | /mech fire ppk distanz:19 | distance=19 | refused
    set mech.range-modifiers on | /mech fire ppk distanz:13 | modifier=0 | modifier=2
    set mech.aim-leg 7 | /mech fire ppk zone:ll | modifier=9 | modifier=7
    set mech.loose 1 | /mech fire ppk locker | modifier=6 | modifier=5
    set mech.sixes off | /mech fire ppk overload wurf:5,5,6,1,2 | heat=19 | heat=17
    set mech.ppc-explosion base | /mech fire ppk overload wurf:5,5,2,3 | explosion=15 | explosion=10
    set mech.weapon-modifiers on | /mech fire mpl | modifier=0 | modifier=-2
    set mech.infantry-direct-hits on | /mech infantry 1 mw:4 wurf:6,6 | damage=1 | damage=2
    set mech.to-hit computed | /mech fire ppk wurf:5,6 | outcome=open | margin=1
    set mech.base-tn 12 | /mech fire ppk als:B ziel:A wurf:9,9,3,4 | margin=4 | margin=2
    set mech.wound-penalty off | /mech pilot als:B | modifier=2 | modifier=0
    set mech.cobra penalty | {COBRA} | their_margin=2 | their_margin=-2
""")


def test_no_switch_or_setting_is_left_out():
    declared = {rule.id for rule in PLUGIN.rules if rule.switch} | {s.key for s in PLUGIN.settings}
    assert declared == {change.split()[1] for change, *_ in CHANGES}


def test_each_switch_and_setting_changes_a_result(play):
    for number, (change, command, before, after) in enumerate(CHANGES):
        where = {"server": f"s{number}"}
        if "als:B" in command or "toggle" in command:
            play(*DUEL, "/fight set B crit.sensors:1 heat:13 fatigue:2", **where)
        if "base-tn" in change or "wound-penalty" in change:
            play("/gm set mech.to-hit computed", "/fight set B wounds.serious:1 heat:0", **where)
        said = play(command, **where)
        expect(said, before)
        if "als:B" in command:
            play("/undo", **where)
        play(f"/gm {change}", **where)
        if after == "refused":
            play.refused(command, **where)
        else:
            expect(play(command, **where), after)


def test_the_odds_of_a_shot_and_the_advice_on_overloading(play):
    said = play("/odds mech fire ppk mw:12")
    assert said["p"]["hit"] == pytest.approx(0.398, abs=5e-4)
    assert said["p"]["glancing"] == pytest.approx(0.072, abs=5e-4)
    assert "41,7" in said.text  # 15 of the 36 throws of 2d6 are below 7.


@pytest.mark.parametrize("state", ["on", "off"])
def test_odds_agree_with_many_rolls(play, state):
    play(f"/gm rule MW-29e {state}")
    command, rolls = "mech pilot mw:18 skill:8", 250
    seen = Counter(play(f"/{command}")["outcome"] for _ in range(rolls))
    odds = play(f"/odds {command}")["p"]
    assert bool(seen["kneels"]) == (state == "on")
    for outcome in ("stands", "kneels", "falls"):
        assert seen[outcome] / rolls == pytest.approx(odds.get(outcome, 0), abs=0.08)


@pytest.mark.parametrize(
    "command",
    [
        "mech melee tritt tons:50 mw:10",
        "mech infantry 21 mw:10",
        "mech bomb höhe:2",
        "mech threshold 9 panzerung:20 si",
        "mech crit 5",
        "mech destruct",
        "mech motive rad",
        "mech crawl 2 mw:10",
        "mech climb 1 mw:10",
        "mech drop 1 mw:10",
        "mw check mw:10",
        "mw damage 3w6",
        "mw ko mw:10",
        "mw attack degen mw:10",
        "mw melee mw:10 gegen-mw:10",
        "mw admin 100 mw:10",
        "mw lie mw:10",
    ],
)
def test_a_forecast_names_the_outcomes_of_play(play, command):
    odds = play(f"/odds {command}")["p"]
    assert sum(odds.values()) == pytest.approx(1, abs=1e-3)
    assert odds[play(f"/{command}")["outcome"]] > 0
