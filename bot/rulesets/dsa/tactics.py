"""What a fighter would sensibly do on its turn. Nothing here acts or reports."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from bot.arguments import Arguments
from bot.combat import decisions
from bot.combat.board import Path
from bot.combat.buttons import Action, action
from bot.combat.parts import FightView, Step
from bot.combat.walking import MOST_STOPS, Moving, approach_action
from bot.rulesets.dsa import trial
from bot.rulesets.dsa.arguments import (
    AttackArgs,
    PickUpArgs,
    PositionArgs,
    RiseArgs,
    RunArgs,
    ShotArgs,
    StepArgs,
    WeaponArgs,
)
from bot.rulesets.dsa.kinds import CLASSES
from bot.rulesets.dsa.melee import distance, movement
from bot.rulesets.dsa.ranged.apply import ACTIONS_AFTER_MISFIRE
from bot.rulesets.dsa.rounds import budget, phases, tasks
from bot.rulesets.dsa.rules import FREE_STEP
from bot.rulesets.dsa.sheet import arms, gear
from bot.rulesets.dsa.situation import Situation
from bot.rulesets.dsa.state import DsaFighter, Item, Manoeuvre, Missile, Posture, Weapon
from bot.rulesets.dsa.wording import say
from bot.wording import Value

#: With a lower AT at the wrong distance, the attack is better spent on changing it.
WORTH_A_BLOW = 8
#: With a lower FK, an archer goes nearer first, though not into anyone's reach.
WORTH_A_SHOT = 4
SAFE_CELLS = distance.PIKE + 2


@dataclass(frozen=True)
class Tactics:
    """One fighter against one target."""

    view: FightView
    fighter: DsaFighter
    target: DsaFighter

    def next_step(self) -> Step | None:
        if self._is_extra:
            return self._melee_step()
        if recovery := self._recovery():
            return recovery
        if missile := self._missile:
            return self._draw(missile) or self._load(missile) or self._ranged_step(missile)
        return self._arm() or self._melee_step()

    def rank(self) -> tuple[int, ...]:
        """Lowest is best: an archer's surest shot, else a blow at once, else a safe way there."""
        if self._missile and not self._is_extra:
            return (-trial.value_of(trial.shot(self._situation)),)
        if self._is_too_far_to_charge:
            return 2, 0
        if not self._gap and self.is_in_sight:
            return 0, 0
        way = None if self._can_strike else self._way(None, self._best_cells)
        return 1, len(movement.provoked_by(self._situation, way.cells)) if way else 0

    @property
    def is_in_sight(self) -> bool:
        """No wall is in between."""
        return self.view.is_in_reach(self.fighter, self.target, self._cells or 0)

    # What is known

    @cached_property
    def _situation(self) -> Situation:
        return Situation(self.view.rules, self.view.fight, self.fighter, self.target)

    @cached_property
    def _cells(self) -> int | None:
        return self.view.cells_between(self.fighter, self.target)

    @property
    def _is_extra(self) -> bool:
        return phases.is_in_extra_phase(self.view.fight, self.fighter)

    @property
    def _actions(self) -> int:
        return budget.actions_left(self.view.rules, self.fighter)

    @cached_property
    def _is_threatened(self) -> bool:
        return bool(distance.threats(self.view.fight, self.fighter))

    @property
    def _is_too_far_to_charge(self) -> bool:
        if self._cells is None:
            return False
        return self._cells > movement.cells_left(self._situation) + distance.PIKE

    @cached_property
    def _weapon(self) -> Weapon:
        stats = self.fighter.stats
        return (self._is_extra and gear.second_weapon(stats)) or gear.main_weapon(stats)

    @cached_property
    def _missile(self) -> Missile | None:
        """The one to use, or None for melee."""
        rules, stats = self.view.rules, self.fighter.stats
        if (missile := arms.usable_missile(rules, stats)) is None:
            return None
        if arms.best_weapon(rules, stats) is None:
            return missile
        if self._is_threatened:
            return None
        if arms.shoots(rules, stats):
            return missile
        # A player who has put the bow away takes it up again only for a distant target.
        is_free = decisions.is_automated(self.view.fight, self.fighter) and self._cells is None
        is_due = is_free or self._is_too_far_to_charge
        return missile if is_due and arms.is_archer(rules, stats) else None

    @cached_property
    def _gap(self) -> int:
        apart = distance.between(self.view.fight, self.fighter, self.target)
        return distance.gap_to(self._weapon.reach or "N", apart)

    @property
    def _best_class(self) -> int:
        return CLASSES.index((self._weapon.reach or "N")[-1])

    @property
    def _best_cells(self) -> int:
        return max(distance.NEAR, self._best_class)

    @property
    def _can_strike(self) -> bool:
        # A weapon whose class nobody gave reaches no further than the next cell.
        reaches = self._gap < (2 if self._weapon.reach else 1)
        return reaches and self.is_in_sight and trial.allows_blow(self._situation)

    # Getting ready

    def _recovery(self) -> Step | None:
        transient = self.fighter.stats.transient
        if transient.posture in (Posture.PRONE, Posture.KNEELING) and self._can_stoop:
            return self._preparing(say("menu.aufstehen"), RiseArgs)
        if transient.needs_position:
            return self._preparing(say("menu.position"), PositionArgs)
        return None

    @property
    def _can_stoop(self) -> bool:
        """Without a GE to check, it takes the whole round."""
        return "GE" in self.fighter.stats.attributes or self._actions > 1

    def _arm(self) -> Step | None:
        stats = self.fighter.stats
        weapon = arms.best_weapon(self.view.rules, stats)
        if weapon and weapon in stats.weapons:
            return self._draw(weapon)
        if stats.held.weapon in stats.transient.dropped and self._can_stoop:
            return self._preparing(say("menu.aufheben"), PickUpArgs)
        return None

    def _draw(self, item: Item) -> Step | None:
        stats, is_missile = self.fighter.stats, isinstance(item, Missile)
        is_held = item is (gear.held_missile(stats) if is_missile else gear.main_weapon(stats))
        has_other_out = stats.transient.has_drawn and stats.transient.shoots != is_missile
        if not item.name or (is_held and not has_other_out):
            return None
        label = say("step.draw", name=gear.short_name(item))
        return self._preparing(label, WeaponArgs, item=item.name, to_throw=is_missile or None)

    def _load(self, missile: Missile) -> Step | None:
        if not tasks.needs_loading(self.fighter):
            return None
        return Step(say("menu.laden"), loading_action(self.fighter, missile), leads_on=True)

    def _preparing(self, label: Value, arguments: type[Arguments], **values: Any) -> Step:
        if self._actions > 1:
            label = say("step.then", first=label, who=self.target)
        return Step(label, action(arguments, actor=self.fighter, **values), leads_on=True)

    # Shooting

    def _ranged_step(self, missile: Missile) -> Step | None:
        # The look at the target takes a second action, and so grants a Passierschlag.
        is_hasty = self._actions < 2 or self._is_threatened
        shot = trial.shot(self._situation, snap=is_hasty)
        if self._cells and trial.value_of(shot) < WORTH_A_SHOT and not self._is_threatened:
            farthest = movement.in_cells(self._situation, max(missile.ranges, default=999))
            within = max(SAFE_CELLS, self._cells // 2) if shot else max(1, farthest)
            if walk := self._walk(within, missile):
                return walk
        if shot is None:
            return None
        return Step(self._label(missile), self._aimed(ShotArgs, snap=is_hasty or None))

    # Melee

    def _melee_step(self) -> Step | None:
        if not arms.can_strike(self.view.rules, self.fighter.stats, self._weapon):
            return None
        gap, label = self._gap, self._label(self._weapon)
        if gap and self._can_step:
            return Step(label, self._aimed(StepArgs, direction=-1 if gap > 0 else 1), leads_on=True)
        if can_strike := self._can_strike:
            is_futile = gap > 0 and trial.value_of(trial.blow(self._situation)) < WORTH_A_BLOW
        else:
            is_futile = gap < 0
        if is_futile and (change := self._change_by_attack()):
            return change
        if can_strike:
            return Step(label, self._aimed(AttackArgs))
        if self._is_extra or (gap <= 0 and self.is_in_sight):
            return None
        if self._cells is not None:
            return self._walk(self._best_cells, self._weapon)
        run = self._aimed(RunArgs, into=self._best_class)
        return Step(self._walking_label(self._weapon, arrives=True), run, leads_on=True)

    @property
    def _can_step(self) -> bool:
        """Whether a Schritt gets it nearer to its weapon's class. One that was undone will be."""
        rules, fight, fighter = self.view.rules, self.view.fight, self.fighter
        apart = distance.between(fight, fighter, self.target)
        if apart is None or self._gap > 1 or movement.WAS_FOLLOWED in fighter.spent:
            return False
        if not (rules.on(FREE_STEP) and budget.free_left(rules, fighter) and self.is_in_sight):
            return False
        return distance.has_room(fight, fighter, self.target, apart + (-1 if self._gap > 0 else 1))

    def _change_by_attack(self) -> Step | None:
        rules, fight, fighter = self.view.rules, self.view.fight, self.fighter
        kind, by = (Manoeuvre.CLOSER, -1) if self._gap > 0 else (Manoeuvre.FARTHER, 1)
        apart = distance.between(fight, fighter, self.target) or 0
        is_paid = kind is Manoeuvre.FARTHER or budget.free_left(rules, fighter)
        has_room = distance.has_room(fight, fighter, self.target, apart + by)
        if not (is_paid and has_room and trial.allows_blow(self._situation, manoeuvre=kind)):
            return None
        label = say("step.attack", weapon=say(f"manoeuvre.{kind}"), who=self.target)
        return Step(label, self._aimed(AttackArgs, manoeuvre=kind))

    # Walking

    def _walk(self, within: int, item: Item) -> Step | None:
        """A sprint costs the defence too, so it is only for ways of more than two moves."""
        stride, whole = movement.cells_left(self._situation), self._way(None, within)
        if not (stride and whole):
            return None
        sprint = movement.cells_of_a_sprint(self._situation)
        most = sprint if sprint and whole.cost > 2 * stride else stride
        if not ((way := self._way(most, within)) and way.steps):
            return None
        arrives = whole.cost <= stride
        walk = approach_action(self.fighter, self.target, most, within)
        if arrives and way.steps > 1 and (detour := self._detour(way, within)):
            *stops, end = map(str, detour.cells[1:][-MOST_STOPS - 1 :])
            walk = action(Moving, actor=self.fighter, who_and_where=end, stops=stops)
        if isinstance(item, Weapon) and item.reach and way.cost <= stride:
            # From one class off, a Schritt or a harder blow still follows.
            arrives |= self.view.is_in_reach(self.fighter, self.target, self._best_class + 1, way)
        return Step(self._walking_label(item, arrives=arrives), walk, leads_on=True)

    def _detour(self, direct: Path, within: int) -> Path | None:
        """A way within one move that grants no Passierschlag, where the direct one does."""
        situation = self._situation
        if not movement.provoked_by(situation, direct.cells):
            return None
        most = movement.cells_left(situation)
        ends = [
            way.cells[-1]
            for way in self.view.ways(self.fighter, most)
            if self.view.is_in_reach(self.fighter, self.target, within, way)
        ]
        return next((way for way in movement.safe_ways(situation, ends) if way.cost <= most), None)

    def _way(self, most: int | None, within: int) -> Path | None:
        is_mapped = self._cells is not None
        return self.view.approach(self.fighter, self.target, most, within) if is_mapped else None

    # Labels and actions

    def _walking_label(self, item: Item, *, arrives: bool) -> Value:
        attacks = arrives and self._actions > 1
        return self._label(item) if attacks else say("step.approach", who=self.target)

    def _label(self, item: Item) -> Value:
        nameless = say("menu.shot" if isinstance(item, Missile) else "manoeuvre.plain")
        return say("step.attack", weapon=gear.short_name(item) or nameless, who=self.target)

    def _aimed(self, arguments: type[Arguments], **values: Any) -> Action:
        return action(arguments, actor=self.fighter, targets=self.target, **values)


def loading_action(fighter: DsaFighter, missile: Missile) -> Action:
    """A weapon with no loading time is unloaded only after a misfire."""
    duration = None if missile.loading else ACTIONS_AFTER_MISFIRE
    return action(WeaponArgs, actor=fighter, loads=True, duration=duration)
