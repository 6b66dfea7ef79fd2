"""The main button, the menus and automated fighters. Expected values come from the rules."""

import pytest

from tests.rounds.by_buttons import main_button, press_main, try_every_button

SWORD = "waffe:Schwert at:15 pa:13 aw:9 le:40 ko:20 ge:13"
ARCHER = "waffe:Dolch at:11 pa:8 fernwaffe:Kurzbogen fk:18 pfeile:5 le:30"
ORC = "waffe:Säbel at:12 pa:10 le:60"
DOG = "at:11 pa:5 le:18 tp:1w6+3 dk:h"


@pytest.fixture
def begin(play):
    """Pia's Alrik has INI 15 and the Ork 10, unless they say otherwise. `cells` makes a map."""

    def first_turn(alrik=SWORD, ork=ORC, cells="", *more):
        play("/fight start dsa", f"/fight add Ork {ork} {'' if 'ini:' in ork else 'ini:10'}")
        play(f"/fight join Alrik {alrik} ini:15", by="pia")
        if cells:
            own, theirs = cells.split()
            play("/map new hex 12x30", f"/map place Alrik {own}", f"/map place Ork {theirs}")
        return play(*more, "/fight next")

    return first_turn


def entries(said, menu):
    found = [each for each in said.own.buttons if menu in each.label]
    return [label.split(" · ")[0] for each in found for label, _ in each.choices]


def attack(play, faces="19"):
    return play(f"/fight attack wurf:{faces}", by="pia")


def miss_and_go_on(play):
    attack(play)
    return play("/fight continue", by="pia")


# Walking


def test_the_attack_walks_to_a_target_within_one_move(play, begin):
    assert main_button(begin(cells="c1 c10")).label == "Schwert gegen Ork"
    said = attack(play)
    assert (said["cell"], said["effective"]) == ("C9", 15 - 4)


@pytest.mark.parametrize(("ork", "cell"), [("c12", "C9"), ("c18", "C9"), ("c19", "C18")])
def test_a_farther_one_is_approached_and_beyond_two_moves_by_a_sprint(play, begin, ork, cell):
    turn = begin(cells=f"c1 {ork}")
    assert main_button(turn).label == "Auf Ork zu"
    said = press_main(play, turn)
    assert (said["cell"], said["turn"]) == (cell, "Ork") and "outcome" not in said.facts


def test_one_hex_short_a_free_step_makes_up_the_rest(play, begin):
    assert (
        main_button(begin(SWORD, "at:2 le:9", "c1 c11", "/fight auto on")).label
        == "Schwert gegen Ork"
    )
    said = attack(play)
    assert (said["distance"], said["effective"]) == ("N", 15 - 4)


def test_a_walled_in_target_is_not_offered(play, begin):
    turn = begin(SWORD, ORC, "c1 c10", "/map terrain wall a9-l9")
    assert main_button(turn).label == "Zug beenden"
    assert entries(play("/fight turn", by="pia"), "Nahkampf") == []


def test_a_spear_stops_at_its_own_class(play, begin):
    begin("waffe:Speer at:14", cells="c1 c6")
    said = attack(play)
    assert (said["cell"], said["effective"]) == ("C4", 14 - 4)


def test_a_large_target_is_reached_at_its_edge(play, begin):
    begin(SWORD, ORC, "c1 c8", "/map place Ork c8 size:2")
    said = attack(play)
    assert (said["cell"], said["effective"]) == ("C6", 15 - 4) and "reactions" not in said.facts


def test_a_run_goes_round_the_reach_of_a_foe(play, begin):
    """The shortest way leads through the Wolf's hex, which is already next to Alrik."""
    wolf = "/fight add Wolf at:9 le:9 ini:1", "/map place Wolf f3", "/fight auto on"
    begin(SWORD, f"{DOG} dk:n gs:10 ini:18", "e3 i5", *wolf)
    said = play("/fight continue")
    assert "Ork → Alrik" in said.text and "reactions" not in said.facts


def test_no_menu_entry_spends_a_move_without_moving(play, begin):
    turn = begin(cells="c1 c10")
    others = entries(play("/fight turn", by="pia"), "Andere")
    assert "Zu Boden werfen" in others and "Bewegen" not in others
    assert play(turn.button("Hin"), by="pia")["cell"] == "C9"


def test_a_typed_move_on_the_map_says_how_to_go_on_and_is_paid_once(play, begin):
    begin(cells="c1 c10")
    assert "/map move" in play("/dsa bewegen", by="pia").text
    assert "⚠" not in play("/map move c9", "/at Ork wurf:19", by="pia").text


def test_a_dog_closes_to_h_before_it_bites(play, begin):
    begin(SWORD, f"{DOG} ini:18", "c1 c2")
    asked = play("/dsa nsc")
    assert (asked["distance"], asked["reactions"]) == ("H", ["Alrik"])
    play("/dsa passierschlag als:Alrik wurf:19")
    assert play("/dsa nsc wurf:19")["effective"] == 11


def test_a_dog_that_is_kept_off_spends_its_attack_on_closing(play, begin):
    begin(SWORD, f"{DOG} ini:18", "c1 c2")
    play("/dsa nsc", "/dsa schritt nach als:Alrik")
    said = play("/dsa nsc wurf:19")
    assert "DK verkürzen" in said.text and said["effective"] == 11


# Weapons


def test_an_archers_usual_attack_is_the_bow_and_the_reply_names_it(play, begin):
    assert main_button(begin(ARCHER)).label == "Kurzbogen gegen Ork"
    said = attack(play)
    assert "Alrik → Ork: Daneben · Kurzbogen" in said.text and said["ammunition"] == 4


def test_a_swordsman_with_a_bow_keeps_to_the_sword(begin):
    assert main_button(begin(f"{SWORD} fernwaffe:Kurzbogen fk:12")).label == "Schwert gegen Ork"


@pytest.mark.parametrize("why", ["/fight set Alrik pfeile:0", "/at als:Ork Alrik wurf:19"])
def test_an_archer_draws_when_out_of_arrows_or_engaged(play, begin, why):
    begin(ARCHER)
    play("/fk Ork wurf:19", by="pia")
    turn = play("/fight next", why, "/fight next")
    assert main_button(turn).label == "Dolch ziehen → Ork"
    assert "Daneben · Dolch" in attack(play).text


def test_with_one_action_left_the_shot_is_a_snap_shot(play, begin):
    begin(ARCHER, ORC, "", "/fight set Alrik waffe:keine ablegen:Dolch")
    play("/dsa position", by="pia")
    assert attack(play)["effective"] == 18 - 2


def test_an_archer_walks_round_a_wall(play, begin):
    begin(ARCHER, ORC, "c1 c10", "/map terrain wall a3-d3")
    said = attack(play)
    assert "cell" in said.facts and "Daneben · Kurzbogen" in said.text


def test_a_crossbow_is_loaded_by_the_main_button(play, begin):
    begin("fernwaffe:Kurzbogen fk:18 ladezeit:2")
    play("/fk Ork wurf:19", by="pia")
    said = press_main(play, play("/fight next", "/fight next"))
    assert (said["left"], said["turn"]) == (0, "Ork")


def test_a_second_weapon_attacks_by_button(play, begin):
    begin(f"waffe:Dolch at:12 {SWORD} zweitwaffe:Dolch")
    turn = miss_and_go_on(play)
    assert (turn["phase"], main_button(turn).label) == ("extra", "Dolch gegen Ork")
    assert attack(play)["effective"] == 12
    assert play("/fight continue", by="pia")["turn"] == "Ork"


def test_the_fallen_get_up_first(play, begin):
    begin(f"{SWORD} kniend")
    said = attack(play, "5,19")
    assert "steht wieder" in said.text and said["effective"] == 15


# The menus


def test_manoeuvres_and_shots_go_against_any_target(play, begin):
    begin(f"{SWORD} fernwaffe:Kurzbogen fk:12", ORC, "", "/fight add Wolf le:9 ini:1")
    for menu, entry in (("Nahkampf", "Finte +2"), ("Fernkampf", "Schnellschuss")):
        other = play(play("/fight turn", by="pia").button("Ziel", "Wolf"), by="pia")
        assert "Alrik → Wolf" in play(other.button(menu, entry), by="pia").text
        play("/undo")


@pytest.mark.parametrize(
    ("weapon", "thrusts", "feints"),
    [("Dolch", True, True), ("Säbel", False, True), ("Morgenstern", False, False)],
)
def test_only_what_the_weapon_can_make_is_offered(play, begin, weapon, thrusts, feints):
    begin(f"waffe:{weapon} at:15")
    offered = " ".join(entries(play("/fight turn", by="pia"), "Nahkampf"))
    assert ("Gezielter Stich" in offered, "Finte" in offered) == (thrusts, feints)


def test_every_entry_of_a_turn_and_a_defence_runs(play, begin):
    turn = begin(f"in:12 {SWORD} waffe:Dolch at:14 pa:12 fernwaffe:Kurzbogen fk:18 binden")
    assert len(entries(play("/fight turn", by="pia"), "Nahkampf")) >= 10
    try_every_button(play, turn)
    asked = play("/at als:Ork Alrik wurf:9")
    assert len(entries(asked, "Abwehrmanöver")) == 7
    try_every_button(play, asked)


def test_declarations_stay_out_of_the_chat_and_can_be_made_ahead(play, begin):
    turn = begin(SWORD, f"{ORC} ini:18")
    assert "DSA-50" in turn.rules and "Ansage" not in turn.response.public.brief + " ".join(
        turn.buttons
    )
    play("/fight next")
    menu = play("/fight turn", by="pia")
    assert "⚠" not in play(menu.button("Andere", "Nächste Runde: zwei Attacken"), by="pia").text
    assert play("/fight next")["round"] == 2
    play("/fight next")
    assert miss_and_go_on(play)["phase"] == "second"
    assert attack(play)["effective"] == 15 - 4


# Questions


@pytest.mark.parametrize(
    ("alrik", "told"),
    [("fk:9 aw:9 le:30", "keine Abwehr mehr"), ("at:9 pa:12 le:30", "Alrik: Pariert")],
)
def test_a_defence_without_a_choice_needs_no_press(play, begin, alrik, told):
    begin(alrik, f"{ORC} ini:18")
    if "aw" in alrik:  # Both actions and both free ones go.
        play("/dsa aktion Ritual dauer:2", "/dsa hinwerfen", "/dsa hinwerfen", by="pia")
    said = play("/fight attack wurf:9,5")
    assert told in said.text and "Hinnehmen" not in said.buttons


@pytest.mark.parametrize("alrik", [SWORD, "le:30"])
def test_with_a_choice_or_unknown_values_the_player_is_asked(play, begin, alrik):
    begin(alrik, f"{ORC} ini:18")
    said = play("/fight attack wurf:9")
    assert "Hinnehmen" in said.buttons and said.pings == ["pia"]


def test_a_hopeless_dodge_is_not_the_main_answer(play, begin):
    begin(SWORD, "fernwaffe:Kurzbogen fk:15 ini:18")
    said = play("/fk Alrik wurf:9")
    assert "Gezielt ausweichen (1)" in said.buttons and main_button(said).label == "Hinnehmen"


@pytest.mark.parametrize(
    ("ork", "reaction"), [(ORC, "Passierschlag"), ("waffe:Speer at:12 le:30", "Nachschritt")]
)
def test_an_automated_fighter_takes_the_reaction_that_pays(play, begin, ork, reaction):
    begin(SWORD, ork, "c5 c6" if ork == ORC else "c4 c6", "/fight auto on")
    assert reaction in play("/map move c2" if ork == ORC else "/map move c5", by="pia").text


def test_it_declines_a_passing_blow_that_cannot_hit(play, begin):
    begin(SWORD, "waffe:Säbel at:5 le:30", "c5 c6", "/fight auto on")
    said = play("/map move c2", by="pia")
    assert "verzichtet" in said.text and said.dice == []


def test_chances_lapse_when_their_target_falls(play, begin):
    wolf = "/fight add Wolf at:12 tp:3 le:9 ini:1", "/map place Wolf d5"
    begin("at:9 le:6", ORC, "c5 c6", *wolf)
    assert play("/map move c1", by="pia")["reactions"] == ["Ork", "Wolf"]
    said = play("/dsa passierschlag als:Ork wurf:5")
    assert said["vigour"] != "fit" and "Verzichten" not in said.buttons


def test_a_hero_who_goes_down_is_asked_once_whether_to_hold_on(play, begin):
    begin(f"{SWORD} mu:13 kk:13 ws:99 talent.Selbstbeherrschung:14/MU/KO/KK")
    asked = play("/fight hit Alrik 36")
    assert asked.buttons[:2] == ["Durchhalten", "Verzichten"] and asked.pings == ["pia"]
    said = play("/dsa durchhalten wurf:2,3,4", by="pia")
    assert main_button(said).label == "Schwert gegen Ork"


# Those who are out of it


def test_a_downed_opponent_leaves_nothing_under_the_next_heros_turn(play, begin):
    begin(SWORD, f"{ORC} le:4/60", "", "/fight add Wolf le:9 ini:1", "/fight auto on")
    said = miss_and_go_on(play)
    assert (said["round"], said["turn"]) == (2, "Alrik")
    assert "ampfunfähig" not in said.text and "Durchhalten" not in said.buttons


def test_one_who_has_surrendered_neither_threatens_nor_attacks(play, begin):
    begin(SWORD, ORC, "c5 c6", "/fight add Wolf le:9 ini:1", "/fight set Ork surrendered")
    assert "reactions" not in play("/map move c1", by="pia").facts
    assert "nicht mehr" in play.refused("/at als:Ork Wolf")


def test_npc_turns_keep_their_facts_and_typed_dice(play, duel):
    duel()
    said = play("/dsa nsc wurf:9,15,2,17,19")
    assert (said["defence"], said["tp"], said["round"]) == ("failed", 6, 2)
    assert said["outcome"] == "miss"  # The Ork's own attack comes last.
