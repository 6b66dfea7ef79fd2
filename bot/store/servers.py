"""All that one server has stored: counting it, erasing it, and asking before that."""

from dataclasses import astuple, dataclass

from sqlite_utils import Database

MINUTES_TO_CONFIRM = 10


@dataclass(frozen=True, slots=True)
class Proposal:
    """An import or a purge that waits for the one who asked to confirm it."""

    command: str
    request: str
    channel: str
    user: str
    at: float
    file: bytes


@dataclass(frozen=True, slots=True)
class Server:
    db: Database
    id: str

    def count_documents(self) -> dict[str, int]:
        query = "SELECT kind, count(*) FROM documents WHERE server = ? GROUP BY kind"
        return dict(self.db.execute(query, (self.id,)))

    def count_entries(self) -> int:
        query = "SELECT count(*) FROM log WHERE server = ?"
        return int(self.db.execute(query, (self.id,)).fetchone()[0])

    def notes(self) -> dict[str, str]:
        return dict(self.db.execute("SELECT key, value FROM notes WHERE server = ?", (self.id,)))

    def erase(self) -> None:
        """Delete the server's rows from every table with a `server` column, known or new."""
        for table in self.db.tables:
            if "server" in table.columns_dict:
                self.db.execute(f'DELETE FROM "{table.name}" WHERE server = ?', (self.id,))

    def proposal(self) -> Proposal | None:
        query = "SELECT command, request, channel, user, at, file FROM proposals WHERE server = ?"
        row = self.db.execute(query, (self.id,)).fetchone()
        return Proposal(*row) if row else None

    def propose(self, proposal: Proposal) -> None:
        """Store a proposal, in place of any earlier one."""
        values = (self.id, *astuple(proposal))
        self.db.execute("REPLACE INTO proposals VALUES (?, ?, ?, ?, ?, ?, ?)", values)

    def withdraw(self) -> None:
        self.db.execute("DELETE FROM proposals WHERE server = ?", (self.id,))


def forget_proposals(db: Database, before: float) -> int:
    return db.execute("DELETE FROM proposals WHERE at < ?", (before,)).rowcount
