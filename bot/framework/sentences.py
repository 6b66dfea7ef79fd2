"""How a sentence such as `/fight Orc 1 takes 7 damage` is declared, and matched against a text."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.arguments.targets import LONGEST_UNQUOTED_NAME

_SLOT = re.compile(r"(?<!\?P)<([a-z]+)>")
#: The `DSA` of `DSA-Kampf`
_COMPOUND = re.compile(r"(\w+)-[^\W\d_]+")

#: For `Sentence.after`: each group, and each of a game.
ANY_GROUP, ANY_GAME = "*", "*game"

# Parts of patterns. A named group among them can be used in the line: `{amount}`.
DICE = r"[0-9]*[dw](?:[0-9]+|%)"
AMOUNT = rf"(?P<amount>[0-9]+|{DICE}(?: ?[+-] ?[0-9]+)?)"
DAMAGE = r"(?:schaden|schadenspunkten?|(?:points? of )?damage|dmg)"
GETS = r"(?:nimmt?|nehmen?|bekomm(?:t|en?)|erleide[tn]?|krieg(?:t|en?)|takes?|gets?|suffers?)"
IS_HIT = rf"<who> (?:{GETS} )?{AMOUNT} {DAMAGE}"
WORD = r"(?P<word>[^\W\d_]+)"
REST = r"(?P<rest>(?: .*)?)"
MODIFIER = r"(?P<rest>(?: [+-] ?[0-9]+)?(?: (?:dc|sg)[: ][0-9]+)?)"
#: What may follow the name of a skill.
ROLL = r"(?: (?:check|probe|test|roll|wurf|würfeln))?"

#: What some words stand for in a slot, if they fit it.
Filler = Callable[[str, "Sentence", str], str | None]


@dataclass(frozen=True)
class Sentence:
    """A way to say a command. `pattern` may hold the `<slots>` of `slots.py`."""

    #: The groups whose verb it replaces, or the commands whose text it is, separated by commas.
    after: str
    pattern: str
    #: What it may mean, which may be another sentence. In braces: the slots, the named groups,
    #: `text` for all that was matched, `head` for what came before it, the `playing` game,
    #: as `other` that game where the command is of another, the party's as `for_all`, and a
    #: player's `own` fighter. Where one of these four is lacking, the sentence does not fit.
    lines: Sequence[str]
    #: The one line is run without asking.
    is_sure: bool = False
    #: The command whose words fit `<known>` and `<near>`.
    knower: str = ""
    #: Whose plugin lists it. After a shared command it counts only while that game is played.
    game: str = ""

    @cached_property
    def _outline(self) -> re.Pattern[str]:
        return re.compile(_SLOT.sub(".+", self.pattern), re.IGNORECASE)

    def could_be(self, text: str) -> bool:
        """Whoever is at the table."""
        return bool(self._outline.fullmatch(text))

    def parts_of(self, text: str, fill: Filler) -> dict[str, str] | None:
        """Its slots and named groups, if `text` is this sentence."""
        slots = {
            slot: {run.lower(): meant for run in _runs(text) if (meant := fill(slot, self, run))}
            for slot in _SLOT.findall(self.pattern)
        }

        def one_of(slot: re.Match[str]) -> str:
            longest_first = sorted(slots[slot[1]], key=len, reverse=True)
            choices = "|".join(map(re.escape, longest_first)) or "(?!)"
            # Atomic, so that the 1 of "Orc 1" never becomes an amount for "Orc".
            return rf"(?P<{slot[1]}>(?>(?:{choices})(?![^\s-])))"

        if not (match := re.fullmatch(_SLOT.sub(one_of, self.pattern), text, re.IGNORECASE)):
            return None
        return {
            name: slots.get(name, {}).get(part.lower(), part)
            for name, part in match.groupdict("").items()
        }


def sure(after: str, pattern: str, line: str, knower: str = "") -> Sentence:
    return Sentence(after, pattern, [line], is_sure=True, knower=knower)


def likely(after: str, pattern: str, *lines: str, knower: str = "") -> Sentence:
    return Sentence(after, pattern, lines, knower=knower)


def _runs(text: str) -> Iterator[str]:
    """Each row of words that could be one name. A sign or an option ends it."""
    words = text.split()
    for start in range(len(words)):
        if compound := _COMPOUND.fullmatch(words[start]):
            yield compound[1]
        for end in range(start, min(len(words), start + LONGEST_UNQUOTED_NAME)):
            if not words[end].lstrip('"')[:1].isalnum() or re.search(r"\+|:.|-[0-9]", words[end]):
                break
            yield " ".join(words[start : end + 1])
