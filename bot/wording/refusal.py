"""The one exception that a user can cause."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from bot.wording.text import Value


class Place(Protocol):
    """A stretch of what was typed; a `Word` is one."""

    @property
    def source(self) -> str: ...
    @property
    def start(self) -> int: ...
    @property
    def end(self) -> int: ...


class Reading(NamedTuple):
    """What may have been meant. Its button sends the line again with `text` in the place."""

    label: Value
    text: str


class Refusal(Exception):
    """Ends a command without any change. The reply echoes the input and marks `place`."""

    def __init__(
        self, reason: Value, place: Place | None = None, readings: Sequence[Reading] = ()
    ) -> None:
        super().__init__(reason, place, readings)
        self.reason = reason
        self.place = place
        self.readings = readings


class Ambiguity(Refusal):
    """The words were understood, but in more than one way. No other parameter may take them."""
