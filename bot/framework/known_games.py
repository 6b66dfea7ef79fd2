"""The games that are the same on every server, and the files that this process has parsed."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property

from bot.combat.game import AnyGame
from bot.framework.file_format import FileFormat, GamePlugin, LoadedFile, revision_of
from bot.framework.missing_game import missing_game
from bot.wording import Value

#: Of the uploaded files, the cache keeps those last used, up to so many characters of text.
MOST_CACHED_TEXT = 4_000_000
MOST_CACHED_FILES = 200


class KnownGames(Mapping[str, AnyGame]):
    """Maps the ids of the games in Python. For all that a server can play, see `ServerGames`."""

    def __init__(self, plugins: Iterable[GamePlugin], files: FileFormat | None = None) -> None:
        self.plugins: dict[str, GamePlugin] = {}
        self._games: dict[str, AnyGame] = {}
        for plugin in plugins:
            if game := plugin.game:
                if game.id in self._games:
                    raise ValueError(f"{game.id!r} is declared twice")
                self.plugins[game.id], self._games[game.id] = plugin, game
        self.files = files
        self._shipped: dict[str, LoadedFile] = {}
        #: By revision, the last used last. The writer and the readers share it.
        self._cache: dict[str, LoadedFile] = {}
        self._lock = threading.Lock()

    def __getitem__(self, game_id: str) -> AnyGame:
        return self._games[game_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __len__(self) -> int:
        return len(self._games)

    def for_decoding(self, game_id: str) -> AnyGame | None:
        """A game with the stored types of that id. No file is parsed for it."""
        if game_id in self._games:
            return self._games[game_id]
        return missing_game(game_id, self.files) if self.files else None

    @cached_property
    def shipped_sources(self) -> Mapping[str, str]:
        """The text of each shipped file, by its game's id."""
        folder = self.files.shipped if self.files else None
        found = folder.iterdir() if folder and folder.is_dir() else ()
        return {
            file.name.removesuffix(".toml"): file.read_text(encoding="utf-8")
            for file in sorted(found, key=lambda each: each.name)
            if file.name.endswith(".toml")
        }

    @cached_property
    def shipped_revisions(self) -> Mapping[str, str]:
        """The id of each shipped game, by its revision."""
        return {revision_of(source): game for game, source in self.shipped_sources.items()}

    @cached_property
    def shipped_titles(self) -> Mapping[str, Value]:
        files, sources = self.files, self.shipped_sources.items()
        return {game: files.shipped_title(source) for game, source in sources} if files else {}

    def shipped(self, game_id: str) -> LoadedFile:
        if game_id not in self._shipped:
            self._shipped.setdefault(game_id, self._load(self.shipped_sources[game_id]))
        return self._shipped[game_id]

    def revision(self, revision: str, source: Callable[[], str | None]) -> LoadedFile | None:
        """`source` is asked for the text only if that has to be parsed."""
        if game_id := self.shipped_revisions.get(revision):
            return self.shipped(game_id)
        with self._lock:
            loaded = self._cache.get(revision)
        if loaded is None:
            text = source()
            if text is None or revision_of(text) != revision:
                return None
            loaded = self._load(text)
        self._keep(loaded)
        return loaded

    def _keep(self, loaded: LoadedFile) -> None:
        with self._lock:
            is_new = self._cache.pop(loaded.revision, None) is None
            self._cache[loaded.revision] = loaded
            while is_new and self._is_too_full():
                del self._cache[next(iter(self._cache))]

    def _is_too_full(self) -> bool:
        text = sum(len(each.source) for each in self._cache.values())
        return text > MOST_CACHED_TEXT or len(self._cache) > MOST_CACHED_FILES

    def _load(self, source: str) -> LoadedFile:
        assert self.files, "only a registry with a file format has such games"
        definition = self.files.load(source)
        plugin = self.files.plugin_for(definition)
        assert plugin.game
        return LoadedFile(revision_of(source), source, definition, plugin, plugin.game)
