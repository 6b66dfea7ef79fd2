"""Playing an action's roll and the steps that follow from it, and reporting both."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from bot.combat.buttons import Action, Button, fix_action
from bot.combat.checks import about, versus
from bot.combat.context import RuleContext
from bot.combat.fight import NOT_FIGHTING
from bot.formulas import DiceValue, Formula, Result, as_whole
from bot.framework import CommandContext
from bot.gamefiles import changing
from bot.gamefiles.aftermath import Aftermath
from bot.gamefiles.arguments import Doing
from bot.gamefiles.definition import (
    ActionDefinition,
    Calculation,
    Change,
    Definition,
    Name,
    Outcome,
    Roll,
    Step,
    TableDefinition,
)
from bot.gamefiles.rolling import Attempt, decide, roll_lines
from bot.gamefiles.scope import Owners, Scope, summed
from bot.gamefiles.state import FileFight, FileFighter, FileQuestion, bounded, stored
from bot.gamefiles.values import Values, entry_label
from bot.gamefiles.wording import say
from bot.gamefiles.workings import highlights, report_inputs, report_rolls
from bot.wording import Joined, Language, Refusal, Restricted, Value, dots

#: How many actions one command may set off, such as damage that calls for a check.
MOST_ACTIONS = 12
LONGEST_EFFECT = 10_000
_AMOUNT = Name("_amount", "", ())
_ROLL_AMOUNT = Roll(_AMOUNT, Calculation(Formula("roll(_amount)")))


def named(fighter: FileFighter) -> FileFighter | None:
    """None for a stand-in that only holds typed numbers."""
    return fighter if fighter.name else None


def title_of(attempt: Attempt) -> Value:
    """What is rolled: "Klettern", "Wuchtschlag (Säbel)", or the action's own name."""
    action, sheet = attempt.action, attempt.own.sheet
    subject = sheet.labels[attempt.rolled_on] if attempt.rolled_on else ""
    if action.uses and (entry := attempt.entry):
        subject = entry_label(sheet.lists[action.uses], entry)
        if action.is_usual and action.role != "defence":
            return subject
    return Joined((action.name, say("subject", name=subject))) if subject else action.name


def parties_of(attempt: Attempt, text: Value) -> Value:
    """ "Alrik: text", or with a target "Alrik → Ork · text"."""
    actor, target = named(attempt.own.fighter), named(attempt.other.fighter)
    has_target = target and attempt.action.target != "nobody"
    return dots((versus(actor, [target]), text)) if has_target else about(actor, text)


@lru_cache(maxsize=256)
def _switching_on(switch: str, language: Language) -> Action:
    return fix_action(Doing, words={switch: "on" if language == "en" else "an"})


@dataclass
class StepRunner:
    """Runs all that one command sets off. `finish` tells what has become of the fighters."""

    ctx: RuleContext
    game: Definition
    fight: FileFight | None
    _actions: int = 0

    def __post_init__(self) -> None:
        self._aftermath = Aftermath(self.game.sheet)

    @property
    def _language(self) -> Language:
        return self.ctx.language if isinstance(self.ctx, CommandContext) else "de"

    # Actions

    def next_target(self) -> None:
        """Each of several targets may set off as much as a single one."""
        self._actions = 0

    def roll(self, attempt: Attempt, scope: Scope) -> Outcome | None:
        """Roll an action into `scope`, and show the work."""
        self._actions += 1
        if self._actions > MOST_ACTIONS:
            raise Refusal(say("endless", most=MOST_ACTIONS, action=attempt.action.name))
        if attempt.action.role != "health" and not attempt.action.is_silent:
            report_inputs(self.ctx.report, attempt, scope)
        outcome, fallen = decide(attempt.action, scope, self.ctx.dice)
        report_rolls(self.ctx.report, attempt.action.rolls, fallen, scope)
        return outcome

    def check(self, attempt: Attempt, scope: Scope) -> tuple[Value, Outcome | None]:
        """Play a check with all its steps, and give the line that tells of it."""
        action = attempt.action
        outcome = self.roll(attempt, scope)
        self.run(action.steps, scope)
        told = (title_of(attempt), outcome or "")
        return parties_of(attempt, dots((*told, *highlights(action, scope)))), outcome

    def offer_buttons(self, attempt: Attempt, scope: Scope) -> None:
        """The switches that may be turned on after the roll. The dice that fell stay.

        In a fight each names its roll, since the opponents' turns may come between the two.
        """
        action, language = attempt.action, self._language
        for key, condition in action.buttons.items():
            if not scope(key) and scope.holds(condition):
                readers = scope.audience(scope.actor | scope.owners_of(condition.names))
                name = action.inputs[key].name
                label = dots((name, title_of(attempt))) if self.fight else name.label
                sent = _switching_on(name.typed_in(language), language)
                self.ctx.report.offer(Button(label, sent, audience=readers, speaker_only=True))

    def affect(
        self, action: ActionDefinition, values: Values, amount: int, inputs: Mapping[str, Result]
    ) -> None:
        """Play the game's damage or healing."""
        self._aftermath.watch(values.fighter, is_struck=True)
        own = {key: value for key, value in inputs.items() if key in action.inputs}
        attempt = Attempt(action, values, values, {**own, "amount": max(0, amount)})
        scope = attempt.scope()
        self.roll(attempt, scope)
        self.run(action.steps, scope)

    # Steps

    def run(self, steps: Sequence[Step], scope: Scope) -> None:
        for place, step in enumerate(steps):
            if not scope.holds(step.condition):
                continue
            owners = scope.owners_of(step.condition.names if step.condition else ())
            fallen = roll_lines(step.rolls, scope, self.ctx.dice, f"then {place}", owners)
            report_rolls(self.ctx.report, step.rolls, fallen, scope)
            inputs = {key: summed(each.result(scope)) for key, each in step.inputs.items()}
            receiver, other = scope.own, scope.other
            if step.is_for_target:
                receiver, other = other, receiver
            # That a step happens at all tells something of the numbers in its `if`.
            with self.ctx.report.only_for(scope.audience(owners)):
                self._change(step, scope, receiver, inputs, place)
                if step.table:
                    self.ctx.report.result(self.draw(self.game.tables[step.table], scope))
                if step.text:
                    self.ctx.report.result(about(named(scope.own.fighter), step.text))
                if step.check:
                    self._call(self.game.actions[step.check], receiver, other, inputs)
            if not self._offer(step, receiver, other, inputs) and step.otherwise:
                with self.ctx.report.only_for(scope.audience(owners)):
                    self._call(self.game.actions[step.otherwise], receiver, other, inputs)
            scope.own.forget()
            scope.other.forget()

    def _amount(
        self, calculation: Calculation, scope: Scope, purpose: str, owners: Owners, name: Name
    ) -> int:
        """Its dice fall, those of a sheet too, such as a weapon's. They are shown under `name`."""
        scope, key = scope.copy(), _AMOUNT.key
        for line in (Roll(_AMOUNT, calculation), _ROLL_AMOUNT):
            pools = roll_lines([line], scope, self.ctx.dice, purpose, owners)[key]
            if pools:
                scope.define(name.key, scope(key), scope.owners[key])
                shown = [Roll(name, line.calculation)]
                report_rolls(self.ctx.report, shown, {name.key: pools}, scope)
            if not isinstance(scope(key), DiceValue):
                break
        return bounded(as_whole(scope(key)))

    def _change(
        self, step: Step, scope: Scope, receiver: Values, inputs: Mapping[str, Result], place: int
    ) -> None:
        """The changes are worked out first, so that their order does not matter."""
        owners = scope.owners_of(step.condition.names if step.condition else ())

        def amount_of(calculation: Calculation, part: object, name: Name = _AMOUNT) -> int:
            return self._amount(calculation, scope, f"then {place} {part}", owners, name)

        amounts = [amount_of(each.amount, number) for number, each in enumerate(step.changes)]
        rounds = min(amount_of(step.rounds, "rounds"), LONGEST_EFFECT) if step.rounds else 0
        for given, action in ((step.hurts, self.game.damage), (step.heals, self.game.healing)):
            if given:
                amount = amount_of(given, action.name.key, action.name)
                self.affect(action, receiver, amount, inputs)
        for change, amount in zip(step.changes, amounts, strict=True):
            self._apply(change, scope.other if change.is_of_target else scope.own, amount, rounds)

    def _apply(self, change: Change, values: Values, amount: int, rounds: int) -> None:
        if (
            values.fighter.id <= NOT_FIGHTING
            and values.fighter.name
            and values.sheet.is_brief(change.key)
        ):
            return  # Outside a fight, no turn would ever end it.
        self._aftermath.watch(values.fighter)
        values.forget()
        if rounds > 0 and self.fight and (condition := values.sheet.conditions.get(change.key)):
            name = condition.name.spelt_in(self._language)
            changing.give_until(values, condition, amount, name, self.fight.in_rounds(rounds))
        else:
            (changing.add if change.adds else changing.set_to)(values, change.key, amount)

    def _call(
        self, action: ActionDefinition, own: Values, other: Values, inputs: Mapping[str, Result]
    ) -> None:
        attempt = Attempt(action, own, other, inputs)
        scope = attempt.scope()
        if scope.meets_needs(action):
            report = self.ctx.report
            with report.acting(own.fighter):
                if action.is_silent:
                    self.check(attempt, scope)
                else:
                    with report.last_line_first():
                        report.result(self.check(attempt, scope)[0])

    def _offer(self, step: Step, own: Values, other: Values, inputs: Mapping[str, Result]) -> bool:
        """Ask whether it wants to make one of the step's checks. False if it can make none."""
        if self.fight is None or own.fighter.id <= NOT_FIGHTING:
            return False
        possible = [
            action.name.key
            for action in (self.game.actions[key] for key in step.offers)
            if Attempt(action, own, other, inputs).scope().meets_needs(action)
        ]
        if possible:
            results = {key: stored(result) for key, result in inputs.items()}
            cause = other.fighter.id if other.fighter.id > NOT_FIGHTING else None
            choices = [*possible, *filter(None, [step.otherwise])]
            question = FileQuestion(choices, cause, results=results, is_owed=bool(step.otherwise))
            self.fight.ask(own.fighter, question)
        return bool(possible)

    def draw(self, table: TableDefinition, scope: Scope, modifier: int = 0) -> Value:
        """A total past either end gives the row at that end."""
        dice = self.ctx.dice.seen_by(readers := scope.readers_of(table.roll.names))
        total = as_whole(table.roll.result(scope, dice, f"table {table.name.key}")) + modifier
        rows = [text for lowest, text in table.rows if lowest <= total] or [table.rows[0][1]]
        self.ctx.report.fact(readers, total=total)
        drawn = say("drawn", table=table.name, total=total, text=rows[-1])
        return Restricted(drawn, readers, table.name)

    def finish(self) -> None:
        self._aftermath.tell(self.ctx.report)
