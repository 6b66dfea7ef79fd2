"""Who may make an attack of opportunity, and the questions that offer one."""

from collections.abc import Iterable, Iterator
from typing import cast

from bot.combat.board import Board, Cell, Move
from bot.combat.context import RuleContext
from bot.combat.fight import Question
from bot.combat.rules import ChannelRules
from bot.rulesets.pathfinder.body import armor, conditions
from bot.rulesets.pathfinder.body.health import is_down
from bot.rulesets.pathfinder.positions import (
    Position,
    can_threaten,
    has_clear_blow,
    is_up,
    read_map,
)
from bot.rulesets.pathfinder.sheet import PathfinderFight, PathfinderFighter, ability_modifier
from bot.rulesets.pathfinder.turn.budget import WITHDRAWS, budget_of
from bot.rulesets.pathfinder.turn.state import Attempt, Cause, Chance, Opportunity, Pending
from bot.rulesets.pathfinder.weapons import Weapon
from bot.rulesets.pathfinder.wording import say
from bot.wording import commas

#: Keys of `Fighter.spent`, each with an enemy's id: it has been given its chance by this turn's
#: movement, or will be if the 5-foot step turns into a move.
_PASSED, _STEPPED_FROM = "passed {}", "stepped from {}"
COMBAT_REFLEXES = "kampfreflexe combat-reflexes"


def usable_weapons(fighter: PathfinderFighter) -> list[Weapon]:
    """Those with a bonus that a command can name. The first needs no name."""
    weapons = fighter.stats.weapons
    return [
        each
        for each in weapons
        if (each.bonuses or each.automatic) and (each.name or each is weapons[0])
    ]


def melee_weapons(fighter: PathfinderFighter) -> list[Weapon]:
    return [each for each in usable_weapons(fighter) if each.bonuses and not each.ranged]


def attacks_left(fight: PathfinderFight, fighter: PathfinderFighter) -> int:
    stats = fighter.stats
    more = max(0, ability_modifier(stats.dexterity)) if stats.has(COMBAT_REFLEXES) else 0
    return 1 + more - fight.scene.opportunities.get(fighter.id, 0)


def may_attack(
    rules: ChannelRules, fight: PathfinderFight, enemy: PathfinderFighter, target: PathfinderFighter
) -> bool:
    """Wherever the two stand."""
    if not (is_up(rules, enemy) and is_up(rules, target) and attacks_left(fight, enemy) > 0):
        return False
    if armor.is_flat_footed(rules, fight, enemy) and not enemy.stats.has(COMBAT_REFLEXES):
        return False
    if conditions.has(rules, enemy, conditions.CONFUSED) and enemy.last_target != target.id:
        return False
    is_able = all(each.takes_opportunities for each in conditions.of(rules, enemy))
    is_seen = not conditions.has(rules, target, conditions.INVISIBLE)
    return is_able and is_seen and can_threaten(rules, enemy)


def in_melee(fight: PathfinderFight, one: PathfinderFighter, other: PathfinderFighter) -> bool:
    """Off the map: whether the last attack of either was a blow at the other."""
    melee = fight.scene.melee
    return melee.get(one.id) == other.id or melee.get(other.id) == one.id


def engage(fight: PathfinderFight, actor: PathfinderFighter, target: PathfinderFighter) -> None:
    if not (actor.hidden or target.hidden):
        fight.scene.melee[actor.id] = target.id


def disengage(fight: PathfinderFight, leaver: PathfinderFighter) -> None:
    pairs = fight.scene.melee.items()
    fight.scene.melee = {one: other for one, other in pairs if leaver.id not in (one, other)}


def threats(
    rules: ChannelRules, fight: PathfinderFight, fighter: PathfinderFighter
) -> list[PathfinderFighter]:
    """The enemies who could make an attack of opportunity against it now."""

    def is_near(enemy: PathfinderFighter) -> bool:
        if board := fight.board_with(enemy, fighter):
            return has_clear_blow(board, enemy, board.tokens[fighter.id])
        return in_melee(fight, enemy, fighter)

    near = filter(is_near, fight.enemies_of(fighter))
    return [enemy for enemy in near if may_attack(rules, fight, enemy, fighter)]


def offer(
    ctx: RuleContext,
    fight: PathfinderFight,
    target: PathfinderFighter,
    cause: Cause,
    chances: Iterable[tuple[PathfinderFighter, Cell | None]],
) -> bool:
    """Ask each enemy that has a weapon for it, and say whether there was one."""
    asked, without_sheet = [], []
    for enemy, cell in chances if fight.round else ():
        if melee_weapons(enemy):
            chance = Opportunity(target.id, cause, cell)
            if chance not in fight.asked_of(enemy, Opportunity):
                fight.ask(enemy, chance)
            asked.append(enemy)
        elif not enemy.stats.weapons:
            without_sheet.append(enemy)
    if provoked := [*asked, *without_sheet]:
        why = say(f"opportunity.cause.{cause}")
        ctx.report.add(say("opportunity.provoked", why=why, who=commas(provoked)))
        ctx.report.public_fact(opportunities=[each.name for each in provoked])
    if without_sheet:
        ctx.report.detail(say("opportunity.by_hand"))
    return bool(asked)


def provoke(
    ctx: RuleContext, fight: PathfinderFight, actor: PathfinderFighter, cause: Cause
) -> bool:
    chances = [(enemy, None) for enemy in threats(ctx.rules, fight, actor)]
    return offer(ctx, fight, actor, cause, chances)


def provoke_by_moving(
    ctx: RuleContext, fight: PathfinderFight, mover: PathfinderFighter, move: Move
) -> None:
    """After its squares were counted. Each enemy gets one chance a turn, in the order passed."""
    board, budget, spent = fight.board, budget_of(ctx.rules, mover), mover.spent
    assert board
    is_first_move = budget.squares == move.cost
    left = move.path[1 if spent.get(WITHDRAWS) and is_first_move else 0 : -1]
    chances = []
    for enemy in fight.enemies_of(mover):
        if _PASSED.format(enemy.id) in spent or enemy.id not in board.tokens or enemy.hidden:
            continue
        cell = next(_threatened(board, enemy, mover, left), None)
        is_due = cell is not None or _STEPPED_FROM.format(enemy.id) in spent
        if is_due and budget.is_only_a_step:
            spent[_STEPPED_FROM.format(enemy.id)] = 1
        elif is_due and may_attack(ctx.rules, fight, enemy, mover):
            spent[_PASSED.format(enemy.id)] = 1
            chances.append((enemy, cell or move.start))
    chances.sort(key=lambda each: move.path.index(each[1]))
    offer(ctx, fight, mover, "move", chances)


def _threatened(
    board: Board, enemy: PathfinderFighter, mover: PathfinderFighter, cells: Iterable[Cell]
) -> Iterator[Cell]:
    token = board.tokens[mover.id]
    return (cell for cell in cells if has_clear_blow(board, enemy, token.at(cell)))


def chance_of(
    fight: PathfinderFight | None, actor: PathfinderFighter | None, target: PathfinderFighter | None
) -> Chance | None:
    """The actor's oldest open chance: against `target`, or with None against anyone."""
    own = (
        (each for each in open_chances(fight) if each.fighter == actor.id)
        if fight and actor
        else ()
    )
    return next((each for each in own if target is None or each.detail.target == target.id), None)


def open_chances(fight: PathfinderFight) -> list[Chance]:
    return [cast(Chance, each) for each in fight.questions if isinstance(each.detail, Opportunity)]


def position_at(
    rules: ChannelRules,
    fight: PathfinderFight,
    actor: PathfinderFighter,
    target: PathfinderFighter,
    chance: Chance,
) -> Position:
    """One who has walked on is struck where it passed by."""
    cell = _passed_square(fight, target, chance)
    position = read_map(rules, fight, actor, target, (target, cell) if cell else None)
    return position if position.is_exposed else Position()


def _passed_square(fight: PathfinderFight, mover: PathfinderFighter, chance: Chance) -> Cell | None:
    board, cell = fight.board_with(mover), chance.detail.cell
    return cell if board and cell and board.holds(board.tokens[mover.id].at(cell)) else None


def count(ctx: RuleContext, fight: PathfinderFight, actor: PathfinderFighter) -> None:
    """As one of its attacks of opportunity of this round."""
    if attacks_left(fight, actor) <= 0:
        ctx.report.warn(say("opportunity.none_left", who=actor), audience=actor.stats_visible_to)
    fight.scene.opportunities[actor.id] = fight.scene.opportunities.get(actor.id, 0) + 1


def stop_on_the_way(
    ctx: RuleContext, fight: PathfinderFight, mover: PathfinderFighter, chance: Chance
) -> None:
    """Put one who was felled or tripped back there, and take back what lay farther on."""
    if fight.board is None or (cell := _passed_square(fight, mover, chance)) is None:
        return
    fight.board.tokens[mover.id].cell = cell
    ctx.report.result(say("opportunity.falls", who=mover, cell=cell))
    later = (each for each in open_chances(fight) if each.id > chance.id)
    unreached = {each.id for each in later if each.detail.cell not in (None, cell)}
    fight.questions = [each for each in fight.questions if each.id not in unreached]
    fight.drop_questions(mover, Attempt)  # The blow of its charge.


def attempt_of(fight: PathfinderFight | None, actor: PathfinderFighter | None) -> Attempt | None:
    return next(iter(fight.asked_of(actor, Attempt)), None) if fight and actor else None


def close_all(ctx: RuleContext, fight: PathfinderFight) -> None:
    """What is still open ends with the turn."""
    for question in fight.questions:
        if isinstance(question.detail, Attempt) and (actor := fight.fighter(question.fighter)):
            deed = say(f"attempt.{question.detail.kind}")
            ctx.report.warn(say("attempt.dropped", who=actor, deed=deed))
    fight.questions = []


def close_lapsed(rules: ChannelRules, fight: PathfinderFight) -> None:
    """Drop what can no longer be done, as by or against one who has fallen since."""

    def stands_open(question: Question[Pending]) -> bool:
        asked, detail = fight.fighter(question.fighter), question.detail
        if isinstance(detail, Attempt):
            return asked is not None and not is_down(rules, asked)
        target = fight.fighter(detail.target)
        return bool(asked and target and may_attack(rules, fight, asked, target))

    fight.questions = list(filter(stands_open, fight.questions))
