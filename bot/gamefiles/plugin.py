"""What games that are files offer: the one command, their format, and a plugin for each game."""

from importlib.resources import files

from bot.framework import Plugin
from bot.framework.file_format import FileFormat
from bot.gamefiles import damage_codes
from bot.gamefiles.command import do
from bot.gamefiles.definition import Definition
from bot.gamefiles.game import game_of
from bot.gamefiles.help import help_entries, overview
from bot.gamefiles.loading import load_game, read_game, shipped_title
from bot.gamefiles.sheet import misfits
from bot.gamefiles.state import FileQuestion, FileScene, FileStats
from bot.gamefiles.stored_values import stored_values


def plugin_for(definition: Definition) -> Plugin:
    game = game_of(definition)
    return Plugin(game=game, check=do, pages=game.sheet.pages)


FORMAT = FileFormat(
    read=read_game,
    load=load_game,
    shipped_title=shipped_title,
    plugin_for=plugin_for,
    help_entries=help_entries,
    overview=overview,
    misfits=misfits,
    stored_values=stored_values,
    stats=FileStats,
    scene=FileScene,
    question=FileQuestion,
    shipped=files("bot.gamefiles") / "shipped",
)

PLUGIN = Plugin(commands=[do], notation=damage_codes.spell_out, file_format=FORMAT)
