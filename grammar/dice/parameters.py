"""The parameters of a macro: `$1` to `$9` in its text, filled by a call such as `attack(5)`."""

import re
from collections.abc import Sequence

from grammar.dice.errors import DiceError
from grammar.dice.tree import Group, Node, Number

MOST_PARAMETERS = 9

#: A tag is matched so that it is passed over.
_TAG = r"(?<![dwDW])\[[^\[\]]*\]"
_PARAMETER = re.compile(rf"{_TAG}|\$([1-9])")
_GLUED = re.compile(r"[0-9]\$[1-9]|\$[1-9][0-9$]|[0-9]\.\$|\$[1-9]\.[0-9]")
_HEADING = re.compile(r"(\w+)\(([^()]*)\) *=? *(.*)", re.DOTALL)


def parameter_count(text: str) -> int:
    return max((int(number) for number in _PARAMETER.findall(text) if number), default=0)


def with_arguments(text: str, arguments: Sequence[Node]) -> str:
    """A whole number goes in bare, so that `kh$1` works. All else goes in brackets."""
    if not arguments:
        return text
    if glued := _GLUED.search(text):
        raise DiceError("glued_parameter", text=glued[0])

    def spelled(found: re.Match[str]) -> str:
        if not found[1]:
            return found[0]
        value = arguments[int(found[1]) - 1]
        is_whole = isinstance(value, Number) and isinstance(value.value, int)
        return str(value if is_whole or isinstance(value, Group) else Group(value))

    return _PARAMETER.sub(spelled, text)


def numbered(definition: str) -> tuple[str, str] | None:
    """The name and the text of `attack(bonus) 1d20+bonus`: `attack` and `1d20+$1`."""
    if (heading := _HEADING.fullmatch(definition)) is None:
        return None
    name, inside, text = heading.groups()
    parameters = [each.strip(" $").lower() for each in inside.split(",")]
    if len(parameters) > MOST_PARAMETERS or len(set(parameters)) < len(parameters):
        raise DiceError("parameter_names", limit=MOST_PARAMETERS)
    for number, parameter in enumerate(parameters, 1):
        if not parameter.isidentifier():
            raise DiceError("parameter_names", limit=MOST_PARAMETERS)
        use = re.compile(rf"{_TAG}|((?:\$|\b){parameter}\b)", re.IGNORECASE)
        if not any(use.findall(text)):
            raise DiceError("unused_parameter", name=parameter)
        for found in reversed([each for each in use.finditer(text) if each[1]]):
            text = f"{text[: found.start()]}${number}{text[found.end() :]}"
    return name, text
