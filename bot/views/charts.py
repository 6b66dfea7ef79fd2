"""The histogram of a roll, drawn to be read at 400 pixels on a phone."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count

from bot.views.drawing import (
    BLUE,
    INK,
    MUTED,
    PAPER,
    RULING,
    VERMILION,
    Pen,
    canvas,
    font,
    mix,
    png,
    shortened,
)

WIDTH, HEIGHT = 800, 540
LEFT, RIGHT, TOP, FLOOR = 100, 776, 118, 410
MOST_BARS = 60
#: Of a long tail, this much is left off the picture.
UNSEEN = 0.0005
TICK_GAP = 8


@dataclass(frozen=True, slots=True)
class Histogram:
    title: str
    p: Mapping[int, float]
    mean: float
    mean_label: str
    reach_label: str
    decimal_point: str = "."
    #: Totals that fail the roll's comparison; they are drawn pale.
    missed: frozenset[int] = frozenset()


def round_steps() -> Iterator[int]:
    """1, 2, 5, 10, 20, …"""
    return (digit * 10**power for power in count() for digit in (1, 2, 5))


def histogram(chart: Histogram) -> bytes:
    image, pen = canvas(WIDTH, HEIGHT)
    heading = font(34, bold=True)
    pen.text((24, 18), shortened(chart.title, heading, WIDTH - 48), INK, heading)
    bars = _bars(chart.p)
    heights = [0.0] * len(bars)
    reached = set()
    for total, p in chart.p.items():
        if 0 <= (index := (total - bars.start) // bars.step) < len(bars):
            heights[index] += p
            if total not in chart.missed:
                reached.add(index)
    scale = (FLOOR - TOP) / max(heights)
    _draw_grid(pen, max(heights), scale, chart.decimal_point)
    for index, height in enumerate(heights):
        if height:
            middle, half = _x(bars, index), min((RIGHT - LEFT) / len(bars) * 0.42, 45)
            colour = BLUE if index in reached else mix(PAPER, MUTED, 0.45)
            pen.rectangle((middle - half, FLOOR - height * scale, middle + half, FLOOR), colour)
    pen.line((LEFT, FLOOR, RIGHT, FLOOR), INK, 2)
    _draw_mean(pen, chart, bars)
    _draw_ticks(pen, chart, bars)
    return png(image)


def _bars(p: Mapping[int, float]) -> range:
    """The lowest total of each bar."""
    totals = sorted(p)
    low, high = totals[0], totals[-1]
    if high - low > MOST_BARS // 2:
        low, high = _past_the_tail(totals, p), _past_the_tail(totals[::-1], p)
    step = next(step for step in round_steps() if (high - low) // step < MOST_BARS)
    return range(low // step * step, high + 1, step)


def _past_the_tail(totals: list[int], p: Mapping[int, float]) -> int:
    passed = 0.0
    return next(total for total in totals if (passed := passed + p[total]) > UNSEEN)


def _x(bars: range, index: float) -> float:
    return LEFT + (index + 0.5) * (RIGHT - LEFT) / len(bars)


def _draw_grid(pen: Pen, highest: float, scale: float, decimal_point: str) -> None:
    step = next(step for step in round_steps() if highest * 1000 / step < 5)
    for permille in range(step, math.floor(highest * 1000 + 1e-6) + 1, step):
        y = FLOOR - permille / 1000 * scale
        pen.line((LEFT, y, RIGHT, y), RULING, 1)
        label = f"{permille / 10:g} %".replace(".", decimal_point)
        pen.text((LEFT - 10, y), label, MUTED, font(24), "rm")


def _draw_mean(pen: Pen, chart: Histogram, bars: range) -> None:
    index = (chart.mean - bars.start - (bars.step - 1) / 2) / bars.step
    x = min(max(_x(bars, index), LEFT), RIGHT)
    pen.line((x, TOP - 14, x, FLOOR), VERMILION, 4)
    face = font(26, bold=True)
    half = face.getlength(chart.mean_label) / 2
    middle = min(max(x, half + 10), WIDTH - half - 10)
    pen.text((middle, TOP - 22), chart.mean_label, VERMILION, face, "ms")


def _draw_ticks(pen: Pen, chart: Histogram, bars: range) -> None:
    """Totals, and under each the chance of rolling at least that."""
    face, small = font(26, bold=True), font(24)
    widest = max(small.getlength("100"), *(face.getlength(str(bars[end])) for end in (0, -1)))
    pitch = (RIGHT - LEFT) / len(bars) / bars.step
    every = next(n for n in round_steps() if n % bars.step == 0 and n * pitch > widest + TICK_GAP)
    for index, total in enumerate(bars):
        if total % every == 0 or len(bars) == 1:
            x = _x(bars, index)
            pen.line((x, FLOOR, x, FLOOR + 7), INK, 2)
            pen.text((x, FLOOR + 12), str(total).replace("-", "−"), INK, face, "ma")
            reach = math.fsum(p for each, p in chart.p.items() if each >= total)
            pen.text((x, FLOOR + 48), _whole_percent(reach), BLUE, small, "ma")
    pen.text(((LEFT + RIGHT) / 2, FLOOR + 86), chart.reach_label, BLUE, small, "ma")


def _whole_percent(p: float) -> str:
    if p < 0.005:
        return "<1"
    return ">99" if 0.995 <= p < 1 - 1e-9 else f"{p * 100:.0f}"
