"""Describing spells and liturgies, and casting them."""

import pytest
from msgspec.structs import replace

from tests.rulesets.dsa.test_heroes import HERO, upload

MAGE = (
    "mu:13 kl:13 in:13 ch:13 ff:13 ge:13 ko:13 kk:13 le:30 asp:30 kap:24 at:10 pa:9 tp:1w6"
    " zauber.Funke:10/KL/FF/KO talent.Liturgiekenntnis:8/MU/IN/CH"
)
WILL = "talent.Selbstbeherrschung:8/MU/KO/KK"


@pytest.fixture
def mage(play):
    """Pia's Magus has the first turn against an Ork, with `Funke` as described."""

    def begin(funke="", sheet=WILL):
        play(f"/char new dsa Magus {MAGE} {sheet}", f"/dsa zauberbuch Funke {funke}", by="pia")
        play("/fight start dsa", "/fight add Ork at:12 pa:10 le:60 mr:4 rs:1 ko:40 tp:1w6 ini:10")
        play("/fight join ini:15", by="pia")
        return play("/fight next")

    return begin


def entries(menu):
    return {each.label: [text for text, _ in each.choices] for each in menu.own.buttons}


def test_figures_depend_on_points_dice_and_strength(play):
    play(f"/char new dsa Magus {MAGE}")
    # Dice of 3, 3 and 17 against 13 leave 6 of 10 ZfP*; then come the spell's own dice.
    for figures, dice, facts in [
        ("tp:3w6 asp:tp", "2,4,5", {"tp": 11, "cost": 11}),
        ("sp:2w6+zfp* asp:sp/2", "2,5", {"tp": 13, "cost": 7}),
        ("tp:(stärke)w6 stärke:2 asp:stärke*3", "6,6", {"tp": 12, "cost": 6}),
        ("tp:zfp*w6 asp:1w6+zfw", "1,1,1,1,1,2,4", {"tp": 7, "cost": 14}),
        ("heilung:stärke stärke:3 asp:max(5,heilung)", "1", {"cost": 5}),
        ('wirkung:at/pa-zfp*/4,rs+1 runden:"ZfP* x 3"', "1", {"rounds": 18}),
        ("wirkung:at/pa-zfp*/4,rs+1", "1", {"effect": {"at": -2, "pa": -2, "rs": 1}}),
        ("zuschlag:ziele asp:4+2*ziele ziel:A,B", "1", {"points": 4, "cost": 8}),
        ("tp:40 asp:tp erzwingen", "1", {"tp": 40, "asp": 0}),
        ("tp:6w6 asp:tp", "6,6,6,6,6,6", {"tp": 30, "asp": 0}),
    ]:
        said = play("/char set asp:30", f"/dsa zauber Funke {figures} wurf:3,3,17,{dice}")
        assert {name: said[name] for name in facts} == facts, figures
    failed = play("/char set asp:30", "/dsa zauber Funke tp:3w6 asp:tp wurf:19,19,18,2,4,5")
    assert (failed["outcome"], failed["asp"]) == ("failure", 24)


def test_bad_figures_are_refused_with_their_cause(play):
    play(f"/char new dsa Magus {MAGE}")
    for line, cause in [
        ("zauberbuch Funke zuschlag:zfp", "erst nach der Probe"),
        ("zauberbuch Funke tp:tp", "Nur die Kosten"),
        ("zauberbuch Funke asp:tp", "fehlt"),
        ("zauberbuch Funke asp:-3", "0 bis 999"),
        ("zauberbuch Funke tp:(zfp/2)w6", "floor"),
        ("zauberbuch Funke zuschlag:1w6", "nicht gewürfelt"),
        ("zauberbuch Funke wirkung:blind", "Vorzeichen"),
        ("zauberbuch Funke wirkung:at-zfp+1", "Klammern"),
        ("zauberbuch Funke asp:3 kap:3", "beides"),
        ("zauberbuch Funke stärke:3", "Nichts an diesem Zauber"),
        ("zauberbuch Funke weg", "eigene Beschreibung"),
        ("zauberbuch Neuling asp:3", "zfw:9"),
        ("zauberbuch asp:3", "Welcher Zauber"),
        ("zauber Funke tp:(stärke)w6", "Wie stark"),
        ("zauber Funke tp:31 asp:tp", "30 AsP"),
        ("zauber Funke vollenden", "stehen allein"),
    ]:
        assert cause in play.refused(f"/dsa {line}"), line


def test_a_description_stays_through_an_import_and_a_file(play):
    play("/char import", file=upload(HERO))
    play("/dsa zauberbuch attributo asp:7 dauer:30")
    play("/char import", file=upload(HERO))
    exported = play("/char export").files[0]
    play("/char import", file=(exported.name, exported.data), by="pia")
    for user in ("gm", "pia"):
        assert play("/dsa zauber attributo eigenschaften:kk wurf:2,3,4", by=user)["cost"] == 7
    broken = exported.data.replace(b'duration = "30"', b'duration = "tp"')
    assert "Nur die Kosten" in play.refused("/char import", file=(exported.name, broken), by="tom")


def test_the_form_describes_a_spell_and_clears_what_is_left_empty(play):
    play(f"/char new dsa Magus {MAGE}", "/dsa zauberbuch Funke heilung:3")
    page = play(play("/dsa zauberbuch").button("Funke", "Funke"))
    said = play(replace(page.button("Ändern"), answers=["2", "tp", "2W6 + ZfP*", "", "gegen-mr"]))
    figures = {name: value for name, value in said["figures"].items() if value}
    assert figures == {"duration": "2", "cost": "tp", "dice": "2w6+zfp*", "resisted": True}
    assert play("/dsa zauberbuch Funke weg")["figures"] is None


def test_one_pick_takes_its_actions_and_lands_in_a_later_round(play, mage, status):
    mage("dauer:4 sp:stärke asp:sp stärke:5,8 zuschlag:-30")
    menu = play("/fight turn", by="pia")
    assert entries(menu)["Zauber und Liturgien …"] == [
        "Funke (Stärke 5) → Ork",
        "Funke (Stärke 8) → Ork",
        "Zauber beschreiben …",
    ]
    begun = play(menu.button("Zauber und", "Stärke 8"), by="pia")
    assert "noch 2 Aktionen" in begun.text and status("Ork", "le") == 60
    landed = play(begun.button("Zug beenden"))
    assert "Funke: Gelungen" in landed.public
    assert (status("Ork", "le"), status("Magus", "asp")) == (52, 22)


def test_a_hit_calls_for_selbstbeherrschung_and_failing_it_costs_half(play, mage, status):
    mage("dauer:6 tp:5 asp:9")
    play("/dsa zauber Funke Ork", by="pia")
    assert "wird noch gewirkt" in play.refused("/dsa zauber Funke Ork", by="pia")
    assert "noch 4 Aktionen" in play.refused("/dsa zauber vollenden", by="pia")
    assert "Selbstbeherrschung +3" in play("/fight hit Magus 3").text
    assert play("/dsa zauber konzentration wurf:13,13,18", by="pia")["outcome"] == "success"
    play("/fight hit Magus 4")
    assert play("/dsa zauber konzentration wurf:13,13,18", by="pia")["outcome"] == "failure"
    assert (status("Magus", "asp"), status("Ork", "le")) == (25, 60)
    assert "kein Zauber" in play.refused("/dsa zauber abbrechen", by="pia")


def test_the_table_rolls_for_a_caster_without_the_talent_and_a_fall_ends_it(play, mage, status):
    mage("dauer:6 asp:8", sheet="")
    play("/dsa zauber Funke", by="pia")
    play(play("/fight hit Magus 3").button("bricht ab"), by="pia")
    assert status("Magus", "asp") == 26
    play("/dsa zauber Funke als:Magus")
    assert "bricht ab" in play("/fight hit Magus 23").text and status("Magus", "asp") == 26


def test_dsa_12_the_check_waits_for_the_passierschlag(play, mage, status):
    mage("dauer:2 sp:5 asp:6")
    play("/dsa dk n als:Magus ziel:Ork")
    begun = play(play("/fight turn", by="pia").button("Zauber und", "Funke"), by="pia")
    assert begun["reactions"] == ["Ork"] and status("Ork", "le") == 60
    play("/dsa passierschlag als:Ork ziel:Magus wurf:2,2,10")
    assert "Konzentration" in play.refused("/dsa zauber vollenden", by="pia")
    play("/dsa zauber konzentration wurf:3,3,3", "/dsa zauber vollenden wurf:3,3,3", by="pia")
    assert (status("Ork", "le"), status("Magus", "asp")) == (55, 24)


def test_an_effect_lands_against_mr_and_runs_out(play, mage):
    mage("gegen-mr wirkung:at-zfp* runden:1")
    assert play("/dsa zauber Funke Ork wurf:3,3,3", by="pia")["points"] == 6
    assert play("/fight next", "/at Magus wurf:19")["effective"] == 6
    assert play("/fight next", "/fight next", "/at Magus wurf:19")["effective"] == 12


def test_a_spell_whose_target_has_left_is_still_finished(play, mage):
    mage("dauer:3 gegen-mr tp:5 asp:4")
    play("/fight add Gob le:9 ini:5", "/dsa zauber Funke Ork als:Magus", "/fight remove Ork")
    play("/fight next", "/fight next")
    assert play("/dsa zauber vollenden wurf:3,3,3", by="pia")["asp"] == 26


def test_a_liturgy_is_rolled_on_liturgiekenntnis_and_costs_kap(play, mage, status):
    mage()
    play("/fight hit Magus 20", "/dsa zauberbuch Wundsegen grad:3 heilung:lkp*+5 als:Magus")
    assert "Wundsegen → Magus" in entries(play("/fight turn", by="pia"))["Zauber und Liturgien …"]
    said = play("/dsa zauber Wundsegen Magus wurf:3,3,3", by="pia")
    assert "4 LkP*" in said.text and status("Magus", "le kap asp") == (19, 9, 30)
    assert "9 KaP" in play.refused("/dsa zauber Wundsegen Magus", by="pia")
    play("/fight end")
    assert play("/dsa zauberbuch Wundsegen", by="pia")["figures"]["grade"] == 3


def test_the_table_counts_only_when_it_is_asked_for(play, mage, status):
    mage(sheet="zauber.Fulminictus:9/IN/GE/KO zauber.Axxeleratus:9/KL/GE/KO")
    play("/fight set Ork ko:10")
    assert "tabelle" in play("/dsa zauber fulmi Ork wurf:3,3,3", by="pia").text
    assert (status("Ork", "le"), status("Magus", "asp")) == (60, 30)
    play("/undo", "/dsa zauber fulmi Ork tabelle wurf:3,3,3,4,5", by="pia")
    assert (status("Ork", "le wounds"), status("Magus", "asp")) == ((42, 0), 12)
    assert play("/dsa zauber fulmi Ork asp:2 wurf:3,3,3", by="pia")["asp"] == 10
    play("/fight next", "/fight next")
    play("/dsa zauber axx Magus tabelle wurf:3,3,3", by="pia")
    # The INI-Basis of 10 counts twice.
    assert (status("Ork", "le"), status("Magus", "ini")) == (42, 25)


def test_with_no_fight_a_companion_is_healed_but_not_enchanted(play):
    play("/char new dsa Mara le:10/30", by="lea")
    play(f"/char new dsa Magus {MAGE}", "/dsa zauberbuch Funke heilung:7 wirkung:rs+1", by="pia")
    assert "bei niemandem" in play("/dsa zauber Funke ziel:Mara wurf:3,3,3", by="pia").text
    assert play("/char show", by="lea")["le"] == 17
    play("/dsa zauber Funke ziel:Magus wurf:3,3,3", by="pia")
    assert "Funke" in play("/char show", by="pia").text


def test_a_caster_with_a_bow_keeps_every_menu(play, mage):
    mage("asp:1", sheet="fernwaffe:Kurzbogen fk:12")
    menus = entries(play("/fight turn", by="pia"))
    assert {"Schuss", "Attacke"} <= {each.split(" · ")[0] for each in menus["Angriff …"]}
    assert "Andere Aktion …" in menus and "Funke" in menus["Zauber und Liturgien …"]


def test_an_imported_liturgy_is_cast_by_the_table(play):
    learnt = '<sonderfertigkeit name="Liturgie: Blendstrahl aus Alveran"/></sf>'
    play("/char import", file=upload(HERO.replace("</sf>", learnt)))
    play("/char set kap:24 talent.Liturgiekenntnis:8/MU/IN/CH")
    assert "Blendstrahl" in play("/char show seite:liturgien").text
    said = play("/dsa zauber Blendstrahl tabelle wurf:2,3,4")
    assert (said["kap"], said["rounds"], said["effect"]["at"], said["effect"]["ini"]) == (
        19,
        8,
        -2,
        -4,
    )


def test_players_do_not_see_an_opponents_figures(play, mage):
    mage()
    play(f"/fight add Druide {MAGE} ini:20", "/fight hit Ork 30")
    play("/dsa zauberbuch Funke heilung:zfw+7 asp:11 wirkung:pa+zfp runden:zfw*7 als:Druide")
    said = play("/dsa zauber Funke Ork als:Druide wurf:3,3,3")
    assert "17" in said.text and "70 KR" in said.text
    assert not [each for each in ("10", "11", "17", "70") if each in said.public]


def test_a_shipped_description_can_be_typed_back(play):
    play(f"/char new dsa Magus {MAGE} zauber.Blitz:9/KL/IN/GE")
    page = play("/dsa zauberbuch Blitz")
    filled = [each.value for each in play(page.button("Ändern")).form.fields]
    assert play(replace(page.button("Ändern"), answers=filled))["figures"] == page["figures"]


def test_a_time_that_depends_on_the_points_has_its_check_first(play, mage, status):
    mage("dauer:10-zfp* sp:zfp* asp:4")
    failed = play("/dsa zauber Funke Ork wurf:19,19,18", by="pia")
    assert (failed["outcome"], failed["asp"]) == ("failure", 28)
    begun = play("/undo", "/dsa zauber Funke Ork wurf:3,3,17", by="pia")
    assert begun["points"] == 6 and "noch 2 Aktionen" in begun.text and status("Ork", "le") == 60
    play("/fight next", "/fight next")
    play.refused("/odds dsa zauber vollenden", by="pia")
    landed = play("/dsa zauber vollenden", by="pia")
    assert "3W20" not in landed.text and (status("Ork", "le"), landed["asp"]) == (54, 26)


def test_a_time_depends_on_dice_and_strength(play, mage):
    mage("dauer:1w6+stärke stärke:2")
    assert "noch 5 Aktionen" in play("/dsa zauber Funke wurf:5", by="pia").text


def test_konzentrationsstaerke_eases_the_check_against_a_disturbance(play, mage):
    mage("dauer:6", sheet=f"{WILL} sf:Konzentrationsstärke")
    play("/dsa zauber Funke als:Magus", "/fight hit Magus 3")
    assert play("/dsa zauber konzentration", by="pia")["effective"] == 8 - 3 + 7


@pytest.mark.parametrize(
    ("change", "deed"),
    [
        ("/fight set Held mr:4", "Blitz dich find"),
        ("/fight set Held mr:13", "Ignifaxius (Stärke 4)"),
        ("/fight effect Held Blitz dich find", "Ignifaxius (Stärke 4)"),
        ("/fight set Hexer asp:3", "Dolch"),
        ("/dsa dk h als:Hexer ziel:Held", "Dolch"),
    ],
)
def test_an_automated_opponent_casts_what_it_can_pay_for(play, change, deed):
    play("/fight start dsa", "/fight join Held le:90 pa:9 mr:4 ini:1", "/fight auto an")
    block = "KL 13 IN 13 FF 13 GE 13 KO 13 LeP 30 AsP 15 Dolch: INI 12+1W6 AT 12 PA 9 TP 1W6 DK H"
    play(f"/fight add Hexer {block} Zauber: Ignifaxius 9, Blitz dich find 12", change)
    assert deed in play("/fight next", "/fight continue").text


def test_a_failed_liturgy_costs_a_fifth_and_at_least_one(play):
    play(f"/char new dsa Magus {MAGE}")
    for grade, cost in ((3, 3), (0, 1)):
        play(f"/dsa zauberbuch Wundsegen grad:{grade}")
        assert play("/dsa zauber Wundsegen wurf:19,19,18")["cost"] == cost


def test_with_no_fight_a_companion_is_named_plainly_and_a_ward_goes_to_the_caster(play):
    play("/char new dsa Mara le:10/30", by="lea")
    play(f"/char new dsa Magus {MAGE} zauber.Balsam:9 zauber.Armatrutz:9", by="pia")
    said = play("/dsa zauber Balsam Mara stärke:6 wurf:3,3,3", by="pia")
    assert "Heilung: 6\n" in said.text and play("/char show", by="lea")["le"] == 16
    play("/dsa zauber Armatrutz stärke:2 wurf:3,3,3", by="pia")
    assert "Armatrutz" in play("/party show").text
    play("/fight effect Magus Armatrutz weg", "/fight start dsa")
    said = play("/fight join", "/dsa zauber Armatrutz stärke:2 wurf:3,3,3", by="pia")
    assert "Magus: Armatrutz" in said.text


@pytest.mark.parametrize("line", ["/zauber Funke ziel:Alrik", "/dsa taktik punkte:2 ziel:Alrik"])
def test_the_next_attack_is_not_for_the_ally_who_was_helped(play, mage, line):
    mage("heilung:2")
    play("/fight add Alrik le:9/30 seite:helden ini:1")
    assert "Magus → Ork" in play("/at Ork wurf:19", line, "/at wurf:19", by="pia").text
