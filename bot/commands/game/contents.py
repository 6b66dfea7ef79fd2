"""What a game that is a file has, for `/help` and for the reply to its upload."""

from bot.combat.game import AnyGame
from bot.commands.help.glossary import Entry
from bot.commands.wording import say
from bot.framework import CommandContext
from bot.wording import Value


def entries_of_file(ctx: CommandContext, game: AnyGame | None) -> list[Entry]:
    """Empty for a game in Python, whose entries are in the glossary."""
    file, files = ctx.games.file_of(game) if game else None, ctx.games.known.files
    found = files.help_entries(file.definition) if file and files else ()
    return [Entry(game, title, names, lines) for names, title, lines in found]


def contents_lines(ctx: CommandContext, game: AnyGame) -> list[Value]:
    file, files = ctx.games.file_of(game), ctx.games.known.files
    lines = files.overview(file.definition) if file and files else ()
    return [*lines, say("game.how_to_start", game=game.id)]
