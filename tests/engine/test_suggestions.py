import pytest


@pytest.fixture
def fight(play):
    play("/fight start generic", '/fight add "Grüner Ork" ini:3', "/fight add Geist ini:4 hidden")
    return play


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("/rol", ["/roll"]),
        ("/fight del", ["/fight delay"]),
        ("/fight start gen", ["/fight start generic"]),
        ("/fight add Ork anz", ["/fight add Ork anzahl:"]),
        ("/fight add Ork zae", ["/fight add Ork zähler."]),
        ("/fight hit grue", ['/fight hit "Grüner Ork"']),
        ('/fight hit "Grüner O', ['/fight hit "Grüner Ork"']),
        ("/roll 1d6 ziel:g", ['/roll 1d6 ziel:"Grüner Ork"', "/roll 1d6 ziel:Geist"]),
        ("/gm set sprache en", ["/gm set sprache en", "/gm set sprache englisch"]),
        ("/roll 1d6 # geh", []),
        ("/nothing x", []),
    ],
)
def test_the_last_word_is_completed(fight, typed, expected):
    assert fight.suggest(typed)[: len(expected) or None] == expected


def test_players_are_not_offered_the_hidden_or_what_is_the_gms(fight):
    assert fight.suggest("/fight status G", by="pia") == [
        '/fight status "Grüner Ork"',
        "/fight status geheim",
    ]
    assert fight.suggest("/fight add ", by="pia") == []
    assert fight.suggest("/roll 1d6 erz", by="pia") == []


def test_suggesting_writes_nothing(fight):
    before = fight.query("SELECT count(*) FROM log")
    assert fight.suggest("/fight next ")
    assert fight.query("SELECT count(*) FROM log") == before
