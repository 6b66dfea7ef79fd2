"""The values that can be typed for a sheet or a fighter of a game file."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from msgspec import structs

from bot.arguments import NAME, SWITCH, WORD, Kind, Number, Several, Word, fold, not_found
from bot.combat.fields import Family, Field, Fields, Level, Maximum
from bot.combat.fight import nobody
from bot.combat.report import Fact
from bot.formulas import as_whole
from bot.gamefiles.changing import keep_count
from bot.gamefiles.definition import ListDefinition, Name, SheetDefinition, Variable
from bot.gamefiles.kinds import WHOLE, OneOf, SomeOf
from bot.gamefiles.state import MOST_ENTRIES, FileStats, Plain, stored
from bot.gamefiles.status import track_of
from bot.gamefiles.values import Values
from bot.gamefiles.wording import say
from bot.wording import Refusal, Value

#: Gives a typed value back to its formula, and takes an entry off a list.
AUTOMATIC = ("auto",)
REMOVE = ("weg", "remove", "-")


class _OrAutomatic(Kind[Any]):
    def __init__(self, kind: Kind[Any]) -> None:
        self._kind, self.choices = kind, kind.choices

    def read(self, word: Word) -> Any:
        return None if fold(word.text) in AUTOMATIC else self._kind.read(word)

    def expected(self) -> Value:
        return self._kind.expected()


class _EntryValues(Kind[Word]):
    """`14/1W6+3`. Which field each part is for depends on the key, so the list reads them."""

    def read(self, word: Word) -> Word:
        return word

    def expected(self) -> Value:
        return say("kind.entry")


def fields_of(sheet: SheetDefinition) -> Fields[FileStats]:
    """Where two things share a spelling, the first keeps it."""
    taken: set[str] = set()
    fields = []
    for field in _fields(sheet):
        mark = "." if isinstance(field, Family) else ""
        if names := [name for name in field.names.split() if fold(name) + mark not in taken]:
            taken.update(fold(name) + mark for name in names)
            fields.append(replace(field, names=" ".join(names)))
    return fields


def _fields(sheet: SheetDefinition) -> Iterator[Field[FileStats, Any] | Family[FileStats, Any]]:
    for key in sheet.tracks:
        yield from _track_fields(sheet, key)
    for key, variable in sheet.values.items():
        if variable.name.is_helper:
            continue
        kind = variable.kind
        has_formula = variable.default and variable.default.formula and kind is not SWITCH
        yield Field(
            _names(variable.name),
            _OrAutomatic(kind) if has_formula else kind,
            _reader(sheet, key),
            partial(_set_value, key),
            bare=isinstance(kind, OneOf) and not isinstance(kind, SomeOf),
            long_names=_long_names([variable.name]),
        )
    for key, counter in sheet.counters.items():
        store = partial(_set_count, "counters", key)
        yield Field(_names(counter.name), Number(0, WHOLE.high), _reader(sheet, key), store)
    for key, condition in sheet.conditions.items():
        level: Kind[Any] = Number(0, condition.levels) if condition.levels > 1 else SWITCH
        store = partial(_set_count, "conditions", key)
        yield Field(_names(condition.name), level, _reader(sheet, key), store)
    for listed in sheet.lists.values():
        names = _names(listed.name)
        if not listed.is_common:
            yield Field(names, Several(WORD), partial(_ready, listed), partial(_take_up, listed))
        entries, store_entry = partial(_entries, sheet, listed), partial(_set_entry, sheet, listed)
        long_names = _long_names(each.name for each in listed.known.values() if listed.is_common)
        named = partial(_known_entry, listed)
        yield Family(
            names, _EntryValues(), entries, store_entry, named, long_names, listed.is_common
        )


def _known_entry(listed: ListDefinition, word: str) -> str | None:
    return listed.key_by_word.get(fold(word))


def _long_names(names: Iterable[Name]) -> list[str]:
    return [each for name in names for each in name.spellings if " " in each]


def _names(name: Name, prefix: str = "") -> str:
    return " ".join(prefix + each for each in name.typed)


def _reader(sheet: SheetDefinition, key: str) -> Callable[[FileStats], Fact]:
    return lambda stats: stored(Values(sheet, nobody(stats)).safely(key))


def _set_value(key: str, stats: FileStats, value: Plain | None) -> None:
    if value is None:
        stats.values.pop(key, None)
    else:
        stats.values[key] = value


def _set_count(attribute: str, key: str, stats: FileStats, count: int) -> None:
    keep_count(getattr(stats, attribute), key, int(count))


def _track_fields(sheet: SheetDefinition, key: str) -> list[Field[FileStats, Any]]:
    """On a new sheet, `hp:12` is the maximum too. Later it only lifts a lower one."""
    track = sheet.tracks[key]
    set_most = partial(_set_value, f"{key}.max")

    def present(stats: FileStats) -> tuple[int, int]:
        points = track_of(Values(sheet, nobody(stats)), key)
        return points.now, points.full

    def set_full(stats: FileStats, full: int | None) -> None:
        now, was = present(stats)
        if full != was or key not in stats.lost:
            set_most(stats, full)
        stats.lost[key] = 0 if now == was else max(0, present(stats)[1] - now)

    def set_now(stats: FileStats, values: tuple[int, ...]) -> None:
        is_new = key not in stats.lost and values[0] > 0
        is_lifted = values[0] > present(stats)[1] and not track.may_exceed
        if len(values) > 1 or is_new or is_lifted:
            set_full(stats, max(0, values[-1]))
        lowest = Values(sheet, nobody(stats)).whole(track.lowest) if track.lowest else values[0]
        lost = present(stats)[1] - max(values[0], lowest)
        stats.lost[key] = lost if track.may_exceed else max(0, lost)

    def set_taken(stats: FileStats, values: tuple[int, ...]) -> None:
        if len(values) > 1:
            set_most(stats, max(0, values[1]))
        stats.lost[key] = max(0, values[0])

    full = _OrAutomatic(Number(0, WHOLE.high))
    set_value = set_taken if track.counts_up else set_now
    set_maximum = set_most if track.counts_up else set_full
    return [
        Field(_names(track.name), Level(WHOLE, "/", most=2), _reader(sheet, key), set_value),
        Maximum(_names(track.name, "max"), full, lambda stats: present(stats)[1], set_maximum),
    ]


# Lists


def _entry_named(listed: ListDefinition, stats: FileStats, text: str) -> str | None:
    own = (name for name in stats.lists.get(listed.name.key, {}) if fold(name) == fold(text))
    return next(own, None) or _known_entry(listed, text)


def _ready(listed: ListDefinition, stats: FileStats) -> Fact:
    return stats.ready.get(listed.name.key)


def _take_up(listed: ListDefinition, stats: FileStats, words: tuple[Word, ...]) -> None:
    """`weapon:sword,bow` adds known entries, and makes the first the ready one."""
    for word in words:
        if (entry := _entry_named(listed, stats, word.text)) is None:
            names = [name for each in listed.known.values() for name in each.name.spellings]
            reason = not_found(word, [*stats.lists.get(listed.name.key, {}), *names], listed.name)
            hint = say("own_entry", reason=reason.reason, example=_example(listed, word.text))
            raise Refusal(hint, word, reason.readings)
        _own_entry(listed, stats, entry)
        if word is words[0]:
            stats.ready[listed.name.key] = entry


def _example(listed: ListDefinition, entry: str) -> Value:
    first = next(iter(listed.fields.values())).name
    return say("entry_example", list=listed.name, entry=entry, field=first)


def _own_entry(listed: ListDefinition, stats: FileStats, entry: str) -> dict[str, Plain]:
    entries = stats.lists.setdefault(listed.name.key, {})
    if entry not in entries and len(entries) >= MOST_ENTRIES:
        raise Refusal(say("too_many_entries", most=MOST_ENTRIES))
    return entries.setdefault(entry, {})


def _entries(
    sheet: SheetDefinition, listed: ListDefinition, stats: FileStats
) -> Mapping[str, Fact]:
    """Each entry's first field."""
    values, first = Values(sheet, nobody(stats)), next(iter(listed.fields))
    found = {}
    for entry in values.entries(listed):
        try:
            result = values.field(listed, entry, first)
        except Refusal:
            result = 0
        found[entry] = as_whole(result) if isinstance(result, bool) else stored(result)
    return found


def _set_entry(
    sheet: SheetDefinition, listed: ListDefinition, stats: FileStats, path: Word, value: Word
) -> None:
    """`weapon.Sabre:14/1d6+3` sets the fields in their order, and `weapon.Sabre.damage:…` one."""
    name, _, last = path.text.rpartition(".")
    fields = [each for each in listed.fields.values() if name and each.name.matches(last)]
    if name and not fields:
        valid = [typed for each in listed.fields.values() for typed in each.name.typed]
        raise not_found(structs.replace(path, text=last), valid, say("what.field"))
    name, fields = name or last, fields or list(listed.fields.values())
    entry = _entry_named(listed, stats, name) or NAME.read(structs.replace(path, text=name))
    if value.text.lower() in REMOVE:
        stats.lists.get(listed.name.key, {}).pop(entry, None)
        return
    parts = value.text.split("/")
    if len(parts) > len(fields):
        raise Refusal(say("too_many_fields", most=len(fields)), value)
    own = _own_entry(listed, stats, entry)
    for variable, part in zip(fields, parts, strict=False):
        if part:
            own[variable.name.key] = _field_value(
                sheet, variable, structs.replace(value, text=part)
            )


def _field_value(sheet: SheetDefinition, variable: Variable, word: Word) -> Plain:
    """A value of the field's kind, or the name of one of the sheet's."""
    if (key := sheet.value_by_word.get(fold(word.text))) and not isinstance(variable.kind, OneOf):
        return key
    plain: Plain = variable.kind.read(word)
    return plain
