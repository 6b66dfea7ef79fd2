"""Rewrites the shorthand of people's own notes as a book would print it, before labels are read."""

import re

from bot.rulesets.dsa.printed.labels import A_LABEL, A_NAME, DIE, WEAPON_ENDINGS
from bot.rulesets.dsa.sheet.abilities import Ability

_FORMULA = rf"(?:[0-9]{{1,2}} ?\+ ?{DIE}|{DIE}(?: ?[+-] ?[0-9]{{1,2}})?)"
_RESULT = r"[0-9]{1,2}(?![0-9WwDd])"
_INI = r"\b(?:INI|Ini|Initiative):? ?"
_ROLLED = rf"(?P<label>{_INI}|\bTP:? ?)"
_WEAPON = rf"(?P<name>Waffe: ?{A_NAME}|\b(?=[A-ZÄÖÜ])\w{{0,30}}(?i:{'|'.join(WEAPON_ENDINGS)})):? "
_VALUES_END = rf"(?=[,;\n]|$| {A_LABEL})"

_SHORTHANDS = [
    (re.compile(pattern), printed)
    for pattern, printed in (
        # INI 15 (12+1W6), TP 7 (1W6+3)
        (rf"{_ROLLED}{_RESULT} ?(?:[(\[] ?({_FORMULA}) ?[)\]]|= ?({_FORMULA}))", r"\g<label>\2\3"),
        # INI 12+1W6 = 15
        (rf"{_ROLLED}({_FORMULA}) ?(?:[(\[]{_RESULT}[)\]]|= ?{_RESULT})", r"\g<label>\2"),
        # INI 12 (+1W6)
        (rf"({_INI}{_RESULT}) ?\( ?\+ ?({DIE}) ?\)", r"\1+\2"),
        # INI 15 (Basis 12), INI 15 (12+3)
        (
            rf"({_INI}){_RESULT} ?\((?:(?:INI-)?Basis:? ?({_RESULT})|({_RESULT}) ?\+ ?[1-6])\)",
            r"\1\2\3",
        ),
        # INI 15, INI-Basis 12
        (rf"{_INI}{_RESULT}[,;]?\s(?=INI-Basis)", ""),
        (rf"(INI-Basis:? ?{_RESULT})[,;]?\s{_INI}{_RESULT}(?! ?[+/])", r"\1"),
        # AT (Säbel) 12, AT Säbel: 12
        (rf"\b(AT|PA|FK) (?:\(({A_NAME})\):?|({A_NAME}):) ?({_RESULT})", r"\1 \4 (\2\3)"),
        # SF: Finte Säbel AT 12, where the line break that ended the list is gone
        (rf"\b({'|'.join(map(re.escape, Ability))}) (?={_WEAPON}(?:INI|AT|FK|DK)\b)", r"\1\n"),
        # Säbel 12/10 1W6+3
        (rf"{_WEAPON}({_RESULT}/{_RESULT}),? (?:TP:? ?)?({_FORMULA})", r"\g<name> AT/PA \2 TP \3"),
        # Säbel (1W6+3)
        (rf"{_WEAPON}(?:\(({_FORMULA})\)|({_FORMULA})){_VALUES_END}", r"\g<name> TP \2\3"),
    )
]

_COLUMN = rf"(?:AT/FK|TP/KK|WM|{A_LABEL})"
_HEADER = re.compile(
    rf"(?<!\S)(?:(?:Waffen?|Name|Angriff) )?({_COLUMN}(?: {_COLUMN}){{2,19}})(?!\S)"
)
_CELL = r"(?:[+-]?[0-9]|[Ww][0-9+]|[HNSP/]{1,7}(?!\S)|-(?!\S))\S*"


def as_printed(text: str) -> str:
    """`text` is tidied, so the cells of a table are parted by single spaces."""
    text = _with_tables_as_lines(text)
    for shorthand, printed in _SHORTHANDS:
        text = shorthand.sub(printed, text)
    return text


def _with_tables_as_lines(text: str) -> str:
    """Each value gets the label of its column. A row with too few or too many ends the table."""
    parts, done = [], 0
    while header := _HEADER.search(text, done):
        columns = header[1].replace("AT/FK", "AT").split()
        row = re.compile(
            rf"(?:\s+:?--+:?)*\s+(?:(?!{_CELL})(?P<name>{A_NAME}):? )?"
            rf"(?P<cells>{_CELL}(?: {_CELL}){{{len(columns) - 1}}})(?!\S| {_CELL})"
        )
        lines, end = [], header.end()
        while found := row.match(text, end):
            pairs = zip(columns, found["cells"].split(), strict=True)
            values = (f"{label} {cell}" for label, cell in pairs if cell != "-" or label == "PA")
            lines.append(" ".join(("\n" + (found["name"] or ""), *values)))
            end = found.end()
        parts.append(
            text[done : header.start()].rstrip() + "".join(lines) if lines else text[done:end]
        )
        done = end
    return "".join(parts) + text[done:]
