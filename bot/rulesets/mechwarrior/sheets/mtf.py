"""Reading the text of a MegaMek unit file, of any generation, into a blueprint."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bot.arguments import fold
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.state import Location as At
from bot.rulesets.mechwarrior.state import UnitKind
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal, Value, commas

MOST_LINES = 20_000
LONGEST_LINE = 200
HEAVIEST, LARGEST_NUMBER = 200, 999
FEWEST_LEG_SLOTS = 4

#: A quad's legs are headed either way; its own headings come first and win.
_HEADINGS = {
    At.HEAD: ["head"],
    At.CENTRE_TORSO: ["centertorso", "centretorso"],
    At.LEFT_TORSO: ["lefttorso"],
    At.RIGHT_TORSO: ["righttorso"],
    At.LEFT_ARM: ["frontleftleg", "leftfrontleg", "leftarm"],
    At.RIGHT_ARM: ["frontrightleg", "rightfrontleg", "rightarm"],
    At.LEFT_LEG: ["rearleftleg", "leftrearleg", "leftleg"],
    At.RIGHT_LEG: ["rearrightleg", "rightrearleg", "rightleg"],
}
_ALL_HEADINGS = {name for names in _HEADINGS.values() for name in names} | {"centerleg"}
_REAR_KEYS = {
    At.CENTRE_TORSO: ["rtc", "ctr"],
    At.LEFT_TORSO: ["rtl", "ltr"],
    At.RIGHT_TORSO: ["rtr"],
}
#: What may stand before the two bare lines with the name, and what shows that they are over.
_PREAMBLE = {"version", "generator", "uuid"}
_HEADER_KEYS = {"mulid", "config", "techbase", "era", "source", "ruleslevel", "role", "mass"}
#: Keys that may stand among the slots of a location without ending it.
_ASIDES = {"nocrit", "quirk", "weaponquirk"}
_SLOT_WITH_COLON = re.compile(r":\s*(size|omni|shots)", re.IGNORECASE)


@dataclass
class Blueprint:
    name: str
    tons: int
    quad: bool
    #: The first value of each key, by its folded name.
    values: dict[str, str]
    armor: dict[At, int] = field(default_factory=dict)
    rear: dict[At, int] = field(default_factory=dict)
    slots: dict[At, list[str]] = field(default_factory=dict)

    def number(self, key: str) -> int:
        return _number(self.values.get(key, "")) or 0

    def says(self, key: str, *words: str) -> bool:
        return any(word in fold(self.values.get(key, "")) for word in words)


def looks_like_one(text: str) -> bool:
    return all(re.search(rf"(?im)^[ \t]*{key}[ \t]*:", text) for key in ("config", "mass"))


def lines_of(text: str) -> list[str]:
    """Without blank lines and comments."""
    lines = text.splitlines()
    if len(lines) > MOST_LINES:
        raise Refusal(say("mtf.too_long", most=MOST_LINES))
    lines = [line.strip("\ufeff\x00 \t\xa0")[:LONGEST_LINE] for line in lines]
    return [line for line in lines if line and not line.startswith("#")]


def parse(text: str) -> Blueprint:
    lines = lines_of(text)
    values, blocks = _keys_and_blocks(lines)
    if "tripod" in fold(values.get("config", "")):
        raise Refusal(say("mtf.tripod"))
    tons = _number(values.get("mass", ""))
    if tons is None:
        raise Refusal(say("mtf.damaged", missing="Mass"))
    if not 1 <= tons <= HEAVIEST:
        raise Refusal(say("mtf.tonnage", tons=values["mass"], most=HEAVIEST))
    quad = "quad" in fold(values.get("config", "")) or {"fllarmor", "rllarmor"} <= set(values)
    blueprint = Blueprint(_name(lines, values), tons, quad, values)
    if missing := [*_read_armor(blueprint), *_read_slots(blueprint, blocks)]:
        raise Refusal(say("mtf.damaged", missing=commas(missing[:6])))
    return blueprint


def _keys_and_blocks(lines: Sequence[str]) -> tuple[dict[str, str], dict[str, list[str]]]:
    """The first of a name wins, because descriptions further down can hold anything."""
    values: dict[str, str] = {}
    blocks: dict[str, list[str]] = {}
    block: list[str] | None = None
    for line in lines:
        key, colon, value = line.partition(":")
        key = fold(key).replace("armour", "armor")
        if key in _ALL_HEADINGS and not value.strip():
            block = []
            blocks.setdefault(key, block)
        elif colon and not (block is not None and _SLOT_WITH_COLON.search(line)):
            block = block if key in _ASIDES else None
            values.setdefault(key, value.strip())
        elif block is not None:
            block.append(line)
    return values, blocks


def _name(lines: Sequence[str], values: dict[str, str]) -> str:
    if "chassis" in values:
        clan_name = f"({name})" if (name := values.get("clanname")) else ""
        return " ".join(filter(None, (values["chassis"], clan_name, values.get("model"))))
    bare: list[str] = []
    for line in lines[:6]:
        key, colon, _ = line.partition(":")
        if colon and fold(key) in _HEADER_KEYS:
            break
        if not (colon and fold(key) in _PREAMBLE):
            bare.append(line)
    return " ".join(bare[:2])


def _number(text: str) -> int | None:
    match = re.match(r"\s*(-?)([0-9]{1,9})(?![0-9])", text)
    return (0 if match[1] else min(int(match[2]), LARGEST_NUMBER)) if match else None


def _read_armor(blueprint: Blueprint) -> Iterator[Value]:
    """Yields what is missing. Patchwork armour names its type before the points."""

    def points(*keys: str) -> int | None:
        texts = (blueprint.values.get(f"{key}armor", "") for key in keys)
        numbers = (_number(text.rpartition(":")[2]) for text in texts)
        return next((number for number in numbers if number is not None), None)

    for at in anatomy.LOCATIONS[UnitKind.MECH]:
        if (front := points(anatomy.QUAD_KEYS.get(at, at.value), at.value)) is None:
            yield f"{at.value.upper()} Armor"
        blueprint.armor[at] = front or 0
    for at, keys in _REAR_KEYS.items():
        if (rear := points(*keys)) is None:
            yield f"{keys[0].upper()} Armor"
        blueprint.rear[at] = rear or 0


def _read_slots(blueprint: Blueprint, blocks: dict[str, list[str]]) -> Iterator[Value]:
    """Yields what is missing, which is how a file that was cut off shows."""
    for at, headings in _HEADINGS.items():
        lines = next((blocks[name] for name in headings if blocks.get(name)), [])
        is_leg = at in anatomy.LEGS or (blueprint.quad and at in anatomy.ARMS)
        if len(lines) < FEWEST_LEG_SLOTS * is_leg or not blocks.keys() & headings:
            yield say("mtf.slots_of", location=say(f"location.{at}"))
        room = 6 if is_leg or at is At.HEAD else 12
        blueprint.slots[at] = [line for line in lines[:room] if fold(line) not in ("empty", "-")]
