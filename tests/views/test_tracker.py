"""The tracker's text, as a phone shows it."""

import pytest

from bot.views.phone_lines import shortened
from bot.wording.markup import plain


def rows(play):
    """Without the title and the line on the turn."""
    return plain(play.tracker().message.text).replace("\N{FIGURE SPACE}", "").split("\n")[2:]


@pytest.fixture
def duel(play):
    play("/fight start pf", "/fight add Ork hp:20 ac:30 attack:+0 damage:1d4 ini:9")
    play("/fight join Mara hp:24 ac:30 attack:+0 damage:1d4 ini:15", by="pia")
    play("/fight next")
    return play


def test_a_line_tells_side_health_turn_and_target(duel):
    duel("/pf attack ziel:Ork wurf:2", by="pia")
    duel("/pf attack als:Ork ziel:Mara wurf:2", "/fight hit Ork 10", "/fight hit Mara 1")
    assert rows(duel) == ["🔵 15 ■■■□ Mara ◀️ 23/24 → Ork", "🟧 9 ■■□□ Ork → Mara"]


@pytest.mark.parametrize("change", ["Ork ergeben", "Ork hp:-9", "Mara hp:-9", "Ork hidden"])
def test_a_target_is_shown_only_while_both_stand_and_are_seen(duel, change):
    duel("/pf attack ziel:Ork wurf:2", by="pia")
    duel(f"/fight set {change}")
    assert "→" not in "".join(rows(duel))


def test_the_target_of_a_secret_attack_is_for_the_gm(duel):
    duel("/pf attack als:Ork ziel:Mara wurf:2 geheim")
    assert "→" not in "".join(rows(duel)) + duel("/fight status", by="pia").text
    assert "→ Mara" in duel("/fight status").text


def test_a_third_side_has_its_own_mark_and_a_hidden_one_takes_none(duel):
    duel("/fight add Spion side:Gilde hidden ini:1", "/fight add Bär side:Tiere hp:9 ini:2")
    assert rows(duel)[2:] == ["💜 2 ■■■■ Bär", "🟧 Gegner · 🔵 Helden · 💜 Tiere"]


def test_what_does_not_fit_moves_to_a_line_of_its_own_whole(duel):
    duel('/fight effect Mara "Schutzsegen des Praios"', '/fight effect Mara "brennt lichterloh"')
    assert [row.strip() for row in rows(duel)[:3]] == [
        "🔵 15 ■■■■ Mara ◀️ 24/24",
        "✦ Schutzsegen des Praios",
        "✦ brennt lichterloh",
    ]


def test_an_opponents_numbers_do_not_shape_its_row(play):
    play("/fight start dsa", "/fight add Schamane le:30 ini:9", "/fight effect Schamane Wut")
    before = rows(play)
    play("/fight set Schamane le:30000/30000 asp:5/30 au:5/30")
    assert rows(play) == before


def test_a_long_target_goes_by_its_label_so_that_the_line_holds(duel):
    duel("/fight add Skelettkrieger count:2 hp:9 ac:30 attack:+0 damage:1 ini:1")
    duel("/pf attack ziel:s2 wurf:2", by="pia")
    assert rows(duel)[0] == "🔵 15 ■■■■ Mara ◀️ 24/24 → Ske2"


def test_a_full_track_waits_for_the_status(play):
    play("/fight start dsa")
    play("/fight join Mira le:30 asp:28 ini:9", by="pia")
    assert rows(play) == ["🔵 9 ■■■■ Mira 30/30"]
    assert "AsP 28/28" in play("/fight status", by="pia").text
    play("/fight set Mira asp:20")
    assert "AsP 20/28" in "".join(rows(play))


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Goblin 2", "Goblin 2"),
        ("Mara von Löwenstein", "Mara"),
        ("Wilhelminchen Wumm", "Wilhelmin…"),
        ("Skelettkrieger 12", "Skelett…12"),
        ("Ork mit der Axt", "Ork mi…Axt"),
    ],
)
def test_a_shortened_name_still_tells_fighters_apart(name, short):
    assert shortened(name, 10, [name, "Ork mit dem Speer"]) == short
