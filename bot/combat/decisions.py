"""What a running fight is waiting for, and who decides it."""

from collections.abc import Callable, Iterator
from typing import Any

from bot.combat.fight import AnyFight, AnyFighter, Question
from bot.combat.game import AnyGame
from bot.combat.health import status_of
from bot.combat.parts import FightView, Step
from bot.combat.routes import Routes
from bot.combat.rules import ChannelRules

#: A fighter weighs only so many targets, since each may take a search for a way.
MOST_TARGETS = 12


def view_of(game: AnyGame, rules: ChannelRules, fight: AnyFight) -> FightView:
    """The fight as it is now. Never keep the view across a change."""
    standing: dict[int, bool] = {}

    def stands(fighter: AnyFighter) -> bool:
        if fighter.id not in standing:
            standing[fighter.id] = not status_of(game, rules, fighter).is_down
        return standing[fighter.id]

    routes = Routes(game, rules, fight, stands)
    return FightView(rules, fight, stands, routes.approach, routes.retreat, routes.free)


def is_automated(fight: AnyFight, fighter: AnyFighter | None) -> bool:
    if fighter is None:
        return False
    if fighter.automated is not None:
        return fighter.automated
    return fight.automated and fighter.player is None


def skips_turns_while_hidden(fight: AnyFight, fighter: AnyFighter) -> bool:
    """Whether an automated fighter skips its turns because the GM has hidden it.

    One that the GM has automated by name does act.
    """
    is_lurking = fighter.hidden and not fighter.hidden_by_fog
    return is_lurking and fighter.automated is None and is_automated(fight, fighter)


def decider(fight: AnyFight, fighter: AnyFighter | None) -> str:
    """The user who decides for a fighter: its player, or if it has none or is hidden, the GM."""
    return (fighter and not fighter.hidden and fighter.player) or fight.gm


def open_questions(fight: AnyFight) -> Iterator[Question[Any]]:
    """The questions that stop the flow, oldest first.

    Those put to hidden fighters do not, since waiting would give them away.
    """
    for question in fight.questions:
        asked = fight.fighter(question.fighter)
        if not (asked and asked.hidden):
            yield question


def waiting_fighters(
    game: AnyGame, view: FightView, only: Callable[[AnyFighter], object] = bool
) -> Iterator[AnyFighter]:
    """Those who have yet to decide something in this turn, in order.

    Each may take a search for a way, so ask `only` for those who matter, and stop early.
    """
    fight = view.fight
    return (
        fighter
        for fighter in (game.controls.waiting_for(view, fight.turn) if fight.turn else ())
        if only(fighter) and fighter.id not in fight.passed and view.stands(fighter)
        # A phase for everyone does not wait for the hidden.
        if not fighter.hidden or fighter is fight.active or is_automated(fight, fighter)
        if not skips_turns_while_hidden(fight, fighter) and game.controls.has_choice(view, fighter)
    )


def waits_for(game: AnyGame, view: FightView, fighter: AnyFighter | None) -> bool:
    return any(waiting_fighters(game, view, lambda each: each is fighter))


def is_decided(view: FightView) -> bool:
    """Whether only one side is left standing, but for those whom the GM has hidden."""
    seen = [each for each in view.fight.fighters if each.hidden_by_fog or not each.hidden]
    if len({fighter.side for fighter in seen}) == 1 and not any(each.owner for each in seen):
        # The GM has given no sides, so each fights for itself.
        return sum(map(view.stands, seen)) < 2
    first = next(filter(view.stands, seen), None)
    return not (first and any(view.stands(each) for each in seen if each.side != first.side))


def ranked_targets(game: AnyGame, view: FightView, fighter: AnyFighter) -> list[AnyFighter]:
    """A fighter's standing enemies, the best target first. Hidden ones are left out."""
    seen = [each for each in view.fight.fighters if not each.hidden and each is not fighter]
    enemies = [each for each in seen if each.side != fighter.side]
    standing = list(filter(view.stands, enemies or (() if fighter.owner else seen)))
    standing.sort(key=lambda enemy: game.controls.rank_target(view, fighter, enemy))
    return standing


def possible_steps(
    game: AnyGame, view: FightView, fighter: AnyFighter
) -> Iterator[tuple[AnyFighter, Step]]:
    """Each target that it can do something against, with the next step. The best comes first."""
    return steps_against(game, view, fighter, ranked_targets(game, view, fighter))


def steps_against(
    game: AnyGame, view: FightView, fighter: AnyFighter, targets: list[AnyFighter]
) -> Iterator[tuple[AnyFighter, Step]]:
    for target in targets[:MOST_TARGETS]:
        if step := game.controls.next_step(view, fighter, target):
            yield target, step
