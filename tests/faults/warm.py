"""Importing this loads every game, ahead of the forks that `kills` makes."""

from bot.engine.loader import load_registry

load_registry()
