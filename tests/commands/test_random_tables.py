"""A GM's own random tables, through `/gm table`."""

import lzma

import pytest

WEATHER = "Wurf;Ergebnis\r\n1-3;Sonne, mild\r\n4-5;Böen\r\n6;=Sturm\r\n"
RESULTS = ["Sonne, mild"] * 3 + ["Böen"] * 2 + ["=Sturm"]


def upload(play, content, options=""):
    data = content if isinstance(content, bytes) else content.encode()
    return play.send(f"/gm table neu Wetter {options}", file=("wetter.csv", data))


def results(play, faces):
    return [play(f"/gm table würfeln wetter wurf:{face}")["outcome"] for face in faces]


FORMS = {
    "german": WEATHER.encode("cp1252"),
    "commas": 'roll,result\n1-3,"Sonne, mild"\n4-5,Böen\n6,=Sturm',
    "tabs": WEATHER.replace(";", "\t").encode("utf-16"),
    "no heading": WEATHER.partition("\n")[2],
    "title and gaps": "Wetter im Herbst\n\n" + WEATHER.replace("\n", "\n;\n"),
    "columns swapped": "Ergebnis;W6\nSonne, mild;1 – 3\nBöen;4 bis 5\n=Sturm;6",
    "rows shuffled": "6;=Sturm\n1-3;Sonne, mild\n4-5;Böen",
    "from and to": "bis;von;Text\n3;1;Sonne, mild\n5;4;Böen\n6;6;=Sturm",
    "open ends": "W6;Text\nbis 3;Sonne, mild\n4-5;Böen\n6+;=Sturm",
    "german dates": WEATHER.replace("1-3", "01. Mrz").replace("4-5", "04. Mai"),
    "english dates": WEATHER.replace("1-3", "3-Jan").replace("4-5", "5-Apr"),
}


@pytest.mark.parametrize("content", FORMS.values(), ids=FORMS)
def test_every_form_gives_the_same_table(play, content):
    assert upload(play, content)["dice"] == "1d6"
    assert results(play, range(1, 7)) == RESULTS


@pytest.mark.parametrize(
    ("content", "options", "dice"),
    [
        ("2-6;a\n7-12;b", "", "2d6"),
        ("3-18;a", "", "3d6"),
        ("01-50;a\n51-00;b", "", "1d100"),
        ("01. Okt;a\nNov 20;b", "", "1d20"),
        ("\n".join(f"{tens}1-{tens}6;a" for tens in range(1, 7)), "", "1d6*10+1d6"),
        ("2-10;a\n11-20;b", "mit:1w8+1w12", "1d8+1d12"),
        ("1W6+2;Text\n3-8;a", "", "1d6+2"),
    ],
)
def test_the_dice_are_inferred_or_given_and_survive_a_download(play, content, options, dice):
    assert upload(play, content, options)["dice"] == dice
    before = play.documents()
    upload(play, play("/gm table wetter").files[0].data)
    assert play.documents() == before


@pytest.mark.parametrize(
    ("content", "options", "cause"),
    [
        (WEATHER.replace("4-5", "3-5"), "", "Zeile 3: Die 3 gehört schon zu Zeile 2"),
        (WEATHER.replace("4-5", "5"), "", "Zeile 3: Davor ist eine Lücke: Für die 4"),
        (WEATHER.replace("4-5", "5-4"), "", "rückwärts"),
        (WEATHER.replace("1-3", "1x3"), "", "Zeile 2: „1x3“ ist kein Wurf"),
        (WEATHER.replace("1-3", "01.03.2025"), "", "Zeile 2: „01.03.2025“ ist ein Datum"),
        (WEATHER.replace("1-3", "45717"), "", "Zeile 2"),
        (WEATHER.replace("Böen", ""), "", "Zeile 3: Zum Wurf fehlt"),
        (WEATHER, "mit:1w8", "eine 7 ergeben"),
        (WEATHER, "mit:1w6!", "einfache Würfel"),
        ("3-8;a", "", "mit:"),
        ("1-9999;a", "", "höchstens bis 2000"),
        ("Sonne\nRegen", "", "keine Spalte mit Würfen"),
    ],
)
def test_a_bad_table_is_refused_and_the_old_one_stays(play, content, options, cause):
    upload(play, WEATHER)
    said = upload(play, content, options)
    assert not said.ok and cause in said.text
    assert results(play, [1, 4, 6]) == ["Sonne, mild", "Böen", "=Sturm"]


def test_the_download_keeps_ranges_and_formulas_as_text(play):
    upload(play, WEATHER)
    assert play("/gm table wetter").files[0].data.decode("utf-8-sig").splitlines() == [
        "1d6;Ergebnis",
        "'1-3;Sonne, mild",
        "'4-5;Böen",
        "6;'=Sturm",
    ]


def test_entries_can_be_typed_with_or_without_ranges(play):
    play('/gm table neu Wetter "1-3: Sonne, mild" 4-5:Böen 6:=Sturm')
    assert results(play, range(1, 7)) == RESULTS
    assert play('/gm table neu wetter Sonne "3 Orks" Ziel1:fern')["dice"] == "1d3"
    assert results(play, [2, 3]) == ["3 Orks", "Ziel1:fern"]
    assert "kein Wurf" in play.refused("/gm table neu wetter 1-3:Sonne Regen")


def test_players_roll_in_public_but_neither_read_nor_change_the_table(play):
    upload(play, WEATHER)
    said = play("/gm table würfeln wet wurf:3", by="pia")
    assert said.public.startswith("🎲 Wetter: Sonne, mild")
    assert play("/fix +1", by="pia")["outcome"] == "Böen"
    assert "Sturm" not in play("/gm table würfeln wetter geheim wurf:6", by="pia").public
    listed = play("/gm table", by="pia")
    assert listed["random"] == ["Wetter"] and "Böen" not in listed.text
    assert play(listed.button("Würfeln"), by="pia")["outcome"] in RESULTS
    for line in ("wetter", "löschen wetter", "neu x a b"):
        play.refused(f"/gm table {line}", by="pia")
    play.refused("/odds gm table würfeln wetter", by="pia")


def test_the_odds_of_a_table(play):
    upload(play, WEATHER)
    said = play("/odds gm table würfeln wetter +1")
    assert said.private and said["p"] == pytest.approx(dict.fromkeys(RESULTS, 1 / 3))


def test_deleting_can_be_undone(play):
    upload(play, WEATHER)
    play("/gm table löschen wetter")
    assert "noch keine Zufallstabelle" in play.refused("/gm table würfeln wetter")
    play("/undo")
    assert results(play, [4]) == ["Böen"]


def test_names_are_suggested(play):
    upload(play, WEATHER)
    assert play.suggest("/gm table würfeln we", by="pia") == ["/gm table würfeln Wetter"]


@pytest.mark.parametrize("damage", [(b'"1d6"', b'"1d8"'), (b'"low"', b'"lo"'), (b'"4"', b'"x"')])
def test_a_servers_import_takes_only_sound_tables(play, damage):
    upload(play, WEATHER)
    (file,) = play("/gm export").files
    play("/gm import", file=(file.name, file.data))
    damaged = lzma.decompress(file.data).replace(*damage)
    assert "Wetter" in play.refused("/gm import", file=(file.name, damaged))


def test_further_columns_join_the_result_and_the_reply_says_so(play):
    assert "mehrere Spalten" in upload(play, "1-5;Sonne;warm\n6;Sturm;").text
    assert results(play, [1, 6]) == ["Sonne · warm", "Sturm"]


def test_the_odds_of_a_long_table_sum_up_the_least_likely_rows(play):
    upload(play, "\n".join(f"{n};Ort {n}" for n in range(1, 51)))
    said = play("/odds gm table würfeln wetter")
    assert len(said["p"]) == 50 and "60,0\xa0% 30 weitere" in said.text
