"""The manual's page plays as written, and each command's example works in its first fight."""

import re
from pathlib import Path

import pytest

from bot.rulesets.mechwarrior.book import book
from bot.wording import LANGUAGES
from bot.wording.render import Reader

PAGE = Path(__file__).resolve().parents[3] / "docs/games/mechwarrior.md"
BLOCKS = re.findall(r"```play\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)
NEED_THE_FIGHT = {"settle", "toggle", "sheet", "seat", "repair", "reload", "defend"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_example_works_as_typed(table, language):
    table(*BLOCKS[0].splitlines(), server="fight")
    for command in book.commands:
        server = "fight" if command.name.split()[1] in NEED_THE_FIGHT else "empty"
        assert table(Reader(language).plain(command.help("example")), server=server).text
