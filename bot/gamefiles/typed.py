"""Reading the words of `/do` for one action: its entry, inputs and sheet values."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.arguments import SWITCH, Kind, Number, Word, everyday, fold, not_found
from bot.arguments.chatter import is_form_of
from bot.arguments.kinds import DASHES
from bot.arguments.names import pointing_at
from bot.formulas import DiceValue, Result
from bot.gamefiles.action_words import (
    ROMAN,
    is_figures,
    is_large,
    kinds_of,
    runs,
    subject_begun,
    subject_named,
)
from bot.gamefiles.definition import (
    ActionDefinition,
    Name,
    SheetDefinition,
    Variable,
)
from bot.gamefiles.kinds import DICE_VALUE, WHOLE, OneOf
from bot.gamefiles.state import restored
from bot.gamefiles.values import Values
from bot.gamefiles.wording import say
from bot.wording import Reading, Refusal

_PASSED_OVER = everyday.FILLERS | everyday.ROLL_WORDS | {"dice", fold("Würfel"), "action", "aktion"}
_TARGET = ("ziel", "target")
_DEFENCE = ("abwehr", "defence", "defense")


class Typed(Struct):
    """What the words say about one action."""

    action: ActionDefinition
    entry: str | None = None
    rolled_on: str | None = None
    inputs: dict[str, Result] = {}
    #: By input, the sheet value whose name was typed for it.
    sources: dict[str, str] = {}
    #: The inputs that bare numbers have filled.
    unnamed: list[str] = []
    #: Sheet values, of the actor and of the target.
    own: dict[str, Result] = {}
    other: dict[str, Result] = {}
    #: The words `defence.…:` without that prefix.
    for_defence: list[Word] = []
    modifier: int = 0


def read_words(action: ActionDefinition, values: Values, words: Sequence[Word]) -> Typed:
    """The words of a `/fix` are read by themselves, and replace what they speak of."""
    first, *fixes = _by_text(words)
    typed = _Reader(Typed(action), values).read(first)
    for each in fixes:
        _correct(typed, _Reader(Typed(action), values).read(each), each[0])
    return typed


def _by_text(words: Sequence[Word]) -> list[list[Word]]:
    """The command's words, then those of each `/fix`. One that was made up has no text."""
    groups: list[list[Word]] = [[]]
    text = ""
    for word in words:
        if text and word.source and word.source != text:
            groups.append([])
        groups[-1].append(word)
        text = word.source or text
    return groups


def _correct(typed: Typed, fix: Typed, word: Word) -> None:
    if len(fix.unnamed) == 1 and len(typed.unnamed) > 1:
        names = (typed.action.inputs[key].name.typed[0] for key in typed.unnamed)
        meant = [f"{name}:{fix.inputs[fix.unnamed[0]]}" for name in names]
        raise Refusal(say("number_for_what", word=word.text), word, [Reading(e, e) for e in meant])
    if fix.entry or fix.rolled_on:
        typed.entry, typed.rolled_on = fix.entry, fix.rolled_on
    typed.sources = {k: v for k, v in typed.sources.items() if k not in fix.inputs} | fix.sources
    typed.inputs |= fix.inputs
    typed.own |= fix.own
    typed.other |= fix.other
    typed.for_defence += fix.for_defence
    typed.modifier += fix.modifier


class _Reader(Struct):
    typed: Typed
    values: Values
    _bare_values: list[Word] = []

    @property
    def _sheet(self) -> SheetDefinition:
        return self.values.sheet

    def read(self, words: Sequence[Word]) -> Typed:
        while words:
            if all(word.key is None and is_figures(word.text) for word in words):
                self._keep_bare(words)
                break
            words = [*self._value_and_one_die(words[0]), *words[1:]]
            length = self._keyed(words[0]) if words[0].key else self._bare(words)
            words = words[length:]
        self._fill_in_order()
        return self.typed

    def _value_and_one_die(self, word: Word) -> list[Word]:
        """Nobody takes 60 dice in `Listen 60 bonus die`."""
        is_many = word.key and word.typed.startswith(word.text) and is_large(word.text)
        for each in self.typed.action.inputs.values() if is_many else ():
            counts_dice = any(name.endswith(("würfel", " dice")) for name in each.name.spellings)
            if counts_dice and each.name.matches(word.key or ""):
                return [replace(word, key=None), replace(word, text="1")]
        return [word]

    def _bare(self, words: Sequence[Word]) -> int:
        """Take what the first words mean, and say how many those were."""
        for text, length in runs(words):
            if self._take_name(text):
                return length
        first, folded = words[0], fold(words[0].text)
        is_number = len(words) > 1 and words[1].is_bare and words[1].text[-1:].isdigit()
        if is_number and not is_figures(first.text) and self._variable(first.text):
            return 1 + self._keyed(replace(words[1], key=first.text, start=first.start))
        if length := self._counted(words):
            return length
        if (
            first.text.isdecimal()
            and len(words) == 2
            and fold(words[1].text) in everyday.DIFFICULTY
        ):
            words, folded = words[::-1], fold(words[1].text)  # `um 2 erschwert`
        if folded in everyday.DIFFICULTY:
            return self._difficulty(words, is_harder=everyday.DIFFICULTY[folded])
        if not first.text[:1].isalpha() or DiceValue.parse(first.text) or self._value_in(first):
            self._keep_bare([first])
        elif folded not in _PASSED_OVER and not self._take_name(first.text, or_start=True):
            raise not_found(first, self._valid_words(), say("what.option"))
        return 1

    def _keep_bare(self, words: Sequence[Word]) -> None:
        """Values without a name wait until it is known which inputs are left."""
        for word in words:
            parts = word.text.split("/")
            self._bare_values += [replace(word, text=e) for e in parts] if parts[1:] else [word]

    def _counted(self, words: Sequence[Word]) -> int:
        """`2 bonus dice` and `Feint II`. Named alone, what is otherwise 0 is 1."""
        at = int(words[0].text.isdecimal() and not is_large(words[0].text))
        for text, length in runs(words[at:]):
            names = (text, re.sub(r"(?i)\bdie$", "dice", text))
            inputs = self.typed.action.inputs.values()
            found = next((e for e in inputs if any(map(e.name.matches, names))), None)
            if not (found and isinstance(found.kind, Number)):
                continue
            after = words[at + length].text if words[at + length :] else ""
            level = ROMAN.get(after) or (after if after.isdecimal() else "")
            if at and level:
                return 0  # The first number is another's.
            is_zero = found.default and not (found.default.formula or found.default.fixed)
            if at or level or is_zero:
                count = replace(words[0], text=words[0].text if at else level or "1")
                self.typed.inputs[found.name.key] = self._value(found.kind, count)
                return at + length + bool(level)
        return 0

    def _difficulty(self, words: Sequence[Word], *, is_harder: bool) -> int:
        """`erschwert um 2`. In every game file, minus is harder."""
        at = 1 + (len(words) > 2 and fold(words[1].text) in ("um", "by"))
        if at >= len(words):
            raise Refusal(say("how_much", word=words[0].text), words[0])
        amount = abs(Number(-999, 999).read(words[at]))
        self.typed.modifier += -amount if is_harder else amount
        return at + 1

    def _take_name(self, text: str, *, or_start: bool = False) -> bool:
        typed = self.typed
        for name, key, value in kinds_of(typed.action):
            if name.matches(text) or (or_start and is_form_of(text, name.folded)):
                typed.inputs[key] = value
                return True
        subject = (subject_begun if or_start else subject_named)(typed.action, self.values, text)
        if subject and (typed.entry, typed.rolled_on) in (subject, (None, None)):
            typed.entry, typed.rolled_on = subject
            return True
        for key, condition in self._sheet.conditions.items():
            if condition.levels == 1 and condition.name.matches(text):
                typed.own[key] = 1
                return True
        for key, variable in self._sheet.values.items():
            if variable.kind is SWITCH and variable.name.matches(text):
                typed.own[key] = True
                return True
        return False

    def _value_in(self, word: Word) -> bool:
        """Whether it names the sheet's values, as in `mu/kl/ge`."""
        return all(self._sheet_value(part) for part in word.text.split("/"))

    def _sheet_value(self, text: str) -> str | None:
        if is_figures(text):
            return None
        return self._sheet.value_by_word.get(fold(text))

    def _variable(self, name: str) -> tuple[dict[str, Result], str, Kind[Any]] | None:
        """Where a value typed under `name` goes, its key there, and its kind."""
        head, dot, rest = name.partition(".")
        is_targets = bool(dot) and fold(head) in _TARGET
        for key, variable in () if dot else self.typed.action.inputs.items():
            if variable.name.matches(name):
                return self.typed.inputs, key, variable.kind
        word = fold(rest if is_targets else name)
        for key, spelt, kind in _typeable(self._sheet):
            if word in spelt.folded:
                return self.typed.other if is_targets else self.typed.own, key, kind
        return None

    def _keyed(self, word: Word) -> int:
        key = word.key or ""
        head, dot, rest = key.partition(".")
        listed = self._sheet.lists.get(self.typed.action.uses or "")
        if dot and fold(head) in _DEFENCE:
            self.typed.for_defence.append(replace(word, key=rest))
        elif found := self._variable(key):
            results, name, kind = found
            results[name] = self._value(kind, word)
        elif listed and listed.name.matches(key):
            if not self._take_name(word.text, or_start=True):
                raise not_found(word, self._valid_words(), listed.name)
        else:
            raise not_found(word, self._valid_words(), say("what.option"), key)
        return 1

    def _value(self, kind: Kind[Any], word: Word) -> Result:
        if (key := self._sheet_value(word.text)) and not isinstance(kind, OneOf):
            result = self.values(key)
            if not isinstance(result, str) and (
                kind is DICE_VALUE or not isinstance(result, DiceValue)
            ):
                return result
        text = word.text.translate(DASHES)
        try:
            value = kind.read(word if text == word.text else replace(word, text=text))
        except Refusal as refusal:
            raise pointing_at(word, refusal) from None
        return DiceValue.parse(value) or 0 if kind is DICE_VALUE else restored(value)

    def _fill_in_order(self) -> None:
        """Bare numbers go to the inputs in their order, and bare dice to those that take dice."""
        typed, action = self.typed, self.typed.action
        free = [each for each in action.in_order if each.name.key not in typed.inputs]
        if typed.rolled_on and free:
            typed.inputs[free.pop(0).name.key] = self.values(typed.rolled_on)
        for word in self._bare_values:
            is_dice = word.text.lower().strip("0123456789+-") != "" and DiceValue.parse(word.text)
            is_clear = is_dice or "/" in word.typed or is_large(word.text)
            fits = [each for each in free if each.kind is DICE_VALUE or not is_dice]
            if not fits or (typed.entry and not is_clear and self._reads_entry(fits[0])):
                others = (each for each in fits[1:2] if not self._reads_entry(each))
                meant = [f"{each.name.typed[0]}:{word.text}" for each in (*others, *fits[:1])]
                meant += [sign + word.text for sign in "+-" if word.text.isdecimal()]
                readings = [Reading(each, each) for each in meant]
                raise Refusal(say("number_for_what", word=word.text), word, readings)
            free.remove(fits[0])
            typed.unnamed.append(key := fits[0].name.key)
            typed.inputs[key] = self._value(fits[0].kind, word)
            if source := self._sheet_value(word.text):
                typed.sources[key] = source

    def _reads_entry(self, variable: Variable) -> bool:
        names = variable.default.names if variable.default else ()
        return any(name.startswith(f"{self.typed.action.uses}.") for name in names)

    def _valid_words(self) -> list[str]:
        action, sheet = self.typed.action, self._sheet
        names = [each.name for each in action.told_inputs]
        names += [name for name, _, _ in kinds_of(action) if not name.is_helper]
        listed = sheet.lists.get(action.uses or "")
        entries = [each.name for each in listed.known.values()] if listed else []
        entries += [sheet.values[key].name for key in action.rolled_on]
        own = list(self.values.fighter.stats.lists.get(action.uses or "", {}))
        typed = [each for name in names for each in name.typed]
        return list(dict.fromkeys([*typed, *own, *(s for e in entries for s in e.spellings)]))


def _typeable(sheet: SheetDefinition) -> Iterator[tuple[str, Name, Kind[Any]]]:
    """What of a sheet can be typed with a roll, and then counts for that roll alone."""
    yield from ((key, each.name, each.kind) for key, each in sheet.values.items())
    yield from ((key, each.name, Number(0, WHOLE.high)) for key, each in sheet.counters.items())
    for key, condition in sheet.conditions.items():
        yield key, condition.name, Number(0, condition.levels) if condition.levels > 1 else SWITCH
