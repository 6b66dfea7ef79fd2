import pytest

from bot.engine.loader import load_registry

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


def test_the_overview_names_every_command(play):
    text = play("/help").text
    assert all(f"/{command.name.split()[0]} " in text for command in REGISTRY.commands.values())


def test_a_rule_comes_with_an_example_and_its_state_here(play):
    assert "Beispiel" in (text := play("/help dsa 11").text) and "eingeschaltet" in text
    assert "ausgeschaltet" in play("/gm rule DSA-11 off", "/help DSA-11").text


@pytest.mark.parametrize("word", ["Getümmel", "getuemmel", "crowd"])
def test_a_word_of_either_language_finds_its_rules(play, word):
    assert "DSA-06" in play(f"/help {word}").text


def test_a_replys_button_shows_the_rules_that_applied(play):
    said = play("/at 14 dk:h konfusion:2 wurf:9,2")
    text = play(said.button("Regel"), by="pia").text
    assert "DSA-06" in text and "DSA-07" in text


def test_an_unknown_topic_gets_the_nearest(play):
    assert "Meintest du fight?" in play.refused("/help fihgt")
