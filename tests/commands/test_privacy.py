"""`/privacy show` and `/privacy delete`."""

import json
import zlib

import pytest

from bot.commands.data import user_file

PIA = {"by": "piapia"}


def everything(play):
    """Every stored value as text, with documents and undo steps unpacked."""
    tables = play.query("SELECT name FROM sqlite_master WHERE type = 'table'")
    rows = [row for (name,) in tables for row in play.query(f"SELECT * FROM {name}")]
    steps = [zlib.decompress(packed) for (packed,) in play.query("SELECT changes FROM steps")]
    return repr((rows, steps, play.query("SELECT unpacked(body) FROM documents"))).lower()


def delete(play, **where):
    return play(play("/privacy delete", **where).button("Überall"), **where)


@pytest.fixture
def evening(play):
    """Pia has left traces of every kind, and her press has brought up Tom's buttons."""
    play("/macro set anderswo 1d6", server="other", **PIA)
    play("/char new generic Mara hp:24", "/char new generic Ersatzheld hp:9", **PIA)
    play("/macro set lieblingshieb 1d6+4", "/roll 1d6 # Tagebuch", **PIA)
    play("/details", "/stats", by="tom")
    play("/fight start generic", "/fight add Ork hp:30 ini:1", "/fight add Wolf hp:5 ini:0")
    play("/char use Mara", "/fight join ini:20", **PIA)
    play("/fight join Torben hp:20 ini:10", by="tom")
    turn = play("/fight control Wolf piapia", "/fight next")
    play("/fight hit Mara 4")
    play("/roll 1d20 # Tagebuch", **PIA)
    play("/fix +1")
    play("/fight hit Wolf 2 # Tagebuch", **PIA)
    play("/undo", "/redo")
    play.refused("/fight add Drache", **PIA)
    return play(turn.button("Zug beenden"), **PIA)


def test_nothing_of_them_is_left_in_any_row_or_on_disk(play, evening):
    traces = ("piapia", "ersatzheld", "lieblingshieb", "tagebuch", "anderswo", "drache")
    assert all(trace in everything(play) for trace in traces)
    assert delete(play, **PIA)["outcome"] == "deleted"
    assert [trace for trace in traces if trace in everything(play)] == []
    on_disk = b"".join(file.read_bytes() for file in play.path.parent.glob("table.db*")).lower()
    assert [trace for trace in traces if trace.encode() in on_disk] == []


def test_the_fight_goes_on_by_the_buttons_of_their_last_press(play, evening):
    delete(play, **PIA)
    assert "Torben ist dran" in play.tracker().message.text
    assert "Ork ist dran" in play(evening.button("Zug beenden"), by="tom").text
    assert "20/24" in play("/fight status Mara", by="tom").text
    play("/fight log", "/details", "/stats", "/fight end")
    (file,) = play("/gm export").files
    play("/gm import", file=(file.name, file.data))


def test_the_gm_can_still_undo_and_redo_the_whole_fight(play, evening):
    delete(play, **PIA)
    play("/undo", "/undo", "/undo")  # Her end of turn, her hit, and the hit on her.
    assert "5/5" in play("/fight status Wolf").text and "24/24" in play("/fight status Mara").text
    play(*["/undo"] * 7)
    assert play.tracker() is None
    play(*["/redo"] * 10)
    assert "3/5" in play("/fight status Wolf").text and "piapia" not in everything(play)


def test_other_peoples_documents_stay_and_here_spares_other_servers(play, evening):
    play("/macro set bleibt 1d6", by="piapia2")
    play("/privacy delete here", "/privacy delete confirm", **PIA)
    kept = play.query("SELECT server, key FROM documents WHERE kind != 'fight' ORDER BY 1")
    assert kept == [("other", "piapia/anderswo"), ("table", "piapia2/bleibt")]


@pytest.mark.parametrize(("helps", "successor"), [(False, "tom"), (True, "gm")])
def test_a_fight_that_they_run_passes_to_a_gm_of_it_or_else_a_player(play, helps, successor):
    play("/fight start generic", "/fight add Ork hp:30", "/fight save Hinterhalt", **PIA)
    play("/fight join Torben hp:20", by="tom")
    if helps:
        play("/fight hit Ork 1")
    assert delete(play, **PIA)["handed_over"] == 1
    ((fight,),) = play.query("SELECT unpacked(body) FROM documents")
    assert json.loads(fight)["gm"] == successor and "piapia" not in everything(play)
    play("/fight next", "/fight end", by=successor)


def test_a_fight_of_their_own_and_their_direct_messages_go_whole(play):
    play("/fight start generic", "/fight add Ork hp:30", **PIA)
    play("/gm language de", server="user-piapia")
    play("/roll 1d6", server="user-piapia", **PIA)
    assert delete(play, **PIA)["ended"] == 1
    for table in ("documents", "log", "steps", "tallies", "notes"):
        assert play.query(f"SELECT * FROM {table}") == []


def test_it_deletes_only_on_the_askers_timely_answer_to_their_latest_question(play):
    play("/macro set hieb 1d6", **PIA)
    play.refused("/privacy delete confirm", **PIA)
    older, newer = play("/privacy delete", **PIA), play("/privacy delete", **PIA)
    play.refused(older.button("Überall"), **PIA)
    play.refused(newer.button("Überall"), by="tom")
    play.refused("/privacy delete confirm", by="tom")
    play(newer.button("Abbrechen"), **PIA)
    play.refused("/privacy delete confirm", **PIA)
    play("/privacy delete", **PIA)
    later = play.engine._clock() + 601
    play.engine._clock = lambda: later
    assert "nicht (mehr) offen" in play.refused("/privacy delete confirm", **PIA)


def test_show_has_their_data_of_every_server_and_nobody_elses_secrets(play, evening):
    play("/roll 1d6+7700 blind", **PIA)
    play("/macro set fremd 1d6", by="tom")
    said = play("/privacy show", **PIA)
    servers = json.loads(text := said.files[0].data)["servers"]
    assert said.private and not said.public
    assert said["documents"] == {"sheet": 2, "macro": 2, "seat": 1}
    assert list(servers["other"]["macro"]) == ["piapia/anderswo"]
    here = servers["table"]
    assert here["fights"] == [{"channel": "main", "is_gm": False, "fighters": ["Wolf", "Mara"]}]
    assert sum(each["times"] for each in here["dice"]) == 2
    assert here["log"][0]["command"] == "/roll 1d6+7700 blind"
    assert "770" not in here["log"][0]["reply"] and b"fremd" not in text and b"/30" not in text


def test_a_log_too_long_for_the_file_loses_its_oldest_entries_and_says_so(play, monkeypatch):
    monkeypatch.setattr(user_file, "MOST_LOG_BYTES", 1)
    said = play("/roll 1d4", "/roll 1d6", "/roll 1d8", "/privacy show")
    (entry,) = json.loads(said.files[0].data)["servers"]["table"]["log"]
    assert entry["command"] == "/roll 1d8" and "2 Einträge" in said.text
