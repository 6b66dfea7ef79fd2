"""What the names of a sheet are worth for one fighter, with its conditions and effects."""

from collections.abc import Mapping

from msgspec import Struct

from bot.arguments import fold
from bot.combat.fight import HEROES, NOT_FIGHTING, Effect
from bot.formulas import DiceValue, Result, as_number, as_whole, fold_name
from bot.framework import work_limit
from bot.gamefiles.definition import (
    ZERO,
    Calculation,
    Condition,
    FormulaFault,
    ListDefinition,
    SheetDefinition,
)
from bot.gamefiles.kinds import fitting
from bot.gamefiles.state import FileFighter, FileStats, bounded
from bot.gamefiles.wording import say
from bot.wording import Refusal, Value

#: How many names may wait for each other's results.
DEEPEST = 12
_WORK_OF_A_NAME = 4
_BLANK = FileStats()


class Values(Struct):
    sheet: SheetDefinition
    fighter: FileFighter
    #: What was typed with a roll. It beats the sheet.
    typed: Mapping[str, Result] = {}
    #: By list, the entry that the roll names.
    chosen: Mapping[str, str] = {}
    _known: dict[str, Result] = {}
    _waiting: list[str] = []

    def __call__(self, name: str) -> Result:
        if (known := self._known.get(name)) is not None:
            return known
        if self._is_blank() and name in self.sheet.blank:
            return self.sheet.blank[name]
        if name in self._waiting or len(self._waiting) > DEEPEST:
            key = "circle" if name in self._waiting else "too_deep"
            raise FormulaFault(say(key, names=" → ".join([*self._waiting, name])))
        work_limit.charge(_WORK_OF_A_NAME * (1 + len(self.fighter.effects)))
        self._waiting.append(name)
        try:
            result = self.base(name)
            may_change = self.fighter.effects or name in self.sheet.changed_by
            if may_change and (change := sum([amount for _, amount in self.changes(name)])):
                result = _plus(result, change)
        finally:
            self._waiting.pop()
        self._known[name] = result
        return result

    def _is_blank(self) -> bool:
        """Whether it is a stand-in of which nothing has been typed or changed."""
        fighter = self.fighter
        if fighter.name or fighter.effects or fighter.base_initiative or self.typed or self.chosen:
            return False
        return fighter.stats == _BLANK

    def forget(self) -> None:
        """After the fighter has changed."""
        self._known.clear()

    def safely(self, name: str) -> Result:
        """With 0 for a formula that fails, since a tracker has to be drawn all the same."""
        try:
            return self(name)
        except Refusal:
            return 0

    def whole(self, calculation: Calculation) -> int:
        """As `safely`, for a formula on this sheet."""
        try:
            return bounded(as_whole(calculation.result(self)))
        except Refusal:
            return 0

    def changes(self, name: str) -> list[tuple[Value, int]]:
        """What conditions and effects add to a name."""
        found: list[tuple[Value, int]] = []
        if self.fighter.effects:
            found += self.fighter.modifiers(f"sheet.{name}")
        for condition in self.sheet.changed_by.get(name, ()):
            if level := as_whole(self(condition.name.key)):
                found.append(
                    (condition.name, level * as_whole(condition.changes[name].result(self)))
                )
        return found

    def sources(self, name: str) -> list[str]:
        """`name` and all the sheet's values that it is derived from."""
        found = [name]
        for each in found:
            if (variable := self.sheet.values.get(each)) and variable.default:
                is_typed = each in self.typed or each in self.fighter.stats.values
                found += () if is_typed else sorted(variable.default.names - set(found))
        return found

    def base(self, name: str) -> Result:
        """A name's value before `changes`."""
        sheet, stats = self.sheet, self.fighter.stats
        if name in self.typed:
            return self.typed[name]
        if variable := sheet.values.get(name):
            own = fitting(variable.kind, stats.values[name]) if name in stats.values else None
            return (variable.default or ZERO).result(self) if own is None else own
        head, _, rest = name.partition(".")
        if head in sheet.tracks:
            return self._of_track(head, rest)
        if rest and (counter := sheet.counters.get(head)):
            return bounded(as_whole((counter.most or ZERO).result(self)))
        if condition := sheet.conditions.get(name):
            return self._level(condition)
        if listed := sheet.lists.get(head):
            return self._of_list(listed, rest)
        if name == "initiative":
            return self.fighter.base_initiative
        if name == "hero":
            is_fighting = self.fighter.id > NOT_FIGHTING or self.fighter.side != HEROES
            return self.fighter.side == HEROES if is_fighting else not stats.is_opponent
        return stats.counters.get(name, 0) if name in sheet.counters else 0

    def _of_track(self, key: str, part: str) -> int:
        stats = self.fighter.stats
        if not part:
            lost = stats.lost.get(key, 0)
            track = self.sheet.tracks[key]
            if track.counts_up:
                return lost
            left = as_whole(self(f"{key}.max")) - lost  # The maximum may have shrunk since.
            return max(left, as_whole(track.lowest.result(self))) if track.lowest else left
        typed = stats.values.get(f"{key}.max")
        if isinstance(typed, int):
            return typed
        return bounded(as_whole(self.sheet.tracks[key].most.result(self)))

    def _level(self, condition: Condition) -> int:
        level = self.fighter.stats.conditions.get(condition.name.key, 0)
        for effect in self.fighter.effects:
            level += level_from(effect, condition)
        if condition.when:
            level += max(0, as_whole(condition.when.result(self)))
        return max(0, min(level, condition.levels))

    # Lists

    def entries(self, listed: ListDefinition) -> list[str]:
        """Those that it has, the ready one first."""
        stats, key = self.fighter.stats, listed.name.key
        own = [*stats.lists.get(key, {}), *(listed.known if listed.is_common else ())]
        return sorted(dict.fromkeys(own), key=lambda entry: entry != stats.ready.get(key))

    def entry(self, listed: ListDefinition) -> str | None:
        """The one that formulas mean: the roll's, else the ready one. Skills have none ready."""
        if (key := listed.name.key) in self.chosen or not listed.has_ready:
            return self.chosen.get(key)
        return next(iter(self.entries(listed)), None)

    def _of_list(self, listed: ListDefinition, path: str) -> Result:
        """`path` is a field, a known entry, or `entry.field`."""
        first, _, second = path.partition(".")
        if first in listed.fields:
            return self.field(listed, self.entry(listed), first)
        return self.field(listed, first, second or next(iter(listed.fields)))

    def field(self, listed: ListDefinition, entry: str | None, key: str) -> Result:
        variable, known = listed.fields[key], listed.known.get(entry or "")
        own = self.fighter.stats.lists.get(listed.name.key, {}).get(entry or "", {}).get(key)
        if own is not None and (result := fitting(variable.kind, own)) is not None:
            return result
        if isinstance(own, str) and own in self.sheet.values:
            return self(own)
        default = (known.fields.get(key) if known else None) or variable.default or ZERO
        if entry is None or entry == self.entry(listed) or not default.names:
            return default.result(self)
        return default.result(self.using(listed.name.key, entry))

    def value_named_by(self, name: str) -> str | None:
        """If `name` is a field for which the entry in hand names a value, that value's key."""
        head, _, key = name.partition(".")
        if (listed := self.sheet.lists.get(head)) is None or (entry := self.entry(listed)) is None:
            return None
        named = self.fighter.stats.lists.get(head, {}).get(entry, {}).get(key)
        if named is None and entry in listed.known:
            formula = listed.known[entry].fields.get(key, ZERO).formula
            named = fold_name(formula.text) if formula else None
        value = self.sheet.values.get(str(named))
        is_told = value and not (value.name.is_helper or isinstance(self(value.name.key), str))
        return str(named) if is_told else None

    def using(self, list_key: str | None, entry: str | None) -> "Values":
        """The same fighter with another entry in hand."""
        if list_key is None or entry is None:
            return self
        chosen = {**self.chosen, list_key: entry}
        return Values(self.sheet, self.fighter, self.typed, chosen, _waiting=self._waiting)


def entry_label(listed: ListDefinition, entry: str) -> Value:
    return listed.known[entry].name if entry in listed.known else entry


def level_from(effect: Effect, condition: Condition) -> int:
    """An effect that bears a condition's name is that condition. "Furcht 2" is two levels."""
    if condition.name.matches(effect.name):
        return 1
    stem = fold(effect.name).rstrip("0123456789")
    return int(fold(effect.name)[len(stem) :][:3] or 0) if condition.name.matches(stem) else 0


def _plus(result: Result, amount: int) -> Result:
    if isinstance(result, DiceValue):
        return DiceValue.parse(f"{result}{amount:+}") or result
    if isinstance(result, bool):
        return result + amount > 0
    return result if isinstance(result, str) else as_number(result) + amount
