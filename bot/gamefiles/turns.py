"""The turn orders that a game file can choose, and what happens as turns begin and end."""

from collections.abc import Sequence
from typing import Any

from bot.combat.checks import about
from bot.combat.context import RuleContext
from bot.combat.fight import HEROES, OPPONENTS, Slot
from bot.combat.parts import TurnRules
from bot.combat.rules import ChannelRules
from bot.formulas import as_whole
from bot.gamefiles import cards
from bot.gamefiles.changing import due_mark
from bot.gamefiles.definition import ZERO, Definition, Name, Order, Roll, Step
from bot.gamefiles.remembering import remembered
from bot.gamefiles.rolling import roll_lines
from bot.gamefiles.scope import Scope
from bot.gamefiles.state import FileFight, FileFighter, FileStats, bounded
from bot.gamefiles.status import status_of
from bot.gamefiles.steps import StepRunner
from bot.gamefiles.values import Values, level_from
from bot.gamefiles.wording import say
from bot.gamefiles.workings import report_rolls
from bot.wording import Value, commas

MOST_PASSES = 10
MOST_CARDS = 5
_INITIATIVE = Name("ini", say("initiative"), ())
_TIES = Name("_ties", "", ())


class FileTurns(TurnRules[FileStats]):
    """By a rolled or a fixed value, the highest or the lowest first."""

    def __init__(self, game: Definition) -> None:
        self._game, self._turns = game, game.turns
        self.rolls_each_round = game.turns.each_round

    def _scope(self, fighter: FileFighter) -> Scope:
        values = Values(self._game.sheet, fighter)
        return Scope(values, values)

    def roll_initiative(self, ctx: RuleContext, fight: FileFight, fighter: FileFighter) -> None:
        scope, purpose = self._scope(fighter), f"initiative {fighter.id}"
        rolls = [Roll(_INITIATIVE, self._turns.initiative), Roll(_TIES, self._turns.ties)]
        fallen = roll_lines(rolls, scope, ctx.dice_of(fighter), purpose, scope.actor)
        if fallen[_INITIATIVE.key]:
            report_rolls(ctx.report, rolls[:1], fallen, scope, fighter)
        fighter.base_initiative, fighter.tiebreak = _whole(scope, "ini"), [_whole(scope, "_ties")]

    def enter(self, ctx: RuleContext, fight: FileFight, fighter: FileFighter) -> None:
        fighter.stats.is_opponent = fighter.side != HEROES

    def initiative(self, rules: ChannelRules, fighter: FileFighter) -> int:
        sheet, adjust = self._game.sheet, self._turns.adjust
        if adjust == ZERO:
            return super().initiative(rules, fighter)
        added = remembered(sheet, "adjust", fighter, lambda: Values(sheet, fighter).whole(adjust))
        return super().initiative(rules, fighter) + added

    def rank(self, rules: ChannelRules, fighter: FileFighter) -> tuple[Any, ...]:
        sign = -1 if self._turns.order in ("lowest", "ticks") else 1
        return sign * self.initiative(rules, fighter), fighter.tiebreak

    def begin_round(self, ctx: RuleContext, fight: FileFight) -> None:
        for fighter in fight.fighters:
            self.enter(ctx, fight, fighter)  # It may have changed sides.
            self._reset(fighter, "round")
            if fight.round > 1:
                self._end_conditions(fighter, "round")

    def begin_turn(self, ctx: RuleContext, fight: FileFight, slot: Slot) -> None:
        for fighter in self.acting_in(fight, slot):
            self._reset(fighter, "turn")
            self._end_conditions(fighter, "turn_start")
            for key, condition in self._game.sheet.conditions.items():
                if condition.ends == "next_turn_end" and Values(self._game.sheet, fighter)(key):
                    fighter.spent[due_mark(key)] = 1
            self._run(ctx, fight, fighter, self._turns.start)

    def end_turn(self, ctx: RuleContext, fight: FileFight, slot: Slot) -> None:
        for fighter in self.acting_in(fight, slot):
            self._run(ctx, fight, fighter, self._turns.end)
            self._end_conditions(fighter, "turn_end")

    def acting_in(self, fight: FileFight, slot: Slot) -> list[FileFighter]:
        return [fighter for fighter in fight.fighters if fighter.id == slot.fighter]

    def _reset(self, fighter: FileFighter, moment: str) -> None:
        for key, counter in self._game.sheet.counters.items():
            if counter.resets == moment:
                fighter.stats.counters.pop(key, None)

    def _end_conditions(self, fighter: FileFighter, moment: str) -> None:
        for key, condition in self._game.sheet.conditions.items():
            if condition.ends == moment or (
                moment == "turn_end" and due_mark(key) in fighter.spent
            ):
                fighter.stats.conditions.pop(key, None)
                fighter.effects = [
                    each for each in fighter.effects if each.ends or not level_from(each, condition)
                ]

    def _run(
        self, ctx: RuleContext, fight: FileFight, fighter: FileFighter, steps: Sequence[Step]
    ) -> None:
        if steps and not fighter.fate and not status_of(self._game.sheet, fighter).is_out:
            with ctx.report.acting(fighter):
                runner = StepRunner(ctx, self._game, fight)
                runner.run(steps, self._scope(fighter))
                runner.finish()


def _whole(scope: Scope, name: str) -> int:
    return bounded(as_whole(scope(name)))


class Passes(FileTurns):
    """All act once. Whoever then has initiative left after the cost of a pass acts again."""

    def slots(self, rules: ChannelRules, fight: FileFight) -> list[Slot]:
        ranked = [(each.id, self.initiative(rules, each)) for each in self.ranking(rules, fight)]
        return [
            slot
            for done in range(MOST_PASSES)
            for fighter, initiative in ranked
            for slot in [Slot(fighter, str(done + 1) if done else "")]
            if not done or initiative > done * self._turns.length or slot == fight.turn
        ]

    def slot_name(self, slot: Slot) -> Value:
        return say("pass", number=slot.part)


class Ticks(FileTurns):
    """The initiative is the tick of a fighter's next turn, and each action adds its cost."""

    def roll_initiative(self, ctx: RuleContext, fight: FileFight, fighter: FileFighter) -> None:
        super().roll_initiative(ctx, fight, fighter)
        if fight.turn:
            fighter.base_initiative = bounded(
                int(fight.turn.part) + max(0, fighter.base_initiative)
            )

    def slots(self, rules: ChannelRules, fight: FileFight) -> list[Slot]:
        waiting = [
            Slot(fighter.id, str(tick))
            for fighter in self.ranking(rules, fight)
            if fighter is not fight.active
            and (tick := self.initiative(rules, fighter)) < fight.scene.round_ends
        ]
        return [fight.turn, *waiting] if fight.turn else waiting

    def slot_name(self, slot: Slot) -> Value:
        return say("tick", number=slot.part)

    def begin_round(self, ctx: RuleContext, fight: FileFight) -> None:
        super().begin_round(ctx, fight)
        present = [each for each in fight.fighters if self._takes_turns(each)]
        first = min((self.initiative(ctx.rules, each) for each in present), default=0)
        if fight.round > 1:
            first = max(first, fight.scene.round_ends)
        fight.scene.round_ends = first + self._turns.length

    def _takes_turns(self, fighter: FileFighter) -> bool:
        return not (fighter.hidden or fighter.fate or status_of(self._game.sheet, fighter).is_out)

    def end_turn(self, ctx: RuleContext, fight: FileFight, slot: Slot) -> None:
        """Who has done nothing waits until the next one has acted, and at least a tick."""
        super().end_turn(ctx, fight, slot)
        if (fighter := fight.active) is None:
            return
        if (tick := self.initiative(ctx.rules, fighter)) <= int(slot.part):
            others = [each for each in fight.fighters if each is not fighter]
            ticks = [self.initiative(ctx.rules, each) for each in others if self._takes_turns(each)]
            fighter.base_initiative += max(int(slot.part) + 1, min(ticks, default=0)) - tick
        fighter.tiebreak = [-bounded(fight.turn_number)]  # First on a tick is first to act.


class Cards(FileTurns):
    def roll_initiative(self, ctx: RuleContext, fight: FileFight, fighter: FileFighter) -> None:
        count = max(1, min(MOST_CARDS, Values(self._game.sheet, fighter).whole(self._turns.cards)))
        dealt = cards.deal(fight, fighter, count, ctx.dice_of(fighter))
        fighter.base_initiative, fighter.tiebreak = cards.rank_of(max(dealt)), [max(dealt)]
        drawn = fighter.restrict(commas(map(cards.name_of, dealt)), cards.name_of(max(dealt)))
        ctx.report.working(about(fighter, drawn), audience=fighter.visible_to)

    def initiative_sign(self, fighter: FileFighter) -> str:
        """Its card, unless its initiative has been changed since."""
        card = next(iter(fighter.tiebreak), 0)
        is_held = 0 < card <= cards.DECK and cards.rank_of(card) == fighter.base_initiative
        return cards.name_of(card) if is_held else ""


class Phases(FileTurns):
    """No initiative: everyone acts in one phase, or each side in its own, as they choose."""

    has_turn_order = False

    def roll_initiative(self, ctx: RuleContext, fight: FileFight, fighter: FileFighter) -> None:
        return

    def slots(self, rules: ChannelRules, fight: FileFight) -> list[Slot]:
        if self._turns.order == "sides":
            return [Slot(None, HEROES), Slot(None, OPPONENTS)]
        return [Slot(None, "all")]

    def slot_name(self, slot: Slot) -> Value:
        return say(f"phase.{slot.part}")

    def acting_in(self, fight: FileFight, slot: Slot) -> list[FileFighter]:
        """The heroes first, so that automated opponents wait for them."""
        heroes = [each for each in fight.fighters if each.side == HEROES]
        others = [each for each in fight.fighters if each.side != HEROES]
        return {HEROES: heroes, OPPONENTS: others}.get(slot.part, heroes + others)


def turns_of(game: Definition) -> FileTurns:
    by_order: dict[Order, type[FileTurns]] = {
        "highest": FileTurns,
        "lowest": FileTurns,
        "passes": Passes,
        "ticks": Ticks,
        "cards": Cards,
    }
    return by_order.get(game.turns.order, Phases)(game)
