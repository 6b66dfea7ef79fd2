"""Attack, defence and all that follows, within a fight."""

import pytest


def test_a_failed_parry_goes_on_to_damage_wound_and_initiative(play, duel, status):
    duel()
    said = play("/at ziel:Ork wucht:2 wurf:7", "/pa wurf:15,3,19,3,4")
    assert (said["tp"], said["sp"], said["zone"]) == (9, 8, "head")
    assert "DSA-41" in said.rules
    assert status("Ork", "le wounds ini") == (32, 1, 1)


def test_the_buttons_answer_in_the_same_message_and_the_target_is_kept(play, duel):
    duel()
    hit = play("/at ziel:Ork wurf:9")
    assert {"Parade", "Frei ausweichen", "Hinnehmen"} <= set(hit.buttons)
    taken = play(hit.button("Hinnehmen"))
    assert taken.amends and "Zug beenden" in taken.buttons
    assert "Ork" in play("/at wurf:19").text


def test_unknown_tp_are_asked_for_and_keep_the_quality(play):
    play("/fight start dsa", "/fight add A at:14 ini:9", "/fight add B le:30 ini:5", "/fight next")
    assert "nach" in play("/at ziel:B wurf:1,2", "/dsa hinnehmen").text
    assert play("/tp 1w6+1 wurf:2,1")["le"] == 24


def test_a_stray_hit_goes_to_the_fighter_drawn(play, duel):
    duel()
    play("/fight add Wolf le:20 ini:3")
    assert play("/at ziel:Ork dk:h konfusion:2 wucht:2 wurf:9,2")["victim"] == "Wolf"
    assert play("/dsa hinnehmen wurf:1,1")["tp"] == 5
    play("/fight add Hund le:20 ini:2")
    unclear = play("/at ziel:Ork dk:h konfusion:2 wurf:9,2")
    assert "Hund" in play(unclear.button("Wen trifft", "Hund")).text


def test_a_parried_heavy_critical_costs_three_tests(play, duel, status):
    duel("bf:0", "bf:1")
    play("/at ziel:Ork wucht:10 wurf:1,2")
    said = play("/pa wurf:3,3,3,4,3,4,1,1")  # 7 × 2 + 10 = 24 TP; the second test breaks it.
    assert said["tests"] == 3 and "DSA-18" in said.rules
    assert (status("Ork", "zerbrochen"), status("Alrik", "bf")) == (True, 1)


@pytest.mark.parametrize(
    ("attack", "dice", "facts"),
    [
        ("hammerschlag wucht:1", "2,1", {"tp": 21, "wounds": 3}),
        ("sturmangriff wucht:1", "2,1", {"tp": 15}),  # 6 + 4 + GS 8 / 2 + 1
        ("stich", "1,1", {"sp": 5, "wounds": 2}),
        ("todesstoß", "1,1", {"sp": 10, "wounds": 3}),
    ],
)
def test_a_manoeuvre_shapes_the_damage(play, duel, attack, dice, facts):
    duel()
    said = play(f"/at 18 {attack} ziel:Ork wurf:7", f"/dsa hinnehmen wurf:{dice}")
    assert {name: said[name] for name in facts} == facts


def test_without_the_ability_a_power_blow_has_half_its_effect(play, duel):
    duel("sf:Finte")
    assert play("/at ziel:Ork wucht:4 wurf:9", "/dsa hinnehmen wurf:1,1")["tp"] == 7


def test_knocking_down_and_tripping(play, duel, status):
    duel(ork="kk:13 ge:12")
    said = play("/at niederwerfen wucht:2 ziel:Ork wurf:5", "/dsa hinnehmen wurf:1,1,12,3,5")
    assert "DSA-46" in said.rules
    assert status("Ork", "ini haltung le") == (2, "prone", 36)
    play("/dsa aufstehen als:Ork ganz wurf:4", "/at umreißen als:Alrik wurf:5")
    assert play("/pa wurf:15,1,7,2")["effective"] == 2
    assert status("Ork", "ini haltung le") == (0, "standing", 36)
    play("/gm rule DSA-46 off", "/at umreißen wurf:5", "/dsa hinnehmen wurf:1,7")
    assert status("Ork", "ini") == 0


def test_a_sweep_strikes_several_and_drives_them_back(play, duel, status):
    duel(ork="kk:13")
    play("/fight add Wolf le:20 ini:3")
    assert play("/at befreiungsschlag ziel:Ork,Wolf wurf:6")["effective"] == 6
    said = play("/dsa hinnehmen als:Ork wurf:1,1,5,2,1")
    assert "DSA-47" in said.rules and said["distance"] == "S"
    assert status("Ork", "ini") == 4
    assert play("/dsa hinnehmen als:Wolf wurf:1,1")["le"] == 15


def test_a_failed_risky_manoeuvre_grants_a_passing_blow_once_a_round(play, duel, status):
    duel()
    assert "Passierschlag" in play("/at hammerschlag ziel:Ork wurf:15").buttons
    said = play("/dsa passierschlag als:Ork wurf:8,1,1,3")
    assert said["effective"] == 8 and "DSA-45" in said.rules
    assert status("Alrik", "ini le") == (12, 28)
    assert "Passierschlag" not in play("/at hammerschlag wurf:15").buttons
    assert "Passierschlag" in play("/gm rule DSA-12 off", "/at hammerschlag wurf:15").buttons


def test_an_ausfall_goes_on_until_an_attack_fails(play, duel, status):
    duel()
    assert play("/at ausfall ziel:Ork wurf:9")["effective"] == 10
    assert play("/pa wurf:5", "/fight next", "/fight next")["phase"] == "second"
    said = play("/at wurf:15,2")
    assert said["effective"] == 14 and said["reactions"] == ["Ork"]
    assert status("Alrik", "ini") == 13


@pytest.mark.parametrize(("switch", "attack", "parry"), [("on", 14, 10), ("off", 17, 7)])
def test_position_undoes_a_bind(play, duel, switch, attack, parry):
    duel()
    play(f"/gm rule DSA-20 {switch}", "/at als:Ork ziel:Alrik wurf:9", "/pa binden:3 wurf:5")
    play("/dsa position als:Ork")
    assert play("/at ziel:Ork wurf:9")["effective"] == attack
    assert play("/pa wurf:5")["effective"] == parry


def test_distance_is_kept_per_pair_and_changed_by_an_attack(play, duel):
    duel("wdk:h", "wdk:n")
    play("/fight add Wolf le:9 ini:1")
    assert play("/at ziel:Ork dk:n wurf:19")["effective"] == 8
    said = play("/at näher wurf:9", "/pa wurf:15")
    assert said["distance"] == "H" and "DSA-03" in said.rules
    assert play("/at als:Ork ziel:Alrik wurf:19")["effective"] == 6
    assert play("/at als:Ork ziel:Wolf wurf:19")["effective"] == 12


def test_a_fumble_drops_the_weapon_until_it_is_picked_up(play, duel):
    duel("ge:13")
    assert "DSA-44" in play("/at ziel:Ork wurf:20,15,4,5").rules
    assert "aufheben" in play.refused("/at")
    assert play("/dsa aufheben wurf:13", "/at wurf:19")["effective"] == 14


def test_a_shield_burdens_but_an_improved_one_helps_only_its_bash(play):
    sheet = play(
        "/char new dsa A pabasis:8 be:2 kampf.Schwerter:14/12 kampf.Raufen:11/9 waffe:Schwert"
        " schild:Thorwaler schildkampf1"
    )
    assert [sheet[name] for name in ("at", "pa", "schildpa", "be", "aw")] == [12, 12, 15, 4, 4]
    assert play("/char set geschultert")["at"] == 13
    assert play("/char set geschultert:aus schildwm:1/4")["at"] == 14
    bash = play("/at schildschlag wurf:19")
    assert bash["effective"] == 9 and "DSA-24" in bash.rules
    assert play("/gm rule DSA-24 off", "/char show")["at"] == 15


def test_a_shield_takes_the_edge_off_an_elemental_spell(play, duel):
    duel("asp:30", "schild:Thorwaler schildpa:17")
    cast = "/dsa zauber 14/14/14 9 asp:8 tp:24 elementar ziel:Ork wurf:5,5,5"
    assert play(cast)["asp"] == 22
    said = play("/pa wurf:9,1,6,6,6,6")
    assert (said["effective"], said["sp"], said["tests"]) == (9, 19, 2)
    assert play("/gm rule DSA-23 off", f"{cast},2")["sp"] == 23


def test_fainting_and_waking(play, duel, status):
    duel()
    assert "DSA-32" in play("/fight hit Alrik 25 wunden:0").rules
    assert "kampfunfähig" in play.refused("/at ziel:Ork")
    assert play("/dsa durchhalten 14/14/14 14 wurf:2,3,4")["points"] == 2
    play("/fight hit Alrik 7 wunden:0")
    assert "DSA-31" in play("/fight heal Alrik 7 wurf:1").rules
    play(*["/fight next"] * 4)
    assert status("Alrik", "vigour") == "unconscious"
    play("/fight next")
    assert status("Alrik", "vigour haltung ini") == ("fit", "prone", 15)
    play("/gm rule DSA-31 off", "/fight hit Alrik 9 wunden:0")
    assert play("/fight heal Alrik 20")["vigour"] == "fit"


def test_a_third_wound_bleeds(play, duel):
    duel(ork="wunde.bauch:3")
    assert play("/fight next")["le"] == 39
    assert play("/gm set dsa.bleeding 3", "/fight next")["le"] == 36


def test_endurance_low_life_and_effects(play, duel, status):
    duel("au:30")
    play("/aw wurf:19")
    assert status("Alrik", "au") == 30
    play("/gm rule DSA-15 off", "/aw wurf:19")
    assert status("Alrik", "au") == 29
    play("/fight set Alrik le:9", "/fight effect Alrik Blitz at:-3 +1")
    assert play("/at wurf:19")["effective"] == 10
    assert play("/gm set dsa.low-life on", "/at wurf:19")["effective"] == 8


def test_arrows_run_out_and_a_bow_must_be_loaded(play, duel):
    duel("fernwaffe:Langbogen fk:18 pfeile:2 ladezeit:3")
    said = play("/fk ziel:Ork entfernung:10 ahnungslos wurf:9,1,1")
    assert (said["effective"], said["tp"], said["wounds"]) == (20, 10, 1)
    assert "laden" in play.refused("/fk")
    play("/fight next", "/fight next")
    assert play("/dsa waffe laden")["left"] == 1
    play("/fight next", "/fight next", "/fk wurf:19")
    assert "Munition" in play.refused("/fk")


def test_advice_weighs_defence_and_armour_and_is_kept_from_players(play):
    play("/fight start dsa", "/gm rule DSA-09 off", "/gm rule DSA-10 off", "/gm rule DSA-11 off")
    play("/fight add Golem le:90 rs:9 ini:1")
    play("/fight join Alrik at:15 tp:4 ini:9", by="pia")
    # Wuchtschlag 10 hits on 5 in 20 for 5 SP, and 1 in 80 hits adds 4 more.
    assert "+10 mit 1,3 SP" in play("/odds at als:Alrik ziel:Golem").text
    assert "SP" not in play("/odds at ziel:Golem", by="pia").text


def test_players_learn_no_number_of_the_gms_fighters(play):
    play("/fight start dsa", "/fight add Ork at:17 pa:16 le:77 ko:41 rs:9 tp:1w6+21 ini:5")
    play("/fight add Späher le:9 verborgen ini:1", "/dsa nsc abwehr:an")
    play("/fight join Alrik at:18 le:60 tp:1w6+10 ini:8", by="pia")
    said = play("/fight next"), play("/at stich ziel:Ork wurf:3,19,2,1", by="pia")
    assert not {"sp", "le", "effective"} & set(said[1].facts)
    assert said[1].dice == [(20, 3), (6, 2), (20, 1)]
    said += play("/at als:Ork ziel:Alrik wurf:13"), play("/dsa hinnehmen wurf:1,1", by="pia")
    seen = " ".join([each.public for each in said] + [said[1].text, said[3].text])
    assert not [s for s in ("AT 17", "PA 16", "77", "RS 9", "21", "Späher") if s in seen]


def test_switching_weapons_changes_values_and_initiative(play, duel, status):
    duel("waffe:Schwert waffe:Degen at:16 waffe:Schwert")
    assert play("/dsa waffe Degen")["at"] == 16
    assert status("Alrik", "ini") == 17


def test_a_master_parry_eases_the_next_action_and_a_failed_one_hardens_it(play, duel):
    duel()
    assert play("/pa meisterparade:3 wurf:9", "/at wurf:19")["effective"] == 17
    assert play("/pa meisterparade:3 wurf:10", "/at wurf:19")["effective"] == 11
    assert play("/at wurf:19")["effective"] == 14


@pytest.mark.parametrize(
    ("gear", "first", "second"),
    [("", "klingenwand", "Klingenwand"), ("schild:Buckler schildpa:9 schildkampf2", "", "Schild")],
)
def test_a_second_parry_in_one_round(play, duel, gear, first, second):
    duel(ork=gear)
    again = play("/at ziel:Ork wurf:9", f"/pa {first} wurf:3", "/at wurf:9")
    assert "Parade" not in again.buttons
    assert "⚠" not in play(again.button(second)).text.split("\n\n")[-1]


def test_holding_ground_ends_an_ausfall(play, duel):
    duel(ork="mu:14")
    said = play("/at ausfall ziel:Ork wurf:9", "/pa standhalten wurf:6,10")
    assert said["effective"] == 6 and "Standgehalten" in said.text


def test_an_opponent_defends_by_itself_with_its_best_value(play, duel):
    duel(ork="schild:Holzschild schildpa:15")
    said = play("/dsa nsc abwehr:an", "/at ziel:Ork wurf:9,15")
    assert (said["outcome"], said["defence"]) == ("hit", "parried")


def test_a_spell_heals_and_meets_magic_resistance(play, duel):
    duel("asp:10", "le:20/40 mr:4")
    said = play("/dsa zauber 12/12/12 7 gegen-mr asp:5 heilung:5 ziel:Ork wurf:2,3,4")
    assert (said["points"], said["le"], said["asp"]) == (3, 25, 5)
    assert "AsP" in play.refused("/dsa zauber 12/12/12 7 asp:6")


def test_advice_counts_the_defenders_parry(play, duel):
    duel("tp:5", "rs:0")
    play("/gm rule DSA-09 off", "/gm rule DSA-10 off", "/gm rule DSA-11 off")
    # 13 in 20 meet PA 10. The 1 meets PA 5, and is confirmed for 10 TP 14 times in 20.
    mean = 13 / 20 * 10 / 20 * 5 + 1 / 20 * 15 / 20 * (5 + 5 * 14 / 20)
    assert f"{mean:.2f} SP".replace(".", ",") in play("/odds at Ork").text


def test_tp_for_another_than_the_waiting_victim_is_refused(play, status):
    play("/fight start dsa", "/fight add Alrik at:14 le:30 seite:helden ini:15")
    play("/fight add Ork le:30 ini:9", "/fight add Wolf le:20 ini:5", "/fight next")
    play("/at Ork ahnungslos wurf:12")
    assert "Treffer gegen Ork" in play.refused("/tp 4 ziel:Wolf")
    play("/tp 4 ziel:Ork")
    assert (status("Ork", "le"), status("Wolf", "le")) == (26, 20)
