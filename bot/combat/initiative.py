"""Rolling initiative: with the game's dice or typed ones, once for a group, anew each round."""

from collections import defaultdict
from itertools import count as counter

from bot.arguments import SWITCH
from bot.combat.context import RuleContext
from bot.combat.fight import INITIATIVE, AnyFight, AnyFighter, InitiativeDice
from bot.combat.game import AnyGame
from bot.combat.health import status_of
from bot.combat.report import Report
from bot.combat.rolled_values import roll_value
from bot.combat.rules import Setting
from bot.combat.wording import say
from bot.dice import Dice

EACH_ROUND = Setting(say, "ini-jede-runde ini-each-round", SWITCH, False)
LARGEST = 999

#: Faces by the number of the draw, and by how many dice of how many sides it asked for.
_Draws = dict[tuple[int, int, int], list[int]]


class _SharedDice(Dice):
    """Gives the faces in `draws` again, and adds those that it has to roll."""

    def __init__(self, source: Dice, draws: _Draws) -> None:
        self._source, self._draws, self._numbers = source, draws, counter()

    def roll(self, count: int, sides: int, purpose: str, lowest: int = 1) -> list[int]:
        draw = next(self._numbers), count, sides
        if draw not in self._draws:
            self._draws[draw] = self._source.roll(count, sides, purpose, lowest)
        return list(self._draws[draw])


class InitiativeRoller:
    """The rolls of one occasion. A group's members get the same faces, with their own modifiers."""

    def __init__(self, ctx: RuleContext, game: AnyGame, fight: AnyFight) -> None:
        self._ctx, self._game, self._fight = ctx, game, fight
        self._draws: defaultdict[int, _Draws] = defaultdict(dict)

    def roll(self, fighter: AnyFighter) -> None:
        fighter.behind = fighter.tie_place = None
        ctx = self._context_for(fighter)
        with ctx.report.acting(fighter):
            if fighter.initiative_dice:
                self._roll_typed(ctx, fighter, fighter.initiative_dice)
            else:
                self._game.turns.roll_initiative(ctx, self._fight, fighter)

    def _context_for(self, fighter: AnyFighter) -> RuleContext:
        """The context to roll in. A group shares its faces, and only its first roll is reported."""
        ctx = self._ctx
        if fighter.group is None:
            return ctx
        draws = self._draws[fighter.group]
        dice = _SharedDice(ctx.dice_of(fighter), draws)
        return RuleContext(dice=dice, rules=ctx.rules, report=Report() if draws else ctx.report)

    def _roll_typed(self, ctx: RuleContext, fighter: AnyFighter, typed: InitiativeDice) -> None:
        """Roll the dice that were typed for it. Wounds and effects go on counting on top."""
        rolled = roll_value(ctx, self._game, fighter, INITIATIVE, typed.dice)
        result = max(-LARGEST, min(LARGEST, rolled))
        self._game.turns.shift_initiative(fighter, result - typed.result)
        typed.result = result


def roll_for_new_round(ctx: RuleContext, game: AnyGame, fight: AnyFight) -> None:
    """Roll initiative anew, if the game or a setting asks for it. Those who are out keep theirs."""
    turns = game.turns
    is_asked_for = turns.has_turn_order and not turns.rolls_each_round and ctx.rules.get(EACH_ROUND)
    if not (is_asked_for or turns.rolls_each_round):
        return
    if is_asked_for:
        ctx.report.add(say("initiative.anew"))
    roller = InitiativeRoller(ctx, game, fight)
    for fighter in fight.fighters:
        if not status_of(game, ctx.rules, fighter).is_out:
            roller.roll(fighter)
            if is_asked_for:
                line = say("initiative.now", who=fighter, ini=turns.initiative(ctx.rules, fighter))
                ctx.report.working(line, audience=fighter.visible_to)
