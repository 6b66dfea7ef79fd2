"""The documents that one command has open. It changes them in place, and what differs is saved."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, TypeVar

import msgspec
from msgspec import Raw, structs

from bot.arguments import fold
from bot.combat.fight import Fight
from bot.framework.document_kinds import KINDS, DocumentKind
from bot.framework.known_games import KnownGames
from bot.framework.wording import say
from bot.store.documents import Documents, Stored
from bot.store.errors import StorageError, StorageFault
from bot.store.steps import Change
from bot.wording import Refusal

T = TypeVar("T")


def owned_key(user: str, name: str) -> str:
    return f"{user}/{fold(name)}"


@dataclass(slots=True)
class _Encoded:
    """A document as JSON. A fight is mostly its fighters, so it also keeps each one's apart."""

    stored: Stored | None = None
    game: str = ""
    fighters: Sequence[Raw] = ()

    @classmethod
    def of(cls, kind: DocumentKind[Any], document: object) -> "_Encoded":
        if not isinstance(document, Fight):
            return cls(None if document is None else kind.encode(document))
        fighters = [Raw(msgspec.json.encode(each)) for each in document.fighters]
        whole = kind.encode(structs.replace(document, fighters=fighters))
        return cls(whole, document.game, fighters)

    def fighters_unlike(self, earlier: "_Encoded") -> list[Raw]:
        known = earlier.fighters if earlier.game == self.game else ()
        return [new for new, old in zip_longest(self.fighters, known) if new and new != old]


@dataclass(slots=True)
class _Open:
    loaded: Stored | None
    document: Any
    #: How this version writes it if nothing changes; an earlier one may have differed.
    untouched: _Encoded


class OpenDocuments:
    def __init__(
        self,
        documents: Documents,
        games: KnownGames,
        refresh: Callable[[object], None],
        *,
        only_reads: bool = False,
    ) -> None:
        """`refresh` renews what a document only copies from elsewhere. That is no change to it.

        With `only_reads`, nothing is kept to tell `changes` by.
        """
        self._only_reads = only_reads
        self.stored = documents
        self._games = games
        self._refresh = refresh
        self._open: dict[tuple[DocumentKind[Any], str], _Open] = {}

    def get(self, kind: DocumentKind[T], key: str) -> T | None:
        document: T | None = self._opened(kind, key).document
        return document

    def loaded(self, kind: DocumentKind[Any], key: str) -> Stored | None:
        return self._opened(kind, key).loaded

    def put(self, kind: DocumentKind[T], key: str, document: T | None) -> None:
        """Add or replace a document, or with None delete it."""
        self._opened(kind, key).document = document

    def owned(self, kind: DocumentKind[T], user: str) -> dict[str, T]:
        keys = self.stored.keys(kind.name, f"{user}/")
        return {key: found for key in keys if (found := self.get(kind, key)) is not None}

    def save(self, changes: Sequence[Change]) -> None:
        for change in changes:
            self.stored.save(change.kind, change.key, change.after)

    def changes(self) -> list[Change]:
        changes = []
        for (kind, key), each in self._open.items():
            now = _Encoded.of(kind, each.document)
            if now.stored != each.untouched.stored:
                self._require_loadable(kind, each, now)
                changes.append(Change(kind.name, key, each.loaded, now.stored))
        return changes

    def _require_loadable(self, kind: DocumentKind[Any], opened: _Open, now: _Encoded) -> None:
        """Refuse a document that would not load again. msgspec checks bounds only on loading.

        Fighters that are as they were loaded are left out, unless a fault's place is to be told.
        """
        if now.fighters:
            news = structs.replace(opened.document, fighters=now.fighters_unlike(opened.untouched))
            with suppress(msgspec.ValidationError):
                self.decode(kind, kind.encode(news))
                return
        try:
            if now.stored:
                self.decode(kind, now.stored)
        except msgspec.ValidationError as error:
            raise Refusal(say("beyond_bounds", cause=str(error))) from None

    def conflict(self, changes: Sequence[Change]) -> Change | None:
        """The first change whose document no longer equals its `before`, if any."""
        for change in changes:
            present = self.stored.load(change.kind, change.key)
            if not self._same(KINDS[change.kind], present, change.before):
                return change
        return None

    def rewrite(self, changes: Sequence[Change]) -> None:
        """Save at once and close all documents, so that the changes make no undo step."""
        self.save(changes)
        self.forget()

    def forget(self) -> None:
        self._open.clear()

    def decode(self, kind: DocumentKind[T], stored: Stored) -> T:
        return kind.decode(stored, self._games)

    def _opened(self, kind: DocumentKind[Any], key: str) -> _Open:
        return self._open.get((kind, key)) or self._load(kind, key)

    def _load(self, kind: DocumentKind[Any], key: str) -> _Open:
        stored = self.stored.load(kind.name, key)
        document = stored and self._read(kind, key, stored)
        self._refresh(document)
        untouched = _Encoded() if self._only_reads else _Encoded.of(kind, document)
        opened = self._open[kind, key] = _Open(stored, document, untouched)
        return opened

    def _read(self, kind: DocumentKind[T], key: str, stored: Stored) -> T:
        try:
            return self.decode(kind, stored)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            fault = StorageFault.NEWER if stored.version > kind.version else StorageFault.DAMAGED
            what = f"the {kind.name} {key!r} of server {self.stored.server} ({error})"
            raise StorageError(fault, what) from error

    def _same(self, kind: DocumentKind[T], one: Stored | None, other: Stored | None) -> bool:
        if one == other or one is None or other is None:
            return one == other
        # Bytes that differ may still be one document, written by two versions.
        return self.decode(kind, one) == self.decode(kind, other)
