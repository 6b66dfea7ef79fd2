"""Reading a game's formulas, and checking that each reads only names that exist where it stands."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction

from bot.arguments import fold
from bot.formulas import DiceValue, Formula, NotRolled, Result, fold_name
from bot.gamefiles.definition import Calculation, Name, Variable
from bot.gamefiles.entries import Entry
from bot.gamefiles.kinds import NO_CHOICE, WHOLE, OneOf, SomeOf, kind_like
from bot.gamefiles.reading.tables import listed, required
from bot.gamefiles.reading.words import Words
from bot.gamefiles.scope import OTHER
from bot.gamefiles.wording import say
from bot.wording import Refusal

#: In characters, for all the formulas of a file together.
LONGEST_FORMULAS = 40_000
MOST_CHOICES = 25
#: Formulas are given these, so nothing can be declared under them.
GIVEN = (
    *OTHER,
    "modifier",
    "distance",
    "measured",
    "outcome",
    "success",
    "hit",
    "amount",
    "initiative",
    "hero",
)
#: Every command takes these.
TAKEN = (
    *("ziel", "target", "als", "as", "wurf", "dice"),
    *("geheim", "secret", "verdeckt", "blind", "erzwingen", "force"),
)

#: For each name that can be read, a result of the kind that it gives.
Known = Mapping[str, Result]


@dataclass
class FormulaReader:
    words: Words
    #: Every list of choices so far, which tells the kind of a formula that gives one of them.
    choices: list[OneOf] = field(default_factory=list)
    #: The choices of each value, field and input that has some, by the name that formulas read.
    choices_of: dict[str, OneOf] = field(default_factory=dict)
    length: int = 0
    #: Each name that some formula reads, and those that it reads of a target or an attacker.
    names_read: set[str] = field(default_factory=set)
    read_of_others: set[str] = field(default_factory=set)
    #: By text, each with where it first stands. `like` has most of them read several times.
    _formulas: dict[str, tuple[Entry, Formula]] = field(default_factory=dict)

    def unchecked(self, entry: Entry, *, has_dice: bool = False) -> Calculation:
        """Without `has_dice`, plain dice such as `1d6` are a value that is not rolled yet."""
        value = entry.value
        if isinstance(value, int | float) and abs(value) <= WHOLE.high and math.isfinite(value):
            fixed = value if isinstance(value, int) else Fraction(value).limit_denominator(1000)
            return Calculation(fixed=fixed, line=entry.line)
        if not isinstance(value, str):
            raise entry.mistake(say("file.no_formula", most=WHOLE.high))
        if value.strip().lower() in ("ja", "nein", "yes", "no"):
            return Calculation(fixed=entry.flag(), line=entry.line)
        if not has_dice and re.search("[dw]", value.lower()) and (dice := DiceValue.parse(value)):
            return Calculation(fixed=dice, line=entry.line)
        self.length += len(value)
        if self.length > LONGEST_FORMULAS:
            raise entry.mistake(say("file.too_many_formulas", most=LONGEST_FORMULAS))
        if value not in self._formulas:
            with entry.blamed():
                self._formulas[value] = entry, Formula(value)
        _, formula = self._formulas[value]
        if formula.has_dice and not has_dice:
            raise entry.mistake(say("file.no_dice_here"))
        return Calculation(formula, line=entry.line)

    def check(self, entry: Entry, calculation: Calculation, known: Known) -> Calculation:
        for name in sorted(calculation.names):
            if name not in known:
                word = _as_in(calculation, name)
                if any(name in each.by_key for each in self.choices):
                    raise entry.mistake(say("file.bare_choice", word=word))
                valid = map(self.words.as_written, known)
                raise entry.mistake(say("file.unknown_name", word=word), word, valid)
            head, _, rest = name.partition(".")
            self.names_read.add(rest if head in OTHER else name)
            if head in OTHER:
                self.read_of_others.add(rest)
        return calculation

    def read(self, entry: Entry, known: Known, *, has_dice: bool = False) -> Calculation:
        calculation = self.check(entry, self.unchecked(entry, has_dice=has_dice), known)
        try:
            if calculation.formula:
                calculation.formula.evaluate(known.__getitem__)
        except NotRolled as fault:  # As in `weapon.damage * 2`, which no sheet would mend.
            raise entry.mistake(fault.reason) from None
        except Refusal:
            pass
        return calculation

    def optional(self, entry: Entry | None, known: Known) -> Calculation | None:
        """A number, or yes or no. Dice would fail only in play."""
        calculation = self.read(entry, known) if entry else None
        if entry and isinstance(sample := sample_of(calculation, known), DiceValue) and sample.dice:
            raise entry.mistake(say("file.no_dice_here"))
        return calculation

    def refuse_unknown_texts(self, outcomes: set[str]) -> None:
        """A text in a formula can only be an outcome or a choice."""
        valid = {"none", *outcomes, *(key for each in self.choices for key in each.by_key)}
        for entry, formula in self._formulas.values():
            for text in re.findall("'([^']*)'", formula.text):
                if fold_name(text) not in valid:
                    spelt = map(self.words.as_written, sorted(valid))
                    raise entry.mistake(say("file.unknown_text", word=text), text, spelt)

    # Names that can be typed

    def declare(self, entry: Entry, options: tuple[str, ...] | None = None) -> Name:
        """With `options`, it is typed beside these, and must have a spelling of its own."""
        name = self.words.name(entry)
        if name.key in GIVEN:
            raise entry.mistake(say("file.given", word=entry.key))
        if options is None:
            return name
        free = [each for each in name.spellings if fold(each) not in (*TAKEN, *options)]
        if not free:
            raise entry.mistake(say("file.taken", word=entry.key))
        return Name(name.key, name.label, tuple(free))

    def variable(self, entry: Entry, name: Name) -> Variable:
        """Its kind is not final until `typed_like` has seen what a formula gives."""
        if isinstance(entry.value, dict):
            choices = required(entry, entry.fields("any_of"), "any_of")
            self.choices.append(some := SomeOf(name, self._choices(choices)))
            return Variable(name, Calculation(fixed=NO_CHOICE, line=entry.line), some)
        if isinstance(entry.value, list):
            self.choices.append(kind := OneOf(names := self._choices(entry)))
            return Variable(name, Calculation(fixed=names[0].key, line=entry.line), kind)
        default = self.unchecked(entry)
        return Variable(name, default, kind_like(default.fixed, ()))

    def _choices(self, entry: Entry) -> list[Name]:
        names = [self.words.name_in(each, each.text()) for each in listed(entry, MOST_CHOICES)]
        if len({each.key for each in names}) < 2:
            raise entry.mistake(say("file.few_choices"))
        return names

    def typed_like(self, variable: Variable, sample: Result, prefix: str = "") -> Variable:
        """With its final kind. Formulas read it with `prefix` before its name."""
        kind = variable.kind
        if variable.default and (formula := variable.default.formula):
            read = [
                self.choices_of[name] for name in sorted(formula.names) if name in self.choices_of
            ]
            is_plain = read and fold_name(formula.text) in formula.names
            kind = read[0] if is_plain else kind_like(sample, [*read, *self.choices])
        if isinstance(kind, OneOf):
            self.choices_of[prefix + variable.name.key] = kind
        return Variable(variable.name, variable.default, kind)


def _as_in(calculation: Calculation, name: str) -> str:
    """A folded name as the formula spells it."""
    words = re.findall(r"[\w.]+", calculation.formula.text if calculation.formula else "")
    return next((word for word in words if fold_name(word) == name), name)


def sample_of(calculation: Calculation | None, known: Known) -> Result:
    """A result of the kind that it gives. A blank sheet may well make it divide by zero."""
    with suppress(Refusal):
        return calculation.result(known.__getitem__) if calculation else 0
    return 0
