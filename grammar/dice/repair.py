"""Name the likeliest cause of a syntax error, and guess at edits that would mend it."""

import re

from grammar.dice.errors import DiceError, Edit, Span

_WORD = re.compile(r"\[[^\[\]]*\]|[\w.]+|.")
_CLOSERS = {"(": ")", "{": "}"}
_LONE_NUMBER = re.compile(r"(?:^|;) *[0-9]+ +$")
_DIE = re.compile(r"[0-9]*[dw](?![^\W\d])")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_TAG = re.compile(r"\[[^\[\]]*\]")


def diagnose(dice: str, position: int) -> DiceError:
    """The error for text that stops making sense at `position`, which may be its end."""
    end = len(dice.rstrip())
    if position >= end:
        return _unfinished(dice, end)
    span = Span(*next(_WORD.finditer(dice, position)).span())
    word, before = dice[span.start : span.end], dice[:position]
    gap = len(before.rstrip())
    if word == "[":
        return DiceError("open_tag", span, [Edit(end, end, "]")])
    if _LONE_NUMBER.search(before) and _DIE.match(word):
        # `3 d6` may be one roll; `6 4d6` is certainly not `64d6`.
        joined = [] if word[0].isdigit() else [Edit(gap, position, "")]
        joined += [Edit(gap, span.end + 1, word)] if len(word) == 1 else []
        return DiceError("repeat_or_count", span, [*joined, Edit(gap, position, "x ")])
    if word[0] == "x" and not word[1:].isalpha():
        return DiceError("times", span, [Edit(position, position + 1, "*")])
    if word[0] in "0123456789(" and re.search(r"[0-9] *x *$", before):
        return DiceError("times", Span(gap - 1, gap), [Edit(gap - 1, gap, "*")])
    if re.fullmatch(r"(?:tl?|c[sf]|k[hlm]?|[dp][hl]|r[or]?)[0-9]+|c[sf]", word):
        return DiceError("modifier_alone", span, _moved_to_dice(dice, span))
    if gap and (word[0] in "0123456789(" or _DIE.match(word)):
        if re.search(r"[0-9 ](?:[dwk]|[kd][hl]) +$", before):
            return DiceError("unexpected", span, [Edit(gap, position, "")])
        sign = " + " if gap < position else "*"
        edits = [Edit(gap, position, sign), Edit(gap, position, " # ")]
        return DiceError("missing_operator", span, edits)
    return DiceError("unexpected", span, _guesses(dice, span))


def decimal_points(dice: str) -> list[Edit]:
    """The edit that turns a comma between digits into a decimal point, if there is one."""
    return [Edit(*comma.span(), ".") for comma in re.finditer(r"(?<=\d),(?=\d)", dice)][:1]


def _unfinished(dice: str, end: int) -> DiceError:
    if not end:
        return DiceError("empty")
    opened: list[int] = []
    for index, character in enumerate(_TAG.sub(lambda tag: " " * len(tag[0]), dice)):
        if character in _CLOSERS:
            opened.append(index)
        elif character in ")}" and opened:
            opened.pop()
    closers = "".join(_CLOSERS[dice[index]] for index in reversed(opened))
    complete = len(dice.rstrip(" +-*/^<>=≤≥,;"))
    edits = [Edit(complete, end, closers), Edit(end - 1, end, closers)]
    if opened and complete == end:
        return DiceError("open_bracket", Span(opened[-1], opened[-1] + 1), edits[:1])
    return DiceError("unfinished", Span(end - 1, end), edits)


def _moved_to_dice(dice: str, span: Span) -> list[Edit]:
    """`1d20+5 t6` to `1d20t6+5`."""
    pools = list(re.finditer(r"[dw][0-9]+", dice[: span.start]))
    if not pools:
        return []
    end = pools[-1].end()
    return [Edit(end, span.end, dice[span.start : span.end] + dice[end : span.start].rstrip())]


def _guesses(dice: str, span: Span) -> list[Edit]:
    start = span.start
    if dice[start - 1 : start + 1] in ("=>", "=<"):
        return [Edit(start - 1, start + 1, f"{dice[start]}=")]
    word = dice[start : span.end]
    if (plain := word.translate(_SUPERSCRIPTS)) != word:
        return [Edit(*span, f"^{plain}" if plain[0].isdigit() else plain)]
    as_comment = Edit(len(dice[:start].rstrip()), start, " # ")
    without = Edit(start, start + 1, "")
    if dice[start] in "+-*/^)}],;<>=":
        return [without]
    if dice[start - 1 : start].isalpha():  # A slip of one letter, as in `4d6kj3`.
        return [Edit(start, start + 1, "h"), without, as_comment]
    return [Edit(start, start, "*"), as_comment]
