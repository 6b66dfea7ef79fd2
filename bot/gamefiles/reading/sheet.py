"""Reading the sections that make up a sheet: values, tracks, counters, conditions and lists."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import cast

from bot.combat.fight import nobody
from bot.formulas import Result, fold_name
from bot.gamefiles.definition import (
    Calculation,
    Condition,
    CounterDefinition,
    KnownEntry,
    ListDefinition,
    Name,
    SheetDefinition,
    TrackDefinition,
    Variable,
)
from bot.gamefiles.entries import Entry
from bot.gamefiles.kinds import OneOf
from bot.gamefiles.reading.formulas import FormulaReader, Known
from bot.gamefiles.reading.tables import flag_in, keyed, one_among, required, word_in
from bot.gamefiles.reading.words import text_of
from bot.gamefiles.state import FileStats
from bot.gamefiles.values import Values
from bot.gamefiles.wording import say
from bot.wording import Joined, Refusal, Value

MOST_VALUES = 150
MOST_TRACKS = 12
MOST_COUNTERS = 24
MOST_CONDITIONS = 60
MOST_LISTS = 10
MOST_FIELDS = 16
MOST_KNOWN_ENTRIES = 300
MOST_LEVELS = 99
#: In characters. The tracker works these formulas out for every fighter.
LONGEST_SHEET_FORMULAS = 8_000
#: What `/fight add`, `/fight set` and `/char set` take beside a sheet's values.
FIGHT_OPTIONS = (
    *("name", "char", "sheet", "bogen", "ini", "seite", "side", "anzahl", "count", "spiel", "game"),
    *("vor", "before", "nach", "after", "versteckt", "hidden", "sichtbar", "visible"),
)
_ENDS = ("fight", "never", "round", "turn_start", "turn_end", "next_turn_end")


@dataclass
class SheetReader:
    formulas: FormulaReader
    _labels: dict[str, Value] = field(default_factory=dict)
    #: A sheet's formulas may read what is declared below them, so they are checked at the end.
    _unchecked: list[tuple[Entry, Calculation]] = field(default_factory=list)
    _places: dict[str, Entry] = field(default_factory=dict)
    #: The names that only conditions declare, by changing them.
    _modifiers: dict[str, Entry] = field(default_factory=dict)

    def read(self, sections: Mapping[str, Entry]) -> tuple[SheetDefinition, Known]:
        plain = dict(map(self._value, keyed(sections.get("values"), MOST_VALUES)))
        derived = dict(map(self._value, keyed(sections.get("derived"), MOST_VALUES)))
        tracks = dict(map(self._track, keyed(sections.get("tracks"), MOST_TRACKS)))
        counters = dict(map(self._counter, keyed(sections.get("counters"), MOST_COUNTERS)))
        conditions = dict(map(self._condition, keyed(sections.get("conditions"), MOST_CONDITIONS)))
        self._limit_work()
        lists = dict(map(self._list, keyed(sections.get("lists"), MOST_LISTS)))
        changed_by = self._changed_by(conditions, {*tracks, *counters, *lists, *conditions})
        self._labels |= {"initiative": say("initiative"), "hero": say("hero")}
        names = dict.fromkeys(self._labels, 0)
        for entry, calculation in self._unchecked:
            self.formulas.check(entry, calculation, names)
        sheet = SheetDefinition(
            plain | derived,
            frozenset(derived),
            tracks,
            counters,
            conditions,
            lists,
            changed_by,
            self._labels,
            frozenset(self._public(conditions, changed_by)),
        )
        known = self._samples(sheet)
        sheet = self._with_kinds(sheet, known)
        return replace(sheet, blank=known), known

    def _declare(self, entry: Entry, options: tuple[str, ...] | None = FIGHT_OPTIONS) -> Name:
        name = self.formulas.declare(entry, options)
        if earlier := self._places.get(name.key):
            raise entry.mistake(say("file.declared", word=entry.key, line=earlier.line))
        self._places[name.key], self._labels[name.key] = entry, name
        return name

    def _declare_dotted(self, entry: Entry) -> Name:
        """A name that is read with a dot behind it, as `attack.` and `defence.` are too."""
        if fold_name(entry.key) in ("attack", "defence"):
            raise entry.mistake(say("file.given", word=entry.key))
        return self._declare(entry)

    def _formula(self, entry: Entry) -> Calculation:
        self._unchecked.append((entry, calculation := self.formulas.unchecked(entry)))
        return calculation

    def _optional(self, entry: Entry | None) -> Calculation | None:
        return self._formula(entry) if entry else None

    def _variable(self, entry: Entry, name: Name) -> Variable:
        variable = self.formulas.variable(entry, name)
        self._unchecked.append((entry, cast(Calculation, variable.default)))
        return variable

    def _limit_work(self) -> None:
        if self.formulas.length > LONGEST_SHEET_FORMULAS:
            cause = say("file.too_many_sheet_formulas", most=LONGEST_SHEET_FORMULAS)
            raise self._unchecked[-1][0].mistake(cause)

    # The sections

    def _value(self, entry: Entry) -> tuple[str, Variable]:
        name = self._declare(entry)
        return name.key, self._variable(entry, name)

    def _track(self, entry: Entry) -> tuple[str, TrackDefinition]:
        name = self._declare_dotted(entry)
        is_table = isinstance(entry.value, dict)
        fields = (
            entry.fields("max", "min", "resets", "counts", "exceeds")
            if is_table
            else {"max": entry}
        )
        self._labels[f"{name.key}.max"] = say("most_of", name=name)
        most = self._formula(required(entry, fields, "max"))
        lasts = word_in(fields, "resets", "never", "fight") == "never"
        counts_up = word_in(fields, "counts", "down", "up") == "up"
        if counts_up:
            entry.fields("max", "resets", "counts")
        lowest, may_exceed = self._optional(fields.get("min")), flag_in(fields, "exceeds")
        return name.key, TrackDefinition(name, most, lowest, lasts, counts_up, may_exceed)

    def _counter(self, entry: Entry) -> tuple[str, CounterDefinition]:
        name, fields = self._declare(entry), entry.fields("max", "resets")
        if "max" in fields:
            self._labels[f"{name.key}.max"] = say("most_of", name=name)
        resets = word_in(fields, "resets", "never", "fight", "round", "turn")
        return name.key, CounterDefinition(name, self._optional(fields.get("max")), resets)

    def _condition(self, entry: Entry) -> tuple[str, Condition]:
        name = self._declare(entry, None)
        fields = entry.fields("text", "levels", "when", "changes", "makes", "ends")
        changes = {}
        for change in keyed(fields.get("changes"), MOST_FIELDS):
            key = fold_name(change.key)
            self._modifiers.setdefault(key, change)
            changes[key] = self._formula(change)
        return name.key, Condition(
            name,
            fields["levels"].whole(1, MOST_LEVELS) if "levels" in fields else 1,
            self._optional(fields.get("when")),
            changes,
            word_in(fields, "makes", "able", "idle", "down", "out"),
            word_in(fields, "ends", *_ENDS),
            text_of(fields["text"]) if "text" in fields else "",
        )

    def _list(self, entry: Entry) -> tuple[str, ListDefinition]:
        name, parts = (
            self._declare_dotted(entry),
            entry.fields("fields", "everyone", "ready", "entries"),
        )
        del self._labels[name.key]
        fields = {}
        for each in keyed(required(entry, parts, "fields"), MOST_FIELDS):
            field_name = self.formulas.words.name(each)
            fields[field_name.key] = self._variable(each, field_name)
            self._labels[f"{name.key}.{field_name.key}"] = field_name
        if not fields:
            raise entry.mistake(say("file.missing", key="fields"))
        entries = keyed(parts.get("entries"), MOST_KNOWN_ENTRIES)
        known = dict(self._known_entry(each, name, fields) for each in entries)
        is_common = flag_in(parts, "everyone")
        has_ready = flag_in(parts, "ready", default=not is_common)
        return name.key, ListDefinition(name, fields, known, is_common, has_ready)

    def _known_entry(
        self, entry: Entry, of: Name, fields: Mapping[str, Variable]
    ) -> tuple[str, KnownEntry]:
        name = self.formulas.words.name(entry)
        if name.key in fields:
            raise entry.mistake(say("file.entry_like_field", word=entry.key))
        is_table = isinstance(entry.value, dict)
        given = entry.fields(*fields) if is_table else {next(iter(fields)): entry}
        own = {key: self._field_of_entry(each, fields[key]) for key, each in given.items()}
        path = f"{of.key}.{name.key}"
        self._labels[path] = name
        self._labels |= {f"{path}.{key}": Joined((name, each.name)) for key, each in fields.items()}
        return name.key, KnownEntry(name, own)

    def _field_of_entry(self, entry: Entry, variable: Variable) -> Calculation:
        if isinstance(variable.kind, OneOf):
            return Calculation(fixed=one_among(entry, variable.kind.by_key, say("what.choice")))
        return self._formula(entry)

    # What follows from them

    def _changed_by(
        self, conditions: Mapping[str, Condition], unchangeable: set[str]
    ) -> dict[str, list[Condition]]:
        for key, entry in list(self._modifiers.items()):
            if key in unchangeable:
                raise entry.mistake(say("file.unchangeable", word=entry.key))
            if key in self._labels:
                del self._modifiers[key]
            else:
                self._declare(entry, None)
        changed_by = defaultdict(list)
        for condition in conditions.values():
            for key in condition.changes:
                changed_by[key].append(condition)
        return dict(changed_by)

    def _public(
        self, conditions: Mapping[str, Condition], changed_by: Mapping[str, list[Condition]]
    ) -> Iterator[str]:
        yield from ("hero", "initiative")
        seen = {key for key, condition in conditions.items() if condition.is_plain_to_see}
        yield from seen
        for key in self._modifiers:
            causes = changed_by[key]
            if all(each.name.key in seen and each.changes[key].names <= seen for each in causes):
                yield key

    def _samples(self, sheet: SheetDefinition) -> dict[str, Result]:
        """Work every name out on a blank sheet, which also finds most faults in their formulas."""
        blank, samples = Values(sheet, nobody(FileStats())), {}
        for name in sheet.labels:
            try:
                samples[name] = blank(name)
            except Refusal as fault:
                cause = say("file.on_blank_sheet", cause=fault.reason)
                raise self._places[name.partition(".")[0]].mistake(cause) from None
        return samples

    def _with_kinds(self, sheet: SheetDefinition, known: Known) -> SheetDefinition:
        def typed(variables: Mapping[str, Variable], prefix: str = "") -> dict[str, Variable]:
            like = self.formulas.typed_like
            return {key: like(each, known[prefix + key], prefix) for key, each in variables.items()}

        values = typed(sheet.values)
        lists = {
            key: replace(each, fields=typed(each.fields, f"{key}."))
            for key, each in sheet.lists.items()
        }
        return replace(sheet, values=values, lists=lists)

    def refuse_unread_changes(self) -> None:
        """A condition that changes a name which nothing reads has most likely misspelt it."""
        for key, entry in self._modifiers.items():
            if key not in self.formulas.names_read:
                valid = [name for name in self._labels if name != key and "." not in name]
                raise entry.mistake(say("file.unread", word=entry.key), entry.key, valid)
