"""Record sheets in a fight: damage, the round, the map and other kinds of unit."""

import pytest

from tests.rulesets.mechwarrior.hangar import FRAME, expect, next_round, play_script


def test_damage_moves_inward_and_meets_armour_again(duel):
    play_script(
        duel,
        """
        /fight hit B 23 zone:la
        /fight status B | structure.la=0 armor.lt=5 working_weapons=2
        /fight hit B 7 zone:ra seite:hinten
        /fight hit B 4 zone:ct seite:hinten
        /fight status B | armor.ra=3 rear.ct=1 armor.ct=20
        /fight hit B 22 zone:rt
        /fight status B | structure.ra=0 destroyed=false
        /mech fire ppk als:B ziel:A | refused zerstört
        /mech repair ra als:B | refused Torso
        /mech repair rt als:B | points=27
        /mech repair als:B
        /fight status B | armor.la=10 working_weapons=3
        """,
    )


def test_a_gyro_hit_brings_its_check_and_its_penalty_at_once(duel):
    said = duel("/fight hit B 21 zone:ct wurf:3,4,4")
    duel("/fight next", "/fight next")  # The damage of the round still counts afterwards.
    expect(duel(said.button("Pilotenwurf")), "modifier=6 outcome=open")
    assert not [line for line in duel("/fight status").text.splitlines() if "schuldet" in line]


def test_ammunition_explodes_and_reaches_the_neighbours(duel):
    play_script(
        duel,
        f"""
        /fight add C {FRAME} ini:1
        /map new
        /map place B c3
        /map place C c6
        /mech reload ak10 schuss:2 als:B
        /mech crit ziel:B zone:lt teil:munition wurf:3,4,1,1,1,1,1,1,3,4 | explosion=20 MW-49
        /fight status B | structure.lt=0 structure.la=0 structure.ct=8 armor.ct=20
        /fight status C | armor.ct=15
        """,
    )


def test_a_gauss_rifle_explodes_only_while_it_is_on(duel):
    play_script(
        duel,
        """
        /mech toggle gauss als:B | switched_off=true MW-41
        /mech fire gauss als:B ziel:A | refused abgeschaltet
        /mech crit ziel:B zone:rt wurf:3,4 | explosion=none MW-41
        /mech crit ziel:A zone:rt wurf:3,4 | explosion=20
        """,
    )


def test_a_lost_head_crushes_the_pilot(duel):
    duel("/fight set B armor.hd:4")
    said = duel("/mech fire ppk ziel:B mw:10 wurf:6,6,6,6," + ",".join("1" * 22))
    expect(said, "pilot_damage=22 destroyed=true MW-54")


def test_a_lost_leg_is_a_fall_without_a_roll(duel):
    expect(duel("/fight hit B 22 zone:ll wurf:1,3,4"), "fall_damage=5 injury_check=open")
    play_script(
        duel,
        """
        /mech settle mw:0 wurf:1,1,1
        /fight status B | posture=prone armor.ct=15
        /mech pilot aufstehen als:B mw:2 wurf:6,6 | outcome=stands modifier=8
        /fight status B | posture=standing
        """,
    )


def test_the_round_counts_sustained_fire_delays_and_cools(duel):
    duel("/mech toggle ppk verzögerung:1", "/mech fire ak10 ppk ziel:B mw:40 wurf:5,5,5,5")
    assert "Initiative" in next_round(duel).text
    play_script(
        duel,
        """
        /fight status A | heat=3 shots.ISAC10=9
        /mech fire ak10 als:A mw:40 wurf:5,5 | modifier=4
        /mech fire ppk als:A mw:40 | refused umgehen
        /mech fire ppk als:A mw:40 umgehen glück:30 wurf:5,5,5,5 | heat=20
        /fight status A | working_weapons=2
        """,
    )
    next_round(duel), next_round(duel)
    expect(duel("/mech fire ak10 als:A mw:40 wurf:5,5"), "modifier=0")


def test_the_gm_settles_shot_and_luck_later(duel):
    said = duel("/mech fire ppk ziel:B umgehen wurf:7,5,2,3")
    duel("/fight next")
    assert duel("/fight status B")["armor"]["ct"] == 20
    duel.refused(said.button("Mindestwurf", "12"), by="pia")
    play_script(
        duel,
        """
        /mech settle mw:12 wurf:3,4 | outcome=glancing damage=5
        /fight status B | armor.ct=15
        /mech fire gauss als:A wurf:2,3 | margin=-7
        """,
    )
    duel(said.button("Misslungen"))
    assert duel("/fight status A")["working_weapons"] == 2


def test_limbs_either_fire_or_fight_and_the_better_skill_counts(duel):
    play_script(
        duel,
        """
        /fight set A piloting:3 skill.mech-martial-arts:5 group.main:ppc,gauss
        /mech melee schlag mit:rechts ziel:B mw:10 wurf:3,3,3 | total=11 damage=5 MW-47
        /mech fire main mw:40 | refused MW-46
        /mech fire ak10 mw:40
        /mech melee schlag mit:links | refused MW-46
        """,
    )


def test_the_map_gives_range_side_and_shield(duel):
    play_script(
        duel,
        f"""
        /fight add C {FRAME} ini:1 side:other
        /map new
        /map place A c9
        /map place B c3
        /map place C c4
        /map face B n
        /mech fire ppk ziel:B mw:40 | distance=6 side=rear
        /mech fire ppk ziel:B mw:40 distanz:2 seite:links | distance=2 side=left
        /mech melee tritt ziel:B | refused 6 Felder
        /mech move abschirmen als:C
        /mech fire ppk ziel:B mw:12 seite:vorn wurf:6,7,3,4 | outcome=shield
        /fight status C | armor.ct=10 heat=1
        """,
    )


def test_orders_a_long_jump_and_the_self_destruct_reach_into_the_next_round(duel):
    duel("/mw command taktik:5 führen:3 ziel:B", "/mech move springen 7")
    duel.refused("/mech melee dfa ziel:B")
    duel("/fight next", "/mech destruct aussteigen")
    duel("/fight next wurf:9,9,2,2")
    play_script(
        duel,
        """
        /fight status B | ini=7
        /mech move springen 5 | refused MW-28c
        /mech move springen 4 | hexes=4
        /fight next wurf:5,5 | exploded=true MW-51
        /fight status B | destroyed=true dead=false
        """,
    )


def test_fighters_infantry_and_vehicles_keep_their_own_records(duel):
    play_script(
        duel,
        """
        /fight add Jet armor.nose:43 armor.lw:4 si:6 weapons.nose:ppc altitude:2 ini:1
        /mech fire ppk ziel:Jet mw:10 distanz:3 wurf:6,6,4,5,1,1,4,4 | distance=11 system=weapon
        /fight status Jet | armor.lw=0 si=3
        /mech fire ppk als:Jet ziel:A striking mw:40
        /mech fire gauss ziel:Jet mw:40 distanz:3 | distance=8
        /fight add Squad troopers:7 loose cover:taken rfl:5 ini:1
        /mech fire ak10 ziel:Squad wurf:7,7 | margin=1
        /fight status Squad | troopers=6
        /mech infantry als:Squad ziel:B mw:13 wurf:6,6,3,4,3,4 | damage=2
        /fight add Tank armor.front:8 si:5 tons:30 walk:5 drive:hover ini:1
        /mech fire ppk ziel:Tank mw:10 wurf:6,6
        /mech motive als:Tank wurf:3,4 | outcome=heavy
        /mech pilot als:Tank | modifier=3
        /fight status Tank | si=3
        """,
    )


def test_a_bare_name_is_the_target(duel):
    duel("/fight set B name:Atlas", "/mech fire ppk Atlas mw:10 wurf:6,6,3,4")
    duel("/mech melee tritt Atlas mw:10 wurf:6,6,1")
    expect(duel("/fight status Atlas"), "armor.ct=10 armor.rl=0")


def test_a_vehicle_that_is_forced_to_jump_down_has_no_legs_to_hurt(duel):
    duel("/fight add Tank armor.front:8 si:5", "/mech drop 2 als:Tank mw:99 force")
    assert duel("/fight status Tank")["armor"]["front"] == 8


def test_effects_reach_the_roll(duel):
    duel("/fight effect A Nebel angriff:2 +1")
    assert duel("/mech fire ppk ziel:B")["modifier"] == 3
    assert duel("/mech pilot")["modifier"] == 1


def test_heat_does_nothing_by_itself_where_the_sinks_are_unknown(duel):
    duel("/fight add Raw heat:50 ini:1")
    assert "wärmetauscher:" in next_round(duel).text
    expect(duel("/fight status Raw"), "heat=50 fatigue=0")


def test_a_fall_turns_the_token_and_a_third_action_draws_a_warning(duel):
    duel("/map new", "/map place A c9", "/map place B c3", "/map face B n")
    duel("/mech pilot als:B mw:40 wurf:2,3,4")  # A 4 turns it three hex sides.
    expect(duel("/mech fire ppk ziel:B mw:40"), "side=front")
    duel("/mech toggle gauss", "/mech toggle gauss")
    assert "mehr als zwei" in duel("/mech toggle gauss").text


def test_targets_that_an_option_does_not_fit(duel):
    play_script(
        duel,
        """
        /fight add Jet armor.nose:20 armor.lw:20 armor.rw:20 si:6 ini:1
        /fight add Tom person ini:1
        /mech fire ppk ziel:B infanterie | refused keine Infanterie
        /mech fire ppk ziel:B seite:oben | refused nur Jäger
        /mech fire ppk ziel:Jet zone:heck | refused MW-57
        /mech fire ppk ziel:Jet seite:oben mw:10 wurf:6,6,3,3,4,1,1
        /fight status Jet | armor.lw=10 armor.rw=20
        /mech crit ziel:B | refused zone:
        /mech air ausweichen als:Jet schub:1 | refused Schub
        /mech heat als:Tom | refused nur Mechs und Jäger
        /mech destruct skill:3 | refused nächsten Zug
        /mech blast reaktor:9 feld:c3 | refused keiner Karte
        """,
    )


def test_mech_weapons_do_three_dice_a_point_to_a_person(duel):
    duel("/fight add Tom person ini:1", "/fight set A weapons.ct:mg")
    expect(duel("/mech fire mg ziel:Tom mw:10 wurf:6,6,2,2,2,2,2,2"), "pilot_damage=12")


def test_critical_hits_move_inward_from_a_location_with_nothing_to_hit(duel):
    duel("/fight set B ammo.lt:keine", "/mech crit ziel:B zone:lt wurf:3,4,1")
    expect(duel("/fight status B"), "crit.engine=1")


def test_climbing_down_falls_from_the_height_that_is_left(duel):
    expect(duel("/mech climb 3 abwärts mw:10 wurf:6,6,2,3"), "levels=1 fall_damage=15")


@pytest.mark.parametrize("help_", ["/mech move abschirmen", "/mw command taktik:3 führen:3"])
def test_an_ally_who_was_helped_is_not_the_next_target(duel, help_):
    duel(f"/fight add Friend {FRAME} ini:1", "/mech fire ppk ziel:B mw:40", f"{help_} ziel:Friend")
    assert "Friend" not in duel("/mech fire ak10 mw:40").text
