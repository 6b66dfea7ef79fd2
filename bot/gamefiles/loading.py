"""From a game file to its definition."""

from bot.gamefiles.definition import Definition
from bot.gamefiles.entries import read_entries
from bot.gamefiles.examples import try_out
from bot.gamefiles.reading.game import SECTIONS, read_definition
from bot.gamefiles.reading.words import text_of
from bot.gamefiles.toml_text import tidy
from bot.wording import Value


def read_game(data: bytes) -> Definition:
    """Read an upload and play its examples. A mistake is refused with its line."""
    source = tidy(data)
    root = read_entries(source)
    definition = read_definition(root, source)
    try_out(definition, root)
    return definition


def shipped_title(source: str) -> Value:
    """From the lines above the first section alone, since a list of games needs no more."""
    return text_of(read_entries(source.partition("\n[")[0]).fields(*SECTIONS)["name"])


def load_game(source: str) -> Definition:
    """Read the `source` of a definition that was accepted before."""
    return read_definition(read_entries(source), source)
