"""The values that a sentence is made of. A plain `str` is a user's text and is always escaped."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from bot.wording.audience import Audience


@dataclass(frozen=True, slots=True)
class Text:
    """An entry of a package's catalogue, with the values for its placeholders."""

    package: str
    key: str
    values: tuple[tuple[str, "Value"], ...] = ()


@dataclass(frozen=True, slots=True)
class Restricted:
    """`value` for its audience, `otherwise` for the rest."""

    value: "Value"
    audience: Audience
    otherwise: "Value" = ""


@dataclass(frozen=True, slots=True)
class Joined:
    """Parts in a row. Those that are empty for a viewer are left out, with their separator."""

    parts: tuple["Value", ...]
    separator: str = " "


@dataclass(frozen=True, slots=True)
class Markdown:
    """Text that the bot itself has marked up, so it is not escaped again."""

    source: str


@dataclass(frozen=True, slots=True)
class Mention:
    id: str
    is_role: bool = False


class Worded(Protocol):
    """Something that knows how to appear in a sentence, such as a fighter who may be hidden."""

    def worded(self) -> "Value": ...


Value: TypeAlias = str | int | float | Text | Restricted | Joined | Markdown | Mention | Worded


def commas(parts: Iterable[Value]) -> Joined:
    return Joined(tuple(parts), ", ")


def dots(parts: Iterable[Value]) -> Joined:
    return Joined(tuple(parts), " · ")


def lines(parts: Iterable[Value]) -> Joined:
    return Joined(tuple(parts), "\n")
