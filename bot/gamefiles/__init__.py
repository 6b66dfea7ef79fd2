"""Games that are TOML files, and the one ruleset that plays them."""

from bot.gamefiles.loading import read_game

__all__ = ["read_game"]
