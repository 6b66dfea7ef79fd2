"""Distance classes: per pair of fighters, or from the map. H, N, S and P are 0 to 3 hexes."""

from collections.abc import Iterator
from typing import Literal

from bot.combat.board import Cell
from bot.combat.context import RuleContext
from bot.combat.fight import NOT_FIGHTING
from bot.combat.modifiers import Modifier
from bot.combat.rules import ChannelRules
from bot.rulesets.dsa.body.health import is_fit
from bot.rulesets.dsa.figures import figure
from bot.rulesets.dsa.kinds import CLASSES, class_name
from bot.rulesets.dsa.obstacles import Obstacle
from bot.rulesets.dsa.rolls import harder
from bot.rulesets.dsa.rules import DISTANCE_PER_PAIR, HEX_DISTANCES
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.situation import open_board
from bot.rulesets.dsa.state import ActionKind, DsaFight, DsaFighter, Pair, Stats
from bot.rulesets.dsa.wording import say

HAND, NEAR, PIKE = 0, 1, 3


def _pair(fight: DsaFight, one: DsaFighter, other: DsaFighter) -> Pair | None:
    either = (one.id, other.id), (other.id, one.id)
    for pair in fight.scene.pairs:
        if pair.fighters in either:
            return pair
    return None


def cells_between(fight: DsaFight | None, one: DsaFighter, other: DsaFighter | None) -> int | None:
    return fight.cells_between(one, other) if fight and other else None


def between(fight: DsaFight | None, one: DsaFighter, other: DsaFighter | None) -> int | None:
    """The distance class; None while nobody has said. On the map only H is stored."""
    if fight is None or other is None:
        return None
    return class_at(fight, one, other, cells_between(fight, one, other))


def between_or_near(fight: DsaFight, one: DsaFighter, other: DsaFighter | None) -> int:
    known = between(fight, one, other)
    return NEAR if known is None else known


def class_at(fight: DsaFight, one: DsaFighter, other: DsaFighter, cells: int | None) -> int | None:
    """The class of a pair that is so many cells apart."""
    pair = _pair(fight, one, other)
    if cells is None:
        return pair.distance if pair else None
    return HAND if cells <= NEAR and pair and pair.distance == HAND else max(NEAR, cells)


def store(fight: DsaFight, one: DsaFighter, other: DsaFighter, distance: int) -> None:
    if pair := _pair(fight, one, other):
        pair.distance = distance
    elif NOT_FIGHTING not in (one.id, other.id):
        fight.scene.pairs.append(Pair((one.id, other.id), distance))


def forget(fight: DsaFight, fighter: DsaFighter) -> None:
    fight.scene.pairs = [pair for pair in fight.scene.pairs if fighter.id not in pair.fighters]


def _shifted(
    fight: DsaFight, mover: DsaFighter, other: DsaFighter, distance: int
) -> Cell | Literal["unmapped", "blocked"]:
    """Where steps would bring `mover` to that distance."""
    board = open_board(fight, mover, other)
    if board is None or cells_between(fight, mover, other) is None:
        return "unmapped"
    token, anchor = board.tokens[mover.id], board.tokens[other.id]

    def gap_at(cell: Cell) -> int:
        return abs(board.gap(token.at(cell), anchor) - max(NEAR, distance))

    cell = token.cell
    while gap := gap_at(cell):
        if not (ways := [w for w in board.free_neighbours(cell, mover.id) if gap_at(w) < gap]):
            return "blocked"
        cell = ways[0]
    return cell


def has_room(fight: DsaFight, mover: DsaFighter, other: DsaFighter, distance: int) -> bool:
    return _shifted(fight, mover, other, distance) != "blocked"


def shift(fight: DsaFight, mover: DsaFighter, other: DsaFighter, distance: int) -> bool:
    """Bring `mover` to `distance`, on the map too. False, and no change, if it has no room."""
    if (end := _shifted(fight, mover, other, distance)) == "blocked":
        return False
    if fight.board and isinstance(end, Cell) and end != fight.board.cell_of(mover.id):
        fight.board.tokens[mover.id].cell = end
        forget(fight, mover)
    store(fight, mover, other, distance)
    return True


def report_shift(
    ctx: RuleContext,
    fight: DsaFight,
    mover: DsaFighter,
    other: DsaFighter,
    to: int,
    *,
    is_result: bool = False,
) -> bool:
    """`is_result` where no headline tells the new class."""
    if not shift(fight, mover, other, to):
        ctx.report.add(say("distance.no_room", who=mover))
        return False
    cell = fight.cell_of(mover)
    key = "distance.now_at" if cell else "distance.now"
    seen = mover.visible_to & other.visible_to
    line = say(key, who=mover, other=other, dk=class_name(to), cell=cell or "")
    tell = ctx.report.result if is_result else ctx.report.add
    tell(line, DISTANCE_PER_PAIR, audience=seen)
    ctx.report.fact(seen, distance=CLASSES[to] if to <= PIKE else None)
    return True


def longest(stats: Stats) -> int:
    """How far a fighter controls the ground around them."""
    return max([NEAR, *map(CLASSES.index, gear.main_weapon(stats).reach)])


def gap_to(reach: str, distance: int | None) -> int:
    """In classes: above 0 the opponent is too far, below 0 too near."""
    if distance is None or not reach:
        return 0
    return min((distance - CLASSES.index(each) for each in reach), key=abs)


def reach_modifier(
    rules: ChannelRules, reach: str, distance: int | None, role: ActionKind
) -> Modifier:
    if _is_out_of_reach(distance, role) or not (gap := _hindering_gap(reach, distance, role)):
        return harder(0, "")
    how = say("distance.too_far" if gap > 0 else "distance.too_near")
    named = say("why.distance", dk=class_name(distance or 0), reach=reach, how=how)
    return harder(figure(rules, "distance.wrong"), named)


def reach_obstacles(
    rules: ChannelRules, reach: str, distance: int | None, role: ActionKind
) -> Iterator[Obstacle]:
    if _is_out_of_reach(distance, role):
        yield Obstacle(say("distance.out_of_reach"), [HEX_DISTANCES])
    elif abs(_hindering_gap(reach, distance, role)) > 1:
        why = reach_modifier(rules, reach, distance, role).reason
        yield Obstacle(say("distance.impossible", why=why))


def _is_out_of_reach(distance: int | None, role: ActionKind) -> bool:
    return role == "at" and distance is not None and distance > PIKE


def _hindering_gap(reach: str, distance: int | None, role: ActionKind) -> int:
    """The gap that counts: an opponent who is too far hinders no parry."""
    return gap_to(reach, distance) if role == "at" else min(0, gap_to(reach, distance))


def active_enemies(fight: DsaFight, fighter: DsaFighter) -> list[DsaFighter]:
    return list(filter(_is_active, fight.enemies_of(fighter)))


def _is_active(fighter: DsaFighter) -> bool:
    """Whether it can fight. The hidden do not count, or a modifier would give them away."""
    return not fighter.hidden and is_fit(fighter)


def _enemies_in_touch(fight: DsaFight, fighter: DsaFighter) -> list[DsaFighter]:
    """The active enemies who may be in melee with it: near, paired with it, or engaged."""
    own, board = fighter.id, fight.board
    linked = {fighter.stats.transient.engaged}
    for pair in fight.scene.pairs:
        if own in pair.fighters:
            linked.update(pair.fighters)
    in_touch = []
    for enemy in fight.enemies_of(fighter):
        if board and (cells := board.distance_between(enemy.id, own)) is not None:
            is_near = cells <= PIKE
        else:
            is_near = enemy.id in linked or enemy.stats.transient.engaged == own
        if is_near and _is_active(enemy):
            in_touch.append(enemy)
    return in_touch


def besiegers(fight: DsaFight | None, fighter: DsaFighter) -> list[DsaFighter]:
    """Who is fighting `fighter` in melee: those in reach on the map, else those who attacked."""
    if fight is None or fighter.id == NOT_FIGHTING:
        return []

    def besieges(enemy: DsaFighter) -> bool:
        if (
            enemy.stats.transient.engaged != fighter.id
            and cells_between(fight, enemy, fighter) is None
        ):
            return False
        distance = between(fight, enemy, fighter)
        return distance is None or distance <= longest(enemy.stats)

    return list(filter(besieges, _enemies_in_touch(fight, fighter)))


def bouts(fight: DsaFight, fighter: DsaFighter) -> Iterator[tuple[DsaFighter, int]]:
    """Each enemy with its class, where either of the two can reach or has attacked the other."""
    own_reach, engaged = longest(fighter.stats), fighter.stats.transient.engaged
    for enemy in _enemies_in_touch(fight, fighter):
        if (apart := between(fight, enemy, fighter)) is None:
            if engaged == enemy.id or enemy.stats.transient.engaged == fighter.id:
                yield enemy, NEAR
        elif apart <= own_reach or (apart <= PIKE and apart <= longest(enemy.stats)):
            yield enemy, apart


def threats(fight: DsaFight, fighter: DsaFighter) -> list[DsaFighter]:
    """Who could strike at `fighter`: besiegers, and those whom it has closed with itself."""
    known = besiegers(fight, fighter)

    def threatens(enemy: DsaFighter) -> bool:
        if (distance := between(fight, enemy, fighter)) is not None:
            return distance <= longest(enemy.stats)
        return fighter.stats.transient.engaged == enemy.id

    return [each for each in _enemies_in_touch(fight, fighter) if each in known or threatens(each)]
