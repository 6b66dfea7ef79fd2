"""Every command, with its dice and the text that each viewer got."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

import msgspec
from msgspec import Struct, field
from sqlite_utils import Database

from bot.dice import Face
from bot.store.tallies import Tallies
from bot.wording import Viewer


class Views(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A reply as Markdown. The GM's and a user's view are kept only where they differ."""

    public: str = ""
    gm: str | None = None
    users: dict[str, str] = {}

    def of(self, viewer: Viewer) -> str:
        if viewer.is_gm and self.gm is not None:
            return self.gm
        return self.users.get(viewer.user or "", self.public)


class StoredChoice(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """What a button or one choice of a menu sends."""

    label: str
    line: str
    fighters: list[tuple[int, str]] = []


class StoredField(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """One field of a form. Its answer is sent as `key:answer`, or without a key as it is."""

    key: str
    label: str
    hint: str = ""
    value: str = ""
    is_required: bool = False
    is_long: bool = False


class StoredForm(Struct, forbid_unknown_fields=True, omit_defaults=True):
    title: str
    fields: list[StoredField]


class StoredButton(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A button or a menu, with what makes it stale."""

    label: str
    choices: list[StoredChoice] = field(name="commands")
    is_menu: bool = False
    style: str = "plain"
    question: int | None = None
    turn_number: int | None = None
    repeatable: bool = False
    only_for: str | None = None
    #: Beside the GM, who is shown it; None for everyone.
    shown_to: list[str] | None = None
    #: Its place among the message's buttons, as they are shown.
    position: int = 0
    meant_for: str | None = None
    is_main: bool = False
    #: It belongs to what the fight is waiting for, which may be a message of its own.
    in_prompt: bool = False
    form: StoredForm | None = None


class Replay(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """What `/fix` needs to run a command again."""

    command: str
    #: What followed its name, then the text of each fix.
    texts: list[str]
    user: str
    user_name: str
    was_gm: bool = False
    #: Faces of an earlier version that this one did not need: a fix never buys a new roll.
    spare: list[Face] = []
    question: int | None = None
    #: The lines that the same press ran first, such as the walk up to an attack.
    lead_up: list[str] = []

    @property
    def is_fix(self) -> bool:
        return len(self.texts) > 1


class FlowRecord(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """Of a request after which the fight went on by itself: what gives its dice back."""

    #: Who rolled each of the entry's faces.
    rollers: list[str]
    #: The positions of the faces of the command that `/fix` would correct.
    own: list[int]
    #: The press only ended a turn, so `/fix` reaches through it.
    only_moves_on: bool = False


class AskedCheck(Struct, forbid_unknown_fields=True):
    """A check that the GM has asked of the party."""

    #: What follows the name of the game's check command.
    text: str
    is_blind: bool = False


class Body(Struct, forbid_unknown_fields=True, omit_defaults=True):
    """What a log entry keeps as JSON, beside the columns that are searched."""

    user_name: str
    line: str
    command: str
    views: Views
    faces: list[Face] = []
    #: Rolled with `geheim` or `blind`.
    is_secret: bool = False
    #: The positions in `faces` of those that someone was kept from seeing.
    secret_faces: list[int] = []
    #: Who ran the channel's fight at the time.
    gm: str | None = None
    #: Whether it belongs in the story of the evening, unlike help or a status.
    is_event: bool = False
    buttons: list[StoredButton] = field(default=[], name="controls")
    #: The public message as posted, with the earlier steps of the same exchange.
    message: str = ""
    #: Whether the next press may add to that message.
    is_amendable: bool = False
    #: Its prompt was a message of its own, which `message` then is.
    is_split: bool = False
    replay: Replay | None = None
    flow: FlowRecord | None = None
    asked: AskedCheck | None = None
    #: A GM sent it and it changed the fight, so only a GM may take it back.
    by_gm: bool = False

    @property
    def own_faces(self) -> list[Face]:
        """Those of the command itself, without what the flow of the round rolled around it."""
        return [self.faces[position] for position in self.flow.own] if self.flow else self.faces

    @property
    def open_faces(self) -> list[Face]:
        secret = set(self.secret_faces)
        return [face for position, face in enumerate(self.faces) if position not in secret]


class Entry(Struct, forbid_unknown_fields=True):
    request: str
    channel: str
    user: str
    at: float
    ok: bool
    body: Body
    fight: str | None = None
    #: The first entry of the exchange whose message this one was edited into.
    root: int | None = None
    #: Names the button that sent it, if that works only once.
    pressed: str | None = None
    undone: bool = False
    id: int = 0


_COLUMNS = "request, channel, user, at, ok, body, fight, root, pressed, undone"
_BODY = msgspec.json.Decoder(Body)


class Log(Struct, frozen=True):
    db: Database
    server: str

    def has_run(self, request: str) -> bool:
        return bool(self.db.execute("SELECT 1 FROM log WHERE request = ?", (request,)).fetchone())

    def append(self, entry: Entry) -> int:
        values = list(msgspec.structs.astuple(entry)[:-1])
        values[5] = msgspec.json.encode(entry.body)
        cursor = self.db.execute(
            f"INSERT INTO log (server, fixable, {_COLUMNS}) VALUES ({', '.join('?' * 12)})",
            (self.server, entry.body.replay is not None, *values),
        )
        self._tally(entry, entry.body.open_faces)
        return cursor.lastrowid or 0

    def tally_all(self) -> None:
        """Count the dice of the whole log, an hour at a time. An import writes past `append`."""
        for _, entries in groupby(self._select("ok ORDER BY id"), lambda entry: entry.at // 3600):
            faces: defaultdict[tuple[str, str], list[Face]] = defaultdict(list)
            latest: dict[tuple[str, str], Entry] = {}
            for entry in filter(lambda entry: entry.body.faces, entries):
                faces[entry.channel, entry.user] += entry.body.open_faces
                latest[entry.channel, entry.user] = entry
            for channel_and_user, entry in latest.items():
                self._tally(entry, faces[channel_and_user])

    def _tally(self, entry: Entry, faces: list[Face]) -> None:
        tallies = Tallies(self.db, self.server, entry.channel)
        tallies.count(entry.user, entry.body.user_name, entry.at, faces)

    def set_undone(self, entry_id: int, undone: bool) -> None:
        self.db.execute("UPDATE log SET undone = ? WHERE id = ?", (undone, entry_id))

    def get(self, channel: str, entry_id: int) -> Entry | None:
        return next(self._select("id = ? AND channel = ?", entry_id, channel), None)

    def latest(self, channel: str, most: int) -> Iterator[Entry]:
        """Accepted commands, newest first."""
        return self._select("channel = ? AND ok ORDER BY id DESC LIMIT ?", channel, most)

    def players(self, channel: str, most: int) -> list[str]:
        """Who has rolled or acted in the channel's latest `most` commands."""
        query = """
            SELECT DISTINCT user FROM (
                SELECT user, fixable, pressed FROM log
                WHERE server = ? AND channel = ? AND ok ORDER BY id DESC LIMIT ?
            ) WHERE fixable OR pressed IS NOT NULL"""
        return [user for (user,) in self.db.execute(query, (self.server, channel, most))]

    def of_fight(self, fight: str) -> Iterator[Entry]:
        return self._select("fight = ? AND ok ORDER BY id", fight, index="log_by_fight")

    def latest_of_fight(self, fight: str, most: int) -> Iterator[Entry]:
        where = "fight = ? AND ok ORDER BY id DESC LIMIT ?"
        return self._select(where, fight, most, index="log_by_fight")

    def of_user(self, user: str) -> Iterator[Entry]:
        """Refused commands too, newest first."""
        return self._select("user = ? ORDER BY id DESC", user)

    def holding(
        self, texts: Sequence[str], fields: Sequence[str], commands: Sequence[str]
    ) -> Iterator[Entry]:
        """The entries that hold one of `texts`, have one of `fields`, or are one of `commands`."""
        needles = [msgspec.json.encode(text)[1:-1].decode() for text in texts]
        needles += [f'"{name}":' for name in fields]
        needles += [f'"command":"{name}"' for name in commands]
        found = "EXISTS (SELECT 1 FROM json_each(?) WHERE instr(CAST(body AS TEXT), value))"
        return self._select(found, msgspec.json.encode(needles).decode())

    def rewrite(self, entry: Entry) -> None:
        body, fixable = msgspec.json.encode(entry.body), entry.body.replay is not None
        self.db.execute(
            "UPDATE log SET user = ?, ok = ?, fixable = ?, body = ? WHERE id = ?",
            (entry.user, entry.ok, fixable, body, entry.id),
        )

    def exchange(self, entry: Entry) -> list[Entry]:
        """The entries that share its message and still stand, oldest first."""
        root = entry.root or entry.id
        later = self._select("root = ? AND NOT undone ORDER BY id", root, index="log_by_root")
        return [*self._select("id = ?", root), *later]

    def is_amended(self, entry: Entry) -> bool:
        query = "SELECT 1 FROM log INDEXED BY log_by_root WHERE root = ? AND NOT undone"
        return bool(self.db.execute(query, (entry.id,)).fetchone())

    def was_pressed(self, pressed: str) -> bool:
        query = "SELECT 1 FROM log WHERE pressed = ? AND NOT undone"
        return bool(self.db.execute(query, (pressed,)).fetchone())

    def _select(self, where: str, *values: str | int, index: str = "") -> Iterator[Entry]:
        table = f"log INDEXED BY {index}" if index else "log"
        query = f"SELECT {_COLUMNS}, id FROM {table} WHERE server = ? AND {where}"
        for row in self.db.execute(query, (self.server, *values)):
            request, channel, user, at, ok, body, fight, root, pressed, undone, entry_id = row
            yield Entry(
                *(request, channel, user, at, bool(ok), _BODY.decode(body), fight, root, pressed),
                undone=bool(undone),
                id=entry_id,
            )


def delete_entries(db: Database, ids: Sequence[int]) -> None:
    """With their undo steps. An entry that was edited into one's message then stands alone."""
    for statement in (
        "DELETE FROM steps WHERE entry = ?",
        "UPDATE log SET root = NULL WHERE root = ?",
        "DELETE FROM log WHERE id = ?",
    ):
        db.conn.executemany(statement, ((each,) for each in ids))


def retire_ids(db: Database, now: float) -> None:
    """Let new entries start beyond any id that a button in the chat may still carry.

    After a restore or an import, those can be ids that this database has yet to give out. No
    database writes a thousand entries a second for its whole life, so the clock is beyond all.
    """
    db.execute(
        "INSERT INTO sqlite_sequence SELECT 'log', 0"
        " WHERE NOT EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'log')"
    )
    db.execute("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = 'log'", [int(now * 1000)])


def channels_last_fought_in(db: Database, seconds: float) -> list[tuple[str, str]]:
    """Server and channel, over all servers. Only the end of the log is read."""
    query = """
        WITH tail AS (SELECT server, channel, fight, at FROM log ORDER BY id DESC LIMIT 20000)
        SELECT DISTINCT server, channel FROM tail
        WHERE fight IS NOT NULL AND at >= (SELECT max(at) FROM tail) - ?"""
    return [(server, channel) for server, channel in db.execute(query, (seconds,))]
