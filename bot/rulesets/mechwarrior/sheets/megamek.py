"""Importing a unit from MegaMek. A 'Mech's weapons come from its slots, not the file's list."""

from collections.abc import Iterator

from bot.combat.importers import Imported, Importer, Upload
from bot.combat.rules import ChannelRules
from bot.combat.state import Track
from bot.rulesets.mechwarrior.sheets import blk, blk_units, mtf
from bot.rulesets.mechwarrior.sheets.fitting import Fitter
from bot.rulesets.mechwarrior.state import Section, Stats, Unit, UnitKind
from bot.rulesets.mechwarrior.wording import say
from bot.wording import Refusal, Value

LARGEST_FILE = 1024 * 1024

#: By key, the words that name a type whose special rules are left to the GM.
_SPECIAL_TYPES = {
    "armor": (
        "hardened",
        "reactive",
        "reflective",
        "lamellor",
        "stealth",
        "patchwork",
        "ballistic",
    ),
    "structure": ("reinforced", "composite"),
    "gyro": ("heavyduty", "none"),
    "cockpit": ("torso", "interface"),
}


class MegaMek(Importer[Stats, mtf.Blueprint | blk.Blocks]):
    def recognises(self, upload: Upload) -> bool:
        if upload.name.lower().endswith((".mtf", ".blk")):
            return bool(upload.data)
        return mtf.looks_like_one(text := upload.text) or blk.looks_like_one(text)

    def parse(self, upload: Upload) -> mtf.Blueprint | blk.Blocks:
        if len(upload.data) > LARGEST_FILE:
            raise Refusal(say("mtf.too_large", kilobytes=LARGEST_FILE // 1024))
        text = upload.text
        is_named_blk = upload.name.lower().endswith(".blk") and not mtf.looks_like_one(text)
        if not (is_named_blk or blk.looks_like_one(text)):
            return mtf.parse(text)
        blocks = blk.parse(text)
        blk_units.require_known_kind(blocks)
        return blocks

    def build(self, rules: ChannelRules, parsed: mtf.Blueprint | blk.Blocks) -> Imported[Stats]:
        if isinstance(parsed, blk.Blocks):
            return blk_units.build(rules, parsed)
        return _mech(rules, parsed)

    def update(self, earlier: Stats, imported: Stats) -> Stats:
        imported.person, imported.pilot = earlier.person, earlier.pilot
        imported.pilot_sheet = earlier.pilot_sheet
        imported.unit.groups = earlier.unit.groups
        imported.unit.target_number = earlier.unit.target_number
        return imported


def _mech(rules: ChannelRules, blueprint: mtf.Blueprint) -> Imported[Stats]:
    unit = Unit(
        UnitKind.MECH,
        blueprint.tons,
        blueprint.quad,
        clan=blueprint.says("techbase", "clan") and not blueprint.says("techbase", "ischassis"),
        walk=min(99, blueprint.number("walkmp")),
        jump=min(99, blueprint.number("jumpmp")),
        engine=blueprint.number("engine"),
        sinks=min(200, blueprint.number("heatsinks")),
        double_sinks=blueprint.says("heatsinks", "double", "laser"),
    )
    fitter = Fitter(rules, unit)
    for at, lines in blueprint.slots.items():
        front, rear = blueprint.armor[at], blueprint.rear.get(at, 0)
        unit.sections[at] = Section(Track(front, front), Track(rear, rear))
        for piece in (piece for line in lines for piece in line.split("|")[:2]):
            fitter.add(at, piece)
    fitter.mount_weapons()
    return Imported(blueprint.name, Stats(unit), [*fitter.notes(), *_notes(blueprint)])


def _notes(blueprint: mtf.Blueprint) -> Iterator[Value]:
    if blueprint.says("config", "lam", "quadvee"):
        yield say("mtf.converts", config=blueprint.values["config"])
    for key, special in _SPECIAL_TYPES.items():
        if blueprint.says(key, *special):
            yield say("mtf.plain_points", key=key.title(), type=blueprint.values[key])
