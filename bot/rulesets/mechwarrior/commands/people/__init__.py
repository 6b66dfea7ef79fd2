"""`/mw`: checks, fights on foot and the time between adventures."""
