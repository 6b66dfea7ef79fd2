"""The one exception that a user can cause."""

from typing import Protocol

from bot.wording.text import Value


class Place(Protocol):
    """A stretch of what was typed; a `Word` is one."""

    @property
    def source(self) -> str: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class Refusal(Exception):
    """Ends a command without any change. The reply echoes the input and marks `place`."""

    def __init__(self, reason: Value, place: Place | None = None) -> None:
        super().__init__(reason, place)
        self.reason = reason
        self.place = place
