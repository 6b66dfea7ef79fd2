"""How often each face has fallen, counted as it is logged so that `/stats` never reads the log."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from msgspec import Struct
from sqlite_utils import Database

from bot.dice import Face

#: A fixed list keeps the table small. The d3 is missing because a Fate die is logged as one.
COUNTED_SIDES = (4, 6, 8, 10, 12, 20, 100)
#: A channel's evening ends with a break this long, and after a day at the latest.
BREAK_S = 6 * 3600
LONGEST_EVENING_S = 24 * 3600


@dataclass(frozen=True, slots=True)
class Tally:
    """One player's rolls of one kind of die."""

    user: str
    name: str
    #: How often the 1 fell, the 2, and so on.
    counts: list[int]

    @property
    def sides(self) -> int:
        return len(self.counts)

    @property
    def rolls(self) -> int:
        return sum(self.counts)


class Tallies(Struct, frozen=True):
    db: Database
    server: str
    channel: str

    def count(self, user: str, name: str, at: float, faces: Iterable[Face]) -> None:
        """Add those of `faces` that the bot has just rolled: not typed or kept ones."""
        fresh = Counter(
            (face.sides, face.value)
            for face in faces
            if face.origin == "rolled" and not face.kept and face.sides in COUNTED_SIDES
            if not face.is_listed
        )
        if not fresh:
            return
        began, latest = self.latest_evening() or (at, at)
        if at - latest >= BREAK_S or at - began >= LONGEST_EVENING_S:
            began = at
        self.db.conn.executemany(
            "INSERT INTO tallies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
            " ON CONFLICT (server, channel, user, sides, face) DO UPDATE SET"
            " user_name = excluded.user_name, at = excluded.at, evening = excluded.evening,"
            " that_evening = excluded.ever + (evening = excluded.evening) * that_evening,"
            " ever = ever + excluded.ever",
            [
                (self.server, self.channel, user, sides, face, name, at, began, times, times)
                for (sides, face), times in fresh.items()
            ],
        )

    def latest_evening(self) -> tuple[float, float] | None:
        """The times of its first and its last counted roll."""
        row: tuple[float, float] | None = self.db.execute(
            "SELECT evening, at FROM tallies WHERE server = ? AND channel = ?"
            " ORDER BY at DESC LIMIT 1",
            (self.server, self.channel),
        ).fetchone()
        return row

    def of_evening(self, began: float) -> list[Tally]:
        return self._select("that_evening", "channel = ? AND evening = ?", self.channel, began)

    def of_all_time(self) -> list[Tally]:
        return self._select("ever", "channel = ?", self.channel)

    def of_user_everywhere(self, user: str) -> list[Tally]:
        return self._select("ever", "user = ?", user)

    def _select(self, column: str, where: str, *values: str | float) -> list[Tally]:
        rows = self.db.execute(
            f"SELECT user, user_name, sides, face, {column} FROM tallies"
            f" WHERE server = ? AND {where} AND face BETWEEN 1 AND sides ORDER BY at",
            (self.server, *values),
        )
        latest_names: dict[str, str] = {}
        counts: dict[tuple[str, int], list[int]] = {}
        for user, name, sides, face, times in rows:
            latest_names[user] = name
            counts.setdefault((user, sides), [0] * sides)[face - 1] += times
        return [Tally(user, latest_names[user], each) for (user, _), each in counts.items()]
