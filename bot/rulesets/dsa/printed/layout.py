"""Which of a block's words are its name, and which values belong to which attack."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from bot.arguments import fold
from bot.arguments.kinds import LONGEST_NAME
from bot.combat.block_text import Entry, Scanned, heading_in, is_heading, last_phrase, leftovers
from bot.combat.rules import ChannelRules
from bot.rulesets.dsa.printed.labels import DAMAGES, OF_AN_ATTACK
from bot.rulesets.dsa.sheet import gear

SECTIONS = re.compile(r"(?i)(?:kampf|spiel)?werte|eigenschaften|kampf|waffen|angriffe")
LONGEST_WEAPON_NAME = 3
_ADJECTIVE = re.compile(r"[A-ZÄÖÜ]\w+(?:es|ige|iger)|(?:Schwer|Leicht|Lang|Kurz|Groß|Klein)er?")
_FEW_WORDS = r"([A-ZÄÖÜ][^\W\d]+(?:[ /-]{1,3}[^\W\d]+){0,2})"
#: How the names of attacks end, beside those of the standard weapons.
_ENDINGS = """biss hieb schlag tritt stoß stich klaue klauen kralle krallen pranke pranken schwanz
    hörner hauer schnabel stachel zangen faust raufen ringen waffenlos schwert axt bogen armbrust
    hammer messer spieß stab klinge"""


@dataclass(eq=False)
class Attack:
    name: str = ""
    entries: dict[str, Entry] = field(default_factory=dict)

    def has(self, *labels: str) -> bool:
        return any(label in self.entries for label in labels)

    @property
    def is_whole(self) -> bool:
        """Less is the opponent's own INI and PA, or a value that a remark mentions."""
        return self.has("AT", "FK", *DAMAGES) and (len(self.entries) > 1 or bool(self.name))


class Layout:
    def __init__(self, rules: ChannelRules, block: Scanned) -> None:
        rows = (*gear.by_name(rules.rows(gear.WEAPONS)), *gear.by_name(rules.rows(gear.MISSILES)))
        self._standard = {fold(name) for name, _ in rows}
        self.name = ""
        self.attacks: list[Attack] = []
        #: All values that belong to no attack.
        self.others: list[Entry] = []
        self.unread: list[str] = []
        first, *later = _with_pairs_apart(block)
        self._head(first, is_alone=all(each.label in _ALONE for each in later))
        for entry in later:
            self._take(entry)
        self._skip(block.after)

    def _skip(self, text: str) -> None:
        self.unread += [row for row in leftovers(text) if not SECTIONS.fullmatch(row)]

    def _head(self, first: Entry, *, is_alone: bool) -> None:
        """On one line, the opponent's name runs into its first weapon's."""
        head, weapon = first.before, ""
        if first.label in OF_AN_ATTACK:
            earlier, phrase = last_phrase(head)
            has_own_line = earlier.endswith("\n") and heading_in(earlier, SECTIONS)[0]
            rest, weapon = self._weapon_ending(head)
            is_marked = phrase.endswith(":") and first.label != "INI" and rest.strip()
            if weapon and (has_own_line or is_marked or self._is_weapon(weapon)):
                head = rest
            elif not is_alone:
                weapon = ""
        name, rest = heading_in(head, SECTIONS)
        self.name = name or weapon
        self._skip(rest)
        self.attacks.append(Attack(weapon))
        self._take(replace(first, before=""))

    def _take(self, entry: Entry) -> None:
        if entry.label not in OF_AN_ATTACK:
            self._skip(entry.before)
            self.others.append(entry)
            return
        attack = self.attacks[-1]
        rest, name = _whole_name(entry.before) or self._weapon_ending(entry.before)
        is_repeat = attack.has(*(DAMAGES if entry.label in DAMAGES else [entry.label]))
        is_midway = attack.has("AT", "FK") and not attack.has(*DAMAGES) and not is_repeat
        if is_midway and not (":" in entry.before or "\n" in entry.before):
            rest, name = entry.before, ""
        is_other_kind = {"AT", "FK"} <= {entry.label, *attack.entries}
        if name or is_repeat or is_other_kind:
            self.attacks.append(attack := Attack(name))
        self._skip(rest)
        attack.entries[entry.label] = entry

    def _weapon_ending(self, text: str) -> tuple[str, str]:
        """The text before the name of a weapon that it ends with, and that name."""
        earlier, phrase = last_phrase(text.rstrip(" \n") if text.endswith(":\n") else text)
        name = phrase.lstrip(") ").strip(" ,;:-(")
        words = name.split()
        if earlier.endswith("\n") and is_heading(name) and len(words) <= LONGEST_WEAPON_NAME + 1:
            return (text, "") if SECTIONS.fullmatch(name) else (earlier, name)
        length = next(
            (
                count
                for count in range(LONGEST_WEAPON_NAME, 1, -1)
                if count <= len(words)
                and words[-count][0].isalpha()
                and fold(" ".join(words[-count:])) in self._standard
            ),
            1 + bool(len(words) > 1 and _ADJECTIVE.fullmatch(words[-2])),
        )
        name = " ".join(words[-length:])
        if not re.fullmatch(r"[A-ZÄÖÜ][^\d()]{2,59}", name) or SECTIONS.fullmatch(name):
            return text, ""
        return earlier + " ".join(words[:-length]), name

    def _is_weapon(self, name: str) -> bool:
        return fold(name).endswith((*self._standard, *map(fold, _ENDINGS.split())))


def _whole_name(gap: str) -> tuple[str, str] | None:
    """If all that stands between two values is a name, before a colon or on a line of its own."""
    match = re.fullmatch(rf"[\s,;]*{_FEW_WORDS}:\s*|\s*\n{_FEW_WORDS}\n", gap)
    name = match and (match[1] or match[2])
    return ("", name[:LONGEST_NAME]) if name and not SECTIONS.fullmatch(name) else None


#: A block of only these is one attack, which lends the opponent its name.
_ALONE = (*OF_AN_ATTACK, "Ausweichen")


def _with_pairs_apart(block: Scanned) -> Iterator[Entry]:
    for entry in block.entries:
        if entry.label == "AT/PA":
            attack, parry = (each.strip() for each in entry.value.split("/"))
            yield replace(entry, label="AT", value=attack)
            yield replace(entry, label="PA", value=parry, before="")
        else:
            yield entry
