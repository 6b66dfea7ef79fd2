"""Charges, attacks of opportunity, manoeuvres, and what else a turn can be spent on."""

import pytest

from bot.rulesets.pathfinder.manoeuvres.kinds import cmb_of, cmd_of
from bot.rulesets.pathfinder.sheet import Stats
from bot.rulesets.pathfinder.sizes import Size
from tests.rounds.by_buttons import main_button, press_main

VALUES = "hp:40 con:14 ac:15 flatfooted:13 cmb:+5 cmd:15 speed:30 weapon.Sword:+5,4"


@pytest.fixture
def duel(play):
    """Val on C3, whose turn it is, and an orc."""

    def begin(orc_at="d3", *more, val="", orc=""):
        play("/fight start pf", f"/fight add Orc ini:1 {VALUES} {orc}")
        play(f"/fight add Val side:heroes ini:9 {VALUES} weapon.Bow:+5,4,ranged {val}")
        if orc_at:
            play("/map new square 20x6", "/map place Val c3", f"/map place Orc {orc_at}")
        return play(*more, "/fight next")

    return begin


def effects(play, name):
    return play(f"/fight status {name}")["effects"]


def apart(play):
    return play("/map distance Val Orc")["distance"]


@pytest.mark.parametrize(
    ("lines", "provokes"),
    [
        (["/map move a3"], True),
        (["/map move b3"], False),
        (["/map move b3", "/map move a3"], True),  # The step has become a move.
        (["/map terrain difficult b3", "/map move b3"], True),
        (["/pf withdraw", "/map move a3"], False),
        (["/pf withdraw", "/map move f3 via:d2"], True),
        (["/pf run", "/map move a3"], True),
        (["/pf attack Bow Orc"], True),
        (["/pf attack Bow Orc safe"], False),
        (["/pf attack Sword Orc"], False),
        (["/fight effect Val prone", "/pf stand up"], True),
        (["/fight effect Val prone", "/map move b3"], True),
        (["/pf cast Shield"], True),
        (["/pf cast Shield defensive"], False),
        (["/pf breath 2d6 Orc dc:10"], False),
        (["/pf trip Orc"], True),
        (['/fight set Val feats:"Improved Trip"', "/pf trip Orc"], False),
        (["/pf action standard provokes"], True),
        (["/fight effect Orc stunned", "/map move a3"], False),
        (["/fight effect Val invisible", "/map move a3"], False),
        (["/fight set Orc size:tiny", "/map move a3"], False),
    ],
)
def test_what_provokes(play, duel, lines, provokes):
    duel()
    assert any("Gelegenheitsangriff" in label for label in play(*lines).buttons) == provokes


@pytest.mark.parametrize(("orc", "chances"), [("", 1), ('dex:12 feats:"Combat Reflexes"', 2)])
def test_one_attack_of_opportunity_a_round(play, duel, orc, chances):
    duel(orc=orc)

    def takes_one():
        said = play("/pf attack Bow Orc dice:2")
        return "Gelegenheitsangriff" in said.buttons and play("/pf aoo as:Orc").ok

    assert [takes_one() for _ in range(3)].count(True) == chances
    play("/fight next", "/fight next")
    assert takes_one()


def test_an_automated_fighter_takes_its_chance_at_once(play, duel):
    duel("d3", "/fight auto on Orc")
    said = play("/map move a3")
    assert "Orc → Val" in said.text and "Gelegenheitsangriff" not in said.buttons


def test_who_is_dropped_on_the_move_falls_where_it_happened(play, duel):
    duel("d3", "/gm rule PF-04 off", "/fight set Val hp:1", orc="damage:10")
    said = play("/map move a3", "/pf attack as:Orc Val dice:15")
    assert said["state"] == "dying" and "⚠️" not in said.text and apart(play) == 1


@pytest.fixture
def gauntlet(play, duel):
    """Val walks from C3 to J3, and is in Gnoll's reach from E3 and in Orc's from G3."""

    def walk(*more):
        duel("h2", f"/fight add Gnoll ini:0 {VALUES}", "/map place Gnoll f2", *more)
        return play("/map move j3 via:d3,e3,f3,g3,h3,i3")

    return walk


def test_chances_come_in_the_order_of_the_way(gauntlet):
    assert gauntlet()["opportunities"] == ["Gnoll", "Orc"]


def test_who_is_tripped_on_the_move_lies_there_and_never_passes_the_next(play, gauntlet):
    gauntlet()
    said = play("/pf trip as:Gnoll Val dice:10")
    assert "nur bis E3" in said.text and "⚠️" not in said.text
    assert (effects(play, "Val"), apart(play)) == (["liegend"], 3)
    assert "Gelegenheitsangriff" not in "".join(said.buttons)
    assert "keinen Gelegenheitsangriff mehr" in play("/pf aoo as:Gnoll Val").text


def test_a_failed_trip_lets_the_mover_go_on(play, gauntlet):
    gauntlet()
    said = play("/pf trip as:Gnoll Val dice:9")
    assert apart(play) == 2 and "Gelegenheitsangriff" in "".join(said.buttons)


def test_a_mover_is_flanked_where_it_passed_by(play, gauntlet):
    gauntlet(f"/fight add Kobold ini:0 {VALUES}", "/map place Kobold d4")
    assert play("/pf aoo as:Gnoll dice:2")["total"] == 2 + 5 + 2


def test_a_charge_that_is_tripped_strikes_no_blow(play, duel):
    duel("j3", orc="size:large reach:2")
    said = play("/pf charge Orc", "/pf trip as:Orc Val dice:15")
    assert apart(play) == 2 and "Sturmangriff" not in "".join(said.buttons)


def test_who_stands_up_cannot_be_tripped_for_it(play, duel):
    duel("d3", "/fight effect Val prone")
    play("/pf aufstehen")
    assert "liegt Val noch" in play.refused("/pf trip as:Orc Val")


def test_who_stands_up_is_still_prone_to_the_attack(play, duel):
    duel("d3", "/fight effect Val prone")
    assert play("/pf aufstehen", "/pf aoo as:Orc dice:2")["ac"] == 15 - 4
    assert "keine Aktion mehr" in play("/pf full +5/+0 Orc").text


def test_the_main_button_stands_up_and_then_attacks(play, duel):
    said = press_main(play, duel("d3", "/fight effect Val prone", "/fight auto on Orc"))
    assert "Val steht auf" in said.text and "Val → Orc" in said.text


def test_a_charge_runs_and_trades_armor_class_for_the_attack(play, duel):
    duel("m3")
    said = play("/sturmangriff Orc dice:8")
    assert (said["total"], said["outcome"], apart(play)) == (8 + 5 + 2, "hit", 1)
    assert "⚠️" not in said.text
    assert play("/fight next", "/pf attack Val dice:2")["ac"] == 15 - 2
    play("/fight next")
    assert effects(play, "Val") == []


def test_a_charge_needs_a_free_way_and_only_warns_of_its_length(play, duel):
    duel("t3")
    assert "16 Felder, schafft aber nur 12" in play("/pf charge Orc").text
    play("/undo", "/map terrain difficult h3")
    assert "freie Bahn" in play.refused("/pf charge Orc")


def test_a_charge_through_long_reach_waits_for_the_attack_of_opportunity(play, duel):
    duel("j3", orc="size:large reach:2")
    assert play("/pf charge Orc crit:19-20 cover:off dice:8")["outcome"] == "waiting"
    said = play(play("/fight continue").button("Gelegenheitsangriff"))
    assert "Val → Orc" in said.text and play("/fight status Orc")["hp"] == 40 - 4


@pytest.mark.parametrize(
    ("line", "armor_class"),
    [("/pf total defense", 15 + 4), ("/pf attack Orc defensive", 15 + 2), ("/pf run", 13)],
)
def test_a_stance_lasts_until_the_next_turn(play, duel, line, armor_class):
    duel(None)
    assert play(line, "/fight next", "/pf attack Val dice:2")["ac"] == armor_class
    assert play("/fight next", "/pf attack as:Orc Val dice:2")["ac"] == 15


def test_off_the_map_a_shot_hints_at_the_melee(play, duel):
    duel(None, f"/fight add Kyra side:heroes ini:0 {VALUES}")
    said = play("/pf attack as:Kyra Orc dice:2", "/pf attack Bow Orc dice:10")
    assert said["total"] == 15 and "PF-06" in said.text
    assert play(said.button("Nahkampf"))["total"] == 15 - 4


def test_manoeuvres_work_with_raw_numbers(play):
    assert "3 Felder" in play("/pf bull rush +6 cmd:15 dice:19").text
    assert play("/pf zu fall bringen +6 kmv:15 wurf:8")["outcome"] == "failure"
    assert play("/odds pf manoeuvre grapple +6 cmd:15")["p"]["success"] == pytest.approx(0.6)
    assert play("/ringkampf +6 dice:9", "/fix cmd:15")["outcome"] == "success"


def test_cmb_and_cmd_follow_from_the_sheet():
    ogre = Stats(base_attack=3, strength=21, dexterity=8, size=Size.LARGE)
    assert (cmb_of(ogre), cmd_of(ogre)) == (3 + 5 + 1, 10 + 3 + 5 - 1 + 1)
    assert cmb_of(Stats(base_attack=0, strength=3, dexterity=15, size=Size.DIMINUTIVE)) == 2 - 4


@pytest.mark.parametrize(
    ("line", "orc", "val", "squares"),
    [
        ("trip dice:10", ["liegend"], [], 1),
        ("trip dice:9", [], [], 1),
        ("trip cmd:17 dice:2", [], ["liegend"], 1),
        ("disarm dice:10", ["entwaffnet"], [], 1),
        ("disarm cmd:17 dice:2", [], ["entwaffnet"], 1),
        ("grapple dice:10", ["ringend"], ["ringend"], 1),
        ("bullrush dice:14", [], [], 1 + 1),
        ("bullrush dice:15", [], [], 1 + 2),
        ("overrun dice:15", ["liegend"], [], 1),
    ],
)
def test_what_a_manoeuvre_does(play, duel, line, orc, val, squares):
    duel()
    play(f"/pf manoeuvre {line} Orc safe")
    assert (effects(play, "Orc"), effects(play, "Val"), apart(play)) == (orc, val, squares)


def test_size_limits_a_trip(play, duel):
    duel(None, orc="size:huge")
    assert "zu groß" in play.refused("/pf trip Orc")


def test_the_damage_of_the_attack_of_opportunity_comes_off_the_manoeuvre(play, duel):
    duel()
    play("/pf trip Orc dice:13")
    assert press_main(play, play("/pf aoo as:Orc dice:15"))["outcome"] == "failure"  # 13 + 5 − 4
    assert effects(play, "Orc") == []


def test_a_grapple_from_the_hold_to_the_escape(play, duel):
    duel()
    turn = play("/pf grapple Orc safe dice:10", "/fight next", "/fight next")
    assert main_button(turn).label.startswith("Val gegen Orc")
    held = play("/pf grapple dice:3")  # 3 + 5 + 5 against 15 − 2.
    assert (held["outcome"], held["hp"]) == ("success", 40 - 4)
    play("/pf pin dice:3")
    assert effects(play, "Orc") == ["im Haltegriff"]
    assert play("/fight next", "/pf escape dice:8")["outcome"] == "success"  # Against 15 − 2.
    assert effects(play, "Orc") == effects(play, "Val") == []


@pytest.mark.parametrize(
    "lines", [["/fight next"] * 3, ["/fight remove Val"], ["/fight hit Val 50 fall"]]
)
def test_a_hold_ends_when_it_is_not_kept(play, duel, lines):
    duel()
    play("/pf grapple Orc safe dice:10", *lines)
    assert effects(play, "Orc") == []


def test_the_menu_offers_the_new_choices_with_their_chances(play, duel):
    duel()
    menus = play("/fight turn").own.buttons
    labels = [label for menu in menus for label, _ in menu.choices]
    assert any("Zu Fall bringen" in each and "55" in each for each in labels)
    assert {"Rückzug", "Rennen", "Volle Verteidigung (+4 RK)", "Zauber oder Odem …"} <= {*labels}


def pressed_shot(play, entry):
    return play(play("/fight turn").button("Angriff", entry))


@pytest.mark.parametrize("entry", ["Bow", "Bow, voller Angriff"])
def test_a_pressed_shot_waits_for_the_attack_that_it_provokes(play, duel, entry):
    duel(val="weapon.Bow:+5/+0,4,ranged")
    waiting = pressed_shot(play, entry)
    assert waiting["outcome"] == "waiting" and waiting["opportunities"] == ["Orc"]
    shot = play(waiting.button("Verzichten"))
    assert "Val → Orc · Bow" in shot.text and "Gelegenheitsangriff" not in shot.text
    assert ("**2.**" in shot.text or "2. " in shot.text) == ("voller" in entry)


def test_an_archer_who_is_felled_first_does_not_shoot(play, duel):
    duel(val="hp:0/40", orc="weapon.Sword:+5,9")
    pressed_shot(play, "Bow")
    felled = play("/pf attack Val as:Orc opportunity dice:15")
    assert "Schuss" not in felled.text + "".join(felled.buttons)


def test_a_typed_shot_is_rolled_at_once_and_a_fall_before_it_is_told(play, duel):
    duel(val="hp:0/40", orc="weapon.Sword:+5,9")
    assert play("/pf attack Bow Orc dice:15")["outcome"] == "hit"
    assert "vor dem Schuss" in play("/pf attack Val as:Orc opportunity dice:15").text


def test_a_typed_shot_that_would_have_been_a_strain_is_told(play, duel):
    duel(val="hp:3/40")
    play("/pf attack Bow Orc dice:15")
    assert "PF-03" in play("/pf aoo as:Orc dice:15").rules
    assert play("/fight hit Val 1 andauernd")["hp"] == -1


@pytest.mark.parametrize("line", ["/pf heal 1 Orc", "/pf stabilise Orc dice:15"])
def test_the_gm_tends_an_enemy_without_the_active_fighter(play, duel, line):
    duel("h3", val="hp:0/40 skill.Heal:-5", orc="hp:-9/40")
    said = play(line)
    assert said["state"] == "stable" and "own_hp" not in said.facts
    assert "schon gehandelt" not in play("/pf attack Bow Orc").text


def test_a_fighter_who_is_named_heals_an_enemy_with_its_action(play, duel):
    duel(val="hp:0/40", orc="hp:9/40")
    assert play("/pf heal 1 Orc as:Val")["own_hp"] == -1


@pytest.mark.parametrize("line", ["/pf heal 1 Kyra", "/pf cast Bless Kyra safe"])
def test_the_next_attack_is_not_for_the_ally_who_was_helped(play, duel, line):
    duel(None, f"/fight add Kyra side:heroes ini:0 {VALUES}")
    assert "Val → Orc" in play("/pf attack Orc", line, "/pf attack").text


def test_dice_that_wait_are_not_called_unused(play, duel):
    duel()
    said = play("/pf manoeuvre trip Orc dice:15").text
    assert "gelten danach" in said and "Nicht gebraucht" not in said


@pytest.mark.parametrize(("weapon", "left"), [("", 2), ("material:silver", None)])
def test_a_typed_reduction_names_what_overcomes_it(play, weapon, left):
    said = play(f"/pf attack +7 1d8+4 ac:15 dr:5/silver {weapon} dice:12,3")
    assert said.facts.get("lost") == left


def test_a_name_may_follow_a_typed_reduction(play, duel):
    duel()
    assert "Val → Orc" in play("/pf attack dr:3 Orc dice:12").text


@pytest.mark.parametrize(("distance", "penalty"), [("18m", 2), ("19m", 4), ("61", 4)])
def test_a_distance_need_not_be_whole_squares(play, distance, penalty):
    assert play(f"/pf attack +5 increment:9m distance:{distance} dice:10")["total"] == 15 - penalty


@pytest.mark.parametrize("name", ["am Boden", "liegend"])
def test_prone_in_german(play, duel, name):
    duel("d3", f"/fight effect Orc {name}")
    assert play("/pf attack Orc dice:1")["ac"] == 15 - 4
