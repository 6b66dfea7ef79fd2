"""The computed target number. A has gunnery 4, so dice of 7 and 6 make 17."""

from collections import Counter

import pytest

from tests.rulesets.mechwarrior.hangar import FRAME, expect, next_round, on_the_map, rows

SHOT = "/mech fire ppk als:A ziel:B wurf:7,6,3,4"
#: What happens first, and the target number of a PPC at 21 hexes: 10 and 2 for medium range.
PARTS = rows("""
    /fight status | 12
    /mech move gehen | 13
    /mech move laufen | 14
    /mech move springen 2 | 15
    /mech move abschirmen | 15
    /map move h24 | 13
    /map move h20 | 14
    /mech move gehen 2 als:B | 14
    /mech move laufen 6 als:B | 16
    /mech move ausweichen 3 als:B | 17
    /fight set B piloting:9; /mech move springen 1 als:B | 18
    /gm rule MW-30 off; /fight set B piloting:9; /mech move springen 1 als:B | 13
    /fight set A prone | 14
    /fight set B prone | 13
    /fight set B shutdown:yes | 8
    /mech move laufen 6 als:B; /fight set B unconscious:yes | 8
    /fight set A heat:13 | 14
    /fight set A heat:13; /gm set mech.heat-scale none | 12
    /fight set A crit.sensors:1 crit.ra.lower-arm:1 | 15
    /fight set A gear.ct:targeting-computer | 11
    /fight set A wounds.serious:1 wounds.minor:2 | 14
    /gm set mech.range-modifiers on | 12
    /gm set mech.tw-factor 1.5; /mech move laufen | 16
    /map place B h22 | 12
    /map place B h13 | 10
    /map place B h1; /map place A h30 | 14
    /map terrain wald h12 h13 | 14
    /map terrain dichter-wald h25 | 12
    /map terrain wasser h4 | 13
    /map terrain level:1 h5 | 13
    /map terrain level:1 h6 | 12
    /map terrain level:2 h4 h25; /map terrain dichter-wald h12 | 12
""")


@pytest.mark.parametrize(("before", "needed"), PARTS)
def test_each_part(play, before, needed):
    on_the_map(play)
    play(*before.split("; "))
    assert play(SHOT)["margin"] == 17 - int(needed)


def test_the_reply_names_the_parts_and_owns_up_to_the_formula(play):
    on_the_map(play, "wald h4")
    text = play("/mech move gehen 2 als:B", "/mech move laufen", SHOT).text
    assert "10 + 2 (Ziel geht) + 2 (selbst gelaufen) + 1 (lichter Wald) = 15" in text
    assert "+ 2 (mittlere Entfernung) = 17" in text and "Grundwert 10" in text


def test_each_weapon_of_a_salvo_has_its_own_band(play):
    on_the_map(play)  # At 21 hexes the AC/10 is at long range.
    assert play("/mech fire ppk ak10 wurf:4,5,3,4,4,5")["outcomes"] == ["hit", "miss"]


def test_a_move_counts_until_the_targets_next_turn_is_over(play):
    on_the_map(play)
    play("/fight next", "/mech move gehen 3", "/fight set A tactics:60", "/fight next")
    assert play(SHOT)["margin"] == 2
    next_round(play)
    assert play(SHOT)["margin"] == 5


def test_a_typed_number_replaces_every_computed_part(play):
    on_the_map(play, "wald h4", a="heat:13")
    assert play("/mech move laufen", f"{SHOT} mw:10")["margin"] == 7


def test_melee_uses_the_targets_martial_arts_and_a_charge_no_own_move(play):
    on_the_map(play, b="skill.mech-martial-arts:5", other="h24 south")
    play("/mech move laufen 6 als:B", "/mech move gehen 2")
    expect(play("/mech melee schlag ziel:B wurf:7,6"), "margin=1 MW-47")  # 10 + 5 + 1
    expect(play("/mech melee rammen ziel:B wurf:7,6"), "margin=0")  # 10 + 5 + 2


def test_sensors_count_once_the_gm_gives_them_a_figure(play):
    on_the_map(play, a="skill.sensors:3")
    table = play("/gm table mech.battle").files[0].data.replace(b";", b",")
    play("/gm table mech.battle", file=("t.csv", table.replace(b"_skill,0", b"_skill,-1")))
    assert play(SHOT)["margin"] == 8


def test_a_fighter_counts_as_running_and_strikes_without_its_aft_guns(play):
    on_the_map(play, b="prone")
    play(
        "/fight add J armor.nose:99 armor.lw:99 armor.rw:99 armor.aft:99 si:40 "
        "thrust:6 piloting:3 gunnery:4 weapons.nose:ML weapons.aft:ML ini:2"
    )
    expect(play("/mech fire ppk als:A ziel:J wurf:7,6"), "margin=4")
    expect(play("/mech fire alle als:J ziel:B wurf:7,6,3,4"), "outcomes=['hit'] margin=4 MW-59")
    expect(play("/mech fire alle als:J ziel:B heckwaffe strafing mw:10 wurf:7,6,3,4"), "margin=1")


def test_checks_use_ten_and_say_so(play):
    on_the_map(play)
    said = play("/mech pilot wurf:3,3")
    assert said["margin"] == 0 and "Pilotenwürfe 10" in said.text
    expect(play("/mw ko wurf:5,5"), "margin=0")
    expect(play("/mech fire ak10 umgehen wurf:2,2,9,9,9,9"), "weapon_check=success")


def test_the_headline_command_finds_its_only_target_and_asks_among_several(play):
    on_the_map(play)
    expect(play("/mech fire ppk overload wurf:7,6,4,5,3,4"), "damage=19 margin=5")
    play(f"/fight add C {FRAME} side:heroes ini:2")
    assert "Auf wen?" in play.refused("/mech fire ppk als:B")


def test_an_open_roll_shows_what_the_gm_needs_and_offers_to_compute(play):
    assert "Mindestwürfe immer berechnen" in play("/fight start mech", channel="other").buttons
    on_the_map(play, computed=False)
    said = play("/mech move gehen 3 als:B", SHOT)
    assert "21 Felder, mittlere Entfernung · Ziel geht, 3 BP" in said.text
    assert "Mindestwürfe immer berechnen" in said.buttons
    expect(play("/mech settle berechnet"), "margin=2 outcome=hit")
    play("/mech pilot als:B wurf:9,9")
    assert "Mindestwürfe immer berechnen" not in play("/mech fire ak10 wurf:4,4").buttons


def test_one_button_switches_it_on(play):
    play(play("/fight start mech").button("Mindestwürfe immer"))
    expect(play("/mech fire ppk wurf:5,6", channel="other"), "margin=1")


def test_odds_agree_with_play(play):
    on_the_map(play, "wald h4", a="weapons.ra:ML", other="h15 south")
    play("/mech move gehen 2 als:B", "/mech move laufen")
    command, rolls = "mech fire ML ziel:B", 100
    odds = play(f"/odds {command}")["p"]
    # 10 + 2 + 2 + 2 (medium) takes 12 on the dice, which 47 % of throws reach.
    assert odds["hit"] + odds["glancing"] == pytest.approx(0.47, abs=0.005)
    seen = Counter()
    for _ in range(rolls):
        seen[play(f"/{command}")["outcome"]] += 1
        play("/fight set A heat:0", "/mech repair als:B", "/fight set B fatigue:0")
        play("/mech move gehen 2 als:B")
    for outcome, p in odds.items():
        assert abs(seen[outcome] - rolls * p) <= 4 * (rolls * p * (1 - p)) ** 0.5 + 1
