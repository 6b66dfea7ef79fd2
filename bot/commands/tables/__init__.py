"""`/gm table`: the games' tables as spreadsheets, and random tables of a GM's own."""
