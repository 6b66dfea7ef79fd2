"""All that is stored about a user, as a JSON file, without what a reply has kept from them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime

import msgspec

from bot.framework.document_kinds import FIGHT, PERSONAL
from bot.framework.known_games import KnownGames
from bot.store.documents import Documents
from bot.store.log import Entry, Log
from bot.store.users import User
from bot.wording import Viewer
from bot.wording.markup import plain

#: Of the 10 MB that Discord takes, the rest is for documents and indentation.
MOST_LOG_BYTES = 5_000_000


@dataclass(slots=True)
class Found:
    file: bytes = b""
    servers: int = 0
    documents: Counter[str] = field(default_factory=Counter)
    fights: int = 0
    entries: int = 0
    #: Of the entries, those that the file has no room for.
    left_out: int = 0


def collect(user: User, games: KnownGames) -> Found:
    servers = user.servers()
    found, parts = Found(servers=len(servers)), {}
    for server in servers:
        documents = Documents(user.db, server)
        own = {kind.name: dict(_owned(user, documents, kind.name)) for kind in PERSONAL}
        fights = list(_fights(user, documents, games))
        found.documents.update({kind: len(each) for kind, each in own.items() if each})
        found.fights += len(fights)
        log = _newest_entries(user, server, MOST_LOG_BYTES // len(servers), found)
        parts[server] = {**own, "fights": fights, "dice": list(user.tallies(server)), "log": log}
    found.file = msgspec.json.format(msgspec.json.encode({"user": user.id, "servers": parts}))
    return found


def _owned(user: User, documents: Documents, kind: str) -> Iterator[tuple[str, object]]:
    for key, stored in documents.all(kind, f"{user.id}/"):
        document = msgspec.json.decode(stored.body)
        document.pop("id", None)  # As in `/char export`: it only ties fighters to a sheet.
        yield key, document


def _fights(user: User, documents: Documents, games: KnownGames) -> Iterator[object]:
    for channel, stored in documents.all(FIGHT.name):
        if user.quoted_id in stored.body:
            fight = FIGHT.decode(stored, games)
            played = [each.name for each in fight.fighters if each.is_played_by(user.id)]
            if played or fight.gm == user.id:
                yield {"channel": channel, "is_gm": fight.gm == user.id, "fighters": played}


def _newest_entries(user: User, server: str, room: int, found: Found) -> list[msgspec.Raw]:
    lines = []
    for entry in Log(user.db, server).of_user(user.id):
        found.entries += 1
        if room > 0:
            lines.append(msgspec.Raw(msgspec.json.encode(_as_its_sender_saw_it(entry))))
            room -= len(lines[-1])
        else:
            found.left_out += 1
    return lines


def _as_its_sender_saw_it(entry: Entry) -> dict[str, object]:
    body = entry.body
    return {
        "at": datetime.fromtimestamp(int(entry.at), UTC),
        "channel": entry.channel,
        "name": body.user_name,
        "command": body.line,
        "reply": plain(body.views.of(Viewer(entry.user, body.gm == entry.user))),
    }
