"""What a fight leaves on the sheets of a unit and of its pilot."""

from collections import Counter
from collections.abc import Iterable, Iterator
from copy import deepcopy
from typing import TypeVar

from bot.combat.lasting import Lasting, count, points, state
from bot.rulesets.mechwarrior.state import Bin, Mount, Person, Unit

T = TypeVar("T")


def of_unit(unit: Unit) -> Iterator[Lasting]:
    """Its damage and what it has used up, but not its build."""
    things: list[Mount | Bin] = [*unit.mounts, *unit.bins]
    weapon_of: dict[int | None, str] = {each.item: each.weapon for each in things}
    for at, section in unit.sections.items():
        for name in ("armor", "rear", "structure"):
            yield points(f"{at}.{name}", section, name, lowest=0, grows=True)
        yield state(f"{at}.stabiliser", section, "stabiliser_hit")
        slots = ((f"{at}.{s.name or weapon_of.get(s.item, s.part)}", s) for s in section.slots)
        yield from (state(key, slot, "hit") for key, slot in _numbered(slots))
    yield points("integrity", unit, "integrity", lowest=0, grows=True)
    yield points("troopers", unit, "troopers", lowest=0, grows=True)
    for key, each in _numbered((f"bin.{b.location}.{b.weapon}.{b.cluster}", b) for b in unit.bins):
        yield points(key, each, "shots", lowest=0, grows=True)
    for key, mount in _numbered((f"gun.{m.location}.{m.weapon}.{m.rear}", m) for m in unit.mounts):
        yield count(f"{key}.bypasses", mount, "bypasses")
        for name in ("jammed", "delay", "switched_off", "overloaded", "spent"):
            yield state(f"{key}.{name}", mount, name)
    yield count("systems_hit", unit, "systems_hit")
    yield count("motive_hits", unit, "motive_hits")
    yield count("vehicle_hits", unit, "vehicle_hits")
    yield state("turret_stuck", unit, "turret_stuck")
    yield state("groups", unit, "groups")


def of_person(person: Person) -> Iterator[Lasting]:
    """All that play uses up or earns. Skills and attributes stay the sheet's."""
    for name in ("wounds", "fatigue", "lasting_fatigue", "xp", "rounds_fired"):
        yield count(name, person, name)
    yield count("wound_modifier", person, "wound_modifier", lowest=None)
    for name in ("fatigue_tally", "unconscious", "edge_months"):
        yield state(name, person, name)
    yield points("edge", person, "edge", lowest=0, grows=True)


def copy_condition(source: Person, copy: Person) -> None:
    """Give `copy` the lasting values of `source`, and leave its skills as they are."""
    for new, old in zip(of_person(source), of_person(copy), strict=True):
        old.store(deepcopy(new.value))


def _numbered(keyed: Iterable[tuple[str, T]]) -> Iterator[tuple[str, T]]:
    """Number things of one key by their order. Item ids will not do: an import renumbers them."""
    seen: Counter[str] = Counter()
    for key, thing in keyed:
        seen[key] += 1
        yield f"{key}.{seen[key]}", thing
