import pytest

from bot.arguments import fold
from bot.combat.rules import ChannelRules
from bot.commands.help import glossary
from bot.engine.loader import load_registry
from bot.rulesets.dsa.sheet.abilities import Ability
from bot.wording.catalogue import templates

REGISTRY = load_registry()


@pytest.mark.parametrize("language", ["de", "en"])
def test_everything_declared_can_be_looked_up_privately(play, language):
    play(f"/gm language {language}")
    for topic in [*REGISTRY.commands, *REGISTRY.groups, *REGISTRY.games, *REGISTRY.rules]:
        said = play(f"/help {topic}")
        assert said.private and len(said.response.own.text) <= 4096, topic
        assert (REGISTRY.commands[topic].name if topic in REGISTRY.commands else topic) in said.text
    for key, setting in REGISTRY.settings.items():
        assert (key if language == "en" else setting.names[0]) in play(f"/help {key}").text


@pytest.mark.parametrize("language", ["de", "en"])
def test_the_first_page_fits_a_phone(play, language):
    lines = play(f"/gm language {language}", "/help").text.splitlines()
    assert len(lines) <= 12 and max(map(len, lines)) <= 42
    assert any("/fight demo" in line for line in lines)


def test_the_first_page_leads_to_every_command(play):
    assert "/at " in play(play("/help").button("Spiele", "DSA")).text
    text = play(play("/help").button("Befehle", "Alle Befehle")).text
    assert all(f"/{command.name.split()[0]} " in text for command in REGISTRY.commands.values())


def test_a_rule_comes_with_an_example_and_its_state_here(play):
    assert "Beispiel" in (text := play("/help dsa 11").text) and "eingeschaltet" in text
    assert "ausgeschaltet" in play("/gm rule DSA-11 off", "/help DSA-11").text


@pytest.mark.parametrize("word", ["Getümmel", "getuemmel", "crowd"])
def test_a_word_of_either_language_finds_its_rules(play, word):
    said = play(f"/help {word}")
    assert "DSA-06" in said.text and (said["rule"], said["on"]) == ("DSA-06", True)


def test_a_replys_button_shows_the_rules_that_applied(play):
    said = play("/at 14 dk:h konfusion:2 wurf:9,2")
    text = play(said.button("Regel"), by="pia").text
    assert "DSA-06" in text and "DSA-07" in text


def test_an_unknown_topic_gets_the_nearest(play):
    assert "Meintest du fight?" in play.refused("/help fihgt")


@pytest.mark.parametrize(
    ("word", "heading", "said"),
    [
        ("Wuchtschlag", "Wuchtschlag", "TP mehr"),
        ("power attack", "Wuchtschlag", "wucht:"),
        ("gezielter stich", "Gezielter Stich", "/at"),
        ("Langschwert", "(Lang-)Schwert", "1W6+4"),
        ("medium laser", "Mittelschwerer Laser", "heat 3"),
        ("Pistole", "Magnum", "die 6"),
        ("pf sterbend", "Sterbend", "SG 10"),
        ("überrascht", "Überrascht", "Zustand"),
        ("Rüstungsklasse", "Rüstungsklasse", "rk:"),
        ("Finten", "Finte", "finte:"),
        ("secret", "Geheim", "geheim"),
        ("würgegriff", "Würgegriff", "1W6+2 TP(A)"),
        ("pf withdraw", "Rückzug", "erste Feld"),
        ("dfa", "Todessprung", "Tonnage"),
    ],
)
def test_a_players_word_is_explained_first(play, word, heading, said):
    text = play(f"/help {word}").text
    assert text.startswith(heading) and said in text


def test_a_known_word_is_not_looked_for_within_others(play):
    text = play("/help griff").text
    assert "halbe Ansage" in text and "KO-Angriffe" not in text


def test_each_ability_of_dsa_has_a_meaning():
    entries = glossary.entries_of(REGISTRY, ChannelRules())
    explained = {fold(name) for each in entries if each.meaning for name in each.names}
    assert [each for each in Ability if fold(each) not in explained] == []


def test_the_game_being_played_comes_first_and_the_others_by_menu(play):
    said = play("/fight start halo", "/help sterbend")
    assert "Überleben" in said.text and "SG 10" not in said.text
    assert "SG 10" in play(said.button("Nachschlagen", "Pathfinder")).text


@pytest.mark.parametrize("game", REGISTRY.games.values(), ids=REGISTRY.games)
def test_each_term_belongs_to_something_declared(game):
    entries = glossary.entries_of(REGISTRY, ChannelRules())
    names = {name for entry in entries if entry.game is game for name in entry.names}
    keys = [key for key in templates(game.title.package, "en") if key.startswith("term.")]
    assert [key for key in keys if key.removeprefix("term.") not in names] == []
