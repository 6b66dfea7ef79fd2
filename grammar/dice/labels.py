"""Labels before a roll: `(Attack) 1d20`, `[Attack] 1d20`, `"Attack" 1d20`, `Attack: 1d20`."""

import re
from typing import NamedTuple

from grammar.dice.errors import Span
from grammar.dice.split import ADVANTAGE_WORDS, DIE

_WORD = r"[^\W\d_][^\W_]*(?:['’-][^\W\d_]+)*"
_DIE = re.compile(DIE, re.IGNORECASE)
_LABEL = re.compile(
    rf"""
    (?: ^ | (?<=;) ) \s* (?:
        \( \s* (?P<round> [^\W\d_] [^()"]* ) \) (?: \s+ | (?=[0-9]) )
      | \[ \s* (?P<square> [^\W\d_] [^\[\]"]* ) \] \s*
      | ["„“”»«] \s* (?P<quoted> [^\s"„“”»«] [^"„“”»«]* ) ["„“”»«] :? \s*
      | (?P<colon> [^\W\d_] [^:;\#()\[\]{{}}"]* ) : \s*
      | (?P<bare> {_WORD} (?: \ {_WORD} )*? ) \s+ (?= (?:[0-9]+[x\#]\ ?)? {DIE} | [0-9]+\#?x?[dw] )
    ) (?= [\w({{] )
    | \[ [^\[\]]* \] | (?<![0-9]) \# .*    # A `;` in a tag or a comment starts no roll.
    | (?P<next> ; )
    """,
    re.VERBOSE | re.IGNORECASE | re.DOTALL,
)
#: Words that ask for something to be done. Taken for a bare label, they would be ignored.
_INSTRUCTIONS = re.compile(
    r"""\b(?: \w | [a-z]{1,3}[0-9]\w* | kh | gegen | vs | nr | ns | ul
      | wng | gm | sl | priva\w+ | hidden | verdeckt\w* | heimlich
      | floor | ceil | round | abs | min\w{0,4} | max\w{0,4} | sqrt | plus | times | \w*mal | twice
      | half | halb\w{0,4} | double | doppelt\w* | best\w{0,2} | worst | highest | lowest
      | h\wchste\w? | niedrigste\w? | keep | drop | reroll | repeat | explod\w+
      | two | three | four | five | six | zwei | drei | vier | fünf | sechs )\b""",
    re.VERBOSE | re.IGNORECASE,
)


class Label(NamedTuple):
    """The label of the roll at this index. `span` includes its brackets."""

    roll: int
    text: str
    span: Span
    is_bare: bool


def find_labels(text: str) -> list[Label]:
    labels, roll = [], 0
    for match in _LABEL.finditer(text):
        kind = match.lastgroup
        if kind == "next":
            roll += 1
        elif kind and _is_label(kind, match[kind]):
            words = match[kind].split()
            while kind == "bare" and words and words[-1].lower() in ADVANTAGE_WORDS:
                words.pop()  # It belongs to the roll.
            end = match.start(kind) + len(" ".join(words)) if kind == "bare" else match.end()
            if words:
                labels.append(
                    Label(roll, " ".join(words), Span(match.start(), end), kind == "bare")
                )
    return labels


def _is_label(kind: str, words: str) -> bool:
    if kind == "quoted":
        return True
    if _DIE.search(words):
        return False
    early_advantage = any(word in ADVANTAGE_WORDS for word in words.lower().split()[:-1])
    return kind != "bare" or not (early_advantage or _INSTRUCTIONS.search(words))


def without_labels(text: str, labels: list[Label]) -> str:
    """Spaces stand in for them, so that errors still point into what was typed."""
    for start, end in (label.span for label in labels):
        text = text[:start] + " " * (end - start) + text[end:]
    return text
