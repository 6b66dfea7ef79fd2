"""DSA 5, the shipped game file."""

import pytest

ALRIK = (
    "Alrik mu:14 kl:12 in:13 ch:11 ff:12 ge:13 ko:14 kk:13 lep:40 rs:2 asp:20 kap:10 klettern:7"
    " waffe.Säbel:14/8/1W6+3 schusswaffe.Bogen:12/1W6+4/10/50/80/1 wurfwaffe.Dolch:12/1W6"
    " zauber.Flamme:10/mu/kl/ch/8/2W6/2 zauber.Balsam:8/kl/in/ff liturgie.Segen:6/mu/kl/in/4"
)


@pytest.fixture
def table(play):
    play("/game use dsa5")
    return play


@pytest.fixture
def hero(table):
    table(f"/char new dsa5 {ALRIK}")
    return table


@pytest.fixture
def fight(table):
    table("/fight start dsa5", f"/fight add {ALRIK} seite:helden ini:20")
    table("/fight add Ork lep:40 at:12 pa:8 aw:10 tp:1W6+4 rs:3 ini:5", "/fight next")
    return table


def status(play, name):
    return play(f"/fight status {name}")


@pytest.mark.parametrize(
    ("line", "outcome", "fp", "qs"),
    [
        ("7 wurf:10,15,16", "success", 2, 1),
        ("7 wurf:17,15,14", "success", 0, 1),
        ("7 wurf:18,15,14", "failure", -1, 0),
        ("7 wurf:1,2,3", "success", 7, 3),
        ("0 wurf:1,1,20", "critical", -6, 1),
        ("18 wurf:20,20,1", "fumble", 3, 0),
        ("7 -2 wurf:15,14,12", "failure", -1, 0),
        ("22 wurf:5,5,5", "success", 22, 6),
    ],
)
def test_a_skill_check_pays_each_excess_from_the_skill(table, line, outcome, fp, qs):
    said = table(f"/do probe 13/12/14 {line}")
    assert (said["outcome"], said["fp"], said["qs"]) == (outcome, fp, qs)


def test_the_odds_of_a_skill_check(table):
    chances = table("/odds do probe 13/12/14 7")["p"]
    assert chances["success"] + chances["critical"] == pytest.approx(257 / 320)
    assert chances["fumble"] == pytest.approx(29 / 4000)


@pytest.mark.parametrize(
    ("faces", "outcome"),
    [
        ("14", "success"),
        ("15", "failure"),
        ("1,14", "critical"),
        ("1,15", "unconfirmed"),
        ("20,14", "failure"),
        ("20,15,3", "fumble"),
    ],
)
def test_a_1_and_a_20_are_confirmed(table, faces, outcome):
    assert table(f"/do attacke 14 wurf:{faces}")["outcome"] == outcome


def test_encumbrance_counts_only_for_some_skills(hero):
    hero("/char set be:2")
    assert hero("/do klettern wurf:14,13,13")["fp"] == 7 - 3 * 2
    assert hero("/do sinnesschärfe wurf:12,13,13")["fp"] == 0
    assert hero("/do säbel wurf:19")["goal"] == 12


@pytest.mark.parametrize(
    ("changes", "goal"),
    [
        ("lep:31", 14),
        ("lep:30", 13),
        ("lep:20", 12),
        ("lep:10", 11),
        ("lep:10 schmerzlos", 14),
        ("lep:10 blutrausch", 18),
        ("furcht:1 verwirrung:1 betäubung:1 paralyse:1", 10),
        ("furcht:3 betäubung:3 be:1", 9),
        ("liegend", 10),
    ],
)
def test_conditions_take_at_most_five(fight, changes, goal):
    fight(f"/fight set Alrik {changes}")
    assert fight("/do säbel Ork wurf:19")["goal"] == goal


@pytest.mark.parametrize(
    ("changes", "is_down"),
    [
        ("lep:6", False),
        ("lep:5", True),
        ("furcht:4", True),
        ("furcht:3 betäubung:3 be:1", False),
        ("furcht:3 betäubung:3 be:2", True),
    ],
)
def test_level_four_or_eight_levels_incapacitate(fight, changes, is_down):
    assert ("handlungsunfähig" in fight(f"/fight set Alrik {changes}").text) is is_down


def test_a_small_opponent_feels_pain_by_fifths(fight):
    fight("/fight add Ratte lep:10")
    assert "Schmerz 3" in fight("/fight hit Ratte 6").text


@pytest.mark.parametrize(("faces", "is_down"), [("10,10,10", False), ("11,10,10", True)])
def test_self_control_keeps_a_hero_up_at_pain_four(fight, faces, is_down):
    said = fight(f"/fight hit Alrik 37 wurf:{faces}")
    assert ("handlungsunfähig" in said.text) is is_down


def test_a_fate_point_rerolls_the_dice_that_were_too_high(hero):
    failed = hero("/do klettern wurf:19,19,3")
    assert failed["outcome"] == "failure"
    assert hero(failed.button("Schip"))["tracks"]["fate_points"] == 2
    assert hero("/do klettern schip wurf:19,19,3,15,2")["fp"] == 6
    assert hero("/do klettern qualität wurf:3,3,3")["qs"] == 4
    assert "Schicksalspunkt" in hero.refused("/do mu schip")


def test_a_fumble_stays(hero):
    assert not any("Schip" in each for each in hero("/do klettern wurf:20,20,3").buttons)


@pytest.mark.parametrize(
    ("attack", "defence", "goal", "lep"),
    [
        ("säbel wurf:10", "parade wurf:8", 8, 40),
        ("säbel wurf:10", "parade wurf:9,4", 8, 36),
        ("säbel wurf:1,15", "parade wurf:5,4", 4, 36),
        ("säbel wurf:1,14", "parade wurf:5,4", 4, 29),
        ("säbel finte:2 wurf:12", "parade wurf:5,4", 4, 36),
        ("säbel wuchtschlag:2 wurf:10", "parade wurf:9,4", 8, 32),
        ("säbel blutrausch wurf:18", "parade wurf:9,4", 8, 34),
        ("säbel wurf:10", "parade liegend wurf:7,4", 6, 36),
        ("säbel wurf:10", "ausweichen fixiert wurf:7,4", 6, 36),
        ("bogen wurf:12", "ausweichen wurf:7,4", 6, 35),
        ("bogen entfernung:10 wurf:14", "ausweichen wurf:7,4", 6, 34),
        ("bogen entfernung:51 wurf:10", "schildparade schild:11 wurf:8,4", 7, 36),
        ("dolch wurf:12", "ausweichen wurf:9,4", 8, 39),
        ("zauber flamme wurf:3,3,3", "ausweichen wurf:7,2,3", 6, 30),
        ("flamme wurf:1,1,3,3", "ausweichen wurf:7,2,3", 6, 28),
    ],
)
def test_an_exchange(fight, attack, defence, goal, lep):
    fight(f"/do {attack} ziel:Ork")
    assert fight(f"/do {defence} als:Ork")["goal"] == goal
    assert status(fight, "Ork")["lep"] == lep


@pytest.mark.parametrize(
    ("words", "goal"),
    [
        ("finte:2", 12),
        ("wuchtschlag:2", 10),
        ("bogen", 12),
        ("bogen weit", 10),
        ("bogen winzig zielen:2", 8),
        ("bogen groß", 16),
    ],
)
def test_what_makes_an_attack_harder(hero, words, goal):
    line = words if words.startswith("bogen") else f"säbel {words}"
    assert hero(f"/do {line} wurf:19")["goal"] == goal


def test_each_further_defence_of_a_round_takes_three(fight):
    def parry():
        fight("/do attacke Alrik als:Ork wurf:5")
        return fight("/do parade als:Alrik wurf:2")["goal"]

    assert [parry(), parry(), parry()] == [8, 5, 2]
    fight("/fight next", "/fight next")
    assert parry() == 8


def test_defences_outside_a_fight_do_not_add_up(hero):
    assert [hero("/do ausweichen wurf:5")["goal"] for _ in range(2)] == [7, 7]


def test_a_player_sees_the_own_parry_but_not_the_attack_value(table):
    table("/fight start dsa5", "/fight add Ork lep:40 at:17 ini:20")
    table(f"/fight join {ALRIK} ini:5", by="pia")
    assert "17" not in table("/fight next", "/do attacke Alrik wurf:5").public
    assert "Zielwert 8" in table("/do parade wurf:2", by="pia").text


@pytest.mark.parametrize("line", ["säbel ziel.überrascht:an", "passierschlag"])
def test_some_blows_allow_no_defence(fight, line):
    fight(f"/do {line} ziel:Ork wurf:10,4")
    assert status(fight, "Ork")["lep"] == 36


def test_surprise_lasts_the_first_round(table):
    table(
        "/fight start dsa5", "/fight add Ork überrascht ini:5", "/fight add Elf seite:helden ini:9"
    )
    table("/fight next")
    assert status(table, "Ork")["überrascht"]
    table("/fight next", "/fight next")
    assert not status(table, "Ork")["überrascht"]


def test_a_fumble_hurts_oneself_through_armour(fight):
    fight("/do säbel Ork wurf:20,15,3")
    assert status(fight, "Alrik")["lep"] == 35


def test_a_bow_must_be_reloaded(fight):
    fight("/do bogen Ork wurf:19")
    assert "nachladen" in fight.refused("/do bogen Ork")
    assert fight("/do nachladen", "/do bogen Ork wurf:19")["outcome"] == "failure"


@pytest.mark.parametrize(("faces", "asp"), [("3,3,3", 14), ("19,19,19", 17), ("1,1,3,2", 17)])
def test_a_failed_and_a_critical_spell_cost_half(hero, faces, asp):
    assert hero(f"/do balsam kosten:6 wurf:{faces}")["tracks"]["asp"] == asp


def test_the_next_attack_is_not_for_the_ally_who_was_blessed(fight):
    fight("/fight add Mara seite:helden ini:1", "/do Säbel Ork wurf:19")
    assert "Alrik → Ork" in fight("/do segen Mara heilt:3 wurf:3,3,3", "/do Säbel force").text


def test_a_liturgy_costs_karma_and_may_heal(fight):
    fight("/fight set Alrik lep:35", "/do segen Alrik heilt:3 wurf:3,3,3")
    assert (status(fight, "Alrik")["lep"], status(fight, "Alrik")["kap"]) == (38, 6)
    assert "KaP" in fight.refused("/do segen kosten:7")


def test_the_dying_die_after_ko_rounds_or_at_minus_ko(fight):
    fight("/fight set Alrik ko:2 lep:0/40", "/fight next", "/fight next")
    assert not status(fight, "Alrik")["tot"]
    fight("/fight next", "/fight next")
    assert status(fight, "Alrik")["tot"]
    assert "im Sterben" in fight("/fight hit Ork 50").text
    assert "tot" in fight("/fight hit Ork 4").text


@pytest.mark.parametrize(("faces", "lep"), [("9,9,9", 1), ("10,9,9", -7)])
def test_stabilising_is_harder_by_half_the_lep_below_zero(fight, faces, lep):
    fight("/fight set Ork lep:-7", f"/do stabilisieren Ork wurf:{faces}")
    assert status(fight, "Ork")["lep"] == lep


def test_fire_burns_each_round(fight):
    fight("/fight set Ork brennend:3", "/fight next wurf:2,5")
    assert status(fight, "Ork")["lep"] == 33


def test_a_night_gives_a_die_of_each_energy(hero):
    hero("/char set lep:30 asp:5 kap:9")
    tracks = hero("/do regeneration +1 wurf:2,4,6")["tracks"]
    assert (tracks["lep"], tracks["asp"], tracks["kap"]) == (33, 10, 10)
    assert "regeneriert nicht" in hero.refused("/do regeneration vergiftet")


def test_initiative_is_half_of_mu_and_ge_less_encumbrance(fight):
    assert fight("/fight add Zwerg mu:14 ge:11 be:2 wurf:4")["ini"] == 13 - 2 + 4


@pytest.mark.parametrize(
    ("changes", "cells"), [("gs:8", 8), ("lep:20 be:1", 5), ("paralyse:2", 4), ("liegend", 1)]
)
def test_conditions_slow_a_fighter(fight, changes, cells):
    fight("/map new square 14x3", "/map place Alrik a1", "/map place Ork n3")
    fight(f"/fight set Alrik {changes}")
    assert "⚠️" not in fight(f"/map move Alrik {'abcdefghijk'[cells]}1").text
    assert "⚠️" in fight(f"/map move Alrik {'abcdefghijk'[cells + 1]}1").text


@pytest.mark.parametrize("line", ["probe", "probe 13/12", "zaubern"])
def test_a_check_needs_three_attributes(table, line):
    assert "drei Eigenschaften" in table.refused(f"/do {line}")


def test_the_marked_house_rules_change_in_one_line(table):
    text = table("/game download dsa5").files[0].data.decode()
    text = text.replace("_highest_qs = 6", "_highest_qs = 7")
    text = text.replace('"if(_die = 1 or _die = 20, 1W20, 0)"', '"_die"')
    table("/game upload", file=("dsa5.toml", text.encode()))
    assert table("/do probe 13/12/14 22 wurf:5,5,5")["qs"] == 7
    assert table("/do attacke 14 wurf:1")["outcome"] == "critical"


def test_a_fix_replaces_what_it_names_and_asks_about_a_bare_number(play):
    play("/game use dsa5", "/do check 13/12/14 7 dice:17,9,12")
    assert play("/fix fw:9")["fp"] == 5
    assert "fw:4" in play.send("/fix 4").buttons
    play("/char new dsa5 Mara climbing:1 swimming:5", "/do climbing dice:2,3,4")
    assert play("/fix swimming")["fp"] == 5


def test_dice_of_the_sheet_are_no_number(play):
    play("/game use dsa5")
    assert "Zeile" not in (said := play.refused("/do check 13/12/14 fw:tp")) and "line" not in said
