"""The one error that a text can cause."""

from collections.abc import Iterable
from typing import NamedTuple

from lark import Token


class Span(NamedTuple):
    start: int
    end: int

    @classmethod
    def of(cls, token: Token) -> "Span":
        start = token.start_pos or 0
        return cls(start, start + len(token))


class Edit(NamedTuple):
    start: int
    end: int
    text: str

    def applied_to(self, source: str) -> str:
        return f"{source[: self.start]}{self.text}{source[self.end :]}".strip()


class DiceError(ValueError):
    """Dice text that is refused.

    `code` names the cause and `details` fill its sentence. No `span` means the whole text.
    """

    def __init__(
        self, code: str, span: Span | None = None, edits: Iterable[Edit] = (), **details: str | int
    ) -> None:
        super().__init__(code)
        self.code = code
        self.span = span
        self.details = details
        #: Changes that might mend the text, likeliest first.
        self.edits = tuple(edits)
        #: The mended texts that turned out to be valid.
        self.suggestions: tuple[str, ...] = ()

    @classmethod
    def at(cls, token: Token, code: str, *replacements: str, **details: str | int) -> "DiceError":
        span = Span.of(token)
        return cls(code, span, [Edit(*span, text) for text in replacements], **details)
