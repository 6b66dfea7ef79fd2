"""What is remembered of one fighter is never served for another."""

from bot.combat.fight import HEROES, NOT_FIGHTING, Fighter
from bot.gamefiles.loading import read_game
from bot.gamefiles.state import FileStats
from bot.gamefiles.status import status_of

GAME = b"""
format = 1
id = "sides"
name = "Sides"
tracks.hp = { max = "if(hero, 10, 3)" }
checks.test = { roll.total = "1d6", outcomes = [{ is = "success" }] }
"""


def test_an_opponent_who_changed_sides_differs_from_its_sheet():
    sheet = read_game(GAME).sheet

    def most_hp(fighter_id):
        fighter = Fighter(fighter_id, "Orc", FileStats(is_opponent=True), HEROES)
        return status_of(sheet, fighter).tracks[0][1].full

    assert [most_hp(NOT_FIGHTING), most_hp(1)] == [3, 10]
