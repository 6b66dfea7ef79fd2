"""What the core must know of games that are files. Their interpreter is a layer above it."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from typing import Any, Protocol, runtime_checkable

from bot.combat.fight import AnyFighter
from bot.combat.game import AnyGame
from bot.combat.pages import Page
from bot.combat.rules import ChannelRules
from bot.wording import Value


class GamePlugin(Protocol):
    """As much of a `Plugin` as may differ from server to server."""

    @property
    def game(self) -> AnyGame | None: ...
    @property
    def check(self) -> Any: ...
    @property
    def pages(self) -> Callable[[ChannelRules, AnyFighter], Iterable[Page]] | None: ...


@runtime_checkable
class Definition(Protocol):
    """A parsed file."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> Value: ...
    @property
    def source(self) -> str: ...


@dataclass(frozen=True, kw_only=True, eq=False)
class FileFormat:
    #: Checks an upload through and through. It runs in a worker process.
    read: Callable[[bytes], Definition]
    #: For a text that was accepted before.
    load: Callable[[str], Definition]
    #: Far quicker than loading it.
    shipped_title: Callable[[str], Value]
    plugin_for: Callable[[Any], GamePlugin]
    #: What the game has and how to start it, as lines.
    overview: Callable[[Any], Iterable[Value]]
    #: For each action, value and condition: its words, its title and its lines of help.
    help_entries: Callable[[Any], Iterable[tuple[Sequence[str], Value, Sequence[Value]]]]
    #: What a sheet's stats hold that the definition does not know.
    misfits: Callable[[Any, Any], Sequence[Value]]
    #: A sheet's stats as lines, without any definition.
    stored_values: Callable[[Any], Iterable[Value]]
    #: The stored types. All such games share them, so documents decode without their game.
    stats: type[Any]
    scene: type[Any]
    question: Any
    #: The folder of the games that every server has, each as `<id>.toml`.
    shipped: Traversable


@dataclass(frozen=True, slots=True)
class LoadedFile:
    """One revision of a game, ready to play."""

    revision: str
    source: str
    definition: Definition
    plugin: GamePlugin
    game: AnyGame


def revision_of(source: str) -> str:
    """A text's name, which is the same on every server."""
    return hashlib.sha256(source.encode()).hexdigest()[:32]
