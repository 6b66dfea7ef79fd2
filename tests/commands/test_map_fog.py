"""`/map fog`: opponents whom no hero sees are hidden."""

import pytest

from bot.combat.parts import MapRules


@pytest.fixture
def battle(play):
    """A wall from E1 to E6 stands between Alrik and the troll. The orc is on his side of it."""
    play("/fight start generic", "/map new square 10x10", "/map terrain wand e1-e6")
    play("/fight join Alrik lp:20 ini:12", "/map place b2", by="pia")
    play("/fight add Ork lp:10 ini:5", "/map place Ork b8")
    play("/fight add Troll lp:30 ini:3", "/map place Troll h2", "/map fog an")
    return play


def seen(play, by="pia"):
    return set(play("/map show", by=by)["positions"]) - {"Alrik"}


def test_fog_is_off_until_the_gm_switches_it_on(play):
    play("/fight start generic", "/map new")
    assert play("/map fog")["fog"] is False
    assert "Spielleitung" in play.refused("/map fog an", by="pia")
    assert "vielleicht" in play.refused("/map fog vielleicht")
    play("/map fog an")
    play.restart()
    assert play("/map fog")["fog"] is True


def test_players_see_the_same_wherever_the_unseen_stand_and_the_gm_sees_all(battle):
    def players_view():
        lines = ["/map show", "/map distance j2", "/fight status"]
        answers = [battle(line, by="pia") for line in lines]
        tracker = battle.tracker().message
        return (
            [(said.text, said.facts, [file.data for file in said.files]) for said in answers],
            [battle.suggest(f"/map {verb} ", by="pia") for verb in ("move", "distance", "show")],
            battle.refused("/map distance Troll", by="pia"),
            (tracker.text, tracker.files[0].data),
        )

    assert seen(battle, by="gm") == {"Ork", "Troll"}
    before = players_view()
    assert battle("/map move Troll g4").public == ""
    assert players_view() == before
    battle("/fight remove Troll")
    assert players_view() == before


@pytest.mark.parametrize("line", ["/map fog aus", "/map delete", "/undo", "/map terrain frei e2"])
def test_the_unseen_appear_when_the_fog_or_the_wall_goes(battle, line):
    assert "Troll" not in battle.tracker().message.text
    battle(line)
    assert "Troll" in battle.tracker().message.text


@pytest.mark.parametrize("land", ["gebäude b5", "b5 level:1"])
def test_land_that_is_raised_later_hides_whom_the_heroes_had_seen(battle, land):
    assert seen(battle) == {"Ork"}
    battle(f"/map terrain {land}")
    assert seen(battle) == set()
    battle("/undo")
    assert seen(battle) == {"Ork"}


def test_a_hero_who_walks_round_the_wall_sees_more(battle):
    assert "In Sicht: Troll" in battle("/map move f8", by="pia").public
    assert seen(battle) == {"Ork", "Troll"}
    assert "Nicht mehr zu sehen: Troll" in battle("/map move b2", by="pia").public


def test_the_channel_learns_neither_whence_one_came_nor_where_one_went(battle):
    came = battle("/map move Troll c8")
    assert "In Sicht: Troll" in came.public and "H2" not in came.public
    went = battle("/map move Troll h3")
    assert "Nicht mehr zu sehen: Troll" in went.public and "H3" not in went.public
    assert went.public.startswith("Troll: C8 → ?") and went.text.startswith("Troll: C8 → H3")
    assert went.private, "Discord would show the typed cell above a public answer"
    assert "h3" not in battle("/undo").public.lower()


def test_in_the_dark_only_the_lit_and_the_near_are_seen(battle, monkeypatch):
    monkeypatch.setattr(MapRules, "is_dark", lambda *_: True)
    battle("/map place Ork b4")
    assert seen(battle) == set()
    battle("/map light 2", by="pia")
    assert seen(battle) == {"Ork"}
    battle("/map light aus", by="pia")
    battle("/map place Ork b3")
    assert seen(battle) == {"Ork"}
    battle("/map place Ork b9", "/map light 1 Ork", "/map light 1 Troll")
    assert seen(battle) == {"Ork"}
    monkeypatch.setattr(MapRules, "sight_in_dark", lambda *_: 7)
    battle("/map light aus Ork")
    assert seen(battle) == {"Ork"}


def test_a_large_opponent_is_seen_by_any_of_its_cells(battle):
    battle("/map place Alrik b7", "/map place Troll f5")
    assert "Troll" not in seen(battle)
    battle("/map place Troll f5 größe:3")
    assert "Troll" in seen(battle)


def test_whom_the_gm_hides_stays_hidden_in_plain_sight(battle):
    battle("/fight set Troll verborgen", "/map place Troll c3", "/map fog aus")
    assert seen(battle) == {"Ork"}


def test_one_released_behind_a_wall_is_not_announced_until_seen(battle):
    battle("/fight add Spion verborgen ini:1", "/map place Spion j1")
    assert battle("/fight set Spion sichtbar").public == ""
    assert "Spion" not in seen(battle)
    assert "Spion" in battle("/map move h8", by="pia").public


def test_a_hero_who_is_down_or_hidden_lifts_no_fog(battle):
    battle("/fight add Späher side:helden lp:5 ini:1", "/map place Späher j2")
    assert "Troll" in seen(battle)
    battle("/fight hit Späher 5")
    assert "Troll" not in seen(battle)
    battle("/fight set Späher verborgen", "/fight heal Späher 5")
    assert "Troll" not in seen(battle)


def test_unseen_opponents_do_not_end_on_each_other(battle):
    battle("/map terrain wand g1-g6", "/map place Troll f2")
    battle("/fight add Wolf lp:5 ini:1", "/map place Wolf f1")
    assert "keinen Schritt" in battle.refused("/map move Wolf Alrik max:1")


def test_one_who_flees_stays_in_sight_while_a_hero_may_strike(play):
    play("/fight start dsa", "/map new square 10x10", "/map terrain wand e1-e6")
    play("/fight join Alrik le:30 at:14 pa:12 tp:1W6+4 ini:5", "/map place d7", by="pia")
    play("/fight add Ork le:30 at:12 pa:8 tp:1W6 ini:12", "/map place Ork e7")
    play("/map fog an", "/fight next")
    assert "Alrik darf reagieren" in play("/map move Ork f1").public
    assert seen(play) == {"Ork"}
    play("/fight drop alle")
    assert seen(play) == set()
