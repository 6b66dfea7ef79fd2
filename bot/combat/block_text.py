"""The text of printed stat blocks, whatever the game: labels with values, and what lies between.

Discord's command field turns line breaks into spaces, so nothing here depends on them. Where there
are some, they help to find names and to tell one block from the next.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.arguments.kinds import LONGEST_NAME
from grammar.command import QUOTES

MOST_WORDS_IN_A_HEADING = 8

_PLAIN = str.maketrans(
    {
        **dict.fromkeys("‐‑‒–—−", "-"),
        **dict.fromkeys(QUOTES, "'"),
        **dict.fromkeys("*†‡⁰¹²³⁴⁵⁶⁷⁸⁹`\xad\u200b\u2060\ufeff", ""),
        **dict.fromkeys("|•·_", " "),
        "×": "x",
    }
)
_CONTROL = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1b\x7f]")
_RULED_LINE = re.compile(r"[-=]{4,}")
_LINE_START = re.compile(r"^(?:[#>]+ ?|- (?=[^\W\d]))")
_BROKEN_WORD = re.compile(r"(?<=[a-zäöüß])-\n(?=[a-zäöüß])(?!und |oder )")
#: Of a list: a new paragraph, a line that no comma leads on to, a full stop, or `Word:`.
_LIST_END = re.compile(r"\n\n|(?<![,;/:])\n(?![a-zäöü(0-9])|\.(?!\S)|(?<!\S)[^\s:,]{1,40}:")
_RUNNING_TEXT = re.compile(r"\S+ \S+ [a-zäöüß]+ $")
_OPEN_REMARK = re.compile(r"\([^()\n]{2,}$")
_REMARK_ENDS = re.compile(r"[^()\n]{0,80}\)")
_GOES_ON = re.compile(r"[.!?]|,? [a-zäöüß]")
_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!(?<![\w'])\w\.)(?<!\b[A-Z]\w\.)'? ")
_PUNCTUATION = " \n,;:.-=/"


@dataclass(frozen=True, slots=True)
class Label:
    """A value's label. `spelling` and `value` are patterns without named groups."""

    name: str
    spelling: str
    #: With None, it is followed by a list in words.
    value: str | None
    #: It counts even within a sentence, and takes no list: the game reads on by itself.
    is_sure: bool = False


@dataclass(frozen=True, slots=True)
class Entry:
    """A label with its value, and the text between the one before and this."""

    label: str
    value: str
    printed: str
    before: str
    start: int


@dataclass(frozen=True, slots=True)
class Scanned:
    entries: Sequence[Entry]
    after: str


def any_spelling(*words: str) -> str:
    """A pattern in which `LeP` may be `LEP`. In two letters, only capitals tell it from a word."""
    return "|".join(f"{each[0]}(?i:{each[1:]})" if each[2:] else each for each in words)


def tidy(text: str) -> str:
    """With plain spaces, dashes and quotes, without footnote marks, ruled lines or Markdown."""
    text = unicodedata.normalize("NFKC", _CONTROL.sub("", text).translate(_PLAIN))
    lines = _RULED_LINE.sub(" ", text).splitlines()
    rows = (_LINE_START.sub("", " ".join(line.split())) for line in lines)
    return _BROKEN_WORD.sub("", "\n".join(rows)).strip()


class Scanner:
    """Finds a game's labels in tidied text. Of two that fit, the earlier in `labels` counts."""

    def __init__(self, labels: Sequence[Label], *, any_case: bool = False) -> None:
        self._labels = labels
        each = (
            rf"(?:{label.spelling})(?![^\W\d]) ?[:=]?\s?(?P<v{n}>{label.value})(?!\w|[.,][0-9])"
            if label.value
            else rf"(?:{label.spelling})\b ?:?\s?(?P<v{n}>)"
            for n, label in enumerate(labels)
        )
        self._pattern = re.compile(rf"(?<![\w/])(?:{'|'.join(each)})", re.I if any_case else 0)

    def scan(self, text: str) -> Scanned:
        """A label within a sentence, or within a remark in brackets, is left as part of that."""
        entries: list[Entry] = []
        done = 0
        for match, following in pairwise([*self._pattern.finditer(text), None]):
            assert match and match.lastgroup
            label = self._labels[int(match.lastgroup[1:])]
            start, end, value = match.start(), match.end(), match[match.lastgroup]
            just_before = text[max(done, start - 80) : start]
            if entries and _OPEN_REMARK.search(just_before) and _REMARK_ENDS.match(text, end):
                continue
            is_in_sentence = not label.is_sure and _RUNNING_TEXT.search(just_before)
            if label.value is None and not label.is_sure:
                if is_in_sentence and ":" not in match[0]:
                    continue
                value = text[end : following.start() if following else None]
                value = value[: stop.start()] if (stop := _LIST_END.search(value)) else value
                end += len(value)
            elif is_in_sentence and _GOES_ON.match(text, end):
                continue
            flat = " ".join(value.split())
            entries.append(Entry(label.name, flat, text[start:end], text[done:start], start))
            done = end
        return Scanned(entries, text[done:])


def is_heading(line: str) -> bool:
    """Whether a line may be a name."""
    name = without_remark(line)[0].removesuffix(":")
    is_short = len(name) <= LONGEST_NAME and len(name.split()) <= MOST_WORDS_IN_A_HEADING
    is_sentence = name.endswith((".", ",", ";", "!", "?")) or ":" in name
    return is_short and not is_sentence and any(map(str.isalpha, name))


def without_remark(line: str) -> tuple[str, str]:
    """`Guard (green / veteran)` as its name and what stands in the brackets."""
    name, bracket, remark = line.rstrip(": ").rpartition("(")
    return (name.strip(), remark[:-1]) if bracket and remark.endswith(")") else (line, "")


def last_phrase(text: str) -> tuple[str, str]:
    """What comes before the last line's last sentence, and that sentence."""
    phrase = _SENTENCE_END.split(text.rpartition("\n")[2])[-1]
    return text[: len(text) - len(phrase)], phrase.strip()


def heading_in(head: str, is_section: re.Pattern[str]) -> tuple[str, str]:
    """The name in the text before a block's first label, and the rest of that text."""
    rows = head.strip().split("\n")
    for at in reversed(range(len(rows))):
        row = re.sub(r"^Name: ?", "", rows[at])
        earlier, phrase = last_phrase(row) if at == len(rows) - 1 else ("", row)
        phrase = phrase.rstrip(" ,;:-")
        if is_heading(phrase) and not is_section.fullmatch(phrase):
            return phrase, "\n".join((*rows[:at], earlier, *rows[at + 1 :]))
    return "", head


def cuts_between(text: str, entries: Sequence[Entry]) -> Iterator[int]:
    """Where a new block may begin before one of `entries`, the likeliest place first."""
    headings, paragraphs, named_lines = [], [], []
    last_line = text.rfind("\n", 0, entries[-1].start)
    for entry in entries:
        offset = entry.start - len(entry.before)
        for row in re.finditer(r"(\n+)([^\n]*)", entry.before):
            start, is_paragraph = offset + row.start(2), len(row[1]) > 1
            if row.end() < len(entry.before):
                if is_heading(row[2]):
                    headings.append((is_paragraph, start))
            elif is_paragraph:
                paragraphs.append(start)
            elif row[2] and entry.start > last_line:
                named_lines.append(start)
    yield from (start for _, start in sorted(headings, reverse=True))
    yield from reversed(paragraphs)
    yield from named_lines


def leftovers(text: str) -> list[str]:
    """The lines of `text` that say anything."""
    rows = (row.strip(_PUNCTUATION) for row in text.split("\n"))
    return [row for row in rows if any(map(str.isalnum, row))]


def list_in(text: str) -> tuple[str, str]:
    """The list that `text` begins with, and the rest. A full stop in `30 ft.` ends none."""
    for stop in _LIST_END.finditer(text):
        listed = text[: stop.start()]
        is_open = listed.count("(") > listed.count(")") and stop[0] != "\n\n"
        if not is_open and not (stop[0] == "." and listed.endswith((" ft", " vs"))):
            return " ".join(listed.split()), text[stop.start() :]
    return " ".join(text.split()), ""


def items_of(listed: str) -> list[str]:
    """A list's items. A comma in brackets parts none."""
    items = re.findall(r"(?:\([^()]*\)|[^,;])+", listed)
    return [item for each in items if (item := each.strip(" .-"))]
