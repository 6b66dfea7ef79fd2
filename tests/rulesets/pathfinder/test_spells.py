"""One roll of damage against several targets, and the areas that pick them from the map."""

import pytest
from msgspec.structs import replace

from bot.combat.board import Board, Cell, Shape, Terrain, Token
from bot.rulesets.pathfinder.positions import SCALE
from bot.rulesets.pathfinder.spells.areas import Area, Form, cells_of
from tests.rounds.by_buttons import press_main


@pytest.fixture
def goblins(play):
    play("/fight start pf", "/fight add Goblin count:3 hp:30 con:12 ac:12 reflex:3 will:0 ini:1")
    play("/fight join Ezren hp:20 con:12 ac:12 reflex:1 ini:9 skill.Concentration:8", by="pia")
    play("/fight next")


def covered(form, feet, aim, walls=()):
    board = Board(Shape.SQUARE, 26, 26, SCALE, terrain=dict.fromkeys(walls, Terrain.WALL))
    cells = cells_of(board, Area(form, feet), Token(Cell.parse("m13")), Cell.parse(aim))
    return set(map(str, cells))


def test_areas_are_counted_from_a_corner_with_every_second_diagonal_double():
    assert covered(Form.BURST, 5, "c3") == {"B2", "C2", "B3", "C3"}
    assert len(covered(Form.BURST, 20, "m13")) == 4 * (4 + 3 + 3 + 1)
    assert covered(Form.CONE, 15, "n14") == {"N14", "O14", "P14", "N15", "O15", "N16"}
    assert len(covered(Form.CONE, 30, "m1")) == 2 + 4 + 6 + 8 + 6 + 2
    assert covered(Form.LINE, 20, "n14") == {"N14", "O15", "P16"}
    assert covered(Form.LINE, 20, "n13", walls=["O13"]) == {"N13", "O13"}


def test_raw_numbers_need_no_fight(play):
    said = play("/feuerball 2d6+1 dc:15 bonuses:+3,+3,+3 evasion:3 dice:5,5,11,12,12")
    assert (said["damage"], said["taken"]) == (11, [11, 5, 0])
    assert play("/odds pf cast 6d6 dc:15 bonuses:+3")["p"]["success"] == pytest.approx(0.45)
    assert play(f"/pf burning hands cl:9 dice:{'4,' * 5}4")["damage"] == 5 * 4
    assert "zs:5" in play.refused("/fireball dc:15")


@pytest.mark.parametrize(
    ("values", "failed", "saved"),
    [
        ("dr:5", 11, 5),
        ("resist.fire:5", 6, 0),
        ("qualities:evasion", 11, 0),
        ('qualities:"improved evasion"', 5, 0),
    ],
)
def test_each_target_saves_and_resists_for_itself(play, goblins, values, failed, saved):
    play(f"/fight set g1 {values}", f"/fight set g2 {values}")
    play("/pf cast 11 fire dc:15 g1 g2 dice:11,12")
    lost = [30 - play(f"/fight status g{n}")["hp"] for n in (1, 2, 3)]
    assert lost == [failed, saved, 0]


def test_off_the_map_a_spell_is_aimed_at_its_one_target(play, goblins):
    assert play("/pf feuerball 5w6 auf g2 sg 14")["targets"] == ["Goblin 2"]


def test_a_spell_is_an_attack_and_so_stops_at_zero(play, goblins):
    assert play("/pf cast 50 dc:15 g1 dice:2")["hp"] == 0


def test_a_failed_save_can_give_a_condition(play, goblins):
    play("/pf cast Fear save:will dc:15 effect:shaken rounds:2 g1 g2 dice:14,15")
    assert [play(f"/fight status g{n}")["effects"] for n in (1, 2)] == [["shaken"], []]


def test_spell_resistance_meets_the_caster_level(play, goblins):
    play("/fight set g1 spellresistance:16", "/fight set g2 spellresistance:16")
    said = play("/pf cast 8 dc:15 cl:5 g1 g2 dice:10,11,2")
    assert said["saves"] == ["resisted", "failure"]


@pytest.mark.parametrize(
    ("line", "caught"),
    [
        ("/fireball 1 at:f3", ["Goblin 1", "Goblin 2"]),
        ("/fireball 1 b2", ["Goblin 1", "Ezren"]),
        ("/pf lightning bolt 1 g1", ["Goblin 1", "Goblin 3"]),
        ("/pf breath 1 cone:9m at:east", ["Goblin 1", "Goblin 2"]),
        ("/fireball 1 g2 g3", ["Goblin 2", "Goblin 3"]),
    ],
)
def test_the_map_picks_the_targets(play, goblins, line, caught):
    play("/map new square 20x8", "/map place Ezren a2", "/map place g1 d2")
    play("/map place g2 f4", "/map place g3 r2")
    assert play(f"{line} dc:15", by="pia")["targets"] == caught


def test_the_hidden_are_caught_unseen(play, goblins):
    play("/map new square 20x8", "/map place Ezren a2", "/map place g1 p2", "/fight set g1 hidden")
    said = play("/fireball 8 dc:99 at:p2 dice:20", by="pia")
    assert "Nicht gebraucht: 20" in said.text
    assert "Goblin" not in said.text and play("/fight status g1")["hp"] < 30


@pytest.mark.parametrize(("die", "outcome"), [(12, "lost"), (13, "cast")])
def test_casting_defensively_takes_concentration(play, goblins, die, outcome):
    said = play(f"/fireball 8 dc:15 g1 defensive dice:{die}", by="pia")  # +8 against 15 + 2 × 3.
    assert said["outcome"] == outcome


@pytest.mark.parametrize(("die", "outcome"), [(8, "lost"), (9, "cast")])
def test_damage_while_casting_takes_concentration(play, goblins, die, outcome):
    play("/fight set g1 attack:+5 damage:4", "/pf attack as:g1 Ezren dice:2")
    play(f"/fireball 8 dc:15 g1 dice:{die}", by="pia")
    said = press_main(play, play("/pf aoo as:g1 dice:15"))  # +8 against 10 + 4 + 3.
    assert said["outcome"] == outcome


def test_the_deafened_lose_one_spell_in_five(play, goblins):
    play("/fight effect Ezren deafened")
    assert play("/pf cast Shield dice:20", by="pia")["outcome"] == "lost"
    assert play("/pf cast Shield dice:21", by="pia")["outcome"] == "cast"


def test_the_bare_command_offers_a_form(play, goblins):
    form = play("/pf cast", by="pia").button("Ausfüllen")
    said = play(replace(form, answers=["Feuerball", "8", "15", "Goblin 1,Goblin 3"]), by="pia")
    assert said["targets"] == ["Goblin 1", "Goblin 3"]
