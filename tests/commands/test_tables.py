"""`/gm table` on the games' tables, and on a small one of its own with every kind of column."""

import csv
import io
from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from bot.arguments import Arguments
from bot.combat.rules import Table
from bot.commands.tables.game_tables import read_game_table
from bot.commands.tables.spreadsheet import read_spreadsheet
from bot.commands.wording import say
from bot.engine import Upload
from bot.engine.loader import load_registry
from bot.framework import Plugin, command
from bot.framework.registry import Registry
from bot.wording import Refusal

SHIPPED = load_registry().tables


class Lamp(Struct):
    name: str
    reach: Annotated[int, Meta(ge=-5, le=5000)]
    hours: float
    fuel: Literal["oil", "wax"]
    note: str = ""
    sooty: bool = False


def no_name_twice(rows):
    if len({row.name for row in rows}) < len(rows):
        raise Refusal("Ein Name ist doppelt.")


LAMPS = Table(say, "toy.lamps", Lamp, "lamps.csv", no_name_twice)
CLEAN = "name,reach,hours,fuel,note,sooty\nKerze,2,0.5,wax,11/4,0\nÖllampe,-1,6,oil,,1\n"
vars(LAMPS)["shipped_cells"] = list(csv.DictReader(io.StringIO(CLEAN)))
EDITED = CLEAN.replace("2,0.5", "3,1.5")
GERMAN = EDITED.replace(",", ";").replace("1.5", "1,5").replace("\n", "\r\n")
EXPECTED = [["Kerze", 3, 1.5, "wax", "11/4", False], ["Öllampe", -1, 6.0, "oil", "", True]]


@command("lamps", Arguments)
def lamps(ctx, args):
    ctx.report.lead("Lampen")
    rows = ctx.rules.rows(LAMPS)
    ctx.report.fact(rows=[[getattr(row, name) for name in Lamp.__struct_fields__] for row in rows])


@pytest.fixture
def toy(play):
    play.engine.registry = Registry(
        [*play.engine.registry.plugins, Plugin(commands=[lamps], tables=[LAMPS])]
    )
    return play


@pytest.fixture
def download(toy, monkeypatch):
    monkeypatch.setattr(type(LAMPS), "say", property(lambda self: lambda key: ""), raising=False)
    return lambda: toy("/gm table toy.lamps").files[0].data


def csv_file(content):
    return "lampen.csv", content if isinstance(content, bytes) else content.encode()


@pytest.mark.parametrize("name", SHIPPED)
def test_every_shipped_table_survives_download_and_upload(play, name):
    (file,) = play(f"/gm table {name}").files
    rows = read_game_table(SHIPPED[name], read_spreadsheet({}, Upload(file.name, file.data))).rows
    assert tuple(map(SHIPPED[name].convert, rows)) == SHIPPED[name].shipped
    said = play("/gm table import", file=(file.name, file.data))
    assert said["changed"] is False and "⚠" not in said.text and play.documents() == []


AS_PEOPLE_SAVE_IT = {
    "clean": EDITED,
    "semicolons and decimal commas": GERMAN,
    "windows-1252": GERMAN.encode("cp1252"),
    "byte order mark": GERMAN.encode("utf-8-sig"),
    "utf-16 with tabs": GERMAN.replace(";", "\t").encode("utf-16"),
    "sep line": "sep=;\r\n" + GERMAN,
    "old mac": EDITED.replace("\n", "\r"),
    "title row": "Lampen, Stand 2024;;;;;\r\n;;;;;\r\n" + GERMAN,
    "empty rows and columns": "".join(f";{row};;\n;;;\n\n" for row in GERMAN.split()),
    "upper case": GERMAN.upper(),
    "column order": "\n".join(";".join(row.split(";")[::-1]) for row in GERMAN.split()),
    "spaces and quotes": EDITED.replace(",", " , ").replace("1.5 ", '"1,5"'),
    "formatted numbers": GERMAN.replace("3;1,5", "+3,00;1,50").replace("-1", "−1"),
    "words for truth": GERMAN.replace(";0\r", ";FALSCH\r").replace(";1\r", ";ja\r"),
    "decomposed umlaut": EDITED.replace("Ö", "O\u0308"),
}


@pytest.mark.parametrize("content", AS_PEOPLE_SAVE_IT.values(), ids=AS_PEOPLE_SAVE_IT)
def test_a_file_as_people_save_it_gives_the_same_table(toy, content):
    toy("/gm table toy.lamps", file=csv_file(content))
    assert toy("/lamps")["rows"] == EXPECTED


BAD = {
    "word for a number": (GERMAN.replace("-1", "weit"), "Zeile 3: Spalte reach: „weit“"),
    "out of bounds": (GERMAN.replace("-1", "-6"), "von −5 bis 5000"),
    "fraction for a whole": (GERMAN.replace("-1", "1,5"), "ganze Zahl"),
    "thousands": (GERMAN.replace("-1", "1.000"), "mehrdeutig"),
    "thousands in a fraction": (GERMAN.replace("1,5", "1.500"), "mehrdeutig"),
    "not a number": (GERMAN.replace("1,5", "nan"), "Zeile 2: Spalte hours"),
    "number became a date": (GERMAN.replace("1,5", "01. Mai"), "Datum"),
    "text became a date": (GERMAN.replace("11/4", "11. Apr"), "Zeile 2: Spalte note"),
    "text became a full date": (GERMAN.replace("11/4", "11.04.2025"), "Datum"),
    "text became a formula": (GERMAN.replace("11/4", "#DIV/0!"), "Formel"),
    "unknown choice": (GERMAN.replace("oil", "gas"), "oil, wax"),
    "empty cell": (GERMAN.replace("Kerze", ""), "leer"),
    "mistyped heading": (GERMAN.replace("sooty", "soty"), "Zeile 1: In der Kopfzeile fehlt: sooty"),
    "column twice": (GERMAN.replace("note", "Name"), "doppelt"),
    "one cell too many": (GERMAN.replace(";1\r", ";1;7\r"), "ohne Überschrift"),
    "open quote": (GERMAN.replace("Öl", '"Öl'), "Zeile 3: Ein Anführungszeichen"),
    "the game's own check": (GERMAN.replace("Öllampe", "kerze"), "Name ist doppelt"),
    "no heading": ("a;b\n1;2", "Kopfzeile"),
    "only a heading": (GERMAN.split()[0], "keine einzige Zeile"),
    "empty": ("", "keine einzige Zeile"),
    "workbook": (b"PK\x03\x04abc", "Speichern unter"),
    "long cell": (GERMAN.replace("11/4", "x" * 501), "500 Zeichen"),
    "many rows": (GERMAN + "a;1;1;oil\n" * 1999, "2000 Zeilen"),
    "large": ("x" * 600_000, "512 kB"),
}


@pytest.mark.parametrize(("content", "cause"), BAD.values(), ids=BAD)
def test_a_bad_file_is_refused_with_its_cause_and_the_old_table_stays(toy, content, cause):
    toy("/gm table toy.lamps", file=csv_file(EDITED))
    assert cause in toy.refused("/gm table toy.lamps", file=csv_file(content))
    assert toy("/lamps")["rows"] == EXPECTED


def test_the_download_is_what_german_excel_opens(download):
    assert download().decode() == (
        "\ufeffname;reach;hours;fuel;note;sooty\r\nKerze;2;0,5;wax;'11/4;0\r\nÖllampe;-1;6;oil;;1\r\n"
    )


@pytest.mark.parametrize("text", ["=1+1", "+2/+1", "-1/0", "@alle", "007", "1-3", "WAHR", "1E5"])
def test_text_that_excel_would_change_stays_text_and_comes_back(toy, download, text):
    toy("/gm table toy.lamps", file=csv_file(EDITED.replace("11/4", text)))
    assert f";'{text};" in download().decode()
    assert not toy("/gm table toy.lamps", file=csv_file(download()))["changed"]
    assert toy("/lamps")["rows"][0][4] == text


@pytest.mark.parametrize("text", ["'Mech", 'ein "Zitat"; mehr'])
def test_other_text_comes_back_unchanged(toy, download, text):
    quoted = '"{}"'.format(text.replace('"', '""'))
    toy("/gm table toy.lamps", file=csv_file(EDITED.replace("11/4", quoted)))
    toy("/gm table toy.lamps", file=csv_file(download()))
    assert toy("/lamps")["rows"][0][4] == text


def test_a_column_of_ones_own_is_left_out_with_a_warning(toy):
    content = GERMAN.replace("sooty", "sooty;Preis").replace(";0\r", ";0;teuer\r")
    assert "Preis" in toy("/gm table toy.lamps", file=csv_file(content)).text
    assert toy("/lamps")["rows"] == EXPECTED


def test_reset_undo_and_other_servers(toy):
    toy("/gm table toy.lamps", file=csv_file(EDITED))
    assert "toy.lamps" in toy("/gm table").text
    assert toy("/lamps", server="other")["rows"][0][1] == 2
    assert toy("/gm table standard toy.lamps", "/lamps")["rows"][0][1] == 2
    assert toy("/undo", "/lamps")["rows"] == EXPECTED
    assert toy("/undo", "/lamps")["rows"][0][1] == 2


def test_running_a_fight_is_not_enough_to_change_or_undo_a_table(toy):
    toy("/fight start generic", by="pia")
    toy.refused("/gm table toy.lamps", by="pia", file=csv_file(EDITED))
    toy("/gm table toy.lamps", file=csv_file(EDITED))
    for line in ("/gm table standard toy.lamps", "/gm table toy.lamps", "/undo"):
        toy.refused(line, by="pia")


def test_a_mistyped_name_makes_no_random_table(toy):
    assert "Meintest du toy.lamps" in toy.refused("/gm table toy.lams", file=csv_file(EDITED))
