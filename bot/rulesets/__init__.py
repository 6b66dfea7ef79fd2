"""The games, a folder each. A folder's `plugin.py` lists all that its game offers."""
