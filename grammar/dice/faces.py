"""Dice whose faces are listed: `d[1,1,2,3]`, `d{0..9}`, `d[heads,tails]`."""

import re

from lark import Token

from grammar.dice.errors import DiceError
from grammar.dice.limits import LONGEST_SYMBOL, MAX_LISTED_FACES, MAX_SIDES

_DASHES = str.maketrans("−–", "--")
_WHOLE = r"[-+]?[0-9]+"
_NUMBER_OR_RUN = re.compile(rf"({_WHOLE})(?: *(?:\.\.+|-) *({_WHOLE}))?")
_SPACED_NUMBERS = re.compile(rf" *{_WHOLE}(?:[ /]+{_WHOLE})+ *")
_DECIMAL = re.compile(r"[-+]?[0-9]*\.[0-9]+")


def read_faces(token: Token, inside: str) -> tuple[int, ...] | tuple[str, ...]:
    """Numbers if every face is one, else symbols."""
    inside = inside.translate(_DASHES)
    separator = r"[ /]+" if _SPACED_NUMBERS.fullmatch(inside) else r"[,;|]"
    faces = tuple(" ".join(face.split()) for face in re.split(separator, inside.strip()))
    if not all(faces) or any(map(_DECIMAL.fullmatch, faces)):
        raise DiceError.at(token, "bad_faces")
    runs = [_NUMBER_OR_RUN.fullmatch(face) for face in faces]
    if all(runs):
        numbers = tuple(number for run in runs if run for number in _numbers(token, run))
        _check_count(token, len(numbers))
        return numbers
    _check_count(token, len(faces))
    if len(faces) == 1:
        raise DiceError.at(token, "bad_faces")
    if max(map(len, faces)) > LONGEST_SYMBOL:
        raise DiceError.at(token, "long_symbol", limit=LONGEST_SYMBOL)
    spellings = {face.lower(): face for face in reversed(faces)}
    return tuple(spellings[face.lower()] for face in faces)


def _numbers(token: Token, run: re.Match[str]) -> range:
    low, high = sorted((int(run[1]), int(run[2] or run[1])))
    if max(-low, high) > MAX_SIDES:
        raise DiceError.at(token, "large_face", limit=MAX_SIDES)
    _check_count(token, high - low + 1)
    return range(low, high + 1)


def _check_count(token: Token, count: int) -> None:
    if count > MAX_LISTED_FACES:
        raise DiceError.at(token, "too_many_faces", limit=MAX_LISTED_FACES)
