"""A table that the GM has edited changes play, and one with gaps is refused."""

import re

import pytest

from tests.rulesets.mechwarrior.hangar import expect, rows

#: The table, a pattern and what replaces it, a command, and what that then gives.
EDITS = rows(r"""
    infantry | ^13,7 | 13,9 | /mech infantry 21 mw:13 wurf:6,6,3,4 | damage=9
    hexes | ^skid,9,3 | skid,9,8 | /mech pilot rutschen felder:9 | modifier=8
    poisons | 12 hours,2 | 12 hours,7 | /mw poison dauer:12h | multiplier=7
    air-locations | ^nose,7,nose,control | nose,7,nose,fuel | {crit} | system=fuel
    weapons | ,ppc,10,10,,,3 | ,ppc,9,12,,,3 | /mech fire ppk mw:10 wurf:6,6 | damage=12 heat=9
    modifiers | ^strafing,6 | strafing,4 | /mech fire ppk strafing | modifier=4
""")
CRITICAL_HIT = "/mech threshold 6 panzerung:9 wurf:4,4,3,4"


def edited(play, name, pattern, replacement):
    text = play(f"/gm table mech.{name}").files[0].data.decode("utf-8-sig").replace(";", ",")
    text, count = re.subn(pattern, replacement, text, flags=re.MULTILINE)
    assert count
    return "table.csv", text.encode()


@pytest.mark.parametrize(("name", "pattern", "new", "command", "wanted"), EDITS)
def test_an_edited_table_changes_play(play, name, pattern, new, command, wanted):
    play(f"/gm table mech.{name}", file=edited(play, name, pattern, new))
    expect(play(command.format(crit=CRITICAL_HIT)), wanted)


def test_a_table_with_gaps_is_refused(play):
    for name, row in (
        ("modifiers", "strafing"),
        ("hexes", "skid"),
        ("air-locations", "nose,7"),
        ("locations", "shot,7"),
        ("wounds", "minor"),
    ):
        file = edited(play, name, f"^{row},.*\n", "")
        assert row.replace(",", " ") in play.refused(f"/gm table mech.{name}", file=file)
