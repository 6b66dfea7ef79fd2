"""Every roll with raw numbers. Each row is the clause, a command, and what the rules give."""

from collections import Counter

import pytest

ROLLS = [
    ("DSA-05", "/aw 12 gezielt dk:n wurf:8", {"effective": 8, "outcome": "dodged"}),
    ("DSA-04", "/aw 12 dk:h wurf:8", {"effective": 8, "outcome": "dodged"}),
    ("DSA-02", "/aw 12 gegner:3 wurf:9", {"effective": 8, "outcome": "failed"}),
    ("DSA-02", "/at 12 überzahl wurf:12", {"effective": 12}),
    ("DSA-06", "/at 14 dk:s konfusion:2h,1n wurf:6", {"effective": 6, "outcome": "hit"}),
    ("DSA-06", "/pa 14 dk:s konfusion:2n wurf:6", {"effective": 10}),
    ("DSA-06", "/fk 18 konfusion:2s wurf:6", {"effective": 14}),
    ("DSA-07", "/at 14 dk:h konfusion:2 wurf:14,1", {"outcome": "stray", "feint": 0}),
    ("DSA-08", "/tp 1w6+4 kritisch wucht:3 wurf:3,1", {"tp": 17}),
    ("DSA-09", "/tp 1w+4 glücklich wurf:3,4,1", {"tp": 11}),
    ("DSA-10", "/at 14 wurf:2", {"quality": "good", "halved": True}),
    ("DSA-11", "/at 17 finte:2 wurf:5", {"effective": 15, "feint": 7}),
    ("DSA-13", "/dsa passierschlag 14 gs:8 wurf:9", {"effective": 8, "outcome": "miss"}),
    ("DSA-12", "/dsa passierschlag 14 kampfgespür waffe:Säbel wurf:9", {"effective": 5}),
    ("DSA-16", "/fk 15 waffe:Dolch wurf:9,3,4", {"tests": 1}),
    ("DSA-17", "/fk 18 ansage:7 zone:kopf wurf:9", {"effective": 1, "bonus": 2}),
    ("DSA-17", "/fk 18 ansage:7 zone:kopf meisterschütze wurf:9", {"effective": 6, "bonus": 3}),
    ("DSA-18", "/dsa bf 0 kritisch wucht:10 tp:24 wurf:3,4,3,4,3,4", {"tests": 3, "bf": 3}),
    ("DSA-19", "/dsa bf 0 anzahl:3 unzerstörbar gegen:0 gegen-unzerstörbar", {"tests": 2}),
    ("DSA-19", "/dsa bf 9 unzerstörbar gegen:2 wurf:1,1", {"outcome": "theirs_broken", "bf": 9}),
    ("DSA-21", "/pa 15 schild dk-wechsel dk:n wdk:s wurf:9", {"effective": 9}),
    ("DSA-23", "/pa 17 gegen:zauber nah tp:25 wurf:7", {"effective": 7, "tests": 3}),
    ("DSA-29", "/dsa aufstehen 14 be:2 wurf:12", {"effective": 12, "outcome": "success"}),
    ("DSA-29", "/dsa aufstehen 14 be:2 ganz wurf:5", {"effective": 4, "outcome": "failure"}),
    ("DSA-30", "/dsa aufheben 13 be:3 wurf:10", {"effective": 10, "outcome": "success"}),
    ("DSA-33", "/at 14 beengt waffe:Hellebarde wurf:9", {"effective": 8}),
    ("DSA-33", "/pa 12 beengt waffe:Kampfstab wurf:9", {"effective": 10}),
    ("DSA-34", "/tp 3 kritisch ko:13 wurf:1", {"sp": 6, "wounds": 0}),
    ("DSA-35", "/at 22 wurf:20,20,3,4", {"outcome": "fumble", "fumble": "stumble"}),
    ("DSA-36", "/at 14 wurf:1,1", {"quality": "critical"}),
    ("DSA-36", "/probe 9/9/9 7 +12 wurf:1,1,20", {"outcome": "success", "points": 7}),
    ("DSA-37", "/pa 15 finte:4 halb wurf:6", {"effective": 6, "outcome": "parried"}),
    ("DSA-38", "/fk 18 +7 wurf:20,12,3,4", {"outcome": "fumble", "fumble": "misfire"}),
    ("DSA-39", "/dsa ini mu:14 in:13 ge:14 kampfreflexe kampfgespür wurf:1", {"ini": 18}),
    ("DSA-40", "/dsa ini 15 axxeleratus klingentänzer be:3 wm:-1 wurf:4,2", {"ini": 32}),
    ("DSA-22", "/dsa ini 15 be:2 schild:Thorwaler wurf:4", {"ini": 14}),
    ("DSA-28", "/dsa ini mu:14 in:13 ge:14 kampfreflexe be:4 wurf:1", {"ini": 11 - 4 + 1}),
    ("DSA-59", "/dsa licht 14 finsternis:5", {"darkness": 16}),
    ("DSA-60", "/dsa licht 2 nebel:4", {"darkness": 6}),
    ("DSA-61", "/dsa licht 12 licht:6,8", {"darkness": 4}),
    ("DSA-62", "/dsa licht 16 nachtsicht", {"darkness": 4}),
    ("DSA-62", "/pa 14 dunkel:10 nachtsicht kniend wurf:9", {"effective": 11}),
    ("DSA-62", "/probe 9/9/9 7 dunkel:2 nachtblind wurf:9,9,9", {"points": 3}),
    ("DSA-63", "/dsa licht 5", {"at": 2, "pa": 3, "fk": 5}),
    ("DSA-64", "/dsa licht 16 finsternis:3 licht:20", {"darkness": 3}),
    ("DSA-65", "/dsa licht 4 licht:kerze", {"darkness": 0}),
    ("DSA-66", "/dsa licht 10 licht:laterne", {"darkness": 5}),
    ("DSA-67", "/dsa licht 16 flimflam:5 kegel", {"darkness": 6}),
    (None, "/at 14 hammerschlag wucht:2 wurf:9", {"effective": 4}),
    (None, "/at 14 stich rs:3 wurf:9", {"effective": 8}),
    (None, "/at 14 befreiungsschlag gegner:3 wurf:9", {"effective": 2}),
    (None, "/at 15 klingensturm wurf:9,9", {"effective": 10}),
    (None, "/at 14 weiter schritte:2 wurf:9", {"effective": 6}),
    (None, "/at 14 haltung:liegend gegnerhaltung:kniend wasser:hüfte wurf:9", {"effective": 10}),
    (None, "/pa 14 dk:s wdk:n meisterparade:3 wurf:9", {"effective": 11}),
    (None, "/fk 18 waffe:Kurzbogen entfernung:25 größe:klein zielen:4 wurf:9", {"effective": 12}),
    (None, "/fk 5 +6 wurf:1,1", {"outcome": "miss"}),
    (None, "/tp 2w6+8 rs:1 ko:13 zone:bein wurf:3,4", {"sp": 14, "wounds": 2}),
    (None, "/probe 12/13/14 3 +5 wurf:10,11,12", {"outcome": "success", "points": 1}),
    (None, "/probe 12/13/14 taw:-1 wurf:12,1,2", {"outcome": "failure"}),
    (None, "/probe 18/18/18 7 tollpatsch wurf:19,19,2", {"outcome": "fumble"}),
    (None, "/probe 13 -9 wurf:20,14", {"outcome": "fumble"}),
    (None, "/dsa zauber 12/12/12 9 mr:4 asp:7 wurf:18,2,2", {"outcome": "failure", "cost": 4}),
]


@pytest.mark.parametrize(("rule", "command", "facts"), ROLLS)
def test_a_raw_roll_in_both_languages(play, rule, command, facts):
    for play.language in ("de", "en"):
        said = play(command)
        assert {name: said[name] for name in facts} == facts
        assert rule is None or rule in said.rules


#: A change of the rules, a command, a fact, and its value after the change.
CHANGES = [
    ("rule DSA-02 off", "/at 12 überzahl wurf:9", "effective", 13),
    ("rule DSA-06 off", "/at 14 dk:h konfusion:2 wurf:9,1", "effective", 14),
    ("rule DSA-07 off", "/at 14 dk:h konfusion:2 wurf:9,1", "outcome", "miss"),
    ("rule DSA-09 off", "/tp 1w6+4 glücklich wurf:3,4,1", "tp", 7),
    ("rule DSA-10 off", "/at 14 wurf:2", "halved", False),
    ("rule DSA-11 off", "/at 14 wurf:4", "feint", 0),
    ("rule DSA-13 off", "/dsa passierschlag 14 gs:8 wurf:9", "effective", 10),
    ("rule DSA-16 off", "/fk 15 waffe:Dolch wurf:9,3,4", "tests", None),
    ("rule DSA-17 off", "/fk 18 ansage:7 wurf:9", "bonus", 4),
    ("rule DSA-18 off", "/dsa bf 0 kritisch wucht:10 tp:24", "tests", 1),
    (
        "rule DSA-19 off",
        "/dsa bf 9 anzahl:2 unzerstörbar gegen-unzerstörbar wurf:1,1",
        "broken",
        False,
    ),
    ("rule DSA-21 off", "/pa 15 schild dk-wechsel dk:n wdk:s wurf:9", "effective", 15),
    ("rule DSA-22 off", "/dsa ini 15 be:2 schild:Thorwaler wurf:4", "ini", 16),
    ("rule DSA-29 off", "/dsa aufstehen 14 be:2 ganz wurf:5", "effective", 12),
    ("rule DSA-30 off", "/dsa aufheben 13 be:3 wurf:10", "effective", 13),
    ("rule DSA-33 off", "/at 14 beengt waffe:Hellebarde wurf:9", "effective", 12),
    ("rule DSA-34 off", "/tp 3 kritisch ko:13 wurf:1", "wounds", 1),
    ("rule DSA-37 off", "/pa 15 finte:4 halb wurf:6", "effective", 4),
    ("rule DSA-38 off", "/fk 18 +7 wurf:20,12,3,4", "outcome", "miss"),
    ("rule DSA-62 off", "/dsa licht 16 nachtsicht", "darkness", 16),
    ("rule DSA-63 off", "/at 14 dunkel:9 wurf:9", "effective", 11),
    ("rule DSA-66 off", "/dsa licht 10 licht:kerze", "darkness", 7),
    ("set dsa.halving down", "/pa 15 finte:4 halb wurf:6", "effective", 5),
    ("set dsa.critical all", "/tp 1w6+4 kritisch wucht:3 wurf:3,1", "tp", 20),
    ("set dsa.outnumbered off", "/pa 12 gegner:4 wurf:9", "effective", 12),
    ("set dsa.crowd-missiles house", "/fk 18 konfusion:2s wurf:6", "effective", 16),
    ("set dsa.speed-rounding down", "/dsa passierschlag 14 gs:8 wurf:9", "effective", 9),
    ("set dsa.spell-tests down", "/pa 17 gegen:zauber tp:25 wurf:7", "tests", 2),
    ("set dsa.fog maximum", "/dsa licht 2 nebel:4", "darkness", 4),
    ("set dsa.hit-zones off", "/tp 1w6 wurf:3,19", "zone", "body"),
    ("set dsa.failed-spell full", "/dsa zauber 9/9/9 1 asp:7 wurf:18,2,2", "cost", 7),
]


@pytest.mark.parametrize(("change", "command", "fact", "after"), CHANGES)
def test_a_switch_or_setting_changes_a_result(play, change, command, fact, after):
    assert play(command).facts.get(fact) != after
    assert play(f"/gm {change}", command).facts.get(fact) == after


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("/at", "AT-Wert"),
        ("/at 14 dk:h wdk:s", "zu nah"),
        ("/at 14 wucht:15", "zu hoch"),
        ("/at 14 klingensturm finte:2", "kombinieren"),
        ("/at 14 finte:2 waffe:Morgenstern", "Kettenwaffen"),
        ("/at 14 schritte:2", "anderen Manöver"),
        ("/at 14 konfusion:2,3", "2h,1n"),
        ("/aw 12 gegner:4", "vier"),
        ("/fk 18 waffe:Kurzbogen entfernung:61", "60"),
        ("/probe 12/13 7", "drei"),
        ("/probe klettern", "fehlen"),
        ("/char new dsa A waffe:Schwrt", "Schwert"),
        ("/char new dsa A sf:Wuchtschalg", "wuchtschlag"),
    ],
)
def test_the_impossible_is_refused_with_its_cause(play, command, cause):
    assert cause in play.refused(command)


@pytest.mark.parametrize("command", ["/at 14 konfusion:1", "/at 14 wdk:n", "/at 14 beengt"])
def test_an_option_that_changes_nothing_says_so(play, command):
    said = play(f"{command} wurf:9")
    assert said["effective"] == 14
    assert "zählt erst" in said.text or "Kein Getümmel" in said.text


def test_tailored_armour_is_explained_and_typed(play):
    assert "Maßarbeit" in play("/help DSA-27").text
    sheet = play("/char new dsa A rüstung:Garether", "/char set be:2 zonenrs.kopf:4")
    assert (sheet["be"], sheet["rs"]) == (2, 5)  # (94 + 2 × 4) / 20


@pytest.mark.parametrize(("switch", "stray"), [("on", 0.3), ("off", 0)])
def test_odds_agree_with_many_real_rolls(play, switch, stray):
    play(f"/gm rule DSA-07 {switch}")
    odds = play("/odds at 14 dk:h konfusion:2")["p"]
    assert (odds["hit"], odds.get("stray", 0)) == pytest.approx((0.4, stray))
    seen = Counter(play("/at 14 dk:h konfusion:2")["outcome"] for _ in range(300))
    assert all(abs(seen[outcome] / 300 - p) < 0.09 for outcome, p in odds.items())


@pytest.mark.parametrize(
    ("command", "outcome", "p"),
    [
        ("pa 15 finte:4 halb", "parried", 6 / 20),
        ("aw 12 dk:n", "dodged", 10 / 20),
        ("fk 18 +7", "fumble", 9 / 400),
        ("tp 1w6+4 kritisch", "10", 1 / 6),
        ("probe 13 +2", "success", 11 / 20),
        ("dsa bf 3", "broken", 3 / 36),
        ("dsa ini 11", "12", 1 / 6),
        ("dsa passierschlag 14", "hit", 10 / 20),
        ("dsa aufstehen 14 be:2", "success", 12 / 20),
        ("dsa aufheben 13 be:3", "success", 10 / 20),
        ("dsa hinwerfen 13", "success", 13 / 20),
        ("dsa orientieren 13", "success", 13 / 20),
        ("dsa zauber 20/20/20 5", "fumble", 58 / 8000),
    ],
)
def test_each_roll_has_its_odds(play, command, outcome, p):
    assert play(f"/odds {command}")["p"][outcome] == pytest.approx(p)
