"""The flow of a round, in the plain tracker. Attacks without dice to hit always hit."""

import pytest

from bot.engine import Press
from bot.framework.flow import MOST_STEPS
from tests.rounds.by_buttons import main_button, press_main


@pytest.fixture
def fight(play):
    """Mara, two automated wolves, then Bert."""
    play("/fight start generic", "/fight add Wolf count:2 hp:5000 damage:1d100 defence:10 ini:10")
    play("/fight join Mara hp:5000 attack:1d100+10 damage:1d100 ini:20", by="pia")
    play("/fight join Bert hp:5000 damage:1 ini:1", by="tom")
    play("/fight auto on")
    return play


def hit_points(play):
    return {name: play(f'/fight status "{name}"')["hp"] for name in play("/fight status")["order"]}


def test_one_press_plays_on_to_the_next_human_decision(fight):
    turn = fight("/fight next")
    assert (main_button(turn).label, main_button(turn).user) == ("Angriff: Wolf 1", "pia")
    said = press_main(fight, turn)
    assert (said["turn"], said["round"], said.pings) == ("Bert", 1, ["tom"])
    assert said["damage"] == 5000 - hit_points(fight)["Wolf 1"]
    assert "Wolf 1 → Mara" in said.public and "Wolf 2 → Bert" in said.public
    assert main_button(said).user == "tom"


def test_typed_commands_end_no_turn(fight):
    fight("/fight next")
    for line in ("/fight attack Wolf 2", "/generic attack Wolf 1"):
        said = fight(line, by="pia")
        assert main_button(said).label == "Zug beenden"
        assert fight("/fight status")["turn"] == "Mara"
    said = fight("/fight next", by="pia")
    assert said["turn"] == "Wolf 1" and hit_points(fight)["Mara"] == 5000
    assert press_main(fight, said)["turn"] == "Bert"


def test_the_usual_attack_is_refused_out_of_turn_and_once_spent(fight):
    fight("/fight next")
    assert "nicht dran" in fight.refused("/fight attack", by="tom")
    assert "spielst nicht du" in fight.refused("/fight attack als:Mara", by="tom")
    assert "selbst" in fight.refused("/fight attack Mara", by="pia")
    fight("/fight attack", by="pia")
    assert "nichts mehr zu tun" in fight.refused("/fight attack", by="pia")


def test_with_the_flow_off_each_press_does_one_thing(fight):
    said = press_main(fight, fight("/gm set flow off", "/fight next"))
    assert (said["turn"], main_button(said).label) == ("Mara", "Zug beenden")
    said = press_main(fight, said)
    assert (said["turn"], main_button(said).user) == ("Wolf 1", "gm")
    assert hit_points(fight)["Mara"] == 5000
    assert press_main(fight, said)["turn"] == "Wolf 1" and hit_points(fight)["Mara"] < 5000


def test_the_flow_stops_at_a_fighter_that_the_gm_plays_by_hand(fight):
    said = press_main(fight, fight("/fight auto off Wolf 2", "/fight next"))
    assert said["turn"] == "Wolf 2" and said.pings == []
    assert (main_button(said).label, main_button(said).user) == ("Wolf 2 gegen Bert", "gm")


def test_reinforcements_are_automated_too_and_a_stand_in_takes_over(fight):
    fight("/fight add Bär hp:9 damage:1 ini:15", "/fight control Wolf1 max")
    said = press_main(fight, fight("/fight next"))
    assert "Bär → " in said.public and (said["turn"], main_button(said).user) == ("Wolf 1", "max")


def test_undo_takes_back_what_followed_and_gives_nobody_new_dice(fight):
    turn, before = fight("/fight next"), hit_points(fight)
    press_main(fight, turn)
    after = hit_points(fight)
    for again in (lambda said: press_main(fight, said), lambda _: typed_and_ended(fight)):
        undone = fight("/undo", by="pia")
        assert hit_points(fight) == before and "Würfel bleiben" in undone.public
        again(undone)
        assert hit_points(fight) == after


def typed_and_ended(play):
    return press_main(play, play("/generic attack Wolf 1", by="pia"))


def test_dice_that_were_owed_are_used_up_by_a_redo(fight):
    first = press_main(fight, fight("/fight next"))
    fight("/undo", "/redo")
    assert fight("/generic attack Wolf 1", by="pia").dice != first.dice[:2]


@pytest.mark.parametrize("typed", [False, True])
def test_fix_reaches_the_attack_after_the_flow_has_run_on(fight, typed):
    turn = fight("/fight next")
    typed_and_ended(fight) if typed else press_main(fight, turn)
    after = hit_points(fight)
    fixed = fight("/fix -200", by="pia")
    assert fixed["outcome"] == "miss" and set(hit_points(fight).values()) == {5000}
    assert press_main(fight, fixed)["turn"] == "Bert"
    assert hit_points(fight) == after | {"Wolf 1": 5000}


def test_an_attack_walks_there_first_and_a_fix_keeps_the_walk(fight):
    fight("/map new 12x3", "/map place Mara a1", "/map place Bert a3", "/map place gegner f1-f2")
    said = press_main(fight, fight("/fight auto off", "/fight set Mara speed:4", "/fight next"))
    assert said["outcome"] == "hit"
    for line in ("/map show", "/fix -200"):
        fight(line, by="pia")
        assert fight("/map show")["positions"]["Mara"] == "E1"
    fight("/undo", by="pia")
    assert fight("/map show")["positions"]["Mara"] == "A1"


def test_approach_retreat_and_step_are_buttons(fight):
    fight("/map new 20x1", "/map place Mara h1", "/map place Wolf1 p1", "/fight remove Wolf2 Bert")
    turn = fight("/fight set Mara speed:3", "/fight next")
    assert main_button(turn).label == "Auf Wolf 1 zu"
    wanted = {("Hin", ""): "K1", ("Weg", ""): "E1", ("Schritt", "Westen"): "G1"}
    for (label, choice), cell in wanted.items():
        said = fight(turn.button(label, choice), by="pia")
        assert (said["cell"], said["turn"]) == (cell, "Mara")
        fight("/undo")


def test_the_gm_moves_the_active_opponent_by_naming_its_target(fight):
    fight("/map new 9x1", "/map place Mara a1", "/map place Wolf1 h1", "/fight next", "/fight next")
    assert fight("/map move Mara")["cell"] == "B1"


def test_a_fight_in_which_nobody_reaches_anybody_stops(fight):
    fight("/map new 9x3", "/map terrain wall e1-e3", "/map place helden a1", "/map place gegner h1")
    said = press_main(fight, fight("/fight auto on Mara Bert", "/fight next"))
    assert said["round"] == 3 and main_button(said).user == "gm"


def test_a_great_battle_is_told_a_message_at_a_time(play):
    play("/fight start generic", "/fight auto on")
    play(*(f"/fight add {side} count:50 hp:99 damage:1 side:{side}" for side in ("Ork", "Elf")))
    said = press_main(play, play("/fight next"))
    assert said.public.count("1 Schaden") == MOST_STEPS and said["round"] == 1


def test_with_one_side_left_the_main_button_ends_the_fight(fight):
    fight("/fight remove Wolf2", "/fight set Wolf1 hp:1", "/fight add Dieb hp:5 hidden ini:0")
    said = press_main(fight, fight("/fight next"))
    assert (main_button(said).label, main_button(said).user) == ("Kampf beenden", "gm")
    assert "vorbei" in press_main(fight, said).public


def test_the_hidden_are_not_attacked_and_wait_unless_named(fight):
    fight("/fight set Bert hidden", "/fight add Dieb hp:5 damage:7 hidden ini:15")
    said = press_main(fight, fight("/fight next"))
    assert "Dieb" not in said.public and "Jemand" not in said.public
    assert hit_points(fight)["Bert"] == 5000
    said = press_main(fight, fight("/undo", "/fight auto on Dieb", "/fight status"))
    assert "Jemand → Mara · 7 Schaden" in said.public and "Dieb" not in said.public


def test_a_press_gives_a_player_no_right_to_the_gms_buttons(fight):
    said = press_main(fight, fight("/fight auto off", "/fight next"))
    assert "spielst nicht du" in fight.refused(Press(main_button(said).token), by="pia")


def test_the_private_menu_has_chances_only_where_the_player_may_know_them(fight):
    turn = fight("/fight set Mara attack:1d20+4", "/fight next")

    def entry(said):
        return next(each for each in said.own.buttons if "Angreifen" in each.label).choices[0][0]

    menu = fight(turn.button("Mehr"), by="pia")
    assert menu.private and entry(menu) == "Angriff: Wolf 1"
    fight("/gm numbers on")
    menu = fight(menu.button("ändern", "Wolf 2"), by="pia")
    assert menu.replaces_pressed and entry(menu) == "Angriff: Wolf 2 · 75 %"
    menu = fight(menu.button("ändern", "−2"), by="pia")
    assert entry(menu) == "Angriff: Wolf 2 · 65 %"
    said = fight(menu.button("Angreifen"), by="pia")
    assert "− 2" in said.text and said["turn"] == "Bert"


def test_an_assumption_is_told_once_a_fight(play):
    play("/fight start generic")
    first, second = (play("/fight join hp:9", by=user) for user in ("pia", "tom"))
    assert "Angenommen" in first.response.public.brief
    assert "Angenommen" not in second.response.public.brief
    assert "Angenommen" in play(second.button("Details")).text
    play("/fight end", "/fight start generic")
    assert "Angenommen" in play("/fight join hp:9", by="pia").response.public.brief


def test_the_start_of_a_fight_offers_automation(play):
    started = play("/fight start generic")
    assert "Spielleitung" in play.refused(started.button("selbst"), by="pia")
    assert play(started.button("selbst"))["auto"] is True


def test_a_phase_pings_each_player_once(play):
    values = "lp:30 ap:40 attack:10 damage:1d6 defence:12"
    play("/fight start tiriel", f"/fight add Troll count:2 {values}", "/fight auto on")
    for user, name in (("pia", "Ayla"), ("tom", "Bran"), ("lea", "Cai")):
        play(f"/fight join {name} {values}", by=user)
    said = press_main(play, play("/fight next"))
    assert said.pings == ["pia", "tom", "lea"]
    said = press_main(play, said)
    assert (main_button(said).user, said.pings) == ("tom", [])
    assert said.amends and said.prompt is None


def test_a_hidden_fighters_turn_passes_even_with_nobody_else_left_to_fight(play):
    play("/fight start generic", "/fight add Dieb hp:9 damage:1 ini:20 hidden")
    play("/fight join Mara hp:9 ini:5", by="pia")
    done = next(
        each for each in play("/fight next", "/fight turn").own.buttons if "Fertig" in each.label
    )
    assert play(Press(done.token))["turn"] == "Mara"


def test_first_aid_is_still_offered_once_the_fight_is_won(play):
    play("/fight start pf", "/fight add Ork hp:5 ini:1")
    play("/fight join Mara hp:20 attack:+3 damage:1d6 ini:20", by="pia")
    play("/fight join Bert hp:20 con:12 ini:10", by="tom")
    said = play("/fight next", "/fight set Bert hp:-8/20", "/fight set Ork tot")
    assert main_button(said).label == "Kampf beenden"
    assert any("Bert" in label for label in said.buttons)


def test_in_chat_only_the_players_own_outcome_is_marked(fight):
    told = press_main(fight, fight("/fight next")).response.public.brief.splitlines()
    assert [line.partition(" · ")[0] for line in told if "✅" in line] == ["✅ **Mara → Wolf 1"]


def test_the_gm_alone_gets_the_buttons_of_a_hidden_defender(play):
    play("/fight start dsa", "/fight add Dieb le:30 pa:12 ini:2 hidden")
    play("/fight add Ork le:30 at:15 tp:1w6 ini:9", "/fight next")
    asked = play("/at ziel:Dieb wurf:5")
    assert not asked.public and play(asked.button("Parade")).ok
    assert play("/fight drop")["questions"] == []


def test_a_settled_salvo_takes_the_place_of_the_open_one(play):
    values = "tons:70 walk:4 sinks:18 gunnery:4 armor.ct:30 weapons.ra:ppc weapons.rt:mlaser"
    play("/fight start mech", f"/fight add Locust {values} ini:9")
    play(f"/fight join Hammer {values} ini:15", by="pia")
    waiting = press_main(play, play("/fight next"))
    assert "warten auf den Mindestwurf" in waiting.response.public.brief
    settled = play(waiting.button("Mindestwurf …", "10"))
    assert settled.amends and "Hitze +" in settled.response.public.brief
    assert "wart" not in settled.response.public.brief
