"""A server's fights, sheets, macros and settings, each as versioned JSON."""

from msgspec import Struct
from sqlite_utils import Database

from bot.store.packing import packed, unpacked


class Stored(Struct, frozen=True, array_like=True):
    version: int
    body: bytes


class Documents(Struct, frozen=True):
    db: Database
    server: str

    def load(self, kind: str, key: str) -> Stored | None:
        row = self.db.execute(
            "SELECT version, body FROM documents WHERE server = ? AND kind = ? AND key = ?",
            (self.server, kind, key),
        ).fetchone()
        return Stored(row[0], unpacked(row[1])) if row else None

    def has(self, kind: str, key: str) -> bool:
        query = "SELECT 1 FROM documents WHERE server = ? AND kind = ? AND key = ?"
        return self.db.execute(query, (self.server, kind, key)).fetchone() is not None

    def save(self, kind: str, key: str, stored: Stored | None) -> None:
        if stored is None:
            self.db.execute(
                "DELETE FROM documents WHERE server = ? AND kind = ? AND key = ?",
                (self.server, kind, key),
            )
        else:
            self.db.execute(
                "INSERT INTO documents VALUES (?, ?, ?, ?, ?) ON CONFLICT (server, kind, key)"
                " DO UPDATE SET version = excluded.version, body = excluded.body",
                (self.server, kind, key, stored.version, packed(stored.body)),
            )

    def keys(self, kind: str, prefix: str = "") -> list[str]:
        rows = self.db.execute(
            "SELECT key FROM documents WHERE server = ? AND kind = ? AND key >= ? AND key < ?"
            " ORDER BY key",
            (self.server, kind, prefix, prefix + "\U0010ffff"),
        )
        return [key for (key,) in rows]

    def keys_where(self, kind: str, **fields: str) -> list[str]:
        """The keys of the documents whose top-level fields have these values."""
        tests = " AND json_extract(CAST(unpacked(body) AS TEXT), ?) = ?" * len(fields)
        values = (part for name, value in fields.items() for part in (f"$.{name}", value))
        rows = self.db.execute(
            "SELECT key FROM documents WHERE server = ? AND kind = ?"
            f" AND json_valid(CAST(unpacked(body) AS TEXT)){tests} ORDER BY key",
            (self.server, kind, *values),
        )
        return [key for (key,) in rows]

    def all(self, kind: str, prefix: str = "") -> list[tuple[str, Stored]]:
        return [(key, found) for key in self.keys(kind, prefix) if (found := self.load(kind, key))]
