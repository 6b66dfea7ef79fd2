"""SQLite: documents, the log and undo steps."""
