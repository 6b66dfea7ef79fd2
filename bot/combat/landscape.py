"""The lie of the land: how high a cell is, and what grows or stands on it."""

from enum import StrEnum
from typing import Annotated

from msgspec import Meta, Struct

#: Above or below the ground, and the most for a depth or a height.
MOST_LEVELS = 99


class Feature(StrEnum):
    WOODS = "woods"
    HEAVY_WOODS = "heavy_woods"
    ROUGH = "rough"
    RUBBLE = "rubble"
    WATER = "water"
    PAVEMENT = "pavement"
    LIGHT_BUILDING = "building_light"
    MEDIUM_BUILDING = "building_medium"
    HARD_BUILDING = "building_hard"
    ULTRA_BUILDING = "building_ultra"


WOODS = (Feature.WOODS, Feature.HEAVY_WOODS)
#: From the flimsiest to the strongest.
BUILDINGS = (
    Feature.LIGHT_BUILDING,
    Feature.MEDIUM_BUILDING,
    Feature.HARD_BUILDING,
    Feature.ULTRA_BUILDING,
)


class Patch(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """The land of one cell."""

    #: Of the ground, or of the water's surface.
    level: Annotated[int, Meta(ge=-MOST_LEVELS, le=MOST_LEVELS)] = 0
    feature: Feature | None = None
    #: In levels: how deep the water is, or how high the building.
    extent: Annotated[int, Meta(ge=0, le=MOST_LEVELS)] = 0

    @property
    def depth(self) -> int:
        return self.extent if self.feature is Feature.WATER else 0

    @property
    def floor(self) -> int:
        """The level that one stands on."""
        return self.level - self.depth

    @property
    def top(self) -> int:
        """The level up to which nobody sees through it."""
        return self.level + (self.extent if self.feature in BUILDINGS else 0)


FLAT = Patch()
