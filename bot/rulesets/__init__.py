"""The games, a folder each. A folder's `book.py` holds its `book`."""

FOLDERS = [
    "dsa",
    "generic",
    "halo",
    "pathfinder",
    "mechwarrior",
    "tiriel",
]
