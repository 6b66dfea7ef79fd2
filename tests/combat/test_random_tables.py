import pytest

from bot.combat.random_tables import RandomTable, Span, random_table
from bot.combat.rules import ChannelRules, OwnTable
from bot.dice import RecordingDice
from bot.wording.render import TextRenderer

WEATHER = RandomTable(
    "Wetter", "1d6", (Span(1, 3, "Sonne"), Span(4, 5, "*Regen*"), Span(6, 6, "Sturm"))
)
TABLES = {"Wetter": WEATHER.stored(), "weapons": OwnTable("weapons", [{"name": "Axt"}])}
RULES = ChannelRules(own_table=TABLES.get)


@pytest.mark.parametrize(
    ("face", "modifier", "result"),
    [(3, 0, "Sonne"), (4, 0, "*Regen*"), (5, 1, "Sturm"), (6, 9, "Sturm"), (1, -9, "Sonne")],
)
def test_the_total_picks_the_row_and_stops_at_the_ends(face, modifier, result):
    assert WEATHER.draw(RecordingDice([face]), modifier).result == result


def test_the_line_shows_the_result_as_text_and_the_die():
    drawn = WEATHER.draw(RecordingDice([4]))
    assert TextRenderer("de").plain(drawn) == "Wetter: *Regen* · 1W6 (4) = 4"


def test_a_game_finds_the_table_under_any_of_its_names():
    assert random_table(RULES, "weather", "Wetter") == WEATHER
    assert random_table(RULES, "missing", "weapons") is None
