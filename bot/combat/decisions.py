"""What a running fight is waiting for, and who decides it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from bot.combat import movement, walking
from bot.combat.fight import AnyFight, AnyFighter, Question
from bot.combat.game import AnyGame
from bot.combat.health import status_of
from bot.combat.parts import FightView, Step
from bot.combat.rules import ChannelRules

#: A fighter weighs only so many targets, since each may take a search for a way.
MOST_TARGETS = 12


def stands(game: AnyGame, rules: ChannelRules, fighter: AnyFighter) -> bool:
    return not status_of(game, rules, fighter).is_down


def view_of(game: AnyGame, rules: ChannelRules, fight: AnyFight) -> FightView:
    return FightView(
        rules,
        fight,
        partial(stands, game, rules),
        partial(movement.approach, game, rules, fight),
        partial(walking.retreat, game, rules, fight),
        partial(walking.free_ways, game, rules, fight),
    )


def is_automated(fight: AnyFight, fighter: AnyFighter | None) -> bool:
    if fighter is None or fighter.automated is not None:
        return bool(fighter and fighter.automated)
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


def waiting_fighters(game: AnyGame, rules: ChannelRules, fight: AnyFight) -> list[AnyFighter]:
    """Those who have yet to decide something in this turn, in order."""
    waiting = (
        game.controls.waiting_for(view_of(game, rules, fight), fight.turn) if fight.turn else []
    )
    return [
        fighter
        for fighter in waiting
        if fighter.id not in fight.passed and stands(game, rules, fighter)
        # A phase for everyone does not wait for the hidden.
        if fighter is fight.active or not fighter.hidden or is_automated(fight, fighter)
        if not skips_turns_while_hidden(fight, fighter)
    ]


def is_decided(game: AnyGame, rules: ChannelRules, fight: AnyFight) -> bool:
    """Whether only one side is left standing, but for those whom the GM has hidden."""
    seen = [fighter for fighter in fight.fighters if fighter.hidden_by_fog or not fighter.hidden]
    standing = [fighter for fighter in seen if stands(game, rules, fighter)]
    if len({fighter.side for fighter in seen}) == 1 and not any(each.owner for each in seen):
        return len(standing) < 2  # The GM has given no sides, so each fights for itself.
    return len({fighter.side for fighter in standing}) < 2


def ranked_targets(
    game: AnyGame, rules: ChannelRules, fight: AnyFight, fighter: AnyFighter
) -> list[AnyFighter]:
    """A fighter's standing enemies, the best target first. Hidden ones are left out."""
    seen = [each for each in fight.fighters if not each.hidden and each is not fighter]
    enemies = [each for each in seen if each.side != fighter.side]
    standing = [
        each for each in (enemies or (() if fighter.owner else seen)) if stands(game, rules, each)
    ]
    view = view_of(game, rules, fight)
    standing.sort(key=lambda enemy: game.controls.rank_target(view, fighter, enemy))
    return standing


def possible_steps(
    game: AnyGame, rules: ChannelRules, fight: AnyFight, fighter: AnyFighter
) -> Iterator[tuple[AnyFighter, Step]]:
    """Each target that it can do something against, with the next step. The best comes first."""
    targets = ranked_targets(game, rules, fight, fighter)
    return steps_against(game, view_of(game, rules, fight), fighter, targets)


def steps_against(
    game: AnyGame, view: FightView, fighter: AnyFighter, targets: list[AnyFighter]
) -> Iterator[tuple[AnyFighter, Step]]:
    for target in targets[:MOST_TARGETS]:
        if step := game.controls.next_step(view, fighter, target):
            yield target, step
