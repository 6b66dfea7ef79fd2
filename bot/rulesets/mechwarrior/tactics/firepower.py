"""The damage that a unit can expect to deal, estimated without preparing a shot."""

from collections import Counter
from functools import cache, cached_property
from typing import NamedTuple

from bot.combat.modifiers import total
from bot.rulesets.mechwarrior.arguments import FireArgs
from bot.rulesets.mechwarrior.attacks import ammunition, arcs, ranges
from bot.rulesets.mechwarrior.attacks.shot_modifiers import BLINDING_SENSOR_HITS, WeaponParts
from bot.rulesets.mechwarrior.attacks.weapon_picker import WeaponPicker
from bot.rulesets.mechwarrior.battle import Battle, MechFighter
from bot.rulesets.mechwarrior.sheets import anatomy
from bot.rulesets.mechwarrior.state import Mount, Part, Posture, UnitKind
from bot.rulesets.mechwarrior.tactics import salvos
from bot.rulesets.mechwarrior.tactics.salvos import Gun
from bot.rulesets.mechwarrior.tactics.weighing import chance_of
from bot.rulesets.mechwarrior.weapons import Weapon


class Aim(NamedTuple):
    """All that the damage depends on. Most places and targets share theirs with others."""

    hexes: int
    #: What the dice must reach, before range and weapon.
    needed: int
    #: The target's bearing, by `arcs.sector`.
    degrees: float | None
    #: Of the move that gets the unit there.
    heat: int
    #: The target is next to it, and at most one level up or down.
    is_close: bool


class Firepower:
    """One unit's. It remembers its answers, so it is dropped as soon as the fight changes."""

    def __init__(self, battle: Battle, fighter: MechFighter) -> None:
        self._battle, self._fighter = battle, fighter
        self._rules, self._stats = battle.rules, fighter.stats
        self.damage, self._guns_at = cache(self._damage), cache(self._reaching)

    def may_reach(self, hexes: int) -> bool:
        is_infantry = self._stats.unit.kind is UnitKind.INFANTRY
        return is_infantry or hexes == 1 or bool(self._guns_at(hexes))

    def _damage(self, aim: Aim) -> float:
        if self._stats.unit.kind is UnitKind.INFANTRY:
            return self._of_small_arms(aim)
        return self._of_kick(aim) + self._of_guns(aim)

    def _of_small_arms(self, aim: Aim) -> float:
        rules, unit = self._rules, self._stats.unit
        if not (band := ranges.infantry_band(rules, unit.small_arms, aim.hexes)):
            return 0
        chance = chance_of(aim.needed + total(ranges.band_modifiers(rules, band)))
        return chance * max(10, unit.troopers.now)

    def _of_kick(self, aim: Aim) -> float:
        unit, posture = self._stats.unit, self._stats.now.posture
        can_kick = unit.kind is UnitKind.MECH and posture is not Posture.PRONE
        is_ahead = aim.is_close and abs(aim.degrees or 0) <= arcs.HEXSIDE
        return unit.tons / 5 * chance_of(aim.needed) if can_kick and is_ahead else 0

    def _of_guns(self, aim: Aim) -> float:
        stats, degrees = self._stats, aim.degrees or 0
        twist = min(arcs.twists_left(stats), key=lambda each: abs(degrees - each * arcs.HEXSIDE))
        guns = [
            Gun(gun.weapon, gun.heat, gun.damage, chance_of(aim.needed + harder))
            for mount, gun, harder in self._guns_at(aim.hexes)
            if arcs.bears(stats.unit, mount, aim.degrees, twist)
        ]
        return sum(gun.worth for gun in salvos.sensible(self._rules, stats, guns, aim.heat))

    def _reaching(self, hexes: int) -> list[tuple[Mount, Gun, int]]:
        """The guns that reach so far, each with what it adds to the target number."""
        rules, distance, guns = self._rules, ranges.Distance(hexes, 0), []
        for launcher, mount in self._usable:
            weapon = ammunition.best_load(rules, self._stats.unit, launcher, distance, Counter())
            if hexes <= ranges.longest(rules, weapon):
                parts = WeaponParts(self._stats, weapon, distance)
                harder = total((*parts.always(rules), *parts.if_computed(rules)))
                each = ranges.damage_at(rules, weapon, distance)
                gun = Gun(weapon, weapon.heat, salvos.mean_damage(rules, weapon, each), 1)
                guns.append((mount, gun, harder))
        return guns

    @cached_property
    def _usable(self) -> list[tuple[Weapon, Mount]]:
        if anatomy.hits(self._stats.unit, Part.SENSORS) >= BLINDING_SENSOR_HITS:
            return []
        picker = WeaponPicker(self._battle, FireArgs(), self._fighter, [None], ())
        return [(w, m) for w, m in picker.usable() if not picker.would_sustain(w, m)]
