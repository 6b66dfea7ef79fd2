"""Split the text of a command into words, options and a comment."""

from functools import lru_cache

from lark import Lark, Token, Transformer, UnexpectedInput
from msgspec import Struct

QUOTES = '"„“”»«'


class QuoteError(ValueError):
    """A quote is left open or sits inside a word: nothing else can fail to split."""

    def __init__(self, position: int) -> None:
        super().__init__(position)
        self.position = position


class Word(Struct, frozen=True):
    """One word of `source`. For `key:value`, `text` is the value."""

    text: str
    key: str | None = None
    quoted: bool = False
    source: str = ""
    start: int = 0
    end: int = 0

    @property
    def typed(self) -> str:
        return self.source[self.start : self.end] or self.text

    @property
    def is_bare(self) -> bool:
        return self.key is None and not self.quoted


class Line(Struct, frozen=True):
    """The text of a command, split into its words and its comment."""

    words: tuple[Word, ...]
    comment: str | None


_Piece = tuple[Token, str | None, str]


class _Pieces(Transformer[Token, list[_Piece | Token]]):
    def start(self, pieces: list[_Piece | Token]) -> list[_Piece | Token]:
        return pieces

    def option(self, tokens: list[Token]) -> _Piece:
        key, _, value = tokens[0].partition(":")
        return tokens[0], "".join(letter for letter in key if letter not in QUOTES), value

    def bare(self, tokens: list[Token]) -> _Piece:
        return tokens[0], None, str(tokens[0])

    quoted = bare


_PARSER = Lark.open_from_package("grammar", "command.lark", parser="lalr", transformer=_Pieces())


@lru_cache(maxsize=1024)
def parse_line(source: str) -> Line:
    try:
        pieces: list[_Piece | Token] = _PARSER.parse(source)  # type: ignore[assignment]
    except UnexpectedInput as error:
        raise QuoteError(error.pos_in_stream or 0) from None
    words, comment = [], None
    for piece in pieces:
        if isinstance(piece, Token):
            comment = piece[1:].strip()
            continue
        token, key, value = piece
        quoted = bool(value) and value[0] in QUOTES
        start = token.start_pos or 0
        text = value[1:-1] if quoted else value
        words.append(Word(text, key, quoted, source, start, start + len(token)))
    return Line(tuple(words), comment)


def without_quotes(text: str) -> str:
    """With apostrophes in their place, so that it can stand in quotes itself."""
    return text.translate(dict.fromkeys(map(ord, QUOTES), "'"))


def quote(name: str) -> str:
    """`name` as one word that reads back as itself."""
    is_plain = name.split() == [name] and ":" not in name and name[0] not in "#+-"
    return name if is_plain else f'"{name}"'
