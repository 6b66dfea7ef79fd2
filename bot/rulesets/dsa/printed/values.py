"""From a printed block to a sheet. Printed values are final: nothing is added to them again."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from bot.arguments import NAME, Kind, Word
from bot.arguments.kinds import LONGEST_NAME
from bot.combat.assignments import assign
from bot.combat.block_text import Entry, items_of, without_remark
from bot.combat.rules import ChannelRules
from bot.combat.stat_blocks import Printed
from bot.rulesets.dsa.kinds import ATTRIBUTES, DAMAGE, REACH, SIGNED, VALUE
from bot.rulesets.dsa.printed.labels import DAMAGES, DIE, RANGES
from bot.rulesets.dsa.printed.layout import Attack, Layout
from bot.rulesets.dsa.rolls import divide
from bot.rulesets.dsa.sheet import gear
from bot.rulesets.dsa.sheet.abilities import BAD_ATTRIBUTE, Ability, has
from bot.rulesets.dsa.sheet.fields import ABILITY, SHEET_FIELDS
from bot.rulesets.dsa.state import MOST_ITEMS, Item, Missile, Stats, Weapon
from bot.rulesets.dsa.wording import say
from bot.wording import Refusal, Value, commas

T = TypeVar("T")

#: These labels are also the keys that the values are typed with.
_PLAIN = (*ATTRIBUTES, "LeP", "AuP", "AsP", "KaP", "RS", "BE", "MR", "GS", "WS", "Ausweichen")
#: These may have a second value for other circumstances, such as a GS in water.
_TWO_VALUED = ("GS", "MR", "RS")
_EXPECTED = ("INI-Basis", "AT", "TP", "LeP", "RS", "GS")
_BARE_HANDS = ("faust", "fausthieb", "faustschlag", "fäuste", "raufen", "waffenlos")
_SKILLS = {"Talente": "talent", "Zauber": "zauber"}
#: `Klettern 7`, `Klettern (TaW 7)` or `Blitz dich find - ZfW 9`.
_SKILL = re.compile(r"(\D+?)[ :(-]*?(?:(TaW|ZfW):? ?)?([+-]?[0-9]+(?: ?/ ?[0-9]+)*)\)?")


class Values:
    """Builds one grade of a block."""

    def __init__(self, rules: ChannelRules, layout: Layout, grade: int, grades: int) -> None:
        self._rules, self._grade, self._grades = rules, grade, grades
        self._stats = Stats()
        self._notes: list[Value] = []
        self._given: set[str] = set()
        #: The INI without its dice, as printed first.
        self._initiative: int | None = None
        self._unread = [row for row in layout.unread if not self._skill(row)]
        for entry in layout.others:
            self._other(entry)
        self._attacks([each for each in layout.attacks if each.entries])

    def printed(self, name: str, grade: str) -> Printed[Stats]:
        if lacking := [each for each in _EXPECTED if each not in self._given]:
            self._notes.append(say("block.lacks", labels=commas(lacking)))
        return Printed(name, self._stats, self._unread, self._notes, grade)

    def _of_grade(self, value: str) -> str | None:
        """Also of `8/10/12+W6` and `1W+3/4/5`. None if the values do not match the grades."""
        parts = value.replace(" ", "").split("/")
        if len(parts) != self._grades:
            return parts[0] if len(parts) == 1 else None
        part = parts[self._grade]
        if re.search(DIE, part):
            return part
        if dice := re.match(rf"{DIE}(?=[+-])", parts[0]):
            return dice[0] + (part if part[0] in "+-" else f"+{part}")
        dice = re.search(rf"\+{DIE}$", parts[-1])
        return part + dice[0] if dice else part

    def _value(self, entry: Entry | None, kind: Kind[T], text: str | None = None) -> T | None:
        if entry is None or entry.value == "-":
            return None
        with suppress(Refusal):
            if (value := self._of_grade(text or entry.value)) is not None:
                return kind.read(Word(value))
        self._unread.append(entry.printed)
        return None

    def _set(self, key: str, value: str) -> bool:
        """As if it were typed. False if it could not be."""
        try:
            assign(SHEET_FIELDS, self._stats, [Word(value, key)])
        except Refusal:
            return False
        return True

    def _other(self, entry: Entry) -> None:
        if entry.label in _SKILLS:
            self._skills(entry)
        elif entry.label in ("Sonderfertigkeiten", "Vorteile"):
            self._stats.abilities_listed |= entry.label == "Sonderfertigkeiten"
            self._abilities(entry)
        elif entry.label in _PLAIN and entry.label not in self._given:
            self._plain(entry)
        else:
            self._unread.append(entry.printed)

    def _plain(self, entry: Entry) -> None:
        value, both = self._of_grade(entry.value), entry.value.replace(" ", "").split("/")
        if value is None and len(both) == 2 and entry.label in _TWO_VALUED:
            value = both[0]
            self._unread.append(f"{entry.label} …/{both[1]}")
        elif value is None and len(both) == 2 and entry.label in ("LeP", "AuP", "AsP", "KaP"):
            is_level = int(both[0]) <= int(both[1]) and self._grades == 1
            value = "/".join(both) if is_level else None
        if value is not None and self._set(entry.label, value):
            self._given.add(entry.label)
        else:
            self._unread.append(entry.printed)

    def _skills(self, entry: Entry) -> None:
        items = items_of(entry.value)
        self._unread += [each for each in items if not self._skill(each, _SKILLS[entry.label])]

    def _skill(self, text: str, key: str | None = None) -> bool:
        """Outside a list, only its `TaW` or `ZfW` tells what it is."""
        if not ((skill := _SKILL.fullmatch(text)) and (value := self._of_grade(skill[3]))):
            return False
        key = key or {"TaW": "talent", "ZfW": "zauber"}.get(skill[2])
        # The bot rolls this one by itself, when a hit disturbs a spell.
        check = "/MU/KO/KK" if skill[1] == "Selbstbeherrschung" else ""
        return key is not None and self._set(f"{key}.{skill[1]}", value + check)

    def _abilities(self, entry: Entry) -> None:
        items = (
            part for item in items_of(entry.value) for part in re.split(r" / (?![^(]*\))", item)
        )
        for item in items:
            flaw, _, strength = item.rpartition(" ")
            if BAD_ATTRIBUTE.fullmatch(flaw) and self._set(f"schlecht.{flaw}", strength):
                continue
            name, remark = without_remark(item)
            # `Ausweichen I+II` is the higher level.
            name = re.sub(r"\b(?:I{1,2} ?(?:[+/&-]|und) ?)+(?=I)", "", name)
            is_for_some_grades = self._grades > 1 and remark and not remark[0].isdecimal()
            if name not in ABILITY or is_for_some_grades:
                self._unread += [] if name.lower() == "keine" else [item]
                continue
            self._set("hat", name)
            dodge = self._of_grade(remark) if name.startswith("Ausweichen") else None
            if remark and not (dodge and self._stats.dodge is None and self._set("aw", dodge)):
                self._unread.append(item)

    def _attacks(self, attacks: Sequence[Attack]) -> None:
        stats = self._stats
        whole = [each for each in attacks if each.is_whole][:MOST_ITEMS]
        whole = whole or [each for each in attacks if each.has("AT", "FK")][:1]
        own = self._own_values([each for each in attacks if each not in whole])
        self._read_initiative(own.get("INI"))
        parry = self._value(own.get("PA"), VALUE)
        for attack in whole:
            if attack.has("FK") or self._is_only_missile(attack):
                stats.missiles.append(self._missile(attack))
            else:
                stats.weapons.append(self._weapon(attack, parry))
        if parry is not None and not stats.weapons:
            stats.weapons.append(Weapon("", pa=parry, typed=["pa"]))
        stats.held.weapon = stats.weapons[0].name if stats.weapons else None
        stats.held.missile = stats.missiles[0].name if stats.missiles else None

    def _is_only_missile(self, attack: Attack) -> bool:
        """Older books print an AT for a bow."""
        rules, name = self._rules, attack.name
        if attack.has("DK") or gear.standard(rules.rows(gear.WEAPONS), name):
            return False
        return gear.standard(rules.rows(gear.MISSILES), name) is not None

    def _own_values(self, scraps: Sequence[Attack]) -> dict[str, Entry]:
        """The INI and PA that are printed apart from any attack."""
        own: dict[str, Entry] = {}
        for scrap in scraps:
            self._unread += [scrap.name] if scrap.name else []
            for label, entry in scrap.entries.items():
                if label not in ("INI", "PA") or own.setdefault(label, entry) is not entry:
                    self._unread.append(entry.printed)
        return own

    def _read_initiative(self, entry: Entry | None) -> int:
        """The first is the opponent's. Of a later one, gives how much higher it is."""
        if entry is None:
            return 0
        terms = (self._of_grade(entry.value) or "").upper().replace("D", "W").split("+")
        dice = [int(die[1] or 1) for each in terms if (die := re.fullmatch("([1-9]?)W6?", each))]
        numbers = [int(each) for each in terms if each.isdecimal() and int(each) <= VALUE.high]
        if len(numbers) != 1 or len(dice) > 1 or len(terms) > len(numbers) + len(dice):
            self._unread.append(entry.printed)
            return 0
        if self._initiative is not None:
            if abs(higher := numbers[0] - self._initiative) <= SIGNED.high:
                return higher
            self._unread.append(entry.printed)
            return 0
        stats, self._initiative = self._stats, numbers[0]
        # The BE is in the printed INI already, and comes off the INI-Basis in play.
        burden = divide(stats.be or 0, 2 if has(stats, Ability.ARMOUR_3) else 1)
        stats.ini_base = min(VALUE.high, numbers[0] + burden)
        stats.ini_dice = dice[0] if dice else None
        self._given.add("INI-Basis")
        return 0

    def _weapon(self, attack: Attack, parry: int | None) -> Weapon:
        entries, name = attack.entries, self._name_of(attack)
        row = gear.standard(self._rules.rows(gear.WEAPONS), name)
        own = gear.fists() if name.lower() in _BARE_HANDS else Weapon("")
        weapon = row.item(self._stats) if row else own
        self._fill(weapon, attack, name, self._stats.weapons)
        weapon.pa = self._value(entries["PA"], VALUE) if attack.has("PA") else parry
        weapon.parries &= weapon.pa is not None or not attack.has("PA")
        weapon.reach = self._value(entries.get("DK"), REACH, _letters(attack)) or weapon.reach
        weapon.wm, weapon.ini = (0, 0), self._read_initiative(entries.get("INI"))
        weapon.strength = None if "tp" in weapon.typed else weapon.strength
        if weapon.pa is not None:
            weapon.typed.append("pa")
        self._unread += [entries["Reichweiten"].printed] if attack.has("Reichweiten") else []
        return weapon

    def _missile(self, attack: Attack) -> Missile:
        entries, name = attack.entries, self._name_of(attack)
        row = gear.standard(self._rules.rows(gear.MISSILES), name)
        missile = row.item(self._stats) if row else Missile("")
        self._fill(missile, attack, name, self._stats.missiles)
        printed = [entries["Reichweiten"].value] if attack.has("Reichweiten") else _remarks(attack)
        if ranges := next((each for each in printed if re.fullmatch(RANGES, each)), None):
            missile.ranges = tuple(int(each.replace("-", "0")) for each in ranges.split("/"))
        if self._read_initiative(entries.get("INI")):
            self._unread.append(entries["INI"].printed)
        self._unread += [entries[label].printed for label in ("PA", "DK") if label in entries]
        return missile

    def _name_of(self, attack: Attack) -> str:
        """It may also follow the TP, in brackets."""
        names = (each for each in _remarks(attack) if re.fullmatch(r"[A-ZÄÖÜ]\D{2,}", each))
        name = attack.name or next(names, "")
        return NAME.read(Word(name[:LONGEST_NAME])) if name else ""

    def _fill(
        self, item: Weapon | Missile, attack: Attack, name: str, others: Sequence[Item]
    ) -> None:
        """With what melee and ranged weapons share."""
        entries = attack.entries
        item.name = gear.free_name(others, name)
        item.at = self._value(entries.get("FK") or entries.get("AT"), VALUE)
        if (fragility := self._value(entries.get("BF"), SIGNED)) is not None:
            item.bf = fragility
        if item.at is not None:
            item.typed.append("at")
            self._given.add("AT")
        if (damage := _damage(attack)) is None:
            return
        dice, remarks = re.split(r" ?\(| SP", damage.value)[0], _remarks(attack)
        if (points := self._value(damage, DAMAGE, dice)) is not None:
            item.tp, item.stuns = points, damage.label == "TP(A)" or "A" in remarks
            item.typed.append("tp")
            self._given.add("TP")
        if damage.label == "SP" or " SP" in damage.value.partition("(")[0]:
            self._notes.append(say("block.direct_damage", printed=damage.printed))
        is_missile = isinstance(item, Missile)
        self._unread += [
            f"({each})"
            for each in remarks
            if each not in ("A", name) and not (is_missile and re.fullmatch(RANGES, each))
        ]


def _damage(attack: Attack) -> Entry | None:
    entry = next((attack.entries[label] for label in DAMAGES if attack.has(label)), None)
    is_bracketed = entry and entry.value.startswith("(")
    return replace(entry, value=entry.value[1:-1]) if entry and is_bracketed else entry


def _remarks(attack: Attack) -> list[str]:
    """What stands in brackets behind the TP."""
    damage = _damage(attack)
    return re.findall(r"\( ?([^()]*?) ?\)", damage.value) if damage else []


def _letters(attack: Attack) -> str | None:
    """`H/N` are two classes, not two grades."""
    return re.sub("[/,]", "", attack.entries["DK"].value) if attack.has("DK") else None
