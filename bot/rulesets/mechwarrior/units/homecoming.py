"""What a fight leaves on a sheet, which may have been edited or imported anew meanwhile."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

from bot.combat.state import Track
from bot.rulesets.mechwarrior.state import Bin, Mount, Person, Unit
from bot.rulesets.mechwarrior.units.building import destroy

T = TypeVar("T")


def _pairs(
    fought: Iterable[T], kept: Iterable[T], key: Callable[[T], Hashable]
) -> Iterator[tuple[T, T]]:
    """Things of the same sort, matched in their order."""
    left = list(kept)
    for each in fought:
        index = next((i for i, other in enumerate(left) if key(other) == key(each)), None)
        if index is not None:
            yield each, left.pop(index)


def _carry_loss(fought: Track, kept: Track) -> None:
    kept.now = max(0, kept.full - (fought.full - fought.now))


def _sort_of(thing: Mount | Bin) -> Hashable:
    return thing.weapon, thing.location, thing.rear if isinstance(thing, Mount) else thing.cluster


def _weapons_by_item(unit: Unit) -> dict[int | None, str]:
    things: list[Mount | Bin] = [*unit.mounts, *unit.bins]
    return {each.item: each.weapon for each in things}


def _carry_sections(fought: Unit, kept: Unit) -> None:
    for at in fought.sections.keys() & kept.sections.keys():
        before, after = fought.sections[at], kept.sections[at]
        _carry_loss(before.armor, after.armor)
        _carry_loss(before.rear, after.rear)
        _carry_loss(before.structure, after.structure)
        old, new = (
            [((slot.part, slot.name, names.get(slot.item)), slot) for slot in section.slots]
            for section, names in (
                (before, _weapons_by_item(fought)),
                (after, _weapons_by_item(kept)),
            )
        )
        for (_, slot), (_, same) in _pairs(old, new, lambda entry: entry[0]):
            same.hit = slot.hit


def carry_damage(fought: Unit, kept: Unit) -> None:
    """The sheet keeps its own build, and loses what the fighter has lost."""
    _carry_sections(fought, kept)
    _carry_loss(fought.integrity, kept.integrity)
    _carry_loss(fought.troopers, kept.troopers)
    for spent, loaded in _pairs(fought.bins, kept.bins, _sort_of):
        _carry_loss(spent.shots, loaded.shots)
    for used, mount in _pairs(fought.mounts, kept.mounts, _sort_of):
        mount.jammed, mount.bypasses, mount.delay = used.jammed, used.bypasses, used.delay
        mount.switched_off, mount.overloaded = used.switched_off, used.overloaded
    kept.systems_hit, kept.motive_hits = fought.systems_hit, fought.motive_hits
    kept.groups = kept.groups or fought.groups
    for at, section in kept.sections.items():
        if section.is_destroyed or (at in fought.sections and fought.sections[at].is_destroyed):
            destroy(kept, at)


def carry_wounds(fought: Person, kept: Person) -> None:
    """With all else that play uses up or earns; skills and attributes stay the sheet's."""
    kept.wounds, kept.wound_modifier = fought.wounds, fought.wound_modifier
    kept.fatigue, kept.lasting_fatigue = fought.fatigue, fought.lasting_fatigue
    kept.fatigue_tally, kept.unconscious = fought.fatigue_tally, fought.unconscious
    kept.xp, kept.edge_months, kept.rounds_fired = (
        fought.xp,
        fought.edge_months,
        fought.rounds_fired,
    )
    _carry_loss(fought.edge, kept.edge)
