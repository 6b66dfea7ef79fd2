"""Which of a block's words are its name, and which values belong to which attack."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from bot.arguments import fold
from bot.arguments.kinds import LONGEST_NAME
from bot.combat.block_text import Entry, Scanned, heading_in, is_heading, last_phrase, leftovers
from bot.combat.rules import ChannelRules
from bot.rulesets.dsa.printed.labels import A_NAME, CAPTION, DAMAGES, OF_AN_ATTACK, WEAPON_ENDINGS
from bot.rulesets.dsa.sheet import gear

SECTIONS = re.compile(r"(?i)(?:kampf|spiel)?werte|eigenschaften|kampf|waffen|angriffe")
LONGEST_WEAPON_NAME = 3
_ADJECTIVE = re.compile(r"[A-ZÄÖÜ]\w+(?:es|ige|iger)|(?:Schwer|Leicht|Lang|Kurz|Groß|Klein)er?")
_FEW_WORDS = r"([A-ZÄÖÜ][^\W\d]+(?:[ /-]{1,3}[^\W\d]+){0,2})"
#: `(Säbel)` or `mit dem Säbel`, where no value follows.
_LOOSE_NAME = re.compile(rf"\(?(?:mit (?:de[mr] |eine[mr] )?)?({A_NAME})\)?")
#: Behind a weapon's name: `+1`, `(rostig)`.
_SUFFIX = re.compile(r"(?: \+[1-9]| \([^()\d]{1,30}\)){1,2}$")
#: A block of only these is one attack, which lends the opponent its name.
_ALONE = (*OF_AN_ATTACK, "Ausweichen")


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
        self._melee = {fold(name) for name, _ in gear.by_name(rules.rows(gear.WEAPONS))}
        self._ranged = {fold(name) for name, _ in gear.by_name(rules.rows(gear.MISSILES))}
        self._standard = self._melee | self._ranged
        self.name = ""
        self.attacks: list[Attack] = []
        #: All values that belong to no attack.
        self.others: list[Entry] = []
        self.unread: list[str] = []
        #: Names of weapons that no values follow, each with the attack that it stands behind.
        self._loose: list[tuple[str, Attack | None]] = []
        first, *later = _with_captions_as_names(_with_pairs_apart(block))
        self._head(first, is_alone=all(each.label in _ALONE for each in later))
        for entry in later:
            self._take(entry)
        self._skip(block.after)
        self._join_halves()
        self._give_loose_names()

    def _skip(self, text: str) -> None:
        for row in leftovers(text):
            if (name := _LOOSE_NAME.fullmatch(row)) and self._is_weapon(name[1]):
                self._loose.append((name[1], self.attacks[-1] if self.attacks else None))
            elif not SECTIONS.fullmatch(row):
                self.unread.append(row)

    def _join_halves(self) -> None:
        """`AT 12 PA 10`, and then `Säbel TP 1W6+3`, are one attack."""
        for first, second in list(pairwise(self.attacks)):
            lacks_weapon = first.has("AT") and not (first.name or first.has(*DAMAGES))
            is_rest = second.has(*DAMAGES) and not second.has("FK", *first.entries)
            if lacks_weapon and is_rest:
                second.entries |= first.entries
                self.attacks.remove(first)

    def _give_loose_names(self) -> None:
        """To the attacks that have none, in their order."""
        whole = [each for each in self.attacks if each.is_whole]
        names = [each.name for each in whole]
        last = next((name for name, after in self._loose if whole and after is whole[-1]), None)
        if last and not names[0] and all(names[1:]):  # Each name has followed its values.
            for attack, name in zip(whole, [*names[1:], last], strict=True):
                attack.name = name
        taken = {each.name for each in whole}
        for name in dict.fromkeys(name for name, _ in self._loose if name not in taken):
            is_ranged = fold(name) in self._ranged - self._melee
            fitting = (each for each in whole if not each.name and each.has("FK") == is_ranged)
            if nameless := next(fitting, None):
                nameless.name = name
            else:
                self.unread.append(name)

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
            if entry.label == CAPTION:
                self._loose.append((entry.value, self.attacks[-1]))
            else:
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
        if text.endswith("\n") and not text.endswith(":\n"):
            above, newline, line = text.rstrip().rpartition("\n")
            is_name = newline and is_heading(line) and self._is_weapon(line)
            return (above + newline, line) if is_name else (text, "")
        earlier, phrase = last_phrase(text.rstrip(" \n"))
        name = re.sub(r"^(?:[1-9][.)])?[) ]*", "", phrase).strip(" ,;:-(")
        words = name.split()
        if earlier.endswith("\n") and is_heading(name) and len(words) <= LONGEST_WEAPON_NAME + 1:
            return (text, "") if SECTIONS.fullmatch(name) else (earlier, name)
        plain = _SUFFIX.sub("", name)
        if plain != name and not _SUFFIX.search(plain) and self._is_weapon(plain):
            rest, weapon = self._weapon_ending(earlier + plain)
            return (rest, weapon + name.removeprefix(plain)) if weapon else (text, "")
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
        endings = (*self._standard, *map(fold, WEAPON_ENDINGS))
        return any(fold(each).endswith(endings) for each in (name, _SUFFIX.sub("", name)))


def _whole_name(gap: str) -> tuple[str, str] | None:
    """If all that stands between two values is a name, before a colon or on a line of its own."""
    match = re.fullmatch(rf"[\s,;]*{_FEW_WORDS}:\s*|\s*\n{_FEW_WORDS}\n", gap)
    name = match and (match[1] or match[2])
    return ("", name[:LONGEST_NAME]) if name and not SECTIONS.fullmatch(name) else None


def _with_captions_as_names(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Right before an attack's values, `Waffe: Säbel` is the same as a line `Säbel:`."""
    name = ""
    for entry, following in pairwise([*entries, None]):
        assert entry
        entry, name = replace(entry, before=name or entry.before), ""
        leads_on = following and following.label in OF_AN_ATTACK and not leftovers(following.before)
        if entry.label == CAPTION and leads_on:
            name = f"{entry.before}\n{entry.value}: "
        else:
            yield entry


def _with_pairs_apart(block: Scanned) -> Iterator[Entry]:
    for entry in block.entries:
        if entry.label == "AT/PA":
            attack, parry = (each.strip() for each in entry.value.split("/"))
            yield replace(entry, label="AT", value=attack)
            yield replace(entry, label="PA", value=parry, before="")
        else:
            yield entry
