"""The values of a sheet and of the scene that can be typed."""

import re
from collections.abc import Callable, Mapping
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from bot.arguments import NAME, SWITCH, Choice, Kind, Number, Several, Word, fold
from bot.arguments.names import nearest, not_found
from bot.combat.fields import Family, Field, Fields, entry, named, set_named, stat, track
from bot.rulesets.dsa import kinds
from bot.rulesets.dsa.kinds import SIGNED, VALUE, ZONE
from bot.rulesets.dsa.sheet import equipping, gear
from bot.rulesets.dsa.sheet.abilities import Ability
from bot.rulesets.dsa.state import MOST_ENTRIES, MOST_ITEMS, Scene, Stats, Talent, Zone
from bot.rulesets.dsa.wording import say

_ROMAN = {"I": "1", "II": "2", "III": "3"}
_TOO_MANY_ITEMS = say("sheet.too_many", most=MOST_ITEMS)


def _spellings(ability: Ability) -> str:
    """`Schildkampf II` is typed `schildkampf-ii` or `schildkampf2`."""
    *stem, last = ability.split()
    joined = "-".join((*stem, last)).lower()
    return f"{joined} {joined} {'-'.join(stem).lower()}{_ROMAN[last]}" if last in _ROMAN else joined


ABILITY = Choice({_spellings(ability): ability for ability in Ability})


def encumbrance_of(text: str) -> tuple[int, int] | None:
    """The factor and offset of `BE`, `BEx2` or `BE-2`."""
    match = re.fullmatch(r"BE(?:[X*×]([0-9])|-([0-9]))?", text.strip().upper())
    return (int(match[1] or 1), int(match[2] or 0)) if match else None


class TalentKind(Kind[Talent]):
    """`7`, `7/MU/GE/KK` or `7/MU/GE/KK/BEx2`."""

    expects = say("kind.talent")

    def read(self, word: Word) -> Talent:
        value, *rest = word.text.split("/")
        hindrance = encumbrance_of(rest[3]) if len(rest) == 4 else (0, 0)
        if len(rest) not in (0, 3, 4) or hindrance is None:
            raise self.misfit(word)
        attributes = [kinds.ATTRIBUTE.read(replace(word, text=each)) for each in rest[:3]]
        return Talent(Number(-30, 99).read(replace(word, text=value)), attributes, *hindrance)


def _talents(names: str, path: str) -> Family[Stats, Talent]:
    of: Callable[[Stats], dict[str, Talent]] = attrgetter(path)

    def store(stats: Stats, name: Word, talent: Talent) -> None:
        known = gear.entry(of(stats), name.text)
        if known and not talent.attributes:
            known.value = talent.value
        else:
            set_named(
                of(stats), name, talent, MOST_ENTRIES, say("sheet.too_many", most=MOST_ENTRIES)
            )

    def values(stats: Stats) -> dict[str, int]:
        return {name: talent.value for name, talent in of(stats).items()}

    return Family(names, TalentKind(), values, store, is_open=True)


def _set_flaw(stats: Stats, name: Word, value: int) -> None:
    set_named(stats.flaws, name, value, MOST_ITEMS, _TOO_MANY_ITEMS)
    stats.flaws = {each: level for each, level in stats.flaws.items() if level}


def _by_zone(names: str, kind: Number, path: str) -> Family[Stats, int]:
    of: Callable[[Stats], dict[Zone, int]] = attrgetter(path)

    def values(stats: Stats) -> Mapping[str, int]:
        zones = ((name, ZONE.read(Word(name))) for name in ZONE.choices)
        return {name: of(stats)[zone] for name, zone in zones if zone in of(stats)}

    def store(stats: Stats, zone: Word, value: int) -> None:
        of(stats)[ZONE.read(zone)] = value

    return Family(names, kind, values, store)


def close_wounds(stats: Stats, count: int, zone: Zone | None = None) -> None:
    """Heal so many wounds, in `zone` or else the worst zone first."""
    held = stats.wounds
    for _ in range(min(count, sum(held.values()))):
        worst = zone or max(held, key=held.__getitem__)
        held[worst] = max(0, held.get(worst, 0) - 1)
    stats.wounds = {each: left for each, left in held.items() if left}


def _set_wounds(stats: Stats, count: int) -> None:
    """Further wounds have no zone; fewer heal the worst zone first."""
    if (more := count - sum(stats.wounds.values())) > 0:
        stats.wounds[Zone.BODY] = stats.wounds.get(Zone.BODY, 0) + more
    close_wounds(stats, -more)


def _learn(stats: Stats, ability: Ability) -> None:
    stats.abilities = list(dict.fromkeys((*stats.abilities[: MOST_ENTRIES - 1], ability.value)))


def _unlearn(stats: Stats, ability: Ability) -> None:
    stats.abilities = [name for name in stats.abilities if fold(name) != fold(ability)]


def _list_abilities(stats: Stats, names: tuple[str, ...]) -> None:
    """Names that no rule asks for are kept as typed, unless they look like a slip."""
    stats.abilities_listed = True
    for name in names:
        if name in ABILITY:
            _learn(stats, ABILITY.read(Word(name)))
        elif nearest(name, ABILITY.choices, most_edits=2):
            raise not_found(Word(name), ABILITY.choices, say("what.ability"))
        elif fold(name) not in ("keine", "none") and name not in stats.abilities:
            stats.abilities = [*stats.abilities[: MOST_ENTRIES - 1], name]


SHEET_FIELDS: Fields[Stats] = [
    *(entry(name.lower(), Number(1, 99), "attributes", name) for name in kinds.ATTRIBUTES),
    *track("le lep", "life"),
    *track("au aup", "endurance"),
    *track("asp ae", "astral"),
    *track("kap ke", "karma"),
    Field("wunden wounds", Number(0, 30), lambda stats: sum(stats.wounds.values()), _set_wounds),
    _by_zone("wunde wound", Number(0, 3), "wounds"),
    stat("rs", VALUE, "rs"),
    _by_zone("zonenrs zoners", VALUE, "zone_rs"),
    stat("natürlicher-rs natural-rs", VALUE, "natural_rs"),
    stat("be", VALUE, "be"),
    stat("mr", Number(-30, 99), "mr"),
    stat("leiteigenschaft guiding", kinds.ATTRIBUTE, "guiding"),
    stat("gs", VALUE, "speed"),
    stat("ws", VALUE, "wound_threshold"),
    stat("aw dodge ausweichen", VALUE, "dodge"),
    stat("inibasis inibase", VALUE, "ini_base"),
    stat("iniwürfel inidice", Number(1, 9), "ini_dice"),
    stat("inimod", SIGNED, "ini_modifier"),
    stat("atbasis atbase", VALUE, "at_base"),
    stat("pabasis pabase", VALUE, "pa_base"),
    stat("fkbasis fkbase", VALUE, "fk_base"),
    stat("größe size", kinds.SIZE, "size"),
    stat("au-stil au-style", SWITCH, "tracks_endurance"),
    *equipping.FIELDS,
    Field("sf", Several(NAME), lambda stats: stats.abilities, _list_abilities),
    Field("hat has", ABILITY, lambda stats: None, _learn, bare=True),
    Field("ohne without", ABILITY, lambda stats: None, _unlearn),
    Family("schlecht flaw", VALUE, lambda stats: stats.flaws, _set_flaw),
    _talents("talent", "talents"),
    _talents("zauber spell", "spells"),
    named("kampf combat", equipping.Exactly(2, VALUE), "combat", MOST_ITEMS, _TOO_MANY_ITEMS),
    stat("haltung posture", kinds.POSTURE, "transient.posture", bare=True),
    stat("überrascht surprised", SWITCH, "transient.surprised"),
    stat("axxeleratus", SWITCH, "transient.hasted"),
    stat("betäubt stunned", Number(0, 999), "transient.stunned"),
    Field("entwaffnet disarmed", SWITCH, gear.is_disarmed, gear.set_disarmed),
    stat("verbunden bandaged", SWITCH, "transient.bandaged"),
    stat("malus penalty", VALUE, "transient.penalty"),
]

SCENE_FIELDS: list[Field[Scene, Any]] = [
    stat("dunkel dark", kinds.SkyKind(), "lighting.ambient"),
    stat("beengt cramped", SWITCH, "cramped"),
    stat("wasser water", kinds.WATER, "water"),
    stat("ausdauer endurance", SWITCH, "tracks_endurance"),
    stat("selbstabwehr self-defence", SWITCH, "self_defence"),
]
