"""A sheet: its abilities and gear, what follows from them, and how it is typed and shown."""
