"""Name the likeliest cause of a syntax error, and guess at edits that would mend it."""

import re

from grammar.dice.errors import DiceError, Edit, Span

_WORD = re.compile(r"\[[^\[\]]*\]|[\w.]+|.")
_CLOSERS = {"(": ")", "{": "}"}
_LONE_NUMBER = re.compile(r"(?:^|;) *[0-9]+ +$")
_DIE = re.compile(r"[0-9]*[dw](?![^\W\d])")
_SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")
_TAG = re.compile(r"\[[^\[\]]*\]")
_DICE = re.compile(r"([0-9]*)[dw](?:[0-9]+|%|f)")
_PICK = r"(?:k[hlm]?|[dp][hl]?|s[ad]?)[0-9]*"
_COUNTING = re.compile(r"(?:tl?|f|b)[0-9]|c[sf]|>>|<<")
#: What other bots have and this one lacks, with the code of the sentence that says what to do.
_LACKING = [
    (re.compile(pattern), code)
    for pattern, code in (
        (r"<>|(?<=<)>|(?<=f)!=|f!=", "not_equal"),
        (r"i[0-9]*(?![a-z]{2})", "imploding"),
        (r"b[0-9]*(?![a-z]{2})", "botches"),
        (r"(?<=!!)p", "two_explosions"),
        (r"(?<=[dw]f)\.\w+", "fate_kinds"),
        (r"(?:(?<=r[oar])|(?<=e)|m[ia])[lh][0-9]+", "by_rank"),
        (r"(?:min|max)\w*|(?<=m[ia][nx][0-9])\.|(?<=m[ia][nx][0-9]{2})\.", "clamp"),
        (r"(?:c[0-9]*|l|lf[0-9]+|ex[0-9]+|[dt]?aro)\b", "foreign"),
        (r"\$\w*", "stray_parameter"),
    )
]


def diagnose(dice: str, position: int) -> DiceError:
    """The error for text that stops making sense at `position`, which may be its end."""
    end = len(dice.rstrip())
    if position >= end:
        return _unfinished(dice, end)
    span = Span(*next(_WORD.finditer(dice, position)).span())
    word, before = dice[span.start : span.end], dice[:position]
    gap = len(before.rstrip())
    if error := _of_other_bots(dice, span):
        return error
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
    if re.fullmatch(r"(?:k[hlm]?|[dp][hl]|r[or]?|adv|dis)[0-9]+|uo?|i?e[0-9]*", word):
        return DiceError("modifier_alone", span, _moved_to_dice(dice, span))
    if gap and (word[0] in "0123456789(" or _DIE.match(word)):
        if re.search(r"[0-9 ](?:[dwk]|[kd][hl]) +$", before):
            return DiceError("unexpected", span, [Edit(gap, position, "")])
        sign = " + " if gap < position else "*"
        edits = [Edit(gap, position, sign), Edit(gap, position, " # ")]
        return DiceError("missing_operator", span, edits)
    return DiceError("unexpected", span, _guesses(dice, span))


def _of_other_bots(dice: str, span: Span) -> DiceError | None:
    """The error for a spelling that another bot would have read."""
    start = span.start
    before, rest = dice[:start], dice[start:]
    if flag := re.search(r"(?:^|;) *(p|s|nr|ul) +$", before):
        edits = [] if flag[1] == "p" else [Edit(flag.start(1), start, "")]
        return DiceError("private" if flag[1] == "p" else "foreign", Span(*flag.span(1)), edits)
    if not before.strip():
        if inline := re.fullmatch(r"\[+([^\[\]]+)\]+ *", rest):
            return DiceError("unexpected", span, [Edit(0, len(dice), inline[1])])
    elif before.rstrip()[-1] in ")}" and (pick := re.match(rf"{_PICK}\b", rest)):
        lone = re.search(rf"[({{]({_DICE.pattern})[)}}] *$", before)
        edits = [Edit(lone.start(), start, lone[1])] if lone else []
        return DiceError("modifier_alone", Span(start, start + pick.end()), edits)
    counted = re.search(rf"{_DICE.pattern}()[<>]?=?(?<=[<>=])[0-9]+$", before)
    if counted and re.match(r"!|f[<>=0-9]", rest):  # Roll20 counts dice with a bare comparison.
        return DiceError("compare_then_modify", span, [Edit(*counted.span(2), "cs")])
    for pattern, code in _LACKING:
        if (found := pattern.match(dice, start)) and (before.strip() or code == "stray_parameter"):
            return DiceError(code, Span(*found.span()))
    if _COUNTING.match(rest) and _DICE.search(before):
        return DiceError("count_after_sum", span, _as_comparison(dice, span))
    return None


def _as_comparison(dice: str, span: Span) -> list[Edit]:
    """`1d20+5 t6` to `1d20+5 >= 6`. With more dice it may be meant for each or for the sum."""
    target = re.fullmatch(r"t(l?)([0-9]+)", dice[span.start : span.end])
    if target and _DICE.findall(dice) in ([""], ["1"]):
        return [Edit(*span, f"{'<=' if target[1] else '>='} {target[2]}")]
    return []


def edits_for(code: str, dice: str) -> list[Edit]:
    """Edits for the faults that the builder finds, which sees only a part of the text."""
    if code == "failures_alone":
        swapped = re.search(r"(f[<>=]*[0-9]+)( *)(tl?[0-9]+|(?:cs)?[<>]=?[0-9]+)", dice)
        if swapped:
            successes = swapped[3] if swapped[3][0].isalpha() else f"cs{swapped[3]}"
            return [Edit(*swapped.span(), f"{successes}{swapped[2]}{swapped[1]}")]
    if code not in ("bare_list", "needs_one"):
        return []
    listed = re.search(r"[({]([^(){}]*,[^(){}]*)[)}]", dice)
    if code == "needs_one" or not listed or re.search(r"[0-9],[0-9]+(?![0-9dw])", listed[1]):
        return _decimal_points(dice)
    summed = " + ".join(member.strip() for member in listed[1].split(","))
    return [Edit(*listed.span(), f"({summed})"), Edit(listed.end(), listed.end(), "kh1")]


def _decimal_points(dice: str) -> list[Edit]:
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
    """`4d6+5 k3` to `4d6k3+5`, if it is clear which dice are meant."""
    pools = list(re.finditer(r"[dw][0-9]+", dice[: span.start]))
    if len(pools) != 1 or re.search(r"[)}]", dice[pools[0].end() : span.start]):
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
    # What looks like notation was meant to count: no hint may turn it into a comment.
    is_prose = re.fullmatch(r"[^\W\d_]{4}[^0-9]*|[^\w.!<>=]+[^0-9]*", dice[start:])
    as_comment = [Edit(len(dice[:start].rstrip()), start, " # ")] if is_prose else []
    without = Edit(start, start + 1, "")
    if dice[start] in "+-*/^)}],;<>=":
        joins_digits = dice[start - 1 : start].isdigit() and dice[start + 1 : start + 2].isdigit()
        return [] if joins_digits else [without]
    if dice[start - 1 : start] == "k":  # A slip of one letter, as in `4d6kj3`.
        return [Edit(start, start + 1, "h"), without]
    if dice[start - 1 : start].isalpha():
        return []
    return [Edit(start, start, "*"), *as_comment]
