"""How often each face fell, beside what fair dice would give: a panel a player and die."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.views.charts import WIDTH
from bot.views.drawing import BLUE, INK, MUTED, VERMILION, Pen, canvas, font, png, shortened

MARGIN = 24
LEGEND_HEIGHT = 56
MOST_BARS = 20


@dataclass(frozen=True, slots=True)
class Panel:
    title: str
    #: Stands at the right of the title, and is never shortened.
    note: str
    counts: Sequence[int]


def face_counts(panels: Sequence[Panel], legend: str) -> bytes:
    columns = 1 if len(panels) <= 2 else 2
    width, height = WIDTH // columns, 320 if columns == 1 else 240
    rows = math.ceil(len(panels) / columns)
    image, pen = canvas(WIDTH, rows * height + LEGEND_HEIGHT)
    for index, panel in enumerate(panels):
        row, column = divmod(index, columns)
        left, top = column * width + MARGIN, row * height + MARGIN
        _draw_panel(pen, panel, left, top, width - 2 * MARGIN, height - MARGIN)
    y = rows * height + LEGEND_HEIGHT // 2
    _dashes(pen, MARGIN, MARGIN + 60, y)
    pen.text((MARGIN + 72, y), legend, VERMILION, font(24), "lm")
    return png(image)


def _draw_panel(pen: Pen, panel: Panel, left: int, top: int, width: int, height: int) -> None:
    bold, small = font(26, bold=True), font(22)
    title = shortened(panel.title, bold, width - small.getlength(panel.note) - 12)
    pen.text((left, top + 22), title, INK, bold, "ls")
    pen.text((left + width, top + 22), panel.note, MUTED, small, "rs")
    sides = len(panel.counts)
    step = math.ceil(sides / MOST_BARS)
    bars = [sum(panel.counts[first : first + step]) for first in range(0, sides, step)]
    floor, pitch = top + height - 34, width / len(bars)
    scale = (height - 100) / max(bars)
    for index, times in enumerate(bars):
        x = left + (index + 0.5) * pitch
        if times:
            pen.rectangle((x - pitch * 0.4, floor - times * scale, x + pitch * 0.4, floor), BLUE)
        if index == bars.index(max(bars)):
            half = small.getlength(str(times)) / 2
            middle = min(max(x, left + half), left + width - half)
            pen.text((middle, floor - times * scale - 6), str(times), BLUE, small, "ms")
        face = (index + 1) * step
        if (
            pitch > small.getlength(str(sides)) + 6
            or (index + 1) % _every(len(bars)) == 0
            or face == 1
        ):
            pen.text((x, floor + 6), str(face), INK, small, "ma")
    pen.line((left, floor, left + width, floor), INK, 2)
    _dashes(pen, left, left + width, floor - sum(bars) / len(bars) * scale)


def _every(bars: int) -> int:
    return 5 if bars % 5 == 0 else 3


def _dashes(pen: Pen, start: int, end: int, y: float) -> None:
    for x in range(start, end, 22):
        pen.line((x, y, min(x + 14, end), y), VERMILION, 4)
