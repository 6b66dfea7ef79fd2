"""Stat blocks in `/fight add`, `/char new` and `/char import`. All of them are invented."""

import pytest
from msgspec.structs import replace

from bot.combat.rules import ChannelRules
from bot.rulesets.dsa.game import GAME

BANDIT = """Räuber vom Eulenpass
Säbel: INI 10+1W6 AT 13 PA 11 TP 1W6+3 DK N
Kurzbogen: INI 10+1W6 FK 15 TP 1W6+5* (4/12/20/30/-)
LeP 31 AuP 30 WS 7 RS 2 MR 3 GS 7
Sonderfertigkeiten: Wuchtschlag,
Finte, Ausweichen I (9)"""
BEAST = """Farnschleicher
Verbreitung: feuchte Wälder
INI 9+2W6 PA 6 LeP 27 RS 2 KO 13
Biss: DK H AT 11 TP 1W6+4
Prankenhieb: DK HN AT 9 TP 1W6+2
GS 9/4 AuP 45 MR 2/7 GW 8
Besondere Kampfregeln: Verbeißen / Niederwerfen
Ein Jungtier hat nur LeP 12 und AT 8."""
GUARD = """Wache (unerfahren / erfahren / Veteran)
INI 8/10/12+W6 AT 11/14/16 PA 9/12/14 TP 1W+3/4/5 DK S
LeP 29/32/35 AuP 28/32/36 KO 12/13/14 RS 3 MR 3/4/5 GS 6"""
CRAWLER = "Kriecher: MU 11, LE 20, AU 25, AT/PA 10/7, TP 1W+1 (Keule), RS 1, MR –2, GS 6"
FIFTH = "Ork\nLeP 30 INI 12+1W6 AW 6 SK 1 ZK 2\nSäbel: AT 12 PA 6 TP 1W6+3 RW mittel"

READINGS = [
    ("Moorsäbel: DK N AT 13 PA 11 TP 1W6+3", "name=Moorsäbel at=13 pa=11 tp=1d6+3 dk=N"),
    ("Biss DK HN AT 12 TP 2W+1", "waffe=Biss at=12 tp=2d6+1 dk=HN"),
    ("Fausthieb AT 11 Ausweichen 7 TP(A) W6 DK H", "aw=7 tpa=True tp=1d6 waffentalent=Raufen"),
    ("Kurzbogen FK 15 TP 1W6+4 (5/15/25/40/-)", "fk=15 fktp=1d6+4 fernwaffe=Kurzbogen"),
    (BANDIT, "waffe=Säbel at=13 pa=11 fk=15 fktp=1d6+5 le=31 au=30 ws=7 aw=9 gs=7 inibasis=10"),
    (CRAWLER, "name=Kriecher waffe=Keule mu=11 le=20 au=25 at=10 pa=7 tp=1d6+1 mr=-2"),
    ("Troll LeP: 50; TP: 2W6 + 4; RS: 3; DK: N/S; AT: 9", "le=50 tp=2d6+4 dk=NS at=9"),
    ("Dachs INI 7+W6 PA 4 Lep 14 Biss: AT 9 TP 1W", "name=Dachs pa=4 le=14 tp=1d6"),
    ("Skelett Rostiges Schwert: INI 8+W6 AT 9 TP 1W+3 LeP 25", "name=Skelett at=9"),
    ("Jäger LE 30, Dolch (AT 11, PA 7, TP 1W+1) Kurzbogen: AT 15 TP 1W+4", "waffe=Dolch fk=15"),
    ("Wolf\nINI 9+1W6 LeP 23\nBiss\nAT 10 TP 1W6+3", "waffe=Biss at=10"),
    ("Magier LeP 25 AsP 30 AT 8 Zauber: Blitz 9, Flim Flam 4", "asp=30 at=8"),
]


def line(block):
    """As Discord's command field leaves it."""
    return " ".join(block.split())


def file(*blocks, between="\n\n", encoding="utf-8"):
    return ("gegner.txt", between.join(blocks).encode(encoding))


def test_each_shape_reads_alike_on_one_line_and_from_a_file(play):
    for block, facts in READINGS:
        expected = dict(each.split("=") for each in facts.split())
        for said in (play(f"/char new dsa {line(block)}"), play("/char import", file=file(block))):
            assert {key: str(said[key]) for key in expected} == expected, block
            assert "Nicht gelesen" not in said.text, block


def test_the_reply_tells_the_gm_alone_what_was_read_and_what_was_not(play):
    said = play("/fight start dsa", f"/fight add {BEAST} wurf:2,3")
    assert (said["name"], said["ini"]) == ("Farnschleicher", 14)
    assert "Prankenhieb: AT 9 · PA 6 · TP 1W6+2 · DK HN" in said.text
    unread = said.text.partition("Nicht gelesen: ")[2].splitlines()[0]
    for part in ("Verbreitung", "GS …/4", "MR …/7", "GW 8", "Verbeißen", "Jungtier"):
        assert part in unread
    assert "Niederwerfen" not in unread and "Nicht im Block" not in said.text
    assert said.private and "Biss" not in said.public + play("/fight log", by="pia").text
    status = play("/fight status Farn")
    assert (status["le"], status["at"], status["gs"], status["mr"]) == (27, 11, 9, 2)
    said = play(f'/fight add Es "raschelt" im Laub. {CRAWLER}')
    assert said["name"] == "Kriecher" and "Nicht im Block: INI-Basis" in said.text


def test_a_remark_or_a_pair_of_attacks_makes_no_further_weapon_or_grade(play):
    said = play("/char new dsa Ork AT 14 PA 12 (mit Schild PA 14) TP 1W6+4 LeP 35")
    assert (said["pa"], said["tp"]) == (12, "1d6+4")
    assert "Nicht gelesen: (mit Schild PA 14)" in said.text
    said = play("/char new dsa Wurm Biss: AT 14 TP 2W6 Klauen / Schwanz: AT 12/10 TP 1W6 LeP 90")
    assert said["at"] == 14 and "Nicht gelesen: AT 12/10" in said.text


def test_printed_values_are_final(play):
    # The table's Orknase has a WM, an INI and a TP/KK of its own.
    block = "Söldner INI 10+1W6 PA 11 LeP 32 BE 3 KK 18 Orknase: DK N AT 13 TP 1W6+5 GS 5"
    assert play("/fight start dsa", f"/fight add {block} wurf:4")["ini"] == 14
    status = play("/fight status Söldner")
    assert (status["at"], status["pa"], status["gs"]) == (13, 11, 5)
    assert "6 TP" in play("/tp als:Söldner wurf:1,10").text


def test_options_may_stand_around_a_block(play):
    play("/fight start dsa", f"/fight add verborgen {line(BANDIT)} le:20 anzahl 2 liegend")
    status = play('/fight status "Räuber vom Eulenpass 2"')
    assert (status["le"], status["maxle"], status["haltung"]) == (20, 31, "prone")
    assert "Räuber" not in play.tracker().message.text
    assert "verborgen" in play.refused(f"/fight add {CRAWLER} verborgn")
    assert play(f"/fight add {CRAWLER} name:Olm INI 14")["ini"] == 14
    assert play("/fix name:Molch")["name"] == "Molch"
    assert "Gelesen" not in play("/fight add Ork at 12 pa 10 le 30 tp 1w6").text


def test_of_several_grades_it_asks_which(play):
    play("/fight start dsa")
    text = f"/fight add {line(GUARD)} {'Sie steht am Tor und wartet. ' * 20}"
    play.refused(text)
    asked = play.send(text)
    assert asked.buttons == ["unerfahren", "erfahren", "Veteran"]
    play(asked.button("Veteran"))
    status = play("/fight status Wache")
    assert [status[key] for key in ("inibasis", "at", "pa", "tp", "le", "rs", "mr")] == [
        *(12, 16, 14, "1d6+5", 35, 3, 5)
    ]
    assert play(f"/char new dsa {line(GUARD)} grad:1")["tp"] == "1d6+3"
    assert "Veteran" in play.refused(f"/fight add {line(GUARD)} grad:Hauptmann")


def test_a_count_may_stand_before_a_block(play):
    play("/fight start dsa", f"/fight add 3 {CRAWLER}")
    assert sorted(play("/fight status")["order"]) == [f"Kriecher {n}" for n in (1, 2, 3)]


def test_what_is_no_block_of_this_game_is_refused_with_the_reason(play):
    prose = "Es war einmal ein Ork, der wohnte tief im Wald und hatte großen Hunger."
    other_game = "Schrat HG 2 INI +1 RK 15 TP 19 (3W8+6) ST 15, GE 12, KO 14, IN 6, WE 11, CH 7"
    play("/fight start dsa")
    for text, reason in [
        (prose, "kein Werteblock"),
        (f'werteblock:"{other_game}"', "Werteblock für Pathfinder"),
        (line(FIFTH), "DSA 5"),
        (f"{line(BANDIT)} {CRAWLER}", "mehrere Werteblöcke"),
        ("INI 9+1W6 AT 12 PA 10 LeP 30", "keinen Namen"),
        (f"{CRAWLER} grad:2", "gibt es keine"),
    ]:
        assert reason in play.refused(f"/fight add {text}")
    assert "keinen Werteblock" in play.refused("/char import", file=file(prose))
    notes = "Werte: MU 14 KL 12 IN 13, at 8 pa 8, LE 28 AU 38 MR 4"
    assert "keinen Werteblock" in play.refused("/char import", file=file(notes))
    assert play("/char import", file=file("ork", "at 12 tp 1w6 lep 30"))["le"] == 30
    assert "DSA 5" in play.refused("/char import", file=file(FIFTH))
    assert "PDF" in play.refused("/char import", file=file("%PDF-1.7", CRAWLER))
    assert "lese ich nicht" in play.refused(f"/char new generic {prose}")
    assert "AT 130" in play("/fight add Riese AT 130 TP 3W6 LeP 90").text.partition("Nicht gel")[2]


@pytest.mark.parametrize(("between", "encoding"), [("\n\n", "utf-16"), ("\r\n", "cp1252")])
def test_a_file_with_many_fills_the_bestiary(play, between, encoding):
    play("/char new dsa Mara le:30")
    many = file(BANDIT, BEAST, FIFTH, GUARD, CRAWLER, CRAWLER, between=between, encoding=encoding)
    said = play("/char import", file=many)
    grades = [f"Wache ({each})" for each in ("unerfahren", "erfahren", "Veteran")]
    names = ["Räuber vom Eulenpass", "Farnschleicher", *grades, "Kriecher", "Kriecher 2"]
    assert said["names"] == names and "Block 3 fehlt" in said.text
    assert play("/char show")["name"] == "Mara"
    assert play('/char show "Wache (erfahren)"')["at"] == 14
    assert "Finte" in play("/char show Räuber").text
    assert play("/char import", file=many).text.count("(ersetzt)") == len(names)  # Changes nothing.
    play("/undo")
    assert play("/char list")["names"] == ["Mara"]


def test_the_bestiary_keeps_suggests_and_adds(play):
    play("/char new dsa Mara le:30", "/fight start dsa")
    form = play("/fight add").button("Werteblock")
    added = play(replace(form, answers=[f"{BANDIT}\n\n{BEAST}", "", "2", ""]))
    assert "4 Kämpfer" in added.text
    assert play(added.button("Bestiarium"))["names"] == ["Räuber vom Eulenpass", "Farnschleicher"]
    assert play("/char show")["name"] == "Mara"
    assert play.suggest("/fight add Far") == ["/fight add Farnschleicher"]
    menu = play("/fight add")
    assert "Farnschleicher" not in menu.public
    assert play(menu.button("Bestiarium", "Farn"))["name"] == "Farnschleicher"
    assert "Mit den Werten von Farnschleicher" in play("/fight add Farnschleichr").buttons
    asked = play.send(replace(form, answers=[GUARD, "", "", "ja"]))
    assert play(play(asked.button("Veteran")).button("Bestiarium"))["names"] == ["Wache"]
    assert play("/char show Wache")["at"] == 16 and "Wache" not in play.tracker().message.text
    form = play("/char new dsa").button("Werteblock")
    assert play(replace(form, answers=[CRAWLER, "Olm"]))["name"] == "Olm"


def test_a_gms_own_notes_are_read_with_their_spells_and_bad_attributes(play):
    block = """Nachtmahr
**LeP:** 27 | **MU** 12 **KO** 12 **KK** 11
Stab: AT: 13 PA: 12 Tp: (1W+1)
Nachteile: Neid 8, Angst vor Feuer 5
Talente: Selbstbeherrschung (TaW 6), Schwimmen -2
Zauber: Blitz dich find - ZfW 11
Fulminictus - ZfW 9"""
    said = play("/char import", file=("mahr.txt", block.encode()))
    assert said["tp"] == "1d6+1" and said["schlecht"] == {"Neid": 8, "Angst vor Feuer": 5}
    assert "Nicht gelesen" not in said.text and "Schwimmen −2" in said.text
    assert play("/probe Selbstbeherrschung")["effective"] == 6
    assert play("/dsa zauberbuch")["described"] == ["Fulminictus", "Blitz dich find"]


SABRE, KNIFE = "AT 12 PA 10 TP 1W6+3", "AT 10 PA 7 TP 1W6+1"
ONE = [("Säbel", 12, 10, "1d6+3")]
BOTH = [*ONE, ("Dolch", 10, 7, "1d6+1")]


def read(text):
    """Each block's opponent, as from a file and as from Discord's command field."""
    reader = GAME.sheet.blocks
    return [
        printed
        for each in (text, line(text))
        for printed in reader.build(ChannelRules(), *reader.blocks_in(each))
    ]


@pytest.mark.parametrize(
    ("notes", "weapons"),
    [
        (f"Säbel\n{SABRE}\nLeP 30", ONE),
        (f"LeP 30\nWaffen:\nSäbel\n{SABRE}\n\nDolch\n{KNIFE}", BOTH),
        (f"LeP 30\nSF: Finte\nSäbel {SABRE}", ONE),
        (f"LeP 30\nSäbel (rostig)\n{SABRE}", [("Säbel (rostig)", 12, 10, "1d6+3")]),
        (f"LeP 30\n1. Säbel {SABRE}\n2. Dolch {KNIFE}", BOTH),
        (f"Waffe: Säbel\n{SABRE}", ONE),
        (f"Waffe: Säbel\nLeP 30\n{SABRE}", ONE),
        (f"LeP 30\n{SABRE}\nWaffe: Grimmzahn", [("Grimmzahn", 12, 10, "1d6+3")]),
        (f"LeP 30\nWaffe 1: Säbel, {SABRE}\nWaffe 2: Dolch, {KNIFE}", BOTH),
        ("AT 12 PA 10\nLeP 30\nWaffe: Säbel (1W6+3)", ONE),
        ("AT 12 PA 10\nSäbel TP 1W6+3\nLeP 30", ONE),
        (f"{SABRE} Säbel\n{KNIFE} Dolch\nLeP 30", BOTH),
        (f"{SABRE} mit dem Säbel, LeP 30", ONE),
        ("AT (Säbel) 12 PA (Säbel) 10 TP 1W6+3 LeP 30", ONE),
        ("LeP 30\nSäbel 12/10 1W6+3\nDolch 10/7 1W6+1", BOTH),
        (
            "LeP 30\n|Waffe|AT|PA|TP|\n|---|---|---|---|\n|Säbel|12|10|1W6+3|\n|Dolch|10|7|1W+1|",
            BOTH,
        ),
        ("MU KL IN\n12 9 10\nWaffe\tAT/PA\tTP\tDK\nSäbel\t12/10\t1W+3\tN\nLeP 30", ONE),
    ],
)
def test_notes_name_their_weapons_in_many_ways(notes, weapons):
    for orc in read(f"Ork\n{notes}"):
        assert (orc.name, list(orc.unread)) == ("Ork", [])
        assert [(each.name, each.at, each.pa, each.tp) for each in orc.stats.weapons] == weapons


@pytest.mark.parametrize("text", ["Beute: Dolch", "Er ist sehr wütend"])
def test_other_text_is_no_weapons_name(text):
    for notes in (f"LeP 30\n{SABRE}\n{text}", f"LeP 30\n{text}\nRS 1 {SABRE}"):
        for orc in read(f"Ork\n{notes}"):
            assert (orc.stats.weapons[0].name, list(orc.unread)) == ("", [text])


def test_a_row_that_does_not_fit_its_table_is_not_guessed_at():
    for orc in read("Ork\nLeP 30 RS 2 INI 9+1W6\nWaffe AT PA TP DK\nSäbel 12 1W6+3 N"):
        assert not orc.stats.weapons and "Säbel 12 1W6+3 N" in " ".join(orc.unread)


@pytest.mark.parametrize(
    "ini",
    [
        *("22 (12+2W6)", "15 [2W6 + 12]", "15 = 12+2W6", "12+2W6 = 15", "12+2W6 (15)"),
        *("12 (+2W6)", "15 (Basis 12)", "15 (12+3)", "15, INI-Basis 12"),
    ],
)
def test_a_rolled_result_gives_way_to_its_formula(ini):
    for orc in read(f"Ork\nINI: {ini}\nLeP 30 AT 12 TP 7 (1W6+3)"):
        assert (orc.stats.ini_base, orc.stats.ini_dice) == (12, 2 if "2W6" in ini else None)
        assert (orc.stats.weapons[0].tp, list(orc.unread)) == ("1d6+3", [])


def test_a_result_with_its_formula_is_rolled_anew_in_a_fight(play):
    added = play("/fight start dsa", f"/fight add Ork INI: 17 (12+1W6) LeP 30 {SABRE} wurf:2")
    assert added["ini"] == 12 + 2


@pytest.mark.parametrize(
    "notes",
    [
        f"Ork\nSäbel\n{SABRE}\nLeP 30\n\nGoblin\nDolch\n{KNIFE}\nLeP 12",
        "Name AT PA TP LeP\nOrk 12 10 1W6+3 30\nGoblin 10 7 1W6+1 12",
    ],
)
def test_several_opponents_in_notes_keep_their_names(play, notes):
    assert play("/char import", file=file(notes))["names"] == ["Ork", "Goblin"]
