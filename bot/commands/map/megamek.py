"""Reading a MegaMek `.board` file."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from bot.combat.grid import LARGEST_SIDE, Cell
from bot.combat.importers import Upload
from bot.combat.landscape import BUILDINGS, FLAT, MOST_LEVELS, Feature, Patch
from bot.commands.wording import say
from bot.wording import Refusal

LARGEST_FILE = 1024 * 1024

_SIZE = re.compile(r"size\s+([0-9]{1,6})\s+([0-9]{1,6})\s*(#.*)?")
_HEX = re.compile(r'hex\s+([0-9]{2})([0-9]{2})\s+(-?[0-9]{1,3})(?:\s+"([^"]*)"|\s*$).*')
_TERRAIN = re.compile(r"([a-z_]{1,30}):(-?[0-9]{1,9})(:-?[0-9]{1,12})?")
_QUOTES = str.maketrans("“”„", '"""')
_PAVED = ("pavement", "road", "bridge")
#: What only describes another terrain, or how it looks.
_DETAILS = ("bldg_", "bridge_", "fuel_tank_", "foliage_", "fluff", "ground_fluff", "water_fluff")
_SLOPES = ("incline_", "cliff_")
_READ = {*_PAVED, "building", "fuel_tank", "water", "woods", "jungle", "rubble", "rough"}


@dataclass(frozen=True, slots=True)
class BoardFile:
    columns: int
    rows: int
    landscape: Mapping[str, Patch]
    #: Kinds of terrain that the map has nothing for.
    left_out: tuple[str, ...]


def read_board(upload: Upload) -> BoardFile:
    if len(upload.data) > LARGEST_FILE:
        raise Refusal(say("map.file.too_large", kilobytes=LARGEST_FILE // 1024))
    size: tuple[int, int] | None = None
    patches: dict[Cell, Patch] = {}
    kinds: set[str] = set()
    for number, raw in enumerate(upload.text.lower().translate(_QUOTES).splitlines(), 1):
        line = raw.strip()
        keyword = next(iter(line.split(None, 1)), "")
        if keyword == "size" and size is None:
            size = _size(line, number)
        elif keyword == "size" or (keyword == "hex" and size is None):
            raise Refusal(say("map.file.one_size", line=number))
        elif keyword == "hex" and size:
            cell, level, terrains = _hex(line, number)
            if cell in patches or not (0 <= cell.column < size[0] and 0 <= cell.row < size[1]):
                raise Refusal(say("map.file.misplaced", line=number))
            patches[cell] = _patch(level, terrains, number)
            kinds |= terrains.keys()
    if size is None:
        raise Refusal(say("map.file.no_board", name=upload.name))
    if len(patches) < size[0] * size[1]:
        raise Refusal(say("map.file.incomplete", found=len(patches), needed=size[0] * size[1]))
    unread = sorted(kind for kind in kinds - _READ if not kind.startswith(_DETAILS + _SLOPES))
    landscape = {str(cell): patch for cell, patch in patches.items() if patch != FLAT}
    return BoardFile(*size, landscape, tuple(unread))


def _size(line: str, number: int) -> tuple[int, int]:
    if (match := _SIZE.fullmatch(line)) is None:
        raise Refusal(say("map.file.bad_line", line=number, example="size 16 17"))
    columns, rows = int(match[1]), int(match[2])
    if not (1 <= columns <= LARGEST_SIDE and 1 <= rows <= LARGEST_SIDE):
        raise Refusal(say("map.file.bad_size", columns=columns, rows=rows, most=LARGEST_SIDE))
    return columns, rows


def _hex(line: str, number: int) -> tuple[Cell, int, dict[str, int]]:
    """Its cell, its level, and the figure of each terrain."""
    match = _HEX.fullmatch(line)
    listed = (each.strip() for each in (match[4] or "").split(";")) if match else ()
    terrains = [_TERRAIN.fullmatch(each) for each in listed if each]
    if match is None or not all(terrains):
        raise Refusal(say("map.file.bad_line", line=number, example='hex 0101 0 "woods:1" ""'))
    cell = Cell(int(match[1]) - 1, int(match[2]) - 1)
    return cell, int(match[3]), {each[1]: int(each[2]) for each in terrains if each}


def _patch(level: int, terrains: Mapping[str, int], number: int) -> Patch:
    feature, extent = _feature(terrains)
    if abs(level) > MOST_LEVELS or not 0 <= extent <= MOST_LEVELS:
        raise Refusal(say("map.file.too_high", line=number, most=MOST_LEVELS))
    return Patch(level, feature, extent)


def _feature(terrains: Mapping[str, int]) -> tuple[Feature | None, int]:
    """A cell has one, so the one that matters most counts. A bridge is a road over its water."""
    if "building" in terrains or "fuel_tank" in terrains:
        strength = min(max(terrains.get("building", 1), 1), len(BUILDINGS))
        return BUILDINGS[strength - 1], terrains.get("bldg_elev", terrains.get("fuel_tank_elev", 1))
    if "bridge" in terrains:
        return Feature.PAVEMENT, 0
    if "water" in terrains:
        return Feature.WATER, terrains["water"]
    if density := max(terrains.get("woods", 0), terrains.get("jungle", 0)):
        return Feature.WOODS if density == 1 else Feature.HEAVY_WOODS, 0
    if any(kind in terrains for kind in _PAVED):
        return Feature.PAVEMENT, 0
    return next((kind for kind in (Feature.RUBBLE, Feature.ROUGH) if kind in terrains), None), 0
