"""From the words of a command to typed values."""

from bot.arguments.kinds import (
    DICE,
    NAME,
    SWITCH,
    TEXT,
    WORD,
    Choice,
    Decimal,
    Kind,
    Number,
    Several,
)
from bot.arguments.names import find, fold, not_found, pick
from bot.arguments.params import (
    Arguments,
    flag,
    leftovers,
    modifiers,
    option,
    positional,
    required,
    rest,
    words,
)
from grammar.command import Word

__all__ = [
    "DICE",
    "NAME",
    "SWITCH",
    "TEXT",
    "WORD",
    "Arguments",
    "Choice",
    "Decimal",
    "Kind",
    "Number",
    "Several",
    "Word",
    "find",
    "flag",
    "fold",
    "leftovers",
    "modifiers",
    "not_found",
    "option",
    "pick",
    "positional",
    "required",
    "rest",
    "words",
]
