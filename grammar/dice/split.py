"""Before parsing: fold the spelling, and take out the comment and the words for advantage.

Each step keeps every character in its position, so that errors point into what was typed.
"""

import re
from string import ascii_lowercase, ascii_uppercase
from typing import NamedTuple

from grammar.dice.errors import DiceError, Edit, Span

#: Which of two dice each word keeps.
ADVANTAGE_WORDS = {
    **dict.fromkeys(("adv", "advantage", "vorteil"), "h"),
    **dict.fromkeys(("dis", "disadvantage", "nachteil"), "l"),
}

_SPACES = "\t\n\r\u00a0\u2007\u2009\u202f"
_FOLD = str.maketrans(
    f"{ascii_uppercase}−–—×·⋅÷{_SPACES}", f"{ascii_lowercase}---***/{' ' * len(_SPACES)}"
)
_NOTHING_TO_SPLIT = re.compile(r"[a-z0-9()+*/!<>=-]*")
_MARK = re.compile(
    r"(?P<tag>\[[^\[\]]*\]|(?<=[dw])\{[^{}\[\]]*\})"
    r"|(?P<open>[({])|(?P<close>[)}])|(?P<next>;)|(?P<hash>#)"
    r"|(?P<comma>(?<=[0-9]),(?=[0-9]))|(?P<word>(?<![^ ])(?:[^\W\d_]+|!))"
)
_REPEAT = r"(?:^|;) *[0-9]+(?:x| *#)"
_VALUE_IS_DUE = re.compile(rf"(?:^|[-+*/^<>=≤≥;]|(?<![dw])%|{_REPEAT}) *$")
_REPEAT_ENDS = re.compile(rf"{_REPEAT}$")
DIE = r"(?<!\w)(?:[0-9]*[dw][0-9%\[{]|[0-9]+[dw]f?\b)"
_DIE_FOLLOWS = re.compile(rf" *{DIE}")
_VALUE_FOLLOWS = re.compile(r" +[\w({]")
_STILL_DICE = re.compile(
    r"""
      (?: [a-z]{1,2} | [cdefikmprstx][a-z]{2} ) [0-9]   # shaped like a modifier: k3, kj3
    | [a-z]+ [<>=≤≥] | adv [0-9] | [dw] [\[{]
    | ie \b (?! \. ) | (?: e | uo? ) (?= \ * (?: $ | [-+*/<>=;\#] | [a-z]{1,3} [0-9] ) )
    | ! (?! [ !]* [^\W\d_] ) | !+ [a-z]{1,3} [0-9<>=] | !p\b    # a ! that no words follow
    | (?: gegen | vs ) \ + [0-9]+ \ * (?: $ | [-+;\#] )
    | (?: [dwxk] | kh | d[hl] ) (?: % | \ * [0-9(] )    # a stray space: 2 w 6, 4d6 kh 3
    """,
    re.VERBOSE,
)
#: Dice Maiden's switches for other games. As a comment they would be lost without a word.
_FOREIGN = re.compile(
    r"(?:[cil]|cp[rd]|gbs?|hs[nkh]|mnm|ww(?:c[0-9])?|fudge|[fF]it[dD])"
    r"(?= *(?:$|[-+;#]|[a-z]{1,3}[0-9]))"
)
_UNIT_IN_A_SUM = re.compile(r" [ts]p *[-+]")
_MEANT_TO_COUNT = re.compile(
    rf"{DIE}|(?:[-+*^<>=≤≥]| /|^(?:plus|minus|mal|times)) *[0-9]+|\b(?:adv|dis)$"
)


class Advantage(NamedTuple):
    """Advantage or disadvantage on the roll at this index."""

    roll: int
    end: str
    span: Span


class SplitText(NamedTuple):
    dice: str
    comment: str | None
    advantages: list[Advantage]


def split(source: str) -> SplitText:
    if _NOTHING_TO_SPLIT.fullmatch(source):
        return SplitText(source, None, [])
    text = source.translate(_FOLD)
    advantages: list[Advantage] = []
    depth = roll = 0
    for mark in _MARK.finditer(text):
        kind, (start, end) = mark.lastgroup, mark.span()
        depth += (kind == "open") - (kind == "close")
        roll += kind == "next"
        if kind == "tag":
            text = text[:start] + source[start:end] + text[end:]
        elif kind == "hash" and not _is_repeat(text, end):
            return SplitText(text[:start], source[end:].strip() or None, advantages)
        elif kind == "comma" and not depth:
            text = f"{text[:start]}.{text[end:]}"
        elif kind == "word" and not depth:
            if _is_advantage(text, mark):
                advantages.append(Advantage(roll, ADVANTAGE_WORDS[mark[0]], Span(start, end)))
                text = text[:start] + " " * (end - start) + text[end:]
            elif _starts_comment(text, mark):
                return SplitText(text[:start], _bare_comment(source, text, start), advantages)
    return SplitText(text, None, advantages)


def _is_repeat(text: str, end: int) -> bool:
    """Whether a `#` repeats, as in `6#4d6` and `6 # 4d6`. In `6 # text` it starts a comment."""
    if not _REPEAT_ENDS.search(text, 0, end):
        return False
    return text[end - 2] != " " or bool(_DIE_FOLLOWS.match(text, end))


def _is_advantage(text: str, word: re.Match[str]) -> bool:
    """Whether a word such as `adv` stands before or after a roll. In `adv+5` it is the roll."""
    if word[0] not in ADVANTAGE_WORDS or text[word.end() : word.end() + 1] not in " +-<>=≤≥;#":
        return False
    if _VALUE_IS_DUE.search(text, 0, word.start()):
        return bool(_VALUE_FOLLOWS.match(text, word.end()))
    return True


def _starts_comment(text: str, word: re.Match[str]) -> bool:
    start = word.start()
    if _VALUE_IS_DUE.search(text, 0, start) or _STILL_DICE.match(text, start):
        return False
    if text[:start].rstrip().endswith((" gegen", " vs")):
        return False
    return not (word[0] in ("tp", "sp") and _UNIT_IN_A_SUM.search(text))


def _bare_comment(source: str, text: str, start: int) -> str | None:
    """A comment without `#`. Refused if it holds what was meant to be rolled or added."""
    if foreign := _FOREIGN.match(source, start):
        raise DiceError("foreign", Span(*foreign.span()))
    words, _, _ = text[start:].partition("#")
    if found := _MEANT_TO_COUNT.search(words.rstrip()):
        span = Span(start + found.start(), start + found.end())
        dice, rest = source[start : span.start].strip(), source[span.start :].strip()
        edits = [Edit(start, len(source), f"{rest} # {dice}"), Edit(start, start, "# ")]
        if inline := re.search(rf"\[({DIE}[^\[\]]*)\]", source):  # As Rollem reads a sentence.
            edits = [Edit(0, len(source), inline[1])]
        raise DiceError("dice_in_comment", span, edits)
    return source[start:].lstrip("! ").strip() or None
