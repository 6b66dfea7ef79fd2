"""The shared reader, with labels that are not DSA's: those of a Pathfinder block."""

import re

import pytest

from bot.combat.block_text import Label, heading_in, leftovers, tidy
from bot.combat.stat_blocks import BlockReader, Printed


class Reader(BlockReader):
    labels = [
        Label("CR", "CR|HG", r"[0-9]+(?:/[0-9])?"),
        Label("AC", "AC|RK", "[0-9]+"),
        Label("hp", "hp|TP", "[0-9]+"),
        Label("Fort", "Fort|ZÄH", "[+-][0-9]+"),
        Label("Melee", "Melee|Nahkampf", None),
        Label("Str", "Str|ST", "[0-9]+|-"),
    ]
    once = "hp"
    sections = re.compile("DEFENSE|OFFENSE|STATISTICS")

    def is_enough(self, labels):
        return {"AC", "hp"} <= labels

    def build(self, rules, block):
        name, _ = heading_in(block.entries[0].before, self.sections)
        values = {each.label: each.value for each in block.entries}
        return [Printed(name, values, leftovers(block.after))]


RAT = """Ditch Rat
CR 1/3
DEFENSE
AC 14, touch 14
hp 5 (1d8+1)
Fort –1
OFFENSE
Melee bite +1 (1d4/19–20/×3)
Str —
A young one has only hp 2 and flees.
"""
RAT_VALUES = {
    "CR": "1/3",
    "AC": "14",
    "hp": "5",
    "Fort": "-1",
    "Melee": "bite +1 (1d4/19-20/x3)",
    "Str": "-",
}


def read(text):
    reader = Reader()
    return [reader.read(None, block)[0][1] for block in reader.blocks_in(text)]


@pytest.mark.parametrize("text", [RAT, " ".join(RAT.split())])
def test_another_game_reads_its_block_on_many_lines_and_on_one(text):
    (rat,) = read(text)
    assert (rat.name, rat.stats) == ("Ditch Rat", RAT_VALUES)
    assert len(rat.notes) == 1


def test_blocks_part_at_names_and_not_at_section_headings():
    first, second = read(f"{RAT}Grabenratte HG 1\nDEFENSE\nRK 12\nTP 9".replace(" HG", "\nHG"))
    assert first.stats == RAT_VALUES
    assert (second.name, second.stats) == ("Grabenratte", {"CR": "1", "AC": "12", "hp": "9"})


def test_what_copying_leaves_behind_is_tidied():
    copied = "## \x1b[32m**LeP**\x00\xa031¹ |\tMR −2†\r\nSonder-\nfertig\xadkeiten: „Finte“"
    assert tidy(copied) == "LeP 31 MR -2\nSonderfertigkeiten: 'Finte'"
