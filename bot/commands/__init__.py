"""The commands that belong to no game."""
