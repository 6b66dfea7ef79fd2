"""Finding the game that a word names."""

from collections.abc import Sequence

from bot.arguments import Word, find, fold, not_found, pick
from bot.arguments.everyday import GAME_TITLES
from bot.arguments.folding import exact_form
from bot.arguments.kinds import localised
from bot.combat.game import AnyGame
from bot.commands.wording import say
from bot.framework.missing_game import require_present, why_missing
from bot.framework.shared_command_context import SharedCommandContext
from bot.wording import Reading, Refusal, Value, commas

MOST_GAMES_OFFERED = 15


def game_named(ctx: SharedCommandContext, word: Word | None) -> AnyGame:
    """By its id or title, or the start of one. With no word, the channel's game."""
    if word is None:
        if chosen := ctx.games.chosen():
            return require_present(chosen)
        raise Refusal(say("fight.which_game", games=commas(ctx.games.ids())))
    game_id = id_named(ctx, word)
    if (game := ctx.games.get(game_id)) is None:
        raise Refusal(why_missing(game_id))
    return game


def which_game(ctx: SharedCommandContext, line: str, ids: Sequence[str] = ()) -> Refusal:
    """With a button for each, or for each of `ids`. It sends `line` with the id for its `{}`."""
    ids = list(ids or ctx.games.ids())
    named = titles(ctx, ids[:MOST_GAMES_OFFERED])
    readings = [Reading(title, line.replace("{}", each, 1), "line") for each, title in named]
    return Refusal(say("fight.which_game", games=commas(ids)), None, readings)


def id_named(ctx: SharedCommandContext, word: Word) -> str:
    """The games in Python go first, so that no file changes what `ds` or `path` means."""
    if game_id := _file_id(ctx, word.text):
        return game_id
    names = _python_names(ctx)
    if not find(word.text, names):
        for each, title in titles(ctx, ctx.games.file_ids()):
            names += [(each, each), (ctx.plain(title), each)]
    if not find(word.text, names):
        known, ids = [name for name, _ in names], commas(ctx.games.ids())
        raise not_found(word, known, say("what.game"), all_of_them=ids)
    return pick(word, names, say("what.game"))


def games_like(ctx: SharedCommandContext, text: str) -> list[AnyGame]:
    """Where a word could as well be a hero's name. A file then counts by its whole id only."""
    game_id = _file_id(ctx, text)
    ids = [game_id] if game_id else [each for _, each in find(text, _python_names(ctx))]
    return [game for each in ids if (game := ctx.games.get(each))]


def is_title(ctx: SharedCommandContext, text: str) -> bool:
    """Whether it is the whole title of a game that is a file."""
    return any(fold(ctx.plain(each)) == fold(text) for _, each in titles(ctx, ctx.games.file_ids()))


def titles(ctx: SharedCommandContext, ids: list[str]) -> list[tuple[str, Value]]:
    """Each id with its title. No file is loaded for that."""
    found: list[tuple[str, Value]] = []
    for game_id in ids:
        if game_id not in ctx.games.known and (own := ctx.games.uploaded(game_id)):
            found.append((game_id, localised([own.name, own.english_name])))
        elif title := ctx.games.known.shipped_titles.get(game_id):
            found.append((game_id, title))
        elif game := ctx.games.get(game_id):
            found.append((game_id, game.title))
    return found


def game_ids(ctx: SharedCommandContext) -> list[str]:
    return [] if ctx.text else ctx.games.ids()


def _file_id(ctx: SharedCommandContext, text: str) -> str | None:
    ids = {fold(each): each for each in ctx.games.file_ids()}
    return ids.get(fold(text)) or ids.get(GAME_TITLES.get(exact_form(text), ""))


def _python_names(ctx: SharedCommandContext) -> list[tuple[str, str]]:
    return [(name, game.id) for name, game in ctx.registry.game_names(ctx.plain)]
