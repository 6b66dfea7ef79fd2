"""Initiative, the budget of actions, movement with and without a map, and a whole fight."""

import pytest

from tests.rounds.by_buttons import press_main


def test_temporary_losses_go_with_orienting_but_wounds_and_effects_stay(play, duel, status):
    duel("inibasis:15 be:3 aufmerksamkeit")
    assert "DSA-43" in play("/aw wurf:19").rules
    play("/aw gezielt wurf:19")
    assert "DSA-42" in play("/dsa hinwerfen").rules and status("Alrik", "ini") == 3
    play("/fight set Alrik wunde.bein:1", "/fight effect Alrik Trank ini:1")
    said = play("/dsa orientieren")
    assert said["ini"] == 17 and "DSA-48" in said.rules
    play("/gm rule DSA-42 off", "/dsa hinwerfen")
    assert status("Alrik", "ini") == 17


def test_the_surprised_have_only_their_base_until_a_check_succeeds(play, status):
    play("/fight start dsa", "/fight add Ork inibasis:9 in:11 be:1 überrascht wurf:5")
    assert status("Ork", "ini") == 9
    play("/fight next wurf:11")
    assert status("Ork", "ini") == 13


@pytest.mark.parametrize(("reading", "second"), [("each", 8), ("total", 5)])
def test_tactics_give_at_most_six(play, duel, status, reading, second):
    duel()
    play("/fight add B seite:helden ini:5", "/fight add C seite:helden ini:5")
    said = play(f"/gm set dsa.tactics {reading}", "/dsa taktik 12/12/12 9 ziel:B,C wurf:2,3,4")
    assert "DSA-49" in said.rules and (status("B", "ini"), status("C", "ini")) == (11, second)
    assert "einmal" in play.refused("/dsa taktik punkte:3")


def test_a_round_begins_with_the_order_of_declarations(play):
    play("/fight start dsa", "/fight add B ini:12", "/fight add A ini:8")
    play("/fight add C ini:15 aufmerksamkeit", "/fight add D ini:3 kampfgespür klingenwand")
    said = play("/fight next")
    assert (
        "DSA-50" in said.rules and "jetzt: A, B" in said.public and "jederzeit" not in said.public
    )
    assert all(line in said.text for line in ("Klingenwand: D", "Phase: C", "jederzeit: D"))


def test_a_second_attack_comes_eight_phases_later_and_may_wait(play, duel):
    duel("waffe:Kriegsflegel")
    play("/fight set Alrik ini:18")
    assert "DSA-26" in play("/dsa umwandeln at").rules
    second = play("/at ziel:Ork wurf:19", "/fight next")
    assert second["phase"] == "second" and "DSA-51" in second.rules
    assert play(second.button("Andere zuerst"))["turn"] == "Ork"
    assert play("/fight next", "/at wurf:19")["effective"] == 10
    play("/gm rule DSA-26 off")
    assert "Kriegsflegel" in play.refused("/dsa umwandeln at")


@pytest.mark.parametrize("switch", ["on", "off"])
def test_the_extra_attack_is_free_whatever_came_before(play, duel, switch):
    duel("zweitwaffe:Dolch kampf.Dolche:11/9")
    assert play(f"/gm rule DSA-25 {switch}", "/dsa position", "/fight next")["phase"] == "extra"
    said = play("/at ziel:Ork wurf:19")
    assert said["effective"] == 11 and ("⚠" in said.text) == (switch == "off")


def test_low_initiative_and_early_steps_draw_warnings(play, duel):
    duel()
    early = play("/dsa schritt weiter als:Ork ziel:Alrik")
    assert "DSA-53" in early.rules and "eigenen Phase" in early.text
    assert "DSA-52" in play("/fight set Ork ini:9", "/aw als:Ork wurf:19").rules
    play("/undo", "/gm rule DSA-52 off")
    assert "⚠" not in play("/aw als:Ork wurf:19").text


@pytest.mark.parametrize(("switch", "warns"), [("on", True), ("off", False)])
def test_the_be_limit_is_one_lower(play, duel, switch, warns):
    duel("be:4")
    assert ("BE von" in play(f"/gm rule DSA-28 {switch}", "/at finte:1 wurf:19").text) == warns


def test_long_actions_and_two_chores_provoke(play, duel):
    duel()
    play("/at als:Ork ziel:Alrik wurf:19")
    assert "reactions" not in play("/dsa aktion Trank holen").facts
    assert "DSA-14" in play("/dsa aktion trinken").rules
    assert "reactions" not in play("/undo", "/gm rule DSA-14 off", "/dsa aktion trinken").facts
    said = play("/fight next", "/fight next", "/dsa aktion Ritual dauer:3")
    assert (said["reactions"], said["left"]) == (["Ork"], 1) and "DSA-12" in said.rules
    assert "fertig" in play("/fight next", "/fight next").text


def test_a_step_without_a_map_offers_a_strike_or_a_follow_up(play, duel):
    duel("wdk:n", "wdk:s")
    said = play("/dsa dk s ziel:Ork", "/dsa schritt näher")
    assert "DSA-55" in said.rules
    # At the old distance, so only +4 and GS 8 / 5.
    assert play("/dsa passierschlag als:Ork wurf:19")["effective"] == 6
    followed = play(play("/dsa schritt weiter").button("Nachschritt"))
    assert followed["distance"] == "N" and "DSA-54" in followed.rules
    assert "reactions" not in play("/gm rule DSA-54 off", "/dsa schritt weiter").facts
    play("/gm rule DSA-55 off")
    assert "DSA-55" in play.refused("/dsa schritt näher")


@pytest.fixture
def field(play, duel):
    """The Ork on C3 has Alrik to its north, and Jolande two hexes to its south."""
    duel("wdk:n", "wdk:n")
    play("/fight add Jolande at:14 pa:12 wdk:s le:30 tp:5 seite:helden ini:5", "/map new hex 12x10")
    play("/map place Ork c3", "/map place Alrik c2", "/map place Jolande c5")


def test_the_map_gives_class_crowd_and_marker(play, field):
    said = play("/at als:Jolande ziel:Ork wurf:19")
    assert said["effective"] == 10 and "DSA-01" in said.rules
    assert play("/dsa dk h ziel:Ork", "/at als:Jolande wurf:19")["effective"] == 8
    assert (
        play("/at als:Ork ziel:Jolande wurf:19", "/pa als:Jolande ziel:Ork wurf:5")["effective"]
        == 6
    )
    play("/gm set dsa.crowd-parry target", "/at als:Jolande wurf:5")
    assert play("/pa wurf:2")["effective"] == 3  # Crowd 6, and a second foe.
    assert play("/gm set dsa.crowd-target off", "/at als:Jolande wurf:19")["effective"] == 14
    play("/map place Jolande c9")
    assert "Reichweite" in play.refused("/at als:Jolande")


def test_a_free_dodge_leaps_and_the_attacker_may_only_follow(play, field):
    play("/at ziel:Ork wurf:9")
    said = play("/aw wurf:3,3")  # Clockwise from north, with C2 taken: D2, D3, C4.
    assert said["cell"] == "C4" and {"DSA-04", "DSA-56"} <= set(said.rules)
    assert "Alrik: Passierschlag" not in said.buttons and "Jolande: Passierschlag" in said.buttons
    assert play(said.button("Alrik: Nachschritt"))["distance"] == "N"
    play("/undo", "/undo", "/gm rule DSA-56 off")
    assert "reactions" not in play("/aw wurf:3,3").facts
    assert play("/undo", "/gm rule DSA-04 off", "/aw wurf:3")["distance"] == "P"


def test_following_opens_the_follower_to_others(play, field):
    said = play(play("/map move Alrik c1").button("Nachschritt"))
    assert said["reactions"] == ["Jolande"] and "DSA-57" in said.rules


@pytest.mark.parametrize(
    ("lead", "switch", "safe"), [(4, "on", True), (3, "on", False), (4, "off", False)]
)
def test_a_lead_in_initiative_gets_past_a_spear(play, field, lead, switch, safe):
    play("/map place Ork c9", "/map place Alrik k1", f"/fight set Ork ini:{5 + lead}")
    said = play(f"/gm rule DSA-58 {switch}", "/map move Ork c6")
    assert ("reactions" not in said.facts) == safe
    assert ("DSA-58" in said.rules) == (switch == "on")


@pytest.mark.parametrize(("size", "effective"), [(1, 20), (3, 6)])
def test_range_and_light_come_from_the_map(play, duel, size, effective):
    duel("fernwaffe:Kurzbogen fk:18")
    play(f"/gm set dsa.hex-size {size}", "/map new hex 12x10", "/dsa licht 12")
    play("/map place Alrik a1", "/map place Ork a5", "/map light a9 8")
    darkness = 4 if size == 1 else 0
    assert play("/fk ziel:Ork wurf:19")["effective"] == effective - darkness


def test_three_heroes_fight_four_opponents_by_thumb(play):
    players = {"Alrik": "pia", "Jolande": "tom", "Xorlosch": "eva"}
    for name, user in players.items():
        play(f"/char new dsa {name} at:17 pa:15 le:45 ko:15 rs:4 tp:1w6+7 inibasis:11", by=user)
    play("/fight start dsa", "/dsa nsc abwehr:an")
    play("/fight add Ork anzahl:4 at:11 pa:7 le:20 ko:11 rs:1 tp:1w6+3 inibasis:9")
    for user in players.values():
        play("/fight join", by=user)
    said = play("/fight next")
    for _ in range(200):
        if "Kampf beenden" in said.buttons:
            break
        is_npc = "NSC-Züge spielen" in said.buttons
        said = play(said.button("NSC")) if is_npc else press_main(play, said)
    assert all(play(f"/fight status Ork {n}")["vigour"] != "fit" for n in range(1, 5))
    left = {name: play(f"/fight status {name}")["le"] for name in players}
    play("/fight end")
    assert {name: play("/char show", by=user)["le"] for name, user in players.items()} == left


@pytest.mark.parametrize(("into", "reactions"), [("n", None), ("h", ["Ork"])])
def test_an_approach_without_a_map(play, duel, into, reactions):
    duel("wdk:hn", "wdk:s")  # A lead of 5 gets one class past the spear's point.
    assert play(f"/dsa bewegen dk:{into} ziel:Ork").facts.get("reactions") == reactions
    assert play("/at wurf:19")["effective"] == 10


def test_a_run_of_opponents_stops_at_the_first_defence_of_a_player(play):
    play("/fight start dsa", "/fight add Ork anzahl:3 at:12 tp:3 le:9 ini:12")
    play("/fight join Alrik pa:12 le:30 ini:5", by="pia")
    said = play("/fight next", "/dsa nsc wurf:19,9")
    assert "Ork 2 → Alrik: Treffer" in said.text and "Ork 3" not in said.text
    assert said.pings == ["pia"] and "Alrik" in play.refused("/dsa nsc")
    assert play("/pa wurf:5", by="pia")["effective"] == 11
    assert play("/dsa nsc wurf:19")["turn"] == "Alrik"


def test_getting_up_goes_by_steps(play, duel, status):
    duel("ge:14 be:2 liegend")
    play("/dsa aufstehen wurf:13")
    assert status("Alrik", "haltung") == "prone"
    play("/dsa aufstehen wurf:12")
    assert status("Alrik", "haltung") == "kneeling"
    assert "ganze Runde" in play("/dsa aufstehen ohne-probe").text
    assert "steht schon" in play.refused("/dsa aufstehen")


def test_by_the_base_rule_only_a_hard_landing_costs_initiative(play, duel, status):
    duel("ge:12 au:30 au-stil")
    play("/gm rule DSA-42 off", "/dsa hinwerfen wurf:13,2,5")
    assert status("Alrik", "ini au") == (13, 25)


def test_orienting_needs_a_check_that_kriegskunst_eases(play, duel):
    duel("in:11 talent.Kriegskunst:5 inibasis:13")
    assert play("/dsa orientieren wurf:14")["ini"] == 15
    assert play("/dsa orientieren wurf:13")["ini"] == 19


def test_initiative_is_rolled_anew_within_a_fight(play, duel, status):
    duel("inibasis:11 be:1")
    assert play("/odds dsa ini")["mean"] == pytest.approx(13.5)
    play("/dsa ini +2 wurf:6")
    assert status("Alrik", "ini") == 18


def test_failed_tactics_cost_each_comrade_a_point(play, duel, status):
    duel("mu:9 kl:9 ch:9 talent.Kriegskunst:2/MU/KL/CH")
    assert "Gefährten" in play.refused("/dsa taktik")
    play("/fight add B seite:helden ini:5", "/dsa taktik wurf:19,2,3")
    assert status("B", "ini") == 4


def test_a_long_action_can_be_given_up(play, duel):
    duel()
    assert "Noch beschäftigt" in play("/dsa aktion Ritual dauer:9", "/pa wurf:19").text
    assert "Noch beschäftigt" not in play("/dsa aktion abbrechen", "/pa wurf:19").text
    assert "keine längere" in play.refused("/dsa aktion abbrechen")


def test_at_initiative_0_one_action_is_left(play, duel):
    duel()
    play("/fight set Ork ini:0", "/pa als:Ork wurf:19")
    assert "DSA-52" in play("/at als:Ork wurf:19").rules
    play("/undo", "/gm rule DSA-52 off")
    assert "reichen die Aktionen" not in play("/at als:Ork wurf:19").text


def test_an_opponent_out_of_reach_walks_up_and_attacks(play, field):
    play("/map place Alrik k1", "/fight remove Jolande")
    play("/fight join Bea le:30 ini:1", by="pia")
    said = play("/dsa nsc wurf:19")
    assert "Alrik → Ork: Daneben" in said.text and "AT 14 − 4" in said.text


def test_a_long_way_is_a_sprint_and_leaving_the_fray_provokes(play, duel):
    duel()
    said = play("/at als:Ork Alrik wurf:19", "/dsa bewegen 25")
    assert said["reactions"] == ["Ork"] and "sprintet" in said.text and "24 Schritt" in said.text


def test_before_the_first_round_a_move_costs_nothing(play):
    play("/fight start dsa", "/fight add A at:14 ini:9", "/map new hex 9x9", "/map place A a1")
    assert play("/map move A a5", "/fight next", "/at wurf:19")["effective"] == 14
