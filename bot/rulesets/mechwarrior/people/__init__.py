"""People: checks, fights on foot and the time between adventures."""
