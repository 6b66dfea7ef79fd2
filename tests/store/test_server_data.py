"""`/gm export`, `/gm import` and `/gm purge`."""

import json
import lzma
import time
from contextlib import closing

import pytest
from msgspec.structs import replace

from bot.engine import Press
from bot.framework import document_kinds
from bot.store import archive
from tests.playtest import Playtest


@pytest.fixture
def played(play):
    play("/char new generic Alrik hp:30", "/macro set hieb 1d6+4", by="pia")
    play("/gm dice aus", "/fight start generic", "/fight add Xorlosch hp:20 ini:5")
    play("/fight join ini:9", by="pia")
    play("/fight next", "/fight hit Xorlosch 7", "/fight save Hinterhalt")
    return play


def export(play, **where):
    (file,) = play("/gm export", **where).files
    return file.name, file.data


def bring(play, file, **where):
    return play(play("/gm import", file=file, **where).button("ersetzen"), **where)


def edited(file, change):
    lines = [json.loads(line) for line in lzma.decompress(file[1]).splitlines()]
    change(lines)
    return file[0], lzma.compress("\n".join(map(json.dumps, lines)).encode(), preset=0)


def first(lines, kind):
    return next(line for line in lines if kind in (line.get("kind"), line.get("type")))


def hit_points(play, **where):
    return play("/fight status Xorlosch", **where)["hp"]


def test_an_import_brings_back_documents_and_log(played):
    story, file = played("/fight log").files[0].data, export(played)
    others = [row for row in played.documents() if row[1] != "fight"]
    played("/fight hit Xorlosch 5", "/macro set neu 1d4", "/gm dice an")
    bring(played, file)
    assert hit_points(played) == 13
    assert [row for row in played.documents() if row[1] != "fight"] == others
    assert played("/fight log").files[0].data.startswith(story)


def test_a_server_moves_to_another_database_server_and_channel(played, tmp_path):
    there = {"server": "new", "channel": "keller"}
    with closing(Playtest(tmp_path / "other.db")) as other:
        bring(other, export(played), **there)
        assert hit_points(other, **there) == 13
        assert other("/char show", by="pia", **there)["hp"] == 30
        assert other("/roll hieb*0+4", by="pia", **there)["total"] == 4
        assert other.refused("/roll 1d6 wurf:6", by="pia", **there)
        assert b"Xorlosch" in other("/fight log", **there).files[0].data


def test_a_copy_on_another_server_leaves_the_original_alone(played):
    bring(played, export(played), server="copy")
    played("/fight hit Xorlosch 3", "/gm purge", "/gm purge confirm", server="copy")
    assert hit_points(played) == 13
    played("/undo")


def test_an_import_ends_old_buttons_undo_steps_and_fixes(played):
    again = played("/roll 1d6").button("")
    next_turn = Press(played.tracker().message.buttons[0].token)
    said = bring(played, export(played))
    assert said.fight_changed
    assert "nicht mehr" in played.refused(again)
    assert "nicht mehr" in played.refused(next_turn)
    assert "nichts zurückzunehmen" in played.refused("/undo")
    assert "keinen Befehl" in played.refused("/fix +1")
    played(Press(played.tracker().message.buttons[0].token))


def test_a_button_from_the_old_database_never_meets_a_new_entry(played, tmp_path):
    file, old = export(played), [played("/roll 1d6").button("") for _ in range(5)]
    with closing(Playtest(tmp_path / "other.db")) as other:
        bring(other, file)
        other(*["/roll 1d6"] * 10)
        assert all("nicht mehr" in other.refused(button) for button in old)


def test_the_gm_role_is_not_taken_from_another_server(played):
    played("/gm role meister")
    played("/gm role leitung", server="new")
    bring(played, export(played), server="new")
    assert "leitung" in played("/gm role", server="new").text


def test_documents_of_an_older_version_are_upgraded(played, monkeypatch):
    def age(lines):
        body = first(lines, "macro")["body"]
        body["formula"] = body.pop("dice")

    file = edited(export(played), age)
    upgrade = [lambda old: {"name": old["name"], "dice": old["formula"]}]
    monkeypatch.setitem(vars(document_kinds.MACRO), "upgrades", upgrade)
    bring(played, file)
    assert played("/macro list", by="pia")["macros"] == {"hieb": "1d6+4"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_unpacked_file_reads_as_windows_saves_it(played, encoding):
    text = lzma.decompress(export(played)[1]).decode().replace("\n", "\r\n \r")
    bring(played, ("export.jsonl", text.encode(encoding)), server="new")
    assert hit_points(played, server="new") == 13


def twin(lines):
    fighters = first(lines, "fight")["body"]["fighters"]
    fighters.append(fighters[0])


BUTTON = {"label": "Los", "commands": [{"label": "Los", "line": "gm purge"}]}
DAMAGE = [
    (lambda lines: lines[0].update(kampfrunde=2), "neueren"),
    (lambda lines: first(lines, "sheet").update(version=99), "neueren"),
    (lambda lines: lines.pop(), "Ende fehlt"),
    (lambda lines: lines.pop(0), "keine Datei aus"),
    (lambda lines: lines.append(lines[1]), "Endmarke"),
    (lambda lines: lines.insert(1, lines[1]), "doppelt"),
    (lambda lines: first(lines, "sheet").update(kind="spell"), "spell"),
    (lambda lines: first(lines, "sheet")["body"].update(colour=1), "colour"),
    (lambda lines: first(lines, "fight")["body"].update(game="chess"), "chess"),
    (lambda lines: first(lines, "settings")["body"]["values"].update(language="fr"), "language"),
    (lambda lines: first(lines, "entry").update(at=1e18), "kein Export"),
    (lambda lines: first(lines, "entry")["body"].update(controls=[BUTTON]), "kein Export"),
    (twin, "widerspricht"),
]


def test_a_bad_file_is_refused_with_its_cause_and_nothing_waits(played):
    name, data = good = export(played)
    files = [(edited(good, change), cause) for change, cause in DAMAGE]
    files += [
        ((name, data[:-40]), "Ende fehlt"),
        ((name, data[:90] + bytes([data[90] ^ 255]) + data[91:]), "beschädigt"),
        ((name, b""), "keine Datei aus"),
        ((name, lzma.compress(b" " * 9 * 2**20, preset=0)), "zu groß"),
        ((name, bytes(11 * 2**20)), "zu groß"),
    ]
    for file, cause in files:
        assert cause in played.refused("/gm import", file=file)
    assert "nicht (mehr) offen" in played.refused("/gm import confirm")


def test_too_long_a_log_loses_its_oldest_part_and_says_so(played, monkeypatch):
    played(*(f"/roll 20d100 # Wurf {n}" for n in range(60)))
    monkeypatch.setattr(archive, "LARGEST_ARCHIVE", len(export(played)[1]) * 3 // 4)
    said = played("/gm export")
    data = said.files[0].data
    assert len(data) <= archive.LARGEST_ARCHIVE and said["left_out"] and "älteste" in said.text
    assert b"Wurf 59" in lzma.decompress(data) and b"Wurf 0" not in lzma.decompress(data)
    bring(played, ("x", data))
    assert hit_points(played) == 13


@pytest.mark.parametrize("command", ["/gm export", "/gm import confirm", "/gm purge"])
def test_running_a_fight_gives_no_right_to_the_servers_data(play, command):
    play("/fight start generic", by="pia")
    assert "SL-Rolle" in play.refused(command, by="pia")


def test_only_a_fresh_answer_of_the_one_who_was_asked_counts(played):
    assert played.refused("/gm purge confirm")
    older, newer = played("/gm purge"), played("/gm purge")
    assert "nicht (mehr) offen" in played.refused(older.button("löschen"))
    assert played.refused("/gm import confirm")
    assert played.refused(newer.button("löschen"), by="pia")
    assert "selben Kanal" in played.refused("/gm purge confirm", channel="other")
    request = played.request("/gm purge confirm")
    other_gm = replace(request, speaker=replace(request.speaker, id="second"))
    assert not played.run(played.engine.handle(other_gm)).ok
    assert played(newer.button("Abbrechen"))["outcome"] == "cancelled"
    assert played.refused(newer.button("löschen"))
    late = played("/gm purge")
    played.engine._clock = lambda: time.time() + 601
    assert played.refused(late.button("löschen"))
    assert hit_points(played) == 13


def test_a_question_outlives_a_restart_and_is_answered_once(played):
    asked = played("/gm import", file=export(played))
    played.restart()
    played("/gm import bestätigen", "/fight hit Xorlosch 1")
    assert played.refused(asked.button("ersetzen"))
    assert hit_points(played) == 12


def test_a_purge_leaves_no_row_and_no_byte(played):
    played("/macro set bleibt 1d6", server="neighbour")
    played.run(played.engine.set_note("table", "tracker", "Xorlosch"))
    played("/gm import", file=export(played))
    said = played(played("/gm purge").button("löschen"))
    assert said.fight_changed and not said.buttons and played.tracker() is None
    for (name,) in played.query("SELECT name FROM sqlite_master WHERE type = 'table'"):
        assert not [row for row in played.query(f"SELECT * FROM {name}") if "table" in row]
    on_disk = b"".join(file.read_bytes() for file in played.path.parent.glob("table.db*"))
    assert b"bleibt" in on_disk
    assert not any(word in on_disk for word in (b"Xorlosch", b"Alrik", b"hieb", archive.XZ_MAGIC))
