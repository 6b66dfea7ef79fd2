"""What `/help` says of a game file: its actions, values, conditions and tables."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.arguments import SWITCH
from bot.arguments.kinds import localised
from bot.formulas import shown
from bot.gamefiles.definition import ActionDefinition, Calculation, Definition, Name, Variable
from bot.gamefiles.health import meaning_of
from bot.gamefiles.wording import say
from bot.wording import Joined, Value, commas, dots

MOST_LISTED = 24
MOST_EXAMPLES = 2


class HelpEntry(NamedTuple):
    words: Sequence[str]
    title: Name
    lines: Sequence[Value]


def _listing(names: Sequence[Value]) -> Value:
    return commas([*names[:MOST_LISTED], "…" if len(names) > MOST_LISTED else ""])


def _typed(name: Name, mark: str = "") -> Value:
    spellings = ["_".join(re.findall(r"[^\W_]+", each.lower())) for each in name.spellings]
    return say("help.typed", name=localised(spellings), mark=mark)


def _option(variable: Variable) -> Value:
    return _typed(variable.name, "" if variable.kind is SWITCH else ":")


def overview(game: Definition) -> Iterator[Value]:
    """The game's page."""
    sheet, usable = game.sheet, [each for each in game.actions.values() if not each.is_internal]
    values = [_typed(each.name, ":") for each in sheet.tracks.values()]
    values += [
        _typed(each.name, ":")
        for each in sheet.counters.values()
        if each.resets == "never" and not each.name.is_helper
    ]
    values += [_option(each) for key, each in sheet.values.items() if not key.startswith("_")]
    rows: dict[str, list[Value]] = {
        "actions": [each.name for each in usable if each.role != "defence"],
        "defences": [each.name for each in usable if each.role == "defence"],
        "values": values,
        "lists": [_typed(each.name, ".…:") for each in sheet.lists.values()],
        "conditions": [each.name for each in sheet.conditions.values() if not each.name.is_helper],
        "tables": [each.name for each in game.tables.values()],
    }
    yield game.about
    yield from (say(f"help.{key}", names=_listing(names)) for key, names in rows.items() if names)
    if game.has_demo:
        yield say("help.start", id=game.id)


def help_entries(game: Definition) -> Iterator[HelpEntry]:
    return (each for each in _entries(game) if not each.title.is_helper)


def _entries(game: Definition) -> Iterator[HelpEntry]:
    sheet = game.sheet

    def entry(name: Name, *lines: Value) -> HelpEntry:
        return HelpEntry(name.spellings, name, [line for line in lines if line])

    for action in game.actions.values():
        if not action.is_internal:
            yield entry(action.name, *_action_lines(game, action))
    for condition in sheet.conditions.values():
        when = "" if condition.text else _formula(say("help.when"), condition.when)
        give = say("help.give", name=localised(condition.name.spellings))
        yield entry(condition.name, meaning_of(sheet, condition), when, give)
    for variable in sheet.values.values():
        yield entry(
            variable.name, _option(variable), _formula(say("help.default"), variable.default)
        )
    for track in sheet.tracks.values():
        yield entry(track.name, _typed(track.name, ":"), _formula(say("help.most"), track.most))
    for listed in sheet.lists.values():
        fields = Joined(
            tuple(each.name for each in listed.fields.values() if not each.name.is_helper), "/"
        )
        known = _listing([each.name for each in listed.known.values()])
        yield entry(listed.name, say("help.entry", list=listed.name, fields=fields), known)
        for each in listed.known.values():
            parts = (
                _formula(listed.fields[key].name, value)
                for key, value in each.fields.items()
                if not key.startswith("_")
            )
            yield entry(each.name, dots(parts), say("help.roll", name=each.name))
    for table in game.tables.values():
        yield entry(table.name, _formula("", table.roll), say("help.roll", name=table.name))


def _formula(label: Value, calculation: Calculation | None) -> Value:
    if calculation is None:
        return ""
    formula = calculation.formula
    return Joined(
        (
            label,
            say("help.formula", text=" ".join(formula.text.split()))
            if formula
            else shown(calculation.fixed),
        )
    )


def _action_lines(game: Definition, action: ActionDefinition) -> Iterator[Value]:
    yield action.text
    yield say("help.roll", name=action.name)
    if action.told_inputs:
        yield say("help.inputs", names=commas(map(_option, action.told_inputs)))
    if action.outcomes:
        outcomes = dict.fromkeys(each.name for each in action.outcomes if not each.name.is_helper)
        yield say("help.outcomes", names=commas(outcomes))
    if action.defences:
        yield say("help.defences", names=commas(game.actions[key].name for key in action.defences))
    examples = [
        line
        for line in game.examples
        if action.name.matches(line.split()[0] if line.split() else "")
    ]
    without_dice = dict.fromkeys(re.sub(r" +(dice|wurf):\S+", "", line) for line in examples)
    yield from (say("help.example", line=line) for line in [*without_dice][:MOST_EXAMPLES])
