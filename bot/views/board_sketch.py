"""A map as one viewer may see it: all that the drawing needs, frozen and easy to pickle."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

from bot.combat.board import (
    Beam,
    Board,
    Cell,
    Direction,
    Light,
    Mist,
    Posture,
    Scale,
    Shape,
    Terrain,
    Token,
)
from bot.combat.landscape import Patch

_NUMBERED = re.compile(r"(.*?\S)\s*(\d+)")
#: One more than a column has, so that "Ork 3" cannot be read as a cell.
_STEM_LENGTH = 3


class Extent(Enum):
    """How much of the board a picture shows."""

    #: Only where the action is, in a picture low enough for the tracker.
    ACTION = auto()
    #: As much as can be read on a phone, with a legend.
    NEARBY = auto()
    #: Every cell, however small they get.
    WHOLE = auto()


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    label: str
    """The few characters on the token. A space parts the letters from a number."""
    cell: Cell
    side: int = 0
    """Picks the token's colour and shape: 0 for the heroes, 1 for their opponents."""
    facing: Direction | None = None
    size: int = 1
    posture: Posture = Posture.STANDING
    health: float | None = None
    """From 0 to 1."""
    active: bool = False
    down: bool = False
    hidden: bool = False
    """Only ever set for a viewer who may know of it."""
    reach: int = 0
    """How many cells around it are framed."""
    allowance: int = 0
    """How far it can still move, where that is to be shown."""
    reachable: frozenset[Cell] | None = None
    """Where that gets it, in a game that prices the way by rules of its own."""
    sight_in_dark: int | None = None
    """Set for those whose eyes lift the fog."""
    light: int = 0
    """The brightness of what it carries."""
    beam: Beam | None = None

    @property
    def token(self) -> Token:
        return Token(self.cell, self.facing, self.size)


@dataclass(frozen=True, slots=True)
class Sketch:
    shape: Shape
    columns: int
    rows: int
    figures: tuple[Figure, ...] = ()
    terrain: tuple[tuple[Cell, Terrain], ...] = ()
    lamps: tuple[Light, ...] = ()
    """The lights that nobody carries."""
    scale: Scale = field(default_factory=Scale)
    dark: bool = False
    fog: bool = False
    focus: Cell | None = None
    """What a cropped picture must show. By default, the active fighter."""
    extent: Extent = Extent.ACTION
    landscape: tuple[tuple[Cell, Patch], ...] = ()
    mists: tuple[Mist, ...] = ()

    def board(self) -> Board:
        """To work out what light, eyes and weapons reach. A figure's id is its index."""
        tokens = {index: figure.token for index, figure in enumerate(self.figures)}
        terrain = {str(cell): kind for cell, kind in self.terrain}
        carried = (
            Light(f.light, None, index, f.beam) for index, f in enumerate(self.figures) if f.light
        )
        lights = [*self.lamps, *carried]
        board = Board(self.shape, self.columns, self.rows, self.scale, tokens, terrain, lights)
        board.landscape = {str(cell): patch for cell, patch in self.landscape}
        board.mists = list(self.mists)
        return board


def split_number(name: str) -> tuple[str, str]:
    """The kind and the number of a name like "Ork 3"."""
    match = _NUMBERED.fullmatch(name)
    return (match[1], match[2]) if match else (name, "")


def labels(names: Sequence[str]) -> list[str]:
    """A different short label for each name, and none like a cell's: "Jol", "Gob 3", "K #9"."""
    stems: dict[str, str] = {}
    used_stems: set[str] = set()
    found: dict[str, None] = {}
    for name in names:
        kind, number = split_number(name)
        if kind not in stems:
            stems[kind] = next((stem for stem in _stems(kind) if stem not in used_stems), "")
            used_stems.add(stems[kind])
        stem = stems[kind]
        mark = "#" if len(stem) < _STEM_LENGTH else ""
        label = f"{stem} {mark}{number[-3:]}" if number else stem
        found[label if stem and label not in found else f"#{len(found) + 1}"] = None
    return list(found)


def fuller_label(name: str, label: str, size: int) -> str:
    """The name itself, where a token of that size has room for it and the font has its letters."""
    kind, number = split_number(name)
    is_one_word = all(map(_is_drawable, kind))
    fits = size > 1 and _STEM_LENGTH < len(kind) <= _STEM_LENGTH * size and len(number) <= 3
    return f"{kind} {number}".strip() if is_one_word and fits else label


def _is_drawable(letter: str) -> bool:
    return letter.isalpha() and letter <= "ſ"


def _stems(kind: str) -> list[str]:
    """The first letters, then the first two with each later one, capitals first."""
    letters = "".join(filter(_is_drawable, kind))
    start, later = letters[: _STEM_LENGTH - 1], letters[_STEM_LENGTH:]
    others = (start.capitalize() + letter for letter in sorted(later, key=str.islower))
    return [letters[:_STEM_LENGTH].capitalize(), *others]
