"""Importing this loads every game, ahead of the forks that `kills` makes."""

from bot.engine.shelf import load_library

load_library()
