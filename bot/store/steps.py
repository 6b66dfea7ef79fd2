"""A channel's undo steps: each changed document, before and after."""

import sys
from collections.abc import Callable, Iterator

import msgspec
from msgspec import Struct
from sqlite_utils import Database

from bot.store.documents import Stored
from bot.store.packing import compress, decompress

UNDO_DEPTH = 100


class Change(msgspec.Struct, frozen=True, array_like=True):
    kind: str
    key: str
    before: Stored | None
    after: Stored | None

    def reversed(self) -> "Change":
        return Change(self.kind, self.key, self.after, self.before)


class UndoStep(Struct, frozen=True):
    entry: int
    changes: list[Change]


_CHANGES = msgspec.msgpack.Decoder(list[Change])
_HERE = "server = ? AND channel = ?"


class Steps(Struct, frozen=True):
    db: Database
    server: str
    channel: str

    def push(self, step: UndoStep) -> None:
        """Add a step, and drop those that could have been redone."""
        here = (self.server, self.channel)
        packed = _pack(step.changes)
        self.db.execute(f"DELETE FROM steps WHERE {_HERE} AND undone = 1", here)
        self.db.execute("INSERT INTO steps VALUES (?, ?, ?, 0, ?)", (step.entry, *here, packed))
        self.db.execute(
            f"DELETE FROM steps WHERE entry IN (SELECT entry FROM steps WHERE {_HERE}"
            " AND undone = 0 ORDER BY entry DESC LIMIT -1 OFFSET ?)",
            (*here, UNDO_DEPTH),
        )

    def to_undo(self, before: int = sys.maxsize) -> UndoStep | None:
        """The latest step that stands, or the latest before the entry `before`."""
        return self._first(f"undone = 0 AND entry < {before:d} ORDER BY entry DESC")

    def to_redo(self) -> UndoStep | None:
        return self._first("undone = 1 ORDER BY entry")

    def set_undone(self, step: UndoStep, undone: bool) -> None:
        self.db.execute("UPDATE steps SET undone = ? WHERE entry = ?", (undone, step.entry))

    def drop(self, step: UndoStep) -> None:
        self.db.execute("DELETE FROM steps WHERE entry = ?", (step.entry,))

    def _first(self, where: str) -> UndoStep | None:
        query = f"SELECT entry, changes FROM steps WHERE {_HERE} AND {where} LIMIT 1"
        row = self.db.execute(query, (self.server, self.channel)).fetchone()
        return UndoStep(row[0], _unpack(row[1])) if row else None


def rewrite_steps(db: Database, server: str, rewritten: Callable[[Change], Change | None]) -> None:
    """Pass all of a server's changes through `rewritten`, newest first. An emptied step goes."""
    query = "SELECT entry FROM steps WHERE server = ? ORDER BY entry DESC"
    for (entry,) in db.execute(query, (server,)).fetchall():
        (packed,) = db.execute("SELECT changes FROM steps WHERE entry = ?", (entry,)).fetchone()
        old = _unpack(packed)
        if not (new := [each for each in map(rewritten, old) if each]):
            db.execute("DELETE FROM steps WHERE entry = ?", (entry,))
        elif new != old:
            db.execute("UPDATE steps SET changes = ? WHERE entry = ?", (_pack(new), entry))


def unpacked_steps(db: Database, server: str) -> Iterator[bytes]:
    """The bytes of each of a server's steps, newest first, to be searched."""
    query = "SELECT entry FROM steps WHERE server = ? ORDER BY entry DESC"
    for (entry,) in db.execute(query, (server,)).fetchall():
        (packed,) = db.execute("SELECT changes FROM steps WHERE entry = ?", (entry,)).fetchone()
        yield decompress(packed)


def _pack(changes: list[Change]) -> bytes:
    return compress(msgspec.msgpack.encode(changes))


def _unpack(packed: bytes) -> list[Change]:
    return _CHANGES.decode(decompress(packed))
