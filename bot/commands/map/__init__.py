"""The `/map` commands."""
