"""Putting a checked export into a server that has just been erased."""

from itertools import chain

import msgspec

from bot.combat.rules import Settings
from bot.framework.document_kinds import ACTIVE_SHEET, CHANNEL_GAME, FIGHT, SETTINGS
from bot.framework.settings import GM_ROLE
from bot.framework.shared_command_context import SharedCommandContext
from bot.store import archive
from bot.store.archive import Document, Header, Logged
from bot.store.documents import Stored
from bot.store.log import retire_ids
from bot.store.servers import Server


def fill_server(ctx: SharedCommandContext, data: bytes, role: str) -> None:
    """Store an export, keeping `role` as the GM role.

    No old button will work: log rows and fights all get new ids.
    """
    here, texts = ctx.channel, archive.unpack(data)
    header = msgspec.json.decode(next(texts), type=Header)
    lines = map(archive.LINE.decode, texts)
    documents: list[Document] = []
    while isinstance(line := next(lines), Document):
        documents.append(line)
    server = Server(ctx.channel.db, here.server)
    retire_ids(server.db, ctx.invocation.now)

    importer = _Importer(ctx, header, documents)
    for document in documents:
        importer.store(document)
    entries = (each for each in chain([line], lines) if isinstance(each, Logged))
    archive.append_entries(server, map(importer.entry, entries), ctx.invocation.id)
    ctx.channel.log.tally_all()
    # A role means nothing on another server, and only a manager may change it.
    if header.server != here.server or not ctx.rights.may_set_gm_role:
        _put_role(ctx, role)


class _Importer:
    """Stores documents and log entries under the ids that they have on this server."""

    def __init__(
        self, ctx: SharedCommandContext, header: Header, documents: list[Document]
    ) -> None:
        self._ctx = ctx
        self._fights: dict[str, str] = {}
        here = ctx.channel
        is_taken = any(_channel_of(document) == here.id for document in documents)
        # Another server has other channels: this one takes over from that of the export.
        moves = header.server != here.server and not is_taken
        self._channels = {header.channel: here.id} if moves else {}

    def store(self, document: Document) -> None:
        documents, key = self._ctx.documents, document.key
        stored = Stored(document.version, bytes(document.body))
        if (channel := _channel_of(document)) and channel in self._channels:
            key = key.removesuffix(channel) + self._channels[channel]
        if document.kind == FIGHT.name:
            fight = documents.decode(FIGHT, stored)
            fight.id = self._fight(fight.id)
            stored = FIGHT.encode(fight)
        documents.stored.save(document.kind, key, stored)

    def entry(self, entry: Logged) -> Logged:
        entry.channel = self._channels.get(entry.channel, entry.channel)
        entry.fight = entry.fight and self._fight(entry.fight)
        return entry

    def _fight(self, old: str) -> str:
        return self._fights.setdefault(old, f"{self._ctx.invocation.id}-{len(self._fights)}")


def _channel_of(document: Document) -> str | None:
    if document.kind == ACTIVE_SHEET.name:
        return document.key.partition("/")[2]
    return document.key if document.kind in (FIGHT.name, SETTINGS.name, CHANNEL_GAME.name) else None


def _put_role(ctx: SharedCommandContext, role: str) -> None:
    """Set the GM role, straight in the store so that it is no undo step."""
    documents = ctx.documents.stored
    for key in {"", *documents.keys(SETTINGS.name)}:
        stored = documents.load(SETTINGS.name, key)
        settings = ctx.documents.decode(SETTINGS, stored) if stored else Settings()
        had_role = settings.values.pop(GM_ROLE.key, None)
        if role and not key:
            settings.values[GM_ROLE.key] = role
        if had_role or GM_ROLE.key in settings.values:
            documents.save(SETTINGS.name, key, SETTINGS.encode(settings))
