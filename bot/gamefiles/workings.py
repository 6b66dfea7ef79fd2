"""Showing how a roll came about, each part to those who may see it."""

from collections.abc import Container, Iterator, Sequence
from functools import reduce
from itertools import chain
from operator import or_

from bot.combat.checks import about
from bot.combat.fight import ALL_ROLLS
from bot.combat.modifiers import Modifier, typed_modifier
from bot.combat.report import Report
from bot.formulas import DiceValue, Formula, Pool, Result, as_number, fold_name, shown
from bot.framework import work_limit
from bot.gamefiles.definition import ActionDefinition, Roll, Variable
from bot.gamefiles.kinds import is_first_choice
from bot.gamefiles.rolling import Attempt, PoolsByRoll
from bot.gamefiles.scope import Scope, summed
from bot.gamefiles.state import FileFighter, stored
from bot.gamefiles.wording import say
from bot.wording import EVERYONE, Audience, Joined, Restricted, Value, dots

#: For each die and each result, which are worded for every reader, and logged.
_WORK_OF_A_PART = 40
#: A part of a line, and who may read it.
_Part = tuple[Value, Audience]
_NO_DICE = DiceValue()


def labelled(name: Value, result: Result) -> Value:
    """ "QS 2", or for a switch its name if it is on."""
    if isinstance(result, bool):
        return name if result else ""
    return Joined((name, result if isinstance(result, int) else shown(summed(result))))


def is_nothing(result: Result) -> bool:
    """0, a switch that is off, or no dice."""
    return result == (_NO_DICE if isinstance(result, DiceValue) else 0)


def _report_line(report: Report, parts: Sequence[_Part], who: FileFighter | None = None) -> None:
    if told := [(value, readers) for value, readers in parts if value]:
        line = dots([each if by is EVERYONE else Restricted(each, by) for each, by in told])
        report.working(about(who, line), audience=reduce(or_, {readers for _, readers in told}))


def report_inputs(report: Report, attempt: Attempt, scope: Scope) -> None:
    """One line of the inputs that count, and of what conditions and effects have added."""
    parts, own = [], scope.audience(scope.actor)
    for variable in attempt.action.told_inputs:
        name = variable.name
        result = scope.results[name.key]
        if is_nothing(result) or _is_in_headline(variable, result, scope):
            continue
        if not isinstance(result, str):
            part = labelled(_source_of(attempt, variable) or name.label, result)
        else:
            part = "" if is_first_choice(variable.kind, result) else variable.kind.shown(result)
        parts.append((part, own & scope.readers_of([name.key])))
    causes = [(cause, own & readers) for cause, readers in _causes(attempt, scope)]
    _report_line(report, [*parts, *dict.fromkeys(causes)])


def _is_in_headline(variable: Variable, result: Result, scope: Scope) -> bool:
    return variable.name.key in scope.shown and not isinstance(result, (DiceValue, str))


def _source_of(attempt: Attempt, variable: Variable) -> Value:
    """The value of the sheet that was named for an input, such as a skill's attribute."""
    own, key = attempt.own, variable.name.key
    source = attempt.sources.get(key)
    if key not in attempt.inputs and variable.default and variable.default.formula:
        source = own.value_named_by(fold_name(variable.default.formula.text))
    return own.sheet.labels[source] if source else ""


def _causes(attempt: Attempt, scope: Scope) -> Iterator[_Part]:
    """What was typed as a modifier, and what effects and conditions add to the names it reads."""
    action, has_effects = attempt.action, scope.own.fighter.effects or scope.other.fighter.effects
    names = set(action.read_by_rolls)
    for key, variable in action.inputs.items():
        if variable.default and key not in attempt.inputs:
            names |= variable.default.names
    if attempt.rolled_on:
        names.add(attempt.rolled_on)
    if "modifier" in names and (attempt.modifier or has_effects):
        effects = (Modifier(n, name) for name, n in attempt.own.fighter.modifiers(ALL_ROLLS))
        typed = (typed_modifier(attempt.modifier), *effects)
        for each in filter(lambda each: each.amount, typed):
            yield (
                say("modified", cause=each.reason, amount=each.amount),
                scope.audience(scope.actor),
            )
    for name in sorted(names if has_effects else names & scope.own.sheet.changeable):
        values, key = scope.sheet_of(name)
        for source in values.sources(key) if key in values.sheet.labels else ():
            for cause, amount in () if source.startswith("_") else values.changes(source):
                told = {"name": values.sheet.labels[source], "cause": cause}
                if amount and values.sheet.is_switched_on(source):
                    yield say("caused", **told), scope.readers_of([name])
                elif amount:
                    yield say("changed", amount=amount, **told), scope.readers_of([name])


def report_rolls(
    report: Report,
    rolls: Sequence[Roll],
    fallen: PoolsByRoll,
    scope: Scope,
    who: FileFighter | None = None,
) -> None:
    """One line of the dice and of what follows from them, with `who` if no headline names them."""
    parts: list[_Part] = []
    readers_of_dice, was_rerolled = None, False
    for roll in rolls:
        key = roll.name.key
        if roll.name.is_helper and not fallen[key]:
            continue
        result, readers = scope.results[key], scope.readers_of([key])
        faces = [face for pool in fallen[key] for face in pool.faces]
        work_limit.charge(_WORK_OF_A_PART * (1 + len(faces)))
        if fallen[key]:
            if faces or summed(result):
                dice = _with_dice(roll, fallen[key], faces, result)
                is_rerolled = roll.name.is_helper and _is_reroll(roll)
                if is_rerolled and not was_rerolled:
                    dice = say("rerolled", dice=dice)
                was_rerolled = is_rerolled
                is_first = readers != readers_of_dice
                parts.append((say("dice", dice=dice) if is_first else dice, readers))
                readers_of_dice = readers
        elif not (is_nothing(result) or _is_told(roll, scope, fallen)):
            parts.append((labelled(roll.name.label, result), readers))
        if not (isinstance(result, DiceValue) or roll.name.is_helper):
            report.fact(readers, **{key: stored(result)})
    _report_line(report, parts, who)


def _is_reroll(roll: Roll) -> bool:
    return bool(roll.calculation.formula and "reroll(" in roll.calculation.formula.text)


def _is_told(roll: Roll, scope: Scope, fallen: PoolsByRoll) -> bool:
    """In the headline, or as other dice: `if(push, reroll(first < 6), first)` with no push."""
    result = scope(roll.name.key)
    is_repeated = isinstance(result, Pool) and any(result is e for e in chain(*fallen.values()))
    return is_repeated or roll.name.key in scope.shown


def _with_dice(roll: Roll, pools: Sequence[Pool], faces: list[int], result: Result) -> Value:
    """ "Schaden [4] + 3 = 7"."""
    parts: list[Value] = [] if roll.name.is_helper else [roll.name.label]
    parts += [say("faces", faces=pool.worded_faces()) for pool in pools if pool.size()]
    if total := _total(roll, pools, faces, result):
        parts.append(total)
    return parts[0] if len(parts) == 1 else Joined(tuple(parts))


def _total(roll: Roll, pools: Sequence[Pool], faces: list[int], result: Result) -> Value:
    """ "+ 3 = 7", or with an arrow where the result is no plain sum. Empty if the faces tell it."""
    if isinstance(result, (bool, DiceValue)):
        return ""
    is_pool = isinstance(result, Pool)
    if isinstance(result, str) or not (is_pool or _is_sum(roll.calculation.formula, len(pools))):
        return "" if faces == [result] else say("gives", total=shown(result))
    rest = as_number(result) - sum([pool.total() - pool.bonus for pool in pools])
    if not rest and (is_pool or len(faces) < 2):
        return ""
    added = say("added", amount=stored(rest)) if rest and len(pools) == 1 else ""
    return Joined((added, say("equals", total=shown(summed(result)))))


def _is_sum(formula: Formula | None, pools: int) -> bool:
    """Whether it only adds numbers to one roll."""
    rolling = [(sign, term) for sign, term in (formula.terms if formula else ()) if term.has_dice]
    if not len(rolling) == pools == 1:
        return False
    sign, term = rolling[0]
    text = term.text.removeprefix("roll(").removeprefix("explode(")
    return sign > 0 and not set("(*/×÷%") & set(text)


def highlights(action: ActionDefinition, scope: Scope, skipped: Container[str] = ()) -> list[Value]:
    """What `show` puts into the headline. A 0 is left out, unless a step has worked it out."""
    return [
        Restricted(labelled(name.label, result), scope.readers_of([key]))
        for key, name in action.shown.items()
        if key not in skipped
        and (result := scope.results.get(key)) is not None
        and not isinstance(result, DiceValue)
        and (result != 0 or any(e.name.key == key for step in action.steps for e in step.rolls))
    ]
