"""`ctx.games`: one server's games, which are those in Python, the shipped files and its own."""

import logging
from typing import Any

from bot.combat.fight import AnyFight
from bot.combat.game import AnyGame
from bot.framework.document_kinds import (
    CHANNEL_GAME,
    GAME_FILE,
    REVISION,
    Encounter,
    GameFile,
    Revision,
    Sheet,
)
from bot.framework.documents import OpenDocuments
from bot.framework.file_format import GamePlugin, LoadedFile
from bot.framework.known_games import KnownGames
from bot.wording import Refusal

log = logging.getLogger(__name__)


class ServerGames:
    """A game in Python costs no query. Within a request, a revision is always the same `Game`."""

    def __init__(self, known: KnownGames, documents: OpenDocuments, channel: str) -> None:
        self.known = known
        self._documents, self._channel = documents, channel
        self._revisions: dict[str, LoadedFile | None] = {}
        self._files: dict[AnyGame, LoadedFile] = {}
        self._missing: dict[str, AnyGame] = {}

    def of(self, document: AnyFight | Encounter[Any, Any] | Sheet[Any]) -> AnyGame:
        """A fight's game as it was when that began; a sheet's as it is now.

        If its file is gone, this is a stand-in: see `missing_game`.
        """
        if isinstance(document, Sheet) or not document.revision:
            game = self.get(document.game)
        else:
            game = self._at(document.revision)
        return game or self._stand_in(document.game)

    def get(self, game_id: str) -> AnyGame | None:
        """The game as it is now."""
        if game_id in self.known:
            return self.known[game_id]
        if own := self.uploaded(game_id):
            return self._at(own.revision)
        if game_id in self.known.shipped_sources:
            return self._use(self.known.shipped(game_id))
        return None

    def ids(self) -> list[str]:
        return [*self.known, *self.file_ids()]

    def file_ids(self) -> list[str]:
        return sorted({*self.known.shipped_sources, *self.uploaded_ids()})

    def uploaded_ids(self) -> list[str]:
        return self._documents.stored.keys(GAME_FILE.name)

    def uploaded(self, game_id: str) -> GameFile | None:
        return self._documents.get(GAME_FILE, game_id)

    def chosen_id(self) -> str | None:
        """What `/game use` has chosen for this channel. It may have been removed since."""
        chosen = self._documents.get(CHANNEL_GAME, self._channel)
        return chosen.game if chosen else None

    def chosen(self) -> AnyGame | None:
        game_id = self.chosen_id()
        return (self.get(game_id) or self._stand_in(game_id)) if game_id else None

    def file_of(self, game: AnyGame) -> LoadedFile | None:
        """None for a game in Python, and for a stand-in."""
        return self._files.get(game)

    def plugin_of(self, game: AnyGame) -> GamePlugin | None:
        file = self.file_of(game)
        return file.plugin if file else self.known.plugins.get(game.id)

    def pin(self, game: AnyGame) -> str:
        """The revision for a fight to keep. A shipped text is stored too, as updates change it."""
        if file := self.file_of(game):
            self.store(file.revision, file.source)
        return file.revision if file else ""

    def store(self, revision: str, source: str) -> None:
        """Revisions are no part of an undo step: another channel may have come to need one."""
        stored = self._documents.stored
        if not stored.has(REVISION.name, revision):
            stored.save(REVISION.name, revision, REVISION.encode(Revision(source)))

    def source(self, revision: str) -> str | None:
        stored = self._documents.stored.load(REVISION.name, revision)
        return self._documents.decode(REVISION, stored).source if stored else None

    def _at(self, revision: str) -> AnyGame | None:
        if revision not in self._revisions:
            try:
                loaded = self.known.revision(revision, lambda: self.source(revision))
            except Refusal:  # From a newer version. Its fight must still end, and its sheets show.
                log.warning("Revision %s of a game file no longer loads", revision)
                loaded = None
            self._revisions[revision] = loaded
        file = self._revisions[revision]
        return self._use(file) if file else None

    def _use(self, file: LoadedFile) -> AnyGame:
        self._files[file.game] = file
        return file.game

    def _stand_in(self, game_id: str) -> AnyGame:
        if game_id not in self._missing:
            game = self.known.for_decoding(game_id)
            assert game, "a document of an unknown game does not decode"
            self._missing[game_id] = game
        return self._missing[game_id]
