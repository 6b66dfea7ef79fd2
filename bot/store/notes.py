"""Small things to remember that are never undone, such as the tracker's message."""

from msgspec import Struct
from sqlite_utils import Database


class Notes(Struct, frozen=True):
    db: Database
    server: str

    def get(self, key: str) -> str | None:
        query = "SELECT value FROM notes WHERE server = ? AND key = ?"
        row = self.db.execute(query, (self.server, key)).fetchone()
        return row[0] if row else None

    def set(self, key: str, value: str | None) -> None:
        if value is None:
            self.db.execute("DELETE FROM notes WHERE server = ? AND key = ?", (self.server, key))
        else:
            self.db.execute("REPLACE INTO notes VALUES (?, ?, ?)", (self.server, key, value))
