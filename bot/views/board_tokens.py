"""One token. Sides differ in shape as well as in colour, and health is a length, not a hue."""

import math

from PIL.ImageDraw import ImageDraw

from bot.views import drawing
from bot.views.board_sketch import Figure
from bot.views.drawing import INK, MUTED, WHITE, YELLOW, Colour

Point = tuple[float, float]

# Colour, corners, and the rotation that stands the shape upright.
_SIDES: tuple[tuple[Colour, int, int], ...] = (
    (drawing.BLUE, 36, 0),
    (drawing.ORANGE, 4, 0),
    (drawing.PURPLE, 5, 0),
    (drawing.GREEN, 6, 30),
    (drawing.SKY, 4, 45),
    (drawing.VERMILION, 5, 180),
    (INK, 8, 0),
)
_HEALTH: Colour = (170, 255, 190)
_DOWN: Colour = (214, 211, 204)


def colour_of(figure: Figure) -> Colour:
    return _SIDES[figure.side % len(_SIDES)][0]


def draw_halo(pen: ImageDraw, at: Point, size: float) -> None:
    """Marks whose turn it is."""
    pen.circle(at, size * 0.62, fill=YELLOW, outline=INK, width=_stroke(size, 0.05))


def draw_facing(pen: ImageDraw, at: Point, size: float, degrees: float) -> None:
    def toward(turn: float, length: float) -> Point:
        angle = math.radians(degrees + turn)
        return at[0] + math.sin(angle) * size * length, at[1] - math.cos(angle) * size * length

    arrow = [toward(0, 0.57), toward(32, 0.33), toward(0, 0.35), toward(-32, 0.33)]
    pen.line([*arrow, *arrow[:2]], WHITE, _stroke(size, 0.05), joint="curve")
    pen.polygon(arrow, INK)


def draw_body(pen: ImageDraw, at: Point, size: float, figure: Figure) -> None:
    """`size` is the width of the cell."""
    colour, corners, rotation = _SIDES[figure.side % len(_SIDES)]
    if figure.down:
        fill = _DOWN
    elif figure.hidden:
        fill = WHITE
    else:
        fill = colour
    radius = size * {4: 0.5, 5: 0.46, 6: 0.44}.get(corners, 0.41)
    outline, width = (colour, 0.08) if figure.hidden else (MUTED if figure.down else INK, 0.03)
    pen.regular_polygon((*at, radius), corners, rotation, fill, outline, _stroke(size, width))
    x, y = at
    if figure.down:
        arm = size * 0.3
        for lean in (arm, -arm):
            pen.line([(x - lean, y - arm), (x + lean, y + arm)], MUTED, _stroke(size, 0.05))
    height = 0.42 if len(figure.label) <= 2 else 0.31
    face = drawing.font(round(size * height), bold=True)
    pen.text((x, y - size * 0.04), figure.label, drawing.legible_on(fill), face, anchor="mm")


def draw_health(pen: ImageDraw, at: Point, size: float, share: float) -> None:
    left, top = at[0] - size * 0.33, at[1] + size * 0.18
    width, height, edge = size * 0.66, size * 0.15, size * 0.03
    pen.rectangle((left, top, left + width, top + height), INK)
    if share > 0:
        filled = (width - 2 * edge) * min(share, 1)
        pen.rectangle((left + edge, top + edge, left + edge + filled, top + height - edge), _HEALTH)


def _stroke(size: float, share: float) -> int:
    return max(1, round(size * share))
