"""The sensible next step of a turn, for the main button and for automated fighters."""

from collections.abc import Iterator, Sequence

from bot.combat import decisions
from bot.combat.buttons import Action, action
from bot.combat.health import is_gone
from bot.combat.parts import FightView, Step
from bot.combat.paths import Path
from bot.combat.rules import ChannelRules
from bot.combat.walking import ANY_DISTANCE, approach_action, retreat_action
from bot.rulesets.pathfinder.arguments import (
    Act,
    ActionArgs,
    AttackArgs,
    ChargeArgs,
    FirstAidArgs,
    FullAttackArgs,
    ManoeuvreArgs,
)
from bot.rulesets.pathfinder.body import conditions
from bot.rulesets.pathfinder.body.health import Condition, condition
from bot.rulesets.pathfinder.manoeuvres import grapple
from bot.rulesets.pathfinder.manoeuvres.kinds import Manoeuvre, cmb_of
from bot.rulesets.pathfinder.positions import Position, read_map
from bot.rulesets.pathfinder.rules import SHOT_INTO_MELEE
from bot.rulesets.pathfinder.sheet import PathfinderFight, PathfinderFighter
from bot.rulesets.pathfinder.speed import FEET_A_SQUARE, USUAL_SPEED
from bot.rulesets.pathfinder.turn import charging, opportunities
from bot.rulesets.pathfinder.turn.budget import STEP, budget_of
from bot.rulesets.pathfinder.turn.opportunities import usable_weapons
from bot.rulesets.pathfinder.weapons import MOST_ATTACKS, Weapon, full_attack_with
from bot.rulesets.pathfinder.wording import say
from bot.wording import Value


def position(view: FightView, fighter: PathfinderFighter, other: PathfinderFighter) -> Position:
    return read_map(view.rules, view.fight, fighter, other)


def attacks_in_full(fighter: PathfinderFighter, weapon: Weapon) -> int:
    """How many attacks its full attack has. More than can be rolled at once count as one."""
    together = full_attack_with(weapon, fighter.stats.weapons)
    count = sum(len(each.full_bonuses) or 1 for each in together)
    return count if count <= MOST_ATTACKS and all(e.bonuses or e.automatic for e in together) else 1


def is_archer(fighter: PathfinderFighter) -> bool:
    return any(weapon.ranged for weapon in usable_weapons(fighter)[:1])


def can_attack(
    view: FightView, fighter: PathfinderFighter, target: PathfinderFighter, weapon: Weapon
) -> bool:
    """From where it stands. A shot is refused if it endangers an ally who has no armor class."""
    seen = position(view, fighter, target)
    if seen.is_behind_wall or not weapon.ranged:
        return seen.is_exposed
    may_stray = view.rules.on(SHOT_INTO_MELEE) and not fighter.stats.improved_precise_shot
    return not (may_stray and any(ally.stats.armor_class is None for ally in seen.engaged))


def attack(
    fighter: PathfinderFighter,
    targets: Sequence[PathfinderFighter],
    weapon: Weapon,
    arguments: type[AttackArgs] = AttackArgs,
    **more: bool,
) -> Action:
    name = None if weapon is fighter.stats.weapons[0] else weapon.name
    return action(arguments, actor=fighter, targets=list(targets), weapons=name, **more)


def steps_back_unseen(view: FightView, fighter: PathfinderFighter, weapon: Weapon) -> bool:
    """Off the map, a shooter who is threatened is taken to make its 5-foot step first."""
    is_placed = view.fight.board_with(fighter)
    may_step = weapon.ranged and not is_placed and budget_of(view.rules, fighter).speed > STEP
    return may_step and bool(opportunities.threats(view.rules, view.fight, fighter))


def _is_free_to_charge(rules: ChannelRules, fighter: PathfinderFighter) -> bool:
    budget = budget_of(rules, fighter)
    is_fresh = budget.may_act and budget.is_unused and not budget.squares
    return is_fresh and not charging.obstacle(rules, fighter)


def charge_way(
    rules: ChannelRules,
    fight: PathfinderFight,
    fighter: PathfinderFighter,
    target: PathfinderFighter,
) -> Path | None:
    """The way of a charge that the rules and the turn allow."""
    if not _is_free_to_charge(rules, fighter):
        return None
    if read_map(rules, fight, fighter, target).is_in_reach:
        return None
    way = charging.way(rules, fight, fighter, target)
    most = budget_of(rules, fighter).whole_turn_squares
    return way if way and charging.SHORTEST_CHARGE <= way.cost <= most else None


def may_charge(view: FightView, fighter: PathfinderFighter, target: PathfinderFighter) -> bool:
    """Off the map, at anyone that it is not yet in melee with."""
    if view.cells_between(fighter, target) is not None:
        return charge_way(view.rules, view.fight, fighter, target) is not None
    is_engaged = opportunities.in_melee(view.fight, fighter, target)
    return _is_free_to_charge(view.rules, fighter) and not is_engaged


def act(fighter: PathfinderFighter, kind: Act, away_from: PathfinderFighter | None = None) -> Step:
    sent = action(ActionArgs, act=kind, actor=fighter, targets=away_from)
    return Step(kind.label, sent, leads_on=kind in (Act.STAND, Act.PICK_UP))


def manoeuvre(fighter: PathfinderFighter, target: PathfinderFighter, kind: Manoeuvre) -> Step:
    sent = action(ManoeuvreArgs, manoeuvre=kind, actor=fighter, targets=target)
    return Step(say("step.attack", weapon=kind.label, who=target), sent)


def dying_allies(
    rules: ChannelRules, fight: PathfinderFight, fighter: PathfinderFighter
) -> list[PathfinderFighter]:
    allies = (ally for ally in fight.allies_of(fighter) if not (ally.hidden or is_gone(ally)))
    return [ally for ally in allies if condition(rules, ally.stats) is Condition.DYING]


def first_aid(fighter: PathfinderFighter, ally: PathfinderFighter) -> Step:
    return Step(say("turn.stabilise", who=ally), action(FirstAidArgs, actor=fighter, targets=ally))


def first_aid_in_reach(
    rules: ChannelRules, fight: PathfinderFight, fighter: PathfinderFighter
) -> Iterator[Step]:
    for ally in dying_allies(rules, fight, fighter):
        if budget_of(rules, fighter).may_act and read_map(rules, fight, fighter, ally).is_in_reach:
            yield first_aid(fighter, ally)


def has_reason_to_move(view: FightView, fighter: PathfinderFighter) -> bool:
    """After its action: an archer whom an enemy could reach, or another with nobody in reach."""
    nearest, budget = _nearest_enemy(view, fighter), budget_of(view.rules, fighter)
    if nearest is None or budget.squares_left <= STEP or budget.granted:
        return False
    if position(view, fighter, nearest).is_in_reach:
        return False
    # The enemy's true speed may be a secret.
    danger = view.rules.peek(USUAL_SPEED) // FEET_A_SQUARE + 1
    return not is_archer(fighter) or view.is_in_reach(fighter, nearest, danger)


def next_step(
    view: FightView, fighter: PathfinderFighter, target: PathfinderFighter
) -> Step | None:
    budget = budget_of(view.rules, fighter)
    if forced := _step_by_condition(view, fighter, target):
        return forced
    if not (weapons := _by_preference(view, fighter, target)) or _cannot_attack(view, fighter):
        return None
    if not budget.may_act:
        return _move_after_action(view, fighter, target, weapons[0])
    if patient := _patient(view, fighter):
        return first_aid(fighter, patient)
    for weapon in weapons:
        if can_attack(view, fighter, target, weapon):
            return _attack_step(view, fighter, target, weapon)
        if charge := _charge_step(view, fighter, target, weapon):
            return charge
        if walk := _walk_step(view, fighter, target, weapon):
            return walk
    return None


def _cannot_attack(view: FightView, fighter: PathfinderFighter) -> bool:
    barring = (conditions.PINNED, conditions.DISARMED)
    is_barred = any(each in barring for each in conditions.of(view.rules, fighter))
    return is_barred or conditions.hindrance(view.rules, fighter) is not None


def _step_by_condition(
    view: FightView, fighter: PathfinderFighter, target: PathfinderFighter
) -> Step | None:
    """Fleeing, the next roll of a grapple, standing up or picking up the weapon."""
    budget, present = budget_of(view.rules, fighter), conditions.of(view.rules, fighter)
    if not (present and budget.actions):
        return None
    is_worth_it = budget.actions > 1 or not position(view, fighter, target).is_in_reach
    if conditions.PRONE in present and budget.speed and budget.may_take_move_action and is_worth_it:
        return act(fighter, Act.STAND)
    is_afraid = conditions.FRIGHTENED in present or conditions.PANICKED in present
    may_flee = (is_afraid or budget.only_moves) and budget.is_unused and not budget.squares
    enemy = _nearest_enemy(view, fighter) if may_flee else None
    if enemy and view.retreat(fighter, enemy, budget.whole_turn_squares).steps:
        return act(fighter, Act.WITHDRAW, enemy)
    if budget.may_act and cmb_of(fighter.stats) is not None:
        if conditions.PINNED in present and (holder := grapple.holder_of(view.fight, fighter)):
            return manoeuvre(fighter, holder, Manoeuvre.ESCAPE)
        if target is grapple.held_by(view.fight, fighter):
            return manoeuvre(fighter, target, Manoeuvre.GRAPPLE)
    if conditions.DISARMED in present and budget.may_take_move_action:
        return None if conditions.PINNED in present else act(fighter, Act.PICK_UP)
    return None


def _charge_step(
    view: FightView, fighter: PathfinderFighter, target: PathfinderFighter, weapon: Weapon
) -> Step | None:
    """Only where a single move would not reach, since it costs armor class."""
    way = None if weapon.ranged else charge_way(view.rules, view.fight, fighter, target)
    if way is None or budget_of(view.rules, fighter).may_act_after(way.cost):
        return None
    return Step(say("step.charge", who=target), attack(fighter, [target], weapon, ChargeArgs))


def _enemies_on_map(view: FightView, fighter: PathfinderFighter) -> list[PathfinderFighter]:
    enemies = (each for each in view.fight.enemies_of(fighter) if not each.hidden)
    return [e for e in enemies if view.stands(e) and view.cells_between(fighter, e) is not None]


def _nearest_enemy(view: FightView, fighter: PathfinderFighter) -> PathfinderFighter | None:
    enemies = _enemies_on_map(view, fighter)
    return min(enemies, key=lambda each: view.cells_between(fighter, each) or 0, default=None)


def _adjacent_enemy(view: FightView, fighter: PathfinderFighter) -> PathfinderFighter | None:
    return next(
        (e for e in _enemies_on_map(view, fighter) if view.is_in_reach(fighter, e, 1)), None
    )


def _by_preference(
    view: FightView, fighter: PathfinderFighter, target: PathfinderFighter
) -> list[Weapon]:
    """As on the sheet, but melee weapons first against the next square."""
    is_close = view.cells_between(fighter, target) == 1
    return sorted(usable_weapons(fighter), key=lambda weapon: is_close and weapon.ranged)


def _patient(view: FightView, fighter: PathfinderFighter) -> PathfinderFighter | None:
    """A player's character whom an automated fighter tends. Players have a button for that."""
    if not decisions.is_automated(view.fight, fighter) or _adjacent_enemy(view, fighter):
        return None
    heroes = (ally for ally in dying_allies(view.rules, view.fight, fighter) if ally.owner)
    return next((each for each in heroes if position(view, fighter, each).is_in_reach), None)


def _label(target: PathfinderFighter, weapon: Weapon, attacks: int) -> Value:
    if attacks > 1 and weapon.group:
        return say("step.all", attacks=attacks, who=target)
    if attacks > 1:
        return say("step.full", weapon=weapon.title, attacks=attacks, who=target)
    return say("step.attack", weapon=weapon.title, who=target)


def _attack_step(
    view: FightView, fighter: PathfinderFighter, target: PathfinderFighter, weapon: Weapon
) -> Step:
    budget = budget_of(view.rules, fighter)
    attacks = attacks_in_full(fighter, weapon) if budget.may_take_full_round else 1
    label, full = _label(target, weapon, attacks), attacks > 1
    may_step_back = weapon.ranged and not budget.squares and budget.speed > STEP
    if may_step_back and (enemy := _adjacent_enemy(view, fighter)):
        way = view.retreat(fighter, enemy, STEP)
        if way.steps and view.is_in_reach(fighter, target, ANY_DISTANCE, way):
            return Step(label, retreat_action(fighter, enemy, STEP), leads_on=True)
    # Should the target fall, the rest of a full attack goes to the others in reach.
    others = _enemies_on_map(view, fighter) if full and not weapon.ranged else []
    spare = [e for e in others if e is not target and can_attack(view, fighter, e, weapon)]
    targets, arguments = [target, *spare][:attacks], FullAttackArgs if full else AttackArgs
    safe = steps_back_unseen(view, fighter, weapon)
    return Step(label, attack(fighter, targets, weapon, arguments, safe=safe))


def _walk_step(
    view: FightView, fighter: PathfinderFighter, target: PathfinderFighter, weapon: Weapon
) -> Step | None:
    """Into reach, or for a shot into sight. If one move is too short, it takes two."""
    budget = budget_of(view.rules, fighter)
    most, within = budget.squares_left, ANY_DISTANCE if weapon.ranged else fighter.stats.reach
    if (way := view.way_toward(fighter, target, most, within)) is None:
        return None
    label: Value = say("step.approach", who=target)
    if view.is_in_reach(fighter, target, within, way) and budget.may_act_after(way.cost):
        keeps_full_round = budget.may_take_full_round and budget.squares + way.cost <= STEP
        label = _label(target, weapon, attacks_in_full(fighter, weapon) if keeps_full_round else 1)
    return Step(label, approach_action(fighter, target, most, within), leads_on=True)


def _move_after_action(
    view: FightView, fighter: PathfinderFighter, target: PathfinderFighter, weapon: Weapon
) -> Step | None:
    if not has_reason_to_move(view, fighter) or view.cells_between(fighter, target) is None:
        return None
    if not is_archer(fighter):
        return _walk_step(view, fighter, target, weapon)
    most = budget_of(view.rules, fighter).squares_left
    if target is _nearest_enemy(view, fighter) and view.retreat(fighter, target, most).steps:
        return Step(say("step.retreat", who=target), retreat_action(fighter, target, most))
    return None
