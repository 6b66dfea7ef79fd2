from collections import Counter
from math import sqrt

import pytest

RAW = "/tiriel attack 8 abwehr:12 schaden:1w6+2 rs:2"


@pytest.mark.parametrize(
    ("faces", "facts", "rule"),
    [
        ("11", {"outcome": "miss", "total": 19}, None),
        ("12,7,3", {"outcome": "heavy", "lp": 3, "ap": 5}, None),
        ("12,8,3", {"outcome": "light", "lp": 0, "ap": 5}, None),
        ("20,19,3", {"outcome": "critical", "lp": 3, "ap": 5}, "TIR-09"),
        ("20,20,3", {"outcome": "heavy", "lp": 3, "ap": 5}, "TIR-08"),
        ("1 +30", {"outcome": "fumble"}, "TIR-10"),
        ("12,1,3 abwehrbonus:30", {"outcome": "heavy", "defence_fumble": True}, "TIR-10"),
        ("20,5,3 -30", {"outcome": "critical", "total": -2}, "TIR-08"),
        ("10,7,3 +3 -1", {"outcome": "heavy", "total": 20}, "TIR-11"),
        ("10,7,3 rücken", {"outcome": "heavy", "total": 20}, "TIR-02"),
        ("12,7,3 tempo:27 bewegt:6", {"total": 20}, "TIR-04"),
        ("12 tempo:27 bewegt:7", {"total": 18}, "TIR-05"),
        ("12 tempo:26 bewegt:8", {"total": 18}, "TIR-05"),
        ("11 entfernung:30 reichweite:30", {"distance": 30}, None),
    ],
)
def test_an_attack_with_raw_numbers(play, faces, facts, rule):
    said = play(f"{RAW} wurf:{faces}")
    assert {name: said[name] for name in facts} == facts
    assert rule is None or rule in said.rules
    assert "Treffer ab 20" in said.text


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("/tiriel attack", "Angriffswert"),
        (f"{RAW} tempo:26 bewegt:9", "TIR-06"),
        (f"{RAW} bewegt:3", "Geschwindigkeit"),
        (f"{RAW} entfernung:2", "2 m entfernt"),
        (f"{RAW} waffe:Bogen", "Bogen"),
        ("/tiriel defend 12", "gegen:"),
        ("/tiriel defend gegen:20", "Abwehrwert"),
        ("/tiriel dexterity 12", "2 bis 20"),
        ("/tiriel move 3", "kein Kampf"),
    ],
)
def test_refusals_name_their_cause(play, line, cause):
    assert cause in play.refused(line)


@pytest.mark.parametrize(
    ("change", "more", "fact", "before", "after"),
    [
        ("set tiriel.to-hit 15", "wurf:7,2,3", "outcome", "miss", "heavy"),
        ("set tiriel.tie attack", "wurf:12,8,3", "outcome", "light", "heavy"),
        ("set tiriel.light-hit nothing", "wurf:12,9,3", "ap", 5, 0),
        ("set tiriel.armour both", "wurf:12,2,3", "ap", 5, 3),
        ("set tiriel.rear-bonus 4", "behind wurf:5", "total", 15, 17),
        ("rule TIR-02 off", "behind wurf:5", "total", 15, 13),
        ("rule TIR-05 off", "speed:24 moved:7 wurf:5", "total", 11, 13),
        ("rule TIR-08 off", "wurf:20,19,3", "outcome", "critical", "light"),
        ("rule TIR-10 off", "+20 wurf:1,2,3", "outcome", "fumble", "heavy"),
    ],
)
def test_a_setting_or_switch_changes_the_result(play, change, more, fact, before, after):
    assert play(f"{RAW} {more}")[fact] == before
    assert play(f"/gm {change}", f"{RAW} {more}")[fact] == after


@pytest.mark.parametrize(
    ("change", "more", "total"),
    [
        ("set tiriel.haste literal", "speed:24 moved:11", 11),
        ("rule TIR-06 off", "speed:24 moved:20", 11),
        ("rule TIR-01 off", "distance:5", 13),
    ],
)
def test_a_setting_or_switch_lifts_a_refusal(play, change, more, total):
    play.refused(f"{RAW} {more}")
    assert play(f"/gm {change}", f"{RAW} {more} wurf:5")["total"] == total


def test_a_value_that_the_gm_has_set_is_no_longer_called_assumed(play):
    assert "Angenommen" not in play("/gm set tiriel.to-hit 20", f"{RAW} wurf:5").text


def test_without_a_defence_the_hit_stays_open_until_a_fix(play):
    assert play("/tiriel attack +8 schaden:1w6 wurf:15,4")["outcome"] == "hit"
    said = play("/fix abwehr:12 wurf:15,2,4")
    assert (said["total"], said["outcome"], said["lp"]) == (23, "heavy", 4)


def test_a_defence_of_its_own_costs_the_defender(duel):
    assert duel("/tiriel defend gegen:23 schaden:5 wurf:11", by="pia")["outcome"] == "light"
    assert duel("/tiriel defend kritisch schaden:2 wurf:19", by="pia")["outcome"] == "critical"
    status = duel("/fight status Ayla")
    assert (status["lp"], status["ap"]) == (12, 13)


def test_sheet_values_effects_and_typed_values(duel):
    duel("/fight effect Ayla Anhöhe angriff:2", "/fight effect Ork Schlamm abwehr:-3")
    said = duel("/tiriel attack als:Ayla ziel:Ork +1 wurf:9,11,3")
    assert (said["total"], said["defence"], said["lp"], said["ap"]) == (20, 19, 4, 5)
    assert "TIR-11" in said.rules
    said = duel("/tiriel attack 10 als:Ayla ziel:Ork abwehr:5 rs:0 schaden:2 wurf:9,11")
    assert (said["total"], said["defence"], said["lp"]) == (21, 13, 2)


def test_players_learn_no_number_of_an_opponent(duel):
    said = duel("/tiriel attack ziel:Ork wurf:15,2,4", by="pia")
    assert not {"defence", "lp", "ap"} & set(said.facts)
    assert all(secret not in said.text for secret in ("11", "13", "RS", "LP,", "/12"))
    public = duel("/tiriel attack als:Ork ziel:Ayla wurf:16,2,4").public
    assert all(secret not in public for secret in ("+ 7", "23", "1W6"))
    duel.refused("/odds tiriel attack ziel:Ork", by="pia")


def test_the_gm_rules_on_a_critical_hit_by_button(duel):
    said = duel("/tiriel attack ziel:Ork wurf:20,19,1", by="pia")
    assert "Spielleitung" in duel.refused(said.button("Kampfunfähig"), by="pia")
    assert duel(said.button("Kampfunfähig")).amends
    duel.refused(said.button("Kämpft weiter"))
    assert duel("/fight status Ork")["disabled"] is True
    assert "kampfunfähig" in duel.refused("/tiriel attack als:Ork ziel:Ayla")
    assert duel("/tiriel attack ziel:Ork wurf:12,1", by="pia").dice == [(20, 12), (6, 1)]


def test_an_open_critical_hit_is_recalled_and_leaves_with_its_victim(duel):
    duel("/tiriel attack ziel:Ork wurf:20,19,1", by="pia")
    assert "Noch offen" in duel("/fight next").text
    assert duel("/tiriel critical nein")["disabled"] is False
    duel("/undo", "/fight remove Ork")
    assert "kein kritischer Treffer" in duel.refused("/tiriel critical ja")


def test_a_ruling_on_a_critical_hit_changes_nobodys_target(duel):
    duel("/fight add Wolf lp:9 ap:9 attack:8 damage:1w6 ini:99", "/tiriel target Ayla als:Wolf")
    duel("/tiriel critical nein ziel:Ork als:Wolf")
    assert "Wolf → Ayla" in duel("/tiriel attack als:Wolf wurf:2 force").text


def add_table(play, name, *results):
    rows = "".join(f"{n};{result}\n" for n, result in enumerate(results, 1))
    play(f"/gm table {name}", file=("table.csv", f"Wurf;Ergebnis\n{rows}".encode()))


def test_the_gms_critical_table_decides_where_it_marks_rows(duel):
    add_table(duel, "tiriel-kritisch", "Schramme", "! Bein gebrochen")
    said = duel("/tiriel attack ziel:Ork wurf:20,19,1,1", by="pia")
    assert "Schramme" in said.text
    assert said["disabled"] is False
    assert duel("/tiriel attack ziel:Ork wurf:20,19,1,2", by="pia")["disabled"] is True


def test_a_table_without_marks_leaves_the_verdict_to_the_gm(duel):
    add_table(duel, "tiriel-critical", "Arm", "Bein")
    said = duel("/tiriel attack ziel:Ork wurf:20,19,1,2", by="pia")
    assert "Bein" in said.text
    assert "Kampfunfähig" in said.buttons


def test_a_critical_failure_is_rolled_on_the_gms_table(play):
    add_table(play, "tiriel-patzer", "Gestolpert", "Waffe verloren")
    assert "Waffe verloren" in play(f"{RAW} wurf:1,2").text


def test_odds_are_exact(play):
    # 12 to 19 hit with totals of 20 to 27, which a defence of 12 holds on 13 down to 6 faces.
    light = sum(range(6, 14))
    expected = {"fumble": 20, "miss": 200, "light": light, "heavy": 160 - light + 1, "critical": 19}
    odds = play(f"/odds {RAW[1:]}")["p"]
    assert {name: round(odds[name] * 400, 6) for name in expected} == expected
    assert play("/odds tiriel defend 12 gegen:23")["p"]["light"] == pytest.approx(0.5)


@pytest.mark.parametrize("state", ["on", "off"])
def test_odds_agree_with_real_rolls(play, state):
    play(f"/gm rule TIR-08 {state}", f"/gm rule TIR-10 {state}")
    line, rolls = "tiriel attack 14 abwehr:12 speed:24 moved:7", 400
    seen = Counter(play(f"/{line}")["outcome"] for _ in range(rolls))
    odds = play(f"/odds {line}")["p"]
    assert set(seen) <= set(odds)
    for outcome, p in odds.items():
        assert abs(seen[outcome] - p * rolls) <= 3.5 * sqrt(rolls * p * (1 - p))


def test_modifiers_that_cancel_out_are_still_shown(play):
    said = play(f"{RAW} tempo:24 bewegt:7 rücken wurf:5")
    assert "W20 5 + 8 − 2 (7 Felder bewegt) + 2 (aus dem toten Feld) = 13" in said.text


def test_target_and_weapon_need_no_key(duel):
    duel("/fight set Ayla waffe.Bogen:6/1w6/30")
    said = duel("/tiriel attack Bogen Ork entfernung:20m wurf:14,1,3", by="pia")
    assert said["total"] == 20 and "Ayla → Ork" in said.text
    assert "Meintest du hinten" in duel.refused("/tiriel attack Ork hintn", by="pia")
    assert "99" in duel.refused("/tiriel attack 500", by="pia")


def test_a_declared_move_says_that_the_token_stays(mapped):
    assert "bleibt auf E4" in mapped("/tiriel move 3", by="pia").text


def test_a_hidden_attacker_is_someone_and_keeps_its_position_secret(mapped):
    mapped("/map place Ayla e4 nord", "/fight set Ork versteckt")
    hit = mapped("/tiriel attack als:Ork ziel:Ayla wurf:15,2,3")
    assert "aus dem toten Feld" in hit.text
    assert "Jemand → Ayla: Schwerer Treffer" in hit.public
    assert "LP 11/14" in hit.public
    assert not any(word in hit.public for word in ("Ork", "Feld"))


def test_nothing_done_to_a_hidden_fighter_is_public(mapped):
    mapped("/fight set Ork versteckt")
    for line in (
        "/tiriel attack als:Ayla ziel:Ork wurf:20,2,3",
        "/tiriel critical nein",
        "/tiriel target Ork als:Ayla",
        "/tiriel move 2 als:Ork",
    ):
        assert mapped(line).public == ""
