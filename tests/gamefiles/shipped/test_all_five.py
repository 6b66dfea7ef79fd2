"""What holds for each of the shipped files."""

import math
from collections import Counter

import pytest

from bot.gamefiles import read_game
from bot.gamefiles.plugin import FORMAT
from tests.rounds.by_buttons import is_over, play_by_main

ROLLS = 200
#: For each game a check, and an attack with the defence against it.
TRIED = {
    "dsa5": ("check 13/12/14 4 -2", "melee 14 feint:1 defence:parry defence.value:9"),
    "dnd5": ("check +2 dc:13 disadvantage", "attack +5 ac:16 damage:1d8+3 advantage"),
    "coc7": ("check 45 bonus:1", "melee 50 defence:dodge defence.value:40"),
    "sr5": ("check 6 threshold:2", "shoot 9 dv:7 limit:4 defence:defend defence.pool:6"),
    "swade": ("check d8 tn:6", "attack d6 tn:5"),
}


def test_none_is_left_out():
    assert {each.name for each in FORMAT.shipped.iterdir()} == {f"{id}.toml" for id in TRIED}


@pytest.mark.parametrize(("game", "line"), [(g, line) for g in TRIED for line in TRIED[g]])
def test_odds_and_play_agree(play, game, line):
    play(f"/game use {game}")
    chances = play(f"/odds do {line}")["p"]
    seen = Counter()
    for _ in range(ROLLS):
        said = play(f"/do {line}")
        seen[("miss", "hit")[said["hit"]] if "defence" in line else said["outcome"]] += 1
    assert len(seen) > 1 and seen.keys() <= chances.keys()
    for outcome, chance in chances.items():
        deviation = math.sqrt(ROLLS * chance * (1 - chance))
        assert abs(seen[outcome] - ROLLS * chance) <= 3 * deviation + 1, outcome


@pytest.mark.parametrize("game", TRIED)
def test_a_newcomer_plays_the_demo_to_its_end_alone(play, game):
    played = play_by_main(play, play(f"/fight demo {game}", by="neu"))
    assert is_over(play) and 2 <= len(played.replies) <= 60


@pytest.mark.parametrize("game", TRIED)
def test_a_download_is_taken_back_with_its_examples(play, game):
    [file] = play(f"/game download {game}").files
    assert b"[[examples]]" in file.data
    play("/game upload", file=(file.name, file.data + b"\n# Our own copy\n"))
    assert b"Our own copy" in play(f"/game download {game}").files[0].data


@pytest.mark.parametrize("words", ["Kira kon:4 Erste Hilfe:3", "sr5 Kira Erste Hilfe:3"])
def test_a_skill_of_two_words_is_no_part_of_a_new_name(play, words):
    play("/game use sr5")
    said = play(f"/char new {words}")
    assert said["name"] == "Kira" and "Erste Hilfe 3" in said.text


@pytest.mark.parametrize(
    ("game", "typed", "shown"),
    [
        ("coc7", "Spot Hidden:60", "Verborgenes erkennen 60"),
        ("coc7", "Operate Heavy Machinery 30", "Schweres Gerät 30"),
        ("dnd5", "Mit Tieren umgehen:3", "Mit Tieren umgehen 3"),
        ("dnd5", "kritisch ab:19", "kritisch ab 19"),
    ],
)
def test_a_name_of_several_words_is_typed_as_the_sheet_shows_it(play, game, typed, shown):
    assert shown in play(f"/char new {game} Max {typed}").text
    assert shown in play(f"/char new {game} Mira", f"/char set {typed}").text


def test_a_pressed_reroll_is_told_in_the_words_of_its_button(play):
    failed = play("/char new dsa5 Alrike", "/do Klettern wurf:19,2,19")
    text = play(failed.button("neu würfeln")).text
    assert "wählt „Schip: neu würfeln“" in text and "[19] · [2] · [19] · danach [" in text


def test_a_track_stays_above_its_minimum_when_its_maximum_shrinks(play):
    """A hero has three Bennies, and an opposing Wild Card two."""
    play("/fight start swade", "/fight add Ork wildcard bennys:0")
    assert "Bennys 0/2" in play("/fight end").text


@pytest.mark.parametrize(
    ("game", "usual", "house_rule"),
    [
        ("dsa5", '"if(_die = 1 or _die = 20, 1W20, 0)"', '"_die"'),
        ("dnd5", "crit_on = 20", "crit_on = 19"),
        ("coc7", "_most_dice = 2", "_most_dice = 3"),
        ("sr5", '"if(limit > 0 and not push, min(_all_hits, limit), _all_hits)"', '"_all_hits"'),
        ("swade", '_wild_die = "1d6"', '_wild_die = "1d8"'),
    ],
)
def test_a_house_rule_that_the_file_suggests_passes_its_examples(game, usual, house_rule):
    text = (FORMAT.shipped / f"{game}.toml").read_text("utf-8")
    assert usual in text and read_game(text.replace(usual, house_rule).encode()).id == game


@pytest.mark.parametrize(
    ("game", "healer", "wounded", "line", "track", "after"),
    [
        (
            "dsa5",
            "asp:9 spell.Balm:8/mu/mu/mu/6",
            "lep:10/30",
            "balm Bo heals:6 dice:1,2,3",
            "lep",
            16,
        ),
        (
            "dnd5",
            "wis:16 casting:wis slots1:1 remedy:cure_wounds",
            "hp:1/30",
            "cure wounds Bo dice:4",
            "hp",
            8,
        ),
        ("coc7", "first_aid:60", "hp:5/12", "first aid target:Bo dice:30", "hp", 6),
        ("sr5", "logic:2 first_aid:2", "physical:5", "treat Bo dice:5,5,5,2", "physical", 4),
    ],
)
def test_a_hero_heals_a_companion_with_no_fight(play, game, healer, wounded, line, track, after):
    play(f"/char new {game} Bo {wounded}", by="tom")
    play(f"/char new {game} Mara {healer}", f"/do {line}", by="pia")
    assert play("/char show", by="tom")[track] == after


def test_a_hero_who_heals_themselves_pays_for_it(play):
    play("/char new dsa5 Mara lep:10/30 asp:9 spell.Balm:8/mu/mu/mu/6")
    play("/do balm Mara heals:6 dice:1,2,3")
    assert (play("/char show")["lep"], play("/char show")["asp"]) == (16, 3)


def test_of_actions_with_one_name_the_refusal_is_that_of_the_one_meant(play):
    play.language = "en"
    play("/game use dnd5")
    assert "ability of its save" in play.refused("/do cast dc:14")
    assert "“dc” is not known" in play.refused("/do cast fire_bolt dc:14")


def test_help_and_suggestions_name_no_helper_among_the_inputs(play):
    play.language = "en"
    play("/game use dsa5")
    for told in (play("/help dsa5 shoot").text, " ".join(play.suggest("/do shoot h"))):
        assert "harder" not in told
    assert "aim:" in play("/help dsa5 shoot").text


@pytest.mark.parametrize("game", ["coc7", "dnd5", "dsa5", "sr5", "swade"])
def test_a_list_of_games_has_the_title_that_loading_gives(play, game):
    known = play.engine.registry.games
    assert known.shipped_titles[game] == known.shipped(game).definition.name
