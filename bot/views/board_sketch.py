"""A map as one viewer may see it: all that the drawing needs, frozen and easy to pickle."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from bot.combat.board import Board, Cell, Direction, Light, Scale, Shape, Terrain

LARGEST_WINDOW = 20
"""More cells across than this, and a token cannot be read on a phone."""
_SMALLEST_WINDOW = 12
_NEVER_CROPPED = 16
_MARGIN = 3

_NUMBERED = re.compile(r"(.*?\S)\s*(\d+)")


@dataclass(frozen=True, slots=True)
class Figure:
    name: str
    label: str
    """The few characters on the token."""
    cell: Cell
    side: int = 0
    """Picks the token's colour and shape."""
    facing: Direction | None = None
    health: float | None = None
    """From 0 to 1."""
    active: bool = False
    down: bool = False
    hidden: bool = False
    """Only ever set for a viewer who may know of it."""
    reach: int = 0
    """How many cells around it are tinted."""


@dataclass(frozen=True, slots=True)
class Window:
    """The part of the board that is drawn."""

    columns: range
    rows: range

    def __contains__(self, cell: Cell) -> bool:
        return cell.column in self.columns and cell.row in self.rows

    def cells(self) -> list[Cell]:
        return [Cell(column, row) for row in self.rows for column in self.columns]


@dataclass(frozen=True, slots=True)
class Sketch:
    shape: Shape
    columns: int
    rows: int
    figures: tuple[Figure, ...] = ()
    terrain: tuple[tuple[Cell, Terrain], ...] = ()
    lamps: tuple[Light, ...] = ()
    """Carried ones too, each at its cell."""
    scale: Scale = field(default_factory=Scale)
    focus: Cell | None = None
    """What a cropped picture must show. By default, the active fighter."""
    whole: bool = False
    """Draw every cell, however small they get."""

    def ground(self) -> Board:
        """The board without its fighters, to work out what light and weapons reach."""
        terrain = {str(cell): kind for cell, kind in self.terrain}
        return Board(self.shape, self.columns, self.rows, self.scale, {}, terrain, list(self.lamps))

    def is_cropped(self) -> bool:
        return self.window() != Window(range(self.columns), range(self.rows))

    def window(self) -> Window:
        """All of a small board. Of a large one, where the fighters are."""
        cells = [figure.cell for figure in self.figures]
        active = (figure.cell for figure in self.figures if figure.active)
        focus = self.focus or next(active, None) or next(iter(cells), None)
        if self.whole or focus is None:
            return Window(range(self.columns), range(self.rows))
        near = _gathered(focus, cells)
        return Window(
            _stretch([cell.column for cell in near], self.columns),
            _stretch([cell.row for cell in near], self.rows),
        )


def _gathered(focus: Cell, cells: Iterable[Cell]) -> list[Cell]:
    """The focus and as many cells near it as fit in one window."""
    kept = [focus]
    for cell in sorted(cells, key=lambda c: abs(c.column - focus.column) + abs(c.row - focus.row)):
        if all(
            max(abs(cell.column - other.column), abs(cell.row - other.row)) < LARGEST_WINDOW
            for other in kept
        ):
            kept.append(cell)
    return kept


def _stretch(positions: Sequence[int], length: int) -> range:
    if length <= _NEVER_CROPPED:
        return range(length)
    span = max(positions) - min(positions) + 1
    size = min(max(span + 2 * _MARGIN, _SMALLEST_WINDOW), LARGEST_WINDOW, length)
    first = min(max(min(positions) - (size - span) // 2, 0), length - size)
    return range(first, first + size)


def split_number(name: str) -> tuple[str, str]:
    """The kind and the number of a name like "Ork 3"."""
    match = _NUMBERED.fullmatch(name)
    return (match[1], match[2]) if match else (name, "")


def labels(names: Sequence[str]) -> list[str]:
    """A different short label for each name: "Jo" for Jolande, "O3" for Ork 3."""
    stems: dict[tuple[str, bool], str] = {}
    found: list[str] = []
    for name in names:
        kind, number = split_number(name)
        key = (kind, bool(number))
        if key not in stems:
            free = (stem for stem in _stems(kind, bool(number)) if stem not in stems.values())
            stems[key] = next(free, "")
        label = stems[key] + number[-2:]
        found.append(label if stems[key] and label not in found else f"#{len(found) + 1}")
    return found


def _stems(kind: str, numbered: bool) -> list[str]:
    letters = [letter for letter in kind if letter.isalpha() and letter <= "ſ"]
    if not letters:
        return []
    first = letters[0].upper()
    pairs = [first + letter.lower() for letter in letters[1:]]
    return [first, *pairs] if numbered else [*pairs, first]
