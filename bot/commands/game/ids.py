"""Which ids a server's own games may have."""

from bot.arguments import fold
from bot.arguments.params import params_of
from bot.commands.game.choosing import NO_GAME
from bot.commands.help.topics import ALL_COMMANDS
from bot.commands.stat_blocks.bestiary import New
from bot.commands.wording import say
from bot.framework.registry import Registry
from bot.wording import Refusal


def require_usable_id(registry: Registry, game_id: str) -> None:
    """Refuse one that would mean something else after `/help`, `/char new` or `/game use`."""
    wanted = fold(game_id)
    if wanted in map(fold, registry.games):
        raise Refusal(say("game.id_built_in", game=game_id))
    options = (name for param in params_of(New) for name in param.names)
    is_word = wanted in map(fold, (*options, *NO_GAME, *ALL_COMMANDS))
    if is_word or registry.names.meaning(game_id) or registry.names.depends_on_game(game_id):
        raise Refusal(say("game.id_is_command", game=game_id))
