"""Rolling an action and finding its outcome. Nothing here changes a fighter, so odds can run it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from msgspec import Struct, structs

from bot.combat.fight import ALL_ROLLS
from bot.combat.secrecy import who_sees_stats
from bot.dice import Dice
from bot.formulas import Pool, Result, as_number, as_truth
from bot.gamefiles.definition import ActionDefinition, Calculation, Outcome, Roll
from bot.gamefiles.scope import NOBODY, Owners, Scope, summed
from bot.gamefiles.values import Values
from bot.gamefiles.wording import say
from bot.wording import EVERYONE, Refusal

#: By the name of each roll, the dice that fell in it.
PoolsByRoll = dict[str, list[Pool]]
_VERDICT = ("outcome", "success")


class Attempt(Struct, frozen=True):
    """An action that is about to be rolled: by whom, on whom, and with what was typed."""

    action: ActionDefinition
    own: Values
    other: Values
    inputs: Mapping[str, Result] = {}
    modifier: int = 0
    #: With None, there is no map and none was typed.
    distance: Result | None = None
    #: The sheet value that it is rolled on, as its title tells.
    rolled_on: str | None = None
    #: By input, the sheet value whose name was typed for it.
    sources: Mapping[str, str] = {}

    @property
    def entry(self) -> str | None:
        uses = self.action.uses
        return self.own.entry(self.own.sheet.lists[uses]) if uses else None

    def scope(self, attack: Scope | None = None) -> Scope:
        """With the inputs worked out. A defence can read what its `attack` has rolled."""
        action, actor = self.action, self.own.fighter
        # Numbers may be hidden while a defence is awaited, and a further target's may be secret.
        is_open = not (action.defences or action.has_several_targets) and (
            who_sees_stats(actor, self.other.fighter) == EVERYONE
        )
        scope = Scope(self.own, self.other, {}, {}, action.absent, action.shown, is_open)
        if attack:
            scope.take_over("attack", attack)
        of_actor = scope.actor
        scope.define("modifier", self.modifier + actor.effect_on(ALL_ROLLS), of_actor)
        distance = action.usual_distance if self.distance is None else self.distance
        scope.define("distance", distance, NOBODY)
        scope.define("measured", self.distance is not None, NOBODY)
        before = scope.copy()  # Inputs do not read each other, so one can be named like a value.
        for key, variable in action.inputs.items():
            if key in self.inputs:
                scope.define(key, self.inputs[key], of_actor)
            elif default := variable.default:
                scope.define(key, default.result(before), before.owners_of(default.names))
            else:
                raise Refusal(say("missing", name=variable.name, expected=variable.kind.expected()))
        return scope


def roll_lines(
    rolls: Sequence[Roll], scope: Scope, dice: Dice, purpose: str, owners: Owners
) -> PoolsByRoll:
    """Work out a `roll` table into `scope`. `owners` are those of every line."""
    fallen: PoolsByRoll = {}
    for roll in rolls:
        key, calculation = roll.name.key, roll.calculation
        whose = NOBODY
        if not scope.is_open:
            whose = (owners | scope.owners_of(calculation.names)) or scope.actor
        fallen[key] = []
        if calculation.has_dice:
            seen = dice.seen_by(scope.audience(whose))
            result = calculation.result(scope, seen, f"{purpose} {key}", fallen[key])
        else:
            result = calculation.result(scope)
        scope.define(key, result, whose)
    return fallen


def decide(
    action: ActionDefinition, scope: Scope, dice: Dice
) -> tuple[Outcome | None, PoolsByRoll]:
    """Roll into `scope`, and pick the first outcome that fits."""
    purpose = f"{action.name.key} {scope.own.fighter.id}"
    fallen = roll_lines(action.rolls, scope, dice, purpose, scope.actor)
    outcome = next((each for each in action.outcomes if scope.holds(each.condition)), None)
    for name, result in _verdict(outcome).items():
        scope.define(name, result, NOBODY)
    return outcome, fallen


def _verdict(outcome: Outcome | None) -> dict[str, Result]:
    name = outcome.name.key if outcome else "done"
    return {"outcome": name, "success": outcome is None or outcome.is_success}


def is_defended(action: ActionDefinition, scope: Callable[[str], Result]) -> bool:
    return as_truth(action.defended.result(scope) if action.defended else scope("success"))


def still_hits(defence: ActionDefinition, scope: Callable[[str], Result]) -> bool:
    if defence.hit:
        return as_truth(defence.hit.result(scope))
    return as_truth(scope("attack.success")) and not as_truth(scope("success"))


def defence_against(attack: Attempt, defence: ActionDefinition) -> Attempt:
    return Attempt(defence, attack.other, attack.own, distance=attack.distance)


def possible_defences(
    attack: Attempt, rolled: Scope, defences: Sequence[ActionDefinition]
) -> list[ActionDefinition]:
    """Those whose needs are met, the best first."""
    rated = []
    for defence in defences:
        scope = defence_against(attack, defence).scope(rolled)
        if scope.meets_needs(defence):
            rated.append((as_number(defence.prefer.result(scope)), defence))
    return [defence for _, defence in sorted(rated, key=lambda pair: -pair[0])]


# For odds


class _RollsOnDemand:
    """An action's `roll` table, each line worked out when it is first read.

    Dice fall independently, so the chances are those of play. But a line that the outcome does
    not come to read adds no branches.
    """

    def __init__(self, action: ActionDefinition, scope: Scope, dice: Dice) -> None:
        self._action, self._scope, self._dice = action, scope, dice
        self._places = {roll.name.key: place for place, roll in enumerate(action.rolls)}
        self._results: dict[str, Result] = {}

    def __call__(self, name: str) -> Result:
        if name in _VERDICT and name not in self._results:
            outcomes = self._action.outcomes
            outcome = next((each for each in outcomes if self._holds(each.condition)), None)
            self._results |= _verdict(outcome)
        return (
            self._results[name]
            if name in self._results
            else self._above(len(self._action.rolls), name)
        )

    def has(self, name: str) -> bool:
        """Whether it is the action's own, and so can be read as `attack.…`."""
        return name in self._places or name in self._scope.results or name in _VERDICT

    def _holds(self, condition: Calculation | None) -> bool:
        return condition is None or as_truth(condition.result(self))

    def _above(self, reader: int, name: str) -> Result:
        """A line reads only those above it, so it may be named like a value that it reads."""
        place = self._places.get(name, reader)
        if place >= reader:
            return self._scope(name)
        if name not in self._results:
            calculation = self._action.rolls[place].calculation
            self._results[name] = calculation.result(partial(self._above, place), self._dice)
        return self._results[name]


def outcome_of(attempt: Attempt, prepared: Scope, dice: Dice) -> str:
    return str(_RollsOnDemand(attempt.action, prepared, dice)("outcome"))


@dataclass(frozen=True)
class Exchange:
    """An attack and the defence against it, as odds need them."""

    attack: Attempt
    prepared: Scope
    defences: Sequence[ActionDefinition]
    #: The defence that was typed, if any was.
    typed: Attempt | None
    #: Those of the attack's names that the defences read. Rolls that agree in them are merged.
    read: Collection[str]

    def outcome(self, dice: Dice) -> str:
        is_answered, results = dice.stage("attack", self._roll_attack)
        hits = dict(results)["success"]
        if is_answered:
            hits = dice.stage(results, partial(self._roll_defence, dict(results)))
        return "hit" if hits else "miss"

    def _roll_attack(self, dice: Dice) -> tuple[bool, tuple[tuple[str, Result], ...]]:
        rolled = _RollsOnDemand(self.attack.action, self.prepared, dice)
        read = tuple((name, summed(rolled(name))) for name in self.read if rolled.has(name))
        return is_defended(self.attack.action, rolled), read

    def _roll_defence(self, results: dict[str, Result], dice: Dice) -> bool:
        owners = dict.fromkeys(results, NOBODY)
        rolled = structs.replace(self.prepared, results=results, owners=owners)
        defence = self.typed
        if defence is None:
            if not (possible := possible_defences(self.attack, rolled, self.defences)):
                return as_truth(results["success"])
            defence = defence_against(self.attack, possible[0])
        answered = _RollsOnDemand(defence.action, defence.scope(rolled), dice)
        return still_hits(defence.action, answered)


def read_of_attack(defences: Sequence[ActionDefinition]) -> list[str]:
    """The names that these defences read as `attack.…` before their steps."""
    names = {"attack.success"}
    for defence in defences:
        calculations = (
            *(variable.default for variable in defence.inputs.values()),
            *(need.condition for need in defence.needs),
            *(roll.calculation for roll in defence.rolls),
            *(outcome.condition for outcome in defence.outcomes),
            defence.prefer,
            defence.hit,
        )
        names.update(*(each.names for each in calculations if each))
    return sorted(name.removeprefix("attack.") for name in names if name.startswith("attack."))
