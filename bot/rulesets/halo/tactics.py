"""The sensible next step of a turn, for the main button and for automated fighters."""

from bot.combat import decisions
from bot.combat.board import Cell, Terrain
from bot.combat.buttons import Action, action
from bot.combat.modifiers import total
from bot.combat.movement import board_of, knows_of
from bot.combat.parts import FightView, Step
from bot.combat.walking import ANY_DISTANCE, Moving, approach_action
from bot.rulesets.halo import grenades, hit_roll, positions, rounds, sneaking
from bot.rulesets.halo.arguments import ShootArgs, SkillArgs
from bot.rulesets.halo.names import Skill
from bot.rulesets.halo.positions import Sight, cell_of, sight, squares_in
from bot.rulesets.halo.sheet import HaloFighter
from bot.rulesets.halo.table_rows import WEAPONS, Weapon
from bot.rulesets.halo.wording import say
from bot.wording import Value


def loaded_weapons(view: FightView, fighter: HaloFighter) -> list[Weapon]:
    """Those it carries that can hit and have the ammunition, in the order of its sheet."""
    stats = fighter.stats
    if stats.kind is None:
        return []
    by_name = {weapon.name: weapon for weapon in view.rules.rows(WEAPONS)}
    carried = (by_name[name] for name in stats.weapons if name in by_name)
    shots = (hit_roll.prepare(view.rules, weapon, stats.kind, ()) for weapon in carried)
    return [
        shot.weapon
        for shot in shots
        if not shot.is_hopeless and stats.ammo.get(shot.weapon.name, shot.ammo) >= shot.ammo
    ]


def shot(fighter: HaloFighter, target: HaloFighter, weapon: Weapon) -> Action:
    return action(ShootArgs, weapon=weapon.name, actor=fighter, targets=target)


def blow(fighter: HaloFighter, target: HaloFighter) -> Action:
    return action(SkillArgs, skill=Skill.MELEE, actor=fighter, targets=target)


def next_step(view: FightView, fighter: HaloFighter, target: HaloFighter) -> Step | None:
    if sneaking.task_of(fighter.stats.activity):
        return _sneak_step(view, fighter, target)
    if not rounds.may_act(fighter.stats.activity):
        return None
    weapon = best_weapon(view, fighter, target)
    if weapon is None and Skill.MELEE in fighter.stats.activity.locks:
        return None
    label = say("step.attack", weapon=weapon or Skill.MELEE.label, who=target)
    reach = _reach(view, weapon)
    if not view.is_in_reach(fighter, target, reach):
        return _walk_step(view, fighter, target, reach, label)
    if weapon is None:
        return Step(label, blow(fighter, target))
    if move := _move_before_shot(view, fighter, target, weapon):
        return Step(label, move, leads_on=True)
    return Step(label, shot(fighter, target, weapon))


def _reach(view: FightView, weapon: Weapon | None) -> int:
    if weapon is None:
        return 1
    thrown = squares_in(view.rules, grenades.longest_throw(view.rules))
    return max(1, min(thrown, ANY_DISTANCE)) if weapon.is_grenade else ANY_DISTANCE


def squares_to_sneak(view: FightView, fighter: HaloFighter) -> int:
    metres = rounds.metres_to_sneak(fighter.stats.activity)
    return squares_in(view.rules, metres) if cell_of(view.fight, fighter) else 0


def _sneak_step(view: FightView, fighter: HaloFighter, target: HaloFighter) -> Step | None:
    most = squares_to_sneak(view, fighter)
    if not (view.fight.cell_of(target) and view.way_toward(fighter, target, most, 1)):
        return None
    return Step(say("step.sneak", who=target), approach_action(fighter, target, most, 1))


def _walk_step(
    view: FightView, fighter: HaloFighter, target: HaloFighter, reach: int, attack_label: Value
) -> Step | None:
    """Into reach, with the whole round's movement if half of it is too short."""
    most = squares_in(view.rules, rounds.metres_left(fighter.stats.activity))
    if (way := view.way_toward(fighter, target, most, reach)) is None:
        return None
    keeps_action = way.cost <= _squares_before_action(view, fighter)
    attacks = keeps_action and view.is_in_reach(fighter, target, reach, way)
    label = attack_label if attacks else say("step.approach", who=target)
    return Step(label, approach_action(fighter, target, most, reach), leads_on=True)


def best_weapon(view: FightView, fighter: HaloFighter, target: HaloFighter) -> Weapon | None:
    """The first gun for which the target is not far. A grenade comes last, and spares friends."""
    seen = sight(view.fight, fighter, target)
    metres = seen.metres(view.rules) if seen else 0
    weapons = loaded_weapons(view, fighter)
    safe = (each for each in weapons if not _endangers_friends(view, fighter, target, each))
    return min(safe, key=lambda w: (w.is_grenade, metres >= w.far_metres), default=None)


def damage_bonus(view: FightView, weapon: Weapon, target: HaloFighter, seen: Sight | None) -> int:
    """What range and cover add to the damage roll."""
    metres = seen.metres(view.rules) if seen else None
    has_cover = positions.is_sheltered(target, seen) and not target.stats.activity.has_shot
    return total(hit_roll.situation(weapon, metres, has_cover=has_cover))


def _endangers_friends(
    view: FightView, fighter: HaloFighter, target: HaloFighter, weapon: Weapon
) -> bool:
    """Whether a blast would catch one, wherever the grenade may come down."""
    board, centre = view.fight.board, cell_of(view.fight, target)
    if not weapon.has_blast or board is None or centre is None:
        return False
    rules, start = view.rules, cell_of(view.fight, fighter)
    places = {grenades.landing(rules, board, start, centre, each) for each in weapon.scatters}
    radius = rules.peek(grenades.BLAST_RADIUS)
    caught = {each for place in places for each in grenades.caught(rules, board, place, radius)}
    allies = (each for each in view.fight.allies_of(fighter) if knows_of(fighter, each))
    return any(each.id in caught and each is not target for each in (fighter, *allies))


def _squares_before_action(view: FightView, fighter: HaloFighter) -> int:
    return squares_in(view.rules, rounds.metres_before_action(fighter.stats.activity))


def _move_before_shot(
    view: FightView, fighter: HaloFighter, target: HaloFighter, weapon: Weapon
) -> Action | None:
    """Into cover, or else closer if that helps this shot or the target is far. Cover is kept."""
    seen, most = sight(view.fight, fighter, target), _squares_before_action(view, fighter)
    if not (seen and most) or positions.is_sheltered(fighter, sight(view.fight, target, fighter)):
        return None
    is_automated = decisions.is_automated(view.fight, fighter)
    if is_automated and (cell := _cover_nearby(view, fighter, target, most)):
        return action(Moving, actor=fighter, who_and_where=str(cell))
    way = None if weapon.has_blast else view.way_toward(fighter, target, most, 1)
    if not (way and view.is_in_reach(fighter, target, ANY_DISTANCE, way)):
        return None
    board = board_of(view.fight)
    moved = board.tokens[fighter.id].at(way.cells[-1])
    after = positions.sight_between(board, moved, board.tokens[target.id])
    gain = damage_bonus(view, weapon, target, after) - damage_bonus(view, weapon, target, seen)
    is_far = seen.metres(view.rules) >= weapon.far_metres
    return approach_action(fighter, target, most, 1) if gain > 0 or is_far else None


def _cover_nearby(
    view: FightView, fighter: HaloFighter, target: HaloFighter, most: int
) -> Cell | None:
    """A free cover cell within a cost of `most` from which the target can be seen."""
    board = board_of(view.fight)
    for way in view.ways(fighter, most):
        is_cover = way.steps and board.terrain_at(way.cells[-1]) is Terrain.COVER
        if is_cover and view.is_in_reach(fighter, target, ANY_DISTANCE, way):
            return way.cells[-1]
    return None
