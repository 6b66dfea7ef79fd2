import pytest

from bot.engine.shelf import load_library

LIBRARY = load_library()


@pytest.mark.parametrize("language", ["de", "en"])
def test_everything_declared_can_be_looked_up_privately(table, language):
    table(f"/gm language {language}")
    for topic in [*LIBRARY.commands, *LIBRARY.groups, *LIBRARY.games, *LIBRARY.rules]:
        said = table(f"/help {topic}")
        assert said.private and len(said.response.own.text) <= 4096, topic
        assert (LIBRARY.commands[topic].name if topic in LIBRARY.commands else topic) in said.text
    for key, setting in LIBRARY.settings.items():
        assert (key if language == "en" else setting.names[0]) in table(f"/help {key}").text


def test_the_overview_names_every_command(table):
    text = table("/help").text
    assert all(f"/{command.name.split()[0]} " in text for command in LIBRARY.commands.values())


def test_a_rule_comes_with_an_example_and_its_state_here(table):
    assert "Beispiel" in (text := table("/help dsa 11").text) and "eingeschaltet" in text
    assert "ausgeschaltet" in table("/gm rule DSA-11 off", "/help DSA-11").text


@pytest.mark.parametrize("word", ["Getümmel", "getuemmel", "crowd"])
def test_a_word_of_either_language_finds_its_rules(table, word):
    assert "DSA-06" in table(f"/help {word}").text


def test_a_replys_button_shows_the_rules_that_applied(table):
    said = table("/at 14 dk:h konfusion:2 wurf:9,2")
    text = table(said.button("Regel"), by="pia").text
    assert "DSA-06" in text and "DSA-07" in text


def test_an_unknown_topic_gets_the_nearest(table):
    assert "Meintest du fight?" in table.refused("/help fihgt")
