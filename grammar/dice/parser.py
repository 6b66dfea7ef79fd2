"""From text to a checked `Expression`."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from grammar.dice.draft import draft_of
from grammar.dice.errors import DiceError, Edit
from grammar.dice.expand import Expander, Macros
from grammar.dice.limits import check_length
from grammar.dice.split import split
from grammar.dice.tree import Expression, Name

_KEYWORDS = {"floor", "ceil", "round", "abs", "min", "max", "gegen", "vs", "x"}
_LONGEST_SUGGESTION = 200


def parse(text: str, macros: Macros | None = None) -> Expression:
    try:
        return _parse(text, macros)
    except DiceError as error:
        error.suggestions = _valid_suggestions(text, error.edits, macros)
        raise


def parse_value(text: str, macros: Macros | None = None) -> Expression:
    """One number: no repeats, second roll, comparison or comment."""
    expression = parse(text, macros)
    if not expression.is_single or expression.rolls[0].relation or split(text).comment:
        error = DiceError("not_one_value")
        error.suggestions = (str(expression.rolls[0].value),)
        raise error
    value = replace(expression, comment=None)
    check_length(str(value))  # It will be stored, and read again.
    return value


def is_macro_name(name: str) -> bool:
    with suppress(DiceError):
        value = draft_of(name).expression.rolls[0].value
        is_name = isinstance(value, Name) and len(value.name) == len(name)
        return is_name and name.lower() not in _KEYWORDS
    return False


def _parse(text: str, macros: Macros | None) -> Expression:
    draft = draft_of(text)
    return (
        Expander(macros).finish(draft) if draft.has_names or draft.advantages else draft.expression
    )


def _valid_suggestions(text: str, edits: Sequence[Edit], macros: Macros | None) -> tuple[str, ...]:
    suggestions = []
    for suggestion in dict.fromkeys(edit.applied_to(text) for edit in edits):
        with suppress(DiceError):
            if len(suggestion) <= _LONGEST_SUGGESTION and _parse(suggestion, macros):
                suggestions.append(suggestion)
    return tuple(suggestions[:2])
