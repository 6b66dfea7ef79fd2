"""From a parsed file to a sheet, and from an earlier sheet to its update."""

from collections.abc import Iterator, Sequence
from copy import deepcopy

from bot.arguments import fold
from bot.combat.importers import Imported, Importer, Upload
from bot.combat.rules import ChannelRules
from bot.combat.state import Track
from bot.rulesets.dsa.helden import document, traits
from bot.rulesets.dsa.helden.document import Document, Node
from bot.rulesets.dsa.helden.equipment import Outfitter
from bot.rulesets.dsa.helden.savings import read_journal
from bot.rulesets.dsa.kinds import ATTRIBUTES
from bot.rulesets.dsa.sheet import equipping, gear, values
from bot.rulesets.dsa.sheet.abilities import Ability, has
from bot.rulesets.dsa.sheet.fields import encumbrance_of
from bot.rulesets.dsa.state import MOST_ENTRIES, MOST_ITEMS, Attribute, Stats, Talent
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal, Value, commas

MOST_NOTES = 15
#: No file gives these, so they are always the player's.
_TYPED = """ini_base ini_dice dodge speed wound_threshold be rs zone_rs size tracks_endurance wounds
    transient care guiding spellbook"""


class HeldenSoftware(Importer[Stats, Document]):
    def recognises(self, upload: Upload) -> bool:
        is_named = upload.name.lower().endswith((".xml", ".hld"))
        return bool(upload.data) and (is_named or "<helden" in upload.text[:400])

    def parse(self, upload: Upload) -> Document:
        return document.parse(upload)

    def build(self, rules: ChannelRules, parsed: Document) -> Imported[Stats]:
        hero, stats = parsed.hero, Stats(abilities_listed=True)
        notes: list[Value] = []
        traits.read_traits(hero, stats)
        _read_attributes(hero, stats)
        stats.talents = _talents(hero, "talent", notes)
        stats.spells = _talents(hero, "zauber", notes)
        for style in rules.rows(gear.STYLES):  # The file gives them a check that is never rolled.
            if talent := stats.talents.get(style.name):
                talent.attributes = []
        _read_combat(hero, stats, notes)
        outfitter = Outfitter(rules, hero, stats, notes)
        outfitter.equip()
        if stats.sets:
            equipping.wear_set(stats, 1)
        items = (*stats.weapons, *stats.missiles, *stats.shields)
        stats.imported = [*stats.abilities, *stats.flaws, *(item.name for item in items)]
        notes[:0] = [*traits.idle_traits(stats, outfitter.applied), *_unlearnt_talents(stats)]
        journal = read_journal(hero, notes)
        if parsed.further_heroes:
            notes.insert(0, say("import.further_heroes", count=parsed.further_heroes))
        notes = list(dict.fromkeys(notes))
        if len(notes) > MOST_NOTES:
            notes[MOST_NOTES:] = [say("import.more_notes", count=len(notes) - MOST_NOTES)]
        return Imported(hero["name"], stats, notes, journal)

    def update(self, earlier: Stats, imported: Stats) -> Stats:
        for name in _TYPED.split():
            setattr(imported, name, getattr(earlier, name))
        for name in ("life", "endurance", "astral", "karma"):
            old, new = getattr(earlier, name), getattr(imported, name)
            new.full = new.full or old.full
            new.now = new.full - (old.full - old.now)
        known = {*earlier.imported, *imported.abilities}
        imported.abilities += [name for name in earlier.abilities if name not in known]
        imported.talents = {**earlier.talents, **imported.talents}
        imported.spells = {**earlier.spells, **imported.spells}
        imported.flaws = {
            **{name: n for name, n in earlier.flaws.items() if name not in earlier.imported},
            **imported.flaws,
        }
        imported.natural_rs = imported.natural_rs or earlier.natural_rs
        imported.combat = {**earlier.combat, **imported.combat}
        _keep_gear(earlier, imported)
        _keep_loadout(earlier, imported)
        return imported


def _unlearnt_talents(stats: Stats) -> Iterator[Value]:
    used = (each.talent for each in gear.arms(stats) if each.talent)
    learnt = {*stats.combat, *stats.talents}
    if missing := [talent for talent in used if talent not in learnt]:
        yield say("import.unlearnt", names=traits.listed(missing))


def _keep_gear(earlier: Stats, imported: Stats) -> None:
    for hand in (each for each in equipping.HANDS if each is not equipping.SECOND):
        for old in hand.items(earlier):
            if new := gear.carried(hand.items(imported), old.name):
                equipping.keep_wear(old, new)
                equipping.keep_typed(old, new)
            elif old.name and old.name not in earlier.imported:
                hand.items(imported).append(old)


def _keep_loadout(earlier: Stats, imported: Stats) -> None:
    if earlier.held in earlier.sets:
        if (number := earlier.sets.index(earlier.held)) < len(imported.sets):
            imported.held = deepcopy(imported.sets[number])
        return
    # The player has drawn or put on something of their own.
    if earlier.held.armour and all(each.armour != earlier.held.armour for each in earlier.sets):
        imported.held.armour = earlier.held.armour
    imported.held.shield_on_back = earlier.held.shield_on_back
    for hand in equipping.HANDS:
        name = getattr(earlier.held, hand.place)
        if gear.carried(hand.items(imported), name) or (name is None and earlier.sets):
            setattr(imported.held, hand.place, name)


def _read_attributes(hero: Node, stats: Stats) -> None:
    nodes = {fold(node["name"]): node for node in hero.all("eigenschaft")}

    def stored(name: str) -> int | None:
        return nodes.get(fold(name), Node()).number("value")

    def whole(name: str) -> int:
        return (stored(name) or 0) + (nodes.get(fold(name), Node()).number("mod") or 0)

    def track(name: str, parts: Sequence[Attribute]) -> Track:
        full = max(0, (values.formula(stats, parts, 2) or 0) + whole(name))
        return Track(full, full)

    if bad := [n for n in ATTRIBUTES.values() if stored(n) is None or not 0 < whole(n) < 100]:
        raise Refusal(say("import.bad_attributes", names=commas(bad)))
    stats.attributes = {short: whole(name) for short, name in ATTRIBUTES.items()}
    stats.life = track("Lebensenergie", ("KO", "KO", "KK"))
    stats.endurance = track("Ausdauer", ("MU", "KO", "GE"))
    stats.karma = track("Karmaenergie", ())
    if any(fold(node["name"]).endswith("zauberer") for node in hero.all("vorteil")):
        twice: tuple[Attribute, ...] = ("CH",) if has(stats, Ability.STAR_VESSEL) else ()
        stats.astral = track("Astralenergie", ("MU", "IN", "CH", *twice))
    stats.mr = (values.formula(stats, ("MU", "KL", "KO"), 5) or 0) + whole("Magieresistenz")
    stats.at_base, stats.pa_base, stats.fk_base = stored("at"), stored("pa"), stored("fk")
    if (ini := stored("ini")) is not None:
        stats.ini_modifier = ini - (values.formula(stats, ("MU", "MU", "IN", "GE"), 5) or 0)


def _talents(hero: Node, tag: str, notes: list[Value]) -> dict[str, Talent]:
    """A spell that is known in several ways gets a name for each."""
    found: dict[str, Talent] = {}
    for node in list(hero.all(tag))[:MOST_ENTRIES]:
        name, value = node["name"], node.number("value")
        if not name or value is None:
            notes.append(say("import.unreadable", name=name or tag))
            continue
        if node["variante"] or name in found:
            name = f"{name} ({node['variante'] or node['repraesentation']})"[:120]
        typed = node["probe"].strip("()").upper().split("/")
        attributes = [short for each in typed[:3] for short in ATTRIBUTES if short == each.strip()]
        found[name] = Talent(value, attributes, *(encumbrance_of(node["be"]) or (0, 0)))
    return found


def _read_combat(hero: Node, stats: Stats, notes: list[Value]) -> None:
    uneven, bases = [], (values.at_base(stats) or 0) + (values.pa_base(stats) or 0)
    for node in list(hero.all("kampfwerte"))[:MOST_ITEMS]:
        at, pa = (node.first(tag).number("value") for tag in ("attacke", "parade"))
        if at is None or pa is None:
            notes.append(say("import.unreadable", name=node["name"]))
            continue
        stats.combat[node["name"]] = (at, pa)
        if values.talent_value(stats, node["name"]) not in (None, at + pa - bases):
            uneven.append(node["name"])
    if uneven:
        notes.append(say("import.uneven", names=commas(uneven)))
