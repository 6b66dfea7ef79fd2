"""The record sheet as a picture for a phone. It is drawn in a worker, from words already chosen."""

from dataclasses import dataclass

from PIL.ImageDraw import ImageDraw

from bot.combat.state import Track
from bot.views import drawing
from bot.views.drawing import BLUE, INK, MUTED, ORANGE, PAPER, RULING, VERMILION, WHITE, Colour

WIDTH, MARGIN, GAP = 800, 20, 8
COLUMNS = 5
BAR, ROW = 34, 36
BOX_WIDTH = (WIDTH - 2 * MARGIN - (COLUMNS - 1) * GAP) // COLUMNS
HEAT_AT_LEAST = 30
COLOURS = {"armor": BLUE, "rear": drawing.SKY, "structure": ORANGE}


@dataclass(frozen=True, slots=True)
class Box:
    """A location. `column` may lie between two."""

    name: str
    column: float
    row: int
    bars: tuple[tuple[str, Track], ...]
    is_lost: bool = False


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    note: str = ""
    is_out: bool = False


@dataclass(frozen=True, slots=True)
class Sketch:
    title: str
    subtitle: str
    boxes: tuple[Box, ...]
    legend: tuple[tuple[str, str], ...]
    #: Its label and the heat, for a unit that has any.
    heat: tuple[str, int] | None
    lists: tuple[tuple[str, tuple[Entry, ...]], ...]


def draw(sketch: Sketch) -> bytes:
    listed = sum(len(entries) + 2 for _, entries in sketch.lists)
    image, pen = drawing.canvas(WIDTH, 900 + ROW * listed)
    _text(pen, (MARGIN, 40), sketch.title, 38, WIDTH - 2 * MARGIN, bold=True)
    _text(pen, (MARGIN, 82), sketch.subtitle, 24, WIDTH - 2 * MARGIN, colour=MUTED)
    top = 112
    for row in sorted({box.row for box in sketch.boxes}):
        top += max(_box(pen, box, top) for box in sketch.boxes if box.row == row) + GAP
    top = _legend(pen, sketch.legend, top)
    if sketch.heat:
        label, heat = sketch.heat
        _bar(
            pen, MARGIN, top, WIDTH - 2 * MARGIN, heat / max(HEAT_AT_LEAST, heat), VERMILION, label
        )
        top += BAR + 2 * GAP
    for heading, entries in sketch.lists:
        top = _list(pen, heading, entries, top)
    return drawing.png(image.crop((0, 0, WIDTH, top + GAP)))


def _text(
    pen: ImageDraw,
    at: tuple[float, float],
    text: str,
    size: int,
    width: float,
    *,
    bold: bool = False,
    colour: Colour = INK,
    anchor: str = "lm",
) -> float:
    face = drawing.font(size, bold=bold)
    text = drawing.shortened(text, face, width)
    pen.text(at, text, colour, face, anchor)
    return face.getlength(text)


def _bar(
    pen: ImageDraw, left: float, top: int, width: int, share: float, colour: Colour, label: str
) -> None:
    pen.rectangle((left, top, left + width, top + BAR - 4), WHITE)
    if share > 0:
        filled = (left, top, left + width * share, top + BAR - 4)
        pen.rectangle(filled, drawing.mix(WHITE, colour, 0.55))
    pen.rectangle((left, top, left + width, top + BAR - 4), outline=colour, width=2)
    _text(pen, (left + width / 2, top + BAR / 2 - 2), label, 24, width, bold=True, anchor="mm")


def _box(pen: ImageDraw, box: Box, top: int) -> int:
    left, height = MARGIN + box.column * (BOX_WIDTH + GAP), ROW + BAR * len(box.bars) + 6
    frame = (left, top, left + BOX_WIDTH, top + height)
    pen.rounded_rectangle(frame, 10, INK if box.is_lost else drawing.mix(PAPER, RULING, 0.45))
    middle, colour = left + BOX_WIDTH / 2, WHITE if box.is_lost else INK
    _text(pen, (middle, top + 19), box.name, 24, BOX_WIDTH, bold=True, colour=colour, anchor="mm")
    if box.is_lost:
        centre = top + (ROW + height) / 2 - 3
        for slope in (-22, 22):
            pen.line((middle - 22, centre - slope, middle + 22, centre + slope), VERMILION, 8)
        return height
    for index, (kind, track) in enumerate(box.bars):
        share, label = track.now / max(1, track.full), f"{track.now}/{track.full}"
        _bar(pen, left + 8, top + ROW + index * BAR, BOX_WIDTH - 16, share, COLOURS[kind], label)
    return height


def _legend(pen: ImageDraw, legend: tuple[tuple[str, str], ...], top: int) -> int:
    left: float = MARGIN
    for kind, name in legend:
        swatch = drawing.mix(WHITE, COLOURS[kind], 0.55)
        pen.rectangle((left, top + 6, left + 22, top + 28), swatch, COLOURS[kind], 2)
        left += 60 + _text(pen, (left + 30, top + 17), name, 22, 220, colour=MUTED)
    return top + ROW + GAP


def _list(pen: ImageDraw, heading: str, entries: tuple[Entry, ...], top: int) -> int:
    right = WIDTH - MARGIN
    _text(pen, (MARGIN, top + ROW / 2), heading, 26, right, bold=True)
    pen.line((MARGIN, top + ROW, right, top + ROW), RULING, 2)
    for index, entry in enumerate(entries, 1):
        middle, colour = top + ROW * (index + 0.5) + 4, MUTED if entry.is_out else INK
        taken = _text(pen, (right, middle), entry.note, 24, 400, colour=colour, anchor="rm")
        length = _text(pen, (MARGIN, middle), entry.name, 24, right - 40 - taken, colour=colour)
        if entry.is_out:
            pen.line((MARGIN, middle, MARGIN + length, middle), VERMILION, 3)
    return top + ROW * (len(entries) + 1) + 2 * GAP
