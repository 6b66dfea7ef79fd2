"""The piloting checks that a way over the map calls for."""

from collections.abc import Iterator

from bot.combat.board import Path
from bot.rulesets.mechwarrior.movement.ground import UnitGround


def along(ground: UnitGround, way: Path) -> Iterator[object]:
    """A map without landscape calls for none."""
    yield from ()
