import pytest

from bot.engine import Press


@pytest.fixture
def abc(play):
    """Anna (Pia's), Bert and Cleo, in that order, on Anna's first turn."""
    play("/fight start generic", "/fight add Bert hp:10 ini:12", "/fight add Cleo hp:8 ini:5")
    play("/fight join Anna hp:20 ini:18", by="pia")
    play("/fight next")
    return play


def next_turns(play, count):
    said = [play("/fight next") for _ in range(count)]
    return [f"{each['round']} {each['turn']}" for each in said]


class TestTurns:
    def test_they_go_by_initiative_and_round(self, abc):
        assert next_turns(abc, 3) == ["1 Bert", "1 Cleo", "2 Anna"]

    def test_who_has_acted_gains_no_turn_by_dropping(self, abc):
        abc("/fight next", "/fight set Anna ini:1")
        assert next_turns(abc, 4) == ["1 Cleo", "2 Bert", "2 Cleo", "2 Anna"]

    def test_who_has_not_acted_loses_no_turn_by_rising(self, abc):
        abc("/fight next", "/fight set Cleo ini:30")
        assert abc("/fight status")["turn"] == "Bert"
        assert next_turns(abc, 2) == ["1 Cleo", "2 Cleo"]

    def test_an_effect_on_initiative_re_sorts_while_it_lasts(self, abc):
        abc("/fight effect Cleo Hast ini:+10 rounds:1")
        assert next_turns(abc, 4) == ["1 Cleo", "1 Bert", "2 Anna", "2 Bert"]

    def test_removing_another_leaves_the_turn(self, abc):
        assert abc("/fight next", "/fight remove Anna", "/fight status")["turn"] == "Bert"

    def test_removing_the_active_fighter_passes_it_on(self, abc):
        assert abc("/fight remove Anna")["turn"] == "Bert"

    def test_removing_everyone_leaves_a_fight_that_can_go_on(self, abc):
        abc("/fight remove Anna Bert Cleo", "/fight add Dora ini:1")
        assert next_turns(abc, 1) == ["1 Dora"]

    def test_a_latecomer_acts_this_round_only_if_their_place_is_still_to_come(self, abc):
        abc("/fight add Früh ini:30", "/fight add Spät ini:1")
        assert next_turns(abc, 4) == ["1 Bert", "1 Cleo", "1 Spät", "2 Früh"]

    def test_a_delay_lasts_one_round(self, abc):
        assert abc("/fight delay Cleo", by="pia")["turn"] == "Bert"
        assert next_turns(abc, 3) == ["1 Cleo", "1 Anna", "2 Anna"]

    def test_two_can_wait_for_each_other(self, abc):
        assert [abc("/fight delay")["turn"] for _ in range(3)] == ["Bert", "Anna", "Bert"]
        assert next_turns(abc, 3) == ["1 Anna", "1 Cleo", "2 Anna"]

    def test_nobody_waits_for_one_who_has_acted(self, abc):
        abc("/fight next")
        assert "nicht mehr an die Reihe" in abc.refused("/fight delay Anna")
        abc("/fight next")
        assert "niemand mehr" in abc.refused("/fight delay")

    def test_a_player_ends_their_own_turn_and_no_other(self, abc):
        assert "nicht dran" in abc.refused("/fight next", by="max")
        assert abc("/fight next", by="pia")["turn"] == "Bert"
        assert "nicht dran" in abc.refused("/fight next", by="pia")

    def test_only_the_player_who_is_up_is_pinged(self, abc):
        assert [list(abc("/fight next").pings) for _ in range(3)] == [[], [], ["pia"]]

    def test_a_double_click_a_stale_button_and_a_wrong_user_change_nothing(self, abc):
        end_turn = abc("/fight next").button("Zug beenden")
        on_tracker = Press(abc.tracker().message.buttons[0].token)
        assert "nicht dran" in abc.refused(end_turn, by="pia")
        assert abc(end_turn)["turn"] == "Cleo"
        assert "schon erledigt" in abc.refused(end_turn)
        assert "gilt nicht mehr" in abc.refused(on_tracker)

    def test_undo_makes_the_button_work_again(self, abc):
        end_turn = abc("/fight next").button("Zug beenden")
        assert abc(end_turn, "/undo", end_turn)["turn"] == "Cleo"


class TestRoster:
    def test_several_of_a_kind_are_numbered_on_from_those_there(self, abc):
        abc("/fight add Ork count:2 ini:3", "/fight add Ork count:2 ini:2", "/fight add Bert ini:1")
        assert abc("/fight status")["order"][3:] == ["Ork 1", "Ork 2", "Ork 3", "Ork 4", "Bert 2"]

    def test_each_rolls_their_own_initiative_and_the_assumed_die_is_owned_up_to(self, play):
        said = play("/fight start generic", "/fight add Ork count:2 inibonus:2 wurf:4,9")
        assert "Angenommen" in said.text
        assert [play(f"/fight status o{n}")["ini"] for n in (1, 2)] == [6, 11]
        said = play("/gm set generic.ini-dice 2d6", "/fight add Elf wurf:6,6")
        assert said["ini"] == 12 and "Angenommen" not in said.text

    def test_fighters_from_one_sheet_share_nothing(self, play):
        play("/char new generic Ork hp:9", "/fight start generic")
        play("/fight add char:Ork count:2 ini:1", "/fight hit o1 4", "/fight end", "/undo")
        assert play("/fight status o2")["hp"] == play("/char show Ork")["hp"] == 9

    def test_the_join_button_needs_no_sheet_and_works_once(self, abc):
        join = Press(abc.tracker().message.buttons[1].token)
        assert abc(join, by="Max")["name"] == "Max"
        assert "schon" in abc.refused(join, by="Max")

    def test_a_slip_never_becomes_part_of_a_name(self, abc):
        assert "verborgen" in abc.refused("/fight add Ork verbogen")
        assert "Anführungszeichen" in abc.refused("/fight add grüner ork")
        assert "hp:" in abc.refused("/fight add Ork hpp:3")

    def test_limits_are_stated(self, abc):
        assert "250" in abc.refused("/fight add Ork count:248 ini:1")
        assert "60" in abc.refused(f"/fight add {'x' * 61}")

    def test_sixty_fighters_with_long_names_fit_one_message(self, play):
        play("/fight start generic", f"/fight add {'*' * 55} count:60 hp:100 ini:100")
        text = play.tracker().message.text
        assert len(text) <= 4096 and text.count("■■■■") == 60

    def test_a_stand_in_plays_an_absent_players_hero_until_it_is_taken_back(self, abc):
        assert "spielst nicht du" in abc.refused("/fight control Anna max", by="max")
        abc("/fight control Anna @Max")
        abc("/fight hit Anna 1", "/fight next", by="max")
        assert abc("/fight next", "/fight next").pings == ["max"]
        abc("/fight control Anna", by="pia")
        assert "spielst nicht du" in abc.refused("/fight hit Anna 1", by="max")


class TestHealth:
    @pytest.mark.parametrize(
        "line",
        [
            "Bert Cleo 1w6+2 wurf:3",
            "b,c 1w6 + 2 wurf:3",
            "Bert Cleo w6 +2 wurf:3",
            "ziel:Bert,Cleo 5",
            "Bert Cleo Bert +5",
        ],
    )
    def test_one_roll_hits_each_target_once(self, abc, line):
        abc(f"/fight hit {line}")
        assert [abc(f"/fight status {name}")["hp"] for name in ("Bert", "Cleo")] == [5, 3]

    def test_a_number_in_a_name_is_not_the_amount(self, abc):
        abc("/fight add Ork count:2 hp:9 ini:1")
        assert abc("/fight hit Ork 2 4", "/fight status Ork 2")["hp"] == 5
        assert "Ork2" in abc.refused("/fight hit Ork 2")
        assert "Ork 1, Ork 2" in abc.refused("/fight hit Ork 5")

    def test_healing_stops_at_the_maximum(self, abc):
        assert abc("/fight hit Bert 4", "/fight heal Bert 30")["hp"] == 10

    def test_a_player_who_names_nobody_means_their_own(self, abc):
        assert abc("/macro set gift 3", "/fight hit gift", by="pia")["hp"] == 17

    @pytest.mark.parametrize(
        ("line", "cause"),
        [("Bert", "Wie viel"), ("3", "Wen"), ("Bert -3", "negativ"), ("Brt 3", "Bert")],
    )
    def test_an_unclear_blow_is_refused(self, abc, line, cause):
        assert cause in abc.refused(f"/fight hit {line}")

    @pytest.mark.parametrize(
        ("values", "now", "full"),
        [
            ("hp:4", 4, 10),
            ("hp:14", 14, 14),
            ("hp:4/6", 4, 6),
            ("hp:-=3", 7, 10),
            ("maxhp:12", 12, 12),
        ],
    )
    def test_a_track_can_be_set(self, abc, values, now, full):
        said = abc(f"/fight set Bert {values}")
        assert (said["hp"], said["maxhp"]) == (now, full)

    def test_free_counters(self, abc):
        said = abc("/fight set zähler.Mana:5", "/fight set counter.mana:-=2", by="pia")
        assert said["counter"] == {"Mana": 3} and "counter.mana:-=2" in said.public


class TestEffects:
    def test_it_ends_for_every_one_of_a_group_and_is_announced(self, abc):
        abc("/fight add Goblin count:3 ini:1", "/fight effect g1 g2 g3 betäubt rounds:1")
        said = abc(*["/fight next"] * 6)
        assert said["turn"] == "Anna" and said.public.count("„betäubt“ endet") == 3

    def test_damage_comes_once_a_round_even_across_undo_and_delay(self, abc):
        abc("/fight effect Bert brennt damage:2 rounds:2", "/fight next", "/undo", "/fight next")
        abc("/fight delay", "/fight next")
        assert abc("/fight status Bert")["hp"] == 8
        abc(*["/fight next"] * 7)
        assert abc("/fight status Bert")["hp"] == 6

    def test_one_set_on_the_bearers_own_turn_still_does_its_damage(self, abc):
        abc("/fight effect Anna brennt damage:2 rounds:1", *["/fight next"] * 6)
        assert abc("/fight status Anna")["hp"] == 18

    def test_it_keeps_its_length_when_the_one_it_began_on_leaves(self, abc):
        abc("/fight next", "/fight effect Anna Segen rounds:1", "/fight remove Bert", "/fight next")
        assert abc("/fight status Anna")["effects"] == ["Segen"]
        assert "„Segen“ endet" in abc("/fight next").text

    def test_one_without_a_duration_is_ended_by_hand(self, abc):
        abc("/fight effect Bert liegend", *["/fight next"] * 6)
        assert abc("/fight status Bert")["effects"] == ["liegend"]
        assert abc("/fight effect Bert lieg weg", "/fight status Bert")["effects"] == []

    def test_a_modifier_that_no_roll_would_read_is_refused(self, abc):
        assert "rounds" in abc.refused("/fight effect Bert Segen round:2")


class TestBetweenEvenings:
    def test_a_pause_freezes_the_fight_and_resuming_recaps_it(self, abc):
        abc("/fight hit Bert 4", "/fight pause", "/roll 1d1+776")
        assert "pausiert" in abc.refused("/fight next")
        assert "pausiert" in abc.refused("/fight start generic")
        abc.restart()
        said = abc("/fight resume")
        assert "4 Schaden für Bert" in said.public and "777" not in said.text
        assert (said["turn"], said.pings) == ("Anna", ["pia"])

    def test_an_encounter_keeps_the_gms_fighters_for_any_channel(self, abc):
        abc("/fight set Cleo hidden", "/fight save Hinterhalt")
        said = abc("/fight load hinter", "/fight status", channel="other")
        assert (said["order"], said["round"]) == (["Bert", "Cleo"], 0)
        assert abc("/fight status Cleo", channel="other")["hidden"]

    def test_loaded_into_a_running_fight_it_brings_reinforcements(self, abc):
        abc("/fight save Welle")
        abc(abc("/fight load").button("Laden", "Welle"))
        assert abc("/fight status")["order"] == ["Anna", "Bert", "Bert 2", "Cleo", "Cleo 2"]

    def test_an_encounter_is_its_authors_and_can_be_deleted(self, abc):
        abc("/fight save Welle")
        assert "Welle“ kenne ich" in abc.refused("/fight load Welle", by="pia", channel="other")
        abc("/fight load Welle löschen")
        assert "noch keine" in abc.refused("/fight load")

    def test_the_log_tells_the_evening_even_after_the_end(self, abc):
        abc(
            "/fight hit Bert 4 # Autsch",
            "/fight hit Cleo 1",
            "/undo",
            "/fight status",
            "/fight end",
        )
        log = abc("/fight log").files[0].data.decode()
        assert "4 Schaden für Bert" in log and "Autsch" in log
        assert "`/fight hit Cleo 1` · **zurückgenommen**" in log and "/fight status" not in log


def test_joining_with_the_first_words_of_a_sheets_name_takes_that_sheet(play):
    play("/fight start generic")
    for user in ("pia", "tom"):
        play('/char new generic "Old Oak Mk II" hp:9', by=user)
    play("/fight join Old Oak", by="pia")
    play("/fight join Ol", by="tom")
    assert play('/fight status "Old Oak"')["hp"] == 9
    assert not play("/fight status Ol").facts.get("hp")


def test_a_fighter_without_hit_points_is_pointed_to_the_sheet_that_may_be_meant(play):
    play("/char new generic Orkhäuptling hp:30", "/fight start generic")
    assert "Mit den Werten von Orkhäuptling" in play("/fight add Ork tempo:4").buttons
    assert "Bestiarium" not in play("/fight add Orkh hp:9").text
