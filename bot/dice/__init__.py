"""Dice: the sources of faces, rolling an expression, and enumerating for odds."""
